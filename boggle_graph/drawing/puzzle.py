"""A puzzle as a page to print: black on white, for the photocopier."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text

from ..layout.geometry import Geometry, geometry_of
from ..layout.routes import route
from ..messages import excerpt
from ..saving import FilePath
from ..search import Match
from ..search.matches import all_matches, word_text
from . import answer_key
from .canvas import Canvas, new_notebook_figure
from .clues import HINTING, TICK_BOX, lay_out_list, list_entries
from .fonts import Fonts
from .frame import frame
from .paths import add_paths, steps_of
from .theme import path_style
from .tiles import LETTER_SIZE, draw_tiles

# As wide as A4 and as tall as Letter, so that it prints on both without scaling. All in inches.
_WIDTH, _HEIGHT, _MARGIN = 8.27, 11.0, 0.65
_PAGE = _WIDTH, _HEIGHT
_TOP = _HEIGHT - 1.85  # Of the board, under the heading.
_KEY_TOP = _HEIGHT - 1.3  # An answer key has no line for a name, and no task.
_TEXT_WIDTH = _WIDTH - 2 * _MARGIN
_LARGEST_TILE = 1.15
_LIST_GAP = 0.35
_WORD_POINTS, _CAPTION_POINTS = 11.0, 8.0
_CURE = "a page has no more room, so make the puzzle smaller, or its list shorter"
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
    board, matches = _checked(puzzle, title)
    entries = list_entries(matches, clues, answers)
    # The first figure of a notebook turns on inline plots, and rc_context would undo that.
    figure = new_notebook_figure(_PAGE)
    with mpl.rc_context(_STYLE):
        _draw_page(figure, board, matches, entries, answers, title)
    return figure


def save_puzzle(puzzle: Any, path: FilePath, title: str | None) -> None:
    """Write a PDF of two pages: the worksheet and its answer key."""
    board, matches = _checked(puzzle, title)
    pdf = io.BytesIO()
    with mpl.rc_context({**_STYLE, "pdf.fonttype": 42}), PdfPages(pdf) as pages:
        for answers in (False, True):
            figure, entries = Figure(_PAGE), list_entries(matches, True, answers)
            _draw_page(figure, board, matches, entries, answers, title)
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
    figure: Figure,
    board: Geometry,
    matches: list[Match],
    entries: list[str],
    answers: bool,
    title: str | None,
) -> None:
    kind = board.G.graph.get("puzzle", "simple")
    name, task = _TASKS[kind]
    if matches and not entries:
        task += f" There are {len(matches)}." if len(matches) > 1 else " There is one."
    if kind == "straight" and (arrows := _directions(board, matches)):
        task += f" The words run like this: {arrows}"
    heading = (name if title is None else title) + (": answers" if answers else "")
    words = [word_text(word) for word, _ in matches]
    fonts = Fonts([heading, task, TICK_BOX, *words, *entries, *board.letters])
    figure.set(layout_engine="none", facecolor="white")
    page = Canvas(figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(0, _HEIGHT)), fonts)
    page.ax.set_axis_off()
    page.styler.cure = _CURE

    points = min(24, 72 * _TEXT_WIDTH / max(fonts.width(heading), 1))
    _write(page, heading, _MARGIN, _HEIGHT - 0.85, points, bold=True)
    if not answers:
        _write(page, "Name", _MARGIN, _HEIGHT - 1.3, 11)
        underline = [(_MARGIN + 0.55, _HEIGHT - 1.37), (4.6, _HEIGHT - 1.37)]
        page.add_lines([underline], 0.008, color="black")
        points = min(11, 72 * _TEXT_WIDTH / HINTING / fonts.width(task, bold=False))
        _write(page, task, _MARGIN, _HEIGHT - 1.65, points)
    if answers and kind == "simple" and matches:
        _draw_each_answer(page, board, matches)  # On one board they would be a tangle.
        return

    listing = lay_out_list(fonts, entries, _TEXT_WIDTH)
    room = _TOP - _MARGIN - listing.height() - _LIST_GAP
    height = _draw_board(figure, fonts, board, room, matches if answers else None, kind)
    for line, x, down in listing.lines():
        _write(page, line, _MARGIN + x, _TOP - height - _LIST_GAP - down, 72 * listing.font_size)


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
    box = np.divide([(_WIDTH - width) / 2, _TOP - height, width, height], _PAGE * 2)
    canvas = _canvas_at(figure, fonts, box)
    canvas.theme = canvas.theme._replace(ink="#000000", tile="#ffffff", band_opacity=0.13)
    if answers is None:
        tiles = draw_tiles(canvas, board, letter_size=0.58)
        tiles.shapes.set_edgecolor("none" if is_straight else "#555555")
    else:
        looks = [path_style(0, canvas.theme, "#222222")] * len(answers)
        letter_size = 0.5 if is_straight else LETTER_SIZE
        add_paths(canvas, board, answers, looks, style="ribbon", letter_size=letter_size)
    if is_straight:
        border = FancyBboxPatch(
            (box[0], box[1]), box[2], box[3], "round,pad=0.006", fill=False, color="black"
        )
        figure.add_artist(border)
    frame(canvas, bounds)
    return height


def _canvas_at(figure: Figure, fonts: Fonts, box: Any) -> Canvas:
    canvas = Canvas(figure.add_axes(tuple(box)), fonts)
    canvas.styler.cure = _CURE
    return canvas


def _draw_each_answer(page: Canvas, board: Geometry, matches: list[Match]) -> None:
    figure, fonts = page.ax.figure.canvas.figure, page.fonts
    small = answer_key.plan_small_boards(board, matches, _TEXT_WIDTH, _KEY_TOP - _MARGIN)
    for match, (part, caption, (left, down, width, height)) in zip(matches, small, strict=True):
        x, y = _MARGIN + left, _KEY_TOP - down
        canvas = _canvas_at(figure, fonts, np.divide([x, y - height, width, height], _PAGE * 2))
        look, size = path_style(0, canvas.theme), answer_key.LETTER_SIZE
        frame(canvas, add_paths(canvas, part, [match], [look], style="ribbon", letter_size=size)[1])
        lines = [(caption, _CAPTION_POINTS, False)] if caption else []
        lines.append((fonts.label(word_text(match.word)), _WORD_POINTS, True))
        for up, (text, points, bold) in enumerate(lines):
            points = min(points, 72 * width / max(fonts.width(text, bold=bold), 1))
            place = x + width / 2, y + (up + 0.5) * answer_key.LINE
            _write(page, text, *place, points, bold=bold).set_horizontalalignment("center")


def _write(
    page: Canvas, text: str, x: float, y: float, points: float, *, bold: bool = False
) -> Text:
    style = page.fonts.style(bold=bold)
    artist = page.ax.text(x, y, "", style, fontsize=points, color="black", va="center")
    page.fonts.set_text(artist, text)
    page.styler.parts.append(artist)
    return artist
