"""The slide of one step: its sentence, board, trie or tree, pseudocode, counts and lists."""

import textwrap
from collections.abc import Callable, Hashable
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from ..drawing.canvas import Canvas
from ..drawing.fonts import shortened
from ..drawing.views import Views
from ..errors import BoardError
from ..layout.geometry import Positions
from ..messages import counted
from .compare import count_work
from .lessons import LEGEND, lesson_for
from .step import STOP, WORD_KINDS, Step
from .step_panels import BoardPanel, TreePanel
from .trace import TraceQuery
from .tree_picture import TreeNode, fill_colour, text_zoom

# Positions are measured from the figure's top left corner, in points at the default font size. With
# another font size, the whole figure is scaled. The figure has the shape of a slide.
_WIDTH, _HEIGHT, _MARGIN = 720, 405, 16
# These are the left, top, width and height of the two pictures.
_BOARD_BOX, _TREE_BOX = (8, 82, 268, 268), (280, 98, 196, 252)
# The left edge and the width of the column that holds the pseudocode and the counts.
_COLUMN, _COLUMN_WIDTH = 486, 226
_CODE_TOP, _CODE_LINE = 92, 15
_LIST_LEFT, _LIST_SIZE = 160, 12
_LETTER_POINTS = 8.0  # Letters of this size can be read at 100 dots an inch.
# These two fonts come with matplotlib. Other fonts may not have the legend's symbols.
_SANS, _MONO = "DejaVu Sans", "DejaVu Sans Mono"


class StepView:
    """A figure that can show any step of one trace."""

    def __init__(
        self,
        query: TraceQuery,
        strategy: str,
        steps: list[Step],
        pos: Positions | None,
        new_figure: Callable[[], Figure],
    ) -> None:
        """`new_figure` is called only once the board is known to be small enough to draw."""
        views = Views(query.G, pos, labels=query.names)
        if not (board := views.whole()).is_legible:
            raise BoardError(
                f"a board of {len(query.G):,} tiles is too large or too long to draw step by step",
                hint="pass a part of it, or use trace_search",
            )
        self._query, self._lesson = query, lesson_for(query, strategy)
        self._fonts, self._zoom = views.fonts, text_zoom()
        self.length, self.complete = len(steps), STOP not in steps[-1:]
        # Step 0 comes before the search. `STOP` stands for it, because it has no path.
        self._steps = [STOP, *map(query.with_texts, steps)]
        self.figure = new_figure()
        self.figure.set_layout_engine("none")
        self.figure.set_size_inches(self._zoom * _WIDTH / 72, self._zoom * _HEIGHT / 72)
        ax, self._tree_ax = (
            self.figure.add_axes(_in_figure(*box)) for box in (_BOARD_BOX, _TREE_BOX)
        )
        numbered = [path[-1] for kind, path, _ in steps if kind == "enter" and query.words is None]
        self._board = BoardPanel(board, views.fonts, ax, numbered)
        self.theme, room = self._board.theme, complex(*_TREE_BOX[2:])
        self._tree = TreePanel(query, self._steps, self._lesson.uses_trie, room, views.fonts)
        # The layout of the figure is fixed, so a crowded board has small letters. Raise the
        # resolution to keep them readable.
        letter = min((float(text.get_fontsize()) for text in ax.texts), default=_LETTER_POINTS)
        self.figure.set_dpi(25 * round(min(max(4 * _LETTER_POINTS / letter, 4), 10)))

    def show(self, number: int) -> None:
        """Show the step with this number, counted from 1. At 0, the search has not begun."""
        done, lesson, query = self._steps[: number + 1], self._lesson, self._query
        work, (stack, visited) = count_work("", done), self._stack_and_visited(done)
        self._board.show(done[-1], visited, work.entered)
        self._tree.draw(Canvas(self._tree_ax, self._fonts), done, work.entered)

        self.figure.texts.clear()
        self.figure.artists.clear()
        self._write_heading(number)
        self._write_code(done[-1].kind)
        heading = "trie (a ring ends a word)" if self._tree.shows_trie else "tree so far"
        self._text(378, 90, 9, heading, muted=True, ha="center")
        counts = {"entered": work.entered, "refused": work.pruned}
        if query.words is not None:
            counts = {"entered": work.entered, "pruned": work.pruned, "matches": work.matches}
        counts[f"largest {lesson.holder}"] = work.largest
        for at, (name, count) in enumerate(counts.items()):
            self._text(_COLUMN, 280 + 18 * at, 9, f"{name}:", muted=True)
            self._text(_COLUMN + 76, 280 + 18 * at, 12, f"{count:,}", weight="bold", gid="counter")

        if lesson.holder == "queue":
            name = "queue, front first"
            held = [node for kind, node, _ in done if kind == "enqueue"][work.entered :]
        else:
            name, held = "stack, top first", [stack[:end] for end in range(len(stack), 0, -1)]
        self._write_list(364, name, list(map(self._spelling, held)), "held", "(empty)")
        if query.words is None:
            name, found = "visited", list(visited.values())
        else:
            keys = dict.fromkeys(key for kind, _, key in done if kind == "match")
            name, found = "words found", list(map(query.word_of, keys))
        self._write_list(386, f"{name}, newest first", found[::-1], "found", "(none)")

    def _stack_and_visited(self, done: list[Step]) -> tuple[TreeNode, dict[Hashable, str]]:
        """The path on top of the stack, and the visited nodes if the strategy keeps such a set."""
        stack: TreeNode = ()
        visited: dict[Hashable, str] = {}
        for kind, node, _ in done:
            stack = {"enter": node, "backtrack": node[:-1], "pair": ()}.get(kind, stack)
            if len(node) == 1 and kind in ("enter", "prune") and self._query.words is not None:
                visited.clear()  # "visit-once" has a visited set for each start.
            if kind in ("enter", "enqueue") and "refuse" in self._lesson.why:
                visited.update(node[-1:])
        return stack, visited

    def _spelling(self, node: TreeNode) -> str:
        """The letters that a path spells or, in a traversal, the name of its last node."""
        return "".join(text for _, text in (node[-1:] if self._query.words is None else node))

    def _sentence(self, number: int) -> str:
        """Why the search takes this step."""
        query, (kind, node, key) = self._query, self._steps[number]
        removed = sum(k == "remove" and word.startswith(key) for k, _, word in self._steps[:number])
        names = [query.names[cell] for cell, _ in node] or [""]
        fields = {
            "prefix": self._spelling(node),
            "word": query.word_of(key) if kind in WORD_KINDS else "",
            "first": names[0],
            "tile": names[-1],
        }
        words = len(query.trie.starting_with(key)) - removed
        return self._lesson.why[kind].format(
            words_start=counted(words, "word starts", "words start"),
            **{name: f"“{shortened(text)}”" for name, text in fields.items()},
        )

    def _write_heading(self, number: int) -> None:
        """Write the title, the step's number, and a coloured band with its kind and sentence."""
        kind, cut = self._steps[number].kind, "" if self.complete else " (the trace is cut short)"
        self._text(_MARGIN, 19, 16, self._lesson.title, weight="bold")
        position = f"step {number:,} of {self.length:,}{cut}"
        self._text(_WIDTH - _MARGIN, 19, 10, position, muted=True, ha="right", gid="position")
        self._box(0, 34, _WIDTH * number / max(self.length, 1), 2, self.theme.muted)
        self._box(0, 36, _WIDTH, 40, fill_colour(kind, self.theme))
        name, sentence = "The idea", self._lesson.idea
        if number:
            name, sentence = f"{LEGEND[kind].symbol} {kind}", self._sentence(number)
        if self.complete and number == self.length:
            sentence += " The search is complete."
        self._text(_MARGIN, 56, 12, name, weight="bold", family=_SANS, gid="kind")
        self._fonts.write(self._text(120, 56, 12, gid="sentence"), textwrap.fill(sentence, 88))

    def _write_code(self, kind: str) -> None:
        """Write the pseudocode, and highlight the line that makes this kind of step."""
        lines = self._lesson.lines()
        size = min(10.5, _COLUMN_WIDTH / 0.66 / max(len(line) for line, _ in lines))
        # A "lose" step has no line of pseudocode, so highlight the refusal that caused it.
        cause = "refuse" if kind == "lose" else kind
        for at, (line, makes) in enumerate(lines):
            top = _CODE_TOP + _CODE_LINE * at
            self._text(
                _COLUMN, top + _CODE_LINE / 2, size, line, muted=makes != cause, family=_MONO
            )
            if makes == cause:
                self._box(
                    _COLUMN - 5, top, _COLUMN_WIDTH + 5, _CODE_LINE, fill_colour(kind, self.theme)
                )

    def _write_list(self, y: float, name: str, texts: list[str], gid: str, if_empty: str) -> None:
        """Write as many of the texts as fit on one line, and say how many are left out."""
        room, shown = (_WIDTH - _LIST_LEFT - 75) / _LIST_SIZE, list[str]()
        for text in map(shortened, texts):
            room -= self._fonts.width(text, bold=True) + 0.5
            if room < 0:
                shown.append(f"+{len(texts) - len(shown):,} more")
                break
            shown.append(text)
        self._text(_MARGIN, y, 10, name, muted=True)
        line = self._text(_LIST_LEFT, y, _LIST_SIZE, gid=gid)
        self._fonts.write(line, ", ".join(shown) or if_empty)

    def _text(
        self, x: float, y: float, size: float, text: str = "", *, muted: bool = False, **style: Any
    ) -> Text:
        colour = self.theme.muted if muted else self.theme.ink
        style.update(size=size * self._zoom, color=colour, va="center", usetex=False)
        return self.figure.text(x / _WIDTH, 1 - y / _HEIGHT, text, style)

    def _box(self, left: float, top: float, width: float, height: float, fill: str) -> None:
        left, bottom, width, height = _in_figure(left, top, width, height)
        box = Rectangle((left, bottom), width, height, facecolor=fill, linewidth=0)
        self.figure.add_artist(box)


def _in_figure(left: float, top: float, width: float, height: float) -> Any:
    """Convert a box from points, measured from the top left, to fractions of the figure."""
    return left / _WIDTH, 1 - (top + height) / _HEIGHT, width / _WIDTH, height / _HEIGHT
