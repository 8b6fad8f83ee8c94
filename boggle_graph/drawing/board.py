"""The picture of a board: its tiles, letters and edges. Paths, flows and heat maps add to it."""

import math
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import is_color_like
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from matplotlib.typing import ColorType

from ..board.graph import Graph, bonus_names, checked_nodes
from ..layout.curves import (
    arrowhead,
    as_xy,
    corners,
    points_along,
    short_of_ghosts,
    size_of,
    trimmed,
)
from ..layout.geometry import Geometry, Positions, Steps
from ..layout.texts import Labels
from ..letters import WILDCARD
from ..messages import excerpt
from .canvas import EDGE_LAYER, Canvas
from .fonts import Fonts
from .frame import Key, frame
from .node_colors import Category, swatches
from .theme import ink_on, small_font, title_font
from .views import FONT_LEEWAY, LETTER_SIZE, Views, text_size

Highlight: TypeAlias = Iterable[Any] | Mapping[Any, ColorType]

BONUS_SIZE = 0.15
_TILE_WIDTH, _TILE_WIDTH_AMONG_EDGES = 0.92, 0.55
# Text on a grid's tile is made smaller if its width is more than this many times its font size.
_WIDEST_LETTERS = 1.3
_MOST_COORDS = 32  # On a larger board, only some of the rows and columns are numbered.
_MOST_ELONGATION = 25
_NAME_GROWTH = 0.04  # About how far each end of a name may move, in tiles, when it is enlarged.
# The smallest scale for round tiles, in points per tile. Below it, the edges crowd the tiles.
_LEAST_ROUND_TILE = 34
# These limit the longest side of a picture in a new figure, in points. The first is for a board
# that is too large for letters. The second is the preferred limit for a graph with no grid. Such a
# graph may grow up to the third, so that its text can be read.
_PLAIN_POINTS, _ROOMY_POINTS, _MOST_POINTS = 504, 400, 1296


def draw_board(
    G: Graph,
    *,
    edges: bool = False,
    coords: bool = False,
    highlight: Highlight | None = None,
    note: bool = True,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the tiles of a board.

    Parameters
    ----------
    G : networkx graph
        A grid gets square or hexagonal tiles. Any other graph gets round ones, which are widened
        to fit texts of over three characters.
    edges : bool
        Whether to draw a grid's edges too. Other graphs always show theirs. Parallel edges are
        drawn as one.
    coords : bool
        Whether to number a grid's rows and columns, from 0 as in the node keys.
    highlight : nodes or dict, optional
        The tiles to pick out, or a dict from a node to its tile's colour.
    note : bool
        Whether to say under the picture what it leaves out.
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles.
    labels : dict, str or True, optional
        What to write on the tiles instead: a text for each node, the name of a node attribute,
        or True for the nodes' keys. A node that the dict lacks is blank.
    ax : matplotlib.axes.Axes, optional
        Where to draw, in place of any board that is there. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Raises
    ------
    networkx.NodeNotFound
        If a node to highlight is not in `G`.
    ValueError
        If a node has no tile or no place in `pos`, or if `coords` is asked of a graph with no grid.

    See Also
    --------
    draw_matches : The board with paths on it.
    board_layout : The positions of the tiles.

    Notes
    -----
    A board of over 2,500 tiles, or over 80 on a side, is drawn without letters or edges, and
    a note under it says so.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> ax = draw_board(board_graph("ct/sa"), edges=True)
    >>> [text.get_text() for text in ax.texts]
    ['c', 't', 's', 'a']
    """
    views = Views(G, pos, letter_attr, labels)
    picture = BoardPicture(
        views.whole(),
        views.fonts,
        ax,
        edges=edges,
        coords=coords,
        highlight=highlight,
        letter_size=LETTER_SIZE if edges else 0.48,
    )
    if picture.board.wraps:
        picture.notes.append("The board wraps around.")
    return picture.finish(note)


class BoardPicture(Canvas):
    """A canvas with a board drawn on it. Draw more on it, add to its `notes`, and then `finish`."""

    def __init__(
        self,
        board: Geometry,
        fonts: Fonts,
        ax: Axes | None,
        *,
        edges: bool = False,
        coords: bool = False,
        highlight: Highlight | None = None,
        categories: Mapping[Hashable, Category] = {},
        letter_size: float = LETTER_SIZE,
        theme: Mapping[str, Any] = {},
    ) -> None:
        """Check the options of `draw_board` before making any figure, and then draw the board.

        `letter_size` is measured in tiles. `theme` replaces some fields of the usual `Theme`.
        """
        if coords and board.grid is None:
            raise ValueError("coords needs a board with rows and columns, drawn without pos")
        colors = _checked_highlight(board.part_of or board.G, highlight)
        super().__init__(ax, fonts, board.unit)
        self.theme = self.theme._replace(**theme)
        self.board, self._has_coords, edges = board, coords, edges or board.grid is None
        self.covered.extend(board.corners())
        self.notes = size_notes(board, edges=edges)
        self.highlight = {
            node: self.theme.highlight if color is None else color
            for node, color in colors.items()
            if node in board.index
        }
        if hidden := len(colors) - len(self.highlight):
            verb = "are" if hidden > 1 else "is"
            self.notes.append(f"{hidden:,} of the highlighted nodes {verb} not shown.")
        pale = cache(self.theme.pale)
        self.fills = {node: pale(color) for node, (_, color) in categories.items()} | self.highlight
        """The colour of each tile that is highlighted or has a category."""
        self.swatches = swatches(categories, self.theme)
        self.least_tile = 0.0
        """The width in points that tiles need in a new figure, unless it would get too large."""
        self.letters: dict[Hashable, Text] = {}
        """The text on each tile. This is empty if the board is too large to show letters."""
        self._draw_tiles(_TILE_WIDTH_AMONG_EDGES if edges else _TILE_WIDTH)
        if board.is_legible:
            self._write_letters(letter_size)
            if holes := board.holes():
                self.add_dots(0.035, holes, "holes", self.theme.line)
            if edges:
                self._draw_edges()
        if board.backdrop:
            dots, lines = board.backdrop
            self.add_dots(0.05, dots, "other-nodes", self.theme.line).set_zorder(EDGE_LAYER)
            self.add_lines(
                lines, "other-edges", 0.012, 0.3, 0, color=self.theme.faded(self.theme.ink, 0.13)
            )
            self.cover([dots], 0.1)

    def round_outlines(self, nodes: Iterable[Hashable], radius: float) -> list[Path]:
        """The outlines of round tiles, in the form that `add_shapes` takes.

        If the tiles are pills (circles widened to fit a name), each node gets its own outline.
        Otherwise the list holds one circle, which all the nodes share.
        """
        board = self.board
        if not board.has_pills:
            return [Path.circle(radius=radius)]
        return [Path(as_xy(board.ring(n, radius) - board.centre(n)), closed=True) for n in nodes]

    def _draw_tiles(self, width: float) -> None:
        board, theme = self.board, self.theme
        if board.grid:
            self._outlines = [_grid_outline(board, width if board.is_legible else 1)]
        else:
            self._outlines = self.round_outlines(board.index, board.radius)
        self.tiles = self.add_shapes(self._outlines, board.centres, "tiles", linewidth=0)
        faces: Any = theme.tile
        if board.is_legible or self.fills:
            faces = [
                self.fills.get(node, theme.background if text == WILDCARD else theme.tile)
                for node, text in zip(board.index, board.letters, strict=True)
            ]
        if board.is_legible:
            rims = [
                "none" if board.grid and text != WILDCARD else theme.line for text in board.letters
            ]
            self.tiles.set(facecolor=faces, edgecolor=rims)
            self.styler.scale(self.tiles, 0.016, 0.5)
        else:
            # These tiles touch, because gaps narrower than a pixel would make a moiré pattern.
            self.tiles.set(facecolor=faces, antialiased=False, rasterized=True)

    def _write_letters(self, size: float) -> None:
        board, palette = self.board, self.theme.palette
        if not board.grid:
            size = min(size, text_size(board, self.fonts))
        max_width = _WIDEST_LETTERS if board.grid else np.inf
        # A long name may be enlarged less than a short one, or it would reach beyond its pill.
        leeway = min(FONT_LEEWAY, 1 + _NAME_GROWTH / board.spines.max(initial=0.1))
        for node, text, centre in zip(board.index, board.letters, board.centres, strict=True):
            self.letters[node] = self.add_text(
                text, centre, "letter", size, leeway=leeway, bold=True, max_width=max_width
            )
        for node, color in self.highlight.items():
            self.letters[node].set_color(ink_on(color, self.theme.background))
        for node in board.index:
            for name in bonus_names(board.G, node):
                # Put the bonus label near the top of the tile and a little to one side, so that
                # vertical and diagonal paths do not cross it.
                x, fill = (-0.2, palette[0]) if name.endswith("L") else (0.2, palette[1])
                box = {"boxstyle": "round,pad=0.17", "facecolor": fill, "linewidth": 0}
                place = board.centre(node) + x + 0.385j
                self.add_text(
                    name,
                    place,
                    "bonus",
                    0.8 * BONUS_SIZE,
                    leeway=1.25,
                    bold=True,
                    max_width=2,
                    color=ink_on(fill),
                    bbox=box,
                )

    def _draw_edges(self) -> None:
        """Draw each edge once, with an arrowhead if it is directed."""
        board, theme = self.board, self.theme
        lines, heads = [], []
        for edge in dict.fromkeys(e for e in board.G.edges(board.index) if e[1] in board.index):
            pieces = board.route(*edge)
            if board.G.is_directed():
                rim = board.distance_to_rim(pieces[-1], board.radius + 0.02)
                if board.has_pills:
                    # A curve that arrives at an angle is hidden by a wide tile for longer. Follow
                    # the curve back to the point where it comes out.
                    back = points_along(pieces[-1][::-1], 0.02)
                    gaps = abs(back - board.nearest(back, board.index[edge[1]]))
                    rim = 0.02 * int(np.argmax(gaps > rim))
                heads.append(self.xy(arrowhead(trimmed(pieces[-1], 0, rim), 0.15, 0.115)))
            lines += short_of_ghosts(pieces, 0.38)
        # Without a grid, only the edges show which tiles touch, so they are darker.
        color = theme.line if board.grid else theme.faded(theme.ink, 0.38)
        self.add_lines(lines, "edges", 0.018, 0.6, color=color)
        if heads:
            self.add(
                PolyCollection(heads, facecolors=color, linewidths=0), EDGE_LAYER, "edge-arrowheads"
            )
        self.cover(lines, 0.02)

    def add_ghosts(self, steps: Steps) -> None:
        """Draw faint copies of tiles outside the board, for the steps that wrap around it."""
        board, theme, ghosts = self.board, self.theme, self.board.ghosts(steps)
        self.cover([list(ghosts)], 0.54)
        if ghosts and board.is_legible:
            shapes = self.add_shapes(self._outlines, list(ghosts), "ghosts", facecolor="none")
            shapes.set(edgecolor=theme.line, linestyle=(0, (3, 3)))
            self.styler.scale(shapes, 0.016, 0.3)
            for centre, node in ghosts.items():
                text = board.letters[board.index[node]]
                self.add_text(
                    text, centre, "ghost", LETTER_SIZE, max_width=_WIDEST_LETTERS, color=theme.muted
                )
            self.notes.append("Dashed tiles repeat those on the opposite side.")

    def finish(self, note: bool, key: Key | None = None, tile_points: float = 68.4) -> Axes:
        """Fit the axes to the picture, and add the key and the notes.

        In a new figure, the tiles of a small board are `tile_points` wide.
        """
        board, stretch, size = self.board, 1.0, size_of(self.covered)
        scale = usual_scale(board, self.fonts, size, tile_points, self.least_tile)
        if self._has_coords:
            self._write_coords()
        if board.grid and not board.is_legible:
            # Stretch a very long, thin board, so that it is more than a hairline.
            ratio = len(board.cols) / len(board.rows)
            stretch = ratio / np.clip(ratio, 1 / _MOST_ELONGATION, _MOST_ELONGATION)
        frame(self, self.notes if note else [], key, scale=scale, stretch=stretch)
        return self.ax

    def _write_coords(self) -> None:
        """Number the rows and columns, outside everything that has been drawn."""
        grid, rows, cols = self.board.grid, self.board.rows, self.board.cols
        assert grid
        (low, high), longest = corners(self.covered), max(len(rows), len(cols))
        every = 1 if longest <= _MOST_COORDS else 5 * math.ceil(longest / 100)
        size = max(0.2, min(0.035 * longest, 0.45 * every))
        write = partial(self.add_text, size=size, leeway=1.3, color=self.theme.muted)
        for row in rows[-rows.start % every :: every]:
            _, y = grid.position((row, 0))
            write(str(row), complex(low.real - 0.3 * size, y), "row", ha="right")
        for col in cols[-cols.start % every :: every]:
            x, _ = grid.position((rows[0], col))
            write(str(col), complex(x, high.imag + 0.7 * size), "column")
        self.covered += [low - size * (0.4 + 0.85 * len(str(rows[-1]))), high + 1.5j * size]


def usual_scale(
    board: Geometry, fonts: Fonts, size: complex, tile_points: float, least: float = 0
) -> float:
    """The scale, in points per tile, at which a picture of this size is readable on a page."""
    longest = max(size.real, size.imag)
    if not board.is_legible:
        return _PLAIN_POINTS / longest
    # Tiles have their full size on a board up to about 5 tiles across. On larger boards they shrink
    # to 35% of that size. On very large boards they shrink again, to 16.5 points.
    roomy = min(tile_points * min(max(4.85 / longest, 0.35), 1), max(790 / longest, 16.5))
    if not board.grid:
        scale_per_font_size = 1.02 / text_size(board, fonts)
        least = max(least, small_font() * scale_per_font_size)
        roomy = max(min(roomy, _ROOMY_POINTS / longest), _LEAST_ROUND_TILE)
        if board.has_pills:
            # Write names at the font size of titles if the picture then stays within
            # `_ROOMY_POINTS`. Otherwise write them at the size of small text.
            roomy = title_font() * scale_per_font_size
            roomy *= roomy * longest <= _ROOMY_POINTS
    return min(max(roomy, least), _MOST_POINTS / longest)


def size_notes(board: Geometry, *, edges: bool = False) -> list[str]:
    """The notes that say what the picture leaves out because the board is too large."""
    if board.backdrop:
        return ["Only the paths' nodes are named, and they are moved apart where they would touch."]
    if board.part_of and board.is_legible:
        nodes = f"{len(board.part_of):,} nodes"
        if not board.index:
            return [f"{nodes}: too many to show."]
        return [f"Showing {len(board.G):,} of the {nodes}, and only some of the edges."]
    if not board.index:
        return ["The board has no tiles."]
    if not board.is_legible:
        size = f"{len(board.rows):,} × {len(board.cols):,}" if board.grid else f"{len(board.G):,}"
        return [f"{size} tiles: too many to show their letters{' and edges' * edges}."]
    if board.grid and (len(board.rows), len(board.cols)) != board.grid.shape:
        return [f"Showing {_span('row', board.rows)}, {_span('column', board.cols)}."]
    return []


def _span(name: str, numbers: range) -> str:
    return f"{name}s {numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else f"{name} {numbers[0]}"


def _checked_highlight(G: Graph, highlight: Highlight | None) -> Mapping[Hashable, Any]:
    """The colour of each highlighted node. None stands for the theme's colour."""
    if highlight is None:
        return {}
    nodes = checked_nodes(G, highlight, "highlight")
    if not isinstance(highlight, Mapping):
        return dict.fromkeys(nodes)
    for node, color in highlight.items():
        if color is not None and not is_color_like(color):
            raise ValueError(f"highlight[{excerpt(node)}] is {excerpt(color)}, not a colour")
    return highlight


def _grid_outline(board: Geometry, width: float) -> Path:
    """A hexagon or a square of this width. A square has round corners, unless it fills its cell."""
    if board.shape == "hexagon":
        return Path.unit_regular_polygon(6).transformed(Affine2D().scale(width / 3**0.5))
    square = BoxStyle.Round(pad=0, rounding_size=0.16 * width * (width < 1))
    return square(-width / 2, -width / 2, width, width, 1)
