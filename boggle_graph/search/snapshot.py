"""Reading a graph for a search: all of it, or only the part that the search can reach.

The search reads only this copy, so the caller may edit the graph while the search is running.
"""

from array import array
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cached_property
from itertools import accumulate, chain, islice
from typing import Any, NamedTuple, TypeAlias

from ..board.graph import Graph, adjacency_row
from ..trie import Node

AdjacencyDict: TypeAlias = dict[Hashable, dict[Hashable, Any]]

_ROWS_AT_A_TIME = 200


class StepLabels(NamedTuple):
    """How to read the tile of a step, when the tile depends on the edge as well as the node."""

    edges_of: Callable[[AdjacencyDict], list[Any]]
    """A function that reads the labels of the edges in some rows of the adjacency dict."""
    nodes: list[Any]
    tile: Callable[[Any, Any], Any]
    """A function that makes a tile from the labels of an edge and of the node that it leads to."""


ReadTiles: TypeAlias = Callable[[AdjacencyDict], tuple[list[Any], StepLabels | None]]
"""A function that gives each node's tile, and the labels of the steps if edges have labels."""


class Snapshot(dict[Hashable, Collection[Hashable]]):
    """Some nodes, each with its neighbours, and the tiles that a path reads on them.

    The numbers of all the neighbours are copied into one array, which is quick. The neighbours of a
    single node are sliced from that array when they are first looked up.
    """

    def __init__(self, rows: AdjacencyDict, read_tiles: ReadTiles) -> None:
        self.cells = list(rows)
        self.number = dict(zip(self.cells, range(len(self.cells)), strict=True))
        self.cell_tiles, self.steps = read_tiles(rows)
        self.neighbours = array("I")
        self.edge_labels: list[Any] = []
        # A graph's dicts are scattered in memory. Reading a few rows at a time keeps them in the
        # processor's cache from one pass to the next, which saves a third of the time.
        unread, sizes = iter(rows.values()), list[int]()
        for first in range(0, len(rows), _ROWS_AT_A_TIME):
            some = list(islice(unread, _ROWS_AT_A_TIME))
            self.neighbours.fromlist(list(map(self.number.__getitem__, chain.from_iterable(some))))
            sizes += map(len, some)
            if self.steps:
                cells = self.cells[first : first + _ROWS_AT_A_TIME]
                self.edge_labels += self.steps.edges_of(dict(zip(cells, some, strict=True)))
        self.offsets = array("q", accumulate(sizes, initial=0))

    @cached_property
    def tiles(self) -> dict[Hashable, Any]:
        """The tile that a path reads on each node if it starts there."""
        return dict(zip(self.cells, self.cell_tiles, strict=True))

    def tiles_after(self, cell: Hashable) -> Mapping[Hashable, Any]:
        """The tile that a step from `cell` reads on each neighbour."""
        return self.tiles if self.steps is None else self[cell]  # type: ignore[return-value]

    def __missing__(self, cell: Hashable) -> Collection[Hashable]:
        at = self.number[cell]
        steps = slice(self.offsets[at], self.offsets[at + 1])
        heads = self.neighbours[steps]
        row: Collection[Hashable] = list(map(self.cells.__getitem__, heads))
        if self.steps:
            nodes = map(self.steps.nodes.__getitem__, heads)
            row = dict(zip(row, map(self.steps.tile, self.edge_labels[steps], nodes), strict=True))
        return self.setdefault(cell, row)


def in_graph_order(G: Graph, nodes: set[Hashable]) -> list[Hashable]:
    """The graph's own objects for these nodes, in the graph's order.

    The graph is read only until all the nodes have been found.
    """
    if len(nodes) == 1 and {*map(type, nodes), type(next(iter(G)))} in ({int}, {str}):
        return list(nodes)  # A single int or str can be returned without searching the graph.
    return list(islice(filter(nodes.__contains__, G), len(nodes)))


def within_reach(
    G: Graph,
    starts: list[Hashable],
    root: Node,
    read_tiles: ReadTiles,
    most_nodes: int,
    spend: Callable[..., bool],
) -> AdjacencyDict:
    """The nodes that a search can enter, with the steps that it can take between them.

    This is a breadth-first search that visits each pair of a node and a state once. It finds the
    nodes of every walk that spells the beginning of a word. The paths of every mode are walks, so
    their nodes are included. `spend` is called for each pair, and may stop the search by raising an
    exception.
    """
    rows: AdjacencyDict = {cell: {} for cell in starts}
    tiles = Snapshot(rows, read_tiles).tiles
    level = [(cell, state) for cell in starts for state in root.follow(tiles[cell], spend)]
    seen, steps_from = set(level), dict[Hashable, list[tuple[Hashable, Any]]]()
    for _ in range(most_nodes - 1):
        if not (parents := [(cell, state) for cell, state in level if spend() and state.children]):
            break
        unread = {cell: adjacency_row(G, cell) for cell, _ in parents if cell not in steps_from}
        around: AdjacencyDict = {cell: {} for cell in chain.from_iterable(unread.values())}
        part = Snapshot(around | unread, read_tiles)
        for cell in unread:
            tiles_after = part.tiles_after(cell)
            steps_from[cell] = [(other, tiles_after[other]) for other in part[cell]]
        rows |= unread
        level = []
        for cell, state in parents:
            for other, tile in steps_from[cell]:
                for child in state.follow(tile, spend):
                    if (other, child) not in seen:
                        seen.add((other, child))
                        level.append((other, child))
                        rows.setdefault(other, {})
    return {cell: {to: row[to] for to in row if to in rows} for cell, row in rows.items()}
