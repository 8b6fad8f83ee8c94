"""The axes around a picture, with its key and its note.

The key and the note go inside the axes, in room that is added to the limits. So they cannot be
cut off or run into the next subplot, whatever the figure's layout.
"""

import re
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from ..board.geometry import Bounds
from ..errors import excerpt
from .keys import KEY_HEIGHT, Key
from .scaling import MarginRuler, Ruler, size_in_points
from .theme import Theme, theme_of

_INCHES_PER_TILE = 0.95
_PAD_INCHES = 0.09
_PART = re.compile(
    r"tiles|holes|ghosts|edges|edge-arrowheads|key|note|(letter|ghost|value|path|arrowheads)-\d+"
)
# These are in points. In smaller axes, text at full size would dwarf the picture.
_SMALLEST_FULL_SIZE = 150.0
_SMALLEST_TEXT = 5.0
_GAP = 6.0


class _Size(NamedTuple):
    width: float
    height: float


def check_axes(ax: object) -> None:
    if ax is not None and not isinstance(ax, Axes):
        raise ValueError(f"ax must be one matplotlib Axes, not {excerpt(ax)}")


def picture_inches(bounds: Bounds, unit: float) -> tuple[float, float]:
    """A size at which small boards are not giants, and large ones can still be read."""
    across, down = bounds.width / unit, bounds.height / unit
    longest = max(across, down)
    inches = min(_INCHES_PER_TILE * longest, max(4.6, 0.33 * longest), 11.0)
    if longest > 100:
        inches = 7.0  # There are no letters to make room for.
    return inches * across / longest, inches * down / longest


def padded_layout() -> ConstrainedLayoutEngine:
    return ConstrainedLayoutEngine(w_pad=_PAD_INCHES, h_pad=_PAD_INCHES)


def new_figure(inches: tuple[float, float], kind: type[Figure] = Figure) -> Figure:
    import matplotlib.pyplot as plt  # Here, so that saving a picture never needs pyplot.

    return plt.figure(figsize=inches, layout=padded_layout(), FigureClass=kind)


def new_axes(inches: tuple[float, float], *, key: bool = False, note: bool = False) -> Axes:
    """Axes that fill a new pyplot figure, with room for a picture of this size."""
    ax = new_figure(figure_inches(inches, key=key, note=note)).add_subplot()
    # Start about where the layout will put them, so that the margins are planned for that size.
    ax.set_position((0.02, 0.02, 0.96, 0.96))
    ax.set_in_layout(True)
    return ax


def clear_board(ax: Axes) -> None:
    """Take an earlier board off the axes, whose letters would show through the next one."""
    if rulers := [child for child in ax.artists if isinstance(child, Ruler)]:
        parts = [child for child in ax.get_children() if _PART.fullmatch(child.get_gid() or "")]
        # Last first: a colour bar cannot be removed once its tiles are gone.
        for part in (*reversed(parts), *rulers):
            part.remove()


def figure_inches(inches: tuple[float, float], *, key: bool, note: bool) -> tuple[float, float]:
    """The size of a figure for a picture of this size and its margins."""
    width, height = inches
    if key and width > 2 * height:
        height += 0.6
    elif key:
        width += 1.1
    width, height = max(width, 3.2 if note else 1), max(height, 0.5) + 0.4 * note
    return width + 2 * _PAD_INCHES, height + 2 * _PAD_INCHES


def frame(
    ax: Axes,
    bounds: Bounds,
    theme: Theme,
    *,
    key: Key | None = None,
    notes: Sequence[str] = (),
    stretch: float = 1.0,
    key_below: bool = False,
) -> None:
    """Fit the axes to a picture, with the key beside or below it and the notes at the foot."""
    ax.set_axis_off()
    ax.set_aspect(stretch, adjustable="box")
    slot = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    room = _Size(*size_in_points(slot, ax))
    picture = _Size(bounds.width, bounds.height * stretch)
    scale_if_beside = _scale(picture, room, 0.25 * room.width, 0)
    scale_if_below = _scale(picture, room, 0, 0.2 * room.height)
    beside = not key_below and scale_if_beside >= 0.85 * scale_if_below

    # Measure at full size, in points, and then shrink the margins if they would crowd the picture.
    key_size = _Size(*key.add_to(ax, theme, beside, room.width)) if key else _Size(0, 0)
    note = _add_note(ax, notes, theme, room.width) if notes else None
    note_size = _Size(*size_in_points(note.get_window_extent(), ax)) if note else _Size(0, 0)
    side = _Size(key_size.width + _GAP, key_size.height) if key and beside else _Size(0, 0)
    under = _Size(key_size.width, key_size.height + _GAP) if key and not beside else _Size(0, 0)
    font_size = mpl.rcParams["font.size"]
    is_standard = key is not None and not (beside or key_below or note)
    if is_standard:
        # A legend takes as much room as a colour bar, so that boards side by side line up.
        under = _Size(under.width, max(under.height, KEY_HEIGHT * font_size + _GAP))
    foot = under.height + (note_size.height + _GAP if note else 0)
    widest = max(under.width, note_size.width)
    most_foot = max(0.35 * room.height, room.height - room.width * picture.height / picture.width)
    shrink = 1 / max(
        1,
        min(_SMALLEST_FULL_SIZE / max(room), 0.9 * font_size / _SMALLEST_TEXT),
        side.width / (0.35 * room.width),
        (side.height + foot) / room.height,
        foot / most_foot,
    )
    # A wide key shrinks further, but keeps the standard room.
    fitted = min(shrink, room.width / max(widest, 1))
    right, foot = side.width * fitted, foot * (shrink if is_standard else fitted)
    shrink = fitted

    scale = _scale(picture, room, right, foot)
    body = _Size(picture.width * scale + right, max(picture.height * scale, side.height * shrink))
    whole = _Size(max(body.width, widest * shrink), body.height + foot)
    left = (whole.width - body.width) / 2
    x0 = bounds.left - left / scale
    y0 = bounds.bottom - (foot + (body.height - picture.height * scale) / 2) / scale / stretch
    ax.set(xlim=(x0, x0 + whole.width / scale), ylim=(y0, y0 + whole.height / scale / stretch))

    ruler = MarginRuler(ax, (whole.width / shrink, whole.height / shrink))
    if key:
        width, height = np.multiply(key_size, shrink)
        if beside:
            box = left + body.width - width, foot, width, body.height
        else:
            box = 0, foot - _GAP * shrink - height, whole.width, height
        key.place(Bounds(*np.divide(box, [*whole, *whole])), ruler)
    if note:
        note.set_y((foot - (under.height + _GAP) * shrink) / whole.height)
        ruler.bind(note, "fontsize", note.get_fontsize())
    refresh_sizes(ax)


def refresh_sizes(ax: Axes) -> None:
    """Give the artists their sizes now, for code that reads them before the first drawing."""
    ax.apply_aspect()
    for child in ax.artists:
        if isinstance(child, Ruler):
            child.refresh()


def note_style(theme: Theme) -> dict[str, Any]:
    """How a remark under a picture looks."""
    size = 0.9 * mpl.rcParams["font.size"]
    return {"fontsize": size, "color": theme.muted, "gid": "note", "usetex": False}


def add_footnote(figure: Figure, notes: Sequence[str]) -> None:
    """Put notes under all of a figure's axes."""
    if notes:
        style = note_style(theme_of(figure))
        text = _wrapped(notes, 72 * figure.get_figwidth(), style["fontsize"])
        figure.supxlabel(text, wrap=True, **style)


def _wrapped(notes: Sequence[str], points: float, font_size: float) -> str:
    """The notes on one line if they fit this width, or else each on lines of its own."""
    width = max(44, int(points / (0.54 * font_size)))
    if len(line := " ".join(notes)) <= width:
        return line
    return "\n".join(textwrap.fill(note, width) for note in notes)


def _add_note(ax: Axes, notes: Sequence[str], theme: Theme, width: float) -> Text:
    style = note_style(theme)
    text = _wrapped(notes, width, style["fontsize"])
    note = ax.text(0.5, 0, text, style, transform=ax.transAxes, ha="center", va="top")
    note.set_in_layout(False)  # It has its room already, and shrinks with it.
    return note


def _scale(picture: _Size, room: _Size, right: float, foot: float) -> float:
    """The points per data unit that are left when these margins are taken off."""
    return min((room.width - right) / picture.width, (room.height - foot) / picture.height)
