"""The picture of any number of matches at once."""

import math
from collections import Counter
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import is_color_like
from matplotlib.lines import Line2D
from matplotlib.typing import ColorType

from ..board.geometry import Geometry, Points, Positions, geometry_of
from ..board.graph import Graph
from ..board.routes import arc, arrowhead, length_of, route, shifted, trimmed
from ..errors import excerpt
from ..search.matches import all_matches
from .board import lettering_for, picture_inches, size_notes, stretch_of
from .canvas import MARK_LAYER, PATH_LAYER, Canvas, new_axes
from .frame import frame
from .legends import LegendKey
from .marks import Highlight, checked_marks, label_coords
from .tiles import GHOST_NOTE, Tiles, draw_ghosts, draw_tiles, ghost_corners, letter_clearance

# These are in units of the distance between tiles.
_WIDEST = 0.095
_MARK_RADIUS = 0.082
_LEAST_POINTS = 0.35

Steps = Counter[tuple[Hashable, Hashable]]


def draw_flow(
    G: Graph,
    matches: Any,
    *,
    color: ColorType | None = None,
    legend: bool = True,
    coords: bool = False,
    highlight: Highlight | None = None,
    pos: Positions | None = None,
    letter_attr: str = "letter",
    ax: Axes | None = None,
) -> Axes:
    """Draw all the matches at once, with each step as wide as the matches that take it.

    A step keeps to the right of its edge, so the two directions lie side by side. Under each
    letter, the area of a dot is the number of matches that start there, and the area of a square
    the number that end there.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        In any form that `draw_matches` takes. All of them are read.
    color : color, optional
        The colour of the steps.
    legend : bool
        Whether to draw the scale of widths and marks.
    coords : bool
        Whether to number a grid's rows and columns, from 0 as in the node keys.
    highlight : nodes or dict, optional
        The tiles to pick out, or a dict from a node to its tile's colour.
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them.
    letter_attr : str
        The node attribute that holds the tile.
    ax : matplotlib.axes.Axes, optional
        Where to draw, in place of any board that is there. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The collections with the gids ``"flow"``, ``"starts"`` and ``"ends"`` are the steps and
        the marks.

    Raises
    ------
    networkx.NodeNotFound
        If a path has a node that is not in `G`.
    ValueError
        If a step is not an edge of `G`.

    See Also
    --------
    draw_matches : A few matches, each as a path of its own.
    draw_heatmap : The number of matches at each tile.

    Notes
    -----
    Matches are counted as they come, in memory that does not grow with their number.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph("SESE/ESES/SESE/ESES")
    >>> draw_flow(G, find_matches(G, ["SEES"])).texts[-1].get_text()
    'All 160 matches.'
    """
    if color is not None and not is_color_like(color):
        raise ValueError(f"color must be one colour, not {excerpt(color)}")
    board = geometry_of(G, pos, letter_attr)
    lit = checked_marks(board, highlight, coords)
    steps: Steps = Counter()
    starts: Counter[Hashable] = Counter()
    ends: Counter[Hashable] = Counter()
    for _, path in all_matches(G, matches):
        steps.update(pairwise(path))
        starts[path[0]] += 1
        ends[path[-1]] += 1
    total = starts.total()
    notes = [{0: "No matches.", 1: "One match."}.get(total, f"All {total:,} matches.")]
    notes += size_notes(board, edges=board.grid is None)

    lettering, ghosts = lettering_for(board), ghost_corners(board, steps)
    notes += [GHOST_NOTE] * bool(ghosts)
    inches = picture_inches(board, board.bounds(ghosts), lettering, per_tile=1.25)
    ax = ax or new_axes(inches, key=legend and bool(total), note=True)
    canvas = Canvas(ax, lettering)
    color = canvas.theme.palette[0] if color is None else color
    tiles = draw_tiles(canvas, board, edges=board.grid is None, letter_size=0.28, highlight=lit)
    lines, samples = _draw_steps(canvas, board, steps, color)
    if total and board.is_legible:
        draw_ghosts(canvas, board, steps, tiles)
        samples += _draw_marks(canvas, board, tiles, starts, ends)
    bounds = board.bounds([*tiles.edges, *ghosts, *(() if board.grid else lines)])
    bounds = label_coords(canvas, board, bounds) if coords else bounds
    key = None
    if legend and samples:
        key = LegendKey(canvas, [line for line, _ in samples], 1.6, [size for _, size in samples])
    frame(canvas, bounds, key=key, notes=notes, stretch=stretch_of(board))
    return ax


Sample = tuple[Line2D, tuple[str, float]]
"""A legend entry, with the name and the value in data units of the size that it explains."""


def _draw_steps(
    canvas: Canvas, board: Geometry, steps: Steps, color: ColorType
) -> tuple[list[Points], list[Sample]]:
    busiest = max(steps.values(), default=0)
    unit, gap = board.unit, (letter_clearance(board) + 0.025) * board.unit
    # Steps on a board without letters need not leave room for them.
    scale = unit * (_WIDEST if board.is_legible else 0.8) / max(busiest, 2)
    lines, widths, heads = [], [], []
    for step, count in steps.most_common():
        for line in route(board, *step, swerve=board.is_legible):
            width = count * scale
            if board.is_legible:
                # Half an arrowhead, on the outer side, leaves room for the step that comes back.
                line = trimmed(shifted(line, -(width / 2 + 0.011 * unit)), gap, gap)
                length = min(0.06 * unit + 1.1 * width, length_of(line) / 2)
                barb = arrowhead(line, length, 1.5 * width + 0.055 * unit)[2]
                inner = shifted(line, width / 2)
                heads.append([inner[-1], barb, trimmed(inner, 0, length)[-1]])
                line = trimmed(line, 0, 0.97 * length)
            lines.append(line)
            widths.append(width)
    shafts = LineCollection(lines, colors=[color], capstyle="butt", rasterized=not board.is_legible)
    canvas.add(shafts, PATH_LAYER, gid="flow")
    canvas.styler.scale(
        shafts, "linewidth", np.array(widths or [0]), least=_LEAST_POINTS * board.is_legible
    )
    tips = canvas.add(PolyCollection(heads, linewidths=0), PATH_LAYER, gid="flow-arrowheads")
    canvas.styler.follow(tips, "facecolor", shafts.get_edgecolor)
    counts = sorted({busiest, _round_down(busiest / 2), _round_down(busiest / 6)}) if steps else []
    sample: dict[str, Any] = {"color": color, "solid_capstyle": "butt"}
    return lines, [
        (
            Line2D([], [], label=_counted(count, "match", "matches"), **sample),
            ("linewidth", count * scale),
        )
        for count in reversed(counts)
    ]


def _draw_marks(
    canvas: Canvas,
    board: Geometry,
    tiles: Tiles,
    starts: Counter[Hashable],
    ends: Counter[Hashable],
) -> list[Sample]:
    unit, most = board.unit, max(*starts.values(), *ends.values())
    for letter, (_, y) in zip(tiles.letters, board.centres, strict=True):
        letter.set_y(y + 0.105 * unit)
    # A square with the area of a circle of radius 1.
    square = math.sqrt(math.pi) / 2 * np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
    samples = []
    for name, counts, outline, marker, side, color in [
        ("start", starts, arc(np.zeros(2), 1), "o", -1, canvas.theme.palette[2]),
        ("end", ends, square, "s", 1, canvas.theme.palette[1]),
    ]:
        place = np.array([0.088 * side, -0.145]) * unit
        radii = {node: _MARK_RADIUS * unit * math.sqrt(n / most) for node, n in counts.items()}
        shapes = [board.centre(node) + place + radius * outline for node, radius in radii.items()]
        canvas.add(PolyCollection(shapes, color=color, linewidths=0.4), MARK_LAYER, gid=f"{name}s")
        sample = Line2D([], [], color=color, marker=marker, linestyle="", markeredgewidth=0)
        sample.set_label(_counted(max(counts.values()), name, f"{name}s"))
        samples.append((sample, ("markersize", np.ptp(outline) * max(radii.values()))))
    return samples


def _round_down(number: float) -> int:
    """The largest of 1, 2, 5, 10, 20 and so on that is within `number`, or 1."""
    power = 10 ** int(math.log10(max(number, 1)))
    return int(max(power * digit for digit in (1, 2, 5) if power * digit <= max(number, 1)))


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
