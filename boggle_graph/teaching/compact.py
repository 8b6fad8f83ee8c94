"""Positions at which the player can show all of a small graph of names, and keep them readable."""

from typing import Any

import networkx as nx
import numpy as np

from ..board.graph import Graph
from ..board.grid import grid_of
from ..layout.curves import as_xy, size_of
from ..layout.positions import board_layout

_SIZES = range(8, 31)  # Fewer nodes have room enough, and with more the player scrolls.
_LONGEST_LETTERS = 3
_PANEL_SHAPE = 1.6  # The usual width of the player's panel, over its height.


def compact_positions(G: Graph, longest_name: int) -> dict[Any, Any] | None:
    """`board_layout` squeezed into the panel, or None if the graph is better left as it is.

    A sparse graph's usual layout is mostly empty, so its names are tiny when all of it is shown.
    Grids and trees are in rows, which are compact already.
    """
    if len(G) not in _SIZES or longest_name <= _LONGEST_LETTERS or grid_of(G) or nx.is_forest(G):
        return None
    # Names need this many times as much room across as down. Work as if the nodes were round,
    # and give each an area of 1.
    stretch = min(0.7 + longest_name / 7, 3)
    points = np.array([complex(*place) for place in board_layout(G).values()])
    height, size = np.sqrt(len(G) * stretch / _PANEL_SHAPE), size_of(points) + 1 + 1j
    width = len(G) / height
    points = width * points.real / size.real + 1j * height * points.imag / size.imag
    for _ in range(200):  # Push apart the nodes that are now less than 1 apart.
        apart = points[:, None] - points
        points += (apart * (1 / abs(apart).clip(0.01, 1) - 1)).sum(axis=1) / 4
    return dict(zip(G, as_xy(points) * (stretch, 1), strict=True))
