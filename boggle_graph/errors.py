"""The errors that the package raises, and the checks of options that every layer shares."""

import contextlib
import os
import re
import sys
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any

_WORD = re.compile(r"[^\W\d_][^\s,;|/]*")  # Each of `mouse/mice, don't`, but not `12`
_MOST_QUOTED = 3
_kept: ContextVar[list[str] | None] = ContextVar("kept_warnings", default=None)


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


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse an unknown option value, listing the valid ones."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_count(name: str, value: object, *, least: int = 0) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")


def excerpt(value: object, width: int = 40) -> str:
    """Quote a user's value in a message, however long it is."""
    text = repr(value[:width] if isinstance(value, str | bytes) else value)
    return text if len(text) <= width else text[: width - 3] + "..."


def warn(message: str) -> None:
    """Warn at the user's line, however deep in the package the cause was met."""
    if (kept := _kept.get()) is not None:
        kept.append(message)
        return
    inside = (str(Path(__file__).parent) + os.sep, contextlib.__file__)
    frame, level = sys._getframe(), 1
    # Not the code's own file name, which a dataclass's generated methods lack.
    while frame.f_back and str(frame.f_globals.get("__file__")).startswith(inside):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


@contextlib.contextmanager
def kept_warnings() -> Iterator[list[str]]:
    """A list that takes this thread's warnings from the package, in place of showing them."""
    kept: list[str] = []
    token = _kept.set(kept)
    try:
        yield kept
    finally:
        _kept.reset(token)


@contextlib.contextmanager
def reporting(name: str, cure: str) -> Iterator[list[str]]:
    """A list for the unmarked text that parsers leave out. One warning then tells of it all."""
    left_out: list[str] = []
    yield left_out
    if count := sum(len(_WORD.findall(piece)) for piece in left_out):
        pieces = islice(filter(_WORD.search, left_out), _MOST_QUOTED)
        first = ", ".join(excerpt(piece.strip()) for piece in pieces)
        amount = "1 word" if count == 1 else f"{count:,} words"
        warn(f"left out {amount} of {name}, starting with {first}; {cure}")
