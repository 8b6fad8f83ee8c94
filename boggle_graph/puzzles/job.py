"""What the three kinds of puzzle share while a board is made.

Words are trie keys here, and cells are numbered in reading order. A board is a list of `tiles`,
with a letter for each cell or "" for a free one.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count, pairwise
from operator import or_
from typing import NamedTuple

from ..board.graph import MOVES, Graph, Shape, graph_of_rows
from ..search.clock import Clock
from ..trie import KeyTrie

Path = Sequence[int]


class Layout(NamedTuple):
    """A finished board, with a path for each of the job's `words`."""

    shape: Shape
    tiles: list[str]
    paths: list[Path]


def near_squares(cells: int) -> Iterator[Shape]:
    """The shapes n x n and n x (n + 1) that have at least so many cells, smallest first."""
    shapes = ((n // 2, (n + 1) // 2) for n in count(2))
    return (shape for shape in shapes if math.prod(shape) >= cells)


class Job:
    """One call of `make_board`."""

    def __init__(
        self,
        trie: KeyTrie,
        words: list[str],
        moves: str,
        rng: random.Random,
        timeout: float | None,
        progress: bool | None,
    ) -> None:
        self.trie, self.moves, self.rng = trie, moves, rng
        self.words = words
        """In the order given. Unlike in the trie, "sea lion" and "sealion" each have an entry."""
        self.missing: Sequence[str] = trie.keys
        """The words that the best board so far lacks."""
        self.clock = Clock(timeout, progress, self._status, "placing words")

    def note_missing(self, missing: Sequence[str]) -> None:
        """Record the words that a board lacks, if it is the best so far."""
        self.missing = min(self.missing, missing, key=len)

    def graph(self, tiles: list[str], shape: Shape) -> Graph:
        """The board in capitals, with a hole for each free cell."""
        texts = [self._shown(tile) for tile in tiles]
        rows = [texts[at : at + shape[1]] for at in range(0, len(texts), shape[1])]
        return graph_of_rows(rows, self.moves)

    def _shown(self, letter: str) -> str:
        """A letter's capital, unless that is another letter, as SS is for ß."""
        text = self.trie.text_of(letter)
        capital = (text.replace("i", "İ") if self.trie.fold == "turkish" else text).title()
        return capital if self.trie.key_of(capital) == letter else text

    def needed_tiles(self, shape: Shape | None) -> Counter[str]:
        """The fewest tiles of each letter that any board needs. A smaller shape is refused."""
        needed = reduce(or_, map(Counter, self.trie.keys))
        # One tile touches only so many others, so a letter with many partners needs several.
        partners: defaultdict[str, set[str]] = defaultdict(set)
        for word in self.trie.keys:
            for a, b in pairwise(word):
                partners[a].add(b)
                partners[b].add(a)
        degree = 2 * len(MOVES[self.moves][0])
        for letter, others in partners.items():
            needed[letter] = max(needed[letter], math.ceil(len(others) / degree))
        if shape and needed.total() > math.prod(shape):
            raise ValueError(
                f"the words need at least {needed.total():,} tiles, but a board of "
                f"{shape[0]}x{shape[1]} has {math.prod(shape):,}"
            )
        return needed

    def _status(self) -> tuple[float, str]:
        placed = len(self.trie) - len(self.missing)
        return placed / len(self.trie), f"{placed:,} of {len(self.trie):,} fit"
