"""Walks in polynomial time: where a walk can go depends on its last cell and its prefix alone."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import TYPE_CHECKING, cast

from ..runtime.clock import Clock
from ..trie import Node
from .query import Query, Word

if TYPE_CHECKING:
    from .patterns import Prefix

WORTH_REMEMBERING = 4
"""A state with less work beneath it is searched again, which keeps the memory small."""


class DeadEnds:
    """Keeps a depth-first search of walks out of the states that can give nothing new.

    A state is a last cell and a prefix. Skipping one is sound because a walk may reuse any tile,
    so the same continuations are open however it got there.
    """

    def __init__(self, query: Query) -> None:
        self._query = query
        self._work = self._last_match = 0  # The states entered: so far, and by the last match.
        self._fruitless: set[Hashable] = set()  # These lead to no match.
        self._exhausted: set[Hashable] = set()  # These lead only to words that are given already.
        trie, self._is_pattern = query.trie, query.kind == "pattern"
        longest = trie.cached("longest", lambda: max(map(len, trie.keys), default=0))
        self._last_but_one = None if self._is_pattern else longest - 1

    def note_match(self) -> None:
        self._last_match = self._work

    def next_cells(self, path: Sequence[Hashable], node: Node) -> Iterable[Hashable]:
        """The neighbours of the last cell, or none if this state need not be searched."""
        self._work += 1
        if node.depth == self._last_but_one:
            return self._query.adj[path[-1]]  # There is no work beneath it to remember.
        return self._unless_known(path, node, self._work)

    def _unless_known(self, path: Sequence[Hashable], node: Node, began: int) -> Iterator[Hashable]:
        state: Hashable = (path[-1], node)
        future = state
        if self._is_pattern:
            # Different texts can leave a pattern in the same state, and then they fail alike.
            state, future = (path[-1], node.key), (path[-1], cast("Prefix", node).state, node.depth)
        if future in self._fruitless:
            return
        if state in self._exhausted:
            self.note_match()  # So that the states above it are not taken for fruitless.
            return
        yield from self._query.adj[path[-1]]
        # By now the search has been through everything beneath this state.
        if self._work - began >= WORTH_REMEMBERING:
            if self._last_match < began:
                self._fruitless.add(future)
            elif self._query.one_per_word:
                self._exhausted.add(state)


def count_walks(query: Query, words: list[Word], clock: Clock, by_ends: bool) -> Counter[Word]:
    """The number of walks for each of `words`, which are all on the board, or for their ends.

    For each prefix, in alphabetical order, it counts the walks that spell it by their last cell.
    """
    word_of = {query.trie.key_of(word): word for word in words}
    keys, cells, number, ends = sorted(word_of), query.cells, query.adj.number, query.ends
    arrivals, arrivals_from = _arrivals(query)
    pending: dict[str, tuple[Node, dict[int, int]]] = {}
    heap: list[str] = []

    def leads_to_a_word(node: Node) -> bool:
        clock.check()
        at = bisect_left(keys, key := node.key)
        return at < len(keys) and keys[at].startswith(key)

    def extend(node: Node, arriving: dict[int, int]) -> None:
        by_tile: dict[str, dict[int, int]] = defaultdict(dict)
        for arrival, walks in arriving.items():
            at, tile = arrivals[arrival]
            by_tile[tile][at] = walks
        for tile, group in by_tile.items():
            for child in filter(leads_to_a_word, node.follow(tile, leads_to_a_word)):
                if (key := child.key) not in pending:
                    pending[key] = child, group.copy()
                    heappush(heap, key)
                else:
                    ending_at = pending[key][1]
                    for at, walks in group.items():
                        ending_at[at] = ending_at.get(at, 0) + walks

    counts: Counter[Word] = Counter()
    for starts in ([start] for start in query.starts) if by_ends else [query.starts]:
        extend(query.root, {number[cell]: 1 for cell in starts})
        while heap:
            node, ending_at = pending.pop(key := heappop(heap))
            for at, walks in ending_at.items() if key in word_of else ():
                if cells[at] in ends:
                    word = word_of[key]
                    counts[(word, starts[0], cells[at]) if by_ends else word] += walks
            arriving: dict[int, int] = defaultdict(int)
            for at, walks in ending_at.items() if node.children else ():
                clock.check()
                for arrival in arrivals_from(at):
                    arriving[arrival] += walks
            extend(node, arriving)
    return counts


def _arrivals(query: Query) -> tuple[list[tuple[int, str]], Callable[[int], list[int]]]:
    """The *arrivals*, and a function from a cell's number to the numbers of those that follow it.

    An arrival is a cell's number, with the tile that a step onto it reads. Arrival n is cell n with
    its own tile, and labels of edges add more as they are met.
    """
    arrivals, number = list(enumerate(query.keys)), query.adj.number

    @cache
    def added(at: int, tile: str) -> int:
        arrivals.append((at, tile))
        return len(arrivals) - 1

    @cache
    def arrivals_from(at: int) -> list[int]:
        cell = query.cells[at]
        if query.edge_attr is None:
            return [number[near] for near in query.adj[cell]]
        return [added(number[near], tile) for near, tile in query.tiles_after([cell]).items()]

    return arrivals, arrivals_from
