"""Sizes that follow the picture.

Matplotlib gives fonts and lines a size in points, so they keep it when the axes shrink, and
letters spill out of their tiles. A ruler is an invisible artist that is drawn first, and sets
those sizes to suit the axes as they are at that moment.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import BboxBase


@dataclass
class _Size:
    read: Callable[[], Any]
    write: Callable[[Any], object]
    amount: Any
    least: float
    most: float
    last: Any

    def apply(self, factor: float) -> None:
        size = self.amount * factor
        self.write(min(max(size, self.least), self.most * factor) if self.least else size)
        self.last = self.read()


class Ruler(Artist):
    """Keeps sizes that are given in data units true."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self._ax = ax
        self._sizes: list[_Size] = []
        self._factor: float | None = None
        ax.add_artist(self)
        self.set(zorder=-np.inf, clip_on=False)

    def factor(self) -> float:
        """Points per data unit."""
        (x0, y0), (x1, y1) = self._ax.transData.transform([(0, 0), (1, 1)])
        return float(min(abs(x1 - x0), abs(y1 - y0)) * 72 / self._ax.figure.dpi)

    def bind(
        self, artist: Any, name: str, amount: Any, *, least: float = 0, most: float = np.inf
    ) -> None:
        """Keep a property, such as "fontsize", at `amount` units but at least `least` points.

        To reach those points it grows to no more than `most` units.
        """
        if hasattr(artist, f"get_{name}"):
            read, write = getattr(artist, f"get_{name}"), getattr(artist, f"set_{name}")
        else:
            read, write = partial(getattr, artist, name), partial(setattr, artist, name)
        self._sizes.append(_Size(read, write, amount, least, most, read()))
        self._factor = None

    def refresh(self) -> None:
        """Bring the sizes up to date. One that the user has set is theirs from then on."""
        factor = self.factor()
        if factor != self._factor:
            self._factor = factor
            self._sizes = [size for size in self._sizes if np.array_equal(size.read(), size.last)]
            for size in self._sizes:
                size.apply(factor)

    def draw(self, renderer: Any) -> None:
        self.refresh()

    def get_tightbbox(self, renderer: Any = None) -> None:
        # Layout engines measure the artists before anything is drawn.
        self.refresh()


class MarginRuler(Ruler):
    """Keeps legends and notes at their size in points, unless the axes get too small for it."""

    def __init__(self, ax: Axes, full_size: tuple[float, float]) -> None:
        super().__init__(ax)
        self._full_size = full_size

    def factor(self) -> float:
        """The share of their full size at which they fit."""
        shares = np.divide(size_in_points(self._ax.bbox, self._ax), self._full_size)
        return float(min(1, max(shares)))


def size_in_points(box: BboxBase, ax: Axes) -> tuple[float, float]:
    """The width and height of a box that is given in pixels."""
    return box.width * 72 / ax.figure.dpi, box.height * 72 / ax.figure.dpi


def ruler_of(ax: Axes) -> Ruler:
    """The axes' ruler for data units, made on first use."""
    return next((child for child in ax.artists if type(child) is Ruler), None) or Ruler(ax)
