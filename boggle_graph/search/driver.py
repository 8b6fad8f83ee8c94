"""Running a search to its end: in slices, between which it can time out, change engine, or
hand the words that stall it to the reasoning in `hard/`.
"""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress
from typing import TYPE_CHECKING

from ..errors import SearchTimeout
from . import jit
from .clock import Clock, OutOfTime
from .query import Match, Query
from .single_word.handover import Handover
from .walker import PythonWalker, Walker, Words

if TYPE_CHECKING:
    from .compiled.counter import CompiledCounter

FIRST_SLICE_STEPS = 64
_SLICE_SECONDS = 0.03
_LARGE_BOARD = 1000


class Search:
    """One search of one board. Its time counts from its making."""

    def __init__(
        self, query: Query, engine: str, timeout: float | None, progress: bool | None
    ) -> None:
        jit.check_engine(engine)
        self.query, self.engine = query, engine
        self.clock = Clock(timeout, progress, self._status)
        self._walker: Walker | None = None
        self._counter: CompiledCounter | None = None
        self._handover = Handover(query, engine, self.clock)

    def matches(self, one_per_word: bool) -> Iterator[Match]:
        """Every match, or one for each word."""
        self.words = Words(len(self.query.trie), one_per_word)
        return chain.from_iterable(self._slices(counting=False))

    def counts(self) -> Counter[str]:
        """The number of matches of each word that has any, in the trie's order."""
        self.words = Words(len(self.query.trie), one_per_word=False)
        tally = Counter(word for word, _ in chain.from_iterable(self._slices(counting=True)))
        if self._counter:
            return self._counter.counts()
        return Counter({word: tally[word] for word in sorted(tally, key=self.query.trie.key_of)})

    def _slices(self, counting: bool) -> Iterator[Iterator[Match]]:
        """The search in short runs of matches; each must be used up before the next is taken."""
        try:
            yield from self._run(counting)
        except OutOfTime:
            raise self._timeout() from None
        finally:
            self.clock.close()

    def _run(self, counting: bool) -> Iterator[Iterator[Match]]:
        if not (self.query.trie and self.query.starts):
            return
        walker: Walker
        if self._starts_compiled(counting):
            walker = self._compiled_walker(counting, None)
        else:
            walker = PythonWalker(self.query, self.words)
        size, seconds = FIRST_SLICE_STEPS, 0.0
        while not walker.finished:
            self._walker = walker
            self.clock.check()
            if walker.steps >= self._handover.due_at:
                for match in self._review(walker):
                    yield iter([match])
                if 1 not in self.words.wanted:
                    return
                walker.refresh()
            if isinstance(walker, PythonWalker) and self._should_compile(walker, seconds, counting):
                walker = self._compiled_walker(counting, walker)
            began = time.perf_counter()
            steps = min(size, self._handover.due_at - walker.steps)
            yield walker.advance(steps)
            took = time.perf_counter() - began
            seconds += took
            size = max(
                1, int(size * min(4 if steps == size else 1, _SLICE_SECONDS / (took or 1e-9)))
            )

    def _starts_compiled(self, counting: bool) -> bool:
        is_free = self.engine == "auto" and jit.is_loaded("count" if counting else "walk")
        return self.engine == "compiled" or (is_free and len(self.query.keys) >= _LARGE_BOARD)

    def _should_compile(self, walker: Walker, seconds: float, counting: bool) -> bool:
        if self.engine != "auto":
            return False
        to_come = seconds * (1 / self._share_done(walker) - 1)
        return jit.is_worth_it("count" if counting else "walk", seconds, max(to_come, seconds))

    def _compiled_walker(self, counting: bool, so_far: PythonWalker | None) -> Walker:
        def build() -> Walker:
            if counting:
                from .compiled.counter import CompiledCounter

                self._counter = CompiledCounter(self.query, self.words)
                return self._counter
            from .compiled.walker import CompiledWalker

            return CompiledWalker(self.query, self.words, so_far)

        return self.clock.wait_for(build)

    def _share_done(self, walker: Walker) -> float:
        return max(walker.starts_begun, 1) / len(self.query.starts)

    def _review(self, walker: Walker) -> Iterator[Match]:
        """Record what the single-word solver settles, and give the matches that it finds."""
        share = self._share_done(walker)
        for number, path in self._handover.verdicts(self.words.undecided, walker.steps, share):
            self.words.undecided[number] = False
            if path is None:
                self.words.absent.add(number)
                self.words.wanted[number] = False
            elif self.words.one_per_word:
                self.words.wanted[number] = False
                yield Match(self.query.trie.spellings[number], path)

    def _status(self) -> tuple[float, str]:
        undecided = self.words.undecided.count(1)
        found = len(self.query.trie) - undecided - len(self.words.absent)
        share = (self._walker.starts_begun - 1) / len(self.query.starts) if self._walker else 0
        if self.words.one_per_word and self._handover.has_begun:
            share = max(share, 1 - undecided / len(self.query.trie))
        return max(share, 0), f"{found:,} words found, {undecided:,} undecided"

    def _timeout(self) -> SearchTimeout:
        spellings, words = self.query.trie.spellings, self.words
        found = (
            word
            for number, word in enumerate(spellings)
            if not words.undecided[number] and number not in words.absent
        )
        return SearchTimeout(found, compress(spellings, words.undecided))
