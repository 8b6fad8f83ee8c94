"""The picture of one match, or of a few on the same board."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.typing import ColorType

from ..board.geometry import Geometry, Positions, geometry_of
from ..board.graph import Graph
from ..errors import excerpt
from ..search import Match
from ..search.matches import DefaultLimit, first_matches
from .board import lettering_for, picture_inches, size_notes, stretch_of
from .canvas import Canvas, new_axes
from .frame import frame
from .legends import LegendKey
from .paths import draw_paths, ghost_corners
from .theme import path_style

MOST_PATHS = DefaultLimit(8)


def draw_matches(
    G: Graph,
    matches: Any,
    *,
    limit: int | None = MOST_PATHS,
    colors: ColorType | Sequence[ColorType] | None = None,
    legend: bool = True,
    edges: bool = False,
    pos: Positions | None = None,
    letter_attr: str = "letter",
    ax: Axes | None = None,
) -> Axes:
    """Draw matches as arrows over the board, with a legend of their words.

    Each path starts at a marker and has its own colour and dashes. Paths that share an edge
    run side by side, and a word of one tile is a ring.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        Plain ``(word, path)`` pairs will do, and so will ``{"word", "path"}`` dicts.
    limit : int or None
        The most paths to draw, or None for all. A note under the board says how many there were.
    colors : color or list of colors, optional
        The colours of the paths, used in turn. The default is safe for colour-blind readers.
    legend : bool
        Whether to draw the legend. Without it, the board takes its room.
    edges : bool
        Whether to draw a grid's edges behind the paths. Other graphs always show theirs.
    pos, letter_attr, ax
        As for `draw_board`.

    Returns
    -------
    matplotlib.axes.Axes
        Its `lines` are the paths, in order. Restyle one, and its marker, arrowheads and legend
        entry follow.

    Raises
    ------
    networkx.NodeNotFound
        If a path to be drawn has a node that is not in `G`.
    ValueError
        If it is not a simple path in `G`. The word is only a label, and is not checked.

    Notes
    -----
    An iterator is read only as far as its 10,001st match, or just past `limit` if that is more.
    Of a grid too large for letters, the part around the paths is shown, if that is small enough.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph(["rat"])
    >>> ax = draw_matches(G, find_matches(G, ["rat", "tar"]))
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['rat', 'tar']
    """
    palette = _palette(colors)
    whole = geometry_of(G, pos, letter_attr)
    selection = first_matches(G, matches, limit)
    shown = selection.matches
    board = view_of(whole, shown)
    notes = selection.notes() + size_notes(board, edges=edges or board.grid is None)
    if shown and board.grid and not board.is_legible:
        notes.append("For close-ups, see draw_gallery.")

    inches = picture_inches(board.bounds(ghost_corners(board, shown)), board.unit)
    ax = ax or new_axes(inches, key=legend and bool(shown), note=bool(notes))
    canvas = Canvas(ax, lettering_for(board, (word for word, _ in shown)))
    styles = [path_style(n, canvas.theme, palette[n % len(palette)]) for n in range(len(shown))]
    lines, bounds = draw_paths(canvas, board, shown, styles, edges)
    key = LegendKey(canvas, lines, 3.1) if legend and shown else None
    frame(canvas, bounds, key=key, notes=notes, stretch=stretch_of(board))
    return ax


def view_of(board: Geometry, matches: Sequence[Match]) -> Geometry:
    """The whole board if its letters can be read, or else the part around the matches."""
    if board.is_legible:
        return board
    return board.close_up(node for _, path in matches for node in path)


def _palette(colors: Any) -> list[ColorType | None]:
    if colors is None or is_color_like(colors):
        return [colors]
    palette = list(colors) if hasattr(colors, "__len__") and not isinstance(colors, str) else []
    if not palette or not all(map(is_color_like, palette)):
        raise ValueError(f"colors must be a colour or a list of colours, not {excerpt(colors)}")
    return palette
