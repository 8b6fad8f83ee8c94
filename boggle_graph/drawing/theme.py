"""Colours and line styles, chosen to suit the figure's background."""

from typing import Any, NamedTuple, TypeAlias

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import FontProperties
from matplotlib.typing import ColorType

Dashes: TypeAlias = tuple[float, tuple[float, ...]]

# Okabe and Ito's colour-blind-safe colours. Those that are faint or too alike are replaced.
_ON_LIGHT = ("#0072b2", "#d55e00", "#009e73", "#882255", "#e69f00", "#222222", "#cc79a7", "#56b4e9")
_ON_DARK = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#d55e00", "#eeeeee", "#cc79a7", "#8866ff")
# In line widths, and drawn with round caps, so a dash of almost no length is a dot.
_DASHED, _DOTTED, _DASH_DOT = (1.7, 1.7), (0.01, 1.5), (2.4, 1.6, 0.01, 1.6)
_DASHES: tuple[Dashes | None, ...] = (None, (0, _DASHED), (0, _DOTTED), (0, _DASH_DOT))
_MARKERS = "osDp"
# The pale pattern inside a transit line: its width, then its dashes and gaps, in line widths.
_CORES = (
    None,
    (0.15,),
    (0.38, 0.01, 1.25),
    (0.2, 1.1, 1.1),
    (0.28, 0.01, 0.5, 0.01, 1.9),
    (0.46,),
    (0.24, 1.3, 0.8, 0.01, 0.8),
    (0.46, 2.2, 1.6),
)
READABLE_POINTS = 6.0


class Theme(NamedTuple):
    """The colours of one picture."""

    background: str
    ink: str
    muted: str
    line: str
    tile: str
    palette: tuple[str, ...]
    is_dark: bool
    band_opacity: float

    @property
    def tint(self) -> float:
        """The share of a path's colour in the tiles that it tints."""
        return 0.3 if self.is_dark else 0.2

    @property
    def highlight(self) -> str:
        return "#6e5c17" if self.is_dark else "#ffe58a"


class PathStyle(NamedTuple):
    """What tells one path from the others. All but `color` survive greyscale print."""

    color: ColorType
    dashes: Dashes | None
    marker: str
    fill: ColorType
    """The inside of the start marker and the arrowheads."""
    core: tuple[float, ...] | None
    """The pattern inside a transit line."""


def theme_of(ax: Axes | Figure) -> Theme:
    """A light or a dark theme, whichever shows on the figure behind `ax`."""
    behind = to_rgba(_paper_color(ax))
    if behind[3] == 0:
        # A see-through figure: the style's text colour tells what it is meant to lie on.
        behind = to_rgba("black" if lightness(mpl.rcParams["text.color"]) > 0.5 else "white")
    background, is_dark = to_hex(behind), lightness(behind) < 0.5
    ink = "#f2f4f7" if is_dark else "#1d2430"
    return Theme(
        background=background,
        ink=ink,
        muted=blend(ink, background, 0.62),
        line=blend(ink, background, 0.3),
        tile=blend("#b4c3dc", background, 0.17) if is_dark else blend("#a08c64", background, 0.14),
        palette=_ON_DARK if is_dark else _ON_LIGHT,
        is_dark=is_dark,
        band_opacity=0.45 if is_dark else 0.3,
    )


def _paper_color(ax: Axes | Figure) -> ColorType:
    figure: Any = ax.figure if isinstance(ax, Axes) else ax
    # A subfigure is see-through unless it was given a colour.
    while isinstance(figure, SubFigure) and to_rgba(figure.get_facecolor())[3] == 0:
        figure = figure.figure
    color: ColorType = figure.get_facecolor()
    return color


def path_style(number: int, theme: Theme, color: ColorType | None = None) -> PathStyle:
    """The style of the path with this number. The first eight differ even without colour."""
    if color is None:
        # Each round of the palette starts one colour later, so that a colour gets new dashes.
        color = theme.palette[(number + number // len(theme.palette)) % len(theme.palette)]
    rounds, dashes = divmod(number, len(_DASHES))
    fill = theme.background if rounds % 2 else color
    marker, core = _MARKERS[number % len(_MARKERS)], _CORES[number % len(_CORES)]
    return PathStyle(color, _DASHES[dashes], marker, fill, core)


def blend(color: ColorType, base: ColorType, share: float) -> str:
    """An opaque mix with this share of `color`."""
    red, green, blue = (
        share * a + (1 - share) * b for a, b in zip(to_rgb(color), to_rgb(base), strict=True)
    )
    return to_hex((red, green, blue))


def lightness(color: ColorType) -> float:
    """How light a colour looks, from 0 to 1."""
    red, green, blue = to_rgb(color)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def ink_on(color: ColorType, behind: ColorType = "white") -> str:
    """A text colour that can be read on `color`, through which `behind` may show."""
    return "#10141b" if lightness(blend(color, behind, to_rgba(color)[3])) > 0.5 else "#ffffff"


def small_font() -> float:
    """The size in points of keys, notes and all other small text."""
    size: float = mpl.rcParams["font.size"]
    return min(size, max(0.833 * size, READABLE_POINTS))


def title_font() -> float:
    return FontProperties(size=mpl.rcParams["axes.titlesize"]).get_size_in_points()
