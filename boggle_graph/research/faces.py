"""The faces of dice, and which die can show which tile."""

import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import check_choice, excerpt
from ..letters import HOLES, split_letters

Dice: TypeAlias = str | Sequence[str | Sequence[str]] | Mapping[str, float]

# From community listings, not from the publishers. Each capital starts a face; # is blocked.
_LISTINGS = {
    "classic": """AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX
        DENOSW DKNOTU EEFHIY EGINTV EGKLUY EHINPS ELPSTU GILRUW""",
    "new": """AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY
        DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ""",
    "big": """AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCENST
        CEIILT CEILPT CEIPST DDHNOT DHHLOR DHLNOR DHLNOR EIIITT EMOTTT ENSSSU
        FIPRSY GORRVW IPRRRY NOOTUW OOOTTU""",
    "super-big": """AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN
        AEILMN AEINOU AFIRSY AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT CEIPST
        CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS EIILST EILPST EIO###
        EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU""",
}
DICE: Mapping[str, tuple[tuple[str, ...], ...]] = MappingProxyType(
    {
        name: tuple(tuple(re.findall("[A-Z#][a-z]?", die)) for die in listing.split())
        for name, listing in _LISTINGS.items()
    }
)
"""The named dice, read-only: each name gives a tuple of dice, and a die is a tuple of faces."""


def dice_faces(dice: Any) -> list[list[str]]:
    """The faces of each of some named or listed dice."""
    if isinstance(dice, str):
        check_choice("dice", dice, DICE)
        dice = DICE[dice]
    dice = list(dice) if isinstance(dice, Iterable) else dice
    if not isinstance(dice, Iterable) or not all(isinstance(d, Iterable) for d in dice):
        raise ValueError(f"dice must be a name or a list of dice, not {excerpt(dice)}; see shape=")
    cubes = [_faces_of(cube) if isinstance(cube, str) else list(cube) for cube in dice]
    if not cubes:
        raise ValueError("dice must hold at least one die")
    for number, cube in enumerate(cubes):
        if not cube or not all(isinstance(face, str) and face.strip() for face in cube):
            raise ValueError(f"dice[{number}] must have faces, all non-empty strings")
    return cubes


def _faces_of(die: str) -> list[str]:
    """Faces are split at spaces if there are any, before capitals in mixed case, or by letter."""
    if re.search(r"[\s,]", die.strip()):
        return re.findall(r"[^\s,]+", die)
    letters = split_letters(die.strip())
    if sum(map(str.isupper, letters)) < 2:
        return letters
    faces: list[str] = []
    for letter in letters:
        if letter.islower() and faces and faces[-1] not in HOLES:
            faces[-1] += letter
        else:
            faces.append(letter)
    return faces


def frequencies(weights: Mapping[str, float]) -> tuple[tuple[str, ...], NDArray[np.float64]]:
    """The tiles of a dict of frequencies, and their chances."""
    values = np.array(list(weights.values()), dtype=float)
    if not all(isinstance(tile, str) and tile.strip() for tile in weights):
        raise ValueError("the tiles in a dict of frequencies must be non-empty strings")
    if not (np.isfinite(values).all() and (values >= 0).all() and values.sum() > 0):
        raise ValueError("frequencies must be finite, not negative, and not all zero")
    return tuple(weights), values / values.sum()


def cubes_for(dice: Dice, tiles: int) -> list[list[str]]:
    """The faces of each die, less the blocked ones. Frequencies are as many like dice as tiles."""
    if isinstance(dice, Mapping):
        cubes = [[face for face, p in zip(*frequencies(dice), strict=True) if p]] * tiles
    else:
        cubes = dice_faces(dice)
    return [[face for face in cube if face not in HOLES] for cube in cubes]


def assign_dice(choices: Sequence[Sequence[int]]) -> set[int] | None:
    """Give each tile a die of its own from its choices. Returns the dice in use, or None.

    This is bipartite matching by augmenting paths. networkx has it too, but building a graph for
    each board would take the optimiser far longer than scoring it.

    >>> assign_dice([[0, 1], [0]]), assign_dice([[0], [0]])
    ({0, 1}, None)
    """
    holder: dict[int, int] = {}

    def place(tile: int, tried: set[int]) -> bool:
        for die in choices[tile]:
            if die not in holder:
                holder[die] = tile
                return True
        for die in choices[tile]:
            if die not in tried:
                tried.add(die)
                if place(holder[die], tried):
                    holder[die] = tile
                    return True
        return False

    return set(holder) if all(place(tile, set()) for tile in range(len(choices))) else None
