"""Round tiles that are as wide as their names, and how to pack them so that none overlap.

A pill is made of all the points within one radius of its spine, which is a horizontal line through
its centre. A circle is a pill whose spine has no length. So a line that ends at the nearest point
of a spine meets the pill just as it would meet a circle.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias

import numpy as np

from .curves import Lengths, Points, overflow, size_of

Edge: TypeAlias = tuple[int, int]
"""The numbers of two tiles."""

# A few tiles may overlap if they are much closer together than the rest, because separating them
# would make all the tiles tiny. The layout is scaled by at most this many times the scale that the
# median tile needs.
_MOST_SPREAD = 3.3
_MOST_PAIRS = 10**6  # In a graph with more pairs of tiles, only a sample is measured.
_STRETCHES = (1, 1.4, 2, 3)
_PUSHES = 200


@dataclass(frozen=True, kw_only=True)
class Pills:
    """The places and sizes of round tiles."""

    centres: Points
    spines: Lengths
    """How far each tile's spine reaches to either side of its centre."""
    radius: float = 0.28
    unit: float = 1
    """Multiply a point by this to get back the coordinates in which the positions were given."""
    courses: Mapping[Edge, Points] = field(default_factory=dict)
    """The lines of edges that were routed around tiles. Both directions of an edge are here."""

    def spine_ends(self) -> Points:
        return np.append(self.centres - self.spines, self.centres + self.spines)

    def size(self) -> complex:
        """The width and height of all the tiles and courses."""
        points = np.concatenate([self.spine_ends(), *self.courses.values()])
        return size_of(points) + self.radius * (2 + 2j)

    def nearest(self, points: Any, tiles: Any = slice(None)) -> Any:
        """The point on the spine of each of these tiles that is nearest to the given point."""
        centres, spines = self.centres[tiles], self.spines[tiles]
        return centres + np.clip(np.real(points - centres), -spines, spines)

    def course(self, edge: Edge) -> Points:
        """The line of an edge from `courses`, or else the shortest line between the two spines."""
        tiles = list(edge)
        x, spines = self.centres[tiles].real, self.spines[tiles]
        middle = ((x - spines).max() + (x + spines).min()) / 2
        return self.courses.get(edge, self.nearest(middle, tiles))

    def spaced(
        self, gap: float, steps: Iterable[Edge] = (), step: complex = 0, *, is_strict: bool = False
    ) -> Self:
        """The same layout, scaled so that the closest two tiles have this gap between them.

        The two tiles of each edge in `steps` get the larger gap `step`, which has a horizontal and
        a vertical length. Unless `is_strict` is true, a few tiles that are far too close may
        overlap.
        """
        centres, spines, diameter = self.centres, self.spines, 2 * self.radius
        if len(centres) < 2:
            return self
        rows = np.arange(0, len(centres), 1 + len(centres) ** 2 // _MOST_PAIRS)[:, None]
        needs = np.nanmax(reach(centres[rows] - centres, spines[rows] + spines, diameter + gap), 1)
        scale = needs.max()
        for a, b in steps:
            apart = centres[a] - centres[b]
            length = np.hypot(step.real * apart.real, step.imag * apart.imag) / abs(apart)
            scale = max(scale, reach(apart, spines[a] + spines[b], diameter + length))
        if not is_strict:
            scale = min(scale, _MOST_SPREAD * np.median(needs))
        return replace(self, centres=centres * scale, unit=self.unit / scale)

    def pushed_apart(self, gaps: Lengths) -> Self:
        """The same layout, with crowded tiles moved apart to about the distances in `gaps`."""
        centres, spines = self.centres, self.spines[:, None] + self.spines
        for _ in range(_PUSHES):
            apart = centres[:, None] - centres
            needs = np.nan_to_num(reach(apart, spines, 2 * self.radius + gaps))
            centres = centres + (apart * (needs - 1).clip(0)).sum(axis=1) / 4
        return replace(self, centres=centres)

    def packed(
        self,
        room: complex,
        gap: float,
        steps: Iterable[Edge] = (),
        step: complex = 0,
        *,
        turns: Iterable[complex] = (1, 1j),
    ) -> Self:
        """Stretch or rotate the layout to fit `room`, and space it so that no tiles overlap.

        Wide names need more room horizontally than vertically, so stretching sideways often helps.
        Return the least changed layout that fits. If none fits, return the one that comes closest.
        """
        layouts = (
            replace(self, centres=stretch * turned.real + 1j * turned.imag).spaced(
                gap, steps, step, is_strict=True
            )
            for stretch in _STRETCHES
            for turned in (turn * self.centres for turn in turns)
        )
        return min(layouts, key=lambda layout: overflow(layout.size(), room))


def reach(direction: Any, spine: Any, radius: Any) -> Any:
    """The multiple of `direction` that leads from the centre of a pill to its outline."""
    across, up, square = abs(direction.real), abs(direction.imag), abs(direction) ** 2
    with np.errstate(divide="ignore", invalid="ignore"):
        to_end = (across * spine + np.sqrt(radius**2 * square - (up * spine) ** 2)) / square
        return np.where(radius * across < spine * up, radius / up, to_end)
