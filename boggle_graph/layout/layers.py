"""Layered layouts, by Sugiyama's method. Nodes are the numbers from 0.

`arrange` places the nodes within their layers. `lay_out_strip` uses it to lay out a few paths
alone, so that they all read in one direction.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

from .curves import Lengths, Points, overflow, points_along, side_by_side
from .pills import Edge, Pills

_SWEEPS = 6
_TILE_GAP = 0.3  # Between the tiles of a layer.
# A step that moves sideways must also move forward by at least this fraction of the sideways
# distance. Otherwise it would touch other tiles in the layers that it joins.
_LEAST_ADVANCE = 0.55
# The gap between the lines that turn from the end of one row into the next row.
_TURN_GAP = 0.4
_MOST_TURNING_LINES = 4  # More lines than this are hard to follow around the end of a row.
_FEWEST_LAYERS_TO_TURN = 7  # Fewer layers read better in one row, even if it has to shrink.


def arrange(G: Any, layers: list[list[int]], breadths: Lengths) -> Lengths:
    """Each node's place across its layer, given the breadth that each node needs.

    The edges of the directed graph `G` lead from earlier layers to later ones. Sweeps go through
    the layers in both directions, and move each node to the mean place of its neighbours.
    """
    places = np.zeros(len(G))
    for sweep, (neighbours, way) in enumerate([(G.pred, 1), (G.succ, -1)] * _SWEEPS):
        for layer in layers[::way]:
            places[layer] = [places[list(neighbours[node]) or [node]].mean() for node in layer]
            # The later backward sweeps do not reorder the layer, so that the edges of a tree never
            # cross.
            if way > 0 or sweep < _SWEEPS:
                layer.sort(key=places.__getitem__)
            # Separate overlapping nodes in two ways, by pushing them right and by pushing them
            # left. Then take the mean of the two results.
            packed = side_by_side(breadths[layer])
            slack = places[layer] - packed
            pushed = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
            places[layer] = packed + pushed / 2
    return places


def lay_out_strip(steps: Iterable[Edge], pills: Pills, step: complex, room: complex) -> Pills:
    """Lay out the tiles in layers, in the direction that fits `room` best.

    The first choice is left to right, and the second is top to bottom. The last is several rows
    that run in alternate directions. `step` is the length that a step needs between its tiles,
    horizontally and vertically.
    """
    layers = _Layers(steps, pills, step)
    count = len(layers.members)
    is_thin = all(len(layers.G.edges(layer)) <= _MOST_TURNING_LINES for layer in layers.members)
    most_rows = 3 * math.isqrt(count) - 1 if is_thin and count >= _FEWEST_LAYERS_TO_TURN else 1
    one_row, *several_rows = layers.across(most_rows)
    strips = [one_row, layers.down(), *several_rows]
    return min(strips, key=lambda strip: overflow(strip.size(), room))


class _Layers:
    """Tiles arranged in layers.

    A step that skips layers gets a dummy node in each skipped layer, which keeps room free for it.
    """

    def __init__(self, steps: Iterable[Edge], pills: Pills, step: complex) -> None:
        G: Any = nx.empty_graph(len(pills.spines), nx.DiGraph)
        G.add_edges_from(steps)
        # In this order, the only steps that go backwards are those that close a cycle. They are
        # laid out as if they were reversed.
        order = list(nx.dfs_postorder_nodes(G))[::-1]
        pairs = sorted({tuple(sorted(map(order.index, edge))) for edge in G.edges})
        forward, depths = [(order[a], order[b]) for a, b in pairs], [0] * len(G)
        for a, b in forward:
            depths[b] = max(depths[b], depths[a] + 1)
        G.clear_edges()
        self._chains = []
        """For each step, its two ends with its dummy nodes between them, in layer order."""
        for a, b in sorted(forward):
            skipped = range(depths[a] + 1, depths[b])
            self._chains.append([a, *range(len(G), len(G) + len(skipped)), b])
            depths += skipped
            nx.add_path(G, self._chains[-1])
        self.G, self._pills, self._step, self._depths = G, pills, step, np.array(depths)
        self.members = [np.flatnonzero(self._depths == n).tolist() for n in range(max(depths) + 1)]

    def _arranged(self, tile_breadths: Any, step_length: float) -> tuple[Lengths, list[float]]:
        """Each node's place across its layer, and the distance from each layer to the next."""
        radius = self._pills.radius
        breadths = np.full(len(self.G), radius)
        breadths[: len(self._pills.spines)] = tile_breadths
        places = arrange(self.G, self.members, breadths + _TILE_GAP)
        sideways = (
            max(abs(places[a] - places[b]) for a, b in self.G.edges(layer))
            for layer in self.members[:-1]
        )
        return places, [max(step_length + 2 * radius, _LEAST_ADVANCE * x) for x in sideways]

    def down(self) -> Pills:
        """The layers from top to bottom."""
        pills, step = self._pills, self._step
        # Steps that lie side by side need room for their labels. `step` includes the size of a
        # label, so its width minus its height is about the width of a label.
        breadths = np.maximum(2 * (pills.spines + pills.radius), step.real - step.imag)
        x, advances = self._arranged(breadths, step.imag)
        centres = x - 1j * np.cumsum([0, *advances])[self._depths]
        return self._placed(centres, np.full(len(x), -1j * pills.radius), {})

    def across(self, most_rows: int) -> Iterator[Pills]:
        """The layers from left to right: first in one row, then in two rows, and so on.

        Every second row runs from right to left, and is upside down.
        """
        members, radius = self.members, self._pills.radius
        places, advances = self._arranged(2 * radius, self._step.real)
        # The tiles of a layer all get one width, so that no step has to pass under a wider one.
        own = np.append(self._pills.spines, np.zeros(len(places)))
        spines = np.array([own[layer].max() for layer in members])
        pitches = spines[:-1] + spines[1:] + advances
        for row_count in range(1, most_rows + 1):
            length = math.ceil(len(members) / row_count)
            rows, columns = np.divmod(self._depths, length)
            ways = (-1) ** rows
            x = np.cumsum([0, *pitches])[np.where(ways > 0, columns, length - 1 - columns)]
            centres = x - 1j * ways * places
            halves = ways * (spines[self._depths] + radius)
            turns: dict[Edge, Points] = {}
            for row in range(1, rows.max() + 1):
                gap = centres.imag[rows == row - 1].min() - centres.imag[rows == row].max()
                centres[rows == row] += 1j * (gap - 2 * radius - self._step.imag)
                # A turn is the curve of an edge from the end of one row to the start of the next
                # row. The shortest turn lies on the inside, and each longer turn goes around it.
                # A lone edge needs no curve.
                edges = list(self.G.edges(members[row * length - 1]))
                edges.sort(key=lambda edge: abs(centres[edge[0]] - centres[edge[1]]))
                for nest, edge in enumerate(edges if len(edges) > 1 else []):
                    out = abs(halves[list(edge)]).max() + (nest + 2) * _TURN_GAP
                    # The outer turns are taller too, so that two turns from the same tile separate
                    # immediately.
                    swing = 1j * _TURN_GAP * (nest - (len(edges) - 1) / 2)
                    turns[edge] = centres[list(edge)] + ways[edge[0]] * out + [swing, -swing]
            yield self._placed(centres, halves, turns)
            # In several rows, the columns must line up, so they are all equally far apart.
            pitches[:] = pitches.max(initial=0)

    def _placed(self, centres: Points, halves: Any, turns: dict[Edge, Points]) -> Pills:
        """Put the tiles at their centres, and route the steps through their dummy nodes and turns.

        `halves` holds, for each node, the vector from its centre to where a step leaves it. A tile
        is widened to reach that point.
        """
        pills, count, courses = self._pills, len(self._pills.spines), {}
        spines = np.maximum(pills.spines, abs(halves[:count]) - pills.radius)
        pills = replace(pills, centres=centres[:count], spines=spines)
        for chain in self._chains:
            start, *dummies, end = chain
            bends: list[complex] = []
            for a, b in pairwise(chain):
                bends.extend(turns.get((a, b), []))
                bends += [centres[b] - halves[b], centres[b] + halves[b]] if b in dummies else []
            if bends:
                line = [pills.nearest(bends[0], start), *bends, pills.nearest(bends[-1], end)]
                courses[start, end] = _rounded(np.array(line))
                courses[end, start] = courses[start, end][::-1]
        return replace(pills, courses=courses)


def _rounded(line: Points) -> Points:
    """Round the corners of a line, by moving each point towards its neighbours a few times."""
    line = points_along(line, 0.1)
    for _ in range(12):
        line[1:-1] = np.convolve(line, [0.25, 0.5, 0.25], "valid")
    return line
