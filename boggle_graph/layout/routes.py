"""The course of a line from one tile to another, and ways to trim, shift and point such lines."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from .bends import parabola
from .geometry import Geometry, Points
from .pills import Complex, joining, reach

_ARC_POINTS = 33
_LOOP_LENGTH = 0.27  # Beyond its tile, in units.


def route(board: Geometry, start: Hashable, end: Hashable) -> list[Points]:
    """The lines from the centre of one tile to that of another.

    There is one line, or two for a step across the seam of a torus: the first leaves the board,
    and the second comes in from the other side. The way back has the same course.
    """
    if board.index[start] > board.index[end]:
        return [line[::-1] for line in route(board, end, start)[::-1]]
    a, b = board.centre(start), board.centre(end)
    if start == end:
        return [a + _loop((board.radius + _LOOP_LENGTH) * board.unit)]
    if board.grid and (lines := board.grid.lines(start, end)):
        return list(map(np.array, lines))
    edge, ends = (board.index[start], board.index[end]), as_complex(np.array([a, b]))
    if board.pills:
        if edge in board.pills.courses:
            return [as_points(board.pills.courses[edge] * board.unit)]
        ends = joining(ends, board.spines[list(edge)] * board.unit, (0, 1))
    if bend := board.bends.get(edge):
        return [as_points(parabola(ends, bend * board.unit, np.linspace(0, 1, _ARC_POINTS)))]
    return [as_points(ends)]


def _loop(length: float) -> Points:
    """A self-loop from the origin. On a grid it points between the steps to other tiles."""
    share = np.linspace(0, 1, _ARC_POINTS)
    return as_points(length * np.sin(np.pi * share) ** 0.5 * np.exp(1j * (0.95 * share - 1.65)))


def as_points(numbers: Any) -> Points:
    return np.column_stack([numbers.real, numbers.imag])


def as_complex(points: Points) -> Complex:
    return np.asarray(points @ [1, 1j])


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
    return centre + as_points(points)


def ring(
    board: Geometry, node: Hashable, radius: float, angle: float = 0.0, sweep: float = 2 * np.pi
) -> Points:
    """An `arc` around a tile, with its radius in units. Around a pill, it follows the pill."""
    spine = board.spines[board.index[node]]
    if not spine:
        return arc(board.centre(node), radius * board.unit, angle, sweep)
    angles = angle + np.linspace(0, sweep, 3 + int(_ARC_POINTS * sweep))
    rays = np.cos(angles) * _elongation(board, node) + 1j * np.sin(angles)
    return board.centre(node) + as_points(rays * reach(rays, spine, radius) * board.unit)


def bearing(board: Geometry, node: Hashable, point: Points) -> float:
    """The angle at which a point lies from a tile, as `ring` counts angles."""
    x, y = point - board.centre(node)
    # Adding 0.0 turns -0.0 into 0.0, so that due west is always pi and never -pi.
    return math.atan2(y + 0.0, x / _elongation(board, node))


def _elongation(board: Geometry, node: Hashable) -> float:
    return float(1 + board.spines[board.index[node]] / board.radius)
