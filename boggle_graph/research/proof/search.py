"""Searching one class: preparing the kernel's arrays, and scoring the boards that it finds."""

import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...runtime import jit
from ...runtime.clock import Clock
from ..batch import Batch
from ..encode import Reading
from ..scorer import Detail
from .branching import DEPTH, Branching, search_class
from .classes import split
from .finds import Finds
from .job import MAX_CELLS, Class, ProofJob, Table
from .limits import limits
from .terms import CAP, Terms, TooLargeError

_BOARDS_AT_ONCE = 1024
# The kernel checks the dice for only this many cells, since each further cell doubles the time of
# the check.
_CELLS_WITH_DICE = 9


def search(job: ProofJob, boards: Class, threshold: int, rises: bool, clock: Clock) -> Finds:
    """All the boards of a class that reach the threshold."""
    started, finds, stack = time.thread_time(), Finds(len(boards), threshold, rises), [boards]
    while stack:
        try:
            for some in candidates(job, boards := stack.pop(), finds, clock):
                _score(job, some, finds, clock)
        except TooLargeError:
            stack += split(job, boards)
    finds.seconds = time.thread_time() - started
    return finds


def candidates(job: ProofJob, boards: Class, finds: Finds, clock: Clock) -> Iterator[Table]:
    """The boards of a class whose bound reaches the threshold, a few at a time."""
    first_board = np.array([part[0] for part in boards], np.uint8)
    terms = Terms(job, boards, finds.threshold)
    if not terms.open_cells:
        yield first_board[None]
        return
    trie, size = terms.trie(clock)

    parts = [boards[cell] for cell in terms.open_cells]
    first_slot = np.cumsum([0, 1, *map(len, parts)], dtype=np.int64)
    cell_of = np.arange(len(parts) + 1, dtype=np.int64).repeat([1, *map(len, parts)])
    face_at = np.array([0, *(face for part in parts for face in part)], np.uint8)
    dice_with, unions = _dice_arrays(job, face_at)
    state = _start(trie, size, len(parts) + 2, len(face_at), unions)

    slots = np.empty(_BOARDS_AT_ONCE * len(parts), np.int64)
    while state.ends[DEPTH] >= 0:
        threshold = min(-(-finds.threshold // terms.unit), CAP)
        arrays = trie, (first_slot, cell_of, dice_with), threshold, state, limits().steps, slots
        clock.check()
        written = search_class(*arrays, clock=clock)
        if written:
            found = np.tile(first_board, (written // len(parts), 1))
            found[:, terms.open_cells] = face_at[slots[:written]].reshape(len(found), -1)
            yield found


def _start(trie: jit.Array, size: int, depths: int, width: int, unions: jit.Array) -> Branching:
    """Return the first state of a search. Only the root, which is the trie's last node, waits."""
    most_waiting = min(len(trie) + width * depths, width << depths)
    nodes, next_link = np.zeros((2, most_waiting), np.uint32)
    woken, pairs = np.empty(most_waiting, np.int64), np.empty(limits().terms // 4, np.int64)
    tried, _, _, listed, merged = stack = tuple(np.zeros((5, depths), np.int64))
    sums, first_link = np.zeros((2, depths * width), np.int64)
    nodes[1], sums[0], first_link[0], listed[0] = size - 1, trie[size - 1] >> 16 & CAP, 1, 1
    tried[0], merged[0], ends = -1, 2 * size, np.array([0, size, 2 * size], np.int64)
    return Branching(ends, stack, sums, first_link, (nodes, next_link), woken, pairs, unions)


def _dice_arrays(job: ProofJob, face_at: Table) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The dice that have each slot's face, as bits, and the scratch array for `has_dice`.

    The scratch array is empty if the kernel should not check the dice.
    """
    dice = job.space.dice
    if dice is None or len(dice.cubes) > MAX_CELLS:
        return np.zeros(len(face_at), np.int64), np.zeros(0, np.int64)
    masks = [sum(2 << die for die in dice.dice_with[face]) for face in face_at[1:]]
    return np.array([1, *masks], np.int64), np.zeros(2 << _CELLS_WITH_DICE, np.int64)


def _score(job: ProofJob, boards: Table, finds: Finds, clock: Clock) -> None:
    """Score some boards exactly, and add those that qualify and that the dice can show."""
    on_grid, engine = job.on_grid(boards), "compiled" if jit.has_numba() else "python"
    scores = Batch(job.scorer, Reading(), Detail.SCORES, engine).count((0, on_grid), clock).scores
    # Read the codes back, so that the fixed tiles are spelled as the user gave them.
    boards = on_grid.codes.reshape(len(boards), -1)[:, job.cells]
    is_kept = scores >= finds.threshold
    if dice := job.space.dice:
        is_kept[is_kept] = [dice.can_show(board) for board in boards[is_kept].tolist()]
    finds.add(boards[is_kept], scores[is_kept])


def add_blocked_boards(job: ProofJob, finds: Finds, clock: Clock) -> None:
    """Add the qualifying boards on which some dice show a blocked face.

    The search does not need to try blocked faces. Replacing a blocked face by a letter of the same
    die never lowers the score. So each of these boards can be made from a board that was already
    found, by blocking its tiles one at a time.
    """
    blocked = len(job.space.faces)
    if not job.space.dice or not job.space.dice.dice_with[blocked]:
        return
    # Handle one cell at a time, so that each set of blocked cells is made only once from each
    # board.
    for at in np.flatnonzero(np.isin(job.cells, job.space.free)):
        boards = finds.boards.copy()
        boards[:, at] = blocked
        boards = np.unique(boards[(boards != blocked).any(axis=1)], axis=0)
        for start in range(0, len(boards), _BOARDS_AT_ONCE):
            clock.check()
            _score(job, boards[start : start + _BOARDS_AT_ONCE], finds, clock)
