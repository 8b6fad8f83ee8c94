"""The Python that makes a board again, run and compared with the board that it came from."""

import enum
from ast import literal_eval
from io import StringIO
from tokenize import STRING, generate_tokens

import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg
from boggle_graph.layout.geometry import geometry_of
from boggle_graph.web.source import board_source

from ..teaching.boards import lettered

Suit = enum.StrEnum("Suit", "clubs hearts")


class Alike:
    def __str__(self):
        return "node"


def edited(change):
    G = bg.board_graph("ab/cd", periodic=True)
    change(G)
    return G


GRIDS = {
    "square": bg.board_graph("pers/latg/sine/ters"),
    "hex torus": bg.board_graph("abc/def/ghi/jkl", moves="hex", periodic=True),
    "bonuses": bg.board_graph("Qu i ?/. t É", bonuses={(0, 0): "TW", (1, 2): "DL"}),
    "one row": bg.board_graph(["word"]),
    "signs": bg.board_graph([["/", '"'], ["\\", "1"]]),
}
OTHERS = {
    "edge removed": (edited(lambda G: G.remove_edge((0, 0), (1, 1))), {}),
    "odd bonus": (edited(lambda G: G.nodes[0, 0].update(word_bonus=5, letter_bonus=2)), {}),
    "directed grid": (GRIDS["square"].to_directed(), {}),
    "renamed grid": (nx.relabel_nodes(GRIDS["hex torus"], str), {}),
    "grid with keys": (GRIDS["square"], {"labels": True}),
    "placed grid": (GRIDS["square"], {"pos": {(r, c): (r / 3, c**2) for r, c in GRIDS["square"]}}),
    "keys": (nx.florentine_families_graph(), {"labels": True}),
    "pairs as keys": (nx.grid_2d_graph(2, 3), {"letter_attr": None}),
    "attribute": (nx.karate_club_graph(), {"letter_attr": "club"}),
    "labels' attribute": (nx.karate_club_graph(), {"labels": "club"}),
    "mapping": (nx.path_graph(3), {"labels": {0: 'a "b"\n\\', 2: 1.5}}),
    "loops and parallels": (lettered(nx.MultiDiGraph([(0, 1), (0, 1), (1, 1)]), "ab"), {}),
    "odd keys": (
        nx.path_graph([np.int64(3), (np.int8(1),), Suit.clubs, frozenset("a"), np.inf, b"x", 0.5]),
        {"labels": True},
    ),
    "keys that read alike": (nx.path_graph([Alike(), Alike(), "node"]), {"labels": True}),
    "empty": (nx.Graph(), {}),
}


def described(board):
    G, index = board.G, board.index
    return {
        "texts": board.letters,
        "places": (board.centres * board.unit).round(6).tolist(),
        "grid": board.grid and board.grid[1:],
        "steps": {(index[a], index[b]) for a in G for b in G[a]},
        "bonuses": [[G.nodes[n].get(f"{k}_bonus", 1) for k in ("letter", "word")] for n in G],
    }


@pytest.mark.parametrize("name", [*GRIDS, *OTHERS])
def test_the_source_makes_the_same_board(name):
    G, options = OTHERS.get(name) or (GRIDS[name], {})
    board = geometry_of(G, **options)
    source = board_source(G, board.grid, board.letters)
    scope = {"geometry_of": geometry_of, "pos": options.get("pos")}
    exec(f"{source['setup']}\nmade = geometry_of(G, pos, {', '.join(source['options'])})", scope)
    assert described(scope["made"]) == described(board)
    assert list(map(literal_eval, source["nodes"])) == list(scope["G"])
    assert ("board_graph" in source["setup"]) == (name in GRIDS)
    code = "\n".join([source["setup"], *source["nodes"]])
    strings = [t.string for t in generate_tokens(StringIO(code).readline) if t.type == STRING]
    assert all('"' in string for string in strings)
