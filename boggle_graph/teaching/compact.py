"""Node positions that let the player show a whole small graph with readable names."""

from typing import Any

import networkx as nx
import numpy as np

from ..board.graph import Graph
from ..board.grid import grid_of
from ..layout.curves import as_xy, size_of
from ..layout.positions import board_layout

# Only graphs with these numbers of nodes are compacted. A smaller graph has enough room already,
# and the player scrolls a larger one.
_SIZES = range(8, 31)
_LONGEST_LETTERS = 3
# The usual width of the player's panel, divided by its height.
_PANEL_SHAPE = 1.6


def compact_positions(G: Graph, longest_name: int) -> dict[Any, Any] | None:
    """Squeeze `board_layout` into the panel. Return None if the graph does not need this.

    A sparse graph's usual layout is mostly empty, so its names are tiny when all of it is shown.
    Grids and trees are in rows, which are compact already.
    """
    if len(G) not in _SIZES or longest_name <= _LONGEST_LETTERS or grid_of(G) or nx.is_forest(G):
        return None
    # A name needs `stretch` times as much width as height. The layout is computed for round nodes
    # that each have an area of 1, and is stretched sideways at the end.
    stretch = min(0.7 + longest_name / 7, 3)
    points = np.array([complex(*place) for place in board_layout(G).values()])
    height, size = np.sqrt(len(G) * stretch / _PANEL_SHAPE), size_of(points) + 1 + 1j
    width = len(G) / height
    points = width * points.real / size.real + 1j * height * points.imag / size.imag
    for _ in range(200):  # Push apart the nodes that are now less than 1 apart.
        apart = points[:, None] - points
        points += (apart * (1 / abs(apart).clip(0.01, 1) - 1)).sum(axis=1) / 4
    return dict(zip(G, as_xy(points) * (stretch, 1), strict=True))
