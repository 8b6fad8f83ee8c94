"""Look-ups on the board that all words and all methods share."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cache, cached_property
from itertools import pairwise, product
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...letters import WILDCARD, fits_wildcard
from ..flat_graph import FlatGraph, Indices, edge_tails

T = TypeVar("T")

FORWARD, BACKWARD = 1, -1
NO_LETTER = -1
_MAX_CACHED_VERTICES = 4_000_000


class Domain:
    """The vertices that may hold one position of a word, in ascending order."""

    def __init__(self, vertices: NDArray[Any]) -> None:
        self.vertices, self.size = vertices, len(vertices)

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset(self.vertices.tolist())

    @cached_property
    def shuffled(self) -> list[int]:
        return list(np.random.RandomState(0).permutation(self.vertices).data)


EMPTY = Domain(np.zeros(0, np.intp))


class BoardIndex:
    """A flat graph, with its edges in both directions and its vertices by letter."""

    def __init__(self, graph: FlatGraph) -> None:
        self._offsets, self._targets = graph.offsets, graph.targets[: graph.offsets[-1]]
        self.starts, self.ends_cell = graph.targets[graph.offsets[-1] :], graph.ends_cell
        self.may_end = graph.may_end > 0
        self.letters = np.zeros(len(graph.may_end), np.uint32)
        """Each vertex's letter, which is the one that all the edges into it read."""
        self.letters[graph.targets] = graph.letters
        self.letter_counts = Counter(map(chr, self.letters.tolist()))
        self.wildcards = self.letter_counts.pop(WILDCARD, 0)
        self._cache: dict[Hashable, Any] = {}
        self._cached_vertices = 0
        self.domain = cache(self._find_domain)
        self.edges = cache(self._find_edges)
        self.neighbours = cache(self._find_neighbours)

        letters = self.letters.astype(np.int64)
        codes = np.sort(letters[edge_tails(self._offsets)] << 32 | letters[self._targets])
        distinct = codes[np.flatnonzero(np.diff(codes, prepend=-1))].tolist()
        self._adjacent_letters = {(chr(code >> 32), chr(code & 0xFFFFFFFF)) for code in distinct}

    def rules_out(self, word: str) -> bool:
        """Whether the board has too few of the word's letters, or lacks one of its pairs.

        Sound because a match has a vertex for each letter, and an edge for each adjacent pair.
        """
        missing = sum(max(n - self.letter_counts[letter], 0) for letter, n in Counter(word).items())
        return missing > self.wildcards or any(
            self._adjacent_letters.isdisjoint(product((first, WILDCARD), (second, WILDCARD)))
            for first, second in set(pairwise(word))
        )

    def rarest(self, word: str) -> int:
        """The number of vertices that can hold the word's rarest letter."""
        return min(self.letter_counts[letter] for letter in set(word)) + self.wildcards

    def domains(self, word: str) -> list[Domain]:
        """For each position, the vertices with its letter. A word must use whole tiles."""
        return [self.domain(letter, at == 0, at == len(word) - 1) for at, letter in enumerate(word)]

    def cached(self, key: Hashable, build: Callable[[], T], size: int = 0) -> T:
        """Share a result between words, since those that stall a search tend to be alike.

        `size` is the memory that it takes, in vertices. A cache that grows too large is emptied.
        """
        if key not in self._cache:
            value = build()
            if self._cached_vertices > _MAX_CACHED_VERTICES:
                self._cache, self._cached_vertices = {}, 0
            self._cache[key] = value
            self._cached_vertices += size + 20
        result: T = self._cache[key]
        return result

    def domain_of(self, vertices: NDArray[Any]) -> Domain:
        """Equal domains are one object, so that they serve as cache keys."""
        return self.cached(vertices.tobytes(), lambda: Domain(vertices), len(vertices))

    def _find_edges(self, direction: int) -> tuple[Indices, Indices]:
        """Offsets and targets, laid out as in `FlatGraph`."""
        if direction == FORWARD:
            return self._offsets, self._targets
        order = np.argsort(self._targets, kind="stable")
        offsets = np.searchsorted(self._targets[order], np.arange(len(self._offsets)))
        return offsets.astype(np.uint32), edge_tails(self._offsets)[order]

    def _find_neighbours(self, direction: int, vertex: int) -> list[int]:
        offsets, targets = self.edges(direction)
        return list(targets.data[offsets.data[vertex] : offsets.data[vertex + 1]])

    def _find_domain(self, letter: str, is_first: bool, is_last: bool) -> Domain:
        own, wildcard = letter_codes(letter)
        fits = (self.letters == own) | (self.letters == wildcard)
        if is_last:
            fits &= self.may_end
        if is_first:
            fits &= np.isin(np.arange(len(fits)), self.starts)
        return self.domain_of(np.flatnonzero(fits))


def letter_codes(letter: str) -> tuple[int, int]:
    """The code points that a vertex may have to spell this letter: its own, and the wildcard's."""
    own = NO_LETTER if letter == WILDCARD else ord(letter)
    return own, ord(WILDCARD) if fits_wildcard(letter) else NO_LETTER
