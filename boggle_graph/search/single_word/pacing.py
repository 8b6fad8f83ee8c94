"""How work is shared between the trie search and the word-by-word reasoning.

None of these figures can change an answer, only how soon it comes. Costs are in steps of the
trie search. *Effort* is the reasoning's own unit, about one step of `grow`.
"""

from ..clock import Clock

FIRST_EFFORT = 400
EFFORT_GROWTH = 4
EFFORT_PER_ATTEMPT = 10
FEW_WORDS = 2000


class OutOfEffort(Exception):
    """An attempt has used its budget without an answer."""


class Budget:
    """The effort that one attempt may spend."""

    def __init__(self, effort: float, clock: Clock) -> None:
        self.effort, self.spent, self.clock = effort, 0.0, clock

    def spend(self, effort: float) -> None:
        self.clock.check()
        if self.spent + effort > self.effort:
            raise OutOfEffort
        self.spent += effort


def is_stalled(forecast: float, open_words: int, cells: int) -> bool:
    """Whether a search that is forecast to take so many steps should have its words screened."""
    return open_words > 0 and forecast > 100 * _weight(open_words) * open_words + 10 * cells


def is_productive(steps: int, found_lately: int, open_words: int) -> bool:
    """Whether a young search is finding words so fast that its forecast means nothing yet."""
    return steps < 400_000 and found_lately > open_words / 20


def first_round_cost(anchor_counts: list[int]) -> int:
    """The cost of one attempt at each word, given the number of tiles with its rarest letter."""
    return _weight(len(anchor_counts)) * sum(500 + 2 * anchors for anchors in anchor_counts)


def allowance(steps: int, forecast: float) -> float:
    """The effort that a method may spend in vain, once the trie search has taken `steps`.

    The forecast can be far too gloomy, so beyond a few seconds' credit both sides grow together.
    """
    return min(forecast / 20, 250_000) + steps / 400


def _weight(open_words: int) -> int:
    # A long list shares its prefixes well, and a wrong call on it costs minutes, not seconds.
    return 1 if open_words <= FEW_WORDS else 30
