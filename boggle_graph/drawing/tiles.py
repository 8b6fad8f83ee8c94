"""Tiles and their letters, which every picture of a board starts from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from ..board.geometry import Geometry, Points
from ..letters import WILDCARD
from .lettering import Lettering
from .scaling import ruler_of
from .theme import Theme

# From the back to the front: nothing covers a letter, and no tile covers an arrow.
EDGE_LAYER, TILE_LAYER, PATH_LAYER, LETTER_LAYER = 1, 2, 3, 4

# These are in units of the distance between tiles.
CIRCLE_RADIUS = 0.28
LETTER_SIZE = 0.34
_TILE_WIDTH = 0.92
_WIDEST_TEXT = 1.2  # In font sizes.


class Tiles(NamedTuple):
    """The artists of a board, in node order. A board too large to read has no letters."""

    shapes: PathCollection
    letters: list[Text]


def draw_tiles(
    ax: Axes,
    board: Geometry,
    theme: Theme,
    lettering: Lettering,
    *,
    size: float = 1.0,
    letter_size: float = LETTER_SIZE,
) -> Tiles:
    """Draw the tiles at `size` times their usual width, with their letters, and dot the holes."""
    if not board.is_legible:
        # Gaps narrower than a pixel would only make a moiré pattern.
        shapes = stamp(ax, _seamless_outline(board), board.centres, gid="tiles")
        shapes.set(facecolor=theme.tile, linewidth=0, antialiased=False, rasterized=True)
        return Tiles(shapes, [])

    shapes = stamp(ax, tile_outline(board, size), board.centres, gid="tiles")
    shapes.set_facecolor([theme.background if t == WILDCARD else theme.tile for t in board.letters])
    outlined = [board.grid is None or tile == WILDCARD for tile in board.letters]
    shapes.set_edgecolor([theme.line if is_outlined else "none" for is_outlined in outlined])
    ruler_of(ax).bind(shapes, "linewidth", 0.016 * board.unit)
    if len(holes := board.holes()):
        stamp(ax, Path.circle(radius=0.035), holes, gid="holes", facecolor=theme.line, linewidth=0)
    if board.grid is None:
        letter_size = min(letter_size, 0.3)
    letters = write(
        ax, board.letters, board.centres, letter_size * board.unit, lettering, theme.ink
    )
    return Tiles(shapes, letters)


def stamp(ax: Axes, outline: Path, centres: Points, **style: Any) -> PathCollection:
    """Repeat one outline, given in data units, at every centre."""
    shapes = PathCollection(
        [outline], offsets=centres, offset_transform=ax.transData, zorder=TILE_LAYER, **style
    )
    shapes.set_transform(AffineDeltaTransform(ax.transData))  # type: ignore[arg-type]
    shapes.set(joinstyle="round", snap=False, in_layout=False)
    ax.add_collection(shapes, autolim=False)
    return shapes


def write(
    ax: Axes,
    texts: Sequence[str],
    centres: Points,
    size: float | None,
    lettering: Lettering,
    color: str,
    *,
    gid: str = "letter",
    bold: bool = True,
    room: float = _WIDEST_TEXT,
) -> list[Text]:
    """Centre texts at a font size given in data units. Long ones shrink to `room` font sizes.

    With no size, sizing them is left to the caller.
    """
    ruler = ruler_of(ax)
    widths = {text: lettering.width(text) for text in set(texts)}
    style = {"ha": "center", "va": "center_baseline", "clip_on": True, "in_layout": False}
    style |= lettering.style(bold=bold)
    artists = []
    for number, (text, (x, y)) in enumerate(zip(texts, centres, strict=True)):
        artist = ax.text(x, y, lettering.shown(text), style, color=color, zorder=LETTER_LAYER)
        artist.set_gid(f"{gid}-{number}")
        if size is not None:
            ruler.bind(artist, "fontsize", size / max(1, widths[text] / room))
        artists.append(artist)
    return artists


def tile_outline(board: Geometry, size: float = 1.0) -> Path:
    """The outline of a tile centred on the origin."""
    if board.shape == "circle":
        return Path.circle(radius=CIRCLE_RADIUS * board.unit)
    outline = _rounded_square() if board.shape == "square" else _seamless_outline(board)
    return outline.transformed(Affine2D().scale(_TILE_WIDTH * size))


def _seamless_outline(board: Geometry) -> Path:
    if board.shape == "circle":
        return tile_outline(board)
    if board.shape == "hexagon":
        return Path.unit_regular_polygon(6).transformed(Affine2D().scale(1 / np.sqrt(3)))
    return Path.unit_rectangle().transformed(Affine2D().translate(-0.5, -0.5))


def _rounded_square() -> Path:
    corner = np.array([0.5 + 0.34j, 0.5 + 0.5j, 0.34 + 0.5j])
    points = np.concatenate([*(corner * 1j**turn for turn in range(4)), corner[:1]])
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * 4
    vertices = np.column_stack([points.real, points.imag])
    return Path(vertices, [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])
