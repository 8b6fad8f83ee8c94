"""Finding the words on a board. `depth_first.py` is the search; the rest serves or speeds it."""

from .api import boggle_solver, count_matches, find_matches, find_words, is_word_path
from .query import Match

__all__ = ["Match", "boggle_solver", "count_matches", "find_matches", "find_words", "is_word_path"]
