"""Scoring groups of boards: with the compiled scorer where it applies, and else by a search."""

import threading
from functools import cached_property, reduce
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

MAX_VERTICES = 64
_QUEUE_LENGTH = 1 << 20
_STEPS_PER_CALL = 20_000_000
_MAX_POINTS = 1 << 40  # So that no board's total can overflow.


class Scorer:
    """Words with their points. Unlike a user's rules, it can be pickled and sent to a worker."""

    def __init__(self, trie: KeyTrie, points: Scores) -> None:
        self.trie, self.points = trie, points
        self._threads = threading.local()
        self._faces: dict[str, list[int] | None] = {HOLE: [0]}
        self._kernel: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorer, (self.trie, self.points)

    def load_kernel(self, engine: str, clock: Clock) -> bool:
        """Compile the kernel for these words, if that is still to do. False if numba fails."""

        def first_call() -> Any:
            from .kernel import score

            self._run(score, Group(np.arange(0), np.empty((0, 1)), [HOLE], ((),)))
            return score

        self._kernel = self._kernel or jit.try_compiled(first_call, engine, clock)
        return self._kernel is not None

    def by_kernel(self, group: Group, engine: str) -> tuple[Scores, NDArray[np.bool_]]:
        """The scores, and which boards have one: large boards and rare letters are left out."""
        count, cells = group.codes.shape
        can_take = engine != "python" and self.trie and 0 < cells <= MAX_VERTICES
        if can_take and self.load_kernel(engine, Clock(None)):
            return self._run(self._kernel, group)
        return np.zeros(count, np.int64), np.zeros(count, np.bool_)

    def by_search(self, group: Group, i: int, engine: str, timeout: float | None = None) -> int:
        """The score of any one board."""
        words = find_words(group.graph(i), self.trie, engine=engine, timeout=timeout)
        return sum(map(self._points_of.__getitem__, words))

    def _run(self, kernel: Any, group: Group) -> tuple[Scores, NDArray[np.bool_]]:
        codes = np.array(group.codes, np.uint32, order="C")
        scores, is_scored = np.zeros(len(codes), np.int64), np.zeros(len(codes), np.bool_)
        grid = np.array([sum(1 << cell for cell in near) for near in group.neighbours], np.uint64)
        inputs = self._face_tables(group), grid, self._nodes, self._scratch(), _STEPS_PER_CALL
        done = kernel(codes, *inputs, scores, is_scored)
        while done < len(codes):
            done += kernel(codes[done:], *inputs, scores[done:], is_scored[done:])
        return scores, is_scored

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

    def _face_tables(self, group: Group) -> tuple[NDArray[Any], NDArray[Any]]:
        """Each face's length, or 0 if the kernel cannot take it, and its letters as bits."""
        faces = [self._face_bits(face) or [] for face in group.faces]
        lengths = np.array(list(map(len, faces)), np.int64)
        width = lengths.max(initial=1)
        table = [bits + [0] * (width - len(bits)) for bits in faces]
        return lengths, np.array(table, self._nodes[0].dtype)

    def _face_bits(self, face: str) -> list[int] | None:
        if face not in self._faces:
            bits = None
            if not is_mark(face[0]):
                try:
                    key = tile_keys({face}, self.trie)[1][face]
                    bits = [self._bit_of.get(letter, 0) for letter in key]
                except BoardError:
                    pass  # The search reports it, for a board that has the face.
            self._faces[face] = (
                bits if bits and min(bits) >= 0 and len(bits) < MAX_VERTICES else None
            )
        return self._faces[face]

    def _scratch(self) -> tuple[NDArray[Any], ...]:
        """The kernel's working memory. Each thread has its own."""
        if not hasattr(self._threads, "scratch"):
            nodes, points = self._nodes
            self._threads.scratch = (
                np.zeros(MAX_VERTICES, nodes.dtype),
                np.zeros(MAX_VERTICES, np.uint64),
                np.empty(4 * _QUEUE_LENGTH, np.uint64),
                np.empty(_QUEUE_LENGTH, np.uint32),
                np.zeros(len(points), np.uint16),
                np.zeros(1, np.uint16),
            )
        scratch: tuple[NDArray[Any], ...] = self._threads.scratch
        return scratch


def scorer_for(trie: KeyTrie, rules: Rules) -> Scorer:
    """The scorer for these words and rules; the trie keeps those for named rules."""
    points_for = points_function(rules)

    def build() -> Scorer:
        points = list(map(points_for, trie))
        if max(map(abs, points), default=0) > _MAX_POINTS:
            raise ValueError(f"a word may score at most {_MAX_POINTS:,} points in a batch")
        return Scorer(trie, np.array(points, np.int64))

    return trie.cached(("scorer", rules), build) if isinstance(rules, str) else build()
