"""The layout of a tree, for the pictures of a trie and of a search."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Any

import numpy as np

from .curves import Lengths, Points, side_by_side


def spread_tree(
    parents: Sequence[int], needs: Any, aside: Container[int] = ()
) -> tuple[Lengths, float]:
    """Each node's place across the tree, and the breadth of the whole tree.

    Node 0 is the root, and every other node comes after its parent. A subtree gets the room that
    its root `needs` or the room of its children, whichever is more. A parent lies midway between
    its first child and its last. Children in `aside` are ignored for that, if it has others.
    """
    children = defaultdict(list)
    for at, parent in enumerate(parents[1:], 1):
        children[parent].append(at)
    families, room = sorted(children.items()), np.array(needs, float)
    for parent, own in reversed(families):
        room[parent] = max(room[parent], room[own].sum())
    # First put each node in the middle of its room. Then move each parent over its children.
    places = room / 2
    for parent, own in families:
        places[own] = places[parent] + side_by_side(room[own])
    for parent, own in reversed(families):
        counted = [child for child in own if child not in aside] or own
        places[parent] = (places[counted[0]] + places[counted[-1]]) / 2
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
