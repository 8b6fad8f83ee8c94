"""The path renderer: an arrow for each step, side by side where paths share an edge."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from ..board.geometry import Geometry, Points
from ..board.routes import arrowhead, circle, length_of, route, shifted, trimmed
from .canvas import PATH_LAYER, Canvas
from .theme import PathStyle
from .tiles import CIRCLE_RADIUS, reach_along

Nodes: TypeAlias = Sequence[Hashable]
Arrows: TypeAlias = tuple[list[Points], list[Points]]
"""The shafts and the heads of one path."""

# These are in units of the distance between tiles, for arrows of weight 1.
_LETTER_CLEARANCE = 0.245
_LANE_WIDTH = 0.135
_ROAD_WIDTH = 0.58
_LINE_WIDTH = 0.036
_MARKER_SIZE = 0.092
_HEAD_LENGTH, _HEAD_WIDTH = 0.105, 0.088

LONE_PATH_WEIGHT, _LONE_LANE_WEIGHT = 1.35, 1.2
_GAP = np.full((1, 2), np.nan)


def lay_out_arrows(board: Geometry, paths: Sequence[Nodes]) -> tuple[list[Arrows], float]:
    """The arrows of each path, and their weight. The busiest edge decides it, so all look alike."""
    traffic = Counter(frozenset(step) for path in paths for step in pairwise(path))
    busiest = max(traffic.values(), default=1)
    lane_width = min(_LANE_WIDTH, _ROAD_WIDTH / busiest)
    weight = _LONE_LANE_WEIGHT if busiest == 1 else (lane_width / _LANE_WIDTH) ** 0.6
    weight = LONE_PATH_WEIGHT if len(paths) == 1 else weight
    size = weight * board.unit
    clearance = _LETTER_CLEARANCE if board.grid else CIRCLE_RADIUS + 0.035

    taken: Counter[frozenset[Hashable]] = Counter()
    arrows = []
    for path in paths:
        shafts, heads = [], []
        if len(path) == 1:
            shafts.append(_ring(board, path[0], taken[frozenset(path)]))
            taken[frozenset(path)] += 1
        for start, end in pairwise(path):
            edge = frozenset((start, end))
            lane = taken[edge] - (traffic[edge] - 1) / 2
            taken[edge] += 1
            # Lanes are counted from the same side of the edge whichever way the path goes.
            side = 1 if board.index[start] < board.index[end] else -1
            for line in route(board, start, end):
                gap = reach_along(board, line, clearance)
                line = trimmed(shifted(line, side * lane * lane_width * board.unit), gap, gap)
                head = min(_HEAD_LENGTH * size, length_of(line) / 2)
                heads.append(arrowhead(line, head, head * _HEAD_WIDTH / _HEAD_LENGTH))
                # The start marker, like a round cap, reaches back past the line's first point.
                shafts.append(trimmed(line, (0.02 if shafts else 0.05) * size, head))
        arrows.append((shafts, heads))
    return arrows, weight


def _ring(board: Geometry, node: Hashable, rings_inside: int) -> Points:
    """A word of one tile has no step, so it circles its letter."""
    radius = (0.3 if board.grid else 0.35) + 0.07 * rings_inside
    return circle(board.centre(node), radius * board.unit, start=112.5 + 45 * rings_inside)


class PathLine(Line2D):
    """The line of one path, whose only marker is the start. Its arrowheads follow its style."""

    def __init__(self, canvas: Canvas, board: Geometry, style: PathStyle, weight: float) -> None:
        super().__init__([], [], color=style.color, linestyle=style.dashes or "-", markevery=[0])
        # "auto" is the line's colour, whatever that becomes.
        fill = "auto" if style.fill is style.color else style.fill
        self.set(marker=style.marker, markerfacecolor=fill, markeredgecolor="auto")
        self.set(solid_capstyle="round", dash_capstyle="round")
        self.set(zorder=PATH_LAYER, snap=False, in_layout=False)
        canvas.styler.parts.append(canvas.ax.add_line(self))
        self.heads = canvas.add(PolyCollection([]), PATH_LAYER + 0.5)

        # On a huge board a path at its true scale would be less than a speck.
        styler, size, is_tiny = canvas.styler, weight * board.unit, not board.is_legible
        styler.scale(self, "linewidth", _LINE_WIDTH * size, least=1.5 if is_tiny else 0.5)
        styler.scale(self, "markersize", _MARKER_SIZE * size, least=5 * is_tiny)
        styler.scale(self, "markeredgewidth", 0.02 * size, least=1 * is_tiny)
        styler.scale(self.heads, "linewidth", 0.02 * size)
        styler.follow(self.heads, "edgecolor", self.get_color)
        styler.follow(self.heads, "facecolor", self.get_markerfacecolor)
        styler.follow(self.heads, "alpha", self.get_alpha)
        styler.follow(self.heads, "visible", self._is_shown)

    def place(self, arrows: Arrows) -> None:
        shafts, heads = arrows
        self.set_data(np.vstack([_GAP, *(part for s in shafts for part in (s, _GAP))])[1:-1].T)
        self.heads.set_verts(heads)

    def set_linestyle(self, ls: Any) -> None:
        super().set_linestyle(ls)
        self._pattern = ls

    def pattern(self) -> Any:
        """The line's dashes, which `get_linestyle` would only call "--"."""
        return self._pattern

    def _is_shown(self) -> bool:
        return self.get_visible() and self.axes is not None
