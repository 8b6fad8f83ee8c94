"""Sizes and colours that keep up with the picture.

Matplotlib sizes fonts and lines in points, so when the axes shrink, letters spill out of their
tiles. It also has no way to give an arrowhead the colour of its line. The styler is an invisible
artist that is drawn first, and sets such properties to suit the picture as it is at that moment.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakSet

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import BboxBase

from ..messages import warn
from .theme import READABLE_POINTS, small_font, title_font

_SMALLEST_PRINT = 5.0  # In points. Journals refuse smaller text.
_FONT_STEP = 1.2  # As between matplotlib's named sizes.
_warned: WeakSet[Any] = WeakSet()


@dataclass
class _Link:
    """Keeps an artist's property in step with another value, until the user sets it."""

    read: Callable[[], Any]
    write: Callable[[Any], object]
    source: Callable[[], Any]
    last_read: Any
    last_written: Any = None


class Styler(Artist):
    """Sets properties just before each drawing, except those that the user has set since."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self._ax = ax
        self._links: list[_Link] = []
        self._texts: list[Text] = []  # Some, such as titles and ticks, are not among the parts.
        self._points_per_unit = 1.0
        self._small_font, self._title_font = small_font(), title_font()
        self.is_for_print = True
        """Whether to warn of text that is too small for print."""
        self.cure: str | None = None
        """What that warning advises, if the usual advice does not suit the picture."""
        self.parts: list[Artist] = []
        """The picture's artists, which go when another picture takes its place."""
        ax.add_artist(self)
        self.set(zorder=-np.inf, clip_on=False)

    def follow(self, artist: Any, name: str, source: Callable[[], Any]) -> None:
        """Keep a property at what `source` returns. Figures are pickled, so pass no lambda."""
        if hasattr(artist, f"get_{name}"):
            read, write = getattr(artist, f"get_{name}"), getattr(artist, f"set_{name}")
        else:
            read, write = partial(getattr, artist, name), partial(setattr, artist, name)
        if isinstance(artist, Text):
            self._texts.append(artist)
        self._links.append(_Link(read, write, source, read()))

    def scale(self, artist: Any, name: str, units: Any, *, least: float = 0) -> None:
        """Keep a size at so many data units, but at `least` so many points."""
        self.follow(artist, name, partial(self._scaled, units, least))

    def font(self, text: Text, units: float, *, most: float | None = None) -> None:
        """Keep text at the largest standard size within so many data units.

        The standard sizes are that of small text, that of titles, and steps of 1.2 below and above
        those, so a figure has few. Small text may take up to `most` units, to reach one of them.
        """
        self.follow(text, "fontsize", partial(self._font_size, units, most or units))

    def shrink(self, artist: Any, name: str, points: Any, needs: tuple[float, float]) -> None:
        """Keep a size at so many points, or less in axes that are smaller than it `needs`."""
        self.follow(artist, name, partial(self._shrunk, points, needs))

    def fit_title(self, title: Text, width: float) -> None:
        """Shrink a title of this width, in font sizes, where it would reach the next panel."""
        self.follow(title, "fontsize", partial(self._title_size, width))

    def refresh(self) -> None:
        (x0, y0), (x1, y1) = self._ax.transData.transform([(0, 0), (1, 1)])
        self._points_per_unit = float(min(abs(x1 - x0), abs(y1 - y0)) * 72 / self._ax.figure.dpi)
        self._links = [link for link in self._links if _same(link.read(), link.last_read)]
        for link in self._links:
            if not _same(wanted := link.source(), link.last_written):
                link.write(wanted)
                link.last_written = wanted
        # Read only now, because setting an alpha changes the colours too.
        for link in self._links:
            link.last_read = link.read()

    def draw(self, renderer: Any) -> None:
        self.refresh()
        if self.is_for_print:
            self._warn_of_small_text()

    def _warn_of_small_text(self) -> None:
        figure = self._ax.figure.canvas.figure
        texts = [*self._texts, *(text for part in self.parts for text in part.findobj(Text))]
        sizes = (float(t.get_fontsize()) for t in texts if t.get_visible() and t.get_text())
        size = min(sizes, default=_SMALLEST_PRINT)
        if size < _SMALLEST_PRINT - 0.05 and figure not in _warned:
            _warned.add(figure)
            cure = self.cure or (
                f"make the figure or that panel {_SMALLEST_PRINT / size:.1f} times as large, or "
                "draw fewer tiles, words or panels"
            )
            warn(f"some text in this figure is {size:.1f} pt, too small to read in print; {cure}")

    def get_tightbbox(self, renderer: Any = None) -> None:
        # Layout engines measure the artists before anything is drawn.
        self.refresh()

    def _scaled(self, units: Any, least: float) -> Any:
        return np.maximum(units * self._points_per_unit, least)

    def _font_size(self, units: float, most: float) -> float:
        size = units * self._points_per_unit
        if size >= self._title_font:
            return _step_within(size, self._title_font)
        room = most * self._points_per_unit
        if room <= min(READABLE_POINTS, self._small_font):
            return room
        return min(self._small_font, max(_step_within(room, self._small_font), READABLE_POINTS))

    def _title_size(self, width: float) -> float:
        return min(self._title_font, room_in_points(self._ax)[0] / max(width, 1))

    def _shrunk(self, points: Any, needs: tuple[float, float]) -> Any:
        width, height = size_in_points(self._ax.bbox, self._ax)
        return points * min(1, max(width / needs[0], height / needs[1]))


def _step_within(size: float, standard: float) -> float:
    """The largest size within this one that is a whole number of steps from a standard size."""
    return float(standard * _FONT_STEP ** math.floor(math.log(size / standard, _FONT_STEP)))


def size_in_points(box: BboxBase, ax: Axes) -> tuple[float, float]:
    """The width and height of a box that is given in pixels."""
    return box.width * 72 / ax.figure.dpi, box.height * 72 / ax.figure.dpi


def room_in_points(ax: Axes) -> tuple[float, float]:
    """The width and height that the axes may take, whatever their aspect makes of it."""
    return size_in_points(ax.get_position(original=True).transformed(ax.figure.transSubfigure), ax)


def _same(a: Any, b: Any) -> bool:
    return a is b or (
        a == b if isinstance(a, float) and isinstance(b, float) else np.array_equal(a, b)
    )
