"""The board as the word-by-word reasoning sees it."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from ...letters import WILDCARD, fits_wildcard
from ..flat_graph import FlatGraph, Indices, edge_tails

T = TypeVar("T")
Layer: TypeAlias = frozenset[int]
"""The vertices that may hold one position of a word."""

_MEMO_VERTICES = 4_000_000


class Edges(NamedTuple):
    """A graph's edges in one direction, laid out as in `FlatGraph`."""

    offsets: Indices
    targets: Indices


class Terrain:
    """A flat graph, with look-ups that are built when first needed and shared by all words."""

    def __init__(self, graph: FlatGraph) -> None:
        self.graph = graph
        self.letters: list[str] = list(map(chr, graph.letters.tolist()))
        self.supply = Counter(self.letters)
        self.wildcards = self.supply.pop(WILDCARD, 0)
        self._tails = edge_tails(graph)
        self._holders: dict[tuple[str, bool, bool], Layer] = {}
        self._memo: dict[Hashable, Any] = {}
        self._memo_size = 0

    def rules_out(self, word: str) -> bool:
        """Whether the board has too few of some letters, or never has two of them side by side."""
        short = sum(max(n - self.supply[letter], 0) for letter, n in Counter(word).items())
        if short > self.wildcards:
            return True
        return not all(map(self._touch, set(pairwise(word))))

    def layers(self, word: str, is_whole: bool = True) -> list[Layer]:
        """For each position, the vertices with its letter. A piece may begin and end anywhere."""
        layers = [self._holding(letter, False, False) for letter in word]
        if is_whole:
            layers[0] = self._holding(word[0], True, len(word) == 1)
            layers[-1] = self._holding(word[-1], len(word) == 1, True)
        return layers

    def rarest(self, word: str) -> int:
        """The number of vertices that can hold the word's rarest letter."""
        return min(map(self.supply.__getitem__, set(word))) + self.wildcards

    def remember(self, key: Hashable, build: Callable[[], T], size: Callable[[T], int]) -> T:
        """Share a result between words, since those that stall a search tend to be alike."""
        if key not in self._memo:
            value = build()
            if self._memo_size > _MEMO_VERTICES:
                self._memo, self._memo_size = {}, 0
            self._memo[key] = value
            self._memo_size += size(value) + 20
        result: T = self._memo[key]
        return result

    def shared(self, layer: Layer) -> Layer:
        """One object for equal sets, so that as keys they compare at once."""
        return self.remember(layer, lambda: layer, len)

    @cached_property
    def forward(self) -> Edges:
        return Edges(self.graph.offsets, self.graph.targets)

    @cached_property
    def backward(self) -> Edges:
        order = np.argsort(self.graph.targets, kind="stable")
        offsets = np.searchsorted(self.graph.targets[order], np.arange(len(self.letters) + 1))
        return Edges(offsets.astype(np.uint32), self._tails[order])

    @cached_property
    def successors(self) -> list[list[int]]:
        return _as_lists(self.forward)

    @cached_property
    def predecessors(self) -> list[list[int]]:
        return _as_lists(self.backward)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        points = self.graph.letters.astype(np.int64)
        codes = np.sort(points[self._tails] << 32 | points[self.graph.targets])
        distinct = codes[np.flatnonzero(np.diff(codes, prepend=-1))].tolist()
        return {(chr(code >> 32), chr(code & 0xFFFFFFFF)) for code in distinct}

    def _touch(self, pair: tuple[str, str]) -> bool:
        options = (pair, (pair[0], WILDCARD), (WILDCARD, pair[1]), (WILDCARD, WILDCARD))
        return not self._pairs.isdisjoint(options)

    def _holding(self, letter: str, is_first: bool, is_last: bool) -> Layer:
        key = letter, is_first, is_last
        if key not in self._holders:
            graph = self.graph
            fits = graph.letters == (ord(letter) if letter != WILDCARD else -1)
            if fits_wildcard(letter):
                fits |= graph.letters == ord(WILDCARD)
            if is_last:
                fits &= graph.ends_cell >= 0
            vertices = graph.starts[fits[graph.starts]] if is_first else np.flatnonzero(fits)
            self._holders[key] = self.shared(frozenset(vertices.tolist()))
        return self._holders[key]


def _as_lists(edges: Edges) -> list[list[int]]:
    targets = edges.targets.tolist()
    return [targets[low:high] for low, high in pairwise(edges.offsets.tolist())]
