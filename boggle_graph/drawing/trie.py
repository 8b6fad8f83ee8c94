"""The picture of a trie."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ..errors import WordListError
from ..layout.geometry import Bounds, Points
from ..messages import excerpt
from ..search import Match
from ..trie import key_trie
from ..validation import check_count
from .canvas import Canvas, new_axes
from .fonts import Fonts
from .frame import frame
from .legends import LegendKey
from .theme import Theme, blend, ink_on
from .trie_layout import PlacedNode, TrieLayout, lay_out_trie

_RADIUS = 0.34
_TEXT_SIZE, _MOST_TEXT_SIZE = 0.38, 0.5
_WORD_GAP = 0.52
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
        A word or prefix whose way from the root is picked out. If no word starts so, the first
        letter that leaves the trie is shown dashed: that is where a search would stop.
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
    tree = lay_out_trie(key_trie(words), prefix or "", limit)
    fonts = Fonts([prefix or "", *(node.letter + node.caption for node in tree.nodes)])
    bounds, notes = _bounds(tree, fonts), tree.notes if note else []
    if ax is None:
        inches = np.clip(11 / max(bounds.width, bounds.height), 0.2, 0.42)
        size = max(bounds.width * inches, 2.6), bounds.height * inches + 0.35
        ax = new_axes(size, note=bool(notes))
    canvas = Canvas(ax, fonts)
    _draw_branches(canvas, tree)
    _draw_nodes(canvas, tree)
    _write_words(canvas, tree)
    key = LegendKey(canvas, _samples(tree, canvas.theme), handle_length=1.4)
    frame(canvas, bounds, key=key, notes=notes, key_below=True)
    return ax


def _bounds(tree: TrieLayout, fonts: Fonts) -> Bounds:
    right = max(
        _caption_x(node) + _MOST_TEXT_SIZE * fonts.width(fonts.label(node.caption), bold=False)
        for node in tree.nodes
    )
    bottom = min(node.y for node in tree.nodes) - 0.5
    return Bounds(-0.5, bottom, right + 0.6, 0.5 - bottom)


def _caption_x(node: PlacedNode) -> float:
    """A word that ends on the way to others is further out, at the end of a dotted line."""
    return node.x + _WORD_GAP * (1 if node.caption_y == node.y else 1.85)


def _draw_branches(canvas: Canvas, tree: TrieLayout) -> None:
    groups: dict[str, list[Points]] = {"branches": [], "highlight": [], "dead-end": []}
    for node in tree.nodes[1:]:
        parent = tree.nodes[node.parent]
        name = (
            "dead-end" if node.is_dead_end else "highlight" if node.is_highlighted else "branches"
        )
        groups[name].append(_s_curve((parent.x, parent.y), (node.x, node.y)))
    accent = canvas.theme.palette[1]
    canvas.add_lines(groups["branches"], 0.04, 0.6, gid="branches", color=canvas.theme.line)
    canvas.add_lines(groups["highlight"], 0.09, gid="highlight", color=accent)
    canvas.add_lines(groups["dead-end"], 0.09, gid="dead-end", color=accent, linestyle=_DASHED)


def _s_curve(start: tuple[float, float], end: tuple[float, float]) -> Points:
    """A branch that climbs only between the columns, and so never meets another node."""
    t = np.linspace(0, 1, 25)[:, None]
    left, right = start[0] + _RADIUS, end[0] - _RADIUS
    middle = (left + right) / 2
    controls = np.array([(left, start[1]), (middle, start[1]), (middle, end[1]), (right, end[1])])
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.vstack([start, weights @ controls, end])


def _draw_nodes(canvas: Canvas, tree: TrieLayout) -> None:
    theme, accent = canvas.theme, canvas.theme.palette[1]
    faces, outlines = [], []
    for node in tree.nodes:
        if node.ends_word:
            faces.append(theme.palette[0])
        elif node.is_dead_end:
            faces.append(theme.background)
        else:
            faces.append(
                blend(accent, theme.background, 0.16) if node.is_highlighted else theme.tile
            )
        outlines.append(
            accent if node.is_highlighted else faces[-1] if node.ends_word else theme.line
        )
    centres = np.array([(node.x, node.y) for node in tree.nodes])
    circles = canvas.add_shapes(Path.circle(radius=_RADIUS), centres, gid="nodes")
    circles.set(facecolor=faces, edgecolor=outlines)
    widths = np.array([0.07 if node.is_highlighted else 0.03 for node in tree.nodes])
    canvas.styler.scale(circles, "linewidth", widths)
    canvas.add_shapes(
        Path.circle(radius=0.09), centres[:1], gid="root", color=theme.muted, linewidth=0
    )
    letters = canvas.add_texts(
        [node.letter for node in tree.nodes], centres, _TEXT_SIZE, most=_MOST_TEXT_SIZE
    )
    for letter, face in zip(letters, faces, strict=True):
        letter.set_color(ink_on(face))


def _write_words(canvas: Canvas, tree: TrieLayout) -> None:
    ends = [node for node in tree.nodes if node.caption]
    words = [canvas.fonts.label(node.caption) for node in ends]
    places = np.array([(_caption_x(node), node.caption_y) for node in ends])
    style: dict[str, Any] = {
        "bold": False,
        "max_width": np.inf,
        "color": canvas.theme.muted,
        "ha": "left",
    }
    canvas.add_texts(words, places, _TEXT_SIZE, most=_MOST_TEXT_SIZE, gid="word", **style)
    leaders = [
        _s_curve((node.x - 0.2, node.y), (x + _RADIUS - 0.1, y))[1:-1]
        for node, (x, y) in zip(ends, places, strict=True)
        if y != node.y
    ]
    canvas.add_lines(leaders, 0.03, 0.5, gid="leaders", color=canvas.theme.muted, linestyle=":")


def _samples(tree: TrieLayout, theme: Theme) -> list[Line2D]:
    sample = partial(Line2D, [], [], color=theme.palette[1], linewidth=2.5)
    samples = [sample(label="ends a word", color=theme.palette[0], ls="", marker="o", markersize=9)]
    if tree.followed:
        samples.append(sample(label=tree.followed))
    if any(node.is_dead_end for node in tree.nodes):
        samples.append(sample(label="not in the trie", linestyle=_DASHED))
    return samples
