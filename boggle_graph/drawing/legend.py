"""A matplotlib legend that shrinks with its picture, and whose samples look like its paths."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.offsetbox import DrawingArea, PackerBase
from matplotlib.text import Text

from ..layout.curves import as_xy, size_of
from ..layout.lanes import Nodes
from .board import BoardPicture
from .canvas import Canvas
from .fonts import wrapped
from .path_line import PathLine
from .styler import in_points
from .theme import blend, small_font

_MOST_ROWS, _MOST_HEIGHT = 16, 37  # Of a column. The height is in font sizes.
# These are in font sizes. The gaps are around the legend, between its columns, and before a label.
_BORDER, _COLUMN_GAP, _TEXT_GAP = 0.3, 1.2, 0.5
_SAMPLE_GAP, _SAMPLE_PITCH = 0.45, 0.9  # Between the samples of one entry, across and down.
_SAMPLE_INSET, _BRACKET_DEPTH, _BAND_WIDTH = 0.3, 0.2, 1.1
_MAP_SIZES = 2.0, 3.1  # The scale of maps in the user's axes, and in a new figure.
_SIZES_ON_MAP = {"linewidth": 0.18, "markersize": 0.52, "markeredgewidth": 0}  # In its tiles.
# The least and greatest sizes of a sample, which must be easy to see and also fit in its row.
_SAMPLE_SIZES = {"linewidth": (0, 0.45), "markersize": (0.45, 0.85), "markeredgewidth": (0, 0.12)}
# A legend has no scale of its own, so to shrink it, each of these sizes of its parts is shrunk.
_PART_SIZES = {
    PackerBase: ["pad", "sep"],
    DrawingArea: ["width", "height", "ydescent"],
    Line2D: ["xdata", "ydata", *_SAMPLE_SIZES],
    Text: ["fontsize"],
}


class Legend:
    """The key of most pictures. See `frame.Key` for how it is measured and placed."""

    _pitch = _SAMPLE_PITCH  # From one row of samples to the next, in font sizes.

    def __init__(
        self,
        canvas: Canvas,
        entries: Mapping[str, Any],
        sample_length: float,
        widths: Sequence[float] = (),
    ) -> None:
        """Each label has a `Line2D`, or a list of the paths that share the label.

        `sample_length` is in font sizes. `widths` makes the samples as wide as these lengths in
        the picture. The categories of the canvas's tiles come last.
        """
        self._canvas, self._length, self._widths = canvas, sample_length, widths
        self._labels, self._handles = (
            [*entries, *map(wrapped, canvas.swatches)],
            [*entries.values(), *canvas.swatches.values()],
        )
        self._counts = [len(each) if isinstance(each, list) else 1 for each in self._handles]
        self._samples: list[tuple[PathLine, Line2D, Line2D]] = []
        self._abreast = 1
        self.width_beside = self._column_widths().max() * small_font()

    def _column_widths(self) -> Any:
        """The width of each entry with the gap after it, in font sizes."""
        samples = np.minimum(self._counts, self._abreast) * (self._length + _SAMPLE_GAP)
        texts = list(map(self._canvas.fonts.width, self._labels))
        return samples + texts + _TEXT_GAP + _COLUMN_GAP - _SAMPLE_GAP

    def measure(self, beside: bool, room: float) -> complex:
        canvas, count, most = self._canvas, len(self._labels), max(self._counts)
        # This many samples of one entry lie side by side.
        most_rows = min(_MOST_ROWS, _MOST_HEIGHT // self._pitch)
        # Thin samples are stacked beside the picture. Otherwise they form a square.
        is_stacked = beside and self._pitch == _SAMPLE_PITCH
        self._abreast = math.ceil(most / most_rows if is_stacked else math.sqrt(most))
        if beside:
            columns = math.ceil(np.ceil(np.divide(self._counts, self._abreast)).sum() / most_rows)
        else:
            # In narrow axes, two columns that shrink are better than one tall column.
            widths, columns = self._column_widths(), min(count, _MOST_ROWS)
            room = room / small_font() + _COLUMN_GAP - 2 * _BORDER
            while columns > 2 and sum(map(max, np.array_split(widths, columns))) > room:
                columns -= 1
        self._is_one_column = columns == 1
        # The labels are written afterwards, because a legend drops those that start with "_".
        self._legend = canvas.ax.legend(
            self._handles,
            ["word"] * count,
            loc="center left" if beside else "upper center",
            ncols=_block(count, columns)[1],
            numpoints=1,
            frameon=False,
            fontsize=small_font(),
            labelcolor=canvas.theme.ink,
            handler_map={list: self},
            handlelength=self._length,
            handletextpad=_TEXT_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=0.65,
            borderpad=_BORDER,
            borderaxespad=0,
        )
        self._legend.set_gid("key")
        canvas.styler.parts.append(self._legend)
        for text, label in zip(self._legend.get_texts(), self._labels, strict=True):
            canvas.fonts.write(text, label)
        return in_points(self._legend.get_window_extent(), canvas.ax)

    def legend_artist(self, legend: Any, paths: list[PathLine], size: float, box: Any) -> Line2D:
        """Fill an entry's box with an arrow for each of its paths. Matplotlib calls this."""
        rows, columns = _block(len(paths), self._abreast)
        across, down = box.width + _SAMPLE_GAP * size, self._pitch * size
        for at, path in enumerate(paths):
            middle = complex(
                box.width / 2 + at % columns * across,
                box.height / 2 + ((rows - 1) / 2 - at // columns) * down,
            )
            points = self._course(path, box, middle, size)
            shaft = Line2D(
                *as_xy(points).T, markevery=[0], solid_capstyle="round", dash_capstyle="round"
            )
            turn = np.angle(points[-1] - points[-2], deg=True)
            tip = MarkerStyle(">", joinstyle="round").rotated(deg=turn)
            head = Line2D(*as_xy(points[-1]).T, marker=tip)
            for part in (shaft, head):
                part.set_snap(False)
                box.add_artist(part)
            self._samples.append((path, shaft, head))
        # In a single column, the labels line up.
        box.width += ((self._abreast if self._is_one_column else columns) - 1) * across
        if rows > 1:  # A bracket ties the rows to their label.
            x = box.width + np.array([1, 2, 2, 1]) * _BRACKET_DEPTH * size
            y = box.height / 2 + np.array([1, 1, -1, -1]) * rows * down / 2
            box.add_artist(
                Line2D(x, y, color=self._canvas.theme.muted, linewidth=0.6, gid="bracket")
            )
        if max(self._counts) > self._abreast:  # Every entry makes room, to keep the labels in line.
            box.width += 2 * _BRACKET_DEPTH * size
        extra = rows * down - _SAMPLE_PITCH * size
        box.height += extra
        box.ydescent += extra / 2
        return self._samples[-len(paths)][1]

    def _course(self, path: PathLine, box: Any, middle: complex, size: float) -> Any:
        """The points of a path's sample, whose middle and font size are given in points."""
        return middle + np.array([-1, 1]) * (self._length / 2 - _SAMPLE_INSET) * size

    def place(self, box: Any) -> None:
        styler = self._canvas.styler
        self._legend.set_bbox_to_anchor(box)
        for kind, names in _PART_SIZES.items():
            for part in self._legend.findobj(kind):
                for name in names:
                    styler.shrink(part, name)
        for sample, width in zip(self._legend.get_lines(), self._widths, strict=False):
            styler.scale(sample, width, 0.35)
        for path, shaft, head in self._samples:
            self._shape(path, shaft, head)
            styler.follow(shaft, "alpha", path.get_alpha)
            styler.follow(head, "alpha", path.mark_alpha)
            for part in (shaft, head):
                for name in ("color", "markerfacecolor", "markeredgecolor"):
                    styler.follow(part, name, getattr(path, f"get_{name}"))

    def _shape(self, path: PathLine, shaft: Line2D, head: Line2D) -> None:
        """Give a sample the pattern, the marker and the sizes of its path."""
        styler = self._canvas.styler
        shaft.set_path_effects(path.get_path_effects())
        styler.follow(shaft, "linestyle", path.pattern)
        styler.follow(shaft, "marker", path.get_marker)
        for part, name in product((shaft, head), _SAMPLE_SIZES):
            styler.follow(part, name, _sample_size, path, name, small_font())


class MapLegend(Legend):
    """A legend that shows each path alone, on a small map of its grid."""

    def __init__(
        self, picture: BoardPicture, entries: Mapping[str, Any], paths: Sequence[Nodes]
    ) -> None:
        self._board, self._paths, size = picture.board, paths, size_of(picture.board.corners())
        # The map of a larger board is larger, but its tiles are smaller.
        self._tile = _MAP_SIZES[picture.owns_figure] / math.sqrt(max(size.real, size.imag, 3))
        self._pitch = self._tile * size.imag + _SAMPLE_GAP
        super().__init__(picture, entries, self._tile * size.real)

    def _course(self, path: PathLine, box: Any, middle: complex, size: float) -> Any:
        board, tile = self._board, self._tile * size
        places = middle + (board.centres - board.corners().mean()) * tile
        marker, width = ("s", 0.9) if board.shape == "square" else ("h", 1.05)
        color = blend(self._canvas.theme.ink, self._canvas.theme.tile, 0.05)
        box.add_artist(
            Line2D(*as_xy(places).T, ls="", marker=marker, ms=width * tile, mew=0, color=color)
        )
        return places[[board.index[node] for node in self._paths[path.number]]]

    def _shape(self, path: PathLine, shaft: Line2D, head: Line2D) -> None:
        shaft.set_marker("o")
        styler, tile = self._canvas.styler, self._tile * small_font()
        for part, (name, size) in product((shaft, head), _SIZES_ON_MAP.items()):
            styler.follow(part, name, styler.shrunk, size * tile)


def _block(count: int, most_columns: int) -> tuple[int, int]:
    """The fewest rows that hold so many things, and the fewest columns for those rows."""
    rows = math.ceil(count / most_columns)
    return rows, math.ceil(count / rows)


def _sample_size(path: PathLine, name: str, font_size: float) -> Any:
    """A size of the path, within the limits for a sample."""
    limits = [_BAND_WIDTH] * 2 if path.is_band and name == "linewidth" else _SAMPLE_SIZES[name]
    least, most = np.multiply(limits, path.styler.shrunk(font_size))
    return np.clip(getattr(path, f"get_{name}")(), least, most)
