"""The figure of one step of a search: the board, a sentence, the pseudocode and the counters."""

import textwrap
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from ..drawing.board import BoardPicture
from ..drawing.fonts import Fonts
from ..drawing.path_line import OUTLINE_WIDTH, PathLine
from ..drawing.styles.arrows import LINE_WIDTH, LONE_PATH_WEIGHT, arrows_along
from ..drawing.theme import Theme, blend
from ..layout.curves import corners
from ..layout.geometry import Geometry
from ..layout.lanes import assign_lanes
from ..letters import WILDCARD
from .captions import Caption
from .lessons import LEGEND, Lesson
from .step import WORD_KINDS

# Places are in points, from the figure's top left corner.
_WIDTH, _HEIGHT, _MARGIN = 576, 360, 16
_COLUMN, _COLUMN_WIDTH = 290, 270
_CODE_TOP, _CODE_HEIGHT, _CODE_LINE = 92, 124, 12.5
_LIST_SIZE = 9.5
_LETTER_POINTS = 8.0  # Letters of this size can be read at 100 dots an inch.
# Matplotlib ships these two fonts, and only they are sure to have the legend's symbols.
_SANS, _MONO = "DejaVu Sans", "DejaVu Sans Mono"
# After these kinds of step, the last tile is not part of the search's path.
_TENTATIVE = ("prune", "refuse", "lose", "enqueue", "backtrack")


def line_colour(kind: str, theme: Theme) -> str:
    """The colour of a kind of step. On a dark figure it is lighter, as it is in the player."""
    return blend("white", LEGEND[kind].colour, 0.25 if theme.is_dark else 0)


def fill_colour(kind: str, theme: Theme) -> str:
    return theme.faded(LEGEND[kind].colour, 0.36 if theme.is_dark else 0.2)


class StepView:
    """Draws everything once, and then changes only what differs for each step."""

    def __init__(
        self, board: Geometry, fonts: Fonts, lesson: Lesson, length: int, complete: bool
    ) -> None:
        """The trace has `length` steps, and is `complete` unless it was cut short."""
        # It is not a pyplot figure, which a notebook would show a second time as a still picture.
        self.figure = Figure(figsize=(_WIDTH / 72, _HEIGHT / 72))
        self.figure.set_layout_engine("none")
        self._fonts, self._lesson, self._length, self._complete = fonts, lesson, length, complete
        self._draw_board(board)

        self._text(_MARGIN, 19, 13, lesson.title, fontweight="bold")
        self._position = self._text(_WIDTH - _MARGIN, 19, 9, muted=True, ha="right", gid="position")
        self._band = self._box(0, 36, _WIDTH, 40)
        self._progress = self._box(0, 34, 0, 2, self.theme.muted)
        self._kind = self._text(_MARGIN, 56, 10, fontweight="bold", fontfamily=_SANS, gid="kind")
        self._sentence = self._text(104, 56, 10.5, lesson.idea, gid="sentence")
        height = min(_CODE_LINE, _CODE_HEIGHT / len(lesson.code))
        self._code = [
            (
                kind,
                self._box(_COLUMN - 5, _CODE_TOP + height * at, _COLUMN_WIDTH + 5, height),
                self._text(_COLUMN, _CODE_TOP + height * (at + 0.5), 9, line, fontfamily=_MONO),
            )
            for at, (line, kind) in enumerate(lesson.code)
        ]
        self._counters = []
        for at, name in enumerate(["entered", "pruned", "matches", f"largest {lesson.holder}"]):
            x = _COLUMN + 64 * at
            self._counters.append(self._text(x, 234, 13, fontweight="bold", gid="counter"))
            self._text(x, 248, 8, name, muted=True)
        order = "front" if lesson.holder == "queue" else "top"
        self._text(_COLUMN, 268, 8, f"{lesson.holder}, {order} first", muted=True)
        self._held = self._text(_COLUMN, 281, _LIST_SIZE, gid="held")
        self._text(_COLUMN, 300, 8, "words found, newest first", muted=True)
        self._found = self._text(_COLUMN, 313, _LIST_SIZE, gid="found")
        left = float(_COLUMN)
        for kind, look in LEGEND.items():
            if any(makes == kind for _, makes in lesson.code):
                self._box(left, 334, 10, 10, line_colour(kind, self.theme))
                symbol = self._text(left + 5, 339, 7.5, look.symbol, ha="center", fontfamily=_SANS)
                symbol.set(color=self.theme.background, fontweight="bold")
                self._text(left + 13, 339, 8, kind, muted=True)
                left += 22 + 7.2 * fonts.width(kind, bold=True)

    def _draw_board(self, board: Geometry) -> None:
        ax = self.figure.add_axes(_in_figure(12, 82, 262, 262))
        self._picture = picture = BoardPicture(board, self._fonts, ax, edges=True)
        self.theme, picture.styler.is_for_print = picture.theme, False
        picture.styler.scale(picture.tiles, 0.026)
        # The last step has a colour of its own, so it has a line apart from the steps before it.
        self._lines = [PathLine(picture, number, "none") for number in range(2)]
        for line in self._lines:
            line.set_width(LINE_WIDTH * LONE_PATH_WEIGHT, 0.6, OUTLINE_WIDTH)
        # Leave room for arrows around the edge, and keep a tiny board from filling the axes.
        picture.cover([picture.covered], 0.4 if board.wraps else 0.06)
        picture.cover([[corners(picture.covered).mean()]], 1.5)
        picture.finish(note=False).set_anchor("C")
        # A crowded board gets more pixels, since the figure around it has a fixed layout.
        letter = min((float(text.get_fontsize()) for text in ax.texts), default=_LETTER_POINTS)
        self.figure.set_dpi(25 * round(min(max(4 * _LETTER_POINTS / letter, 4), 10)))

    def show(self, number: int, caption: Caption) -> None:
        """Show the step with this number, counted from 1."""
        self._show_path(caption)
        theme, kind, tally = self.theme, caption.step.kind, caption.tally
        cut = "" if self._complete else " (the trace is cut short)"
        self._position.set_text(f"step {number:,} of {self._length:,}{cut}")
        self._progress.set_width(number / self._length)
        self._band.set_facecolor(fill_colour(kind, theme))
        self._kind.set_text(f"{LEGEND[kind].symbol} {kind}")
        ending = " The search is complete." * (self._complete and number == self._length)
        self._fonts.write(self._sentence, textwrap.fill(caption.sentence + ending, 72))
        cause = "refuse" if kind == "lose" else kind  # A lost word has no line of its own.
        for makes, box, line in self._code:
            box.set(visible=makes == cause, facecolor=fill_colour(kind, theme))
            line.set_color(theme.ink if makes == cause else theme.muted)
        counts = tally.entered, tally.pruned, tally.matches, tally.largest
        for counter, count in zip(self._counters, counts, strict=True):
            counter.set_text(f"{count:,}")
        self._fonts.write(self._held, self._on_one_line(caption.held) or "(empty)")
        self._fonts.write(self._found, self._on_one_line(caption.found) or "(none)")

    def _show_path(self, caption: Caption) -> None:
        (kind, path, _), board, theme = caption.step, self._picture.board, self.theme
        # A word is coloured whole. Any other step is about the last tile of the path.
        kinds = [kind if kind in (*WORD_KINDS, "pair") else "enter", kind]
        faces, rims = [theme.tile] * len(board.index), ["none"] * len(board.index)
        for node in path:
            at, look = board.index[node], kinds[node == path[-1]]
            faces[at], rims[at] = fill_colour(look, theme), line_colour(look, theme)
        self._picture.tiles.set(facecolor=faces, edgecolor=rims)
        readings = dict(zip(path, caption.readings, strict=True))
        for node, tile in zip(board.index, board.letters, strict=True):
            if WILDCARD in tile:
                self._fonts.write(
                    self._picture.letters[node], readings.get(node) or tile, bold=True
                )

        before, last = path[:-1], path[-2:][:: -1 if kind == "backtrack" else 1]
        parts = [(), ()] if kind == "pair" else [before, last]
        for line, look, legs in zip(self._lines, kinds, assign_lanes(board, parts), strict=True):
            shafts, heads = arrows_along(board, legs, board.radius, LONE_PATH_WEIGHT)
            # Stepping back along a one-way edge is not a move, so it gets no arrowhead.
            is_move = all(board.G.number_of_edges(*leg.nodes) for leg in legs)
            line.place(shafts, heads if is_move else [])
            pattern = (0, (1.2, 1.6)) if look in _TENTATIVE else "-"
            line.set(color=line_colour(look, theme), linestyle=pattern)

    def _on_one_line(self, texts: list[str]) -> str:
        """As many of the texts as fit, and how many more there are."""
        room = (_COLUMN_WIDTH - 45) / _LIST_SIZE
        for count, text in enumerate(texts):
            room -= self._fonts.width(text, bold=True) + 0.5
            if room < 0:
                return ", ".join([*texts[:count], f"+{len(texts) - count:,} more"])
        return ", ".join(texts)

    def _text(
        self, x: float, y: float, size: float, text: str = "", *, muted: bool = False, **style: Any
    ) -> Text:
        colour = self.theme.muted if muted else self.theme.ink
        return self.figure.text(
            x / _WIDTH,
            1 - y / _HEIGHT,
            text,
            style,
            size=size,
            color=colour,
            va="center",
            usetex=False,
        )

    def _box(
        self, left: float, top: float, width: float, height: float, fill: str = "none"
    ) -> Rectangle:
        left, bottom, width, height = _in_figure(left, top, width, height)
        box = Rectangle((left, bottom), width, height, facecolor=fill, linewidth=0)
        self.figure.add_artist(box)
        return box


def _in_figure(left: float, top: float, width: float, height: float) -> Any:
    """A box in points from the top left, as the fractions of the figure that matplotlib takes."""
    return left / _WIDTH, 1 - (top + height) / _HEIGHT, width / _WIDTH, height / _HEIGHT
