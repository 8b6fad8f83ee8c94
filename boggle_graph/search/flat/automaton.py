"""A trie, or any other automaton, as arrays. State 0 is the root."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...letters import WILDCARD, fits_wildcard
from ...runtime.bits import popcount
from ...runtime.jit import Array, helper
from ...trie import KeyTrie, Node
from .graph import NO_INDICES, Indices, code_points

# Each state has a bit mask of the letters for which it has a move. In a trie, each of the first 60
# letters of the alphabet has its own bit, and all other letters use the bit SHARED. A letter that
# is in no word uses the bit MISSING, which is never set. A wildcard uses the bit ANY.
SHARED, MISSING, ANY = 60, 61, 62
UNBUILT = -1
"""The mask of a state whose moves have not been worked out yet."""
NO_WORD = 2**31 - 1
LOW_HALF = 2**32 - 1


class FlatAutomaton(NamedTuple):
    """States, and the *moves* between them. A state's moves are adjacent, sorted by letter."""

    rows: NDArray[np.int64]
    """Two numbers for each state, stored side by side so that one memory access reads both.

    The first number is the state's mask. The low 32 bits of the second are the state's first move.
    Its high 32 bits are the word that ends at the state, or NO_WORD.
    """
    stop_move: Indices
    first_word: Indices
    stop_word: Indices
    """A state leads to the words in `range(first_word, stop_word)`."""
    letter: Indices
    fits_wildcard: NDArray[np.bool_]
    target: Indices
    """The state that each move leads to. It is empty for a trie, where move n leads to state n."""

    @property
    def mask(self) -> NDArray[np.int64]:
        return self.rows[::2]

    @property
    def first_move(self) -> NDArray[np.int64]:
        return self.rows[1::2] & LOW_HALF

    @property
    def word(self) -> NDArray[np.int64]:
        return self.rows[1::2] >> 32


@helper
def moves_for(automaton: Any, state: Any, bit: Any, letter: Any) -> tuple[Any, Any]:
    """The range of a state's moves that read a letter. The letter's bit must be set in the mask."""
    mask, low = automaton.rows[2 * state], automaton.rows[2 * state + 1] & LOW_HALF
    if bit < SHARED and not len(automaton.target):
        low += popcount(mask & ((1 << bit) - 1))
        return low, low + 1
    high = automaton.stop_move[state]
    if bit == ANY:
        return low, high
    low = _bisect(automaton.letter, letter, low, high)
    return low, _bisect(automaton.letter, letter + 1, low, high)


@helper
def _bisect(values: Array, value: Any, low: Any, high: Any) -> Any:
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


class FlatTrie:
    """A whole trie as arrays. Its nodes are in breadth-first order, so siblings are adjacent."""

    def __init__(self, keys: list[str]) -> None:
        lengths = np.fromiter(map(len, keys), np.int32, len(keys))
        parent, letter, first_word, stop_word, word = _trie_nodes(keys, lengths)
        self.height = int(lengths.max())
        self.alphabet = np.unique(letter[1:])
        """The code points in use, sorted."""
        rank = np.searchsorted(self.alphabet, letter)
        fits = np.array([fits_wildcard(chr(point)) for point in self.alphabet.tolist()])[rank]
        first_child = 1 + np.searchsorted(parent[1:], np.arange(len(letter) + 1, dtype=np.uint32))
        rows = np.zeros((len(letter), 2), np.int64)
        rows[:, 1] = word.astype(np.int64) << 32 | first_child[:-1]
        bits = np.int64(1) << np.minimum(rank[1:], SHARED).astype(np.int64) | 1 << ANY
        np.bitwise_or.at(rows[:, 0], parent[1:], bits)
        stop_move = first_child[1:].astype(np.uint32)
        self.arrays = FlatAutomaton(
            rows.ravel(), stop_move, first_word, stop_word, letter, fits, NO_INDICES
        )

    def bits(self, letters: Indices) -> NDArray[np.uint8]:
        """The bit of a mask to test for each of a board's letters."""
        size = max(letters.max(initial=ord(WILDCARD)), self.alphabet.max()) + 1
        table = np.full(size, MISSING, np.uint8)
        table[self.alphabet] = np.minimum(np.arange(len(self.alphabet)), SHARED)
        table[ord(WILDCARD)] = ANY
        return table[letters]

    def build(self, state: int) -> None:
        """Do nothing, because every state of a trie is built already."""


class LazyTable:
    """The states of an automaton that the kernels have reached so far, as arrays.

    A kernel returns when it meets an UNBUILT state. It continues after `build` has added the moves
    of that state.
    """

    def __init__(self, root: Node, alphabet: list[Any]) -> None:
        self._alphabet, self._moves = alphabet, 0
        self.states: list[Node] = []
        self._number: dict[Node, int] = {}
        types = "i8", "u4", "u4", "u4", "u4", "?", "u4"
        self.arrays = FlatAutomaton._make(np.zeros(64, kind) for kind in types)
        self._numbered(root)

    def bits(self, letters: Indices) -> NDArray[np.uint8]:
        """The bit of a mask to test for each letter.

        Letters may share a bit, so a set bit does not prove that there is a move. The test only
        avoids most of the look-ups that would fail.
        """
        return (letters % SHARED).astype(np.uint8)

    def build(self, state: int) -> None:
        """Compute a state's moves, if they have not been computed yet."""
        if self.arrays.rows[2 * state] != UNBUILT:
            return
        follow, mask, first = self.states[state].follow, 0, self._moves
        for letter, tile in enumerate(self._alphabet):
            for target in list(map(self._numbered, follow(tile))):
                self._make_room(self._moves + 1)
                self.arrays.letter[self._moves], self.arrays.target[self._moves] = letter, target
                mask, self._moves = mask | 1 << letter % SHARED, self._moves + 1
        self.arrays.rows[2 * state], self.arrays.stop_move[state] = mask, self._moves
        self.arrays.rows[2 * state + 1] |= first

    def _numbered(self, node: Node) -> int:
        if node not in self._number:
            state = self._number[node] = len(self.states)
            self.states.append(node)
            self._make_room(2 * state + 2)
            word = node.first if node.ends_word else NO_WORD
            self.arrays.rows[2 * state : 2 * state + 2] = UNBUILT * bool(node.children), word << 32
            self.arrays.first_word[state], self.arrays.stop_word[state] = node.first, node.stop
        return self._number[node]

    def _make_room(self, size: int) -> None:
        if size > len(self.arrays.rows):
            self.arrays = FlatAutomaton._make(np.resize(part, 2 * size) for part in self.arrays)


def flat_trie(trie: KeyTrie) -> FlatTrie:
    """The arrays of a trie. They are cached in the trie for the next search."""
    return trie.cached("flat", lambda: FlatTrie(trie.keys))


def _trie_nodes(keys: list[str], lengths: NDArray[np.int32]) -> Indices:
    """Five rows: each node's parent, letter, first word, stop word, and the word ending there."""
    text = code_points("".join(keys))
    offsets = np.cumsum(lengths, dtype=np.int32) - lengths
    levels = [np.array([[0], [0], [0], [len(keys)], [NO_WORD]], np.uint32)]
    words, parents = np.arange(len(keys), dtype=np.int32), np.zeros(len(keys), np.int32)
    count = 1
    while len(words):
        # Each round builds one level of the trie. A word adds a node, unless the previous word has
        # the same parent and the same letter.
        letters = text[offsets[words] + len(levels) - 1]
        begins = np.ones(len(words), bool)
        begins[1:] = (letters[1:] != letters[:-1]) | (parents[1:] != parents[:-1])
        longer = lengths[words] > len(levels)
        first, last = words[begins], words[np.roll(begins, -1)]
        ending = np.where(longer[begins], NO_WORD, first)
        levels.append(np.array([parents[begins], letters[begins], first, last + 1, ending], "u4"))
        words, parents = words[longer], (count - 1 + np.cumsum(begins, dtype=np.int32))[longer]
        count += len(first)
    return np.concatenate(levels, axis=1)
