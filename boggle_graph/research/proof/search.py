"""Searching one class: the arrays that the kernels work on, and the exact scores at the end."""

import math
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...search import jit
from ...search.clock import Clock
from ..chunks import Chunk, start_tally
from ..encode import Reading
from ..scorer import Detail
from . import kernels
from .classes import split
from .finds import Finds
from .job import MAX_CELLS, Class, Job, Table
from .kernels import CAP, TOO_LARGE


class Limits(NamedTuple):
    """They keep a worker's memory under 1 GB, and each call of a kernel under about a second."""

    terms: int
    paths: int
    steps: int
    """Of a search, between two looks at the clock."""


COMPILED, IN_PYTHON = Limits(16_000_000, 2_000_000, 1_000_000), Limits(200_000, 300_000, 5_000)
_STEPS_PER_TERM, _NODES_PER_TERM, _EDGES_PER_TERM = 30, 5, 1.5
_BOARDS_AT_ONCE = 1024
_CELLS_WITH_DICE = 9  # The test of the dice takes twice as long for each cell.


class _TooLargeError(Exception):
    """A class outgrows the limits, and must be split."""


def search(job: Job, boards: Class, threshold: int, rises: bool, clock: Clock) -> Finds:
    """All the boards of a class that reach the threshold."""
    started, finds, stack = time.thread_time(), Finds(len(boards), threshold, rises), [boards]
    while stack:
        try:
            for some in candidates(job, boards := stack.pop(), finds, clock):
                _score(job, some, finds, clock)
        except _TooLargeError:
            stack += split(job, boards)
    finds.seconds = time.thread_time() - started
    return finds


def candidates(job: Job, boards: Class, finds: Finds, clock: Clock) -> Iterator[Table]:
    """The boards of a class whose bound reaches the threshold, a few at a time."""
    first_board = np.array([part[0] for part in boards], np.uint8)
    terms = Terms(job, boards, finds.threshold)
    if not terms.open_cells:
        yield first_board[None]
        return
    trie, root = terms.trie(clock)

    parts = [boards[cell] for cell in terms.open_cells]
    first_slot = np.cumsum([0, 1, *map(len, parts)], dtype=np.int64)
    face_at = np.array([0, *(face for part in parts for face in part)], np.uint8)
    depths, width = len(parts) + 2, len(face_at)
    # Untouched memory is free, so these arrays take only what the search turns out to need.
    most_edges = min(len(trie), int(_EDGES_PER_TERM * limits().terms)) + 2 * width
    edges, below = np.empty(most_edges, np.uint32), np.empty(most_edges, np.int64)
    waiting, next_waiting = np.empty((2, min(most_edges, width << depths)), np.uint32)
    tried, points, others, listed = np.zeros((4, depths), np.int64)
    sums, first_waiting = np.zeros((2, depths * width), np.int64)
    # At the start, edge 0 leads to the root and waits alone.
    below[0], sums[0], waiting[1], next_waiting[1] = ~root, trie[root] >> 8 & CAP, 0, 0
    first_waiting[0], listed[0], tried[0], place = 1, 1, -1, np.array([0, 1], np.int64)
    dice_with, unions = _dice_arrays(job, face_at)
    woken = np.empty(len(waiting), np.int64)
    state = place, tried, points, others, listed, sums, first_waiting
    state += edges, below, waiting, next_waiting, woken, unions  # type: ignore[assignment]

    slots, depth = np.empty(_BOARDS_AT_ONCE * len(parts), np.int64), 0
    while depth >= 0:
        threshold = min(-(-finds.threshold // terms.unit), CAP)
        arrays = trie, (first_slot, dice_with), threshold, state, limits().steps, slots
        written, depth = _run(kernels.search_class, clock, *arrays)
        if written == TOO_LARGE:
            raise _TooLargeError
        if written:
            found = np.tile(first_board, (written // len(parts), 1))
            found[:, terms.open_cells] = face_at[slots[:written]].reshape(len(found), -1)
            yield found


class Terms:
    """The terms of a class. Only the *open* cells, which have a choice of faces, have a field."""

    def __init__(self, job: Job, boards: Class, threshold: int = 0) -> None:
        by_busyness = np.argsort(-job.busyness, kind="stable").tolist()
        self.open_cells = [cell for cell in by_busyness if len(boards[cell]) > 1]
        cells_with = [0] * len(job.space.faces)
        for cell, part in enumerate(boards):
            for face in part:
                cells_with[face] |= 1 << cell
        # Faces that the same cells have are one part.
        part_of = {cells: n for n, cells in enumerate(dict.fromkeys([0, *cells_with]))}
        *words, points = job.words_by_part(tuple(part_of[cells] for cells in cells_with))

        # Points are counted in a unit that leaves the threshold room to rise, and rounded up.
        common = int(np.gcd.reduce(points, initial=0)) or 1
        self.unit = common * (1 + 4 * threshold // common // CAP)
        self._words = *words, np.minimum(-(-points // self.unit), CAP)
        self._widths = [0, *(len(boards[cell]).bit_length() for cell in self.open_cells)]
        self._widths.append(int(self._words[-1].max(initial=1)).bit_length())

        fields = np.zeros((1 + len(cells_with), len(boards)), np.int64)
        for n, cell in enumerate(self.open_cells if sum(self._widths) < 64 else [], 2):
            places = np.arange(1, len(boards[cell]) + 1, dtype=np.int64)
            fields[np.add(boards[cell], 1), cell] = places << sum(self._widths[n:])
        neighbours = job.touches @ (1 << np.arange(len(boards), dtype=np.int64))
        self._board = np.array([0, *cells_with], np.int64), fields.ravel(), neighbours

    def count(self, clock: Clock, most: int) -> float:
        """Their number with the repeats, or infinity if it is plainly over `most`."""
        count = self._list(np.zeros(0, np.int64), most, clock)
        return math.inf if count == TOO_LARGE else count

    def load(self, clock: Clock) -> float:
        """Their number, as a share of the limit."""
        most = limits().terms
        return self.count(clock, most) / most if sum(self._widths) < 64 else math.inf

    def trie(self, clock: Clock) -> tuple[NDArray[np.int64], int]:
        """Their trie and its root."""
        if (load := self.load(clock)) > 1:
            raise _TooLargeError
        terms = np.empty(round(load * limits().terms) + 1, np.int64)
        count = self._list(terms, limits().terms, clock)
        terms[count] = 0  # A term of no cells and no points, so that the trie is never empty.
        terms = terms[: count + 1]
        terms.sort()
        size = min(len(terms) * len(self._widths), _NODES_PER_TERM * limits().terms)
        trie = np.empty(size + 2, np.int64)
        size = _run(kernels.bound_terms, clock, terms, np.array(self._widths, np.int64), trie)
        if size == TOO_LARGE:
            raise _TooLargeError
        return trie[: size + 1], size - 1

    def _list(self, terms: NDArray[np.int64], most: int, clock: Clock) -> int:
        kinds = np.uint32, np.uint8, np.int64, np.int64, np.int64
        paths = [np.empty(limits().paths, kind) for kind in kinds]
        recent = np.zeros(1 << kernels.RECENT_BITS, np.uint32)
        scratch = np.zeros(MAX_CELLS + 2, np.int64), *paths, recent
        arrays = self._words, self._board, scratch, _STEPS_PER_TERM * most, terms
        return int(_run(kernels.list_terms, clock, *arrays))


def limits() -> Limits:
    return COMPILED if jit.has_numba() else IN_PYTHON


def _run(loop: Callable[..., Any], clock: Clock, *arrays: Any) -> Any:
    """Run one of the kernels, compiled if that is possible."""
    clock.check()
    if jit.is_loaded(loop.__name__) and jit.has_numba():
        return kernels.compiled()[loop](*arrays)
    result = jit.try_compiled(lambda: kernels.compiled()[loop](*arrays), "auto", clock)
    return loop(*_as_views(arrays)) if result is None else result


def _as_views(value: Any) -> Any:
    """A view of an array gives Python's integers, which are quicker than numpy's."""
    if isinstance(value, tuple):
        return tuple(map(_as_views, value))
    return value.data if isinstance(value, np.ndarray) else value


def _dice_arrays(job: Job, face_at: Table) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The dice of each slot's face as bits, and room for `has_dice`: none if it is not to run."""
    dice = job.space.dice
    if dice is None or len(dice.cubes) > MAX_CELLS:
        return np.zeros(len(face_at), np.int64), np.zeros(0, np.int64)
    masks = [sum(2 << die for die in dice.dice_with[face]) for face in face_at[1:]]
    return np.array([1, *masks], np.int64), np.zeros(2 << _CELLS_WITH_DICE, np.int64)


def _score(job: Job, boards: Table, finds: Finds, clock: Clock) -> None:
    on_grid, engine = job.on_grid(boards), "compiled" if jit.has_numba() else "python"
    chunk = Chunk(0, on_grid, Reading(), engine, Detail.SCORES)
    scores = start_tally(chunk, job.scorer, clock)().scores
    boards, is_kept = (
        on_grid.codes.reshape(len(boards), -1)[:, job.cells],
        scores >= finds.threshold,
    )
    if dice := job.space.dice:
        is_kept[is_kept] = [dice.can_show(board) for board in boards[is_kept].tolist()]
    finds.add(boards[is_kept], scores[is_kept])
