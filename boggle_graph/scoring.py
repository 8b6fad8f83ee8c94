"""Points for words."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TypeAlias

from .errors import check_choice, check_count, excerpt
from .letters import count_letters

Rules: TypeAlias = str | Mapping[int, int] | Sequence[int] | Callable[[str], int]


@dataclass(frozen=True)
class _Table:
    """Points from each length upward, and the points for each letter beyond the last length."""

    lengths: tuple[int, ...]
    points: tuple[int, ...]
    per_extra_letter: int = 0

    def __call__(self, word: str) -> int:
        length = count_letters(word)
        step = bisect_right(self.lengths, length) - 1
        if step < 0:
            return 0
        return self.points[step] + self.per_extra_letter * max(length - self.lengths[-1], 0)


RULES = {
    "classic": _Table((3, 5, 6, 7, 8), (1, 2, 3, 5, 11)),
    "big": _Table((4, 5, 6, 7, 8), (1, 2, 3, 5, 11)),
    "super-big": _Table((4, 5, 6, 7, 8, 9), (1, 2, 3, 5, 11, 18), 2),
    "word-hunt": _Table((3, 4, 5, 6, 7, 8), (100, 400, 800, 1400, 1800, 2200), 400),
    "count": _Table((1,), (1,)),
}


def score_word(word: str, rules: Rules = "classic") -> int:
    """The points for a word.

    Parameters
    ----------
    word : str
    rules : str, dict, list or callable
        One of ``"classic"``, ``"big"``, ``"super-big"``, ``"word-hunt"`` and ``"count"``;
        a dict from a length to the points for that length and upward; a list of points
        indexed by length, whose last entry holds for longer words; or a function from a word
        to its points. Points are whole numbers.

    Examples
    --------
    >>> score_word("quit"), score_word("quitting"), score_word("quit", {2: 1, 4: 10})
    (1, 11, 10)
    """
    if not isinstance(word, str):
        raise ValueError(f"word must be a string, not {excerpt(word)}")
    return points_function(rules)(word.strip())


def points_function(rules: Rules) -> Callable[[str], int]:
    """Check the rules, and return the function from a word to its points."""
    if callable(rules):
        return lambda word: _whole(rules(word), f"the word {excerpt(word)}")
    if isinstance(rules, str) or not isinstance(rules, Mapping | Sequence):
        check_choice("rules", rules, RULES)
        return RULES[str(rules)]
    table = dict(rules) if isinstance(rules, Mapping) else dict(enumerate(rules))
    if not table:
        raise ValueError("rules must give the points for at least one length")
    for length in table:
        check_count("a length in rules", length)
    lengths = tuple(sorted(table))
    return _Table(lengths, tuple(_whole(table[n], f"length {n}") for n in lengths))


def _whole(points: object, subject: str) -> int:
    if not isinstance(points, Integral):
        raise ValueError(f"points must be whole numbers, but rules gave {points!r} for {subject}")
    return int(points)
