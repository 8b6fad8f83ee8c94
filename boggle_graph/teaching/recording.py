"""A trace packed for the player.

Paths and prefixes are stored once each, as trees in which an entry names its parent and its last
item. A step is then three small numbers, whatever the length of its path.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypedDict

from ..search.query import Query
from ..trie import KeyTrie, Node
from .lessons import LEGEND, lesson_for
from .step import Step
from .trace import word_of

# A trie of up to this many words, with up to this many letters in all, is sent whole.
_FEW_WORDS = 50
_FEW_LETTERS = 1_000


class Steps(TypedDict):
    """Columns with an item for each step."""

    kind: str
    """A digit: the kind's place in `LEGEND`."""
    path: list[int]
    prefix: list[int]


class Paths(TypedDict):
    """Columns with an item for each path. Path 0 is empty."""

    parent: list[int]
    cell: list[int]
    """The last tile, by its place in the graph's order."""


class Prefixes(TypedDict):
    """Columns with an item for each prefix that a step spells, and for its children in the trie."""

    parent: list[int]
    letter: list[int]
    """The last letter, by its place in the alphabet."""
    words: list[int]
    """How many words start with it: 0 if it is not in the trie."""
    is_word: str
    """A digit, 0 or 1."""


class Recording(TypedDict):
    """One strategy's run, as `page/replay.js` reads it."""

    strategy: str
    complete: bool
    lesson: dict[str, Any]
    """The fields of a `Lesson`."""
    steps: Steps
    paths: Paths
    prefixes: Prefixes
    is_whole_trie: bool
    """Whether `prefixes` has every node of the trie."""
    alphabet: list[str]
    spellings: dict[int, str]
    """The word as spelled in the list, for each prefix that is matched or lost."""
    barred: dict[int, list[int]]
    """For each path, the free neighbours that the mode forbids."""


class _Tree:
    """Numbers sequences so that each comes after its parent. The empty one is 0."""

    def __init__(self, empty: Sequence[Any]) -> None:
        self.numbers: dict[Any, int] = {empty: 0}

    def add(self, items: Sequence[Any]) -> int:
        if number := self.numbers.get(items):
            return number
        known = len(items)
        while items[:known] not in self.numbers:
            known -= 1
        for length in range(known + 1, len(items) + 1):
            self.numbers[items[:length]] = len(self.numbers)
        return self.numbers[items]

    def parents(self) -> list[int]:
        return [self.numbers[items[:-1]] for items in self.numbers]


def record(
    query: Query, strategy: str, steps: Iterable[Step], label: Callable[[str], str]
) -> Recording:
    """One strategy's steps, with its lesson and the part of the trie that they touch."""
    paths, prefixes = _Tree(()), _Tree("")
    kind_number = {kind: str(i) for i, kind in enumerate(LEGEND)}
    kinds, step_paths, step_prefixes, spellings = [], [], [], {}
    cell_number, barred = query.adj.number, {}
    for kind, path, prefix in steps:
        kinds.append(kind_number[kind])
        step_paths.append(paths.add(path))
        step_prefixes.append(prefixes.add(prefix))
        if kind in ("match", "lose"):
            spellings[step_prefixes[-1]] = word_of(prefix, query.trie)
        elif kind == "enter" and query.rule:
            others = set(query.adj[path[-1]]).difference(query.next_cells(path), path)
            barred[step_paths[-1]] = sorted(cell_number[cell] for cell in others)

    keys = query.trie.keys
    is_whole = len(keys) <= _FEW_WORDS and sum(map(len, keys)) <= _FEW_LETTERS
    for key in keys if is_whole else ():
        prefixes.add(key)
    nodes = _add_nearby_nodes(prefixes, query.trie)
    alphabet = sorted({key[-1:] for key in prefixes.numbers})
    rank = {letter: i for i, letter in enumerate(alphabet)}
    in_order = [nodes.get(key) for key in prefixes.numbers]
    return {
        "strategy": strategy,
        "complete": kind_number["stop"] not in kinds[-1:],
        "lesson": lesson_for(query, strategy)._asdict(),
        "steps": {"kind": "".join(kinds), "path": step_paths, "prefix": step_prefixes},
        "paths": {
            "parent": paths.parents(),
            "cell": [cell_number[path[-1]] if path else -1 for path in paths.numbers],
        },
        "prefixes": {
            "parent": prefixes.parents(),
            "letter": [rank[key[-1:]] for key in prefixes.numbers],
            "words": [node.stop - node.first if node else 0 for node in in_order],
            "is_word": "".join("01"[bool(node and node.ends_word)] for node in in_order),
        },
        "is_whole_trie": is_whole,
        "alphabet": [letter and label(letter) for letter in alphabet],
        "spellings": spellings,
        "barred": barred,
    }


def _add_nearby_nodes(prefixes: _Tree, trie: KeyTrie) -> dict[str, Node]:
    """Add the trie's children of each prefix, and give the node of every prefix that has one."""
    nodes = {"": trie.root}
    for key in list(prefixes.numbers):
        if key in nodes:
            for letter, child in nodes[key].children.items():
                nodes[key + letter] = child
                prefixes.add(key + letter)
    return nodes
