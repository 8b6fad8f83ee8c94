"""The picture of a graph's adjacency matrix."""

import math

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from ..board.graph import Graph
from ..board.grid import grid_of
from ..layout.texts import node_texts
from .canvas import Canvas
from .fonts import Fonts, shortened
from .frame import fit_figure, note_style
from .styler import in_points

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
    count, is_labelled = len(letters), len(letters) <= _MOST_LABELS
    # Each cell stands for a block of nodes, so that a huge graph never needs all n² cells.
    block = max(1, math.ceil(count / _MOST_CELLS))
    cell = {node: number // block for number, node in enumerate(G)}
    matrix = np.zeros([max(cell.values(), default=0) + 1] * 2, dtype=np.uint8)
    for a, b in G.edges():
        matrix[cell[a], cell[b]] = 1
    if not G.is_directed():
        matrix |= matrix.T

    canvas = Canvas(ax, Fonts())
    ax, theme, end = canvas.ax, canvas.theme, len(matrix) * block - 0.5
    if canvas.owns_figure:
        side = np.clip(86 + 16 * count, 173, 648) if is_labelled else 468
        fit_figure(canvas, side, side)
    image = ax.imshow(
        matrix,
        cmap=ListedColormap([theme.tile, theme.palette[0]]),
        vmin=0,
        vmax=1,
        extent=(-0.5, end, end, -0.5),
        origin="upper",
        aspect="equal",
        interpolation="none" if is_labelled else "antialiased",
    )
    canvas.styler.parts.append(image)
    # Undo what an earlier picture in these axes may have set.
    ax.set(xscale="linear", yscale="linear", xlabel="", frame_on=False)
    ax.set(xlim=(-0.5, end), ylim=(end, -0.5))
    ax.set_axis_on()
    ax.xaxis.tick_top()
    ax.tick_params(which="both", gridOn=False, length=0, pad=3, labelcolor=theme.ink)
    ax.apply_aspect()
    if is_labelled:
        _label_sides(canvas, letters)
        _draw_dividers(canvas, G)
    if note and not 0 < count <= _MOST_LABELS:
        text = (
            f"{count:,} tiles: too many to show their letters."
            if count
            else "The board has no tiles."
        )
        if block > 1:
            text += (
                f"\nA cell covers {block:,} × {block:,} of them, and is filled if any pair touches."
            )
        label = ax.set_xlabel(text, note_style(theme))
        canvas.styler.full_size = in_points(label.get_window_extent(), ax).real * (1 + 1j)
        canvas.styler.shrink(label)
    canvas.styler.refresh()
    return ax


def _label_sides(canvas: Canvas, letters: list[str]) -> None:
    ax, fonts = canvas.ax, canvas.fonts
    labels = [fonts.drawable(shortened(text)) for text in letters]
    # The labels shrink with the axes. They never grow, because the figure's layout has room only
    # for their present size.
    canvas.styler.full_size = in_points(ax.bbox, ax)
    cell = canvas.styler.full_size.real / max(len(labels), 1)
    largest = min(0.75 * cell, 1.3 * mpl.rcParams["font.size"])
    ax.set_xticks(range(len(labels)), labels)
    ax.set_yticks(range(len(labels)), labels, va="center_baseline")
    for text, label in zip(ax.get_xticklabels() + ax.get_yticklabels(), labels * 2, strict=True):
        text.set_fontsize(min(largest, 0.95 * cell / fonts.widest([label], bold=True)))
        canvas.styler.shrink(fonts.write(text, label, bold=True))


def _draw_dividers(canvas: Canvas, G: Graph) -> None:
    """Separate the cells by gaps, and the board's rows by lines."""
    grid, ends = grid_of(G), np.array([-0.5, len(G) - 0.5])
    rows = np.diff([row for row, _ in grid.cells.values()] if grid else [])
    for gid, places, color, width in (
        ("gaps", np.arange(len(G) - 1), canvas.theme.background, 0.08),
        ("board-rows", np.flatnonzero(rows * all(rows >= 0)), canvas.theme.muted, 0.05),
    ):
        lines = [line for at in places + 0.5 for line in (at + 1j * ends, ends + 1j * at)]
        canvas.add_lines(lines, gid, width, color=color)
