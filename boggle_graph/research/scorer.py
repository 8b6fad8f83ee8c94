"""Scoring boards: with the small-board kernel where it applies, and otherwise by a search."""

import hashlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from functools import cache, cached_property, lru_cache, reduce
from itertools import compress
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..board.graph import Graph
from ..board.grid import Neighbours
from ..errors import BoardError
from ..letters import WILDCARD, count_letters, fits_wildcard, is_mark
from ..runtime import jit
from ..runtime.clock import Clock
from ..scoring import Rules, points_function
from ..search import count_matches, find_words
from ..search.best import total_points
from ..search.flat.arrays import MatchArrays
from ..search.flat.automaton import SHARED, flat_trie
from ..search.query import tile_keys
from ..trie import KeyTrie, key_trie
from ..validation import check_count
from .encode import HOLE, Group
from .kernel import score

Scores = NDArray[np.int64]

COLUMNS = ("score", "words", "matches", "longest")
UNSCORED = -(1 << 63)
MAX_VERTICES = 64
# This is the limit for one call of the kernel, which stores a board's number in 16 bits.
MAX_BOARDS = 4096
_QUEUE_LENGTH = 1 << 20
# This limit on a word's points prevents a board's total from overflowing.
_MAX_POINTS = 1 << 40
# The first use of newly allocated memory is slow, so the kernel's large arrays are reused.
_spare_queues: list[list[NDArray[Any]]] = []


def score_board(
    G: Graph | str, words: Iterable[str], rules: Rules = "classic", **options: Any
) -> int:
    """The points for all the words on a board, each counted once.

    Parameters
    ----------
    G : networkx graph or str
        A board, or its text.
    words : Trie or iterable of str
    rules : str, TileRules, dict, list or callable
        As for `score_match`. Under tile rules each word scores by its best path.
    **options
        As for `find_words`. For text, also `moves`, `periodic`, `qu` and `shape`.

    Returns
    -------
    int

    Raises
    ------
    BoardError
        If `G` is not a board, or a node has no tile.
    SearchTimeout
        If a `timeout` is given, and runs out.

    See Also
    --------
    best_matches, score_boards

    Examples
    --------
    >>> score_board("ct/sa", ["at", "cat", "cats", "dog"])
    2
    """
    return total_points(G, words, rules, **options)


class Detail(IntEnum):
    """How much to count. Each level includes those before it."""

    SCORES, WORDS, CELLS = range(3)


class BoardCounts:
    """What has been counted on some boards."""

    def __init__(self, boards: int, detail: Detail) -> None:
        self.detail = detail
        self.table = np.full((boards, len(COLUMNS) if detail else 1), UNSCORED)
        """A row for each board: its score, or with more detail all the `COLUMNS`."""
        self.words: list[tuple[Any, Any]] = []
        """Each pair has an array of word numbers, and how many boards hold each of those words."""
        self.cells: Counter[Hashable] = Counter()
        """The number of matches through each node."""
        self.groups: list[Group] = []
        """The encoded boards. They are kept only while some of them may be `UNSCORED`."""

    @property
    def scores(self) -> Scores:
        return self.table[:, 0]


class Scorer:
    """Words with their points. A scorer can be pickled for a worker, even if the rules cannot."""

    def __init__(self, trie: KeyTrie, points: Scores) -> None:
        self.trie, self.points = trie, points
        self._tables_for = lru_cache(32)(self._board_tables)
        self._bits_of_face = cache(self._face_bits)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorer, (self.trie, self.points)

    @cached_property
    def digest(self) -> str:
        """A hash that is equal for scorers that give the same points to the same spellings."""
        earning = self.points[self.points != 0].tolist()
        words = list(compress(self.trie.spellings, self.points.tolist()))
        return hashlib.sha256(ascii((words, earning)).encode()).hexdigest()

    def key_of(self, face: str) -> str:
        """A face as the trie spells it, with one character for each letter."""
        return face and tile_keys({face}, self.trie)[1][face]

    def by_kernel(
        self,
        group: Group,
        counts: BoardCounts,
        clock: Clock,
        engine: str = "auto",
        keep: Callable[[slice, MatchArrays], None] | None = None,
    ) -> None:
        """Score a group of boards. Any board that the kernel cannot handle stays `UNSCORED`.

        If `keep` is given, a board's score is its number of matches. After each call of the kernel,
        `keep` receives the slice of the group that was processed, and the matches on those boards.

        It raises `OutOfTime` soon after the `clock` runs out or is stopped.
        """
        if engine == "python" or (engine == "auto" and not jit.has_numba()):
            return
        if not self.trie or not 0 < len(group.topology.nodes) <= MAX_VERTICES:
            return
        links, points, word = self._nodes
        codes = np.array(group.codes, np.uint32, order="C")
        faces, grid = self._tables_for(tuple(group.faces), group.topology.neighbours)
        trie = links, points, self._lengths if counts.detail else np.zeros(0, np.int32), word

        vertices = np.zeros(MAX_VERTICES, links.dtype), np.zeros(MAX_VERTICES, np.uint64)
        queues, last_board = _take_queues(), np.full(len(points), -1, np.int16)
        scratch = *vertices, *queues, last_board

        table = counts.table[group.places]
        boards_with = np.zeros(len(points) if counts.detail else 0, np.int16)
        through = np.zeros(len(grid) if counts.detail == Detail.CELLS else 0, np.int64)
        arrays = codes, faces, grid, trie, scratch, (table, boards_with, through)
        done = 0
        while done < len(codes):
            clock.check()
            rows = _QUEUE_LENGTH if keep else 0
            words, lengths, path = (np.empty(size, np.int32) for size in (rows, rows, 6 * rows))
            filled = np.zeros(2, np.uint64)  # The kernel counts its rows and their nodes here.
            out = words, lengths, path, filled
            if not (compiled := score.compile(done, *arrays, out, clock=clock, engine=engine)):
                return
            boards = slice(done, compiled(done, *arrays, out))
            done = boards.stop
            counts.table[group.places[boards]] = table[boards]
            if keep:
                keep(
                    boards, MatchArrays(words[: filled[0]], lengths[: filled[0]], path[: filled[1]])
                )
        _spare_queues.append(queues)

        if counts.detail:
            seen = np.flatnonzero(boards_with != 0)
            counts.words.append((word[seen], boards_with[seen]))
        if counts.detail == Detail.CELLS:
            has_tile = np.array([face != HOLE for face in group.faces])[codes].any(axis=0)
            for cell in np.flatnonzero(has_tile).tolist():
                counts.cells[group.topology.nodes[cell]] += int(through[cell])

    def by_search(
        self, group: Group, i: int, counts: BoardCounts, engine: str, timeout: float | None = None
    ) -> None:
        """Count board `i` of a group with the ordinary search, which takes any board."""
        G, words = group.graph(i), self._words_with_points
        engine = "python" if engine == "python" else "auto"
        options: dict[str, Any] = dict(engine=engine, timeout=timeout, progress=False)
        if counts.detail == Detail.SCORES:
            paths = Counter(find_words(G, words, **options))
        else:
            paths = count_matches(G, words, **options)
        if counts.detail == Detail.CELLS:
            through = count_matches(G, words, by="node", **options)
            counts.cells.update({group.topology.nodes[cell]: through[cell] for cell in G})
        numbers = np.array([self._number_of[word] for word in paths], np.intp)
        counts.scores[group.places[i]] = self.points[numbers].sum()
        if counts.detail:
            longest = max(map(count_letters, paths), default=0)
            counts.table[group.places[i], 1:] = len(paths), paths.total(), longest
            counts.words.append((numbers, 1))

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
        """Each letter's bit in a node's mask, or -1 if it has none. A wildcard has all of them."""
        alphabet = map(chr, flat_trie(self.trie).alphabet.tolist())
        bits = {letter: 1 << rank if rank < SHARED else -1 for rank, letter in enumerate(alphabet)}
        wild = reduce(or_, (bit for letter, bit in bits.items() if fits_wildcard(letter)), 0)
        return bits | {WILDCARD: wild}

    @cached_property
    def _nodes(self) -> tuple[NDArray[Any], Scores, NDArray[Any]]:
        """The trie as the kernel reads it: each node's links, its points, and its word's number.

        Each node has two numbers as its links. The first is a bit mask of its children's letters.
        The second is twice the number of its first child, plus 1 if a word that earns points ends
        at the node.
        """
        flat = flat_trie(self.trie)
        word = np.minimum(flat.arrays.word, len(self.points))
        points = np.append(self.points, 0)[word]
        letters = flat.arrays.mask & (1 << SHARED) - 1
        links = np.stack([letters, flat.arrays.first_move << 1 | (points != 0)], axis=1)
        width = np.uint32 if len(flat.alphabet) <= 32 else np.uint64
        return links.astype(width).ravel(), points, word.astype(np.int32)

    @cached_property
    def _lengths(self) -> NDArray[np.int32]:
        """The number of letters in the word at each node."""
        return np.array([*map(count_letters, self.trie), 0], np.int32).take(self._nodes[2])

    def _board_tables(self, faces: Iterable[str], neighbours: Neighbours) -> tuple[Any, Any]:
        """Make the kernel's arguments `faces` and `grid`.

        `faces` has the length and the letters of each face. `grid` has a bit mask of the neighbours
        of each cell.
        """
        bits = list(map(self._bits_of_face, faces))
        lengths = np.array(list(map(len, bits)), np.int64)
        width = lengths.max()
        letters = np.array([row + [0] * (width - len(row)) for row in bits], self._nodes[0].dtype)
        grid = np.array([sum(1 << cell for cell in cells) for cells in neighbours], np.uint64)
        return (lengths, letters), grid

    def _face_bits(self, face: str) -> list[int]:
        """Return a bit mask for each letter of a face, or [] if the kernel cannot handle it."""
        if face == HOLE:
            return [0]
        try:
            key = self.key_of(face)
        except BoardError:
            return []  # The search will raise this error again, if some board has the face.
        bits = [self._bit_of.get(letter, 0) for letter in key]
        return [] if is_mark(face[0]) or -1 in bits or len(bits) >= MAX_VERTICES else bits


def _take_queues() -> list[NDArray[Any]]:
    """Return the kernel's three large arrays, reusing spare ones if there are any.

    They hold the queue of paths, the trie node of each match, and the last step of each match.
    """
    try:
        return _spare_queues.pop()
    except IndexError:
        sizes = (4 * _QUEUE_LENGTH, "u8"), (_QUEUE_LENGTH, "u4"), (_QUEUE_LENGTH, "u4")
        return [np.empty(*size) for size in sizes]


def scorer_for(
    words: Iterable[str], rules: Rules, min_length: int = 1, max_length: int | None = None
) -> Scorer:
    """The scorer for these words and rules. If the rules have a name, the trie caches it."""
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
