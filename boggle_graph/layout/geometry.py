"""Where the tiles of a board lie, what shape they have, and the routes between them."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Self, TypeAlias

import numpy as np

from ..board.graph import Graph, Shape
from ..board.grid import LONGEST_MOVE, Grid, grid_of
from ..errors import InputError
from ..messages import excerpt
from .bends import CURVE_SHARES, curved_edges
from .curves import Points, corners, length_of
from .pills import Edge, Pills, reach
from .positions import board_layout
from .texts import Labels, node_texts

Positions: TypeAlias = Mapping[Any, Any]
Steps: TypeAlias = Iterable[tuple[Hashable, Hashable]]

# With more tiles than this, letters are too small to read on a page, and slow to draw.
_MOST_LETTERS, _MOST_LETTERS_ACROSS = 2_500, 80
_MOST_CURVED_EDGES = 1_000
_LOOP_LENGTH = 0.27  # How far an edge from a tile to itself reaches beyond the tile.
# The gap between round tiles, in a graph with few edges and in a graph with many.
_SPARSE_GAP, _DENSE_GAP = 0.36, 0.84


@dataclass(frozen=True, kw_only=True)
class Geometry(Pills):
    """A board, or a part of one, ready to draw. All sequences are in the order of `index`."""

    G: Graph
    index: dict[Hashable, int]
    """The number of each node that is shown."""
    letters: list[str]
    grid: Grid | None = None
    rows: range = range(0)
    cols: range = range(0)
    has_pills: bool = False
    """Whether the tiles are pills: round tiles that were widened to fit their texts."""
    part_of: Graph | None = None
    """The whole graph, if `G` has only the nodes and edges around some paths."""
    backdrop: tuple[Points, Points] | None = None
    """The node positions and edge ends of the whole graph, to draw behind the part shown."""

    @property
    def shape(self) -> str:
        """The shape of the tiles: "square", "hexagon" or "circle"."""
        return self.grid.tile_shape if self.grid else "circle"

    @property
    def wraps(self) -> bool:
        return self.grid is not None and self.grid.periodic

    @property
    def is_legible(self) -> bool:
        """Whether there are few enough tiles to show their letters."""
        rows, cols = len(self.rows), len(self.cols)
        count = rows * cols or len(self.index)
        return count <= _MOST_LETTERS and max(rows, cols) <= _MOST_LETTERS_ACROSS

    def centre(self, node: Hashable) -> complex:
        return complex(self.centres[self.index[node]])

    def corners(self) -> Points:
        """The corners of the rectangle around the tiles and the holes."""
        points: Any = self.spine_ends() if self.index else 0
        if self.grid:
            # On a hex board every second row is shifted, so two rows are needed to find the left
            # and right limits.
            rows, cols = (*self.rows[:2], self.rows[-1]), (self.cols[0], self.cols[-1])
            points = [complex(*self.grid.position((row, col))) for row in rows for col in cols]
        half_tile = {"square": 0.52, "hexagon": 0.6, "circle": self.radius + 0.12}[self.shape]
        return corners(points, half_tile * (1 + 1j))

    def holes(self) -> list[complex]:
        """The centres of the cells that have no tile."""
        if self.grid is None:
            return []
        taken = {self.grid.cells[node] for node in self.index}
        cells = ((row, col) for row in self.rows for col in self.cols)
        return [complex(*self.grid.position(cell)) for cell in cells if cell not in taken]

    def ghosts(self, steps: Steps) -> dict[complex, Hashable]:
        """Where to draw copies of tiles outside the board, for the steps that wrap around it."""
        ghosts: dict[complex, Hashable] = {}
        for start, end in steps if self.wraps else ():
            leaving, *entering = self.route(start, end)
            for line in entering:
                ghosts |= {leaving[-1].round(6): end, line[0].round(6): start}
        return ghosts

    def route(self, start: Hashable, end: Hashable) -> list[Points]:
        """The lines from the centre of one tile to the centre of another.

        Usually there is one line. A step that wraps around the board has two: the first leaves the
        board, and the second comes in from the other side. The opposite step follows the same lines
        in reverse.
        """
        edge = self.index[start], self.index[end]
        if edge[0] > edge[1]:
            return [line[::-1] for line in self.route(end, start)[::-1]]
        if start == end:
            # Turn the loop so that it lies between the directions in which other steps leave a tile
            # on a grid.
            distances = (self.radius + _LOOP_LENGTH) * np.sin(np.pi * CURVE_SHARES) ** 0.5
            return [self.centre(start) + distances * np.exp(1j * (0.95 * CURVE_SHARES - 1.65))]
        if self.grid and (lines := self.grid.lines(start, end)):
            return list(np.dot(lines, [1, 1j]))
        return [self._curves.get(edge, self.course(edge))]

    @cached_property
    def _curves(self) -> dict[Edge, Points]:
        if not self.is_legible or self.G.number_of_edges() > _MOST_CURVED_EDGES:
            return {}
        index = self.index
        pairs = [(index[a], index[b]) for a, b in self.G.edges(index) if b in index and a != b]
        edges = sorted({(min(pair), max(pair)) for pair in pairs} - set(self.courses))
        if self.grid:
            edges = [edge for edge in edges if length_of(self.course(edge)) >= LONGEST_MOVE]
        return curved_edges(self, edges)

    def distance_to_rim(self, line: Points, radius: float) -> float:
        """How far a line runs from a tile's centre before it leaves a tile of this radius."""
        step = complex(line[1] - line[0])
        slant = abs(step) / max(abs(step.real), abs(step.imag))
        return radius * slant if self.shape == "square" else radius

    def ring(
        self, node: Hashable, radius: float, angle: float = 0, sweep: float = math.tau
    ) -> Points:
        """The points of a circle or pill around a tile.

        To get only an arc, give its starting `angle` and its anticlockwise `sweep`.
        """
        spine = self.spines[self.index[node]]
        angles = angle + np.linspace(0, sweep, 3 + int(sweep * (33 if spine else 8)))
        rays = np.cos(angles) * (1 + spine / self.radius) + 1j * np.sin(angles)
        return np.asarray(self.centre(node) + rays * reach(rays, spine, radius))

    def bearing(self, node: Hashable, point: complex) -> float:
        """The angle at which a point lies from a tile, measured as `ring` measures angles."""
        apart, spine = point - self.centre(node), self.spines[self.index[node]]
        # Adding 0.0 turns -0.0 into 0.0, so that straight left is always pi and never -pi.
        return math.atan2(apart.imag + 0.0, apart.real / (1 + spine / self.radius))

    def span(self, nodes: Iterable[Hashable]) -> tuple[range, range]:
        """The ranges of rows and columns that these nodes of a grid cover."""
        assert self.grid
        rows, cols = zip(*map(self.grid.cells.__getitem__, nodes), strict=True)
        return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)

    def only(self, nodes: Collection[Hashable]) -> Self:
        """The same board with only these nodes shown."""
        kept = [self.index[node] for node in nodes]
        return replace(
            self,
            index=numbered(nodes),
            letters=[self.letters[at] for at in kept],
            centres=self.centres[kept],
            spines=self.spines[kept],
        )

    def close_up(self, nodes: Iterable[Hashable], least: Shape = (7, 7), margin: int = 1) -> Self:
        """The part of a grid around these nodes, or the whole grid if that part is too large too.

        `least` is the smallest number of rows and columns in the part. `margin` is the number of
        extra tiles on each side of the nodes.
        """
        assert self.grid
        rows, cols = map(_widened, self.span(nodes), least, self.grid.shape, (margin, margin))
        near = [node for node, (row, col) in self.grid.cells.items() if row in rows and col in cols]
        part = replace(self.only(near), rows=rows, cols=cols)
        return part if part.is_legible else self


def geometry_of(
    G: Graph,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
) -> Geometry:
    """Lay out a board: at `pos`, or on its grid, or else by `board_layout`."""
    letters = node_texts(G, letter_attr, labels)
    grid = grid_of(G) if pos is None else None
    if grid:
        centres = np.array([complex(*grid.position(cell)) for cell in grid.cells.values()])
    else:
        centres = _checked_positions(G, board_layout(G) if pos is None else pos)
    board = Geometry(
        G=G, index=numbered(G), letters=letters, centres=centres, spines=np.zeros(len(G)), grid=grid
    )
    if grid:
        return replace(board, rows=range(grid.shape[0]), cols=range(grid.shape[1]))
    return board.spaced(_DENSE_GAP if G.number_of_edges() > 1.4 * len(G) else _SPARSE_GAP)


def numbered(nodes: Iterable[Hashable]) -> dict[Hashable, int]:
    return {node: number for number, node in enumerate(nodes)}


def _widened(used: range, least: int, whole: int, margin: int) -> range:
    """Widen a range by `margin` on each side, and to a length of at least `least`.

    The result stays within `range(whole)`.
    """
    length = min(max(len(used) + 2 * margin, least), whole)
    start = min(max(used.start - (length - len(used)) // 2, 0), whole - length)
    return range(start, start + length)


def _checked_positions(G: Graph, pos: Positions) -> Points:
    # If the nodes are numbers, a list or an array can be indexed by them too.
    is_listed = hasattr(pos, "__getitem__") and all(isinstance(node, Integral) for node in G)
    if not (isinstance(pos, Mapping) or is_listed):
        raise ValueError(f"pos must be a dict from each node to its (x, y), not {excerpt(pos)}")
    node_at: dict[complex, Hashable] = {}
    for node in G:
        try:
            x, y = map(float, pos[node])
        except LookupError:
            raise ValueError(f"pos has no position for the node {excerpt(node)}") from None
        except (TypeError, ValueError):
            x = y = math.nan
        if not math.isfinite(x + y):
            raise ValueError(f"pos[{excerpt(node)}] is {excerpt(pos[node])}, not a finite (x, y)")
        if (other := node_at.setdefault(complex(x, y), node)) is not node:
            raise InputError(
                f"the nodes {excerpt(other)} and {excerpt(node)} are both at {(x, y)}, "
                "so one would hide the other",
                hint="give each its own place in pos",
            )
    return np.array(list(node_at), complex)
