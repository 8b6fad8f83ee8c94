"""Tiles, their letters and the edges between them, which every picture of a board starts from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from ..board.geometry import Geometry, Points
from ..board.routes import arrowhead, circle, route, trimmed
from ..letters import WILDCARD
from .canvas import EDGE_LAYER, Canvas

# These are in units of the distance between tiles.
CIRCLE_RADIUS = 0.28
LETTER_SIZE = 0.34
_TILE_WIDTH, _TILE_WIDTH_AMONG_EDGES = 0.92, 0.55
_MOST_SWERVING_EDGES = 1_000


class Tiles(NamedTuple):
    """The artists of a board, in node order. A board too large to read has no letters."""

    shapes: PathCollection
    letters: list[Text]
    edges: Sequence[Points] = ()


def draw_tiles(
    canvas: Canvas, board: Geometry, *, edges: bool = False, letter_size: float = LETTER_SIZE
) -> Tiles:
    """Draw the tiles with their letters, and dot the holes. With edges the tiles are smaller."""
    theme = canvas.theme
    if not board.is_legible:
        # Gaps narrower than a pixel would only make a moiré pattern.
        shapes = canvas.stamp(_seamless_outline(board), board.centres, gid="tiles")
        shapes.set(facecolor=theme.tile, linewidth=0, antialiased=False, rasterized=True)
        return Tiles(shapes, [])

    shapes = canvas.stamp(_outline(board, edges), board.centres, gid="tiles")
    shapes.set_facecolor([theme.background if t == WILDCARD else theme.tile for t in board.letters])
    outlined = [board.grid is None or tile == WILDCARD for tile in board.letters]
    shapes.set_edgecolor([theme.line if is_outlined else "none" for is_outlined in outlined])
    canvas.styler.scale(shapes, "linewidth", 0.016 * board.unit)
    if len(holes := board.holes()):
        canvas.stamp(Path.circle(radius=0.035), holes, gid="holes", color=theme.line, linewidth=0)
    if board.grid is None:
        letter_size = min(letter_size, 0.3)
    letters = canvas.write(board.letters, board.centres, letter_size * board.unit)
    return Tiles(shapes, letters, _draw_edges(canvas, board) if edges else ())


def _draw_edges(canvas: Canvas, board: Geometry) -> list[Points]:
    """Draw each edge once, with an arrowhead if it is directed, and return the lines."""
    G, unit = board.G, board.unit
    edges = dict.fromkeys(edge for edge in G.edges(board.index) if edge[1] in board.index)
    lines, heads = [], []
    for start, end in edges:
        if start == end:
            lines.append(circle(board.centre(start) + np.array([0.12, 0.28]) * unit, 0.14 * unit))
            continue
        pieces = route(board, start, end, swerve=len(edges) <= _MOST_SWERVING_EDGES)
        if G.is_directed():
            reach = reach_along(board, pieces[-1], 0.28 if board.shape == "square" else 0.3)
            heads.append(arrowhead(trimmed(pieces[-1], 0, reach), 0.12 * unit, 0.1 * unit))
        if len(pieces) == 2:
            # Half of an edge across the seam shows on each side.
            pieces = [trimmed(pieces[0], 0, 0.38), trimmed(pieces[1], 0.38, 0)]
        lines += pieces
    canvas.strokes(lines, 0.018 * unit, least=0.3, color=canvas.theme.line, gid="edges")
    if heads:
        tips = PolyCollection(heads, facecolors=canvas.theme.line, linewidths=0)
        canvas.add(tips, EDGE_LAYER, gid="edge-arrowheads")
    return lines


def reach_along(board: Geometry, line: Points, radius: float) -> float:
    """How far a line runs inside a tile-shaped figure of this radius: further along a diagonal."""
    step = line[1] - line[0]
    slant = np.hypot(*step) / abs(step).max() if board.shape == "square" else 1
    return float(radius * board.unit * slant)


def _outline(board: Geometry, is_among_edges: bool) -> Path:
    """The outline of a tile centred on the origin."""
    if board.shape == "circle":
        return _seamless_outline(board)
    outline = _rounded_square() if board.shape == "square" else _seamless_outline(board)
    width = _TILE_WIDTH_AMONG_EDGES if is_among_edges else _TILE_WIDTH
    return outline.transformed(Affine2D().scale(width))


def _seamless_outline(board: Geometry) -> Path:
    if board.shape == "circle":
        return Path.circle(radius=CIRCLE_RADIUS * board.unit)
    if board.shape == "hexagon":
        return Path.unit_regular_polygon(6).transformed(Affine2D().scale(1 / np.sqrt(3)))
    return Path.unit_rectangle().transformed(Affine2D().translate(-0.5, -0.5))


def _rounded_square() -> Path:
    corner = np.array([0.5 + 0.34j, 0.5 + 0.5j, 0.34 + 0.5j])
    points = np.concatenate([*(corner * 1j**turn for turn in range(4)), corner[:1]])
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * 4
    vertices = np.column_stack([points.real, points.imag])
    return Path(vertices, [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])
