"""Each pictured example in algorithms.md and hard-words.md shows what its page says."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import boggle_graph as bg
from boggle_graph.runtime.clock import Clock
from boggle_graph.search.single_word import beam, biconnected, nogoods
from boggle_graph.search.single_word.budget import Budget
from boggle_graph.search.single_word.consistency import arc_consistent
from boggle_graph.search.single_word.index import FORWARD
from boggle_graph.search.single_word.restarts import search_with_restarts
from boggle_graph.search.single_word.solver import by_runs

from .test_hard_words import index_of

DIAGRAMS = runpy.run_path(Path(__file__).parents[2] / "docs/make_diagrams.py")
EXAMPLES = DIAGRAMS["EXAMPLES"]


def example(name):
    G, word = EXAMPLES[name]
    return index_of(G, [word]), word, Budget(10**6, Clock(None))


def first_rule_to_refute(name):
    index, word, budget = example(name)
    if index.rules_out(word):
        return "counting"
    domains = arc_consistent(index, index.domains(word), budget)
    if not all(domain.size for domain in domains):
        return "consistency"
    if not all(domain.size for domain in biconnected.within_length_bounds(index, domains, budget)):
        return "shape"
    return None


def test_the_trie_leaves_5_of_64_paths():
    G = bg.board_graph("ca/ot")
    steps = bg.trace_search(G, ["cat", "cot", "cow"])
    assert [s.prefix for s in steps if s.kind == "enter"] == ["c", "ca", "cat", "co", "cot"]
    assert sum(bg.count_paths(G).values()) == 64


def test_36_walks_spell_banana():
    assert bg.count_matches(bg.board_graph("ban/ana"), ["banana"], mode="walk") == {"banana": 36}


def test_the_solver_saves_over_a_million_paths():
    assert first_rule_to_refute("quick-checks") == "consistency"
    assert example("quick-checks")[0].rules_out("a" * 16)
    assert sum(bg.count_paths(bg.board_graph(["aaaaa"] * 3), max_length=11).values()) > 10**6


@pytest.mark.parametrize("name", ["rarest-first", "fewest-exits"])
def test_the_path_is_found_without_backtracking(name):
    index, word, budget = example(name)
    assert len(search_with_restarts(index, index.domains(word), budget)) == len(word)
    assert budget.spent == len(word)


def test_the_nogood_saves_work(monkeypatch):
    def work():
        index, word, budget = example("nogood")
        assert nogoods.search_with_nogoods(index, index.domains(word), budget) is None
        return budget.spent

    with_nogoods = work()
    monkeypatch.setattr(nogoods, "_MAX_BLOCKERS", 0)  # No nogood that names a tile is kept.
    assert work() > with_nogoods


@pytest.mark.parametrize("name", ["consistency", "nogood"])
def test_arc_consistency_refutes_the_word(name):
    assert first_rule_to_refute(name) == "consistency"


@pytest.mark.parametrize(
    ("name", "bound"),
    [
        ("cut-vertex", "chain_bound"),
        ("bipartite", "chain_bound"),  # With no cut vertex, only the colours can lower it.
        ("two-hubs", "separation_pair_bound"),
        ("one-exit", "shorter_arm_bound"),
    ],
)
def test_the_word_is_refuted_by_this_bound_and_no_other(name, bound, monkeypatch):
    assert first_rule_to_refute(name) == "shape"
    monkeypatch.setattr(biconnected, bound, lambda *_: 100)
    assert first_rule_to_refute(name) is None


def test_the_absent_run_refutes_the_word():
    index, word, budget = example("runs")
    assert first_rule_to_refute("runs") is None
    assert by_runs(index, index.domains(word), budget) is None


def test_the_beam_prefers_the_path_that_leaves_the_most_edges():
    (G, _), (index, word, budget) = EXAMPLES["beam"], example("beam")
    cells, edges_left = list(G), DIAGRAMS["edges_left"]
    masks = np.stack([domain.mask for domain in index.domains(word)])
    masks[-1] = [cell == (1, 2) for cell in cells]
    path, _ = beam.run_beam(index, masks, FORWARD, 1000, budget)
    everyone = [edges_left(G, path) for _, path in bg.find_matches(G, [word], targets=[(1, 2)])]
    assert edges_left(G, [cells[vertex] for vertex in path]) == max(everyone) > min(everyone)


def test_the_sweep_rules_out_the_group_of_three(monkeypatch):
    (G, _), (index, word, budget) = EXAMPLES["sweep"], example("sweep")
    fourth = []

    def note_the_masks(index, masks, *_):
        fourth.extend(np.array(list(G))[masks[3]].tolist())
        return [], False

    monkeypatch.setattr(beam, "run_beam", note_the_masks)
    beam.search_with_beam(index, index.domains(word), budget)
    assert sorted(fourth) == [[0, 4], [1, 4], [1, 6]]
