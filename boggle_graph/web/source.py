"""Python code that rebuilds a board. The explorer includes it in the code that users can copy."""

import json
import math
from ast import literal_eval
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Any

from ..board.graph import BONUS_ATTRS, BONUSES, Graph, node_bonuses
from ..board.grid import Grid
from ..errors import BoardError
from ..layout.geometry import Geometry
from ..layout.texts import Labels
from ..reading.boards import board_graph
from ..research.symmetry import board_string

_LINE_LENGTH = 88


def board_source(
    board: Geometry, letter_attr: str | None = "letter", labels: Labels = None
) -> dict[str, Any]:
    """The pieces of Python code that `static/explorer/python.js` puts together.

    "setup" holds the imports and the statements that make `G`, with only the attributes that a
    figure shows. "options" holds the keyword arguments that label the nodes as on the page. "nodes"
    holds the code for each node.
    """
    keys = list(map(_code, board.index))
    if len(set(keys)) < len(keys):
        # If two nodes would be written as the same code, write all the nodes as numbers instead.
        keys = list(map(str, range(len(keys))))
    attr = labels if isinstance(labels, str) else letter_attr if labels is None else None
    lines, options = _graph_statements(board, keys, attr), []
    if attr is not None:
        if attr != "letter":
            options.append(f"{'letter_attr' if labels is None else 'labels'}={_code(attr)}")
    elif labels is True and board.letters == [str(literal_eval(key)) for key in keys]:
        options.append("labels=True")
    elif any(board.letters):
        lines.append(_listed("labels = {", _items(keys, board.letters), "}"))
        options.append("labels=labels")
    else:
        options.append("letter_attr=None")
    return {"setup": "\n".join(lines), "options": options, "nodes": keys}


def _graph_statements(board: Geometry, keys: list[str], attr: str | None) -> list[str]:
    """The imports and statements that make `G`. If possible, this is one call of `board_graph`."""
    G, grid, index = board.G, board.grid, board.index
    shape = []
    if grid:
        if attr == "letter" and (call := _board_graph_call(G, grid)):
            return ["import boggle_graph as bg\n", call]
        rows, cols = grid.shape
        shape = [f'rows={rows}, cols={cols}, moves="{grid.moves}", periodic={grid.periodic}']
    nodes = []
    for node, key, text in zip(G, keys, board.letters, strict=True):
        data: dict[str, object] = {} if attr is None else {attr: text}
        if grid:
            data["row"], data["col"] = grid.cells[node]
        data |= {name: n for name in BONUS_ATTRS if (n := G.nodes[node].get(name, 1)) != 1}
        nodes.append(f"({key}, {_code(data)})" if data else key)
    edges = dict.fromkeys(f"({keys[index[a]]}, {keys[index[b]]})" for a, b in G.edges())
    return [
        "import networkx as nx\n\nimport boggle_graph as bg\n",
        _listed(f"G = nx.{'DiGraph' if G.is_directed() else 'Graph'}(", shape, ")"),
        _listed("G.add_nodes_from([", nodes, "])"),
        _listed("G.add_edges_from([", list(edges), "])"),
    ]


def _board_graph_call(G: Graph, grid: Grid) -> str | None:
    """The call of `board_graph` that makes exactly this board, or None if there is no such call."""
    names = {factors: name for name, factors in BONUSES.items()}
    # These errors mean that a bonus has no name, or that the edges are not those of the grid.
    with suppress(KeyError, BoardError):
        bonuses = {node: names[f] for node in G if (f := node_bonuses(G, node)) != (1, 1)}
        if G.is_directed() or math.prod(grid.shape) > 100 * len(G):
            # `board_graph` cannot make a directed graph. It is also a poor choice if nearly all the
            # cells would be holes.
            return None
        text = board_string(G)
        if dict(board_graph(text).nodes("letter")) == dict(G.nodes("letter")):
            options = {"moves": grid.moves, "periodic": grid.periodic, "bonuses": bonuses}
            given = [f"{name}={_code(v)}" for name, v in options.items() if v and v != "king"]
            return _listed("G = bg.board_graph(", [_code(text), *given], ")")
    return None


def _code(value: object) -> str:
    """Write a value as Python code. A value whose type has no literal is written as a string."""
    if isinstance(value, dict):
        return f"{{{', '.join(_items(map(_code, value), value.values()))}}}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_code, value))}{',' * (len(value) == 1)})"
    if type(value) in (bool, bytes) or (isinstance(value, float) and math.isfinite(value)):
        return str(value)
    if isinstance(value, Integral):
        return str(int(value))
    return json.dumps(str(value), ensure_ascii=False)


def _items(keys: Iterable[str], values: Iterable[object]) -> list[str]:
    return list(map("{}: {}".format, keys, map(_code, values)))


def _listed(opening: str, items: list[str], closing: str) -> str:
    """Items between brackets, with as many on each line as fit."""
    if len(whole := opening + ", ".join(items) + closing) <= _LINE_LENGTH:
        return whole
    lines: list[str] = []
    for item in items:
        if not lines or len(lines[-1]) + len(item) + 2 > _LINE_LENGTH:
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([opening, *lines, closing])
