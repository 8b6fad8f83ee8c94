"""The package's errors, and the class of its warnings."""

from collections.abc import Iterable
from typing import Any, Self


class Problem(Exception):
    """An error or a warning that stores the reason and the advice on how to fix it separately.

    The message is ``"reason; hint"``. A web page can show the reason with advice of its own. The
    command line shows each option in the hint, such as ``qu=True``, as the matching flag.
    """

    def __init__(self, reason: str = "", *, hint: str = "") -> None:
        super().__init__(f"{reason}; {hint}" if hint else reason)
        self.reason, self.hint = reason, hint


class InputWarning(Problem, UserWarning):
    """The result is right, but the input may not be what the user meant."""


class InputError(Problem, ValueError):
    """Something that the user gave cannot be used."""

    def at(self, place: str) -> Self:
        """The same error, with a place such as a file's name or "line 3" before its reason."""
        placed = type(self)(f"{place}: {self.reason}", hint=self.hint)
        vars(placed).update(vars(self), reason=placed.reason)
        return placed


class BoardError(InputError):
    """A board cannot be read or searched. The message names the cause.

    Attributes
    ----------
    reason : str
        What is wrong.
    hint : str
        How to fix it, or "". The message is the reason followed by the hint.
    index : int or None
        From `score_boards`, the position of the bad board. The message starts with it.
    row : int or None
        The row at fault, counted from 0 as in the nodes.
    """

    def __init__(
        self, reason: str = "", index: int | None = None, *, row: int | None = None, hint: str = ""
    ) -> None:
        super().__init__(reason if index is None else f"boards[{index}]: {reason}", hint=hint)
        self.reason, self.index, self.row = reason, index, row


class EmptyBoardError(BoardError):
    """A board has no tiles."""


class WordListError(InputError):
    """A word list cannot be read, or holds something that is not a word.

    Attributes
    ----------
    reason : str
        What is wrong.
    hint : str
        How to fix it, or "". The message is the reason followed by the hint.
    index : int or None
        The position of the bad item in a JSON array.
    """

    def __init__(self, reason: str = "", index: int | None = None, *, hint: str = "") -> None:
        super().__init__(reason, hint=hint)
        self.index = index


class SearchTimeout(TimeoutError):
    """A search ran out of time.

    Attributes
    ----------
    found : list of str
        The words known to be on the board, sorted.
    undecided : list of str
        The words that may or may not be, sorted. Every other word is absent. After a search for
        a pattern, this holds the pattern's text.
    """

    def __init__(
        self, found: Iterable[Any] = (), undecided: Iterable[Any] = (), message: str = ""
    ) -> None:
        self.found = sorted_words(found)
        self.undecided = sorted_words(undecided)
        super().__init__(
            message
            or "the search timed out unfinished, so paths and counts may be missing (words found: "
            f"{len(self.found):,}, undecided: {len(self.undecided):,})"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.found, self.undecided, str(self))


def sorted_words(words: Iterable[Any]) -> list[Any]:
    """Sort words. Tuples of labels that cannot be compared are sorted by their `repr`."""
    listed = list(words)
    try:
        return sorted(listed)
    except TypeError:
        return sorted(listed, key=repr)
