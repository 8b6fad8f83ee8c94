"""The "ribbon" style: a band behind the letters, as in word games and solved word searches."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..layout.geometry import Geometry, Points
from ..layout.routes import arrowhead, length_of, ring, route, shifted, trimmed
from .path_line import RIM_SHARE, Nodes, Pen, Shapes

# These are in units of the distance between tiles.
_STRAIGHT_WIDTH, _WINDING_WIDTH = 0.66, 0.25
RING_WIDTH = 0.052
_HEAD_LENGTH, _HEAD_WIDTH = 0.17, 0.16
_HEAD_DISTANCE = 0.38  # From the centre of the tile that it points at.


def is_word_search(board: Geometry, paths: Sequence[Nodes]) -> bool:
    """Whether all the paths are straight lines on a grid, and so can have bands of full width."""
    steps = ([line[-1] - line[0] for line in _lines(board, path)] for path in paths)
    return bool(board.grid) and all(np.allclose(moves[1:], moves[:-1]) for moves in steps)


def lay_out_ribbons(
    board: Geometry, paths: Sequence[Nodes], radius: float
) -> tuple[list[Shapes], Pen]:
    """Bands through the centres of the tiles. One that turns joins discs of this radius."""
    unit, is_straight = board.unit, is_word_search(board, paths)
    width = _STRAIGHT_WIDTH if is_straight else _WINDING_WIDTH
    radius = width / 2 if is_straight else radius
    routes = [_lines(board, path) for path in paths]
    sharing = Counter(_ends(line) for lines in routes for line in lines)
    taken: Counter[Hashable] = Counter()
    stop = max(_HEAD_DISTANCE, radius + RING_WIDTH) if board.pills else _HEAD_DISTANCE
    shapes = []
    for path, lines in zip(paths, routes, strict=True):
        heads = []
        for line in lines:
            # The arrowheads of bands that overlap lie side by side.
            lanes, lane = sharing[_ends(line)], taken[_ends(line)]
            taken[_ends(line)] += 1
            breadth = min(_HEAD_WIDTH, 0.95 * width / lanes) * unit
            side = 1 if tuple(line[0]) < tuple(line[-1]) else -1
            beside = shifted(line, side * (lane - (lanes - 1) / 2) * breadth)
            # Diagonals cross in the middle, so an arrowhead lies just before its letter.
            before = trimmed(beside, 0, min(stop * unit, 0.4 * length_of(line)))
            heads.append(arrowhead(before, _HEAD_LENGTH * unit, breadth, notch=0.3))
        centre = board.centre(path[0])
        start = ring(board, path[0], radius + RING_WIDTH * (RIM_SHARE - 0.4 + taken[path[0]]))
        taken[path[0]] += 1
        # A word of one tile is a stroke of almost no length, whose round ends make a disc.
        dot = centre + np.array([[-0.005, 0], [0.005, 0]]) * unit
        if is_straight:
            heads = heads[-1:]  # In a word search, one arrowhead at the end says enough.
        bridges = _bridges(lines, width + RIM_SHARE * RING_WIDTH, unit)
        strokes = _short_of_ghosts(lines) if board.wraps else lines
        shapes.append(Shapes(strokes or [dot], heads, [start], bridges))
    return shapes, Pen("ribbon", width * unit, 0.6 if board.is_legible else 3, RING_WIDTH * unit)


def _lines(board: Geometry, path: Nodes) -> list[Points]:
    return [line for step in pairwise(path) for line in route(board, *step)]


def _bridges(lines: list[Points], width: float, unit: float) -> list[Points]:
    """The sides of each step that crosses an earlier one, so that it is seen to pass over."""
    chords = [line[[0, -1]] @ [1, 1j] for line in lines]

    def separates(chord: Any, other: Any) -> bool:
        """Whether the ends of `other` lie on opposite sides of the line through `chord`."""
        sides = ((other - chord[0]) / (chord[1] - chord[0] or 1)).imag
        return bool(sides.prod() < -1e-9)

    return [
        trimmed(shifted(line, side * width * unit / 2), 0.3 * unit, 0.3 * unit)
        for at, line in enumerate(lines)
        if any(
            separates(chords[at], other) and separates(other, chords[at]) for other in chords[:at]
        )
        for side in (1, -1)
    ]


def _short_of_ghosts(lines: list[Points]) -> list[Points]:
    """Across a seam, stop before the faint copy of a tile, so that its letter stays clear."""
    gaps = [0 if np.array_equal(a[-1], b[0]) else 0.42 for a, b in pairwise(lines)]
    return [
        trimmed(line, *ends) for line, ends in zip(lines, pairwise([0, *gaps, 0]), strict=False)
    ]


def _ends(line: Points) -> Hashable:
    """What a line has in common with others along the same edge, in either direction."""
    return frozenset(map(tuple, line[[0, -1]].round(6)))
