"""A set of words that can be followed one tile at a time.

The trie is a sorted list of *keys*: the words, folded, with one character for each letter.
The keys that share a prefix are a slice of that list, so a node is only a slice, and it finds
its children by bisection when it is first visited. Nodes that no search enters are never made.
"""

from __future__ import annotations

import math
import operator
import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import compress, count, islice
from typing import Any, TypeVar

import networkx as nx

from .errors import WordListError
from .letters import PRIVATE_USE, WILDCARD, Fold, fits_wildcard, fold_function, is_mark, plain_forms
from .messages import excerpt

MAX_WORD_LETTERS = 10_000
_MAX_CACHED = 8

T = TypeVar("T")
Tiles = Mapping[Hashable, str]
"""For each cell that a path may step onto, the key of the letters that the step adds."""


class Node:
    """A prefix of `depth` letters, shared by the words numbered `first` up to `stop`."""

    __slots__ = ("_children", "_keys", "depth", "ends_word", "first", "stop")

    def __init__(self, keys: Sequence[str], first: int, stop: int, depth: int) -> None:
        self._keys = keys
        self._children: dict[str, Node] | None = None
        self.first, self.stop, self.depth = first, stop, depth
        # A word sorts before the longer words that start with it. So if the prefix is itself a
        # word, it is word `first`.
        self.ends_word = first < stop and len(keys[first]) == depth

    @property
    def key(self) -> str:
        """The prefix, as a key."""
        return self._keys[self.first][: self.depth] if self.depth else ""

    @property
    def children(self) -> dict[str, Node]:
        """The nodes one letter further, by letter, in alphabetical order."""
        if self._children is None:
            keys, depth, children = self._keys, self.depth, {}
            letter_of = operator.itemgetter(depth)
            first = self.first + self.ends_word
            while first < self.stop:
                letter = keys[first][depth]
                stop = bisect_right(keys, letter, first, self.stop, key=letter_of)
                children[letter] = type(self)(keys, first, stop, depth + 1)
                first = stop
            # Threads may both get here; they store equal values, so no lock is needed.
            self._children = children
        return self._children

    def follow(self, tile: str, may_pass: Callable[[Node], bool] | None = None) -> Sequence[Node]:
        """The nodes that a tile's key leads to: one or none, or several for a wildcard.

        A tile of several letters is followed one letter at a time, and only from the nodes that
        `may_pass` accepts.
        """
        if len(tile) > 1:
            nodes = [self]
            for letter in tile:
                nodes = [child for node in filter(may_pass, nodes) for child in node.follow(letter)]
            return nodes
        children = self._children or self.children
        if tile == WILDCARD:
            return [child for letter, child in children.items() if fits_wildcard(letter)]
        return (children[tile],) if tile in children else ()


class KeyTrie:
    """The form of a `Trie` that the package works with. Word `n` has the key `keys[n]`."""

    def __init__(
        self, keys: list[str], spellings: list[str], fold: Fold, codes: dict[str, str]
    ) -> None:
        self.keys, self.spellings, self.fold = keys, spellings, fold
        self.codes = codes
        """For each letter that has several code points, the character that stands for it in keys.
        """
        self.root = Node(keys, 0, len(keys), 0)
        self.seconds_in_python = 0.0
        """The time spent on these words in Python, by searches that compiling would speed up."""
        self._letters = {ord(code): letter for letter, code in codes.items()}
        self._cache: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return KeyTrie, (self.keys, self.spellings, self.fold, self.codes)

    def __len__(self) -> int:
        return len(self.keys)

    def __iter__(self) -> Iterator[str]:
        return iter(self.spellings)

    def key_of(self, text: str) -> str:
        """Turn a word or a tile into a key."""
        folded = fold_function(self.fold)(text)
        if not self.codes:
            return folded
        return _marked_letters(folded).sub(lambda m: self.codes.get(m[0], m[0]), folded)

    def text_of(self, key: str) -> str:
        """Turn a key back into folded text."""
        return key.translate(self._letters)

    def place_of(self, key: str) -> int:
        """The number of the word with this key, or else of the first word after it."""
        return bisect_left(self.keys, key)

    def starting_with(self, key: str) -> range:
        """The numbers of the words whose keys start with `key`."""
        stop = bisect_right(self.keys, key, key=lambda other: other[: len(key)])
        return range(self.place_of(key), stop)

    def cached(self, name: Hashable, build: Callable[[], T]) -> T:
        """Remember something made from these words, such as the compiled engine's arrays."""
        cache = self._cache
        if name not in cache:
            if len(cache) >= _MAX_CACHED:
                cache = self._cache = {}
            cache[name] = build()
        value: T = cache[name]
        return value

    def of_lengths(self, shortest: int, longest: int | None) -> KeyTrie:
        """Only the words of these lengths."""
        if shortest <= 1 and longest is None:
            return self
        most = math.inf if longest is None else longest
        return self.cached(
            ("lengths", shortest, longest),
            lambda: self.where([shortest <= len(key) <= most for key in self.keys]),
        )

    def where(self, keep: Sequence[object]) -> KeyTrie:
        """Only the words whose entry in `keep` is true."""
        keys, spellings = list(compress(self.keys, keep)), list(compress(self.spellings, keep))
        return KeyTrie(keys, spellings, self.fold, self.codes)

    def with_loose_marks(self) -> KeyTrie:
        """The same words, with each combining mark as a separate letter.

        This is needed when a board has a combining mark as a tile of its own.
        """

        def build() -> KeyTrie:
            keys = list(map(self.text_of, self.keys))
            return KeyTrie(*_sort_unique(keys, self.spellings), self.fold, {})

        return self.cached("loose marks", build) if self.codes else self


class Trie(Set[str]):
    """An immutable set of words, arranged by prefix.

    Build one to search many boards with the same words, or to choose a fold. It can be
    pickled, and shared between threads.

    Parameters
    ----------
    words : iterable of str
        Space around a word is dropped, and so are blank words. Of equal spellings the first
        is kept.
    fold : {"case", "accents", "spanish", "turkish", "none"} or callable
        Which spellings are equal. ``"case"`` ignores letter case, Unicode composition, and the
        shapes that a letter takes by its place in a word, such as Hebrew's final letters.
        ``"accents"`` ignores accents too, and so does ``"spanish"``, except that Ñ is a letter of
        its own. ``"turkish"`` is ``"case"`` with I paired with ı, and İ with i.
        A function maps equal spellings to the same string; tiles go through it too.

    Examples
    --------
    >>> trie = Trie(["Cat", "cats", "CAT"])
    >>> list(trie), "cat" in trie, trie.has_prefix("CA")
    (['Cat', 'cats'], True, True)
    """

    def __init__(self, words: Iterable[str], *, fold: Fold = "case") -> None:
        fold_function(fold)
        spellings = clean_words(words)
        keys, codes = _fold_all(spellings, fold)
        self._trie = KeyTrie(*_sort_unique(keys, spellings), fold, codes)

    # Users store pickled tries, so the form of this state must not change.
    def __getstate__(self) -> tuple[Any, ...]:
        return self._trie.keys, self._trie.spellings, self._trie.fold, self._trie.codes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        keys, spellings, fold, codes = state
        self._trie = KeyTrie(*state)
        # Up to release 1.2, the named folds left Hebrew's final letters in the keys.
        letters = "".join([*keys, *codes])
        if not callable(fold) and fold != "none" and plain_forms(letters) != letters:
            self._trie = Trie(spellings, fold=fold)._trie

    def __len__(self) -> int:
        return len(self._trie)

    def __iter__(self) -> Iterator[str]:
        return iter(self._trie)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        key = self._trie.key_of(word)
        at = self._trie.place_of(key)
        return self._trie.keys[at : at + 1] == [key]

    def __hash__(self) -> int:
        return hash(len(self))

    def __repr__(self) -> str:
        return f"<Trie of {len(self):,} words, fold={self._trie.fold!r}>"

    def has_prefix(self, text: str) -> bool:
        """Whether any word starts with `text`."""
        return bool(self._trie.starting_with(self._trie.key_of(text)))

    def to_networkx(self) -> nx.DiGraph[str]:
        """The trie as a directed tree.

        Nodes are the folded prefixes, and the root is ``""``. Each has its last `letter`, and
        `is_word`; a node that ends a word also has the `word` as spelled in the list.

        Examples
        --------
        >>> list(Trie(["at", "an"]).to_networkx().edges)
        [('', 'a'), ('a', 'an'), ('a', 'at')]
        """
        tree: nx.DiGraph[str] = nx.DiGraph()
        tree.add_node("", letter="", is_word=False)
        for key, word in zip(self._trie.keys, self, strict=True):
            prefix = ""
            for letter in map(self._trie.text_of, key):
                parent, prefix = prefix, prefix + letter
                if prefix not in tree:
                    tree.add_node(prefix, letter=letter, is_word=False)
                    tree.add_edge(parent, prefix)
            tree.nodes[prefix].update(is_word=True, word=word)
        return tree

    def _from_iterable(self, words: Iterable[str]) -> Trie:  # type: ignore[override]
        """Make the results of `&`, `|` and `-` keep this fold."""
        return Trie(words, fold=self._trie.fold)


def key_trie(words: Iterable[str]) -> KeyTrie:
    """The `KeyTrie` of a `Trie`, or a new one for any other collection of words."""
    if isinstance(words, KeyTrie):
        return words
    return (words if isinstance(words, Trie) else Trie(words))._trie


def clean_words(words: Iterable[str]) -> list[str]:
    """The words as a list, without the space around them. Anything but words is refused."""
    if isinstance(words, str | bytes | os.PathLike):
        raise WordListError(
            f"words must be a list of words, not the single value {excerpt(words)}",
            hint="write [word] for one word, or load_words(source) for a file or a bundled list",
        )
    if isinstance(words, nx.Graph):
        raise WordListError(
            "words must be a list of words, not a graph", hint="is the order swapped?"
        )
    if getattr(words, "ndim", 1) != 1:
        raise WordListError(
            "words must be a list of words, not a table", hint="pass one column of it"
        )
    if not isinstance(words, Iterable):
        raise WordListError(f"words must be a list of words or a Trie, not {excerpt(words)}")
    listed = words if isinstance(words, list) else list(words)
    try:
        stripped = list(map(str.strip, listed))
    except TypeError:
        at, value = next((i, w) for i, w in enumerate(listed) if not isinstance(w, str))
        hint = "remove it or convert it"
        if isinstance(value, float):
            hint = (
                "pandas reads the words 'nan' and 'null' as missing, unless keep_default_na=False"
            )
        elif isinstance(value, list) or value is ...:
            hint = "for a sequence of labels, give the search a list of tuples"
        raise WordListError(f"words[{at}] is {excerpt(value)}, not a string", hint=hint) from None
    if stripped:
        stripped[0] = stripped[0].lstrip("\ufeff")
    return stripped if all(stripped) else list(filter(None, stripped))


def _fold_all(words: list[str], fold: Fold) -> tuple[list[str], dict[str, str]]:
    """The words' keys, and the codes that replace letters with combining marks in those keys."""
    # Folding one long string is much faster than folding many short strings.
    text = "\n".join(words)
    if callable(fold):
        keys = [fold(word) for word in words]
        if not all(isinstance(key, str) for key in keys):
            raise ValueError("fold must be a function that returns a string")
        folded = "\n".join(keys)
    else:
        folded = fold_function(fold)(text)
    if folded.count("\n") > max(len(words) - 1, 0):
        culprit = next((word for word in words if "\n" in word), "")
        raise WordListError(
            f"the word {excerpt(culprit)} holds a line break", hint="split it into words"
        )

    codes: dict[str, str] = {}
    if not folded.isascii():
        marked, taken = _marked_letters(folded), set(folded)
        spare = (chr(point) for point in count(PRIVATE_USE) if chr(point) not in taken)
        codes = dict(zip(sorted(set(marked.findall(folded))), spare, strict=False))
        folded = marked.sub(lambda match: codes[match[0]], folded)
    keys = words if folded == text else folded.split("\n")
    # Measuring every word is slow, so do a quick test first. Cut the text into blocks of half of
    # `MAX_WORD_LETTERS`. If every block has a line break, no word is too long.
    block = MAX_WORD_LETTERS // 2
    is_suspect = any("\n" not in folded[at - block : at] for at in range(block, len(folded), block))
    if is_suspect and max(map(len, keys)) > MAX_WORD_LETTERS:
        raise WordListError(
            f"the word {excerpt(max(words, key=len))} is longer than the limit of "
            f"{MAX_WORD_LETTERS:,} letters",
            hint="are the line breaks missing?",
        )
    return keys, codes


def _marked_letters(text: str) -> re.Pattern[str]:
    """A pattern for the letters of `text` that carry combining marks."""
    marks = "".join(sorted(filter(is_mark, set(text))))
    return re.compile(f".[{marks}]+" if marks else "(?!)")


def _sort_unique(keys: list[str], words: list[str]) -> tuple[list[str], list[str]]:
    """Sort both lists by key, keeping the first word of each key."""
    if keys[:1] != [""] and all(map(operator.lt, keys, islice(keys, 1, None))):
        return keys, words
    first_spelling = dict(zip(reversed(keys), reversed(words), strict=True))
    first_spelling.pop("", None)
    ordered = sorted(first_spelling)
    return ordered, list(map(first_spelling.__getitem__, ordered))
