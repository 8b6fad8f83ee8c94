"""A trace packed for the player, whose `page/replay.js` reads it.

Each path and each prefix is stored only once. The paths form one tree and the prefixes form
another. An entry of a tree holds the number of its parent and its own last tile or letter. Entry 0
is the empty path or prefix. So a step is three small numbers (its kind, its path and its prefix),
however long its path is.
"""

from collections.abc import Iterable
from typing import Any

from .lessons import LEGEND, lesson_for
from .step import WORD_KINDS, Step
from .trace import TraceQuery

# The player gets the whole trie if the trie has at most this many words and this many letters in
# total.
_FEW_WORDS = 50
_FEW_LETTERS = 1_000


class _Numbers(dict[Any, int]):
    """Gives each sequence a number when the sequence is first looked up.

    Any prefixes of the sequence that have no number yet are numbered first.
    """

    def __missing__(self, items: Any) -> int:
        known = len(items)
        while items[:known] not in self:
            known -= 1
        for length in range(known + 1, len(items) + 1):
            self[items[:length]] = len(self)
        return self[items]

    def parents(self) -> list[int]:
        return [self[items[:-1]] for items in self]


def record(query: TraceQuery, strategy: str, steps: Iterable[Step]) -> dict[str, Any]:
    """Pack one strategy's steps, its lesson, and the part of the trie that the steps reach."""
    paths, prefixes, cell_number = _Numbers({(): 0}), _Numbers({"": 0}), query.adj.number
    digits = {kind: str(place) for place, kind in enumerate(LEGEND)}
    kinds, step_paths, step_prefixes, spellings, barred = "", [], [], {}, {}
    for kind, path, prefix in steps:
        kinds += digits[kind]
        step_paths.append(paths[path])
        step_prefixes.append(prefixes[prefix])
        if kind in WORD_KINDS:
            spellings[prefixes[prefix]] = query.word_of(prefix)
        elif kind == "enter" and query.rule:
            others = set(query.adj[path[-1]]).difference(query.next_cells(path), path)
            barred[paths[path]] = sorted(cell_number[cell] for cell in others)

    keys, lesson = query.trie.keys, lesson_for(query, strategy)
    is_whole = len(keys) <= _FEW_WORDS and sum(map(len, keys)) <= _FEW_LETTERS
    # The player shows the children of each prefix that the search reaches. If the trie is small,
    # the player also shows their children, and so on.
    nodes, parents = {"": query.root}, [query.root]
    for node in parents:
        for child in node.children.values():
            nodes[child.key] = child
            if is_whole or child.key in prefixes:
                parents.append(child)
            prefixes.setdefault(child.key, len(prefixes))
    letters, in_order = [key[-1:] for key in prefixes], list(map(nodes.get, prefixes))
    return {
        "strategy": strategy,
        "complete": not kinds.endswith(digits["stop"]),
        "lesson": lesson._asdict() | {"code": lesson.lines()},
        # The kind of a step is stored as one digit, which is the kind's index in `LEGEND`.
        "steps": {"kind": kinds, "path": step_paths, "prefix": step_prefixes},
        "paths": {
            "parent": paths.parents(),
            # The last tile of each path, as an index into the graph's nodes.
            "cell": [cell_number[path[-1]] if path else -1 for path in paths],
        },
        "prefixes": {
            "parent": prefixes.parents(),
            "letter": letters,
            # The number of words that start with each prefix. It is 0 if the prefix is not in the
            # trie.
            "words": [node.stop - node.first if node else 0 for node in in_order],
            "is_word": "".join("1" if node and node.ends_word else "0" for node in in_order),
        },
        "is_whole_trie": is_whole,
        # How to write each letter.
        "alphabet": {letter: query.label(letter) for letter in letters if letter},
        # For each prefix that is matched or lost, the word as the list spells it.
        "spellings": spellings,
        # For each path, this lists the neighbours of its last tile that are not on the path, but
        # that the search mode does not allow as the next tile.
        "barred": barred,
    }
