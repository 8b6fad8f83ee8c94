"""Where the player puts a board's tiles, as plain data."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import combinations, starmap
from typing import Any

from ..board.graph import MOVES
from ..board.grid import Grid, grid_of
from ..board.layout import board_layout
from ..errors import BoardError, excerpt
from ..search.query import Query

MAX_TILES = 2_500

Point = tuple[float, float]
Positions = Mapping[Any, Iterable[float]]


def stage_of(query: Query, tiles: list[str], pos: Positions | None) -> dict[str, Any]:
    """The board with its nodes numbered, y pointing down, and the nearest tiles 1 apart."""
    if len(tiles) > MAX_TILES:
        raise BoardError(
            f"the player shows at most {MAX_TILES:,} tiles, not {len(tiles):,}; "
            "pass a part of the board, as G.subgraph(nodes), or use trace_search"
        )
    number = {cell: i for i, cell in enumerate(query.cells)}
    grid = grid_of(query.G) if pos is None else None
    if grid:
        points = [grid.position(grid.cells[cell]) for cell in query.cells]
    else:
        layout = board_layout(query.G) if pos is None else pos
        points = _spread([_point(layout, cell) for cell in query.cells])
    return {
        "shape": "circle" if not grid else "hexagon" if grid.moves == "hex" else "square",
        "tiles": tiles,
        "lengths": list(map(len, query.keys)),
        "points": [(round(x, 3), round(-y, 3)) for x, y in points],
        "directed": query.G.is_directed(),
        "neighbours": [[number[n] for n in query.adj[cell] if n != cell] for cell in query.cells],
        "seams": {
            f"{number[a]},{number[b]}": (round(dx, 3), round(-dy, 3))
            for a, b, (dx, dy) in (_seam_crossings(grid) if grid and grid.periodic else ())
        },
    }


def _point(pos: Positions, cell: Hashable) -> Point:
    try:
        x, y = map(float, pos[cell])
    except (LookupError, TypeError, ValueError):
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"pos must give every node an (x, y), but has none for {excerpt(cell)}")
    return x, y


def _spread(points: list[Point]) -> list[Point]:
    """Scale so that tiles do not overlap, unless that would make them specks."""
    if len(set(points)) < len(points):
        raise ValueError("two nodes share a place, so one would hide the other; part them in pos")
    if len(points) < 2:
        return points
    extent = max(max(axis) - min(axis) for axis in zip(*points, strict=True))
    nearest = min(starmap(math.dist, combinations(points, 2)))
    unit = max(nearest, extent / max(len(points), 8))
    return [(x / unit, y / unit) for x, y in points]


def _seam_crossings(grid: Grid) -> Iterator[tuple[Hashable, Hashable, Point]]:
    """The moves that wrap around a torus, each with the direction in which it leaves."""
    node_at = {cell: node for node, cell in grid.cells.items()}
    for (row, col), node in node_at.items():
        for down, across in MOVES[grid.moves][row % 2]:
            beyond = row + down, col + across
            wrapped = beyond[0] % grid.shape[0], beyond[1] % grid.shape[1]
            here, there = grid.position((row, col)), grid.position(beyond)
            # On a narrow torus two tiles may also touch directly, which is simpler to draw.
            reach = 1.5 if grid.moves == "king" else 1.1
            if wrapped in node_at and math.dist(here, grid.position(wrapped)) > reach:
                dx, dy = there[0] - here[0], there[1] - here[1]
                yield node, node_at[wrapped], (dx, dy)
                yield node_at[wrapped], node, (-dx, -dy)
