"""Boards that stall a plain trie search, each with words on it and words not on it.

Every answer follows from how the board is built, so no solver is trusted.
"""

import networkx as nx

import boggle_graph as bg

STALLS = {}


def stall(build):
    STALLS[build.__name__] = build
    return build


def sea(side, patches, letter="a", **options):
    grid = [[letter] * side for _ in range(side)]
    for (top, left), rows in patches.items():
        for r, row in enumerate(rows):
            grid[top + r][left : left + len(row)] = row
    return bg.board_graph(grid, **options)


def lettered(G, letter="a"):
    nx.set_node_attributes(G, letter, "letter")
    return G


@stall
def far_apart(side=316):
    """b and c are 40 steps apart, so at least 39 a's lie between them."""
    G = sea(side, {(side // 2, side // 2 - 20): "b", (side // 2, side // 2 + 20): "c"})
    words = ["b" + "a" * n + "c" for n in range(1, 99)]
    return G, words[38:], words[:38]


@stall
def small_cells(side=316):
    """Walls cut the board into cells of 7x7."""
    rows = ["".join("ax"[r % 8 == 7 or c % 8 == 7] for c in range(side)) for r in range(side)]
    return bg.board_graph(rows), ["a" * 49], ["a" * n for n in range(50, 101)]


@stall
def parity():
    """Orthogonal steps alternate colours; without two corners, one colour has only 30 cells."""
    G = sea(8, {(0, 0): "#", (7, 7): "#"}, moves="orthogonal")
    return G, ["a" * 61], ["a" * 62]


@stall
def wrong_colour(side=316):
    """With orthogonal steps, an even number of tiles lies between two of unlike colour."""
    G = sea(side, {(30, 30): "b", (30, 33): "c"}, moves="orthogonal")
    words = ["b" + "a" * n + "c" for n in range(2, 42)]
    return G, words[::2], words[1::2]


@stall
def two_doors():
    """Five cliques of 12 share two hubs, so a path visits three of them at most."""
    G = nx.disjoint_union_all([nx.complete_graph(12)] * 5)
    G.add_edges_from([(hub, node) for node in G for hub in ("left", "right")])
    return lettered(G), ["a" * 38], ["a" * n for n in range(39, 63)]


@stall
def start_at_the_hub():
    """Three rooms of 25 meet at the b, so each side of it has one room."""
    room = ["a" * 5] * 5
    G = sea(11, {(0, 0): room, (0, 6): room, (6, 0): room, (5, 5): "b"}, letter="x")
    on = ["b" + "a" * 25, "a" * 25 + "b" + "a" * 25]
    return G, on, ["b" + "a" * 26, "a" * 26 + "b" + "a" * 3]


@stall
def one_door(side=316):
    """One d is the only way into the room of b's; the other d's lie far away."""
    room = ["x" * 10] + ["x" + "b" * 8 + "x"] * 8 + ["xxxxdxxxxx"]
    G = sea(side, {(5, 5): room, (side - 2, side - 4): ["dd"]})
    on = ["a" * 20 + "d" + "b" * n for n in range(30, 65)]
    return G, on, ["a" * m + "d" + "b" * n + "daa" for n in range(10, 40) for m in range(10, 30)]


@stall
def comb():
    """Each cell of a clique has a leaf, and a path has only two ends to put on leaves."""
    G = nx.complete_graph(30)
    G.add_edges_from((node, node + 30) for node in range(30))
    return lettered(G), ["a" * 32], ["a" * n for n in range(33, 61)]


@stall
def wild_pocket(side=316):
    """The b is walled in with 24 cells, some wild, and a Qu that no word needs."""
    pocket = ["x" * 7, "xbaaaax", "xaa?aax", "xaaaaax", "xa?aaax", "xaaaaax", "x" * 7]
    G = sea(side, {(3, 3): pocket, (20, 20): [["qu"]]})
    return G, ["b" + "a" * 24], ["b" + "a" * n for n in range(25, 100)]


@stall
def many_traps(side=316):
    """The b's come in pairs, so three in a row is impossible wherever the word puts them."""
    G = sea(side, {(r, c): ["bb"] for r in range(2, side, 6) for c in range(2, side - 2, 6)})
    arms = range(20, 48)
    return G, ["a" * 20 + "bb" + "a" * 20], ["a" * m + "bbb" + "a" * n for m in arms for n in arms]


@stall
def two_lakes():
    """A strip of a's parts two lakes of 25 b's."""
    return bg.board_graph(["bbbbbabbbbb"] * 5 + ["a" * 11]), ["a" + "b" * 25], ["a" + "b" * 26]


@stall
def one_way_out():
    """Only one side of the b can leave its room of 24 a's."""
    room = ["aaaaax"] * 2 + ["aabaax"] + ["aaaaax"] * 2 + ["xxaxxx"]
    return sea(14, {(0, 0): room}), ["a" * 15 + "b" + "a" * 60], ["a" * 30 + "b" + "a" * 30]
