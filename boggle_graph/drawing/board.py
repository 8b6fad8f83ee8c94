"""The picture of a board alone."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from ..board.geometry import Bounds, Geometry, Positions, geometry_of
from ..board.graph import Graph
from .canvas import Canvas, Inches, new_axes
from .fonts import Fonts
from .frame import frame
from .marks import Highlight, checked_marks, label_coords
from .theme import small_font
from .tiles import draw_tiles, round_letter_size

_MOST_INCHES = 18.0


def draw_board(
    G: Graph,
    *,
    edges: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
    pos: Positions | None = None,
    letter_attr: str = "letter",
    ax: Axes | None = None,
) -> Axes:
    """Draw the tiles of a board.

    Parameters
    ----------
    G : networkx graph
        A grid gets square or hexagonal tiles, and any other graph round ones.
    edges : bool
        Whether to draw the graph's edges too. Parallel edges show as one.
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

    Raises
    ------
    networkx.NodeNotFound
        If a node to highlight is not in `G`.
    ValueError
        If a node has no tile or no place in `pos`, or if `coords` is asked of a graph with no grid.

    See Also
    --------
    draw_matches : The board with paths on it.
    board_layout : The positions of the tiles.

    Notes
    -----
    A board of over 2,500 tiles, or over 80 on a side, is drawn without letters or edges, and
    a note under it says so.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> ax = draw_board(board_graph("ct/sa"), edges=True)
    >>> [text.get_text() for text in ax.texts]
    ['c', 't', 's', 'a']
    """
    board = geometry_of(G, pos, letter_attr)
    lit = checked_marks(board, highlight, coords)
    notes = size_notes(board, edges=edges) + ["The board wraps around."] * board.wraps
    fonts = fonts_for(board)
    ax = ax or new_axes(picture_inches(board, board.bounds(), fonts), note=bool(notes))
    canvas = Canvas(ax, fonts)
    tiles = draw_tiles(
        canvas, board, edges=edges, letter_size=0.34 if edges else 0.48, highlight=lit
    )
    bounds = board.bounds(tiles.edges)
    bounds = label_coords(canvas, board, bounds) if coords else bounds
    frame(canvas, bounds, notes=notes, stretch=stretch_of(board))
    return ax


def fonts_for(board: Geometry, texts: Iterable[str] = ()) -> Fonts:
    """The fonts for the letters that will be drawn, and for these other texts."""
    return Fonts([*texts, *(board.letters if board.is_legible else ())])


def picture_inches(board: Geometry, bounds: Bounds, fonts: Fonts, per_tile: float = 0.95) -> Inches:
    """A size at which small boards are not giants, and the letters of large ones can be read."""
    across, down = bounds.width / board.unit, bounds.height / board.unit
    longest = max(across, down)
    inches = min(
        per_tile * longest, per_tile * max(4.85, 0.35 * longest), max(11.0, 0.23 * longest)
    )
    if not board.is_legible:
        inches = 7.0  # There are no letters to make room for.
    elif board.grid is None:
        readable = longest * max(0.55, 1.1 * small_font() / 72 / round_letter_size(board, fonts))
        inches = max(inches, min(readable, _MOST_INCHES))
    return inches * across / longest, inches * down / longest


def size_notes(board: Geometry, *, edges: bool = False) -> list[str]:
    """What a picture leaves out of a board because of its size."""
    if not board.index:
        return ["The board has no tiles."]
    if not board.is_legible:
        left_out = "letters and edges" if edges else "letters"
        size = f"{len(board.rows):,} × {len(board.cols):,}" if board.grid else f"{len(board.G):,}"
        return [f"{size} tiles: too many to show their {left_out}."]
    if board.grid and (len(board.rows), len(board.cols)) != board.grid.shape:
        return [f"Showing {_span('row', board.rows)}, {_span('column', board.cols)}."]
    return []


def stretch_of(board: Geometry) -> float:
    """The aspect that keeps a very long, thin board from shrinking to a hairline."""
    if board.is_legible or board.grid is None:
        return 1.0
    ratio = len(board.cols) / len(board.rows)
    return max(ratio / 25, 1) * min(ratio * 25, 1)


def _span(name: str, numbers: range) -> str:
    return f"{name}s {numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else f"{name} {numbers[0]}"
