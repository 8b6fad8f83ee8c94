"""Pictures of boards, matches and tries, drawn with matplotlib."""

from .adjacency import draw_adjacency
from .board import draw_board
from .gallery import draw_gallery
from .heatmap import draw_heatmap
from .matches import draw_matches
from .summary import save_matches
from .trie import draw_trie

__all__ = [
    "draw_adjacency",
    "draw_board",
    "draw_gallery",
    "draw_heatmap",
    "draw_matches",
    "draw_trie",
    "save_matches",
]
