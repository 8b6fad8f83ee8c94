"""A board's geometry as the data that `static/board.js` draws, and as a still picture."""

import unicodedata
from dataclasses import replace
from html import escape
from itertools import product
from typing import Any

import numpy as np

from ..board.geometry import Geometry, Points
from ..board.routes import route
from ..saving import escape_controls

# A tile's radius, and the size of a label that is a whole word, where tiles are 100 apart.
_RADIUS = 30
_WORD_SIZE = 22
# In ems. A wider label is set smaller, so that one long name does not stretch the whole board.
_WIDEST_LABEL = 10
# Off a grid: the least distance between the middle lines of two names, the shape of a typical
# panel, and the most tiles for which every pair is measured.
_NAME_GAP, _PANEL_ASPECT, _MOST_PACKED = 115, 1.7, 500


def board_data(board: Geometry) -> dict[str, Any]:
    """Tiles are numbered in the graph's order. Close ones are 100 apart, and y points down.

    If labels are whole words, tiles are `extra` wider on each side, and the board is stretched.
    """
    G, index = board.G, board.index
    widths = list(map(_width, board.letters))
    widest = min(max(widths, default=0), _WIDEST_LABEL)
    extra = round(widest * _WORD_SIZE / 2 - 11) if widest > 1.5 else 0
    # Off a grid, edges pass between the tiles, and need more room.
    unit = board.unit if board.grid else 0.8 * board.unit
    scale = (100 + 2 * extra) / unit, -100 / unit
    if extra and board.grid is None and 1 < len(index) <= _MOST_PACKED:
        board = replace(board, centres=board.centres * _packing(board.centres * scale, extra))

    def scaled(points: Points) -> Any:
        return ((points - board.centres[:1]) * scale).round(1).tolist()

    # The way back has the same route, and a straight line needs none.
    pairs = dict.fromkeys((a, b) if index[a] < index[b] else (b, a) for a, b in G.edges())
    routes = {f"{index[a]},{index[b]}": route(board, a, b) for a, b in pairs}
    largest, room = (_WORD_SIZE, widest * _WORD_SIZE) if extra else (30, 31)
    return {
        "shape": board.shape,
        "labels": board.letters,
        "sizes": [round(min(largest, room / width)) or 1 for width in widths],
        "extra": extra,
        "centres": scaled(board.centres),
        "directed": G.is_directed(),
        "neighbours": [[index[other] for other in G[node]] for node in index],
        "routes": {
            pair: list(map(scaled, lines))
            for pair, lines in routes.items()
            if sum(map(len, lines)) > 2
        },
    }


def _packing(centres: Points, extra: int) -> tuple[float, float]:
    """The factors for x and y at which names fill a panel best, and still keep apart.

    The stretch that suits any layout is more than most need, since few names lie side by side.
    """
    first, second = np.triu_indices(len(centres), 1)
    dx, dy = abs(centres[first] - centres[second]).T
    width, height = np.ptp(centres, axis=0)

    def gaps(factors: tuple[float, float]) -> Any:
        return np.hypot(np.maximum(factors[0] * dx - 2 * extra, 0), factors[1] * dy)

    def size(factors: tuple[float, float]) -> tuple[float, float]:
        across = factors[0] * width + 2 * (extra + _RADIUS)
        return max(across, _PANEL_ASPECT * (factors[1] * height + 2 * _RADIUS)), factors[0]

    least = np.minimum(gaps((1, 1)), _NAME_GAP)
    choices = product(np.arange(6, 21) / 20, np.arange(8, 21) / 10)
    return next(factors for factors in sorted(choices, key=size) if (gaps(factors) >= least).all())


def _width(label: str) -> float:
    """About how wide a label is, in ems."""
    letters = (letter for letter in label if not unicodedata.category(letter).startswith("M"))
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.68 for c in letters) or 1


def still_picture(data: dict[str, Any]) -> str:
    """The tiles and edges of `board_data` as an SVG image, for where no script may run."""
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
