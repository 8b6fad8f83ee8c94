"""A search tree or a trie: its nodes, their places in a picture, and how they are drawn.

Lengths are in points at the default font size. A *level* is the row or ring of all the nodes at one
depth. A node's *pitch* is the width that the node may use on its level.
"""

from collections.abc import Container, Hashable, Iterable
from typing import Any, TypeAlias

import matplotlib as mpl
import numpy as np
from matplotlib.path import Path

from ..drawing.canvas import Canvas
from ..drawing.fonts import Fonts, shortened
from ..drawing.theme import Theme, blend, ink_on
from ..layout.curves import as_xy
from ..layout.trees import branch, spread_tree
from .lessons import LEGEND
from .step import Step

TreeNode: TypeAlias = tuple[tuple[Hashable, str], ...]
"""A node of a tree is a path of (cell, text) pairs. Its parent has all but the last pair."""
Tree: TypeAlias = dict[TreeNode, str]
"""For each node, the kind of step whose colour it has. Each node comes after its parent."""

# A node's width and its font size, as fractions of its pitch.
_NODE, TEXT = 0.9, 0.64
LEAST_TEXT = 5.6  # The smallest font size for a node's letters.
# The largest pitch of a node, and the largest gap between two rows of nodes.
_MOST_PITCH, _MOST_GAP = 24.0, 26.0
_NUMBER_ROOM = 14.0  # The room that a number needs between two levels.
_ROW_PITCH = 11.0  # The "auto" layout always uses rows if every node gets at least this pitch.
_SWEEP = 0.97 * 2 * np.pi  # The rings have an opening at the top, which shows where they start.
_NOT_ENTERED = ("enqueue", "prune", "refuse", "lose")


def text_zoom() -> float:
    """The user's font size, divided by matplotlib's default font size."""
    return float(mpl.rcParams["font.size"]) / 10


def line_colour(kind: str, theme: Theme) -> str:
    """The colour of a kind of step. On a dark figure it is lighter, as it is in the player."""
    return blend("white", LEGEND[kind].colour, 0.25 if theme.is_dark else 0)


def fill_colour(kind: str, theme: Theme) -> str:
    return theme.faded(LEGEND[kind].colour, 0.36 if theme.is_dark else 0.2)


def face_colour(kind: str, theme: Theme) -> str:
    """A node's fill. Nodes are hollow, tinted or solid, so they differ even without colour."""
    if kind in ("match", "refuse"):
        return line_colour(kind, theme)
    return theme.background if kind in _NOT_ENTERED else fill_colour(kind, theme)


def grow_tree(steps: Iterable[Step], kinds: Container[str]) -> Tree:
    """The tree of the steps that have these kinds. The steps come from `TraceQuery.with_texts`."""
    tree: Tree = {(): "root"}
    for kind, node, _ in steps:
        if kind in kinds:
            # "all-pairs" and lost words can reach a path before the shorter paths that lead to it.
            if node[:-1] not in tree:
                for depth in range(len(node)):
                    tree.setdefault(node[:depth], kind)
            tree.setdefault(node, kind)
        if kind == "enter":
            last_entered = node
        if kind in ("enter", "match"):
            # Mark the path that was just entered, and not the match's own path. They differ in a
            # search without a trie, which enters "c?t" and then matches "cat".
            tree[last_entered] = kind
    return tree


class TreePicture:
    """The places of a tree's nodes, in rows or in rings, with children in the order of the search.

    It can also draw an earlier state of the tree, which has fewer nodes in the same places.
    """

    def __init__(self, tree: Tree, is_round: bool, room: complex, wide: float) -> None:
        """The widest text needs `wide` times the room of one letter."""
        self.is_round, self.wide = is_round, wide
        self.index = {node: at for at, node in enumerate(tree)}
        self._parents = [self.index[node[:-1]] for node in tree]
        depths = np.array(list(map(len, tree)))
        deepest, most_pitch = depths.max(initial=1), _MOST_PITCH * max(1, wide / 1.5)
        # Rings are used for crowded trees, so on rings a pruned path gets less room than others.
        weights = np.array([0.65 if is_round and kind == "prune" else 1 for kind in tree.values()])
        # `out` is each node's distance from the root, and `along` is its x or its angle. `flatness`
        # is a node's width divided by its height.
        if is_round:
            self._gap, flatness = min(room.real, room.imag) / 2 / (deepest + 1), 1.0
            # The first ring is further out, because it has to hold every tile.
            out = self._gap * (depths + 0.75 * (depths > 0))
            places, total = spread_tree(self._parents, weights / np.maximum(out, self._gap))
            along = np.pi + _SWEEP * (places / total - 0.5)
        else:
            self._gap = min(most_pitch / wide + _MOST_GAP, room.imag / (deepest + 0.5))
            out, flatness = self._gap * depths, wide
            places, total = spread_tree(self._parents, weights)
            along = places * min(1.25 * most_pitch, 0.94 * room.real / total)
        self._places, self._flatness = out + 1j * along, flatness
        self.centres = self._on_page(self._places)

        # Limit the size of the nodes so that numbers fit between the levels, unless that would make
        # the nodes too small.
        largest = max(self._gap - _NUMBER_ROOM, min(self._gap / 1.3, _MOST_PITCH / 2))
        pitches = np.full(len(tree), min(most_pitch, largest * flatness))
        for depth in range(1, deepest + 1):
            level = np.flatnonzero(depths == depth)
            level = level[np.argsort(along[level])]
            apart = np.diff(along[level]) * (out[level][1:] if is_round else 1)
            unit = (2 * apart / (weights[level][1:] + weights[level][:-1])).min(initial=np.inf)
            pitches[level] = np.minimum(pitches[level], unit * weights[level])
        self.pitch = pitches.min()
        """The smallest of the pitches."""
        # The nodes of a level with spare room must not be much larger than the other nodes.
        self.pitches = np.minimum(pitches, max(self.pitch, 0.7 * most_pitch))

    def _on_page(self, places: Any) -> Any:
        if self.is_round:
            return 1j * places.real * np.exp(-1j * places.imag)  # Clockwise from the top.
        return -1j * places

    def _branch_into(self, at: int) -> Any:
        """The curve from the parent to node `at`. It ends in a straight part for the number."""
        start, end = self._places[[self._parents[at], at]]
        if self.is_round and not self._parents[at]:
            # A branch from the root is a straight line from the centre of the rings.
            start = 1j * end.imag
        return self._on_page(branch(start, end, 0, 0.7))

    def draw(self, canvas: Canvas, tree: Tree, least_text: float) -> bool:
        """Draw branches and nodes. Return whether every node has room for text of this size."""
        theme, nodes, font_sizes = canvas.theme, list(tree), TEXT * self.pitches / self.wide
        canvas.add_dots(min(3.5, self.pitches[0] / 3), self.centres[0], "root", theme.muted)
        # Later kinds are drawn on top. The root is node 0.
        for kind in ("backtrack", "enter", *_NOT_ENTERED, "match"):
            members = [at for at, own in enumerate(tree.values()) if at and own == kind]
            if not members:
                continue
            sizes, centres = self.pitches[members], self.centres[members]
            face, rim = face_colour(kind, theme), line_colour(kind, theme)
            canvas.add_lines(
                map(self._branch_into, members),
                f"branches-{kind}",
                0.8 * np.minimum(1, sizes / 9),
                0.25,
                color=theme.faded(rim, 0.6),
                linestyle=(0, (2.5, 2)) if kind in _NOT_ENTERED else "-",
            )
            if kind == "match":  # A match must be seen even when the nodes are only dots.
                sizes = np.clip(6, sizes, 3 * sizes)
            pills = [_pill(width, width / self._flatness) for width in _NODE * sizes]
            shapes = canvas.add_shapes(
                pills, centres, f"nodes-{kind}", facecolor=face, edgecolor=rim
            )
            canvas.styler.scale(shapes, np.minimum(1, sizes / 12), 0.35)
            ink = rim if face == theme.background else ink_on(face)
            for at in members:
                if (size := font_sizes[at]) >= least_text:
                    text = shortened(nodes[at][-1][1])
                    canvas.add_text(text, self.centres[at], "letter", size, bold=True, color=ink)
        self.highlight(canvas, (node for node in tree if tree[node] == "match"), "match", 1.7)
        canvas.cover([self.centres], self.pitches.max() / 2 + 2)
        return bool(font_sizes.min() >= least_text)

    def highlight(self, canvas: Canvas, ends: Iterable[TreeNode], kind: str, width: float) -> None:
        """Colour the branches from the root to each of these nodes."""
        on_the_way = {end[: depth + 1] for end in ends for depth in range(len(end))}
        members = [at for node, at in self.index.items() if node in on_the_way]
        widths = width * (self.pitches[members] / 9).clip(0.6, 1)
        lines = map(self._branch_into, members)
        canvas.add_lines(lines, f"highlight-{kind}", widths, color=line_colour(kind, canvas.theme))

    def draw_numbers(
        self, canvas: Canvas, steps: Iterable[Step], least_size: float, count: int | None = None
    ) -> bool:
        """Number the nodes in the order in which the steps enter them, if there is room for all.

        A number lies on the branch that leads to its node. Only the first `count` are drawn.
        """
        entered = [self.index[node] for kind, node, _ in steps if kind == "enter"]
        heights = _NODE * self.pitches / self._flatness
        box = {"boxstyle": "round,pad=0.08", "facecolor": canvas.theme.background, "linewidth": 0}
        for size in np.linspace(8.5, least_size, 5) if entered else ():
            width = size * max(0.9, canvas.fonts.width(str(len(entered))))
            places = self._on_page(self._places - (heights + width) / 2 - 1.5)[entered]
            # Count the pairs of numbers that are too close. Each number is too close to itself.
            clashes = (abs(places[:, None] - places) < width).sum() - len(entered)
            if not clashes and self._gap >= heights.max() + width + 2:
                for order, place in enumerate(places[:count], 1):
                    canvas.add_text(str(order), place, "order", size, bbox=box)
                return True
        return False


def lay_out_tree(tree: Tree, layout: str, room: complex, fonts: Fonts) -> TreePicture:
    """Lay out a tree in "rows" or in "rings". "auto" takes rings if rows are too crowded."""
    texts = {shortened(node[-1][1]) for node in tree if node}
    wide = max(1, fonts.widest(texts, bold=True) / 1.2)
    rows, rings = (TreePicture(tree, is_round, room, wide) for is_round in (False, True))
    is_crowded = rows.pitch < min(_ROW_PITCH * wide, rings.pitch)
    return rings if layout == "rings" or (layout == "auto" and is_crowded) else rows


def _pill(width: float, height: float) -> Path:
    """A pill shape: two half circles of diameter `height`, joined by straight lines."""
    turns = np.exp(1j * np.linspace(0.01, 0.01 + 2 * np.pi, 49))
    return Path(as_xy(height * turns + (width - height) * np.sign(turns.real)) / 2, closed=True)
