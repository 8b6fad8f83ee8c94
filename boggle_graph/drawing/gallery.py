"""The picture with one small board for each match."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..board.graph import Graph, bonus_names
from ..layout.curves import corners, size_of
from ..layout.geometry import Geometry, Positions
from ..layout.texts import Labels
from ..search import Match
from ..search.matches import first_matches
from ..validation import check_count
from .board import BONUS_SIZE, BoardPicture, size_notes
from .canvas import pyplot_figure
from .fonts import HINTING, Fonts
from .frame import add_footnote
from .legend import add_legend
from .matches import word_labels
from .node_colors import NodeColor, node_categories, swatches
from .styles import add_paths, check_style
from .theme import READABLE_POINTS, small_font, theme_of, title_font
from .views import Views, text_size

# Sizes in this module are in inches. These are the room for a title and for a note, and the least
# width of a figure with a note.
_TITLE_HEIGHT, NOTE_HEIGHT, _LEAST_WIDTH_WITH_NOTE = 0.45, 0.4, 3.2
# These limit the longer side of a panel. The last applies to a board that needs more room for its
# text to be readable.
_SMALLEST, _LARGEST, _LARGEST_FOR_TEXT = 1.7, 4, 8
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
    selection = first_matches(G, matches, limit)
    panels = Panels(views, selection.matches)
    categories = node_categories(G, node_color, set().union(*(b.index for b in panels.boards)))
    notes = [*selection.notes(), *panels.notes] if note else []

    figure, size = pyplot_figure(), 1 + 0.1j
    if panels.boards:
        size = panels.draw(figure.add_gridspec()[0], ncols, style, note, categories)
    width = max(size.real, _LEAST_WIDTH_WITH_NOTE * bool(notes))
    height = size.imag + NOTE_HEIGHT * bool(notes)
    if entries := swatches(categories, theme_of(figure)):
        column = (4 + HINTING * views.fonts.widest(dict(entries))) * small_font() / 72
        width = max(width, column)
        key = add_legend(
            figure, views.fonts, entries, loc="outside upper center", ncols=int(width / column)
        )
        height += key.get_window_extent().height / figure.dpi
    figure.set_size_inches(width, height)
    panels.finish()
    add_footnote(figure, notes)
    return figure


class Panels:
    """A small board for each of some matches. Call `draw`, size the figure, and then `finish`."""

    def __init__(self, views: Views, matches: Sequence[Match]) -> None:
        self._fonts, self._titles = views.fonts, word_labels(matches)
        self._paths = paths = [path for _, path in matches]
        self._pictures: list[BoardPicture] = []
        self.notes = []
        """The notes that apply to all the panels."""
        whole = views.whole() if views.is_grid else views.fitting(paths)
        self._is_cropped = whole and max(len(whole.rows), len(whole.cols)) > _LONGEST_SIDE
        if not paths:
            self.boards = []
        elif whole is None:
            self.boards = [views.strip([path], _STRIP_ROOM, surroundings=False) for path in paths]
            self.notes = [f"Of the {len(views.G):,} nodes, each panel shows only its path."]
        elif self._is_cropped:
            # The close-ups all get about the same shape.
            spans = zip(*map(whole.span, paths), strict=True)
            rows, cols = (min(max(map(len, ranges)) + 2, _LONGEST_SIDE) for ranges in spans)
            self.boards = [whole.close_up(path, (rows, cols)) for path in paths]
        else:
            self.boards = [whole] * len(paths)

    def draw(
        self,
        place: Any,
        ncols: int,
        style: str,
        note: bool = True,
        categories: Mapping[Any, Any] = {},
    ) -> complex:
        """Draw the panels in `place`, a cell of a GridSpec. Return the size that they need."""
        count, fonts, tops, offsets = len(self.boards), self._fonts, [], []
        cells = place.subgridspec(math.ceil(count / ncols), min(count, ncols))
        for board, path, label, cell in zip(
            self.boards, self._paths, self._titles, cells, strict=False
        ):
            picture = BoardPicture(
                board, fonts, cells.figure.add_subplot(cell), categories=categories
            )
            add_paths(picture, [path], style)
            picture.notes = size_notes(board) if note and not board.part_of else []
            # Giving `y` saves matplotlib from measuring the hidden ticks to place the title.
            title = picture.ax.set_title("", color=picture.theme.ink, pad=4, y=1)
            fonts.write(title, label, bold=True)
            picture.styler.fit_title(title, fonts.widest([label], bold=True))
            self._pictures.append(picture)
            low, high = board.corners()
            tops.append(high - (high - low).real / 2)
            offsets.extend(picture.covered - tops[-1])
        # Give all the panels the same room around the middle of their top edge, so that they have
        # the same scale and line up. A close-up fills its panel instead.
        if not self._is_cropped:
            for picture, top in zip(self._pictures, tops, strict=True):
                picture.covered.extend(top + corners(offsets))

        size = size_of(offsets) * _scale(board, fonts, size_of(offsets))
        widest_title = fonts.widest(self._titles, bold=True) * small_font() / 72
        more_lines = max(title.count("\n") for title in self._titles) * 1.2 * title_font() / 72
        foot = NOTE_HEIGHT * any(picture.notes for picture in self._pictures)
        width = max(size.real, 1.2, widest_title) + 0.2
        return complex(
            cells.ncols * width, cells.nrows * (size.imag + _TITLE_HEIGHT + more_lines + foot)
        )

    def finish(self) -> None:
        for picture in self._pictures:
            picture.finish(note=True)


def _scale(board: Geometry, fonts: Fonts, size: complex) -> float:
    """The scale, in inches per tile, of a panel whose size in tiles is `size`."""
    longest = max(size.real, size.imag)
    # Names on pills set the scale by themselves. Other text only has to be readable.
    usual = 0 if board.has_pills else np.clip(0.3 * longest + 0.5, _SMALLEST, _LARGEST)
    if board.grid:
        readable = READABLE_POINTS / BONUS_SIZE * any(bonus_names(board.G, n) for n in board.index)
    else:
        readable = (
            1.05 * (small_font() if board.has_pills else READABLE_POINTS) / text_size(board, fonts)
        )
    return max(usual / longest, min(readable / 72, _LARGEST_FOR_TEXT / longest) * board.is_legible)
