"""The picture of a trie."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.legend_handler import HandlerLine2D
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ..board.geometry import Bounds, Points
from ..errors import check_count, excerpt
from ..search import Match
from ..trie import key_trie
from .frame import check_axes, frame, new_axes
from .keys import LegendKey
from .lettering import Lettering
from .scaling import ruler_of
from .theme import Theme, blend, ink_on, theme_of
from .tiles import EDGE_LAYER, stamp, write
from .trie_layout import TrieLayout, lay_out_trie

_RADIUS = 0.34
_WORD_SIZE = 0.36
_WORD_GAP = 0.52


def draw_trie(
    words: Iterable[str],
    *,
    highlight: str | Match | None = None,
    limit: int = 30,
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
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> ax = draw_trie(["an", "at"], highlight="at")
    >>> [text.get_text() for text in ax.texts]
    ['', 'a', 'n', 't', 'an', 'at']
    >>> plt.close(ax.figure)
    """
    check_axes(ax)
    check_count("limit", limit, least=1)
    prefix = highlight.word if isinstance(highlight, Match) else highlight
    if not isinstance(prefix, str | None):
        raise ValueError(f"highlight must be one word or prefix, not {excerpt(highlight)}")
    tree = lay_out_trie(key_trie(words), prefix or "", limit)
    lettering = Lettering([prefix or "", *(node.letter + node.caption for node in tree.nodes)])
    bounds = _bounds(tree, lettering)
    inches = min(0.42, 11 / max(bounds.width, bounds.height))
    size = max(bounds.width * inches, 2.6), bounds.height * inches + 0.35
    ax = ax or new_axes(size, note=bool(tree.notes))

    theme = theme_of(ax)
    _draw_branches(ax, tree, theme)
    _draw_nodes(ax, tree, theme, lettering)
    _write_words(ax, tree, theme, lettering)
    key = LegendKey(_samples(tree, theme), lettering, HandlerLine2D(numpoints=1), 1.4)
    frame(ax, bounds, theme, key=key, notes=tree.notes, key_below=True)
    return ax


def _bounds(tree: TrieLayout, lettering: Lettering) -> Bounds:
    right = max(
        node.x + _WORD_GAP + _WORD_SIZE * lettering.width(lettering.label(node.caption))
        for node in tree.nodes
    )
    bottom = min(node.y for node in tree.nodes) - 0.5
    return Bounds(-0.5, bottom, right + 0.6, 0.5 - bottom)


def _draw_branches(ax: Axes, tree: TrieLayout, theme: Theme) -> None:
    groups: dict[str, list[Points]] = {"branches": [], "highlight": [], "dead-end": []}
    for node in tree.nodes[1:]:
        parent = tree.nodes[node.parent]
        name = "dead-end" if node.is_dead_end else "highlight" if node.is_lit else "branches"
        groups[name].append(_s_curve((parent.x, parent.y), (node.x, node.y)))
    for layer, (name, lines) in enumerate(groups.items()):
        is_plain = name == "branches"
        strokes = LineCollection(lines, colors=theme.line if is_plain else theme.palette[1])
        strokes.set(gid=name, zorder=EDGE_LAYER + layer / 10, snap=False)
        strokes.set_linestyle((0, (1.5, 1.2)) if name == "dead-end" else "-")
        ax.add_collection(strokes, autolim=False)
        ruler_of(ax).bind(strokes, "linewidth", 0.04 if is_plain else 0.09)


def _s_curve(start: tuple[float, float], end: tuple[float, float]) -> Points:
    """A branch that climbs only between the columns, and so never meets another node."""
    t = np.linspace(0, 1, 25)[:, None]
    left, right = start[0] + _RADIUS, end[0] - _RADIUS
    middle = (left + right) / 2
    controls = np.array([(left, start[1]), (middle, start[1]), (middle, end[1]), (right, end[1])])
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.vstack([start, weights @ controls, end])


def _draw_nodes(ax: Axes, tree: TrieLayout, theme: Theme, lettering: Lettering) -> None:
    accent = theme.palette[1]
    faces, outlines = [], []
    for node in tree.nodes:
        if node.ends_word:
            faces.append(theme.palette[0])
        elif node.is_dead_end:
            faces.append(theme.background)
        else:
            faces.append(blend(accent, theme.background, 0.16) if node.is_lit else theme.tile)
        outlines.append(accent if node.is_lit else faces[-1] if node.ends_word else theme.line)
    centres = np.array([(node.x, node.y) for node in tree.nodes])
    circles = stamp(ax, Path.circle(radius=_RADIUS), centres, gid="nodes")
    circles.set(facecolor=faces, edgecolor=outlines)
    widths = np.array([0.07 if node.is_lit else 0.03 for node in tree.nodes])
    ruler_of(ax).bind(circles, "linewidth", widths)
    root = stamp(ax, Path.circle(radius=0.09), centres[:1], gid="root")
    root.set(facecolor=theme.muted, linewidth=0)
    letters = write(ax, [node.letter for node in tree.nodes], centres, 0.38, lettering, theme.ink)
    for letter, face in zip(letters, faces, strict=True):
        letter.set_color(ink_on(face))


def _write_words(ax: Axes, tree: TrieLayout, theme: Theme, lettering: Lettering) -> None:
    leaves = [node for node in tree.nodes if node.caption]
    words = [lettering.label(node.caption) for node in leaves]
    places = np.array([(node.x + _WORD_GAP, node.y) for node in leaves])
    for text in write(
        ax, words, places, _WORD_SIZE, lettering, theme.muted, gid="word", bold=False, room=np.inf
    ):
        text.set_horizontalalignment("left")


def _samples(tree: TrieLayout, theme: Theme) -> list[Line2D]:
    end = Line2D([], [], color=theme.palette[0], linestyle="none", marker="o", markersize=9)
    end.set_label("ends a word")
    samples = [end]
    if tree.followed:
        samples.append(Line2D([], [], color=theme.palette[1], linewidth=2.5, label=tree.followed))
    if any(node.is_dead_end for node in tree.nodes):
        dead_end = Line2D([], [], color=theme.palette[1], linewidth=2.5, linestyle=(0, (1.5, 1.2)))
        dead_end.set_label("not in the trie")
        samples.append(dead_end)
    return samples
