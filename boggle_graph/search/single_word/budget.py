"""A limit on the work for one attempt at a word.

It counts work and not time, so that both engines stop at the same point.
"""

from dataclasses import dataclass

from ...runtime.clock import Clock


class OutOfBudget(Exception):
    """An attempt has ended without an answer."""


@dataclass
class Budget:
    """One unit is about the work of placing one vertex in `search_with_restarts`."""

    limit: int
    clock: Clock
    spent: float = 0.0

    def spend(self, units: float) -> None:
        """Count some work, or raise `OutOfBudget` if it would pass the limit."""
        self.clock.check()
        if self.spent + units > self.limit:
            raise OutOfBudget
        self.spent += units
