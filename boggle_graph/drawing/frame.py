"""Fitting the axes to a picture, with its key (a legend or a colour bar) and its note.

The key and the note go inside the axes, in room that is added to the limits. Matplotlib's own way
is to put them outside, which works only in a roomy figure with a constrained layout. After a plain
`plt.subplots()` the legend is cut off, in small subplots the layout collapses, and a colour bar
moves its board out of line with its neighbours.

Sizes in this module are in points. A size is a complex number: the width plus 1j times the height.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from matplotlib.figure import Figure

from ..layout.curves import at_least, corners, overflow, size_of
from .canvas import PAD_INCHES, Canvas
from .fonts import HINTING
from .styler import in_points, room_of
from .theme import READABLE_POINTS, Theme, small_font, theme_of, title_font

_GAP = 6.0
# In axes smaller than this, the key and the note shrink. At full size they would be too large for
# the picture.
_SMALLEST_FULL_SIZE = 120.0
# In the user's axes, the key goes beside the picture if the axes are at least this much wider than
# the picture for their height.
_WIDE_ENOUGH = 1.067
# A key counts as wide if a picture beside it would shrink to less than this share of its size.
_LEAST_SCALE_BESIDE = 0.78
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

    Everything is laid out with the text at its full size. If the axes are smaller than that layout,
    the styler shrinks all of it.
    """
    ax, styler, size = canvas.ax, canvas.styler, size_of(canvas.covered)
    picture, font = complex(size.real, size.imag * stretch), small_font()
    if canvas.owns_figure:
        width = scale * picture.real + (key.width_beside if key else 0)
        beside = not key_below and width <= _PAGE_WIDTH * font and picture.real <= 2 * picture.imag
        room: complex = max(width if beside else scale * picture.real, _LEAST_WIDTH * font)
    else:
        room = room_of(ax)
        is_wide = room.real / picture.real > _WIDE_ENOUGH * room.imag / picture.imag
        # In axes that are about square or taller, as in a journal's column, a wide key goes below.
        scale_beside = _scale_within(room - (key.width_beside if key else 0), picture)
        is_roomy = scale_beside > _LEAST_SCALE_BESIDE * _scale_within(room, picture)
        beside = not key_below and is_wide and (is_roomy or room.real > _WIDE_ENOUGH * room.imag)

    # Measure the margins. `side` is the size of the one beside the picture. `foot` is the height of
    # the one below it, and `widest` is its width.
    side, under, note_size = 0j, 0j, 0j
    if key and beside:
        side = key.measure(beside, room.real) + _GAP
    elif key:
        under = key.measure(beside, room.real) + 1j * _GAP
    if notes:
        # Leave the note out of the figure's layout, because it already has room inside the axes.
        style = note_style(canvas.theme) | {"ha": "center", "va": "top", "in_layout": False}
        note = ax.text(0, 0, _wrapped(notes, room.real), style, transform=ax.transAxes)
        note_size = in_points(note.get_window_extent(), ax) + 1j * _GAP
    foot, widest = (under + note_size).imag, max(under.real, note_size.real)

    if canvas.owns_figure:
        # Leave room for the text to be wider at another resolution. A key beside the picture
        # needs less, because it can also use the padding of the figure.
        widest, side = widest * HINTING, side + side.real * (HINTING - 1) / 4
    else:
        if under and not key_below:
            # Give all keys the same height, so that the boards in neighbouring subplots line up.
            foot = max(foot, KEY_HEIGHT * font + _GAP)
        room *= _crowding(picture, room, side, foot)
        # A key that is too wide shrinks further. Its margin does not, so the boards still line up.
        too_wide = overflow(widest, room)
        room, foot = room * too_wide, foot * too_wide
        scale = _scale_within(room - complex(side.real, foot), picture)

    # Widen the axis limits to include the margins.
    picture *= scale
    width = max(picture.real + side.real, widest)
    height = max(picture.imag, side.imag) + foot
    left, bottom = (width - side.real - picture.real) / 2, (height + foot - picture.imag) / 2
    margins = np.array([[-left, -bottom], [width - left, height - bottom]])
    limits = canvas.xy(corners(canvas.covered)[0]) + margins * canvas.unit / scale / [1, stretch]
    # Align the user's axes with the top of their space, so that the titles of subplots line up.
    anchor = "C" if canvas.owns_figure else "N"
    ax.set(xlim=limits[:, 0], ylim=limits[:, 1], aspect=stretch, adjustable="box", anchor=anchor)
    ax.set_axis_off()
    middle = left + picture.real / 2
    ax.title.set_x(middle / width)
    styler.full_size = complex(width, height)
    if canvas.owns_figure:
        fit_figure(canvas, width, height + _TITLE_ROOM * title_font())

    if key:
        if beside:
            box = left + picture.real + _GAP, foot, side.real - _GAP, height - foot
        else:
            box = 0, foot - under.imag, width, under.imag - _GAP
        key.place(np.divide(box, [width, height] * 2))
    if notes:
        note.set(x=max(middle, widest / 2) / width, y=(foot - under.imag - _GAP) / height)
        styler.parts.append(note)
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
    canvas.ax.set(position=(*PAD_INCHES / inches, *size / inches), in_layout=True)


def _scale_within(room: complex, picture: complex) -> float:
    return min(room.real / picture.real, room.imag / picture.imag)


def _crowding(picture: complex, room: complex, side: complex, foot: float) -> float:
    """The factor by which these margins must shrink to leave enough room for the picture."""
    unused = room - picture * _scale_within(room, picture)
    return max(
        overflow(1j * (side.imag + foot), room),
        overflow(complex(side.real, foot), at_least(_MOST_MARGIN * room, unused)),
        min(_SMALLEST_FULL_SIZE / max(room.real, room.imag), small_font() / READABLE_POINTS),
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
