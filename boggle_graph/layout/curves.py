"""Measuring, trimming and shifting lines. A line is an array of the points along it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.complex128]
Lengths: TypeAlias = NDArray[np.float64]


def as_xy(points: Any) -> Lengths:
    """A row of x and y for each point, which is the form that other libraries take."""
    return np.column_stack([np.real(points), np.imag(points)])


def corners(points: Any, margin: complex = 0) -> Points:
    """The lower left and upper right corners of the rectangle around points, plus a margin."""
    xy = as_xy(points)
    return np.array([complex(*xy.min(axis=0)) - margin, complex(*xy.max(axis=0)) + margin])


def size_of(points: Any) -> complex:
    """The width and height of the rectangle around points."""
    return complex(*np.ptp(as_xy(points), axis=0))


def at_least(*sizes: complex) -> complex:
    """The smallest size that is as wide and as high as each of these."""
    return size_of([0, *sizes])


def overflow(size: complex, room: complex) -> float:
    """The factor by which `size` is too large for `room`, or 1 if it fits."""
    return max(1, size.real / room.real, size.imag / room.imag)


def side_by_side(widths: Lengths) -> Any:
    """The middle of each of these widths, when they lie in a row that is centred on 0."""
    return widths.cumsum() - (widths + widths.sum()) / 2


def _distances_along(line: Points) -> Lengths:
    return np.append(0, abs(np.diff(line)).cumsum())


def length_of(line: Points) -> float:
    return float(_distances_along(line)[-1])


def points_along(line: Points, spacing: float) -> Points:
    """Evenly spaced points from one end of a line to the other, at most `spacing` apart."""
    reached = _distances_along(line)
    return np.interp(np.linspace(0, reached[-1], 2 + int(reached[-1] / spacing)), reached, line)


def shifted(line: Points, distance: float) -> Points:
    """A parallel line, this far to the left."""
    forward = np.gradient(line)
    return np.asarray(line + 1j * distance * forward / abs(forward))


def trimmed(line: Points, start: float, end: float) -> Points:
    """The line with these lengths cut off its two ends. At least a tenth of it is always left."""
    reached = _distances_along(line)
    share = min(1, 0.9 * reached[-1] / (start + end or 1))
    first, last = start * share, reached[-1] - end * share
    stops = [first, *reached[(reached > first) & (reached < last)], last]
    return np.asarray(np.interp(stops, reached, line))


def short_of_ghosts(route: list[Points], gap: float) -> list[Points]:
    """A route whose lines stop `gap` short of the copies of tiles outside the board.

    Only a step that wraps around the board has such copies. See `Geometry.route`.
    """
    return [trimmed(route[0], 0, gap), trimmed(route[1], gap, 0)] if route[1:] else route


def arrowhead(line: Points, length: float, width: float, notch: float = 0) -> Points:
    """The corners of an arrowhead: its tip at the end of the line, and then its base.

    `notch` is the depth of a notch in the middle of the base, as a share of the length.
    """
    tip = complex(line[-1])
    forward = tip - complex(trimmed(line, 0, length)[-1])
    base = np.array([0.5j * width, notch * length, -0.5j * width]) - length
    return np.append(tip, tip + forward / abs(forward) * base)
