"""What a user may ask to have marked on a board: chosen tiles, and the rows and columns."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from matplotlib.colors import is_color_like
from matplotlib.typing import ColorType

from ..board.geometry import Bounds, Geometry
from ..board.graph import as_node
from ..errors import excerpt
from .canvas import Canvas

Highlight: TypeAlias = Iterable[Any] | Mapping[Any, ColorType]

_MOST_COORDS = 32


def checked_marks(
    board: Geometry, highlight: Any, coords: bool
) -> dict[Hashable, ColorType | None]:
    """Check both options, and give each highlighted node's colour, or None for the usual one."""
    if coords and board.grid is None:
        raise ValueError("coords needs a board with rows and columns, drawn without pos")
    if highlight is None:
        return {}
    if isinstance(highlight, Mapping):
        colors = dict(highlight)
    else:
        is_one = highlight in board.G or not isinstance(highlight, Iterable)
        colors = dict.fromkeys([highlight] if is_one else map(as_node, highlight))
    for node, color in colors.items():
        if node not in board.G:
            raise nx.NodeNotFound(f"{excerpt(node)} in highlight is not a node of the board")
        if color is not None and not is_color_like(color):
            raise ValueError(f"highlight[{excerpt(node)}] is {excerpt(color)}, not a colour")
    return colors


def label_coords(canvas: Canvas, board: Geometry, bounds: Bounds) -> Bounds:
    """Number the rows and columns outside the bounds, and return the bounds that this makes."""
    assert board.grid is not None
    longest = max(len(board.rows), len(board.cols))
    every = 1 if longest <= _MOST_COORDS else 5 * -(-longest // 100)
    size = max(0.2, min(0.035 * longest, 0.45 * every))
    rows, cols = ([n for n in numbers if n % every == 0] for numbers in (board.rows, board.cols))
    left, top = bounds.left - 0.3 * size, bounds.bottom + bounds.height + 0.7 * size
    style: dict[str, Any] = {
        "bold": False,
        "room": np.inf,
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
