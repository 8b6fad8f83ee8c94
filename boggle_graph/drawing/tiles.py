"""Tiles, their letters and the edges between them, which every picture of a board starts from."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import is_color_like
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from matplotlib.typing import ColorType

from ..board.graph import Graph, bonus_names, checked_nodes
from ..layout.geometry import Geometry, Points
from ..layout.routes import arrowhead, as_points, ring, route, trimmed
from ..letters import WILDCARD
from ..messages import excerpt
from .canvas import EDGE_LAYER, Canvas
from .fonts import Fonts
from .theme import blend, ink_on

Steps: TypeAlias = Iterable[tuple[Hashable, Hashable]]
Highlight: TypeAlias = Iterable[Any] | Mapping[Any, ColorType]
TileColors: TypeAlias = Mapping[Hashable, ColorType | None]
"""The colours of highlighted nodes. None stands for the theme's."""

GHOST_NOTE = "Dashed tiles repeat those on the opposite side."

# These are in units of the distance between tiles.
LETTER_SIZE, NAME_SIZE, BONUS_SIZE = 0.34, 0.2, 0.15
_TILE_WIDTH, _TILE_WIDTH_AMONG_EDGES = 0.92, 0.55
_TEXT_WIDTH = 1.75  # The most that text takes of a round tile, in radii.
FONT_LEEWAY = 1.12  # How much larger text may be, if that lets it have the size of small text.


class Tiles(NamedTuple):
    """The artists of a board, in node order. A board too large to read has no letters."""

    shapes: PathCollection
    letters: list[Text]
    edges: Sequence[Points] = ()


def checked_highlight(G: Graph, highlight: Highlight | None) -> TileColors:
    """The colour of each node that a user's `highlight` names."""
    if highlight is None:
        return {}
    nodes = checked_nodes(G, highlight, "highlight")
    if not isinstance(highlight, Mapping):
        return dict.fromkeys(nodes)
    for node, color in highlight.items():
        if color is not None and not is_color_like(color):
            raise ValueError(f"highlight[{excerpt(node)}] is {excerpt(color)}, not a colour")
    return highlight


def draw_tiles(
    canvas: Canvas,
    board: Geometry,
    *,
    edges: bool = False,
    letter_size: float = LETTER_SIZE,
    highlight: TileColors | None = None,
) -> Tiles:
    """Draw the tiles with their letters, and dot the holes.

    `edges` adds a grid's edges, between smaller tiles. Any other graph always has them.
    """
    theme, edges = canvas.theme, edges or board.grid is None
    highlighted = {
        board.index[node]: theme.highlight if color is None else color
        for node, color in (highlight or {}).items()
        if node in board.index
    }
    plain = [theme.background if tile == WILDCARD else theme.tile for tile in board.letters]
    faces = [highlighted.get(at, face) for at, face in enumerate(plain)]
    if not board.is_legible:
        # Gaps narrower than a pixel would only make a moiré pattern.
        shapes = canvas.add_shapes(_full_outline(board), board.centres, gid="tiles")
        shapes.set(
            facecolor=faces if highlighted else theme.tile,
            linewidth=0,
            antialiased=False,
            rasterized=True,
        )
        return Tiles(shapes, [])

    shapes = canvas.add_shapes(_outline(board, edges), board.centres, gid="tiles", facecolor=faces)
    outlined = [board.grid is None or tile == WILDCARD for tile in board.letters]
    shapes.set_edgecolor([theme.line if is_outlined else "none" for is_outlined in outlined])
    canvas.styler.scale(shapes, "linewidth", 0.016 * board.unit, least=0.5)
    if len(holes := board.holes()):
        canvas.add_shapes(
            Path.circle(radius=0.035), holes, gid="holes", color=theme.line, linewidth=0
        )
    if board.grid:
        letters = canvas.add_texts(
            board.letters, board.centres, letter_size, most=FONT_LEEWAY * letter_size
        )
    elif board.pills:
        size = NAME_SIZE * board.unit
        letters = canvas.add_texts(
            board.letters, board.centres, size, most=FONT_LEEWAY * size, max_width=np.inf
        )
    else:
        size = min(letter_size, round_letter_size(board, canvas.fonts))
        max_width = _TEXT_WIDTH * board.radius / size
        letters = canvas.add_texts(
            list(map(two_lines, board.letters)),
            board.centres,
            size * board.unit,
            max_width=max_width,
        )
    _label_bonuses(canvas, board)
    for at, color in highlighted.items():
        letters[at].set_color(ink_on(color, theme.background))
    return Tiles(shapes, letters, _draw_edges(canvas, board) if edges else ())


def has_bonuses(board: Geometry) -> bool:
    data = (board.G.nodes[node] for node in board.index)
    return any(each.get(name, 1) != 1 for each in data for name in ("letter_bonus", "word_bonus"))


def _label_bonuses(canvas: Canvas, board: Geometry) -> None:
    """Name a tile's bonuses at its top, between the directions in which paths leave it."""
    palette = canvas.theme.palette
    for node in board.index:
        for name in bonus_names(board.G, node):
            x, fill = (-0.2, palette[0]) if name.endswith("L") else (0.2, palette[1])
            canvas.add_texts(
                [name],
                board.centre(node) + np.array([[x, 0.385]]) * board.unit,
                0.8 * BONUS_SIZE * board.unit,
                most=BONUS_SIZE * board.unit,
                max_width=2,
                gid="bonus",
                color=ink_on(fill),
                bbox={"boxstyle": "round,pad=0.17", "facecolor": fill, "linewidth": 0},
            )


def round_letter_size(board: Geometry, fonts: Fonts) -> float:
    """One font size, in units, for all round tiles. A few far longer labels shrink further."""
    if board.pills:
        return NAME_SIZE
    widths = [fonts.width(two_lines(text)) for text in set(board.letters)] or [1]
    return min(
        0.3, _TEXT_WIDTH * board.radius / max(1, min(max(widths), 2 * float(np.median(widths))))
    )


def two_lines(label: str) -> str:
    """A label of several words on two lines, which fit a circle better."""
    spaces = [at for at, char in enumerate(label) if char == " "]
    at = min(spaces, key=lambda at: abs(2 * at - len(label)), default=None)
    return label if at is None or len(label) < 8 else f"{label[:at]}\n{label[at + 1 :]}"


def _draw_edges(canvas: Canvas, board: Geometry) -> list[Points]:
    """Draw each edge once, with an arrowhead if it is directed, and return the lines."""
    G, unit, theme = board.G, board.unit, canvas.theme
    edges = dict.fromkeys(edge for edge in G.edges(board.index) if edge[1] in board.index)
    lines, heads = [], []
    for start, end in edges:
        pieces = route(board, start, end)
        if G.is_directed():
            reach = distance_to_rim(
                board, pieces[-1], board.radius + 0.02 * (board.shape != "square")
            )
            heads.append(arrowhead(trimmed(pieces[-1], 0, reach), 0.15 * unit, 0.115 * unit))
        if len(pieces) == 2:
            # Half of an edge across the seam shows on each side.
            pieces = [trimmed(pieces[0], 0, 0.38), trimmed(pieces[1], 0.38, 0)]
        lines += pieces
    # Without a grid, only the edges say what touches what, so they are stronger.
    color = theme.line if board.grid else blend(theme.ink, theme.background, 0.38)
    canvas.add_lines(lines, 0.018 * unit, least=0.6, color=color, gid="edges")
    if heads:
        canvas.add(
            PolyCollection(heads, facecolors=color, linewidths=0), EDGE_LAYER, gid="edge-arrowheads"
        )
    return lines


def ghost_corners(board: Geometry, steps: Steps) -> list[Points]:
    """Opposite corners of each ghost tile: the faint copy that a step across a seam leads to."""
    return [np.add(centre, [[-0.54], [0.54]]) for centre in _ghosts(board, steps)]


def draw_ghosts(canvas: Canvas, board: Geometry, steps: Steps, tiles: Tiles) -> None:
    """Repeat, faintly, the tiles that these steps reach across the seam of a torus."""
    if ghosts := _ghosts(board, steps):
        centres, theme = np.array(list(ghosts)), canvas.theme
        shapes = canvas.add_shapes(tiles.shapes.get_paths()[0], centres, gid="ghosts")
        shapes.set(facecolor="none", edgecolor=theme.line, linestyle=(0, (3, 3)))
        canvas.styler.scale(shapes, "linewidth", 0.016, least=0.3)
        letters = [board.letters[board.index[node]] for node in ghosts.values()]
        canvas.add_texts(letters, centres, LETTER_SIZE, gid="ghost", bold=False, color=theme.muted)


def _ghosts(board: Geometry, steps: Steps) -> dict[tuple[float, float], Hashable]:
    """The places just outside a torus where a step across the seam ends or starts."""
    ghosts: dict[tuple[float, float], Hashable] = {}
    for start, end in steps if board.wraps else ():
        lines = route(board, start, end)
        if len(lines) == 2:
            for (x, y), node in ((lines[0][-1], end), (lines[1][0], start)):
                ghosts[round(x, 6), round(y, 6)] = node
    return ghosts


def distance_to_rim(board: Geometry, line: Points, radius: float) -> float:
    """How far a line from a tile's centre runs inside a shape like the tile, of this radius."""
    step = line[1] - line[0]
    slant = np.hypot(*step) / abs(step).max() if board.shape == "square" else 1
    return float(radius * board.unit * slant)


def round_outlines(board: Geometry, nodes: Iterable[Hashable], radius: float) -> list[Path]:
    """A circle of this radius in units, or the pill of each node, centred on the origin."""
    if not board.pills:
        return [Path.circle(radius=radius * board.unit)]
    return [Path(ring(board, node, radius) - board.centre(node), closed=True) for node in nodes]


def _outline(board: Geometry, is_among_edges: bool) -> Path | list[Path]:
    """The outline of a tile centred on the origin."""
    if board.shape == "circle":
        return round_outlines(board, board.index, board.radius)
    outline = _rounded_square() if board.shape == "square" else _full_outline(board)
    width = _TILE_WIDTH_AMONG_EDGES if is_among_edges else _TILE_WIDTH
    return outline.transformed(Affine2D().scale(width))


def _full_outline(board: Geometry) -> Path:
    """The outline at which the tiles of a grid meet with no gap."""
    if board.shape == "circle":
        return Path.circle(radius=board.radius * board.unit)
    if board.shape == "hexagon":
        return Path.unit_regular_polygon(6).transformed(Affine2D().scale(1 / np.sqrt(3)))
    return Path.unit_rectangle().transformed(Affine2D().translate(-0.5, -0.5))


def _rounded_square() -> Path:
    corner = np.array([0.5 + 0.34j, 0.5 + 0.5j, 0.34 + 0.5j])
    points = np.concatenate([*(corner * 1j**turn for turn in range(4)), corner[:1]])
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * 4
    return Path(as_points(points), [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])
