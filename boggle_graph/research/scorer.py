"""The words and their points, in the forms that the small-board kernel and the search need."""

import hashlib
from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import BoardError
from ..letters import WILDCARD, count_letters, fits_wildcard, is_mark
from ..scoring import Rules, points_function
from ..search.flat.automaton import SHARED, flat_trie
from ..search.query import tile_keys
from ..trie import KeyTrie, key_trie
from ..validation import check_count
from .kernel import MAX_VERTICES

Scores = NDArray[np.int64]

# This limit on a word's points prevents a board's total from overflowing.
_MAX_POINTS = 1 << 40


class Scorer:
    """Words with their points. A scorer can be pickled for a worker, even if the rules cannot."""

    def __init__(self, trie: KeyTrie, points: Scores) -> None:
        self.trie, self.points = trie, points
        self.face_arrays = lru_cache(32)(self._face_arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorer, (self.trie, self.points)

    def key_of(self, face: str) -> str:
        """A face as the trie spells it, with one character for each letter."""
        return face and tile_keys({face}, self.trie)[1][face]

    @cached_property
    def number_of(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.trie)}

    @cached_property
    def earning_words(self) -> KeyTrie:
        """Only the words whose points are not 0."""
        return self.trie.where(self.points.tolist())

    @cached_property
    def digest(self) -> str:
        """A hash that is equal for scorers that give the same points to the same spellings."""
        earning = self.earning_words.spellings, self.points[self.points != 0].tolist()
        return hashlib.sha256(ascii(earning).encode()).hexdigest()

    @cached_property
    def nodes(self) -> tuple[NDArray[Any], Scores, NDArray[Any]]:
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
    def lengths(self) -> NDArray[np.int32]:
        """The number of letters in the word at each node."""
        return np.array([*map(count_letters, self.trie), 0], np.int32).take(self.nodes[2])

    def _face_arrays(self, faces: Iterable[str]) -> tuple[Any, Any]:
        """Make the kernel's argument `faces`: the length and the letters of each face."""
        bits = list(map(self._face_bits, faces))
        lengths = np.array(list(map(len, bits)), np.int64)
        width = lengths.max()
        letters = [row + [0] * (width - len(row)) for row in bits]
        return lengths, np.array(letters, self.nodes[0].dtype)

    def _face_bits(self, face: str) -> list[int]:
        """Return a bit mask for each letter of a face, or [] if the kernel cannot handle it."""
        if not face:  # A hole is like a letter that is in no word.
            return [0]
        try:
            bits = [self._bit_of.get(letter, 0) for letter in self.key_of(face)]
        except BoardError:
            return []  # The search will raise this error again, if some board has the face.
        return [] if is_mark(face[0]) or -1 in bits or len(bits) >= MAX_VERTICES else bits

    @cached_property
    def _bit_of(self) -> dict[str, int]:
        """Each letter's bit in a node's mask, or -1 if it has none. A wildcard has all of them."""
        alphabet = map(chr, flat_trie(self.trie).alphabet.tolist())
        bits = {letter: 1 << rank if rank < SHARED else -1 for rank, letter in enumerate(alphabet)}
        wild = reduce(or_, (bit for letter, bit in bits.items() if fits_wildcard(letter)), 0)
        return bits | {WILDCARD: wild}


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
