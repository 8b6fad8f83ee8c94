"""The picture of a trie."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ..errors import WordListError
from ..layout.curves import Points, size_of
from ..layout.trees import branch, spread_tree
from ..letters import split_letters
from ..messages import counted, excerpt
from ..search import Match
from ..trie import KeyTrie, Node, key_trie
from ..validation import check_count
from .canvas import Canvas
from .fonts import Fonts, shortened, wrapped
from .frame import frame
from .legend import Legend
from .theme import ink_on

# Lengths are in rows: each leaf has a row of its own.
_COLUMN_WIDTH, _RADIUS, _WORD_GAP = 1.25, 0.34, 0.52
# The height of the extra row for a word that is a prefix of longer words. The row lies above those
# words.
_WORD_ROW = 0.8
_TEXT_SIZE, _LEEWAY = 0.38, 1.32  # See `Canvas.add_text`.
_DEEPEST = 30
_DASHED = (0, (1.5, 1.2))


def draw_trie(
    words: Iterable[str],
    *,
    highlight: str | Match | None = None,
    limit: int = 30,
    note: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw a trie from left to right, with the nodes that end a word filled in.

    Parameters
    ----------
    words : Trie or iterable of str
    highlight : str or Match, optional
        A word or prefix whose way from the root is picked out. If no word starts with it, the
        first letter that leaves the trie is shown dashed: that is where a search would stop.
    limit : int
        The most words to draw, not counting those that end along the way to them. They are the
        ones around `highlight`, or else the first, and a note says how many there are in all.
    note : bool
        Whether to say under the picture what it leaves out.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    WordListError
        If `words` is not a collection of strings. Tuples of labels cannot be drawn.

    See Also
    --------
    Trie.to_networkx : The whole trie as a graph.

    Examples
    --------
    >>> ax = draw_trie(["an", "at"], highlight="at")
    >>> [text.get_text() for text in ax.texts]
    ['', 'a', 'n', 't', 'an', 'at']
    """
    check_count("limit", limit, least=1)
    prefix = highlight.word if isinstance(highlight, Match) else highlight
    if not isinstance(prefix, str | None):
        raise ValueError(f"highlight must be one word or prefix, not {excerpt(highlight)}")
    if isinstance(words, list | tuple | set) and any(isinstance(word, tuple) for word in words):
        raise WordListError("draw_trie draws words that are strings only, not tuples of labels")
    trie = key_trie(words)
    nodes = _shown_nodes(trie, prefix or "", limit)
    leads = [_WORD_ROW * (node.ends_word and not node.is_leaf) for node in nodes]
    rows, _ = spread_tree([node.parent for node in nodes], [1] * len(nodes), leads)
    centres = np.array([node.depth for node in nodes]) * _COLUMN_WIDTH - 1j * rows

    canvas = Canvas(ax, Fonts())
    _draw_nodes(canvas, nodes, centres)
    _write_words(canvas, nodes, centres)
    drawn = sum(node.ends_word for node in nodes)
    notes = [] if len(trie) else ["No words."]
    if drawn < len(trie):
        notes.append(f"Showing {drawn:,} of {counted(len(trie), 'word')}.")
    if any(node.depth == _DEEPEST and node.caption.endswith("…") for node in nodes):
        notes.append(f"Branches are cut after {_DEEPEST} letters.")
    blue, accent = canvas.theme.palette[:2]
    entries = {"ends a word": Line2D([], [], color=blue, ls="", marker="o", markersize=9)}
    if followed := "".join(node.letter for node in nodes if node.kind == "highlight"):
        entries[wrapped(followed)] = Line2D([], [], color=accent, linewidth=2.5)
    if any(node.kind == "dead-end" for node in nodes):
        entries["not in the trie"] = Line2D([], [], color=accent, linewidth=2.5, ls=_DASHED)
    size = size_of(canvas.covered)
    scale = np.clip(790 / max(size.real, size.imag), 14.4, 30)
    frame(canvas, notes if note else [], Legend(canvas, entries, 1.4), scale=scale, key_below=True)
    return canvas.ax


@dataclass
class _ShownNode:
    letter: str
    parent: int
    depth: int
    kind: str = "dead-end"
    """The gid of the branch that leads to this node.

    It is "branches" or "highlight", or "dead-end" for a letter that is not in the trie.
    """
    caption: str = ""
    """The word that ends here, and an ellipsis if the trie goes on beyond the picture."""
    ends_word: bool = False
    is_leaf: bool = True


def _shown_nodes(trie: KeyTrie, highlight: str, limit: int) -> list[_ShownNode]:
    """The nodes of the words around the highlighted prefix, in depth-first order."""
    key = trie.key_of(highlight)
    # Words are numbered in order. Take those with the prefix first, and then their neighbours.
    with_prefix = trie.starting_with(key)
    start = with_prefix.start - max(limit - len(with_prefix), 0) // 2
    shown = range(len(trie))[max(0, min(start, len(trie) - limit)) :][:limit]
    is_upper = all(trie.spellings[number].isupper() for number in shown)
    nodes: list[_ShownNode] = []

    def add(node: Node | None, letter: str, parent: int, depth: int) -> None:
        number, new = len(nodes), _ShownNode(letter, parent, depth)
        nodes.append(new)
        if node is None:
            return
        new.kind = "highlight" if key and key.startswith(node.key) else "branches"
        children: dict[str, Node | None] = {
            code: child
            for code, child in node.children.items()
            if (child.first < shown.stop and child.stop > shown.start) or key.startswith(child.key)
        }
        if new.kind == "highlight" and depth < len(key):
            children.setdefault(key[depth], None)
        new.ends_word, new.is_leaf = node.ends_word, depth == _DEEPEST or not children
        word = trie.spellings[node.first] if node.ends_word else ""
        new.caption = f"{word} …".strip() if new.is_leaf and node.children else word
        for code, child in [] if new.is_leaf else sorted(children.items()):
            # The trie holds case-folded letters, but a word list in capitals should be drawn in
            # capitals.
            word = highlight.upper() if child is None else trie.spellings[child.first]
            typed = "".join(split_letters(word)[depth : depth + 1])
            letter = typed if is_upper and trie.key_of(typed) == code else trie.text_of(code)
            add(child, letter, number, depth + 1)

    add(trie.root, "", 0, 0)
    return nodes


def _draw_nodes(canvas: Canvas, nodes: list[_ShownNode], centres: Points) -> None:
    theme, (blue, accent) = canvas.theme, canvas.theme.palette[:2]
    # A branch moves up or down only between two columns, so it never crosses another node.
    inset = _RADIUS / _COLUMN_WIDTH
    for kind, width, color, pattern in [
        ("branches", 0.04, theme.line, "-"),
        ("highlight", 0.09, accent, "-"),
        ("dead-end", 0.09, accent, _DASHED),
    ]:
        lines = [
            branch(centres[node.parent], centre, inset, 1 - inset)
            for node, centre in zip(nodes, centres, strict=True)
            if node.depth and node.kind == kind
        ]
        canvas.add_lines(lines, kind, width, 0.6, color=color, linestyle=pattern)
    fills = {
        "branches": theme.tile,
        "highlight": theme.faded(accent, 0.16),
        "dead-end": theme.background,
    }
    faces = [blue if node.ends_word else fills[node.kind] for node in nodes]
    is_plain = [node.kind == "branches" for node in nodes]
    rims = np.where(is_plain, [blue if node.ends_word else theme.line for node in nodes], accent)
    circle = Path.circle(radius=_RADIUS)
    circles = canvas.add_shapes([circle], centres, "nodes", facecolor=faces, edgecolor=rims)
    canvas.styler.scale(circles, np.where(is_plain, 0.03, 0.07))
    canvas.add_dots(0.09, centres[0], "root", theme.muted)
    for node, centre, face in zip(nodes, centres, faces, strict=True):
        canvas.add_text(
            node.letter,
            centre,
            "letter",
            _TEXT_SIZE,
            leeway=_LEEWAY,
            bold=True,
            max_width=1.3,
            color=ink_on(face),
        )
    canvas.cover([centres], 0.5)


def _write_words(canvas: Canvas, nodes: list[_ShownNode], centres: Points) -> None:
    """Write each word to the right of its last node.

    If that node is not a leaf, the word gets a row of its own, and a dotted line leads to it.
    """
    leaders, muted = [], canvas.theme.muted
    for at, node in enumerate(nodes):
        place, word = centres[at] + _WORD_GAP, shortened(node.caption)
        if word and not node.is_leaf:
            # Find the first leaf among this node's descendants. Put the word above that leaf, and
            # above any other words that end between this node and the leaf.
            leaf = next(n for n in range(at, len(nodes)) if nodes[n].is_leaf)
            rows = sum(other.ends_word for other in nodes[at:leaf])
            place = complex(place.real + 0.44, centres[leaf].imag + _WORD_ROW * rows)
            leaders.append(branch(centres[at] + 0.14, place - 0.1, 0, 1))
        if word:
            canvas.add_text(word, place, "word", _TEXT_SIZE, leeway=_LEEWAY, color=muted, ha="left")
            canvas.covered.append(
                place + _LEEWAY * _TEXT_SIZE * canvas.fonts.width(word) + 0.1 + 0.5j
            )
    canvas.add_lines(leaders, "leaders", 0.03, 0.5, color=muted, linestyle=":")
