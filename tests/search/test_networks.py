"""Labels on edges, the wildcard, counts between ends, and copying only what is within reach."""

import random
import re
import warnings
from collections import Counter
from itertools import pairwise, product

import networkx as nx
import pytest

import boggle_graph as bg
from boggle_graph.search import query
from boggle_graph.search.query import Query

from ..oracle import all_paths, in_order

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
LABELS = {"letter_attr": "kind", "edge_attr": "rel"}
LONGEST = 4


def labelled(G, rng):
    """Nodes and edges share a label, so that taking one for the other shows."""
    for _, data in G.nodes(data=True):
        data["kind"] = rng.choice(["a", "a", 1])
    for *_, data in G.edges(data=True):
        data["rel"] = rng.choice(["a", "x", None])
    return G


def readings(G, path, letter_attr):
    """Every tuple that a path spells: each choice of parallel edges, with any labels left open."""
    options = []
    for before, node in pairwise((None, *path)):
        if before is not None:
            edges = G[before][node].values() if G.is_multigraph() else [G[before][node]]
            options.append({..., *(edge["rel"] for edge in edges)})
        if letter_attr:
            options.append({..., G.nodes[node]["kind"]})
    return set(product(*options)) - {()}


def check_against_the_oracle(G, rng, mode, ends):
    letter_attr = rng.choice(["kind", "kind", None])
    spelled = {path: readings(G, path, letter_attr) for path in all_paths(G, mode, LONGEST)}
    on_board = sorted(set().union(*spelled.values()), key=repr)
    words = [*rng.sample(on_board, min(len(on_board), 6)), ("a", "x", "a"), ("x", None, 1)]
    sources, targets = (rng.choice([None, rng.sample(ends, 2)]) for _ in "st")
    shortest, longest = rng.choice([(1, LONGEST), (1, LONGEST), (2, 3)])
    expected = in_order(
        (word, path)
        for path in spelled
        for word in spelled[path].intersection(words)
        if path[0] in (sources or G) and path[-1] in (targets or G)
        if shortest <= len(path) <= longest
    )
    reading = {"mode": mode, "letter_attr": letter_attr, "edge_attr": "rel"}
    options = reading | {"sources": sources, "targets": targets}
    options |= {"min_length": shortest, "max_length": longest, "engine": "compiled"}
    assert in_order(bg.find_matches(G, words, **options)) == expected
    counts = Counter(word for word, _ in expected)
    assert dict(bg.count_matches(G, words, **options)) == counts
    assert Counter(bg.find_words(G, words, **options)) == Counter(counts.keys())
    by_ends = Counter((word, path[0], path[-1]) for word, path in expected)
    assert dict(bg.count_matches(G, words, by="ends", **options)) == by_ends
    for path in rng.sample(list(spelled), 3):
        for word in words:
            assert bg.is_word_path(G, word, path, **reading) == (word in spelled[path])
    return len(expected)


@pytest.mark.filterwarnings("ignore:.*that the graph lacks")
@pytest.mark.parametrize("mode", ["simple", "walk"])
@pytest.mark.parametrize("kind", KINDS)
def test_edge_labels_agree_with_the_oracle(kind, mode, monkeypatch):
    monkeypatch.setattr(query, "_FEW_NODES", 20)
    rng, matches = random.Random(0), 0
    for spare in [0, 0, 40] * 4:  # With spare nodes, only the part within reach is copied.
        G = nx.empty_graph(5, kind)
        G.add_edges_from(rng.choices(range(5), k=2) for _ in range(rng.randint(3, 10)))
        G.add_nodes_from(range(5, 5 + spare))
        matches += check_against_the_oracle(labelled(G, rng), rng, mode, range(5))
    assert matches > 50


@pytest.mark.parametrize("mode", ["straight", "uncrossed"])
def test_edge_labels_in_the_modes_of_a_grid(mode):
    rng = random.Random(0)
    boards = [labelled(bg.board_graph("aaa/aaa"), rng) for _ in range(4)]
    assert sum(check_against_the_oracle(G, rng, mode, list(G)) for G in boards) > 20


def test_a_walk_does_not_turn_back_inside_an_edge():
    G = nx.Graph([("a", "b", {"rel": "r"}), ("b", "c", {"rel": "r"})])
    options = {"mode": "walk", "letter_attr": None, "edge_attr": "rel"}
    assert bg.count_matches(G, [("r", "r")], **options).total() == 6


def test_the_counts_that_hetnetpy_publishes():
    """Its test of figure 2 of doi:10.1371/journal.pcbi.1004259, by Himmelstein and Baranzini."""
    G = nx.Graph()
    G.add_nodes_from(["STAT3", "IRF1", "SUMO1", "IL2RA", "IRF8", "ITCH", "CXCR4"], kind="G")
    G.add_nodes_from(["lung", "leukocyte"], kind="T")
    G.add_nodes_from(["Crohn's", "MS"], kind="D")
    for hub, rel, others in [
        ("IRF1", "i", "SUMO1 IL2RA IRF8 CXCR4"),
        ("ITCH", "i", "CXCR4"),
        ("Crohn's", "a", "IRF1 STAT3"),
        ("MS", "a", "STAT3 IL2RA IRF8 CXCR4"),
        ("IRF1", "e", "lung leukocyte"),
        ("MS", "l", "leukocyte"),
    ]:
        G.add_edges_from(product([hub], others.split()), rel=rel)
    counts = bg.count_matches(G, map(tuple, ["GeTlD", "GiGaD"]), by="ends", **LABELS)
    assert counts[tuple("GeTlD"), "IRF1", "MS"] == 1
    assert counts[tuple("GiGaD"), "IRF1", "MS"] == 3


def test_walks_of_a_complete_graph_are_counted_by_ends_exactly():
    G, word = nx.complete_graph(30), ("r",) * 19
    nx.set_edge_attributes(G, "r", "rel")
    counts = bg.count_matches(G, [word], by="ends", mode="walk", letter_attr=None, edge_attr="rel")
    apart = (29**19 + 1) // 30  # From the eigenvalues, 29 and -1.
    assert counts == {(word, a, b): apart - (a == b) for a in G for b in G}
    assert counts.total() == 30 * 29**19


def chain_of(length):
    G = nx.path_graph(length, nx.MultiDiGraph)
    nx.set_node_attributes(G, "a", "kind")
    nx.set_edge_attributes(G, "r", "rel")
    return G


@pytest.mark.parametrize(
    ("words", "edge_attr"),
    [
        (["aaa", "b" * 900], None),
        ([("a", "a", "a")], None),
        ([("a", ..., "a")], None),
        ([("a", "r", "a", ..., "a")], "rel"),
        (re.compile("a{3}"), None),
    ],
)
def test_only_the_reach_is_copied_and_later_edits_do_not_disturb_it(words, edge_attr):
    G, options = chain_of(1000), {"letter_attr": "kind", "edge_attr": edge_attr}
    options["sources"] = [500, 100]
    assert sorted(Query(G, words, **options, whole=False).cells) == [100, 101, 102, 500, 501, 502]
    matches = bg.find_matches(G, words, **options)
    G.edges[501, 502, 0]["rel"] = G.nodes[101]["kind"] = "changed"
    G.clear()
    assert [path for _, path in matches] == [(100, 101, 102), (500, 501, 502)]


def test_marks_on_tiles_of_their_own_are_within_a_patterns_reach():
    G = chain_of(1000)
    G.nodes[1]["kind"] = G.nodes[2]["kind"] = "\u0301"
    found = bg.find_words(G, re.compile(".+"), sources=[0], max_length=1, letter_attr="kind")
    assert found == ["a", "a\u0301", "a\u0301\u0301"]


def test_the_warning_is_of_labels_that_the_whole_graph_lacks():
    G, options = chain_of(1000), LABELS | {"sources": [0]}
    G.nodes[90]["kind"], G.edges[70, 71, 0]["rel"] = "far", "rare"
    with warnings.catch_warnings(action="error"):
        assert bg.find_words(G, [("a", "rare", "far")], **options) == []
    G.edges[70, 71, 0]["rel"] = "r"
    with pytest.warns(UserWarning, match="no tuple can match.*no edge has the label 'rare'$"):
        bg.find_words(G, [("a", "rare", "far")], **options)
    with pytest.warns(UserWarning, match="no node has the label 'r'"):
        bg.find_words(G, [("r", "r", "a")], **options)


def test_a_metapath_without_edge_attr_is_told_of_it():
    with pytest.warns(UserWarning, match="no node has the label 'r'; .* with edge_attr$"):
        bg.find_words(chain_of(3), [("a", "r", ...)], letter_attr="kind")


def test_a_string_that_is_a_node_is_not_taken_for_its_characters():
    G = nx.parse_edgelist(f"{n} {n + 1}" for n in range(14))
    nx.set_node_attributes(G, "a", "letter")
    assert bg.count_paths(G, sources="12", targets="14") == {3: 1}
    assert [path for _, path in bg.find_matches(G, ["a"], sources="12")] == [("12",)]
    assert bg.count_paths(G, sources="27", max_length=1) == {1: 2}  # No node has this name.


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ([("a", "r")], {}, r"words\[0\].*even length.*letter_attr=None"),
        (["ara"], {}, "each word is a tuple"),
        (("a", "r", "a"), {}, "even one goes in a list"),
        (bg.Trie(["a"]), {}, "each word is a tuple"),
        (re.compile("a"), {}, "each word is a tuple"),
        ([("a", "r", "a")], {"edge_attr": "type"}, r"edge \(0, 1\) has no 'type' attribute"),
        ([("a", "r", "a")], {"edge_attr": "tags"}, r"edge \(0, 1\) has the label \[\], not a hash"),
        ([("a", "r", "a")], {"letter_attr": "letter"}, "node . has no 'letter' attribute"),
        ([("a", "r", "a")], {"by": "last"}, "by must be one of 'word', 'ends'"),
        (("a", ...), {"edge_attr": None}, "a list of tuples"),
        ([("a",)], {"edge_attr": None, "letter_attr": None}, "letter_attr=None needs an edge_attr"),
    ],
)
def test_a_bad_question_names_its_cause(words, options, cause):
    G = chain_of(2)
    G.edges[0, 1, 0]["tags"] = []
    with pytest.raises(ValueError, match=cause):
        bg.count_matches(G, words, **LABELS | options)


def test_is_word_path_refuses_what_a_search_refuses():
    G = chain_of(3)
    with pytest.raises(bg.WordListError, match="OneOf"):
        bg.is_word_path(G, (["a"],), [0], letter_attr="kind")
    for word in "ara", ("a", "r"):
        with pytest.raises(bg.WordListError, match="with edge_attr"):
            bg.is_word_path(G, word, (2, 0), **LABELS)
