"""Pictures of boards, matches and tries, drawn with matplotlib."""

from .summary import save_matches

__all__ = ["save_matches"]
