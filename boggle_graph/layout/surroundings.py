"""A few other tiles and edges around some paths, added only where they are out of the way."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

import networkx as nx
import numpy as np

from ..board.graph import Graph
from .curves import Points, at_least, overflow, points_along
from .pills import Edge, Pills

_MOST_NEIGHBOURS, _MOST_PER_NODE, _MOST_LOOKED_AT = 8, 2, 50
_CLEARANCE = 0.3  # The gap that is kept around every tile and line.
_NEIGHBOUR_GAP, _LONGEST_EDGE = 0.45, 3.0
_SPACING = 0.1  # A line is treated as a row of points that are this far apart.
# The directions in which a neighbour may lie from its node, with the best first.
_DIRECTIONS = np.exp(1j * np.radians([115, -115, 90, -90, 65, -65, 155, 25, 180, 0, -155, -25]))


def some_neighbours(G: Graph, nodes: Sequence[Hashable]) -> dict[Hashable, Hashable]:
    """Choose a few neighbours of these nodes, spread along the paths and with many edges.

    Return a dict from each chosen neighbour to the node that it is next to.
    """
    chosen: dict[Hashable, Hashable] = {}
    own = set(nodes)
    for node in [*nodes[:: 1 + len(nodes) // (2 * _MOST_NEIGHBOURS)]] * _MOST_PER_NODE:
        near = islice(nx.all_neighbors(G, node), _MOST_LOOKED_AT)
        if free := [other for other in near if other not in own and other not in chosen]:
            chosen[max(free, key=G.degree)] = node
    return chosen


class Surroundings:
    """The tiles and steps of some paths, to which more tiles and edges can be added."""

    def __init__(self, pills: Pills, steps: Iterable[Edge], room: complex) -> None:
        self.pills, self._room = pills, at_least(room, pills.size())
        self._most_tiles = len(pills.spines) + _MOST_NEIGHBOURS
        lines = (pills.course((min(step), max(step))) for step in steps)
        self._lines = np.concatenate([[], *(points_along(line, _SPACING) for line in lines)])

    def add_edge(self, ends: Points) -> bool:
        """Add a straight edge if it is short and crosses nothing. Return whether it was added."""
        points = points_along(ends, _SPACING)
        # Close to its own two tiles, an edge cannot avoid them or their other edges.
        middle = points[abs(points[:, None] - ends).min(axis=1) > self.pills.radius + _CLEARANCE]
        fits = abs(ends[1] - ends[0]) <= _LONGEST_EDGE and self._is_clear(middle, 0)
        if fits:
            self._lines = np.append(self._lines, points)
        return fits

    def add_tile(self, beside: int, spine: float) -> bool:
        """Add a tile next to the tile `beside` if there is room. Return whether it was added."""
        pills, count = self.pills, len(self.pills.spines)
        # A slanting edge joins the ends of two spines, and a vertical edge joins their middles.
        sides = np.where(abs(_DIRECTIONS.real) > 0.5, np.sign(_DIRECTIONS.real), _DIRECTIONS.real)
        offsets = _DIRECTIONS * (2 * pills.radius + _NEIGHBOUR_GAP)
        offsets += sides * (pills.spines[beside] + spine)
        for centre in pills.centres[beside] + offsets if count < self._most_tiles else ():
            more = replace(
                pills,
                centres=np.append(pills.centres, centre),
                spines=np.append(pills.spines, spine),
            )
            if (
                self._is_clear(centre + np.linspace(-spine, spine, 12), pills.radius)
                and overflow(more.size(), self._room) <= 1
                and self.add_edge(more.course((beside, count)))
            ):
                self.pills = more
                return True
        return False

    def _is_clear(self, points: Points, radius: float) -> bool:
        """Whether discs of this radius at these points keep clear of all the lines and tiles."""
        column = points[:, None]
        to_tiles = abs(column - self.pills.nearest(column)) - self.pills.radius
        gaps = np.append(to_tiles, abs(column - self._lines))
        return bool((gaps >= radius + _CLEARANCE).all())
