"""Running `sweep` over all of a word's starts, in Python or compiled, with the same result."""

import time
from functools import lru_cache
from typing import Any

import numpy as np

from ...letters import WILDCARD, fits_wildcard
from .. import jit
from ..clock import Clock
from .pacing import Budget, OutOfEffort
from .sweep import MEMO_SLOTS, SLOT, sweep
from .terrain import Layer, Terrain

_SLICE_STEPS = 30_000
_SLICE_STARTS = 2000
_STEPS_PER_EFFORT = 50
_MAX_PATIENCE = 100_000
_NO_LETTER = -1


class Sweeper:
    """Holds the board in the form that the engine in use needs."""

    def __init__(self, terrain: Terrain, engine: str, clock: Clock) -> None:
        self._terrain, self._engine, self._clock = terrain, engine, clock
        self._is_compiled = engine == "compiled"
        self._python_seconds = 0.0
        # Not in the terrain's memo, whose contents must not depend on the engine.
        self._ends = lru_cache(64)(lambda ends, _: self._flags(ends))
        self._boards: dict[tuple[int, bool], tuple[Any, Any]] = {}

    def search(self, word: str, layers: list[Layer], budget: Budget) -> list[int] | None:
        """A path for the word, or None if there is none; it starts from the rarer end."""
        way = 1 if len(layers[0]) <= len(layers[-1]) else -1
        pool, ends = (layers[0], layers[-1])[::way]
        text = word[::way]
        letters = (
            [ord(letter) if letter != WILDCARD else _NO_LETTER for letter in text],
            [ord(WILDCARD) if fits_wildcard(letter) else _NO_LETTER for letter in text],
        )
        starts = self._terrain.remember(("starts", pool), lambda: np.array(sorted(pool)), len)
        # Where a word could be in only a few places, growing from those is the better way.
        allowed = _STEPS_PER_EFFORT * budget.effort * min(min(map(len, layers)) / 2000 + 0.01, 8)
        patience = int(min(len(word) + 3 * budget.effort, _MAX_PATIENCE))
        is_complete = True
        while len(starts):
            self._clock.check()
            if allowed < 0:
                raise OutOfEffort
            share = int(min(allowed, _SLICE_STEPS))
            done, steps, outcome, path = self._sweep(
                way, letters, ends, starts[:_SLICE_STARTS], patience, share
            )
            if outcome > 0:
                return path[::way]
            starts, allowed = starts[done + (outcome < 0) :], allowed - steps
            budget.spent += steps / _STEPS_PER_EFFORT / 8
            if outcome < 0:
                is_complete = False
                budget.spend(patience / 24)
        if not is_complete:
            raise OutOfEffort
        return None

    def _sweep(
        self,
        way: int,
        letters: tuple[list[int], list[int]],
        ends: Layer,
        starts: Any,
        patience: int,
        share: int,
    ) -> tuple[int, int, int, list[int]]:
        if self._engine == "auto" and not self._is_compiled:
            spent = self._python_seconds
            self._is_compiled = jit.is_worth_it("sweep", spent, 2 * spent)
        began, length = time.perf_counter(), len(letters[0])
        board, on_path = self._board(way)
        may_end = self._ends(ends, self._is_compiled)
        sizes = length, length, length, 64 * length, MEMO_SLOTS * SLOT
        if self._is_compiled:
            *stacks, memo = (np.zeros(size, np.int64) for size in sizes)
            word: Any = tuple(map(np.array, letters))
        else:
            *stacks, memo = ([0] * size for size in sizes)  # type: ignore[assignment]
            word, starts = letters, starts.tolist()
        arguments: Any = board, word, may_end, starts, patience, share, (*stacks, on_path, memo)
        if not self._is_compiled:
            done, steps, outcome = sweep(*arguments)
            self._python_seconds += time.perf_counter() - began
        elif jit.is_loaded("sweep"):
            done, steps, outcome = jit.kernel(sweep)(*arguments)
        else:
            done, steps, outcome = self._clock.wait_for(lambda: jit.kernel(sweep)(*arguments))
        return done, steps, outcome, list(map(int, stacks[0])) if outcome > 0 else []

    def _board(self, way: int) -> tuple[Any, Any]:
        if (way, self._is_compiled) not in self._boards:
            edges = self._terrain.forward if way > 0 else self._terrain.backward
            board = tuple(map(self._for_engine, (*edges, self._terrain.graph.letters)))
            self._boards[way, self._is_compiled] = board, self._flags(frozenset())
        return self._boards[way, self._is_compiled]

    def _flags(self, vertices: Layer) -> Any:
        flags = np.zeros(len(self._terrain.letters), np.bool_)
        flags[list(vertices)] = True
        return self._for_engine(flags)

    def _for_engine(self, array: Any) -> Any:
        return array if self._is_compiled else array.tolist()  # Python indexes lists far faster.
