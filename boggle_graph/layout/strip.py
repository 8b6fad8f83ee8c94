"""A layout of some paths alone, in layers, so that they read in one direction.

It is Sugiyama's method. A step that skips layers gets a dummy node in each, which keeps a way
clear for it. Nodes are numbers from 0, and a complex size is a width and a height.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np

from ..board.graph import Graph
from .pills import Complex, Edge, Lengths, Pills, extent, nearest_on_spine, overflow
from .positions import pushed_apart

_TILE_GAP = 0.3  # Between the tiles of a layer, in units.
# A step advances by this share of its way sideways, or it would graze the tiles beside its own.
_LEAST_ADVANCE = 0.55
_TURN_GAP = 0.4  # Between the nested turns from one row to the next.
_MOST_TURNING = 4  # More lines than this are hard to follow round the end of a row.
_FEWEST_TO_TURN = 7  # Fewer layers read better in one row, even if that has to shrink.
_CORNER_CUT = 0.3  # The most that rounding takes off a side, in units.
_SWEEPS = 8


class Strip(NamedTuple):
    centres: Complex
    pills: Pills

    def size(self) -> complex:
        bends = np.concatenate([[], *self.pills.courses.values()])
        spines = np.pad(self.pills.spines, (0, len(bends)))
        return extent(np.concatenate([self.centres, bends]), spines, self.pills.radius)


class _Layers(NamedTuple):
    """The nodes in layers, each in order, with edges only between one layer and the next."""

    G: Graph
    members: list[list[int]]
    chains: list[list[int]]
    """For each step, the nodes that it passes in the order of the layers, dummies too."""


def lay_out_strip(
    paths: Sequence[Sequence[int]], pills: Pills, step: complex, room: complex
) -> Strip:
    """Left to right if that fits the room, or else downwards, or else in rows that turn.

    `step` is the length that a step needs between its tiles, across and down.
    """
    layers = _in_layers(paths, len(pills.spines))
    _uncross(layers)
    strips = [_across(layers, pills, step, len(layers.members)), _down(layers, pills, step)]
    is_thin = all(len(layers.G.edges(layer)) <= _MOST_TURNING for layer in layers.members)
    is_long = len(layers.members) >= _FEWEST_TO_TURN
    if is_thin and is_long and all(overflow(strip.size(), room) > 1 for strip in strips):
        length, breadth = strips[0].size().real, strips[0].size().imag + step.imag
        width = max(room.real, math.sqrt(length * breadth * room.real / room.imag))
        most = int(len(layers.members) * width / length) + 1
        strips += [_across(layers, pills, step, n) for n in range(most, max(most - 4, 1), -1)]
    return min(strips, key=lambda strip: overflow(strip.size(), room))


def _in_layers(paths: Sequence[Sequence[int]], count: int) -> _Layers:
    steps: Graph = nx.empty_graph(count, nx.DiGraph)
    steps.add_edges_from((a, b) for path in paths for a, b in pairwise(path) if a != b)
    # In this order, the only steps that go backwards are those that close a cycle.
    order = list(nx.dfs_postorder_nodes(steps))[::-1]
    place = np.argsort(order)
    forward = sorted({(min(pair), max(pair)) for pair in (place[list(e)] for e in steps.edges)})
    depths = [0] * count
    for a, b in forward:
        depths[order[b]] = max(depths[order[b]], depths[order[a]] + 1)
    G: Graph = nx.empty_graph(count, nx.DiGraph)
    chains = []
    for a, b in sorted((order[a], order[b]) for a, b in forward):
        skipped = range(depths[a] + 1, depths[b])
        chains.append([a, *range(len(depths), len(depths) + len(skipped)), b])
        depths += skipped
        nx.add_path(G, chains[-1])
    members: list[list[int]] = [[] for _ in range(max(depths) + 1)]
    for node, depth in enumerate(depths):
        members[depth].append(node)
    return _Layers(G, members, chains)


def _uncross(layers: _Layers) -> None:
    """Sort each layer by the mean place of its nodes' neighbours, and keep the best sweep."""
    G, members = layers.G, layers.members
    place = {node: at - len(layer) / 2 for layer in members for at, node in enumerate(layer)}

    def crossings() -> int:
        pairs = (pair for layer in members for pair in combinations(G.edges(layer), 2))
        return sum((place[a] - place[c]) * (place[b] - place[d]) < 0 for (a, b), (c, d) in pairs)

    tries = []
    for behind, way in [(G.pred, 1), (G.succ, -1)] * (_SWEEPS // 2):  # type: ignore[attr-defined]
        for layer in members[::way]:
            layer.sort(key=lambda node: np.mean([place[n] for n in behind[node] or [node]]))
            place |= {node: at - len(layer) / 2 for at, node in enumerate(layer)}
        tries.append((crossings(), list(map(list, members))))
    members[:] = min(tries, key=lambda each: each[0])[1]


def _sideways(layers: _Layers, tile_breadths: Lengths, radius: float) -> Lengths:
    """Each node's place across its layer: near its neighbours, and clear of the next tile."""
    G = layers.G
    breadths = np.full(len(G), radius + _TILE_GAP)
    breadths[: len(tile_breadths)] = tile_breadths + _TILE_GAP
    places = np.zeros(len(G))
    near = [list(nx.all_neighbors(G, node)) or [node] for node in range(len(G))]
    for way in [1, -1] * _SWEEPS:
        for layer in layers.members[::way]:
            wanted = np.array([places[near[node]].mean() for node in layer])
            places[layer] = pushed_apart(wanted, breadths[layer].cumsum() - breadths[layer] / 2)
    return places


def _advances(layers: _Layers, sideways: Lengths, least: float) -> Iterator[float]:
    """The distance from the spines of each layer to those of the next."""
    for layer in layers.members[:-1]:
        widest = max(abs(sideways[a] - sideways[b]) for a, b in layers.G.edges(layer))
        yield max(least, _LEAST_ADVANCE * float(widest))


def _down(layers: _Layers, pills: Pills, step: complex) -> Strip:
    radius = pills.radius
    # Steps side by side need room for what is written on them, which makes them longer across.
    label = step.real - step.imag
    x = _sideways(layers, np.maximum(2 * (pills.spines + radius), label), radius)
    centres = x.astype(np.complex128)
    depths = np.cumsum(list(_advances(layers, x, step.imag + 2 * radius)))
    for layer, depth in zip(layers.members[1:], depths, strict=True):
        centres[layer] -= 1j * depth
    return _strip(layers, centres, pills, np.full(len(x), -1j * radius), {})


def _across(layers: _Layers, pills: Pills, step: complex, columns: int) -> Strip:
    """So many layers to a row. Every other row runs backwards, and upside down."""
    radius, count, members = pills.radius, len(pills.spines), layers.members
    y = _sideways(layers, np.full(count, 2 * radius), radius)
    # The tiles of a layer get one width, so that no step has to pass under a wider one.
    spines = np.array(
        [max(pills.spines[n] if n < count else 0 for n in layer) for layer in members]
    )
    pitches = spines[:-1] + spines[1:] + list(_advances(layers, y, step.real + 2 * radius))
    if columns < len(members):
        pitches[:] = pitches.max()
    x = np.concatenate([[0], pitches.cumsum()])
    centres, halves = np.zeros((2, len(y)), complex)
    turns: dict[Edge, list[complex]] = {}
    top = 0.0
    for row, first in enumerate(range(0, len(members), columns)):
        way, in_row = (-1) ** row, members[first : first + columns]
        heights = -way * y[np.concatenate(in_row)]
        for column, layer in enumerate(in_row):
            level = top - heights.max() - way * y[layer]
            centres[layer] = x[:columns][::way][column] + 1j * level
            halves[layer] = way * (spines[first + column] + radius)
        top -= np.ptp(heights) + 2 * radius + step.imag
        if row and len(edges := list(layers.G.edges(members[first - 1]))) > 1:
            edges.sort(key=lambda edge: abs(centres[edge[0]] - centres[edge[1]]))
            for nest, edge in enumerate(edges):
                out = spines[first - 1 : first + 1].max() + radius + (nest + 2) * _TURN_GAP
                # Outer turns swing wider, so that two from one tile part at once.
                swing = 1j * _TURN_GAP * (nest - (len(edges) - 1) / 2) * np.array([1, -1])
                turns[edge] = list(centres[list(edge)] - way * out + swing)
    widened = pills._replace(spines=abs(halves[:count]) - radius)
    return _strip(layers, centres, widened, halves, turns)


def _strip(
    layers: _Layers,
    centres: Complex,
    pills: Pills,
    halves: Complex,
    turns: dict[Edge, list[complex]],
) -> Strip:
    """Lead the steps through their dummies and turns. `halves` has half the way through a dummy."""
    courses = {}
    for chain in layers.chains:
        start, *dummies, end = chain
        corners: list[complex] = []
        for a, b in pairwise(chain):
            corners += turns.get((a, b), [])
            corners += [centres[b] - halves[b], centres[b] + halves[b]] if b in dummies else []
        if corners:
            first = nearest_on_spine(centres[start], pills.spines[start], corners[0])
            last = nearest_on_spine(centres[end], pills.spines[end], corners[-1])
            line = _rounded(np.array([first, *corners, last]))
            courses[min(start, end), max(start, end)] = line if start < end else line[::-1]
    return Strip(centres[: len(pills.spines)], pills._replace(courses=courses))


def _rounded(line: Complex) -> Complex:
    """Chaikin's method: cut every corner, a few times over."""
    for _ in range(4):
        sides = np.diff(line)
        cuts = sides * np.minimum(0.25, _CORNER_CUT / abs(sides))
        inner = np.column_stack([line[:-1] + cuts, line[1:] - cuts]).ravel()[1:-1]
        line = np.array([line[0], *inner, line[-1]])
    return line
