"""The key of a heat map. `frame` measures and places it as it does a legend."""

import math
from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.ticker import FuncFormatter, Locator, MaxNLocator

from ..layout.geometry import Bounds
from .canvas import Canvas
from .fonts import Fonts
from .legends import KEY_HEIGHT, Shrink
from .theme import small_font
from .values import Values, with_minus

# In font sizes: the least gap between two ticks' numbers, and the width of a power of ten.
_TICK_GAP, _POWER_WIDTH = 0.4, 2.5


class ColorbarKey:
    """An ordinary matplotlib colour bar, in inset axes."""

    def __init__(
        self, canvas: Canvas, colors: ScalarMappable, label: str, is_integral: bool
    ) -> None:
        self._canvas, self._colors, self._label = canvas, colors, label
        self._is_integral, self._font_size = is_integral, small_font()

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
        colorbar.locator = _SparseTicks(colorbar.locator, fonts)
        colorbar.set_label("", color=muted, **style)
        fonts.set_text(axis.label, self._label)
        colorbar.ax.spines[:].set_visible(False)
        colorbar.ax.minorticks_off()
        colorbar.ax.tick_params(length=0, pad=3, labelcolor=muted)
        shrink(axis, "labelpad", 5.0)
        for text in (axis.label, axis.get_offset_text(), *axis.get_ticklabels()):
            shrink(text, "fontsize", self._font_size)


class _SparseTicks(Locator):
    """Leaves out every second tick of another locator, or more, until their numbers are apart."""

    def __init__(self, locator: Locator, fonts: Fonts) -> None:
        self._locator, self._fonts = locator, fonts

    def __call__(self) -> Any:
        axis: Any = self.axis
        low, high = sorted(axis.get_view_interval())
        self._locator.set_axis(axis)
        ticks = np.asarray(self._locator())
        ticks = ticks[np.isclose(ticks, ticks.clip(low, high), atol=0)]
        is_level = axis.axis_name == "x"
        pixels = axis.axes.transData.transform(np.column_stack([ticks, ticks]))[:, 1 - is_level]
        size = axis.majorTicks[0].label1.get_fontsize() * axis.figure.dpi / 72
        texts = axis.get_major_formatter().format_ticks(ticks) if is_level else []
        # A formula, such as a power of ten, is much shorter than its source.
        widths = [_POWER_WIDTH if "$" in t else self._fonts.width(t, bold=False) for t in texts]
        needed = size * (max(widths, default=1) + _TICK_GAP)
        return ticks[:: max(1, math.ceil(needed / abs(np.diff(pixels)).min(initial=np.inf)))]


def _integer_tick(value: float, _position: int) -> str:
    return with_minus(f"{value:z,.10g}")


def _ends_passed(colors: ScalarMappable) -> str:
    """The ends of the bar that get a point, because some numbers lie beyond them."""
    values: Values = np.ma.compressed(np.ma.asarray(colors.get_array()))
    low, high = colors.get_clim()
    return ("neither", "min", "max", "both")[int((values < low).any() + 2 * (values > high).any())]
