"""The axes that a picture is drawn on, the shapes, lines and texts on them, and new figures."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import AffineDeltaTransform

from ..layout.geometry import Points
from ..messages import excerpt
from .fonts import Fonts
from .styler import Styler
from .theme import theme_of

C = TypeVar("C", bound=Collection)
Inches = tuple[float, float]

# From the back to the front, so that nothing covers a letter.
EDGE_LAYER, TILE_LAYER, RIM_LAYER, PATH_LAYER = 1, 2, 2.5, 3
STATION_LAYER, MARK_LAYER, LETTER_LAYER = 3.2, 3.5, 4
KEY_INCHES = 1.1  # The usual width of a legend or a colour bar.
PAD_INCHES = 0.09
_WIDEST_TEXT = 1.3  # In font sizes.


class Canvas:
    """One picture's axes, colours and fonts. Lengths are in data units."""

    def __init__(self, ax: Axes, fonts: Fonts) -> None:
        if not isinstance(ax, Axes):
            raise ValueError(f"ax must be one matplotlib Axes, not {excerpt(ax)}")
        # Take an earlier picture off the axes, or its letters would show through this one.
        for styler in [child for child in ax.artists if isinstance(child, Styler)]:
            # In reverse, since a colour bar cannot be removed once its tiles are gone.
            for part in (*reversed(styler.parts), styler):
                if part.figure:
                    part.remove()
        self.ax, self.fonts, self.theme, self.styler = ax, fonts, theme_of(ax), Styler(ax)
        self._written: Counter[str] = Counter()

    def add(self, shapes: C, layer: float, **style: Any) -> C:
        shapes.set(zorder=layer, snap=False, in_layout=False, joinstyle="round", **style)
        self.ax.add_collection(shapes, autolim=False)
        self.styler.parts.append(shapes)
        return shapes

    def add_shapes(
        self, outline: Path | list[Path], centres: Points, **style: Any
    ) -> PathCollection:
        """Repeat one outline at every centre, or put one of a list at each."""
        outlines = outline if isinstance(outline, list) else [outline]
        shapes = PathCollection(outlines, offsets=centres, offset_transform=self.ax.transData)
        scaling = AffineDeltaTransform(self.ax.transData)  # type: ignore[arg-type]
        return self.add(shapes, TILE_LAYER, transform=scaling, **style)

    def add_lines(self, lines: Sequence[Any], width: float, least: float = 0, **style: Any) -> None:
        """Draw lines behind the tiles, at least `least` points wide."""
        shapes = self.add(LineCollection(lines), EDGE_LAYER, **style)
        self.styler.scale(shapes, "linewidth", width, least=least)

    def add_texts(
        self,
        texts: Sequence[str],
        centres: Points,
        size: float,
        *,
        most: float | None = None,
        gid: str = "letter",
        bold: bool = True,
        max_width: float = _WIDEST_TEXT,
        **style: Any,
    ) -> list[Text]:
        """Centre texts, sized as by `Styler.font`. Long ones shrink to `max_width` font sizes."""
        look = {"ha": "center", "va": "center_baseline", "clip_on": True, "in_layout": False}
        look |= {"color": self.theme.ink, **self.fonts.style(bold=bold), **style}
        artists = []
        for text, (x, y) in zip(texts, centres, strict=True):
            artist = self.ax.text(
                x, y, "", look, zorder=LETTER_LAYER, gid=f"{gid}-{self._written[gid]}"
            )
            self.fonts.set_text(artist, text)
            if "\n" in text:
                artist.set_verticalalignment("center")
            narrowing = max(1, self.fonts.width(text) / max_width)
            self.styler.font(artist, size / narrowing, most=(most or size) / narrowing)
            self._written[gid] += 1
            artists.append(artist)
        self.styler.parts += artists
        return artists

    def apply_sizes(self) -> None:
        """Give the artists their sizes now, for code that reads them before the first drawing."""
        self.ax.apply_aspect()
        self.styler.refresh()


def padded_layout() -> ConstrainedLayoutEngine:
    return ConstrainedLayoutEngine(w_pad=PAD_INCHES, h_pad=PAD_INCHES)


class NotebookFigure(Figure):
    """A figure that a notebook shows once, also as the value of a cell."""

    def _repr_mimebundle_(self, **_options: Any) -> None:
        # IPython is about to show it. The inline backend would show it again when the cell ends,
        # and then close it. Closing it now leaves only the first picture.
        if "inline" in mpl.get_backend():
            import matplotlib.pyplot as plt

            plt.close(self)


def new_notebook_figure(inches: Inches) -> Figure:
    """A new pyplot figure, for the functions that return a figure and not axes."""
    return _new_figure(inches, NotebookFigure)


def _new_figure(inches: Inches, kind: type[Figure] = Figure) -> Figure:
    import matplotlib.pyplot as plt  # Here, so that saving a picture never needs pyplot.

    return plt.figure(figsize=inches, layout=padded_layout(), FigureClass=kind)


def new_axes(inches: Inches, *, key: float = 0, note: bool = False) -> Axes:
    """Axes that fill a new pyplot figure, with room for a picture of this size and its margins."""
    ax = _new_figure(figure_inches(inches, key=key, note=note)).add_subplot()
    # Start about where the layout will put them, so that the margins are planned for that size.
    ax.set_position((0.02, 0.02, 0.96, 0.96))
    ax.set_in_layout(True)
    return ax


def figure_inches(inches: Inches, *, key: float, note: bool) -> Inches:
    """The size of a figure for a picture of this size, a key of this width, and any note."""
    width, height = inches
    if key and width > 2 * height:
        height += 0.6 * key / KEY_INCHES  # It goes below, where a wide one needs more rows.
    else:
        width += key
    width, height = max(width, 3.2 if note else 1), max(height, 0.5) + 0.4 * note
    return width + 2 * PAD_INCHES, height + 2 * PAD_INCHES
