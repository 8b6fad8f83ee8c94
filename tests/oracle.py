"""An obvious, slow solver that shares no code with the package, and random problems for it."""

import re
from itertools import pairwise, permutations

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


MODES = ["simple", "straight", "uncrossed", "trail", "walk"]


def all_paths(G, mode, longest):
    """Every path of a mode, of up to so many tiles: all the walks, filtered."""
    walks = level = [(node,) for node in G]
    for _ in range(longest - 1):
        level = [(*walk, node) for walk in level for node in G[walk[-1]]]
        if mode == "trail":
            edge = tuple if G.is_directed() else frozenset
            level = [w for w in level if len(set(map(edge, pairwise(w)))) == len(w) - 1]
        elif mode != "walk":
            level = [walk for walk in level if len(set(walk)) == len(walk)]
        walks = walks + level
    if mode == "straight":
        rays = set(_rays(G, longest))
        return [path for path in walks if path in rays or path[::-1] in rays]
    if mode == "uncrossed" and G.graph["moves"] == "king":
        return [path for path in walks if not _crosses(path)]
    return walks


def shortest_only(matches, is_one_pattern=False):
    """The matches that no other with the same word and ends is shorter than."""

    def group(word, path):
        return is_one_pattern or word, path[0], path[-1]

    fewest = {group(*match): len(match[1]) for match in sorted(matches, key=lambda m: -len(m[1]))}
    return [match for match in matches if len(match[1]) == fewest[group(*match)]]


def _rays(G, longest):
    """From each tile, go on east, south-east, south-west or south, wrapping on a torus."""
    ways = [lambda r, c: (r, c + 1)]
    if G.graph["moves"] == "hex":
        ways += [lambda r, c: (r + 1, c + r % 2), lambda r, c: (r + 1, c + r % 2 - 1)]
    else:
        ways += [lambda r, c, by=by: (r + 1, c + by) for by in (-1, 0, 1)]
    for start in G:
        for way in ways:
            ray = (start,)
            for _ in range(longest):
                yield ray
                row, col = way(*ray[-1])
                if G.graph["periodic"]:
                    row, col = row % G.graph["rows"], col % G.graph["cols"]
                ray += ((row, col),)


def _crosses(path):
    steps = {frozenset(step) for step in pairwise(path)}
    return any(
        a != c and b != d and frozenset([(a, d), (c, b)]) in steps for (a, b), (c, d) in steps
    )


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


@st.composite
def tori(draw):
    height, width = draw(st.integers(1, 5)), draw(st.integers(1, 4))
    rows = [[draw(st.just("a") | TILES) for _ in range(width)] for _ in range(height)]
    moves = draw(st.sampled_from(["king", "king", "orthogonal", "hex"]))
    return bg.board_graph(rows, moves=moves, periodic=draw(st.sampled_from([True, True, False])))


BOARDS = grids() | graphs()
