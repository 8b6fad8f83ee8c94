"""The artist of one path, in every style."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.collections import Collection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import AbstractPathEffect
from matplotlib.typing import ColorType

from ..layout.curves import Points, as_xy
from .canvas import MARK_LAYER, PATH_LAYER, Canvas

BREAK = complex(np.nan, np.nan)
"""A point that is not drawn, and so breaks a line in two."""

# These are in line widths. On a very thin line, the marker stays at least `_LEAST_MARKER` wide.
_CASING_WIDTH, _MARKER_SIZE, _LEAST_MARKER, OUTLINE_WIDTH = 1.6, 2.55, 3.3, 0.55


class PathLine(Line2D):
    """The line of one path. Its other parts take their colour, opacity and visibility from it."""

    def __init__(self, canvas: Canvas, number: int, color: ColorType, look: int = 0) -> None:
        super().__init__([], [], color=color, markevery=[0], gid=f"path-{number}")
        self.set(solid_capstyle="round", dash_capstyle="round", solid_joinstyle="round")
        self.set(zorder=PATH_LAYER, snap=False, in_layout=False, marker="", linestyle="-")
        # "auto" means the line's colour, whatever that becomes.
        self.set(markerfacecolor="auto", markeredgecolor="auto")
        self.number, self.styler, self._unit = number, canvas.styler, canvas.unit
        self.look = look
        """Which of its style's patterns it has, from 0. Paths that should look alike share it."""
        self.is_band = False
        """Whether it is a wide, translucent band."""
        self._band_opacity, self._casing = (
            canvas.theme.band_opacity,
            _Casing(canvas.theme.background),
        )
        self.styler.parts.append(canvas.ax.add_line(self))
        self.heads = canvas.add(
            PolyCollection([], linewidths=0), MARK_LAYER, f"arrowheads-{number}"
        )
        self.styler.follow(self.heads, "facecolor", self.get_markerfacecolor)
        self.adopt(self.heads)

    def adopt(self, part: Collection) -> None:
        """Keep another part of the path's picture in its colour, and visible only when it is."""
        self.styler.follow(part, "edgecolor", self.get_color)
        self.styler.follow(part, "alpha", self.mark_alpha)
        self.styler.follow(part, "visible", self.is_shown)

    def set_width(self, width: float, least: float, head_outline: float = 0) -> None:
        """Make it so wide, but at `least` so many points. `head_outline` is in line widths."""
        self.styler.scale(self, width, least)
        self.styler.scale(self, _MARKER_SIZE * width, _LEAST_MARKER * least, "markersize")
        self.styler.scale(self, OUTLINE_WIDTH * width, OUTLINE_WIDTH * least, "markeredgewidth")
        self.styler.scale(self.heads, head_outline * width)

    def place(self, strokes: Sequence[Points], heads: Sequence[Points]) -> None:
        """Set its pieces and arrowheads. A piece that starts where the last one ends joins it."""
        pieces: list[Points] = []
        for stroke in strokes:
            is_joined = not pieces or pieces[-1][-1] == stroke[0]
            pieces.append(stroke if is_joined else np.append(BREAK, stroke))
        self.points, self.head_corners = np.concatenate([[], *pieces]), heads
        self.set_data(as_xy(self.points).T * self._unit)
        self._casing.cuts = np.cumsum(list(map(len, pieces)), dtype=int)
        self.heads.set_verts([as_xy(head) * self._unit for head in heads])

    def add_casing(self, core: Sequence[float] = ()) -> None:
        """Edge the line and its arrowheads with the background colour, to set it off from others.

        `core` is a pattern in that colour along the middle of the line: its width, and then the
        lengths of its dashes and gaps, all in line widths.
        """
        self._casing.core = core
        self.set_path_effects([self._casing])
        self.heads.set_path_effects([self._casing])

    def set_linestyle(self, ls: Any) -> None:
        super().set_linestyle(ls)
        self._pattern = ls

    def pattern(self) -> Any:
        """The line style as it was set. `get_linestyle` calls every pattern of dashes "--"."""
        return self._pattern

    def mark_alpha(self) -> float | None:
        """The opacity of the start and the arrowheads, which stay solid on a translucent band."""
        alpha = self.get_alpha()
        return min(alpha / self._band_opacity, 1) if self.is_band and alpha else alpha

    def is_shown(self) -> bool:
        return self.get_visible() and self.axes is not None


class _Casing(AbstractPathEffect):
    """Draws one piece of a line after another, each over a wider one in the background colour.

    So where a line crosses another or itself, the one below has a gap.
    """

    def __init__(self, background: str) -> None:
        super().__init__()
        self._background = background
        self.core: Sequence[float] = ()
        self.cuts: Any = []

    def draw_path(
        self, renderer: Any, gc: Any, tpath: Any, affine: Any, rgbFace: Any = None
    ) -> None:
        def erase(piece: Path, cap: str, width: float, *dashes: float) -> None:
            pen = renderer.new_gc()
            pen.copy_properties(gc)
            pen.set_foreground(self._background)
            pen.set_linewidth(width * gc.get_linewidth())
            pen.set_capstyle(cap)
            pen.set_dashes(0, [length * gc.get_linewidth() for length in dashes] or None)
            renderer.draw_path(pen, piece, affine)
            pen.restore()

        if rgbFace is not None:  # It is a marker or an arrowhead, whose outline is thin.
            erase(tpath, "round", 2 * _CASING_WIDTH)
            renderer.draw_path(gc, tpath, affine, rgbFace)
            return
        for piece in map(Path, filter(len, np.split(tpath.vertices, self.cuts))):
            erase(piece, "butt", _CASING_WIDTH)
            renderer.draw_path(gc, piece, affine)
            if self.core:
                erase(piece, "round", *self.core)
