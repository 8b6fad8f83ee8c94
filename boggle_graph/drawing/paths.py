"""A board with matches on it: the part that single pictures and galleries share."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from ..search import Match
from .arrows import draw_arrows
from .edges import TILE_SIZE_AMONG_EDGES, draw_edges
from .geometry import Bounds, Geometry, Points
from .lettering import Lettering
from .routes import route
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
        if len(matches) == 1 or len(board.index) > _MOST_PLAIN_TILES:
            _tint_paths(ax, tiles, board, matches, styles, theme)
        _draw_ghosts(ax, board, matches, theme, lettering, size)
    for arrows in draw_arrows(ax, board, matches, styles):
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
    styles: Sequence[PathStyle],
    theme: Theme,
) -> None:
    """Tint the tiles of each path, or grey those that paths share, and outline the first."""
    users = Counter(node for _, path in matches for node in path)
    faces = np.array(tiles.shapes.get_facecolor())
    outlines = np.array(tiles.shapes.get_edgecolor())
    for (_, path), style in zip(matches, styles, strict=True):
        for node in path:
            color = style.color if users[node] == 1 else theme.muted
            tint = blend(color, theme.background, 0.3 if theme.is_dark else 0.2)
            faces[board.index[node]] = to_rgba(tint)
        outlines[board.index[path[0]]] = to_rgba(style.color)
    tiles.shapes.set(facecolor=faces, edgecolor=outlines)
    ruler_of(ax).bind(tiles.shapes, "linewidth", (0.028 if board.grid else 0.02) * board.unit)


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
