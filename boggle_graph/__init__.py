"""A board of letters is a networkx graph, and a match is a simple path that spells a word.

>>> import boggle_graph as bg
>>> G = bg.board_graph(["MBC", "ARA", "NMO"])
>>> len(list(bg.find_matches(G, ["MAN", "ARM", "CAR"])))
7
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .board.layout import board_layout
    from .drawing.adjacency import draw_adjacency
    from .drawing.bare_paths import draw_paths
    from .drawing.board import draw_board
    from .drawing.flow import draw_flow
    from .drawing.gallery import draw_gallery
    from .drawing.heatmap import draw_heatmap
    from .drawing.matches import draw_matches
    from .drawing.puzzle import draw_puzzle
    from .drawing.trie import draw_trie
    from .errors import BoardError, SearchTimeout, WordListError
    from .puzzles.covers import find_covers
    from .puzzles.make import Puzzle, make_board
    from .reading.boards import board_graph, read_board
    from .reading.words import load_words
    from .research.batch import score_board, score_boards
    from .research.dice import Boards, random_board, roll_boards
    from .research.faces import DICE, can_roll
    from .research.optimize import BestBoard, optimize_board
    from .research.proof.prove import Proof, prove_best_boards
    from .research.survey import Survey, survey_boards
    from .research.symmetry import board_string, canonical_board
    from .scoring import TileRules, score_word
    from .search import Match, boggle_solver, count_matches, find_matches, find_words, is_word_path
    from .search.best import best_matches, score_match
    from .search.counting import count_paths
    from .teaching.animation import SearchAnimation, animate_search
    from .teaching.checker import SolverReport, check_solver
    from .teaching.compare import Comparison, compare_strategies
    from .teaching.player import Player, explore_search
    from .teaching.search_tree import draw_search_tree
    from .teaching.trace import Step, trace_search
    from .trie import Trie
    from .web.explorer import Explorer, explore_matches

__version__ = "1.2.0"

__all__ = [
    "DICE",
    "BestBoard",
    "BoardError",
    "Boards",
    "Comparison",
    "Explorer",
    "Match",
    "Player",
    "Proof",
    "Puzzle",
    "SearchAnimation",
    "SearchTimeout",
    "SolverReport",
    "Step",
    "Survey",
    "TileRules",
    "Trie",
    "WordListError",
    "animate_search",
    "best_matches",
    "board_graph",
    "board_layout",
    "board_string",
    "boggle_solver",
    "can_roll",
    "canonical_board",
    "check_solver",
    "compare_strategies",
    "count_matches",
    "count_paths",
    "draw_adjacency",
    "draw_board",
    "draw_flow",
    "draw_gallery",
    "draw_heatmap",
    "draw_matches",
    "draw_paths",
    "draw_puzzle",
    "draw_search_tree",
    "draw_trie",
    "explore_matches",
    "explore_search",
    "find_covers",
    "find_matches",
    "find_words",
    "is_word_path",
    "load_words",
    "make_board",
    "optimize_board",
    "prove_best_boards",
    "random_board",
    "read_board",
    "roll_boards",
    "score_board",
    "score_boards",
    "score_match",
    "score_word",
    "survey_boards",
    "trace_search",
]

# Names load on first use. So solving a board never waits for matplotlib or numpy, and the command
# is ready for Ctrl-C before the slow imports begin.
_LAZY = {
    "board.layout": ["board_layout"],
    "drawing.adjacency": ["draw_adjacency"],
    "drawing.bare_paths": ["draw_paths"],
    "drawing.board": ["draw_board"],
    "drawing.flow": ["draw_flow"],
    "drawing.gallery": ["draw_gallery"],
    "drawing.heatmap": ["draw_heatmap"],
    "drawing.matches": ["draw_matches"],
    "drawing.puzzle": ["draw_puzzle"],
    "drawing.trie": ["draw_trie"],
    "errors": ["BoardError", "SearchTimeout", "WordListError"],
    "puzzles.covers": ["find_covers"],
    "puzzles.make": ["Puzzle", "make_board"],
    "reading.boards": ["board_graph", "read_board"],
    "reading.words": ["load_words"],
    "research.batch": ["score_board", "score_boards"],
    "research.dice": ["Boards", "random_board", "roll_boards"],
    "research.faces": ["DICE", "can_roll"],
    "research.optimize": ["BestBoard", "optimize_board"],
    "research.proof.prove": ["Proof", "prove_best_boards"],
    "research.survey": ["Survey", "survey_boards"],
    "research.symmetry": ["board_string", "canonical_board"],
    "scoring": ["TileRules", "score_word"],
    "search": [
        "Match",
        "boggle_solver",
        "count_matches",
        "find_matches",
        "find_words",
        "is_word_path",
    ],
    "search.best": ["best_matches", "score_match"],
    "search.counting": ["count_paths"],
    "teaching.animation": ["SearchAnimation", "animate_search"],
    "teaching.checker": ["SolverReport", "check_solver"],
    "teaching.compare": ["Comparison", "compare_strategies"],
    "teaching.player": ["Player", "explore_search"],
    "teaching.search_tree": ["draw_search_tree"],
    "teaching.trace": ["Step", "trace_search"],
    "trie": ["Trie"],
    "web.explorer": ["Explorer", "explore_matches"],
}
# Programs may reach these as attributes, with no import of their own.
_CORE_MODULES = {
    "board",
    "errors",
    "letters",
    "reading",
    "saving",
    "scoring",
    "search",
    "trie",
    "wordlists",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = value = getattr(import_module(f".{module}", __name__), name)
                return value
        if name in _CORE_MODULES:
            return import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
