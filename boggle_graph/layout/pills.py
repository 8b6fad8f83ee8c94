"""Tiles that are as wide as their names.

A pill is all the points within one radius of its spine, a level line through its centre. So a
circle is a pill whose spine has no length, and a line that ends at the nearest point of a spine
meets the pill just as it would meet a circle. Points are complex numbers, and `spine` is the
length on each side of the centre.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Edge: TypeAlias = tuple[int, int]
Complex: TypeAlias = NDArray[np.complex128]
Lengths: TypeAlias = NDArray[np.float64]


class Pills(NamedTuple):
    """The tiles of a picture of a network, in units of its `Geometry`."""

    radius: float
    spines: Lengths
    courses: Mapping[Edge, Complex] = {}
    """The edges that the layout has led around other tiles, each from its lower number."""


def nearest_on_spine(centre: Any, spine: Any, point: Any) -> Any:
    return centre + np.clip(np.real(point - centre), -spine, spine)


def joining(centres: Complex, spines: Lengths, edge: Edge) -> Complex:
    """The ends of the shortest line between two spines."""
    centres, spines = centres[list(edge)], spines[list(edge)]
    middle = ((centres.real - spines).max() + (centres.real + spines).min()) / 2
    return np.asarray(nearest_on_spine(centres, spines, middle))


def reach(direction: Any, spine: Any, radius: Any) -> Any:
    """How many times `direction` leads from the centre of a pill to its outline."""
    across, up, square = abs(direction.real), abs(direction.imag), abs(direction) ** 2
    with np.errstate(divide="ignore", invalid="ignore"):
        to_end = (across * spine + np.sqrt(radius**2 * square - (up * spine) ** 2)) / square
        return np.where(radius * across < spine * up, radius / up, to_end)


def extent(centres: Complex, spines: Lengths, radius: float) -> complex:
    """The width and height of the rectangle around some pills."""
    width = (centres.real + spines).max() - (centres.real - spines).min()
    return complex(width + 2 * radius, np.ptp(centres.imag) + 2 * radius)


def overflow(size: complex, room: complex) -> float:
    """How many times too large a rectangle is for its room, or 1 if it fits."""
    return max(1, size.real / room.real, size.imag / room.imag)


def points_along(line: Complex, spacing: float) -> Complex:
    """Evenly spaced points from one end of a line to the other, no further apart than this."""
    reached = np.concatenate([[0], abs(np.diff(line)).cumsum()])
    stops = np.linspace(0, reached[-1], 2 + int(reached[-1] / spacing))
    return np.asarray(np.interp(stops, reached, line))
