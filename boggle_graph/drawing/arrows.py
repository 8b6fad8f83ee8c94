"""The "arrows" style: an arrow for each step, side by side where paths share an edge."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

from ..layout.geometry import Geometry
from ..layout.routes import arrowhead, length_of, ring, route, shifted, trimmed
from .path_line import Nodes, Pen, Shapes
from .tiles import distance_to_rim

# These are in units of the distance between tiles, for arrows of weight 1.
_LANE_WIDTH = 0.135
_MOST_TOTAL_WIDTH = 0.58
_LINE_WIDTH = 0.036
_HEAD_LENGTH, _HEAD_WIDTH = 0.105, 0.088

# Arrows are heavier if there is only one path, or if no edge is shared.
_LONE_PATH_WEIGHT, _LONE_LANE_WEIGHT = 1.35, 1.2


def lay_out_arrows(
    board: Geometry, paths: Sequence[Nodes], clearance: float
) -> tuple[list[Shapes], Pen]:
    """Arrows that stay `clearance` from the letters' centres. The busiest edge sets their size."""
    lanes = Counter(frozenset(step) for path in paths for step in pairwise(path))
    busiest = max(lanes.values(), default=1)
    lane_width = min(_LANE_WIDTH, _MOST_TOTAL_WIDTH / busiest)
    weight = _LONE_LANE_WEIGHT if busiest == 1 else (lane_width / _LANE_WIDTH) ** 0.6
    size = board.unit * (_LONE_PATH_WEIGHT if len(paths) == 1 else weight)

    taken: Counter[Hashable] = Counter()
    shapes = []
    for path in paths:
        shafts, heads = [], []
        if len(path) == 1:  # It has no step, so it circles its letter.
            radius = clearance + 0.05 + 0.07 * taken[path[0]]
            shafts.append(ring(board, path[0], radius, 2 + 0.8 * taken[path[0]]))
            taken[path[0]] += 1
        for start, end in pairwise(path):
            edge = frozenset((start, end))
            lane = taken[edge] - (lanes[edge] - 1) / 2
            taken[edge] += 1
            # Lanes are counted from the same side of the edge whichever way the path goes.
            side = 1 if board.index[start] < board.index[end] else -1
            for line in route(board, start, end):
                gap = distance_to_rim(board, line, clearance + 0.035 * (board.grid is None))
                line = trimmed(shifted(line, side * lane * lane_width * board.unit), gap, gap)
                head = min(_HEAD_LENGTH * size, length_of(line) / 2)
                heads.append(arrowhead(line, head, head * _HEAD_WIDTH / _HEAD_LENGTH))
                # The start marker, like a round cap, reaches back past the line's first point.
                shafts.append(trimmed(line, (0.02 if shafts else 0.05) * size, head))
        shapes.append(Shapes(shafts, heads))
    return shapes, Pen("arrows", _LINE_WIDTH * size, 0.6 if board.is_legible else 1.5)
