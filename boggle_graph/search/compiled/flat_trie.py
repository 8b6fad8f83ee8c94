"""A trie as arrays, with its nodes in breadth-first order so that siblings lie together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...letters import WILDCARD, fits_wildcard
from ...trie import KeyTrie
from ..flat_graph import Indices, code_points

# A node's mask has a bit for each child's letter: one each for the alphabet's first 61, and SHARED
# for the rest. A letter that no word has tests MISSING, which is never set. A wildcard tests ANY.
SHARED, MISSING, ANY = 61, 62, 63


class FlatTrie(NamedTuple):
    """Node 0 is the root."""

    alphabet: Indices
    """The code points in use, sorted."""
    rows: NDArray[np.uint64]
    """Each node's mask and first child, side by side so that one fetch brings both."""
    letter: Indices
    fits_wildcard: NDArray[np.bool_]
    word: Indices
    """The number of the word that ends at each node, or else the number of words."""
    first_word: Indices
    stop_word: Indices
    node_of_word: Indices
    height: int

    @property
    def mask(self) -> NDArray[np.uint64]:
        return self.rows[:-2:2]

    @property
    def first_child(self) -> NDArray[np.uint64]:
        """The children of node n are `first_child[n]` up to `first_child[n + 1]`."""
        return self.rows[1::2]


def flat_trie(trie: KeyTrie) -> FlatTrie:
    """The arrays of a trie, which keeps them for the next search."""
    return trie.cached("flat", lambda: _flatten(trie.keys))


def mask_bits(trie: FlatTrie, letters: Indices) -> NDArray[np.uint8]:
    """The bit of a node's mask to test for each of a board's letters."""
    table = np.full(max(letters.max(), trie.alphabet.max(), ord(WILDCARD)) + 1, MISSING, np.uint8)
    table[trie.alphabet] = np.minimum(np.arange(len(trie.alphabet)), SHARED)
    table[ord(WILDCARD)] = ANY
    return table[letters]


def wanted_below(trie: FlatTrie, wanted: bytearray) -> NDArray[np.int32]:
    """The number of wanted words at or under each node."""
    before = np.zeros(len(wanted) + 1, np.int32)
    np.cumsum(np.frombuffer(wanted, np.uint8), out=before[1:])
    return before[trie.stop_word] - before[trie.first_word]


def _flatten(keys: list[str]) -> FlatTrie:
    lengths = np.fromiter(map(len, keys), np.int32, len(keys))
    parent, letter, first_word, stop_word, word = _nodes(keys, lengths)
    alphabet = np.unique(letter[1:])
    rank = np.searchsorted(alphabet, letter).astype(np.uint32)
    fits = np.array([fits_wildcard(chr(point)) for point in alphabet.tolist()])[rank]

    rows = np.zeros((len(letter) + 1, 2), np.uint64)
    rows[:, 1] = 1 + np.searchsorted(parent[1:], np.arange(len(rows), dtype=np.uint32))
    bit_of_rank = [1 << min(n, SHARED) | 1 << ANY for n in range(len(alphabet))]
    np.bitwise_or.at(rows[:, 0], parent[1:], np.array(bit_of_rank, np.uint64)[rank[1:]])

    node_of_word = np.empty(len(keys) + 1, np.uint32)
    node_of_word[word] = np.arange(len(word), dtype=np.uint32)
    words = word, first_word, stop_word, node_of_word[:-1]
    return FlatTrie(alphabet, rows.ravel(), letter, fits, *words, int(lengths.max()))


def _nodes(keys: list[str], lengths: NDArray[np.int32]) -> Indices:
    """Five rows: each node's parent, letter, first word, stop word, and the word ending there."""
    text = code_points("".join(keys))
    offsets = np.cumsum(lengths, dtype=np.int32) - lengths
    levels = [np.array([[0], [0], [0], [len(keys)], [len(keys)]], np.uint32)]
    words, parents = np.arange(len(keys), dtype=np.int32), np.zeros(len(keys), np.int32)
    count = 1
    while len(words):
        # One level a round. A word adds a node unless the word before has its parent and letter.
        letters = text[offsets[words] + len(levels) - 1]
        begins = np.ones(len(words), bool)
        begins[1:] = (letters[1:] != letters[:-1]) | (parents[1:] != parents[:-1])
        longer = lengths[words] > len(levels)
        first, last = words[begins], words[np.roll(begins, -1)]
        ending = np.where(longer[begins], len(keys), first)
        levels.append(np.array([parents[begins], letters[begins], first, last + 1, ending], "u4"))
        words, parents = words[longer], (count - 1 + np.cumsum(begins, dtype=np.int32))[longer]
        count += len(first)
    return np.concatenate(levels, axis=1)
