"""Counting matches with the compiled engine, on all cores."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ..flat_graph import with_entrances
from ..jit import core_count
from ..query import Match, Query
from ..walker import Words
from .flat_trie import flat_trie, mask_bits, wanted_below
from .kernels import BLOCK, count, letters_around

_THREADED_STEPS = 50_000  # Below this, starting threads costs more than it saves.


class _Lane:
    """One thread's share of the entrances, with its stack and its counts."""

    def __init__(self, entrances: range, levels: int, widest: int, nodes: int) -> None:
        self.total = len(entrances)
        # State 0 is nobody's path: it ends every chain of parents.
        self.states = tuple(np.zeros(self.total + 1, t) for t in ("u4", "u4", "u4", "u8"))
        self.states[0][:] = [entrances.start, *entrances]
        self.frames = np.zeros((levels, 2), np.uint64)
        self.frames[0] = 1, self.total + 1
        self.depth = 0
        self.pairs = np.empty(BLOCK + widest + 1, np.uint64)
        self.counts = np.zeros(nodes, np.int64)

    def run(self, inputs: tuple[Any, ...], budget: int) -> int:
        while True:
            self.depth, steps, room = count(
                *inputs, self.states, self.frames, self.depth, budget, self.pairs, self.counts
            )
            if room:
                self.states = tuple(_grown(column, 2 * room) for column in self.states)
            if steps or not room:
                return int(steps)


class CompiledCounter:
    """The `count` kernel, as a `Walker` that gives no matches and is asked for `counts`."""

    def __init__(self, query: Query, words: Words) -> None:
        self.steps, self.finished = 0, False
        self._spellings, self._words = query.trie.spellings, words
        self._trie, self._starts = flat_trie(query.trie), query.flat.starts
        # Neighbouring starts go together, since they touch the same memory.
        lanes = min(core_count(), len(self._starts))
        size = min(max(len(self._starts) // (64 * lanes), 1), 32)
        self._graph = graph = with_entrances(query.flat, size)
        self._edge_bits = mask_bits(self._trie, graph.letters)[graph.targets]
        self._around = np.empty(len(graph.letters), np.uint64)
        letters_around(graph.offsets, self._edge_bits, self._around)
        entrances = range(len(graph.letters), len(graph.offsets) - 1)
        widest = int(np.diff(graph.offsets).max())
        self._lanes = [
            _Lane(entrances[lane::lanes], self._trie.height + 3, widest, len(self._trie.word))
            for lane in range(lanes)
        ]
        self._dropped = self._recorded_at = 0
        self.refresh()
        self._run(self._lanes[0], 0)

    @property
    def starts_begun(self) -> int:
        begun = sum(int(lane.frames[0, 0]) - 1 for lane in self._lanes)
        return len(self._starts) * begun // sum(lane.total for lane in self._lanes)

    def advance(self, steps: int) -> Iterator[Match]:
        busy = [lane for lane in self._lanes if lane.depth >= 0]
        budget = steps // len(busy) + 1
        if steps < _THREADED_STEPS:
            self.steps += sum(self._run(lane, budget) for lane in busy)
        else:
            with ThreadPoolExecutor(len(busy)) as pool:
                self.steps += sum(pool.map(self._run, busy, [budget] * len(busy)))
        self.finished = all(lane.depth < 0 for lane in busy)
        # Recording finds costs a step or so for each word of the list, so do it sparingly.
        if self.steps > self._recorded_at + 20 * len(self._spellings):
            self._recorded_at = self.steps
            np.frombuffer(self._words.undecided, np.bool_)[self._totals() > 0] = False
        return iter(())

    def refresh(self) -> None:
        if len(self._words.absent) > self._dropped:
            self._dropped = len(self._words.absent)
            self._trie = self._trie._replace(rows=self._trie.rows.copy())
            self._trie.mask[wanted_below(self._trie, self._words.wanted) == 0] = 0

    def counts(self) -> Counter[str]:
        totals = self._totals()
        found = np.flatnonzero(totals)
        words = map(self._spellings.__getitem__, found.tolist())
        counts: Counter[str] = Counter()
        dict.update(counts, zip(words, totals[found].tolist(), strict=True))
        return counts

    def _totals(self) -> Any:
        return sum(lane.counts.take(self._trie.node_of_word) for lane in self._lanes)

    def _run(self, lane: _Lane, budget: int) -> int:
        inputs = self._graph, self._edge_bits, self._around, self._trie
        return lane.run(inputs, budget)


def _grown(column: Any, size: int) -> Any:
    larger = np.empty(size, column.dtype)
    larger[: len(column)] = column
    return larger
