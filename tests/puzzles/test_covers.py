from itertools import combinations, islice

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg

from .samples import STRANDS, STRANDS_BOARD, crosses


def test_the_published_strands_paths_are_found():
    covers = list(bg.find_covers(bg.board_graph(STRANDS_BOARD), STRANDS))
    assert STRANDS in [dict(cover) for cover in covers]


def test_covers_come_lazily_from_a_whole_list():
    G = bg.board_graph(STRANDS_BOARD)
    covers = list(islice(bg.find_covers(G, bg.load_words("common")), 3))
    assert len(set(map(tuple, covers))) == 3
    for cover in covers:
        assert sorted(node for _, path in cover for node in path) == sorted(G)


@settings(max_examples=40)
@given(
    rows=st.lists(st.text("ab", min_size=3, max_size=3), min_size=2, max_size=2),
    words=st.lists(st.text("ab", min_size=1, max_size=4), min_size=2, max_size=4, unique=True),
    crossing=st.booleans(),
)
def test_covers_are_those_of_brute_force(rows, words, crossing):
    G = bg.board_graph(rows)
    matches = list(bg.find_matches(G, words))
    expected = [
        list(chosen)
        for size in range(1, len(words) + 1)
        for some in combinations(words, size)
        if sum(map(len, some)) == len(G)
        for chosen in combinations([match for match in matches if match.word in some], size)
        if len({node for _, path in chosen for node in path}) == len(G)
        and len(dict(chosen)) == size
        and (crossing or not crosses([path for _, path in chosen]))
    ]
    assert sorted(bg.find_covers(G, words, crossing=crossing)) == sorted(expected)


@pytest.mark.parametrize("words", [["ad", "bc"], ["adbc"]])
def test_steps_cross_only_on_request(words):
    G = bg.board_graph("ab/cd")
    assert [len(list(bg.find_covers(G, words, crossing=way))) for way in (False, True)] == [0, 1]


def test_any_graph_is_covered_as_it_was_at_the_call():
    G = nx.path_graph(4)
    nx.set_node_attributes(G, dict(enumerate("noon")), "letter")
    covers = bg.find_covers(G, ["no", "on"])
    G.clear()
    assert sorted(dict(cover)["no"] for cover in covers) == [(0, 1), (3, 2)]


def test_a_timeout_is_raised():
    words = ["a" * n for n in range(1, 5)]
    with pytest.raises(bg.SearchTimeout):
        list(bg.find_covers(bg.board_graph(["aaaa"] * 4), words, timeout=0))
