"""Python code that rebuilds a board. The explorer includes it in the code that users can copy."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Any

from ..board.graph import BONUS_ATTRS, BONUSES, Graph, node_bonuses
from ..board.grid import Grid
from ..errors import BoardError
from ..reading.boards import board_graph
from ..research.symmetry import board_string

_LINE_LENGTH = 88
# This matches a string literal. Its second group is the text between the quotes.
_STRING = re.compile(r"""(["'])((?:\\.|[^\\])*?)\1""")


def board_source(G: Graph, grid: Grid | None, texts: list[str]) -> dict[str, Any]:
    """The pieces of Python code that `static/explorer/python.js` puts together.

    `texts` are what the page writes on the nodes.

    "setup" holds the imports and the statements that make `G`, with only the attributes that a
    figure shows. "options" holds the keyword arguments that label the nodes as on the page. "nodes"
    holds the code for each node, and "keys" its key as a reader sees it.
    """
    keys = list(map(_literal, G))
    if len(set(keys)) < len(keys):
        # If two nodes would be written as the same code, write all the nodes as numbers instead.
        keys = list(range(len(keys)))
    source = {
        "nodes": [_double_quoted(repr(key)) for key in keys],
        "keys": list(map(str, keys)),
        "options": [],
    }
    has_letters = texts == [G.nodes[node].get("letter") for node in G]
    if grid and has_letters and (call := _board_graph_call(G, grid)):
        return source | {"setup": f"import boggle_graph as bg\n\nG = {_double_quoted(call)}"}

    # The nodes' texts become an attribute, unless they are the keys.
    attr, options = ("letter", []) if has_letters else ("label", ['labels="label"'])
    if not has_letters and texts == source["keys"]:
        attr, options = "", ["labels=True"]
    nodes = []
    for node, key, text in zip(G, keys, texts, strict=True):
        data: dict[str, object] = {attr: text} if attr else {}
        if grid:
            data["row"], data["col"] = _literal(grid.cells[node])
        data |= {
            name: _literal(G.nodes[node][name]) for name in BONUS_ATTRS if name in G.nodes[node]
        }
        nodes.append((key, data) if data else key)
    key_of = dict(zip(G, keys, strict=True))
    edges = dict.fromkeys((key_of[a], key_of[b]) for a, b in G.edges())
    shape = ""
    if grid:
        rows, cols = grid.shape
        shape = f"rows={rows}, cols={cols}, moves={grid.moves!r}, periodic={grid.periodic}"
    setup = (
        "import networkx as nx\n\nimport boggle_graph as bg\n\n"
        f"G = nx.{'DiGraph' if G.is_directed() else 'Graph'}({shape})\n"
        f"G.add_nodes_from([{_wrapped(nodes)}\n])\n"
        f"G.add_edges_from([{_wrapped(edges)}\n])"
    )
    return source | {"setup": _double_quoted(setup), "options": options}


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


def _double_quoted(code: str) -> str:
    """Write the strings in some code with double quotes, as python.js does.

    A string that contains a double quote is left as it is.
    """
    return _STRING.sub(lambda string: string[0] if '"' in string[2] else f'"{string[2]}"', code)


def _wrapped(items: Iterable[object]) -> str:
    """The items on indented lines, with as many on each line as fit."""
    lines: list[str] = []
    for item in items:
        code = f" {item!r},"
        if not lines or len(lines[-1] + code) > _LINE_LENGTH:
            lines.append("\n   ")
        lines[-1] += code
    return "".join(lines)
