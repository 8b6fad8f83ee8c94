import math
import random
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.search import frontier

from ..known import KING_PATHS
from ..oracle import BOARDS, all_paths


@pytest.mark.parametrize(
    ("side", "total"), [(3, 10305), (4, 12029640), (5, 115066382913), (6, 9913814758253424)]
)
def test_the_totals_of_oeis_a236690(side, total):
    counts = bg.count_paths(bg.board_graph("a" * side**2))
    assert list(counts) == list(range(1, side**2 + 1))
    assert sum(counts.values()) == total


@settings(max_examples=100)
@given(BOARDS, st.none() | st.integers(1, 9))
def test_counts_agree_with_listing_the_paths(G, longest):
    expected = Counter(map(len, all_paths(G, "simple", longest or len(G))))
    assert bg.count_paths(G, max_length=longest) == expected


@pytest.mark.parametrize("by_search", [False, True])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_counts_between_given_nodes_agree_with_listing_the_paths(kind, by_search, monkeypatch):
    monkeypatch.setattr(frontier, "_is_search_faster", lambda *_: by_search)
    rng = random.Random(0)
    for _ in range(25):
        G, longest = nx.empty_graph(7, kind), rng.choice([None, 1, 3, 4, 5])
        G.add_edges_from(rng.choices(range(7), k=2) for _ in range(rng.randint(4, 20)))
        sources, targets = (rng.sample(range(7), rng.choice([0, 1, 1, 1, 2, 4, 7])) for _ in "st")
        paths = all_paths(G, "simple", longest or 7)
        expected = Counter(len(p) for p in paths if p[0] in sources and p[-1] in targets)
        assert bg.count_paths(G, max_length=longest, sources=sources, targets=targets) == expected


@pytest.mark.parametrize(
    ("side", "total"), list(enumerate([2, 12, 184, 8512, 1262816, 575780564, 789360053252], 2))
)
def test_corner_to_corner_as_in_oeis_a007764(side, total):
    G = bg.board_graph(["a" * side] * side, moves="orthogonal")
    counts = bg.count_paths(G, sources=[(0, 0)], targets=[(side - 1, side - 1)])
    assert sum(counts.values()) == total
    assert counts[2 * side - 1] == math.comb(2 * side - 2, side - 1)


def test_a_directed_graph_keeps_only_the_nodes_between_the_ends():
    G = nx.path_graph(6, nx.DiGraph)
    G.add_edges_from((u, v) for u in range(6, 60) for v in range(3, 60))  # Too wide to count.
    assert bg.count_paths(G, sources=[0], targets=[4, 5, 6], timeout=300) == {5: 1, 6: 1}


def test_an_unknown_end_is_refused():
    with pytest.raises(nx.NodeNotFound, match="target 9"):
        bg.count_paths(nx.path_graph(3), targets=[9])


@pytest.mark.parametrize("seed", range(10))
def test_dense_directed_graphs(seed):
    G = nx.gnp_random_graph(7, 0.6, seed=seed, directed=True)
    assert bg.count_paths(G) == Counter(map(len, all_paths(G, "simple", 7)))


@pytest.mark.parametrize("longest", [1, 2, 5, 8, 12, 15, 16, 17])
def test_max_length_keeps_the_shorter_counts(longest):
    counts = bg.count_paths(bg.board_graph("a" * 16), max_length=longest)
    assert list(counts.items()) == list(enumerate(KING_PATHS[4][:longest], 1))


def test_max_length_on_a_narrow_directed_graph():
    G = nx.DiGraph(bg.board_graph(["aa"] * 5))
    G.remove_edges_from(list(G.edges)[::5])
    assert bg.count_paths(G, max_length=8) == Counter(map(len, all_paths(G, "simple", 8)))


def test_graphs_with_known_counts():
    assert bg.count_paths(nx.Graph()) == {}
    assert bg.count_paths(nx.complete_graph(8)) == {n: math.perm(8, n) for n in range(1, 9)}
    assert bg.count_paths(nx.cycle_graph(300)) == {1: 300} | dict.fromkeys(range(2, 301), 600)
    assert sum(bg.count_paths(nx.balanced_tree(2, 7), timeout=300).values()) == 255**2


def test_a_long_board_is_swept_along_its_length():
    wide, tall = bg.board_graph(["a" * 30] * 3), bg.board_graph(["aaa"] * 30)
    assert bg.count_paths(wide, timeout=300) == bg.count_paths(tall)


def test_short_paths_are_counted_however_wide_the_graph_is():
    torus = bg.board_graph(["a" * 60] * 60, periodic=True)
    assert bg.count_paths(torus, max_length=3, timeout=300) == {1: 3600, 2: 28_800, 3: 201_600}
    G = nx.freeze(nx.complete_graph(40))
    assert bg.count_paths(G, max_length=3) == {n: math.perm(40, n) for n in (1, 2, 3)}
    assert not any(data for _, data in G.nodes(data=True))


def test_a_graph_that_is_too_wide_stops_at_the_timeout_or_the_memory_limit(monkeypatch):
    G = bg.board_graph("a" * 400)
    for longest in None, 12:
        with pytest.raises(bg.SearchTimeout, match="count_paths timed out; use a narrower"):
            bg.count_paths(G, max_length=longest, timeout=0.1)
    monkeypatch.setattr(frontier, "MAX_BYTES", 10**7)
    with pytest.raises(MemoryError, match="limit"):
        bg.count_paths(G)
