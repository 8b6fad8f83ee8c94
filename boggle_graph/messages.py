"""Wording that many messages share, and how warnings reach the user."""

import contextlib
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from itertools import islice
from pathlib import Path

from .errors import InputWarning

# A word starts with a letter, so `12` and `1e3` are not words.
_WORD = re.compile(r"(?<!\d)[^\W\d_][^\s,;|/—]*")
_MOST_QUOTED = 3
_kept: ContextVar[list[str] | None] = ContextVar("kept_warnings", default=None)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun in the right form.

    >>> counted(1, "tile"), counted(1200, "tile"), counted(2, "match", "matches")
    ('1 tile', '1,200 tiles', '2 matches')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def excerpt(value: object, width: int = 40) -> str:
    """Quote a user's value for a message, shortened to at most `width` characters."""
    text = repr(value[:width] if isinstance(value, str | bytes) else value)
    return text if len(text) <= width else text[: width - 3] + "..."


def warn(reason: str, *, hint: str = "") -> None:
    """Issue a warning that points at the user's own line of code, not at one in the package."""
    if (kept := _kept.get()) is not None:
        kept.append(reason)
        return
    inside = (str(Path(__file__).parent) + os.sep, contextlib.__file__)
    frame, level = sys._getframe(), 1
    # Skip the frames that are inside the package. Take the file name from the frame's module,
    # because the methods that a dataclass generates have no file of their own.
    while frame.f_back and str(frame.f_globals.get("__file__")).startswith(inside):
        frame, level = frame.f_back, level + 1
    warnings.warn(InputWarning(reason, hint=hint), stacklevel=level)


@contextlib.contextmanager
def kept_warnings() -> Iterator[list[str]]:
    """Collect the reasons of the package's warnings in this thread, instead of showing them."""
    kept: list[str] = []
    token = _kept.set(kept)
    try:
        yield kept
    finally:
        _kept.reset(token)


def warn_left_out(pieces: list[str], name: str, hint: str = "end a title with ':'") -> None:
    """Give one warning for all the text that a reader left out of the input called `name`."""
    if count := len(_WORD.findall("\n".join(pieces))):
        quoted = islice(filter(_WORD.search, pieces), _MOST_QUOTED)
        first = ", ".join(excerpt(piece.strip()) for piece in quoted)
        warn(f"left out {counted(count, 'word')} of {name}, starting with {first}", hint=hint)
