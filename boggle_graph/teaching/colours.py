"""The colours of the kinds of step in a figure."""

from ..drawing.theme import Theme, blend
from .lessons import LEGEND


def line_colour(kind: str, theme: Theme) -> str:
    """The colour of a kind of step. On a dark figure it is lighter, as it is in the player."""
    return blend("white", LEGEND[kind].colour, 0.25 if theme.is_dark else 0)


def fill_colour(kind: str, theme: Theme) -> str:
    return theme.faded(LEGEND[kind].colour, 0.36 if theme.is_dark else 0.2)
