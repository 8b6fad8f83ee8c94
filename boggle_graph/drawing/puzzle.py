"""A puzzle as a page to print, in black on white so that it can be photocopied.

Lengths are in inches, from the lower left corner of the page.
"""

import io
import math
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from ..errors import InputError
from ..layout.curves import size_of
from ..layout.geometry import Geometry
from ..messages import excerpt
from ..saving import FilePath
from ..search.matches import all_matches
from ..search.patterns.items import word_text
from .board import BoardPicture
from .canvas import Canvas, pyplot_figure
from .fonts import HINTING, shortened
from .styles import add_paths
from .theme import READABLE_POINTS
from .views import LETTER_SIZE, Views

# The page is as wide as A4 and as tall as Letter, so that it prints on both without scaling.
_WIDTH, _HEIGHT, _MARGIN = 8.27, 11.0, 0.65
_TEXT_WIDTH = _WIDTH - 2 * _MARGIN
# The height of the top of the boards, on a worksheet and on an answer key with small boards. The
# key has more room, because it has no line for a name and no instructions.
_TOP, _KEY_TOP = 9.15, 9.7
_LARGEST_TILE, _LIST_GAP, _TALLEST_LIST = 1.15, 0.35, 3.0
# These are for the small boards of an answer key: the height of a heading line, the gap between
# boards, and the largest tile size.
_HEADING_LINE, _BOARD_GAP, _LARGEST_SMALL_TILE = 0.17, 0.2, 0.6
_SMALL_LETTER_SIZE = 0.44  # In tiles.
# These are for the word list, as multiples of the font size: the height of an entry's first line,
# the height of each further line, and the gap between columns.
_ENTRY_HEIGHT, _LINE_HEIGHT, _COLUMN_GAP = 1.7, 1.2, 1.2
# The most characters in one line of a clue, chosen so that two columns of clues fit.
_CLUE_CHARACTERS = 45
_HINT = "a page has no more room, so make the puzzle smaller, or its list shorter"
_ARROWS = "→↗↑↖←↙↓↘"  # Each is turned 45 degrees further than the one before.
_STYLE: Any = {"font.size": 10, "axes.titlesize": 12}
_BLACK_ON_WHITE = {"ink": "#000000", "tile": "#ffffff", "band_opacity": 0.13}
_TASKS = {
    "straight": ("Word search", "Find each word in a straight line."),
    "simple": (
        "Word paths",
        "Spell each word by moving from tile to touching tile. Use no tile twice in a word.",
    ),
    "cover": (
        "Word trails",
        "Join touching tiles to spell the words. Each tile is used once, and no trails cross.",
    ),
}


def draw_puzzle(
    puzzle: Any,
    *,
    answers: bool = False,
    title: str | None = None,
    clues: Mapping[str, str] | bool = True,
) -> Figure:
    """Draw a puzzle as a page to print, with its word list, or as its answer key.

    The page of a word search shows the directions in which its words run.

    Parameters
    ----------
    puzzle : Puzzle
        From `make_board`, or any pair of a board and its matches.
    answers : bool
        Whether to draw the answer key.
    title : str, optional
        The heading. By default it names the kind of puzzle.
    clues : dict or bool
        What is listed under the board: the words, or with a dict the clue for each word, in the
        dict's order, or with False nothing. The answer key always has the words.

    Returns
    -------
    matplotlib.figure.Figure
        Of 8.27 by 11 inches, which prints at full size on both A4 and Letter paper.

    Raises
    ------
    ValueError
        If `puzzle` is not a board with matches on it, or is too large for a page, or if a word
        has no clue.

    See Also
    --------
    make_board : Makes the puzzle.

    Examples
    --------
    >>> from boggle_graph import make_board
    >>> puzzle = make_board(["cat", "dog"], mode="straight", seed=0)
    >>> draw_puzzle(puzzle).get_size_inches().tolist()
    [8.27, 11.0]
    """
    page = _Page(puzzle, answers, title, clues)
    # In a notebook, making the first figure turns on inline plots. Leaving an `rc_context` would
    # turn them off again, so make the figure before `draw` enters its `rc_context`.
    return page.draw(pyplot_figure())


def save_puzzle(puzzle: Any, path: FilePath, title: str | None) -> None:
    """Write a PDF of two pages: the worksheet and its answer key."""
    pdf = io.BytesIO()
    with mpl.rc_context({"pdf.fonttype": 42}), PdfPages(pdf) as pages:
        for answers in (False, True):
            pages.savefig(_Page(puzzle, answers, title, True).draw(Figure()))
    # Write the file here, because the PDF backend would hide an error in writing it.
    Path(path).write_bytes(pdf.getvalue())


class _Page:
    """A worksheet or an answer key. It takes the arguments of `draw_puzzle`, and checks them."""

    def __init__(self, puzzle: Any, answers: bool, title: str | None, clues: Any) -> None:
        if not (isinstance(puzzle, Sequence) and len(puzzle) == 2):
            raise ValueError(
                f"a puzzle is a board and its matches, as make_board gives, not {excerpt(puzzle)}"
            )
        if not isinstance(title, str | None):
            raise ValueError(f"title must be a string, not {excerpt(title)}")
        views = Views(puzzle[0])
        self._board, self._fonts, self._has_answers = views.whole(), views.fonts, answers
        if not self._board.is_legible:
            raise ValueError(
                f"a board of {len(views.G):,} tiles is too large or too long for a page"
            )
        matches = sorted(all_matches(*puzzle), key=lambda match: word_text(match.word).lower())
        self._words, self._paths = (
            [word_text(word) for word, _ in matches],
            [path for _, path in matches],
        )
        self._entries = [
            textwrap.fill(f"☐ {entry}", _CLUE_CHARACTERS, subsequent_indent="    ")
            for entry in _list_entries(self._words, clues, answers)
        ]
        self._kind = views.G.graph.get("puzzle", "simple")
        self._heading = (_TASKS[self._kind][0] if title is None else title) + ": answers" * answers

    def draw(self, figure: Figure) -> Figure:
        figure.set(size_inches=(_WIDTH, _HEIGHT), layout_engine="none", facecolor="white")
        with mpl.rc_context(_STYLE):
            ax = figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(0, _HEIGHT))
            ax.set_axis_off()
            self._page = Canvas(ax, self._fonts)
            self._page.styler.hint = _HINT
            self._write(self._heading, _MARGIN, 10.15, 24, bold=True)
            if not self._has_answers:
                self._write("Name  " + "_" * 44, _MARGIN, 9.7, 11)
                self._write(self._task(), _MARGIN, 9.35, 11, _TEXT_WIDTH / HINTING)
            if self._has_answers and self._kind == "simple" and self._paths:
                # These paths may overlap, so they would be hard to follow on a single board.
                self._draw_each_answer()
            else:
                self._draw_board_and_list()
        return figure

    def _task(self) -> str:
        task, count = _TASKS[self._kind][1], len(self._paths)
        if count and not self._entries:
            task += f" There are {count}." if count > 1 else " There is one."
        lines = (self._board.route(*path[:2])[0] for path in self._paths if len(path) > 1)
        ways = {round(np.angle(line[-1] - line[0], deg=True) / 45) % 8 for line in lines}
        if self._kind == "straight" and ways:
            task += " The words run like this: " + "  ".join(_ARROWS[way] for way in sorted(ways))
        return task

    def _draw_board_and_list(self) -> None:
        columns, font_size = self._list_columns()
        room = _TOP - _MARGIN - _LIST_GAP - font_size * max(map(_height, columns), default=0)
        size, is_straight = size_of(self._board.corners()), self._kind == "straight"
        size *= min(_TEXT_WIDTH / size.real, room / size.imag, _LARGEST_TILE)
        left, bottom = (_WIDTH - size.real) / 2, _TOP - size.imag
        box = left, bottom, size.real, size.imag
        letter_size = (0.5 if is_straight else LETTER_SIZE) if self._has_answers else 0.58
        picture = self._add_board(self._board, box, letter_size, _BLACK_ON_WHITE)
        if self._has_answers:
            add_paths(picture, self._paths, "ribbon", colors=["#222222"])
        elif not is_straight:
            picture.tiles.set_edgecolor("#555555")
        picture.finish(note=False)
        if is_straight:
            border = FancyBboxPatch(box[:2], *box[2:], "round,pad=0.055", fill=False, color="black")
            self._page.ax.add_patch(border)
        for number, column in enumerate(columns):
            x = _MARGIN + _TEXT_WIDTH * number / len(columns)
            for at, entry in enumerate(column):
                down = font_size * (_height(column[:at]) + _height([entry]) / 2)
                self._write(entry, x, bottom - _LIST_GAP - down, 72 * font_size)

    def _list_columns(self) -> tuple[list[list[str]], float]:
        """Split the entries into columns, at the largest font size at which the list fits.

        Return the columns, and the font size in inches.
        """
        entries, widest = self._entries, self._fonts.widest(self._entries)
        # The width of a column and the gap after it, as a multiple of the font size.
        column = max(widest + _COLUMN_GAP, HINTING * widest)
        size = min(14 / 72, _TEXT_WIDTH / column)
        while True:
            count = np.clip(_TEXT_WIDTH // (column * size), 1, max(4, len(entries) // 10))
            rows = math.ceil(len(entries) / count) or 1
            columns = [entries[at : at + rows] for at in range(0, len(entries), rows)]
            if all(size * _height(each) <= _TALLEST_LIST for each in columns):
                return columns, size
            size *= 0.95

    def _draw_each_answer(self) -> None:
        """Draw a small board for each word, or close-ups if whole boards could not be read."""
        board, paths = self._board, self._paths
        boards, heading = [board] * len(paths), _HEADING_LINE
        tile, columns = _best_columns(boards, heading)
        grid = board.grid if 72 * _SMALL_LETTER_SIZE * tile < READABLE_POINTS else None
        if grid:
            rows, cols = np.max([list(map(len, board.span(path))) for path in paths], axis=0)
            boards = [board.close_up(path, (rows, cols), margin=0) for path in paths]
            heading *= 2  # A second line says where the word starts.
            tile, columns = _best_columns(boards, heading)
        width = (_TEXT_WIDTH + _BOARD_GAP) / columns - _BOARD_GAP
        height = tile * size_of(boards[0].corners()).imag
        for at, (word, path) in enumerate(zip(self._words, paths, strict=True)):
            left = _MARGIN + at % columns * (width + _BOARD_GAP)
            top = _KEY_TOP - at // columns * (height + heading + _BOARD_GAP)
            box = left, top - heading - height, width, height
            picture = self._add_board(boards[at], box, _SMALL_LETTER_SIZE, {})
            add_paths(picture, [path], "ribbon")
            picture.finish(note=False)
            x, y = left + width / 2, top - _HEADING_LINE / 2
            self._write(shortened(word), x, y, 11, width, bold=True, ha="center")
            if grid:
                row, col = grid.cells[path[0]]  # People who solve a puzzle count from 1.
                caption = f"from row {row + 1}, column {col + 1}"
                self._write(caption, x, y - _HEADING_LINE, 8, width, ha="center")

    def _add_board(self, board: Geometry, box: Any, letter_size: float, theme: Any) -> BoardPicture:
        """Draw a board in a box, which is given by its left, bottom, width and height."""
        ax = self._page.ax.figure.add_axes(np.divide(box, [_WIDTH, _HEIGHT] * 2))
        picture = BoardPicture(board, self._fonts, ax, letter_size=letter_size, theme=theme)
        picture.styler.hint = _HINT
        return picture

    def _write(
        self,
        text: str,
        x: float,
        y: float,
        points: float,
        width: float = _TEXT_WIDTH,
        bold: bool = False,
        ha: str = "left",
    ) -> None:
        """Write a text at a font size of `points`, or smaller if it would be wider than `width`."""
        points = min(points, 72 * width / self._fonts.widest([text], bold=bold))
        artist = self._page.ax.text(x, y, "", fontsize=points, color="black", ha=ha, va="center")
        self._page.styler.parts.append(self._fonts.write(artist, text, bold=bold))


def _list_entries(words: list[str], clues: Any, answers: bool) -> list[str]:
    if isinstance(clues, bool):
        return words if clues or answers else []
    if not hasattr(clues, "items"):
        raise ValueError(f"clues must be a dict from word to clue, or False, not {excerpt(clues)}")
    by_word = {str(word).casefold(): str(clue) for word, clue in clues.items()}
    if missing := [word for word in words if word.casefold() not in by_word]:
        raise InputError(
            f"clues has no clue for {excerpt(missing[0])}", hint="give one for every word"
        )
    # Keep the order of the dict. Alphabetical order would give away the first letters of the words.
    words = sorted(words, key=lambda word: list(by_word).index(word.casefold()))
    return [f"{word}: " * answers + by_word[word.casefold()] for word in words]


def _height(entries: list[str]) -> float:
    """The height of a column of the list, in font sizes."""
    return sum(_ENTRY_HEIGHT + _LINE_HEIGHT * entry.count("\n") for entry in entries)


def _best_columns(boards: list[Geometry], heading: float) -> tuple[float, int]:
    """The largest tile size at which all the boards fit on a page, and the number of columns.

    The boards must all have the same shape. `heading` is the height of the text above each.
    """
    size, columns = size_of(boards[0].corners()), np.arange(1, len(boards) + 1)
    widths = (_TEXT_WIDTH + _BOARD_GAP) / columns - _BOARD_GAP
    heights = (_KEY_TOP - _MARGIN + _BOARD_GAP) / np.ceil(len(boards) / columns) - _BOARD_GAP
    tiles = np.minimum(widths / size.real, (heights - heading) / size.imag)
    return max(zip(tiles.clip(max=_LARGEST_SMALL_TILE), columns.tolist(), strict=True))
