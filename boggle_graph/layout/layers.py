"""Layered layouts, by Sugiyama's method. Nodes are the numbers from 0.

`arrange` places the nodes within their layers. `lay_out_strip` uses it to lay out a few paths
alone, so that they all read in one direction.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np

from .curves import Lengths, Points, overflow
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
# The greatest length that is cut from each side of a corner when it is rounded.
_CORNER_CUT = 0.3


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
            packed = breadths[layer].cumsum() - breadths[layer] / 2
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
    strips = [layers.across(count), layers.down()]
    is_thin = all(len(layers.G.edges(layer)) <= _MOST_TURNING_LINES for layer in layers.members)
    fits = any(overflow(strip.size(), room) == 1 for strip in strips)
    if is_thin and count >= _FEWEST_LAYERS_TO_TURN and not fits:
        size = strips[0].size()
        width = math.sqrt(size.real * (size + step).imag * room.real / room.imag)
        most = int(count * max(room.real, width) / size.real) + 1
        strips += map(layers.across, range(most, max(most - 4, 1), -1))
    return min(strips, key=lambda strip: overflow(strip.size(), room))


class _Layers:
    """Tiles arranged in layers.

    A step that skips layers gets a dummy node in each skipped layer, which keeps room free for it.
    """

    def __init__(self, steps: Iterable[Edge], pills: Pills, step: complex) -> None:
        self._pills, self._step, count = pills, step, len(pills.spines)
        graph: Any = nx.empty_graph(count, nx.DiGraph)
        graph.add_edges_from(steps)
        # In this order, the only steps that go backwards are those that close a cycle.
        order = list(nx.dfs_postorder_nodes(graph))[::-1]
        place = np.argsort(order)
        pairs = sorted({tuple(sorted(place[list(edge)])) for edge in graph.edges})
        forward = [(order[a], order[b]) for a, b in pairs]
        depths = [0] * count
        for a, b in forward:
            depths[b] = max(depths[b], depths[a] + 1)
        self.G: Any = nx.empty_graph(count, nx.DiGraph)
        self._chains = []
        """For each step, its two ends with its dummy nodes between them, in layer order."""
        for a, b in sorted(forward):
            skipped = range(depths[a] + 1, depths[b])
            self._chains.append([a, *range(len(depths), len(depths) + len(skipped)), b])
            depths += skipped
            nx.add_path(self.G, self._chains[-1])
        self.members: list[list[int]] = [[] for _ in range(max(depths) + 1)]
        for node, depth in enumerate(depths):
            self.members[depth].append(node)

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
        centres = x.astype(complex)
        for layer, depth in zip(self.members[1:], np.cumsum(advances), strict=True):
            centres[layer] -= 1j * depth
        return self._with_courses(pills, centres, np.full(len(x), -1j * pills.radius), {})

    def across(self, columns: int) -> Pills:
        """Place the layers in rows, with `columns` layers in each row.

        Every second row runs from right to left, and is upside down.
        """
        pills, members, radius = self._pills, self.members, self._pills.radius
        y, advances = self._arranged(2 * radius, self._step.real)
        # The tiles of a layer all get one width, so that no step has to pass under a wider one.
        own = np.append(pills.spines, np.zeros(len(y)))
        spines = np.array([own[layer].max() for layer in members])
        pitches = spines[:-1] + spines[1:] + advances
        if columns < len(members):
            pitches[:] = pitches.max()
        x = np.append(0, pitches.cumsum())[:columns]
        centres, halves = np.zeros((2, len(y)), complex)
        turns: dict[Edge, Points] = {}
        top = 0.0
        for row, first in enumerate(range(0, len(members), columns)):
            way, in_row = (-1) ** row, members[first : first + columns]
            heights = -way * y[np.concatenate(in_row)]
            for column, layer in enumerate(in_row):
                centres[layer] = x[::way][column] + 1j * (top - heights.max() - way * y[layer])
                halves[layer] = way * (spines[first + column] + radius)
            top -= np.ptp(heights) + 2 * radius + self._step.imag
            if row and len(edges := list(self.G.edges(members[first - 1]))) > 1:
                # A turn is the curve of an edge from the end of one row to the start of the next
                # row. Draw the shortest turn on the inside, and each longer turn around the
                # previous one.
                edges.sort(key=lambda edge: abs(centres[edge[0]] - centres[edge[1]]))
                for nest, edge in enumerate(edges):
                    out = spines[first - 1 : first + 1].max() + radius + (nest + 2) * _TURN_GAP
                    # Make the outer turns taller too, so that two turns from the same tile separate
                    # immediately.
                    swing = _TURN_GAP * (nest - (len(edges) - 1) / 2) * np.array([1j, -1j])
                    turns[edge] = centres[list(edge)] - way * out + swing
        widened = replace(pills, spines=abs(halves[: len(pills.spines)]) - radius)
        return self._with_courses(widened, centres, halves, turns)

    def _with_courses(
        self, pills: Pills, centres: Points, halves: Points, turns: dict[Edge, Points]
    ) -> Pills:
        """Put the tiles at their centres, and route the steps through their dummy nodes and turns.

        `halves` holds, for each dummy node, the vector from its centre to where a step leaves it.
        """
        pills, courses = replace(pills, centres=centres[: len(pills.spines)]), {}
        for chain in self._chains:
            start, *dummies, end = chain
            bends: list[complex] = []
            for a, b in pairwise(chain):
                bends.extend(turns.get((a, b), []))
                bends += [centres[b] - halves[b], centres[b] + halves[b]] if b in dummies else []
            if bends:
                line = _rounded(
                    [pills.nearest(bends[0], start), *bends, pills.nearest(bends[-1], end)]
                )
                courses[min(start, end), max(start, end)] = line if start < end else line[::-1]
        return replace(pills, courses=courses)


def _rounded(line: Any) -> Points:
    """Round a line by Chaikin's method, which cuts off every corner a few times."""
    for _ in range(4):
        sides = np.diff(line)
        cuts = sides * np.minimum(0.25, _CORNER_CUT / abs(sides))
        inner = np.column_stack([line[:-1] + cuts, line[1:] - cuts]).ravel()[1:-1]
        line = [line[0], *inner, line[-1]]
    return np.array(line)
