"""The one path renderer. A style only works out the shapes that it draws."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import AbstractPathEffect

from ..layout.geometry import Points
from .canvas import MARK_LAYER, PATH_LAYER, RIM_LAYER, Canvas
from .theme import PathStyle, blend

Nodes: TypeAlias = Sequence[Hashable]

RIM_SHARE = 0.3  # A band's rim, as a share of the width of the ring at its start.
# These are in line widths.
_CASING_WIDTH = 1.6
_MARKER_SIZE, _LEAST_MARKER = 2.55, 3.3  # The marker stays larger on a line of the least width.
_OUTLINE, _THIN_OUTLINE = 0.55, 0.13  # Of an arrow's marker and head; of a transit line's heads.
_GAP = np.full((1, 2), np.nan)


class Shapes(NamedTuple):
    """One path, in data coordinates."""

    strokes: Sequence[Points] = ()
    """The pieces of its line. A piece that begins where the last ended is joined to it."""
    heads: Sequence[Points] = ()
    start: Sequence[Points] = ()
    """The ring, or the part of one, around its first letter."""
    bridges: Sequence[Points] = ()
    """The stretches of a band's outline where it passes over itself."""


class Pen(NamedTuple):
    """How all the paths of a picture are stroked. Widths are in data units."""

    style: str
    width: float
    least: float
    """The least width in points, so that a path on a huge board is more than a speck."""
    ring_width: float = 0


class PathLine(Line2D):
    """The line of one path. Its other parts take their colour and visibility from it."""

    def __init__(self, canvas: Canvas, pen: Pen, look: PathStyle, number: int) -> None:
        super().__init__([], [], color=look.color, markevery=[0], gid=f"path-{number}")
        self.set(solid_capstyle="round", dash_capstyle="round", solid_joinstyle="round")
        self.set(zorder=PATH_LAYER, snap=False, in_layout=False, marker="", linestyle="-")
        # "auto" is the line's colour, whatever that becomes.
        self.set(markerfacecolor="auto", markeredgecolor="auto")
        styler, self.is_band = canvas.styler, pen.style == "ribbon"
        self._band_opacity = canvas.theme.band_opacity
        styler.parts.append(canvas.ax.add_line(self))
        styler.scale(self, "linewidth", pen.width, least=pen.least)
        styler.scale(self, "markersize", _MARKER_SIZE * pen.width, least=_LEAST_MARKER * pen.least)
        styler.scale(self, "markeredgewidth", _OUTLINE * pen.width, least=_OUTLINE * pen.least)

        self.heads = PolyCollection([], linewidths=0)
        canvas.add(self.heads, MARK_LAYER, gid=f"arrowheads-{number}")
        styler.follow(self.heads, "facecolor", self.get_markerfacecolor)
        self._start, self._rim = LineCollection([], capstyle="butt"), LineCollection([])
        self._casing = _Casing(canvas.theme.background, look.core if pen.style == "lines" else None)
        if pen.style == "arrows":
            self.set(marker=look.marker, linestyle=look.dashes or "-")
            self.set_markerfacecolor("auto" if look.fill is look.color else look.fill)
            styler.scale(self.heads, "linewidth", _OUTLINE * pen.width)
        else:
            canvas.add(self._start, MARK_LAYER, gid=f"start-{number}")
            styler.scale(self._start, "linewidth", pen.ring_width, least=pen.least)
        if pen.style == "lines":
            self.add_casing()
            styler.scale(self.heads, "linewidth", _THIN_OUTLINE * pen.width)
        if self.is_band:
            self.set_alpha(self._band_opacity)
            self.set_path_effects([_OpaqueInPostScript(canvas)])
            self._add_rim(canvas, pen, number)
        for part in (self.heads, self._start):
            styler.follow(part, "edgecolor", self.get_color)
            styler.follow(part, "alpha", self.mark_alpha)
            styler.follow(part, "visible", self.is_shown)

    def _add_rim(self, canvas: Canvas, pen: Pen, number: int) -> None:
        """Outline a band: a wider stroke, one in the paper's colour over it, and the bridges."""
        canvas.add(self._rim, RIM_LAYER, gid=f"rim-{number}", capstyle="round")
        rim = 2 * RIM_SHARE * pen.ring_width
        canvas.styler.scale(self._rim, "linewidth", np.array([pen.width + rim, pen.width, rim / 2]))
        canvas.styler.follow(self._rim, "edgecolor", self._rim_colors)
        canvas.styler.follow(self._rim, "visible", self.is_shown)

    def place(self, shapes: Shapes) -> None:
        pieces: list[Points] = []
        for stroke in shapes.strokes:
            is_joined = not pieces or np.array_equal(pieces[-1][-1], stroke[0])
            pieces.append(stroke if is_joined else np.vstack([_GAP, stroke]))
        points = np.vstack([np.empty((0, 2)), *pieces])
        self.set_data(points.T)
        self._casing.cuts = np.cumsum([len(piece) for piece in pieces[:-1]], dtype=int).tolist()
        bridges = np.vstack([_GAP, *(part for line in shapes.bridges for part in (line, _GAP))])
        self._rim.set_segments([points, points, bridges] if self.is_band else [])
        self._start.set_segments(shapes.start)
        self.heads.set_verts(shapes.heads)

    def add_casing(self) -> None:
        """Edge the line and its arrowheads with the paper's colour, to show on any tile."""
        self.set_path_effects([self._casing])
        self.heads.set_path_effects([self._casing])

    def set_linestyle(self, ls: Any) -> None:
        super().set_linestyle(ls)
        self._pattern = ls

    def pattern(self) -> Any:
        """The line's dashes, which `get_linestyle` would only call "--"."""
        return self._pattern

    def mark_alpha(self) -> float | None:
        """The opacity of the start and the arrowheads, which stay solid on a see-through band."""
        alpha = self.get_alpha()
        return min(alpha / self._band_opacity, 1) if self.is_band and alpha else alpha

    def is_shown(self) -> bool:
        return self.get_visible() and self.axes is not None

    def _rim_colors(self) -> Any:
        rim = to_rgba(self.get_color(), self.mark_alpha())
        return np.array([rim, to_rgba(self._casing.paper), rim])


class _OpaqueInPostScript(AbstractPathEffect):
    """PostScript has no transparency, so there a band is mixed with the paper's colour instead."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._figure, self._paper = canvas.ax.figure, canvas.theme.background

    def draw_path(
        self, renderer: Any, gc: Any, tpath: Any, affine: Any, rgbFace: Any = None
    ) -> None:
        if self._figure.canvas.get_default_filetype() == "ps":
            *color, alpha = gc.get_rgb()
            gc.set_foreground(blend(tuple(color), self._paper, alpha))
        renderer.draw_path(gc, tpath, affine, rgbFace)


class _Casing(AbstractPathEffect):
    """Edges a line with the paper's colour, and draws the pattern of its core in that colour.

    It draws one step after another, so that a line that crosses itself has a gap there too.
    """

    def __init__(self, paper: str, core: tuple[float, ...] | None) -> None:
        super().__init__()
        self.paper, self.core = paper, core
        self.cuts: list[int] = []

    def draw_path(
        self, renderer: Any, gc: Any, tpath: Any, affine: Any, rgbFace: Any = None
    ) -> None:
        def in_paper(piece: Path, width: float, cap: str, dashes: Sequence[float] = ()) -> None:
            pen = renderer.new_gc()
            pen.copy_properties(gc)
            pen.set_foreground(self.paper)
            pen.set_linewidth(width * gc.get_linewidth())
            pen.set_capstyle(cap)
            pen.set_dashes(0, [length * gc.get_linewidth() for length in dashes] or None)
            renderer.draw_path(pen, piece, affine)
            pen.restore()

        if rgbFace is not None:  # A marker or an arrowhead, whose outline is thin.
            in_paper(tpath, 2 * _CASING_WIDTH, "round")
            renderer.draw_path(gc, tpath, affine, rgbFace)
            return
        for piece in map(Path, filter(len, np.split(tpath.vertices, self.cuts))):
            in_paper(piece, _CASING_WIDTH, "butt")
            renderer.draw_path(gc, piece, affine)
            if self.core is not None:
                in_paper(piece, self.core[0], "round", self.core[1:])
