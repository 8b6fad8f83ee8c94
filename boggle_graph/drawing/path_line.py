"""The artist of one path, in every style."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import AbstractPathEffect, Stroke
from matplotlib.typing import ColorType

from ..layout.curves import Points, as_xy
from .canvas import MARK_LAYER, PATH_LAYER, Canvas

_BREAK = complex(np.nan, np.nan)  # A point that is not drawn, and so breaks a line in two.
DOT = np.array([-0.005, 0.005])
"""Add this to a point to get a line of almost no length, which stands for a path of one tile."""

# These are multiples of the line width. The casing is the border in the background colour around a
# line. `_LEAST_MARKER` is the marker's smallest size, as a multiple of the smallest allowed line
# width.
_CASING_WIDTH, _MARKER_SIZE, _LEAST_MARKER, OUTLINE_WIDTH = 1.6, 2.55, 3.3, 0.55


class PathLine(Line2D):
    """The line of one path. Its other parts take their colour, opacity and visibility from it."""

    def __init__(self, canvas: Canvas, number: int, color: ColorType, look: int = 0) -> None:
        super().__init__(
            [],
            [],
            gid=f"path-{number}",
            color=color,
            linestyle="-",
            solid_capstyle="round",
            dash_capstyle="round",
            solid_joinstyle="round",
            marker="",
            markevery=[0],
            # "auto" means the line's colour, whatever that becomes.
            markerfacecolor="auto",
            markeredgecolor="auto",
            zorder=PATH_LAYER,
            snap=False,
            in_layout=False,
        )
        self.number, self.styler = number, canvas.styler
        self._unit, self._theme = canvas.unit, canvas.theme
        self.look = look
        """The number of the line's pattern, from 0. Paths that should look alike share a number."""
        self.is_band = False
        """Whether it is a wide, translucent band."""
        self.styler.parts.append(canvas.ax.add_line(self))
        self.heads = canvas.add(
            PolyCollection([], linewidths=0), MARK_LAYER, f"arrowheads-{number}"
        )
        self.styler.follow(self.heads, "facecolor", self.get_markerfacecolor)
        self.adopt(self.heads)

    def adopt(self, part: Collection) -> None:
        """Make another part of the path follow this line's colour, opacity and visibility."""
        self.styler.follow(part, "edgecolor", self.get_color)
        self.styler.follow(part, "alpha", self.mark_alpha)
        self.styler.follow(part, "visible", self.is_shown)

    def set_width(self, width: float, least: float, head_outline: float = 0) -> None:
        """Set the line's width in tiles, with a minimum of `least` points.

        `head_outline` is the width of the arrowheads' outline, as a multiple of the line width.
        """
        self.styler.scale(self, width, least)
        self.styler.scale(self, _MARKER_SIZE * width, _LEAST_MARKER * least, "markersize")
        self.styler.scale(self, OUTLINE_WIDTH * width, OUTLINE_WIDTH * least, "markeredgewidth")
        self.styler.scale(self.heads, head_outline * width)

    def place(self, strokes: Sequence[Points], heads: Sequence[Points]) -> None:
        """Set the pieces of the line and its arrowheads.

        A piece that starts where the previous piece ends is joined to it, and that point is
        repeated.
        """
        points: list[complex] = []
        for stroke in strokes:
            points += [_BREAK, *stroke] if points and points[-1] != stroke[0] else [*stroke]
        self.points, self.head_corners = np.array(points), heads
        self.set_data(as_xy(self.points).T * self._unit)
        self.heads.set_verts([as_xy(head) * self._unit for head in heads])

    def add_casing(self, core: Sequence[float] = ()) -> None:
        """Give the line and its arrowheads a border in the background colour.

        The border separates the line from other lines. `core` describes a pattern in the same
        colour along the middle of the line. It holds the pattern's width, and then the lengths of
        its dashes and gaps. All are multiples of the line width.
        """
        for part in (self, self.heads):
            part.set_path_effects([_Casing(self._theme.background, core)])

    def set_linestyle(self, ls: Any) -> None:
        super().set_linestyle(ls)
        self._pattern = ls

    def pattern(self) -> Any:
        """The line style as it was set. `get_linestyle` returns "--" for any custom dashes."""
        return self._pattern

    def mark_alpha(self) -> float | None:
        """The opacity of the start and the arrowheads, which stay solid on a translucent band."""
        alpha = self.get_alpha()
        return min(alpha / self._theme.band_opacity, 1) if self.is_band and alpha else alpha

    def is_shown(self) -> bool:
        return self.get_visible() and self.axes is not None


class _Casing(AbstractPathEffect):
    """Draws each piece of a line on top of a wider piece in the background colour.

    Where a line crosses itself or another line, the lower line therefore shows a gap.
    """

    def __init__(self, background: str, core: Sequence[float]) -> None:
        super().__init__()
        self._background, self.core = background, core

    def draw_path(
        self, renderer: Any, gc: Any, tpath: Any, affine: Any, rgbFace: Any = None
    ) -> None:
        def erase(piece: Path, cap: str, *sizes: float) -> None:
            width, *lengths = np.multiply(sizes, gc.get_linewidth())
            dashes = {"dash_offset": 0, "dash_list": lengths or None}
            pen: Any = Stroke(
                foreground=self._background, linewidth=width, capstyle=cap, dashes=dashes
            )
            pen.draw_path(renderer, gc, piece, affine, None)

        if rgbFace is not None:  # It is a marker or an arrowhead, whose outline is thin.
            erase(tpath, "round", 2 * _CASING_WIDTH)
            renderer.draw_path(gc, tpath, affine, rgbFace)
            return
        # A new piece starts wherever a point is repeated. See `PathLine.place`.
        moves = abs(np.diff(tpath.vertices, axis=0)).sum(axis=1)
        for piece in map(Path, np.split(tpath.vertices, 1 + np.flatnonzero(moves == 0))):
            erase(piece, "butt", _CASING_WIDTH)
            renderer.draw_path(gc, piece, affine)
            if self.core:
                erase(piece, "round", *self.core)
