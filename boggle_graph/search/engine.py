"""The interface of an engine, and the engine that runs `depth_first`."""

import time
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from ..letters import WILDCARD
from ..runtime import jit
from ..runtime.clock import Clock
from ..trie import Node
from .depth_first import depth_first
from .numbering import Numbering
from .query import Query

if TYPE_CHECKING:
    from .flat.query import FlatQuery

T = TypeVar("T")

LARGE_BOARD = 1000
_TINY_SECONDS = 0.004  # Python ends such a search about as soon as the kernels could be set up.

MatchList = list[tuple[int, tuple[Hashable, ...]]]
"""A batch of matches that needs no numpy. Each match is the number of a word, and a path."""


class Run:
    """What all the parts of one search share: its clock, its findings, and whether to compile."""

    def __init__(self, query: Query, clock: Clock) -> None:
        self.query, self.clock = query, clock
        self.wanted = bytearray(b"\1") * len(query.spellings)
        """For each word, whether the search must still look for its matches."""
        self.undecided = self.wanted.copy()
        """For each word, whether it is still unknown if the word is on the board."""
        self.texts = Numbering()
        """The texts that a regex has matched. Their numbers serve as the numbers of words."""
        self.share = 0.0
        """The fraction of the starting nodes from which the search has begun."""
        self.part = 0.0, 1.0
        """The range of the starting nodes that the current engine covers, as two fractions."""
        self.in_order = self.keeps_paths = True
        """Whether the caller needs the matches in order, and whether it needs their paths."""
        self.was_cut = False
        """A kernel sets this if a higher limit on the length would have let it go further."""
        self.seconds = 0.0
        """The time spent in searching so far."""
        # In a loop over many boards, no single search may be worth compiling for. So the time of
        # earlier searches for the same words counts too. That must not use up a search's timeout.
        self._earlier_seconds = query.trie.seconds_in_python if query.timeout is None else 0.0
        self.engine = query.engine if query.engine != "auto" or query.is_one_of_many else "python"
        """How kernels run now. Under engine="auto", `consider_compiling` may change it."""

    @property
    def is_compiled(self) -> bool:
        return self.engine == "compiled" or (self.engine == "auto" and jit.has_numba())

    @cached_property
    def flat(self) -> "FlatQuery":
        """The query as arrays. Only large searches use this, so only they import numpy."""
        from .flat.query import FlatQuery

        if len(self.query.cells) + len(self.query.trie) < LARGE_BOARD:
            return FlatQuery(self.query)
        return self.clock.wait_for(lambda: FlatQuery(self.query))

    def consider_compiling(self, name: str, is_urgent: bool = True) -> None:
        """Switch to compiled kernels if the kernel `name` is loaded or is worth compiling."""
        if self.query.engine == "auto":
            to_come = self.seconds * max(1 / (self.share or 1) - 1, 1)
            earlier = self._earlier_seconds if to_come > _TINY_SECONDS else 0.0
            is_worth_it = jit.is_worth_it(name, self.seconds + earlier, to_come + earlier)
            if is_worth_it or (is_urgent and jit.is_loaded(name)):
                self.engine = "auto"

    def call(self, kernel: jit.Kernel[T], *arguments: Any, clock: Clock | None = None) -> T:
        """Run a kernel. The timeout, or a worker thread's `clock`, limits compiling too."""
        self.consider_compiling(kernel.function.__name__)
        began = time.perf_counter()
        result = kernel(*arguments, clock=clock or self.clock, engine=self.engine)
        self.seconds += time.perf_counter() - began
        return result


class Engine(ABC):
    """A search that runs a given number of steps at a time. A step enters one tile."""

    steps, is_finished = 0, False

    @abstractmethod
    def advance(self, steps: int) -> list[Any]:
        """Take up to `steps` more steps, and return batches of the matches that were found."""

    def refresh(self) -> None:  # noqa: B027
        """The driver calls this after it has changed which words are wanted."""


class PythonEngine(Engine):
    """The engine that runs `depth_first`. Each of its batches is a `MatchList`."""

    def __init__(self, run: Run) -> None:
        self._run, query = run, run.query
        # One step onto a tile such as "?????" can cross the whole trie.
        tiles = set(query.keys) if query.kind == "strings" else ()
        has_slow_steps = any(WILDCARD in tile and len(tile) > 1 for tile in tiles)

        def starts() -> Iterator[Hashable]:
            for begun, cell in enumerate(query.starts, 1):
                run.share = begun / len(query.starts)
                yield cell

        def is_wanted(node: Node) -> bool:
            if has_slow_steps:
                run.clock.check()
            return run.wanted.find(1, node.first, node.stop) >= 0

        self._search = depth_first(query, starts(), is_wanted)

    def advance(self, steps: int) -> list[MatchList]:
        run, query, began = self._run, self._run.query, time.perf_counter()
        matches, taken, ends = [], 0, query.ends
        for path, node in islice(self._search, steps):
            taken += 1
            if not taken % 16:  # One step can be slow, at a node with very many edges.
                run.clock.check()
            if node.ends_word and path[-1] in ends and run.wanted[node.first]:
                number = node.first
                run.undecided[number] = False
                if query.kind == "regex":
                    number = run.texts["".join(map(query.tiles.__getitem__, path))]
                elif query.one_per_word:
                    run.wanted[number] = False
                matches.append((number, tuple(path)))
        self.steps += taken
        self.is_finished = taken < steps
        seconds = time.perf_counter() - began
        run.seconds += seconds
        if run.seconds > _TINY_SECONDS:
            query.trie.seconds_in_python += seconds
        return [matches]
