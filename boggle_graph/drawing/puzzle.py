"""A puzzle as a page to print, in black on white so that it can be photocopied.

Lengths are in inches, from the lower left corner of the page.
"""

import io
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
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
from ..search import Match
from ..search.matches import all_matches
from ..search.patterns.items import word_text
from .board import BoardPicture
from .canvas import Canvas, pyplot_figure
from .fonts import HINTING, Fonts, shortened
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
# the height of each further line, the gap between columns, and the least width of a column.
_ENTRY_HEIGHT, _LINE_HEIGHT, _COLUMN_GAP, _LEAST_COLUMN = 1.7, 1.2, 1.2, 7.5
# The most characters in one line of a clue, chosen so that two columns of clues fit.
_CLUE_CHARACTERS = 45
_HINT = "a page has no more room, so make the puzzle smaller, or its list shorter"
_ARROWS = "→↗↑↖←↙↓↘"  # Each is turned 45 degrees further than the one before.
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
    return _draw_page(pyplot_figure, puzzle, answers, title, clues)


def save_puzzle(puzzle: Any, path: FilePath, title: str | None) -> None:
    """Write a PDF of two pages: the worksheet and its answer key."""
    pdf = io.BytesIO()
    with mpl.rc_context({"pdf.fonttype": 42}), PdfPages(pdf) as pages:
        for answers in (False, True):
            pages.savefig(_draw_page(Figure, puzzle, answers, title, clues=True))
    # Write the file here, because the PDF backend would hide an error in writing it.
    Path(path).write_bytes(pdf.getvalue())


def _draw_page(
    new_figure: Callable[[], Figure], puzzle: Any, answers: bool, title: str | None, clues: Any
) -> Figure:
    """Check the arguments of `draw_puzzle`, and only then make a figure and draw on it."""
    if not (isinstance(puzzle, Sequence) and len(puzzle) == 2):
        raise ValueError(
            f"a puzzle is a board and its matches, as make_board gives, not {excerpt(puzzle)}"
        )
    if not isinstance(title, str | None):
        raise ValueError(f"title must be a string, not {excerpt(title)}")
    views = Views(puzzle[0])
    board, kind = views.whole(), views.G.graph.get("puzzle", "simple")
    if not board.is_legible:
        raise ValueError(f"a board of {len(views.G):,} tiles is too large or too long for a page")
    matches = sorted(all_matches(*puzzle), key=lambda match: word_text(match.word).lower())
    paths = [path for _, path in matches]
    entries = _list_entries([word_text(word) for word, _ in matches], clues, answers)

    # In a notebook, making the first figure turns on inline plots. Leaving an `rc_context` would
    # turn them off again, so make the figure outside it.
    figure = new_figure()
    figure.set(size_inches=(_WIDTH, _HEIGHT), layout_engine="none", facecolor="white")
    with mpl.rc_context({"font.size": 10, "axes.titlesize": 12}):
        page, (usual_title, task) = _Page(figure, views.fonts), _TASKS[kind]
        heading = (usual_title if title is None else title) + ": answers" * answers
        page.write(heading, _MARGIN, 10.15, 24, bold=True)
        if not answers:
            if paths and not entries:
                task += f" There are {len(paths)}." if len(paths) > 1 else " There is one."
            if kind == "straight" and (arrows := _directions(board, paths)):
                task += f" The words run like this: {arrows}"
            page.write("Name  " + "_" * 44, _MARGIN, 9.7, 11)
            page.write(task, _MARGIN, 9.35, 11, _TEXT_WIDTH / HINTING)
        if answers and kind == "simple" and paths:
            # These paths may overlap, so they would be hard to follow on a single board.
            _draw_each_answer(page, board, matches)
        else:
            _draw_board_and_list(page, board, paths if answers else [], entries, kind == "straight")
    return figure


class _Page(Canvas):
    """Axes that cover the whole figure, and whose coordinates are inches."""

    def __init__(self, figure: Figure, fonts: Fonts) -> None:
        super().__init__(figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(0, _HEIGHT)), fonts)
        self.ax.set_axis_off()
        self.styler.hint = _HINT

    def add_board(self, board: Geometry, box: Any, **options: Any) -> BoardPicture:
        """Draw a board in a box, which is given by its left, bottom, width and height."""
        ax = self.ax.figure.add_axes(np.divide(box, [_WIDTH, _HEIGHT] * 2))
        picture = BoardPicture(board, self.fonts, ax, **options)
        picture.styler.hint = _HINT
        return picture

    def write(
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
        points = min(points, 72 * width / self.fonts.widest([text], bold=bold))
        artist = self.ax.text(x, y, "", fontsize=points, color="black", ha=ha, va="center")
        self.styler.parts.append(self.fonts.write(artist, text, bold=bold))


def _directions(board: Geometry, paths: list[Any]) -> str:
    """An arrow for each direction in which one of these straight paths runs."""
    lines = (board.route(*path[:2])[0] for path in paths if len(path) > 1)
    ways = {round(np.angle(line[-1] - line[0], deg=True) / 45) % 8 for line in lines}
    return "  ".join(_ARROWS[way] for way in sorted(ways))


def _list_entries(words: list[str], clues: Any, answers: bool) -> list[str]:
    """The entries of the list under the board, each with a box to tick."""
    if isinstance(clues, bool):
        return [f"☐ {word}" for word in words if clues or answers]
    if not hasattr(clues, "items"):
        raise ValueError(f"clues must be a dict from word to clue, or False, not {excerpt(clues)}")
    by_word = {str(word).casefold(): clue for word, clue in clues.items()}
    if missing := [word for word in words if word.casefold() not in by_word]:
        raise InputError(
            f"clues has no clue for {excerpt(missing[0])}", hint="give one for every word"
        )
    # Keep the order of the dict. Alphabetical order would give away the first letters of the words.
    entries = (
        f"☐ {word}: {clue}" if answers else f"☐ {clue}"
        for key, clue in by_word.items()
        for word in words
        if word.casefold() == key
    )
    return [textwrap.fill(entry, _CLUE_CHARACTERS, subsequent_indent="    ") for entry in entries]


def _draw_board_and_list(
    page: _Page, board: Geometry, paths: list[Any], entries: list[str], is_straight: bool
) -> None:
    """Draw one board with these paths on it, as large as the list of entries under it allows."""
    columns, font_size = _list_columns(entries, page.fonts) if entries else ([], 0)
    room = _TOP - _MARGIN - _LIST_GAP - font_size * max(map(_height, columns), default=0)
    size = size_of(board.corners())
    size *= min(_TEXT_WIDTH / size.real, room / size.imag, _LARGEST_TILE)
    left, bottom = (_WIDTH - size.real) / 2, _TOP - size.imag
    box = left, bottom, size.real, size.imag
    # Letters are smaller if they must fit inside the bands of paths.
    letter_size = (0.5 if is_straight else LETTER_SIZE) if paths else 0.58
    picture = page.add_board(board, box, letter_size=letter_size, theme=_BLACK_ON_WHITE)
    add_paths(picture, paths, "ribbon", colors=["#222222"])
    picture.finish(note=False)
    if is_straight:
        page.ax.add_patch(
            FancyBboxPatch(box[:2], *box[2:], "round,pad=0.055", fill=False, color="black")
        )
    elif not paths:
        picture.tiles.set_edgecolor("#555555")
    for number, column in enumerate(columns):
        x = _MARGIN + _TEXT_WIDTH * number / len(columns)
        for at, entry in enumerate(column):
            down = font_size * (_height(column[:at]) + _height([entry]) / 2)
            page.write(entry, x, bottom - _LIST_GAP - down, 72 * font_size)


def _list_columns(entries: list[str], fonts: Fonts) -> tuple[list[list[str]], float]:
    """Split the entries into columns, at the largest font size at which the list fits.

    Return the columns, and the font size in inches.
    """
    widest = fonts.widest(entries)
    width = max(widest + _COLUMN_GAP, HINTING * widest, _LEAST_COLUMN)
    usual = complex(width, _height(entries) / len(entries))
    size, count = _best_columns(len(entries), usual, 0, _TALLEST_LIST, largest=14 / 72)
    rows = math.ceil(len(entries) / count)
    columns = [entries[at : at + rows] for at in range(0, len(entries), rows)]
    return columns, min(size, _TALLEST_LIST / max(map(_height, columns)))


def _height(entries: list[str]) -> float:
    """The height of a column of the list, in font sizes."""
    return sum(_ENTRY_HEIGHT + _LINE_HEIGHT * entry.count("\n") for entry in entries)


def _draw_each_answer(page: _Page, board: Geometry, matches: list[Match]) -> None:
    """Draw a small board for each word, or close-ups if whole boards could not be read."""

    def fit(part: Geometry, heading: float) -> tuple[float, int]:
        padding, room = complex(_BOARD_GAP, _BOARD_GAP + heading), _KEY_TOP - _MARGIN + _BOARD_GAP
        return _best_columns(
            len(matches), size_of(part.corners()), padding, room, _LARGEST_SMALL_TILE
        )

    boards, heading = [board] * len(matches), _HEADING_LINE
    tile, columns = fit(board, heading)
    if board.grid and 72 * _SMALL_LETTER_SIZE * tile < READABLE_POINTS:
        rows, cols = np.max([list(map(len, board.span(path))) for _, path in matches], axis=0)
        parts = [board.close_up(path, (rows, cols), margin=0) for _, path in matches]
        # A close-up needs a second heading line, which says where its word starts.
        if (better := fit(parts[0], 2 * heading))[0] > tile:
            boards, heading, (tile, columns) = parts, 2 * heading, better
    width, height = _TEXT_WIDTH / columns - _BOARD_GAP, tile * size_of(boards[0].corners()).imag
    for at, (word, path) in enumerate(matches):
        x = _MARGIN + (at % columns + 0.5) * _TEXT_WIDTH / columns
        top = _KEY_TOP - at // columns * (height + heading + _BOARD_GAP)
        box = x - width / 2, top - heading - height, width, height
        picture = page.add_board(boards[at], box, letter_size=_SMALL_LETTER_SIZE)
        add_paths(picture, [path], "ribbon")
        picture.finish(note=False)
        y = top - _HEADING_LINE / 2
        page.write(shortened(word_text(word)), x, y, 11, width, bold=True, ha="center")
        if board.grid and heading > _HEADING_LINE:
            row, col = board.grid.cells[path[0]]  # People who solve a puzzle count from 1.
            caption = f"from row {row + 1}, column {col + 1}"
            page.write(caption, x, y - _HEADING_LINE, 8, width, ha="center")


def _best_columns(
    count: int, size: complex, padding: complex, height: float, largest: float
) -> tuple[float, int]:
    """The largest scale at which `count` items fit in this height, and their number of columns.

    The room that an item needs is its `size` times the scale, plus `padding`. The scale is at most
    `largest`.
    """
    columns = np.arange(1, count + 1)
    widths = _TEXT_WIDTH / columns - padding.real
    heights = height / np.ceil(count / columns) - padding.imag
    scales = np.minimum(widths / size.real, heights / size.imag).clip(max=largest)
    return max(zip(scales, columns.tolist(), strict=True))
