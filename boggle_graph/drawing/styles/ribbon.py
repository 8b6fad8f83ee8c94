"""The "ribbon" style: a band behind the letters, as in word games and solved word searches."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patheffects import AbstractPathEffect

from ...layout.curves import arrowhead, length_of, short_of_ghosts, trimmed
from ..canvas import RIM_LAYER, TILE_LAYER
from ..path_line import DOT, PathLine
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
    is_straight = board.grid and all(
        np.isclose(a.lines[0][-1] - a.lines[0][0], b.lines[0][-1] - b.lines[0][0])
        for _, _, legs in scene.tracks
        for a, b in pairwise(legs)
    )
    has_stations = board.is_legible and not is_straight
    width = _STRAIGHT_WIDTH if is_straight else _WINDING_WIDTH
    if board.grid:
        scene.radius = _DISC_RADIUS
    if not board.is_legible:
        scene.least_width = 3
    radius = width / 2 if is_straight else scene.radius
    for line, path, legs in scene.tracks:
        strokes, heads = [], []
        for leg in legs:
            strokes += short_of_ghosts(leg.lines, _GHOST_GAP)
            breadth = min(_HEAD_WIDTH, 0.95 * width / len(leg.lanes))
            for piece in leg.in_lane(breadth):
                # Diagonal steps cross at their middles, so put the arrowhead just before the letter
                # that it points at.
                distance = min(max(_HEAD_DISTANCE, radius + _RING_WIDTH), 0.4 * length_of(piece))
                heads.append(arrowhead(trimmed(piece, 0, distance), _HEAD_LENGTH, breadth, 0.3))
        line.place(strokes or [board.centre(path[0]) + DOT], heads[-1:] if is_straight else heads)
        line.set_width(width, scene.least_width)
        line.is_band = True
        line.set(
            alpha=theme.band_opacity, path_effects=[_OpaqueInPostScript(line, theme.background)]
        )

        # An outline is a wide stroke in the path's colour, under a narrower one in the background
        # colour. If discs hide the joints, each step gets its own outline. That shows which step is
        # on top where the band crosses itself.
        pieces = strokes if has_stations else [line.points]
        outlines = [piece for piece in pieces for _ in range(2)]
        widths = np.array([width + 2 * _RIM_WIDTH, width])
        rim = picture.add_lines(
            outlines, f"rim-{line.number}", widths, 0, RIM_LAYER, capstyle="round"
        )
        picture.styler.follow(rim, "edgecolor", _rim_colors, line, theme.background)
        picture.styler.follow(rim, "visible", line.is_shown)

    scene.add_starts(radius, _RING_WIDTH)
    scene.uncover_letters()
    if has_stations:
        scene.add_stations(scene.owners, theme.band_opacity)
        # Put the rims of the discs behind the bands, so that the discs and the band appear to have
        # one outline.
        rims = scene.add_discs("station-rims", radius + _RIM_WIDTH, TILE_LAYER)
        scene.tint(rims, "facecolor", scene.owners, scene.owners, 1)


def _rim_colors(line: PathLine, background: str) -> Any:
    return [to_rgba(line.get_color(), line.mark_alpha()), to_rgba(background)]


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
