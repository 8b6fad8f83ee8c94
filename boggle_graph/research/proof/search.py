"""Searching one class: preparing the kernel's arrays, and scoring the boards that it finds."""

import time
from collections.abc import Iterator

import numpy as np

from ...runtime.clock import Clock
from ...runtime.jit import Array, has_numba
from ..batch import Batch, Chunk
from ..space import SearchSpace
from .branching import DEPTH, Branching, search_class
from .classes import split
from .finds import Finds
from .job import MAX_CELLS, Class, ProofJob, Table
from .terms import CAP, Terms, TooLargeError

_BOARDS_AT_ONCE = 1024
# The kernel checks the dice for only this many cells, since each further cell doubles the time of
# the check. With the usual dice the check gains little. It matters if the best letters share a die.
_CELLS_WITH_DICE = 9


def search(job: ProofJob, boards: Class, threshold: int, rises: bool, clock: Clock) -> Finds:
    """All the boards of a class that reach the threshold."""
    started, finds, stack = time.thread_time(), Finds(len(boards), threshold, rises), [boards]
    while stack:
        try:
            for some in candidates(job, boards := stack.pop(), finds, clock):
                _score(job.space, some, finds, clock)
        except TooLargeError:
            stack += split(job, boards)
    finds.seconds = time.thread_time() - started
    return finds


def candidates(job: ProofJob, boards: Class, finds: Finds, clock: Clock) -> Iterator[Table]:
    """The boards of a class whose bound reaches the threshold, a few at a time."""
    # A template for the boards that are found. An open cell has several possible faces, and is
    # filled in below. Each other cell has only one. A tile that the user fixed keeps its own code,
    # so that its letter case does not change.
    first_board = np.array([job.space.held.get(n, part[0]) for n, part in enumerate(boards)], "u1")
    terms = Terms(job, boards, finds.threshold)
    if not terms.open_cells:
        yield first_board[None]
        return
    trie, size = terms.trie(clock)

    # The kernel's cell 0 is not a real cell. It has one slot, whose face does not matter.
    parts = [(0,), *(boards[cell] for cell in terms.open_cells)]
    sizes, face_at = list(map(len, parts)), np.concatenate(parts)
    dice_with, unions = _dice_arrays(job.space, face_at)
    # For the kernel: the first slot of each cell, the cell of each slot, and the slot's dice.
    board = (
        np.cumsum([0, *sizes], dtype=np.int64),
        np.arange(len(parts), dtype=np.int64).repeat(sizes),
        dice_with,
    )
    state = _start(trie, size, len(parts) + 1, len(face_at), terms.limits.terms // 4, unions)

    slots = np.empty((_BOARDS_AT_ONCE, len(terms.open_cells)), np.int64)
    while state.ends[DEPTH] >= 0:
        clock.check()
        threshold = min(-(-finds.threshold // terms.unit), CAP)
        arguments = trie, board, threshold, state, terms.limits.steps, slots.ravel()
        if count := search_class(*arguments, clock=clock) // len(terms.open_cells):
            found = np.tile(first_board, (count, 1))
            found[:, terms.open_cells] = face_at[slots[:count]]
            yield found


def _start(
    trie: Array, size: int, depths: int, width: int, most_pairs: int, unions: Array
) -> Branching:
    """Return the first state of a search. Only the root, which is the trie's last node, waits."""
    most_waiting = min(len(trie) + width * depths, width << depths)
    nodes, next_link = np.zeros((2, most_waiting), np.uint32)
    woken, pairs = np.empty(most_waiting, np.int64), np.empty(most_pairs, np.int64)
    tried, _, _, listed, merged = stack = tuple(np.zeros((5, depths), np.int64))
    sums, first_link = np.zeros((2, depths * width), np.int64)
    nodes[1], sums[0], first_link[0], listed[0] = size - 1, trie[size - 1] >> 16 & CAP, 1, 1
    tried[0], merged[0], ends = -1, 2 * size, np.array([0, size, 2 * size], np.int64)
    return Branching(ends, stack, sums, first_link, (nodes, next_link), woken, pairs, unions)


def _dice_arrays(space: SearchSpace, face_at: Table) -> tuple[Array, Array]:
    """The dice that have each slot's face, as bits, and the scratch array for `has_dice`.

    The scratch array is empty if the kernel should not check the dice.
    """
    if not space.dice or len(space.dice.cubes) > MAX_CELLS:
        return np.zeros(len(face_at), np.int64), np.zeros(0, np.int64)
    masks = [sum(2 << die for die in space.dice.dice_with[face]) for face in face_at[1:]]
    return np.array([1, *masks], np.int64), np.zeros(2 << _CELLS_WITH_DICE, np.int64)


def _score(space: SearchSpace, boards: Table, finds: Finds, clock: Clock) -> None:
    """Score some boards exactly, and add those that qualify and that the dice can show."""
    batch = Batch(space.scorer, space.reading, "compiled" if has_numba() else "python")
    scores = batch.count(Chunk(0, space.on_grid(boards)), clock).scores
    is_kept = scores >= finds.threshold
    if space.dice:
        is_kept[is_kept] = list(map(space.dice.can_show, boards[is_kept].tolist()))
    finds.add(boards[is_kept], scores[is_kept])


def add_blocked_boards(space: SearchSpace, finds: Finds, clock: Clock) -> None:
    """Add the qualifying boards on which some dice show a blocked face.

    The search does not need to try blocked faces. Replacing a blocked face by a letter of the same
    die never lowers the score. So each of these boards can be made from a board that was already
    found, by blocking its tiles one at a time.
    """
    blocked = len(space.faces)
    if not space.dice or not space.dice.dice_with[blocked]:
        return
    # Handle one cell at a time, so that each set of blocked cells is made only once from each
    # board.
    for at in space.free:
        boards = finds.boards.copy()
        boards[:, at] = blocked
        boards = np.unique(boards[(boards != blocked).any(axis=1)], axis=0)
        for start in range(0, len(boards), _BOARDS_AT_ONCE):
            clock.check()
            _score(space, boards[start : start + _BOARDS_AT_ONCE], finds, clock)
