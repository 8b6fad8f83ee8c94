"""Reading the faces of dice that are written as text. docs/input.md states the rules."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise
from statistics import mode

from ..errors import InputError
from ..letters import count_letters, join_qu, split_letters
from ..messages import counted, excerpt, warn, warn_left_out
from ..reading.board_text import MARKED
from ..reading.word_tables import most
from ..wordlists import bundled_words

_CUBE = 6
_LONGEST_FACE = 3
_BETWEEN = re.compile(r"[\s,]+")  # `a qu th` or `a,qu,th`
_PUNCTUATION = re.compile(r"""[,;|"'“”\[\]{}()]|(?<=\w)[-/](?=\w)|^\s*- |[-:=]{3,}""")
_NUMBER = re.compile(r"(?i)^\s*(?:die|dice|cube|d|#)? ?\d+[.:\s]")  # `1. ` or `Die 1: `
_TITLE = re.compile(r"(?:\w+ )?[A-Z][a-z]{2,} +[^\W\d_]*[a-z]{3}")  # `Boggle dice (1987)`
# A header has only names and numbers, as in `die face1 face2`, `# Letters` or `0 1 2 3 4 5`.
_HEADER = re.compile(
    r"(?i)(?:dice|die|cube|faces?|sides?|letters|number|id|no|[fs]?_?\d++|[#\s])++"
)


def split_die(die: str) -> list[str]:
    """Split a die at its spaces or commas, or else where capitals start faces, or else by letter.

    >>> split_die("a qu th"), split_die("AQuTh"), split_die("himnQuu"), split_die("AEß")
    (['a', 'qu', 'th'], ['A', 'Qu', 'Th'], ['h', 'i', 'm', 'n', 'Qu', 'u'], ['A', 'E', 'ß'])
    """
    if _BETWEEN.search(die := die.strip()):
        return list(filter(None, _BETWEEN.split(die)))
    letters = split_letters(die)
    # Write "A" for each capital, "a" for each small letter, and "-" for others. ß has no capital.
    cases = "".join(
        "A" if c.isupper() else "a" if c.islower() and c != "ß" else "-" for c in letters
    )
    # Among small letters, a capital starts a face of two letters, unless it only starts the line.
    face = "Aa*|." if cases.count("A") > 1 and cases[0] != "a" else "(?<=.)Aa|."
    faces = ["".join(letters[slice(*match.span())]) for match in re.finditer(face, cases)]
    return join_qu(faces) if len(faces) == _CUBE + 1 else faces  # `HIMNQUU` has the face QU.


def check_faces(dice: Iterable[object], cubes: list[list[str]]) -> None:
    """Warn of a lone Q. Refuse a die whose letter case gives it an unusual number of faces."""
    usual = mode(map(len, cubes))
    for die, cube in zip(dice, cubes, strict=True):
        is_run_together = isinstance(die, str) and die.strip() == "".join(cube)
        if is_run_together and len(cube) != usual and max(map(count_letters, cube)) > 1:
            raise InputError(
                f"the die {excerpt(die)} may have the faces {' '.join(cube)}, or single letters",
                hint="put spaces between its faces",
            )
    faces = {face.lower() for cube in cubes for face in cube}
    if "q" in faces and "qu" not in faces:
        warn(
            "a die has a lone Q, so words with QU are rare", hint="write Qu, or score with qu=True"
        )


def dice_in_text(text: str) -> list[list[str]]:
    """The dice of a file that has one on each line, perhaps with a header and row numbers."""
    written = {n: line for n, line in enumerate(text.split("\n"), 1) if not MARKED.match(line)}
    lines = {n: bare for n in written if (bare := _PUNCTUATION.sub(" ", written[n]).strip())}
    # Titles and a header may stand above the first die.
    for n, line in list(lines.items())[:-1]:
        if not _HEADER.fullmatch(line) or len(line) == _CUBE:  # `NOSIDE` could be a die.
            if not _TITLE.match(line):
                break
            warn_left_out([written[n]], "the dice")
        del lines[n]
    steps = [(below - above, below) for above, below in pairwise(lines)]
    # Dice in groups are one set if they fill a square board.
    if steps and max(steps)[0] > min(steps)[0] and not math.sqrt(len(lines)).is_integer():
        hint = "keep one set, with no blank line or title between its dice"
        raise InputError(f"line {max(steps)[1]} may start a second set of dice", hint=hint)
    if most(_NUMBER.match, list(lines.values())):
        lines = {n: _NUMBER.sub("", line) for n, line in lines.items()}
    dice = {n: split_die(line) for n, line in lines.items()}
    usual = mode(list(map(len, dice.values())) or [0])
    in_capitals = most(str.isupper, list(lines.values()))
    has_one_too_many = len(dice) > 4 and math.sqrt(len(dice) - 1).is_integer()
    for at, (n, faces) in enumerate(dice.items()):
        where = f"line {n} ({excerpt(written[n])})"
        # `Boggle` has six letters, but it is written unlike dice that are in capitals. `BOGGLE` is
        # an English word, and the dice below it fill a square board without it.
        is_title = (in_capitals and re.fullmatch("[A-Z][a-z]{3,}", lines[n])) or (
            at == 0 and has_one_too_many and lines[n].lower() in bundled_words("english")
        )
        longest = max(map(count_letters, faces), default=0)
        if is_title or re.search(r"\d", lines[n]) or not 0 < longest <= _LONGEST_FACE:
            hint = "write one die on each line, with no digit as a face, and end a title with ':'"
            raise InputError(f"{where} is not a die", hint=hint)
        if len(faces) != usual:
            hint = "write a blank face as '#', and end a title with ':'"
            raise InputError(
                f"{where} has {counted(len(faces), 'face')}, but most dice have {usual}", hint=hint
            )
    return list(dice.values())
