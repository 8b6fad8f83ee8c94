"""How far each edge curves, so that it neither touches another tile nor runs along another edge.

An edge is a parabola. Its bend is how far its middle lies to the left of its chord, the straight
line between its ends. The edges are handled one at a time, and each takes the bend with the lowest
cost.
"""

from typing import Any

import numpy as np

from .curves import Points, points_along
from .pills import Edge, Pills

# The largest bends are for going around wide names.
_BENDS = np.append(0, np.outer([*range(1, 17), 20, 24, 28], [0.1, -0.1]))
_TILE_MARGIN = 0.16
# Two edges count as overlapping where they are closer than `_EDGE_GAP` and nearly parallel. They
# are nearly parallel if the sine of the angle between them is less than `_EDGE_SINE`.
_EDGE_GAP, _EDGE_SINE = 0.17, 0.35
# These are the costs of touching a tile and of having any bend, and the factor for the square of
# the bend. For comparison, overlapping another edge for a length of 1 costs 1.
_TILE_COST, _CURVE_COST, _BEND_COST = 4.0, 0.06, 0.3
# Keeping edges apart compares every pair of edges, so it is skipped if there are more than this.
_MOST_SEPARATED_EDGES = 150
_POINTS_PER_EDGE, _BENDS_TRIED = 20, 10


def edge_bends(pills: Pills, edges: list[Edge]) -> dict[Edge, float]:
    """The bend of each of these edges."""
    centres, radius = pills.centres, pills.radius
    # The longest edges go first, since they have the most room to move aside.
    edges = sorted(edges, key=lambda edge: -abs(centres[edge[1]] - centres[edge[0]]))
    chords = list(map(pills.course, edges))
    # A wide tile is treated as a row of overlapping discs.
    rows = [
        points_along(ends, radius) if ends[0] != ends[1] else ends[:1]
        for ends in pills.spine_ends().reshape(2, -1).T
    ]
    discs, owners = np.concatenate([[], *rows]), np.repeat(range(len(rows)), list(map(len, rows)))
    choices = [
        _best_alone(chord, discs[(owners != a) & (owners != b)], radius)
        for chord, (a, b) in zip(chords, edges, strict=True)
    ]
    bends = [options[0] for options, _ in choices]
    if 1 < len(edges) <= _MOST_SEPARATED_EDGES:
        curves = [_sampled(*pair, radius) for pair in zip(chords, bends, strict=True)]
        for at, (options, costs) in [*enumerate(choices)] * 2:
            points, steps = np.hstack(curves[:at] + curves[at + 1 :])
            bends[at] = options[np.argmin(costs + _overlaps(chords[at], options, points, steps))]
            curves[at] = _sampled(chords[at], bends[at], radius)
    return dict(zip(edges, bends, strict=True))


def parabola(ends: Points, bend: Any, shares: Any) -> tuple[Any, Any]:
    """The points of a curved edge, and its derivatives at those points.

    `shares` holds fractions of the way from the first end to the second.
    """
    start, end = ends
    left = 4j * bend * (end - start) / abs(end - start)
    straight = (1 - shares) * start + shares * end  # This form is exact at both ends.
    return straight + shares * (1 - shares) * left, end - start + (1 - 2 * shares) * left


def _sampled(ends: Points, bend: float, radius: float) -> Points:
    """Points along the visible part of an edge, and the short vector along the edge at each."""
    # This fraction of the edge is hidden under the tile at each end.
    hidden = min(radius / abs(ends[1] - ends[0]), 0.45)
    shares, spacing = np.linspace(hidden, 1 - hidden, _POINTS_PER_EDGE, retstep=True)
    points, derivatives = parabola(ends, bend, shares)
    return np.array([points, spacing * derivatives])


def _best_alone(ends: Points, discs: Points, radius: float) -> tuple[Any, Any]:
    """The cheapest bends for an edge, cheapest first, and their costs. Other edges are ignored."""
    _, gaps, _ = _passing(ends, _BENDS, discs)
    closeness = np.maximum(1 - (gaps - radius) / _TILE_MARGIN, 0)
    costs = _TILE_COST * (closeness**2).sum(axis=1)
    costs += _CURVE_COST * (_BENDS != 0) + _BEND_COST * _BENDS**2
    best = np.argsort(costs.round(9), kind="stable")[:_BENDS_TRIED]
    return _BENDS[best], costs[best]


def _overlaps(ends: Points, bends: Any, points: Points, steps: Points) -> Any:
    """For each bend, the length over which other edges run along this one."""
    is_beside, gaps, directions = _passing(ends, bends, points)
    lengths = abs(steps[is_beside])
    sines = abs((steps[is_beside] / directions).imag) / lengths
    return (np.maximum(1 - gaps / _EDGE_GAP, 0) * np.maximum(1 - sines / _EDGE_SINE, 0)) @ lengths


def _passing(ends: Points, bends: Any, points: Points) -> tuple[Any, Any, Any]:
    """Find which of the points lie beside an edge, and how the edge passes them.

    Return a mask of those points. Also return, for each bend, the edge's distance from each such
    point and the edge's direction there.
    """
    chord = ends[1] - ends[0]
    relative = (points - ends[0]) / chord
    is_near = abs(relative.imag * chord) < abs(bends).max() + 0.6
    is_beside = is_near & (relative.real > 0) & (relative.real < 1)
    on_edge, directions = parabola(ends, bends[:, None], relative.real[is_beside])
    directions /= abs(directions)
    return is_beside, abs(((points[is_beside] - on_edge) / directions).imag), directions
