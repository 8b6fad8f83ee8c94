"""The engine that runs the kernels. It uses one thread if order matters, or else all cores."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...runtime.parallel import core_count, parallel_map
from ..engine import Engine, Run
from .arrays import MatchArrays
from .automaton import FlatTrie, flat_trie
from .graph import NO_NUMBERS, FlatGraph
from .kernels import BLOCK, Options, find, sweep

_THREADED_STEPS = 50_000  # Below this, starting threads costs more than it saves.
# These are the largest numbers of matches in one batch.
_MATCHES_IN_ORDER, _MATCHES_IN_ANY_ORDER = 1 << 12, 1 << 17
_MANY_STARTS = 64


class KernelEngine(Engine):
    """A search of the query's graph, or of its product with the automaton. Batches are arrays."""

    def __init__(self, run: Run, graph: FlatGraph) -> None:
        query, flat, in_order = run.query, run.flat, run.in_order
        self.run, self.flat, self.graph = run, flat, graph
        starts = graph.entrance[1] - graph.entrance[0]
        self.batch_size = _MATCHES_IN_ORDER if in_order else _MATCHES_IN_ANY_ORDER
        self.options = Options(
            is_straight=query.mode == "straight",
            may_revisit=query.may_revisit,
            most_nodes=query.most_nodes,
            keeps_paths=run.keeps_paths,
            is_selective=False,
            drops_found=bool(query.one_per_word) and query.kind != "regex",
        )
        self.wanted = np.frombuffer(run.wanted, np.uint8)
        self.undecided = np.frombuffer(run.undecided, np.uint8)
        self.wanted_below, self.swept_trie = NO_NUMBERS, flat.table.arrays
        workers = 1 if in_order or query.engine == "python" else int(query.workers or core_count())
        is_trie = isinstance(flat.table, FlatTrie) and graph is flat.graph
        may_sweep = is_trie and run.is_compiled and not in_order and not query.may_revisit
        self._sweepers = _sweepers(self, min(workers, starts)) if may_sweep else []
        split_depth = 0 if workers == 1 else 1 if starts >= _MANY_STARTS else 4
        self.options = self.options._replace(split_depth=split_depth, workers=workers)
        self._workers: Sequence[_Finder | _Sweeper]
        self._workers = self._sweepers or [_Finder(self, number) for number in range(workers)]
        self.refresh()

    def refresh(self) -> None:
        if not self.options.drops_found and self.wanted.all():
            return
        self.options = self.options._replace(is_selective=True)
        if isinstance(self.flat.table, FlatTrie):
            trie, before = self.flat.table.arrays, np.append(0, self.wanted).cumsum(dtype=np.int32)
            self.wanted_below = before[trie.stop_word] - before[trie.first_word]
            # `sweep` does not read `wanted_below`, so clear the masks of the states that lead to no
            # wanted word.
            if self._sweepers:
                self.swept_trie = trie._replace(rows=trie.rows.copy())
                self.swept_trie.mask[self.wanted_below == 0] = 0

    def advance(self, steps: int) -> list[MatchArrays]:
        busy = [worker for worker in self._workers if worker.depth >= 0]
        for worker in busy:
            worker.prepare()
        budget = -(-steps // len(busy))
        threads = len(busy) if steps >= _THREADED_STEPS and self.run.is_compiled else 1
        batches = list(
            parallel_map(lambda w, _: w.advance(budget), busy, self.run.clock, workers=threads)
        )
        self.steps = sum(worker.steps for worker in self._workers)
        self.is_finished = all(worker.depth < 0 for worker in busy)
        low, high = self.run.part
        self.run.share = low + (high - low) * min(worker.share() for worker in self._workers)
        return batches


class _Worker:
    """One thread's part of a search.

    Each kind of worker has a method `advance(budget)`, which calls its kernel once. Its method
    `share()` is the fraction of the worker's starts from which it has begun to search.
    """

    depth = steps = 0

    def __init__(self, engine: KernelEngine, room: int) -> None:
        self._engine, self._room = engine, room
        self._out: tuple[Any, ...] = (NO_NUMBERS,) * 3

    def prepare(self) -> None:
        """Do any work that is not safe while other workers are running."""

    def _output(self, budget: int) -> tuple[Any, ...]:
        """Arrays for the kernel's output. They are reused, because allocating memory is slow."""
        size = min(self._engine.batch_size, budget + 1)
        nodes = 8 * size if self._engine.options.keeps_paths else 1
        if len(self._out[0]) < size + self._room or len(self._out[2]) < nodes + self._room:
            self._out = tuple(np.empty(n + self._room, np.int32) for n in (size, size, nodes))
        return self._out


class _Finder(_Worker):
    def __init__(self, engine: KernelEngine, number: int) -> None:
        super().__init__(engine, room=32)
        self._number, graph = number, engine.graph
        self._stack = np.zeros((7, self._room), np.uint32)
        self._stack[2:4, 0] = graph.entrance
        tags = int(graph.tags.max(initial=0)) + 1
        self._marks = np.zeros(len(engine.flat.graph.may_end), np.bool_), np.zeros(tags, np.bool_)

    def prepare(self) -> None:
        if self.depth + 1 >= self._room:
            self._stack = np.pad(self._stack, [(0, 0), (0, self._room)])
            self._room *= 2
        if not len(self._engine.graph.states):
            self._engine.flat.table.build(int(self._stack[1, self.depth]))

    def advance(self, budget: int) -> MatchArrays:
        engine, flat = self._engine, self._engine.flat
        options = engine.options._replace(worker=self._number)
        flags = engine.wanted, engine.undecided, engine.wanted_below
        stack = *self._stack[:5], *self._stack[5:].view(np.int32)
        inputs = engine.graph, flat.bits, flat.table.arrays, options, flags
        words, lengths, path = out = self._output(budget)
        self.depth, steps, matches, written, was_cut = engine.run.call(
            find, *inputs, stack, self._marks, self.depth, budget, out
        )
        self.steps += steps
        if was_cut:
            engine.run.was_cut = True
        return MatchArrays(words[:matches], lengths[:matches], path[:written])

    def share(self) -> float:
        first, stop = self._engine.graph.entrance
        edge, _, move = self._stack[2:5, 0].tolist()
        return float(edge - first + (move > 0)) / max(stop - first, 1)


class _Sweeper(_Worker):
    def __init__(self, engine: KernelEngine, graph: FlatGraph, around: Any, doors: range) -> None:
        super().__init__(engine, room=len(doors) + 2**14)
        self._graph, self._around, self._doors = graph, around, len(doors)
        # Path 0 is a sentinel, which ends every chain of parents.
        self._paths = tuple(np.zeros(self._room, kind) for kind in ("u4", "u4", "u4", "u8", "i4"))
        self._paths[0][: len(doors) + 1] = [doors.start, *doors]
        self._frames = np.zeros((flat_trie(engine.run.query.trie).height + 3, 2), np.uint64)
        self._frames[0] = 1, len(doors) + 1
        words = 0 if engine.options.keeps_paths else len(engine.wanted)
        self._counts = np.zeros(words + 1, np.int64)
        self._pairs = np.empty(BLOCK + int(np.diff(graph.offsets).max()) + 1, np.uint64)

    def arguments(self, budget: int) -> tuple[Any, ...]:
        engine = self._engine
        inputs = self._graph, engine.flat.bits, engine.swept_trie, engine.options, engine.undecided
        scratch = self._frames, self._pairs, *np.empty((2, self._room), np.uint32), self._counts
        state = self._paths, scratch, self.depth
        return *inputs, self._around, *state, budget, self._output(budget)

    def advance(self, budget: int) -> MatchArrays:
        arguments = self.arguments(budget)
        self.depth, steps, matches, written, needed = self._engine.run.call(sweep, *arguments)
        self.steps += steps
        if needed:
            self._room = 2 * max(needed, self._room)
            self._paths = tuple(np.resize(column, self._room) for column in self._paths)
        if not self._engine.options.keeps_paths:
            found = np.flatnonzero(self._counts[:-1] != 0).astype(np.int32)
            times, self._counts[found] = self._counts[found], 0
            self._engine.undecided[found] = False
            return MatchArrays(found, NO_NUMBERS, NO_NUMBERS, times)
        # The kernel wrote each path backwards. Reading everything backwards turns them around.
        words, lengths, path = arguments[-1]
        return MatchArrays(words[:matches][::-1], lengths[:matches][::-1], path[:written][::-1])

    def share(self) -> float:
        return (int(self._frames[0, 0]) - 1) / self._doors


def _sweepers(engine: KernelEngine, count: int) -> list[_Sweeper]:
    """Make `count` workers for `sweep`, and divide the starts among them.

    The edges of the entrance are split into small groups. Each group leaves from an extra vertex,
    which is called a *door*. The doors are assigned to the workers in turn.

    `sweep` cannot run as Python, so the list is empty if numba fails to compile it.
    """
    graph, run = engine.graph, engine.run
    first, stop = graph.entrance
    # Keep neighbouring starts in one group, because they read the same memory.
    size = min(max((stop - first) // (64 * count), 1), 32)
    door_ends = np.append(np.arange(first + size, stop, size), stop).astype(np.uint32)
    graph = graph._replace(offsets=np.concatenate([graph.offsets, door_ends]))
    masks = np.left_shift(1, engine.flat.bits, dtype=np.int64)
    around = np.bitwise_or.reduceat(masks, graph.offsets[:-1])
    doors = range(len(graph.may_end), len(graph.offsets) - 1)
    workers = [_Sweeper(engine, graph, around, doors[number::count]) for number in range(count)]
    compiled = sweep.compile(*workers[0].arguments(0), clock=run.clock, engine=run.engine)
    return workers if compiled else []
