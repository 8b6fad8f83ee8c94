"""Pictures of boards, matches and tries, drawn with matplotlib."""

from .board import draw_board
from .matches import draw_matches

__all__ = ["draw_board", "draw_matches"]
