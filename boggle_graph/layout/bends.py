"""How far each edge curves, so that it neither seems to visit a tile nor runs along another edge.

An edge is a parabola, and its bend is how far its middle lies to the left of the straight line.
Each edge in turn takes the bend of least cost. Points are complex numbers, and close tiles are 1
apart.
"""

from typing import Any

import numpy as np

from .pills import Complex, Edge, Lengths, joining

_BENDS = np.array([0, *(side * tenths / 10 for tenths in range(1, 17) for side in (1, -1))])
_TILE_MARGIN = 0.16
# Edges run together where they are nearer than this gap, and the sine of their angle is under this.
_EDGE_GAP, _EDGE_SINE = 0.17, 0.35
# Running on top of another edge for a length of 1 costs 1. These are the costs of touching a
# tile, of curving at all, and of the square of the bend.
_TILE_COST, _CURVE_COST, _BEND_COST = 4.0, 0.06, 0.3
# To keep edges apart, every pair is compared, with this many points on each and bends to try.
_MOST_SEPARATED_EDGES, _POINTS, _CHOICES = 150, 20, 10


def edge_bends(
    centres: Complex, spines: Lengths, edges: list[Edge], radius: float
) -> dict[Edge, float]:
    """The bend of each edge between tiles with these spines and this radius."""
    # The longest go first, since they have the most room to give way.
    edges = sorted(edges, key=lambda edge: -abs(centres[edge[1]] - centres[edge[0]]))
    ends = np.array([joining(centres, spines, edge) for edge in edges])
    # A row of discs stands for a long tile.
    counts = 1 + np.ceil(2 * spines / radius).astype(int)
    rows = [np.linspace(-spine, spine, count) for spine, count in zip(spines, counts, strict=True)]
    owners = np.repeat(np.arange(len(centres)), counts)
    discs = centres[owners] + np.concatenate([[], *rows])
    choices = [
        _best_alone(pair, discs[(owners != a) & (owners != b)], radius)
        for pair, (a, b) in zip(ends, edges, strict=True)
    ]
    bends = [float(options[0]) for options, _ in choices]
    if 1 < len(edges) <= _MOST_SEPARATED_EDGES:
        curves = np.array([_sampled(*pair, radius) for pair in zip(ends, bends, strict=True)])
        for _ in range(2):
            for number, (options, costs) in enumerate(choices):
                points, steps = np.delete(curves, number, axis=0).swapaxes(0, 1)
                overlaps = _overlaps(ends[number], options, points.ravel(), steps.ravel())
                bends[number] = float(options[np.argmin(costs + overlaps)])
                curves[number] = _sampled(ends[number], bends[number], radius)
    return dict(zip(edges, bends, strict=True))


def parabola(ends: Complex, bend: Any, shares: Any) -> Any:
    """The points at these shares of the way from one end to the other."""
    chord = ends[1] - ends[0]
    straight = (1 - shares) * ends[0] + shares * ends[1]  # Exact at both ends, where steps join.
    return straight + shares * (1 - shares) * bend * (4j * chord / abs(chord))


def _derivative(ends: Complex, bend: Any, shares: Any) -> Any:
    chord = ends[1] - ends[0]
    return chord + (1 - 2 * shares) * bend * (4j * chord / abs(chord))


def _sampled(ends: Complex, bend: float, radius: float) -> Complex:
    """A row of points along an edge, and a row of the short steps that they stand for."""
    hidden = min(radius / abs(ends[1] - ends[0]), 0.45)  # The share under each of its tiles.
    shares, spacing = np.linspace(hidden, 1 - hidden, _POINTS, retstep=True)
    return np.array([parabola(ends, bend, shares), spacing * _derivative(ends, bend, shares)])


def _best_alone(ends: Complex, discs: Complex, radius: float) -> tuple[Any, Any]:
    """The cheapest bends if there were no other edges, in order, and their costs."""
    _, gaps, _ = _passing(ends, _BENDS, discs)
    closeness = np.maximum(1 - (gaps - radius) / _TILE_MARGIN, 0)
    costs = _TILE_COST * (closeness**2).sum(axis=1)
    costs += _CURVE_COST * (_BENDS != 0) + _BEND_COST * _BENDS**2
    best = np.argsort(costs.round(9), kind="stable")[:_CHOICES]
    return _BENDS[best], costs[best]


def _overlaps(ends: Complex, bends: Any, points: Complex, steps: Complex) -> Any:
    """For each bend, the length over which other edges run along this one."""
    is_beside, gaps, directions = _passing(ends, bends, points)
    lengths = abs(steps[is_beside])
    sines = abs((steps[is_beside] * directions.conj()).imag) / lengths
    return (np.maximum(1 - gaps / _EDGE_GAP, 0) * np.maximum(1 - sines / _EDGE_SINE, 0)) @ lengths


def _passing(ends: Complex, bends: Any, points: Complex) -> tuple[Any, Any, Any]:
    """Which points lie beside an edge, and for each bend its gaps and directions at them."""
    chord = ends[1] - ends[0]
    relative = (points - ends[0]) / chord
    is_near = abs(relative.imag * chord) < abs(bends).max() + 0.6
    is_beside = is_near & (relative.real > 0) & (relative.real < 1)
    shares = relative.real[is_beside]
    directions = _derivative(ends, bends[:, None], shares)
    directions /= abs(directions)
    offsets = points[is_beside] - parabola(ends, bends[:, None], shares)
    return is_beside, abs((offsets * directions.conj()).imag), directions
