"""The shapes of many paths on a grid at once: their directions, turns and crossings."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...board.grid import Grid
from ..flat.arrays import MatchArrays


class Steps:
    """A grid, with the cell of each of a table's nodes."""

    def __init__(self, grid: Grid, nodes: Sequence[Hashable]) -> None:
        self.grid, self._nodes = grid, nodes
        cells = [grid.cells.get(node, (0, 0)) for node in nodes]
        self._rows, self._cols = np.array(cells, np.int32).reshape(-1, 2).T.copy()

    def cells(self, batch: MatchArrays) -> list[tuple[Any, Any]]:
        """The rows and columns where the steps start, and the rows and columns where they end."""
        return [(self._rows.take(nodes), self._cols.take(nodes)) for nodes in batch.steps]

    def angle(self, tail: int, head: int) -> int:
        """The direction of one step, in degrees."""
        grid, ends = self.grid, (self._nodes[tail], self._nodes[head])
        lines = grid.lines(*ends) or [[grid.position(grid.cells[node]) for node in ends]]
        (x0, y0), (x1, y1) = lines[0]
        return round(math.degrees(math.atan2(y1 - y0, x1 - x0))) % 360


Measure: TypeAlias = Callable[[Steps, MatchArrays], NDArray[Any]]


def directions(steps: Steps, batch: MatchArrays) -> Any:
    (row, col), (end_row, end_col) = steps.cells(batch)
    # There are few kinds of step, so measure the angle of one step of each kind. On a hex board
    # it matters whether the row is odd.
    kinds = ((end_row - row) * 2 * steps.grid.shape[1] + end_col - col) * 2 + (row & 1)
    distinct = np.unique(kinds)
    ranks, example = np.searchsorted(distinct, kinds), np.zeros(len(distinct), np.intp)
    example[ranks] = np.arange(len(ranks))
    tails, heads = (nodes[example].tolist() for nodes in batch.steps)
    return np.fromiter(map(steps.angle, tails, heads), np.int16)[ranks]


def turns(steps: Steps, batch: MatchArrays) -> NDArray[Any]:
    codes, rows = steps.grid.direction(*steps.cells(batch)), _row_of_each_step(batch)
    is_turn = (codes[1:] != codes[:-1]) & (rows[1:] == rows[:-1])
    return np.bincount(rows[1:][is_turn], minlength=len(batch))


def crossings(steps: Steps, batch: MatchArrays) -> NDArray[Any]:
    start, end = steps.cells(batch)
    squares = steps.grid.square_crossed(start, end)
    # Find which of the two diagonals of its square each step takes. A step that wraps around a
    # torus has its sign reversed, so correct for that.
    down, across = ((b > a) != (abs(b - a) > 1) for a, b in zip(start, end, strict=True))
    keys = _row_of_each_step(batch).astype(np.int64) << 40 | squares << 1 | (down == across)
    keys, times = np.unique(keys[squares > 0], return_counts=True)
    both = np.flatnonzero(keys[1:] == keys[:-1] ^ 1)  # A path has both diagonals of a square.
    pairs = times[both] * times[both + 1]
    return np.bincount((keys[both] >> 40).astype(np.intp), pairs, len(batch)).astype(np.int32)


def _row_of_each_step(batch: MatchArrays) -> NDArray[np.intp]:
    return np.arange(len(batch)).repeat(batch.length - 1)
