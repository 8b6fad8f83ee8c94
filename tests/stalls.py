"""Boards that stall a plain trie search, each with words on it and words not on it.

Every answer follows from how the board is built, so no solver is trusted. The limits are those
of the classic problem: 100,000 cells, and 1,000 words of up to 100 letters.
"""

import random
from itertools import product

import networkx as nx

import boggle_graph as bg

STALLS = {}
"""Functions that give (board, words on it, words not on it). Large boards take a `side`."""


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


@stall
def walled_letter(side=316):
    """Only x's touch the b, so no a comes just before it."""
    G = sea(side, {(side // 3, side // 2): ["xxx", "xbx", "xxx"]})
    return G, ["a" * n + "xb" for n in range(70, 99)], ["a" * n + "b" for n in range(1, 100)]


@stall
def full_board():
    """A word can take all 96 cells, and no more."""
    return bg.board_graph(["a" * 12] * 8), ["a" * 96], ["a" * 97]


@stall
def missing_ending(side=316):
    """The words share a prefix that fits everywhere, then end in letters that the board lacks."""
    G = bg.board_graph([("ab" * side)[r % 2 :][:side] for r in range(side)])
    return G, ["ba" * 50], ["ba" * 48 + "".join(end) for end in product("cdefg", repeat=4)]


@stall
def pocket(side=316):
    """The b is walled in with 41 of the board's many a's."""
    inside = ["xaaaaaaax"] * 5 + ["xaaaaaabx"]
    G = sea(side, {(side // 2, 9): ["x" * 9, *inside, "x" * 9]})
    return G, ["b" + "a" * 41, "a" * 41 + "b"], ["a" * n + "b" for n in range(42, 100)]


@stall
def tile_needed_twice(side=316):
    """Only one b touches the c, so bcb would use it twice."""
    G = sea(side, {(side // 2, side // 2): ["cb"], (1, 1): ["bb"]})
    arms = range(18, 46)
    on = ["a" * n + "cb" + "a" * n for n in arms]
    return G, on, ["a" * m + "bcb" + "a" * n for m in arms for n in arms]


@stall
def three_wings():
    """Three rooms of 24 cells meet at one cell, so a path visits two of them at most."""
    room = ["a" * 6] * 4
    G = sea(13, {(0, 0): room, (0, 7): room, (5, 7): room, (4, 6): "a"}, letter="x")
    return G, ["a" * 49], ["a" * n for n in range(50, 74)]


def random_rows(rng, side, weights):
    letters = "abcdef"[: len(weights)]
    return ["".join(rng.choices(letters, weights, k=side)) for _ in range(side)]


def planted(letter_count, seed, side=316, word_count=1000):
    """A random board, with words of 100 letters that are read off random simple paths."""
    rng = random.Random(seed)
    G = bg.board_graph(random_rows(rng, side, [1] * letter_count))
    cells, words = list(G), set()
    while len(words) < word_count:
        path = [rng.choice(cells)]
        while len(path) < 100 and (free := [cell for cell in G[path[-1]] if cell not in path]):
            path.append(rng.choice(free))
        if len(path) == 100:
            words.add("".join(G.nodes[cell]["letter"] for cell in path))
    return G, sorted(words), []


def single_row(seed, length=100_000):
    """On one row, a word is a match just if it is a substring, read from either end."""
    rng = random.Random(seed)
    row = "".join(rng.choices("ab", k=length))
    beginnings = [row[at : at + 99] for at in rng.sample(range(length - 99), 500)]
    words = sorted({beginning + last for beginning in beginnings for last in "ab"})
    on = [word for word in words if word in row or word[::-1] in row]
    return bg.board_graph([row]), on, sorted(set(words) - set(on))


def skewed(seed, side=316, word_count=1000, weights=(9, 1)):
    """A board that is mostly a, and random words of 20 to 100 letters. The answers are unknown.

    The short words are easy, and some of the long ones stay undecided.
    """
    rng = random.Random(seed)
    G = bg.board_graph(random_rows(rng, side, weights))
    letters = "abcdef"[: len(weights)]
    return G, ["".join(rng.choices(letters, k=rng.randint(20, 100))) for _ in range(word_count)]
