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

from ..board.graph import MOVES, Graph, Shape, graph_of_rows
from ..search.clock import Clock
from ..trie import KeyTrie

Neighbours = Sequence[Sequence[int]]
Path = list[int]
Made = tuple[Shape, list[str], dict[str, Path]]
"""A board's shape, its tiles, and the path of each word."""


def near_squares(cells: int) -> Iterator[Shape]:
    """The shapes n x n and n x (n + 1) that have at least so many cells, smallest first."""
    shapes = ((n // 2, (n + 1) // 2) for n in count(2))
    return (shape for shape in shapes if math.prod(shape) >= cells)


class Job:
    """One call of `make_board`."""

    def __init__(
        self,
        trie: KeyTrie,
        moves: str,
        rng: random.Random,
        timeout: float | None,
        progress: bool | None,
    ) -> None:
        self.trie, self.moves, self.rng = trie, moves, rng
        self.missing: Sequence[str] = trie.keys
        """The fewest words that any board so far has lacked."""
        self.clock = Clock(timeout, progress, self._status, "placing words")

    def graph(self, tiles: list[str], shape: Shape) -> Graph:
        """The board in capitals, with a hole for each free cell."""
        texts = [self._shown(tile) for tile in tiles]
        rows = [texts[at : at + shape[1]] for at in range(0, len(texts), shape[1])]
        return graph_of_rows(rows, self.moves)

    def _shown(self, letter: str) -> str:
        text = self.trie.text_of(letter)
        return text.title() if self.trie.key_of(text.title()) == letter else text

    def needed_tiles(self, shape: Shape | None) -> Counter[str]:
        """The fewest tiles of each letter that any board needs. A smaller shape is refused."""
        needed = reduce(or_, map(Counter, self.trie.keys))
        beside: defaultdict[str, set[str]] = defaultdict(set)
        for word in self.trie.keys:
            for a, b in pairwise(word):
                beside[a].add(b)
                beside[b].add(a)
        degree = 2 * len(MOVES[self.moves][0])
        needed |= Counter(
            {letter: math.ceil(len(others) / degree) for letter, others in beside.items()}
        )
        if shape and needed.total() > math.prod(shape):
            raise ValueError(
                f"the words need at least {needed.total():,} tiles, but a board of "
                f"{shape[0]}x{shape[1]} has {math.prod(shape):,}"
            )
        return needed

    def neighbours(self, shape: Shape) -> list[list[int]]:
        G = graph_of_rows([["a"] * shape[1]] * shape[0], self.moves)
        return [[row * shape[1] + col for row, col in G[cell]] for cell in G]

    def _status(self) -> tuple[float, str]:
        placed = len(self.trie) - len(self.missing)
        return placed / len(self.trie), f"{placed:,} of {len(self.trie):,} fit"
