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

# The figure has the shape of a slide. This is its size in inches at the default font size. With
# another font size, the whole figure is scaled.
_WIDTH, _HEIGHT = 10, 5.625
# Places are fractions of the figure, as in matplotlib. These are the left edges of the heading, of
# the two lists, and of the column that holds the pseudocode and the counts.
_MARGIN, _LISTS, _COLUMN = 0.022, 0.222, 0.675
# These are the left, bottom, width and height of the two pictures.
_BOARD_BOX, _TREE_BOX = (0.011, 0.136, 0.372, 0.662), (0.389, 0.136, 0.272, 0.622)
_TREE_ROOM = 196 + 252j  # The size of the tree's box in points.
_COLUMN_POINTS = 226  # The width of the pseudocode's column.
_LIST_EMS = 40  # The width of a list, as a multiple of its font size.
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
        self.figure.set_size_inches(self._zoom * _WIDTH, self._zoom * _HEIGHT)
        ax, self._tree_ax = self.figure.add_axes(_BOARD_BOX), self.figure.add_axes(_TREE_BOX)
        numbered = [path[-1] for kind, path, _ in steps if kind == "enter" and query.words is None]
        self._board = BoardPanel(board, views.fonts, ax, numbered)
        self._tree = TreePanel(query, self._steps, self._lesson.uses_trie, _TREE_ROOM, views.fonts)
        self.theme, self._band = self._board.theme, Rectangle((0, 0.812), 1, 0.1, linewidth=0)
        self.figure.add_artist(self._band)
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
        self._write_heading(number)
        self._write_code(done[-1].kind)
        heading = "trie (a ring ends a word)" if self._tree.shows_trie else "tree so far"
        self._text(0.525, 0.778, 9, heading, "muted", ha="center")
        if query.words is None:
            counts, found_name, found = {"refused": work.pruned}, "visited", [*visited.values()]
        else:
            counts, found_name = {"pruned": work.pruned, "matches": work.matches}, "words found"
            found = [*dict.fromkeys(query.word_of(key) for kind, _, key in done if kind == "match")]
        counts = {"entered": work.entered, **counts, f"largest {lesson.holder}": work.largest}
        for at, (name, count) in enumerate(counts.items()):
            y = 0.309 - 0.044 * at
            self._text(_COLUMN, y, 9, f"{name}:", "muted")
            self._text(0.78, y, 12, f"{count:,}", "bold", gid="counter")

        if lesson.holder == "queue":
            name = "queue, front first"
            held = [node for kind, node, _ in done if kind == "enqueue"][work.entered :]
        else:
            name, held = "stack, top first", [stack[:end] for end in range(len(stack), 0, -1)]
        self._write_list(0.101, name, list(map(self._spelling, held)), "held", "(empty)")
        self._write_list(0.047, f"{found_name}, newest first", found[::-1], "found", "(none)")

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
        self._text(_MARGIN, 0.953, 16, self._lesson.title, "bold")
        position = f"step {number:,} of {self.length:,}{cut}"
        self._text(1 - _MARGIN, 0.953, 10, position, "muted", ha="right", gid="position")
        self._band.set_facecolor(fill_colour(kind, self.theme))
        name, sentence = "The idea", self._lesson.idea
        if number:
            name, sentence = f"{LEGEND[kind].symbol} {kind}", self._sentence(number)
        if self.complete and number == self.length:
            sentence += " The search is complete."
        # Set this text afterwards, so that `Fonts` does not look for a font that has the symbol.
        self._text(_MARGIN, 0.862, 12, "", "bold", family=_SANS, gid="kind").set_text(name)
        self._text(0.167, 0.862, 12, textwrap.fill(sentence, 88), gid="sentence")

    def _write_code(self, kind: str) -> None:
        """Write the pseudocode, and highlight the line that makes this kind of step."""
        lines = self._lesson.lines()
        longest = max(len(line) for line, _ in lines)
        size = min(10.5, _COLUMN_POINTS / 0.66 / longest)  # A letter is at most 0.66 ems wide.
        # A "lose" step has no line of pseudocode, so highlight the refusal that caused it.
        cause = "refuse" if kind == "lose" else kind
        for at, (line, makes) in enumerate(lines):
            text = self._text(_COLUMN, 0.754 - 0.037 * at, size, line, "muted", family=_MONO)
            if makes == cause:
                box = {"boxstyle": "square", "color": fill_colour(kind, self.theme)}
                text.set(text=line.ljust(longest), color=self.theme.ink, bbox=box)

    def _write_list(self, y: float, name: str, texts: list[str], gid: str, if_empty: str) -> None:
        """Write as many of the texts as fit on one line, and say how many are left out."""
        width, shown = 0.0, list[str]()
        for text in map(shortened, texts):
            width += self._fonts.width(text, bold=True) + 0.5
            if width > _LIST_EMS:
                shown.append(f"+{len(texts) - len(shown):,} more")
                break
            shown.append(text)
        self._text(_MARGIN, y, 10, name, "muted")
        self._text(_LISTS, y, 12, ", ".join(shown) or if_empty, gid=gid)

    def _text(
        self, x: float, y: float, size: float, text: str, look: str = "plain", **style: Any
    ) -> Text:
        """Write a text whose `look` is "plain", "bold" or "muted"."""
        colour = self.theme.muted if look == "muted" else self.theme.ink
        artist = self._fonts.write(self.figure.text(x, y, ""), text, bold=look == "bold")
        artist.set(size=size * self._zoom, color=colour, va="center", **style)
        return artist
