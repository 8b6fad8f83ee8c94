"""Deciding when the trie search hands words over to the single-word solver."""

import math
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..engine import Run

if TYPE_CHECKING:
    from .solver import SingleWordSolver, Verdict

# A *review* is a pause in the trie search, in which the solver may *settle* words: find a path for
# them, or prove that they are absent. Reviews happen at fixed step counts, not at fixed times, so
# that every engine gives the same paths.
FIRST_REVIEW_STEPS = 20_000
_LONG_LIST = 2000
# These numbers estimate the cost of the single-word solver for each undecided word and for each
# tile. The unit is one step of the trie search.
_STEPS_PER_WORD, _STEPS_PER_TILE = 100, 10
# The estimated length of the trie search lets a method waste at most this much work, which takes a
# few seconds.
_MAX_FORECAST_ALLOWANCE = 250_000


class Handover:
    """Starts the single-word solver once that is estimated to be faster than the trie search."""

    def __init__(self, run: Run) -> None:
        self._run, self._query = run, run.query
        self._undecided_before = len(run.wanted)
        self._solver: SingleWordSolver | None = None
        self._reviews: list[list[Verdict]] = []
        self.rewind()

    @property
    def has_begun(self) -> bool:
        return self._solver is not None

    def rewind(self) -> None:
        """Prepare for the trie search to begin again. Past reviews will repeat their verdicts."""
        self.steps, self.due_at = 0, FIRST_REVIEW_STEPS
        """The steps that the trie search has taken, and the step count for the next review."""
        self._to_repeat = self._reviews[::-1]

    def verdicts(self) -> Iterator["Verdict"]:
        """Run a review. The caller must mark each word as decided before asking for the next."""
        self.due_at = 2 * self.steps + 1
        if not self._suits_the_solver():
            self.due_at = sys.maxsize
        elif self._to_repeat:
            yield from self._to_repeat.pop()
        else:
            self._reviews.append([])
            for verdict in self._review():
                self._reviews[-1].append(verdict)
                yield verdict

    def _suits_the_solver(self) -> bool:
        """Whether the words have fixed letters, each node has one tile, and paths are simple.

        An uncrossed path is also simple, so a proof that a word is absent holds for that mode too.
        Straight paths are simple as well, but a search for them never stalls.
        """
        query = self._query
        if query.automaton or query.shortest or query.mode not in ("simple", "uncrossed"):
            return False
        return query.kind == "strings" or (
            query.edge_attr is None and max(map(len, query.keys)) < 2
        )

    def _review(self) -> Iterator["Verdict"]:
        undecided, steps = self._run.undecided, self.steps
        # Estimate the steps of the whole trie search, assuming that all the starts cost the same.
        forecast = steps / self._run.share if self._run.share else math.inf
        if self._solver is None:
            if not self._is_stalled(undecided.count(1), steps, forecast):
                return
            from .index import BoardIndex
            from .solver import SingleWordSolver

            graph = self._run.flat.graph
            index = self._run.clock.wait_for(lambda: BoardIndex(graph, self._run))
            self._solver = SingleWordSolver(index)
            yield from self._solver.screen()
            if undecided.count(1) > _LONG_LIST:
                return  # The trie search may be quick now that some words have been ruled out.
        affordable = forecast / _safety_factor(undecided.count(1))
        # The allowance is the work that a method may waste. Its first part is proportional to the
        # forecast, and is capped because the forecast can be far too high. Its second part grows
        # with the steps taken so far.
        allowance = min(forecast / 20, _MAX_FORECAST_ALLOWANCE) + steps / 400
        yield from self._solver.settle(affordable, allowance)

    def _is_stalled(self, left: int, steps: int, forecast: float) -> bool:
        """Whether the solver is estimated to settle the `left` undecided words sooner."""
        found_lately, self._undecided_before = self._undecided_before - left, left
        if steps < 400_000 and found_lately > left / 20:
            # The trie search is still finding words quickly, so the forecast is not reliable.
            return False
        cost = _STEPS_PER_WORD * left * _safety_factor(left)
        return left > 0 and forecast > cost + _STEPS_PER_TILE * len(self._query.keys)


def _safety_factor(word_count: int) -> int:
    """How many times faster than the trie search the solver must be estimated to be.

    The trie search is efficient on a long list. Handing such a list to the solver by mistake would
    cost minutes.
    """
    return 30 if word_count > _LONG_LIST else 1
