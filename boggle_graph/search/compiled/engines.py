"""The kernels as engines: one lists matches, and one counts them on all cores."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from ...runtime.clock import Clock
from ...runtime.parallel import core_count, parallel_map
from ..engine import Engine, PythonEngine
from ..flat_graph import code_points, edge_tails, with_entrances
from ..modes import MODES
from ..query import Match, Query, Word, new_match
from .flat_trie import flat_trie, mask_bits, wanted_below
from .kernels import BLOCK, FREE_SLOTS, count, find

_THREADED_STEPS = 50_000  # Below this, starting threads costs more than it saves.
_BATCH = 4096
_FIRST_TABLE = 256


def _rule_arrays(query: Query) -> tuple[int, Any]:
    """The mode's number and, if it has a rule, each edge's tag. The entrances' edges come last."""
    graph, tags = query.flat, np.zeros(0, np.int64)
    if query.rule:
        rows, cols = (
            np.fromiter(chain.from_iterable(query.rule.cells.values()), np.int64).reshape(-1, 2).T
        )
        tails = graph.ends_cell[edge_tails(graph)]
        heads = np.where(tails < 0, tails, graph.targets)  # Inside a tile, no step is made.
        tags = query.rule.tag_of_cells((rows[tails], cols[tails]), (rows[heads], cols[heads]))
        tags = np.pad(tags, (0, len(graph.starts)))
    return MODES.index(query.mode), tags


class CompiledFinder(Engine):
    """The `find` kernel. It goes on from the Python engine's path, and takes the same steps."""

    def __init__(self, so_far: PythonEngine) -> None:
        super().__init__(so_far.query, so_far.flags)
        query, self.steps = so_far.query, so_far.steps
        self._trie = trie = flat_trie(query.trie)
        graph = with_entrances(query.flat, len(query.flat.starts))
        levels = trie.height + 2
        rule = _rule_arrays(query)
        self._inputs = graph, rule, mask_bits(trie, graph.letters), trie, bool(query.one_per_word)
        self._cells = np.fromiter(query.cells, object, len(query.cells))
        self._out = tuple(np.empty(size, "i4") for size in (_BATCH, _BATCH, 8 * _BATCH + levels))
        on_path = np.zeros(len(graph.letters) + 1, np.bool_)
        parents = np.arange(levels, dtype=np.int64) - 1
        self._stack = (*np.zeros((6, levels), np.int64), parents, on_path)
        self._dead, self._tally = np.zeros(_FIRST_TABLE, np.uint64), np.zeros(3, np.int64)
        self._depth = so_far.node.depth
        self._fill_stack(so_far)
        self.refresh()

    def compile(self, clock: Clock) -> bool:
        """Compile the kernel, and say whether that worked."""
        return bool(find.compile(*self._arguments(0), clock=clock, engine=self.query.engine))

    def _arguments(self, steps: int) -> tuple[Any, ...]:
        state = self._flag_arrays, self._stack, (self._dead, self._tally), self._depth
        return *self._inputs, *state, steps, self._out

    def _fill_stack(self, so_far: PythonEngine) -> None:
        """Set the stack as if the kernel itself had followed the path so far."""
        query, trie = self.query, self._trie
        graph, (_, edge_tags), *_ = self._inputs
        path, nodes, edge, tried, tags, *_, on_path = self._stack
        entrance = len(graph.letters)
        path[0], edge[0] = entrance, graph.offsets[entrance]
        cells = map(query.adj.number.__getitem__, so_far.path)
        for depth, letter in enumerate(code_points(so_far.node.key)):
            if depth == 0 or graph.ends_cell[path[depth]] >= 0:
                leads_to = graph.targets[edge[depth] : graph.offsets[path[depth] + 1]]
                edge[depth] += np.argmax(leads_to == next(cells))
            low, high = trie.first_child[nodes[depth] :][:2].tolist()
            tried[depth] = nodes[depth + 1] = low + np.searchsorted(trie.letter[low:high], letter)
            path[depth + 1] = vertex = graph.targets[edge[depth]]
            edge[depth + 1], on_path[vertex] = graph.offsets[vertex], query.mode != "walk"
            if query.rule:
                tags[depth + 1] = edge_tags[edge[depth]] or tags[depth]

    def advance(self, steps: int) -> Iterator[Match]:
        if not self._tally[FREE_SLOTS]:
            # Start a larger table of dead ends. Those of the old one are soon found again.
            self._dead = np.zeros(4 * len(self._dead), np.uint64)
            self._tally[FREE_SLOTS] = len(self._dead) // 2
        self._depth, taken, matches = find(*self._arguments(steps), engine="compiled")
        self.steps += taken
        self.finished = self._depth < 0
        entrance_edge = int(self._stack[2][0])  # The entrance's edges follow the board's own.
        self.starts_begun = entrance_edge - len(self.query.flat.targets) + 1
        numbers, ends = (column[:matches].tolist() for column in self._out[:2])
        cells = tuple(self._cells[self._out[2][: max(ends, default=0)]].tolist())
        paths = map(cells.__getitem__, map(slice, [0, *ends], ends))
        words = map(self.query.trie.spellings.__getitem__, numbers)
        return map(new_match, zip(words, paths, strict=True))

    def refresh(self) -> None:
        wanted, undecided = self.flags.wanted, self.flags.undecided
        views = np.frombuffer(wanted, "u1"), np.frombuffer(undecided, "u1")
        self._flag_arrays = *views, wanted_below(self._trie, wanted)


class _Worker:
    """One thread's share of the entrances, with its stack and its counts."""

    def __init__(self, entrances: range, levels: int, widest: int, nodes: int) -> None:
        # State 0 is a sentinel, which ends every chain of parents.
        self.states = tuple(
            np.zeros(len(entrances) + 2**16, t) for t in ("u4", "u4", "u4", "u8", "i8")
        )
        self.states[0][: len(entrances) + 1] = [entrances.start, *entrances]
        self.frames, self.depth = np.zeros((levels, 2), np.uint64), 0
        self.frames[0] = 1, len(entrances) + 1
        self.pairs = np.empty(BLOCK + widest + 1, np.uint64)
        self.counts = np.zeros(nodes, np.int64)

    def arguments(self, inputs: tuple[Any, ...], budget: int) -> tuple[Any, ...]:
        return *inputs, self.states, self.frames, self.depth, budget, self.pairs, self.counts

    def run(self, inputs: tuple[Any, ...], budget: int) -> int:
        self.depth, steps, size_needed = count(*self.arguments(inputs, budget), engine="compiled")
        if size_needed:
            self.states = tuple(np.resize(column, 2 * size_needed) for column in self.states)
        return int(steps)


class CompiledCounter(Engine):
    """The `count` kernel. It starts afresh and gives no matches: ask for `counts` at the end."""

    def __init__(self, so_far: PythonEngine) -> None:
        super().__init__(so_far.query, so_far.flags)
        query, self._recorded_at = so_far.query, 0
        self._trie = trie = flat_trie(query.trie)
        # Neighbouring starts go together, since they touch the same memory.
        workers = min(core_count(), len(query.starts))
        self._starts_per_entrance = min(max(len(query.starts) // (64 * workers), 1), 32)
        graph = with_entrances(query.flat, self._starts_per_entrance)
        bits = mask_bits(trie, graph.letters)
        masks = (np.uint64(1) << bits.astype(np.uint64))[graph.targets]
        around = np.bitwise_or.reduceat(masks, graph.offsets[:-1])
        self._board = graph, _rule_arrays(query), bits[graph.targets], around
        entrances = range(len(graph.letters), len(graph.offsets) - 1)
        sizes = trie.height + 3, int(np.diff(graph.offsets).max()), len(trie.word)
        self._workers = [_Worker(entrances[n::workers], *sizes) for n in range(workers)]
        if 0 in self.flags.wanted:
            self.refresh()

    def compile(self, clock: Clock) -> bool:
        """Compile the kernel, and say whether that worked."""
        arguments = self._workers[0].arguments((*self._board, self._trie), 0)
        return bool(count.compile(*arguments, clock=clock, engine=self.query.engine))

    def advance(self, steps: int) -> Iterator[Match]:
        busy = [worker for worker in self._workers if worker.depth >= 0]
        inputs, budget = (*self._board, self._trie), steps // len(busy) + 1
        threads = 1 if steps < _THREADED_STEPS else len(busy)
        self.steps += sum(
            parallel_map(
                lambda worker, _: worker.run(inputs, budget), busy, Clock(), workers=threads
            )
        )
        self.finished = all(worker.depth < 0 for worker in busy)
        entered = sum(int(worker.frames[0, 0]) - 1 for worker in self._workers)
        self.starts_begun = min(entered * self._starts_per_entrance, len(self.query.starts))
        # Marking the words found reads the whole word list, so do it only now and then.
        if self.steps > self._recorded_at + 20 * len(self.flags.wanted):
            self._recorded_at = self.steps
            np.frombuffer(self.flags.undecided, np.bool_)[self._totals() > 0] = False
        return iter(())

    def refresh(self) -> None:
        self._trie = self._trie._replace(rows=self._trie.rows.copy())
        self._trie.mask[wanted_below(self._trie, self.flags.wanted) == 0] = 0

    def counts(self) -> Counter[Word]:
        totals = self._totals()
        found = np.flatnonzero(totals)
        words = map(self.query.trie.spellings.__getitem__, found.tolist())
        counts: Counter[Word] = Counter()
        # Counter's own update would count the pairs.
        dict.update(counts, zip(words, totals[found].tolist(), strict=True))
        return counts

    def _totals(self) -> Any:
        return sum(worker.counts.take(self._trie.node_of_word) for worker in self._workers)
