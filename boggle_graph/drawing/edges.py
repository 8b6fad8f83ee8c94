"""The edges of the graph, drawn behind its tiles."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from ..board.geometry import Geometry, Points
from ..board.routes import arrowhead, circle, route, trimmed
from .scaling import ruler_of
from .theme import Theme
from .tiles import CIRCLE_RADIUS, EDGE_LAYER

TILE_SIZE_AMONG_EDGES = 0.6
_MOST_SWERVING_EDGES = 1_000


def draw_edges(ax: Axes, board: Geometry, theme: Theme) -> list[Points]:
    """Draw each edge once, with an arrowhead if it is directed, and return the lines."""
    G, unit = board.G, board.unit
    edges = dict.fromkeys(edge for edge in G.edges(board.index) if edge[1] in board.index)
    lines: list[Points] = []
    heads = []
    for start, end in edges:
        if start == end:
            lines.append(circle(board.centre(start) + np.array([0.12, 0.28]) * unit, 0.14 * unit))
            continue
        pieces = route(board, start, end, swerve=len(edges) <= _MOST_SWERVING_EDGES)
        if G.is_directed():
            reach = _tile_reach(board, pieces[-1])
            heads.append(arrowhead(trimmed(pieces[-1], 0, reach), 0.12 * unit, 0.1 * unit))
        if len(pieces) == 2:
            # Half of an edge across the seam shows on each side.
            pieces = [trimmed(pieces[0], 0, 0.38), trimmed(pieces[1], 0.38, 0)]
        lines += pieces

    strokes = LineCollection(lines, colors=theme.line, zorder=EDGE_LAYER, gid="edges")
    ax.add_collection(strokes, autolim=False)
    ruler_of(ax).bind(strokes, "linewidth", 0.018 * unit, least=0.3)
    if heads:
        tips = PolyCollection(heads, facecolors=theme.line, linewidths=0, zorder=EDGE_LAYER)
        tips.set_gid("edge-arrowheads")
        ax.add_collection(tips, autolim=False)
    return lines


def _tile_reach(board: Geometry, line: Points) -> float:
    """How far from its end a line meets the tile's outline."""
    if board.shape != "square":
        return (CIRCLE_RADIUS + 0.02) * board.unit
    step = line[-1] - line[-2]
    return float(0.28 * np.hypot(*step) / abs(step).max())
