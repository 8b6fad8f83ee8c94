"""Tuples of labels as words. Each label becomes one character, and the search is the usual one."""

from collections.abc import Hashable
from itertools import chain
from typing import Any

from ..board.graph import Graph
from ..errors import BoardError, WordListError, excerpt, warn
from ..trie import KeyTrie

_UNUSED_LABEL = "-"
_FIRST_CODE = 0x100  # Beyond the wildcard, and the character for the labels that no word has.
MAX_LABELS = 1_000_000


def label_trie(G: Graph, words: list[Any], letter_attr: str) -> tuple[KeyTrie, list[str]]:
    """The trie of these tuples, and each node's key in it."""
    for at, word in enumerate(words):
        if not (isinstance(word, tuple) and _is_hashable(word)):
            raise WordListError(
                f"words[{at}] is {excerpt(word)}; words must be all strings, or all tuples of "
                "hashable labels"
            )
    labels = dict.fromkeys(chain.from_iterable(words))
    if len(labels) > MAX_LABELS:
        raise WordListError(f"the words may hold at most {MAX_LABELS:,} different labels")
    codes = {label: chr(code) for code, label in enumerate(labels, _FIRST_CODE)}

    def key_of(word: Any) -> str:
        return "".join(map(codes.__getitem__, word))

    spelling = {key_of(word): word for word in reversed(words) if word}
    keys = sorted(spelling)
    trie = KeyTrie(keys, [spelling[key] for key in keys], key_of, {})
    on_nodes = [node_label(G, node, letter_attr) for node in G]
    _warn_of_lacking_labels(G, trie.spellings, labels.keys() - on_nodes)
    return trie, [codes.get(label, _UNUSED_LABEL) for label in on_nodes]


def _warn_of_lacking_labels(G: Graph, words: list[Any], lacking: set[Hashable]) -> None:
    """Rows of a table, a dict's items and matches are all tuples, but were not meant as words."""
    hopeless = [word for word in words if not lacking.isdisjoint(word)]
    # In a column of a whole dictionary, a few rows such as ("a",) do match a board's tile.
    is_column = "moves" in G.graph and all(len(word) == 1 for word in words)
    if len(G) and len(hopeless) > (len(words) // 2 if is_column else max(len(words) - 1, 0)):
        which = "no tuple can" if len(hopeless) == len(words) else "most of the tuples cannot"
        label = next(label for label in hopeless[0] if label in lacking)
        warn(
            f"{which} match: each holds a label that the graph lacks, such as {excerpt(label)} "
            f"in {excerpt(hopeless[0])}. A tuple's items are whole labels; to spell words across "
            "tiles, give strings, as in [row[0] for row in rows]"
        )


def node_label(G: Graph, node: Hashable, letter_attr: str) -> Any:
    """A node's label, which may be any hashable."""
    data = G.nodes[node]
    if letter_attr not in data:
        raise BoardError(
            f"node {excerpt(node)} has no {letter_attr!r} attribute; give every node a label, "
            "or name the attribute with letter_attr"
        )
    if not _is_hashable(label := data[letter_attr]):
        raise BoardError(f"node {excerpt(node)} has the label {excerpt(label)}, not a hashable")
    return label


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
