"""A board with matches on it: the part that single pictures and galleries share."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from matplotlib.colors import to_rgba

from ..layout.geometry import Bounds, Geometry, Points
from ..search import Match
from ..search.matches import word_text
from .arrows import lay_out_arrows
from .canvas import STATION_LAYER, Canvas
from .fonts import LONGEST_LABEL
from .path_line import RIM_SHARE, Nodes, PathLine
from .ribbons import RING_WIDTH, is_word_search, lay_out_ribbons
from .theme import PathStyle, Theme, blend
from .tiles import (
    LETTER_SIZE,
    NAME_SIZE,
    TileColors,
    Tiles,
    draw_ghosts,
    draw_tiles,
    ghost_corners,
    round_outlines,
)
from .transit import lay_out_lines

LAYOUTS = {"arrows": lay_out_arrows, "lines": lay_out_lines, "ribbon": lay_out_ribbons}
# Among more tiles than this, thin arrows alone are hard to find.
_MOST_PLAIN_TILES = 64
_MOST_LABEL_LINES, _MOST_LINES_IF_ALIKE = 4, 10
_UNUSED_INK, _UNUSED_NAME_INK = 0.48, 0.75  # The strength of a text that no path uses.
# The radius kept clear around a letter: alone, with step numbers, on a ribbon. Tiles are 1 apart.
_LETTER_RADIUS, _STEP_RADIUS, _RIBBON_RADIUS = 0.245, 0.29, 0.31
_STATION_RIM, _END_RIM = 0.016, 0.036
# Step numbers: how far the letter moves up, how far down they lie, and their size, in units.
_LETTER_RISE, _NUMBER_DROP, _NUMBER_SIZE = 0.085, 0.155, 0.17
_DIGIT_WIDTH, _NUMBER_GAP = 0.7, 0.3  # In font sizes.
_NUMBERS_WIDTH = 1.3  # Of all those on a tile, in radii.

Owners: TypeAlias = dict[Any, PathLine | None]
"""For each tile that paths use, the line of its one path, or None if it has several."""


def steps_of(matches: Iterable[Match]) -> list[tuple[Hashable, Hashable]]:
    return [step for _, path in matches for step in pairwise(path)]


def word_label(match: Match, most_lines: int = _MOST_LABEL_LINES) -> str:
    """Its word, for a legend or a title. A long tuple goes on a few lines, broken between nodes."""
    word, path = match
    if isinstance(word, str):
        return word
    parts, joint = [word_text((label,)) for label in word], "–"
    if len(word) == 2 * len(path) - 1:  # It goes node, edge, node.
        steps = zip(parts[1::2], parts[2::2], strict=True)
        parts, joint = [parts[0], *(f"–{edge}→ {node}" for edge, node in steps)], " "
    lines = parts[:1]
    for part in parts[1:]:
        if len(longer := lines[-1] + joint + part) < LONGEST_LABEL:
            lines[-1] = longer
        else:  # An edge and its node may need a line each.
            lines += part.replace("→ ", "→\n" if len(part) > LONGEST_LABEL else "→ ").split("\n")
    if len(lines) > most_lines:
        lines[most_lines - 2 : -1] = ["…"]
    return f"{joint.strip()}\n".join(lines)


def legend_labels(matches: Sequence[Match]) -> list[str]:
    """Each match's label, on more lines if some tuples would read alike without their middles."""
    short = list(map(word_label, matches))
    long = [word_label(match, _MOST_LINES_IF_ALIKE) for match in matches]
    return long if len(set(long)) > len(set(short)) else short


def add_paths(
    canvas: Canvas,
    board: Geometry,
    matches: Sequence[Match],
    looks: Sequence[PathStyle],
    *,
    style: str = "auto",
    edges: bool = False,
    steps: bool = False,
    letter_size: float = LETTER_SIZE,
    highlight: TileColors | None = None,
) -> tuple[list[PathLine], Bounds]:
    """Draw the board and the matches. Returns their lines, and the rectangle that all covers."""
    paths, highlight = [path for _, path in matches], highlight or {}
    style = _automatic_style(board, paths) if style == "auto" else style
    tiles = draw_tiles(canvas, board, edges=edges, letter_size=letter_size, highlight=highlight)
    radius = _clear_radius(board, style, steps)
    shapes, pen = LAYOUTS[style](board, paths, radius)
    lines = [PathLine(canvas, pen, look, number) for number, look in enumerate(looks)]
    for line, shape, label in zip(lines, shapes, legend_labels(matches), strict=True):
        line.place(shape)
        line.set_label(label)
        if highlight and style == "arrows":
            line.add_casing()

    if paths and board.is_legible:
        owners = _owners(paths, lines)
        # On a grid, lines and ribbons come between a letter and its tile.
        covers_tiles = board.grid is not None and style != "arrows"
        for node, letter in zip(board.index, tiles.letters, strict=True):
            if node not in owners and node not in highlight:
                ink = _UNUSED_NAME_INK if board.pills else _UNUSED_INK
                letter.set_color(blend(canvas.theme.ink, canvas.theme.tile, ink))
                if board.pills:  # Names are small, so they fade by their weight instead.
                    letter.set_fontweight("normal")
            elif node in owners and covers_tiles:
                letter.set_color(canvas.theme.ink)
        if style == "arrows" and (len(paths) == 1 or len(board.index) > _MOST_PLAIN_TILES):
            _tint_tiles(canvas, board, tiles, paths, lines, highlight)
        elif style == "lines" or (style == "ribbon" and not is_word_search(board, paths)):
            ends = _owners([path[-1:] for path in paths], lines)
            _draw_stations(canvas, board, tiles, owners, ends, radius, style == "ribbon", highlight)
        if steps:
            behind = {} if covers_tiles else highlight
            _number_steps(canvas, board, tiles, paths, lines, radius, behind)
        draw_ghosts(canvas, board, steps_of(matches), tiles)

    covered = [*tiles.edges, *ghost_corners(board, steps_of(matches))]
    if board.grid is None:  # Curves and rings may reach beyond the outer tiles.
        margin = 0.03 * board.unit + pen.width / 2
        drawn = [line for shape in shapes for line in (*shape.strokes, *shape.start)]
        covered += [line + side * margin for line in drawn for side in (-1, 1)]
    return lines, board.bounds(covered)


def _automatic_style(board: Geometry, paths: Sequence[Nodes]) -> str:
    if len(paths) < 2 and not board.pills:
        return "arrows"
    nodes = [node for path in paths for node in path]
    # A ribbon's word can be read along it, but between names only the legend tells paths apart.
    return "ribbon" if len(set(nodes)) == len(nodes) and not board.pills else "lines"


def _clear_radius(board: Geometry, style: str, steps: bool) -> float:
    """How far from the centre of a tile, in units, paths stay to leave its text clear."""
    if board.grid is None:
        return board.radius
    if style == "ribbon":
        return _RIBBON_RADIUS
    return _STEP_RADIUS if steps else _LETTER_RADIUS


def _owners(paths: Sequence[Nodes], lines: Sequence[PathLine]) -> Owners:
    owners: Owners = {}
    for path, line in zip(paths, lines, strict=True):
        owners |= {node: None if node in owners else line for node in path}
    return owners


def _tint_tiles(
    canvas: Canvas,
    board: Geometry,
    tiles: Tiles,
    paths: Sequence[Nodes],
    lines: Sequence[PathLine],
    highlight: TileColors,
) -> None:
    """Tint the tiles of each path with its colour, and outline its first."""
    owners = _owners(paths, lines)
    plain = {board.index[node]: line for node, line in owners.items() if node not in highlight}
    _tint(canvas, tiles.shapes, "facecolor", plain, canvas.theme.tint)
    firsts: Owners = {board.index[path[0]]: line for path, line in zip(paths, lines, strict=True)}
    _tint(canvas, tiles.shapes, "edgecolor", firsts, 1)
    canvas.styler.scale(tiles.shapes, "linewidth", 0.028 * board.unit, least=0.6)


def _draw_stations(
    canvas: Canvas,
    board: Geometry,
    tiles: Tiles,
    owners: Owners,
    ends: Owners,
    radius: float,
    is_ribbon: bool,
    highlight: TileColors,
) -> None:
    """Put a disc between each used letter and its paths. On a ribbon it has the band's colour."""
    theme, centres = canvas.theme, np.array(list(map(board.centre, owners)))
    # On a graph with no grid a disc hides its tile, so it takes over the tile's highlight.
    kept = {node for node in owners if node in highlight and board.grid is None}
    tile_colors = tiles.shapes.get_facecolor()
    faces = [
        tile_colors[board.index[node]] if node in kept else theme.background for node in owners
    ]
    discs = canvas.add_shapes(round_outlines(board, owners, radius), centres, facecolor=faces)
    discs.set(gid="stations", zorder=STATION_LAYER, edgecolor="none" if is_ribbon else theme.ink)
    plain = {at: line for at, (node, line) in enumerate(owners.items()) if node not in kept}
    rim: Any = _STATION_RIM
    if board.pills and not is_ribbon:  # Arrowheads are small beside names, so the ends stand out.
        last = {at: ends[node] for at, node in enumerate(owners) if node in ends and at in plain}
        _tint(canvas, discs, "facecolor", last, theme.tint)
        rim = np.array([_END_RIM if node in ends else rim for node in owners])
    canvas.styler.scale(discs, "linewidth", rim * board.unit, least=0.4)
    if is_ribbon:
        _tint(canvas, discs, "facecolor", plain, theme.band_opacity)
        # The discs' rims lie behind the bands, so that only the outline of the whole shows.
        outline = round_outlines(board, owners, radius + RIM_SHARE * RING_WIDTH)
        rims = canvas.add_shapes(outline, centres, facecolor=faces, linewidth=0, gid="station-rims")
        _tint(canvas, rims, "facecolor", dict(enumerate(owners.values())), 1)


def _tint(canvas: Canvas, shapes: Any, name: str, owners: Owners, share: float) -> None:
    """Keep the shapes with these numbers at a share of their path's colour, or else of grey."""
    plain = getattr(shapes, f"get_{name}")()
    canvas.styler.follow(shapes, name, partial(_tinted, plain, owners, share, canvas.theme))


def _tinted(plain: Any, owners: Owners, share: float, theme: Theme) -> Points:
    colors = np.array(plain)
    for at, line in owners.items():
        if line is None or line.is_shown():
            color = line.get_color() if line else theme.muted
            colors[at] = to_rgba(blend(color, theme.background, share))
    return colors


def _number_steps(
    canvas: Canvas,
    board: Geometry,
    tiles: Tiles,
    paths: Sequence[Nodes],
    lines: list[PathLine],
    radius: float,
    highlight: TileColors,
) -> None:
    """Write each tile's places in its paths under its letter, where no line ever comes."""
    visits: defaultdict[Hashable, dict[int, list[PathLine]]] = defaultdict(dict)
    for path, line in zip(paths, lines, strict=True):
        for number, node in enumerate(path, 1):
            visits[node].setdefault(number, []).append(line)
    rise, drop, largest = _LETTER_RISE, _NUMBER_DROP, _NUMBER_SIZE
    if board.pills:  # They have a line of text to spare.
        rise, drop, largest = NAME_SIZE / 2, radius - 1.2 * NAME_SIZE, NAME_SIZE
    for node, numbers in visits.items():
        letter, (x, y) = tiles.letters[board.index[node]], board.centre(node)
        letter.set_y(y + rise * board.unit)
        widths = np.array([_DIGIT_WIDTH * len(str(number)) + _NUMBER_GAP for number in numbers])
        width = _NUMBERS_WIDTH * radius + 2 * board.spines[board.index[node]]
        size = min(largest, width / widths.sum()) * board.unit
        across = (widths.cumsum() - widths / 2 - widths.sum() / 2) * size
        places = np.array([(x + shift, y - drop * board.unit) for shift in across])
        labels = list(map(str, numbers))
        texts = canvas.add_texts(
            labels, places, size, gid="step", max_width=3, color=letter.get_color()
        )
        for text, (line, *others) in zip(texts, numbers.values(), strict=True):
            if len(numbers) > 1 and not others and node not in highlight:
                canvas.styler.follow(text, "color", line.get_color)
