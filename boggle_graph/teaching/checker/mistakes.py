"""What the checker says of each mistake that it knows: what happens, and where to look."""

MISTAKES = {
    "tile reused": (
        "A tile is reused. A path may hold each tile only once, the first included: mark a tile "
        "when the path enters it, and do not step onto a marked one."
    ),
    "tiles never freed": (
        "Tiles are never freed, or not always. A tile that one path has visited stays marked, and "
        "blocks the next. Unmark it when the search steps back, before every return."
    ),
    "diagonals missed": (
        "Diagonal steps are missed. A tile has up to eight neighbours: check the list of steps."
    ),
    "direction missed": (
        "Steps in some direction are missed. A tile has up to eight neighbours: check the list of "
        "steps, and remember that range(-1, 1) stops at 0."
    ),
    "wrapping": (
        "The search wraps around the edge of the board. In Python a negative index is no error: "
        "mat[-1] is the last row. Check 0 <= row and 0 <= col, as well as the upper bounds."
    ),
    "rows and columns swapped": (
        "Rows and columns are swapped, or taken to be equally many: only square boards come out "
        "right. There are len(mat) rows and len(mat[0]) columns, and a tile is mat[row][col]."
    ),
    "stops at a prefix": (
        "The search stops at a word that is a prefix of another. After a match, keep going: a "
        "longer word may start with it."
    ),
    "prefix word missed": (
        "A word is missed when a longer word starts with it. A word can end at any node of a "
        "trie, not only at a leaf."
    ),
    "duplicates": (
        "The answer has duplicates. A word may have several paths, but is listed once: collect "
        "the words in a set."
    ),
    "one-letter words": (
        "One-letter words are missed. A single tile is a path too: look it up before the first "
        "step, even if it has no neighbour."
    ),
    "short words": (
        "One-letter words and two-letter words are missed. Here a word may have any length."
    ),
    "dead end": (
        "A word is missed when its last tile has no free neighbour. Look a path up when it enters "
        "a tile, not when it takes the next step."
    ),
    "edge missed": (
        "A row or column at the edge of the board is left out. Check the bounds: rows go from 0 "
        "to len(mat) - 1, both included."
    ),
    "nothing found": "No word is ever found. Check that a match reaches the list that is returned.",
    "not in the dictionary": (
        "The answer has a word that is not in the dictionary. Return only whole words, spelled as "
        "given, and keep none in a global or a default argument from an earlier call."
    ),
    "state kept": (
        "The solver got this case right at first, and wrong when asked again. It probably keeps "
        "something between calls, in a global or a default argument such as found=[]."
    ),
    "no pruning": (
        "There is no pruning. The answers on small boards are right, but the solver follows paths "
        "that no word starts with: this board has 10,305 paths, and a 4x4 board 12 million. Drop "
        "a path as soon as it is no word's prefix."
    ),
    "endless loop": (
        "The solver ran out of time, so it probably has an endless loop. Check that each loop "
        "gets nearer to its end, and that a path cannot return to a tile."
    ),
    "endless recursion": (
        "The solver crashed, as its recursion never ends. Check that it stops at the edge of the "
        "board, and that a path cannot return to a tile."
    ),
    "arguments swapped": "The arguments are swapped: the dictionary comes first, and then mat.",
    "exit": "The solver calls exit(), which would end the whole program. Use return.",
    "crash": "The solver crashed with an error.",
    "nothing returned": (
        "The solver returned None. It must return the words, not print them, and an empty list "
        "if there are none."
    ),
    "not words": "The solver must return a list of words, each a string.",
    "unknown": (
        "The checker cannot tell what the mistake is: none that it knows explains these answers. "
        "Follow the solver by hand on this board."
    ),
}
