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

from ..errors import warn
from .theme import READABLE_POINTS, small_font, title_font

_SMALLEST_PRINT = 5.0  # In points. Journals refuse smaller text.
_warned: WeakSet[Any] = WeakSet()


@dataclass
class _Link:
    """A property that follows a source. If it no longer reads as it last did, the user set it."""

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
        self._points_per_unit = 1.0
        self._small_font, self._title_font = small_font(), title_font()
        self.is_for_print = True
        """Whether to warn of text that is too small for print."""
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
        self._links.append(_Link(read, write, source, read()))

    def scale(self, artist: Any, name: str, units: Any, *, least: float = 0) -> None:
        """Keep a size at so many data units, but at `least` so many points."""
        self.follow(artist, name, partial(self._scaled, units, least))

    def font(self, text: Text, units: float, *, most: float | None = None) -> None:
        """Keep text at the largest standard size within so many data units.

        The standard sizes are that of small text, that of titles, and steps of 1.2 above that, so
        a figure has few. To reach the size of small text, this may take up to `most` units.
        """
        self.follow(text, "fontsize", partial(self._font_size, units, most or units))

    def shrink(self, artist: Any, name: str, points: Any, needs: tuple[float, float]) -> None:
        """Keep a size at so many points, or less in axes that are smaller than it `needs`."""
        self.follow(artist, name, partial(self._shrunk, points, needs))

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
        texts = [
            t for part in self.parts for t in part.findobj(Text) if t.get_visible() and t.get_text()
        ]
        size = min((float(text.get_fontsize()) for text in texts), default=_SMALLEST_PRINT)
        if size < _SMALLEST_PRINT - 0.05 and figure not in _warned:
            _warned.add(figure)
            warn(
                f"some text in this figure is {size:.1f} pt, too small to read in print; make the "
                f"figure or that panel {_SMALLEST_PRINT / size:.1f} times as large, or draw fewer "
                "tiles, words or panels"
            )

    def get_tightbbox(self, renderer: Any = None) -> None:
        # Layout engines measure the artists before anything is drawn.
        self.refresh()

    def _scaled(self, units: Any, least: float) -> Any:
        return np.maximum(units * self._points_per_unit, least)

    def _font_size(self, units: float, most: float) -> float:
        size = units * self._points_per_unit
        if size >= self._title_font:
            return float(
                self._title_font * 1.2 ** math.floor(math.log(size / self._title_font, 1.2))
            )
        room = most * self._points_per_unit
        return self._small_font if room >= self._small_font else min(room, READABLE_POINTS)

    def _shrunk(self, points: Any, needs: tuple[float, float]) -> Any:
        width, height = size_in_points(self._ax.bbox, self._ax)
        return points * min(1, max(width / needs[0], height / needs[1]))


def size_in_points(box: BboxBase, ax: Axes) -> tuple[float, float]:
    """The width and height of a box that is given in pixels."""
    return box.width * 72 / ax.figure.dpi, box.height * 72 / ax.figure.dpi


def _same(a: Any, b: Any) -> bool:
    return a is b or (
        a == b if isinstance(a, float) and isinstance(b, float) else np.array_equal(a, b)
    )
