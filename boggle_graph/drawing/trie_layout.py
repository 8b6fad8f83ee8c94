"""Which nodes of a trie a picture shows, and where."""

from dataclasses import dataclass
from typing import NamedTuple

from ..letters import split_letters
from ..trie import KeyTrie, Node

_COLUMN_WIDTH = 1.25
_CAPTION_ROW = 0.8
_DEEPEST = 30


@dataclass
class PlacedNode:
    """A node of the picture."""

    letter: str
    parent: int
    x: float
    y: float = 0.0
    caption: str = ""
    """The word that ends here, or an ellipsis where the trie goes on unseen."""
    caption_y: float = 0.0
    """The caption's row, which is the node's own only for a leaf."""
    ends_word: bool = False
    is_highlighted: bool = False
    is_dead_end: bool = False


class TrieLayout(NamedTuple):
    nodes: list[PlacedNode]
    """The root, and then every node after its parent."""
    followed: str
    """As much of the highlighted text as is in the picture."""
    notes: list[str]


def lay_out_trie(trie: KeyTrie, highlight: str, limit: int) -> TrieLayout:
    """Give each word and each leaf a row of its own, and centre each parent on its children."""
    key = trie.key_of(highlight)
    shown = _words_around(trie, key, limit)
    capitals = all(trie.spellings[number].isupper() for number in shown)
    nodes: list[PlacedNode] = []
    rows = 0.0

    def letter_of(code: str, word: str, depth: int) -> str:
        # The trie holds folded letters, but a list in capitals should be drawn in capitals.
        spelled = split_letters(word)[depth - 1 : depth]
        if capitals and spelled and trie.key_of(spelled[0]) == code:
            return spelled[0]
        return trie.text_of(code)

    def place(node: Node | None, letter: str, parent: int, depth: int) -> float:
        """Place a subtree and return its root's y. None is the letter that leaves the trie."""
        nonlocal rows
        placed, number = PlacedNode(letter, parent, depth * _COLUMN_WIDTH), len(nodes)
        nodes.append(placed)
        placed.is_dead_end = node is None
        placed.is_highlighted = node is None or (bool(key) and key.startswith(node.key))
        placed.ends_word = node is not None and node.ends_word
        child_ys = []
        if node is not None and depth < _DEEPEST:
            children: dict[str, Node | None] = {
                code: child
                for code, child in node.children.items()
                if (child.first < shown.stop and child.stop > shown.start)
                or key.startswith(child.key)
            }
            if placed.is_highlighted and depth < len(key):
                children.setdefault(key[depth], None)
            if children and node.ends_word:
                placed.caption, placed.caption_y = trie.spellings[node.first], -rows
                rows += _CAPTION_ROW
            for code, child in sorted(children.items()):
                word = highlight.upper() if child is None else trie.spellings[child.first]
                child_ys.append(place(child, letter_of(code, word, depth + 1), number, depth + 1))
        if child_ys:
            placed.y = (child_ys[0] + child_ys[-1]) / 2
        else:
            placed.y = placed.caption_y = -rows
            rows += 1
            if node is not None:
                word = trie.spellings[node.first] if node.ends_word else ""
                placed.caption = f"{word} …".strip() if node.children else word
        return placed.y

    place(trie.root, "", 0, 0)
    followed = "".join(
        node.letter for node in nodes if node.is_highlighted and not node.is_dead_end
    )
    return TrieLayout(nodes, followed, _notes(nodes, len(trie)))


def _words_around(trie: KeyTrie, key: str, limit: int) -> range:
    """The numbers of the words to draw: those with the prefix first, and then their neighbours."""
    first, with_prefix = trie.starting_with(key).start, min(len(trie.starting_with(key)), limit)
    start = max(0, min(first - (limit - with_prefix) // 2, len(trie) - limit))
    return range(start, min(start + limit, len(trie)))


def _notes(nodes: list[PlacedNode], total: int) -> list[str]:
    drawn = sum(node.ends_word for node in nodes)
    notes = [] if total else ["No words."]
    if drawn < total:
        notes.append(f"Showing {drawn:,} of {total:,} word{'s' * (total > 1)}.")
    if any(node.x == _DEEPEST * _COLUMN_WIDTH and node.caption.endswith("…") for node in nodes):
        notes.append(f"Branches are cut after {_DEEPEST} letters.")
    return notes
