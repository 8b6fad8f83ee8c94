"""Scoring groups of boards: with the compiled scorer where it applies, and else by a search."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable
from enum import IntEnum
from functools import cache, cached_property, reduce
from itertools import compress
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import BoardError
from ..letters import WILDCARD, count_letters, fits_wildcard, is_mark
from ..runtime import jit
from ..runtime.clock import Clock
from ..scoring import Rules, points_function
from ..search import count_matches, find_matches, find_words
from ..search.compiled.flat_trie import SHARED, flat_trie
from ..search.query import tile_keys
from ..trie import KeyTrie, key_trie
from ..validation import check_count
from .encode import HOLE, Group
from .kernel import score

Scores = NDArray[np.int64]

COLUMNS = ("score", "words", "matches", "longest")
UNSCORED = -(1 << 63)
MAX_VERTICES = 64
MAX_BOARDS = 4096  # For one call of the kernel, which numbers and counts them in 16 bits.
_QUEUE_LENGTH = 1 << 20
_MAX_POINTS = 1 << 40  # So that no board's total can overflow.
# Fresh memory is slow to touch, so each call of the kernel leaves its queues for the next.
_spare_queues: list[list[NDArray[Any]]] = []


class Detail(IntEnum):
    """How much to count. Each level includes those before it."""

    SCORES, WORDS, CELLS = range(3)


class Tally:
    """What has been counted on some boards."""

    def __init__(self, boards: int, detail: Detail) -> None:
        self.detail = detail
        self.table = np.full((boards, len(COLUMNS) if detail else 1), UNSCORED)
        """A row for each board: its score, or with more detail all the `COLUMNS`."""
        self.words: list[tuple[Any, Any]] = []
        """Pairs of arrays: the numbers of distinct words, and how many boards hold each."""
        self.cells: Counter[Hashable] = Counter()
        """The matches through each node."""

    @property
    def scores(self) -> Scores:
        return self.table[:, 0]


class _Nodes(NamedTuple):
    """The trie as the kernel reads it."""

    links: NDArray[Any]
    """Two numbers a node: a mask of its children's letters, and `2 * first_child + scores`."""
    points: Scores
    word: NDArray[Any]
    """The number of the word that ends at each node, or -1."""


class Scorer:
    """Words with their points. Unlike a user's rules, it can be pickled and sent to a worker."""

    def __init__(self, trie: KeyTrie, points: Scores) -> None:
        self.trie, self.points = trie, points
        self._bits_of_face = cache(self._face_bits)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorer, (self.trie, self.points)

    @cached_property
    def digest(self) -> str:
        """The same for two scorers that give the same points to the same spellings."""
        earning = self.points[self.points != 0].tolist()
        words = list(compress(self.trie.spellings, self.points.tolist()))
        return hashlib.sha256(ascii((words, earning)).encode()).hexdigest()

    def by_kernel(self, group: Group, tally: Tally, clock: Clock, engine: str = "auto") -> None:
        """Count a group of boards. Those that the kernel cannot take stay UNSCORED.

        It raises `OutOfTime` soon after the `clock` runs out or is stopped.
        """
        if engine == "python" or (engine == "auto" and not jit.has_numba()):
            return
        if not self.trie or not 0 < len(group.topology.nodes) <= MAX_VERTICES:
            return
        links, points, word = self._nodes
        codes = np.array(group.codes, np.uint32, order="C")
        near = group.topology.neighbours
        grid = np.array([sum(1 << cell for cell in cells) for cells in near], np.uint64)
        trie = links, points, self._lengths if tally.detail else np.zeros(0, np.int32)

        vertices = np.zeros(MAX_VERTICES, links.dtype), np.zeros(MAX_VERTICES, np.uint64)
        queues, last_board = _take_queues(), np.full(len(points), -1, np.int16)
        scratch = *vertices, *queues, last_board

        table = tally.table[group.places]
        boards_with = np.zeros(len(points) if tally.detail else 0, np.int16)
        through = np.zeros(len(grid) if tally.detail == Detail.CELLS else 0, np.int64)
        arrays = codes, self._face_tables(group), grid, trie, scratch, (table, boards_with, through)
        done, compiled = 0, score.compile(0, *arrays, clock=clock, engine=engine)
        if not compiled:
            return
        while (done := compiled(done, *arrays)) < len(codes):
            clock.check()
        _spare_queues.append(queues)

        tally.table[group.places] = table
        if tally.detail:
            seen = np.flatnonzero(boards_with != 0)
            tally.words.append((word[seen], boards_with[seen]))
        if tally.detail == Detail.CELLS:
            has_tile = np.array([face != HOLE for face in group.faces])[codes].any(axis=0)
            for cell in np.flatnonzero(has_tile).tolist():
                tally.cells[group.topology.nodes[cell]] += int(through[cell])

    def by_search(
        self, group: Group, i: int, tally: Tally, engine: str, timeout: float | None = None
    ) -> None:
        """Count board `i` of a group with the ordinary search, which takes any board."""
        G, words = group.graph(i), self._words_with_points
        engine = "python" if engine == "python" else "auto"
        if not tally.detail:
            found = find_words(G, words, engine=engine, timeout=timeout, progress=False)
            tally.table[group.places[i]] = self.points[[self._number_of[w] for w in found]].sum()
            return
        if tally.detail == Detail.WORDS:
            paths = count_matches(G, words, engine=engine, timeout=timeout, progress=False)
        else:
            paths, through = Counter(), Counter(dict.fromkeys(G, 0))
            for match in find_matches(G, words, engine=engine, timeout=timeout, progress=False):
                paths[match.word] += 1
                through.update(match.path)
            tally.cells.update({group.topology.nodes[cell]: n for cell, n in through.items()})
        numbers = np.array([self._number_of[word] for word in paths], np.intp)
        longest = max(map(count_letters, paths), default=0)
        points = self.points[numbers].sum()
        tally.table[group.places[i]] = points, len(paths), paths.total(), longest
        tally.words.append((numbers, 1))

    @cached_property
    def _number_of(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.trie)}

    @cached_property
    def _words_with_points(self) -> KeyTrie:
        trie, scores = self.trie, (self.points != 0).tolist()
        keys, spellings = list(compress(trie.keys, scores)), list(compress(trie, scores))
        return KeyTrie(keys, spellings, trie.fold, trie.codes)

    @cached_property
    def _bit_of(self) -> dict[str, int]:
        """Each letter's bit in a node's mask, or -1 if it has none. A wildcard has many bits."""
        alphabet = map(chr, flat_trie(self.trie).alphabet.tolist())
        bits = {letter: 1 << rank if rank < SHARED else -1 for rank, letter in enumerate(alphabet)}
        wild = reduce(or_, (bit for letter, bit in bits.items() if fits_wildcard(letter)), 0)
        return bits | {WILDCARD: wild}

    @cached_property
    def _nodes(self) -> _Nodes:
        flat = flat_trie(self.trie)
        points = np.append(self.points, 0)[flat.word]
        letters = flat.mask & np.uint64((1 << SHARED) - 1)
        links = np.stack([letters, flat.first_child[:-1] << 1 | (points != 0)], axis=1)
        width = np.uint32 if len(flat.alphabet) <= 32 else np.uint64
        return _Nodes(links.astype(width).ravel(), points, flat.word)

    @cached_property
    def _lengths(self) -> NDArray[np.int32]:
        """The number of letters in the word at each node."""
        return np.array([*map(count_letters, self.trie), 0], np.int32).take(self._nodes.word)

    def _face_tables(self, group: Group) -> tuple[NDArray[Any], NDArray[Any]]:
        """Each face's length, and its letters as bits."""
        faces = list(map(self._bits_of_face, group.faces))
        width = max(map(len, faces))
        letters = [bits + [0] * (width - len(bits)) for bits in faces]
        return np.array(list(map(len, faces)), np.int64), np.array(letters, self._nodes.links.dtype)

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


def _take_queues() -> list[NDArray[Any]]:
    """The kernel's large arrays: the open paths, and each match's node and free vertices."""
    try:
        return _spare_queues.pop()
    except IndexError:
        sizes = (4 * _QUEUE_LENGTH, "u8"), (_QUEUE_LENGTH, "u4"), (_QUEUE_LENGTH, "u8")
        return [np.empty(*size) for size in sizes]


def scorer_for(
    words: Iterable[str], rules: Rules, min_length: int = 1, max_length: int | None = None
) -> Scorer:
    """The scorer for these words and rules; the trie keeps those for named rules."""
    check_count("min_length", min_length)
    if max_length is not None:
        check_count("max_length", max_length, least=min_length)
    trie, points_for = key_trie(words).of_lengths(min_length, max_length), points_function(rules)

    def build() -> Scorer:
        points = list(map(points_for, trie))
        if max(map(abs, points), default=0) > _MAX_POINTS:
            raise ValueError(f"a word may score at most {_MAX_POINTS:,} points here")
        return Scorer(trie, np.array(points, np.int64))

    return trie.cached(("scorer", rules), build) if isinstance(rules, str) else build()
