"""The picture of a board alone."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from ..board.geometry import Bounds, Geometry, Positions, geometry_of
from ..board.graph import Graph
from .canvas import Canvas, Inches, new_axes
from .frame import frame
from .lettering import Lettering
from .tiles import draw_tiles

_INCHES_PER_TILE = 0.95


def draw_board(
    G: Graph,
    *,
    edges: bool = False,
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
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them.
    letter_attr : str
        The node attribute that holds the tile.
    ax : matplotlib.axes.Axes, optional
        Where to draw, in place of any board that is there. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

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
    notes = size_notes(board, edges=edges) + ["The board wraps around."] * board.wraps
    ax = ax or new_axes(picture_inches(board.bounds(), board.unit), note=bool(notes))
    canvas = Canvas(ax, lettering_for(board))
    tiles = draw_tiles(canvas, board, edges=edges, letter_size=0.3 if edges else 0.46)
    frame(canvas, board.bounds(tiles.edges), notes=notes, stretch=stretch_of(board))
    return ax


def lettering_for(board: Geometry, texts: Iterable[str] = ()) -> Lettering:
    """The fonts for the letters that will be drawn, and for these other texts."""
    return Lettering([*texts, *(board.letters if board.is_legible else ())])


def picture_inches(bounds: Bounds, unit: float) -> Inches:
    """A size at which small boards are not giants, and large ones can still be read."""
    across, down = bounds.width / unit, bounds.height / unit
    longest = max(across, down)
    inches = min(_INCHES_PER_TILE * longest, max(4.6, 0.33 * longest), 11.0)
    if longest > 100:
        inches = 7.0  # There are no letters to make room for.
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
