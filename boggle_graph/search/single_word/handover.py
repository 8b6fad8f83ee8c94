"""When the trie search hands words to the single-word solver."""

import math
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...runtime.clock import Clock
from ..query import Query
from ..shortcuts import SINGLE_WORD_SOLVER

if TYPE_CHECKING:
    from .solver import SingleWordSolver, Verdict

# Reviews come at fixed step counts, not times, so that every engine gives the same paths.
FIRST_REVIEW_STEPS = 20_000
_LONG_LIST = 2000
# The solver's rough cost, in steps of the trie search.
_STEPS_PER_WORD, _STEPS_PER_TILE = 100, 10
# Failed attempts may cost this much at most on the strength of a forecast: a few seconds.
_MAX_FORECAST_ALLOWANCE = 250_000


class Handover:
    """Starts the single-word solver once that is estimated to be faster than the trie search."""

    def __init__(self, query: Query, clock: Clock) -> None:
        self._query, self._clock = query, clock
        self.due_at = FIRST_REVIEW_STEPS if SINGLE_WORD_SOLVER.can_take(query) else sys.maxsize
        """The trie search's step count at which `verdicts` is to be called next."""
        self._undecided_before = len(query.trie)
        self._solver: SingleWordSolver | None = None

    @property
    def has_begun(self) -> bool:
        return self._solver is not None

    def verdicts(self, undecided: bytearray, steps: int, share_done: float) -> Iterator["Verdict"]:
        """Settle what is worth settling now, given the trie search's steps and its progress.

        The caller clears a word's flag in `undecided` when it gets the verdict.
        """
        self.due_at = 2 * steps + 1
        forecast = steps / share_done if steps else math.inf
        if self._solver is None:
            if not self._is_stalled(undecided.count(1), steps, forecast):
                return
            from .solver import SingleWordSolver

            self._solver = SingleWordSolver(self._query, self._clock)
            yield from self._solver.screen(undecided)
            if undecided.count(1) > _LONG_LIST:
                return  # Without the words just ruled out, the trie search may well be quick.
        affordable = forecast / _safety_factor(undecided.count(1))
        # The allowance is the work that a method may waste. The forecast can be far too high, so
        # its part is capped. The other part grows with the steps that the trie search has taken.
        allowance = min(forecast / 20, _MAX_FORECAST_ALLOWANCE) + steps / 400
        yield from self._solver.settle(undecided, affordable, allowance)

    def _is_stalled(self, left: int, steps: int, forecast: float) -> bool:
        """Whether the solver is estimated to settle the `left` undecided words sooner."""
        found_lately, self._undecided_before = self._undecided_before - left, left
        if steps < 400_000 and found_lately > left / 20:
            return False  # Words are still being found so fast that the forecast means nothing.
        cost = _STEPS_PER_WORD * left * _safety_factor(left)
        return left > 0 and forecast > cost + _STEPS_PER_TILE * len(self._query.keys)


def _safety_factor(word_count: int) -> int:
    """How many times faster the solver must promise to be.

    The trie search is good at a long list, and handing one over by mistake would cost minutes.
    """
    return 30 if word_count > _LONG_LIST else 1
