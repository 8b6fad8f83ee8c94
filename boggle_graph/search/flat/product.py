"""The product of a graph and an automaton, pruned by a backward search.

A vertex of the product is a pair of a board's vertex and a state, which some walk from the starts
reaches. So a path in the product is a path on the board together with the states that it passes
through. A backward search from the ends of the matches computes `latest` for each vertex. This is
the most nodes that a path may have at that vertex and still become a match within the length limit.
`find` never enters a vertex with a longer path, and so never enters a dead end.

No match is lost. In every mode a path is also a walk, so if no walk can become a match, no path
can.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...runtime.jit import Array, Kernel, kernel
from ..engine import Run
from .automaton import ANY, NO_WORD, UNBUILT, LazyTable, moves_for
from .graph import NO_INDICES, FlatGraph, Numbers, with_edges
from .kernels import NEVER

T = TypeVar("T")

# Together, these two limits keep a product under about 1 GB.
MAX_VERTICES, MAX_EDGES = 2**23, 2**26
MAX_STATES_TO_PRUNE = 20_000
"""With more states than this, building them all would cost more than pruning is likely to save."""
_LONG_PASS, _SMALL_PRODUCT = 100_000, 50_000
TOGETHER, BY_DEPTH, BY_START = range(3)


class TooLarge(MemoryError):
    """A product has outgrown its limits."""

    def __init__(self) -> None:
        super().__init__(
            "the pairs of a node and a state of the words that one start can reach would take over "
            "1 GB; use shorter words, a simpler pattern or a smaller max_length"
        )


@dataclass
class Product:
    """A product whose vertex 0 is the entrance, with its other vertices in breadth-first order."""

    graph: FlatGraph
    depths: Numbers
    """The fewest vertices on a walk from the entrance to each vertex."""
    words: Numbers
    """For each vertex, the word of a match that ends there."""
    groups: Numbers
    """In a product built with `BY_START`, the start that each vertex belongs to."""

    def goals(self) -> tuple[NDArray[np.intp], NDArray[np.int64], Numbers]:
        """The vertices at which a match may end, with two arrays about each of them.

        The first array has a key that combines the word, the start and the end. The second has the
        number of nodes in the shortest walk with that key.
        """
        goals = np.flatnonzero(self.graph.may_end)
        keys = self.key(self.words[goals], self.groups[goals], self.graph.ends_cell[goals])
        _, first, same = np.unique(keys, return_index=True, return_inverse=True)
        return goals, keys, self.depths[goals[first[same]]]

    def key(self, words: Any, starts: Any, ends: Any) -> Any:
        nodes = int(self.graph.origins.max()) + 1
        return (words.astype(np.int64) * nodes + starts) * nodes + ends


def products(
    run: Run, apart: int = TOGETHER, starts: range | None = None, most_states: float = math.inf
) -> Iterator[Product]:
    """Yield products that together cover all the starts, in order, or only those in `starts`.

    `starts` is a range of the entrance's edges. With `BY_DEPTH`, walks of different lengths share
    no vertex, so the product has no cycle. With `BY_START`, walks from different starts share no
    vertex. `TooLarge` is raised if the product for a single start does not fit, or if the automaton
    needs more than `most_states` states.
    """
    first, stop = run.flat.graph.entrance
    builder, starts = _Builder(run, apart, most_states), starts or range(first, stop)
    at, size = starts.start, 1 if apart == BY_START else len(starts)
    while at < starts.stop and 1 in run.wanted:
        end = min(at + size, starts.stop)
        run.part = (at - first) / (stop - first), (end - first) / (stop - first)
        if product := builder.build(at, end):
            yield product
            at = end
            # These starts share no vertices, so a large product would save little. Keep the
            # products small.
            if apart == BY_START:
                size = max(min(4 * size, size * _SMALL_PRODUCT // len(product.words)), 1)
        elif size > 1:
            size = max(size // 8, 1)
        else:
            raise TooLarge


def pruned_parts(run: Run) -> Iterator[FlatGraph]:
    """Graphs to search in turn, which together cover all the starts.

    The graphs are pruned products. If a product turns out to be too large, the last graph is the
    board itself, with the remaining starts.
    """
    try:
        for product in products(run, most_states=MAX_STATES_TO_PRUNE):
            graph = pruned(run, product, product.graph.may_end)
            yield with_edges(graph, graph.latest[graph.targets] > 0)
    except TooLarge:
        (first, stop), done = run.flat.graph.entrance, run.part[0]
        run.part = done, 1
        yield run.flat.graph._replace(entrance=(first + round(done * (stop - first)), stop))


def pruned(run: Run, product: Product, may_end: Numbers) -> FlatGraph:
    """A copy of a product's graph with the given `may_end`, and with `latest` computed for it."""
    graph, goals = product.graph, np.flatnonzero(may_end).astype(np.uint32)
    goals = goals[np.argsort(-may_end[goals], kind="stable")]
    graph = graph._replace(may_end=may_end, latest=np.full(len(may_end), NEVER, np.int32))
    sizes = len(may_end) + 2, len(graph.targets), len(may_end)
    scratch = tuple(np.zeros(size, np.uint32) for size in sizes)
    one_pass(run, search_backwards, graph, goals, scratch)
    return graph


def one_pass(run: Run, job: Kernel[T], graph: FlatGraph, *arguments: Any) -> T:
    """Call a kernel that cannot pause, in such a way that the timeout still applies."""
    if len(graph.targets) < _LONG_PASS:
        return run.call(job, graph, *arguments)
    return run.clock.wait_for(lambda: run.call(job, graph, *arguments))


class _Builder:
    """Runs `explore`, and gives it more room and more states as it needs them."""

    def __init__(self, run: Run, apart: int, most_states: float) -> None:
        self._run, self._flat, self._most_states = run, run.flat, most_states
        self._apart, graph = apart, run.flat.graph
        self._vertices = min(4 * len(graph.may_end) + 1024, MAX_VERTICES)
        self._edges = min(8 * len(graph.targets) + 4096, MAX_EDGES)
        # A path that repeats no node cannot have more nodes than the graph. If there is only one
        # node where such a path may end, the path never needs to continue from that node.
        self._most_nodes, self._only_end = run.query.most_nodes, -1
        if not run.query.may_revisit:
            self._most_nodes = min(self._most_nodes, len(graph.may_end))
            if np.count_nonzero(graph.may_end) == 1:
                self._only_end = int(graph.may_end.argmax())

    def build(self, first: int, stop: int) -> Product | None:
        """The product for a range of the entrance's edges, or None if it is too large."""
        board, table = self._flat.graph, self._flat.table
        is_one_start = board.targets[first] == board.targets[stop - 1]
        # If a path must not repeat a node, the product can leave out the edges that lead back to
        # the path's first node. This is possible only if there is one start, or if the product
        # keeps the starts separate.
        knows_start = is_one_start or self._apart == BY_START
        barred = int(self._run.query.may_revisit or not knows_start), self._only_end
        while True:
            vertices = np.zeros((6, self._vertices + 1), np.uint32)
            origins, states, depths, groups, offsets, _ = vertices
            buckets = np.zeros(1 << (self._vertices // 2).bit_length(), np.uint32)
            targets = np.empty(self._edges, np.uint32)
            tags = np.empty(self._edges if len(board.tags) else 0, np.int32)
            arrays = *vertices, buckets, targets, tags
            rules = first, stop, self._most_nodes, self._apart, *barred
            done, size, is_full = 0, 1, False
            while done < size and not is_full:
                self._run.clock.check()
                table.build(int(states[done]))
                if isinstance(table, LazyTable) and len(table.states) > self._most_states:
                    raise TooLarge
                budget = 5_000_000 if self._run.is_compiled else 20_000
                inputs = board, self._flat.bits, table.arrays, rules
                done, size, is_full = self._run.call(explore, *inputs, arrays, done, size, budget)
            if not is_full:
                break
            if size == self._vertices:
                if self._vertices == MAX_VERTICES:
                    return None
                self._vertices = min(8 * self._vertices, MAX_VERTICES)
            elif self._edges == MAX_EDGES:
                return None
            self._edges = min(8 * self._edges, MAX_EDGES)

        origins, states, edges = origins[:size], states[:size], offsets[size]
        words = (table.arrays.rows[1::2].take(states) >> 32).astype(np.int32)
        may_end = np.minimum(board.may_end.take(origins), self._most_nodes) * (words != NO_WORD)
        may_end[0], ends_cell = 0, board.ends_cell.take(origins)
        graph = FlatGraph(
            *(offsets[: size + 1], targets[:edges], NO_INDICES, tags[:edges], ends_cell, may_end),
            entrance=(0, int(offsets[1])),
            origins=origins,
            states=states,
        )
        return Product(graph, depths[:size].view("i4"), words, groups[:size].view("i4"))


@kernel
def explore(
    board: Any,
    bits: Array,
    automaton: Any,
    rules: tuple[int, ...],
    arrays: tuple[Array, ...],
    done: int,
    size: int,
    budget: int,
) -> tuple[int, int, bool]:
    """List the edges of a product's vertices from `done` on, and add the vertices they lead to.

    A hash table with chaining finds the vertex for a pair. `buckets` has the newest vertex with
    each hash, and `older` links each vertex to the previous one with that hash. The kernel stops at
    an UNBUILT state. Returns the new `done` and `size`, and whether the arrays are full.
    """
    origins, states, depths, groups, offsets, older, buckets, targets, tags = arrays
    first_start, stop_start, most_nodes, apart, may_return, never_left = rules
    while done < size and budget > 0 and automaton.rows[2 * states[done]] != UNBUILT:
        origin, state, depth, edges = origins[done], states[done], depths[done] + 1, offsets[done]
        mask, first, stop = automaton.rows[2 * state], first_start, stop_start
        if done:
            first, stop = board.offsets[origin], board.offsets[origin + 1]
            if not mask or depth > most_nodes or origin == never_left:
                stop = first
        for at in range(first, stop):
            head = board.targets[at]
            start = (
                (groups[done] if done else head)
                if apart == BY_START
                else board.targets[first_start]
            )
            if not mask >> bits[at] & 1 or (done and head == start and not may_return):
                continue
            group = depth if apart == BY_DEPTH else start if apart == BY_START else 0
            low, high = moves_for(automaton, state, bits[at], board.letters[at])
            for move in range(low, high):
                if bits[at] == ANY and not automaton.fits_wildcard[move]:
                    continue
                if edges == len(targets) or size == len(origins) - 1:
                    return done, size, True
                after = automaton.target[move] if len(automaton.target) else move
                # Neighbouring vertices get neighbouring buckets, which suits the cache.
                bucket = (head + 2654435761 * after + 40503 * group) & len(buckets) - 1
                vertex = buckets[bucket]
                while vertex and (
                    origins[vertex] != head or states[vertex] != after or groups[vertex] != group
                ):
                    vertex = older[vertex]
                if not vertex:
                    origins[size], states[size] = head, after
                    depths[size], groups[size] = depth, group
                    older[size], buckets[bucket], vertex = buckets[bucket], size, size
                    size += 1
                targets[edges] = vertex
                if len(tags):
                    tags[edges] = board.tags[at]
                edges += 1
        budget -= 1 + stop - first
        done += 1
        offsets[done] = edges
    return done, size, False


@kernel
def search_backwards(graph: Any, goals: Array, scratch: tuple[Array, Array, Array]) -> None:
    """Fill in `graph.latest`, by a breadth-first search from the goals along reversed edges.

    The goals are sorted by their limits in `may_end`, greatest first. The values in the search
    decrease, and each goal joins the search when they have fallen to its limit. So the first value
    that a vertex gets from a successor is also the greatest that it can get.
    """
    offsets, targets, may_end, latest = graph.offsets, graph.targets, graph.may_end, graph.latest
    into, tails, queue = scratch
    # Sort the edges by the vertex that they lead to. The edges into v then come from the vertices
    # `tails[into[v]:into[v + 1]]`.
    for head in targets:
        into[head + 2] += 1
    for vertex in range(len(latest)):
        into[vertex + 2] += into[vertex + 1]
    for vertex in range(len(latest)):
        for at in range(offsets[vertex], offsets[vertex + 1]):
            tails[into[targets[at] + 1]] = vertex
            into[targets[at] + 1] += 1

    joined = front = back = 0
    while joined < len(goals) or front < back:
        if front == back or (
            joined < len(goals) and may_end[goals[joined]] >= latest[queue[front]]
        ):
            vertex = goals[joined]
            latest[vertex] = max(latest[vertex], may_end[vertex])
            joined += 1
        else:
            vertex = queue[front]
            front += 1
        for at in range(into[vertex], into[vertex + 1]):
            if latest[tails[at]] < latest[vertex] - 1:
                latest[tails[at]], queue[back] = latest[vertex] - 1, tails[at]
                back += 1
