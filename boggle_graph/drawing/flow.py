"""The picture of any number of matches at once."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, compress, groupby, repeat, starmap
from operator import itemgetter
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import is_color_like
from matplotlib.lines import Line2D
from matplotlib.typing import ColorType

from ..board.graph import Graph
from ..board.grid import LONGEST_MOVE
from ..layout.curves import Points, arrowhead, length_of, shifted, trimmed
from ..layout.geometry import Geometry, Positions
from ..layout.texts import Labels
from ..messages import counted, excerpt
from ..search.matches import is_record, match_items
from ..search.tables.given import matches_by
from .board import BoardPicture, Highlight
from .canvas import MARK_LAYER, PATH_LAYER
from .legend import Legend
from .matches import peeked, several_paths
from .node_colors import NodeColor, node_categories
from .views import Views

_WIDEST_STEP, _WIDEST_RING, _STATION_RADIUS = 0.125, 0.075, 0.215  # In tiles.
_LEAST_POINTS = 0.35
_STEPS_PER_LINE = 500
_TILE_POINTS = 86  # Tiles are larger than in other pictures, since every edge may have two arrows.


def draw_flow(
    G: Graph,
    matches: Any,
    *,
    color: ColorType | None = None,
    legend: bool = True,
    edges: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
    node_color: NodeColor = None,
    note: bool = True,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw all the matches at once, with a wider step where more matches take it.

    A step keeps to the right of its edge, so the two directions lie side by side. The left half of
    the ring around a letter is thicker if more matches start there, and the right half is thicker
    if more end there.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        In any form that `draw_matches` takes, or bare paths as for `draw_paths`. All are read.
    color : color, optional
        The colour of the widest step. Narrower ones are paler.
    legend : bool
        Whether to draw the scale of widths.
    node_color
        As for `draw_matches`.
    edges, coords, highlight, note, pos, letter_attr, labels, ax
        As for `draw_board`.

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
    A walk that repeats a step counts once there. A large graph is cropped as by `draw_matches`.
    If the steps then do not all fit on a page, the busiest are drawn, and the note says so.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph("SESE/ESES/SESE/ESES")
    >>> draw_flow(G, find_matches(G, ["SEES"])).texts[-1].get_text()
    'All 160 matches.'
    """
    if color is not None and not is_color_like(color):
        raise ValueError(f"color must be one colour, not {excerpt(color)}")
    views = Views(G, pos, letter_attr, labels)
    matches, noun, nouns = _as_matches(G, matches)
    steps, starts, ends = matches_by(G, matches, "edge", "start", "end")
    ranked, total = steps.most_common(), starts.total()
    # A path of one node has no step, and would otherwise be left out of a close-up.
    alone = [(node,) for node in starts.keys() - chain.from_iterable(steps)]
    board, count = views.busiest([step for step, _ in ranked] + sorted(alone, key=repr), ax)

    picture = BoardPicture(
        board,
        views.fonts,
        ax,
        edges=edges,
        coords=coords,
        highlight=highlight,
        categories=node_categories(G, node_color, board.index),
    )
    summary = {0: f"No {nouns}.", 1: f"One {noun}."}.get(total, f"All {total:,} {nouns}.")
    if count < len(steps):
        summary = (
            f"The {count:,} busiest of the {len(steps):,} steps of {counted(total, noun, nouns)}."
        )
    picture.notes.insert(0, summary)
    picture.add_ghosts(steps)
    theme, radius = picture.theme, _STATION_RADIUS if board.grid else board.radius
    scale = _draw_steps(
        picture, ranked[:count], theme.palette[0] if color is None else color, radius
    )
    samples = {counted(n, noun, nouns): sample for n, sample in scale.items()}
    if total and board.is_legible:
        if board.grid:
            picture.add_dots(radius, board.centres, "stations", theme.background)
            for letter in picture.letters.values():
                # A letter's colour may have been chosen to suit its tile's highlight. The disc now
                # covers that highlight, so use the normal colour.
                letter.set_color(theme.ink)
        samples |= _draw_rings(picture, starts, ends, radius)
    return picture.finish(
        note, _WidthLegend(picture, samples, 1.6) if legend else None, _TILE_POINTS
    )


class _WidthLegend(Legend):
    """A legend of lines whose widths are given in tiles, so that they match the picture's."""

    def place(self, box: Any) -> None:
        for line in self._legend.get_lines():
            line.set_solid_capstyle("butt")
            self._canvas.styler.scale(line, line.get_linewidth(), _LEAST_POINTS)
        super().place(box)


def _as_matches(G: Graph, given: Any) -> tuple[Any, str, str]:
    """Accept matches or plain paths, and return them as matches.

    Also return the singular and plural nouns that the notes and the legend use for them.
    """
    if isinstance(given, Mapping) and not is_record(given):
        given = given.values()
    # If `given` is a single path of two names, `match_items` returns it as one item.
    first, items = peeked(match_items(given))
    if any(
        item in G or (isinstance(item, Sequence) and all(map(G.has_node, item))) for item in first
    ):
        return zip(repeat(""), map(tuple, several_paths(G, items))), "path", "paths"
    return items, "match", "matches"


def _draw_steps(
    picture: BoardPicture, ranked: list[tuple[Any, int]], color: ColorType, radius: float
) -> dict[int, Line2D]:
    """Draw (step, count) pairs, which come busiest first. Return samples of a few counts."""
    board, busiest = picture.board, ranked[0][1] if ranked else 0
    # On a board that is too large for letters, steps need not leave room for them.
    scale = (_WIDEST_STEP if board.is_legible else 0.8) / max(busiest, 2)

    def shade(count: int) -> str:
        return picture.theme.faded(color, 0.5 + 0.5 * math.sqrt(count / busiest))

    lines, counts, heads, gap = [], [], [], radius + 0.8 * _WIDEST_RING
    # Draw the widest steps last, so that they lie on top.
    for count, group in groupby(reversed(ranked), itemgetter(1)):
        steps = [step for step, _ in group]
        if not board.is_legible:
            # A million separate lines are slow to draw, so join steps into lines with gaps. One
            # line for all of them would take gigabytes to draw.
            for at in range(0, len(steps), _STEPS_PER_LINE):
                lines.append(_broken_line(board, steps[at : at + _STEPS_PER_LINE]))
                counts.append(count)
            continue
        width = count * scale
        for line in chain.from_iterable(starmap(board.route, steps)):
            # Draw only the outer half of the arrowhead, to leave room for the step in the opposite
            # direction.
            line = trimmed(shifted(line, -width / 2 - 0.01), gap, gap)
            length = min(0.07 + 0.9 * width, length_of(line) / 2)
            inner, barb = shifted(line, width / 2), arrowhead(line, length, 1.4 * width + 0.06)[-1]
            heads.append(picture.xy([inner[-1], barb, trimmed(inner, 0, length)[-1]]))
            lines.append(trimmed(line, 0, 0.97 * length))
            counts.append(count)
    widths, least = scale * np.array(counts or [0]), _LEAST_POINTS * board.is_legible
    shafts = picture.add_lines(lines, "flow", widths, least, PATH_LAYER)
    shafts.set(color=list(map(shade, counts)), rasterized=not board.is_legible)
    tips = picture.add(PolyCollection(heads, linewidths=0), PATH_LAYER, "flow-arrowheads")
    picture.styler.follow(tips, "facecolor", shafts.get_edgecolor)
    if board.is_legible:
        picture.cover(lines, 0.02)
    # Round the two smaller samples to one significant digit.
    shown = [busiest, *(round(n, 1 - len(str(n))) for n in (busiest // 2, math.ceil(busiest / 10)))]
    return {n: Line2D([], [], color=shade(n), linewidth=n * scale) for n in shown if n}


def _broken_line(board: Geometry, steps: list[Any]) -> Points:
    """The routes of many steps as one line. NaN makes a gap between each two of them."""
    ends = board.centres[[board.index[node] for node in chain(*steps)]].reshape(-1, 2)
    # Only a loop, or a step that wraps around the board, is not a straight line between its ends.
    lengths = abs(ends[:, 1] - ends[:, 0])
    is_odd = (lengths == 0) | (board.wraps & (lengths > LONGEST_MOVE))
    odd = chain(*starmap(board.route, compress(steps, is_odd)))
    straight = np.insert(ends[~is_odd], 2, np.nan, axis=1)
    return np.concatenate([straight.ravel(), *(np.append(line, np.nan) for line in odd)])


def _draw_rings(
    picture: BoardPicture, starts: Counter[Any], ends: Counter[Any], radius: float
) -> dict[str, Line2D]:
    """Draw the halves of the rings, and return the legend's entries for them."""
    board, scale, samples = picture.board, _WIDEST_RING / max((starts | ends).values()), {}
    for name, counts, side, angle, color in [
        ("start", starts, "left", math.pi / 2, picture.theme.palette[2]),
        ("end", ends, "right", -math.pi / 2, picture.theme.palette[1]),
    ]:
        shown = {node: n for node, n in counts.items() if node in board.index}
        if not shown:
            continue
        widths = scale * np.array([*shown.values()])
        halves = [
            board.ring(node, radius + width / 2, angle + 0.06, math.pi - 0.12)
            for node, width in zip(shown, widths, strict=True)
        ]
        picture.add_lines(halves, f"{name}s", widths, _LEAST_POINTS, MARK_LAYER, color=color)
        label = f"at most {counted(max(shown.values()), name)} ({side})"
        samples[label] = Line2D([], [], color=color, linewidth=widths.max())
    return samples
