"""Sizes and colours that are brought up to date each time a picture is drawn.

Matplotlib sizes fonts and lines in points, so when the axes shrink, letters spill out of their
tiles. It also has no way to give an arrowhead the colour of its line. The styler is an invisible
artist that is drawn first, and sets such properties to suit the picture as it is at that moment.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakSet

import numpy as np
from matplotlib.artist import Artist, getp
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..messages import warn
from .theme import READABLE_POINTS, small_font, title_font

_SMALLEST_PRINT = 5.0  # In points. Journals refuse smaller text.
_FONT_STEP = 1.2  # The ratio between matplotlib's named font sizes.
_warned_figures: WeakSet[Any] = WeakSet()


class Styler(Artist):
    """Updates properties just before each drawing. It skips any that the user has changed."""

    def __init__(self, ax: Axes, unit: float) -> None:
        """`unit` is the length, in data coordinates, in which sizes will be given."""
        super().__init__()
        self._ax, self._unit = ax, unit
        # For each (artist, property name), the function that says what the property should be, and
        # the value that it had after the last update.
        self._sources: dict[tuple[Any, str], Any] = {}
        self._values: dict[tuple[Any, str], Any] = {}
        self._small_font, self._title_font = small_font(), title_font()
        self.full_size = 1 + 1j
        """The size of the axes, in points, below which `shrink` makes things smaller."""
        self.is_for_print = True
        """Whether to warn of text that is too small for print."""
        self.hint = ""
        """What that warning advises, if the usual advice does not suit the picture."""
        self.parts: list[Artist] = []
        """The picture's artists, which are removed when another picture takes its place."""
        ax.add_artist(self).set(zorder=-np.inf, clip_on=False)

    def follow(self, artist: Any, name: str, source: Callable[..., Any], *arguments: Any) -> None:
        """Keep a property equal to `source(*arguments)`.

        Do not pass a lambda as `source`, because the figure could then not be pickled.
        """
        self._sources[artist, name] = partial(source, *arguments)
        self._values[artist, name] = _get(artist, name)

    def scale(self, artist: Any, length: Any, least: float = 0, name: str = "linewidth") -> None:
        """Keep a size equal to a length in the picture, but never less than `least` points."""
        self.follow(artist, name, self._scaled, length, least)

    def shrink(self, artist: Any, *names: str) -> None:
        """Make sizes smaller than they are now whenever the axes are smaller than `full_size`.

        By default this is the font size. A size that already follows something is left alone.
        """
        for name in names or ["fontsize"]:
            if (artist, name) not in self._sources:
                self.follow(artist, name, self.shrunk, _get(artist, name))

    def fit_title(self, title: Text, width: float) -> None:
        """Shrink a title if it would be wider than its panel.

        `width` is the title's width, as a multiple of its font size.
        """
        self.follow(title, "fontsize", self._title_size, width)

    def refresh(self, renderer: Any = None) -> None:
        """Set all the properties now."""
        start, end = self._ax.transData.transform([(0, 0), (self._unit, self._unit)])
        self._points_per_unit = min(abs(end - start)) * 72 / self._ax.figure.dpi
        self._sources = {
            key: source
            for key, source in self._sources.items()
            # Most values are the very same object, which is much quicker to check.
            if (value := _get(*key)) is self._values[key]
            or np.array_equal(value, self._values[key])
        }
        for (artist, name), source in self._sources.items():
            getattr(artist, f"set_{name}", partial(setattr, artist, name))(source())
        # Read the values back only after all are set, because setting an alpha changes the colours
        # too.
        self._values = {key: _get(*key) for key in self._sources}

    # A layout engine measures the artists before anything is drawn, so their sizes are set then.
    get_tightbbox = refresh

    def draw(self, renderer: Any) -> None:
        self.refresh()
        figure = self._ax.figure.canvas.figure
        sizes = (
            float(text.get_fontsize())
            for text in [*self.parts, *(artist for artist, _ in self._sources)]
            if isinstance(text, Text) and text.get_visible() and text.get_text()
        )
        size = min(sizes, default=_SMALLEST_PRINT)
        if self.is_for_print and size < _SMALLEST_PRINT - 0.05 and figure not in _warned_figures:
            _warned_figures.add(figure)
            # The margins do not grow with the picture, so ask for a little more than the ratio.
            hint = self.hint or (
                f"make the figure or that panel {_SMALLEST_PRINT / size + 0.1:.1f} times as large, "
                "leave out the legend, or draw fewer tiles, words or panels"
            )
            warn(
                f"some text in this figure is {size:.1f} pt, too small to read in print", hint=hint
            )

    def shrunk(self, points: Any) -> Any:
        size, full = in_points(self._ax.bbox, self._ax), self.full_size
        return np.multiply(points, min(1.0, max(size.real / full.real, size.imag / full.imag)))

    def font_size(self, length: float, most: float) -> float:
        """The largest standard font size that fits a length in the picture.

        Using only standard sizes keeps the number of different sizes in a figure small. They are
        the size of small text, divided by 1.2 any number of times, and the size of titles,
        multiplied by 1.2 any number of times. Small text may grow to the length `most` to reach a
        standard size.
        """
        size, room = length * self._points_per_unit, most * self._points_per_unit
        if size >= self._title_font:
            return _step_within(size, self._title_font)
        return min(
            room, self._small_font, max(_step_within(room, self._small_font), READABLE_POINTS)
        )

    def _scaled(self, length: Any, least: float) -> Any:
        return np.maximum(length * self._points_per_unit, least)

    def _title_size(self, width: float) -> float:
        return min(self._title_font, room_of(self._ax).real / width)


def in_points(box: Any, ax: Axes) -> complex:
    """The size in points of a box that is given in pixels."""
    return complex(*box.size * 72 / ax.figure.dpi)


def room_of(ax: Axes) -> complex:
    """The size, in points, of the space for the axes, before their aspect ratio shrinks them."""
    return in_points(ax.get_position(original=True).transformed(ax.figure.transSubfigure), ax)


def _get(artist: Any, name: str) -> Any:
    """A property of an artist. A few are plain attributes, with no methods to get and set them."""
    return getattr(artist, name) if hasattr(artist, name) else getp(artist, name)


def _step_within(size: float, standard: float) -> float:
    """The largest size up to `size` that is `standard` times a whole power of `_FONT_STEP`."""
    return standard * _FONT_STEP ** math.floor(math.log(size / standard, _FONT_STEP))
