"""The "arrows" style: an arrow for each step, side by side where paths share an edge."""

from collections import Counter
from collections.abc import Hashable

from ...layout.curves import Points, arrowhead, length_of, trimmed
from ...layout.geometry import Geometry
from ...layout.lanes import Leg
from ..path_line import OUTLINE_WIDTH
from .scene import Scene

# These are in tiles. The sizes of the line and the head are multiplied by the arrow's weight.
_LANE_WIDTH, _MOST_TOTAL_WIDTH = 0.135, 0.58
LINE_WIDTH, _HEAD_LENGTH, _HEAD_WIDTH = 0.036, 0.105, 0.088
# Arrows are heavier if there is only one path, or if no edge is shared.
LONE_PATH_WEIGHT, _LONE_LANE_WEIGHT = 1.35, 1.2
_MOST_PLAIN_TILES = 64  # On a larger board, thin arrows are hard to find without tinted tiles.
# Solid, dashed, dotted and dash-dotted. Caps are round, so a dash of almost no length is a dot.
_DASHES = ("-", (0, (1.7, 1.7)), (0, (0.01, 1.5)), (0, (2.4, 1.6, 0.01, 1.6)))
_MARKERS = "osDp"


def draw_arrows(scene: Scene) -> None:
    """Draw arrows, sized to fit the edge that the most paths share.

    The first eight paths can be told apart without colour.
    """
    picture, board, is_alone = scene.picture, scene.board, len(scene.tracks) == 1
    busiest = max((len(leg.lanes) for leg in scene.legs), default=1)
    lane_width = min(_LANE_WIDTH, _MOST_TOTAL_WIDTH / busiest)
    weight = _LONE_LANE_WEIGHT if busiest == 1 else (lane_width / _LANE_WIDTH) ** 0.6
    weight = LONE_PATH_WEIGHT if is_alone else weight
    rings: Counter[Hashable] = Counter()
    for line, path, legs in scene.tracks:
        shafts, heads = arrows_along(board, legs, scene.radius, weight, lane_width)
        if not legs:  # A path of one tile has no step, so it circles its letter.
            inner = rings[path[0]]
            shafts = [board.ring(path[0], scene.radius + 0.05 + 0.07 * inner, 2 + 0.8 * inner)]
            rings[path[0]] += 1
        line.place(shafts, heads)
        line.set_width(LINE_WIDTH * weight, scene.least_width, OUTLINE_WIDTH)
        rounds, pattern = divmod(line.look, len(_DASHES))
        line.set(marker=_MARKERS[pattern], linestyle=_DASHES[pattern])
        if rounds % 2:
            # Every second group of four patterns has hollow markers and arrowheads.
            line.set_markerfacecolor(picture.theme.background)
        if picture.fills:
            line.add_casing()
    if board.is_legible and (is_alone or len(board.index) > _MOST_PLAIN_TILES):
        # Tint the tiles of each path, and outline its first tile.
        used = {node: line for node, line in scene.owners.items() if node not in picture.fills}
        scene.tint(picture.tiles, "facecolor", board.index, used, picture.theme.tint)
        scene.tint(picture.tiles, "edgecolor", board.index, scene.starts, 1)
        picture.styler.scale(picture.tiles, 0.028, 0.6)


def arrows_along(
    board: Geometry, legs: list[Leg], radius: float, weight: float, lane_width: float = _LANE_WIDTH
) -> tuple[list[Points], list[Points]]:
    """The shafts and heads of a path's arrows, which stay `radius` from the letters' centres."""
    shafts: list[Points] = []
    heads = []
    for line in (line for leg in legs for line in leg.in_lane(lane_width)):
        gap = board.distance_to_rim(line, radius + 0.035 * (board.grid is None))
        line = trimmed(line, gap, gap)
        head = min(_HEAD_LENGTH * weight, length_of(line) / 2)
        heads.append(arrowhead(line, head, head * _HEAD_WIDTH / _HEAD_LENGTH))
        # Trim the start of the shaft, because its round cap sticks out behind the first point. Trim
        # the first shaft more, because the start marker sticks out further.
        shafts.append(trimmed(line, (0.02 if shafts else 0.05) * weight, head))
    return shafts, heads
