"""The order of the paths that share an edge, chosen so that they seldom cross.

Each path along an edge has a lane of its own. Paths are added one at a time, and each takes the
lanes that cross the fewest earlier paths. A path never changes sides with a path that it runs
beside. Such a choice always exists, because the new path can take the leftmost lane everywhere.

The explorer assigns lanes in the browser, for the reasons given in web/static/explorer/lanes.js.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from .curves import Points, shifted, trimmed
from .geometry import Geometry

Nodes: TypeAlias = Sequence[Hashable]

# With more paths than this, the lanes are not optimised. That would be slow, and a reader could not
# follow a single path anyway.
_MOST_ORDERED_PATHS = 30
_LANE_ANGLE = 1e-4  # Any tiny angle works, since only the order of lanes around a tile matters.
_EXIT_DISTANCE = 0.3  # How far from a tile's centre the direction of an edge is measured.
# The cost of changing sides with a path that runs alongside. An ordinary crossing costs 1.
_SWAP_COST = 1e6


class Leg:
    """One step of one path, and its lane among the steps along the same edge."""

    def __init__(self, board: Geometry, start: Hashable, end: Hashable, lanes: list["Leg"]) -> None:
        self.nodes, self.lines = (start, end), board.route(start, end)
        self.lanes = lanes
        """All the legs on its edge, from left to right as seen from the lower-numbered tile."""
        self.sign = 1 if board.index[start] <= board.index[end] else -1
        self.bearings = [
            board.bearing(node, trimmed(line, _EXIT_DISTANCE, 0)[0])
            for node, line in ((start, self.lines[0]), (end, self.lines[-1][::-1]))
        ]
        """The angles at which its edge leaves its first tile and its last tile."""

    @property
    def offset(self) -> Any:
        """How many lane widths this leg lies to the left of its edge.

        Until the leg has a lane, this is an array with the offset of each gap that it could take.
        """
        count = len(self.lanes)
        rank = self.lanes.index(self) if self in self.lanes else np.arange(count + 1) - 0.5
        return self.sign * ((count - 1) / 2 - rank)

    def in_lane(self, lane_width: float) -> list[Points]:
        """Its lines, moved sideways into its lane."""
        return [shifted(line, self.offset * lane_width) for line in self.lines]

    def ports(self) -> tuple[Any, Any]:
        """The angles at which its lane meets its first tile and its last tile."""
        turn = _LANE_ANGLE * self.offset
        return self.bearings[0] + turn, self.bearings[1] - turn


def assign_lanes(board: Geometry, paths: Sequence[Nodes]) -> list[list[Leg]]:
    """The legs of each path, each in a lane of its own."""
    edges: defaultdict[frozenset[Hashable], list[Leg]] = defaultdict(list)
    turns: defaultdict[Hashable, list[tuple[Leg, Leg]]] = defaultdict(list)
    all_legs = []
    for path in paths:
        legs = [Leg(board, *step, edges[frozenset(step)]) for step in pairwise(path)]
        if legs and len(paths) <= _MOST_ORDERED_PATHS:
            gaps = _best_gaps(legs, turns)
        else:
            gaps = [0 if leg.sign > 0 else len(leg.lanes) for leg in legs]
        # A walk may take an edge twice. Fill its later gap first, so that the earlier gap does
        # not move.
        for leg, gap in sorted(zip(legs, gaps, strict=True), key=lambda pair: -pair[1]):
            leg.lanes.insert(gap, leg)
        for before, after in pairwise(legs):
            turns[after.nodes[0]].append((before, after))
        all_legs.append(legs)
    return all_legs


def _best_gaps(legs: list[Leg], turns: dict[Hashable, list[tuple[Leg, Leg]]]) -> list[int]:
    """The gap between lanes that each leg should take, found by dynamic programming.

    `turns` has, for each tile, the legs by which each earlier path enters and leaves it.
    """
    totals, choices = np.zeros(len(legs[0].lanes) + 1), []
    for before, after in pairwise(legs):
        arrivals, departures = before.ports()[1], after.ports()[0]
        costs = np.repeat(totals[:, None], len(departures), axis=1)
        for came, went in turns[after.nodes[0]]:
            # A port is the angle at which a lane meets a tile. Two paths cross at a tile if their
            # ports alternate around it.
            low, high = sorted([came.ports()[1], went.ports()[0]])
            inside = [(low < ports) & (ports < high) for ports in (arrivals, departures)]
            is_beside = {came.nodes[0], went.nodes[1]} == {before.nodes[0], after.nodes[1]}
            costs += np.not_equal.outer(*inside) * (_SWAP_COST if is_beside else 1)
        choices.append(costs.argmin(axis=0))
        totals = costs.min(axis=0)
    gaps = [int(totals.argmin())]
    for best in reversed(choices):
        gaps.append(best[gaps[-1]])
    return gaps[::-1]
