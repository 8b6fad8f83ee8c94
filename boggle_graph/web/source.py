"""Python code that rebuilds a board. The explorer includes it in the code that users can copy."""

import math
from contextlib import suppress
from numbers import Integral
from pprint import pformat
from textwrap import indent
from typing import Any

from ..board.graph import BONUS_ATTRS, BONUSES, Graph, node_bonuses
from ..board.grid import Grid
from ..errors import BoardError
from ..layout.geometry import Geometry
from ..reading.boards import board_graph
from ..research.symmetry import board_string


def board_source(board: Geometry) -> dict[str, Any]:
    """The pieces of Python code that `static/explorer/python.js` puts together.

    "setup" holds the imports and the statements that make `G`, with only the attributes that a
    figure shows. "options" holds the keyword arguments that label the nodes as on the page. "nodes"
    holds the code for each node.
    """
    G, grid, keys = board.G, board.grid, list(map(_literal, board.G))
    if len(set(keys)) < len(keys):
        # If two nodes would be written as the same code, write all the nodes as numbers instead.
        keys = list(range(len(keys)))
    source = {"nodes": list(map(repr, keys)), "options": []}
    has_letters = board.letters == [letter for _, letter in G.nodes("letter")]
    if grid and has_letters and (call := _board_graph_call(G, grid)):
        return source | {"setup": f"import boggle_graph as bg\n\nG = {call}"}

    # The nodes' texts become an attribute, unless they are the keys.
    attr, options = ("letter", []) if has_letters else ("label", ['labels="label"'])
    if not has_letters and board.letters == list(map(str, keys)):
        attr, options = "", ["labels=True"]
    nodes = []
    for node, key, text in zip(G, keys, board.letters, strict=True):
        data: dict[str, object] = {attr: text} if attr else {}
        if grid:
            data["row"], data["col"] = _literal(grid.cells[node])
        data |= {
            name: _literal(G.nodes[node][name]) for name in BONUS_ATTRS if name in G.nodes[node]
        }
        nodes.append((key, data) if data else key)
    edges = dict.fromkeys((keys[board.index[a]], keys[board.index[b]]) for a, b in G.edges())
    shape = ""
    if grid:
        rows, cols = grid.shape
        shape = f"rows={rows}, cols={cols}, moves={grid.moves!r}, periodic={grid.periodic}"
    setup = (
        "import networkx as nx\n\nimport boggle_graph as bg\n\n"
        f"G = nx.{'DiGraph' if G.is_directed() else 'Graph'}({shape})\n"
        f"G.add_nodes_from(\n{_wrapped(nodes)}\n)\n"
        f"G.add_edges_from(\n{_wrapped(list(edges))}\n)"
    )
    return source | {"setup": setup, "options": options}


def _board_graph_call(G: Graph, grid: Grid) -> str | None:
    """The call of `board_graph` that makes exactly this board, or None if there is no such call."""
    names = {factors: name for name, factors in BONUSES.items()}
    # `board_graph` cannot make a directed graph. It is also a poor choice if nearly all the cells
    # would be holes.
    if G.is_directed() or math.prod(grid.shape) > 100 * len(G):
        return None
    # These errors mean that a bonus has no name, or that the edges are not those of the grid.
    with suppress(KeyError, BoardError):
        bonuses = {_literal(n): names[f] for n in G if (f := node_bonuses(G, n)) != (1, 1)}
        text = board_string(G)
        if dict(board_graph(text).nodes("letter")) == dict(G.nodes("letter")):
            options = {"moves": grid.moves, "periodic": grid.periodic, "bonuses": bonuses}
            given = "".join(f", {name}={v!r}" for name, v in options.items() if v and v != "king")
            return f"bg.board_graph({text!r}{given})"
    return None


def _literal(value: object) -> Any:
    """An equal value whose `repr` is a Python literal. If there is none, the value as a string."""
    if isinstance(value, tuple):
        return tuple(map(_literal, value))
    if type(value) in (bool, bytes):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    return int(value) if isinstance(value, Integral) else str(value)


def _wrapped(items: list[Any]) -> str:
    return indent(pformat(items, compact=True, sort_dicts=False), "    ")
