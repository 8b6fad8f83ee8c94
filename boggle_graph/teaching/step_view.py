"""The figure of one step: the board, the pseudocode, the trie or the tree, and the stack."""

import textwrap
from collections.abc import Callable
from typing import Any

import networkx as nx
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from ..drawing.board import BoardPicture
from ..drawing.path_line import OUTLINE_WIDTH, PathLine
from ..drawing.styles.arrows import LINE_WIDTH, LONE_PATH_WEIGHT, arrows_along
from ..drawing.views import Views
from ..errors import BoardError
from ..layout.curves import corners
from ..layout.geometry import Geometry, Positions
from ..layout.lanes import assign_lanes
from ..letters import WILDCARD
from .captions import Caption, captions
from .colours import fill_colour, line_colour
from .lessons import LEGEND, lesson_for
from .step import WORD_KINDS, Step
from .trace import STOP
from .traversals import TraceQuery
from .tree_drawing import text_zoom
from .tree_panel import TreePanel

# Positions are measured from the figure's top left corner, in points at the default font size. With
# another font size, the whole figure is scaled. The figure has the shape of a slide.
_WIDTH, _HEIGHT, _MARGIN = 720, 405, 16
_PANEL_TOP, _PANEL_HEIGHT = 82, 268
_BOARD_WIDTH, _TREE_LEFT, _TREE_WIDTH = 268, 280, 196
# The left edge and the width of the column that holds the pseudocode and the counters.
_COLUMN, _COLUMN_WIDTH = 486, 226
_CODE_TOP, _CODE_LINE = 92, 15
_LIST_LEFT, _LIST_SIZE = 160, 12
_LETTER_POINTS = 8.0  # Letters of this size can be read at 100 dots an inch.
# These two fonts come with matplotlib. Other fonts may not have the legend's symbols.
_SANS, _MONO = "DejaVu Sans", "DejaVu Sans Mono"
# After these kinds of step, the last tile is not part of the search's path.
_TENTATIVE = ("prune", "refuse", "lose", "enqueue", "backtrack")


class StepView:
    """The figure of a step. It is drawn once, and `show` updates the parts that change."""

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
        lesson, self._zoom = lesson_for(query, strategy), text_zoom()
        self._fonts, self._steps = views.fonts, steps
        self._captions = list(captions(query, lesson, steps))
        self.complete = STOP not in steps[-1:]
        self.figure = new_figure()
        self.figure.set_layout_engine("none")
        self.figure.set_size_inches(self._zoom * _WIDTH / 72, self._zoom * _HEIGHT / 72)
        self._draw_board(board)
        box = _TREE_LEFT, _PANEL_TOP + 16, _TREE_WIDTH, _PANEL_HEIGHT - 16
        ax = self.figure.add_axes(_in_figure(*box))
        self._panel = TreePanel(ax, complex(*box[2:]), views.fonts, query, lesson, steps)
        heading = "trie (a ring ends a word)" if self._panel.shows_trie else "tree so far"
        self._text(
            _TREE_LEFT + _TREE_WIDTH / 2, _PANEL_TOP + 8, 9, heading, muted=True, ha="center"
        )

        self._text(_MARGIN, 19, 16, lesson.title, fontweight="bold")
        self._position = self._text(
            _WIDTH - _MARGIN, 19, 10, muted=True, ha="right", gid="position"
        )
        self._band = self._box(0, 36, _WIDTH, 40)
        self._progress = self._box(0, 34, 0, 2, self.theme.muted)
        self._kind = self._text(_MARGIN, 56, 12, fontweight="bold", fontfamily=_SANS, gid="kind")
        self._sentence = self._text(120, 56, 12, gid="sentence")
        size = min(10.5, _COLUMN_WIDTH / 0.66 / max(len(line) for line, _ in lesson.code))
        self._code = [
            (
                kind,
                self._box(_COLUMN - 5, _CODE_TOP + _CODE_LINE * at, _COLUMN_WIDTH + 5, _CODE_LINE),
                self._text(
                    _COLUMN, _CODE_TOP + _CODE_LINE * (at + 0.5), size, line, fontfamily=_MONO
                ),
            )
            for at, (line, kind) in enumerate(lesson.code)
        ]
        # A counter is written as "matches: 1", so its name needs no singular and plural forms.
        names = ["entered", "pruned", "matches", f"largest {lesson.holder}"]
        found = "words found"
        if query.words is None:
            names[1:3], found = ["refused", ""], "visited"
        self._counters = []
        for at, name in enumerate(names):
            x, y = _COLUMN + 92 * (at % 2), 282 + 20 * (at // 2)
            self._text(x, y, 9, name and f"{name}:", muted=True)
            x += 50 + 24 * (at % 2)
            self._counters.append(
                self._text(x, y, 12, fontweight="bold", gid="counter", visible=bool(name))
            )
        order = "front" if lesson.holder == "queue" else "top"
        self._text(_MARGIN, 364, 10, f"{lesson.holder}, {order} first", muted=True)
        self._held = self._text(_LIST_LEFT, 364, _LIST_SIZE, gid="held")
        self._text(_MARGIN, 386, 10, f"{found}, newest first", muted=True)
        self._found = self._text(_LIST_LEFT, 386, _LIST_SIZE, gid="found")
        if query.words is None:
            self._number_tiles()

    def _draw_board(self, board: Geometry) -> None:
        ax = self.figure.add_axes(_in_figure(8, _PANEL_TOP, _BOARD_WIDTH, _PANEL_HEIGHT))
        self._picture = picture = BoardPicture(board, self._fonts, ax, edges=True)
        self._orders: list[Text] = []
        self.theme, picture.styler.is_for_print = picture.theme, False
        picture.styler.scale(picture.tiles, 0.026)
        # The path is drawn as two lines, because its last move may have a different colour from the
        # earlier moves.
        self._lines = [PathLine(picture, number, "none") for number in range(2)]
        for line in self._lines:
            line.set_width(LINE_WIDTH * LONE_PATH_WEIGHT, 0.6, OUTLINE_WIDTH)
        # Leave room for arrows around the edge, and keep a tiny board from filling the axes.
        picture.cover([picture.covered], 0.4 if board.wraps else 0.06)
        picture.cover([[corners(picture.covered).mean()]], 1.5)
        picture.finish(note=False).set_anchor("C")
        # The layout of the figure is fixed, so a crowded board has small letters. Raise the
        # resolution to keep them readable.
        letter = min((float(text.get_fontsize()) for text in ax.texts), default=_LETTER_POINTS)
        self.figure.set_dpi(25 * round(min(max(4 * _LETTER_POINTS / letter, 4), 10)))

    def _number_tiles(self) -> None:
        """Number the nodes in the order in which a traversal enters them.

        Each number is put beside its node, away from the node's edges.
        """
        picture, board, theme = self._picture, self._picture.board, self.theme
        box = {"boxstyle": "round,pad=0.2", "facecolor": theme.ink, "linewidth": 0}
        entered = (path[-1] for kind, path, _ in self._steps if kind == "enter")
        for order, node in enumerate(entered, 1):
            ring = board.ring(node, board.radius + 0.12, 1.2)
            # Choose the point on the ring that is farthest from the neighbours. On a grid, take the
            # first point, which already lies between two edges.
            others = [] if board.grid else list(map(board.centre, nx.all_neighbors(board.G, node)))
            place = ring[abs(ring[:, None] - others).min(axis=1, initial=99).argmax()]
            self._orders.append(
                picture.add_text(
                    str(order),
                    place,
                    "order",
                    0.16,
                    leeway=1.45,
                    bold=True,
                    color=theme.background,
                    bbox=box,
                )
            )
            self._orders[-1].set_clip_on(False)

    def show(self, number: int) -> None:
        """Show the step with this number, counted from 1. At 0, the search has not begun."""
        caption, length = self._captions[number], len(self._steps)
        self._show_path(caption)
        self._panel.show(self._steps[:number])
        theme, kind, tally = self.theme, caption.step.kind, caption.tally
        for at, order in enumerate(self._orders):
            order.set_visible(at < tally.entered)
        cut = "" if self.complete else " (the trace is cut short)"
        self._position.set_text(f"step {number:,} of {length:,}{cut}")
        self._progress.set_width(number / max(length, 1))
        self._band.set_facecolor(fill_colour(kind, theme))
        self._kind.set_text(f"{LEGEND[kind].symbol} {kind}" if number else "The idea")
        ending = " The search is complete." * (self.complete and number == length)
        self._fonts.write(self._sentence, textwrap.fill(caption.sentence + ending, 88))
        # A "lose" step has no line of pseudocode, so highlight the refusal that caused it.
        cause = "refuse" if kind == "lose" else kind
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
        # `kinds` chooses the colours of the earlier tiles and of the last tile. A word or a pair
        # gets the step's colour on all its tiles. For other steps, only the last tile does.
        kinds = [kind if kind in (*WORD_KINDS, "pair") else "enter", kind]
        faces, rims = [theme.tile] * len(board.index), ["none"] * len(board.index)
        for node in caption.visited:
            faces[board.index[node]] = theme.faded(theme.ink, 0.25)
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
        """Join as many of the texts as fit on one line, and say how many are left out."""
        room = (_WIDTH - _LIST_LEFT - 75) / _LIST_SIZE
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
            size=size * self._zoom,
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
    """Convert a box from points, measured from the top left, to fractions of the figure."""
    return left / _WIDTH, 1 - (top + height) / _HEIGHT, width / _WIDTH, height / _HEIGHT
