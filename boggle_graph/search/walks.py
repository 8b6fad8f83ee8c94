"""Walks in polynomial time: where a walk can go depends on its last cell and its prefix alone."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import TYPE_CHECKING, cast

from ..trie import Node
from .clock import Clock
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
        self._has_only_leaves = cache(_has_only_leaves)

    def note_match(self) -> None:
        self._last_match = self._work

    def next_cells(self, path: Sequence[Hashable], node: Node) -> Iterable[Hashable]:
        """The neighbours of the last cell, or none if this state need not be searched."""
        self._work += 1
        if self._query.kind != "pattern" and self._has_only_leaves(node):
            return self._query.adj[path[-1]]  # There is no work beneath it to remember.
        return self._unless_known(path, node, self._work)

    def _unless_known(self, path: Sequence[Hashable], node: Node, began: int) -> Iterator[Hashable]:
        state: Hashable = (path[-1], node)
        future = state
        if self._query.kind == "pattern":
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


def _has_only_leaves(node: Node) -> bool:
    return not any(child.children for child in node.children.values())


def count_walks(query: Query, words: list[Word], clock: Clock, by_ends: bool) -> Counter[Word]:
    """The number of walks for each of `words`, which are all on the board, or for their ends."""
    sums, counts = _Sums(query, words, clock), Counter[Word]()
    for starts in ([start] for start in query.starts) if by_ends else [query.starts]:
        for word, ending_at in sums.walks_from(starts):
            if by_ends:
                counts.update({(word, starts[0], end): walks for end, walks in ending_at.items()})
            else:
                counts[word] = sum(ending_at.values())
    return counts


class _Sums:
    """For each prefix, in alphabetical order, it counts the walks that spell it by their last cell.

    An *arrival* is a cell with the tile that a step onto it reads. Cells and arrivals go by their
    numbers, which are quicker to look up.
    """

    def __init__(self, query: Query, words: list[Word], clock: Clock) -> None:
        self._query, self._clock = query, clock
        self._word_of = {query.trie.key_of(word): word for word in words}
        self._keys = sorted(self._word_of)
        # Arrival n is cell n with its own tile. Labels of edges add more.
        self._arrivals = list(enumerate(query.keys))
        self._arrivals_from = cache(self._find_arrivals)
        self._more_arrivals = cache(self._add_arrival)
        self._pending: dict[str, tuple[Node, Counter[int]]] = {}
        self._heap: list[str] = []

    def walks_from(self, starts: list[Hashable]) -> Iterator[tuple[Word, dict[Hashable, int]]]:
        """Each word, with its walks from these starts to each of the query's ends."""
        query, arrivals_from = self._query, self._arrivals_from
        self._extend(query.root, {query.adj.number[cell]: 1 for cell in starts})
        while self._heap:
            node, ending_at = self._pending.pop(key := heappop(self._heap))
            if key in self._word_of:
                ends = ((query.cells[at], walks) for at, walks in ending_at.items())
                yield self._word_of[key], {end: walks for end, walks in ends if end in query.ends}
            arriving: dict[int, int] = defaultdict(int)
            for at, walks in ending_at.items() if node.children else ():
                self._clock.check()
                for arrival in arrivals_from(at):
                    arriving[arrival] += walks
            self._extend(node, arriving)

    def _extend(self, node: Node, arriving: dict[int, int]) -> None:
        by_tile: dict[str, dict[int, int]] = defaultdict(dict)
        for arrival, walks in arriving.items():
            at, tile = self._arrivals[arrival]
            by_tile[tile][at] = walks
        for tile, group in by_tile.items():
            for child in filter(self._leads_to_a_word, node.follow(tile, self._leads_to_a_word)):
                if child.key not in self._pending:
                    self._pending[child.key] = child, Counter()
                    heappush(self._heap, child.key)
                self._pending[child.key][1].update(group)

    def _leads_to_a_word(self, node: Node) -> bool:
        self._clock.check()
        at = bisect_left(self._keys, node.key)
        return at < len(self._keys) and self._keys[at].startswith(node.key)

    def _find_arrivals(self, at: int) -> list[int]:
        query, cell = self._query, self._query.cells[at]
        numbers = list(map(query.adj.number.__getitem__, query.adj[cell]))
        if query.edge_attr is None:
            return numbers
        return list(map(self._more_arrivals, numbers, query.tiles_after([cell]).values()))

    def _add_arrival(self, at: int, tile: str) -> int:
        self._arrivals.append((at, tile))
        return len(self._arrivals) - 1
