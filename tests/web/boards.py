"""Graphs that are not grids, and matches to show on any board."""

import networkx as nx

from ..teaching.boards import lettered

LETTERS = "etaoinshrdlucmpgbfwyetaoinshrdlucm"
LABELS = ["Gene", "Protein", "Pathway", "Disease", "Drug"] * 2
DAG = [(0, 1), (0, 2), (1, 3), (2, 3), (2, 4), (3, 5), (4, 5), (4, 6), (5, 7), (6, 8), (7, 9)]

NO_GRID = {
    name: lettered(G, labels[: len(G)])
    for name, G, labels in [
        ("tree", nx.balanced_tree(2, 3, create_using=nx.DiGraph), LETTERS),
        ("dag", nx.DiGraph(DAG), LETTERS),
        ("pieces", nx.disjoint_union_all([nx.cycle_graph(n) for n in (3, 4, 5)]), LETTERS),
        ("random", nx.gnp_random_graph(15, 0.15, seed=2, directed=True), LETTERS),
        ("karate", nx.karate_club_graph(), LETTERS),
        ("words", nx.DiGraph(DAG), LABELS),
    ]
}


def random_paths(G, rng, count, longest=6):
    """Simple paths of two or more nodes, which start near each other and so often meet."""
    starts = [node for node in G if G[node]][:3]
    paths = []
    while len(paths) < count:
        path = [rng.choice(starts)]
        for _ in range(rng.randrange(1, longest)):
            if free := [node for node in G[path[-1]] if node not in path]:
                path.append(rng.choice(free))
        paths.append(path)
    return paths
