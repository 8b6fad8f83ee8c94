"""Where the tiles of a picture lie, and what shape they have."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..board.graph import Graph, Shape
from ..board.grid import LONGEST_MOVE, Grid, grid_of
from ..messages import excerpt
from .bends import edge_bends
from .pills import Edge, Lengths, Pills
from .positions import Points as Points
from .positions import board_layout
from .texts import Labels, node_texts

Positions: TypeAlias = Mapping[Any, Any]

# Beyond these, letters are too small to read on a page, and slow to draw.
_MOST_LETTERS = 2_500
_MOST_LETTERS_ACROSS = 80
_MOST_CURVED_EDGES = 1_000


class Bounds(NamedTuple):
    """A rectangle in data coordinates."""

    left: float
    bottom: float
    width: float
    height: float

    def corners(self) -> Points:
        return np.cumsum([self[:2], self[2:]], axis=0)


@dataclass(frozen=True)
class Geometry:
    """A board, or a part of one, ready to draw. All sequences are in the same order."""

    G: Graph
    index: dict[Hashable, int]
    letters: list[str]
    centres: Points
    unit: float
    """The distance between close tiles. Every other length is a multiple of it."""
    grid: Grid | None
    rows: range = range(0)
    cols: range = range(0)
    pills: Pills | None = None
    """The sizes of round tiles that were made to fit their names."""
    part_of: Graph | None = None
    """The whole graph, if `G` has only the nodes and edges around some paths."""

    @property
    def shape(self) -> str:
        """The tiles' shape: "square", "hexagon" or "circle"."""
        return self.grid.tile_shape if self.grid else "circle"

    @cached_property
    def radius(self) -> float:
        """The radius of a round tile, in units. It is larger if the tiles are whole words."""
        if self.pills:
            return self.pills.radius
        return 0.36 if self.grid is None and are_words(self.letters) else 0.28

    @cached_property
    def spines(self) -> Lengths:
        """How far each round tile is drawn out to either side, in units."""
        return self.pills.spines if self.pills else np.zeros(len(self.index))

    @cached_property
    def bends(self) -> dict[Edge, float]:
        """How far edges curve, by the numbers of their tiles in order. On a huge graph none do."""
        if not self.is_legible or self.G.number_of_edges() > _MOST_CURVED_EDGES:
            return {}
        index, centres = self.index, self.centres @ np.array([1, 1j]) / self.unit
        pairs = {(index[a], index[b]) for a, b in self.G.edges(index) if b in index and a != b}
        edges = sorted({(min(pair), max(pair)) for pair in pairs})
        if self.grid:
            edges = [(a, b) for a, b in edges if abs(centres[a] - centres[b]) >= LONGEST_MOVE]
        if self.pills:
            edges = [edge for edge in edges if edge not in self.pills.courses]
        return edge_bends(centres, self.spines, edges, self.radius)

    @property
    def wraps(self) -> bool:
        return self.grid is not None and self.grid.periodic

    @property
    def is_legible(self) -> bool:
        """Whether there are few enough tiles to show their letters."""
        count = len(self.rows) * len(self.cols) if self.grid else len(self.index)
        across = max(len(self.rows), len(self.cols))
        return count <= _MOST_LETTERS and across <= _MOST_LETTERS_ACROSS

    def centre(self, node: Hashable) -> Points:
        centre: Points = self.centres[self.index[node]]
        return centre

    def bounds(self, including: Iterable[Points] = ()) -> Bounds:
        """The rectangle around the tiles and holes, and around any other points."""
        spines = np.outer(self.spines, [self.unit, 0])
        points = np.vstack([self.centres - spines, self.centres + spines])
        if not self.index:
            points = np.zeros((1, 2))
        if self.grid:
            rows = [*self.rows[:2], self.rows[-1]]
            cols = self.cols[0], self.cols[-1]
            points = np.array([self.grid.position((row, col)) for row in rows for col in cols])
        half_tile = {"square": 0.52, "hexagon": 0.6, "circle": self.radius + 0.12}[self.shape]
        corners = [points - half_tile * self.unit, points + half_tile * self.unit]
        # Leave room for the width of a line through the other points.
        corners += [line + side * 0.02 * self.unit for line in including for side in (-1, 1)]
        everything = np.vstack(corners)
        low, high = everything.min(axis=0), everything.max(axis=0)
        return Bounds(*low, *(high - low))

    def holes(self) -> Points:
        """The centres of the cells that have no tile."""
        if self.grid is None:
            return np.empty((0, 2))
        taken = {self.grid.cells[node] for node in self.index}
        cells = [(row, col) for row in self.rows for col in self.cols if (row, col) not in taken]
        return np.array([self.grid.position(cell) for cell in cells]).reshape(-1, 2)

    def span(self, nodes: Iterable[Hashable]) -> tuple[range, range]:
        """The rows and the columns that these nodes reach over."""
        cells = [self.grid.cells[node] for node in nodes] if self.grid else []
        if not cells:
            return self.rows, self.cols
        rows, cols = zip(*cells, strict=True)
        return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)

    def close_up(
        self, nodes: Iterable[Hashable], least: Shape = (7, 7), margin: int = 1
    ) -> Geometry:
        """The part around these nodes, of at least this shape, if it is small enough to read."""
        grid = self.grid
        if grid is None:
            return self
        rows, cols = map(_widened, self.span(nodes), least, grid.shape, (margin, margin))
        if not replace(self, rows=rows, cols=cols).is_legible:
            return self
        near = [node for node, (row, col) in grid.cells.items() if row in rows and col in cols]
        numbers = [self.index[node] for node in near]
        letters = [self.letters[number] for number in numbers]
        return Geometry(self.G, numbered(near), letters, self.centres[numbers], 1, grid, rows, cols)


def geometry_of(
    G: Graph,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
) -> Geometry:
    """Lay out a board: at `pos`, or on its grid, or else by `board_layout`."""
    letters = node_texts(G, letter_attr, labels)
    if pos is None and (grid := grid_of(G)):
        centres = np.array([grid.position(cell) for cell in grid.cells.values()])
        rows, cols = map(range, grid.shape)
        return Geometry(G, numbered(G), letters, centres, 1, grid, rows, cols)
    centres = _centres_at(G, board_layout(G) if pos is None else pos)
    # A smaller unit leaves room for edges: many of them, or those between large tiles.
    is_dense = G.number_of_edges() > 1.4 * len(G)
    shrink = 1.4 if is_dense else 1.25 if are_words(letters) else 1
    return Geometry(G, numbered(G), letters, centres, _spacing(centres) / shrink, None)


def are_words(letters: list[str]) -> bool:
    return any(len(text) > 3 for text in letters)


def _widened(used: range, least: int, whole: int, margin: int) -> range:
    """Add a margin on each side, or more to reach `least`, and stay on the board."""
    length = min(max(len(used) + 2 * margin, least), whole)
    start = min(max(used.start - (length - len(used)) // 2, 0), whole - length)
    return range(start, start + length)


def numbered(nodes: Iterable[Hashable]) -> dict[Hashable, int]:
    return {node: number for number, node in enumerate(nodes)}


def _centres_at(G: Graph, pos: Positions) -> Points:
    # A list or an array will do for nodes that are numbers.
    is_listed = hasattr(pos, "__getitem__") and all(isinstance(node, Integral) for node in G)
    if not (isinstance(pos, Mapping) or is_listed):
        raise ValueError(f"pos must be a dict from each node to its (x, y), not {excerpt(pos)}")
    node_at: dict[tuple[float, float], Hashable] = {}
    for node in G:
        try:
            x, y = map(float, pos[node])
        except LookupError:
            raise ValueError(f"pos has no position for the node {excerpt(node)}") from None
        except (TypeError, ValueError):
            x = y = np.nan
        if not np.isfinite(x + y):
            raise ValueError(f"pos[{excerpt(node)}] is {excerpt(pos[node])}, not a finite (x, y)")
        if (x, y) in node_at:
            raise ValueError(
                f"the nodes {excerpt(node_at[x, y])} and {excerpt(node)} are both at {(x, y)}, "
                "so one would hide the other; give each its own place in pos"
            )
        node_at[x, y] = node
    return np.array(list(node_at)).reshape(-1, 2)


def _spacing(centres: Points) -> float:
    """A unit at which tiles do not overlap, unless a few are far closer than the rest."""
    if len(centres) < 2:
        return 1.0
    sample = centres[:: max(1, len(centres) // 500)]
    nearest = [np.partition(np.hypot(*(centres - centre).T), 1)[1] for centre in sample]
    typical = float(np.median(nearest))
    return float(np.clip(1.1 * min(nearest), 0.3 * typical, typical))
