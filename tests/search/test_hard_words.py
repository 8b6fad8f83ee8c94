import math
import random
from collections import Counter
from functools import partial
from itertools import islice, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.runtime.clock import Clock
from boggle_graph.search.engine import Run
from boggle_graph.search.flat.graph import flatten_for_trie
from boggle_graph.search.query import Query
from boggle_graph.search.single_word import beam, biconnected, handover, solver
from boggle_graph.search.single_word.budget import Budget, OutOfBudget
from boggle_graph.search.single_word.index import FORWARD, BoardIndex
from boggle_graph.search.single_word.solver import SingleWordSolver

from ..oracle import BOARDS, WORDS, all_matches
from ..stalls import STALLS, planted, single_row, skewed

# Far more than any case needs: it turns a hang into a failure, and measures nothing.
TIMEOUT = 300


def index_of(G, words, **options):
    query = Query(G, words, **options)
    return BoardIndex(flatten_for_trie(query), Run(query, Clock(None)))


def check_each_method(G, words, sources, engine):
    """Each method alone, with all the effort that it wants, must agree with the plain search."""
    on_board = {word for word, _ in bg.find_matches(G, words, sources=sources, engine="python")}
    index = index_of(G, words, sources=sources, engine=engine)
    single = SingleWordSolver(index)
    ruled_out = dict(single.screen())
    for number, word in enumerate(index.run.query.trie):
        assert not (number in ruled_out and word in on_board)
        for method in single.methods:
            path, _ = single.attempt(method, (0, number, 10**9), Clock(None))
            if method is solver.by_runs and path is OutOfBudget:
                continue  # It only ever proves words absent.
            assert path is not OutOfBudget
            assert (path is not None) == (word in on_board), (word, method)
            if path:
                assert bg.is_word_path(G, word, path)
                assert sources is None or path[0] in sources


@settings(max_examples=100)
@given(BOARDS, WORDS, st.sampled_from(["python", "compiled"]), st.data())
def test_each_method_is_sound_and_complete(G, words, engine, data):
    check_each_method(G, words, data.draw(st.none() | st.lists(st.sampled_from(list(G)))), engine)


@pytest.mark.parametrize("seed", range(40))
def test_each_method_on_sparse_graphs_with_words_that_barely_fit(seed):
    rng = random.Random(seed)
    size = rng.randrange(8, 13)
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


@pytest.mark.parametrize("seed", range(20))
def test_a_narrow_beam_rules_a_word_out_only_if_it_dropped_nothing(seed):
    G, _ = skewed(seed, side=4, word_count=0, weights=(1, 1))
    rng = random.Random(seed)
    words = ["".join(rng.choices("ab", k=rng.randint(6, 13))) for _ in range(15)]
    on_board = {word for word, _ in bg.find_matches(G, words, one_per_word=True)}
    index, cells = index_of(G, words), list(G)
    for word, width in product(words, [1, 30, 300]):
        masks = np.stack([domain.mask for domain in index.domains(word)])
        path, has_dropped = beam.run_beam(index, masks, FORWARD, width, Budget(10**9, Clock(None)))
        if path:
            assert bg.is_word_path(G, word, [cells[vertex] for vertex in path])
        else:
            assert has_dropped or word not in on_board


def test_the_beam_finds_the_same_paths_on_both_engines_and_any_number_of_cores(monkeypatch):
    G, words = skewed(seed=3, side=7, word_count=200, weights=(1, 1))
    words = [word for word in words if len(word) <= 34][:12]

    def verdicts(engine, cores):
        monkeypatch.setattr(solver, "core_count", lambda: cores)
        index = index_of(G, words, engine=engine)
        single = SingleWordSolver(index)
        single.methods = [beam.search_with_beam]
        for number, path in single.settle(math.inf, 30_000):
            index.run.undecided[number] = False
            yield index.run.query.trie.keys[number], path

    expected = list(verdicts("python", 1))
    assert sum(bg.is_word_path(G, word, path) for word, path in expected if path) == 12
    assert list(verdicts("compiled", 1)) == list(verdicts("compiled", 5)) == expected


@pytest.mark.slow
def test_long_words_that_nearly_fill_a_board_of_two_letters():
    G, words = skewed(seed=2, side=10, word_count=100, weights=(1, 1))
    words = [word for word in words if 70 <= len(word) <= 85]
    matches = list(bg.find_matches(G, words, one_per_word=True, timeout=TIMEOUT))
    assert len(matches) > len(words) / 2
    assert all(bg.is_word_path(G, *match) for match in matches)


@pytest.mark.parametrize("seed", range(60))
def test_no_bound_is_below_the_longest_path(seed):
    G = nx.gnm_random_graph(10, 9 + seed % 7, seed=seed)
    G = G.subgraph(nx.node_connected_component(G, 0))
    paths = [[0], *(p for a in G for p in nx.all_simple_paths(G, a, set(G) - {a}))]
    blocks = biconnected.find_blocks(graph := nx.to_dict_of_lists(G), 0)
    assert {frozenset([top, *members]) for top, members, _ in blocks} == set(
        map(frozenset, nx.biconnected_components(G))
    )
    anywhere = biconnected.chain_bound(blocks)
    for cut in G:
        assert biconnected.separation_pair_bound(graph, list(G), cut) >= max(map(len, paths))
    assert anywhere >= max(map(len, paths))
    arms = [min(p.index(0), p[::-1].index(0)) for p in paths if 0 in p]
    assert biconnected.shorter_arm_bound(blocks, 0) >= max(arms)
    if nx.is_tree(G):
        assert anywhere == nx.diameter(G) + 1


@settings(max_examples=70)
@given(BOARDS, WORDS)
def test_starting_the_solver_at_once_changes_no_answer(G, words):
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


@pytest.mark.slow
@pytest.mark.parametrize("name", STALLS)
def test_stalls_are_settled_with_the_same_paths_on_both_engines(name):
    build = STALLS[name]
    G, on, off = build(64) if build.__defaults__ else build()
    on, off = (words[:: 1 + len(words) // 30] for words in (on, off))  # The slow test takes all.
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


def test_an_ordinary_board_never_starts_the_solver(monkeypatch, engine):
    monkeypatch.setattr(SingleWordSolver, "__init__", None)
    G = bg.random_board(shape=(16, 16), seed=0)
    assert len(bg.find_words(G, bg.load_words(), engine=engine)) > 2500


@pytest.mark.slow
def test_short_words_do_not_wait_behind_long_ones(engine):
    G, words = skewed(seed=0, side=60, word_count=150)
    short = set(bg.find_words(G, [word for word in words if len(word) <= 24], engine=engine))
    assert len(short) > 3
    matches = bg.find_matches(G, words, one_per_word=True, engine=engine, timeout=TIMEOUT)
    assert short <= {word for word, _ in islice(matches, 3 * len(short))}


LARGE = {name: build for name, build in STALLS.items() if build.__defaults__}
LARGE |= {f"planted_in_{n}_letters": partial(planted, n, seed=0, word_count=200) for n in (2, 5)}
LARGE["single_row"] = partial(single_row, seed=0)


@pytest.mark.slow
@pytest.mark.parametrize("name", LARGE)
def test_boards_of_100000_cells(name):
    G, on, off = LARGE[name]()
    engine = "auto" if name == "planted_in_5_letters" else "python"
    matches = list(bg.find_matches(G, on + off, one_per_word=True, engine=engine, timeout=TIMEOUT))
    assert sorted(word for word, _ in matches) == sorted(on)
    assert all(bg.is_word_path(G, *match) for match in matches)
    assert bg.count_matches(G, off, timeout=TIMEOUT) == {}
