"""Python that makes a board again, for the figure's code that the explorer copies."""

import json
import math
from ast import literal_eval
from collections.abc import Hashable, Iterable
from numbers import Integral
from typing import Any, TypedDict

from ..board.graph import BONUSES, Graph
from ..board.grid import rows_to_text
from ..errors import BoardError
from ..layout.geometry import Geometry
from ..layout.texts import Labels
from ..reading.boards import board_graph

_LINE_LENGTH = 88
_BONUS_ATTRS = ("letter_bonus", "word_bonus")


class Source(TypedDict):
    """Pieces of Python, which `static/explorer/python.js` puts together."""

    setup: str
    """Statements that import what is needed, and make `G`."""
    options: list[str]
    """Keyword arguments with which a figure places and labels the nodes as the page does."""
    nodes: list[str]
    """Each node, in the graph's order."""


def board_source(board: Geometry, letter_attr: str | None, labels: Labels, has_pos: bool) -> Source:
    """Of the graph's attributes, only those that a figure shows are written out."""
    keys = list(map(_code, board.index))
    if len(set(keys)) < len(keys):
        keys = list(map(str, range(len(keys))))
    statements, options = [], []
    attr = labels if isinstance(labels, str) else letter_attr if labels is None else None
    if attr is None:
        if labels is True and board.letters == [str(literal_eval(key)) for key in keys]:
            options.append("labels=True")
        elif any(board.letters):
            statements.append(_dict("labels", keys, board.letters))
            options.append("labels=labels")
        else:
            options.append("letter_attr=None")
    elif attr != "letter":
        options.append(f"{'letter_attr' if labels is None else 'labels'}={_code(attr)}")
    if has_pos:
        statements.append(_dict("pos", keys, map(tuple, board.centres.tolist())))
        options.append("pos=pos")
    call = _board_graph_call(board) if attr == "letter" else None
    if call:
        lines = ["import boggle_graph as bg", "", call]
    else:
        lines = ["import networkx as nx", "", "import boggle_graph as bg", ""]
        lines += _graph_statements(board, keys, attr)
    setup = "\n".join([*lines, *statements])
    return {"setup": setup, "options": options, "nodes": keys}


def _code(value: object) -> str:
    """A value as Python. A node of a type that has no literal is written as its text."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_code(key)}: {_code(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_code, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_code, value))}{',' * (len(value) == 1)})"
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float) and math.isfinite(value):
        return str(float(value))
    if type(value) in (bool, bytes):
        return repr(value)
    return json.dumps(str(value), ensure_ascii=False)


def _board_graph_call(board: Geometry) -> str | None:
    """The statement that makes this very board, if there is one."""
    G, grid = board.G, board.grid
    if grid is None or G.is_directed() or grid.shape[0] * grid.shape[1] > 100 * len(G):
        return None
    rows = [["."] * grid.shape[1] for _ in range(grid.shape[0])]
    for (row, col), letter in zip(grid.cells.values(), board.letters, strict=True):
        rows[row][col] = letter
    is_text = all(letter.isalpha() or letter == "?" for letter in board.letters)
    tiles = rows_to_text(rows) if is_text else rows
    names = {factors: name for name, factors in BONUSES.items()}
    bonuses = {grid.cells[node]: names[f] for node in G if (f := _factors(G, node)) in names}
    options: dict[str, Any] = {"moves": grid.moves, "periodic": grid.periodic, "bonuses": bonuses}
    options = {name: value for name, value in options.items() if value and value != "king"}
    try:
        made = board_graph(tiles, **options)
    except BoardError:
        return None
    if _essence(made) != _essence(G):
        return None
    return _listed("G = bg.board_graph(", [_code(tiles), *_keywords(options)], ")")


def _factors(G: Graph, node: Hashable) -> tuple[Any, ...]:
    return tuple(G.nodes[node].get(name, 1) for name in _BONUS_ATTRS)


def _essence(G: Graph) -> dict[Hashable, object]:
    return {node: (G.nodes[node]["letter"], _factors(G, node), set(G[node])) for node in G}


def _graph_statements(board: Geometry, keys: list[str], attr: str | None) -> list[str]:
    G, grid, index = board.G, board.grid, board.index
    nodes = []
    for node, key, text in zip(G, keys, board.letters, strict=True):
        data: dict[str, object] = {} if attr is None else {attr: text}
        if grid:
            data["row"], data["col"] = grid.cells[node]
        factors = zip(_BONUS_ATTRS, _factors(G, node), strict=True)
        data |= {name: factor for name, factor in factors if factor != 1}
        nodes.append(f"({key}, {_code(data)})" if data else key)
    edges = dict.fromkeys(f"({keys[index[a]]}, {keys[index[b]]})" for a, b in G.edges())
    shape: dict[str, object] = {}
    if grid:
        rows, cols = grid.shape
        shape = {"rows": rows, "cols": cols, "moves": grid.moves, "periodic": grid.periodic}
    return [
        _listed(f"G = nx.{'DiGraph' if G.is_directed() else 'Graph'}(", _keywords(shape), ")"),
        _listed("G.add_nodes_from([", nodes, "])"),
        _listed("G.add_edges_from([", list(edges), "])"),
    ]


def _keywords(options: dict[str, object]) -> list[str]:
    return [f"{name}={_code(value)}" for name, value in options.items()]


def _dict(name: str, keys: list[str], values: Iterable[object]) -> str:
    items = [f"{key}: {_code(value)}" for key, value in zip(keys, values, strict=True)]
    return _listed(f"{name} = {{", items, "}")


def _listed(opening: str, items: list[str], closing: str) -> str:
    """Items between brackets, as many to a line as fit."""
    if len(whole := opening + ", ".join(items) + closing) <= _LINE_LENGTH:
        return whole
    lines: list[str] = []
    for item in items:
        if not lines or len(lines[-1]) + len(item) + 2 > _LINE_LENGTH:
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([opening, *lines, closing])
