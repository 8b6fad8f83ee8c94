"""The picture of any number of matches at once."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import is_color_like
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.typing import ColorType

from ..board.graph import Graph
from ..layout.geometry import Geometry, Points, Positions, geometry_of
from ..layout.routes import arc, arrowhead, length_of, route, shifted, trimmed
from ..layout.texts import Labels
from ..messages import excerpt
from ..search.matches import all_matches
from .board_frame import check_coords, fonts_for, frame_board, picture_inches, size_notes
from .canvas import KEY_INCHES, MARK_LAYER, PATH_LAYER, Canvas, new_axes
from .legends import LegendKey
from .theme import blend
from .tiles import GHOST_NOTE, Highlight, checked_highlight, draw_ghosts, draw_tiles, ghost_corners

# These are in units of the distance between tiles.
_WIDEST_STEP, _WIDEST_RING = 0.125, 0.075
_STATION_RADIUS = 0.215
_LEAST_POINTS = 0.35

Counts: TypeAlias = Counter[Any]
Sample: TypeAlias = tuple[Line2D, float]
"""A legend entry, and its width in data units."""


def draw_flow(
    G: Graph,
    matches: Any,
    *,
    color: ColorType | None = None,
    legend: bool = True,
    edges: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
    note: bool = True,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw all the matches at once, with each step as wide as the matches that take it.

    A step keeps to the right of its edge, so the two directions lie side by side. The ring
    around a letter is as thick on its left as the matches that start there, and on its right as
    those that end there.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        In any form that `draw_matches` takes. All of them are read.
    color : color, optional
        The colour of the widest step. Narrower ones are paler.
    legend : bool
        Whether to draw the scale of widths.
    edges : bool
        Whether to draw a grid's edges, so that those that no match takes show too.
    coords : bool
        Whether to number a grid's rows and columns, from 0 as in the node keys.
    highlight : nodes or dict, optional
        The tiles to pick out, or a dict from a node to its tile's colour.
    note : bool
        Whether to say under the picture how many matches it shows, and what it leaves out.
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles.
    labels : dict, str or True, optional
        What to write on the tiles instead, as for `draw_matches`.
    ax : matplotlib.axes.Axes, optional
        Where to draw, in place of any board that is there. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The collections with the gids ``"flow"``, ``"starts"`` and ``"ends"`` are the steps and
        the halves of the rings.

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
    A walk that repeats a step counts once there.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph("SESE/ESES/SESE/ESES")
    >>> draw_flow(G, find_matches(G, ["SEES"])).texts[-1].get_text()
    'All 160 matches.'
    """
    if color is not None and not is_color_like(color):
        raise ValueError(f"color must be one colour, not {excerpt(color)}")
    board = geometry_of(G, pos, letter_attr, labels)
    check_coords(board, coords)
    highlighted = checked_highlight(G, highlight)
    steps, starts, ends = _count(G, matches)
    total = starts.total()
    notes = [{0: "No matches.", 1: "One match."}.get(total, f"All {total:,} matches.")]
    notes += size_notes(board, edges=edges)
    ghosts = ghost_corners(board, steps)
    if ghosts and board.is_legible:
        notes.append(GHOST_NOTE)
    notes = notes if note else []

    fonts = fonts_for(board)
    if ax is None:
        inches = picture_inches(board, board.bounds(ghosts), fonts, per_tile=1.25)
        ax = new_axes(inches, key=KEY_INCHES if legend and total else 0, note=note)
    canvas = Canvas(ax, fonts)
    color = canvas.theme.palette[0] if color is None else color
    tiles = draw_tiles(canvas, board, edges=edges, highlight=highlighted)
    radius = _STATION_RADIUS if board.grid else board.radius
    lines, samples = _draw_steps(canvas, board, steps, color, radius + 0.8 * _WIDEST_RING)
    if total and board.is_legible:
        draw_ghosts(canvas, board, steps, tiles)
        if board.grid:
            disc, paper = Path.circle(radius=radius), canvas.theme.background
            canvas.add_shapes(disc, board.centres, gid="stations", color=paper, linewidth=0)
            for letter in tiles.letters:
                letter.set_color(canvas.theme.ink)  # It no longer lies on its highlight.
        samples += _draw_rings(canvas, board, radius, starts, ends)
    key = None
    if legend and samples:
        handles, widths = zip(*samples, strict=True)
        key = LegendKey(canvas, handles, handle_length=1.6, true_widths=widths)
    bounds = board.bounds([*tiles.edges, *ghosts, *(() if board.grid else lines)])
    frame_board(canvas, board, bounds, notes, key=key, coords=coords)
    return ax


def _count(G: Graph, matches: Any) -> tuple[Counts, Counts, Counts]:
    """How many matches take each step, start at each node, and end at each node."""
    steps: Counts = Counter()
    starts: Counts = Counter()
    ends: Counts = Counter()
    for _, path in all_matches(G, matches):
        # Each step once, though a walk may repeat it. A set's order would vary from run to run.
        steps.update(dict.fromkeys(pairwise(path)).keys())
        starts[path[0]] += 1
        ends[path[-1]] += 1
    return steps, starts, ends


def _draw_steps(
    canvas: Canvas, board: Geometry, steps: Counts, color: ColorType, clearance: float
) -> tuple[list[Points], list[Sample]]:
    """Returns the lines that were drawn, and a few widths for the legend."""
    busiest, unit = max(steps.values(), default=0), board.unit
    # Steps on a board without letters need not leave room for them.
    scale = unit * (_WIDEST_STEP if board.is_legible else 0.8) / max(busiest, 2)
    shade = cache(
        lambda count: blend(color, canvas.theme.background, 0.5 + 0.5 * math.sqrt(count / busiest))
    )
    lines, counts, heads = [], [], []
    for step, count in reversed(steps.most_common()):  # The wide ones go on top.
        for line in route(board, *step):
            if board.is_legible:
                # Half an arrowhead, on the outer side, leaves room for the step that comes back.
                width = count * scale
                line = trimmed(shifted(line, -(width / 2 + 0.01 * unit)), *[clearance * unit] * 2)
                length = min(0.07 * unit + 0.9 * width, length_of(line) / 2)
                barb = arrowhead(line, length, 1.4 * width + 0.06 * unit)[2]
                inner = shifted(line, width / 2)
                heads.append([inner[-1], barb, trimmed(inner, 0, length)[-1]])
                line = trimmed(line, 0, 0.97 * length)
            lines.append(line)
            counts.append(count)
    shafts = LineCollection(lines, colors=list(map(shade, counts)), capstyle="butt")
    canvas.add(shafts, PATH_LAYER, gid="flow", rasterized=not board.is_legible)
    least = _LEAST_POINTS if board.is_legible else 0
    canvas.styler.scale(shafts, "linewidth", scale * np.array(counts or [0]), least=least)
    tips = canvas.add(PolyCollection(heads, linewidths=0), PATH_LAYER, gid="flow-arrowheads")
    canvas.styler.follow(tips, "facecolor", shafts.get_edgecolor)
    shown = {busiest, _round_down(busiest / 2), _round_down(busiest / 6)} if steps else ()
    return lines, [
        (_sample(shade(count), count, "match", "matches"), count * scale)
        for count in sorted(shown, reverse=True)
    ]


def _draw_rings(
    canvas: Canvas, board: Geometry, radius: float, starts: Counts, ends: Counts
) -> list[Sample]:
    """Returns the thickest half ring of each kind, for the legend."""
    scale = _WIDEST_RING * board.unit / max(*starts.values(), *ends.values())
    samples = []
    for name, counts, side, angle, color in [
        ("start", starts, "left", math.pi / 2, canvas.theme.palette[2]),
        ("end", ends, "right", -math.pi / 2, canvas.theme.palette[1]),
    ]:
        widths = scale * np.array(list(counts.values()))
        arcs = [
            arc(board.centre(node), radius * board.unit + width / 2, angle + 0.06, math.pi - 0.12)
            for node, width in zip(counts, widths, strict=True)
        ]
        halves = LineCollection(arcs, colors=color, capstyle="butt")
        canvas.add(halves, MARK_LAYER, gid=f"{name}s")
        canvas.styler.scale(halves, "linewidth", widths, least=_LEAST_POINTS)
        sample = _sample(color, max(counts.values()), f"{name} ({side})", f"{name}s ({side})")
        samples.append((sample, widths.max()))
    return samples


def _sample(color: ColorType, count: int, one: str, several: str) -> Line2D:
    label = f"{count:,} {one if count == 1 else several}"
    return Line2D([], [], color=color, solid_capstyle="butt", label=label)


def _round_down(number: float) -> int:
    """The largest of 1, 2, 5, 10, 20 and so on that is within `number`, or 1."""
    power = 10 ** int(math.log10(max(number, 1)))
    return int(max(power * digit for digit in (1, 2, 5) if power * digit <= max(number, 1)))
