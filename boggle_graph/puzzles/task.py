"""The state that all three kinds of puzzle use while a board is being made.

In this folder a word is a *key*: its folded text, with one character for each tile. Cells are
numbered in reading order. A board is a list of `tiles`, with "" for a cell that is still free.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from ..board.graph import MOVES, Shape
from ..letters import PRIVATE_USE, Fold, fits_wildcard, fold_function, split_graphemes
from ..runtime.clock import Clock

Path = Sequence[int]


def near_squares(cells: int) -> Iterator[Shape]:
    """The shapes n x n and n x (n + 1) that have at least `cells` cells, smallest first."""
    return ((n // 2, n - n // 2) for n in count(math.ceil(2 * math.sqrt(cells))))


class PuzzleTask:
    """One call of `make_board`: its words and options, and the best board so far."""

    best: tuple[Shape, list[str], list[Path]] | None = None
    """The best finished board: its shape, its tiles, and a path for each entry of `keys`.

    It is still available after a timeout.
    """
    offensive = math.inf
    """How many offensive words the best word search spells."""
    work_left = math.inf
    """How many more times annealing may spell a word. Spelling takes nearly all of its time."""

    def __init__(
        self,
        entries: list[str],
        fold: Fold,
        moves: str,
        rng: random.Random,
        timeout: float | None,
        progress: bool | None,
    ) -> None:
        self.fold, self.moves, self.rng = fold, moves, rng
        self.clock = Clock(timeout, progress, self._status, "placing words")
        self._codes: dict[str, str] = {}
        self.keys = {entry: self.key_of(entry) for entry in sorted(entries)}
        """Maps each word, as the user wrote it, to its key. "sea lion" and "sealion" share a key.
        """
        self.words = self.missing = sorted(set(self.keys.values()))
        """`words` has the distinct keys. `missing` has the keys that the best attempt left out."""
        self._texts = {code: tile for tile, code in self._codes.items()}

        # A tile has only a few neighbours. So a letter that must touch many different letters needs
        # several tiles. So does a letter that occurs several times in one word.
        pairs = {pair for word in self.words for a, b in pairwise(word) for pair in [a + b, b + a]}
        partners, degree = Counter(pair[0] for pair in pairs), 2 * len(MOVES[moves][0])
        self.needed = Counter({letter: math.ceil(n / degree) for letter, n in partners.items()})
        """For each letter, the fewest tiles that any board with all the words must have."""
        for word in self.words:
            self.needed |= Counter(word)

    def key_of(self, text: str) -> str:
        """Return the key of a text, which has one character for each tile.

        A tile is a grapheme cluster, so joined consonants, as in Devanagari, stay on one tile. Such
        a tile gets a private-use character as its code. Spaces and punctuation get no tile.
        """
        return "".join(
            tile
            if len(tile) == 1 and ord(tile) < PRIVATE_USE
            else self._codes.setdefault(tile, chr(PRIVATE_USE + len(self._codes)))
            for tile in split_graphemes(fold_function(self.fold)(text))
            if fits_wildcard(tile[0])
        )

    def note_missing(self, missing: list[str]) -> None:
        """Record the words that did not fit on a board, if every earlier board left out more."""
        self.missing = min(self.missing, missing, key=len)

    def capital(self, tile: str) -> str:
        """A tile's text in capitals, unless that changes its letters, as SS does for ß."""
        text = self._texts.get(tile, tile)
        capital = (text.replace("i", "İ") if self.fold == "turkish" else text).title()
        return capital if self.key_of(capital) == tile else text

    def _status(self) -> tuple[float, str]:
        placed = len(self.words) - len(self.missing)
        return placed / len(self.words), f"{placed:,} of {len(self.words):,} fit"
