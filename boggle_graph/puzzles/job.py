"""What the three kinds of puzzle share while a board is made.

Words are trie keys here, and cells are numbered in reading order. A board is a list of `tiles`,
with a letter for each cell or "" for a free one.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import count, pairwise
from operator import or_
from typing import NamedTuple

from ..board.graph import MOVES, Graph, Shape, graph_of_rows
from ..letters import Fold, fits_wildcard, fold_function, split_graphemes
from ..runtime.clock import Clock
from ..trie import KeyTrie

Path = Sequence[int]
_PRIVATE_USE = 0xF0000


class TileTrie(KeyTrie):
    """A trie whose keys have one character for each tile of a puzzle.

    A tile is a grapheme, so a conjunct stays whole. Spaces and punctuation get none.
    """

    def __init__(self, words: Iterable[str], fold: Fold) -> None:
        self.fold = fold
        tiles = {word: self._tiles(word) for word in words}
        used = {tile for spelled in tiles.values() for tile in spelled}
        spare = (char for char in map(chr, count(_PRIVATE_USE)) if char not in used)
        self.codes = dict(zip(sorted(tile for tile in used if len(tile) > 1), spare, strict=False))
        spellings = {self.key_of(word): "".join(spelled) for word, spelled in tiles.items()}
        keys = sorted(spellings)
        super().__init__(keys, [spellings[key] for key in keys], fold, self.codes)

    def key_of(self, text: str) -> str:
        return "".join(self.codes.get(tile, tile) for tile in self._tiles(text))

    def _tiles(self, text: str) -> list[str]:
        graphemes = split_graphemes(fold_function(self.fold)(text))
        return [tile for tile in graphemes if fits_wildcard(tile[0])]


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
        key_of: dict[str, str],
        moves: str,
        rng: random.Random,
        timeout: float | None,
        progress: bool | None,
    ) -> None:
        self.trie, self.moves, self.rng = trie, moves, rng
        self.entries = list(key_of)
        """The words as the user wrote them, with their spaces and punctuation."""
        self.words = list(key_of.values())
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
