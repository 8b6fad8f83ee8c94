"""The axes around a picture, with its key (a legend or a colour bar) and its note.

The key and the note go inside the axes, in room that is added to the limits. So they cannot be
cut off or run into the next subplot, whatever the figure's layout.
"""

import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.text import Text

from ..layout.geometry import Bounds
from .canvas import PAD_INCHES, Canvas
from .colorbar import ColorbarKey
from .legends import KEY_HEIGHT, LegendKey
from .styler import room_in_points, size_in_points
from .theme import READABLE_POINTS, Theme, small_font, theme_of, title_font

# These are in points. In smaller axes, text at full size would dwarf the picture.
_SMALLEST_FULL_SIZE = 120.0
_GAP = 6.0
_PAGE_WIDTH, _LEAST_WIDTH = 480.0, 230.0
_TITLE_ROOM = 1.5  # Left free in a new figure, in font sizes, so that a title shrinks nothing.
_USUAL_SIDE, USUAL_FOOT = 0.25, 0.2  # The shares of the axes that a key takes, beside and below.


class _Size(NamedTuple):
    width: float
    height: float


_NOTHING = _Size(0, 0)


def frame(
    canvas: Canvas,
    bounds: Bounds,
    *,
    key: LegendKey | ColorbarKey | None = None,
    notes: Sequence[str] = (),
    stretch: float = 1.0,
    key_below: bool = False,
    scale: float | None = None,
) -> None:
    """Fit the axes to a picture, with the key beside or below it and the notes at the foot.

    `stretch` is the aspect of the axes. The key goes where it leaves the picture larger, unless
    `key_below` is set. With a `scale`, in points per data unit, nothing shrinks: the figure, which
    must hold nothing else, is made to fit.
    """
    ax = canvas.ax
    ax.set_axis_off()
    # Hung from the top, so that the titles of pictures side by side line up.
    ax.set_aspect(stretch, adjustable="box", anchor="N")
    picture = _Size(bounds.width, bounds.height * stretch)
    if scale:
        room, beside = _room_on_page(_Size(scale * picture.width, scale * picture.height), key)
    else:
        room = _Size(*room_in_points(ax))
        scale_if_beside = _scale(picture, room, _USUAL_SIDE * room.width, 0)
        scale_if_below = _scale(picture, room, 0, USUAL_FOOT * room.height)
        beside = not key_below and scale_if_beside >= scale_if_below

    # Measure the margins at full size, in points.
    key_size = _Size(*key.measure(beside, room.width)) if key else _NOTHING
    side = _Size(key_size.width + _GAP, key_size.height) if key and beside else _NOTHING
    under = _Size(key_size.width, key_size.height + _GAP) if key and not beside else _NOTHING
    note = _add_note(canvas, notes, room.width) if notes else None
    note_size = _Size(*size_in_points(note.get_window_extent(), ax)) if note else _NOTHING
    # A legend under a board gets the height of a colour bar, so that boards side by side line up.
    has_fixed_height = key is not None and not (beside or key_below or note or scale)
    if has_fixed_height:
        under = _Size(under.width, max(under.height, KEY_HEIGHT * small_font() + _GAP))
    foot = under.height + (note_size.height + _GAP if note else 0)
    widest = max(under.width, note_size.width)

    # Shrink them if they would crowd the picture, and further if they are wider than the axes.
    uncrowded = 1 if scale else _share_that_fits(picture, room, side, foot)
    shrink = 1 if scale else min(uncrowded, room.width / max(widest, 1))
    right, foot = side.width * shrink, foot * (uncrowded if has_fixed_height else shrink)

    # Widen the limits to take in the margins. The body is the picture and any key beside it.
    fits_figure, scale = bool(scale), scale or _scale(picture, room, right, foot)
    body = _Size(picture.width * scale + right, max(picture.height * scale, side.height * shrink))
    whole = _Size(max(body.width, widest * shrink), body.height + foot)
    left = (whole.width - body.width) / 2
    x0 = bounds.left - left / scale
    y0 = bounds.bottom - (foot + (body.height - picture.height * scale) / 2) / scale / stretch
    ax.set(xlim=(x0, x0 + whole.width / scale), ylim=(y0, y0 + whole.height / scale / stretch))
    middle = left + picture.width * scale / 2
    ax.title.set_x(middle / whole.width)
    if fits_figure:
        inches = np.divide([whole.width, whole.height + _TITLE_ROOM * title_font()], 72)
        ax.figure.canvas.figure.set_size_inches(*(inches + 2 * PAD_INCHES))

    shrinking = partial(canvas.styler.shrink, needs=(whole.width / shrink, whole.height / shrink))
    if key:
        width, height = np.multiply(key_size, shrink)
        if beside:
            box = left + body.width - width, foot, width, body.height
        else:
            box = 0, foot - _GAP * shrink - height, whole.width, height
        key.place(Bounds(*np.divide(box, [*whole, *whole])), shrinking)
    if note:
        note.set_x(max(middle, note_size.width * shrink / 2) / whole.width)
        note.set_y((foot - (under.height + _GAP) * shrink) / whole.height)
        shrinking(note, "fontsize", note.get_fontsize())
    canvas.apply_sizes()


def _room_on_page(picture: _Size, key: LegendKey | ColorbarKey | None) -> tuple[_Size, bool]:
    """The room for a picture of this many points, and whether its key fits beside it on a page."""
    with_key = picture.width + _GAP + key.measure(True, 0)[0] if key else picture.width
    beside = with_key <= _PAGE_WIDTH and picture.width <= 2 * picture.height
    return _Size(max(with_key if beside else picture.width, _LEAST_WIDTH), np.inf), beside


def _share_that_fits(picture: _Size, room: _Size, side: _Size, foot: float) -> float:
    """The share of their full size at which these margins leave the picture enough room."""
    # A margin may take about a third of the axes, or more if the picture has no use for it.
    most_side = max(0.35 * room.width, room.width - room.height * picture.width / picture.height)
    most_foot = max(0.35 * room.height, room.height - room.width * picture.height / picture.width)
    return 1 / max(
        1,
        min(_SMALLEST_FULL_SIZE / max(room), small_font() / READABLE_POINTS),
        side.width / most_side,
        (side.height + foot) / room.height,
        foot / most_foot,
    )


def note_style(theme: Theme) -> dict[str, Any]:
    """How a remark under a picture looks."""
    return {"fontsize": small_font(), "color": theme.muted, "gid": "note", "usetex": False}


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


def _add_note(canvas: Canvas, notes: Sequence[str], width: float) -> Text:
    ax, style = canvas.ax, note_style(canvas.theme)
    text = _wrapped(notes, width, style["fontsize"])
    # It is not in the layout, since it has its room already, and shrinks with it.
    note = ax.text(
        0.5, 0, text, style, transform=ax.transAxes, ha="center", va="top", in_layout=False
    )
    canvas.styler.parts.append(note)
    return note


def _scale(picture: _Size, room: _Size, right: float, foot: float) -> float:
    """The points per data unit that are left when these margins are taken off."""
    return min((room.width - right) / picture.width, (room.height - foot) / picture.height)
