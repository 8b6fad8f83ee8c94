"""The readable search, run a slice at a time. The compiled engine's walkers take over from it."""

from collections.abc import Hashable, Iterator
from itertools import islice

from ..letters import WILDCARD
from ..trie import Node
from .clock import Clock
from .depth_first import depth_first
from .query import Match, Query, Word
from .walks import DeadEnds


class Walker:
    """`depth_first`, with what it has learnt of each word. A step enters one tile."""

    def __init__(self, query: Query, clock: Clock) -> None:
        self.query = query
        self.wanted = wanted = bytearray(b"\1") * len(query.trie)
        """By word number: whether it may have matches still to give."""
        self.undecided = wanted.copy()
        """By word number: whether it is neither seen on the board nor proved absent."""
        self.steps = self.starts_begun = 0
        self.finished = False
        self.path: list[Hashable] = []
        self.node = query.root
        # One step onto a tile such as "?????" can cross the whole trie.
        has_slow_steps = any(WILDCARD in key and len(key) > 1 for key in set(query.keys))

        def starts() -> Iterator[Hashable]:
            for cell in query.starts:
                self.starts_begun += 1
                yield cell

        def is_wanted(node: Node) -> bool:
            if has_slow_steps:
                clock.check()
            return wanted.find(1, node.first, node.stop) >= 0

        self._dead_ends = DeadEnds(query)
        next_cells = self._dead_ends.next_cells if query.mode == "walk" else query.next_cells
        self._search = depth_first(query, starts(), next_cells, is_wanted)

    def advance(self, steps: int) -> Iterator[Match]:
        """Take up to so many more steps, and give the matches on the way."""
        path, node, taken = self.path, self.node, 0
        for path, node in islice(self._search, steps):
            taken += 1
            if node.ends_word and path[-1] in self.query.ends:
                self._dead_ends.note_match()
                if word := self._report(node):
                    yield Match(word, tuple(path))
        self.path, self.node = path, node
        self.steps += taken
        self.finished = taken < steps

    def refresh(self) -> None:
        """Take note of changes to `wanted`. Only the compiled walkers need to."""

    def _report(self, node: Node) -> Word | None:
        """Record a match. Gives its word, unless that is no longer wanted."""
        if not self.wanted[node.first]:
            return None
        self.undecided[node.first] = False
        self.wanted[node.first] = not self.query.one_per_word
        return self.query.trie.spellings[node.first]


class PatternWalker(Walker):
    """A pattern's words have no numbers: they are known only once they are found."""

    def __init__(self, query: Query, clock: Clock) -> None:
        super().__init__(query, clock)
        self.found: set[str] = set()

    def _report(self, node: Node) -> str | None:
        if self.query.one_per_word and node.key in self.found:
            return None
        self.found.add(node.key)
        return node.key
