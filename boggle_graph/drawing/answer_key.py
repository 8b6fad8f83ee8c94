"""The small boards of an answer key, one for each word."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..layout.geometry import Geometry
from ..search import Match

LETTER_SIZE = 0.44  # In distances between tiles.
_LEAST_WHOLE_POINTS = 6.0  # If the letters of whole boards would be smaller, close-ups are drawn.
# In inches: a line of a heading, the gap between boards, and a tile at its largest.
LINE, _GAP, _LARGEST_TILE = 0.17, 0.2, 0.6


class SmallBoard(NamedTuple):
    board: Geometry
    caption: str
    """For a close-up, where on the board its path starts."""
    box: tuple[float, float, float, float]
    """The left, top, width and height of its cell, in inches from the top left of the room."""


def plan_small_boards(
    board: Geometry, matches: Sequence[Match], width: float, height: float
) -> list[SmallBoard]:
    """The boards for a room of so many inches, with space for a heading over each."""
    tile, small = _in_columns([board] * len(matches), [""] * len(matches), width, height)
    if board.grid is None or 72 * LETTER_SIZE * tile >= _LEAST_WHOLE_POINTS:
        return small
    spans = zip(*(board.span(path) for _, path in matches), strict=True)
    rows, cols = (max(map(len, ranges)) for ranges in spans)
    parts = [board.close_up(path, (rows, cols), margin=0) for _, path in matches]
    # Those who solve a puzzle count from 1.
    starts = (board.grid.cells[path[0]] for _, path in matches)
    captions = [f"from row {row + 1}, column {col + 1}" for row, col in starts]
    close_ups = _in_columns(parts, captions, width, height)
    return close_ups[1] if close_ups[0] > tile else small


def _in_columns(
    boards: list[Geometry], captions: list[str], width: float, height: float
) -> tuple[float, list[SmallBoard]]:
    """The best number of columns for boards of one shape. Also returns a tile's inches."""
    bounds, unit = boards[0].bounds(), boards[0].unit
    heading = LINE * (2 if captions[0] else 1)

    def scale(columns: int) -> float:
        wide = (width + _GAP) / columns - _GAP
        tall = (height + _GAP) / math.ceil(len(boards) / columns) - _GAP - heading
        return min(wide / bounds.width, tall / bounds.height, _LARGEST_TILE / unit)

    columns = max(range(len(boards), 0, -1), key=scale)
    pitch, tall = (width + _GAP) / columns, scale(columns) * bounds.height
    small = []
    for at, (board, caption) in enumerate(zip(boards, captions, strict=True)):
        row, column = divmod(at, columns)
        box = column * pitch, heading + row * (tall + heading + _GAP), pitch - _GAP, tall
        small.append(SmallBoard(board, caption, box))
    return scale(columns) * unit, small
