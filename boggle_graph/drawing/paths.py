"""A board with matches on it: the part that single pictures and galleries share."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from ..board.geometry import Bounds, Geometry, Points
from ..board.routes import route
from ..search import Match
from .arrows import Nodes, PathLine, lay_out_arrows
from .canvas import Canvas
from .theme import PathStyle, Theme, blend
from .tiles import LETTER_SIZE, Tiles, draw_tiles

# Among more tiles than this, thin arrows alone are hard to find.
_MOST_PLAIN_TILES = 64


def draw_paths(
    canvas: Canvas,
    board: Geometry,
    matches: Sequence[Match],
    styles: Sequence[PathStyle],
    edges: bool,
) -> tuple[list[PathLine], Bounds]:
    """Draw the board and the matches. Returns their lines, and the rectangle that all covers."""
    tiles = draw_tiles(canvas, board, edges=edges or board.grid is None)
    paths = [path for _, path in matches]
    arrows, weight = lay_out_arrows(board, paths)
    lines = [PathLine(canvas, board, style, weight) for style in styles]
    for number, (line, (word, _)) in enumerate(zip(lines, matches, strict=True)):
        line.place(arrows[number])
        line.set(label=word, gid=f"path-{number}")
        line.heads.set_gid(f"arrowheads-{number}")
    if paths and board.is_legible:
        used = {node for path in paths for node in path}
        for node, letter in zip(board.index, tiles.letters, strict=True):
            if node not in used:
                letter.set_color(blend(canvas.theme.ink, canvas.theme.tile, 0.48))
        _draw_ghosts(canvas, board, matches, tiles)
        if len(paths) == 1 or len(board.index) > _MOST_PLAIN_TILES:
            _tint_tiles(canvas, board, tiles, paths, lines)
    margins = -0.1 * board.unit, 0.1 * board.unit
    around = [shaft + margin for shafts, _ in arrows for shaft in shafts for margin in margins]
    return lines, board.bounds([*tiles.edges, *around, *ghost_corners(board, matches)])


def _tint_tiles(
    canvas: Canvas, board: Geometry, tiles: Tiles, paths: Sequence[Nodes], lines: list[PathLine]
) -> None:
    """Tint the tiles of each path, or grey those that paths share, and outline the first."""
    users = Counter(node for path in paths for node in path)
    tinted: dict[int, Line2D | None] = {}
    outlined: dict[int, Line2D | None] = {}
    for path, line in zip(paths, lines, strict=True):
        tinted |= {board.index[node]: line if users[node] == 1 else None for node in path}
        outlined[board.index[path[0]]] = line
    shapes, theme = tiles.shapes, canvas.theme
    faces = partial(_recolored, shapes.get_facecolor(), tinted, theme.tint, theme)
    outlines = partial(_recolored, shapes.get_edgecolor(), outlined, 1, theme)
    canvas.styler.follow(shapes, "facecolor", faces)
    canvas.styler.follow(shapes, "edgecolor", outlines)
    canvas.styler.scale(shapes, "linewidth", (0.028 if board.grid else 0.02) * board.unit)


def _recolored(plain: Any, lines: dict[int, Line2D | None], share: float, theme: Theme) -> Points:
    """The tiles' colours, with a share of its line's for each tile that has one."""
    colors = np.array(plain)
    for tile, line in lines.items():
        color = line.get_color() if line else theme.muted
        colors[tile] = to_rgba(blend(color, theme.background, share))
    return colors


def ghost_corners(board: Geometry, matches: Sequence[Match]) -> list[Points]:
    """The corners of the room that steps across the seam need outside the board."""
    return [np.add(centre, [[-0.56], [0.56]]) for centre in _ghosts(board, matches)]


def _ghosts(board: Geometry, matches: Sequence[Match]) -> dict[tuple[float, float], Hashable]:
    """The places just outside a torus where a step across the seam ends or starts."""
    ghosts: dict[tuple[float, float], Hashable] = {}
    for _, path in matches if board.wraps else ():
        for start, end in pairwise(path):
            lines = route(board, start, end, swerve=False)
            if len(lines) == 2:
                for (x, y), node in ((lines[0][-1], end), (lines[1][0], start)):
                    ghosts[round(x, 6), round(y, 6)] = node
    return ghosts


def _draw_ghosts(canvas: Canvas, board: Geometry, matches: Sequence[Match], tiles: Tiles) -> None:
    """Repeat, faintly, the tiles that a path reaches across the seam."""
    if ghosts := _ghosts(board, matches):
        centres, theme = np.array(list(ghosts)), canvas.theme
        shapes = canvas.stamp(tiles.shapes.get_paths()[0], centres, gid="ghosts")
        shapes.set(facecolor="none", edgecolor=theme.line, linestyle=(0, (3, 3)))
        canvas.styler.scale(shapes, "linewidth", 0.016, least=0.3)
        letters = [board.letters[board.index[node]] for node in ghosts.values()]
        canvas.write(letters, centres, LETTER_SIZE, gid="ghost", bold=False, color=theme.muted)
