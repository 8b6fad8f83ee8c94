"""Counting walks without listing them.

How a walk can continue does not depend on where it has been. All the walks that reach one vertex of
the product can continue in the same ways. So the number of walks to a vertex is the sum of the
numbers for its predecessors.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...runtime.clock import Clock
from ...runtime.jit import Array, kernel
from ..engine import MatchList, Run
from ..query import NO_LIMIT
from .graph import FlatGraph, edge_tails, with_edges
from .product import BY_DEPTH, BY_START, Product, one_pass, products

FEW_ENOUGH_TO_LIST = 20_000_000
_MOST_BYTES = 2**30
MAX_TEXTS = 5_000_000
_OVERFLOW = 2**61  # Counts of this size or more need Python's unlimited integers.

Counts = NDArray[Any]


class Walks:
    """The walks that match, as a product without cycles in which every vertex is on a match."""

    def __init__(self, run: Run, product: Product) -> None:
        self._run, self.product, graph = run, product, product.graph
        if run.query.shortest:
            goals, _, fewest = product.goals()
            graph.may_end[goals[product.depths[goals] > fewest]] = 0
            tail_depths = product.depths[edge_tails(graph.offsets)]
            graph = with_edges(graph, product.depths[graph.targets] == tail_depths + 1)
        self._onward = np.zeros(len(graph.may_end), np.int64)
        one_pass(run, count_onward, graph, self._onward, _OVERFLOW)
        self.total = int(self._onward[0])
        """The number of walks, capped at `_OVERFLOW`."""
        graph = with_edges(graph, self._onward[graph.targets] > 0)
        self.graph = graph._replace(latest=np.full(len(graph.may_end), NO_LIMIT, np.int32))
        self.are_few = self.total <= FEW_ENOUGH_TO_LIST
        """Whether there are so few walks that listing them is the quickest way to their texts."""

    def counts(self, by: str) -> Iterator[tuple[tuple[Any, ...], Counts]]:
        """Yield the counts in batches, with an array for each part of the key. Keys may repeat."""
        graph, words = self.graph, self.product.words
        starts, is_end = graph.targets[: graph.entrance[1]], graph.may_end > 0
        if by == "start":
            yield (graph.origins[starts],), self._exact_onward()[starts]
        elif by == "ends":
            for start, end, walks in self._spread(starts, is_end):
                yield (words[end], graph.origins[start], graph.ends_cell[end]), walks
        elif by in ("word", "end"):
            for _, end, walks in self._spread(np.zeros(1, np.uint32), is_end):
                yield ((words if by == "word" else graph.ends_cell)[end],), walks
        else:
            # To count the walks through a vertex, multiply the number of walks that reach it by the
            # number of walks that continue from it.
            ends_tile = (graph.ends_cell >= 0) & (self.product.depths > 0) & (self._onward > 0)
            onward, leading = self._exact_onward(), np.zeros_like(self._exact_onward())
            for _, vertex, walks in self._spread(np.zeros(1, np.uint32), ends_tile):
                leading[vertex] = walks
            if by == "node":
                yield (graph.ends_cell[ends_tile],), (leading * onward)[ends_tile]
            else:
                tails = edge_tails(graph.offsets)
                tails, heads = tails[ends_tile[tails]], graph.targets[ends_tile[tails]]
                yield (graph.ends_cell[tails], graph.origins[heads]), leading[tails] * onward[heads]

    def counts_by_text(self, by_ends: bool) -> Counter[Any]:
        """The walks for each text, or for each text and pair of ends. This is for a regex."""
        query, (offsets, targets, *_), cells = self._run.query, self.graph, self.graph.origins.data
        counts, kept = Counter[Any](), 0
        arriving: dict[int, Counter[tuple[Any, str]]] = {0: Counter({(None, ""): 1})}
        for vertex in range(len(cells)):
            texts = arriving.pop(vertex, Counter())
            for (start, text), walks in texts.items() if self.graph.may_end[vertex] else ():
                counts[(text, start, query.cells[cells[vertex]]) if by_ends else text] += walks
            for head in targets[offsets[vertex] : offsets[vertex + 1]].tolist():
                self._run.clock.check()
                tile, after = query.keys[cells[head]], arriving.setdefault(head, Counter())
                first = query.cells[cells[head]] if by_ends and not vertex else None
                kept -= len(after)
                for (start, text), walks in texts.items():
                    after[start if vertex else first, text + tile] += walks
                kept += len(after)
            kept -= len(texts)
            if kept + len(counts) > MAX_TEXTS:
                raise MemoryError(f"the walks spell over {MAX_TEXTS:,} texts; narrow the pattern")
        return counts

    def first_of_each_text(self) -> Iterator[MatchList]:
        """Yield a regex's matches depth-first. Each (vertex, text) pair is visited only once."""
        query, (offsets, targets, *_), cells = self._run.query, self.graph, self.graph.origins.data
        stack: list[tuple[int, str, tuple[Any, ...]]] = [(0, "", ())]
        seen = set()
        while stack:
            self._run.clock.check()
            vertex, text, path = stack.pop()
            if (vertex, text) not in seen:
                seen.add((vertex, text))
                if self.graph.may_end[vertex]:
                    yield [(self._run.texts[text], path)]
                for head in targets[offsets[vertex] : offsets[vertex + 1]][::-1].tolist():
                    cell = cells[head]
                    stack.append((head, text + query.keys[cell], (*path, query.cells[cell])))

    def _exact_onward(self) -> Counts:
        if self.total >= _OVERFLOW and self._onward.dtype != object:
            # Each vertex holds a number, whose digits grow with the length of the walks.
            bits = self.product.depths[-1] * math.log2(np.diff(self.graph.offsets)[1:].max() + 1)
            if len(self._onward) * bits / 16 > _MOST_BYTES:
                raise MemoryError("these counts would take over 1 GB; use a smaller max_length")
            onward = [0] * len(self._onward)
            self._in_python(count_onward, self.graph, onward, math.inf)
            self._onward = np.array(onward, object)
        return self._onward

    def _spread(self, origins: Any, is_wanted: Any) -> Iterator[tuple[Any, Any, Counts]]:
        """The number of walks from each of the `origins` to each wanted vertex that it leads to."""
        size, is_huge, done = len(is_wanted), self.total >= _OVERFLOW, 0
        call: Callable[..., Any] = self._in_python if is_huge else self._run.call

        def zeros(size: int) -> Any:
            return [0] * size if is_huge else np.zeros(size, np.int64)

        scratch = zeros(size), np.empty(size, np.uint32)
        while done < len(origins):
            self._run.clock.check()
            room = size + min(size * len(origins), 1 << 18)
            out = *np.empty((2, room), np.uint32), zeros(room)
            budget = 5_000_000 if self._run.is_compiled else 100_000
            done, rows = call(
                count_from, self.graph, origins, is_wanted, scratch, done, budget, out
            )
            yield out[0][:rows], out[1][:rows], np.array(out[2][:rows], object if is_huge else None)

    def _in_python(self, job: Any, graph: FlatGraph, *arguments: Any) -> Any:
        """Run a kernel on Python's integers. It checks the clock whenever it reads `offsets`."""
        offsets: Any = _Timed(graph.offsets.data, self._run.clock)
        return job(graph._replace(offsets=offsets), *arguments, engine="python")


@dataclass
class _Timed:
    values: Any
    clock: Clock

    def __getitem__(self, at: int) -> Any:
        if not at % 64:
            self.clock.check()
        return self.values[at]


def all_walks(run: Run) -> Iterator[Walks]:
    """Yield a `Walks` for each range of the starts."""
    for product in products(run, BY_START if run.query.shortest else BY_DEPTH):
        yield Walks(run, product)
        run.share = run.part[1]


@kernel
def count_onward(graph: Any, onward: Array, most: int) -> None:
    """Count the ways to finish a match from each vertex, up to `most`."""
    for vertex in range(len(onward) - 1, -1, -1):
        ways = 1 if graph.may_end[vertex] else 0
        for at in range(graph.offsets[vertex], graph.offsets[vertex + 1]):
            ways += onward[graph.targets[at]]
            if ways > most:
                ways = most
        onward[vertex] = ways


@kernel
def count_from(
    graph: Any,
    origins: Array,
    is_wanted: Array,
    scratch: tuple[Array, Array],
    done: int,
    budget: int,
    out: tuple[Array, Array, Array],
) -> tuple[int, int]:
    """Count the walks from each origin in turn, from number `done` on, to the wanted vertices.

    This is a product of sparse matrices, computed row by row. The queue visits the layers in order,
    so the count of a vertex is complete when it leaves the queue. Returns the new `done` and the
    number of rows written.
    """
    offsets, targets, (walks, queue), rows = graph.offsets, graph.targets, scratch, 0
    out_origins, out_vertices, out_walks = out
    while done < len(origins) and budget > 0 and rows + len(queue) <= len(out_walks):
        queue[0], walks[origins[done]] = origins[done], 1
        front, back = 0, 1
        while front < back:
            vertex = queue[front]
            count, walks[vertex] = walks[vertex], 0
            front += 1
            if is_wanted[vertex]:
                out_origins[rows], out_vertices[rows] = origins[done], vertex
                out_walks[rows] = count
                rows += 1
            for head in targets[offsets[vertex] : offsets[vertex + 1]]:
                if not walks[head]:
                    queue[back] = head
                    back += 1
                walks[head] += count
            budget -= 1 + offsets[vertex + 1] - offsets[vertex]
        done += 1
    return done, rows
