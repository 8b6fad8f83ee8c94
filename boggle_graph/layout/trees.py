"""The layout of a tree, for the pictures of a trie and of a search."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .curves import Lengths, Points


def spread_tree(parents: Sequence[int], needs: Any, leads: Any = 0) -> tuple[Lengths, float]:
    """Each node's place across the tree, and the breadth of the whole tree.

    Node 0 is the root, and every other node comes after its parent. A subtree gets the room that
    its root `needs` or the room of its children, whichever is more. `leads` is extra room in front
    of a node's children. A parent lies midway between its first child and its last.
    """
    below, room = np.zeros(len(parents)) + leads, np.zeros(len(parents))
    for at in reversed(range(len(parents))):
        room[at] = max(below[at], needs[at])
        below[parents[at]] += room[at] * (at > 0)
    # `free` is where a node's next child starts.
    places, free = room / 2, (room - below) / 2 + leads
    children: dict[int, list[int]] = {}
    for at, parent in enumerate(parents[1:], 1):
        places[at] += free[parent]
        free[at] += free[parent]
        free[parent] += room[at]
        children.setdefault(parent, []).append(at)
    for parent, own in sorted(children.items(), reverse=True):
        places[parent] = (places[own[0]] + places[own[-1]]) / 2
    return places, room[0]


def branch(start: complex, end: complex, first: float, last: float) -> Points:
    """An S-shaped curve from `start` to `end`.

    x changes at a constant rate. y changes only between the fractions `first` and `last` of the
    way.
    """
    shares = np.linspace(0, 1, 41)
    turn = np.clip((shares - first) / (last - first), 0, 1)
    turn = turn * turn * (3 - 2 * turn)  # The smoothstep function.
    return np.asarray(start + shares * (end - start).real + 1j * turn * (end - start).imag)
