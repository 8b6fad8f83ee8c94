"""A board with matches on it: the part that single pictures and galleries share."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from ..board.geometry import Bounds, Geometry, Points
from ..board.routes import route
from ..search import Match
from .arrows import draw_arrows
from .edges import TILE_SIZE_AMONG_EDGES, draw_edges
from .following import Follower
from .lettering import Lettering
from .scaling import ruler_of
from .theme import PathStyle, Theme, blend
from .tiles import LETTER_SIZE, Tiles, draw_tiles, stamp, tile_outline, write

# Among more tiles than this, thin arrows alone are hard to find.
_MOST_PLAIN_TILES = 64


def draw_paths(
    ax: Axes,
    board: Geometry,
    matches: Sequence[Match],
    styles: Sequence[PathStyle],
    theme: Theme,
    lettering: Lettering,
    *,
    edges: bool,
) -> Bounds:
    """Draw the board and the matches, and return the rectangle that they cover."""
    edges = edges and board.is_legible
    lines = draw_edges(ax, board, theme) if edges else []
    size = TILE_SIZE_AMONG_EDGES if edges else 1.0
    tiles = draw_tiles(ax, board, theme, lettering, size=size)
    if matches and board.is_legible:
        _fade_unused(tiles, board, matches, theme)
        _draw_ghosts(ax, board, matches, theme, lettering, size)
    drawn = draw_arrows(ax, board, matches, styles)
    if matches and board.is_legible and (len(matches) == 1 or len(board.index) > _MOST_PLAIN_TILES):
        _tint_paths(ax, tiles, board, matches, [arrows.line for arrows in drawn], theme)
    for arrows in drawn:
        points = np.asarray(arrows.line.get_xydata())
        points = points[~np.isnan(points[:, 0])]
        lines += [points - 0.1 * board.unit, points + 0.1 * board.unit]
    return board.bounds([*lines, *ghost_corners(board, matches)])


def ghost_corners(board: Geometry, matches: Sequence[Match]) -> list[Points]:
    """The corners of the room that steps across the seam need outside the board."""
    return [np.add(centre, [[-0.56], [0.56]]) for centre in _ghosts(board, matches)]


def _fade_unused(tiles: Tiles, board: Geometry, matches: Sequence[Match], theme: Theme) -> None:
    used = {node for _, path in matches for node in path}
    for node, letter in zip(board.index, tiles.letters, strict=True):
        if node not in used:
            letter.set_color(blend(theme.ink, theme.tile, 0.48))


def _tint_paths(
    ax: Axes,
    tiles: Tiles,
    board: Geometry,
    matches: Sequence[Match],
    lines: Sequence[Line2D],
    theme: Theme,
) -> None:
    """Tint the tiles of each path, or grey those that paths share, and outline the first."""
    users = Counter(node for _, path in matches for node in path)
    tinted: dict[int, Line2D | None] = {}
    outlined: dict[int, Line2D | None] = {}
    for (_, path), line in zip(matches, lines, strict=True):
        tinted |= {board.index[node]: line if users[node] == 1 else None for node in path}
        outlined[board.index[path[0]]] = line
    shapes, follower, share = tiles.shapes, Follower(ax), 0.3 if theme.is_dark else 0.2
    faces = partial(_recolored, shapes.get_facecolor(), tinted, share, theme)
    outlines = partial(_recolored, shapes.get_edgecolor(), outlined, 1, theme)
    follower.follow(shapes, "facecolor", faces)
    follower.follow(shapes, "edgecolor", outlines)
    ruler_of(ax).bind(shapes, "linewidth", (0.028 if board.grid else 0.02) * board.unit)


def _recolored(plain: Any, lines: dict[int, Line2D | None], share: float, theme: Theme) -> Points:
    """The tiles' colours, with a share of its line's for each tile that has one."""
    colors = np.array(plain)
    for tile, line in lines.items():
        color = line.get_color() if line else theme.muted
        colors[tile] = to_rgba(blend(color, theme.background, share))
    return colors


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


def _draw_ghosts(
    ax: Axes,
    board: Geometry,
    matches: Sequence[Match],
    theme: Theme,
    lettering: Lettering,
    size: float,
) -> None:
    """Repeat, faintly, the tiles that a path reaches across the seam."""
    if ghosts := _ghosts(board, matches):
        centres = np.array(list(ghosts))
        shapes = stamp(ax, tile_outline(board, size), centres, gid="ghosts", linestyle=(0, (3, 3)))
        shapes.set(facecolor="none", edgecolor=theme.line)
        ruler_of(ax).bind(shapes, "linewidth", 0.016, least=0.3)
        letters = [board.letters[board.index[node]] for node in ghosts.values()]
        write(ax, letters, centres, LETTER_SIZE, lettering, theme.muted, gid="ghost", bold=False)
