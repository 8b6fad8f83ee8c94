"""What the driver asks of an engine, and the readable search in that form."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Protocol

from ..letters import WILDCARD
from ..trie import Node
from .clock import Clock
from .depth_first import depth_first
from .query import Match, Query


class Words:
    """What one search knows of each word, by its number in the trie."""

    def __init__(self, count: int, one_per_word: bool) -> None:
        self.one_per_word = one_per_word
        self.wanted = bytearray(b"\1") * count
        """Words that may have matches still to give."""
        self.undecided = bytearray(b"\1") * count
        """Words neither seen on the board nor proved absent."""
        self.absent: set[int] = set()


class Walker(Protocol):
    """An engine. A step enters one tile; each engine that gives paths takes the same steps."""

    steps: int
    finished: bool

    @property
    def starts_begun(self) -> int: ...

    def advance(self, steps: int) -> Iterator[Match]:
        """Take about so many more steps, or fewer, and record the finds in its `Words`."""

    def refresh(self) -> None:
        """Take note that some words are no longer wanted."""


class PythonWalker:
    """`depth_first`, as a `Walker`. It takes every query."""

    def __init__(self, query: Query, words: Words, clock: Clock) -> None:
        self.steps = self.starts_begun = 0
        self.finished = False
        self.path: Iterable[Hashable] = ()
        self.node = query.trie.root
        self._spellings, self._words = query.trie.spellings, words
        # One step onto a tile such as "?????" can cross the whole trie.
        has_slow_steps = any(WILDCARD in key and len(key) > 1 for key in set(query.keys))

        def starts() -> Iterator[Hashable]:
            for cell in query.starts:
                self.starts_begun += 1
                yield cell

        def is_wanted(node: Node) -> bool:
            if has_slow_steps:
                clock.check()
            return words.wanted.find(1, node.first, node.stop) >= 0

        self._search = depth_first(query, starts(), is_wanted)

    def advance(self, steps: int) -> Iterator[Match]:
        words, path, node, taken = self._words, self.path, self.node, 0
        for path, node in islice(self._search, steps):
            taken += 1
            if node.ends_word and words.wanted[node.first]:
                words.undecided[node.first] = False
                words.wanted[node.first] = not words.one_per_word
                yield Match(self._spellings[node.first], tuple(path))
        self.path, self.node = path, node
        self.steps += taken
        self.finished = taken < steps

    def refresh(self) -> None:
        """`is_wanted` reads the flags themselves, so there is nothing to do."""
