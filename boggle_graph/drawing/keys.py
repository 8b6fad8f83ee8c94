"""Legends and colour bars that `frame` can measure, place and shrink."""

from collections.abc import Sequence
from typing import Protocol

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.legend_handler import HandlerLine2D
from matplotlib.lines import Line2D
from matplotlib.offsetbox import DrawingArea, HPacker, VPacker
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..board.geometry import Bounds
from .lettering import Lettering
from .scaling import Ruler, size_in_points
from .theme import Theme
from .values import Values, with_minus

_MOST_LEGEND_ROWS = 16
# In units of font.size: the room under a picture for a colour bar, or for two rows of a legend.
KEY_HEIGHT = 3.96


class Key(Protocol):
    """Something in the margin that explains a picture."""

    def add_to(self, ax: Axes, theme: Theme, beside: bool, room: float) -> tuple[float, float]:
        """Say how many points it needs beside the picture, or below it in `room` points."""

    def place(self, box: Bounds, ruler: Ruler) -> None:
        """Move into a box, given in fractions of the axes, and follow the ruler from now on."""


class LegendKey:
    """An ordinary matplotlib legend."""

    def __init__(
        self,
        handles: Sequence[Line2D],
        lettering: Lettering,
        handler: HandlerLine2D,
        handle_length: float,
        *,
        sizes_lines: bool = True,
    ) -> None:
        self._sizes_lines = sizes_lines
        self._handle_length = handle_length
        self._handles, self._lettering, self._handler = handles, lettering, handler
        self._labels = [lettering.label(str(handle.get_label())) for handle in handles]

    def add_to(self, ax: Axes, theme: Theme, beside: bool, room: float) -> tuple[float, float]:
        count = len(self._labels)
        ncols = -(-count // _MOST_LEGEND_ROWS)
        if not beside:
            widest = max(map(self._lettering.width, self._labels))
            entry = (self._handle_length + 1.2 + widest) * mpl.rcParams["font.size"]
            # A slightly smaller legend is better than one with a straggling row.
            rows = -(-count // max(2, int(1.25 * room / entry)))
            ncols = -(-count // rows)
        # The labels go in afterwards, because a legend drops those that start with "_".
        self._legend = ax.legend(
            self._handles,
            ["word"] * count,
            loc="center left" if beside else "upper center",
            ncols=ncols,
            frameon=False,
            handler_map={Line2D: self._handler},
            handlelength=self._handle_length,
            handletextpad=0.5,
            columnspacing=1.4,
            labelspacing=0.65,
            borderpad=0.3,
            borderaxespad=0,
        )
        self._legend.set_gid("key")
        for text, label in zip(self._legend.get_texts(), self._labels, strict=True):
            text.set(text=label, color=theme.ink, **self._lettering.style())
        return size_in_points(self._legend.get_window_extent(), ax)

    def place(self, box: Bounds, ruler: Ruler) -> None:
        self._legend.set_bbox_to_anchor(box)
        # A legend has no size of its own to set: each of its parts has one.
        for part in self._legend.findobj():
            if isinstance(part, HPacker | VPacker):
                sizes = {"pad": part.pad, "sep": part.sep}
            elif isinstance(part, DrawingArea):
                sizes = {"width": part.width, "height": part.height}
            else:
                continue
            for name, size in sizes.items():
                ruler.bind(part, name, size)
        weights = ("linewidth", "markersize", "markeredgewidth") if self._sizes_lines else ()
        for line in self._legend.findobj(Line2D):
            for name in ("xdata", "ydata", *weights):
                ruler.bind(line, name, np.multiply(getattr(line, f"get_{name}")(), 1.0))
        for text in self._legend.get_texts():
            ruler.bind(text, "fontsize", text.get_fontsize())


class ColorbarKey:
    """An ordinary matplotlib colour bar, in inset axes."""

    def __init__(self, colors: ScalarMappable, label: str, *, whole_numbers: bool) -> None:
        self._colors, self._label, self._whole_numbers = colors, label, whole_numbers
        self._lettering = Lettering([label])

    def add_to(self, ax: Axes, theme: Theme, beside: bool, room: float) -> tuple[float, float]:
        self._ax, self._theme, self._beside = ax, theme, beside
        self._font_size = size = 0.9 * mpl.rcParams["font.size"]
        digits = max(3, *(len(f"{limit:,.0f}") for limit in self._colors.get_clim()))
        digits += 0 if self._whole_numbers else 4
        length = max(8, self._lettering.regular_width(self._label)) * size
        thickness = (
            (3.6 + 0.65 * digits) * size if beside else KEY_HEIGHT * mpl.rcParams["font.size"]
        )
        self._bar_share = size / thickness
        return (thickness, length) if beside else (length, thickness)

    def place(self, box: Bounds, ruler: Ruler) -> None:
        left, bottom, width, height = box
        if self._beside:
            bar = left, bottom + 0.12 * height, self._bar_share * width, 0.76 * height
        else:
            thickness = self._bar_share * height
            bar = left + 0.2 * width, bottom + height - thickness, 0.6 * width, thickness
        colorbar = self._ax.figure.colorbar(
            self._colors,
            cax=self._ax.inset_axes(bar, gid="key"),
            orientation="vertical" if self._beside else "horizontal",
            ticks=MaxNLocator(5, integer=self._whole_numbers, steps=[1, 2, 5, 10]),
            format=FuncFormatter(_whole_tick) if self._whole_numbers else None,
            extend=_ends_passed(self._colors),
        )
        lettering = self._lettering
        # This label stays as typed, but a later `set_label` may hold a formula.
        style = lettering.style()
        style["parse_math"] = "$" not in self._label
        colorbar.set_label(lettering.shown(self._label), color=self._theme.muted, **style)
        colorbar.ax.spines[:].set_visible(False)
        colorbar.ax.minorticks_off()
        colorbar.ax.tick_params(length=0, pad=3, labelcolor=self._theme.muted)
        axis = colorbar.ax.yaxis if self._beside else colorbar.ax.xaxis
        ruler.bind(axis, "labelpad", 5.0)
        for text in (axis.label, axis.get_offset_text(), *axis.get_ticklabels()):
            ruler.bind(text, "fontsize", self._font_size)


def _whole_tick(value: float, _position: int) -> str:
    return with_minus(f"{value:z,.10g}")


def _ends_passed(colors: ScalarMappable) -> str:
    """The ends of the bar that get a point, because some numbers lie beyond them."""
    values: Values = np.ma.compressed(np.ma.asarray(colors.get_array()))
    low, high = colors.get_clim()
    return ("neither", "min", "max", "both")[int((values < low).any() + 2 * (values > high).any())]
