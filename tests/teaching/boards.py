"""Small boards of every kind, each with words that are on it."""

from itertools import cycle

import networkx as nx

import boggle_graph as bg

STRATEGIES = ["brute-force", "all-pairs", "dfs", "dfs-remove", "bfs"]
BOARD = bg.board_graph("MBC/ARA/NMO")
WORDS = ["MAN", "ARM", "CAR"]


def lettered(G, tiles):
    nx.set_node_attributes(G, dict(zip(G, tiles, strict=True)), "letter")
    return G


def with_long_words(G):
    """A graph, with the words of six of its longest paths of up to eight nodes."""
    paths = [path for node in G for path in nx.all_simple_paths(G, node, set(G) - {node}, 7)]
    longest = sorted(paths, key=len)[-30::5]
    return G, ["".join(G.nodes[node]["letter"] for node in path) for path in longest]


_upward = nx.empty_graph(15, nx.DiGraph)
_upward.add_edges_from(map(sorted, nx.gnm_random_graph(15, 30, seed=0).edges))
_families = nx.florentine_families_graph()
UPWARD = with_long_words(lettered(_upward, "etaoinshrdlucmp"))
FAMILIES = with_long_words(lettered(_families, list(_families)))

CASES = {
    "king": (BOARD, WORDS),
    "one tile": (bg.board_graph(["a"]), ["a", "aa"]),
    "wildcards": (bg.board_graph(["c?", "?t"]), ["cat", "cot", "Cut", "at", "a", "c-t", "c?t"]),
    "long tiles": (bg.board_graph([["Qu", "i"], ["t", "?h"]]), ["quit", "q", "qi", "quith", "ah"]),
    "accents": (bg.board_graph(["ÉT", "ES"]), bg.Trie(["été", "tes"], fold="accents")),
    "turkish": (bg.board_graph(["IS", "İR"]), bg.Trie(["ıs", "is", "sır"], fold="turkish")),
    "marks": (bg.board_graph([["कि", "ता"], ["?", "ब"]]), ["किताब", "बकि", "ताकी"]),
    "hex": (bg.board_graph("cat/s.r", moves="hex"), ["cat", "scat", "tr", "ar", "car"]),
    "torus": (bg.board_graph("atxc/sxxx/xxxo", periodic=True), ["cat", "oat", "sc"]),
    "directed": (lettered(nx.DiGraph([(0, 1), (1, 2), (2, 0)]), "rat"), ["rat", "tar", "tra"]),
    "multi": (
        lettered(nx.MultiGraph([("u", "v"), ("u", "v"), ("v", "v"), ("v", 0)]), "toe"),
        ["to", "too", "toe"],
    ),
    "apart": (lettered(nx.empty_graph([(), frozenset(), "ab"]), "iab"), ["i", "a", "ab"]),
}

# For slow tests: every strategy on the most awkward board, and one strategy on each other board.
EACH_CASE_AND_STRATEGY = list(
    dict.fromkeys([*zip(CASES, cycle(STRATEGIES)), *(("long tiles", name) for name in STRATEGIES)])
)
