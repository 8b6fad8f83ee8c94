"""Scoring groups of boards: with the compiled scorer where it applies, and else by a search."""

from functools import cache, cached_property, partial, reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import BoardError
from ..letters import WILDCARD, fits_wildcard, is_mark
from ..scoring import Rules, points_function
from ..search import find_words, jit
from ..search.clock import Clock
from ..search.compiled.flat_trie import SHARED, flat_trie
from ..search.query import tile_keys
from ..trie import KeyTrie
from .encode import HOLE, Group

Scores = NDArray[np.int64]

UNSCORED = -(1 << 63)
MAX_VERTICES = 64
_QUEUE_LENGTH = 1 << 20
_MAX_POINTS = 1 << 40  # So that no board's total can overflow.


class Scorer:
    """Words with their points. Unlike a user's rules, it can be pickled and sent to a worker."""

    def __init__(self, trie: KeyTrie, points: Scores) -> None:
        self.trie, self.points = trie, points
        self._bits_of_face = cache(self._face_bits)
        self._is_compiled = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorer, (self.trie, self.points)

    def by_kernel(self, group: Group, engine: str, clock: Clock | None = None) -> Scores:
        """The scores, with UNSCORED for large boards and rare letters, or if numba fails."""
        if engine != "python" and self.trie and 0 < len(group.neighbours) <= MAX_VERTICES:
            if not self._is_compiled:
                first_call = partial(self._run, group._replace(codes=group.codes[:0]))
                compiled = jit.try_compiled(first_call, engine, clock or Clock(None))
                self._is_compiled = compiled is not None
            if self._is_compiled and len(group.codes):
                return self._run(group)
        return np.full(len(group.codes), UNSCORED)

    def by_search(self, group: Group, i: int, engine: str, timeout: float | None = None) -> int:
        """The score of any one board."""
        engine = "python" if engine == "python" else "auto"
        words = find_words(group.graph(i), self.trie, engine=engine, timeout=timeout)
        return sum(map(self._points_of.__getitem__, words))

    def _run(self, group: Group) -> Scores:
        from .kernel import score

        codes = np.array(group.codes, np.uint32, order="C")
        scores = np.full(len(codes), UNSCORED)
        grid = np.array([sum(1 << cell for cell in near) for near in group.neighbours], np.uint64)
        nodes, points = self._nodes
        faces = list(map(self._bits_of_face, group.faces))
        lengths = np.array(list(map(len, faces)), np.int64)
        width = max(map(len, faces))
        letters = np.array([bits + [0] * (width - len(bits)) for bits in faces], nodes.dtype)
        scratch = (
            np.zeros(MAX_VERTICES, nodes.dtype),
            np.zeros(MAX_VERTICES, np.uint64),
            np.empty(4 * _QUEUE_LENGTH, np.uint64),
            np.empty(_QUEUE_LENGTH, np.uint32),
            np.full(len(points), -1, np.int16),  # A chunk has too few boards to overflow this.
        )
        score(codes, (lengths, letters), grid, (nodes, points), scratch, scores)
        return scores

    @cached_property
    def _points_of(self) -> dict[str, int]:
        return dict(zip(self.trie, self.points.tolist(), strict=True))

    @cached_property
    def _bit_of(self) -> dict[str, int]:
        """The bits of a node's mask that a tile's letter matches, or -1 if they do not fit."""
        alphabet = map(chr, flat_trie(self.trie).alphabet.tolist())
        bits = {letter: 1 << rank if rank < SHARED else -1 for rank, letter in enumerate(alphabet)}
        wild = reduce(or_, (bit for letter, bit in bits.items() if fits_wildcard(letter)), 0)
        return bits | {WILDCARD: wild}

    @cached_property
    def _nodes(self) -> tuple[NDArray[Any], Scores]:
        """Each node's letters, then its first child and whether it scores; and its points."""
        flat = flat_trie(self.trie)
        points = np.append(self.points, 0)[flat.word]
        letters = flat.mask & np.uint64((1 << SHARED) - 1)
        nodes = np.stack([letters, flat.first_child[:-1] << 1 | (points != 0)], axis=1)
        return nodes.astype(np.uint32 if len(flat.alphabet) <= 32 else np.uint64).ravel(), points

    def _face_bits(self, face: str) -> list[int]:
        """The letters of a face as bits, or none if the kernel cannot take it."""
        if face == HOLE:
            return [0]
        try:
            key = tile_keys({face}, self.trie)[1][face]
        except BoardError:
            return []  # The search reports it, for a board that has the face.
        bits = [self._bit_of.get(letter, 0) for letter in key]
        return [] if is_mark(face[0]) or -1 in bits or len(bits) >= MAX_VERTICES else bits


def scorer_for(trie: KeyTrie, rules: Rules) -> Scorer:
    """The scorer for these words and rules; the trie keeps those for named rules."""
    points_for = points_function(rules)

    def build() -> Scorer:
        points = list(map(points_for, trie))
        if max(map(abs, points), default=0) > _MAX_POINTS:
            raise ValueError(f"a word may score at most {_MAX_POINTS:,} points in a batch")
        return Scorer(trie, np.array(points, np.int64))

    return trie.cached(("scorer", rules), build) if isinstance(rules, str) else build()
