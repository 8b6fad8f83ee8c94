"""The "lines" style, as on a transit map: each path is one line, and its tiles are stations."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from ..layout.geometry import Geometry, Points
from ..layout.routes import arrowhead, length_of, ring, shifted, trimmed
from .lanes import Leg, assign_lanes
from .path_line import Nodes, Pen, Shapes

# These are in units of the distance between tiles.
_WIDEST_LANE = 0.118
_RING_WIDTH = 0.065
_LONG_STEP, _DART_DISTANCE = 0.65, 0.26
_EARLY_DART = 0.78  # The share of its step that lies ahead of it.
_LATE_DART = 0.27  # The same, on a short step that another line takes the other way.
# These are in lanes.
_LINE_WIDTH = 0.62
_END_LENGTH, _END_WIDTH = 1.8, 1.9  # Of the arrowhead that ends a line.
_DART_LENGTH, _DART_WIDTH = 1.4, 1.55  # Of the smaller one on each earlier step.
_SHARED_WIDTH = 1.35  # Of an arrowhead beside another lane.


def lay_out_lines(
    board: Geometry, paths: Sequence[Nodes], radius: float
) -> tuple[list[Shapes], Pen]:
    """Lines between stations of this radius. The busiest station sets their width."""
    all_legs = assign_lanes(board, paths)
    lane = _widest_lane(paths, all_legs, radius)
    ports = [legs[0].port(0, lane / radius) if legs else None for legs in all_legs]
    starts: defaultdict[Hashable, list[int]] = defaultdict(list)
    for number, path in enumerate(paths):
        starts[path[0]].append(number)

    shapes = []
    for number, (path, legs) in enumerate(zip(paths, all_legs, strict=True)):
        sharers = starts[path[0]]
        leaving = [ports[other] for other in sharers]
        share = _share_of_ring(_spread(leaving) if board.pills else leaving, sharers.index(number))
        start = ring(board, path[0], radius + _RING_WIDTH / 2, *share)
        rims = [(radius + _RING_WIDTH * (node in starts)) * board.unit for node in path]
        strokes, heads = _line(legs, rims, lane * board.unit, board)
        # A word of one tile has no line but its ring.
        shapes.append(Shapes(strokes or [start], heads, [start]))
    least = 0.6 if board.is_legible else 1.5
    return shapes, Pen("lines", _LINE_WIDTH * lane * board.unit, least, _RING_WIDTH * board.unit)


def _widest_lane(paths: Sequence[Nodes], all_legs: list[list[Leg]], radius: float) -> float:
    """The lane width at which all lines fit their stations, and meet only inside them."""
    lanes_at: defaultdict[Hashable, dict[float, int]] = defaultdict(dict)
    for path, legs in zip(paths, all_legs, strict=True):
        for step, leg in zip(pairwise(path), legs, strict=True):
            for node, bearing in zip(step, leg.bearings, strict=True):
                lanes_at[node][bearing] = len(leg.lanes)
    widths = [_WIDEST_LANE]
    for edges in lanes_at.values():
        around = sorted(edges.items())
        for (a, lanes), (b, more) in zip(around, around[1:] + around[:1], strict=True):
            # Edges that leave a node at almost one angle must not make every line too thin.
            between = max((b - a) % math.tau or math.tau, 0.7)
            widths += [2 * between * (radius + _RING_WIDTH) / (lanes + more), 1.8 * radius / lanes]
    return min(widths)


def _spread(ports: list[float | None]) -> list[float | None]:
    """The same order, evenly all round. Else the inner lines of a bundle would get no ring."""
    if None in ports:
        return ports
    angles = np.array(ports)
    back = np.angle(-np.exp(1j * angles).sum())
    ranks = ((angles - back) % math.tau).argsort().argsort()
    return list(back + (ranks + 0.5) * math.tau / len(ports))


def _share_of_ring(ports: list[float | None], own: int) -> tuple[float, float]:
    """The angle and sweep of a start's ring. Paths that start at one tile share it.

    `ports` are the angles at which they leave. Each gets the part of the ring nearest its own.
    """
    angles = [port for port in ports if port is not None]
    if len(ports) == 1:
        return 0, 1.01 * math.tau
    if len(angles) < len(ports):  # A word of one tile leaves in no direction, so share evenly.
        sweep = math.tau / len(ports)
        return sweep * own, 0.97 * sweep
    ahead = sorted((angle - angles[own]) % math.tau for angle in angles)[1:]
    back, on = (math.tau - ahead[-1]) / 2, ahead[0] / 2
    gap = min(0.04, 0.1 * (back + on))
    return angles[own] - back + gap, back + on - 2 * gap


def _ahead_of_dart(board: Geometry, leg: Leg, length: float) -> float:
    """How much of a step lies beyond its dart, which leaves the middle of a long one free."""
    if length < _LONG_STEP * board.unit:
        is_opposed = any(other.sign != leg.sign for other in leg.lanes)
        return _LATE_DART * length if is_opposed else length / 2
    # Between names the middle is for an edge's label; on a grid, diagonals cross there.
    return _DART_DISTANCE * board.unit if board.pills else _EARLY_DART * length


def _is_inside_a_bundle(leg: Leg) -> bool:
    """Whether the lanes of its edge all run one way, so that the outer ones' darts will do."""
    return leg in leg.lanes[1:-1] and all(other.sign == leg.sign for other in leg.lanes)


def _line(
    legs: list[Leg], rims: list[float], lane: float, board: Geometry
) -> tuple[list[Points], list[Points]]:
    """One path's strokes and arrowheads, given the outer radius of each of its stations."""
    strokes: list[Points] = []
    heads, unit = [], board.unit
    for leg, stations in zip(legs, pairwise(rims), strict=True):
        offset = leg.offset() * lane
        leave, arrive = (math.sqrt(max(rim**2 - offset**2, 0)) for rim in stations)
        lines = [shifted(line, offset) for line in leg.lines]
        for line in lines:
            seen = trimmed(line, leave, arrive)
            is_end = leg is legs[-1] and line is lines[-1]
            widest = math.inf if len(leg.lanes) == 1 else _SHARED_WIDTH
            if is_end:
                length = min(_END_LENGTH * lane, 0.7 * length_of(seen))
                heads.append(arrowhead(seen, length, min(_END_WIDTH, widest) * lane))
            elif not (board.pills and _is_inside_a_bundle(leg)):
                ahead = _ahead_of_dart(board, leg, length_of(seen))
                dart = trimmed(seen, 0, max(ahead - 0.6 * _DART_LENGTH * lane, 0))
                breadth = min(_DART_WIDTH, widest) * lane
                heads.append(arrowhead(dart, _DART_LENGTH * lane, breadth, notch=0.3))
            # Across a seam there are two lines, which stop at the faint copies of their tiles.
            is_through = bool(strokes) and line is lines[0]
            before = 0 if is_through else leave - _RING_WIDTH * unit / 3
            after = arrive + 0.75 * length if is_end else arrive * (line is not lines[-1])
            stroke = trimmed(line, before, after)
            strokes.append(np.vstack([strokes[-1][-1], stroke]) if is_through else stroke)
    return strokes, heads
