import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import boggle_graph as bg

G = bg.board_graph(["MBC", "ARA", "NMO"])
WORDS = ["MAN", "ARM", "CAR"]
SEARCHES = [bg.find_matches, bg.find_words, bg.count_matches]


def test_order_follows_the_graphs_own(engine):
    H = nx.Graph()
    H.add_nodes_from("zyx", letter="a")
    H.add_edges_from(["zx", "zy"])
    paths = ["".join(path) for _, path in bg.find_matches(H, ["a", "aa"], engine=engine)]
    assert paths == ["z", "zx", "zy", "y", "yz", "x", "xz"]


def test_matches_come_lazily_when_there_are_astronomically_many(engine):
    matches = bg.find_matches(bg.board_graph(["a" * 20] * 20), ["a" * 60], engine=engine)
    assert len(set(islice(matches, 5000))) == 5000


def test_a_word_of_5000_letters_needs_no_recursion(engine):
    word = "b" + "a" * 4998 + "c"
    H = bg.board_graph([word])
    [match] = bg.find_matches(H, [word], engine=engine)
    assert match.path == tuple(H)
    assert bg.count_matches(H, [word], engine=engine) == {word: 1}


def test_the_graph_is_left_as_it_was(engine):
    H = bg.board_graph("MBC/ARA/NMO")
    for search in SEARCHES:
        list(search(nx.freeze(H), WORDS, engine=engine))
    assert nx.utils.graphs_equal(H, G)


def test_a_changed_graph_is_searched_afresh(engine):
    H = G.copy()
    assert "CAR" in bg.find_words(H, WORDS, engine=engine)
    H.nodes[0, 2]["letter"] = "X"
    H.remove_edge((1, 0), (2, 0))
    assert bg.find_words(H, WORDS, engine=engine) == ["ARM"]


def test_a_view_of_a_graph_is_searched_as_the_view(engine):
    view = G.subgraph([(2, 0), (1, 0), (0, 0)])
    assert bg.count_matches(view, WORDS, engine=engine) == {"MAN": 1}


def test_matches_make_a_dataframe():
    table = pd.DataFrame(bg.find_matches(G, WORDS))
    assert (list(table.columns), len(table)) == (["word", "path"], 7)


def test_letters_can_be_under_another_attribute():
    H = nx.path_graph(2)
    nx.set_node_attributes(H, {0: "h", 1: "i"}, "tile")
    assert bg.find_words(H, ["hi"], letter_attr="tile") == ["hi"]


def test_one_node_serves_as_sources():
    assert bg.find_words(G, WORDS, sources=(0, 2)) == ["CAR"]


def test_nothing_to_search_finds_nothing(engine):
    assert bg.find_words(G, [], engine=engine) == []
    assert bg.count_matches(nx.Graph(), WORDS, engine=engine) == {}


def test_a_wildcard_is_a_whole_letter_and_no_punctuation(engine):
    H = bg.board_graph([["a", "?", "s"]])
    words = ["a's", "ag\u0303s", "a s", "axs"]
    assert bg.find_words(H, words, engine=engine) == ["ag\u0303s", "axs"]


def test_a_tile_does_not_match_half_a_marked_letter(engine):
    H = bg.board_graph([["कि", "ता", "ब", "क"]])
    assert bg.find_words(H, ["किताब", "बकि", "बक"], max_length=3, engine=engine) == ["किताब", "बक"]


def test_a_vowel_sign_can_be_a_tile_of_its_own(engine):
    H = bg.board_graph([["क", "\u093f", "ता", "ब"]])
    assert bg.find_words(H, ["किताब", "कि", "कता"], engine=engine) == ["कि", "किताब"]


def test_threads_can_share_a_trie():
    words = list(bg.load_words("common"))
    boards, shared = list(bg.roll_boards(24, seed=0)), bg.Trie(words)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(bg.find_words, boards, [shared] * len(boards)))
    alone = bg.Trie(words)
    assert found == [bg.find_words(board, alone) for board in boards]


@pytest.mark.parametrize(
    ("word", "path", "expected"),
    [
        ("man", [(0, 0), (1, 0), (2, 0)], True),
        ("man", [[0, 0], [1, 0], [2, 0]], True),
        ("man", [(0, 0), (1, 2), (2, 0)], False),
        ("mam", [(0, 0), (1, 0), (0, 0)], False),
        ("man", [(0, 0), (1, 0)], False),
        ("ma", [(0, 0), (1, 0), (2, 0)], False),
        ("", [], False),
    ],
)
def test_is_word_path(word, path, expected):
    assert bg.is_word_path(G, word, path) is expected


def test_is_word_path_names_a_missing_node():
    with pytest.raises(nx.NodeNotFound, match=r"\(9, 9\)"):
        bg.is_word_path(G, "m", [(9, 9)])


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((G, "MAN"), {}, r"\[word\]"),
        ((G, "words.txt"), {}, "load_words"),
        ((G, Path("words.txt")), {}, "load_words"),
        ((WORDS, G), {}, "the board comes first"),
        ((["MBC", "ARA"], WORDS), {}, "board_graph"),
        ((G, ["MAN", None]), {}, r"words\[1\] is None"),
        ((G, pd.Series(["MAN", np.nan])), {}, "keep_default_na"),
        ((G, pd.DataFrame({"word": WORDS})), {}, "one column"),
        ((G, None), {}, "not None"),
        ((G, ["MAN\nARM"]), {}, "line break"),
        ((nx.path_graph(2), WORDS), {}, "node 0 has no 'letter'"),
        ((G, WORDS), {"letter_attr": "row"}, r"node \(0, 0\) has the tile 0"),
        ((G, WORDS), {"engine": "fast"}, "'auto', 'python', 'compiled'"),
        ((G, WORDS), {"min_length": 2.5}, "min_length"),
        ((G, WORDS), {"min_length": 4, "max_length": 3}, "max_length"),
        ((G, WORDS), {"timeout": -1}, "timeout"),
        ((G, WORDS), {"timeout": float("nan")}, "timeout"),
    ],
)
def test_slips_are_refused_at_the_call(search, arguments, options, message):
    with pytest.raises(ValueError, match=message):
        search(*arguments, **options)


def test_a_missing_source_is_refused_at_the_call():
    with pytest.raises(nx.NodeNotFound, match=r"\(5, 5\)"):
        bg.find_matches(G, WORDS, sources=[(0, 0), (5, 5)])


def test_the_classic_signature_notices_swapped_arguments():
    with pytest.raises(ValueError, match="dictionary comes first"):
        bg.boggle_solver(["bsh", "tee", "arh"], ["bst", "heap", "tree"])


def test_the_classic_signature_finds_nothing_on_no_board():
    assert bg.boggle_solver(["a"], []) == bg.boggle_solver(["a"], [""]) == []


def test_a_timeout_survives_pickling():
    error = pickle.loads(pickle.dumps(bg.SearchTimeout(["b", "a"], ["c"])))
    assert (error.found, error.undecided) == (["a", "b"], ["c"])
