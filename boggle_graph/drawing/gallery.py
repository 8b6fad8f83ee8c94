"""The picture with one small board for each match."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..board.graph import Graph, check_graph
from ..board.grid import grid_of
from ..layout.geometry import Bounds, Geometry, Positions, geometry_of
from ..layout.texts import Labels
from ..search import Match
from ..search.matches import DefaultLimit, first_matches
from ..validation import check_choice, check_count
from .board_frame import frame_board, size_notes
from .canvas import Canvas, new_notebook_figure
from .fonts import Fonts
from .frame import add_footnote
from .network import PAGE, Network, NodeTexts
from .paths import LAYOUTS, add_paths, steps_of, word_label
from .theme import READABLE_POINTS, path_style, small_font, title_font
from .tiles import BONUS_SIZE, ghost_corners, has_bonuses, round_letter_size

_TITLE_INCHES = 0.45
_WIDEST_PANEL_INCHES, _LARGEST_INCHES = 4.0, 8.0  # The second is for the sake of names.
_STRIP_ROOM = 2.5 + 13j  # For one path of a large network, in units.
_LONGEST_SIDE = 12
_MOST_PANELS = DefaultLimit(24)


class Panels:
    """The small boards for some matches, planned before there is a figure to put them in."""

    def __init__(
        self,
        G: Graph,
        matches: Sequence[Match],
        pos: Positions | None = None,
        letter_attr: str | None = "letter",
        labels: Labels = None,
        note: bool = True,
    ) -> None:
        self._matches, words = matches, list(map(word_label, matches))
        if pos is None and grid_of(G):
            whole: Geometry | None = (board := geometry_of(G, None, letter_attr, labels))
            self._boards = _views(board, matches)
            letters = [tile for part in self._boards if part.is_legible for tile in part.letters]
            self._fonts = Fonts([*letters, *words])
        else:
            paths = [path for _, path in matches]
            network = Network(G, paths, pos, NodeTexts(letter_attr, labels), words)
            whole, self._fonts = network.whole(PAGE), network.fonts
            self._boards = [
                whole or network.part([path], _STRIP_ROOM, surroundings=False) for path in paths
            ]
        self._bounds = [
            part.bounds(ghost_corners(part, steps_of([match])))
            for part, match in zip(self._boards, matches, strict=True)
        ]
        self._notes = [size_notes(part) if note and whole else [] for part in self._boards]
        self.notes = [] if whole else [f"Of the {len(G):,} nodes, each panel shows only its path."]
        """What is to be said of all the panels."""
        if whole is None:
            self._bounds = _of_one_size(self._bounds)
        elif self._boards[0] is whole:
            # Whole boards all get the same margins, so that their tiles line up.
            shared = whole.bounds(ghost_corners(whole, steps_of(matches)))
            pairs = zip(self._boards, self._bounds, strict=True)
            self._bounds = [shared if part is whole else own for part, own in pairs]

    def inches(self) -> tuple[float, float]:
        """The size of a panel, with its title."""
        board = self._boards[0]
        across = max(bounds.width for bounds in self._bounds) / board.unit
        down = max(bounds.height for bounds in self._bounds) / board.unit
        longest = max(across, down)
        scale = min(max(1.7, 0.3 * longest + 0.5), _WIDEST_PANEL_INCHES) / longest
        if board.grid is None and board.is_legible:
            points = small_font() if board.pills else READABLE_POINTS
            readable = 1.05 * points / 72 / round_letter_size(board, self._fonts)
            scale = min(
                readable if board.pills else max(scale, readable), _LARGEST_INCHES / longest
            )
        elif board.is_legible and has_bonuses(board):
            scale = max(scale, READABLE_POINTS / 72 / BONUS_SIZE)
        notes = 0.4 * any(self._notes)
        more_lines = max(word_label(match).count("\n") for match in self._matches)
        title = _TITLE_INCHES + more_lines * 1.2 * title_font() / 72
        return max(across * scale, 1.2) + 0.2, down * scale + title + notes

    def draw(self, axes: Sequence[Axes], style: str = "auto") -> None:
        panels = zip(axes, self._boards, self._bounds, self._matches, self._notes, strict=True)
        for ax, board, planned, match, notes in panels:
            canvas, fonts = Canvas(ax, self._fonts), self._fonts
            _, covered = add_paths(
                canvas, board, [match], [path_style(0, canvas.theme)], style=style
            )
            label = fonts.label(word_label(match))
            title = ax.set_title("", fonts.style(bold=True), color=canvas.theme.ink, pad=4)
            fonts.set_text(title, label)
            canvas.styler.fit_title(title, fonts.width(label))
            bounds = planned if board.grid else board.bounds([planned.corners(), covered.corners()])
            frame_board(canvas, board, bounds, notes)


def _of_one_size(rectangles: list[Bounds]) -> list[Bounds]:
    """Enlarge them sideways and downwards, so that what is in them is drawn at one scale."""
    width, height = max(each.width for each in rectangles), max(each.height for each in rectangles)
    return [
        Bounds(left + (wide - width) / 2, bottom + high - height, width, height)
        for left, bottom, wide, high in rectangles
    ]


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
    style: str = "auto",
    ncols: int = 4,
    limit: int | None = _MOST_PANELS,
    note: bool = True,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
) -> Figure:
    """Draw one small board for each match, under its word.

    Parameters
    ----------
    G : networkx graph
    matches : Match, or iterable or DataFrame of them
        In any form that `draw_matches` takes.
    style : {"auto", "arrows", "lines", "ribbon"}
        As for `draw_matches`.
    ncols : int
        The most boards in a row.
    limit : int or None
        The most boards to draw, or None for all. A note says how many matches there were.
    note : bool
        Whether to say under the picture what it leaves out.
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles.
    labels : dict, str or True, optional
        What to write on the tiles instead, as for `draw_matches`.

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
    Of any other graph that is too large for a page, it shows the path alone.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph("ct/sa")
    >>> figure = draw_gallery(G, find_matches(G, ["cats", "cast"]))
    >>> [ax.get_title() for ax in figure.axes]
    ['cats', 'cast']
    """
    check_count("ncols", ncols, least=1)
    check_choice("style", style, ["auto", *LAYOUTS])
    check_graph(G)
    selection = first_matches(G, matches, limit)
    notes, count = selection.notes(), len(selection.matches)
    if not count:
        figure = new_notebook_figure((3.2, 0.5))
        add_footnote(figure, notes if note else [])
        return figure

    panels = Panels(G, selection.matches, pos, letter_attr, labels, note)
    notes = notes + panels.notes if note else []
    ncols = min(ncols, count)
    nrows = -(-count // ncols)
    width, height = panels.inches()
    size = max(ncols * width, 3.2 * bool(notes)), nrows * height + 0.4 * bool(notes)
    figure = new_notebook_figure(size)
    cells = figure.add_gridspec(nrows, ncols)
    panels.draw([figure.add_subplot(cells[number]) for number in range(count)], style)
    add_footnote(figure, notes)
    return figure
