"""The keys of pictures: legends and colour bars.

`frame` first asks a key to `measure` the points that it needs, beside the picture or below it in a
given width. Then it tells the key to `place` itself in a box, given in fractions of the axes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias, cast

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.legend_handler import HandlerLine2D
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.offsetbox import DrawingArea, PackerBase
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..board.geometry import Bounds
from .canvas import Canvas
from .path_line import PathLine
from .styler import size_in_points
from .theme import small_font
from .values import Values, with_minus

Shrink: TypeAlias = Callable[[Any, str, Any], None]
"""Given an artist, a property and its full size, makes it shrink with the axes."""

# In small font sizes: the room under a picture for a colour bar, or for two rows of a legend.
KEY_HEIGHT = 4.4
_MOST_LEGEND_ROWS = 16
# The least and greatest sizes of a sample, in font sizes: it must be seen, and fit in its row.
_SAMPLE_SIZES = {"linewidth": (0, 0.45), "markersize": (0.45, 0.85), "markeredgewidth": (0, 0.12)}


class _SampleHandler(HandlerLine2D):
    """Shows a path as it is on the board, with a marker and an arrowhead, and follows its style."""

    def __init__(self) -> None:
        super().__init__(numpoints=2)
        self.samples: list[tuple[PathLine, Line2D, Line2D]] = []

    def create_artists(self, legend: Any, orig_handle: Any, *box: Any) -> list[Artist]:
        shaft = cast(Line2D, super().create_artists(legend, orig_handle, *box)[0])
        shaft.set(markevery=[0], snap=False)
        head = Line2D(*np.asarray(shaft.get_data())[:, -1:])
        head.update_from(shaft)
        head.set(marker=MarkerStyle(">", joinstyle="round"), snap=False, path_effects=[])
        self.samples.append((orig_handle, shaft, head))
        return [shaft, head]


class LegendKey:
    """An ordinary matplotlib legend."""

    def __init__(
        self,
        canvas: Canvas,
        handles: Sequence[Line2D],
        handle_length: float,
        true_widths: Sequence[float] = (),
    ) -> None:
        """`true_widths` has a width for each handle, in data units, to show to scale."""
        self._canvas, self._handles, self._handle_length = canvas, handles, handle_length
        self._true_widths, self._handler = true_widths, _SampleHandler()

    def measure(self, beside: bool, room: float) -> tuple[float, float]:
        ax, fonts = self._canvas.ax, self._canvas.fonts
        labels = [fonts.label(str(handle.get_label())) for handle in self._handles]
        ncols = -(-len(labels) // _MOST_LEGEND_ROWS)
        if not beside:
            # As many columns as fit, and then as few as give the same number of rows.
            usual = float(np.mean([fonts.width(label, bold=False) for label in labels]))
            entry = (self._handle_length + 0.5 + usual + 1.2) * small_font()
            rows = -(-len(labels) // max(2, int((room + 0.6 * small_font()) / entry)))
            ncols = -(-len(labels) // rows)
        # The labels go in afterwards, because a legend drops those that start with "_".
        self._legend = ax.legend(
            self._handles,
            ["word"] * len(labels),
            loc="center left" if beside else "upper center",
            ncols=ncols,
            numpoints=1,
            frameon=False,
            fontsize=small_font(),
            handler_map={PathLine: self._handler},
            handlelength=self._handle_length,
            handletextpad=0.5,
            columnspacing=1.2,
            labelspacing=0.65,
            borderpad=0.3,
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
            DrawingArea: ["width", "height"],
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


class ColorbarKey:
    """An ordinary matplotlib colour bar, in inset axes."""

    def __init__(
        self, canvas: Canvas, colors: ScalarMappable, label: str, is_integral: bool
    ) -> None:
        self._canvas, self._colors, self._label, self._is_integral = (
            canvas,
            colors,
            label,
            is_integral,
        )
        self._font_size = small_font()

    def measure(self, beside: bool, room: float) -> tuple[float, float]:
        digits = max(3, *(len(f"{limit:,.0f}") for limit in self._colors.get_clim()))
        digits += 0 if self._is_integral else 4
        length = max(8, self._canvas.fonts.width(self._label, bold=False)) * self._font_size
        thickness = 3.6 + 0.65 * digits if beside else KEY_HEIGHT  # In font sizes.
        self._beside, self._bar_share = beside, 1 / thickness
        thickness *= self._font_size
        return (thickness, length) if beside else (length, thickness)

    def place(self, box: Bounds, shrink: Shrink) -> None:
        ax, fonts, muted = self._canvas.ax, self._canvas.fonts, self._canvas.theme.muted
        left, bottom, width, height = box
        if self._beside:
            bar = left, bottom + 0.12 * height, self._bar_share * width, 0.76 * height
        else:
            thickness = self._bar_share * height
            bar = left + 0.2 * width, bottom + height - thickness, 0.6 * width, thickness
        is_linear = type(self._colors.norm) is Normalize
        colorbar = ax.figure.colorbar(
            self._colors,
            cax=ax.inset_axes(bar, gid="key"),
            orientation="vertical" if self._beside else "horizontal",
            ticks=MaxNLocator(5, integer=self._is_integral, steps=[1, 2, 5, 10])
            if is_linear
            else None,
            format=FuncFormatter(_integer_tick) if self._is_integral else None,
            extend=_ends_passed(self._colors),
        )
        self._canvas.styler.parts.append(colorbar.ax)
        # This label stays as typed, but a later `set_label` may hold a formula.
        style: dict[str, Any] = fonts.style() | {"parse_math": "$" not in self._label}
        axis = colorbar.ax.yaxis if self._beside else colorbar.ax.xaxis
        colorbar.set_label("", color=muted, **style)
        fonts.set_text(axis.label, self._label)
        colorbar.ax.spines[:].set_visible(False)
        colorbar.ax.minorticks_off()
        colorbar.ax.tick_params(length=0, pad=3, labelcolor=muted)
        shrink(axis, "labelpad", 5.0)
        for text in (axis.label, axis.get_offset_text(), *axis.get_ticklabels()):
            shrink(text, "fontsize", self._font_size)


def _integer_tick(value: float, _position: int) -> str:
    return with_minus(f"{value:z,.10g}")


def _ends_passed(colors: ScalarMappable) -> str:
    """The ends of the bar that get a point, because some numbers lie beyond them."""
    values: Values = np.ma.compressed(np.ma.asarray(colors.get_array()))
    low, high = colors.get_clim()
    return ("neither", "min", "max", "both")[int((values < low).any() + 2 * (values > high).any())]
