"""A board of letters is a networkx graph, and a match is a simple path that spells a word.

>>> import boggle_graph as bg
>>> G = bg.board_graph(["MBC", "ARA", "NMO"])
>>> len(list(bg.find_matches(G, ["MAN", "ARM", "CAR"])))
7
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .board.layout import board_layout
from .errors import SearchTimeout
from .reading.boards import board_graph, read_board
from .reading.words import load_words
from .scoring import score_word
from .search import Match, boggle_solver, count_matches, find_matches, find_words, is_word_path
from .trie import Trie

if TYPE_CHECKING:
    from .drawing import (
        draw_adjacency,
        draw_board,
        draw_gallery,
        draw_heatmap,
        draw_matches,
        draw_trie,
    )
    from .research.batch import score_board, score_boards
    from .research.dice import random_board, roll_boards
    from .research.optimize import optimize_board
    from .teaching.animation import animate_search
    from .teaching.compare import compare_strategies
    from .teaching.player import explore_search
    from .teaching.trace import Step, trace_search

__version__ = "1.0.0"

__all__ = [
    "Match",
    "SearchTimeout",
    "Step",
    "Trie",
    "animate_search",
    "board_graph",
    "board_layout",
    "boggle_solver",
    "compare_strategies",
    "count_matches",
    "draw_adjacency",
    "draw_board",
    "draw_gallery",
    "draw_heatmap",
    "draw_matches",
    "draw_trie",
    "explore_search",
    "find_matches",
    "find_words",
    "is_word_path",
    "load_words",
    "optimize_board",
    "random_board",
    "read_board",
    "roll_boards",
    "score_board",
    "score_boards",
    "score_word",
    "trace_search",
]

# These load on first use, so that solving a board never waits for matplotlib or numpy.
_MODULE_OF = {
    **{name: "drawing" for name in __all__ if name.startswith("draw_")},
    "score_board": "research.batch",
    "score_boards": "research.batch",
    "random_board": "research.dice",
    "roll_boards": "research.dice",
    "optimize_board": "research.optimize",
    "animate_search": "teaching.animation",
    "compare_strategies": "teaching.compare",
    "explore_search": "teaching.player",
    "Step": "teaching.trace",
    "trace_search": "teaching.trace",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
