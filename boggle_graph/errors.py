"""The errors that the package raises."""

from collections.abc import Iterable
from typing import Any


class BoardError(ValueError):
    """A board cannot be read or searched. The message names the cause.

    Attributes
    ----------
    index : int or None
        From `score_boards`, the position of the bad board.
    reason : str
        The message, without that position.
    row : int or None
        The row at fault, counted from 0 as in the nodes.
    """

    def __init__(
        self, reason: str = "", index: int | None = None, *, row: int | None = None
    ) -> None:
        super().__init__(reason if index is None else f"boards[{index}]: {reason}")
        self.reason, self.index, self.row = reason, index, row


class EmptyBoardError(BoardError):
    """A board has no tiles."""


class WordListError(ValueError):
    """A word list cannot be read, or holds something that is no word. The message says which.

    Attributes
    ----------
    index : int or None
        The position of the bad item in a JSON array.
    """

    def __init__(self, reason: str = "", index: int | None = None) -> None:
        super().__init__(reason)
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
    """Words in order. Tuples of labels that cannot be compared go by their `repr`."""
    listed = list(words)
    try:
        return sorted(listed)
    except TypeError:
        return sorted(listed, key=repr)
