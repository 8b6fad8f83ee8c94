"""Published word lists and puzzles."""

from itertools import pairwise

# Stack Overflow question 21593925.
CATS = [
    "margays",
    "jaguars",
    "cougars",
    "tomcats",
    "margay",
    "jaguar",
    "cougar",
    "pumas",
    "puma",
    "toms",
]
PLANETS = ["mercury", "venus", "earth", "mars", "jupiter", "saturn", "uranus", "neptune"]

# The Strands puzzle of 23 September 2025, from nimobeeren/strands-solver.
STRANDS_BOARD = "CEXGRE/OMANIU/LLEDET/RQGARC/EUECOE/PMIZUL/AOEWRS/PHKROE"
_PATHS = {
    "EXAM": "01 02 12 11",
    "HOMEWORK": "71 61 51 62 63 74 73 72",
    "LECTURE": "55 45 35 25 15 04 05",
    "PAPER": "70 60 50 40 30",
    "QUIZ": "31 41 52 53",
    "READING": "34 24 33 23 14 13 03",
    "COLLEGECOURSE": "00 10 20 21 22 32 42 43 44 54 64 65 75",
}
STRANDS = {
    word: tuple((int(r), int(c)) for r, c in cells.split()) for word, cells in _PATHS.items()
}


def crosses(paths):
    """Whether two steps of a square grid are the diagonals of one square."""
    steps = [step for path in paths for step in pairwise(path)]
    middles = [(a[0] + b[0], a[1] + b[1]) for a, b in steps if a[0] != b[0] and a[1] != b[1]]
    return len(set(middles)) < len(middles)
