"""When the trie search hands its undecided words to the single-word solver."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..clock import Clock
from ..query import Query
from .pacing import is_productive, is_stalled

if TYPE_CHECKING:
    from .solver import HardWords, Verdict

# Reviews come at fixed step counts, not times, so that every engine gives the same paths.
FIRST_REVIEW_STEPS = 20_000


class Handover:
    """Starts the single-word solver once that is estimated to be faster than the trie search."""

    def __init__(self, query: Query, engine: str, clock: Clock) -> None:
        self._query, self._engine, self._clock = query, engine, clock
        self.due_at = FIRST_REVIEW_STEPS
        """The trie search's step count at which `verdicts` is to be called next."""
        self._undecided_before = len(query.trie)
        self._solver: HardWords | None = None

    @property
    def has_begun(self) -> bool:
        return self._solver is not None

    def verdicts(self, undecided: bytearray, steps: int, share_done: float) -> Iterator["Verdict"]:
        """Settle what is worth settling now, given the trie search's steps and its progress."""
        self.due_at = 2 * steps + 1
        forecast = steps / share_done if steps else math.inf
        left = undecided.count(1)
        if self._solver is None:
            found_lately, self._undecided_before = self._undecided_before - left, left
            if is_productive(steps, found_lately, left):
                return
            if not is_stalled(forecast, left, len(self._query.keys)):
                return
            from .solver import HardWords

            self._solver = HardWords(self._query, self._engine, self._clock)
        yield from self._solver.settle(undecided, steps, forecast)
