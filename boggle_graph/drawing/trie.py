"""The picture of a trie."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ..errors import WordListError
from ..layout.curves import size_of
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
_COLUMN_WIDTH, _RADIUS = 1.25, 0.34
# A word that is a prefix of longer words is written above them, at the end of a dotted line. These
# are the height of its row, and how far the line reaches to the right of the word's last node.
_WORD_ROW, _LEADER_LENGTH = 0.8, 0.85
_WORD_GAP = 0.18  # The gap to the left of a word.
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
    items = _shown_items(trie, prefix or "", limit)
    canvas = Canvas(ax, Fonts())
    _draw_items(canvas, items)

    drawn = sum(item.ends_word for item in items)
    notes = [] if len(trie) else ["No words."]
    if drawn < len(trie):
        notes.append(f"Showing {drawn:,} of {counted(len(trie), 'word')}.")
    if any(item.x > _DEEPEST * _COLUMN_WIDTH and item.text.endswith("…") for item in items):
        notes.append(f"Branches are cut after {_DEEPEST} letters.")
    blue, accent = canvas.theme.palette[:2]
    entries = {"ends a word": Line2D([], [], color=blue, ls="", marker="o", markersize=9)}
    if followed := "".join(item.text for item in items if item.kind == "highlight"):
        entries[wrapped(followed)] = Line2D([], [], color=accent, linewidth=2.5)
    if any(item.kind == "dead-end" for item in items):
        entries["not in the trie"] = Line2D([], [], color=accent, linewidth=2.5, ls=_DASHED)
    size = size_of(canvas.covered)
    scale = np.clip(790 / max(size.real, size.imag), 14.4, 30)
    frame(canvas, notes if note else [], Legend(canvas, entries, 1.4), scale=scale, key_below=True)
    return canvas.ax


class _Item(NamedTuple):
    """A node of the trie, or a word. A word is laid out as the first child of its last node."""

    text: str
    parent: int
    x: float
    kind: str
    """The gid of the line that leads here.

    It is "branches" or "highlight" for a node, "dead-end" for a letter that is not in the trie, and
    "leaders" for a word.
    """
    ends_word: bool = False


def _shown_items(trie: KeyTrie, highlight: str, limit: int) -> list[_Item]:
    """The words around the highlighted prefix and their nodes, in depth-first order."""
    key = trie.key_of(highlight)
    # Words are numbered in order. Take those with the prefix first, and then their neighbours.
    with_prefix = trie.starting_with(key)
    start = with_prefix.start - max(limit - len(with_prefix), 0) // 2
    start = max(0, min(start, len(trie) - limit))
    is_upper = all(map(str.isupper, trie.spellings[start : start + limit]))
    items: list[_Item] = []

    def add(node: Node, letter: str, parent: int) -> None:
        number, depth, x = len(items), node.depth, node.depth * _COLUMN_WIDTH
        kind = "highlight" if key and key.startswith(node.key) else "branches"
        items.append(_Item(letter, parent, x, kind, node.ends_word))
        codes = {
            code
            for code, child in node.children.items()
            if child.first < start + limit and child.stop > start
        }
        if kind == "highlight":
            codes.update(key[depth : depth + 1])
        if depth == _DEEPEST:
            codes.clear()
        word = trie.spellings[node.first] if node.ends_word else ""
        if node.children and not codes:  # The trie goes on beyond the picture.
            word = f"{word} …".strip()
        if word:
            items.append(_Item(word, number, x + (_LEADER_LENGTH if codes else _RADIUS), "leaders"))
        for code in sorted(codes):
            # The trie holds case-folded letters, but a word list in capitals should be drawn in
            # capitals.
            child = node.children.get(code)
            word = trie.spellings[child.first] if child else highlight.upper()
            typed = "".join(split_letters(word)[depth : depth + 1])
            letter = typed if is_upper and trie.key_of(typed) == code else trie.text_of(code)
            if child:
                add(child, letter, number)
            else:
                items.append(_Item(letter, number, x + _COLUMN_WIDTH, "dead-end"))

    add(trie.root, "", 0)
    return items


def _draw_items(canvas: Canvas, items: list[_Item]) -> None:
    theme, (blue, accent) = canvas.theme, canvas.theme.palette[:2]
    _, parents, x, kinds, ends_word = map(np.array, zip(*items, strict=True))
    is_node, is_plain = kinds != "leaders", kinds == "branches"
    words = np.flatnonzero(~is_node)
    centres = x - 1j * spread_tree(parents.tolist(), np.where(is_node, 1, _WORD_ROW), words)[0]
    # A branch moves up or down only between two columns, so it never crosses another node.
    inset = _RADIUS / _COLUMN_WIDTH
    for kind, width, color, pattern in [
        ("leaders", 0.03, theme.muted, ":"),
        ("branches", 0.04, theme.line, "-"),
        ("highlight", 0.09, accent, "-"),
        ("dead-end", 0.09, accent, _DASHED),
    ]:
        ends = np.flatnonzero((kinds == kind) & (x > 0))
        lines = [branch(centres[parents[at]], centres[at], inset, 1 - inset) for at in ends]
        canvas.add_lines(lines, kind, width, 0.6, color=color, linestyle=pattern)

    faces = np.select(
        [ends_word, is_plain, kinds == "highlight"],
        [blue, theme.tile, theme.faded(accent, 0.16)],
        theme.background,
    )
    rims = np.where(is_plain, np.where(ends_word, blue, theme.line), accent)
    circles = canvas.add_shapes([Path.circle(radius=_RADIUS)], centres[is_node], "nodes")
    circles.set(facecolor=faces[is_node], edgecolor=rims[is_node])
    canvas.styler.scale(circles, np.where(is_plain, 0.03, 0.07)[is_node])
    canvas.add_dots(0.09, centres[0], "root", theme.muted)
    canvas.cover([centres], 0.5)

    write = partial(canvas.add_text, size=_TEXT_SIZE, leeway=_LEEWAY)
    for at in np.flatnonzero(is_node):
        write(
            items[at].text, centres[at], "letter", bold=True, max_width=1.3, color=ink_on(faces[at])
        )
    for at in words:
        word, place = shortened(items[at].text), centres[at] + _WORD_GAP
        write(word, place, "word", color=theme.muted, ha="left")
        canvas.covered.append(place + _LEEWAY * _TEXT_SIZE * canvas.fonts.width(word) + 0.1)
