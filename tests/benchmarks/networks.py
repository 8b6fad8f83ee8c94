"""Labels on edges, against a loop by hand and rdflib: python -m tests.benchmarks.networks

rdflib is left out unless it is installed.
"""

import random
from collections import Counter
from functools import partial
from importlib.util import find_spec

import networkx as nx

import boggle_graph as bg

from .common import best_of, checksum

METAPATH = ("drug", "binds", "gene", "regulates", "gene", "causes", "disease")
LABELS = {"mode": "walk", "letter_attr": "kind", "edge_attr": "rel"}
# The relations imply the kinds. Given those too, rdflib joins them first, and takes far longer.
SPARQL = """
    PREFIX : <urn:x:>
    SELECT ?drug ?gene ?other ?disease
    WHERE { ?drug :binds ?gene. ?gene :regulates ?other. ?other :causes ?disease. }"""


def knowledge_graph():
    """20,000 nodes and 100,000 edges, seeded."""
    rng, G, nodes = random.Random(1), nx.MultiDiGraph(), {}
    for kind, count in {"drug": 2000, "gene": 17_000, "disease": 1000}.items():
        nodes[kind] = range(len(G), len(G) + count)
        G.add_nodes_from(nodes[kind], kind=kind)
    facts = {
        "drug binds gene": 20_000,
        "gene regulates gene": 50_000,
        "gene inhibits gene": 10_000,
        "gene causes disease": 20_000,
    }
    for fact, count in facts.items():
        subject, rel, thing = fact.split()
        for _ in range(count):
            G.add_edge(rng.choice(nodes[subject]), rng.choice(nodes[thing]), rel=rel)
    return G


def by_hand(G, sources):
    """The loop that a networkx user would write, one step at a time."""
    walks = [(node,) for node in sources or G if G.nodes[node]["kind"] == METAPATH[0]]
    for at in range(1, len(METAPATH), 2):
        rel, kind = METAPATH[at : at + 2]
        walks = [
            (*walk, end)
            for walk in walks
            for end, parallel in G.adj[walk[-1]].items()
            if G.nodes[end]["kind"] == kind and any(e["rel"] == rel for e in parallel.values())
        ]
    return walks


def by_search(G, sources):
    return [path for _, path in bg.find_matches(G, [METAPATH], sources=sources, **LABELS)]


def sparql_over(G):
    """Loading the triples and parsing the query are not timed."""
    from rdflib import Graph, Namespace
    from rdflib.plugins.sparql import prepareQuery

    triples, X, query = Graph(), Namespace("urn:x:"), prepareQuery(SPARQL)
    name = {node: X[str(node)] for node in G}
    node_of = {uri: node for node, uri in name.items()}
    for start, end, rel in G.edges(data="rel"):
        triples.add((name[start], X[rel], name[end]))

    def by_sparql(_, sources):
        rows = triples.query(query, initBindings={"drug": name[sources[0]]} if sources else {})
        return [tuple(map(node_of.get, row)) for row in rows]

    return by_sparql


def main():
    G, ways = knowledge_graph(), {"by hand": by_hand, "find_matches": by_search}
    if find_spec("rdflib"):
        ways["rdflib"] = sparql_over(G)
    base = None
    for question, sources in ("all walks", None), ("one source", [0]):
        runs = best_of(3, *(partial(way, G, sources) for way in ways.values()))
        base = base or runs[0][0]
        for name, (seconds, walks) in zip(ways, runs, strict=True):
            print(
                f"{question}, {name}: {len(walks):,} in {1000 * seconds:,.2f} ms, "
                f"{seconds / base:.4f} times all by hand, {checksum(sorted(walks))}"
            )

    [(seconds, counts)] = best_of(3, lambda: bg.count_matches(G, [METAPATH], by="ends", **LABELS))
    assert counts == Counter((METAPATH, walk[0], walk[-1]) for walk in by_hand(G, None))
    print(f"by ends: {len(counts):,} pairs in {seconds:.2f} s, {seconds / base:.2f} times the loop")

    K = nx.complete_graph(30)
    nx.set_edge_attributes(K, "knows", "rel")
    count = partial(bg.count_matches, K, [("knows",) * 19], **LABELS | {"letter_attr": None})
    grid = bg.board_graph("a" * 49, moves="orthogonal")
    jobs = {
        "walks of 19 steps on 30 nodes, by ends": partial(count, by="ends"),
        "corner to corner on 7x7": partial(bg.count_paths, grid, sources=(0, 0), targets=(6, 6)),
    }
    for name, (seconds, counts) in zip(jobs, best_of(3, *jobs.values()), strict=True):
        print(f"{name}: {sum(counts.values()):,} in {seconds:.2f} s")


if __name__ == "__main__":
    main()
