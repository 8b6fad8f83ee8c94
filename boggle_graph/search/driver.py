"""Running a query to its end.

An `Engine` does the searching, in short periods called *slices*. Between two slices, the driver
checks the timeout, updates the progress bar, runs the single-word solver, and decides whether to
change to a faster method.

A search begins with `depth_first`, which needs no set-up. If the search turns out to be large, it
starts again with the kernels. A search for a pattern starts again on the pruned product of the
graph and the automaton. Every method gives the same matches in the same order, so after a restart
the driver skips the matches that it has already yielded.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import compress
from typing import TYPE_CHECKING, Any

from ..errors import SearchTimeout
from ..runtime import jit
from ..runtime.clock import Clock, OutOfTime
from .engine import LARGE_BOARD, Engine, MatchList, PythonEngine, Run
from .query import Match, Query
from .single_word.handover import Handover
from .streams import joined

if TYPE_CHECKING:
    from .flat.arrays import MatchArrays

FIRST_SLICE_STEPS = 64
STEPS_BEFORE_PRUNING = 10_000
"""A search for a pattern is pruned after this many steps, plus one step for each edge.

The extra steps are about the cost of pruning.
"""
IDLE_STEPS_OF_WALKS = 100_000
"""A search for walks that spell a word list is pruned after this many steps without a match."""
_SLICE_SECONDS = 0.03
_MOST_TUPLES_TO_PRUNE = 1000


class _Restart(Exception):
    """Raised to start the search again, because a faster method is now available."""


class Search:
    """One run of one query. The timeout starts when the search is created."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self.run = Run(query, Clock(query.timeout, query.progress, self._status))
        if query.automaton:
            query.automaton.check_time = self.run.clock.check
        self._handover = Handover(self.run)
        self.words = self.run.texts.in_order if query.kind == "regex" else query.spellings
        """The words, indexed by number. For a regex, these are the texts matched so far."""
        self._absent: set[int] = set()
        # A pattern is a regex or a short list of tuples. Its search can skip dead ends by using the
        # product graph (see `flat/product.py`). Strings and long lists of tuples do not count as
        # patterns: their trie already prunes well, and their product graph would be huge.
        self._is_pattern = query.kind != "strings" and len(query.trie) <= _MOST_TUPLES_TO_PRUNE
        self._prunes = False

    def matches(self) -> Iterator[Match]:
        """Every match in order, or one for each word."""
        return joined(map(self._as_objects, self.batches(in_order=True)))

    def batches(self, *, in_order: bool, keeps_paths: bool = True) -> Iterator[Any]:
        """The matches in batches, each of them a `MatchList` or a `MatchArrays`.

        The arrays are overwritten when the next batch is requested.
        """
        query, run = self.query, self.run
        if query.one_per_word:
            return self._first_of_each_word()
        # A search for walks that spell a word list may restart at any time. It can then skip the
        # matches already yielded only if the matches come in order.
        run.in_order = in_order or (query.mode == "walk" and not self._is_pattern)
        run.keeps_paths = keeps_paths or query.shortest or query.kind == "regex"
        return self._across_restarts()

    def batches_on(self, graph: Any, may_restart: bool = False) -> Iterator["MatchArrays"]:
        """The matches that the kernels find on the query's graph, or on a product of it."""
        from .flat.engine import KernelEngine

        return self._batches_of(KernelEngine(self.run, graph), may_restart)

    def with_texts(self, batch: Any) -> Any:
        """For a regex, give each of a kernel's matches the number of its text in `words`."""
        if self.query.kind != "regex" or isinstance(batch, list):
            return batch
        return batch.numbered_by_text(self.run.flat.tiles, self.run.texts)

    def as_arrays(self, batch: Any) -> "MatchArrays":
        """A batch of either kind as arrays."""
        from .flat.arrays import MatchArrays

        if isinstance(batch, MatchArrays):
            return batch
        return MatchArrays.of_matches(batch, self.query.adj.number)

    @contextmanager
    def timed(self) -> Iterator[None]:
        """On a timeout, raise SearchTimeout with the results so far. Always close the bar."""
        try:
            yield
        except OutOfTime:
            words = self.query.spellings
            if self.query.kind == "regex":
                raise SearchTimeout(self.run.texts, words) from None
            undecided = set(compress(words, self.run.undecided))
            found = set(words).difference(undecided, map(words.__getitem__, self._absent))
            raise SearchTimeout(found, undecided) from None
        finally:
            self.run.clock.close()

    def _as_objects(self, batch: Any) -> Iterable[Match]:
        if isinstance(batch, list):
            return [Match(self.words[number], path) for number, path in batch]
        return batch.matches(self.words, self.run.flat.nodes)  # type: ignore[no-any-return]

    def _first_of_each_word(self) -> Iterator[MatchList]:
        """The first match of each word.

        The search can give a word more than once, because it never stops looking for a regex, and
        because it may restart.
        """
        given = set[int]()
        for batch in self._across_restarts():
            if not isinstance(batch, list):
                batch = zip(batch.word.tolist(), batch.paths(self.run.flat.nodes), strict=True)
            firsts = []
            for number, path in batch:
                if number not in given:
                    given.add(number)
                    firsts.append((number, path))
            yield firsts

    def _across_restarts(self) -> Iterator[Any]:
        """Search until no restart interrupts, and skip the matches that were yielded before."""
        query, given = self.query, 0
        with self.timed():
            while query.starts and query.spellings:
                with suppress(_Restart):
                    found = 0
                    for batch in self._search():
                        found += len(batch)
                        if found > given:
                            yield self.with_texts(batch[given - found :])
                            given = found
                    return
                # Matches can be skipped by their number only if they come in the same order again.
                self.run.in_order |= given > 0
                if query.one_per_word:
                    given = 0  # The order may change, so `_first_of_each_word` does the skipping.

    def _search(self) -> Iterator[Any]:
        """Search from the beginning, with the best method that is available now."""
        query, run = self.query, self.run
        run.wanted[:] = b"\1" * len(run.wanted)
        self._handover.rewind()
        run.consider_compiling(self._kernel_name(), is_urgent=len(query.cells) >= LARGE_BOARD)
        if run.is_compiled:
            self._prunes |= self._is_pattern
        if query.shortest or self._prunes:
            yield from self._search_products()
        elif run.is_compiled:
            yield from self.batches_on(run.flat.graph, may_restart=True)
        else:
            batches = self._batches_of(PythonEngine(run), may_restart=True)
            # Once a match has been yielded, a restart must keep the order, and so can use only one
            # core. So hold the batches back while the search may still move to all cores.
            may_move = query.engine == "auto" and not run.in_order and jit.has_numba()
            yield from list(batches) if may_move else batches

    def _search_products(self) -> Iterator[Any]:
        from .flat.product import pruned_parts
        from .flat.shortest import Shortest
        from .flat.walks import all_walks

        query, run = self.query, self.run
        if query.kind == "regex" and query.mode == "walk" and query.one_per_word:
            for walks in all_walks(run):
                yield from (
                    self.batches_on(walks.graph) if walks.are_few else walks.first_of_each_text()
                )
        elif query.shortest:
            yield from Shortest(run, self.batches_on)
        else:
            for graph in pruned_parts(run):
                yield from self.batches_on(graph)

    def _batches_of(self, engine: Engine, may_restart: bool) -> Iterator[Any]:
        """Run an engine to its end. The number of steps in a slice is adapted to its speed."""
        run, handover = self.run, self._handover
        slice_steps, last_match = FIRST_SLICE_STEPS, 0
        # A review pauses the search, and can pass words to the single-word solver. A pattern gets
        # no review while it can still restart on a pruned graph, because pruning should be tried
        # first.
        reviews = not (may_restart and self._is_pattern)
        while not engine.is_finished and 1 in run.wanted:
            run.clock.check()
            if may_restart:
                self._consider_restarting(engine, engine.steps - last_match)
            if reviews and handover.steps >= handover.due_at:
                yield from self._settle_hard_words(engine)
                continue
            began, before = time.perf_counter(), engine.steps
            batches = engine.advance(min(slice_steps, max(handover.due_at - handover.steps, 1)))
            seconds, steps = time.perf_counter() - began, engine.steps - before
            handover.steps += steps * reviews
            fitting = int(max(steps, 1) * _SLICE_SECONDS / (seconds or 1e-9))
            slice_steps = max(1, min(fitting, 8 * slice_steps))
            if any(map(len, batches)):
                last_match = engine.steps
                yield from batches

    def _consider_restarting(self, engine: Engine, idle_steps: int) -> None:
        query, run = self.query, self.run
        if self._is_pattern:
            self._prunes = engine.steps > STEPS_BEFORE_PRUNING + len(query.adj.neighbours)
        else:
            self._prunes = query.mode == "walk" and idle_steps > IDLE_STEPS_OF_WALKS
        if isinstance(engine, PythonEngine) and engine.steps:
            is_urgent = self._is_pattern and engine.steps > 4 * FIRST_SLICE_STEPS
            run.consider_compiling(self._kernel_name(), is_urgent)
            if run.is_compiled:
                raise _Restart
        if self._prunes:
            raise _Restart

    def _kernel_name(self) -> str:
        is_swept = not (self.run.in_order or self._is_pattern or self.query.may_revisit)
        return "sweep" if is_swept else "find"

    def _settle_hard_words(self, engine: Engine) -> Iterator[MatchList]:
        """Record the single-word solver's results, and yield the matches that it finds."""
        run = self.run
        for number, path in self._handover.verdicts():
            run.undecided[number] = False
            if path is None:
                self._absent.add(number)
                run.wanted[number] = False
            elif self.query.one_per_word:
                run.wanted[number] = False
                yield [(number, path)]
        if self._handover.has_begun:
            engine.refresh()

    def _status(self) -> tuple[float, str]:
        """The fraction of the work that is done, and a status text, for the progress bar."""
        query, undecided = self.query, self.run.undecided.count(1)
        # `run.share` includes the start that is still being searched. Subtract its share, because
        # its work is not finished.
        share = max(self.run.share - 1 / len(query.starts), 0)
        if query.kind == "regex":
            return share, f"words found: {len(self.run.texts):,}"
        if query.one_per_word and self._handover.has_begun:
            share = max(share, 1 - undecided / len(query.spellings))
        found = len(query.spellings) - undecided - len(self._absent)
        return share, f"words found: {found:,}, undecided: {undecided:,}"
