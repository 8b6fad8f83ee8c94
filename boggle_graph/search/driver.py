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
from contextlib import contextmanager
from copy import deepcopy
from functools import cached_property
from itertools import compress, count
from typing import TYPE_CHECKING, Any

from ..errors import SearchTimeout
from ..runtime import jit
from ..runtime.clock import Clock, OutOfTime
from .engine import LARGE_BOARD, Engine, PythonEngine, Run
from .numbering import Numbering
from .query import Match, Query, Word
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
        self._texts = Numbering()  # The texts that a regex has matched.
        self._absent: set[int] = set()
        # With a long word list, the trie already prunes well, and the product graph would be huge.
        self._is_pattern = query.kind != "strings" and len(query.trie) <= _MOST_TUPLES_TO_PRUNE
        self._prunes = False

    def matches(self) -> Iterator[Match]:
        """Every match in order, or one for each word."""
        return joined(self._first_of_each_word() if self.query.one_per_word else self._objects())

    def batches(self, *, in_order: bool, keeps_paths: bool = True) -> Iterator[Any]:
        """The matches in batches, each of them a list of `Match` or a `MatchArrays`.

        The arrays are overwritten when the next batch is requested.
        """
        if self.query.one_per_word:
            return self._first_of_each_word()
        return self._batches(in_order, keeps_paths)

    def _batches(self, in_order: bool, keeps_paths: bool) -> Iterator[Any]:
        query, run, given = self.query, self.run, 0
        # A search for walks that spell a word list may restart at any time. It can then skip the
        # matches already yielded only if the matches come in order.
        in_order |= query.mode == "walk" and not self._is_pattern
        run.keeps_paths = keeps_paths or query.shortest or query.kind == "regex"
        with self.timed():
            while query.starts and query.spellings:
                # After any match is yielded, the search must stay in order, so that a restart can
                # skip that match. A search on all cores has no fixed order. So hold the batches
                # back while the search may still move to all cores.
                run.in_order, held = in_order or given > 0, []
                may_change = not run.in_order and query.engine == "auto"
                to_skip = 0 if query.one_per_word else given
                try:
                    for batch in map(self.with_texts, self._search()):
                        held.append(batch[to_skip:] if to_skip else batch)
                        to_skip = max(to_skip - len(batch), 0)
                        if run.is_compiled or not (may_change and jit.has_numba()):
                            given += sum(map(len, held))
                            yield from filter(len, held)
                            held.clear()
                        else:
                            held[-1] = batch if isinstance(batch, list) else deepcopy(batch)
                except _Restart:
                    continue
                yield from filter(len, held)
                return

    def with_texts(self, batch: Any) -> Any:
        """For a regex, add a batch's texts to `words`, and make its arrays refer to them."""
        if self.query.kind != "regex":
            return batch
        if isinstance(batch, list):
            for match in batch:
                self._texts[match.word]  # Looking a text up adds it.
            return batch
        return batch.numbered_by_text(self.run.flat.tiles, self._texts)

    def as_arrays(self, batch: Any) -> "MatchArrays":
        """A batch in which each word is a number, which indexes `words`."""
        from .flat.arrays import MatchArrays

        if isinstance(batch, MatchArrays):
            return batch
        return MatchArrays.of_matches(batch, self.word_numbers, self.query.adj.number)

    @property
    def words(self) -> list[Word]:
        """The words, indexed by number. For a regex, these are the texts matched so far."""
        return self._texts.in_order if self.query.kind == "regex" else self.query.spellings

    @contextmanager
    def timed(self) -> Iterator[None]:
        """On a timeout, raise SearchTimeout with the results so far. Always close the bar."""
        try:
            yield
        except OutOfTime:
            words = self.query.spellings
            if self.query.kind == "regex":
                raise SearchTimeout(self._texts, words) from None
            undecided = set(compress(words, self.run.undecided))
            found = set(words).difference(undecided, map(words.__getitem__, self._absent))
            raise SearchTimeout(found, undecided) from None
        finally:
            self.run.clock.close()

    def batches_on(self, graph: Any) -> Iterator["MatchArrays"]:
        """The matches on a product of the query's graph."""
        from .flat.engine import KernelEngine

        return self._batches_of(KernelEngine(self.run, graph))

    def _objects(self) -> Iterator[Iterable[Match]]:
        for batch in self._batches(in_order=True, keeps_paths=True):
            is_made = isinstance(batch, list)
            yield batch if is_made else batch.matches(self.words, self.run.flat.nodes)

    def _first_of_each_word(self) -> Iterator[list[Match]]:
        """The first match of each word.

        The search can give a word more than once, because it never stops looking for a regex, and
        because it may restart.
        """
        given = set[Word]()
        for batch in self._objects():
            firsts: dict[Word, Match] = {}
            for match in batch:
                if match.word not in given:
                    firsts.setdefault(match.word, match)
            given.update(firsts)
            yield list(firsts.values())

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
            return
        engine: Engine = PythonEngine(run)
        if run.is_compiled:
            from .flat.engine import KernelEngine

            kernels = KernelEngine(run, run.flat.graph)
            engine = kernels if kernels.can_compile() else engine
        yield from self._batches_of(engine, may_restart=True)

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

    def _batches_of(self, engine: Engine, may_restart: bool = False) -> Iterator[Any]:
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

    def _settle_hard_words(self, engine: Engine) -> Iterator[list[Match]]:
        """Record the single-word solver's results, and yield the matches that it finds."""
        run = self.run
        for number, path in self._handover.verdicts():
            run.undecided[number] = False
            if path is None:
                self._absent.add(number)
                run.wanted[number] = False
            elif self.query.one_per_word:
                run.wanted[number] = False
                yield [Match(self.query.spellings[number], path)]
        if self._handover.has_begun:
            engine.refresh()

    @cached_property
    def word_numbers(self) -> dict[Word, int]:
        """Each word's place in `words`."""
        if self.query.kind == "regex":
            return self._texts
        words = self.query.spellings
        return self.query.trie.cached("numbers", lambda: dict(zip(words, count())))

    def _status(self) -> tuple[float, str]:
        """The fraction of the work that is done, and a status text, for the progress bar."""
        query, undecided = self.query, self.run.undecided.count(1)
        # `run.share` includes the start that is still being searched. Subtract its share, because
        # its work is not finished.
        share = max(self.run.share - 1 / len(query.starts), 0)
        if query.kind == "regex":
            return share, f"words found: {len(self._texts):,}"
        if query.one_per_word and self._handover.has_begun:
            share = max(share, 1 - undecided / len(query.spellings))
        found = len(query.spellings) - undecided - len(self._absent)
        return share, f"words found: {found:,}, undecided: {undecided:,}"
