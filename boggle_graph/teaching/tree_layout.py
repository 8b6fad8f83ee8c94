"""The tree of the paths in a trace, and where a picture puts them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..layout.geometry import Points
from ..search.query import Query
from .step import Step

# In points: the most that is given to a node, and to the gap between two rows.
_MAX_PITCH, _MAX_GAP = 24.0, 26.0
_NUMBER_ROOM = 14.0  # Between two levels.
_SWEEP = 0.97 * 2 * np.pi  # The opening at the top shows where the rings start.


@dataclass
class TreeNode:
    """One path, under the path that is one tile shorter."""

    parent: int
    depth: int
    key: str
    """What the last tile reads as."""
    kind: str
    order: int | None = None
    """Its place among the paths entered, from 1."""


def grow_tree(query: Query, steps: Iterable[Step], *, pruned: bool = True) -> list[TreeNode]:
    """The root, and then each node after its parent."""
    nodes = [TreeNode(0, 0, "", "root")]
    # A wildcard gives one path several readings, so each child is known by its cell and its key.
    children: dict[tuple[int, Hashable, str], int] = {}
    entered, current = 0, nodes[0]
    for kind, path, prefix in steps:
        if kind == "match":
            current.kind = kind
        elif kind in ("enter", "enqueue", "refuse", "lose") or (pruned and kind == "prune"):
            at = 0
            for depth, cell in enumerate(path, 1):
                size = len(query.tiles[cell])
                key, prefix = prefix[:size], prefix[size:]
                parent, at = at, children.setdefault((at, cell, key), len(nodes))
                if at == len(nodes):
                    nodes.append(TreeNode(parent, depth, key, kind))
            if kind == "enter":
                entered, current = entered + 1, nodes[at]
                current.kind, current.order = kind, entered
    return nodes


class TreeLayout(NamedTuple):
    """The places of a tree's nodes, in points."""

    is_round: bool
    along: Points
    """Each node's place along its level: an x, or an angle clockwise from the top."""
    levels: Points
    """Each level's distance from the root."""
    pitches: Points
    """The room that each node has."""

    def point(self, along: Points, out: Points) -> Points:
        if self.is_round:
            return np.stack([out * np.sin(along), out * np.cos(along)], axis=-1)
        return np.stack([along, -out], axis=-1)


def lay_out_tree(
    nodes: list[TreeNode], is_round: bool, width: float, height: float, wide: float = 1
) -> TreeLayout:
    """Put the levels in rows or in rings, with the children in the order of the search.

    The widest tile needs `wide` times the room of one letter.
    """
    max_pitch = _MAX_PITCH * max(1, wide / 1.5)
    depths = np.array([node.depth for node in nodes])
    deepest = max(int(depths.max()), 1)
    # Rings are for crowded trees, so there the paths that are entered get more of the room.
    weights = np.array([0.65 if is_round and node.kind == "prune" else 1 for node in nodes])
    if is_round:
        # The first ring is further out, as it has to hold every tile.
        gap = min(width, height) / 2 / (deepest + 1)
        levels = gap * np.array([0, *np.arange(1, deepest + 1) + 0.75])
        shares, total = _shares(nodes, weights / np.maximum(levels, gap)[depths])
        along = np.pi + _SWEEP * (shares - 0.5)
    else:
        gap = min(max_pitch + _MAX_GAP, height / (deepest + 0.5))
        levels = gap * np.arange(deepest + 1)
        shares, total = _shares(nodes, weights)
        along = min(1.25 * max_pitch * total, 0.94 * width) * shares

    # Nodes give way to the numbers between the levels, unless that makes them too small.
    largest = max(gap - _NUMBER_ROOM, min(gap / 1.3, _MAX_PITCH / 2))
    pitches = np.full(len(nodes), min(max_pitch, largest))
    for depth in range(1, deepest + 1):
        level = np.flatnonzero(depths == depth)
        level = level[np.argsort(along[level])]
        apart = np.diff(along[level]) * (levels[depth] if is_round else 1)
        unit = (2 * apart / (weights[level][1:] + weights[level][:-1])).min(initial=np.inf)
        pitches[level] = np.minimum(pitches[level], unit * weights[level])
    # A roomy level's nodes are not much larger than a crowded one's.
    usual = max(pitches.min(), 0.7 * max_pitch)
    return TreeLayout(is_round, along, levels, np.minimum(pitches, usual))


def _shares(nodes: list[TreeNode], needs: Points) -> tuple[Points, float]:
    """Each node's place from 0 to 1, and the room of them all, given what each needs."""
    # A node takes the room that it needs or that its children take, whichever is more.
    below, room = np.zeros(len(nodes)), np.zeros(len(nodes))
    for at in reversed(range(len(nodes))):
        room[at] = max(below[at], needs[at])
        below[nodes[at].parent] += room[at] * (at > 0)
    # `free` is where a node's next child starts. The children are centred under their parent.
    middles, free = room / 2, (room - below) / 2
    for at, node in enumerate(nodes[1:], 1):
        start = free[node.parent]
        free[node.parent] += room[at]
        middles[at] += start
        free[at] += start
    return middles / room[0], float(room[0])
