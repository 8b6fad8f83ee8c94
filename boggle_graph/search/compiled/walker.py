"""Listing matches with the compiled engine."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..flat_graph import code_points, with_entrances
from ..query import Match, Query
from ..walker import PythonWalker, Words
from .flat_trie import flat_trie, mask_bits, wanted_below
from .kernels import walk

_BATCH = 4096
_new_match = partial(tuple.__new__, Match)  # Twice as fast as calling Match.


class CompiledWalker:
    """The `walk` kernel, as a `Walker`. It can take over from the Python one in mid-search."""

    def __init__(self, query: Query, words: Words, so_far: PythonWalker | None = None) -> None:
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
        if so_far:
            self._resume(so_far)
        self._walk(0)

    @property
    def starts_begun(self) -> int:
        return int(self._edge[0]) - int(self._graph.offsets[-2]) + 1

    def advance(self, steps: int) -> Iterator[Match]:
        stop = self.steps + steps
        while self.steps < stop and not self.finished:
            if matches := self._walk(stop - self.steps):
                numbers, ends = (column[:matches].tolist() for column in self._out[:2])
                cells = tuple(self._cells[self._out[2][: ends[-1]]].tolist())
                paths = map(cells.__getitem__, map(slice, [0, *ends], ends))
                words = map(self._query.trie.spellings.__getitem__, numbers)
                yield from map(_new_match, zip(words, paths, strict=True))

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
        """Rebuild the stack from the other's path: all that comes before that path is done."""
        graph, trie = self._graph, self._trie
        index = {cell: number for number, cell in enumerate(self._query.cells)}
        cells = iter(other.path)
        for depth, letter in enumerate(code_points(other.node.key)):
            previous, at = self._path[depth], self._edge[depth]
            if depth == 0 or graph.ends_cell[previous] >= 0:
                leads_to = graph.targets[at : graph.offsets[previous + 1]]
                at += np.argmax(leads_to == index[next(cells)])
            low, high = trie.first_child[self._nodes[depth] :][:2].tolist()
            child = low + np.searchsorted(trie.letter[low:high], letter)
            vertex = graph.targets[at]
            self._edge[depth], self._tried[depth] = at, child
            self._depth = depth + 1
            self._path[depth + 1], self._nodes[depth + 1] = vertex, child
            self._edge[depth + 1], self._on_path[vertex] = graph.offsets[vertex], True
        self.steps = other.steps
