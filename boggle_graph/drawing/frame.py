"""Fitting the axes to a picture, with its key (a legend or a colour bar) and its note.

The key and the note go inside the axes, in room that is added to the limits. Outside the axes,
they would be cut off or run into the next subplot in any figure without a constrained layout.
Sizes in this module are in points.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from matplotlib.figure import Figure

from ..layout.curves import corners, overflow, size_of
from .canvas import PAD_INCHES, Canvas
from .fonts import HINTING
from .styler import in_points, room_of
from .theme import READABLE_POINTS, Theme, small_font, theme_of, title_font

_GAP = 6.0
# In axes smaller than this, the key and the note shrink. At full size they would be too large for
# the picture.
_SMALLEST_FULL_SIZE = 120.0
# The fraction of the axes that a key usually takes. The first is a fraction of the width, for a key
# beside the picture. The second is a fraction of the height, for a key below it.
_USUAL_SIDE, USUAL_FOOT = 0.25, 0.2
# A margin can use up to this fraction of the width or height of the axes. If the picture leaves
# more empty space than that, the margin can use all of that space.
_MOST_MARGIN = 0.35
# These are multiples of the small font size. They are the height of a key below the picture (that
# of a colour bar), the width of a page, and the smallest width allowed for a new figure's key and
# note.
KEY_HEIGHT, _PAGE_WIDTH, _LEAST_WIDTH = 4.4, 58, 28
# A new figure leaves this much room in case a title is added, as a multiple of the title font size.
_TITLE_ROOM = 1.5


class Key(Protocol):
    """A legend or a colour bar."""

    width_beside: float
    """About how wide it would be beside the picture."""

    def measure(self, beside: bool, room: float) -> complex:
        """The size that the key needs beside or below the picture, in axes of width `room`."""

    def place(self, box: Any) -> None:
        """Put it in a box: the left, bottom, width and height, as fractions of the axes."""


def frame(
    canvas: Canvas,
    notes: Sequence[str] = (),
    key: Key | None = None,
    *,
    scale: float = 1,
    stretch: float = 1,
    key_below: bool = False,
) -> None:
    """Fit the axes to the picture, with the key beside or below it and the notes below it.

    If the canvas owns its figure, the figure is resized so that a length of 1 in the picture is
    `scale` points. In other axes the picture is made as large as possible. `stretch` is the aspect
    ratio of the axes.
    """
    ax, styler, size = canvas.ax, canvas.styler, size_of(canvas.covered)
    picture = complex(size.real, size.imag * stretch)
    if canvas.owns_figure:
        width = scale * picture.real + (key.width_beside if key else 0)
        beside = (
            not key_below and width <= _PAGE_WIDTH * small_font() and size.real <= 2 * picture.imag
        )
        room = complex(max(width if beside else scale * picture.real, _LEAST_WIDTH * small_font()))
    else:
        room = room_of(ax)
        if_beside = _scale_within(room - _USUAL_SIDE * room.real, picture)
        beside = not key_below and if_beside >= _scale_within(
            room - 1j * USUAL_FOOT * room.imag, picture
        )

    # Measure the margins at their full size.
    key_size = key.measure(beside, room.real) if key else 0j
    side = key_size + _GAP if key and beside else 0j
    under = key_size + 1j * _GAP if key and not beside else 0j
    foot, note_size = under.imag, 0j
    if notes:
        # Leave the note out of the figure's layout, because it already has room inside the axes.
        style = note_style(canvas.theme) | {"ha": "center", "va": "top", "in_layout": False}
        note = ax.text(0, 0, _wrapped(notes, room.real), style, transform=ax.transAxes)
        styler.parts.append(note)
        note_size = in_points(note.get_window_extent(), ax)
        foot += note_size.imag + _GAP
    elif under and not (key_below or canvas.owns_figure):
        # Give all keys the same height, so that the boards in neighbouring subplots line up.
        foot = max(foot, KEY_HEIGHT * small_font() + _GAP)
    widest = max(under.real, note_size.real, 1)

    # A new figure grows to hold the margins. In the user's axes, the margins shrink if they take
    # too much room.
    if canvas.owns_figure:
        shrink, widest = 1.0, HINTING * widest
    else:
        shrink = _share_that_fits(picture, room, side, foot)
        foot, shrink = foot * shrink, min(shrink, room.real / widest)
        scale = _scale_within(room - complex(side.real * shrink, foot), picture)
    picture, side, key_size = picture * scale, side * shrink, key_size * shrink

    # Widen the axis limits to include the margins. `body` is the size of the picture together with
    # any key beside it.
    body = complex(picture.real + side.real, max(picture.imag, side.imag))
    width, height = max(body.real, widest * shrink), body.imag + foot
    left, bottom = (width - body.real) / 2, foot + (body.imag - picture.imag) / 2
    margins = np.array([[-left, -bottom], [width - left, height - bottom]])
    limits = canvas.xy(corners(canvas.covered)[0]) + margins * canvas.unit / scale / [1, stretch]
    ax.set(xlim=limits[:, 0], ylim=limits[:, 1])
    ax.set_axis_off()
    # Align the user's axes with the top of their space, so that the titles of subplots line up.
    ax.set_aspect(stretch, adjustable="box", anchor="C" if canvas.owns_figure else "N")
    middle = left + picture.real / 2
    ax.title.set_x(middle / width)
    styler.full_size = complex(width, height) / shrink
    if canvas.owns_figure:
        fit_figure(canvas, width, height + _TITLE_ROOM * title_font())

    if key and beside:
        box = left + body.real - key_size.real, foot, key_size.real, body.imag
    else:
        box = 0, foot - _GAP * shrink - key_size.imag, width, key_size.imag
    if key:
        key.place(np.divide(box, [width, height] * 2))
    if notes:
        note.set_x(max(middle, note_size.real * shrink / 2) / width)
        note.set_y((foot - (under.imag + _GAP) * shrink) / height)
        styler.shrink(note)
    ax.apply_aspect()
    styler.refresh()


def fit_figure(canvas: Canvas, width: float, height: float) -> None:
    """Resize a figure that holds one picture, so that its axes have this size."""
    size = np.divide([width, height], 72)
    inches = size + 2 * PAD_INCHES
    canvas.ax.figure.canvas.figure.set_size_inches(*inches)
    # Put the axes where the layout engine will put them, so that sizes are correct even before the
    # figure is first drawn.
    canvas.ax.set_position((*PAD_INCHES / inches, *size / inches))
    canvas.ax.set_in_layout(True)


def _scale_within(room: complex, picture: complex) -> float:
    return min(room.real / picture.real, room.imag / picture.imag)


def _share_that_fits(picture: complex, room: complex, side: complex, foot: float) -> float:
    """The factor by which these margins must shrink to leave enough room for the picture."""
    unused = room - picture * _scale_within(room, picture)
    return 1 / max(
        overflow(1j * (side.imag + foot), room),
        min(_SMALLEST_FULL_SIZE / max(room.real, room.imag), small_font() / READABLE_POINTS),
        side.real / max(_MOST_MARGIN * room.real, unused.real),
        foot / max(_MOST_MARGIN * room.imag, unused.imag),
    )


def note_style(theme: Theme) -> dict[str, Any]:
    """The text properties of a note under a picture."""
    return {"fontsize": small_font(), "color": theme.muted, "gid": "note", "usetex": False}


def add_footnote(figure: Figure, notes: Sequence[str]) -> None:
    """Put notes under all of a figure's axes."""
    if notes:
        text = _wrapped(notes, 72 * figure.get_figwidth())
        figure.supxlabel(text, wrap=True, **note_style(theme_of(figure)))


def _wrapped(notes: Sequence[str], points: float) -> str:
    """Join the notes on one line if they fit this width. Otherwise wrap each note separately."""
    width = max(44, int(points / (0.54 * small_font())))
    if len(line := " ".join(notes)) <= width:
        return line
    return "\n".join(textwrap.fill(note, width) for note in notes)
