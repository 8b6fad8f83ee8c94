"""A trie as arrays, with its nodes in breadth-first order so that siblings lie together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...letters import WILDCARD, fits_wildcard
from ...trie import Trie
from ..flat_graph import Indices, code_points

# A node's mask has a bit for each child's letter. The alphabet's first letters have a bit each,
# and the rest share one. No node has the bit MISSING; every parent has the bit ANY.
SHARED, MISSING, ANY = 61, 62, 63


class FlatTrie(NamedTuple):
    """Node 0 is the root."""

    alphabet: Indices
    """The code points in use, sorted."""
    mask: NDArray[np.uint64]
    first_child: Indices
    """The children of node n are `first_child[n]` up to `first_child[n + 1]`."""
    letter: Indices
    fits_wildcard: NDArray[np.bool_]
    word: Indices
    """The number of the word that ends at each node, or else the number of words."""
    first_word: Indices
    stop_word: Indices
    height: int


def flat_trie(trie: Trie) -> FlatTrie:
    """The arrays of a trie, which keeps them for the next search."""
    return trie._derive("flat", lambda: _flatten(trie._keys))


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
    text = code_points("".join(keys))
    lengths = np.fromiter(map(len, keys), np.int64, len(keys))
    offsets = np.cumsum(lengths) - lengths
    # A level at a time: a word begins a node if its parent or its letter differs from those of
    # the word before it.
    levels = [(np.array([0]), np.array([0]), np.array([0]), np.array([len(keys)]))]
    depths = [np.array([0])]
    words, parents, count = np.arange(len(keys)), np.zeros(len(keys), np.int64), 1
    height = int(lengths.max())
    for depth in range(height):
        letters = text[offsets[words] + depth]
        begins = np.ones(len(words), bool)
        begins[1:] = (letters[1:] != letters[:-1]) | (parents[1:] != parents[:-1])
        at = np.flatnonzero(begins)
        last = np.append(at[1:], len(words)) - 1
        levels.append((parents[at], letters[at], words[at], words[last] + 1))
        depths.append(np.full(len(at), depth + 1))
        longer = lengths[words] > depth + 1
        words, parents = words[longer], (count - 1 + np.cumsum(begins))[longer]
        count += len(at)
    parent, letter, first_word, stop_word = (
        np.concatenate(column).astype(np.uint32) for column in zip(*levels, strict=True)
    )

    alphabet = np.flatnonzero(np.bincount(letter[1:])).astype(np.uint32)
    rank = np.searchsorted(alphabet, letter)
    bits = np.uint64(1) << np.minimum(rank, SHARED).astype(np.uint64) | np.uint64(1 << ANY)
    children = np.bincount(parent[1:], minlength=count)
    first_child = np.concatenate([[1], 1 + np.cumsum(children)])
    mask = np.zeros(count, np.uint64)
    mask[children > 0] = np.bitwise_or.reduceat(bits, first_child[:-1][children > 0])
    fits = np.array([fits_wildcard(chr(point)) for point in alphabet.tolist()])[rank]
    word = np.where(lengths[first_word] == np.concatenate(depths), first_word, len(keys))
    return FlatTrie(
        alphabet,
        mask,
        first_child.astype(np.uint32),
        letter,
        fits,
        word.astype(np.uint32),
        first_word,
        stop_word,
        height,
    )
