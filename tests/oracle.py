"""An obvious, slow solver that shares no code with the package, and random problems for it."""

import re
from itertools import permutations

import networkx as nx
from hypothesis import strategies as st

import boggle_graph as bg


def all_matches(G, words, sources=None):
    """Every (word, path), sorted. Words and tiles are lower-case letters, and ? is a wildcard."""
    simple = nx.DiGraph(G)
    longest = max(map(len, words), default=1)
    paths = [[node] for node in G]
    for start, end in permutations(G, 2):
        paths += nx.all_simple_paths(simple, start, end, cutoff=longest - 1)
    matches = []
    for path in paths:
        if sources is None or path[0] in sources:
            spelled = "".join(G.nodes[node]["letter"] for node in path)
            if "?" in spelled:
                pattern = re.compile(spelled.replace("?", "."))
                matches += [(word, tuple(path)) for word in set(words) if pattern.fullmatch(word)]
            elif spelled in words:
                matches.append((spelled, tuple(path)))
    return in_order(matches)


def in_order(matches):
    return sorted(map(tuple, matches), key=repr)


TILES = st.sampled_from(["a", "a", "a", "b", "b", "c", "?", "ab", "ba", "aab", "a?"])
WORDS = st.lists(st.text("aab", min_size=1, max_size=7) | st.text("abcd", min_size=1, max_size=4))


@st.composite
def grids(draw):
    height, width = draw(st.sampled_from([(1, 1), (1, 6), (2, 2), (2, 3), (3, 2), (4, 1), (2, 4)]))
    rows = [[draw(TILES | st.just("a") | TILES) for _ in range(width)] for _ in range(height)]
    if height * width > 1 and draw(st.booleans()):
        rows[draw(st.integers(0, height - 1))][draw(st.integers(0, width - 1))] = "#"
    moves = draw(st.sampled_from(["king", "orthogonal", "hex"]))
    return bg.board_graph(rows, moves=moves, periodic=height * width < 7 and draw(st.booleans()))


@st.composite
def graphs(draw):
    """Directed or not, with parallel edges, self-loops, and keys of mixed types."""
    G = draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))()
    keys = draw(st.permutations([0, 1, "x", (0, 0), (), frozenset({1}), 2.5]))
    for key in keys[: draw(st.integers(1, 7))]:
        G.add_node(key, letter=draw(TILES))
    node = st.sampled_from(list(G))
    G.add_edges_from(draw(st.lists(st.tuples(node, node), min_size=len(G), max_size=16)))
    return G


BOARDS = grids() | graphs()
