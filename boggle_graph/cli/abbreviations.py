"""Keeping the abbreviations of flags that earlier releases accepted.

argparse takes any start of a flag that fits no other, so each new flag could break a script.
"""

from collections.abc import Sequence

# The flags that each release added to each command, oldest first.
_ADDED = {
    "1.0": {
        "explain": """encoding fold max-length max-steps min-length moves no-proper-nouns output
            periodic qu shape strategy title word words""",
        "optimize": """encoding fold moves no-proper-nouns periodic qu restarts rules seed shape
            timeout word words workers""",
        "play": """db dice encoding fold host no-browser no-proper-nouns port rules seconds
            word words""",
        "roll": "dice output seed shape",
        "score": """encoding fold moves no-proper-nouns output periodic qu rules shape word
            words workers""",
        "scores": "class db format output",
        "solve": """draw encoding engine fold format max-length min-length moves no-proper-nouns
            one-per-word output periodic qu rules shape timeout word words""",
    },
    "1.1": {
        "explain": "from mode no-offensive quiz to",
        "make": """cover directions draw encoding fold mode moves no-offensive no-proper-nouns
            output seed shape timeout title word words""",
        "optimize": "dice fixed no-offensive start",
        "play": "min-words no-offensive show-offensive",
        "roll": "encoding fold min-length min-words no-offensive no-proper-nouns word words",
        "score": "details no-offensive",
        "solve": "bonus from mode no-offensive pattern style to",
    },
    "1.2": {
        "check": "export format min-length output qu run seed square timeout upper",
        "explain": "column words-form",
        "homework": "min-length output pyodide qu square starter title upper",
        "make": "column words-form",
        "optimize": "at-least checkpoint column max-length min-length prove words-form",
        "play": "column words-form",
        "roll": "column words-form",
        "score": "column max-length min-length words-form",
        "scores": "ids remove rename",
        "solve": "column words-form",
    },
}


def spelled_out(arguments: Sequence[str]) -> list[str]:
    """A command line, with each abbreviation that a release accepted written in full.

    >>> spelled_out(["solve", "--mo=hex", "--p", "--mod", "walk", "--", "--p"])
    ['solve', '--moves=hex', '--periodic', '--mode', 'walk', '--', '--p']
    """
    spelled = list(arguments)
    for at, argument in enumerate(arguments[1:], 1):
        if argument == "--":
            break
        if argument.startswith("--"):
            start, equals, value = argument[2:].partition("=")
            spelled[at] = f"--{_flag_meant(arguments[0], start)}{equals}{value}"
    return spelled


def _flag_meant(command: str, start: str) -> str:
    """The flag that `start` meant when it was first accepted, or else `start` itself."""
    flags = ["help"]
    for added in _ADDED.values():
        flags += added.get(command, "").split()
        fitting = [flag for flag in flags if flag.startswith(start)]
        if command in added and len(fitting) == 1:
            return fitting[0]
    return start
