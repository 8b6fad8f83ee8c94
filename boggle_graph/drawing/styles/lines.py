"""The "lines" style, as on a transit map: each path is one line, and its tiles are stations."""

import math
from collections import defaultdict
from collections.abc import Hashable

import numpy as np
from matplotlib.colors import to_hex

from ...layout.curves import Points, arrowhead, length_of, short_of_ghosts, trimmed
from ...layout.lanes import Leg
from ..path_line import DOT
from .scene import Scene

# These are in tiles. A dart is the small arrowhead on each step before the last.
_WIDEST_LANE, _RING_WIDTH, _STATION_RIM, _END_RIM = 0.118, 0.065, 0.016, 0.036
_LONG_STEP, _DART_DISTANCE = 0.65, 0.26
# The fraction of the step that lies ahead of its dart. The first is for a long step. The second is
# for a short step that another line takes in the opposite direction.
_EARLY_DART, _LATE_DART = 0.78, 0.27
# These sizes are multiples of the lane width. `_SHARED_WIDTH` is the greatest width of an arrowhead
# that has another lane beside it.
_LINE_WIDTH, _SHARED_WIDTH = 0.62, 1.35
_END_LENGTH, _END_WIDTH, _DART_LENGTH, _DART_WIDTH = 1.8, 1.9, 1.4, 1.55
# These are in points. A new figure of a grid grows until its lanes have the first width, so that
# crowded lines are more than hairlines. It stops when the board reaches the second.
_CLEAR_LANE, _LARGEST_BOARD = 3.2, 380
# The patterns that tell lines apart without colour. See `PathLine.add_casing`.
_CORES = (
    (),
    (0.15,),
    (0.38, 0.01, 1.25),
    (0.2, 1.1, 1.1),
    (0.28, 0.01, 0.5, 0.01, 1.9),
    (0.46,),
    (0.24, 1.3, 0.8, 0.01, 0.8),
    (0.46, 2.2, 1.6),
)


def draw_lines(scene: Scene) -> None:
    """Draw lines that are thin enough to fit side by side at the most crowded tile."""
    picture, board, lane = scene.picture, scene.board, _widest_lane(scene)
    if board.grid:
        picture.least_tile = min(_CLEAR_LANE / lane, _LARGEST_BOARD / max(board.grid.shape))
    colors = {line.look: to_hex(line.get_color()) for line, _, _ in scene.tracks}
    is_solid = scene.is_plain and len(set(colors.values())) == len(colors)
    for line, path, legs in scene.tracks:
        strokes, heads = _strokes_and_heads(scene, legs, lane)
        line.place(strokes or [board.centre(path[0]) + DOT], heads)
        line.set_width(_LINE_WIDTH * lane, scene.least_width, 0.13)
        line.add_casing(() if is_solid else _CORES[line.look % len(_CORES)])
    scene.add_starts(scene.radius + _RING_WIDTH / 2, _RING_WIDTH)
    if board.is_legible:
        # Arrowheads look small beside names, so also mark the last tile of each path.
        ends = scene.owners_of(slice(-1, None)) if board.has_pills else {}
        stations = scene.add_stations(ends, picture.theme.tint)
        stations.set_edgecolor(picture.theme.ink)
        rims = [_END_RIM if node in ends else _STATION_RIM for node in scene.owners]
        picture.styler.scale(stations, np.array(rims), 0.4)
        scene.uncover_letters()


def _widest_lane(scene: Scene) -> float:
    """The lane width at which all lines fit their stations, and meet only inside them."""
    lanes_at: defaultdict[Hashable, dict[float, int]] = defaultdict(dict)
    for leg in scene.legs:
        for node, bearing in zip(leg.nodes, leg.bearings, strict=True):
            lanes_at[node][bearing] = len(leg.lanes)
    widths, radius = [_WIDEST_LANE], scene.radius
    for edges in lanes_at.values():
        around = sorted(edges.items())
        for (a, lanes), (b, more) in zip(around, around[1:] + around[:1], strict=True):
            # Two edges that leave a tile at almost the same angle must not make every line thin.
            between = max((b - a) % math.tau or math.tau, 0.7)
            widths += [2 * between * (radius + _RING_WIDTH) / (lanes + more), 1.8 * radius / lanes]
    return min(widths)


def _strokes_and_heads(
    scene: Scene, legs: list[Leg], lane: float
) -> tuple[list[Points], list[Points]]:
    """The pieces of one path's line, and its darts and its last arrowhead."""
    strokes: list[Points] = []
    heads = []
    for leg in legs:
        # `hidden` is the length of the lane that lies inside the station and ring that it leads to.
        rim = scene.radius + _RING_WIDTH * (leg.nodes[1] in scene.starts)
        hidden = math.sqrt(max(rim**2 - (leg.offset * lane) ** 2, 0))
        widest = math.inf if len(leg.lanes) == 1 else _SHARED_WIDTH
        lines = leg.in_lane(lane)
        first, *rest = short_of_ghosts(lines, scene.radius)
        # Continue from the end of the previous stroke, passing under the station.
        strokes += [np.append(strokes[-1][-1], first) if strokes else first, *rest]
        for line in lines:
            seen = trimmed(line, scene.radius, hidden)
            if leg is legs[-1] and line is lines[-1]:
                length = min(_END_LENGTH * lane, 0.7 * length_of(seen))
                heads.append(arrowhead(seen, length, min(_END_WIDTH, widest) * lane))
                strokes[-1] = trimmed(strokes[-1], 0, hidden + 0.75 * length)
            elif not scene.is_plain and (
                ahead := _ahead_of_dart(leg, length_of(seen), scene.board.has_pills)
            ):
                dart = trimmed(seen, 0, max(ahead - 0.6 * _DART_LENGTH * lane, 0))
                heads.append(
                    arrowhead(dart, _DART_LENGTH * lane, min(_DART_WIDTH, widest) * lane, 0.3)
                )
    return strokes, heads


def _ahead_of_dart(leg: Leg, length: float, has_pills: bool) -> float | None:
    """How much of a step of this length lies ahead of its dart, or None if it needs no dart."""
    is_one_way = all(other.sign == leg.sign for other in leg.lanes)
    if has_pills and is_one_way and leg in leg.lanes[1:-1]:
        return None  # The darts of the outer lanes are enough.
    if length < _LONG_STEP:
        return length * (0.5 if is_one_way else _LATE_DART)
    # Keep the dart away from the middle of the step. An edge's label may be there, and on a grid,
    # diagonal steps cross there.
    return _DART_DISTANCE if has_pills else _EARLY_DART * length
