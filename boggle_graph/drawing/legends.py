"""The legend, which is the key of most pictures.

`frame` first asks a key to `measure` the points that it needs, beside the picture or below it in a
given width. Then it tells the key to `place` itself in a box, given in fractions of the axes.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, cast

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerLine2D
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.offsetbox import DrawingArea, PackerBase
from matplotlib.text import Text

from ..layout.geometry import Bounds
from .canvas import Canvas
from .path_line import PathLine
from .styler import size_in_points
from .theme import small_font

Shrink: TypeAlias = Callable[[Any, str, Any], None]
"""Given an artist, a property and its full size, makes it shrink with the axes."""

# In small font sizes: the room under a picture for a colour bar, or for two rows of a legend.
KEY_HEIGHT = 4.4
_MOST_LEGEND_ROWS = 16
_LEAST_ABREAST = 2  # In narrow axes, a legend below shrinks rather than becoming one tall column.
_USUAL_ABREAST = 4
_BRACKET_POINTS, _BRACKET_DEPTH = 0.6, 0.2  # Its line's width, and in font sizes its depth.
# In font sizes: around a legend, between its columns, and between an entry's samples and its text.
_BORDER, _COLUMN_GAP, _TEXT_GAP = 0.3, 1.2, 0.5
_SAMPLE_GAP, _SAMPLE_PITCH = 0.45, 0.9  # Between the samples of one entry, across and down.
# The least and greatest sizes of a sample, in font sizes: it must be seen, and fit in its row.
_SAMPLE_SIZES = {"linewidth": (0, 0.45), "markersize": (0.45, 0.85), "markeredgewidth": (0, 0.12)}


class _SampleHandler(HandlerLine2D):
    """Shows paths as they are on the board, each with its marker and an arrowhead."""

    def __init__(self, alike: Mapping[Line2D, Sequence[PathLine]], columns: int, ink: str) -> None:
        super().__init__(numpoints=2)
        self._alike, self._columns, self._ink = alike, columns, ink
        self.samples: list[tuple[PathLine, Line2D, Line2D]] = []

    def legend_artist(self, legend: Any, orig_handle: Any, fontsize: Any, handlebox: Any) -> Any:
        """Put the samples of one entry in rows, and enlarge its box to hold them."""
        lines = self._alike.get(orig_handle, [orig_handle])
        rows, columns = _block(len(lines), self._columns)
        across, down = handlebox.width + _SAMPLE_GAP * fontsize, _SAMPLE_PITCH * fontsize
        shafts = []
        for at, line in enumerate(lines):
            shafts.append(super().legend_artist(legend, line, fontsize, handlebox))
            shift = at % columns * across, ((rows - 1) / 2 - at // columns) * down
            for part in self.samples[-1][1:]:
                part.set_data(np.add(part.get_xydata(), shift).T)
        handlebox.width += (columns - 1) * across
        if rows > 1:  # A bracket ties the rows to their label.
            x = handlebox.width + np.array([1, 2, 2, 1]) * _BRACKET_DEPTH * fontsize
            y = handlebox.height / 2 + np.array([1, 1, -1, -1]) * rows * down / 2
            bracket = Line2D(x, y, color=self._ink, linewidth=_BRACKET_POINTS, gid="bracket")
            handlebox.add_artist(bracket)
        if max(map(len, self._alike.values())) > self._columns:  # Keep all the labels in line.
            handlebox.width += 2 * _BRACKET_DEPTH * fontsize
        handlebox.height += (rows - 1) * down
        handlebox.ydescent += (rows - 1) * down / 2
        return shafts[0]

    def create_artists(self, legend: Any, orig_handle: Any, *box: Any) -> list[Artist]:
        shaft = cast(Line2D, super().create_artists(legend, orig_handle, *box)[0])
        shaft.set(markevery=[0], snap=False)
        head = Line2D(*np.asarray(shaft.get_data())[:, -1:])
        head.update_from(shaft)
        head.set(marker=MarkerStyle(">", joinstyle="round"), snap=False, path_effects=[])
        self.samples.append((orig_handle, shaft, head))
        return [shaft, head]


def _block(count: int, most_columns: int) -> tuple[int, int]:
    """The fewest rows for so many things, and then the fewest columns."""
    rows = math.ceil(count / most_columns)
    return rows, math.ceil(count / rows)


class LegendKey:
    """An ordinary matplotlib legend. Paths with one label share an entry, with a sample of each."""

    def __init__(
        self,
        canvas: Canvas,
        handles: Sequence[Line2D],
        handle_length: float,
        true_widths: Sequence[float] = (),
    ) -> None:
        """`true_widths` has a width for each handle, in data units, to show to scale."""
        entries: defaultdict[object, list[Any]] = defaultdict(list)
        for handle in handles:
            entries[handle.get_label() if isinstance(handle, PathLine) else handle].append(handle)
        self._alike = {lines[0]: lines for lines in entries.values()}
        self._canvas, self._handles, self._handle_length = canvas, list(self._alike), handle_length
        self._true_widths = true_widths

    def _columns(self, labels: list[str], beside: bool, room: float) -> tuple[int, int]:
        """The number of columns of entries, and the most samples side by side in an entry."""
        counts = np.array(list(map(len, self._alike.values())))
        if beside:
            abreast = math.ceil(counts.max() / _MOST_LEGEND_ROWS)
            rows = sum(_block(count, abreast)[0] for count in counts)
            return min(math.ceil(rows / _MOST_LEGEND_ROWS), len(labels)), abreast
        # In font sizes from here. The last column needs no space after it.
        room = room / small_font() + _COLUMN_GAP - 2 * _BORDER
        texts = np.array([self._canvas.fonts.width(label, bold=False) for label in labels])
        texts += _TEXT_GAP + _COLUMN_GAP - _SAMPLE_GAP
        sample = self._handle_length + _SAMPLE_GAP
        abreast = max(_LEAST_ABREAST, int((room / min(len(labels), 2) - texts.max()) / sample))
        abreast = min(abreast, max(_USUAL_ABREAST, math.isqrt(counts.max())))
        widths = texts + [sample * _block(count, abreast)[1] for count in counts]
        fitting = (
            count
            for count in range(min(len(labels), int(room / widths.min())), _LEAST_ABREAST, -1)
            if sum(column.max() for column in np.array_split(widths, count)) <= room
        )
        return _block(len(labels), next(fitting, _LEAST_ABREAST))[1], abreast

    def measure(self, beside: bool, room: float) -> tuple[float, float]:
        ax, fonts, parts = self._canvas.ax, self._canvas.fonts, self._canvas.styler.parts
        labels = [fonts.label(str(handle.get_label())) for handle in self._handles]
        ncols, abreast = self._columns(labels, beside, room)
        self._handler = _SampleHandler(self._alike, abreast, self._canvas.theme.muted)
        if ax.get_legend() in parts:  # It was measured before, for another place.
            parts.remove(self._legend)
        # The labels go in afterwards, because a legend drops those that start with "_".
        self._legend: Legend = ax.legend(
            self._handles,
            ["word"] * len(labels),
            loc="center left" if beside else "upper center",
            ncols=ncols,
            numpoints=1,
            frameon=False,
            fontsize=small_font(),
            handler_map={PathLine: self._handler},
            handlelength=self._handle_length,
            handletextpad=_TEXT_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=0.65,
            borderpad=_BORDER,
            borderaxespad=0,
        )
        self._legend.set_gid("key")
        self._canvas.styler.parts.append(self._legend)
        for text, label in zip(self._legend.get_texts(), labels, strict=True):
            text.set(color=self._canvas.theme.ink, **fonts.style())
            fonts.set_text(text, label)
        return size_in_points(self._legend.get_window_extent(), ax)

    def place(self, box: Bounds, shrink: Shrink) -> None:
        self._legend.set_bbox_to_anchor(box)
        # A legend has no size of its own to set: each of its parts has one.
        sizes = {
            PackerBase: ["pad", "sep"],
            DrawingArea: ["width", "height", "ydescent"],
            Line2D: ["xdata", "ydata"],
            Text: ["fontsize"],
        }
        if not (self._handler.samples or self._true_widths):  # Those get their widths below.
            sizes[Line2D] += _SAMPLE_SIZES
        for kind, names in sizes.items():
            for part in self._legend.findobj(kind):
                for name in names:
                    size = vars(part)[name] if name in vars(part) else mpl.artist.getp(part, name)
                    shrink(part, name, np.multiply(size, 1.0))
        for sample, units in zip(self._legend.get_lines(), self._true_widths, strict=False):
            self._canvas.styler.scale(sample, "linewidth", units, least=0.35)
        self._follow_paths()

    def _follow_paths(self) -> None:
        """Keep each path's sample in the style of its line."""
        follow, text = self._canvas.styler.follow, self._legend.get_texts()[0]
        for line, shaft, head in self._handler.samples:
            follow(shaft, "linestyle", line.pattern)
            follow(shaft, "marker", line.get_marker)
            follow(shaft, "alpha", line.get_alpha)
            follow(head, "alpha", line.mark_alpha)
            for sample in (shaft, head):
                for name in ("color", "markerfacecolor", "markeredgecolor"):
                    follow(sample, name, getattr(line, f"get_{name}"))
                for name in _SAMPLE_SIZES:
                    follow(sample, name, partial(_sample_size, line, name, text))


def _sample_size(line: PathLine, name: str, text: Text) -> float:
    if line.is_band and name == "linewidth":
        return 1.1 * float(text.get_fontsize())
    least, most = np.multiply(_SAMPLE_SIZES[name], float(text.get_fontsize()))
    return float(np.clip(getattr(line, f"get_{name}")(), least, most))
