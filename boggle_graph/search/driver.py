"""Running a query to its end.

The search itself is a `Walker`, which is run in short slices. Everything else happens between
two slices: the timeout, the progress bar, the change of engine and the single-word solver.
"""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

from ..errors import SearchTimeout
from . import compiled, jit
from .clock import Clock, OutOfTime
from .query import Match, Query, Word
from .single_word.handover import Handover
from .walker import PatternWalker, Walker
from .walks import count_walks

FIRST_SLICE_STEPS = 64
_SLICE_SECONDS = 0.03
_LARGE_BOARD = 1000


class Search:
    """One run of one query. The timeout starts when the search is created."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self.clock = Clock(query.timeout, query.progress, self._status)
        self._walker = (PatternWalker if query.kind == "pattern" else Walker)(query, self.clock)
        self._handover = Handover(query, query.engine, self.clock)
        self._absent: set[Word] = set()
        self._slice_steps, self._seconds = FIRST_SLICE_STEPS, 0.0

    def matches(self, kernel: str = "walk") -> Iterator[Match]:
        """Every match, or one for each word. The "count" kernel only counts those it finds."""
        with self._timed():
            while self.query.starts and not self._walker.finished and 1 in self._walker.wanted:
                self.clock.check()
                if self._walker.steps >= self._handover.due_at:
                    yield from self._settle_hard_words()
                elif self._should_compile(kernel):
                    self._compile(kernel)
                else:
                    yield from self._run_slice()

    def counts(self) -> Counter[Word]:
        """The number of matches of each word that has any, in the trie's order."""
        if self.query.mode == "walk":
            # There may be far too many walks to list, so find the words and then do sums.
            self.query.one_per_word = True
            words = [word for word, _ in self.matches()]
            with self._timed():
                return count_walks(self.query, words, self.clock)
        tally = Counter(word for word, _ in self.matches("count"))
        if hasattr(self._walker, "counts"):  # The compiled counter starts again from the beginning.
            return self._walker.counts()  # type: ignore[no-any-return]
        return Counter({word: tally[word] for word in sorted(tally, key=self.query.trie.key_of)})

    @contextmanager
    def _timed(self) -> Iterator[None]:
        """Report a timeout with what is known by then, and remove the progress bar."""
        try:
            yield
        except OutOfTime:
            undecided = set(compress(self.query.trie, self._walker.undecided))
            found = set(self.query.trie) - undecided - self._absent
            raise SearchTimeout(getattr(self._walker, "found", found), undecided) from None
        finally:
            self.clock.close()

    def _run_slice(self) -> Iterator[Match]:
        """Advance the walker, and size the next slice from its speed."""
        began, before = time.perf_counter(), self._walker.steps
        yield from self._walker.advance(min(self._slice_steps, self._handover.due_at - before))
        seconds = time.perf_counter() - began
        self._seconds += seconds
        fitting = int((self._walker.steps - before) * _SLICE_SECONDS / (seconds or 1e-9))
        self._slice_steps = max(1, min(fitting, 4 * self._slice_steps))

    def _should_compile(self, kernel: str) -> bool:
        if type(self._walker) is not Walker or not compiled.can_take(self.query):
            return False
        if self.query.engine != "auto":
            return self.query.engine == "compiled"
        if jit.is_loaded(kernel) and len(self.query.cells) >= _LARGE_BOARD:
            return True
        to_come = self._seconds * max(1 / self._share_begun() - 1, 1)
        return jit.is_worth_it(kernel, self._seconds, to_come)

    def _compile(self, kernel: str) -> None:
        """Change to the compiled engine, unless numba fails."""

        def take_over() -> Walker:
            from .compiled.walkers import CompiledCounter, CompiledWalker

            return (CompiledCounter if kernel == "count" else CompiledWalker)(self._walker)

        self._walker = jit.try_compiled(take_over, self.query.engine, self.clock) or self._walker

    def _settle_hard_words(self) -> Iterator[Match]:
        """Record what the single-word solver settles, and give the matches that it finds."""
        walker, share = self._walker, self._share_begun()
        for number, path in self._handover.verdicts(walker.undecided, walker.steps, share):
            word, walker.undecided[number] = self.query.trie.spellings[number], False
            if path is None:
                self._absent.add(word)
                walker.wanted[number] = False
            elif self.query.one_per_word:
                walker.wanted[number] = False
                yield Match(word, path)
        if self._handover.has_begun:
            walker.refresh()

    def _share_begun(self) -> float:
        return max(self._walker.starts_begun, 1) / len(self.query.starts)

    def _status(self) -> tuple[float, str]:
        undecided = self._walker.undecided.count(1)
        found = len(self.query.trie) - undecided - len(self._absent)
        share = max(self._walker.starts_begun - 1, 0) / len(self.query.starts)
        if isinstance(self._walker, PatternWalker):
            return share, f"{len(self._walker.found):,} words found"
        if self.query.one_per_word and self._handover.has_begun:
            share = max(share, 1 - undecided / len(self.query.trie))
        return share, f"{found:,} words found, {undecided:,} undecided"
