"""Sharing the work among the undecided words and among several methods.

Each method gives only correct answers, but may run out of budget before it has one. No method is
best on every board, so they take turns, and a word's budget grows after each failed attempt. Work
is counted in steps and not in seconds, so the paths are the same on both engines.
"""

from bisect import insort
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import compress, count, groupby
from typing import Any

from ...runtime.clock import Clock
from ...runtime.parallel import core_count, parallel_map
from .beam import search_with_beam
from .biconnected import within_length_bounds
from .budget import Budget, OutOfBudget
from .consistency import arc_consistent
from .index import BoardIndex, Domain, Path
from .nogoods import search_with_nogoods
from .restarts import search_with_restarts

Verdict = tuple[int, tuple[Hashable, ...] | None]
"""A word's number, with a path for it, or with None if it is proved absent."""
Attempt = tuple[int, int, int]
"""One attempt at one word: its rank, the word's number and the budget. Low ranks go first."""
Outcome = tuple[Any, float]
"""The result of an attempt, and the work that it wasted.

The result is the nodes of a path, None if the word is absent, or the class `OutOfBudget`.
"""
Method = Callable[[BoardIndex, list[Domain], Budget], Path]
"""Gives a path through the domains, or None if there is none, or raises `OutOfBudget`."""

_FIRST_BUDGET = 400
_GROWTH = 4
_COST_OF_AN_ATTEMPT = 10
_RECENT_WORDS = 8
_ATTEMPTS_PER_CORE = 3
# The rough cost of a word's first attempt, in steps of the trie search.
_STEPS_PER_ATTEMPT, _STEPS_PER_START = 500, 2


def by_consistency(index: BoardIndex, domains: list[Domain], budget: Budget) -> Path:
    """Narrow the domains by arc consistency, and search within them."""
    return search_with_restarts(index, arc_consistent(index, domains, budget), budget)


def by_bounds(index: BoardIndex, domains: list[Domain], budget: Budget) -> Path:
    """Like `by_consistency`, but also remove the regions that are too small for the word."""
    domains = within_length_bounds(index, arc_consistent(index, domains, budget), budget)
    return search_with_restarts(index, domains, budget)


def by_runs(index: BoardIndex, domains: list[Domain], budget: Budget) -> None:
    """Prove that a word is absent by proving that a run of one repeated letter in it is absent.

    This method never finds a path. The proof is valid because any part of a simple path is itself a
    simple path. The run is allowed to start and end anywhere.
    """

    def is_absent() -> bool:
        with suppress(OutOfBudget):
            return not by_bounds(index, [index.domain(letter, False, False)] * length, budget)
        return False

    runs = sorted((len([*run]), letter) for letter, run in groupby(d.letter for d in domains))
    # Check only the longest run of each letter.
    for letter, length in {letter: length for length, letter in runs}.items():
        if length > 2 and index.cached((letter, length, budget.limit), is_absent):
            return
    raise OutOfBudget


class SingleWordSolver:
    """Settles a query's words one at a time. Each call of `settle` continues the previous one."""

    def __init__(self, index: BoardIndex) -> None:
        self._index, self._run, self._words = index, index.run, index.run.query.trie.keys
        self.methods: list[Method] = [
            search_with_nogoods,
            search_with_restarts,
            by_consistency,
            by_bounds,
            search_with_beam,
            by_runs,
        ]
        self._queues: dict[Method, list[Attempt]] = {}
        # For each method, this is the work that it has done since it last settled a word.
        self._wasted = dict.fromkeys(self.methods, 0.0)
        self._winners: deque[Method] = deque(maxlen=_RECENT_WORDS)
        # These are the results of beam attempts that were run ahead of their turn.
        self._outcomes: dict[Attempt, Outcome] = {}

    def screen(self) -> Iterator[Verdict]:
        """Rule out the words that fail the quick checks of `BoardIndex.rules_out`."""
        for number in compress(count(), self._run.undecided):
            self._run.clock.check()
            if self._index.rules_out(self._words[number]):
                yield number, None

    def settle(self, affordable: float, allowance: float) -> Iterator[Verdict]:
        """Settle words until every method's next attempt would waste more than `allowance`.

        `affordable` is measured in steps of the trie search. Nothing is done until the estimated
        cost of one attempt at every word is at most `affordable`.
        """
        undecided, rule = self._run.undecided, self._run.query.rule
        if not self._queues:
            words = dict(compress(enumerate(self._words), undecided))
            starts = sum(map(self._index.rarest, words.values()))
            if _STEPS_PER_ATTEMPT * len(words) + _STEPS_PER_START * starts > affordable:
                return
            # Short words are likelier to be easy, so they get large budgets before long ones do.
            first = [(_FIRST_BUDGET * len(w) ** 3, n, _FIRST_BUDGET) for n, w in words.items()]
            self._queues = {method: sorted(first) for method in self.methods}
        while method := self._next_method(allowance):
            queue = self._queues[method]
            path, spent = self._outcome(method, queue)
            rank, number, limit = queue.pop(0)
            if path is OutOfBudget:
                self._wasted[method] += spent + _COST_OF_AN_ATTEMPT
                insort(queue, (rank * _GROWTH, number, limit * _GROWTH))
            # The methods ignore the mode. If the mode forbids this path because it crosses itself,
            # the word stays undecided and is left to the other methods.
            elif not (path and rule) or rule.allows(path):
                self._wasted[method] = 0
                self._winners.append(method)
                yield number, path

    def _next_method(self, allowance: float) -> Method | None:
        """The method that will have wasted the least if its next attempt fails.

        A method's wasted work is given less weight if the method settled some of the last few
        words, or if its next word is short. So a successful method gets most of the time.
        """
        prices = {}
        for method, queue in self._queues.items():
            while queue and not self._run.undecided[queue[0][1]]:
                del queue[0]
            for rank, _, limit in queue[:1]:
                waste = (self._wasted[method] + limit) / (1 + self._winners.count(method))
                if waste < allowance:
                    prices[method] = waste * rank / limit
        return min(prices, key=prices.__getitem__, default=None)

    def _outcome(self, method: Method, queue: list[Attempt]) -> Outcome:
        """What `attempt` gives for the first entry of the queue.

        The compiled beam search also runs its next few attempts now, on all the cores. Each result
        depends only on the word and the budget, and is used only when its turn comes. So the paths
        do not depend on the number of cores.
        """
        work, clock = partial(self.attempt, method), self._run.clock
        if method is not search_with_beam or not self._run.is_compiled:
            return work(queue[0], clock)
        if queue[0] not in self._outcomes:
            soon = queue[: _ATTEMPTS_PER_CORE * core_count()]
            soon = [a for a in soon if self._run.undecided[a[1]] and a not in self._outcomes]
            self._outcomes.update(zip(soon, parallel_map(work, soon, clock), strict=True))
        return self._outcomes.pop(queue[0])

    def attempt(self, method: Method, attempt: Attempt, clock: Clock) -> Outcome:
        """Try one method on one word. A worker thread passes its own `clock`."""
        clock.check()
        _, number, limit = attempt
        index, budget = self._index, Budget(limit, clock)
        domains = index.domains(self._words[number])
        if not all(domain.size for domain in domains):
            return None, 0
        try:
            path = method(index, domains, budget)
        except OutOfBudget:
            return OutOfBudget, budget.spent
        cells = self._run.query.cells
        return path and tuple(cells[c] for c in index.graph.ends_cell[path] if c >= 0), 0
