"""The text around the board in an animation: sentence, pseudocode, counters and legend."""

import textwrap
from functools import cache
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from ..drawing.fonts import Fonts
from ..drawing.theme import Theme
from .captions import Caption
from .lessons import LEGEND, Lesson
from .path_view import fill_colour, line_colour

# Places are in points, from the figure's top left corner.
WIDTH, HEIGHT = 576, 360
BOARD_BOX = (12, 82, 262, 262)
_MARGIN, _COLUMN = 16, 290
_COLUMN_WIDTH = WIDTH - _MARGIN - _COLUMN
_CODE_TOP, _CODE_HEIGHT, _CODE_LINE = 92, 124, 12.5
_LIST_SIZE = 9.5
# matplotlib ships these two, and only they are sure to have the legend's symbols.
_SANS, _MONO = "DejaVu Sans", "DejaVu Sans Mono"


def in_figure(
    left: float, top: float, width: float, height: float
) -> tuple[float, float, float, float]:
    """A box in points, as the fractions that matplotlib wants."""
    return left / WIDTH, 1 - (top + height) / HEIGHT, width / WIDTH, height / HEIGHT


class TextView:
    """Lays the text out once, and then rewrites it for each step."""

    def __init__(
        self,
        figure: Figure,
        lesson: Lesson,
        theme: Theme,
        fonts: Fonts,
        length: int,
        complete: bool,
    ) -> None:
        self._figure, self._lesson, self._theme = figure, lesson, theme
        self._length, self._complete = length, complete
        self._user_font, self._width = fonts.style(), cache(fonts.width)

        self._text(_MARGIN, 19, 13, lesson.title, fontweight="bold")
        self._position = self._text(WIDTH - _MARGIN, 19, 9, muted=True, ha="right", gid="position")
        self._band = self._box(0, 36, WIDTH, 40)
        self._progress = self._box(0, 34, 0, 2, facecolor=theme.muted)
        self._kind = self._text(_MARGIN, 56, 10, fontweight="bold", fontfamily=_SANS, gid="kind")
        self._sentence = self._text(104, 56, 10.5, lesson.idea, gid="sentence")

        self._line = height = min(_CODE_LINE, _CODE_HEIGHT / len(lesson.code))
        self._cursor = self._box(_COLUMN - 5, 0, _COLUMN_WIDTH + 5, height)
        self._code = [
            self._text(_COLUMN, _CODE_TOP + height * (i + 0.5), 9, line, fontfamily=_MONO)
            for i, (line, _) in enumerate(lesson.code)
        ]
        self._counters = []
        for i, name in enumerate(["entered", "pruned", "matches", f"largest {lesson.holder}"]):
            x = _COLUMN + 64 * i
            self._counters.append(self._text(x, 234, 13, fontweight="bold", gid="counter"))
            self._text(x, 248, 8, name, muted=True)
        order = "front" if lesson.holder == "queue" else "top"
        self._text(_COLUMN, 268, 8, f"{lesson.holder}, {order} first", muted=True)
        self._held = self._text(_COLUMN, 281, _LIST_SIZE, gid="held")
        self._text(_COLUMN, 300, 8, "words found, newest first", muted=True)
        self._found = self._text(_COLUMN, 313, _LIST_SIZE, gid="found")
        self._add_legend()

    def show(self, number: int, caption: Caption) -> None:
        theme, kind, tally = self._theme, caption.step.kind, caption.tally
        cut = "" if self._complete else " (the trace is cut short)"
        self._position.set_text(f"step {number:,} of {self._length:,}{cut}")
        self._progress.set_width(number / self._length)
        self._band.set_facecolor(fill_colour(kind, theme))
        self._kind.set_text(f"{LEGEND[kind].symbol} {kind}")
        ending = " The search is complete." * (self._complete and number == self._length)
        self._sentence.set_text(textwrap.fill(caption.sentence + ending, 72))

        kinds = [makes for _, makes in self._lesson.code]
        cause = "refuse" if kind == "lose" else kind  # A loss has no line of its own.
        self._cursor.set(visible=cause in kinds, facecolor=fill_colour(kind, theme))
        for i, (line, makes) in enumerate(zip(self._code, kinds, strict=True)):
            line.set_color(theme.ink if makes == cause else theme.muted)
            if makes == cause:
                self._cursor.set_y(1 - (_CODE_TOP + self._line * (i + 1)) / HEIGHT)
        counts = tally.entered, tally.pruned, tally.matches, tally.largest
        for counter, count in zip(self._counters, counts, strict=True):
            counter.set_text(f"{count:,}")
        self._held.set_text(self._on_one_line(caption.held) or "(empty)")
        self._found.set_text(self._on_one_line(caption.found) or "(none)")

    def _on_one_line(self, texts: list[str]) -> str:
        """As many of the texts as fit, and how many more there are."""
        room, shown = (_COLUMN_WIDTH - 45) / _LIST_SIZE, []
        for text in texts:
            room -= self._width(text) + 0.5
            if room < 0:
                break
            shown.append(text)
        more = len(texts) - len(shown)
        return ", ".join(shown + [f"+{more:,} more"] * (more > 0))

    def _add_legend(self) -> None:
        x = float(_COLUMN)
        for kind, look in LEGEND.items():
            if any(makes == kind for _, makes in self._lesson.code):
                self._box(x, 334, 10, 10, facecolor=line_colour(kind, self._theme))
                symbol = self._text(x + 5, 339, 7.5, look.symbol, ha="center", fontfamily=_SANS)
                symbol.set(color=self._theme.background, fontweight="bold")
                self._text(x + 13, 339, 8, kind, muted=True)
                x += 22 + 7.2 * self._width(kind)

    def _text(
        self, x: float, y: float, size: float, text: str = "", *, muted: bool = False, **style: Any
    ) -> Text:
        colour = self._theme.muted if muted else self._theme.ink
        style = {**self._user_font, "fontsize": size, "color": colour, "va": "center", **style}
        return self._figure.text(x / WIDTH, 1 - y / HEIGHT, text, **style)

    def _box(self, *place: float, facecolor: str = "none") -> Rectangle:
        left, bottom, width, height = in_figure(*place)
        box = Rectangle((left, bottom), width, height, facecolor=facecolor, linewidth=0)
        self._figure.add_artist(box)
        return box
