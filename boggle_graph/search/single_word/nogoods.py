"""Depth-first search for one word that records why each dead end failed.

When every way on from a (position, vertex) fails, its *blockers* are the earlier vertices of the
path that those ways ran into. The state and its blockers are a *nogood*. Skipping that state under
any path that holds all the blockers is sound, because every way on is blocked just as before.
"""

import time
from functools import cache
from typing import Any

import numpy as np

from ...runtime import jit
from .budget import Budget, OutOfBudget
from .index import BACKWARD, FORWARD, BoardIndex, Domain, letter_codes

Array = Any
"""A numpy array for the compiled engine, and a list, which it indexes faster, for Python."""

_SLOTS = 1 << 12
_DEPTH_STRIDE = 1237  # A prime, which spreads one vertex's nogoods over the hash table.
_MAX_BLOCKERS = 6
_SLOT_SIZE = _MAX_BLOCKERS + 2  # The state, the number of blockers, and the blockers.
_FOUND, _NOT_FOUND, _CUT_OFF = 1, 0, -1
_STEPS_PER_UNIT = 400
_STEPS_PER_CALL = 30_000
_STARTS_PER_CALL = 2000


class NogoodSearch:
    """Runs `search_starts` in Python or compiled, with the same result."""

    def __init__(self, index: BoardIndex, engine: str) -> None:
        self._index, self._engine = index, engine
        self._python_seconds = 0.0
        self._board = cache(self._build_board)

    def search(self, word: str, domains: list[Domain], budget: Budget) -> list[int] | None:
        """A path for the word, or None if there is none. It starts from the rarer end."""
        direction = FORWARD if domains[0].size <= domains[-1].size else BACKWARD
        codes = np.array(list(map(letter_codes, word[::direction]))).T.copy()
        starts = domains[::direction][0].vertices
        # If some domain is small, or far smaller than the rest, it is better to start from that
        # one, as the other methods do. So this method then gets fewer steps for its budget.
        least, most = min(d.size for d in domains), max(d.size for d in domains)
        steps_per_unit = _STEPS_PER_UNIT * max(least / most, 1 / 16)
        steps_left = int(budget.limit * steps_per_unit * min((least + 100) / 16_000, 1))
        cutoff = int(min(len(word) + 3 * budget.limit, 100_000))
        is_exhaustive = True
        while len(starts) and steps_left >= 0:
            budget.clock.check()
            limits = cutoff, min(steps_left, _STEPS_PER_CALL)
            (done, steps, outcome), path = self._run(direction, codes, starts, limits, budget)
            if outcome == _FOUND:
                return list(map(int, path[::direction]))
            starts, steps_left = starts[done:], steps_left - steps
            budget.spent += steps / steps_per_unit
            if outcome == _CUT_OFF:
                starts, is_exhaustive = starts[1:], False
                budget.spend(cutoff / 24)  # A few cut-off starts end the attempt.
        if len(starts) or not is_exhaustive:
            raise OutOfBudget
        return None

    def _run(
        self, direction: int, codes: Array, starts: Array, limits: tuple[int, int], budget: Budget
    ) -> tuple[tuple[int, int, int], Array]:
        """One call of `search_starts`, on the engine that suits: its result, and its path."""
        length, name, spent = codes.shape[1], "search_starts", self._python_seconds
        sizes = length, length, length, 64 * length, _SLOTS * _SLOT_SIZE
        starts = starts[:_STARTS_PER_CALL]
        if self._engine == "compiled" or (
            self._engine == "auto" and jit.is_worth_it(name, spent, 2 * spent)
        ):
            scratch: Any = tuple(np.zeros(size, np.int64) for size in sizes)
            arguments = self._board(direction, True), tuple(codes), starts, limits, scratch
            if compiled := search_starts.compile(
                *arguments, clock=budget.clock, engine=self._engine
            ):
                return compiled(*arguments), scratch[0]
        began = time.perf_counter()
        board, scratch = self._board(direction, False), tuple([0] * size for size in sizes)
        result = search_starts.function(board, codes.tolist(), starts.tolist(), limits, scratch)
        self._python_seconds += time.perf_counter() - began
        return result, scratch[0]

    def _build_board(self, direction: int, is_compiled: bool) -> tuple[Array, ...]:
        index = self._index
        may_end, on_path = np.zeros((2, len(index.letters)), np.bool_)
        may_end[index.may_end if direction == FORWARD else index.starts] = True
        arrays = *index.edges(direction), index.letters, may_end, on_path
        return arrays if is_compiled else tuple(array.tolist() for array in arrays)


@jit.kernel
def search_starts(
    board: tuple[Array, ...],
    word: tuple[Array, Array],
    starts: Array,
    limits: tuple[int, int],
    scratch: tuple[Array, ...],
) -> tuple[int, int, int]:
    """Try the starts in turn, until one takes over `cutoff` steps or all take over `max_steps`.

    Returns the number of starts ruled out, the steps taken, and the outcome for the next start.
    The word has two letters or more.
    """
    offsets, targets, letters, may_end, on_path = board
    cutoff, max_steps = limits
    wanted, wildcards = word
    path, cursor, first_blocker, blockers, nogoods = scratch
    last, size, total = len(wanted) - 1, len(letters), 0
    for done in range(len(starts)):
        if total > max_steps:
            return done, total, _NOT_FOUND
        depth = top = steps = 0
        path[0], cursor[0], on_path[starts[done]] = starts[done], offsets[starts[done]], True
        while 0 <= depth < last and steps <= cutoff:
            vertex, at = path[depth], cursor[depth]
            stop, letter, wildcard = offsets[vertex + 1], wanted[depth + 1], wildcards[depth + 1]
            while at < stop and letters[targets[at]] != letter and letters[targets[at]] != wildcard:
                at += 1
            cursor[depth], fresh = at + 1, top

            if at == stop:
                # A dead end. Record it as a nogood; its blockers also count for the level before.
                on_path[vertex], fresh = False, first_blocker[depth]
                if top - fresh <= _MAX_BLOCKERS:
                    slot = (vertex + _DEPTH_STRIDE * depth) % _SLOTS * _SLOT_SIZE
                    nogoods[slot], nogoods[slot + 1] = depth * size + vertex, top - fresh
                    for i in range(top - fresh):
                        nogoods[slot + 2 + i] = blockers[fresh + i]
                depth -= 1
            elif on_path[targets[at]]:
                blockers[top] = targets[at]
                top += 1
            elif depth + 1 < last or may_end[targets[at]]:
                vertex = targets[at]
                slot = (vertex + _DEPTH_STRIDE * (depth + 1)) % _SLOTS * _SLOT_SIZE
                is_nogood = nogoods[slot] == (depth + 1) * size + vertex
                for i in range(nogoods[slot + 1] if is_nogood else 0):
                    blockers[top] = nogoods[slot + 2 + i]
                    is_nogood = is_nogood and on_path[blockers[top]]
                    top += 1
                if not is_nogood:
                    depth, top, steps = depth + 1, fresh, steps + 1
                    path[depth], cursor[depth], first_blocker[depth] = vertex, offsets[vertex], top
                    on_path[vertex] = True

            # Merge the fresh blockers into this level's set. Its own vertex is left out, since
            # that is on every path that reaches this state.
            kept = fresh
            for i in range(fresh, top if depth >= 0 else 0):
                is_new = blockers[i] != path[depth]
                for j in range(first_blocker[depth], fresh):
                    is_new = is_new and blockers[j] != blockers[i]
                if is_new:
                    blockers[kept] = blockers[i]
                    kept += 1
                steps += (fresh - first_blocker[depth]) >> 3  # A long merge counts as steps.
            top = kept
            if top + _MAX_BLOCKERS >= len(blockers):
                break
        total += steps + 1
        if depth >= 0:
            for level in range(depth + 1):
                on_path[path[level]] = False
            return done, total, _FOUND if depth == last else _CUT_OFF
    return len(starts), total, _NOT_FOUND
