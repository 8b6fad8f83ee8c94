"""Boards as networkx graphs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import networkx as nx

from ..errors import BoardError
from ..letters import HOLES
from ..messages import excerpt

if TYPE_CHECKING:
    Graph: TypeAlias = nx.Graph[Any]
else:
    Graph = nx.Graph

Cell: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int]
Rows: TypeAlias = list[list[str]]

MOVES = {
    "king": 2 * [[(0, 1), (1, -1), (1, 0), (1, 1)]],
    "orthogonal": 2 * [[(0, 1), (1, 0)]],
    "hex": [[(0, 1), (1, -1), (1, 0)], [(0, 1), (1, 0), (1, 1)]],
}
"""The move rules. To add one, add a line here; everything else reads this table.

A rule is two lists of steps (down, across): from an even row, and from an odd row. Steps go both
ways, so list only those that lead to a later cell in reading order. The lists differ only on the
hex board, whose odd rows sit half a tile to the right. Any other rule has square tiles, and must
stay the same when the board is rotated or mirrored, because `canonical_board` and proofs assume it.
"""

# A bonus is two node attributes: a factor for the tile's letters, and one for the whole word.
BONUS_ATTRS = "letter_bonus", "word_bonus"
BONUSES = {"DL": (2, 1), "TL": (3, 1), "DW": (1, 2), "TW": (1, 3)}


def graph_of_rows(rows: Rows, moves: str = "king", periodic: bool = False) -> Graph:
    """The graph of a rectangle of tiles that has been checked already."""
    shape = len(rows), len(rows[0])
    G: Graph = nx.Graph(rows=shape[0], cols=shape[1], moves=moves, periodic=bool(periodic))
    G.add_nodes_from(
        ((row, col), {"letter": tile, "row": row, "col": col})
        for row, tiles in enumerate(rows)
        for col, tile in enumerate(tiles)
        if tile not in HOLES
    )
    G.add_edges_from(grid_edges({cell: cell for cell in G}, shape, moves, periodic))
    return G


def grid_edges(
    nodes: dict[Cell, Any], shape: Shape, moves: str, periodic: bool
) -> Iterator[tuple[Any, Any]]:
    """The pairs of nodes that touch, given the node at each cell."""
    for (row, col), node in nodes.items():
        for down, across in MOVES[moves][row % 2]:
            cell = row + down, col + across
            if periodic:
                cell = cell[0] % shape[0], cell[1] % shape[1]
            other = nodes.get(cell, node)
            if other is not node:
                yield node, other


def add_bonuses(G: Graph, bonuses: Mapping[Cell, str]) -> None:
    """Give every node a `letter_bonus` and a `word_bonus`, which are 1 unless named here."""
    if not isinstance(bonuses, Mapping):
        raise BoardError(f'bonuses must be a dict such as {{(0, 0): "DW"}}, not {excerpt(bonuses)}')
    for attr in BONUS_ATTRS:
        nx.set_node_attributes(G, 1, attr)
    for cell, name in bonuses.items():
        if cell not in G:
            raise BoardError(
                f"there is no tile at {excerpt(cell)} for a bonus", hint="(row, col) counts from 0"
            )
        if str(name).upper() not in BONUSES:
            raise BoardError(
                f"the bonus at {cell} must be one of {', '.join(BONUSES)}, not {excerpt(name)}"
            )
        G.nodes[cell].update(zip(BONUS_ATTRS, BONUSES[name.upper()], strict=True))


def node_bonuses(G: Graph, node: Hashable) -> tuple[int, int]:
    """A node's factors for its letters and for the word."""
    factors = [G.nodes[node].get(name, 1) for name in BONUS_ATTRS]
    if not all(isinstance(factor, Integral) for factor in factors):
        raise BoardError(
            f"the letter_bonus and word_bonus of node {excerpt(node)} must be whole numbers, "
            f"not {excerpt(factors)}"
        )
    return int(factors[0]), int(factors[1])


def bonus_names(G: Graph, node: Hashable) -> list[str]:
    """The labels of a node's bonuses in a picture, such as "DL" or "4×W"."""
    factors = ((G.nodes[node].get(attr, 1), attr[0].upper()) for attr in BONUS_ATTRS)
    return [{2: "D", 3: "T"}.get(n, f"{n}×") + kind for n, kind in factors if n != 1]


def check_graph(G: object) -> None:
    """Refuse anything that is not a networkx graph."""
    if not isinstance(G, nx.Graph):
        raise BoardError(
            f"G must be a networkx graph, not {type(G).__name__}",
            hint="the board comes first, and board_graph(rows) makes its graph",
        )


def adjacency(G: Any) -> dict[Hashable, dict[Hashable, Any]]:
    """`G.adj` as plain dicts, in the order of the nodes. Do not change them: they may be G's own.

    For a graph view, each node's neighbours are copied into a dict, because networkx gives some
    wrong answers about views. In a filtered view of a multigraph, `len(G.adj[node])` counts the
    hidden neighbours too. In old versions of networkx, `in` and `has_edge` also see the hidden
    neighbours, so test for one edge with `G.number_of_edges(u, v)`.
    """
    return G._adj if _has_plain_dicts(G) else {node: adjacency_row(G, node) for node in G}


def adjacency_row(G: Any, node: Hashable) -> dict[Hashable, Any]:
    """The same as `adjacency(G)[node]`, but without reading the rest of the graph."""
    if _has_plain_dicts(G):
        return adjacency(G)[node]
    row = G.adj[node]
    return {other: dict(row[other]) for other in row} if G.is_multigraph() else dict(row)


def _has_plain_dicts(G: Any) -> bool:
    inner = G.adjlist_inner_dict_factory, getattr(G, "edge_key_dict_factory", dict)
    return type(G._adj) is dict and inner == (dict, dict)


def node_letters(
    G: Graph, letter_attr: str = "letter", nodes: Sequence[Hashable] | None = None
) -> list[str]:
    """The tile of every node in order, or of the given nodes."""
    check_graph(G)
    attributes = cast(Any, G)._node.values() if nodes is None else map(G.nodes.__getitem__, nodes)
    letters: list[Any] = [data.get(letter_attr) for data in attributes]
    for node, letter in zip(nodes or G, letters, strict=False):
        if letter is None:
            raise BoardError(
                f"node {excerpt(node)} has no {letter_attr!r} attribute",
                hint="give every node a tile, or name the attribute with letter_attr",
            )
        if not (isinstance(letter, str) and letter):
            raise BoardError(
                f"node {excerpt(node)} has the tile {excerpt(letter)}, not a non-empty string"
            )
    return letters


def checked_nodes(G: Graph, given: Any, role: str) -> list[Hashable]:
    """The nodes that an option names. Like networkx's `nbunch`, it may be one node or several."""
    # If the string "12" is a node, it means that node, and not the two nodes "1" and "2".
    is_one = not isinstance(given, Iterable) or (isinstance(given, str) and given in G)
    items = [given] if is_one else given
    nodes = [item if item in G else as_node(item) for item in items]
    missing = [node for node in nodes if node not in G]
    if missing and given in G:
        return [given]
    if missing:
        raise nx.NodeNotFound(f"the {role} {excerpt(missing[0])} is not a node of the board")
    return nodes


def as_node(value: Any) -> Hashable:
    """Turn lists and arrays into tuples. A node such as (0, 1) comes back from JSON as a list."""
    plain = value.tolist() if hasattr(value, "tolist") else value
    return tuple(map(as_node, plain)) if isinstance(plain, list) else plain
