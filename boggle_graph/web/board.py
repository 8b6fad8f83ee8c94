"""A board's geometry as the data that `static/board.js` draws, and as a still picture.

A plain grid is drawn without numpy, which the homework page does not have.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any, TypeAlias

import networkx as nx

from ..board.graph import Graph
from ..board.grid import grid_of
from ..layout.texts import Labels, node_texts
from ..saving import escape_controls

if TYPE_CHECKING:
    from ..layout.geometry import Geometry, Positions

_Line: TypeAlias = Sequence[Sequence[float]]

# The radius of a tile, and the font size of a label that is a whole word. Both are in the page's
# units, in which neighbouring tiles are 100 apart.
_RADIUS = 30
_WORD_SIZE = 22
# A label wider than this many ems gets a smaller font, so that it does not stretch the whole board.
_WIDEST_LABEL = 10
# The rest are for names on a board with no grid. These two are the smallest gap between two names,
# in tiles, and the shape of a typical panel (width + height * 1j).
_NAME_GAP, _PANEL_SHAPE = 0.59, 1.7 + 1j
_MOST_PACKED = 500  # A larger graph keeps its layout.
_MOST_GROWTH = 1.5  # Packing may make a layout at most this many times as large.
# The player squeezes graphs with these numbers of nodes. A smaller graph has enough room already,
# and the player scrolls a larger one.
_SQUEEZED_SIZES = range(8, 31)


def graph_data(G: Graph, pos: Positions | None = None, labels: Labels = None) -> dict[str, Any]:
    """The `board_data` of a graph, for the player, which shows a small graph whole."""
    if pos is None and (grid := grid_of(G)):
        routes = {(a, b): grid.lines(a, b) for a, b in _pairs(G)}
        if all(routes.values()):
            centres = list(map(grid.position, grid.cells.values()))
            return _data(G, node_texts(G, labels=labels), grid.tile_shape, 1, centres, routes)
    from ..layout.geometry import geometry_of

    # A tree is laid out in rows, which are compact already.
    squeeze = pos is None and len(G) in _SQUEEZED_SIZES and not nx.is_forest(G)
    return board_data(geometry_of(G, pos, labels=labels), squeeze=squeeze)


def board_data(board: Geometry, *, squeeze: bool = False) -> dict[str, Any]:
    """The data from which a page draws a board.

    Tiles are numbered in the graph's order. Neighbouring tiles are 100 apart, and y points down. If
    the labels are whole words, each tile is wider by `extra` on each side, and the board is
    stretched sideways. With `squeeze`, such names are also moved as close together as they can be.
    """
    from ..layout.curves import as_xy, size_of

    G, extra = board.G, _extra(board.letters)
    # Without a grid, edges pass between the tiles, and so need more room.
    unit = 1 if board.grid else 0.8
    if extra and board.grid is None and len(G) <= _MOST_PACKED:
        names: Any = replace(board, spines=board.spines + extra / 100)
        if squeeze:
            # A sparse graph's layout is mostly empty, so its names would be tiny. Scale it to the
            # panel's shape and to about the area that the names need, and then separate them.
            side, size = (len(G) * (1 + extra / 50)) ** 0.5, size_of(names.centres) + 1 + 1j
            x, y = names.centres.real / size.real, names.centres.imag / size.imag
            names = replace(names, centres=side * (1.3 * x + 1j * y / 1.3)).pushed_apart(_NAME_GAP)
        packed = names.packed(_PANEL_SHAPE, _NAME_GAP, turns=[1]).centres
        # Make the layout narrower here, because `_data` will stretch it sideways.
        centres = unit * (packed.real / (1 + extra / 50) + 1j * packed.imag)
        # If `pos` puts two names very close together, separating them would make all the tiles
        # tiny. In that case, keep the original layout.
        if abs(size_of(centres)) < _MOST_GROWTH * abs(size_of(board.centres)):
            board = replace(board, centres=centres)
    routes = {(a, b): [as_xy(line).tolist() for line in board.route(a, b)] for a, b in _pairs(G)}
    return _data(G, board.letters, board.shape, unit, as_xy(board.centres).tolist(), routes)


def _data(
    G: Graph,
    letters: list[str],
    shape: str,
    unit: float,
    centres: _Line,
    routes: Mapping[tuple[Hashable, Hashable], Sequence[_Line]],
) -> dict[str, Any]:
    """Convert a layout, in which neighbouring tiles are `unit` apart, to the page's units."""
    index, extra = {node: number for number, node in enumerate(G)}, _extra(letters)
    across, down = (100 + 2 * extra) / unit, -100 / unit
    left, top = centres[0] if centres else (0, 0)

    def scaled(line: _Line) -> list[list[float]]:
        return [[round((x - left) * across, 1), round((y - top) * down, 1)] for x, y in line]

    largest, room = (_WORD_SIZE, _widest(letters) * _WORD_SIZE) if extra else (30, 31)
    return {
        "shape": shape,
        "labels": letters,
        "sizes": [round(min(largest, room / _width(label))) or 1 for label in letters],
        "extra": extra,
        "centres": scaled(centres),
        "directed": G.is_directed(),
        "neighbours": [[index[other] for other in G[node]] for node in index],
        # A straight line needs no route.
        "routes": {
            f"{index[a]},{index[b]}": list(map(scaled, lines))
            for (a, b), lines in routes.items()
            if sum(map(len, lines)) > 2
        },
    }


def _pairs(G: Graph) -> list[tuple[Hashable, Hashable]]:
    """Each pair of nodes that an edge joins, earlier node first. Both directions share a route."""
    index = {node: number for number, node in enumerate(G)}
    return list(dict.fromkeys((a, b) if index[a] < index[b] else (b, a) for a, b in G.edges()))


def _widest(letters: list[str]) -> float:
    """The width of the widest label, in ems."""
    return min(max(map(_width, letters), default=0), _WIDEST_LABEL)


def _extra(letters: list[str]) -> int:
    """How much wider on each side a tile must be to hold these labels."""
    widest = _widest(letters)
    return round(widest * _WORD_SIZE / 2 - 11) if widest > 1.5 else 0


def _width(label: str) -> float:
    """About how wide a label is, in ems."""
    letters = (letter for letter in label if not unicodedata.category(letter).startswith("M"))
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.68 for c in letters) or 1


def still_picture(data: dict[str, Any]) -> str:
    """The tiles and edges of `board_data` as an SVG image, for places where scripts cannot run."""
    centres, half = data["centres"], _RADIUS + data["extra"]
    lines = [
        line
        for a, others in enumerate(data["neighbours"])
        for b in others
        if a <= b or data["directed"]
        for line in data["routes"].get(f"{min(a, b)},{max(a, b)}", [[centres[a], centres[b]]])
    ]
    edges = "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in line) for line in lines)
    corner = 11 if data["shape"] == "square" else _RADIUS
    tiles = "".join(
        f'<g transform="translate({x:g} {y:g})"><use href="#tile"/>'
        f'<text dy=".35em" font-size="{size}">{escape(escape_controls(label))}</text></g>'
        for (x, y), label, size in zip(centres, data["labels"], data["sizes"], strict=True)
    )
    xs, ys = zip(*centres or [(0, 0)], *(point for line in lines for point in line), strict=True)
    left, top = min(xs) - half - 20, min(ys) - _RADIUS - 20
    width, height = max(xs) + half + 20 - left, max(ys) + _RADIUS + 20 - top
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{min(0.7 * width, 700):.0f}" style="background: white" '
        'font-family="sans-serif" font-weight="bold" text-anchor="middle">'
        f'<defs><rect id="tile" x="{-half}" y="{-_RADIUS}" width="{2 * half}" '
        f'height="{2 * _RADIUS}" rx="{corner}" fill="#f7f3e9" stroke="#bdb7a6"/></defs>'
        f'<path d="{edges}" fill="none" stroke="#bdb7a6" stroke-width="2"/>{tiles}</svg>'
    )
