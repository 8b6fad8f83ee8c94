"""The picture of one match, or of a few on the same board."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.typing import ColorType

from ..board.graph import Graph, check_graph
from ..board.grid import grid_of
from ..layout.geometry import Geometry, Positions, geometry_of, numbered
from ..layout.texts import Labels
from ..messages import excerpt
from ..search import Match
from ..search.matches import DefaultLimit, Selection, first_matches
from ..validation import check_choice
from .board_frame import (
    check_coords,
    fonts_for,
    frame_board,
    network_scale,
    picture_inches,
    size_notes,
)
from .canvas import KEY_INCHES, Canvas, new_axes
from .edge_labels import EdgeLabels
from .fonts import Fonts
from .legends import LegendKey
from .network import Network, NodeTexts, room_of
from .paths import LAYOUTS, add_paths, legend_labels, steps_of
from .theme import path_style, small_font
from .tiles import GHOST_NOTE, Highlight, checked_highlight, ghost_corners

MOST_PATHS = DefaultLimit(8)
SELECTING = ("G", "matches", "paths", "names", "limit")
"""The arguments that say what is drawn. The others say how, and go to `draw_selection`."""
_SAMPLE_LENGTH = 2.6  # Of a path in the legend, in font sizes.
_CURE_WITH_POS = (
    "enlarge the figure, leave out pos to get a layout that suits names, "
    "or give labels of up to three characters and no edge_attr"
)


def draw_matches(
    G: Graph,
    matches: Any,
    *,
    style: str = "auto",
    color_by: str = "path",
    steps: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
    limit: int | None = MOST_PATHS,
    colors: ColorType | Sequence[ColorType] | None = None,
    legend: bool = True,
    note: bool = True,
    edges: bool = False,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    edge_attr: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw matches as paths over the board, with a legend of their words.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        Plain ``(word, path)`` pairs will do, and so will ``{"word", "path"}`` dicts.
    style : {"auto", "arrows", "lines", "ribbon"}
        ``"arrows"`` draws an arrow for each step. ``"lines"`` draws one unbroken line for each
        path, as on a transit map. ``"ribbon"`` draws a band behind the letters. ``"auto"`` takes
        arrows for one path, ribbons for paths that share no tile, and else lines. On a network
        whose nodes show names or whose edges have labels, it always takes lines.
    color_by : {"path", "word"}
        With ``"word"``, the paths of a word share one colour and one pattern.
    steps : bool
        Whether to write on each tile its place in its paths, from 1.
    coords : bool
        Whether to number a grid's rows and columns, from 0 as in the node keys.
    highlight : nodes or dict, optional
        The tiles to pick out, or a dict from a node to its tile's colour.
    limit : int or None
        The most paths to draw, or None for all. A note under the board says how many there were.
    colors : color or list of colors, optional
        The colours of the paths, used in turn. The default is safe for colour-blind readers.
    legend : bool
        Whether to draw the legend. Without it, the board takes its room.
    note : bool
        Whether to say under the picture what it leaves out.
    edges : bool
        Whether to draw a grid's edges behind the paths. Other graphs always show theirs.
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them, if they fit on a page.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles. With `edge_attr` and no
        grid, None writes the nodes' keys.
    labels : dict, str or True, optional
        What to write on the tiles instead: a text for each node, the name of a node attribute,
        or True for the nodes' keys. A node that the dict lacks is blank.
    edge_attr : str, optional
        The edge attribute to write on each step. Of parallel edges it is the label that a tuple
        word names, or else all of theirs.
    ax : matplotlib.axes.Axes, optional
        Where to draw, in place of any board that is there. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        Its `lines` are the paths, in order. Restyle one, and its start, arrowheads and legend
        entry follow.

    Raises
    ------
    networkx.NodeNotFound
        If a path to be drawn has a node that is not in `G`.
    ValueError
        If a step is not an edge of `G`. The word is only a label, and is not checked.

    See Also
    --------
    draw_paths : The same for bare paths, on a graph that needs no letters.
    draw_gallery : A small board for each match.
    draw_flow : Any number of matches in one picture.
    explore_matches : A page on which to look through them.

    Notes
    -----
    An iterator is read only as far as its 10,001st match, or just past `limit` if that is more.
    Of a grid too large for letters, the part around the paths is shown, if that is small enough.
    Of any other graph that is too large for a page, the paths' nodes are shown in layers, with a
    few of their neighbours. To see all of it, pass ``pos=board_layout(G)``. In the layers, if a
    letter repeats and there are no `labels`, each node's key is written under its letter.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph(["rat"])
    >>> ax = draw_matches(G, find_matches(G, ["rat", "tar"]))
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['rat', 'tar']
    """
    options = {name: value for name, value in locals().items() if name not in SELECTING}
    check_graph(G)
    if letter_attr is None and labels is None and edge_attr is not None and not grid_of(G):
        options["labels"] = True
    return draw_selection(G, first_matches(G, matches, limit), "matches", **options)


def draw_selection(
    G: Graph,
    selection: Selection,
    noun: str,
    *,
    style: str,
    color_by: str,
    steps: bool,
    coords: bool,
    highlight: Highlight | None,
    colors: ColorType | Sequence[ColorType] | None,
    legend: bool,
    note: bool,
    edges: bool,
    pos: Positions | None,
    letter_attr: str | None,
    labels: Labels,
    edge_attr: str | None,
    ax: Axes | None,
) -> Axes:
    """Draw matches that have been checked. `noun` is what the note calls them."""
    check_choice("style", style, ["auto", *LAYOUTS])
    check_choice("color_by", color_by, ["path", "word"])
    palette = _palette(colors)
    is_grid = grid_of(G) is not None and pos is None
    highlighted = checked_highlight(G, highlight)
    shown = selection.matches
    paths, words = [path for _, path in shown], legend_labels(shown)
    edge_labels = None if edge_attr is None else EdgeLabels(G, shown, edge_attr)
    on_edges = edge_labels.texts() if edge_labels else []
    if is_grid:
        board = view_of(geometry_of(G, None, letter_attr, labels), shown)
        fonts = fonts_for(board, [*words, *on_edges])
    else:
        texts = NodeTexts(letter_attr, labels, is_numbered=steps)
        network, room = Network(G, paths, pos, texts, words, on_edges), room_of(ax)
        board = network.whole(room) or network.part(paths, room, surroundings=True)
        fonts = network.fonts
    check_coords(board, coords)
    # The usual advice is to draw all the matches at once, which needs words and the whole graph.
    advises = selection.advises and noun == "matches" and board.part_of is None
    notes = [line.replace("matches", noun) for line in selection._replace(advises=advises).notes()]
    notes += size_notes(board, edges=edges)
    if shown and board.grid and not board.is_legible:
        notes.append("For close-ups, see draw_gallery.")
    if hidden := sum(node not in board.index for node in highlighted):
        notes.append(
            f"{hidden:,} of the highlighted nodes {'are' if hidden > 1 else 'is'} not shown."
        )
    ghosts = ghost_corners(board, steps_of(shown))
    if ghosts and board.is_legible:
        notes.append(GHOST_NOTE)

    fits_figure = ax is None and not is_grid and board.is_legible
    if ax is None:
        inches = picture_inches(board, board.bounds(ghosts), fonts)
        key_inches = _legend_inches(fonts, words) if legend and shown else 0
        ax = new_axes(inches, key=key_inches, note=note and bool(notes))
    canvas = Canvas(ax, fonts)
    if pos is not None and board.pills and shown:
        canvas.styler.cure = _CURE_WITH_POS
    # The paths of a group look alike, and the first of them stands for all in the legend.
    groups = [word if color_by == "word" else at for at, (word, _) in enumerate(shown)]
    rank = numbered(dict.fromkeys(groups))
    looks = [
        path_style(n, canvas.theme, palette[n % len(palette)] if palette else None)
        for n in map(rank.__getitem__, groups)
    ]
    lines, bounds = add_paths(
        canvas, board, shown, looks, style=style, edges=edges, steps=steps, highlight=highlighted
    )
    if edge_labels and board.is_legible:
        bounds = edge_labels.write(canvas, board, lines, bounds)
        notes += edge_labels.notes
    key = None
    if legend and shown:
        key = LegendKey(canvas, [lines[groups.index(group)] for group in rank], _SAMPLE_LENGTH)
    scale = network_scale(board, bounds, fonts) if fits_figure else None
    frame_board(canvas, board, bounds, notes if note else [], key=key, coords=coords, scale=scale)
    return ax


def view_of(board: Geometry, matches: Sequence[Match]) -> Geometry:
    """The whole board if its letters can be read, or else the part around the matches."""
    if board.is_legible:
        return board
    return board.close_up(node for _, path in matches for node in path)


def _legend_inches(fonts: Fonts, words: list[str]) -> float:
    widest = max(fonts.width(fonts.label(word), bold=False) for word in words)
    return max(KEY_INCHES, (_SAMPLE_LENGTH + 2 + widest) * small_font() / 72)


def _palette(colors: Any) -> list[ColorType]:
    if colors is None:
        return []
    if is_color_like(colors):
        return [colors]
    palette = list(colors) if hasattr(colors, "__len__") and not isinstance(colors, str) else []
    if not palette or not all(map(is_color_like, palette)):
        raise ValueError(f"colors must be a colour or a list of colours, not {excerpt(colors)}")
    return palette
