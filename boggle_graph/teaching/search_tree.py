"""The picture of a search: the tree of the paths that it tries. Lengths are in points."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ..board.graph import Graph, node_letters
from ..drawing.canvas import Canvas
from ..drawing.fonts import Fonts, shortened
from ..drawing.frame import frame
from ..drawing.legend import Legend
from ..drawing.styler import room_of
from ..drawing.theme import Theme, ink_on
from ..messages import counted
from ..search.query import Query
from ..validation import check_choice
from .lessons import LESSONS, letter_labeller
from .step_view import fill_colour, line_colour
from .trace import STOP, run_strategy
from .tree_layout import TreeLayout, grow_tree

_LABELS = {
    "enter": "{:,} entered",
    "enqueue": "{:,} queued",
    "prune": "{:,} pruned",
    "refuse": "{:,} refused",
    "lose": "on to a lost word",
    "match": "{:,} matched",
}
_NOT_ENTERED = ("enqueue", "prune", "refuse", "lose")
# A node's pitch is the room that it has along its level. A dot needs the first of these, and rows
# are preferred to rings while every node has the second.
_DOT_PITCH, _ROW_PITCH = 2.0, 11.0
_NODE, _TEXT = 0.9, 0.64  # A node's diameter and its font size, as shares of its pitch.
_LEAST_TEXT, _NUMBER_SIZES = 5.6, (8.5, 7.0)
_PAGE, _FOOT = 640 + 520j, 52.0  # The foot holds the legend and the note.
_FEW_NODES = 50  # Rings of fewer nodes get a smaller figure.
_MOST_STEPS = 20_000  # No picture has room for more.


def draw_search_tree(
    G: Graph,
    words: Iterable[str],
    *,
    strategy: str = "dfs",
    max_steps: int | None = 2_000,
    layout: str = "auto",
    pruned: bool = True,
    note: bool = True,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    letter_attr: str = "letter",
    ax: Axes | None = None,
) -> Axes:
    """Draw the tree of the paths that a search enters, prunes and matches.

    A node is a path, and shows its last tile. Numbers give the order in which paths are entered.

    Parameters
    ----------
    G : networkx graph
        The board.
    words : Trie or iterable of str
        The words to look for.
    strategy : str
        As for `trace_search`.
    max_steps : int or None
        The cap on the trace, as for `trace_search`.
    layout : {"auto", "rows", "rings"}
        ``"rows"`` hangs the tree from its root. ``"rings"`` puts the root in the middle, goes
        clockwise from the top, and holds more. ``"auto"`` takes rows if their letters fit.
    pruned : bool
        Whether to draw the paths that are pruned. Without them, far more letters fit.
    note : bool
        Whether to say under the picture what it leaves out.
    min_length, max_length, sources, targets, mode, letter_attr
        As for `find_matches`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    ValueError
        If `strategy` or `layout` is unknown.

    See Also
    --------
    explore_search : The same tree, growing step by step.
    compare_strategies : The counts alone.

    Notes
    -----
    Nodes that are too crowded for letters are drawn as dots. If a tree is too large even for dots,
    the part that the search reaches first is drawn, and a note says so. To see another part,
    pass `sources`.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> ax = draw_search_tree(board_graph(["ant"]), ["an"])
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['2 entered', '3 pruned', '1 matched']
    """
    query = Query(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
    )
    check_choice("layout", layout, ["auto", "rows", "rings"])
    trace = run_strategy(query, strategy, _MOST_STEPS if max_steps is None else max_steps)
    steps = list(islice(trace, _MOST_STEPS))
    is_whole = STOP not in steps[-1:] and next(trace, None) is None
    label, nodes = (
        letter_labeller(query, node_letters(G, letter_attr)),
        grow_tree(query, steps, pruned),
    )
    texts = {node.key: shortened("".join(map(label, node.key))) for node in nodes}

    canvas = Canvas(ax, Fonts())
    title = canvas.ax.set_title(LESSONS[strategy].title)
    canvas.styler.fit_title(title, canvas.fonts.width(title.get_text(), bold=True))
    room = _PAGE if canvas.owns_figure else _room_in(canvas.ax)
    # The widest tile needs this many times the room of one letter.
    wide = max(1, canvas.fonts.widest(texts.values(), bold=True) / 1.2)
    is_round = layout == "rings" or (
        layout == "auto" and TreeLayout(nodes, False, room, wide).pitches.min() < _ROW_PITCH * wide
    )

    def lay_out(count: int) -> TreeLayout:
        return TreeLayout(grow_tree(query, steps[:count], pruned), is_round, room, wide)

    if lay_out(len(steps)).pitches.min() < _DOT_PITCH:
        # Not even dots fit, so show only as many steps as leave each node room for its letters.
        pitch = min(wide, 2) * _LEAST_TEXT / _TEXT
        count = bisect_left(range(len(steps)), True, key=lambda n: lay_out(n).pitches.min() < pitch)
        steps, is_whole = steps[: max(1, count - 1)], False
    elif canvas.owns_figure and is_round and len(nodes) * wide < _FEW_NODES:
        room *= 0.7
    tree = lay_out(len(steps))
    has_letters = _TEXT * tree.pitches / wide >= _LEAST_TEXT
    _draw_branches(canvas, tree)
    _draw_nodes(canvas, tree, texts, has_letters)

    notes = [] if steps else ["The search has no steps."]
    if not is_whole:
        notes.append(
            f"Only the first {len(steps) - (steps[-1] == STOP):,} steps of the search are shown."
        )
    if not pruned and (count := sum(step.kind == "prune" for step in steps)):
        notes.append(f"{counted(count, 'pruned path is', 'pruned paths are')} not shown.")
    if any(_number_nodes(canvas, tree, size) for size in _NUMBER_SIZES):
        notes.append("Numbers give the order of entry.")
    if not has_letters.all():
        notes.append("Crowded nodes have no letters.")
    counts = Counter(node.kind for node in tree.nodes)
    counts["enter"] = sum(node.order > 0 for node in tree.nodes)  # A match is entered too.
    entries = {
        text.format(counts[kind]): Line2D(
            [],
            [],
            ls="",
            marker="o",
            ms=8,
            color=line_colour(kind, canvas.theme),
            mfc=_face(kind, canvas.theme),
        )
        for kind, text in _LABELS.items()
        if counts[kind]
    }
    frame(
        canvas,
        notes if note else [],
        Legend(canvas, entries, 1) if entries else None,
        key_below=True,
    )
    return canvas.ax


def _room_in(ax: Axes) -> complex:
    """The size that the tree will have in a user's axes, once their figure is laid out."""
    ax.set_axis_off()
    figure = ax.figure.canvas.figure
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    room = room_of(ax)
    return room - 1j * min(_FOOT, room.imag / 2)


def _draw_branches(canvas: Canvas, tree: TreeLayout) -> None:
    # All of the way to a match has its colour, so that its word can be read from the root.
    kinds = [node.kind for node in tree.nodes]
    for at, node in reversed(list(enumerate(tree.nodes))):
        if kinds[at] == "match":
            kinds[node.parent] = "match"
    for kind in _LABELS:
        if members := [at for at in range(1, len(kinds)) if kinds[at] == kind]:
            weights = np.minimum(1, tree.pitches[members] / 9)
            canvas.add_lines(
                map(tree.branch_into, members),
                f"branches-{kind}",
                1.7 * weights.clip(0.6) if kind == "match" else 0.8 * weights,
                0.25,
                color=canvas.theme.faded(
                    line_colour(kind, canvas.theme), 1 if kind == "match" else 0.6
                ),
                linestyle=(0, (2.5, 2)) if kind in _NOT_ENTERED else "-",
            )


def _face(kind: str, theme: Theme) -> str:
    """A node's fill. Nodes are hollow, tinted or solid, so they differ even without colour."""
    if kind in ("match", "refuse"):
        return line_colour(kind, theme)
    return theme.background if kind in _NOT_ENTERED else fill_colour(kind, theme)


def _draw_nodes(canvas: Canvas, tree: TreeLayout, texts: dict[str, str], has_letters: Any) -> None:
    theme, centres = canvas.theme, tree.centres()
    canvas.add_dots(min(3.5, tree.pitches[0] / 3), centres[0], "root", theme.muted)
    for kind in _LABELS:  # Matches come last, and so lie in front.
        if members := [at for at, node in enumerate(tree.nodes) if node.kind == kind]:
            # Even among dots, a match is large enough to see.
            sizes = tree.pitches[members].clip(6 if kind == "match" else 0)
            face, rim = _face(kind, theme), line_colour(kind, theme)
            outlines = [Path.circle(radius=_NODE * size / 2) for size in sizes]
            circles = canvas.add_shapes(
                outlines, centres[members], f"nodes-{kind}", facecolor=face, edgecolor=rim
            )
            canvas.styler.scale(circles, np.minimum(1, sizes / 12), 0.35)
            ink = rim if face == theme.background else ink_on(face)
            for at in np.compress(has_letters[members], members):
                text, size = texts[tree.nodes[at].key], _TEXT * tree.pitches[at]
                canvas.add_text(
                    text, centres[at], "letter", size, bold=True, max_width=1.3, color=ink
                )
    canvas.cover([centres], tree.pitches.max() / 2 + 2)


def _number_nodes(canvas: Canvas, tree: TreeLayout, size: float) -> bool:
    """Number the entered nodes on the branches into them, and return whether there was room."""
    entered = [at for at, node in enumerate(tree.nodes) if node.order]
    width = size * max(0.9, canvas.fonts.width(str(len(entered))))
    spots = tree.centres(_NODE * tree.pitches / 2 + 1.5 + width / 2)[entered]
    apart = abs(spots[:, None] - spots) + width * np.eye(len(spots))
    if not entered or apart.min() < width or tree.gap < _NODE * tree.pitches.max() + width + 2:
        return False
    box = {"boxstyle": "round,pad=0.08", "facecolor": canvas.theme.background, "linewidth": 0}
    for at, spot in zip(entered, spots, strict=True):
        canvas.add_text(str(tree.nodes[at].order), spot, "order", size, bbox=box)
    return True
