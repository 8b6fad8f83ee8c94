"""Points for words, and for the tiles that spell them."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from string import ascii_lowercase
from typing import TypeAlias

from .errors import InputError
from .letters import FOLDS, WILDCARD, count_letters, fold_function, split_letters
from .messages import excerpt
from .validation import check_choice, check_count

WordRules: TypeAlias = str | Mapping[int, int] | Sequence[int] | Callable[[str], int]
Rules: TypeAlias = "WordRules | TileRules"

_lower, _fold = FOLDS["case"], fold_function("case")


@dataclass(frozen=True)
class _Table:
    """Points by length. `points[i]` applies from `lengths[i]` up to the next length.

    Each letter beyond the last length adds `per_extra_letter`.
    """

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


class TileRules:
    """Rules that score a path: by its letters, its tiles' bonuses and its length.

    Each tile's points are multiplied by its `letter_bonus`, and their sum by every `word_bonus`
    on the path. Then the bonus for the word's length is added.

    Parameters
    ----------
    letter_points : dict
        From a letter, in either case, to its points. A tile such as Qu scores the sum of its
        letters, and a wildcard scores as the letter that it stands for. An entry for "qu" or "?"
        overrides that.
    length_bonus : dict, list or callable, optional
        Extra points for a word, in any form that `score_word` takes.
    min_length : int
        Words of fewer letters score nothing.

    Raises
    ------
    ValueError
        If points are not whole numbers, or a letter has two different entries.

    See Also
    --------
    score_match, best_matches, score_board

    Examples
    --------
    >>> from boggle_graph import board_graph, score_board
    >>> rules = TileRules({"a": 1, "c": 3, "t": 1}, length_bonus={3: 10})
    >>> G = board_graph("ca/.t", bonuses={(0, 0): "DL"})
    >>> score_board(G, ["at", "cat"], rules)
    20
    """

    def __init__(
        self,
        letter_points: Mapping[str, int],
        length_bonus: WordRules | None = None,
        min_length: int = 1,
    ) -> None:
        if not isinstance(letter_points, Mapping) or not all(
            isinstance(letter, str) for letter in letter_points
        ):
            raise ValueError(
                f"letter_points must be a dict from letters to points, not {excerpt(letter_points)}"
            )
        self.letter_points: dict[str, int] = {}
        for letter, points in letter_points.items():
            whole = _whole(points, repr(letter))
            if self.letter_points.setdefault(_lower(letter), whole) != whole:
                raise ValueError(f"letter_points has two different entries for {letter!r}")
        # A Hebrew final letter may have its own points. If not, it scores as the plain letter.
        self._points = {_fold(tile): points for tile, points in self.letter_points.items()}
        self._points |= self.letter_points
        check_count("min_length", min_length)
        self.length_bonus, self.min_length = length_bonus, min_length
        self._length_points = points_function([0] if length_bonus is None else length_bonus)

    def __reduce__(self) -> tuple[object, ...]:
        return TileRules, (self.letter_points, self.length_bonus, self.min_length)

    def __repr__(self) -> str:
        return f"TileRules({self.letter_points}, {self.length_bonus}, {self.min_length})"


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

    Returns
    -------
    int

    Raises
    ------
    ValueError
        For tile rules, which need a path, and for any other rules that are none of the above.

    See Also
    --------
    score_match, score_board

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
    if tile_rules(rules):
        raise InputError(
            "tile rules such as 'ruzzle' score a path, and here only the word is known",
            hint="use score_match, best_matches or score_board",
        )
    if callable(rules):
        return lambda word: _whole(rules(word), f"the word {excerpt(word)}")
    if isinstance(rules, str) or not isinstance(rules, Mapping | Sequence):
        check_choice("rules", rules, [*RULES, *TILE_RULES])
        return RULES[str(rules)]
    table = dict(rules) if isinstance(rules, Mapping) else dict(enumerate(rules))
    if not table:
        raise ValueError("rules must give the points for at least one length")
    for length in table:
        check_count("a length in rules", length)
    lengths = tuple(sorted(table))
    return _Table(lengths, tuple(_whole(table[n], f"length {n}") for n in lengths))


def tile_rules(rules: Rules) -> TileRules | None:
    """The `TileRules` that `rules` stands for, or None if the score depends only on the word."""
    if isinstance(rules, str):
        return TILE_RULES.get(rules)
    return rules if isinstance(rules, TileRules) else None


def tile_points(rules: TileRules, word: str, tiles: Sequence[tuple[str, int, int]]) -> int:
    """The points for a word, given each of its tiles with its letter bonus and word bonus."""
    letters, total = split_letters(word), 0
    if len(letters) < rules.min_length:
        return 0
    for tile, letter_bonus, _ in tiles:
        on_tile = split_letters(tile)
        spelled, letters = letters[: len(on_tile)], letters[len(on_tile) :]
        stands_in = WILDCARD in on_tile and WILDCARD not in rules.letter_points
        total += letter_bonus * _letter_points(rules, spelled if stands_in else on_tile)
    return total * math.prod(word_bonus for *_, word_bonus in tiles) + rules._length_points(word)


def _letter_points(rules: TileRules, letters: list[str]) -> int:
    """The points of one tile: its own entry if it has one, or else the sum of its letters."""
    for fold in _lower, _fold:
        if (tile := fold("".join(letters))) in rules._points:
            return rules._points[tile]
    if len(letters) == 1:
        raise ValueError(f"the rules give no points for the letter {letters[0]!r}")
    return sum(_letter_points(rules, [letter]) for letter in letters)


def _whole(points: object, subject: str) -> int:
    if not isinstance(points, Integral):
        raise ValueError(f"points must be whole numbers, but rules gave {points!r} for {subject}")
    return int(points)


# These are Ruzzle's rules, as the project dchen327/ruzzle-solver worked them out. Each letter after
# the fourth adds 5 points.
_RUZZLE_POINTS = 1, 4, 4, 2, 1, 4, 3, 4, 1, 10, 5, 1, 3, 1, 1, 4, 10, 1, 1, 1, 2, 4, 4, 8, 4, 8
TILE_RULES = {
    "ruzzle": TileRules(
        dict(zip(ascii_lowercase, _RUZZLE_POINTS, strict=True)), _Table((5,), (5,), 5), min_length=2
    )
}
