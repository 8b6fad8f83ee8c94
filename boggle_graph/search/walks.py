"""Walks in polynomial time: where a walk can go depends on its last cell and its prefix alone."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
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

    def note_match(self) -> None:
        self._last_match = self._work

    def next_cells(self, path: Sequence[Hashable], node: Node) -> Iterator[Hashable]:
        """The neighbours of the last cell, or none if this state need not be searched."""
        began = self._work = self._work + 1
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


def count_walks(query: Query, words: list[Word], clock: Clock) -> Counter[Word]:
    """The number of walks for each of `words`, which are all those on the board.

    For each prefix, in alphabetical order, it counts the walks that spell it by their last cell.
    """
    word_of = {query.trie.key_of(word): word for word in words}
    keys, number = sorted(word_of), query.adj.number
    neighbours = cache(lambda at: [number[cell] for cell in query.adj[query.cells[at]]])
    pending: dict[str, tuple[Node, Counter[int]]] = {}
    heap: list[str] = []

    def leads_to_a_word(node: Node) -> bool:
        clock.check()
        at = bisect_left(keys, node.key)
        return at < len(keys) and keys[at].startswith(node.key)

    def extend(node: Node, arrivals: dict[int, int]) -> None:
        by_tile: dict[str, dict[int, int]] = defaultdict(dict)
        for at, walks in arrivals.items():
            by_tile[query.keys[at]][at] = walks
        for tile, group in by_tile.items():
            for child in filter(leads_to_a_word, node.follow(tile, leads_to_a_word)):
                if child.key not in pending:
                    pending[child.key] = child, Counter()
                    heappush(heap, child.key)
                pending[child.key][1].update(group)

    counts: Counter[Word] = Counter()
    extend(query.root, {number[cell]: 1 for cell in query.starts})
    while heap:
        node, ending_at = pending.pop(key := heappop(heap))
        if key in word_of:
            ends = (walks for at, walks in ending_at.items() if query.cells[at] in query.ends)
            counts[word_of[key]] = sum(ends)
        arrivals: dict[int, int] = defaultdict(int)
        for at, walks in ending_at.items() if node.children else ():
            clock.check()
            for near in neighbours(at):
                arrivals[near] += walks
        extend(node, arrivals)
    return counts
