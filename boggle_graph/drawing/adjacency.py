"""The picture of a graph's adjacency matrix."""

from itertools import pairwise

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import NDArray

from ..board.graph import Graph
from ..board.grid import grid_of
from ..layout.texts import node_texts
from .canvas import Canvas, new_axes
from .fonts import Fonts
from .frame import note_style
from .styler import size_in_points

_MOST_LABELS = 100
_MOST_CELLS = 400


def draw_adjacency(
    G: Graph, *, letter_attr: str | None = "letter", note: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw the adjacency matrix, with the tiles along its sides.

    The cell in row *i* and column *j* is filled if an edge leads from node *i* to node *j*,
    in the graph's node order. On a grid, lines divide the matrix by the board's rows.

    Parameters
    ----------
    G : networkx graph
    letter_attr : str or None
        The node attribute to write along the sides, or None for no labels.
    note : bool
        Whether to say under the picture what it leaves out.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        Its image holds the matrix.

    Raises
    ------
    BoardError
        If a node has no tile.

    See Also
    --------
    draw_board : With ``edges=True``, the same edges between the tiles.

    Notes
    -----
    Over 100 nodes, the sides show node numbers. Over 400, a cell stands for a block of nodes,
    and is filled if the block has any edge. A note under the matrix says so.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> ax = draw_adjacency(board_graph(["rat"]))
    >>> ax.images[0].get_array().tolist()
    [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    """
    letters = node_texts(G, letter_attr)
    count = len(letters)
    is_labelled = count <= _MOST_LABELS
    block = max(1, -(-count // _MOST_CELLS))
    matrix = _matrix(G, block)

    if ax is None:
        inches = float(np.clip(1.2 + 0.22 * count, 2.4, 9)) if is_labelled else 6.5
        ax = new_axes((inches, inches))
    canvas = Canvas(ax, Fonts(letters if is_labelled else []))
    theme, end = canvas.theme, len(matrix) * block - 0.5
    ax.imshow(
        matrix,
        cmap=ListedColormap([theme.tile, theme.palette[0]]),
        vmin=0,
        vmax=1,
        extent=(-0.5, end, end, -0.5),
        origin="upper",
        aspect="equal",
        interpolation="none" if is_labelled else "antialiased",
    )
    ax.grid(False, which="both")
    ax.minorticks_off()
    ax.spines[:].set_visible(False)
    ax.xaxis.tick_top()
    ax.tick_params(length=0, pad=3, labelcolor=theme.ink)
    if is_labelled:
        _label_sides(canvas, letters)
        _draw_dividers(canvas, G)
    if note and (text := _note(count, block)):
        label = ax.set_xlabel(text, note_style(theme))
        width, _ = size_in_points(label.get_window_extent(), ax)
        canvas.styler.shrink(label, "fontsize", label.get_fontsize(), needs=(width, width))
    canvas.apply_sizes()
    return ax


def _matrix(G: Graph, block: int) -> NDArray[np.uint8]:
    """The matrix with `block` nodes to a cell, so that a huge graph never needs all n² cells."""
    cell = {node: number // block for number, node in enumerate(G)}
    size = max(cell.values(), default=0) + 1
    matrix = np.zeros((size, size), dtype=np.uint8)
    for node, neighbours in G.adjacency():
        matrix[cell[node], [cell[other] for other in neighbours]] = 1
    return matrix


def _label_sides(canvas: Canvas, letters: list[str]) -> None:
    ax, fonts = canvas.ax, canvas.fonts
    labels = list(map(fonts.label, letters))
    # Labels shrink with the axes but never grow, which would spoil a layout made for them.
    ax.apply_aspect()
    side, _ = size_in_points(ax.bbox, ax)
    cell = side / max(len(labels), 1)
    largest = min(0.75 * cell, 1.3 * mpl.rcParams["font.size"])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(range(len(labels)), labels, **fonts.style(bold=True))
        for text, label in zip(axis.get_ticklabels(), labels, strict=True):
            size = min(largest, 0.95 * cell / max(fonts.width(label), 1))
            canvas.styler.shrink(text, "fontsize", size, needs=(side, side))
            fonts.set_text(text, label)
            if axis is ax.yaxis:
                text.set_verticalalignment("center_baseline")


def _draw_dividers(canvas: Canvas, G: Graph) -> None:
    """Separate the cells by gaps, and the board's rows by lines."""
    grid, end = grid_of(G), len(G) - 0.5
    rows = [row for row, _ in grid.cells.values()] if grid else []
    breaks = [
        at + 0.5 for at, (a, b) in enumerate(pairwise(rows)) if a != b and rows == sorted(rows)
    ]
    for name, places, color, width in (
        ("gaps", [at + 0.5 for at in range(len(G) - 1)], canvas.theme.background, 0.08),
        ("board-rows", breaks, canvas.theme.muted, 0.05),
    ):
        lines = [[(at, -0.5), (at, end)] for at in places]
        lines += [[(-0.5, at), (end, at)] for at in places]
        canvas.add_lines(lines, width, color=color, gid=name)


def _note(count: int, block: int) -> str:
    if count <= _MOST_LABELS:
        return "" if count else "The board has no tiles."
    note = f"{count:,} tiles: too many to show their letters."
    if block > 1:
        note += f"\nA cell covers {block:,} × {block:,} of them, and is filled if any pair touches."
    return note
