"""Positions for the nodes of any graph."""

import cmath
import math
from collections.abc import Hashable

import networkx as nx

from .graph import Graph
from .grid import grid_of


def board_layout(G: Graph) -> dict[Hashable, tuple[float, float]]:
    """Positions for a board's nodes, with row 0 on top, usable as `pos` in `networkx.draw`.

    A graph without rows and columns gets a seeded spring layout.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> board_layout(board_graph(["ab", "cd"]))[1, 0]
    (0.0, -1.0)
    """
    if grid := grid_of(G):
        return {node: grid.position(cell) for node, cell in grid.cells.items()}
    try:
        positions = nx.spring_layout(G, seed=0, weight=None)
    except ImportError:
        # From 500 nodes on it needs scipy. A sunflower spiral at least spaces them evenly.
        golden_angle = math.pi * (3 - math.sqrt(5))
        points = (cmath.rect(math.sqrt(i + 0.5), golden_angle * i) for i in range(len(G)))
        return {node: (point.real, point.imag) for node, point in zip(G, points, strict=True)}
    return {node: (float(x), float(y)) for node, (x, y) in positions.items()}
