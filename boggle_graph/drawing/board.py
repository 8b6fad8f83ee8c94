"""The picture of a board alone."""

from matplotlib.axes import Axes

from ..board.graph import Graph
from ..layout.geometry import Positions, geometry_of
from ..layout.texts import Labels
from .board_frame import check_coords, fonts_for, frame_board, picture_inches, size_notes
from .canvas import Canvas, new_axes
from .tiles import LETTER_SIZE, Highlight, checked_highlight, draw_tiles


def draw_board(
    G: Graph,
    *,
    edges: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
    note: bool = True,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the tiles of a board.

    Parameters
    ----------
    G : networkx graph
        A grid gets square or hexagonal tiles, and any other graph round ones.
    edges : bool
        Whether to draw a grid's edges too. Other graphs always show theirs, parallel ones as one.
    coords : bool
        Whether to number a grid's rows and columns, from 0 as in the node keys.
    highlight : nodes or dict, optional
        The tiles to pick out, or a dict from a node to its tile's colour.
    note : bool
        Whether to say under the picture what it leaves out.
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
    board = geometry_of(G, pos, letter_attr, labels)
    check_coords(board, coords)
    highlighted = checked_highlight(G, highlight)
    notes = size_notes(board, edges=edges)
    if board.wraps:
        notes.append("The board wraps around.")
    notes = notes if note else []
    fonts = fonts_for(board)
    if ax is None:
        ax = new_axes(picture_inches(board, board.bounds(), fonts), note=bool(notes))
    canvas = Canvas(ax, fonts)
    letter_size = LETTER_SIZE if edges else 0.48
    tiles = draw_tiles(canvas, board, edges=edges, letter_size=letter_size, highlight=highlighted)
    frame_board(canvas, board, board.bounds(tiles.edges), notes, coords=coords)
    return ax
