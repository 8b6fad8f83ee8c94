"""The picture of a search: the tree of the paths that it tries."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import islice

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..board.graph import Graph
from ..drawing.canvas import Canvas
from ..drawing.fonts import Fonts
from ..drawing.frame import frame
from ..drawing.legend import Legend
from ..drawing.styler import room_of
from ..validation import check_choice
from .lessons import lesson_for
from .step import STOP
from .trace import TraceQuery
from .tree_picture import (
    LEAST_TEXT,
    TEXT,
    TreePicture,
    face_colour,
    grow_tree,
    lay_out_tree,
    line_colour,
    text_zoom,
)

_LABELS = {
    "enter": "{:,} entered",
    "enqueue": "{:,} queued",
    "prune": "{:,} pruned",
    "refuse": "{:,} refused",
    "lose": "on to a lost word",
    "match": "{:,} matched",
}
# Both values are in points. The first is the room that a node needs when it is drawn as a dot. The
# second is the smallest font size of a node's number.
_DOT_PITCH, _LEAST_NUMBER = 2.0, 7.0
# These are the size of the picture (width + height * 1j), and the height of the space below the
# tree for the legend and the note. Both are in points.
_PAGE, _FOOT = 640 + 520j, 52.0
# A tree that is drawn in rings gets a smaller figure if it has fewer nodes than this.
_FEW_NODES = 50
# No picture has room for more steps than this.
_MOST_STEPS = 20_000


def draw_search_tree(
    G: Graph,
    words: Iterable[str] | None = None,
    *,
    strategy: str = "dfs",
    max_steps: int | None = 2_000,
    layout: str = "auto",
    pruned: bool | None = None,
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
    words : Trie or iterable of str, optional
        The words to look for. Without them, the search is a traversal: see `trace_search`.
    strategy : str
        As for `trace_search`.
    max_steps : int or None
        The cap on the trace, as for `trace_search`.
    layout : {"auto", "rows", "rings"}
        ``"rows"`` hangs the tree from its root. ``"rings"`` puts the root in the middle, goes
        clockwise from the top, and holds more. ``"auto"`` takes rows if their letters fit.
    pruned : bool, optional
        Whether to draw the paths that are pruned, or that a traversal refuses. Without them, far
        more letters fit. By default they are drawn if there are words, so that the tree of a
        traversal has each node once.
    note : bool
        Whether to say under the picture what it leaves out.
    min_length, max_length, sources, targets, mode, letter_attr
        As for `trace_search`.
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
    query = TraceQuery(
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
    trace = query.trace(strategy, _MOST_STEPS if max_steps is None else max_steps)
    steps = list(map(query.with_texts, islice(trace, _MOST_STEPS)))
    is_whole = STOP not in steps[-1:] and next(trace, None) is None
    # A word search ends a branch with a "prune" step. A traversal ends one with a "refuse" step, at
    # a node that it has already visited. `pruned` says whether these steps are drawn.
    dead_end = "refuse" if words is None else "prune"
    pruned = words is not None if pruned is None else pruned
    kinds = _LABELS.keys() - ({"match"} if pruned else {"match", dead_end})

    canvas = Canvas(ax, Fonts())
    title = canvas.ax.set_title(lesson_for(query, strategy).title)
    canvas.styler.fit_title(title, canvas.fonts.width(title.get_text(), bold=True))
    zoom = max(1, text_zoom())  # A length of 1 in the layout is this many points.
    room = _PAGE if canvas.owns_figure else _room_in(canvas.ax, zoom)
    whole = lay_out_tree(grow_tree(steps, kinds), layout, room, canvas.fonts)

    def lay_out(count: int) -> TreePicture:
        return TreePicture(grow_tree(steps[:count], kinds), whole.is_round, room, whole.wide)

    if whole.pitch < _DOT_PITCH / zoom:
        # The nodes do not fit even as dots. So draw only the first steps, as many as leave each
        # node enough room for its letters.
        pitch = min(whole.wide, 2) * LEAST_TEXT / TEXT
        count = bisect_left(range(len(steps)), True, key=lambda n: lay_out(n).pitch < pitch)
        steps, is_whole = steps[: max(1, count - 1)], False
    elif canvas.owns_figure and whole.is_round and len(whole.index) * whole.wide < _FEW_NODES:
        room *= 0.7
    tree, picture = grow_tree(steps, kinds), lay_out(len(steps))
    has_letters = picture.draw(canvas, tree, LEAST_TEXT / zoom)
    has_numbers = picture.draw_numbers(canvas, steps, _LEAST_NUMBER / zoom)

    notes = [] if steps else ["The search has no steps."]
    if not is_whole:
        notes.append(
            f"Only the first {len(steps) - (steps[-1] == STOP):,} steps of the search are shown."
        )
    if not pruned and (count := sum(step.kind == dead_end for step in steps)):
        notes.append(f"{count:,} {dead_end}d {'path is' if count == 1 else 'paths are'} not shown.")
    if has_numbers:
        notes.append("Numbers give the order of entry.")
    if not has_letters:
        notes.append("Crowded nodes have no letters.")
    counts = Counter(tree.values())
    # A matched path was also entered, so it counts here too.
    counts["enter"] = sum(step.kind == "enter" for step in steps)
    entries = {
        text.format(counts[kind]): Line2D(
            [],
            [],
            ls="",
            marker="o",
            ms=8 * zoom,
            color=line_colour(kind, canvas.theme),
            mfc=face_colour(kind, canvas.theme),
        )
        for kind, text in _LABELS.items()
        if counts[kind]
    }
    frame(
        canvas,
        notes if note else [],
        Legend(canvas, entries, 1) if entries else None,
        scale=zoom,
        key_below=True,
    )
    return canvas.ax


def _room_in(ax: Axes, zoom: float) -> complex:
    """The size that the tree will have in a user's axes, once their figure is laid out."""
    ax.set_axis_off()
    figure = ax.figure.canvas.figure
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    room = room_of(ax) / zoom
    return room - 1j * min(_FOOT, room.imag / 2)
