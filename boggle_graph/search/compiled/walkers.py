"""The kernels as `Walker`s: one lists matches, and one counts them on all cores."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ..clock import thread_pool
from ..flat_graph import code_points, with_entrances
from ..jit import core_count
from ..query import Match, Query
from ..walker import PythonWalker, Walker, Words
from .flat_trie import flat_trie, mask_bits, wanted_below
from .kernels import BLOCK, count, letters_around, walk

_THREADED_STEPS = 50_000  # Below this, starting threads costs more than it saves.
_BATCH = 4096
_new_match = partial(tuple.__new__, Match)  # Twice as fast as calling Match.


class CompiledWalker:
    """The `walk` kernel, as a `Walker`. It can take over from the Python one in mid-search."""

    def __init__(self, query: Query, words: Words, so_far: Walker) -> None:
        self.steps, self.finished = 0, False
        self._query, self._words = query, words
        self._trie = flat_trie(query.trie)
        self._graph = with_entrances(query.flat, len(query.flat.starts))
        self._bits = mask_bits(self._trie, self._graph.letters)
        entrance, levels = len(self._graph.letters), self._trie.height + 2
        self._path, self._nodes, self._edge, self._tried = np.zeros((4, levels), np.int64)
        self._on_path = np.zeros(entrance + 1, np.bool_)
        self._depth, self._path[0], self._edge[0] = 0, entrance, self._graph.offsets[entrance]
        self._out = tuple(
            np.empty(size, np.int32) for size in (_BATCH, _BATCH, 8 * _BATCH + levels)
        )
        self._cells = np.fromiter(query.cells, object, len(query.cells))
        self.refresh()
        if isinstance(so_far, PythonWalker) and so_far.steps:
            self._resume(so_far)
        self._walk(0)

    @property
    def starts_begun(self) -> int:
        return int(self._edge[0]) - int(self._graph.offsets[-2]) + 1

    def advance(self, steps: int) -> Iterator[Match]:
        matches = self._walk(steps)
        if not matches:
            return iter(())
        numbers, ends = (column[:matches].tolist() for column in self._out[:2])
        cells = tuple(self._cells[self._out[2][: ends[-1]]].tolist())
        paths = map(cells.__getitem__, map(slice, [0, *ends], ends))
        words = map(self._query.trie.spellings.__getitem__, numbers)
        return map(_new_match, zip(words, paths, strict=True))

    def refresh(self) -> None:
        self._flags = (
            np.frombuffer(self._words.wanted, np.uint8),
            np.frombuffer(self._words.undecided, np.uint8),
            wanted_below(self._trie, self._words.wanted),
        )

    def _walk(self, budget: int) -> int:
        self._depth, steps, matches = walk(
            self._graph,
            self._bits,
            self._trie,
            self._flags,
            bool(self._words.one_per_word),
            (self._path, self._nodes, self._edge, self._tried, self._on_path),
            self._depth,
            budget,
            self._out,
        )
        self.steps += steps
        self.finished = self._depth < 0
        return int(matches)

    def _resume(self, other: PythonWalker) -> None:
        """Rebuild the stack from the Python walker's path, to go on from where it stopped."""
        graph, trie = self._graph, self._trie
        cells = map(self._query.adj.number.__getitem__, other.path)
        for depth, letter in enumerate(code_points(other.node.key)):
            previous, at = self._path[depth], self._edge[depth]
            if depth == 0 or graph.ends_cell[previous] >= 0:
                leads_to = graph.targets[at : graph.offsets[previous + 1]]
                at += np.argmax(leads_to == next(cells))
            low, high = trie.first_child[self._nodes[depth] :][:2].tolist()
            child = low + np.searchsorted(trie.letter[low:high], letter)
            vertex = graph.targets[at]
            self._edge[depth], self._tried[depth] = at, child
            self._depth = depth + 1
            self._path[depth + 1], self._nodes[depth + 1] = vertex, child
            self._edge[depth + 1], self._on_path[vertex] = graph.offsets[vertex], True
        self.steps = other.steps


class _Lane:
    """One thread's share of the entrances, with its stack and its counts."""

    def __init__(self, entrances: range, levels: int, widest: int, nodes: int) -> None:
        self.total = len(entrances)
        # State 0 is a sentinel, which ends every chain of parents.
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
                self.states = tuple(np.resize(column, 2 * room) for column in self.states)
            if steps or not room:
                return int(steps)


class CompiledCounter:
    """The `count` kernel, as a `Walker`. It gives no matches: ask for `counts` at the end."""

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
            with thread_pool(len(busy)) as pool:
                self.steps += sum(pool.map(self._run, busy, [budget] * len(busy)))
        self.finished = all(lane.depth < 0 for lane in busy)
        # Marking the words found reads the whole word list, so do it only now and then.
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
