"""Drawing the branches, nodes and numbers of a `TreeLayout`.

Lengths are in the layout's units. A node's *pitch* is the width that it may use on its level.
"""

from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.path import Path

from ..drawing.canvas import Canvas
from ..drawing.theme import Theme, ink_on
from ..layout.curves import as_xy
from .colours import fill_colour, line_colour
from .tree_layout import TreeLayout

# A node's font size, as a fraction of its pitch.
TEXT = 0.64
# The smallest font size for a node's letters, in points.
LEAST_TEXT = 5.6
# A node's width, as a fraction of its pitch.
_NODE = 0.9
_NOT_ENTERED = ("enqueue", "prune", "refuse", "lose")
# The kinds of node that are drawn, from the back to the front.
_KINDS = ("backtrack", "enter", *_NOT_ENTERED, "match")


def text_zoom() -> float:
    """The user's font size, divided by matplotlib's default font size."""
    return float(mpl.rcParams["font.size"]) / 10


def face_colour(kind: str, theme: Theme) -> str:
    """A node's fill. Nodes are hollow, tinted or solid, so they differ even without colour."""
    if kind in ("match", "refuse"):
        return line_colour(kind, theme)
    return theme.background if kind in _NOT_ENTERED else fill_colour(kind, theme)


def draw_branches(canvas: Canvas, tree: TreeLayout) -> None:
    # Every branch between the root and a match gets the colour of a match, so that the reader can
    # follow the word from the root.
    kinds = [node.kind for node in tree.nodes]
    for at, node in reversed(list(enumerate(tree.nodes))):
        if kinds[at] == "match":
            kinds[node.parent] = "match"
    for kind in _KINDS:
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


def draw_nodes(canvas: Canvas, tree: TreeLayout, least_text: float) -> bool:
    """Draw the nodes. Return whether every node had room for letters of size `least_text`."""
    theme, centres, font_sizes = canvas.theme, tree.centres(), TEXT * tree.pitches / tree.wide
    canvas.add_dots(min(3.5, tree.pitches[0] / 3), centres[0], "root", theme.muted)
    for kind in _KINDS:
        if members := [at for at, node in enumerate(tree.nodes) if node.kind == kind]:
            sizes = tree.pitches[members]
            # Enlarge a match if necessary, so that it can be seen when the nodes are only dots.
            if kind == "match":
                sizes = np.clip(6, sizes, 3 * sizes)
            face, rim = face_colour(kind, theme), line_colour(kind, theme)
            outlines = [_pill(_NODE * size, _NODE * size / tree.flatness) for size in sizes]
            shapes = canvas.add_shapes(
                outlines, centres[members], f"nodes-{kind}", facecolor=face, edgecolor=rim
            )
            canvas.styler.scale(shapes, np.minimum(1, sizes / 12), 0.35)
            ink = rim if face == theme.background else ink_on(face)
            for at in np.compress(font_sizes[members] >= least_text, members):
                text, size = tree.nodes[at].text, font_sizes[at]
                canvas.add_text(text, centres[at], "letter", size, bold=True, color=ink)
    canvas.cover([centres], tree.pitches.max() / 2 + 2)
    return bool(font_sizes.min() >= least_text)


def _pill(width: float, height: float) -> Path:
    """A pill shape: two half circles of diameter `height`, joined by straight lines."""
    turns = np.exp(1j * np.linspace(0.01, 0.01 + 2 * np.pi, 49))
    return Path(as_xy(height * turns + (width - height) * np.sign(turns.real)) / 2, closed=True)


def number_places(canvas: Canvas, tree: TreeLayout, least_size: float) -> tuple[Any, float]:
    """Return a position for each node's number, and the largest font size that fits.

    A number lies on the branch that leads to its node. The size is 0 if there is no room for
    numbers.
    """
    entered = [at for at, node in enumerate(tree.nodes) if node.order]
    heights = _NODE * tree.pitches / tree.flatness
    for size in np.linspace(8.5, least_size, 5) if entered else ():
        width = size * max(0.9, canvas.fonts.width(str(len(entered))))
        places = tree.centres(heights / 2 + 1.5 + width / 2)
        apart = abs(places[entered, None] - places[entered]) + width * np.eye(len(entered))
        if apart.min() >= width and tree.gap >= heights.max() + width + 2:
            return places, size
    return [], 0


def draw_numbers(canvas: Canvas, tree: TreeLayout, places: Any, size: float) -> None:
    box = {"boxstyle": "round,pad=0.08", "facecolor": canvas.theme.background, "linewidth": 0}
    for node, place in zip(tree.nodes, places, strict=False):
        if node.order:
            canvas.add_text(str(node.order), place, "order", size, bbox=box)
