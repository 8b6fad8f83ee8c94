"""Paths as chains of arrows from letter to letter, side by side where they share an edge."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerLine2D
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.text import Text

from ..board.geometry import Geometry, Points
from ..board.routes import arrowhead, circle, length_of, route, shifted, trimmed
from ..search import Match
from .following import Follower
from .scaling import ruler_of
from .theme import PathStyle
from .tiles import CIRCLE_RADIUS, PATH_LAYER

# These are in units of the distance between tiles, for arrows of weight 1.
_LETTER_CLEARANCE = 0.245
_LANE_WIDTH = 0.135
_ROAD_WIDTH = 0.58
_LINE_WIDTH = 0.036
_MARKER_SIZE = 0.092
_HEAD_LENGTH, _HEAD_WIDTH = 0.105, 0.088

_LONE_PATH_WEIGHT, _LONE_LANE_WEIGHT = 1.35, 1.2
# The least and the most in a legend, in font sizes: shapes must show, and fit in their row.
_LEGEND_SIZES = {"linewidth": (0, 0.24), "markersize": (0.38, 0.62), "markeredgewidth": (0, 0.12)}
_GAP = np.full((1, 2), np.nan)


class PathLine(Line2D):
    """A line that can tell its dashes: `get_linestyle` calls every pattern "--"."""

    def set_linestyle(self, ls: Any) -> None:
        super().set_linestyle(ls)
        self._pattern = ls

    def pattern(self) -> Any:
        return self._pattern

    def is_shown(self) -> bool:
        return self.get_visible() and self.axes is not None


class Arrows(NamedTuple):
    """The artists of one path. The line's only marker is the start."""

    line: PathLine
    heads: PolyCollection


def draw_arrows(
    ax: Axes, board: Geometry, matches: Sequence[Match], styles: Sequence[PathStyle]
) -> list[Arrows]:
    """Draw each match in its style."""
    traffic = Counter(frozenset(step) for _, path in matches for step in pairwise(path))
    # All arrows get as thin as the busiest edge demands, so that they look alike.
    lane_width = min(_LANE_WIDTH, _ROAD_WIDTH / max(traffic.values(), default=1))
    weight = (lane_width / _LANE_WIDTH) ** 0.6
    if len(matches) == 1:
        weight = _LONE_PATH_WEIGHT
    elif max(traffic.values(), default=1) == 1:
        weight = _LONE_LANE_WEIGHT
    size = weight * board.unit

    taken: Counter[frozenset[Hashable]] = Counter()
    drawn = []
    for number, ((word, path), style) in enumerate(zip(matches, styles, strict=True)):
        shafts, heads = [], []
        if len(path) == 1:
            shafts.append(_ring(board, path[0], taken[frozenset(path)]))
            taken[frozenset(path)] += 1
        for start, end in pairwise(path):
            edge = frozenset((start, end))
            lane = taken[edge] - (traffic[edge] - 1) / 2
            taken[edge] += 1
            # Lanes are counted from the same kerb whichever way the path goes.
            side = 1 if board.index[start] < board.index[end] else -1
            offset = side * lane * lane_width * board.unit
            for line in route(board, start, end):
                clearance = _clearance(board, line)
                line = trimmed(shifted(line, offset), clearance, clearance)
                head = min(_HEAD_LENGTH * size, length_of(line) / 2)
                heads.append(arrowhead(line, head, head * _HEAD_WIDTH / _HEAD_LENGTH))
                # The start marker, like a round cap, reaches back past the line's first point.
                shafts.append(trimmed(line, (0.02 if shafts else 0.05) * size, head))
        arrows = _add_artists(ax, shafts, heads, style, size, findable=not board.is_legible)
        arrows.line.set(label=word, gid=f"path-{number}")
        arrows.heads.set_gid(f"arrowheads-{number}")
        drawn.append(arrows)
    follower = Follower(ax)
    for shaft, tips in drawn:
        follower.follow(tips, "edgecolor", shaft.get_color)
        follower.follow(tips, "facecolor", shaft.get_markerfacecolor)
        follower.follow(tips, "alpha", shaft.get_alpha)
        follower.follow(tips, "visible", shaft.is_shown)
    return drawn


class ArrowHandler(HandlerLine2D):
    """Shows a path in a legend as it is on the board: a marker, a line and an arrowhead."""

    def create_artists(self, *args: Any, **kwargs: Any) -> list[Artist]:
        line = cast(Line2D, super().create_artists(*args, **kwargs)[0])
        line.set(markevery=[0], snap=False)
        x, y = np.asarray(line.get_data())
        head = Line2D(x[-1:], y[-1:])
        head.update_from(line)
        head.set(marker=MarkerStyle(">", joinstyle="round"), snap=False)
        return [line, head]


def follow_in_legend(ax: Axes, legend: Legend, lines: Sequence[Line2D]) -> None:
    """Keep the arrows that `ArrowHandler` drew in the style and weight of their paths."""
    follower, parts = Follower(ax), legend.findobj(Line2D)
    entries = zip(lines, parts[::2], parts[1::2], legend.get_texts(), strict=True)
    for line, shaft, head, text in entries:
        follower.follow(shaft, "linestyle", cast(PathLine, line).pattern)
        follower.follow(shaft, "marker", line.get_marker)
        for part in (shaft, head):
            for name in ("color", "markerfacecolor", "markeredgecolor", "alpha"):
                follower.follow(part, name, getattr(line, f"get_{name}"))
            for name in _LEGEND_SIZES:
                follower.follow(part, name, partial(_legend_size, line, name, text))
    follower.refresh()


def _legend_size(line: Line2D, name: str, text: Text) -> float:
    least, most = np.multiply(_LEGEND_SIZES[name], text.get_fontproperties().get_size_in_points())
    return float(np.clip(getattr(line, f"get_{name}")(), least, most))


def _clearance(board: Geometry, line: Points) -> float:
    """How far from the centre of a tile an arrow stops."""
    if board.shape == "circle":
        return (CIRCLE_RADIUS + 0.035) * board.unit
    if board.shape == "hexagon":
        return _LETTER_CLEARANCE
    step = line[1] - line[0]
    return float(_LETTER_CLEARANCE * np.hypot(*step) / abs(step).max())


def _ring(board: Geometry, node: Hashable, rings_inside: int) -> Points:
    """A word of one tile has no step, so it circles its letter."""
    radius = (0.3 if board.grid else 0.35) + 0.07 * rings_inside
    return circle(board.centre(node), radius * board.unit, start=112.5 + 45 * rings_inside)


def _add_artists(
    ax: Axes,
    shafts: list[Points],
    heads: list[Points],
    style: PathStyle,
    size: float,
    *,
    findable: bool,
) -> Arrows:
    x, y = np.vstack([part for shaft in shafts for part in (_GAP, shaft)][1:]).T
    line = PathLine(x, y, color=style.color, markevery=[0])
    line.set(linestyle=style.dashes or "-", solid_capstyle="round", dash_capstyle="round")
    # "auto" is the line's colour, whatever that becomes.
    fill = "auto" if style.fill is style.color else style.fill
    line.set(marker=style.marker, markerfacecolor=fill, markeredgecolor="auto")
    tips = PolyCollection(heads, facecolors=[style.fill], edgecolors=[style.color])
    line.set(zorder=PATH_LAYER, snap=False, in_layout=False)
    tips.set(zorder=PATH_LAYER + 0.5, joinstyle="round", snap=False, in_layout=False)
    ax.add_line(line)
    ax.add_collection(tips, autolim=False)
    ruler = ruler_of(ax)
    # On a huge board a path at its true scale would be less than a speck.
    ruler.bind(line, "linewidth", _LINE_WIDTH * size, least=1.5 if findable else 0.5)
    ruler.bind(line, "markersize", _MARKER_SIZE * size, least=5 if findable else 0)
    ruler.bind(line, "markeredgewidth", 0.02 * size, least=1 if findable else 0)
    ruler.bind(tips, "linewidth", 0.02 * size)
    return Arrows(line, tips)
