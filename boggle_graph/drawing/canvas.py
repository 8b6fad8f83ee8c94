"""The axes that a picture is drawn on, and the shapes, lines and texts that it is made of."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from ..layout.curves import Lengths, as_xy, corners
from ..messages import excerpt
from .fonts import Fonts
from .styler import Styler
from .theme import theme_of

C = TypeVar("C", bound=Collection)

# The layers of a picture from the back to the front. Nothing may cover a letter.
EDGE_LAYER, TILE_LAYER, RIM_LAYER, PATH_LAYER = 1, 2, 2.5, 3
STATION_LAYER, MARK_LAYER, LETTER_LAYER = 3.2, 3.5, 4
PAD_INCHES = 0.09


class Canvas:
    """One picture's axes, colours and fonts. Points are complex numbers, as in `layout`."""

    def __init__(self, ax: Axes | None, fonts: Fonts, unit: float = 1) -> None:
        """Make a new figure if `ax` is None.

        A length of 1 in the picture is `unit` in data coordinates.
        """
        if not isinstance(ax, Axes | None):
            raise ValueError(f"ax must be one matplotlib Axes, not {excerpt(ax)}")
        self.owns_figure = ax is None or isinstance(ax.figure, FittedFigure)
        """Whether the figure holds only this picture, and so may be resized to fit it."""
        ax = ax or pyplot_figure(Figure).add_subplot()
        # Take an earlier picture off the axes, or its letters would show through this one.
        for styler in [child for child in ax.artists if isinstance(child, Styler)]:
            # Go in reverse, since a colour bar cannot be removed once its tiles are gone.
            for part in (*reversed(styler.parts), styler):
                if part.figure:
                    part.remove()
        self.ax, self.fonts, self.unit = ax, fonts, unit
        self.theme, self.styler = theme_of(ax.figure), Styler(ax, unit)
        self.covered: list[complex] = []
        """Points that `frame` must keep in view."""
        self.swatches: list[Any] = []
        """The legend's entries for the colours of tiles."""
        self._text_counts: Counter[str] = Counter()

    def xy(self, points: Any) -> Lengths:
        """Convert points of the picture to rows of x and y in data coordinates."""
        return as_xy(points) * self.unit

    def cover(self, lines: Iterable[Any], margin: float) -> None:
        """Keep these lines in view, with a margin around them."""
        if len(points := np.concatenate([[], *lines])):
            self.covered.extend(corners(points, margin * (1 + 1j)))

    def add(self, shapes: C, layer: float, gid: str, **style: Any) -> C:
        shapes.set(zorder=layer, gid=gid, snap=False, in_layout=False, joinstyle="round", **style)
        self.ax.add_collection(shapes, autolim=False)
        self.styler.parts.append(shapes)
        return shapes

    def add_shapes(
        self, outlines: list[Path], centres: Any, gid: str, layer: float = TILE_LAYER, **style: Any
    ) -> PathCollection:
        """Put an outline at each centre. A list of one outline is repeated at all of them."""
        paths = [outline.transformed(Affine2D().scale(self.unit)) for outline in outlines]
        shapes = PathCollection(paths, offsets=self.xy(centres), offset_transform=self.ax.transData)
        scaling = AffineDeltaTransform(self.ax.transData)  # type: ignore[arg-type]
        return self.add(shapes, layer, gid, transform=scaling, **style)

    def add_dots(self, radius: float, centres: Any, gid: str, color: str) -> PathCollection:
        return self.add_shapes([Path.circle(radius=radius)], centres, gid, color=color, linewidth=0)

    def add_lines(
        self,
        lines: Iterable[Any],
        gid: str,
        width: Any,
        least: float = 0,
        layer: float = EDGE_LAYER,
        **style: Any,
    ) -> LineCollection:
        """Draw lines whose `width` is a length in the picture.

        The lines are never thinner than `least` points.
        """
        shapes = self.add(LineCollection(list(map(self.xy, lines))), layer, gid, **style)
        self.styler.scale(shapes, width, least)
        return shapes

    def add_text(
        self,
        text: str,
        centre: complex,
        gid: str,
        size: float,
        *,
        leeway: float = 1,
        bold: bool = False,
        max_width: float = np.inf,
        **style: Any,
    ) -> Text:
        """Write a text whose font size is a length in the picture.

        A running number is added to `gid`. Small text may be enlarged by up to the factor `leeway`
        to reach a standard font size. The text is made smaller if its width is more than
        `max_width` times its font size.
        """
        style = {
            "ha": "center",
            "va": "center" if "\n" in text else "center_baseline",
            "color": self.theme.ink,
            "gid": f"{gid}-{self._text_counts[gid]}",
            **style,
        }
        self._text_counts[gid] += 1
        x, y = self.xy(centre)[0]
        artist = self.ax.text(x, y, "", style, zorder=LETTER_LAYER, clip_on=True, in_layout=False)
        size /= max(1, self.fonts.width(text, bold=bold) / max_width)
        self.styler.follow(artist, "fontsize", self.styler.font_size, size, leeway * size)
        self.styler.parts.append(artist)
        return self.fonts.write(artist, text, bold=bold)


def padded_layout() -> ConstrainedLayoutEngine:
    return ConstrainedLayoutEngine(w_pad=PAD_INCHES, h_pad=PAD_INCHES)


class FittedFigure(Figure):
    """A figure that takes the size of the picture that is drawn on its axes."""


class NotebookFigure(Figure):
    """A figure that a notebook shows only once, even when it is the value of a cell."""

    def _repr_mimebundle_(self, **_options: Any) -> None:
        # IPython calls this just before it shows the figure. The inline backend would show the
        # figure again when the cell ends. Closing the figure now prevents that second copy.
        if "inline" in mpl.get_backend():
            import matplotlib.pyplot as plt

            plt.close(self)


def pyplot_figure(kind: type[Figure] = NotebookFigure) -> Figure:
    """Make a figure that pyplot manages.

    Functions that return the figure to the user keep the default `kind`, so that a notebook shows
    it only once.
    """
    # Import pyplot only here, so that saving a picture to a file does not need it.
    import matplotlib.pyplot as plt

    return plt.figure(layout=padded_layout(), FigureClass=kind)
