"""The picture of a search: the tree of the paths that it tries."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ..board.graph import Graph, node_letters
from ..drawing.canvas import TILE_LAYER, Canvas, new_axes
from ..drawing.fonts import Fonts
from ..drawing.frame import frame
from ..drawing.legends import LegendKey
from ..drawing.styler import room_in_points
from ..drawing.theme import Theme, blend, ink_on
from ..layout.geometry import Bounds, Points
from ..search.query import Query
from ..validation import check_choice
from .lessons import LESSONS, letter_labeller
from .path_view import fill_colour, line_colour
from .step import Step
from .trace import STOP, run_strategy
from .tree_layout import TreeLayout, TreeNode, grow_tree, lay_out_tree

_NAMES = {
    "enter": "entered",
    "enqueue": "queued",
    "prune": "pruned",
    "refuse": "refused",
    "lose": "lost",
    "match": "matched",
}
_NOT_ENTERED = ("enqueue", "prune", "refuse", "lose")
# Lengths are in points, and so are the picture's data units.
# A node's pitch is the room that it has. These are the least for a dot, and for choosing rows.
_DOT_PITCH, _ROW_PITCH = 2.0, 11.0
_MIN_TEXT, _NUMBER_SIZES = 5.6, (8.5, 7.0)
_FOOT = 52.0  # For the legend and the note.
_MAX_WIDTH, _MAX_HEIGHT = 640.0, 520.0
_NODE, _TEXT = 0.9, 0.64  # A node's diameter and its font size, as shares of its pitch.
_FEW_NODES = 50  # Rings of fewer nodes get a smaller figure.
_MAX_STEPS = 20_000  # No picture has room for more.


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
    min_length : int
        The fewest letters that a word may have.
    max_length : int, optional
        The most letters.
    sources : iterable of nodes, optional
        The nodes at which a match may start.
    targets : iterable of nodes, optional
        The nodes at which a match may end.
    mode : {"simple", "straight", "uncrossed", "walk"}
        Which paths count, as for `find_matches`.
    letter_attr : str
        The node attribute that holds the tile.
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
    Nodes that are too crowded for letters are drawn as dots. Of a tree that is too large even so,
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
    trace = run_strategy(query, strategy, _MAX_STEPS if max_steps is None else max_steps)
    steps = list(islice(trace, _MAX_STEPS))
    is_whole = STOP not in steps[-1:] and next(trace, None) is None

    label = letter_labeller(query, node_letters(G, letter_attr))
    grow = partial(grow_tree, query, pruned=pruned)
    nodes = grow(steps)
    texts = {node.key: "".join(map(label, node.key)) for node in nodes}
    fonts = Fonts(texts.values())
    texts = {key: fonts.label(text) for key, text in texts.items()}
    # How many times the room of one letter the widest tile needs.
    wide = max(1, *(fonts.width(text) / 1.2 for text in texts.values()))
    canvas = Canvas(ax, fonts) if ax is not None else None
    if canvas:
        canvas.ax.set_title(LESSONS[strategy].title)  # Now, as it takes room.
    room = _room_in(canvas.ax) if canvas else (_MAX_WIDTH, _MAX_HEIGHT)

    is_round = layout == "rings"
    if layout == "auto":
        is_round = lay_out_tree(nodes, False, *room, wide).pitches.min() < _ROW_PITCH * wide
    if lay_out_tree(nodes, is_round, *room, wide).pitches.min() < _DOT_PITCH:
        # Not even dots fit, so show the start of the search, with its letters.
        steps, is_whole = steps[: _steps_that_fit(grow, steps, is_round, room, wide)], False
        nodes = grow(steps)
    if canvas is None and is_round and len(nodes) * wide < _FEW_NODES:
        room = 0.7 * _MAX_WIDTH, 0.7 * _MAX_HEIGHT
    places = lay_out_tree(nodes, is_round, *room, wide)
    if canvas is None:
        _, _, width, height = _bounds(places)
        canvas = Canvas(new_axes((max(width / 72, 3.8), (height + _FOOT + 20) / 72)), fonts)
        canvas.ax.set_title(LESSONS[strategy].title)
    canvas.styler.fit_title(canvas.ax.title, fonts.width(canvas.ax.get_title()))

    _draw_branches(canvas, nodes, places)
    has_letters = _draw_nodes(canvas, nodes, places, texts, wide)
    notes = [] if steps else ["The search has no steps."]
    if not is_whole:
        shown = len(steps) - (steps[-1] == STOP)
        notes.append(f"Only the first {shown:,} steps of the search are shown.")
    if not pruned and (count := sum(step.kind == "prune" for step in steps)):
        notes.append(f"{count:,} pruned path{'s are' if count > 1 else ' is'} not shown.")
    if any(_number_nodes(canvas, nodes, places, size) for size in _NUMBER_SIZES):
        notes.append("Numbers give the order of entry.")
    if not has_letters:
        notes.append("Crowded nodes have no letters.")
    samples = _samples(nodes, canvas.theme)
    key = LegendKey(canvas, samples, 1.0) if samples else None
    frame(canvas, _bounds(places), key=key, notes=notes if note else [], key_below=True)
    return canvas.ax


def _room_in(ax: Axes) -> tuple[float, float]:
    """The width and height that the tree will have, once the figure is laid out."""
    ax.set_axis_off()
    figure = ax.figure.canvas.figure
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    width, height = room_in_points(ax)
    return width, max(height - _FOOT, height / 2)


def _steps_that_fit(
    grow: Callable[[list[Step]], list[TreeNode]],
    steps: list[Step],
    is_round: bool,
    room: tuple[float, float],
    wide: float,
) -> int:
    """How many of the steps leave each node room for its letters."""
    pitch = min(wide, 2) * _MIN_TEXT / _TEXT

    def is_crowded(count: int) -> bool:
        places = lay_out_tree(grow(steps[:count]), is_round, *room, wide)
        return bool(places.pitches.min() < pitch)

    return max(1, bisect_left(range(len(steps) + 1), True, key=is_crowded) - 1)


def _bounds(places: TreeLayout) -> Bounds:
    margin, reach = places.pitches.max() / 2, places.levels[-1]
    if places.is_round:
        return Bounds(-reach - margin, -reach - margin, 2 * (reach + margin), 2 * (reach + margin))
    width = np.ptp(places.along) + 2 * margin
    return Bounds(places.along.min() - margin, -reach - margin - 4, width, reach + 2 * margin + 4)


def _centres(nodes: list[TreeNode], places: TreeLayout, back: Any = 0) -> Points:
    """The nodes' centres, or the points that are `back` from them towards the root."""
    return places.point(places.along, places.levels[[node.depth for node in nodes]] - back)


def _draw_branches(canvas: Canvas, nodes: list[TreeNode], places: TreeLayout) -> None:
    # The way to a match is coloured whole, so that its word can be read from the root.
    kinds = [node.kind for node in nodes]
    for at in reversed(range(len(nodes))):
        if kinds[at] == "match":
            kinds[nodes[at].parent] = "match"
    t = np.linspace(0, 1, 21)
    turn = np.clip(t / 0.7, 0, 1)  # The last part is straight, and has room for a number.
    turn = turn * turn * (3 - 2 * turn)  # Smoothstep.
    groups: dict[tuple[str, int], list[Points]] = {}
    for at, node in enumerate(nodes[1:], 1):
        is_spoke = places.is_round and node.depth == 1
        start, end = places.along[at if is_spoke else node.parent], places.along[at]
        inner, outer = places.levels[node.depth - 1 : node.depth + 1]
        curve = places.point(start + turn * (end - start), inner + t * (outer - inner))
        groups.setdefault((kinds[at], node.depth), []).append(curve)
    pitches = dict(zip((node.depth for node in nodes), places.pitches, strict=True))
    for kind, depth in sorted(groups, key=lambda group: group[0] == "match"):
        theme, weight = canvas.theme, min(1, pitches[depth] / 9)
        canvas.add_lines(
            groups[kind, depth],
            1.7 * max(weight, 0.6) if kind == "match" else 0.8 * weight,
            0.25,
            gid=f"branches-{kind}-{depth}",
            color=blend(line_colour(kind, theme), theme.background, 1 if kind == "match" else 0.6),
            linestyle=(0, (2.5, 2)) if kind in _NOT_ENTERED else "-",
        )


def _face(kind: str, theme: Theme) -> str:
    """Hollow, tinted and solid nodes can be told apart without colour."""
    if kind in ("match", "refuse"):
        return line_colour(kind, theme)
    return theme.background if kind in _NOT_ENTERED else fill_colour(kind, theme)


def _draw_nodes(
    canvas: Canvas, nodes: list[TreeNode], places: TreeLayout, texts: dict[str, str], wide: float
) -> bool:
    """Draw the nodes, and return whether every one had room for its letter."""
    theme, centres = canvas.theme, _centres(nodes, places)
    root = Path.circle(radius=min(3.5, places.pitches[0] / 3))
    canvas.add_shapes(root, centres[:1], gid="root", color=theme.muted, linewidth=0)
    groups: dict[tuple[str, int], list[int]] = {}
    for at, node in enumerate(nodes[1:], 1):
        groups.setdefault((node.kind, node.depth), []).append(at)
    has_letters = _TEXT * places.pitches / wide >= _MIN_TEXT
    for (kind, depth), members in groups.items():
        pitch, face = places.pitches[members].min(), _face(kind, theme)
        # Among dots, a match is larger and in front.
        size = max(pitch, 6) if kind == "match" else pitch
        outline = Path.circle(radius=_NODE * size / 2)
        circles = canvas.add_shapes(outline, centres[members], gid=f"nodes-{kind}-{depth}")
        circles.set(facecolor=face, edgecolor=line_colour(kind, theme))
        circles.set_zorder(TILE_LAYER + 0.1 * (kind == "match"))
        canvas.styler.scale(circles, "linewidth", min(1, size / 12), least=0.35)
        if has_letters[members].all():
            ink = line_colour(kind, theme) if face == theme.background else ink_on(face)
            letters = [texts[nodes[at].key] for at in members]
            canvas.add_texts(letters, centres[members], _TEXT * pitch, color=ink)
    return bool(has_letters.all())


def _number_nodes(canvas: Canvas, nodes: list[TreeNode], places: TreeLayout, size: float) -> bool:
    """Number the entered nodes, on the branches into them, if there is room for every number."""
    entered = [at for at, node in enumerate(nodes) if node.order]
    if not entered:
        return False
    width = size * max(0.9, canvas.fonts.width(str(len(entered)), bold=False))
    pitches = places.pitches
    spots = _centres(nodes, places, _NODE * pitches / 2 + 1.5 + width / 2)[entered]
    apart = np.hypot(*(spots[:, None] - spots).T) + width * np.eye(len(spots))
    if apart.min() < width or np.diff(places.levels).min() < _NODE * pitches.max() + width + 2:
        return False
    paper = {"boxstyle": "round,pad=0.08", "facecolor": canvas.theme.background, "linewidth": 0}
    numbers = [str(nodes[at].order) for at in entered]
    canvas.add_texts(numbers, spots, size, gid="order", bold=False, max_width=np.inf, bbox=paper)
    return True


def _samples(nodes: list[TreeNode], theme: Theme) -> list[Line2D]:
    counts = Counter(node.kind for node in nodes)
    counts["enter"] = sum(bool(node.order) for node in nodes)  # A match is entered too.
    return [
        Line2D(
            [],
            [],
            label=f"{counts[kind]:,} {name}" if kind != "lose" else "on to a lost word",
            linestyle="",
            marker="o",
            markersize=8,
            color=line_colour(kind, theme),
            markerfacecolor=_face(kind, theme),
        )
        for kind, name in _NAMES.items()
        if counts[kind]
    ]
