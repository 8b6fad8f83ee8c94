"""The mistakes that the checker knows, with the skill that each fails and a message for each."""

from typing import NamedTuple

# The skills that the code treats specially. `suite` gives each case its skill.
MIXED = "mixed boards"
NO_REUSE = "tiles used once"
ONCE = "each word once"
PRUNING = "pruning"
SPEED = "speed"


class Mistake(NamedTuple):
    name: str
    """A key of `MISTAKES`."""
    detail: str = ""
    """A sentence that gives details of the mistake in this particular solver."""


# The causes of wrong answers, grouped by the skill that each one fails. A cause is reported only if
# it explains all of a solver's wrong answers.
CAUSES = {
    NO_REUSE: {
        "tile reused": (
            "A tile is reused. A path may hold each tile only once, the first included: mark a "
            "tile when the path enters it, and do not step onto a marked one."
        ),
    },
    "backtracking": {
        "tiles never freed": (
            "Tiles are never freed, or not always. A tile that one path has visited stays marked, "
            "and blocks the next. Unmark it when the search steps back, before every return."
        ),
    },
    "directions": {
        "diagonals missed": (
            "Diagonal steps are missed. A tile has up to eight neighbours: check the list of steps."
        ),
        "direction missed": (
            "Steps in some direction are missed. A tile has up to eight neighbours: check the list "
            "of steps, or the ends of the loops that make them."
        ),
    },
    "board edges": {
        "wrapping": "The search wraps around the edge of the board.",
        "edge missed": (
            "A row or column at the edge of the board is left out. Check the bounds: rows go from "
            "0 to one less than their number, both included, and so do columns."
        ),
    },
    "board shapes": {
        "rows and columns swapped": (
            "Rows and columns are swapped, or assumed to be equal in number: only square boards "
            "come out right. There are len(mat) rows and len(mat[0]) columns, and a tile is "
            "mat[row][col]."
        ),
    },
    "large boards": {
        "board cut short": "Part of a large board is left out. A board may have any size.",
        "board size fixed": (
            "The solver assumes a fixed size of board. There are len(mat) rows and len(mat[0]) "
            "columns."
        ),
    },
    "many words": {
        "dictionary cut short": (
            "Part of the dictionary is left out. Any of its words may be found."
        ),
    },
    "prefixes": {
        "stops at a prefix": (
            "The search stops at a word that is a prefix of another. After a match, keep going: a "
            "longer word may start with it."
        ),
        "prefix word missed": (
            "A word is missed when a longer word starts with it. A word can end at any node of a "
            "trie, not only at a leaf."
        ),
    },
    "short words": {
        "one-letter words": (
            "One-letter words are missed. Here a single tile is a path too, and can spell a word."
        ),
        "short words": "Short words are missed, though they are long enough to count here.",
        "minimum length ignored": (
            "The answer has words that are too short. They may be in the dictionary, but do not "
            "count."
        ),
    },
    "long words": {
        "long words": "Long words are missed. A word may be as long as a path can be.",
    },
    "whole alphabet": {
        "q read as qu": "A q tile is read as qu. Here it is the one letter q.",
    },
    "qu": {
        "qu ignored": (
            "A q tile is read as the one letter q. Here it stands for the two letters qu."
        ),
        "stops at qu": (
            "The search never goes on past a qu tile. That tile adds two letters at once, so the "
            "search must move two letters along a word, or two levels down a trie."
        ),
        "qu tile missed": (
            "Words that use a qu tile are missed. That tile adds two letters at once, so the "
            "search must move two letters along a word, or two levels down a trie."
        ),
    },
    PRUNING: {
        "no pruning": (
            "There is no pruning. The answers on small boards are right, but the solver follows "
            "paths that no word starts with: a 3x3 board has 10,305 paths, and a 4x4 board 12 "
            "million. Drop a path as soon as no word starts with its letters."
        ),
    },
    MIXED: {
        "repeated letters": (
            "Words that have a letter twice are missed. A letter may come again, on another tile: "
            "mark the row and column of each tile that is used, not its letter."
        ),
        "dead end": (
            "A word is missed when its last tile has no free neighbour. Look a path up when it "
            "enters a tile, not when it takes the next step."
        ),
        "arguments swapped": (
            "The arguments are swapped: the dictionary comes first, and then mat. Called the other "
            "way round, the solver is right on small boards."
        ),
        "state kept": (
            "The solver keeps something from one call to the next. Look for a global, or a default "
            "argument such as found=[]. When it was given this case again, its answer changed."
        ),
    },
}

# These messages only describe what was seen in one case. Unlike a cause, they do not explain the
# wrong answers in other cases.
_OBSERVATIONS = {
    "duplicates": (
        "The answer has duplicates. A word is listed once, even if it has several paths: collect "
        "the words in a set."
    ),
    "nothing found": "No word is ever found, on any board. Follow the solver by hand on this one.",
    "not in the dictionary": (
        "The answer has a word that is not in the dictionary. It must hold only whole words, "
        "spelled as they were given, and nothing else."
    ),
    "nothing returned": (
        "The solver returned None. It must return the words, not print them, and an empty list if "
        "there are none."
    ),
    "not words": "The solver must return a list of words, each a string.",
    "crash": "The solver crashed with an error.",
    "exit": "The solver calls exit(), which would end the whole program. Use return.",
    "endless recursion": (
        "The solver crashed because its recursion goes far deeper than any path on this board. "
        "Check that every chain of calls comes to an end."
    ),
    "endless loop": (
        "The solver ran out of time on a tiny board, so it probably has an endless loop. Check "
        "that each loop gets nearer to its end."
    ),
    "out of time": (
        "The solver ran out of time on a board that a plain trie search finishes at once. The "
        "checker does not know why. Print each path that the solver tries on this board, to see "
        "where the time goes."
    ),
    "out of memory": "The solver ran out of memory on a board that needs very little.",
    "too much output": "The solver printed far more than any answer needs.",
    "not loaded": "The solver could not be loaded, so no board was tried.",
    "unknown": (
        "The cause is unknown: no mistake that the checker knows gives these answers. Follow the "
        "solver by hand on this board."
    ),
}

MISTAKES = _OBSERVATIONS | {name: text for group in CAUSES.values() for name, text in group.items()}
