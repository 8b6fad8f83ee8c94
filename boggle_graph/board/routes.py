"""The course of a line from one tile to another, and ways to trim, shift and point such lines."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from .bends import parabola
from .geometry import LONGEST_MOVE, Geometry, Points

_ARC_POINTS = 33


def route(board: Geometry, start: Hashable, end: Hashable) -> list[Points]:
    """The lines from the centre of one tile to that of another.

    There is one line, or two for a step across the seam of a torus: the first leaves the board,
    and the second comes in from the other side. The way back has the same course.
    """
    if board.index[start] > board.index[end]:
        return [line[::-1] for line in route(board, end, start)[::-1]]
    a, b = board.centre(start), board.centre(end)
    if start == end:
        return [a + _loop((board.radius + 0.27) * board.unit)]
    if board.grid and np.hypot(*(b - a)) < LONGEST_MOVE:
        return [np.array([a, b])]
    if board.grid and board.wraps:
        cells = board.grid.cells
        if step := board.grid.step(cells[start], cells[end]):
            return [np.array([a, a + step]), np.array([b - step, b])]
    if bend := board.bends.get((board.index[start], board.index[end])):
        ends = np.array([a, b]) @ [1, 1j]
        return [_as_points(parabola(ends, bend * board.unit, np.linspace(0, 1, _ARC_POINTS)))]
    return [np.array([a, b])]


def _loop(length: float) -> Points:
    """A self-loop from the origin. On a grid it points between the steps to other tiles."""
    share = np.linspace(0, 1, _ARC_POINTS)
    return _as_points(length * np.sin(np.pi * share) ** 0.5 * np.exp(1j * (0.95 * share - 1.65)))


def _as_points(numbers: Any) -> Points:
    return np.column_stack([numbers.real, numbers.imag])


def length_of(line: Points) -> float:
    return float(np.hypot(*np.diff(line, axis=0).T).sum())


def shifted(line: Points, distance: float) -> Points:
    """A parallel line, this far to the left."""
    dx, dy = np.gradient(line, axis=0).T
    parallel: Points = line + distance * np.column_stack([-dy, dx]) / np.hypot(dx, dy)[:, None]
    return parallel


def trimmed(line: Points, start: float, end: float) -> Points:
    """The line without these lengths at its ends. Something of it is always left."""
    reached = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    share = min(1, 0.9 * reached[-1] / (start + end or 1))
    first, last = start * share, reached[-1] - end * share
    stops = [first, *reached[(reached > first) & (reached < last)], last]
    return np.column_stack([np.interp(stops, reached, axis) for axis in line.T])


def arrowhead(line: Points, length: float, width: float, notch: float = 0) -> Points:
    """A triangle whose first corner is the end of the line. A notch in its base makes it a dart."""
    tip, base = line[-1], trimmed(line, 0, length)[-1]
    forward = (tip - base) / np.hypot(*(tip - base))
    side = np.array([-forward[1], forward[0]]) * width / 2
    back = tip - forward * length
    notches = [back + forward * length * notch] if notch else []
    return np.array([tip, back + side, *notches, back - side])


def arc(centre: Points, radius: float, angle: float = 0.0, sweep: float = 2 * np.pi) -> Points:
    """A circle, or the part of one that goes anticlockwise from an angle."""
    points = radius * np.exp(1j * (angle + np.linspace(0, sweep, 3 + int(8 * sweep))))
    return centre + _as_points(points)
