"""A matplotlib legend that shrinks with its picture, and whose samples look like its paths.

A sample is the short line, or the small map, that stands for a path in the legend. Lengths in this
module are multiples of the font size.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import getp
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.offsetbox import DrawingArea, PackerBase
from matplotlib.text import Text

from ..layout.curves import as_xy, size_of
from ..layout.lanes import Nodes
from .board import BoardPicture
from .canvas import Canvas
from .fonts import Fonts
from .path_line import PathLine
from .styler import in_points
from .theme import blend, small_font

# The most rows in a column, and its greatest height.
_MOST_ROWS, _MOST_HEIGHT = 16, 37
# The gaps around the legend, between its columns, before a label, and between two samples.
_BORDER, _COLUMN_GAP, _TEXT_GAP, _SAMPLE_GAP = 0.3, 1.2, 0.5, 0.45
_BRACKET_DEPTH = 0.2
# The distance between two rows of sample lines, and how far a line stops short to leave room for
# the markers at its ends.
_ROW_HEIGHT, _INSET = 0.9, 0.3
# The smallest and largest sizes of a sample line. It must be easy to see, and must also fit in its
# row. The sample of a ribbon always has the width `_BAND_WIDTH`.
_SAMPLE_SIZES = {"linewidth": (0, 0.45), "markersize": (0.45, 0.85), "markeredgewidth": (0, 0.12)}
_BAND_WIDTH = 1.1
# A matplotlib legend cannot be scaled as a whole. To shrink it, these properties of its parts are
# shrunk one by one.
_PART_SIZES = {
    PackerBase: ["pad", "sep"],
    DrawingArea: ["width", "height", "ydescent"],
    Line2D: ["xdata", "ydata", *_SAMPLE_SIZES],
    Text: ["fontsize"],
}


def add_legend(
    parent: Any, fonts: Fonts, entries: Sequence[tuple[str, Any]], **options: Any
) -> Any:
    """Give axes or a figure a legend of (label, handle) pairs, with the labels drawn as typed."""
    labels, handles = zip(*entries, strict=True)
    # Write the real labels afterwards, because matplotlib drops labels that start with "_".
    legend = parent.legend(
        handles, ["word"] * len(labels), frameon=False, fontsize=small_font(), **options
    )
    for text, label in zip(legend.texts, labels, strict=True):
        fonts.write(text, label)
    return legend


class Legend:
    """The key of most pictures. See `frame.Key` for how it is measured and placed."""

    _row_height = _ROW_HEIGHT

    def __init__(self, canvas: Canvas, entries: Mapping[str, Any], sample_length: float) -> None:
        """`entries` maps each label to a `Line2D`, or to a list of the paths with that label.

        Entries for the categories of the tiles are added at the end.
        """
        self._canvas, self._length = canvas, sample_length
        self._entries = [*entries.items(), *canvas.swatches]
        # The width of each label, with the gaps on both sides of it.
        self._texts = np.array(
            [canvas.fonts.width(label) + _TEXT_GAP + _COLUMN_GAP for label, _ in self._entries]
        )
        self.width_beside = (sample_length + self._texts.max(initial=0)) * small_font()

    def __bool__(self) -> bool:
        return bool(self._entries)

    def measure(self, beside: bool, room: float) -> complex:
        canvas, count = self._canvas, len(self._entries)
        samples = [len(each) if isinstance(each, list) else 1 for _, each in self._entries]
        most, most_rows = max(samples), min(_MOST_ROWS, _MOST_HEIGHT // self._row_height)
        # `abreast` is how many samples of one entry lie side by side. In a legend beside the
        # picture, lines are stacked in a column. Otherwise the samples form a square.
        is_stacked = beside and self._row_height == _ROW_HEIGHT
        abreast = math.ceil(most / most_rows if is_stacked else most**0.5)
        self._abreast, self._beside = abreast, beside
        lengths = np.minimum(samples, abreast) * (self._length + _SAMPLE_GAP) - _SAMPLE_GAP
        if beside:
            columns = math.ceil(sum(np.ceil(np.divide(samples, abreast))) / most_rows)
        else:
            # In narrow axes, two columns that shrink are better than one tall column.
            widths, columns = lengths + self._texts, min(count, _MOST_ROWS)
            room = room / small_font() + _COLUMN_GAP - 2 * _BORDER
            while columns > 2 and sum(map(max, np.array_split(widths, columns))) > room:
                columns -= 1
        self._legend = add_legend(
            canvas.ax,
            canvas.fonts,
            self._entries,
            loc="center left" if beside else "upper center",
            ncols=_block(count, columns)[1],
            numpoints=1,
            labelcolor=canvas.theme.ink,
            handler_map={list: self},
            handlelength=max(lengths),
            handletextpad=_TEXT_GAP + 2 * _BRACKET_DEPTH * (most > abreast),
            columnspacing=_COLUMN_GAP,
            labelspacing=0.65,
            borderpad=_BORDER,
            borderaxespad=0,
        )
        self._legend.set_gid("key")
        canvas.styler.parts.append(self._legend)
        return in_points(self._legend.get_window_extent(), canvas.ax)

    def place(self, box: Any) -> None:
        self._legend.set_bbox_to_anchor(box)
        for kind, names in _PART_SIZES.items():
            for part in self._legend.findobj(kind):
                self._canvas.styler.shrink(part, *names)

    def legend_artist(self, legend: Any, paths: list[PathLine], font: float, box: Any) -> Line2D:
        """Fill an entry's box with a sample for each of its paths. Matplotlib calls this.

        The box's coordinates and the size `font` are in points.
        """
        rows, columns = _block(len(paths), self._abreast)
        across, down = (self._length + _SAMPLE_GAP) * font, self._row_height * font
        # The samples lie at the right of the box, next to their label. Beside the picture all the
        # boxes are equally wide, so that the labels line up.
        if not self._beside:
            box.width -= (self._abreast - columns) * across
        right = complex(box.width, box.height / 2)
        xs = np.arange(1 - columns, 1) * across - self._length * font / 2
        ys = ((rows - 1) / 2 - np.arange(rows)) * down
        middles = (right + xs + 1j * ys[:, None]).flat
        shafts = [self._add_sample(box, *each, font) for each in zip(paths, middles, strict=False)]
        if rows > 1:
            # Draw a bracket to show that all these rows belong to one label.
            top, depth = 0.5j * rows * down, _BRACKET_DEPTH * font
            bracket = right + depth + np.array([top, top + depth, depth - top, -top])
            _add_line(box, bracket, color=self._canvas.theme.muted, linewidth=0.6, gid="bracket")
        extra = rows * down - _ROW_HEIGHT * font
        box.height += extra
        box.ydescent += extra / 2
        return shafts[0]

    def _add_sample(self, box: Any, path: PathLine, middle: complex, font: float) -> Line2D:
        """Draw a short arrow with the pattern, the marker and the sizes of its path."""
        points = middle + np.array([-1, 1]) * (self._length / 2 - _INSET) * font
        shaft, head = _add_arrow(box, path, points)
        shaft.set_path_effects(path.get_path_effects())
        path.styler.follow(shaft, "linestyle", path.pattern)
        path.styler.follow(shaft, "marker", path.get_marker)
        for name in _SAMPLE_SIZES:
            for part in (shaft, head):
                path.styler.follow(part, name, _sample_size, path, name, font)
        return shaft


class MapLegend(Legend):
    """A legend that shows each path alone, on a small map of its grid."""

    def __init__(
        self, picture: BoardPicture, entries: Mapping[str, Any], paths: Sequence[Nodes]
    ) -> None:
        self._board, self._paths, size = picture.board, paths, size_of(picture.board.corners())
        # A new figure has room for larger maps. The map of a larger board is larger too, but its
        # tiles are smaller.
        self._tile = (3.1 if picture.owns_figure else 2) / max(size.real, size.imag, 3) ** 0.5
        self._row_height = self._tile * size.imag + _SAMPLE_GAP
        super().__init__(picture, entries, self._tile * size.real)

    def _add_sample(self, box: Any, path: PathLine, middle: complex, font: float) -> Line2D:
        board, theme, tile = self._board, self._canvas.theme, self._tile * font
        places = middle + (board.centres - board.corners().mean()) * tile
        marker, width = ("s", 0.9) if board.shape == "square" else ("h", 1.05)
        color = blend(theme.ink, theme.tile, 0.05)
        _add_line(box, places, ls="", marker=marker, ms=width * tile, mew=0, color=color)
        points = places[[board.index[node] for node in self._paths[path.number]]]
        return _add_arrow(box, path, points, lw=0.18 * tile, ms=0.52 * tile, mew=0)[0]


def _add_line(box: Any, points: Any, **style: Any) -> Line2D:
    box.add_artist(line := Line2D(*as_xy(points).T, **style))
    return line


def _add_arrow(box: Any, path: PathLine, points: Any, **sizes: float) -> tuple[Line2D, Line2D]:
    """Draw the shaft and the head of an arrow, which keep the colours of this path."""
    caps = {"solid_capstyle": "round", "dash_capstyle": "round"}
    shaft = _add_line(box, points, marker="o", markevery=[0], snap=False, **caps, **sizes)
    tip = MarkerStyle(">", joinstyle="round").rotated(rad=np.angle(points[-1] - points[-2]))
    head = _add_line(box, points[-1], marker=tip, snap=False, **sizes)
    for part, alpha in (shaft, path.get_alpha), (head, path.mark_alpha):
        path.styler.follow(part, "alpha", alpha)
        for name in ("color", "markerfacecolor", "markeredgecolor"):
            path.styler.follow(part, name, getp, path, name)
    return shaft, head


def _block(count: int, most_columns: int) -> tuple[int, int]:
    """The fewest rows that hold `count` items, and the fewest columns that those rows need."""
    rows = math.ceil(count / most_columns)
    return rows, math.ceil(count / rows)


def _sample_size(path: PathLine, name: str, font: float) -> Any:
    """The path's size property called `name`, clipped to the limits for a sample."""
    limits = [_BAND_WIDTH] * 2 if path.is_band and name == "linewidth" else _SAMPLE_SIZES[name]
    return np.clip(getp(path, name), *path.styler.shrunk(limits) * font)
