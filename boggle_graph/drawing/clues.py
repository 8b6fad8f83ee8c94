"""The list under a puzzle: its words or their clues, and where each line of them goes."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..messages import excerpt
from ..search import Match
from ..search.matches import word_text
from .fonts import Fonts

TICK_BOX = "☐"
HINTING = 1.1  # In pixels, a line of small text can be this many times as long as it was measured.
_CHARACTERS = 42  # In a line of a clue, so that two columns fit.
_LARGEST, _TALLEST = 14 / 72, 3.0  # In inches: the font size, and the whole list.
# In font sizes: the height of an entry and of each further line, and the room for a tick box.
_ENTRY_HEIGHT, _LINE_HEIGHT, _INDENT = 1.7, 1.2, 1.2


def list_entries(
    matches: Sequence[Match], clues: Mapping[str, str] | bool, answers: bool
) -> list[str]:
    words = [word_text(word) for word, _ in matches]
    if isinstance(clues, bool):
        return words if clues or answers else []
    if not hasattr(clues, "items"):
        raise ValueError(f"clues must be a dict from word to clue, or False, not {excerpt(clues)}")
    by_word = {str(word).casefold(): str(clue) for word, clue in clues.items()}
    if missing := [word for word in words if word.casefold() not in by_word]:
        raise ValueError(f"clues has no clue for {excerpt(missing[0])}; give one for every word")
    # In the order of the alphabet, the clues would give away the words' first letters.
    words.sort(key=lambda word: list(by_word).index(word.casefold()))
    entries = [f"{word}: " * answers + by_word[word.casefold()] for word in words]
    return [textwrap.fill(entry, _CHARACTERS) for entry in entries]


class Listing(NamedTuple):
    """Entries in columns. Lengths are in inches."""

    columns: list[list[str]]
    font_size: float
    width: float

    def height(self) -> float:
        return self.font_size * max(map(_height, self.columns), default=0)

    def lines(self) -> Iterator[tuple[str, float, float]]:
        """Each line, with how far it starts right of the top left corner, and below it."""
        for number, column in enumerate(self.columns):
            x = self.width * number / len(self.columns)
            for at, entry in enumerate(column):
                for row, line in enumerate(f"{TICK_BOX} {entry}".split("\n")):
                    down = _height(column[:at]) + _ENTRY_HEIGHT / 2 + row * _LINE_HEIGHT
                    yield line, x + (row > 0) * _INDENT * self.font_size, down * self.font_size


def lay_out_list(fonts: Fonts, entries: list[str], width: float) -> Listing:
    """The entries in the largest font at which their list is not too tall."""
    widest = max((fonts.width(entry, bold=False) for entry in entries), default=0)
    column = _INDENT + max(widest + _INDENT, HINTING * widest)  # In font sizes, with its gap.
    size = min(_LARGEST, width / column)
    while True:
        count = min(max(int(width / (column * size)), 1), max(4, len(entries) // 10))
        rows = math.ceil(len(entries) / count) or 1
        listing = Listing(
            [entries[at : at + rows] for at in range(0, len(entries), rows)], size, width
        )
        if listing.height() <= _TALLEST:
            return listing
        size *= 0.95


def _height(entries: list[str]) -> float:
    return sum(_ENTRY_HEIGHT + _LINE_HEIGHT * entry.count("\n") for entry in entries)
