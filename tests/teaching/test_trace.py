from collections import Counter
from itertools import islice

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg

from ..processes import run_python
from .boards import BOARD, CASES, STRATEGIES, WORDS, lettered

each_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


def steps_of(kind, G, words, **options):
    return [(s.prefix, s.path) for s in bg.trace_search(G, words, **options) if s.kind == kind]


def assert_agrees_with_find_matches(G, words, strategy, **options):
    found = steps_of("match", G, words, strategy=strategy, **options)
    expected = list(bg.find_matches(G, words, engine="python", **options))
    if strategy == "dfs":
        assert found == expected
    elif strategy == "dfs-remove":
        first_paths = {}
        for word, path in expected:
            first_paths.setdefault(word, path)
        assert found == list(first_paths.items())
    else:
        assert Counter(found) == Counter(expected)


@each_strategy
@pytest.mark.parametrize("case", CASES)
def test_matches_agree_with_find_matches(case, strategy):
    assert bg.find_words(*CASES[case])
    assert_agrees_with_find_matches(*CASES[case], strategy)


@st.composite
def searches(draw):
    tiles = draw(st.lists(st.sampled_from(["a", "B", "c", "ab", "?", "?a"]), max_size=5))
    G = nx.empty_graph(len(tiles), draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiDiGraph])))
    sources = None
    if tiles:
        nodes = st.sampled_from(list(G))
        G.add_edges_from(draw(st.lists(st.tuples(nodes, nodes), min_size=4, max_size=14)))
        sources = draw(st.none() | st.lists(nodes))
    words = draw(st.lists(st.text("abC", min_size=1, max_size=5), max_size=12))
    options = {
        "min_length": draw(st.integers(1, 2)),
        "max_length": draw(st.none() | st.integers(2, 4)),
        "sources": sources,
    }
    return lettered(G, tiles), words, options


@settings(max_examples=100)
@given(searches())
def test_matches_agree_on_random_graphs(search):
    G, words, options = search
    for strategy in STRATEGIES:
        assert_agrees_with_find_matches(G, words, strategy, **options)


@pytest.mark.parametrize("strategy", ["dfs", "dfs-remove", "bfs"])
def test_matches_agree_on_a_dense_board(enable2k, strategy):
    assert_agrees_with_find_matches(bg.board_graph("pers/latg/sine/ters"), enable2k, strategy)


@each_strategy
def test_tiles_may_be_in_another_attribute(strategy):
    G = nx.path_graph(2)
    nx.set_node_attributes(G, {0: "n", 1: "o"}, "tile")
    assert steps_of("match", G, ["on"], strategy=strategy, letter_attr="tile") == [("on", (1, 0))]


@pytest.mark.parametrize("strategy", ["brute-force", "dfs", "dfs-remove"])
@pytest.mark.parametrize("case", CASES)
def test_depth_first_steps_replay_as_a_stack(case, strategy):
    stack = [()]
    for kind, path, _ in bg.trace_search(*CASES[case], strategy=strategy):
        if kind in ("enter", "prune"):
            assert path[:-1] == stack[-1]
            assert nx.is_simple_path(CASES[case][0], list(path))
            stack += [path] * (kind == "enter")
        else:
            assert path == (stack.pop() if kind == "backtrack" else stack[-1])
    assert stack == [()]


@pytest.mark.parametrize("case", CASES)
def test_bfs_does_the_work_of_dfs_in_queue_order(case):
    entered = steps_of("enter", *CASES[case], strategy="bfs")
    assert entered == steps_of("enqueue", *CASES[case], strategy="bfs")
    assert entered == sorted(steps_of("enter", *CASES[case]), key=lambda step: len(step[1]))
    pruned = steps_of("prune", *CASES[case], strategy="bfs")
    assert Counter(pruned) == Counter(steps_of("prune", *CASES[case]))


def test_dfs_prunes_exactly_the_prefixes_of_no_word():
    trie = bg.Trie(WORDS)
    for kind, path, prefix in bg.trace_search(BOARD, trie):
        assert prefix.upper() == "".join(BOARD.nodes[cell]["letter"] for cell in path)
        assert trie.has_prefix(prefix) == (kind != "prune")


def test_prefixes_with_combining_marks_come_back_as_text():
    assert "किता" in dict(steps_of("enter", *CASES["marks"]))


def test_dfs_remove_prunes_found_words_but_leaves_the_trie_whole():
    G, trie = bg.board_graph(["aba"]), bg.Trie(["ab"])
    steps = list(bg.trace_search(G, trie, strategy="dfs-remove"))
    assert [step.kind for step in steps[:4]] == ["enter", "enter", "match", "remove"]
    assert steps[-1] == ("prune", ((0, 2),), "a")
    assert len(list(bg.find_matches(G, trie))) == 2


@pytest.mark.parametrize("strategy", ["brute-force", "all-pairs"])
def test_unpruned_strategies_enter_all_10305_paths_of_a_3x3_board(strategy):
    paths = [path for _, path in steps_of("enter", BOARD, ["x" * 9], strategy=strategy)]
    assert len(paths) == len(set(paths)) == 10_305


@each_strategy
def test_steps_come_lazily(strategy):
    endless = bg.trace_search(bg.board_graph(["a" * 8] * 8), ["a" * 64], strategy=strategy)
    assert len(list(islice(endless, 3))) == 3


def test_a_path_may_be_deeper_than_the_recursion_limit():
    G = bg.board_graph(["b" + "a" * 1499])
    assert [len(path) for _, path in steps_of("match", G, ["b" + "a" * 1499])] == [1500]


@each_strategy
def test_a_cut_trace_ends_with_stop_and_a_whole_one_does_not(strategy):
    whole = list(bg.trace_search(BOARD, WORDS, strategy=strategy))
    for cap in (1, 10, len(whole) - 1):
        cut = list(bg.trace_search(BOARD, WORDS, strategy=strategy, max_steps=cap))
        assert cut == [*whole[: cap - 1], bg.Step("stop", (), "")]
    for cap in (len(whole), len(whole) + 1, 10**30):
        assert list(bg.trace_search(BOARD, WORDS, strategy=strategy, max_steps=cap)) == whole


@pytest.mark.slow
def test_the_cap_holds_while_networkx_walks_without_yielding():
    # Node 0 cannot be reached, and there are billions of paths to try before that is known.
    G = nx.DiGraph((node, node + step) for node in range(1, 45) for step in (1, 2))
    G.add_node(0)
    options = {"strategy": "all-pairs", "sources": [1], "targets": [0], "max_steps": 99}
    trace = bg.trace_search(lettered(G, "a" * len(G)), ["a" * len(G)], **options)
    assert [step.kind for step in trace] == ["pair", "stop"]


@pytest.mark.parametrize(
    "function", ["trace_search", "compare_strategies", "explore_search", "animate_search"]
)
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"max_steps": 0}, ValueError, "max_steps"),
        ({"max_steps": "9"}, ValueError, "max_steps"),
        ({"min_length": -1}, ValueError, "min_length"),
        ({"sources": [(9, 9)]}, nx.NodeNotFound, "9, 9"),
        ({"letter_attr": "tile"}, ValueError, "'tile'"),
    ],
)
def test_arguments_are_checked_at_the_call(function, options, error, message):
    with pytest.raises(error, match=message):
        getattr(bg, function)(BOARD, WORDS, **options)


@pytest.mark.parametrize("function", ["trace_search", "explore_search", "animate_search"])
@pytest.mark.parametrize("strategy", ["astar", "", None, [], ["dfs", None]])
def test_an_unknown_strategy_is_refused_with_the_known_ones(function, strategy):
    with pytest.raises(ValueError, match="dfs-remove"):
        getattr(bg, function)(BOARD, WORDS, strategy=strategy)


def test_tables_and_players_are_made_without_matplotlib():
    code = """
        import sys, boggle_graph as bg
        G = bg.board_graph("ca/t.", periodic=True)
        bg.compare_strategies(G, ["cat"]), bg.explore_search(G, ["cat"])
        print("matplotlib" in sys.modules)
    """
    assert run_python(code) == "False"


def test_unpruned_strategies_enter_the_same_paths_on_a_qu_board():
    G = bg.board_graph([["Qu", "I", "T"], ["A", "E", "S"], ["D", "R", "N"]])
    brute, pairs = (steps_of("enter", G, ["QUIT", "SIT"], strategy=s) for s in STRATEGIES[:2])
    assert len(brute) == 557
    assert sorted(brute) == sorted(pairs)


def test_visit_once_blames_a_lost_word_on_the_refused_tile():
    steps = list(bg.trace_search(bg.board_graph("CT/SA"), ["CTA", "CATS"], strategy="visit-once"))
    at = [step.kind for step in steps].index("refuse")
    assert steps[at : at + 2] == [
        ("refuse", ((0, 0), (1, 1)), "ca"),
        ("lose", ((0, 0), (1, 1), (0, 1), (1, 0)), "CATS"),
    ]


@settings(max_examples=60)
@given(searches(), st.sampled_from(["simple", "walk"]))
def test_visit_once_finds_or_loses_each_word(search, mode):
    G, words, options = search
    options["mode"] = mode
    found, lost = (
        steps_of(k, G, words, strategy="visit-once", **options) for k in ("match", "lose")
    )
    assert set(found + lost) <= set(bg.find_matches(G, words, **options))
    assert sorted([*dict(found), *(word for word, _ in lost)]) == sorted(
        bg.find_words(G, words, **options)
    )


def test_visit_once_enters_each_tile_once_from_each_start():
    assert (
        len(steps_of("enter", bg.board_graph(["aaa"] * 3), ["a" * 9], strategy="visit-once")) == 81
    )


@pytest.mark.slow
def test_the_cap_holds_while_lost_words_are_looked_for():
    G, words = bg.board_graph(["a" * 6] * 6), ["a" * 19 + "b"]
    steps = list(bg.trace_search(G, words, strategy="visit-once", max_steps=10_000))
    assert [step.kind for step in steps[-2:]] == ["refuse", "stop"]
