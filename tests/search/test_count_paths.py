import math
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.search import counting

from ..oracle import BOARDS, all_paths


@pytest.mark.parametrize(
    ("side", "total"), [(3, 10305), (4, 12029640), (5, 115066382913), (6, 9913814758253424)]
)
def test_the_totals_of_oeis_a236690(side, total):
    counts = bg.count_paths(bg.board_graph("a" * side**2))
    assert list(counts) == list(range(1, side**2 + 1))
    assert sum(counts.values()) == total


@settings(max_examples=150)
@given(BOARDS, st.none() | st.integers(1, 9))
def test_counts_agree_with_listing_the_paths(G, longest):
    expected = Counter(map(len, all_paths(G, "simple", longest or len(G))))
    assert bg.count_paths(G, max_length=longest) == expected


@pytest.mark.parametrize("seed", range(10))
def test_dense_directed_graphs(seed):
    G = nx.gnp_random_graph(7, 0.6, seed=seed, directed=True)
    assert bg.count_paths(G) == Counter(map(len, all_paths(G, "simple", 7)))


def test_graphs_with_known_counts():
    assert bg.count_paths(nx.Graph()) == {}
    assert bg.count_paths(nx.complete_graph(8)) == {n: math.perm(8, n) for n in range(1, 9)}
    assert bg.count_paths(nx.cycle_graph(300)) == {1: 300} | dict.fromkeys(range(2, 301), 600)
    assert sum(bg.count_paths(nx.balanced_tree(2, 7), timeout=300).values()) == 255**2


def test_a_long_board_is_swept_along_its_length_and_a_wide_one_takes_short_paths():
    wide, tall = bg.board_graph(["a" * 30] * 3), bg.board_graph(["aaa"] * 30)
    assert bg.count_paths(wide, timeout=300) == bg.count_paths(tall)
    G = bg.board_graph("a" * 144)
    assert bg.count_paths(G, max_length=4) == Counter(map(len, all_paths(G, "simple", 4)))


def test_a_graph_that_is_too_wide_stops_at_the_timeout_or_the_memory_limit(monkeypatch):
    G = bg.board_graph("a" * 400)
    with pytest.raises(bg.SearchTimeout, match="count_paths timed out; use a narrower"):
        bg.count_paths(G, timeout=0.1)
    monkeypatch.setattr(counting, "MAX_BYTES", 10**7)
    with pytest.raises(MemoryError, match="limit"):
        bg.count_paths(G)
