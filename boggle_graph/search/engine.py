"""What the driver asks of an engine, and the Python engine, which runs `depth_first`."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import compress, islice

from ..letters import WILDCARD
from ..runtime.clock import Clock
from ..trie import Node
from .depth_first import depth_first
from .query import Match, Query, Word, new_match
from .shortcuts import WALK_STATES
from .walks import DeadEnds


class WordFlags:
    """What a search has learnt about each word, by the word's number in the trie."""

    def __init__(self, word_count: int) -> None:
        self.wanted = bytearray(b"\1") * word_count
        """Whether the word may have matches still to give."""
        self.undecided = self.wanted.copy()
        """Whether it is neither seen on the board nor proved absent."""
        self.absent: set[int] = set()


class Engine(ABC):
    """A search that runs a given number of steps at a time. A step enters one tile."""

    def __init__(self, query: Query, flags: WordFlags) -> None:
        self.query, self.flags = query, flags
        self.steps = self.starts_begun = 0
        self.finished = False

    @abstractmethod
    def advance(self, steps: int) -> Iterator[Match]:
        """Take up to so many more steps, and give the matches on the way."""

    def refresh(self) -> None:  # noqa: B027
        """Take note that the driver has changed `flags.wanted`."""

    def counts(self) -> Counter[Word] | None:
        """The matches of each word, from an engine that counts them in place of giving them."""
        return None

    def found(self) -> set[Word]:
        """The words seen on the board so far."""
        words, flags = self.query.trie.spellings, self.flags
        absent = (words[number] for number in flags.absent)
        return set(words).difference(compress(words, flags.undecided), absent)

    def summary(self) -> str:
        """The remark beside the progress bar."""
        undecided = self.flags.undecided.count(1)
        found = len(self.query.trie) - undecided - len(self.flags.absent)
        return f"words found: {found:,}, undecided: {undecided:,}"


class PythonEngine(Engine):
    """`depth_first`. A compiled engine can go on from its `path` and trie `node`."""

    def __init__(self, query: Query, clock: Clock) -> None:
        super().__init__(query, WordFlags(len(query.trie)))
        self.path: list[Hashable] = []
        self.node = query.root
        wanted = self.flags.wanted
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

        self._dead_ends = DeadEnds(query) if WALK_STATES.can_take(query) else None
        next_cells = (self._dead_ends or query).next_cells
        self._search = depth_first(query, starts(), next_cells, is_wanted)

    def advance(self, steps: int) -> Iterator[Match]:
        path, node, taken, ends = self.path, self.node, 0, self.query.ends
        for path, node in islice(self._search, steps):
            taken += 1
            if node.ends_word and path[-1] in ends:
                if self._dead_ends:
                    self._dead_ends.note_match()
                if word := self._report(node):
                    yield new_match((word, tuple(path)))
        self.path, self.node = path, node
        self.steps += taken
        self.finished = taken < steps

    def _report(self, node: Node) -> Word | None:
        """Record a match. Gives its word, unless that is no longer wanted."""
        flags, number = self.flags, node.first
        if not flags.wanted[number]:
            return None
        flags.undecided[number] = False
        flags.wanted[number] = not self.query.one_per_word
        return self.query.trie.spellings[number]


class PatternEngine(PythonEngine):
    """A pattern's words have no numbers: they are known only once they are found."""

    def __init__(self, query: Query, clock: Clock) -> None:
        super().__init__(query, clock)
        self._found: set[str] = set()
        query.automaton.check_time = clock.check

    def found(self) -> set[Word]:
        return self._found

    def summary(self) -> str:
        return f"words found: {len(self._found):,}"

    def _report(self, node: Node) -> str | None:
        if self.query.one_per_word and node.key in self._found:
            return None
        self._found.add(node.key)
        return node.key
