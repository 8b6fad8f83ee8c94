"""Colours that suit the figure's background, and the standard font sizes."""

from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.figure import SubFigure
from matplotlib.font_manager import FontProperties
from matplotlib.typing import ColorType

# These are based on Okabe and Ito's colours, which are safe for colour-blind readers. Colours that
# were too faint or too similar have been replaced.
_ON_LIGHT = ("#0072b2", "#d55e00", "#009e73", "#882255", "#e69f00", "#222222", "#cc79a7", "#56b4e9")
_ON_DARK = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#d55e00", "#eeeeee", "#cc79a7", "#8866ff")
READABLE_POINTS = 6.0


class Theme(NamedTuple):
    """The colours of one picture."""

    background: str
    ink: str
    muted: str
    line: str
    tile: str
    highlight: str
    palette: tuple[str, ...]
    is_dark: bool
    tint: float
    """The fraction of a path's colour that is mixed into the tiles on that path."""
    band_opacity: float

    def faded(self, color: ColorType, share: float) -> str:
        """Mix a colour with the background. `share` is the fraction of the colour in the mix."""
        return blend(color, self.background, share)

    def pale(self, color: ColorType) -> str:
        """A colour that is faded enough to lie behind text."""
        return self.faded(color, 0.45 if self.is_dark else 0.7)


def theme_of(figure: Any) -> Theme:
    """A light or a dark theme, whichever can be seen on this figure or subfigure."""
    # A subfigure is transparent unless it was given a colour.
    while isinstance(figure, SubFigure) and to_rgba(figure.get_facecolor())[3] == 0:
        figure = figure.figure
    behind = figure.get_facecolor()
    if to_rgba(behind)[3] == 0:
        # The figure is transparent. Assume a background on which the text colour of the current
        # matplotlib style can be read.
        behind = "black" if _is_light(mpl.rcParams["text.color"]) else "white"
    background, is_dark = to_hex(behind), not _is_light(behind)
    ink = "#f2f4f7" if is_dark else "#1d2430"
    return Theme(
        background=background,
        ink=ink,
        muted=blend(ink, background, 0.62),
        line=blend(ink, background, 0.3),
        tile=blend("#b4c3dc", background, 0.17) if is_dark else blend("#a08c64", background, 0.14),
        highlight="#6e5c17" if is_dark else "#ffe58a",
        palette=_ON_DARK if is_dark else _ON_LIGHT,
        is_dark=is_dark,
        tint=0.3 if is_dark else 0.2,
        band_opacity=0.45 if is_dark else 0.3,
    )


def blend(color: ColorType, base: ColorType, share: float) -> str:
    """An opaque mix of two colours, with this share of the first."""
    return to_hex(np.dot([share, 1 - share], [to_rgb(color), to_rgb(base)]).clip(0, 1))


def _is_light(color: ColorType) -> bool:
    return bool(np.dot(to_rgb(color), [0.299, 0.587, 0.114]) > 0.5)


def ink_on(color: ColorType, behind: ColorType = "white") -> str:
    """A text colour that can be read on `color`. If that is translucent, `behind` shows through."""
    return "#10141b" if _is_light(blend(color, behind, to_rgba(color)[3])) else "#ffffff"


def small_font() -> float:
    """The size in points of legends, notes and all other small text."""
    size: float = mpl.rcParams["font.size"]
    return min(size, max(0.833 * size, READABLE_POINTS))


def title_font() -> float:
    return FontProperties(size=mpl.rcParams["axes.titlesize"]).get_size_in_points()
