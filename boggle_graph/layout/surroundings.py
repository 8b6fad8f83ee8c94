"""A little of what lies around some paths, drawn only where it is out of their way."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise

import networkx as nx
import numpy as np

from ..board.graph import Graph
from .pills import Complex, Edge, Lengths, joining, nearest_on_spine, overflow, points_along
from .strip import Strip

_MOST_NEIGHBOURS, _MOST_PER_NODE, _MOST_LOOKED_AT = 8, 2, 50
_MOST_NODES_FOR_EDGES = 40  # Every pair of them is tried.
# In units: the gap that is kept around everything, and how long a faint edge is between its tiles.
_CLEARANCE, _SHORT_EDGE, _LONGEST_EDGE = 0.3, 0.45, 3.0
_SPACING = 0.1  # Of the points that stand for a line.
# Where a neighbour may lie if it comes later, the best place first: above, below or beside.
_DIRECTIONS = np.exp(1j * np.radians([115, -115, 90, -90, 65, -65, 155, 25, 180, 0, -155, -25]))


def some_neighbours(G: Graph, nodes: Sequence[Hashable]) -> dict[Hashable, Hashable]:
    """The best connected neighbours of nodes spread along the paths, each with its node."""
    chosen: dict[Hashable, Hashable] = {}
    own = set(nodes)
    for node in [*nodes[:: 1 + len(nodes) // (2 * _MOST_NEIGHBOURS)]] * _MOST_PER_NODE:
        near = islice(nx.all_neighbors(G, node), _MOST_LOOKED_AT)
        if free := [other for other in near if other not in own and other not in chosen]:
            chosen[max(free, key=G.degree)] = node
    return chosen


class Surroundings:
    """A strip to which faint tiles and edges are added. Its tiles are numbered as they come."""

    def __init__(self, strip: Strip, paths: Iterable[Sequence[int]], room: complex) -> None:
        self.strip, self._own, size = strip, len(strip.centres), strip.size()
        self._room = complex(max(room.real, size.real), max(room.imag, size.imag))
        self._steps = {(min(step), max(step)) for path in paths for step in pairwise(path)}
        lines = [
            strip.pills.courses.get(step, joining(strip.centres, strip.pills.spines, step))
            for step in self._steps
        ]
        self._lines = np.concatenate([[], *(points_along(line, _SPACING) for line in lines)])

    def add_edges(self, G: Graph, nodes: Sequence[Hashable]) -> Iterator[Edge]:
        """Take the short edges between the paths' nodes that cross nothing."""
        for edge in combinations(range(self._own if self._own <= _MOST_NODES_FOR_EDGES else 0), 2):
            a, b = nodes[edge[0]], nodes[edge[1]]
            is_other = edge not in self._steps and (
                G.number_of_edges(a, b) or G.number_of_edges(b, a)
            )
            if is_other and self._take_edge(self.strip, edge):
                yield edge

    def add_tile(self, beside: int, spine: float) -> bool:
        """Put a tile beside another, if there is a clear place for it and its edge."""
        centres, pills = self.strip
        if len(centres) - self._own >= _MOST_NEIGHBOURS:
            return False
        spines: Lengths = np.append(pills.spines, spine)
        # A slanting edge joins the ends of two spines; an upright one, their middles.
        sides = np.where(abs(_DIRECTIONS.real) > 0.5, np.sign(_DIRECTIONS.real), _DIRECTIONS.real)
        offsets = _DIRECTIONS * (2 * pills.radius + _SHORT_EDGE) + sides * (spines[beside] + spine)
        for centre in centres[beside] + offsets:
            strip = Strip(np.append(centres, centre), pills._replace(spines=spines))
            spine_points = points_along(centre + np.array([-spine, spine]), _SPACING)
            if (
                overflow(strip.size(), self._room) <= 1
                and self._is_clear(spine_points, pills.radius, ())
                and self._take_edge(strip, (beside, len(centres)))
            ):
                self.strip = strip
                return True
        return False

    def _take_edge(self, strip: Strip, edge: Edge) -> bool:
        ends, radius = joining(strip.centres, strip.pills.spines, edge), strip.pills.radius
        points = points_along(ends, _SPACING)
        # At its own tiles it cannot help coming near their other edges.
        middle = points[abs(points[:, None] - ends).min(axis=1) > radius + _SPACING]
        if abs(ends[1] - ends[0]) > _LONGEST_EDGE or not self._is_clear(middle, 0, edge):
            return False
        self._lines = np.concatenate([self._lines, points])
        return True

    def _is_clear(self, points: Complex, radius: float, ignored: Sequence[int]) -> bool:
        """Whether discs at these points keep their distance from all lines and tiles."""
        centres, pills = self.strip
        others = np.isin(np.arange(len(centres)), ignored, invert=True)
        on_spines = nearest_on_spine(centres[others], pills.spines[others], points[:, None])
        to_tiles = abs(points[:, None] - on_spines).min(initial=np.inf) - pills.radius
        to_lines = abs(points[:, None] - self._lines).min(initial=np.inf)
        return bool(min(to_tiles, to_lines) >= radius + _CLEARANCE)
