import math
import random
import re
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.wordlists import offensive_words

from .samples import CATS, PLANETS, STRANDS, crosses

KINDS = [{}, {"mode": "straight"}, {"cover": True}]
COMMON = sorted(bg.load_words("common", offensive=False))


def tiles(G):
    return dict(G.nodes(data="letter"))


def check(puzzle, words, mode="simple", cover=False, **_):
    G, matches = puzzle
    assert [match.word for match in matches] == list(words)
    assert set(matches) <= set(bg.find_matches(G, words, mode=mode))
    if cover:
        assert sorted(node for _, path in matches for node in path) == sorted(G)
        assert G.graph["moves"] == "hex" or not crosses([path for _, path in matches])


@pytest.mark.parametrize("kind", KINDS, ids=str)
@settings(max_examples=25)
@given(
    words=st.lists(
        st.text("aeilnrstжßé", min_size=1, max_size=6), min_size=1, max_size=5, unique=True
    ),
    moves=st.sampled_from(["king", "hex", "orthogonal"]),
    seed=st.integers(0, 99),
)
def test_the_search_finds_every_word_on_its_given_path(kind, words, moves, seed):
    shape = None if kind else (6, 6)
    check(bg.make_board(words, shape, moves=moves, seed=seed, **kind), words, **kind)


@pytest.mark.parametrize(("words", "side"), [(CATS, 4), (PLANETS, 5), (["congratulations"], 4)])
def test_published_lists_fit_their_boards(words, side):
    puzzle = bg.make_board(words, (side, side), seed=0)
    check(puzzle, words)
    assert len(puzzle.board) == side**2


@pytest.mark.parametrize("moves", ["king", "hex", "orthogonal"])
def test_words_of_a_rolled_board_fit_its_shape_again(moves):
    for seed, G in enumerate(bg.roll_boards(4, shape=(3, 3), seed=0, moves=moves)):
        if words := bg.find_words(G, bg.load_words("common"), min_length=3)[:12]:
            check(bg.make_board(words, (3, 3), moves=moves, seed=seed), words)


def test_without_a_shape_the_board_is_the_smallest_near_square():
    puzzle = bg.make_board(CATS, seed=0)
    check(puzzle, CATS)
    # The cats have 13 different letters, which 3x4 cannot hold.
    assert (puzzle.board.graph["rows"], puzzle.board.graph["cols"]) == (4, 4)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_seed_fixes_the_board(kind):
    words = PLANETS[:4]
    first, again, other = (bg.make_board(words, seed=seed, **kind) for seed in (1, 1, 2))
    assert (tiles(first.board), first.matches) == (tiles(again.board), again.matches)
    assert tiles(bg.make_board(words[::-1], seed=1, **kind).board) == tiles(first.board)
    assert tiles(first.board) != tiles(other.board)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_phrases_keep_their_spelling_and_lose_their_spaces(kind):
    G, matches = bg.make_board(["Sea lion", "o'clock", "SEA LION", " yo-yo "], seed=0, **kind)
    spelled = {word: "".join(tiles(G)[node] for node in path) for word, path in matches}
    assert spelled == {"Sea lion": "SEALION", "o'clock": "OCLOCK", "yo-yo": "YOYO"}


@pytest.mark.parametrize(
    "words", [["кошка", "собака", "мышь"], ["किताब", "पानी"], ["ねこ", "いぬ", "さかな"]]
)
def test_free_tiles_are_in_the_script_of_the_words(words):
    puzzle = bg.make_board(words, (6, 6), mode="straight", seed=0)
    check(puzzle, words, "straight")
    blocks = {ord(tile[0]) // 128 for tile in tiles(puzzle.board).values()}
    assert blocks == {ord(words[0][0]) // 128}


@pytest.mark.parametrize(
    ("words", "is_english"),
    [
        (["cat", "ice cream"], True),
        (["X-ray", "don't", "man o’ war"], True),
        (["mitosis", "ribosome"], True),
        (["at", "up", "go"], True),
        (PLANETS, True),
        (["el perro", "la niña", "el gato"], False),
        (["1066", "1492", "1815"], False),
    ],
)
def test_free_tiles_get_english_letters_for_english_words_and_phrases(words, is_english):
    G, _ = bg.make_board(words, (9, 9), mode="straight", seed=0)
    others = set(tiles(G).values()) - set("".join(words).upper())
    assert len(others) >= 4 if is_english else not others


@pytest.mark.parametrize(
    ("words", "fold"), [(["iki", "kırk"], "turkish"), (["cat", "dog"], str.upper)]
)
def test_no_tile_stands_out_by_its_case(words, fold):
    trie = bg.Trie(words, fold=fold)
    G, _ = bg.make_board(trie, (5, 5), mode="straight", seed=0)
    assert all(tile.isupper() for tile in tiles(G).values())
    assert bg.find_words(G, trie, mode="straight") == words


@pytest.mark.parametrize("seed", range(2))
def test_a_word_search_has_each_word_once_some_crossings_and_nothing_offensive(seed):
    words = random.Random(seed).sample([word for word in COMMON if 4 < len(word) < 10], 20)
    G, matches = bg.make_board(words, (18, 18), mode="straight", seed=seed)
    assert bg.count_matches(G, words, mode="straight") == dict.fromkeys(words, 1)
    used = [node for _, path in matches for node in path]
    assert len(used) - len(set(used)) >= 5
    for _, path in bg.find_matches(G, offensive_words(), mode="straight"):
        assert any(set(path) <= set(own) for _, own in matches)
    assert len(set(tiles(G).values())) > 20


@pytest.mark.parametrize("shape", [None, (12, 12)])
def test_no_word_search_keeps_an_offensive_word_that_its_answers_spell_side_by_side(shape):
    offensive = bg.Trie(offensive_words())
    for seed in range(100):
        words = random.Random(seed).sample([word for word in COMMON[::9] if len(word) < 13], 10)
        G, matches = bg.make_board(words, shape, mode="straight", seed=seed)
        for _, path in bg.find_matches(G, offensive, mode="straight", engine="python"):
            assert any(set(path) <= set(own) for _, own in matches), seed


def test_a_word_search_is_still_made_if_an_offensive_word_cannot_be_avoided():
    puzzle = bg.make_board(["hh", "oo"], (1, 4), mode="straight", seed=0, timeout=None)
    check(puzzle, ["hh", "oo"], mode="straight")


@pytest.mark.parametrize("words", [["ab"], ["cat", "cats", "at"], ["да", "нет"]])
def test_short_words_appear_once_too(words):
    G, _ = bg.make_board(words, (8, 8), mode="straight", seed=0)
    assert bg.count_matches(G, words, mode="straight") == dict.fromkeys(words, 1)


SPELLING = [
    "because",
    "friend",
    "people",
    "school",
    "believe",
    "separate",
    "library",
    "February",
    "island",
    "enough",
]


@pytest.mark.parametrize("directions", [None, ["right", "down"], ["right", "down", "down-right"]])
@pytest.mark.parametrize("seed", range(3))
def test_a_word_search_is_a_roomy_square_with_an_even_mix_of_directions(directions, seed):
    G, matches = bg.make_board(SPELLING, mode="straight", directions=directions, seed=seed)
    assert G.graph["rows"] == G.graph["cols"]
    assert 0.4 < len({node for _, path in matches for node in path}) / len(G) < 0.7
    ways = Counter(tuple(np.subtract(path[1], path[0])) for _, path in matches)
    assert len(ways) == len(directions or range(8))
    assert max(ways.values()) - min(ways.values()) <= 1


def test_a_tight_word_search_gives_up_the_even_mix():
    check(bg.make_board(SPELLING, (8, 9), mode="straight", seed=0), SPELLING, "straight")


def test_digits_are_hidden_like_letters():
    G, matches = bg.make_board(["H2O", "1984", "Apollo 11"], mode="straight", seed=0)
    spelled = ["".join(G.nodes[node]["letter"] for node in path) for _, path in matches]
    assert spelled == ["H2O", "1984", "APOLLO11"]


@pytest.mark.parametrize(
    "entry",
    [
        "mouse/mice",
        "travel (–led)",
        "–ler",
        "cat - chat",
        "cat=chat",
        "பால் milk",
        "a, b",
        "iv. emu",
        "2. friend",
    ],
)
def test_an_entry_that_is_more_than_a_word_is_refused(entry):
    plain = ["sea lion", "don't", "X-ray", "St. Louis", "col·la", "பால்", "お 茶", "Oh no!"]
    with pytest.raises(bg.WordListError, match=re.escape(f"letters of {entry!r} to hide")):
        bg.make_board([*plain, entry], mode="straight", seed=0)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_conjunct_stays_on_one_tile(kind):
    spelled = {"पत्ता": ["प", "त्ता"], "అక్క": ["అ", "క్క"], "सत् कर": ["स", "त्", "क", "र"]}
    spelled["ဆရာ"] = ["ဆ", "ရာ"]
    G, matches = bg.make_board(list(spelled), seed=0, **kind)
    assert {word: [tiles(G)[node] for node in path] for word, path in matches} == spelled
    assert set(bg.find_words(G, ["पत्ता", "అక్క"], min_length=3)) == {"पत्ता", "అక్క"}


def test_a_word_search_has_a_word_with_a_conjunct_once():
    for seed in range(5):
        G, _ = bg.make_board(["पत्ता", "कुत्ता"], (4, 4), mode="straight", seed=seed)
        assert len(list(bg.find_matches(G, ["पत्ता", "कुत्ता"], mode="straight"))) == 2


def test_a_puzzle_prints_as_its_words_and_its_grid():
    puzzle = bg.make_board(["cat"], (1, 3), mode="straight", directions=["right"])
    assert repr(puzzle) == "<Puzzle of 1x3: cat>\nC A T"
    assert repr(bg.make_board(["cat"], (1, 40))) == "<Puzzle of 1x40: cat>"


def test_words_run_only_in_the_chosen_directions():
    ways = ["right", "up-right"]
    _, matches = bg.make_board(PLANETS, mode="straight", directions=ways, seed=0)
    steps = {(path[1][0] - path[0][0], path[1][1] - path[0][1]) for _, path in matches}
    assert steps == {(0, 1), (-1, 1)}


@pytest.mark.parametrize(
    ("moves", "way"),
    [
        *product(
            ["king", "hex"], ["left", "right", "up-left", "up-right", "down-left", "down-right"]
        ),
        *product(["king", "orthogonal"], ["up", "down"]),
    ],
)
def test_a_direction_is_named_as_it_looks_on_the_page(moves, way):
    words = ["mars", "venus", "earth"]
    G, matches = bg.make_board(words, mode="straight", moves=moves, directions=[way], seed=0)
    pos = bg.board_layout(G)
    steps = {
        tuple(np.sign(np.subtract(pos[b], pos[a]))) for _, p in matches for a, b in pairwise(p)
    }
    assert steps == {(("right" in way) - ("left" in way), ("up" in way) - ("down" in way))}


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_words_with_the_same_letters_each_get_a_match(kind):
    G, matches = bg.make_board(["sea lion", "sealion"], seed=0, **kind)
    assert ["".join(tiles(G)[node] for node in path) for _, path in matches] == ["SEALION"] * 2
    assert "cover" not in kind or len(G) == 14


def test_a_cover_fills_its_shape_or_else_has_holes():
    puzzle = bg.make_board(STRANDS, (8, 6), cover=True, seed=0)
    check(puzzle, STRANDS, cover=True)
    assert puzzle.matches in [
        sorted(cover, key=lambda match: list(STRANDS).index(match.word))
        for cover in bg.find_covers(puzzle.board, STRANDS)
    ]
    G, _ = bg.make_board(["planet", "stars"], cover=True, seed=0)
    assert (len(G), math.prod([G.graph["rows"], G.graph["cols"]])) == (11, 12)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (PLANETS, {"shape": (4, 4)}, "at least 19 tiles, but a board of 4x4 has 16"),
        (["mercury"], {"shape": (5, 5), "mode": "straight"}, "7 letters"),
        (["mars"], {"shape": (3, 6), "mode": "straight", "directions": ["down"]}, "4 letters"),
        (["mars"], {"shape": (2, 3), "cover": True}, "4 letters.*exactly 6"),
        (["mars"], {"mode": "straight", "moves": "hex", "directions": ["up"]}, "with hex moves"),
        (["mars"], {"directions": ["up"]}, 'mode="straight"'),
        (["mars"], {"mode": "straight", "directions": []}, "at least one direction"),
        (["mars"], {"mode": "walk"}, "'simple', 'straight'"),
        (["mars"], {"mode": "straight", "cover": True}, "cover"),
        (["mars", "?!"], {}, "no letters"),
        ([], {}, "no words"),
        ("mars", {}, "list of words"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_cause(words, options, message):
    with pytest.raises(ValueError, match=message):
        bg.make_board(words, **options)


@pytest.mark.parametrize("mode", ["simple", "straight"])
def test_a_timeout_names_the_words_that_did_not_fit(mode):
    words = ["ab", "bc", "ca"]  # On one row, three letters cannot all touch.
    with pytest.raises(bg.SearchTimeout) as caught:
        bg.make_board(words, (1, 3), mode=mode, timeout=0.1, seed=0)
    assert sorted(caught.value.found + caught.value.undecided) == words
    assert caught.value.undecided
    assert all(word in str(caught.value) for word in caught.value.undecided)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_every_kind_heeds_the_timeout_and_its_message_stays_short(kind):
    words = [word for word in COMMON if len(word) == 5][:100]
    with pytest.raises(bg.SearchTimeout, match="time ran out") as caught:
        bg.make_board(words, timeout=0, **kind)
    assert sorted(caught.value.found + caught.value.undecided) == words
    assert len(str(caught.value)) < 300


def test_a_timeout_ends_the_search_for_a_shape_as_long_as_a_word():
    with pytest.raises(bg.SearchTimeout):
        bg.make_board(["ab" * 1000], mode="straight", timeout=0)


def test_a_timeout_while_shrinking_returns_the_board_so_far():
    words = random.Random(0).sample(COMMON, 8)
    bg.make_board(["cat"], (3, 3))  # Load the word lists first.
    check(bg.make_board(words, seed=0, timeout=1), words)


def test_progress_shows_a_bar(capsys):
    bg.make_board(CATS, (5, 5), seed=0, progress=True)
    assert "of 10 fit" in capsys.readouterr().err


@pytest.mark.parametrize("moves", ["king", "orthogonal", "hex"])
def test_no_second_copy_of_a_word_runs_in_any_direction_of_the_board(moves):
    words = ["да", "нет", "дно"]  # So few letters would spell the words again, if left to chance.
    G, _ = bg.make_board(words, (7, 9), mode="straight", moves=moves, directions="right", seed=0)
    assert bg.count_matches(G, words, mode="straight") == dict.fromkeys(words, 1)


@pytest.mark.slow
def test_a_large_word_search_is_repaired_until_its_answers_spell_nothing_offensive():
    words = random.Random(0).sample([word for word in COMMON if 5 < len(word) < 10], 150)
    G, matches = bg.make_board(words, mode="straight", seed=0)
    assert all(bg.is_word_path(G, word, path, mode="straight") for word, path in matches)
    for _, path in bg.find_matches(G, offensive_words(), mode="straight"):
        assert any(set(path) <= set(own) for _, own in matches)
