"""A few neighbours around some paths, added only where they are out of the way."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import networkx as nx
import numpy as np

from ..board.graph import Graph
from .curves import at_least, overflow, points_along
from .pills import Edge, Pills

_MOST_NEIGHBOURS, _MOST_PER_NODE, _MOST_LOOKED_AT = 8, 2, 50
_CLEARANCE = 0.3  # The gap that a neighbour keeps from every tile and line.
_NEIGHBOUR_GAP = 0.45  # The gap between a neighbour and its node.
# The directions in which a neighbour may lie from its node, with the best first.
_DIRECTIONS = np.exp(1j * np.radians([115, -115, 90, -90, 65, -65, 155, 25, 180, 0, -155, -25]))


def some_neighbours(G: Graph, nodes: Sequence[Hashable]) -> dict[Hashable, Hashable]:
    """Choose a few neighbours of these nodes, spread along the paths and with many edges.

    Return a dict from each chosen neighbour to the node that it is next to.
    """
    chosen: dict[Hashable, Hashable] = {}
    for node in [*nodes[:: 1 + len(nodes) // (2 * _MOST_NEIGHBOURS)]] * _MOST_PER_NODE:
        near = islice(nx.all_neighbors(G, node), _MOST_LOOKED_AT)
        if free := [other for other in near if other not in nodes and other not in chosen]:
            chosen[max(free, key=G.degree)] = node
    return chosen


def surround(
    pills: Pills,
    steps: Iterable[Edge],
    room: complex,
    neighbours: Mapping[Hashable, tuple[int, float]],
) -> tuple[Pills, list[Hashable]]:
    """Add a tile for each neighbour that fits. Return all the tiles, and the neighbours that fit.

    `neighbours` gives the number of the tile that each one should lie next to, and its own spine.
    """
    room, radius = at_least(room, pills.size()), pills.radius
    lines = np.concatenate([[], *(points_along(pills.course(step), 0.1) for step in steps)])
    # A slanting edge joins the ends of two spines, and a vertical edge joins their middles.
    sides = np.where(abs(_DIRECTIONS.real) > 0.5, np.sign(_DIRECTIONS.real), _DIRECTIONS.real)
    added: list[Hashable] = []
    for node, (beside, spine) in neighbours.items():
        offsets = _DIRECTIONS * (2 * radius + _NEIGHBOUR_GAP)
        for centre in pills.centres[beside] + offsets + sides * (pills.spines[beside] + spine):
            more = replace(
                pills,
                centres=np.append(pills.centres, centre),
                spines=np.append(pills.spines, spine),
            )
            # These are the distances from the new spine to the other tiles and to the lines.
            to_tiles = abs(more.nearest(pills.centres, -1) - pills.nearest(centre)) - radius
            gaps = np.append(to_tiles, abs(more.nearest(lines, -1) - lines))
            if gaps.min() >= radius + _CLEARANCE and overflow(more.size(), room) <= 1:
                pills = more
                added.append(node)
                break
        if len(added) == _MOST_NEIGHBOURS:
            break
    return pills, added
