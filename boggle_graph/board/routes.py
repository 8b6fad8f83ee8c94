"""The course of a line from one tile to another: straight, round a tile, or across a seam."""

from collections.abc import Hashable

import numpy as np

from .geometry import Geometry, Points

_ARC_POINTS = 33
_BENDS = [side * bend for bend in (0.15, 0.3, 0.45, 0.6, 0.8, 1.0, 1.4) for side in (1, -1)]


def route(board: Geometry, start: Hashable, end: Hashable) -> list[Points]:
    """The lines from the centre of one tile to that of another.

    There is one line, or two for a step across the seam of a torus: the first leaves the board,
    and the second comes in from the other side. The way back has the same course.
    """
    if board.index[start] > board.index[end]:
        return [line[::-1] for line in route(board, end, start)[::-1]]
    a, b = board.centre(start), board.centre(end)
    if start == end:
        # A loop shaped like a petal. On a grid it points between the steps to other tiles.
        turn = np.linspace(0, 1, _ARC_POINTS)
        petal = (
            (board.radius + 0.27)
            * board.unit
            * np.sin(np.pi * turn) ** 0.5
            * np.exp(1j * (0.95 * turn - 1.65))
        )
        return [a + np.column_stack([petal.real, petal.imag])]
    if board.grid and np.hypot(*(b - a)) < 1.5:
        return [np.array([a, b])]
    if board.grid and board.wraps:
        cells = board.grid.cells
        if step := board.grid.step(cells[start], cells[end]):
            return [np.array([a, a + step]), np.array([b - step, b])]
    if not board.can_swerve:
        return [np.array([a, b])]
    others = np.delete(board.centres, [board.index[start], board.index[end]], axis=0)
    return [_clear_line(a, b, others, board.unit, board.radius + 0.16)]


def _clear_line(a: Points, b: Points, obstacles: Points, unit: float, enough: float) -> Points:
    """The straight line, or the flattest arc that does not seem to visit another tile."""
    direction = (b - a) / np.hypot(*(b - a))
    normal = np.array([-direction[1], direction[0]])
    along, aside = (obstacles - a) @ direction, (obstacles - a) @ normal
    length = float((b - a) @ direction)
    near = (along > 0) & (along < length) & (abs(aside) < 2 * unit)
    share, aside = along[near] / length, aside[near]

    def clearance(bend: float) -> float:
        gaps = abs(aside - 4 * share * (1 - share) * bend * unit)
        return min(float(gaps.min(initial=np.inf)), enough * unit)

    bend = max((0.0, *_BENDS), key=clearance)
    if not bend:
        return np.array([a, b])
    t = np.linspace(0, 1, _ARC_POINTS)[:, None]
    arc: Points = (1 - t) * a + t * b + 4 * t * (1 - t) * bend * unit * normal
    return arc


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
    return np.array(
        [tip, back + side, *[back + forward * length * notch] * bool(notch), back - side]
    )


def arc(centre: Points, radius: float, angle: float = 0.0, sweep: float = 2 * np.pi) -> Points:
    """A circle, or the part of one that goes anticlockwise from an angle."""
    points = radius * np.exp(1j * (angle + np.linspace(0, sweep, 3 + int(8 * sweep))))
    return np.asarray(centre + np.column_stack([points.real, points.imag]))
