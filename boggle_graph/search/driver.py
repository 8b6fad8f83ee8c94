"""Running a query to its end.

An `Engine` does the searching, in short slices. Everything else happens between two slices: the
timeout, the progress bar, the change of engine and the single-word solver.
"""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

from ..errors import SearchTimeout
from ..runtime import jit
from ..runtime.clock import Clock, OutOfTime
from . import compiled
from .engine import Engine, PatternEngine, PythonEngine
from .query import Match, Query, Word
from .shortcuts import WALK_STATES
from .single_word.handover import Handover
from .walks import count_walks

FIRST_SLICE_STEPS = 64
_SLICE_SECONDS = 0.03
_LARGE_BOARD = 1000


class Search:
    """One run of one query. The timeout starts when the search is created."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._clock = clock = Clock(query.timeout, query.progress, self._status)
        self._python = (PatternEngine if query.kind == "pattern" else PythonEngine)(query, clock)
        self._engine: Engine = self._python
        self._flags = self._python.flags
        self._handover = Handover(query, clock)
        self._slice_steps, self._seconds = FIRST_SLICE_STEPS, 0.0

    def matches(self) -> Iterator[Match]:
        """Every match, or one for each word."""
        return self._run("find")

    def counts(self, by_ends: bool = False) -> Counter[Word]:
        """The number of matches of each word, in the trie's order, or of each word and its ends."""
        if WALK_STATES.can_take(self._query):
            # There may be far too many walks to list, so find the words and then do sums.
            self._query.one_per_word = True
            words = [word for word, _ in self.matches()]
            with self._timed():
                return count_walks(self._query, words, self._clock, by_ends)
        if by_ends:
            return Counter((word, path[0], path[-1]) for word, path in self.matches())
        tally = Counter(word for word, _ in self._run("count"))
        # The compiled counter starts again from the beginning, so its counts replace the tally.
        if (counts := self._engine.counts()) is not None:
            return counts
        return Counter({word: tally[word] for word in sorted(tally, key=self._query.trie.key_of)})

    def _run(self, kernel: str) -> Iterator[Match]:
        """Search to the end, moving to the compiled `kernel`, "find" or "count", if that pays."""
        with self._timed():
            while self._query.starts and not self._engine.finished and 1 in self._flags.wanted:
                self._clock.check()
                if self._engine.steps >= self._handover.due_at:
                    yield from self._settle_hard_words()
                elif self._should_compile(kernel):
                    self._compile(kernel)
                else:
                    yield from self._run_slice()

    @contextmanager
    def _timed(self) -> Iterator[None]:
        """Report a timeout with what is known by then, and remove the progress bar."""
        try:
            yield
        except OutOfTime:
            undecided = set(compress(self._query.trie, self._flags.undecided))
            raise SearchTimeout(self._engine.found(), undecided) from None
        finally:
            self._clock.close()

    def _run_slice(self) -> Iterator[Match]:
        """Advance the engine, and size the next slice from its speed."""
        began, before = time.perf_counter(), self._engine.steps
        yield from self._engine.advance(min(self._slice_steps, self._handover.due_at - before))
        seconds = time.perf_counter() - began
        self._seconds += seconds
        fitting = int((self._engine.steps - before) * _SLICE_SECONDS / (seconds or 1e-9))
        self._slice_steps = max(1, min(fitting, 4 * self._slice_steps))

    def _should_compile(self, kernel: str) -> bool:
        if self._engine is not self._python or self._query.engine == "python":
            return False
        return self._would_pay(kernel) and compiled.can_take(self._query)

    def _would_pay(self, kernel: str) -> bool:
        if self._query.engine == "compiled":
            return True
        if jit.is_loaded(kernel) and len(self._query.cells) >= _LARGE_BOARD:
            return True
        to_come = self._seconds * max(1 / self._share_begun() - 1, 1)
        return jit.is_worth_it(kernel, self._seconds, to_come)

    def _compile(self, kernel: str) -> None:
        """Change to the compiled engine, unless numba fails."""
        from .compiled.engines import CompiledCounter, CompiledFinder

        kind = CompiledCounter if kernel == "count" else CompiledFinder
        engine = self._clock.wait_for(lambda: kind(self._python))
        if engine.compile(self._clock):
            self._engine = engine

    def _settle_hard_words(self) -> Iterator[Match]:
        """Record what the single-word solver settles, and give the matches that it finds."""
        flags, steps = self._flags, self._engine.steps
        for number, path in self._handover.verdicts(flags.undecided, steps, self._share_begun()):
            flags.undecided[number] = False
            if path is None:
                flags.absent.add(number)
                flags.wanted[number] = False
            elif self._query.one_per_word:
                flags.wanted[number] = False
                yield Match(self._query.trie.spellings[number], path)
        if self._handover.has_begun:
            self._engine.refresh()

    def _share_begun(self) -> float:
        return max(self._engine.starts_begun, 1) / len(self._query.starts)

    def _status(self) -> tuple[float, str]:
        """The share of the work that is done, and a remark, for the progress bar."""
        share = max(self._engine.starts_begun - 1, 0) / len(self._query.starts)
        if self._query.one_per_word and self._handover.has_begun:
            share = max(share, 1 - self._flags.undecided.count(1) / len(self._query.trie))
        return share, self._engine.summary()
