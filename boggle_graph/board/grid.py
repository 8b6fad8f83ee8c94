"""The rows and columns behind a board's graph."""

import json
import math
from collections.abc import Hashable
from itertools import product
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from ..letters import join_qu
from .graph import MOVES, Cell, Graph, Rows, Shape, check_graph, grid_edges, node_letters

Neighbours: TypeAlias = tuple[tuple[int, ...], ...]
"""For each cell's number, the numbers of the cells that touch it."""

HEX_ROW_HEIGHT = math.sqrt(3) / 2
LONGEST_MOVE = 1.5  # If two tiles are closer than this distance, no other tile lies between them.


class Grid(NamedTuple):
    """The rows and columns behind a graph."""

    cells: dict[Hashable, Cell]
    shape: Shape
    moves: str
    periodic: bool

    @property
    def tile_shape(self) -> str:
        return "hexagon" if self.moves == "hex" else "square"

    def position(self, cell: Cell) -> tuple[float, float]:
        """The centre of a cell, which may lie outside the board. Neighbours are 1 apart."""
        row, col = cell
        if self.moves == "hex":
            return col + row % 2 / 2, -row * HEX_ROW_HEIGHT
        return float(col), float(-row)

    def lines(self, start: Hashable, end: Hashable) -> list[list[tuple[float, float]]]:
        """The straight line between two nodes that touch.

        If the step wraps around a torus, there are two lines: one leaves the board, and the other
        comes in from the opposite side. Any other edge must be drawn as a curve, and gets no lines.
        """
        first, last = self.cells[start], self.cells[end]
        a, b = self.position(first), self.position(last)
        if math.dist(a, b) < LONGEST_MOVE:
            return [] if start == end else [[a, b]]
        # Find every move that joins the two cells, from either end. A narrow torus has several.
        vectors = []
        for here, there, sign in [(first, last, 1), (last, first, -1)] if self.periodic else []:
            for down, across in MOVES[self.moves][here[0] % 2]:
                row, col = here[0] + down, here[1] + across
                if (row % self.shape[0], col % self.shape[1]) == there:
                    (x0, y0), (x1, y1) = self.position(here), self.position((row, col))
                    vectors.append((sign * (x1 - x0), sign * (y1 - y0)))
        if not vectors:
            return []
        dx, dy = min(vectors, key=lambda vector: math.hypot(*vector))
        return [[a, (a[0] + dx, a[1] + dy)], [(b[0] - dx, b[1] - dy), b]]

    def direction(self, start: Any, end: Any) -> Any:
        """A number that is the same for all steps in the same direction.

        `start` and `end` are cells. For many steps at once, each may be a pair of arrays, with the
        rows and the columns.
        """
        (height, width), down, across = self.shape, end[0] - start[0], end[1] - start[1]
        if self.moves == "hex":
            # Measure the columns along a slanted axis, so that one direction gives the same step
            # from odd rows and from even rows.
            wraps = self.periodic & (down < 0)
            across = across - (end[0] // 2 - start[0] // 2) - wraps * (height // 2)
        if self.periodic:
            down, across = down % height, across % width
        return down * 2 * (height + width) + across

    def square_crossed(self, start: Any, end: Any) -> Any:
        """A number for the 2x2 square that a diagonal step cuts across, or 0 for any other step.

        Two steps cross if they have the same number. As in `direction`, `start` and `end` may be
        pairs of arrays.
        """
        gaps = []
        for here, there, size in zip(start, end, self.shape, strict=True):
            # Find the number of the gap between rows (or columns) that the step passes. The gap
            # between n - 1 and n has the number n. The gap where a torus wraps around has the
            # number `size`. A step that stays in its row (or column) gets 0.
            wraps = (self.periodic and size > 2) & (abs(here - there) == size - 1)
            gaps.append((abs(here - there) == 1) * (here + there + 1) // 2 + wraps * size)
        is_diagonal = (self.moves != "hex") & (gaps[0] > 0) & (gaps[1] > 0)
        return is_diagonal * (gaps[0] * self.shape[1] + gaps[1])


def grid_of(G: Graph) -> Grid | None:
    """The graph's grid, or None if a node lacks a `row` or a `col`, or two nodes share a cell."""
    check_graph(G)
    if not len(G) or "row" not in G.nodes[next(iter(G))]:
        return None
    rows: list[Any] = [data.get("row") for _, data in G.nodes(data=True)]
    cols: list[Any] = [data.get("col") for _, data in G.nodes(data=True)]
    if not all(isinstance(n, Integral) and int(n) >= 0 for n in {*rows, *cols}):
        return None
    cells = dict(zip(G, zip(map(int, rows), map(int, cols), strict=True), strict=True))
    if len(set(cells.values())) < len(cells):
        return None
    shape = (
        max(G.graph.get("rows", 0), 1 + int(max(rows))),
        max(G.graph.get("cols", 0), 1 + int(max(cols))),
    )
    if G.graph.get("moves") in MOVES:
        return Grid(cells, shape, G.graph["moves"], bool(G.graph.get("periodic")))

    # A GEXF file does not keep the attributes of the graph itself. So look for the move rule that
    # gives exactly the graph's edges.
    nodes = {cell: node for node, cell in cells.items()}
    edges = set(map(frozenset, G.edges()))
    for periodic, moves in product((False, True), MOVES):
        if edges == set(map(frozenset, grid_edges(nodes, shape, moves, periodic))):
            return Grid(cells, shape, moves, periodic)
    return Grid(cells, shape, "king", False)


def grid_neighbours(shape: Shape, moves: str) -> Neighbours:
    """The neighbours in a grid without holes, whose cells are numbered in reading order.

    >>> grid_neighbours((2, 2), "orthogonal")
    ((1, 2), (0, 3), (0, 3), (1, 2))
    """
    numbers = {divmod(number, shape[1]): number for number in range(math.prod(shape))}
    G = nx.empty_graph(len(numbers))
    G.add_edges_from(grid_edges(numbers, shape, moves, periodic=False))
    return tuple(map(tuple, G.adj.values()))


def rows_of(G: Graph) -> Rows:
    """The tiles of a grid board, row by row, with "." for a hole."""
    grid = grid_of(G)
    if grid is None:
        raise ValueError("the graph has no rows and columns")
    rows = [["."] * grid.shape[1] for _ in range(grid.shape[0])]
    for (row, col), letter in zip(grid.cells.values(), node_letters(G), strict=True):
        rows[row][col] = letter
    return rows


def rows_to_text(rows: Rows) -> str:
    """Write rows of letters on one line, in a form that `board_graph` reads back the same.

    >>> rows_to_text([["a", "b"], ["c", "d"]]), rows_to_text([["Qu", "i"], ["t", "e"]])
    ('ab/cd', 'Qui/te')
    >>> rows_to_text([["Th", "e"], ["a", "t"]])
    'Th e/a t'
    """
    lines = list(map("".join, rows))
    lengths = set(map(len, lines))
    # A board with Qu tiles needs no spaces if its lines have unequal lengths, because the reader
    # then joins each Q and U into one tile.
    if lengths != {len(rows[0])} and (len(lengths) == 1 or list(map(join_qu, lines)) != rows):
        if len(rows[0]) == 1:
            # Use JSON, because in plain text a row of one tile would be split into letters.
            return json.dumps(rows, ensure_ascii=False)
        lines = list(map(" ".join, rows))
    return "/".join(lines) + "/" * (len(rows) == 1)
