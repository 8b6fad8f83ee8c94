"""The picture with one small board for each match."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..board.graph import Graph, bonus_names
from ..layout.curves import at_least, corners, size_of
from ..layout.geometry import Positions
from ..layout.texts import Labels
from ..search import Match
from ..search.matches import first_matches
from ..validation import check_count
from .board import BONUS_SIZE, BoardPicture, size_notes
from .canvas import pyplot_figure
from .frame import add_footnote
from .matches import word_labels
from .node_colors import NodeColor, NodeColors
from .styles import add_paths, check_style
from .theme import READABLE_POINTS, small_font, title_font
from .views import Views, text_size

_TITLE_INCHES, _NOTE_INCHES, _LEAST_WIDTH_WITH_NOTE = 0.45, 0.4, 3.2
# These limit the longer side of a panel. The second applies to readable graphs with no grid.
_MOST_INCHES, _MOST_INCHES_FOR_NAMES = 4.0, 8.0
_STRIP_ROOM = 2.3 + 12.8j  # The room, in tiles, for one path of a large network.
_LONGEST_SIDE = 12  # A grid with more rows or columns is cropped.


def draw_gallery(
    G: Graph,
    matches: Any,
    *,
    style: str = "auto",
    ncols: int = 4,
    limit: int | None = 24,
    node_color: NodeColor = None,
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
    style, node_color
        As for `draw_matches`.
    ncols : int
        The most boards in a row.
    limit : int or None
        The most boards to draw, or None for all. A note says how many matches there were.
    note, pos, letter_attr, labels
        As for `draw_board`.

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
    If a grid has over 12 tiles on a side, each panel shows the part around its path, and says which
    part that is. If any other graph is too large for a page, each panel shows its path alone.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph("ct/sa")
    >>> figure = draw_gallery(G, find_matches(G, ["cats", "cast"]))
    >>> [ax.get_title() for ax in figure.axes]
    ['cats', 'cast']
    """
    check_count("ncols", ncols, least=1)
    check_style(style)
    views = Views(G, pos, letter_attr, labels)
    categories = NodeColors(G, node_color)
    selection = first_matches(G, matches, limit)
    notes, count, size = selection.notes(), len(selection.matches), 0.1j
    panels = Panels(views, selection.matches, note, categories) if count else None
    figure = pyplot_figure()
    if panels:
        ncols = min(ncols, count)
        size = panels.draw(figure.add_gridspec(math.ceil(count / ncols), ncols), style)
        notes += panels.notes
    notes = notes if note else []
    width = max(size.real, _LEAST_WIDTH_WITH_NOTE if notes or not panels else 0)
    if swatches := categories.swatches:
        columns = max(1, int(72 * width / small_font() / (4 + views.fonts.widest(swatches))))
        key = figure.legend(
            swatches.values(),
            ["name"] * len(swatches),
            loc="outside upper center",
            ncols=columns,
            frameon=False,
            fontsize=small_font(),
        )
        for text, name in zip(key.get_texts(), swatches, strict=True):
            views.fonts.write(text, name)
        size += 1j * key.get_window_extent().height / figure.dpi
    figure.set_size_inches(width, size.imag + _NOTE_INCHES * bool(notes))
    if panels:
        panels.finish()
    add_footnote(figure, notes)
    return figure


class Panels:
    """A small board for each of some matches. Call `draw`, size the figure, and then `finish`."""

    def __init__(
        self,
        views: Views,
        matches: Sequence[Match],
        note: bool = True,
        categories: NodeColors | None = None,
    ) -> None:
        self._fonts, self._matches, self._note = views.fonts, matches, note
        self._titles, self._categories = word_labels(matches), categories
        self._pictures: list[BoardPicture] = []
        self.notes: list[str] = []
        """The notes that apply to all the panels."""
        paths = [path for _, path in matches]
        whole = views.whole() if views.is_grid else views.fitting(paths)
        if whole is None:
            self._boards = [views.strip([path], _STRIP_ROOM, surroundings=False) for path in paths]
            self.notes = [f"Of the {len(views.G):,} nodes, each panel shows only its path."]
        elif max(len(whole.rows), len(whole.cols)) > _LONGEST_SIDE:
            # The close-ups all get about the same shape.
            spans = zip(*map(whole.span, paths), strict=True)
            rows, cols = (min(max(map(len, ranges)) + 2, _LONGEST_SIDE) for ranges in spans)
            self._boards = [whole.close_up(path, (rows, cols)) for path in paths]
        else:
            self._boards = [whole] * len(paths)
        if categories:
            categories.include(node for board in self._boards for node in board.index)

    def draw(self, cells: Any, style: str) -> complex:
        """Draw the panels in the cells of a GridSpec, and return the size they need in inches."""
        for number, (board, match) in enumerate(zip(self._boards, self._matches, strict=True)):
            picture = BoardPicture(
                board,
                self._fonts,
                cells.figure.add_subplot(cells[number]),
                categories=self._categories,
            )
            add_paths(picture, [match.path], style)
            picture.notes = size_notes(board) if self._note and not board.part_of else []
            label = self._titles[number]
            title = picture.ax.set_title("", color=picture.theme.ink, pad=4)
            self._fonts.write(title, label, bold=True)
            picture.styler.fit_title(title, self._fonts.widest([label], bold=True))
            self._pictures.append(picture)
        size, board = self._line_up(), self._boards[0]
        longest = max(size.real, size.imag)
        scale = np.clip(0.3 * longest + 0.5, 1.7, _MOST_INCHES) / longest
        if board.is_legible and not board.grid:
            readable = 1.05 / 72 / text_size(board, self._fonts)
            scale = (
                readable * small_font()
                if board.has_pills
                else max(scale, readable * READABLE_POINTS)
            )
            scale = min(scale, _MOST_INCHES_FOR_NAMES / longest)
        elif board.is_legible and any(bonus_names(board.G, node) for node in board.index):
            scale = max(scale, READABLE_POINTS / 72 / BONUS_SIZE)
        more_lines = max(title.count("\n") for title in self._titles)
        margins = _TITLE_INCHES + more_lines * 1.2 * title_font() / 72
        margins += _NOTE_INCHES * any(picture.notes for picture in self._pictures)
        widest = self._fonts.widest(self._titles, bold=True) * small_font() / 72
        width, height = max(size.real * scale, 1.2, widest) + 0.2, size.imag * scale + margins
        return complex(cells.ncols * width, cells.nrows * height)

    def _line_up(self) -> complex:
        """Give all the panels the same scale. Return a size, in tiles, that holds any of them."""
        first = self._pictures[0]
        for picture in self._pictures:
            if picture.board is first.board:  # Equal boards get equal margins.
                first.covered.extend(corners(picture.covered))
                picture.covered = first.covered
        sizes = [size_of(picture.covered) for picture in self._pictures]
        largest = at_least(*sizes)
        for picture, size in zip(self._pictures, sizes, strict=True):
            if picture.board.part_of:
                # This panel shows only one path. Centre it horizontally, and align it with the top.
                spare = largest - size
                low, high = corners(picture.covered, spare.real / 2)
                picture.covered += [low - 1j * spare.imag, high]
        return largest

    def finish(self) -> None:
        for picture in self._pictures:
            picture.finish(note=True)
