"""The tree of the paths in a trace, and where a picture puts its nodes.

Lengths are in points at the default font size. A *level* is the row or ring of all the nodes at one
depth. A node's *pitch* is the width that the node may use on its level.
"""

from collections.abc import Container, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..drawing.fonts import Fonts, shortened
from ..layout.trees import branch, spread_tree
from .lessons import letter_labeller
from .step import Step
from .traversals import TraceQuery

# The largest pitch of a node, and the largest gap between two rows of nodes.
_MOST_PITCH, _MOST_GAP = 24.0, 26.0
_NUMBER_ROOM = 14.0  # The room that a number needs between two levels.
# The "auto" layout always uses rows if every node gets at least this pitch.
_ROW_PITCH = 11.0
_SWEEP = 0.97 * 2 * np.pi  # The rings have an opening at the top, which shows where they start.


@dataclass
class TreeNode:
    """One path. Its parent is the path that is one tile shorter."""

    parent: int
    depth: int
    text: str
    """The letters of the path's last tile or, in a traversal, the name of its last node."""
    kind: str
    key: str = ""
    """The letters of the whole path, as a trie key."""
    path: tuple[Hashable, ...] = ()
    """The cells of the path. It is empty if the tree shows a trie."""
    order: int = 0
    """1 for the first path that is entered, 2 for the next, and so on. 0 if never entered."""


def grow_tree(query: TraceQuery, steps: Iterable[Step], kinds: Container[str]) -> list[TreeNode]:
    """List the nodes of the search tree, with the root first and each node after its parent.

    Only steps whose kind is in `kinds` add nodes.
    """
    nodes, label = [TreeNode(0, 0, "", "root")], letter_labeller(query, list(query.names.values()))
    # With a wildcard, one path can spell several prefixes. So a child is identified by its parent,
    # its cell and the letters that the cell stands for.
    children: dict[tuple[int, Hashable, str], int] = {}
    entered, current = 0, nodes[0]
    for kind, path, prefix in steps:
        if kind == "match":
            current.kind = kind
        elif kind in kinds:
            at, end = 0, 0
            for depth, cell in enumerate(path, 1):
                start, end = end, end + len(query.tiles[cell])
                key = prefix[start:end]
                parent, at = at, children.setdefault((at, cell, key), len(nodes))
                if at == len(nodes):
                    text = "".join(map(label, key)) or query.names[cell]
                    nodes.append(
                        TreeNode(parent, depth, shortened(text), kind, prefix[:end], path[:depth])
                    )
            if kind == "enter":
                entered, current = entered + 1, nodes[at]
                current.kind, current.order = kind, entered
    return nodes


class TreeLayout:
    """The levels of a tree in rows or in rings, with children in the order of the search."""

    def __init__(self, nodes: list[TreeNode], is_round: bool, room: complex, wide: float) -> None:
        """The widest tile needs `wide` times the room of one letter."""
        self.nodes, self.is_round, self.wide = nodes, is_round, wide
        self.flatness = 1 if is_round else wide
        """A node's width divided by its height. On rings it is 1, so the nodes are circles."""
        most_pitch = _MOST_PITCH * max(1, wide / 1.5)
        parents, depths = [node.parent for node in nodes], np.array([node.depth for node in nodes])
        deepest = depths.max(initial=1)
        # Rings are used for crowded trees, so on rings a pruned path gets less room than the
        # others.
        weights = np.array([0.65 if is_round and node.kind == "prune" else 1 for node in nodes])
        # `out` is each node's distance from the root, and `along` is its x or its angle.
        if is_round:
            # The first ring is further out, because it has to hold every tile.
            self.gap = min(room.real, room.imag) / 2 / (deepest + 1)
            out = self.gap * (depths + 0.75 * (depths > 0))
            places, total = spread_tree(parents, weights / np.maximum(out, self.gap))
            along = np.pi + _SWEEP * (places / total - 0.5)
        else:
            self.gap = min(most_pitch / wide + _MOST_GAP, room.imag / (deepest + 0.5))
            out = self.gap * depths
            places, total = spread_tree(parents, weights)
            along = places * min(1.25 * most_pitch, 0.94 * room.real / total)
        self._places = out + 1j * along

        # Limit the size of the nodes so that numbers fit between the levels, unless that would make
        # the nodes too small.
        largest = max(self.gap - _NUMBER_ROOM, min(self.gap / 1.3, _MOST_PITCH / 2))
        pitches = np.full(len(nodes), min(most_pitch, largest * self.flatness))
        for depth in range(1, deepest + 1):
            level = np.flatnonzero(depths == depth)
            level = level[np.argsort(along[level])]
            apart = np.diff(along[level]) * (out[level][1:] if is_round else 1)
            unit = (2 * apart / (weights[level][1:] + weights[level][:-1])).min(initial=np.inf)
            pitches[level] = np.minimum(pitches[level], unit * weights[level])
        self.pitches = np.minimum(pitches, max(pitches.min(), 0.7 * most_pitch))
        """The pitch of each node.

        It is limited, so that the nodes of a level with spare room are not much larger than the
        other nodes.
        """

    def centres(self, back: Any = 0) -> Any:
        """The centres of the nodes, each moved towards the root by the distance `back`."""
        return self._on_page(self._places - back)

    def branch_into(self, at: int) -> Any:
        """The curve from the parent to node `at`. It ends in a straight part for the number."""
        start, end = self._places[[self.nodes[at].parent, at]]
        if self.is_round and self.nodes[at].depth == 1:
            # A branch from the root is a straight line from the centre of the rings.
            start = 1j * end.imag
        return self._on_page(branch(start, end, 0, 0.7))

    def _on_page(self, places: Any) -> Any:
        if self.is_round:
            return 1j * places.real * np.exp(-1j * places.imag)  # Clockwise from the top.
        return -1j * places


def lay_out_tree(nodes: list[TreeNode], layout: str, room: complex, fonts: Fonts) -> TreeLayout:
    """Lay out a tree in "rows" or in "rings". "auto" takes rings if rows are too crowded."""
    wide = max(1, fonts.widest({node.text for node in nodes}, bold=True) / 1.2)
    rows, rings = (TreeLayout(nodes, is_round, room, wide) for is_round in (False, True))
    is_crowded = rows.pitches.min() < min(_ROW_PITCH * wide, rings.pitches.min())
    return rings if layout == "rings" or (layout == "auto" and is_crowded) else rows
