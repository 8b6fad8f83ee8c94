"""What a picture shows of a graph: all of it, or only the part around some paths.

A large grid is cropped. For any other large graph, the nodes of the paths get a new layout in
layers, which is called a strip. A pill is a round tile that is widened to fit a name.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, pairwise

import networkx as nx
import numpy as np
from matplotlib.axes import Axes

from ..board.graph import Graph, check_graph
from ..board.grid import grid_of
from ..layout.curves import Lengths, at_least, overflow
from ..layout.geometry import Geometry, Positions, geometry_of, numbered
from ..layout.lanes import Nodes
from ..layout.layers import lay_out_strip
from ..layout.pills import Edge, Pills
from ..layout.surroundings import some_neighbours, surround
from ..layout.texts import Labels, node_texts
from .fonts import Fonts, wrapped
from .styler import room_of
from .theme import READABLE_POINTS, small_font

# These lengths are in tiles. The first two are the font sizes of a letter and of a name on a pill.
LETTER_SIZE, NAME_SIZE = 0.34, 0.2
_LINE_HEIGHT, _PADDING = 1.2 * NAME_SIZE, 0.13
# Paths that share an edge run side by side, and the pill must be big enough for them. It needs this
# much radius for each path on the busiest edge, up to a limit.
_LANE_RADIUS = 0.055
# These are the smallest gaps between pills. The first applies when paths are drawn. The second
# applies when no paths are given, so that all the edges matter. The third is for the two ends of a
# path's step, which need room for arrowheads.
_TILE_GAP, _EDGE_GAP, _STEP_GAP = 0.22, 0.5, 0.75
# The size of the largest picture that fits on a page, with names at the default font size.
_PAGE = 10.76 + 12.76j
# The size of the largest picture that fits in a new figure.
_POSTER = 30 + 30j
# If the paths have more edges per node than this, a layout in layers would be tangled.
_MOST_LAYERED_DENSITY = 2.5
# These apply when `draw_flow` shows only part of a graph. It starts with `_MOST_STEPS` steps. It
# drops steps until the picture is less than `_MOST_OVERFLOW` times the size of its space, or at
# most `_FEWEST_STEPS` are left.
_MOST_STEPS, _FEWEST_STEPS, _MOST_OVERFLOW = 150, 8, 1.5
# Text may be enlarged by up to this factor to reach a standard font size.
FONT_LEEWAY = 1.12
_MOST_MOVED = 80  # The most nodes that are moved apart to make room for their names.
# A graph with more nodes never fits on a page, so its layout is not even computed.
_MOST_WHOLE = 200
_LONGEST_LETTERS = 3  # The most characters in a circular tile.


@dataclass
class Views:
    """The ways to show one graph. The first four fields are the options of `draw_board`."""

    G: Graph
    pos: Positions | None = None
    letter_attr: str | None = "letter"
    labels: Labels = None
    has_numbers: bool = False
    """Whether a pill needs room for a number under its name."""
    edge_labels: Sequence[str] = ()
    """The edge labels. The steps are made long enough to hold them."""
    fonts: Fonts = field(default_factory=Fonts)

    def __post_init__(self) -> None:
        check_graph(self.G)
        # A graph with no letters at all shows its keys.
        if self.labels is None and self.letter_attr == "letter":
            self.labels = not any("letter" in data for data in self.G.nodes.values()) or None

    @cached_property
    def is_grid(self) -> bool:
        return self.pos is None and grid_of(self.G) is not None

    def whole(self, paths: Sequence[Nodes] = ()) -> Geometry:
        """All of the graph, with its nodes at their usual positions."""
        if not self._has_names:
            return self._plain
        board = self._with_pills(paths)
        steps = _numbered_steps(board.index, paths)
        return board.spaced(
            _TILE_GAP if paths else _EDGE_GAP, steps, self._step, is_strict=self.pos is None
        )

    def around(
        self, paths: Sequence[Nodes], ax: Axes | None = None, *, surroundings: bool = True
    ) -> Geometry:
        """All of the graph if it can be read in these axes, or else the part around the paths."""
        nodes, room = set(chain(*paths)), _room(ax)
        if self.is_grid:
            grid = self._plain
            return grid if grid.is_legible or not paths else grid.close_up(nodes)
        # In the user's axes, names may shrink a little if that lets the whole graph fit.
        larger = room * max(1, small_font() / READABLE_POINTS) if ax else room
        board = self.fitting(paths, larger)
        if board is None:
            return self.strip(paths, room, surroundings=surroundings)
        # Hide the names of the other nodes to fit small axes only if at least half of the nodes are
        # off the paths.
        most = larger if ax and 2 * len(nodes) <= len(self.G) else _POSTER
        is_crowded = self.pos is not None and board.has_pills and overflow(board.size(), most) > 1
        if is_crowded and 0 < len(nodes) <= _MOST_MOVED:
            return self._on_backdrop(board, paths, room)
        return board

    def busiest(self, steps: Sequence[Nodes], ax: Axes | None) -> tuple[Geometry, int]:
        """The view around as many of the first steps as stay readable, and how many that is."""
        if self.is_grid or self.pos is not None:
            return self.around(steps, ax), len(steps)
        count = _MOST_STEPS
        while (board := self.around(steps[:count], ax, surroundings=False)).part_of:
            if count <= _FEWEST_STEPS or overflow(board.size(), _room(ax)) < _MOST_OVERFLOW:
                return board, min(count, len(steps))
            count = min(count, len(steps)) * 3 // 4
        return board, len(steps)

    def _on_backdrop(self, whole: Geometry, paths: Sequence[Nodes], room: complex) -> Geometry:
        """A view of the paths' nodes with their names, in front of a faint sketch of the graph.

        The nodes stay as near to their given positions as their names allow.
        """
        shown, shrink = self._graph_of(paths), overflow(whole.size(), room)
        whole = replace(whole, centres=whole.centres / shrink, unit=whole.unit * shrink)
        board, gaps = whole.only(shown), np.full((len(shown), len(shown)), _EDGE_GAP)
        for a, b in _numbered_steps(board.index, paths):
            gaps[a, b] = gaps[b, a] = self._step.real
        board = board.pushed_apart(gaps)
        whole.centres[[whole.index[node] for node in shown]] = board.centres
        edges = np.array(_numbered_steps(whole.index, self.G.edges()), int)
        return replace(
            board, G=shown, part_of=self.G, backdrop=(whole.centres, whole.centres[edges])
        )

    def _graph_of(self, paths: Sequence[Nodes]) -> Graph:
        graph: Graph = nx.DiGraph() if self.G.is_directed() else nx.Graph()
        for path in paths:
            nx.add_path(graph, path)
        return graph

    def fitting(self, paths: Sequence[Nodes], room: complex = _PAGE) -> Geometry | None:
        """All of a graph with no grid, or None if it would be too large to read in this room."""
        if self.pos is None and len(self.G) > _MOST_WHOLE:
            return None
        if self.pos is not None or not paths:
            return self.whole(paths)
        if not self._has_names or 2 * len(set(chain(*paths))) > len(self.G):
            # Showing only the paths would save little room here. So allow the whole graph a full
            # page, even if the axes are smaller.
            room = at_least(room, _PAGE)
        board = self._plain
        if self._has_names:
            steps = _numbered_steps(board.index, paths)
            board = self._with_pills(paths).packed(room, _TILE_GAP, steps, self._step)
        size = board.size() * NAME_SIZE / text_size(board, self.fonts)
        return board if overflow(size, room) <= 1 else None

    def strip(self, paths: Sequence[Nodes], room: complex, *, surroundings: bool) -> Geometry:
        """Lay out the nodes of these paths in layers.

        With `surroundings`, also add a few of their neighbours where there is room.
        """
        G, nodes = self.G, list(shown := self._graph_of(paths))
        if not nodes:
            return replace(geometry_of(shown, {}), part_of=G)
        neighbours = some_neighbours(G, nodes) if surroundings else {}
        index = numbered([*nodes, *neighbours])
        names = node_texts(G, self.letter_attr, self.labels, list(index))
        if self.labels is None and self.letter_attr:
            # The nodes are not in their usual places, so a repeated letter does not identify its
            # node. If a letter repeats here or among the graph's first nodes, write each node's key
            # under its letter.
            sample = {*index, *islice(G, _MOST_WHOLE)}
            if len({str(G.nodes[node].get(self.letter_attr)) for node in sample}) < len(sample):
                names = [f"{name}\n{node}" for name, node in zip(names, index, strict=True)]
        names, radius, spines = self._pills(names, paths)
        steps = _numbered_steps(index, paths)
        own = Pills(centres=np.empty(0, complex), spines=spines[: len(nodes)], radius=radius)
        if shown.number_of_edges() > _MOST_LAYERED_DENSITY * len(nodes):
            centres = geometry_of(shown, letter_attr=None).centres
            own = replace(own, centres=centres).packed(room, _TILE_GAP, steps, self._step)
        else:
            own = lay_out_strip(steps, own, self._step, room)
        wanted = {other: (index[node], spines[index[other]]) for other, node in neighbours.items()}
        pills, added = surround(own, steps, room, wanted)
        for other in added:
            edges = (neighbours[other], other), (other, neighbours[other])
            shown.add_edges_from(edge for edge in edges if G.has_edge(*edge))
        letters = [names[index[node]] for node in shown]
        return Geometry(
            G=shown,
            index=numbered(shown),
            letters=letters,
            has_pills=True,
            part_of=G,
            **vars(pills),
        )

    @cached_property
    def _plain(self) -> Geometry:
        return geometry_of(self.G, self.pos, self.letter_attr, self.labels)

    @cached_property
    def _has_names(self) -> bool:
        """Whether the tiles need to be pills."""
        board = self._plain
        is_long = (len(text) > _LONGEST_LETTERS for text in board.letters)
        return not board.grid and board.is_legible and (bool(self.edge_labels) or any(is_long))

    @cached_property
    def _step(self) -> complex:
        """The length that a step needs between its tiles, horizontally and vertically."""
        width = max(map(self.fonts.width, self.edge_labels), default=0) * NAME_SIZE
        label = complex(width + 2 * _PADDING, _LINE_HEIGHT + _PADDING) if self.edge_labels else 0
        return _STEP_GAP * (1 + 1j) + label

    def _with_pills(self, paths: Sequence[Nodes]) -> Geometry:
        names, radius, spines = self._pills(self._plain.letters, paths)
        return replace(self._plain, letters=names, radius=radius, spines=spines, has_pills=True)

    def _pills(self, texts: list[str], paths: Sequence[Nodes]) -> tuple[list[str], float, Lengths]:
        """The wrapped texts, and the radius and the `Pills.spines` that pills need to hold them."""
        names = [wrapped(text, most_lines=3) for text in texts]
        height = _LINE_HEIGHT * (1 + max(name.count("\n") for name in names) + self.has_numbers)
        lanes = Counter(frozenset(step) for path in paths for step in pairwise(path))
        for_lanes = min(_LANE_RADIUS * max(lanes.values(), default=0), 2 * _LINE_HEIGHT)
        radius = max(_PADDING + height / 2, for_lanes)
        widths = np.array([self.fonts.width(name, bold=True) for name in names]) * NAME_SIZE
        # A name can reach into the round ends, but less so if it is nearly as tall as its tile.
        inside = np.sqrt(4 * radius**2 - height**2) - _PADDING
        return names, radius, np.maximum(widths - inside, 0) / 2


def text_size(board: Geometry, fonts: Fonts) -> float:
    """The font size, in tiles, at which the texts of all round tiles fit."""
    if board.has_pills:
        return NAME_SIZE
    return min(0.3, 1.75 * board.radius / fonts.widest(set(board.letters), bold=True))


def _room(ax: Axes | None) -> complex:
    """The size, in tiles, of the largest picture whose names are readable in these axes."""
    if not isinstance(ax, Axes):
        return _PAGE
    room = room_of(ax) * NAME_SIZE / small_font()
    return complex(room.real, 0.8 * room.imag)  # Leave the rest for a key and a note.


def _numbered_steps(index: dict[Hashable, int], paths: Iterable[Nodes]) -> list[Edge]:
    return [(index[a], index[b]) for path in paths for a, b in pairwise(path) if a != b]
