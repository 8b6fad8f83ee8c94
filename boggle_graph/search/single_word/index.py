"""Look-ups on the board that all words and all methods share."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np

from ...letters import WILDCARD, fits_wildcard
from ...runtime.jit import Array
from ..engine import Run
from ..flat.graph import FlatGraph, edge_tails, joined_ranges

T = TypeVar("T")
Path = list[int] | None
"""The vertices of a match, or None if the word is proved absent."""

FORWARD, BACKWARD = 1, -1
_MAX_CACHED_VERTICES = 4_000_000


class Domain:
    """The vertices that may hold one position of a word, in ascending order."""

    def __init__(self, vertices: Array, letter: str = "", mask: Array = None) -> None:
        self.vertices, self.size = vertices, len(vertices)
        # `letter` and `mask` are set only for a domain that has not been narrowed. The mask says,
        # for each vertex of the board, whether it is in the domain.
        self.letter, self.mask = letter, mask

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset(self.vertices.tolist())


EMPTY = Domain(np.zeros(0, np.intp))


class BoardIndex:
    """A flat graph, with its edges in both directions and its vertices by letter."""

    def __init__(self, graph: FlatGraph, run: Run) -> None:
        self.graph, self.run, self.size = graph, run, len(graph.may_end)
        self.letters = np.zeros(self.size, np.int64)
        """The letter of each vertex. All the edges into a vertex read this letter."""
        self.letters[graph.targets] = graph.letters
        self._letter_counts = Counter(map(chr, self.letters.tolist()))
        self._wildcards = self._letter_counts.pop(WILDCARD, 0)
        self._cache: dict[Hashable, Any] = {}
        self._cached_vertices = 0
        self.domain = cache(self._find_domain)
        self.edges = cache(self._find_edges)
        self.neighbours = cache(self._find_neighbours)

    def rules_out(self, word: str) -> bool:
        """Whether the board has too few of the word's letters, even with its wildcards."""
        return (Counter(word) - self._letter_counts).total() > self._wildcards

    def rarest(self, word: str) -> int:
        """The number of vertices that can hold the word's rarest letter."""
        return min(self._letter_counts[letter] for letter in set(word)) + self._wildcards

    def domains(self, word: str) -> list[Domain]:
        """For each position, the vertices with its letter.

        The first and the last position keep only the vertices at which a match may start or end.
        """
        return [self.domain(letter, at == 0, at == len(word) - 1) for at, letter in enumerate(word)]

    def reached_from(self, vertices: Array, direction: int) -> Array:
        """For each vertex of the board, whether it is one step from any of these."""
        offsets, targets = self.edges(direction)
        first = offsets[vertices]
        is_reached = np.zeros(self.size, bool)
        is_reached[targets[joined_ranges(first, offsets[vertices + 1] - first)]] = True
        return is_reached

    def cached(self, key: Hashable, build: Callable[[], T], size: int = 0) -> T:
        """Cache a result for other words, because the words that stall a search are often similar.

        `size` is the memory that the result takes, measured in vertices. The cache is emptied if it
        grows too large.
        """
        if key not in self._cache:
            value = build()
            if self._cached_vertices > _MAX_CACHED_VERTICES:
                self._cache, self._cached_vertices = {}, 0
            self._cache[key] = value
            self._cached_vertices += size + 20
        return self._cache[key]  # type: ignore[no-any-return]

    def domain_of(self, vertices: Array) -> Domain:
        """The `Domain` of these vertices.

        Equal sets of vertices give the same object, so a domain can be used as a cache key.
        """
        return self.cached(vertices.tobytes(), lambda: Domain(vertices), len(vertices))

    def _find_edges(self, direction: int) -> tuple[Array, Array]:
        """Offsets and targets, laid out as in `FlatGraph`."""
        offsets = self.graph.offsets
        tails, heads = (edge_tails(offsets), self.graph.targets[: offsets[-1]])[::direction]
        order = np.argsort(tails, kind="stable")
        return np.searchsorted(tails[order], np.arange(self.size + 1)), heads[order]

    def _find_neighbours(self, direction: int, vertex: int) -> list[int]:
        offsets, targets = self.edges(direction)
        return list(targets.data[offsets.data[vertex] : offsets.data[vertex + 1]])

    def _find_domain(self, letter: str, is_first: bool, is_last: bool) -> Domain:
        is_wildcard = self.letters == ord(WILDCARD)
        fits = np.where(is_wildcard, fits_wildcard(letter), self.letters == ord(letter))
        if is_last:
            fits &= self.graph.may_end > 0
        if is_first:
            fits &= np.isin(np.arange(self.size), self.graph.targets[self.graph.offsets[-1] :])
        return Domain(np.flatnonzero(fits), letter, fits)
