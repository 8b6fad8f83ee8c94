"""The size of a board's picture, and what surrounds it: row and column numbers, and notes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..layout.geometry import Bounds, Geometry
from .canvas import Canvas, Inches
from .colorbar import ColorbarKey
from .fonts import Fonts
from .frame import frame
from .legends import LegendKey
from .theme import small_font, title_font
from .tiles import round_letter_size

_MOST_INCHES = 18.0
_ROOMY_POINTS = 400.0  # A network gets more than the least room, if it stays within this.
_FONT_SLACK = 1.02
_MOST_COORDS = 32
_MOST_ELONGATION = 25


def fonts_for(board: Geometry, texts: Iterable[str] = ()) -> Fonts:
    """The fonts for the letters that will be drawn, and for these other texts."""
    return Fonts([*texts, *(board.letters if board.is_legible else ())])


def picture_inches(board: Geometry, bounds: Bounds, fonts: Fonts, per_tile: float = 0.95) -> Inches:
    """The width and height of a picture in a new figure: large enough to read its letters."""
    across, down = bounds.width / board.unit, bounds.height / board.unit
    longest = max(across, down)
    if not board.is_legible:
        inches = 7.0  # There are no letters to make room for.
    else:
        # Tiles have their full size up to about 5 across, and then get smaller in two stages.
        inches = per_tile * min(longest, max(4.85, 0.35 * longest))
        inches = min(inches, max(11.0, 0.23 * longest))
        if board.grid is None:
            readable_tile = max(0.55, 1.1 * small_font() / 72 / round_letter_size(board, fonts))
            inches = max(inches, min(longest * readable_tile, _MOST_INCHES))
    return inches * across / longest, inches * down / longest


def network_scale(board: Geometry, bounds: Bounds, fonts: Fonts) -> float:
    """The points per data unit of a network in a new figure: its names can be read, on one page."""
    size, longest = round_letter_size(board, fonts) * board.unit, max(bounds.width, bounds.height)
    least, roomy = (_FONT_SLACK * font / size for font in (small_font(), title_font()))
    if not board.pills:
        usual = 72 * max(picture_inches(board, bounds, fonts)) / longest
        roomy = min(usual, _ROOMY_POINTS / longest)
    scale = max(least, roomy) if roomy * longest <= _ROOMY_POINTS + 1 else least
    return min(scale, 72 * _MOST_INCHES / longest)


def size_notes(board: Geometry, *, edges: bool = False) -> list[str]:
    """What a picture leaves out of a board because of its size."""
    if board.part_of is not None and board.is_legible:
        nodes = f"{len(board.part_of):,} nodes"
        if not board.index:
            return [f"{nodes}: too many to show."]
        return [f"Showing {len(board.G):,} of the {nodes}, and only some of the edges."]
    if not board.index:
        return ["The board has no tiles."]
    if not board.is_legible:
        left_out = "letters and edges" if edges or board.grid is None else "letters"
        size = f"{len(board.rows):,} × {len(board.cols):,}" if board.grid else f"{len(board.G):,}"
        return [f"{size} tiles: too many to show their {left_out}."]
    if board.grid and (len(board.rows), len(board.cols)) != board.grid.shape:
        return [f"Showing {_span('row', board.rows)}, {_span('column', board.cols)}."]
    return []


def _span(name: str, numbers: range) -> str:
    return f"{name}s {numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else f"{name} {numbers[0]}"


def check_coords(board: Geometry, coords: bool) -> None:
    if coords and board.grid is None:
        raise ValueError("coords needs a board with rows and columns, drawn without pos")


def frame_board(
    canvas: Canvas,
    board: Geometry,
    bounds: Bounds,
    notes: Sequence[str],
    *,
    key: LegendKey | ColorbarKey | None = None,
    coords: bool = False,
    scale: float | None = None,
) -> None:
    """Finish the picture of a board, whose tiles and paths lie within `bounds`."""
    if coords:
        bounds = _label_coords(canvas, board, bounds)
    frame(canvas, bounds, key=key, notes=notes, stretch=_stretch(board), scale=scale)


def _stretch(board: Geometry) -> float:
    """The aspect that keeps a very long, thin board from shrinking to a hairline."""
    if board.is_legible or board.grid is None:
        return 1.0
    ratio = len(board.cols) / len(board.rows)
    return max(ratio / _MOST_ELONGATION, 1) * min(ratio * _MOST_ELONGATION, 1)


def _label_coords(canvas: Canvas, board: Geometry, bounds: Bounds) -> Bounds:
    """Number the rows and columns outside the bounds, and return the bounds that this makes."""
    assert board.grid is not None
    longest = max(len(board.rows), len(board.cols))
    every = 1 if longest <= _MOST_COORDS else 5 * -(-longest // 100)
    size = max(0.2, min(0.035 * longest, 0.45 * every))
    rows, cols = ([n for n in numbers if n % every == 0] for numbers in (board.rows, board.cols))
    left, top = bounds.left - 0.3 * size, bounds.bottom + bounds.height + 0.7 * size
    style: dict[str, Any] = {
        "bold": False,
        "max_width": np.inf,
        "color": canvas.theme.muted,
        "most": 1.3 * size,
    }
    places = [(left, board.grid.position((row, 0))[1]) for row in rows]
    canvas.add_texts(list(map(str, rows)), np.array(places), size, gid="row", ha="right", **style)
    places = [(board.grid.position((board.rows[0], col))[0], top) for col in cols]
    canvas.add_texts(list(map(str, cols)), np.array(places), size, gid="column", **style)
    width = size * (0.4 + 0.85 * len(str(board.rows[-1])))
    return Bounds(
        bounds.left - width, bounds.bottom, bounds.width + width, bounds.height + 1.5 * size
    )
