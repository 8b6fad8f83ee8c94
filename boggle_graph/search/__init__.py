"""Finding the words on a board.

`depth_first.py` holds the search itself. The other modules support it or make it faster.
"""

from .api import boggle_solver, count_matches, find_matches, find_words, is_word_path
from .query import Match

__all__ = ["Match", "boggle_solver", "count_matches", "find_matches", "find_words", "is_word_path"]
