"""The picture with one small board for each match."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..board.geometry import Geometry, Positions, geometry_of
from ..board.graph import Graph
from ..errors import check_count
from ..search import Match
from ..search.matches import DefaultLimit, first_matches
from .board_frame import frame_board, size_notes
from .canvas import Canvas, new_notebook_figure
from .fonts import Fonts
from .frame import add_footnote
from .paths import draw_paths, steps_of, word_label
from .theme import READABLE_POINTS, path_style, title_font
from .tiles import ghost_corners, round_letter_size

_TITLE_INCHES = 0.45
_WIDEST_PANEL_INCHES = 4.0
_LONGEST_SIDE = 12
_MOST_PANELS = DefaultLimit(24)


class Panels:
    """The small boards for some matches, planned before there is a figure to put them in."""

    def __init__(self, board: Geometry, matches: Sequence[Match]) -> None:
        self._matches = matches
        self._boards = _views(board, matches)
        letters = [tile for part in self._boards if part.is_legible for tile in part.letters]
        self._fonts = Fonts([*letters, *(word_label(word) for word, _ in matches)])
        # Whole boards all get the same margins, so that their tiles line up.
        shared = board.bounds(ghost_corners(board, steps_of(matches)))
        self._unit = board.unit
        self._bounds = [
            shared if part is board else part.bounds(ghost_corners(part, steps_of([match])))
            for part, match in zip(self._boards, matches, strict=True)
        ]

    def inches(self) -> tuple[float, float]:
        """The size of a panel, with its title."""
        across = max(bounds.width for bounds in self._bounds) / self._unit
        down = max(bounds.height for bounds in self._bounds) / self._unit
        longest = max(across, down)
        scale = min(max(1.7, 0.3 * longest + 0.5), _WIDEST_PANEL_INCHES) / longest
        board = self._boards[0]
        if board.grid is None and board.is_legible:
            readable = 1.05 * READABLE_POINTS / 72 / round_letter_size(board, self._fonts)
            scale = max(scale, min(readable, 2 * _WIDEST_PANEL_INCHES / longest))
        notes = 0.4 * any(map(size_notes, self._boards))
        more_lines = max(word_label(word).count("\n") for word, _ in self._matches)
        title = _TITLE_INCHES + more_lines * 1.2 * title_font() / 72
        return max(across * scale, 1.2) + 0.2, down * scale + title + notes

    def draw(self, axes: Sequence[Axes], style: str = "auto") -> None:
        panels = zip(axes, self._boards, self._bounds, self._matches, strict=True)
        for ax, board, planned, match in panels:
            canvas, fonts = Canvas(ax, self._fonts), self._fonts
            _, covered = draw_paths(
                canvas, board, [match], [path_style(0, canvas.theme)], style=style
            )
            label, size = fonts.label(word_label(match.word)), title_font()
            title = ax.set_title("", fonts.style(bold=True), color=canvas.theme.ink, pad=4)
            fonts.set_text(title, label)
            width = max(fonts.width(label), 5) * size
            canvas.styler.shrink(title, "fontsize", size, needs=(width, width))
            bounds = planned if board.grid else covered
            frame_board(canvas, board, bounds, size_notes(board))


def _views(board: Geometry, matches: Sequence[Match]) -> list[Geometry]:
    """The whole board for each match, or if it is large, close-ups of about the same shape."""
    if max(len(board.rows), len(board.cols)) <= _LONGEST_SIDE:
        return [board] * len(matches)
    spans = [board.span(path) for _, path in matches]
    rows, cols = (
        min(max(map(len, ranges)) + 2, _LONGEST_SIDE) for ranges in zip(*spans, strict=True)
    )
    return [board.close_up(path, (rows, cols)) for _, path in matches]


def draw_gallery(
    G: Graph,
    matches: Any,
    *,
    ncols: int = 4,
    limit: int | None = _MOST_PANELS,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
) -> Figure:
    """Draw one small board for each match, under its word.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        In any form that `draw_matches` takes.
    ncols : int
        The most boards in a row.
    limit : int or None
        The most boards to draw, or None for all. A note says how many matches there were.
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles.

    Returns
    -------
    matplotlib.figure.Figure
        Its `axes` are the boards, in order.

    Raises
    ------
    networkx.NodeNotFound
        If a path to be drawn has a node that is not in `G`.
    ValueError
        If a step is not an edge of `G`.

    See Also
    --------
    draw_matches : Several matches on one board.

    Notes
    -----
    Of a grid of over 12 tiles on a side, each panel shows the part around its path, and says which.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph("ct/sa")
    >>> figure = draw_gallery(G, find_matches(G, ["cats", "cast"]))
    >>> [ax.get_title() for ax in figure.axes]
    ['cats', 'cast']
    """
    check_count("ncols", ncols, least=1)
    board = geometry_of(G, pos, letter_attr)
    selection = first_matches(G, matches, limit)
    notes, count = selection.notes(), len(selection.matches)
    if not count:
        figure = new_notebook_figure((3.2, 0.5))
        add_footnote(figure, notes)
        return figure

    panels = Panels(board, selection.matches)
    ncols = min(ncols, count)
    nrows = -(-count // ncols)
    width, height = panels.inches()
    size = max(ncols * width, 3.2 * bool(notes)), nrows * height + 0.4 * bool(notes)
    figure = new_notebook_figure(size)
    cells = figure.add_gridspec(nrows, ncols)
    panels.draw([figure.add_subplot(cells[number]) for number in range(count)])
    add_footnote(figure, notes)
    return figure
