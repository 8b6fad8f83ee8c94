"""The picture that colours each tile by a number."""

from functools import partial
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import Colormap, ListedColormap, Normalize
from matplotlib.text import Text

from ..board.graph import Graph
from ..layout.geometry import Geometry, Positions, geometry_of
from ..layout.texts import Labels
from ..messages import excerpt
from ..validation import check_choice
from .board_frame import check_coords, fonts_for, frame_board, picture_inches, size_notes
from .canvas import KEY_INCHES, Canvas, new_axes
from .colorbar import ColorbarKey
from .theme import Theme, ink_on
from .tiles import LETTER_SIZE, draw_tiles
from .values import Values, color_scale, counted_values, format_numbers, given_values

_LABELS = {
    "through": "matches through the tile",
    "start": "matches starting at the tile",
    "end": "matches ending at the tile",
}
_MOST_NUMBERED_ACROSS = 12
# The largest font size and width of a number under its letter, in distances between tiles.
_NUMBER_ROOM = {"square": (0.29, 0.8), "hexagon": (0.24, 0.62), "circle": (0.125, 0.38)}


def draw_heatmap(
    G: Graph,
    matches: Any,
    *,
    by: str = "through",
    cmap: str | Colormap | None = None,
    norm: str | Normalize | None = None,
    vmin: float | None = None,
    vmax: float | None = None,
    label: str | None = None,
    colorbar: bool = True,
    coords: bool = False,
    note: bool = True,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    ax: Axes | None = None,
) -> Axes:
    """Colour each tile by the number of matches that use it.

    Parameters
    ----------
    G : networkx graph
    matches : matches, or numbers
        Matches are taken as by `draw_matches`, but all of them are read. Numbers are a mapping
        or a pandas Series indexed by node, or a 2-D array of the board's shape. A node that is
        missing or NaN is left blank; one missing from a `Counter` counts as 0.
    by : {"through", "start", "end"}
        Whether a match counts once at every tile of its path, or only at the first or the last.
    cmap : str or Colormap, optional
        The default changes steadily in lightness, so it survives greyscale print.
    norm : str or matplotlib.colors.Normalize, optional
        How numbers map to colours, as in matplotlib: ``"log"``, or ``CenteredNorm()``, say. By
        default the scale is linear.
    vmin : float, optional
        The low end of the colour scale. A linear scale by default takes in 0 and every number.
    vmax : float, optional
        The high end of the colour scale.
    label : str, optional
        The colour bar's label. By default it says what was counted. It is drawn as typed; for a
        formula, use ``ax.collections[0].colorbar.set_label``.
    colorbar : bool
        Whether to draw the colour bar. Without it, the board takes its room.
    coords : bool
        Whether to number a grid's rows and columns, from 0 as in the node keys.
    note : bool
        Whether to say under the picture what it leaves out.
    pos : dict, optional
        The (x, y) of each node. By default `board_layout` places them.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles.
    labels : dict, str or True, optional
        What to write on the tiles instead, as for `draw_matches`.
    ax : matplotlib.axes.Axes, optional
        Where to draw, in place of any board that is there. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        Its first collection is the tiles, and that collection's `colorbar` is the key.

    Raises
    ------
    networkx.NodeNotFound
        If a path or a number is at a node that is not in `G`.
    ValueError
        If a number is not finite, or the scale does not suit the numbers.

    See Also
    --------
    draw_flow : The matches on each step between tiles.

    Notes
    -----
    Matches are counted as they come, in memory that does not grow with their number.
    Boards of up to 12 tiles on a side also show the numbers.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph(["rat"])
    >>> ax = draw_heatmap(G, find_matches(G, ["rat", "tar", "at"]))
    >>> ax.collections[0].get_array().tolist()
    [2.0, 3.0, 3.0]
    """
    check_choice("by", by, _LABELS)
    if label is not None and not isinstance(label, str):
        raise ValueError(f"label must be a string, not {excerpt(label)}")
    colormap = None if cmap is None else mpl.colormaps.get_cmap(cmap)
    board = geometry_of(G, pos, letter_attr, labels)
    check_coords(board, coords)
    values = given_values(G, matches)
    is_count = values is None
    if values is None:
        values = counted_values(G, matches, by)
    if label is None:
        label = _LABELS[by] if is_count else ""
    scale = color_scale(values, norm, vmin, vmax)
    notes = size_notes(board)
    if is_count and not values.any():
        notes.append("No matches.")
    if np.isnan(values).any():
        notes.append("Blank tiles have no value.")
    if np.ma.is_masked(scale(values[~np.isnan(values)])):
        notes.append("Blank tiles with a number lie off this scale.")
    notes = notes if note else []

    fonts = fonts_for(board, [label])
    if ax is None:
        inches = picture_inches(board, board.bounds(), fonts)
        ax = new_axes(inches, key=KEY_INCHES if colorbar else 0, note=bool(notes))
    canvas = Canvas(ax, fonts)
    theme = canvas.theme
    tiles = draw_tiles(canvas, board, letter_size=LETTER_SIZE if board.grid else 0.25)
    colormap = (colormap or _default_colormap(theme)).with_extremes(bad=theme.background)
    tiles.shapes.set(norm=scale, array=np.ma.masked_invalid(values), cmap=colormap)
    if tiles.letters:
        is_blank = np.ma.getmaskarray(scale(np.ma.masked_invalid(values)))
        tiles.shapes.set_edgecolor([theme.line if blank else "none" for blank in is_blank])
        numbers = _write_numbers(canvas, board, tiles.letters, values)
        recolor = partial(_keep_readable, [tiles.letters, numbers], theme)
        recolor(tiles.shapes)
        tiles.shapes.callbacks.connect("changed", recolor)
    is_integral = bool((np.nan_to_num([*values, scale.vmin, scale.vmax]) % 1 == 0).all())
    key = ColorbarKey(canvas, tiles.shapes, label, is_integral) if colorbar else None
    frame_board(canvas, board, board.bounds(tiles.edges), notes, key=key, coords=coords)
    return ax


def _write_numbers(
    canvas: Canvas, board: Geometry, letters: list[Text], values: Values
) -> list[Text]:
    """Move the letters up and put the numbers under them, if they would be large enough to read."""
    bounds = board.bounds()
    if max(bounds.width, bounds.height) / board.unit >= _MOST_NUMBERED_ACROSS + 1:
        return []
    lengths = (0.1, 0.265, 0.165) if board.grid else (0.065, 0.145, 0.105)
    rise, drop, size = np.multiply(lengths, board.unit)
    if not any(board.letters):  # The number has the tile to itself.
        drop, size = 0, 1.4 * size
    for letter, y in zip(letters, board.centres[:, 1], strict=True):
        letter.set_y(y + rise)
    numbers = format_numbers(values)
    # All have one size. On a small board they take more of the tile, to stay readable.
    most_size, most_width = _NUMBER_ROOM[board.shape]
    widest = max([1, *(canvas.fonts.width(number, bold=False) for number in numbers)])
    most = min(most_size, most_width / widest) * board.unit
    places = board.centres - [0, drop]
    return canvas.add_texts(
        numbers, places, min(size, most), most=most, gid="value", bold=False, max_width=np.inf
    )


def _default_colormap(theme: Theme) -> Colormap:
    """Small numbers get colours near the background, and large ones stand out from it."""
    name, ends = ("inferno", (0.13, 0.94)) if theme.is_dark else ("YlGnBu", (0.04, 0.95))
    return ListedColormap(mpl.colormaps[name](np.linspace(*ends, 256)))


def _keep_readable(rows_of_text: list[list[Text]], theme: Theme, shapes: PathCollection) -> None:
    """Choose dark or light text for each tile, again whenever the colours are changed."""
    colors = shapes.to_rgba(np.ma.asarray(shapes.get_array()))
    for texts in rows_of_text:
        for text, color in zip(texts, colors, strict=False):
            text.set_color(ink_on(tuple(color)) if color[3] else theme.muted)
