"""Sharing the open words among several methods, each of which is sound on its own."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import compress, count

from ..clock import Clock
from ..query import Query
from . import pacing
from .candidates import narrow
from .grow import grow
from .pacing import Budget, OutOfEffort
from .pieces import telling_pieces
from .room import keep_roomy
from .sweeper import Sweeper
from .terrain import Layer, Terrain

Verdict = tuple[int, tuple[Hashable, ...] | None]
"""A word's number, with a path for it, or with None if it is proved absent."""


@dataclass
class _Method:
    """A way to settle a word, with the words that it has yet to try and the effort for each."""

    search: Callable[[str, list[Layer], Budget], list[int] | None]
    queue: deque[tuple[int, int]] = field(default_factory=deque)
    debt: float = 0.0
    """The effort spent since it last settled a word."""

    def debt_after_next_turn(self) -> float:
        return self.debt + self.queue[0][1] if self.queue else math.inf


class HardWords:
    """The word-by-word side of one search. It keeps its place between calls of `settle`."""

    def __init__(self, query: Query, engine: str, clock: Clock) -> None:
        self._query, self._clock = query, clock
        self._terrain = clock.wait_for(lambda: Terrain(query.flat))
        sweep = Sweeper(self._terrain, engine, clock).search
        self._searches = sweep, self._grow, self._grow_narrowed, self._grow_where_there_is_room
        self._methods = [*map(_Method, self._searches), _Method(self._refute_a_piece)]
        self._pieces: dict[str, tuple[bool | None, float]] = {}
        self._is_screened = self._is_begun = False

    def settle(self, undecided: bytearray, steps: int, forecast: float) -> Iterator[Verdict]:
        """Settle as many words as is worth it, given the trie search's steps and its forecast.

        The caller clears a word's flag in `undecided` when it gets the verdict.
        """
        keys = self._query.trie.keys
        if not self._is_screened:
            self._is_screened = True
            for number in compress(count(), undecided):
                self._clock.check()
                if self._terrain.rules_out(keys[number]):
                    yield number, None
            if undecided.count(1) > pacing.FEW_WORDS:
                return  # Without those words the trie search may well be quick.
        if not self._is_begun:
            numbers = list(compress(count(), undecided))
            if forecast < pacing.first_round_cost([self._terrain.rarest(keys[n]) for n in numbers]):
                return
            self._is_begun = True
            for method in self._methods:
                method.queue.extend((number, pacing.FIRST_EFFORT) for number in numbers)
        yield from self._take_turns(undecided, pacing.allowance(steps, forecast))

    def _take_turns(self, undecided: bytearray, allowance: float) -> Iterator[Verdict]:
        """The method with the least debt goes next, so one that works gets most of the time."""
        while True:
            for method in self._methods:
                while method.queue and not undecided[method.queue[0][0]]:
                    method.queue.popleft()
            method = min(self._methods, key=_Method.debt_after_next_turn)
            if not method.queue or method.debt_after_next_turn() > allowance:
                return
            number, effort = method.queue.popleft()
            budget = Budget(effort, self._clock)
            try:
                path = self._attempt(method, self._query.trie.keys[number], budget)
            except OutOfEffort:
                method.debt += budget.spent + pacing.EFFORT_PER_ATTEMPT
                method.queue.append((number, effort * pacing.EFFORT_GROWTH))
            else:
                method.debt = 0
                yield number, None if path is None else self._cells(path)

    def _attempt(self, method: _Method, word: str, budget: Budget) -> list[int] | None:
        self._clock.check()
        layers = self._terrain.layers(word)
        if not all(layers):
            return None
        return [min(layers[0])] if len(word) == 1 else method.search(word, layers, budget)

    def _grow(self, word: str, layers: list[Layer], budget: Budget) -> list[int] | None:
        return grow(self._terrain, layers, budget)

    def _grow_narrowed(self, word: str, layers: list[Layer], budget: Budget) -> list[int] | None:
        narrowed = narrow(self._terrain, layers, budget)
        return None if narrowed is None else grow(self._terrain, narrowed, budget)

    def _grow_where_there_is_room(
        self, word: str, layers: list[Layer], budget: Budget
    ) -> list[int] | None:
        narrowed = narrow(self._terrain, layers, budget)
        if narrowed is None:
            return None
        region, roomy = keep_roomy(self._terrain, word, narrowed, budget)
        return grow(self._terrain, roomy, budget, region)

    def _refute_a_piece(self, word: str, layers: list[Layer], budget: Budget) -> None:
        """Prove the word absent by a piece of it. A verdict on a piece serves every word."""
        for piece in telling_pieces(self._terrain, word):
            is_present, tried = self._pieces.get(piece, (None, 0.0))
            if is_present is None and tried < budget.effort:
                is_present = self._is_present(piece, budget)
                self._pieces[piece] = is_present, budget.effort
            if is_present is False:
                return
        raise OutOfEffort

    def _is_present(self, piece: str, budget: Budget) -> bool | None:
        layers = self._terrain.layers(piece, is_whole=False)
        for search in self._searches:
            share = Budget(budget.effort, self._clock)
            try:
                return search(piece, layers, share) is not None
            except OutOfEffort:
                continue
            finally:
                budget.spent += share.spent + pacing.EFFORT_PER_ATTEMPT
        return None

    def _cells(self, path: list[int]) -> tuple[Hashable, ...]:
        ends = self._terrain.graph.ends_cell[path].tolist()
        return tuple(self._query.cells[cell] for cell in ends if cell >= 0)
