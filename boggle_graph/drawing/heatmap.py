"""The picture that colours each tile by a number."""

from collections import Counter
from collections.abc import Hashable, Mapping
from functools import partial
from numbers import Real
from typing import Any

import matplotlib as mpl
import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import Colormap, ListedColormap
from matplotlib.text import Text
from numpy.typing import NDArray

from ..board import Graph
from ..errors import check_choice, excerpt
from .board import lettering_for, size_notes, stretch_of
from .edges import draw_edges
from .frame import check_axes, clear_board, frame, new_axes, picture_inches
from .geometry import Geometry, Positions, geometry_of
from .inputs import all_matches, is_record
from .keys import ColorbarKey
from .lettering import Lettering
from .theme import Theme, ink_on, theme_of
from .tiles import draw_tiles, write

Values = NDArray[np.float64]

_LABELS = {"through": "matches through the tile", "start": "matches starting at the tile"}
_MOST_NUMBERED_ACROSS = 12


def draw_heatmap(
    G: Graph,
    matches: Any,
    *,
    by: str = "through",
    cmap: str | Colormap | None = None,
    pos: Positions | None = None,
    letter_attr: str = "letter",
    ax: Axes | None = None,
) -> Axes:
    """Colour each tile by the number of matches that use it.

    Parameters
    ----------
    G : networkx graph
    matches : matches, or mapping from node to number
        Matches are taken as by `draw_matches`, but all of them are read. A mapping gives the
        numbers directly. A node that it lacks is left blank, or counts as 0 in a `Counter`.
    by : {"through", "start"}
        Whether a match counts at every tile of its path, or only at the first.
    cmap : str or Colormap, optional
        The default changes steadily in lightness, so it survives greyscale print.
    pos, letter_attr, ax
        As for `draw_board`.

    Returns
    -------
    matplotlib.axes.Axes
        Its first collection is the tiles, and that collection's `colorbar` is the key.

    Notes
    -----
    Matches are counted as they come, in memory that does not grow with their number.
    Boards of up to 12 tiles on a side also show the numbers.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph(["rat"])
    >>> ax = draw_heatmap(G, find_matches(G, ["rat", "tar", "at"]))
    >>> ax.collections[0].get_array().tolist()
    [2.0, 3.0, 3.0]
    >>> plt.close(ax.figure)
    """
    check_axes(ax)
    check_choice("by", by, _LABELS)
    colormap = None if cmap is None else mpl.colormaps.get_cmap(cmap)
    board = geometry_of(G, pos, letter_attr)
    if isinstance(matches, Mapping) and not is_record(matches):
        values, label = _given_values(G, matches), ""
    else:
        values, label = _given_values(G, _count(G, matches, by)), _LABELS[by]
    lettering = lettering_for(board)
    notes = size_notes(board, edges=board.grid is None)
    if label and not values.any():
        notes.append("No matches.")
    if np.isnan(values).any():
        notes.append("Blank tiles have no value.")

    ax = ax or new_axes(picture_inches(board.bounds(), board.unit), key=True, note=bool(notes))
    clear_board(ax)
    theme = theme_of(ax)
    tiles = _draw_colored_tiles(ax, board, values, colormap, theme, lettering)
    lines = draw_edges(ax, board, theme) if board.grid is None and board.is_legible else []
    key = ColorbarKey(tiles, label, whole_numbers=bool((np.nan_to_num(values) % 1 == 0).all()))
    frame(ax, board.bounds(lines), theme, key=key, notes=notes, stretch=stretch_of(board))
    return ax


def _count(G: Graph, matches: Any, by: str) -> Counter[Hashable]:
    paths = (path if by == "through" else path[:1] for _, path in all_matches(G, matches))
    return Counter(node for path in paths for node in path)


def _given_values(G: Graph, numbers: Mapping[Any, Any]) -> Values:
    for node, number in numbers.items():
        if node not in G:
            raise nx.NodeNotFound(
                f"{excerpt(node)} is not a node of the board; "
                "give matches, or a mapping from node to number"
            )
        if not isinstance(number, Real | np.bool_) or np.isinf(float(number)):
            raise ValueError(f"node {excerpt(node)} has {excerpt(number)}, not a finite number")
    absent = 0 if isinstance(numbers, Counter) else np.nan
    return np.array([numbers.get(node, absent) for node in G], dtype=float)


def _draw_colored_tiles(
    ax: Axes,
    board: Geometry,
    values: Values,
    colormap: Colormap | None,
    theme: Theme,
    lettering: Lettering,
) -> PathCollection:
    tiles = draw_tiles(ax, board, theme, lettering, letter_size=0.38 if board.grid else 0.25)
    known = values[~np.isnan(values)]
    low, high = known.min(initial=0), known.max(initial=0)
    tiles.shapes.set(array=np.ma.masked_invalid(values), clim=(low, high if high > low else 1))
    tiles.shapes.set_cmap(
        (colormap or _default_colormap(theme)).with_extremes(bad=theme.background)
    )
    if tiles.letters:
        tiles.shapes.set_edgecolor([theme.line if np.isnan(v) else "none" for v in values])
        numbers = _write_numbers(ax, board, tiles.letters, values, theme, lettering)
        recolor = partial(_keep_readable, [tiles.letters, numbers], theme)
        recolor(tiles.shapes)
        tiles.shapes.callbacks.connect("changed", recolor)
    return tiles.shapes


def _write_numbers(
    ax: Axes,
    board: Geometry,
    letters: list[Text],
    values: Values,
    theme: Theme,
    lettering: Lettering,
) -> list[Text]:
    """Move the letters up and put the numbers under them, if they would be large enough to read."""
    bounds = board.bounds()
    if max(bounds.width, bounds.height) / board.unit >= _MOST_NUMBERED_ACROSS + 1:
        return []
    lengths = (0.1, 0.265, 0.165) if board.grid else (0.065, 0.145, 0.105)
    rise, drop, size = np.multiply(lengths, board.unit)
    for letter, y in zip(letters, board.centres[:, 1], strict=True):
        letter.set_y(y + rise)
    numbers, below = list(map(_written, values)), board.centres - [0, drop]
    return write(ax, numbers, below, size, lettering, theme.ink, gid="value", bold=False, room=3.6)


def _default_colormap(theme: Theme) -> Colormap:
    """The more, the further from the background."""
    name, ends = ("inferno", (0.13, 0.94)) if theme.is_dark else ("YlGnBu", (0.04, 0.95))
    return ListedColormap(mpl.colormaps[name](np.linspace(*ends, 256)))


def _written(value: float) -> str:
    if np.isnan(value):
        return ""
    return f"{value:,.0f}" if value % 1 == 0 or abs(value) >= 1000 else f"{value:.3g}"


def _keep_readable(rows_of_text: list[list[Text]], theme: Theme, shapes: PathCollection) -> None:
    """Choose dark or light text for each tile, again whenever the colours are changed."""
    colors = shapes.to_rgba(np.ma.asarray(shapes.get_array()))
    for texts in rows_of_text:
        for text, color in zip(texts, colors, strict=False):
            text.set_color(ink_on(tuple(color)) if color[3] else theme.muted)
