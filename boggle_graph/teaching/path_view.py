"""A board whose current path changes from frame to frame."""

from itertools import pairwise

from matplotlib.colors import to_rgba

from ..drawing.arrows import lay_out_arrows
from ..drawing.canvas import Canvas
from ..drawing.path_line import PathLine, Shapes
from ..drawing.theme import Theme, blend, path_style
from ..drawing.tiles import draw_tiles
from ..layout.geometry import Geometry
from ..letters import WILDCARD
from .captions import Caption
from .lessons import LEGEND
from .step import WORD_KINDS, Step

# The kinds of step whose last tile is not part of the search's path afterwards.
_TENTATIVE = ("prune", "refuse", "lose", "enqueue", "backtrack")


def line_colour(kind: str, theme: Theme) -> str:
    """The legend's colour, lightened on a dark figure as it is in the player."""
    return blend("white", LEGEND[kind].colour, 0.25 if theme.is_dark else 0)


def fill_colour(kind: str, theme: Theme) -> str:
    return blend(LEGEND[kind].colour, theme.background, 0.36 if theme.is_dark else 0.2)


class PathView:
    """Draws the board once, and then restyles its artists for each step."""

    def __init__(self, canvas: Canvas, board: Geometry) -> None:
        self._canvas, self._board = canvas, board
        self._tiles = draw_tiles(canvas, board, edges=True, letter_size=0.34)
        canvas.styler.scale(self._tiles.shapes, "linewidth", 0.026 * board.unit)
        # One line for the last step, which has a colour of its own, and one for the steps before.
        style = path_style(0, canvas.theme)._replace(marker="")
        _, pen = lay_out_arrows(board, [()], board.radius)
        self._lines = [PathLine(canvas, pen, style, number) for number in range(2)]
        left, bottom, width, height = board.bounds(including=self._tiles.edges)
        # Leave room for arrows round the edge, and do not blow a tiny board up.
        least = (0.4 if board.wraps else 0.06) * board.unit
        across, down = (max(least, (3 * board.unit - size) / 2) for size in (width, height))
        canvas.ax.set_xlim(left - across, left + width + across)
        canvas.ax.set_ylim(bottom - down, bottom + height + down)
        canvas.ax.set_aspect("equal")
        canvas.ax.set_axis_off()

    def show(self, caption: Caption) -> None:
        (kind, path, _), board, theme = caption.step, self._board, self._canvas.theme
        # A word is coloured whole. Any other step is about the path's last tile.
        kinds = [kind if kind in (*WORD_KINDS, "pair") else "enter", kind]
        texts = list(board.letters)
        faces, rims = [to_rgba(theme.tile)] * len(texts), [to_rgba("none")] * len(texts)
        for node, reading in zip(path, caption.readings, strict=True):
            at, look = board.index[node], kinds[node == path[-1]]
            faces[at], rims[at] = (
                to_rgba(fill_colour(look, theme)),
                to_rgba(line_colour(look, theme)),
            )
            if WILDCARD in texts[at] and reading:
                texts[at] = reading
        self._tiles.shapes.set(facecolor=faces, edgecolor=rims)
        for letter, tile, text in zip(self._tiles.letters, board.letters, texts, strict=True):
            if WILDCARD in tile:
                self._canvas.fonts.set_text(letter, text)

        for line, look, shapes in zip(self._lines, kinds, self._arrows(caption.step), strict=True):
            line.place(shapes)
            line.set(
                color=line_colour(look, theme),
                linestyle=(0, (1.2, 1.6)) if look in _TENTATIVE else "-",
            )

    def _arrows(self, step: Step) -> list[Shapes]:
        """The arrows of the path up to its last step, and those of that step."""
        (kind, path, _), board = step, self._board
        if kind == "pair" or len(path) < 2:
            return [Shapes(), Shapes()]
        before, last = path[:-1], path[-2:][:: -1 if kind == "backtrack" else 1]
        if set(last) in map(set, pairwise(before)):
            # A walk takes this edge again, so the arrows need lanes.
            arrows = lay_out_arrows(board, [before, last], board.radius)[0]
        else:
            arrows = [
                lay_out_arrows(board, [part], board.radius)[0][0] if part[1:] else Shapes()
                for part in (before, last)
            ]
        if not board.G.number_of_edges(*last):
            # Stepping back along a one-way edge is no move, so it gets no arrowhead.
            arrows[1] = arrows[1]._replace(heads=())
        return arrows
