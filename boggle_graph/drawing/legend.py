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

# The most rows in a column, and its greatest height as a multiple of the font size.
_MOST_ROWS, _MOST_HEIGHT = 16, 37
# These are multiples of the font size. They are the gaps around the legend, between its columns,
# and before a label.
_BORDER, _COLUMN_GAP, _TEXT_GAP = 0.3, 1.2, 0.5
# A sample is the short line that stands for a path in the legend. These are the horizontal gap
# between the samples of one entry, and the distance from one row of samples to the next.
_SAMPLE_GAP, _SAMPLE_PITCH = 0.45, 0.9
_SAMPLE_INSET, _BRACKET_DEPTH, _BAND_WIDTH = 0.3, 0.2, 1.1
# The scale of the small maps in `MapLegend`: first in the user's axes, then in a new figure.
_MAP_SIZES = 2.0, 3.1
# The sizes of a path on a small map, measured in the tiles of that map.
_SIZES_ON_MAP = {"linewidth": 0.18, "markersize": 0.52, "markeredgewidth": 0}
# The smallest and largest sizes of a sample, as multiples of the font size. A sample must be easy
# to see, and must also fit in its row.
_SAMPLE_SIZES = {"linewidth": (0, 0.45), "markersize": (0.45, 0.85), "markeredgewidth": (0, 0.12)}
# A matplotlib legend cannot be scaled as a whole. To shrink it, these properties of its parts are
# shrunk one by one.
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
        """`entries` maps each label to a `Line2D`, or to a list of the paths with that label.

        `sample_length` is a multiple of the font size. If `widths` is given, it holds the line
        width of each sample, as a length in the picture. Entries for the categories of the tiles
        are added at the end.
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
        most_rows = min(_MOST_ROWS, _MOST_HEIGHT // self._pitch)
        # `_abreast` is how many samples of one entry lie side by side. In a legend beside the
        # picture, thin samples are stacked in a column. Otherwise the samples form a square.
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
        # Use placeholder labels and write the real ones afterwards, because matplotlib drops labels
        # that start with "_".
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
        if rows > 1:
            # Draw a bracket to show that all these rows belong to one label.
            x = box.width + np.array([1, 2, 2, 1]) * _BRACKET_DEPTH * size
            y = box.height / 2 + np.array([1, 1, -1, -1]) * rows * down / 2
            box.add_artist(
                Line2D(x, y, color=self._canvas.theme.muted, linewidth=0.6, gid="bracket")
            )
        if max(self._counts) > self._abreast:
            # If any entry has a bracket, every entry leaves room for one, so that the labels line
            # up.
            box.width += 2 * _BRACKET_DEPTH * size
        extra = rows * down - _SAMPLE_PITCH * size
        box.height += extra
        box.ydescent += extra / 2
        return self._samples[-len(paths)][1]

    def _course(self, path: PathLine, box: Any, middle: complex, size: float) -> Any:
        """The coordinates of a path's sample. `middle` and the font `size` are in points."""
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
    """The fewest rows that hold `count` items, and the fewest columns that those rows need."""
    rows = math.ceil(count / most_columns)
    return rows, math.ceil(count / rows)


def _sample_size(path: PathLine, name: str, font_size: float) -> Any:
    """The path's size property called `name`, clipped to the limits for a legend sample."""
    limits = [_BAND_WIDTH] * 2 if path.is_band and name == "linewidth" else _SAMPLE_SIZES[name]
    least, most = np.multiply(limits, path.styler.shrunk(font_size))
    return np.clip(getattr(path, f"get_{name}")(), least, most)
