"""The order of the lines that share an edge, chosen so that they seldom cross.

Paths are added one at a time. Each takes the lanes that cross the fewest of the lines before it,
and never changes sides with a line that it runs beside. That is always possible: at worst it
keeps to the far left.

The explorer has a layout of its own, for the reasons in web/static/explorer/lanes.js.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..layout.geometry import Geometry
from ..layout.routes import bearing, route, trimmed
from .path_line import Nodes

_MOST_ORDERED_PATHS = 60  # Beyond this nobody can follow a line, and the search for lanes is slow.
_LANE_ANGLE = 1e-4  # Only the order of the lanes around a tile matters here.
_EXIT_DISTANCE = 0.3  # Where a line leaves its tile, in units.
_SWAP_COST = 1e6  # In crossings.


class Leg:
    """One step of one path, with its place among the steps along the same edge."""

    def __init__(self, board: Geometry, start: Hashable, end: Hashable, lanes: list["Leg"]) -> None:
        self.lines = route(board, start, end)
        self.lanes = lanes
        """The legs on its edge, from left to right as seen from the node that comes first."""
        self.rank = 0.0
        """Its place in `lanes`. A half stands for the gap between two of them."""
        self.sign = 1 if board.index[start] <= board.index[end] else -1
        outward = self.lines[0], self.lines[-1][::-1]
        exits = [trimmed(line, _EXIT_DISTANCE * board.unit, 0)[0] for line in outward]
        self.bearings = [bearing(board, *pair) for pair in zip((start, end), exits, strict=True)]
        """The angles at which its edge leaves its first tile and its last."""

    def offset(self, rank: Any = None) -> Any:
        """The number of lanes that it lies left of its edge, or would at another rank."""
        return self.sign * ((len(self.lanes) - 1) / 2 - (self.rank if rank is None else rank))

    def port(self, end: int, lane_angle: float, rank: Any = None) -> Any:
        """The angle at which it meets its first tile (`end` is 0) or its last (`end` is 1)."""
        return self.bearings[end] + (1, -1)[end] * lane_angle * self.offset(rank)


def assign_lanes(board: Geometry, paths: Sequence[Nodes]) -> list[list[Leg]]:
    """The legs of each path, each in a lane of its own."""
    edges: defaultdict[frozenset[Hashable], list[Leg]] = defaultdict(list)
    turns: defaultdict[Hashable, list[tuple[Leg, Leg]]] = defaultdict(list)
    all_legs = []
    for path in paths:
        legs = [Leg(board, *step, edges[frozenset(step)]) for step in pairwise(path)]
        if len(paths) <= _MOST_ORDERED_PATHS:
            gaps = _best_gaps(legs, [turns[node] for node in path[1:-1]])
        else:
            gaps = [0 if leg.sign > 0 else len(leg.lanes) for leg in legs]
        for leg, gap in zip(legs, gaps, strict=True):
            leg.rank = gap - 0.5
            leg.lanes.append(leg)
        for leg in legs:
            leg.lanes.sort(key=lambda other: other.rank)
            for rank, other in enumerate(leg.lanes):
                other.rank = rank
        for node, turn in zip(path[1:], pairwise(legs), strict=False):
            turns[node].append(turn)
        all_legs.append(legs)
    return all_legs


def _best_gaps(legs: list[Leg], turns: list[list[tuple[Leg, Leg]]]) -> list[int]:
    """The gap between lanes for each leg, by dynamic programming over the tiles between them."""
    if not legs:
        return []
    totals, choices = np.zeros(len(legs[0].lanes) + 1), []
    for (before, after), others in zip(pairwise(legs), turns, strict=True):
        arrivals = before.port(1, _LANE_ANGLE, np.arange(len(before.lanes) + 1) - 0.5)
        departures = after.port(0, _LANE_ANGLE, np.arange(len(after.lanes) + 1) - 0.5)
        costs = np.repeat(totals[:, None], len(departures), axis=1)
        for came, went in others:
            # Two lines cross at a tile if their ports alternate around it.
            low, high = sorted([came.port(1, _LANE_ANGLE), went.port(0, _LANE_ANGLE)])
            inside = [(low < ports) & (ports < high) for ports in (arrivals, departures)]
            is_beside = {id(came.lanes), id(went.lanes)} == {id(before.lanes), id(after.lanes)}
            costs += np.not_equal.outer(*inside) * (_SWAP_COST if is_beside else 1)
        choices.append(costs.argmin(axis=0))
        totals = costs.min(axis=0)
    gaps = [int(totals.argmin())]
    for best in reversed(choices):
        gaps.append(int(best[gaps[-1]]))
    return gaps[::-1]
