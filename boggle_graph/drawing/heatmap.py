"""The picture that colours each tile by a number, with its colour scale and its colour bar."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import partial
from numbers import Real
from typing import Any

import matplotlib as mpl
import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Colormap, ListedColormap, LogNorm, Normalize
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..board.graph import Graph
from ..board.grid import grid_of
from ..errors import InputError
from ..layout.curves import Lengths, size_of
from ..layout.geometry import Positions
from ..layout.texts import Labels
from ..messages import excerpt
from ..search.matches import is_record
from ..search.tables.given import matches_by
from ..validation import check_choice
from .board import BoardPicture
from .frame import KEY_HEIGHT
from .theme import Theme, ink_on, small_font
from .views import LETTER_SIZE, Views

_LABELS = {
    "through": "matches through the tile",
    "start": "matches starting at the tile",
    "end": "matches ending at the tile",
}
_MOST_NUMBERED_ACROSS = 12
# Each tile shape has five lengths, measured in tiles. They are how far the letter moves up, how far
# the number lies below the centre, and the number's usual font size, largest font size and largest
# width.
_NUMBER_PLACES = {
    "square": (0.1, 0.265, 0.165, 0.29, 0.8),
    "hexagon": (0.1, 0.265, 0.165, 0.24, 0.62),
    "circle": (0.065, 0.145, 0.105, 0.125, 0.38),
    "pill": (0.11, 0.14, 0.2, 0.22, 0.6),
}
_MOST_DECIMALS = 5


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
        The colour bar's label. By default it says what was counted, or is the name of a Series, or
        "value". It is drawn as typed; for a formula,
        use ``ax.collections[0].colorbar.set_label``.
    colorbar : bool
        Whether to draw the colour bar. Without it, the board takes its room.
    coords, note, pos, letter_attr, labels, ax
        As for `draw_board`.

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
    if not isinstance(label, str | None):
        raise ValueError(f"label must be a string, not {excerpt(label)}")
    colormap = None if cmap is None else mpl.colormaps.get_cmap(cmap)
    views = Views(G, pos, letter_attr, labels, has_numbers=True)
    numbers = _given_numbers(G, matches)
    if is_counted := numbers is None:
        [numbers] = matches_by(G, matches, "node" if by == "through" else by)
    absent = 0 if isinstance(numbers, Counter) else np.nan
    values = np.array([numbers.get(node, absent) for node in G], dtype=float)
    known = values[~np.isnan(values)]
    scale = _color_scale(known, norm, vmin, vmax)

    board = views.whole()
    size = LETTER_SIZE if board.grid else 0.25
    picture = BoardPicture(board, views.fonts, ax, coords=coords, letter_size=size)
    tiles, theme = picture.tiles, picture.theme
    # By default, small numbers get colours near the background, and large ones stand out from it.
    name, ends = ("inferno", (0.13, 0.94)) if theme.is_dark else ("YlGnBu", (0.04, 0.95))
    colormap = colormap or ListedColormap(mpl.colormaps[name](np.linspace(*ends, 256)))
    tiles.set(norm=scale, array=values, cmap=colormap.with_extremes(bad=theme.background))
    is_blank = np.ma.getmaskarray(scale(tiles.get_array()))
    if is_counted and not numbers:
        picture.notes.append("No matches.")
    if missing := len(values) - len(known):
        picture.notes.append("Blank tiles have no value.")
    if is_blank.sum() > missing:
        picture.notes.append("Blank tiles with a number lie off this scale.")
    if picture.letters:
        tiles.set_edgecolor([theme.line if blank else "none" for blank in is_blank])
        texts = [list(picture.letters.values()), _write_numbers(picture, values)]
        _keep_readable(texts, theme, tiles)
        tiles.callbacks.connect("changed", partial(_keep_readable, texts, theme))
    if label is None:
        label = _LABELS[by] if is_counted else str(getattr(matches, "name", None) or "value")
    return picture.finish(note, _ColorBar(picture, label, known) if colorbar else None)


def _write_numbers(picture: BoardPicture, values: Lengths) -> list[Text]:
    """Move the letters up and write the numbers under them, unless the board is too large."""
    board, whole = picture.board, size_of(picture.board.corners())
    if max(whole.real, whole.imag) >= _MOST_NUMBERED_ACROSS + 1 and not board.has_pills:
        return []
    rise, drop, size, most, width = _NUMBER_PLACES["pill" if board.has_pills else board.shape]
    if board.has_pills:
        drop, width = board.radius - 0.24, width + 2 * board.spines.min()
    if not any(board.letters):
        # The tiles have no letters, so centre the numbers and make them larger.
        drop, size = 0, 1.4 * size
    for letter, centre in zip(picture.letters.values(), board.centres, strict=True):
        letter.set_y((centre.imag + rise) * board.unit)
    # All the numbers have the same font size. When the board is drawn small, they may fill more of
    # the tile so that they stay readable.
    numbers = _format_numbers(values)
    most = min(most, width / picture.fonts.widest(numbers))
    size = min(size, most)
    return [
        picture.add_text(number, centre - 1j * drop, "value", size, leeway=most / size)
        for number, centre in zip(numbers, board.centres, strict=True)
    ]


def _keep_readable(rows_of_text: list[list[Text]], theme: Theme, tiles: Any) -> None:
    """Choose dark or light text for each tile. It is called again whenever the colours change."""
    for texts in rows_of_text:
        for text, color in zip(texts, tiles.to_rgba(tiles.get_array()), strict=False):
            text.set_color(ink_on(color) if color[3] else theme.muted)


class _ColorBar:
    """A matplotlib colour bar in inset axes. See `frame.Key` for how it is measured and placed."""

    def __init__(self, picture: BoardPicture, label: str, values: Lengths) -> None:
        self._picture, self._label, limits = picture, label, picture.tiles.get_clim()
        self._is_integral = not (np.append(values, limits) % 1).any()
        # An end of the bar is drawn as a triangle if some numbers lie beyond that end.
        passed = (values < limits[0]).any() + 2 * (values > limits[1]).any()
        self._extend = ("neither", "min", "max", "both")[passed]
        digits = max(3, *(len(f"{limit:,.0f}") for limit in limits))
        self._tick_width = 0.65 * (digits if self._is_integral else digits + 4) * small_font()
        self.width_beside = 3.6 * small_font() + self._tick_width

    def measure(self, beside: bool, room: float) -> complex:
        length = max(8, self._picture.fonts.width(self._label)) * small_font()
        self._beside = beside
        return (
            complex(self.width_beside, length)
            if beside
            else complex(length, KEY_HEIGHT * small_font())
        )

    def place(self, box: Any) -> None:
        ax, styler, tiles = self._picture.ax, self._picture.styler, self._picture.tiles
        left, bottom, width, height = box
        # The bar's thickness equals the font size. A bar below the picture gets only as many ticks
        # as fit.
        if self._beside:
            thickness, intervals = width * small_font() / self.width_beside, 5
            place = left, bottom + 0.12 * height, thickness, 0.76 * height
        else:
            thickness = height / KEY_HEIGHT
            intervals = int(np.clip(0.6 * styler.full_size.real / self._tick_width, 1, 5))
            place = left + 0.2 * width, bottom + height - thickness, 0.6 * width, thickness
        ticks = MaxNLocator(intervals, integer=self._is_integral, steps=[1, 2, 5, 10])
        bar = ax.figure.colorbar(
            tiles,
            cax=ax.inset_axes(place, gid="key"),
            orientation="vertical" if self._beside else "horizontal",
            ticks=ticks if type(tiles.norm) is Normalize else None,
            format=FuncFormatter(_integer_tick) if self._is_integral else None,
            extend=self._extend,
        )
        styler.parts.append(bar.ax)
        bar.ax.spines[:].set_visible(False)
        bar.minorticks_off()
        muted, axis = self._picture.theme.muted, bar.ax.yaxis if self._beside else bar.ax.xaxis
        bar.ax.tick_params(length=0, pad=3, labelcolor=muted)
        # Show this label exactly as it was typed. If it has no "$", leave formulas turned on, so
        # that the user can pass one to `set_label` later.
        self._picture.fonts.write(axis.label, self._label)
        axis.label.set(color=muted, parse_math="$" not in self._label)
        axis.labelpad = 5
        styler.shrink(axis, "labelpad")
        for text in (axis.label, axis.get_offset_text(), *axis.get_ticklabels()):
            text.set_fontsize(small_font())
            styler.shrink(text)


def _integer_tick(value: float, _position: int) -> str:
    return _with_minus(value, "z,.10g")


def _given_numbers(G: Graph, data: Any) -> Any:
    """A mapping from nodes to numbers, or None if `data` is not numbers and so may be matches."""
    if is_record(data) or "path" in getattr(data, "column_names", ()):
        return None
    if hasattr(data, "dropna") and data.ndim == 1 and all(map(np.isscalar, data.dropna())):
        # It is a pandas Series.
        if len(twice := data.index[data.index.duplicated()]):
            raise InputError(
                f"the Series has {excerpt(twice[0])} twice", hint="give one number for a node"
            )
        data = dict(data.dropna().items())
    elif _is_table(data):
        data = _by_cell(G, data)
    elif not isinstance(data, Mapping):
        return None
    for node, number in data.items():
        if node not in G:
            raise nx.NodeNotFound(
                f"{excerpt(node)} is not a node of the board; "
                "give matches, or a mapping from node to number"
            )
        if not _is_number(number) or math.isinf(number):
            raise ValueError(f"node {excerpt(node)} has {excerpt(number)}, not a finite number")
    return data


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | np.bool_)


def _is_table(data: Any) -> bool:
    if hasattr(data, "__array__"):
        return np.asarray(data).dtype.kind in "biuf" and np.size(data) > 0
    # The rows must be lists. Tuples of numbers are more likely a path's nodes, given by mistake.
    return (
        isinstance(data, list)
        and bool(data)
        and all(isinstance(row, list) and all(map(_is_number, row)) for row in data)
    )


def _by_cell(G: Graph, rows: Any) -> Mapping[Any, Any]:
    grid = grid_of(G)
    if grid is None:
        raise InputError(
            "this graph has no rows and columns", hint="give a mapping from node to number"
        )
    if isinstance(rows, list) and len(set(map(len, rows))) > 1:
        raise ValueError(f"the rows of numbers differ in length; the board's shape is {grid.shape}")
    table: Lengths = np.ma.asarray(rows, dtype=float).filled(np.nan)
    if table.shape != grid.shape:
        raise ValueError(f"the numbers have the shape {table.shape}, but the board {grid.shape}")
    return {node: table[cell] for node, cell in grid.cells.items()}


def _color_scale(known: Lengths, norm: Any, vmin: float | None, vmax: float | None) -> Any:
    """A `Normalize` that maps these numbers to colours, with both of its ends set."""
    for name, limit in (("vmin", vmin), ("vmax", vmax)):
        if limit is not None and not (_is_number(limit) and math.isfinite(limit)):
            raise ValueError(f"{name} must be a finite number, not {excerpt(limit)}")
    if norm is None:
        # A linear scale includes 0 and every number.
        low = float(known.min(initial=0) if vmin is None else vmin)
        high = float(known.max(initial=0) if vmax is None else vmax)
        if low < high:
            return Normalize(low, high)
        if None not in (vmin, vmax):
            raise ValueError(f"vmin must be less than vmax, but they are {vmin} and {vmax}")
        return Normalize(low, low + 1) if vmax is None else Normalize(high - 1, high)
    if not isinstance(norm, str | Normalize):
        raise ValueError(f"norm must be a scale's name or a Normalize, not {excerpt(norm)}")
    if isinstance(norm, Normalize) and (vmin, vmax) != (None, None):
        raise ValueError("give vmin and vmax to the norm itself, not as separate arguments")
    # Only a ScalarMappable can turn the name of a scale into a Normalize.
    colors: Any = ScalarMappable()
    colors.set_norm(norm)
    colors.set_clim(vmin, vmax)
    colors.norm.autoscale_None(known)
    low, high = colors.get_clim()
    if not colors.norm.scaled() or low > high:
        raise InputError(
            f"the colour scale would run from {low} to {high}", hint="give vmin and vmax"
        )
    if isinstance(colors.norm, LogNorm) and not low > 0:
        raise ValueError("a log scale needs some numbers over 0, and a vmin over 0")
    return colors.norm


def _format_numbers(values: Lengths) -> list[str]:
    """Format all the numbers with the same number of decimal places.

    Use as few places as are needed, and no more than give the largest number three significant
    digits. Very small and very large numbers are written in scientific notation.
    """
    known = values[~np.isnan(values)]
    largest = abs(known).max(initial=0) or 1
    most = max(0, 2 - math.floor(math.log10(largest)))
    if most > _MOST_DECIMALS or largest >= 1e10:
        form = "z.1e"
    else:
        rounded = known.round(most)
        form = f"z,.{next(n for n in range(most + 1) if (rounded.round(n) == rounded).all())}f"
    return ["" if np.isnan(value) else _with_minus(value, form) for value in values]


def _with_minus(number: float, form: str) -> str:
    """Format a number, with a true minus sign."""
    return format(number, form).replace("-", "\N{MINUS SIGN}")
