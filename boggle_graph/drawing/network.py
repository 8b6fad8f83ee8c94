"""What a picture of paths shows of a graph with no grid: all of it, or else the paths' own nodes.

Sizes are in units of the picture's `Geometry`, and a complex size is a width and a height.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from ..board.graph import Graph
from ..layout.geometry import Geometry, Positions, are_words, geometry_of, numbered
from ..layout.pills import Complex, Pills, extent, overflow, reach
from ..layout.routes import as_complex, as_points
from ..layout.strip import lay_out_strip
from ..layout.surroundings import Surroundings, some_neighbours
from ..layout.texts import Labels, node_texts
from .fonts import LONGEST_LABEL, Fonts, shortened
from .frame import USUAL_FOOT
from .path_line import Nodes
from .styler import room_in_points
from .theme import READABLE_POINTS, small_font
from .tiles import NAME_SIZE, round_letter_size, two_lines

PAGE = 11.0 + 13.0j  # What fits on a page, with names of the default size.
_MARGIN = 0.24 + 0.24j  # Around the outer tiles, as in `Geometry.bounds`.
_MOST_WHOLE = 200  # No more nodes ever fit a page, so their layout is not even tried.
_LONGEST_LINE = 18  # Of a name, in characters.
_LINE_HEIGHT, _PADDING = 1.2 * NAME_SIZE, 0.13
_LANE_RADIUS = 0.055  # A tile's radius grows by this for each path along its busiest edge.
# The least distances between two tiles: any two, and those of a step, which has arrowheads.
_TILE_GAP, _STEP_GAP = 0.22, 0.75
_MOST_SPREAD = 3  # A few nodes that are far too close may overlap, to spare the rest.
# Wide names fit better if the layout is stretched sideways, or turned.
_STRETCHES = (1, 1.4, 2, 3)


def room_of(ax: Axes | None) -> complex:
    """The room that these axes have for a network, or that of a new figure."""
    if not isinstance(ax, Axes):
        return PAGE
    width, height = room_in_points(ax)
    return complex(width, (1 - USUAL_FOOT) * height) * NAME_SIZE / small_font()


class NodeTexts(NamedTuple):
    """What the tiles must have room for."""

    letter_attr: str | None
    labels: Labels
    is_numbered: bool = False


class Network:
    """A graph with no grid, and the fonts for all that may be shown around these paths."""

    def __init__(
        self,
        G: Graph,
        paths: Sequence[Nodes],
        pos: Positions | None,
        on_nodes: NodeTexts,
        words: Iterable[str],
        edge_labels: Iterable[str] = (),
    ) -> None:
        self._G, self._pos, self._paths, self._edge_labels = G, pos, paths, set(edge_labels)
        self._letter_attr, self._labels, self._is_numbered = on_nodes
        self._may_be_whole = pos is not None or len(G) <= _MOST_WHOLE
        own = _nodes_of(paths)
        self._neighbours = some_neighbours(G, own) if pos is None else {}
        texts = self._names([*own, *self._neighbours])
        if self._may_be_whole and self._plain.is_legible:
            texts += self._plain.letters
        self.fonts = Fonts([*texts, *words, *self._edge_labels])

    def whole(self, room: complex) -> Geometry | None:
        """All of the graph, unless it would be too large to read in this room."""
        if not self._may_be_whole:
            return None
        if self._pos is not None or not self._paths:
            return next(self._layouts())
        if room != PAGE:  # In the caller's axes, names may shrink for the sake of the whole.
            room *= max(1, small_font() / READABLE_POINTS)
        if not self._has_names or 2 * len(_nodes_of(self._paths)) > len(self._G):
            # Little would be gained by leaving some out, just because the axes are small.
            room = complex(max(room.real, PAGE.real), max(room.imag, PAGE.imag))
        return next((each for each in self._layouts() if self._fits(each, room)), None)

    def part(self, paths: Sequence[Nodes], room: complex, *, surroundings: bool) -> Geometry:
        """The nodes of these paths in a strip, and if wanted a few others where there is room."""
        nodes, G = _nodes_of(paths), self._G
        shown: Graph = nx.DiGraph() if G.is_directed() else nx.Graph()
        if not nodes:
            return Geometry(shown, {}, [], np.empty((0, 2)), 1, None, part_of=G)
        names = list(map(_fitted, self._names([*nodes, *self._neighbours])))
        pills, index, room = self._pills(names, paths), numbered(nodes), room - _MARGIN
        numbers = [[index[node] for node in path] for path in paths]
        count, edges = len(nodes), [step for path in paths for step in pairwise(path)]
        own = pills._replace(spines=pills.spines[:count])
        strip, letters = lay_out_strip(numbers, own, self._step, room), names[:count]
        if surroundings:
            around = Surroundings(strip, numbers, room)
            faint = [(nodes[a], nodes[b]) for a, b in around.add_edges(G, nodes)]
            for at, (other, node) in enumerate(self._neighbours.items(), count):
                if around.add_tile(index[node], pills.spines[at]):
                    nodes.append(other)
                    letters.append(names[at])
                    faint.append((node, other))
            edges += [
                edge for pair in faint for edge in (pair, pair[::-1]) if G.number_of_edges(*edge)
            ]
            strip = around.strip
        shown.add_nodes_from(nodes)
        shown.add_edges_from(edges)
        centres = as_points(strip.centres)
        return Geometry(
            shown, numbered(nodes), letters, centres, 1, None, pills=strip.pills, part_of=G
        )

    @cached_property
    def _plain(self) -> Geometry:
        return geometry_of(self._G, self._pos, self._letter_attr, self._labels)

    @cached_property
    def _has_names(self) -> bool:
        return are_words(self._plain.letters) or bool(self._edge_labels)

    @cached_property
    def _step(self) -> complex:
        """The length that a step needs between its tiles, across and down."""
        widths = [self.fonts.width(text, bold=False) * NAME_SIZE for text in self._edge_labels]
        label = complex(max(widths) + 2 * _PADDING, _LINE_HEIGHT + _PADDING) if widths else 0
        return _STEP_GAP * (1 + 1j) + label

    def _names(self, nodes: list[Hashable]) -> list[str]:
        """The texts of nodes that are out of their places, so a letter alone may not say which."""
        texts = node_texts(self._G, self._letter_attr, self._labels, nodes)
        if self._labels is None and self._letter_attr and len(set(texts)) < len(texts):
            return [f"{text}\n{node}" for text, node in zip(texts, nodes, strict=True)]
        return texts

    def _pills(self, names: list[str], paths: Sequence[Nodes]) -> Pills:
        lines = 1 + max(name.count("\n") for name in names) + self._is_numbered
        lanes = Counter(frozenset(step) for path in paths for step in pairwise(path))
        for_lanes = min(_LANE_RADIUS * max(lanes.values(), default=0), 2 * _LINE_HEIGHT)
        radius = max(_PADDING + lines * _LINE_HEIGHT / 2, for_lanes)
        halves = np.array([self.fonts.width(name) * NAME_SIZE / 2 for name in names])
        # The round ends leave less room for a name that is nearly as tall as its tile.
        inside = np.sqrt(radius**2 - (lines * _LINE_HEIGHT / 2) ** 2) - _PADDING / 2
        return Pills(radius, np.maximum(halves - inside, 0))

    def _layouts(self) -> Iterator[Geometry]:
        """Ways to show the whole graph, the one that keeps its positions first."""
        board = self._plain
        if not self._has_names or len(board.index) > _MOST_WHOLE:
            yield board
            return
        names = list(map(_fitted, board.letters))
        board = replace(board, letters=names, pills=self._pills(names, self._paths))
        centres = as_complex(board.centres)
        for stretch in _STRETCHES:
            for turned in (centres, 1j * centres):
                yield self._spaced(board, stretch * turned.real + 1j * turned.imag)

    def _spaced(self, board: Geometry, centres: Complex) -> Geometry:
        """The board with its tiles here, and with the largest unit at which they are apart."""
        assert board.pills
        apart = centres[:, None] - centres + np.diag(np.full(len(centres), np.inf))
        gaps = np.full(apart.shape, _TILE_GAP)
        for start, end in (step for path in self._paths for step in pairwise(path)):
            a, b = board.index[start], board.index[end]
            slope = np.angle(apart[a, b])
            gaps[a, b] = np.hypot(self._step.real * np.cos(slope), self._step.imag * np.sin(slope))
        spines = board.pills.spines
        scales = np.nan_to_num(reach(apart, spines[:, None] + spines, 2 * board.radius + gaps))
        scale = scales.max()
        if self._pos is not None:
            scale = min(scale, _MOST_SPREAD * np.median(scales.max(axis=1)))
        return replace(board, centres=as_points(centres), unit=1 / (scale or 1))

    def _fits(self, board: Geometry, room: complex) -> bool:
        size = extent(as_complex(board.centres) / board.unit, board.spines, board.radius) + _MARGIN
        return overflow(size * NAME_SIZE / round_letter_size(board, self.fonts), room) <= 1


def _nodes_of(paths: Iterable[Nodes]) -> list[Hashable]:
    return list(dict.fromkeys(node for path in paths for node in path))


def _fitted(name: str) -> str:
    """A name on two lines if it is long, and cut if it is too long even so."""
    if len(name) <= _LONGEST_LINE or "\n" in name:
        return shortened(name)
    if " " not in name and len(name) > LONGEST_LABEL:
        name = f"{name[:LONGEST_LABEL]}\n{name[LONGEST_LABEL:]}"
    return shortened(two_lines(name))
