"""A lazy function answers for its arguments as they were at the call."""

import networkx as nx
import pytest

import boggle_graph as bg
from boggle_graph.teaching.strategies import STRATEGIES

EDITS = {
    "remove a node": lambda G, words, sources: G.remove_node((0, 0)),
    "remove an edge": lambda G, words, sources: G.remove_edge((0, 1), (0, 2)),
    "add an edge": lambda G, words, sources: G.add_edge((0, 2), (2, 2)),
    "add a node": lambda G, words, sources: G.add_edge((0, 1), "new"),
    "change a tile": lambda G, words, sources: G.nodes[0, 1].update(letter="b"),
    "clear the graph": lambda G, words, sources: G.clear(),
    "clear the words": lambda G, words, sources: words.clear(),
    "clear the sources": lambda G, words, sources: sources.clear(),
}


def check(search, edit, taken, **options):
    G, words = bg.board_graph("xca/yzt/www"), ["aw", "cat", "xca"]
    sources = [(0, 0), (0, 1), (0, 2)]
    expected = list(search(G, words, sources=sources, **options))
    assert len(expected) >= 2
    results = search(G, words, sources=sources, **options)
    first = [next(results) for _ in range(taken)]
    EDITS[edit](G, words, sources)
    assert [*first, *results] == expected


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("taken", [0, 1])
@pytest.mark.parametrize("one_per_word", [False, True])
def test_an_edit_does_not_change_the_matches(edit, taken, one_per_word, engine):
    check(bg.find_matches, edit, taken, one_per_word=one_per_word, engine=engine)


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_an_edit_does_not_change_a_trace(edit, strategy):
    for taken in (0, 1):
        check(bg.trace_search, edit, taken, strategy=strategy)


def test_an_edit_under_a_view_does_not_change_the_matches(engine):
    G = bg.board_graph("xca/yzt/www")
    matches = bg.find_matches(nx.subgraph(G, [(1, 2), (0, 2), (0, 1)]), ["cat"], engine=engine)
    G.clear()
    assert list(matches) == [("cat", ((0, 1), (0, 2), (1, 2)))]


def test_an_edit_does_not_reach_the_single_word_solver(engine):
    G = bg.board_graph("ab" + "a" * 23)
    words = ["a" * 20 + "b", "a" * 25]
    matches = bg.find_matches(G, words, one_per_word=True, engine=engine, timeout=60)
    before = G.copy()
    G.clear()
    [match] = matches
    assert match.word == words[0]
    assert bg.is_word_path(before, *match)
