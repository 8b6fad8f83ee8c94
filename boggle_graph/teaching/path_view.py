"""A board whose current path changes from frame to frame."""

from collections.abc import Hashable
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba

from ..board.geometry import Geometry, Points
from ..board.routes import arrowhead, route, trimmed
from ..drawing.edges import TILE_SIZE_AMONG_EDGES, draw_edges
from ..drawing.lettering import Lettering
from ..drawing.scaling import ruler_of
from ..drawing.theme import Theme, blend
from ..drawing.tiles import PATH_LAYER, draw_tiles
from ..letters import WILDCARD
from .captions import Caption
from .lessons import LEGEND

# The kinds of step whose last tile is not part of the search's path afterwards.
_TENTATIVE = ("prune", "enqueue", "backtrack")
_DASHED = (0, (1.6, 1.1))
# These are in units of the distance between tiles.
_TILE_REACH = 0.29
_HEAD = 0.15
_SEAM_CUT = 0.3


def line_colour(kind: str, theme: Theme) -> str:
    """The legend's colour, lightened on a dark figure as it is in the player."""
    return blend("white", LEGEND[kind].colour, 0.25 if theme.is_dark else 0)


def fill_colour(kind: str, theme: Theme) -> str:
    return blend(LEGEND[kind].colour, theme.background, 0.36 if theme.is_dark else 0.2)


class PathView:
    """Draws the board once, and then restyles its artists for each step."""

    def __init__(self, ax: Axes, board: Geometry, theme: Theme, lettering: Lettering) -> None:
        self._board, self._theme, self._lettering = board, theme, lettering
        edges = draw_edges(ax, board, theme)
        self._tiles = draw_tiles(
            ax, board, theme, lettering, size=TILE_SIZE_AMONG_EDGES, letter_size=0.3
        )
        self._shafts = LineCollection([], zorder=PATH_LAYER, gid="shafts")
        self._heads = PolyCollection([], zorder=PATH_LAYER, linewidths=0, gid="heads")
        ax.add_collection(self._shafts, autolim=False)
        ax.add_collection(self._heads, autolim=False)
        left, bottom, width, height = board.bounds(including=edges)
        # Leave room for arrows round the edge, and do not blow a tiny board up.
        least = (0.15 if board.wraps else 0.06) * board.unit
        across, down = (max(least, (3 * board.unit - size) / 2) for size in (width, height))
        ax.set_xlim(left - across, left + width + across)
        ax.set_ylim(bottom - down, bottom + height + down)
        ax.set_aspect("equal")
        ax.set_axis_off()
        ruler_of(ax).bind(self._shafts, "linewidth", 0.045 * board.unit)
        ruler_of(ax).bind(self._tiles.shapes, "linewidth", 0.026 * board.unit)

    def show(self, caption: Caption) -> None:
        kind, path, _ = caption.step
        # A word is coloured whole. Any other step is about the path's last tile.
        parts = [kind if kind in ("match", "remove", "pair") else "enter"] * len(path)
        parts[-1:] = [kind] if path else []
        self._show_tiles(path, parts, caption.readings)
        self._show_arrows(() if kind == "pair" else path, parts)

    def _show_tiles(
        self, path: tuple[Hashable, ...], parts: list[str], readings: list[str]
    ) -> None:
        board, theme = self._board, self._theme
        texts = list(board.letters)
        faces, rims = [to_rgba(theme.tile)] * len(texts), [(0.0, 0.0, 0.0, 0.0)] * len(texts)
        for node, part, reading in zip(path, parts, readings, strict=True):
            at = board.index[node]
            faces[at] = to_rgba(fill_colour(part, theme))
            rims[at] = to_rgba(line_colour(part, theme))
            if WILDCARD in texts[at] and reading:
                texts[at] = reading
        self._tiles.shapes.set(facecolor=faces, edgecolor=rims)
        for letter, text in zip(self._tiles.letters, texts, strict=True):
            letter.set_text(self._lettering.shown(text))

    def _show_arrows(self, path: tuple[Hashable, ...], parts: list[str]) -> None:
        head = _HEAD * self._board.unit
        lines = [
            (line, part)
            for ends, part in zip(pairwise(path), parts[1:], strict=False)
            for line in self._lines(*(ends[::-1] if part == "backtrack" else ends))
        ]
        colours = [line_colour(part, self._theme) for _, part in lines]
        self._shafts.set_segments([trimmed(line, 0, 0.8 * head) for line, _ in lines])
        self._shafts.set_color(colours)
        self._shafts.set_linestyle([_DASHED if p in _TENTATIVE else "-" for _, p in lines] or "-")
        self._heads.set_verts([arrowhead(line, head, head) for line, _ in lines])
        self._heads.set_facecolor(colours)

    def _lines(self, start: Hashable, end: Hashable) -> list[Points]:
        """A move from rim to rim, in two pieces if it crosses a torus's seam."""
        lines = route(self._board, start, end)
        reach = _TILE_REACH * self._board.unit
        if self._board.shape == "square":
            dx, dy = (step := lines[0][1] - lines[0][0]) / np.hypot(*step)
            reach *= 1 + 0.5 * abs(dx * dy)  # A corner is further out than a side.
        if len(lines) == 1:
            return [trimmed(lines[0], reach, reach)]
        cut = _SEAM_CUT * float(np.hypot(*(lines[0][1] - lines[0][0])))
        return [trimmed(lines[0], reach, cut), trimmed(lines[1], cut, reach)]
