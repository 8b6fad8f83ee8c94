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
# This matches the separators between faces, as in `a qu th` or `a,qu,th`.
_BETWEEN = re.compile(r"[\s,]+")
_PUNCTUATION = re.compile(r"""[,;|"'“”\[\]{}()]|(?<=\w)[-/](?=\w)|^\s*- |[-:=]{3,}""")
# This matches the number at the start of a line, such as `1. ` or `Die 1: `.
_NUMBER = re.compile(r"(?i)^\s*(?:die|dice|cube|d|#)? ?\d+[.:\s]")
# This matches the start of a title, such as `Boggle dice (1987)`.
_TITLE = re.compile(r"(?:\w+ )?[A-Z][a-z]{2,} +[^\W\d_]*[a-z]{3}")
# A header has only names and numbers, as in `die face1 face2`, `# Letters` or `0 1 2 3 4 5`.
_HEADER = re.compile(
    r"(?i)(?:dice|die|cube|faces?|sides?|letters|number|id|no|[fs]?_?\d++|[#\s])++"
)


def split_die(die: str) -> list[str]:
    """Split the text of a die into its faces.

    If the text has spaces or commas, they separate the faces. Otherwise capitals may mark where the
    faces start. Without such capitals, each letter is a face.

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
    # If there are several capitals and the die does not start with a small letter, each capital
    # starts a face. Otherwise each letter is a face, except that a capital joins the small letter
    # after it. A capital at the very start of the die does not join the next letter.
    face = "Aa*|." if cases.count("A") > 1 and cases[0] != "a" else "(?<=.)Aa|."
    faces = ["".join(letters[slice(*match.span())]) for match in re.finditer(face, cases)]
    # If there is one face too many, join Q and U into one face, as in `HIMNQUU`.
    return join_qu(faces) if len(faces) == _CUBE + 1 else faces


def check_faces(dice: Iterable[object], cubes: list[list[str]]) -> None:
    """Check the faces of the dice, and warn if they include Q but not Qu.

    A die is refused if it was written without separators, was read as having a face of several
    letters, and has a different number of faces from most dice. Its capitals may have been misread.
    """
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
        # Do not treat a line of six characters as a header, because it may be a die. For example,
        # `NOSIDE` matches the header words "no" and "side".
        if not _HEADER.fullmatch(line) or len(line) == _CUBE:
            if not _TITLE.match(line):
                break
            warn_left_out([written[n]], "the dice")
        del lines[n]
    steps = [(below - above, below) for above, below in pairwise(lines)]
    # Uneven gaps between the lines suggest that the file has several sets of dice. Accept such gaps
    # only if all the dice together fill a square board.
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
        # A title of six letters can look like a die. A line such as `Boggle` is a title if most
        # dice are written in capitals. A first line such as `BOGGLE` is a title if it is an English
        # word and the dice below it fill a square board.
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
