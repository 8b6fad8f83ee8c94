"""The "ribbon" style: a band behind the letters, as in word games and solved word searches."""

from collections import Counter
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patheffects import AbstractPathEffect

from ...layout.curves import Points, arrowhead, length_of, shifted, trimmed
from ..canvas import RIM_LAYER, TILE_LAYER
from ..path_line import BREAK, PathLine
from ..theme import blend
from .scene import Scene

# These are in tiles. A band that is not straight is narrower, and has a disc behind each letter.
_STRAIGHT_WIDTH, _WINDING_WIDTH, _DISC_RADIUS = 0.66, 0.25, 0.31
_RING_WIDTH, _RIM_WIDTH = 0.052, 0.0156
_HEAD_LENGTH, _HEAD_WIDTH = 0.17, 0.16
# The distance from an arrowhead's tip to the centre of the tile that it points at.
_HEAD_DISTANCE = 0.38
# A band that wraps around the board stops this far from the copy of the letter outside the board.
_GHOST_GAP = 0.42


def draw_ribbons(scene: Scene) -> None:
    """Draw bands through the centres of the tiles. They are wide if all are straight."""
    picture, board, theme = scene.picture, scene.board, scene.picture.theme
    routes = [[piece for leg in legs for piece in leg.lines] for legs in scene.legs]
    moves = ([piece[-1] - piece[0] for piece in pieces] for pieces in routes)
    is_straight = board.grid and all(np.allclose(each[1:], each[:-1]) for each in moves)
    width = _STRAIGHT_WIDTH if is_straight else _WINDING_WIDTH
    if board.grid:
        scene.radius = _DISC_RADIUS
    if not board.is_legible:
        scene.least_width = 3
    radius = width / 2 if is_straight else scene.radius
    rings: Counter[Hashable] = Counter()
    for line, path, legs, pieces in zip(scene.lines, scene.paths, scene.legs, routes, strict=True):
        heads = []
        for leg in legs:
            breadth = min(_HEAD_WIDTH, 0.95 * width / len(leg.lanes))
            for piece in leg.in_lane(breadth):
                # Diagonal steps cross at their middles, so put the arrowhead just before the letter
                # that it points at.
                distance = min(max(_HEAD_DISTANCE, radius + _RING_WIDTH), 0.4 * length_of(piece))
                heads.append(arrowhead(trimmed(piece, 0, distance), _HEAD_LENGTH, breadth, 0.3))
        gaps = pairwise([0, *(_GHOST_GAP * (a[-1] != b[0]) for a, b in pairwise(pieces)), 0])
        strokes = [trimmed(piece, *ends) for piece, ends in zip(pieces, gaps, strict=False)]
        # A path of one tile is a stroke of almost no length, whose round ends make a disc.
        dot = board.centre(path[0]) + np.array([-0.005, 0.005])
        line.place(strokes or [dot], heads[-1:] if is_straight else heads)
        line.set_width(width, scene.least_width)
        line.is_band = True
        line.set(
            alpha=theme.band_opacity, path_effects=[_OpaqueInPostScript(line, theme.background)]
        )

        # Draw the outline as three strokes: a wide one in the path's colour, a narrower one in the
        # background colour on top of it, and the band's sides where it crosses itself.
        outlines = [line.points, line.points, _bridges(pieces, width + _RIM_WIDTH)]
        widths = np.array([width + 2 * _RIM_WIDTH, width, _RIM_WIDTH])
        rim = picture.add_lines(
            outlines, f"rim-{line.number}", widths, 0, RIM_LAYER, capstyle="round"
        )
        picture.styler.follow(rim, "edgecolor", _rim_colors, line, theme.background)
        picture.styler.follow(rim, "visible", line.is_shown)
        ring = board.ring(path[0], radius + _RING_WIDTH * (rings[path[0]] - 0.1))
        rings[path[0]] += 1
        scene.add_start(line, ring, _RING_WIDTH)

    scene.uncover_letters()
    if board.is_legible and not is_straight:
        scene.add_stations(scene.owners, theme.band_opacity)
        # Put the rims of the discs behind the bands, so that the discs and the band appear to have
        # one outline.
        rims = scene.add_discs("station-rims", radius + _RIM_WIDTH, TILE_LAYER)
        scene.tint(rims, "facecolor", dict(enumerate(scene.owners.values())), 1)


def _rim_colors(line: PathLine, background: str) -> Any:
    rim = to_rgba(line.get_color(), line.mark_alpha())
    return np.array([rim, to_rgba(background), rim])


def _bridges(pieces: list[Points], width: float) -> Points:
    """The two sides of each step that crosses an earlier step, drawn to show which is on top."""

    def separates(piece: Points, other: Points) -> bool:
        """Whether the ends of `other` are on opposite sides of the line along `piece`."""
        sides = ((other[[0, -1]] - piece[0]) / (piece[-1] - piece[0] or 1)).imag
        return bool(sides.prod() < -1e-9)

    points = [BREAK]
    for at, piece in enumerate(pieces):
        if any(separates(piece, other) and separates(other, piece) for other in pieces[:at]):
            for side in (width / 2, -width / 2):
                points += [*trimmed(shifted(piece, side), 0.3, 0.3), BREAK]
    return np.array(points)


class _OpaqueInPostScript(AbstractPathEffect):
    """PostScript has no transparency, so there a band is mixed with the background instead."""

    def __init__(self, line: PathLine, background: str) -> None:
        super().__init__()
        self._figure, self._background = line.figure, background

    def draw_path(
        self, renderer: Any, gc: Any, tpath: Any, affine: Any, rgbFace: Any = None
    ) -> None:
        if self._figure.canvas.get_default_filetype() == "ps":
            gc.set_foreground(blend(gc.get_rgb(), self._background, gc.get_rgb()[3]))
        renderer.draw_path(gc, tpath, affine, rgbFace)
