"""Sharing the work among the undecided words, and among methods that are each sound alone."""

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from heapq import heapify, heappop, heapreplace
from itertools import compress, count, groupby

from ...runtime.clock import Clock
from ..flat_graph import FlatGraph
from ..query import Query
from .biconnected import within_length_bounds
from .budget import Budget, OutOfBudget
from .consistency import arc_consistent
from .index import BoardIndex, Domain
from .nogoods import NogoodSearch
from .restarts import search_with_restarts

Verdict = tuple[int, tuple[Hashable, ...] | None]
"""A word's number, with a path for it, or with None if it is proved absent."""

_FIRST_BUDGET = 400
_GROWTH = 4
_COST_OF_AN_ATTEMPT = 10
# The rough cost of a word's first attempt, in steps of the trie search.
_STEPS_PER_ATTEMPT, _STEPS_PER_START = 500, 2


@dataclass
class Method:
    """A way to settle a word, with a heap of its attempts to come: (rank, word number, budget)."""

    search: Callable[[str, list[Domain], Budget], list[int] | None]
    attempts: list[tuple[float, int, int]] = field(default_factory=list)
    wasted: float = 0.0
    """The work done since it last settled a word."""

    def waste_on_failure(self) -> float:
        """The work that it will have wasted if its next attempt fails."""
        if not self.attempts:
            return math.inf
        _, _, budget = self.attempts[0]
        return self.wasted + budget

    def price(self) -> float:
        """Its next attempt's rank, with the work wasted so far added to that attempt's budget."""
        rank, _, budget = self.attempts[0]
        return self.waste_on_failure() * rank / budget


class SingleWordSolver:
    """Settles a query's words one at a time. Each call of `settle` goes on from the last."""

    def __init__(self, query: Query, graph: FlatGraph, clock: Clock) -> None:
        self._query, self._words, self._clock = query, query.trie.keys, clock
        self._index = clock.wait_for(lambda: BoardIndex(graph))
        nogoods = NogoodSearch(self._index, query.engine)
        searches = self._by_restarts, self._by_consistency, self._by_bounds, self._by_runs
        self.methods = list(map(Method, [nogoods.search, *searches]))
        self._run_budgets: dict[str, float] = {}  # The most spent on each run; inf once settled.
        self._absent_runs: set[str] = set()
        self._is_scheduled = False

    def screen(self, undecided: bytearray) -> Iterator[Verdict]:
        """Rule out the words that are absent for want of letters, or of pairs of them."""
        for number in compress(count(), undecided):
            self._clock.check()
            if self._index.rules_out(self._words[number]):
                yield number, None

    def settle(
        self, undecided: bytearray, affordable: float, allowance: float
    ) -> Iterator[Verdict]:
        """Settle words until each method has wasted its `allowance`.

        Nothing starts until one attempt at each word costs under `affordable` trie search steps.
        """
        if not self._is_scheduled:
            numbers = list(compress(count(), undecided))
            starts = sum(self._index.rarest(self._words[number]) for number in numbers)
            if _STEPS_PER_ATTEMPT * len(numbers) + _STEPS_PER_START * starts > affordable:
                return
            self._is_scheduled = True
            for method in self.methods:
                method.attempts = [(0, number, _FIRST_BUDGET) for number in numbers]
        work_until_ranking = 0.0
        while True:
            if work_until_ranking <= 0:
                self._rank(undecided)
                work_until_ranking = 10 * len(self.methods[0].attempts)
            for method in self.methods:
                while method.attempts and not undecided[method.attempts[0][1]]:
                    heappop(method.attempts)
            ready = [method for method in self.methods if method.waste_on_failure() < allowance]
            if not ready:
                return
            method = min(ready, key=Method.price)  # So a method that works gets most of the time.
            rank, number, limit = method.attempts[0]
            word, budget = self._words[number], Budget(limit, self._clock)
            try:
                path = self.attempt(method, word, budget)
            except OutOfBudget:
                method.wasted += budget.spent + _COST_OF_AN_ATTEMPT
                heapreplace(method.attempts, (rank * _GROWTH, number, limit * _GROWTH))
            else:
                if path and self._query.rule and not self._query.rule.allows(path):
                    # The path crosses itself, and this method would only find it again.
                    heappop(method.attempts)
                else:
                    method.wasted = 0
                    yield number, path
            work_until_ranking -= budget.spent + _COST_OF_AN_ATTEMPT

    def _rank(self, undecided: bytearray) -> None:
        """Rank each attempt by its budget, times the square of its word's place by length.

        Short words are likelier to be easy, so they get large budgets before long ones do.
        """
        lengths = sorted(map(len, compress(self._words, undecided)))
        weight = {length: (1 + bisect_left(lengths, length)) ** 2 for length in set(lengths)}
        for method in self.methods:
            method.attempts = [
                (limit * weight[len(self._words[number])], number, limit)
                for _, number, limit in method.attempts
                if undecided[number]
            ]
            heapify(method.attempts)

    def attempt(self, method: Method, word: str, budget: Budget) -> tuple[Hashable, ...] | None:
        """The nodes of a path for the word, or None if it is absent. May raise `OutOfBudget`."""
        self._clock.check()
        domains = self._index.domains(word)
        if not all(domain.size for domain in domains):
            return None
        path = [domains[0].vertices[0]] if len(word) == 1 else method.search(word, domains, budget)
        if path is None:
            return None
        cells = self._index.ends_cell[path].tolist()
        return tuple(self._query.cells[cell] for cell in cells if cell >= 0)

    def _by_restarts(self, word: str, domains: list[Domain], budget: Budget) -> list[int] | None:
        return search_with_restarts(self._index, domains, budget)

    def _by_consistency(self, word: str, domains: list[Domain], budget: Budget) -> list[int] | None:
        return self._by_restarts(word, arc_consistent(self._index, domains, budget), budget)

    def _by_bounds(self, word: str, domains: list[Domain], budget: Budget) -> list[int] | None:
        domains = arc_consistent(self._index, domains, budget)
        return self._by_restarts(word, within_length_bounds(self._index, domains, budget), budget)

    def _by_runs(self, word: str, domains: list[Domain], budget: Budget) -> None:
        """Prove the word absent by proving absent a run of one letter in it. Never finds a path.

        Sound because a part of a simple path is a simple path, which may start and end anywhere.
        """
        runs = sorted(("".join(run) for _, run in groupby(word)), key=len)
        longest = {run[0]: run for run in runs}
        for run in sorted(longest.values(), key=len):
            if len(run) > 2 and self._run_budgets.get(run, 0) < budget.limit:
                self._run_budgets[run] = budget.limit
                anywhere = [self._index.domain(run[0], False, False)] * len(run)
                if self._by_bounds(run, anywhere, budget) is None:
                    self._absent_runs.add(run)
                self._run_budgets[run] = math.inf
            if run in self._absent_runs:
                return
        raise OutOfBudget
