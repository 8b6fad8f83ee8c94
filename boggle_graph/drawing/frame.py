"""The axes around a picture, with its key and its note.

The key and the note go inside the axes, in room that is added to the limits. So they cannot be
cut off or run into the next subplot, whatever the figure's layout.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..errors import excerpt
from .geometry import Bounds
from .keys import Key
from .scaling import MarginRuler, Ruler
from .theme import Theme

_INCHES_PER_TILE = 0.95
_GAP = 6.0  # Points.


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


def new_axes(inches: tuple[float, float], *, key: bool = False, note: bool = False) -> Axes:
    """Axes that fill a new pyplot figure, with room for a picture of this size."""
    import matplotlib.pyplot as plt  # Not before it is needed: it chooses a backend.

    figure = plt.figure(figsize=figure_inches(inches, key=key, note=note), layout="constrained")
    ax = figure.add_subplot()
    # Start about where the layout will put them, so that the margins are planned for that size.
    ax.set_position((0.01, 0.01, 0.98, 0.98))
    ax.set_in_layout(True)
    return ax


def figure_inches(inches: tuple[float, float], *, key: bool, note: bool) -> tuple[float, float]:
    width, height = inches
    if key and width > 2 * height:
        height += 0.6
    elif key:
        width += 1.1
    return max(width, 3.2 if note else 1) + 0.1, max(height, 0.5) + 0.1 + 0.4 * note


def frame(
    ax: Axes,
    bounds: Bounds,
    theme: Theme,
    *,
    key: Key | None = None,
    notes: Sequence[str] = (),
    stretch: float = 1.0,
) -> None:
    """Fit the axes to a picture, with the key beside or below it and the notes at the foot."""
    ax.set_axis_off()
    ax.set_aspect(stretch, adjustable="box")
    room = _Size(*ax.get_position(original=True).size * ax.figure.bbox.size * 72 / ax.figure.dpi)
    picture = _Size(bounds.width, bounds.height * stretch)
    beside = _scale(picture, room, 0.25 * room.width, 0) >= 0.85 * _scale(
        picture, room, 0, 0.2 * room.height
    )

    # Measure at full size, in points, and then shrink the margins if they would crowd the picture.
    key_size = _Size(*key.add_to(ax, theme, beside, room.width)) if key else _Size(0, 0)
    note = _add_note(ax, " ".join(notes), theme, room.width) if notes else None
    note_size = _Size(*note.get_window_extent().size * 72 / ax.figure.dpi) if note else _Size(0, 0)
    side = _Size(key_size.width + _GAP, key_size.height) if key and beside else _Size(0, 0)
    under = _Size(key_size.width, key_size.height + _GAP) if key and not beside else _Size(0, 0)
    foot = under.height + (note_size.height + _GAP if note else 0)
    widest = max(under.width, note_size.width)
    most_foot = max(0.35 * room.height, room.height - room.width * picture.height / picture.width)
    shrink = 1 / max(
        1,
        side.width / (0.35 * room.width),
        (side.height + foot) / room.height,
        foot / most_foot,
        widest / room.width,
    )
    right, foot = side.width * shrink, foot * shrink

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
            box = 0, foot - under.height * shrink, whole.width, height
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


def wrapped(text: str, points: float, font_size: float) -> str:
    """Break a note into lines of about this width."""
    return textwrap.fill(text, max(32, int(points / (0.54 * font_size))))


def _add_note(ax: Axes, text: str, theme: Theme, width: float) -> Text:
    style = note_style(theme)
    text = wrapped(text, width, style["fontsize"])
    return ax.text(0.5, 0, text, style, transform=ax.transAxes, ha="center", va="top")


def _scale(picture: _Size, room: _Size, right: float, foot: float) -> float:
    """The points per data unit that are left when these margins are taken off."""
    return min((room.width - right) / picture.width, (room.height - foot) / picture.height)
