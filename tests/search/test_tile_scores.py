import pickle
import re

import networkx as nx
import pytest

import boggle_graph as bg

# dchen327/ruzzle-solver, board.txt and words.txt. Each score is followed by the words that earn it.
BONUSES = {
    (0, 0): "DW",
    (0, 1): "TL",
    (0, 2): "TW",
    (1, 3): "DL",
    (2, 0): "DW",
    (2, 3): "TW",
    (3, 0): "TL",
    (3, 1): "TL",
}
PUBLISHED = """
254 ESSAYERS 231 ESSAYER 150 HAREEMS 136 HAREEM REHEMS 127 RAMEES 122 REHEM 109 SHEERS AMEERS
RESHES 100 MESSAN 95 SHEER AMEER RAMEE 94 RAYAHS 87 EYASSES 82 HAYERS SAREES 76 HOSERS 72 AHEM
HOSANNAS 71 HAYER RAYAH 70 TASSES 68 SEERS 65 ASHES HOSES ESSAY HOSER 64 SAYERS 63 HOSANNA 59 MESHY
TASSE 58 SHAMES MESHES 54 HOSE SEER REES 53 SAYER RAYAS 52 SHYERS SHARNY HAREMS 50 SHAME HAMES
MESSY HEMES SAREE 49 NAMERS 47 NAMES ASSES 46 SHANTY 44 SHYER HERMS HERMA HARMS HAREM 43 SHEARS
SHARNS SHARES SMEARS REMANS 42 MESH RAYA SHANNY 41 MARES REMAN TYEES NAMER SEEMS SEMES 40 MANTAS 38
HOSEYS 37 YEARNS 36 OSES HEMS HAME HEME HERM HARM MANNAS 35 SHEAR SHARN SHARE HARES SMEAR MAYAN
YESES REAMS TYERS 34 SNARES 33 HEM NAME MESS EMES SEEM SEME MANTA MANAT 32 NARES 31 SHAYS AYAHS
HOSEY MAYAS 30 OSE 29 HEARS HERNS MANNA MANAS YARNS YEARS YEARN 27 REE SHES SAME MARS MARE ARMS
RAMS REAM REMS RESH TYEE TYER 26 SEARS 25 EYASS 24 SHE HES EMS EME MAR ARM RAM REM SHAY OSSA MAYA
RANT 23 ANTAS 22 HANT SHAT MANA 21 EM ME HEAR HERS HERN HARE YARN YARE YEAR RAYS 20 HAYS ASHY AYAH
SHAMS MEANY EARNS SNARE 19 MEANT ANNAS NANAS 18 HAY YAH HER YAR RAY RAH AYES NAYS SEAR SERS SERA
ARES SEES ESES YEAHS HAEMS 17 SEAMS 16 SHA ANY AHS NAY NAH OHS HOS HAT ANTA TASS 15 HE EH ESS SEE
SER RAN RES SHEAS SNYES MEANS 14 ANT TAN EYAS SHAM MANY 13 YEANS 12 ES HAS AYE AYS SAY ASH AHA HAEM
HAMS EARS EARN ERAS ERNS MAYS ANNA ANAS YAMS NANA 11 SHY HAM MAY YAM SEAM MEAN MAES TYES 10 HA YA
AY AH OH HO MAN NAM SOS SAT ASS ANA TAS YEAH 9 HEY EAR ERS ERA ERN YEH ARS ARE RAS SHEA HAES YEAN
MANS 8 AN NA OS SO AT TA SYN YES MAE MAS TYE 7 SH MA AM YEAS SNYE SAYS 6 ER AR RE HAE YEA SEAS NANS
5 YE SEA NAE NAN 4 AS 3 SAE 2 AE
"""
POINTS = {
    word: int(points)
    for points, words in re.findall(r"(\d+)(\D+)", PUBLISHED)
    for word in words.split()
}


@pytest.fixture
def ruzzle():
    return bg.board_graph("OSES/SHEM/AYAR/TNNS", bonuses=BONUSES)


def test_the_published_ruzzle_scores(ruzzle, engine):
    best = bg.best_matches(ruzzle, [*POINTS, "A", "ZOO"], "ruzzle", engine=engine)
    scores = [(match.word, bg.score_match(ruzzle, match, "ruzzle")) for match in best]
    assert len(scores) == 289
    assert scores == sorted(POINTS.items(), key=lambda item: (-item[1], item[0]))
    assert bg.score_board(ruzzle, list(POINTS), "ruzzle", engine=engine) == 8992


def test_bonuses_are_integers_that_survive_graphml(ruzzle, tmp_path):
    assert [ruzzle.nodes[0, col]["letter_bonus"] for col in range(4)] == [1, 3, 1, 1]
    assert [ruzzle.nodes[0, col]["word_bonus"] for col in range(4)] == [2, 1, 3, 1]
    nx.write_graphml(ruzzle, tmp_path / "board.graphml")
    assert bg.score_board(nx.read_graphml(tmp_path / "board.graphml"), POINTS, "ruzzle") == 8992


def test_rules_for_words_give_one_path_for_each_word_that_scores(ruzzle):
    best = bg.best_matches(ruzzle, ["AS", "SHE", "ESSAYERS", "HOSE"])
    scores = [(match.word, bg.score_match(ruzzle, match)) for match in best]
    assert scores == [("ESSAYERS", 11), ("HOSE", 1), ("SHE", 1)]


def test_best_matches_takes_the_options_of_the_search():
    G = bg.board_graph(["ata"], bonuses={(0, 2): "tw"})
    assert bg.best_matches(G, ["at"], "ruzzle", sources=[(0, 0)]) == [("at", ((0, 0), (0, 1)))]
    [match] = bg.best_matches(G, re.compile("ata"), "ruzzle", mode="walk")
    assert match.path == ((0, 2), (0, 1), (0, 2))
    assert bg.score_match(G, match, "ruzzle") == 27


def test_without_bonuses_the_paths_of_a_word_are_not_listed():
    assert bg.score_board(bg.board_graph("a" * 64), ["a" * 30], "ruzzle", timeout=300) == 160


@pytest.mark.parametrize("row", ["cak", "kac"])
def test_the_best_path_is_taken_when_a_fold_joins_letters_of_different_points(row):
    words = bg.Trie(["ca"], fold=lambda text: text.replace("k", "c"))
    assert bg.score_board(bg.board_graph([row]), words, "ruzzle") == 5 + 1


def test_long_tiles_and_wildcards():
    G = bg.board_graph([["Qu", "i", "?"]], bonuses={(0, 0): "DL", (0, 2): "TL"})
    points = {"Q": 10, "u": 2, "i": 1, "z": 8}
    assert bg.score_board(G, ["quiz"], "ruzzle") == 2 * 12 + 1 + 3 * 8
    assert bg.score_board(G, ["quiz"], bg.TileRules(points | {"qu": 5, "?": 0})) == 2 * 5 + 1
    rules = pickle.loads(pickle.dumps(bg.TileRules(points, len, min_length=4)))
    assert bg.score_board(G, ["quiz", "qui"], rules) == 49 + 4


@pytest.mark.parametrize("rules", ["ruzzle", bg.TileRules({"a": 1})])
@pytest.mark.parametrize(
    "call",
    [
        lambda rules: bg.score_word("aa", rules),
        lambda rules: bg.score_boards(["aa/aa"], ["aa"], rules),
        lambda rules: bg.survey_boards(["aa/aa"], ["aa"], rules),
        lambda rules: bg.optimize_board((2, 2), ["aa"], rules=rules),
    ],
)
def test_what_knows_only_words_refuses_tile_rules(call, rules):
    with pytest.raises(ValueError, match=r"tile rules.*score_match"):
        call(rules)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bg.board_graph("a#/cd", bonuses={(0, 1): "DL"}), r"no tile at \(0, 1\)"),
        (lambda: bg.board_graph("ab/cd", bonuses={(0, 1): "QL"}), "one of DL, TL, DW, TW"),
        (lambda: bg.board_graph("ab/cd", bonuses=["DL"]), "must be a dict"),
        (lambda: bg.TileRules({"a": 1.5}), "whole numbers"),
        (lambda: bg.TileRules({"a": 1, "A": 2}), "two different entries"),
        (lambda: bg.TileRules("abc"), "must be a dict"),
        (lambda: bg.score_board(bg.board_graph(["né"]), ["né"], "ruzzle"), "the letter 'é'"),
        (lambda: bg.score_match(bg.board_graph(["ab"]), ("ba", [(0, 0), (0, 1)])), "not spell"),
        (lambda: bg.best_matches(bg.board_graph(["ab"]), [("a", "b")]), "only strings"),
    ],
)
def test_bad_bonuses_rules_and_matches_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_puzzles_phrase_scores_by_its_letters():
    G, [match] = bg.make_board(["ice-cap x"], seed=0)
    assert bg.score_match(G, match) == bg.score_word("icecapx") == 5
    assert bg.is_word_path(G, "icecapx", match.path)
    assert not bg.is_word_path(G, *match)
    assert bg.find_words(G, ["ice-cap x"]) == []


def test_score_match_and_is_word_path_agree_under_one_fold():
    G, match = bg.board_graph("ca/fe"), ("café", [(0, 0), (0, 1), (1, 0), (1, 1)])
    assert bg.is_word_path(G, *match, fold="accents")
    assert bg.score_match(G, match) == 1
    assert not bg.is_word_path(G, *match)
    with pytest.raises(ValueError, match="does not spell 'café', but 'cafe'"):
        bg.score_match(G, match, fold="case")


@pytest.mark.parametrize(
    ("text", "options", "points"),
    [
        ("qit/xse", {}, 2),
        ("qit/xse", {"qu": True}, 3),
        ("qit/xse", {"moves": "orthogonal"}, 1),
        ("qit/xse", {"periodic": True}, 3),
        ("qitxse", {"shape": (2, 3)}, 2),
    ],
)
def test_score_board_reads_text_as_score_boards_does(text, options, points):
    words = ["quit", "sit", "its", "sex"]
    assert bg.score_board(text, words, **options) == points
    assert bg.score_boards([text], words, engine="python", **options).tolist() == [points]


def test_score_board_names_a_bad_option():
    G = bg.board_graph("ca/ts")
    with pytest.raises(TypeError, match=r"^score_board\(\).*'min_len'.*min_length"):
        bg.score_board(G, ["cat"], min_len=3)
    with pytest.raises(bg.BoardError, match=r"a graph already, so .*= cannot apply"):
        bg.score_board(G, ["cat"], periodic=True)


def test_score_board_refuses_the_options_that_only_a_table_has():
    with pytest.raises(TypeError, match="unexpected keyword argument 'workers'") as caught:
        bg.score_board("ct/sa", ["cat"], workers=2)
    assert "is_one_of_many" not in str(caught.value)
