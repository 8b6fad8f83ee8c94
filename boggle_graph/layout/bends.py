"""How each edge curves, so that it neither touches another tile nor runs along another edge.

An edge is a parabola. Its bend is how far its middle lies to the left of the straight line between
its ends. The edges are handled one at a time, and each takes the bend with the lowest cost.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from .curves import Points, length_of
from .pills import Edge, Pills

# The largest bends are for going around wide names.
_BENDS = np.append(0, np.outer([*range(1, 17), 20, 24, 28], [0.1, -0.1]))
# The unit of cost is that of overlapping another edge for a length of 1. Any bend costs a little,
# and a large bend costs more. Touching a tile costs `_TILE_COST`.
_BEND_COSTS, _TILE_COST = 0.06 * (_BENDS != 0) + 0.3 * _BENDS**2, 4.0
_TILE_MARGIN = 0.16  # An edge that passes a tile at this distance or more pays nothing for it.
# Two edges count as overlapping where they are closer than `_EDGE_GAP` and nearly parallel. They
# are nearly parallel if the sine of the angle between them is less than `_EDGE_SINE`.
_EDGE_GAP, _EDGE_SINE = 0.17, 0.35
# Keeping edges apart compares every pair of edges, so it is skipped if there are more than this.
_MOST_SEPARATED_EDGES = 150
_BENDS_TRIED = 10  # Only this many of an edge's best bends are compared with the other edges.
CURVE_SHARES = np.linspace(0, 1, 33)
"""The points of a curve lie at these fractions of the way from its start to its end."""


def curved_edges(pills: Pills, edges: Iterable[Edge]) -> dict[Edge, Points]:
    """The curve of each of these edges. Those that can stay straight are left out."""
    # The longest edges go first, since they have the most room to move aside.
    edges = sorted(edges, key=lambda edge: -length_of(pills.course(edge)))
    # A wide tile is treated as a row of overlapping discs.
    row = np.linspace(-1, 1, 1 + math.ceil(2 * pills.spines.max() / pills.radius))
    discs = pills.centres[:, None] + np.outer(pills.spines, row)
    choices = []  # For each edge: its ends, the bends that avoid the tiles best, and their costs.
    for edge in edges:
        ends = pills.course(edge)
        _, gaps, _ = _passing(ends, _BENDS, np.delete(discs, edge, axis=0))
        closeness = (1 - (gaps - pills.radius) / _TILE_MARGIN).clip(0)
        costs = _BEND_COSTS + _TILE_COST * (closeness**2).sum(axis=1)
        # Rounding makes equal costs compare as equal on every processor.
        best = np.argsort(costs.round(9), kind="stable")[:_BENDS_TRIED]
        choices.append((ends, _BENDS[best], costs[best]))
    # For each edge, its points, and at each point the short vector along the edge. The vector is 0
    # where a tile hides the edge, and for an edge that has no place yet.
    points, steps = np.zeros((2, len(edges), len(CURVE_SHARES)), complex)
    is_separated, bends = len(edges) <= _MOST_SEPARATED_EDGES, np.zeros(len(edges))
    # A second round lets each edge avoid the edges that were placed after it.
    for at, (ends, tried, costs) in [*enumerate(choices)] * (1 + is_separated):
        if is_separated:
            steps[at] = 0
            is_beside, gaps, directions = _passing(ends, tried, points)
            others = steps[is_beside]
            alongside = (abs(others) - abs((others / directions).imag) / _EDGE_SINE).clip(0)
            costs = costs + ((1 - gaps / _EDGE_GAP).clip(0) * alongside).sum(axis=1)
        bends[at] = tried[costs.round(9).argmin()]
        points[at], slopes = _parabola(ends, bends[at], CURVE_SHARES)
        is_visible = abs(points[at] - ends[:, None]).min(axis=0) > pills.radius
        steps[at] = slopes * CURVE_SHARES[1] * is_visible
    return {edge: points[at] for at, edge in enumerate(edges) if bends[at]}


def _parabola(ends: Points, bend: Any, shares: Any) -> tuple[Any, Any]:
    """The points of a curved edge, and its derivatives at those points.

    `shares` holds fractions of the way from the first end to the second.
    """
    start, end = ends
    left = 4j * bend * (end - start) / abs(end - start)
    straight = (1 - shares) * start + shares * end  # This form is exact at both ends.
    return straight + shares * (1 - shares) * left, end - start + (1 - 2 * shares) * left


def _passing(ends: Points, bends: Any, points: Points) -> tuple[Any, Any, Any]:
    """Find which of the points lie beside an edge, and how the edge passes them.

    Return a mask of those points. Also return, for each bend, the edge's distance from each such
    point and the edge's direction there.
    """
    chord = ends[1] - ends[0]
    relative = (points - ends[0]) / chord
    is_near = abs(relative.imag * chord) < abs(bends).max() + 0.6
    is_beside = is_near & (relative.real > 0) & (relative.real < 1)
    on_edge, directions = _parabola(ends, bends[:, None], relative.real[is_beside])
    directions /= abs(directions)
    return is_beside, abs(((points[is_beside] - on_edge) / directions).imag), directions
