"""Reading the faces of dice that are written as text."""

import re
from collections.abc import Iterable
from statistics import mode

from ..errors import InputError
from ..letters import count_letters, join_qu, split_letters
from ..messages import excerpt, warn

_CUBE = 6
_LONGEST_FACE = 3
_BETWEEN = re.compile(r"[\s,]+")  # `a qu th`, `a,qu,th`
_NO_DIE = re.compile(r"\s*(?:#+ +\w{3}|//|.*:\s*$|$)")  # `# From 1976`, `Dice:`; not `# # A`
# `1. AEIOUY`, `Die 1: AEIOUY`, `["A", "E"],`, `A-E-I`
_AROUND_FACES = re.compile(r"""(?i)^\s*(?:die |cube )?\d+[.):] |[,;|"'\[\]]|(?<=\w)[-/](?=\w)""")


def split_die(die: str) -> list[str]:
    """Split a die at its spaces or commas, or else where capitals start faces, or else by letter.

    >>> split_die("a qu th"), split_die("AQuTh"), split_die("himnQuu"), split_die("AEß")
    (['a', 'qu', 'th'], ['A', 'Qu', 'Th'], ['h', 'i', 'm', 'n', 'Qu', 'u'], ['A', 'E', 'ß'])
    """
    if _BETWEEN.search(die := die.strip()):
        return list(filter(None, _BETWEEN.split(die)))
    letters = split_letters(die)
    # One character for each letter: a capital, a small letter, or neither. ß has no capital.
    cases = "".join(
        "A" if c.isupper() else "a" if c.islower() and c != "ß" else "-" for c in letters
    )
    # Among small letters, a capital starts a face of two, unless it only starts the line.
    face = "Aa*|." if cases.count("A") > 1 and cases[0] != "a" else "(?<=.)Aa|."
    faces = ["".join(letters[slice(*match.span())]) for match in re.finditer(face, cases)]
    return join_qu(faces) if len(faces) == _CUBE + 1 else faces  # `HIMNQUU`


def warn_of_odd_faces(dice: Iterable[object], cubes: list[list[str]]) -> None:
    """Warn of a lone Q, and of a die that letter case split into an unusual number of faces."""
    faces = {face.lower() for cube in cubes for face in cube}
    if "q" in faces and "qu" not in faces:
        warn(
            "a die has a lone Q, so words with QU are rare", hint="write Qu, or score with qu=True"
        )
    usual = mode(map(len, cubes))
    for die, cube in zip(dice, cubes, strict=True):
        is_guessed = isinstance(die, str) and die.strip() == "".join(cube)
        if is_guessed and len(cube) != usual and max(map(count_letters, cube)) > 1:
            warn(f"the die {excerpt(die)} was read as {' '.join(cube)}; put spaces between faces")


def dice_in_text(text: str) -> list[list[str]]:
    """The dice of a file, which has one on each line."""
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if not _NO_DIE.match(line)}
    dice = {n: die for n, line in lines.items() if (die := split_die(_AROUND_FACES.sub(" ", line)))}
    usual = mode(list(map(len, dice.values())) or [0])
    for number, faces in dice.items():
        where = f"line {number} ({excerpt(lines[number])})"
        if max(map(count_letters, faces)) > _LONGEST_FACE:
            raise InputError(f"{where} is no die; write one on a line, and end a title with ':'")
        if len(faces) != usual:
            warn(f"{where} was read as a die of {len(faces)} faces, but most have {usual}")
    return list(dice.values())
