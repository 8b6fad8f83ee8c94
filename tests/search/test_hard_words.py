import random
from collections import Counter
from contextlib import suppress

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.search.clock import Clock
from boggle_graph.search.query import prepare
from boggle_graph.search.single_word import handover, pacing
from boggle_graph.search.single_word.blocks import blocks_from, longest_paths, shorter_arm
from boggle_graph.search.single_word.solver import HardWords

from ..benchmarks.common import hard_cases_module
from ..oracle import BOARDS, WORDS, all_matches
from ..shared import shared_file
from ..stalls import STALLS

# Far more than any case needs: it turns a hang into a failure, and measures nothing.
TIMEOUT = 300


def check_each_method(G, words, sources, engine):
    """Each method alone, with all the effort that it wants, must agree with the plain search."""
    on_board = {word for word, _ in bg.find_matches(G, words, sources=sources, engine="python")}
    query = prepare(G, words, sources=sources)
    hard = HardWords(query, engine, Clock(None))
    for word in query.trie:
        assert not (hard._terrain.rules_out(word) and word in on_board)
        *complete, by_pieces = hard._methods
        with suppress(pacing.OutOfEffort):
            hard._attempt(by_pieces, word, pacing.Budget(10**9, Clock(None)))
            assert len(word) == 1 or word not in on_board
        for method in complete:
            path = hard._attempt(method, word, pacing.Budget(10**9, Clock(None)))
            assert (path is not None) == (word in on_board), (word, method.search)
            if path:
                cells = hard._cells(path)
                assert bg.is_word_path(G, word, cells)
                assert sources is None or cells[0] in sources


@settings(max_examples=150)
@given(BOARDS, WORDS, st.sampled_from(["python", "compiled"]), st.data())
def test_each_method_is_sound_and_complete(G, words, engine, data):
    check_each_method(G, words, data.draw(st.none() | st.lists(st.sampled_from(list(G)))), engine)


@pytest.mark.parametrize("seed", range(40))
def test_each_method_on_sparse_graphs_with_words_that_barely_fit(seed):
    rng = random.Random(seed)
    size = rng.randrange(8, 15)
    if seed % 4 == 0:
        G = nx.bipartite.gnmk_random_graph(size // 3, size - size // 3, size + 4, seed=rng)
    else:
        directed = seed % 4 == 1
        G = nx.gnm_random_graph(size, size * (1 + directed) + 3, seed=rng, directed=directed)
    tiles = rng.choice([["a"], list("aaab"), list("ab"), ["a", "a", "a", "b", "?", "ab"]])
    nx.set_node_attributes(G, {node: rng.choice(tiles) for node in G}, "letter")
    words = ["a" * n for n in range(1, size + 2)]
    words += ["".join(rng.choices("aaab", k=rng.randrange(3, size))) for _ in range(40)]
    check_each_method(G, words, None, "python")


@pytest.mark.parametrize("seed", range(60))
def test_the_chain_of_blocks_never_undercounts(seed):
    G = nx.gnm_random_graph(10, 9 + seed % 7, seed=seed)
    G = G.subgraph(nx.node_connected_component(G, 0))
    paths = [[0], *(p for a in G for b in G if a != b for p in nx.all_simple_paths(G, a, b))]
    blocks = blocks_from(nx.to_dict_of_lists(G), 0, (), len(G))
    assert {frozenset([top, *members]) for top, members, _ in blocks} == set(
        map(frozenset, nx.biconnected_components(G))
    )
    from_root, anywhere = longest_paths(blocks, 0)
    assert from_root >= max(len(path) - 1 for path in paths if path[0] == 0)
    assert anywhere >= max(map(len, paths))
    arms = [min(p.index(0), p[::-1].index(0)) for p in paths if 0 in p]
    assert shorter_arm(blocks, 0) >= max(arms)
    if nx.is_tree(G):
        assert anywhere == nx.diameter(G) + 1


@settings(max_examples=120)
@given(BOARDS, WORDS)
def test_with_no_budget_for_the_plain_search_the_answers_are_the_same(G, words):
    matches = list(bg.find_matches(G, words, engine="python"))
    counts = Counter(word for word, _ in all_matches(G, words))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(handover, "FIRST_REVIEW_STEPS", 0)
        one_each = list(bg.find_matches(G, words, one_per_word=True, engine="python"))
        assert sorted(word for word, _ in one_each) == sorted(counts)
        assert set(one_each) <= set(matches)
        assert list(bg.find_matches(G, words, one_per_word=True, engine="compiled")) == one_each
        for engine in ("python", "compiled"):
            assert list(bg.find_matches(G, words, engine=engine)) == matches
            assert bg.count_matches(G, words, engine=engine) == counts


@pytest.mark.parametrize("name", STALLS)
def test_stalls_are_settled_with_the_same_paths_on_both_engines(name):
    build = STALLS[name]
    G, on, off = build(64) if build.__defaults__ else build()
    python, compiled = (
        list(bg.find_matches(G, on + off, one_per_word=True, engine=engine, timeout=TIMEOUT))
        for engine in ("python", "compiled")
    )
    assert sorted(word for word, _ in python) == sorted(on)
    assert all(bg.is_word_path(G, *match) for match in python)
    assert compiled == python


@pytest.mark.parametrize("name", ["two_doors", "start_at_the_hub", "comb", "parity"])
def test_a_full_enumeration_of_absent_words_ends(name, engine):
    G, _, off = STALLS[name]()
    assert list(bg.find_matches(G, off, engine=engine, timeout=TIMEOUT)) == []
    assert bg.count_matches(G, off, engine=engine, timeout=TIMEOUT) == {}


def test_an_absent_word_does_not_stall_the_listing_of_the_others(engine):
    G = bg.board_graph(["a" * 10] * 3 + ["aaaaaaxxxx", "aaaaaaxbcd"])
    words = ["a" * 25 + "b", "axb", "aa"]
    expected = list(bg.find_matches(G, words[1:]))
    assert list(bg.find_matches(G, words, engine=engine, timeout=TIMEOUT)) == expected
    assert bg.count_matches(G, words, engine=engine, timeout=TIMEOUT).total() == len(expected)


def test_an_ordinary_board_never_needs_the_reasoning(monkeypatch, engine):
    monkeypatch.setattr(HardWords, "__init__", None)
    G = bg.random_board(shape=(25, 25), seed=0)
    assert len(bg.find_words(G, bg.load_words(), engine=engine)) > 5000


@pytest.mark.slow
@pytest.mark.parametrize("number", range(12))
def test_boards_at_the_classic_limits(number):
    shared_file("cases/hard.py")
    hard, rng = hard_cases_module(), random.Random(number)
    build = hard.BUILDERS[number]
    case = hard.disguise(build.__name__, build(rng), rng)
    G, engine = bg.board_graph(case.rows), "python" if number < 10 else "auto"
    matches = list(
        bg.find_matches(G, case.words, one_per_word=True, engine=engine, timeout=TIMEOUT)
    )
    assert sorted(word for word, _ in matches) == sorted(case.found)
    assert all(bg.is_word_path(G, *match) for match in matches)
    assert bg.count_matches(G, set(case.words) - case.found, timeout=TIMEOUT) == {}
