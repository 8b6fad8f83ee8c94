"""A puzzle as a page to print: black on white, for the photocopier."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from ..board.geometry import Geometry, geometry_of
from ..board.routes import route
from ..errors import excerpt
from ..saving import FilePath
from ..search import Match
from ..search.matches import all_matches, word_text
from .canvas import Canvas, new_notebook_figure
from .fonts import Fonts
from .frame import frame
from .gallery import Panels
from .paths import draw_paths, steps_of
from .theme import path_style
from .tiles import LETTER_SIZE, draw_tiles

# As wide as A4 and as tall as Letter, so that it prints on both without scaling. All in inches.
_WIDTH, _HEIGHT, _MARGIN = 8.27, 11.0, 0.65
_TOP = _HEIGHT - 1.85  # Of the board, under the heading.
_TEXT_WIDTH = _WIDTH - 2 * _MARGIN
_LARGEST_TILE = 1.15
_LIST_GAP, _TALLEST_LIST = 0.35, 3.0
_LIST_POINTS = 14.0
_LINE_HEIGHT = 1.7  # In font sizes.
_TICK_BOX = "☐"
# By the signs of a step to the right and upwards.
_ARROWS = {
    (1, 0): "→",
    (0, -1): "↓",
    (1, -1): "↘",
    (1, 1): "↗",
    (-1, 0): "←",
    (0, 1): "↑",
    (-1, 1): "↖",
    (-1, -1): "↙",
}
_STYLE: Any = {"font.size": 10, "axes.titlesize": 12}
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


def draw_puzzle(puzzle: Any, *, answers: bool = False, title: str | None = None) -> Figure:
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

    Returns
    -------
    matplotlib.figure.Figure
        Of 8.27 by 11 inches, which prints at full size on both A4 and Letter paper.

    Raises
    ------
    ValueError
        If `puzzle` is not a board with matches on it, or is too large for a page.

    See Also
    --------
    make_board : Makes the puzzle.

    Examples
    --------
    >>> from boggle_graph import make_board
    >>> draw_puzzle(make_board(["cat", "dog"], mode="straight", seed=0)).get_size_inches().tolist()
    [8.27, 11.0]
    """
    board, matches = _checked(puzzle, title)
    # The first figure of a notebook turns on inline plots, and rc_context would undo that.
    figure = new_notebook_figure((_WIDTH, _HEIGHT))
    with mpl.rc_context(_STYLE):
        _draw_page(figure, board, matches, answers, title)
    return figure


def save_puzzle(puzzle: Any, path: FilePath, title: str | None) -> None:
    """Write a PDF of two pages: the worksheet and its answer key."""
    board, matches = _checked(puzzle, title)
    pdf = io.BytesIO()
    with mpl.rc_context({**_STYLE, "pdf.fonttype": 42}), PdfPages(pdf) as pages:
        for answers in (False, True):
            _draw_page(figure := Figure((_WIDTH, _HEIGHT)), board, matches, answers, title)
            pages.savefig(figure)
    Path(path).write_bytes(pdf.getvalue())  # The PDF backend would hide a write's own error.


def _checked(puzzle: Any, title: str | None) -> tuple[Geometry, list[Match]]:
    if not (isinstance(puzzle, Sequence) and len(puzzle) == 2):
        raise ValueError(
            f"a puzzle is a board and its matches, as make_board gives, not {excerpt(puzzle)}"
        )
    if not isinstance(title, str | None):
        raise ValueError(f"title must be a string, not {excerpt(title)}")
    board = geometry_of(puzzle[0])
    if not board.is_legible:
        raise ValueError(
            f"a board of {len(board.index):,} tiles is too large or too long for a page"
        )
    return board, sorted(all_matches(*puzzle), key=lambda match: word_text(match.word).lower())


def _draw_page(
    figure: Figure, board: Geometry, matches: list[Match], answers: bool, title: str | None
) -> None:
    kind = board.G.graph.get("puzzle", "simple")
    name, task = _TASKS[kind]
    if kind == "straight" and (arrows := _directions(board, matches)):
        task += f" The words run like this: {arrows}"
    heading = (name if title is None else title) + (": answers" if answers else "")
    words = [word_text(word) for word, _ in matches]
    fonts = Fonts([heading, task, _TICK_BOX, *words, *board.letters])
    figure.set(layout_engine="none", facecolor="white")
    page = Canvas(figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(0, _HEIGHT)), fonts)
    page.ax.set_axis_off()

    points = min(24, 72 * _TEXT_WIDTH / max(fonts.width(heading), 1))
    _write(page, heading, _MARGIN, _HEIGHT - 0.85, points, bold=True)
    if not answers:
        _write(page, "Name", _MARGIN, _HEIGHT - 1.3, 11)
        underline = [(_MARGIN + 0.55, _HEIGHT - 1.37), (4.6, _HEIGHT - 1.37)]
        page.add_lines([underline], 0.008, color="black")
        _write(page, task, _MARGIN, _HEIGHT - 1.65, 11)
    if answers and kind == "simple" and matches:
        _draw_each_answer(figure, board, matches)  # On one board they would be a tangle.
        return

    size, rows = _list_layout(fonts, words)
    room = _TOP - _MARGIN - _LINE_HEIGHT * size * rows - _LIST_GAP
    height = _draw_board(figure, fonts, board, room, matches if answers else None, kind)
    for at, word in enumerate(words):
        x = _MARGIN + _TEXT_WIDTH * (at // rows) / math.ceil(len(words) / rows)
        y = _TOP - height - _LIST_GAP - _LINE_HEIGHT * size * (at % rows + 0.5)
        _write(page, f"{_TICK_BOX} {word}", x, y, 72 * size)


def _directions(board: Geometry, matches: list[Match]) -> str:
    """An arrow for each direction in which some word runs."""
    lines = [route(board, *step)[0] for step in steps_of(matches)]
    used = {tuple(np.sign(line[-1] - line[0])) for line in lines}
    return "  ".join(arrow for signs, arrow in _ARROWS.items() if signs in used)


def _draw_board(
    figure: Figure,
    fonts: Fonts,
    board: Geometry,
    most_height: float,
    answers: list[Match] | None,
    kind: str,
) -> float:
    """Draw the board under the heading, and return its height."""
    bounds, is_straight = board.bounds(), kind == "straight"
    scale = min(_TEXT_WIDTH / bounds.width, most_height / bounds.height, _LARGEST_TILE / board.unit)
    width, height = scale * bounds.width, scale * bounds.height
    box = np.divide([(_WIDTH - width) / 2, _TOP - height, width, height], [_WIDTH, _HEIGHT] * 2)
    canvas = Canvas(figure.add_axes(tuple(box)), fonts)
    canvas.theme = canvas.theme._replace(ink="#000000", tile="#ffffff", band_opacity=0.13)
    if answers is None:
        tiles = draw_tiles(canvas, board, letter_size=0.58)
        tiles.shapes.set_edgecolor("none" if is_straight else "#555555")
    else:
        looks = [path_style(0, canvas.theme, "#222222")] * len(answers)
        letter_size = 0.5 if is_straight else LETTER_SIZE
        draw_paths(canvas, board, answers, looks, style="ribbon", letter_size=letter_size)
    if is_straight:
        border = FancyBboxPatch(
            (box[0], box[1]), box[2], box[3], "round,pad=0.006", fill=False, color="black"
        )
        figure.add_artist(border)
    frame(canvas, bounds)
    return height


def _list_layout(fonts: Fonts, words: list[str]) -> tuple[float, int]:
    """The word list's font size in inches, and its number of rows."""
    # The width of an entry in font sizes, with its box and the gap after it.
    entry = 2.4 + max((fonts.width(word, bold=False) for word in words), default=0)
    size = min(_LIST_POINTS / 72, _TEXT_WIDTH / entry)
    while True:
        columns = min(max(int(_TEXT_WIDTH / (entry * size)), 1), max(4, len(words) // 10))
        rows = math.ceil(len(words) / columns)
        if _LINE_HEIGHT * size * rows <= _TALLEST_LIST:
            return size, rows
        size *= 0.95


def _draw_each_answer(figure: Figure, board: Geometry, matches: list[Match]) -> None:
    panels, height = Panels(board, matches), _TOP + 0.35 - _MARGIN
    wide, tall = panels.inches()
    ncols = max(
        range(1, len(matches) + 1),
        key=lambda n: min(_TEXT_WIDTH / n / wide, height / math.ceil(len(matches) / n) / tall, 1.7),
    )
    nrows = math.ceil(len(matches) / ncols)
    used = min(height, nrows * tall * _TEXT_WIDTH / ncols / wide)
    top = (_MARGIN + height) / _HEIGHT
    cells = figure.add_gridspec(
        nrows,
        ncols,
        left=_MARGIN / _WIDTH,
        right=1 - _MARGIN / _WIDTH,
        top=top,
        bottom=top - used / _HEIGHT,
        wspace=0.12,
        hspace=0.3,
    )
    panels.draw([figure.add_subplot(cells[number]) for number in range(len(matches))], "ribbon")


def _write(
    page: Canvas, text: str, x: float, y: float, points: float, *, bold: bool = False
) -> None:
    style = page.fonts.style(bold=bold)
    artist = page.ax.text(x, y, "", style, fontsize=points, color="black", va="center")
    page.fonts.set_text(artist, text)
