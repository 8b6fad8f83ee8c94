"""A board's geometry as the data that `static/board.js` draws, and as a still picture.

A plain grid is drawn without numpy, which the homework page does not have.
"""

from __future__ import annotations

import unicodedata
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any

import networkx as nx

from ..board.graph import Graph
from ..board.grid import grid_of
from ..layout.texts import Labels, node_texts
from ..saving import escape_controls

if TYPE_CHECKING:
    from ..layout.geometry import Geometry, Positions

# The radius of a tile, and the font size of a label that is a whole word. Both are in the page's
# units, in which neighbouring tiles are 100 apart.
_RADIUS = 30
_WORD_SIZE = 22
# A label wider than this many ems gets a smaller font, so that it does not stretch the whole board.
_WIDEST_LABEL = 10
# This length of a network's layout becomes 100 on the page. It is less than the 1 of a grid,
# because edges pass between the tiles of a network, and so need more room.
_NETWORK_UNIT = 0.8
_MOST_ROUTED = 1_000  # In a network with more edges, every edge but a loop is a straight line.
# The rest are for names on a board with no grid. These two are the smallest gap between two names,
# in tiles, and the shape of a typical panel (width + height * 1j).
_NAME_GAP, _PANEL_SHAPE = 0.59, 1.7 + 1j
_MOST_PACKED = 500  # A larger graph keeps its layout.
_MOST_GROWTH = 1.5  # Packing may make a layout at most this many times as large.
# The player squeezes graphs with these numbers of nodes. A smaller graph has enough room already,
# and the player scrolls a larger one.
_SQUEEZED_SIZES = range(8, 31)


def board_data(
    G: Graph, pos: Positions | None = None, labels: Labels = None, *, squeeze: bool = False
) -> dict[str, Any]:
    """The data from which a page draws a board.

    Tiles are numbered in the graph's order. Neighbouring tiles are 100 apart, and y points down. If
    the labels are whole words, each tile is wider by `extra` on each side, and the board is
    stretched sideways. `squeeze` moves the names of a small graph as close together as they can be.
    """
    letters, index = node_texts(G, labels=labels), {node: at for at, node in enumerate(G)}
    widest = min(max(map(_width, letters), default=0), _WIDEST_LABEL)
    extra = round(widest * _WORD_SIZE / 2 - 11) if widest > 1.5 else 0
    # The two directions of an edge share a route, which starts at the earlier node.
    pairs = [(a, b) if index[a] < index[b] else (b, a) for a, b in G.edges()]
    grid = grid_of(G) if pos is None else None
    routes: Any = grid and {pair: grid.lines(*pair) for pair in pairs}
    if grid and all(routes.values()):
        centres: Any = list(map(grid.position, grid.cells.values()))
    else:
        from ..layout.curves import as_xy
        from ..layout.geometry import geometry_of

        board = geometry_of(G, pos, labels=labels)
        if extra and not grid and len(G) <= _MOST_PACKED:
            board = _with_names_apart(board, extra, squeeze=squeeze and pos is None)
        if not grid and len(pairs) > _MOST_ROUTED:
            pairs = [(a, b) for a, b in pairs if a == b]
        centres = as_xy(board.centres).tolist()
        routes = {pair: [as_xy(line).tolist() for line in board.route(*pair)] for pair in pairs}

    unit, (left, top) = 1 if grid else _NETWORK_UNIT, centres[0] if centres else (0, 0)
    across, down = (100 + 2 * extra) / unit, -100 / unit

    def scaled(line: list[Any]) -> list[list[float]]:
        return [[round((x - left) * across, 1), round((y - top) * down, 1)] for x, y in line]

    largest, room = (_WORD_SIZE, widest * _WORD_SIZE) if extra else (30, 31)
    return {
        "shape": grid.tile_shape if grid else "circle",
        "labels": letters,
        "sizes": [round(min(largest, room / _width(label))) or 1 for label in letters],
        "extra": extra,
        "centres": scaled(centres),
        "directed": G.is_directed(),
        "neighbours": [[index[other] for other in G[node]] for node in G],
        # A straight line needs no route.
        "routes": {
            f"{index[a]},{index[b]}": list(map(scaled, lines))
            for (a, b), lines in routes.items()
            if sum(map(len, lines)) > 2
        },
    }


def _with_names_apart(board: Geometry, extra: int, *, squeeze: bool) -> Geometry:
    """Move a network's nodes so that tiles that are `extra` wider on each side do not overlap."""
    names: Any = replace(board, spines=board.spines + extra / 100)
    stretch, size = 1 + extra / 50, board.size()
    # A tree is laid out in rows, which are compact already.
    if squeeze and len(board.G) in _SQUEEZED_SIZES and not nx.is_forest(board.G):
        # A sparse graph's layout is mostly empty, so its names would be tiny. Scale it to the
        # panel's shape and to about the area that the names need, and then separate them.
        side, x, y = (len(board.G) * stretch) ** 0.5, names.centres.real, names.centres.imag
        centres = side * (1.3 * x / size.real + 0.77j * y / size.imag)
        names = replace(names, centres=centres).pushed_apart(_NAME_GAP)
    centres = names.packed(_PANEL_SHAPE, _NAME_GAP, turns=[1]).centres
    # Make the layout narrower here, because `board_data` will stretch it sideways.
    packed = replace(board, centres=_NETWORK_UNIT * (centres.real / stretch + 1j * centres.imag))
    # If `pos` puts two names very close together, separating them would make all the tiles tiny. In
    # that case, keep the original layout.
    return packed if abs(packed.size()) < _MOST_GROWTH * abs(size) else board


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
