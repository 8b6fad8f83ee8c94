"""The faces of dice, and which boards and words they can show."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse
from types import MappingProxyType
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import Graph, node_letters
from ..errors import InputError
from ..letters import HOLES, WILDCARD, fits_wildcard, fold_function, split_letters
from ..messages import excerpt
from ..validation import check_choice
from .dice_text import check_faces, split_die

Dice: TypeAlias = str | Sequence[str | Sequence[str]] | Mapping[str, float]

# Each capital starts a face, and # is a blocked face.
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
    {name: tuple(tuple(split_die(die)) for die in text.split()) for name, text in _LISTINGS.items()}
)
"""The named dice, as a read-only mapping from a name to a tuple of dice.

The names are ``"classic"`` (4x4, before 1987), ``"new"`` (4x4, from 1987), ``"big"`` (5x5) and
``"super-big"`` (6x6). A die is a tuple of faces, such as ``("H", "I", "M", "N", "Qu", "U")``. The
face ``"#"`` is blocked, and leaves a hole in the board.

The dice come from community listings, not from the publishers. Five listings agree on "classic",
among them Princeton's algs4 course and pf-boggle. Four agree on "new", although hybrid-boggle's
differs on two dice. "big" is the edition that algs4 lists. Three listings agree on "super-big",
among them pf-boggle.
"""

fold_case = fold_function("case")


def dice_faces(dice: Any) -> list[list[str]]:
    """Check dice that are given by name or as a list, and return the faces of each."""
    if isinstance(dice, str):
        check_choice("dice", dice, DICE)
        dice = DICE[dice]
    listed = list(dice) if isinstance(dice, Iterable) else [dice]
    if not all(isinstance(die, Iterable) for die in listed):
        raise InputError(
            f"dice must be a name or a list of dice, not {excerpt(dice)}",
            hint="for a board's size, use shape=",
        )
    cubes = [split_die(cube) if isinstance(cube, str) else list(cube) for cube in listed]
    if not cubes:
        raise ValueError("dice must hold at least one die")
    for number, cube in enumerate(cubes):
        if not cube or not all(isinstance(face, str) and face.strip() for face in cube):
            raise ValueError(f"dice[{number}] must have faces, all non-empty strings")
    check_faces(listed, cubes)
    return cubes


def frequencies(weights: Mapping[str, float]) -> tuple[tuple[str, ...], NDArray[np.float64]]:
    """The tiles of a dict of frequencies, and their chances."""
    values = np.array(list(weights.values()), dtype=float)
    if not all(isinstance(tile, str) and tile.strip() for tile in weights):
        raise ValueError("the tiles in a dict of frequencies must be non-empty strings")
    if not (np.isfinite(values).all() and (values >= 0).all() and values.sum() > 0):
        raise ValueError("frequencies must be finite, not negative, and not all zero")
    return tuple(weights), values / values.sum()


def all_faces(dice: Dice, tiles: int) -> list[list[str]]:
    """Return the faces of each die that may be used on a board with `tiles` tiles.

    A dict of frequencies does not limit how often a tile occurs. So it counts as one die for each
    tile of the board, and each of those dice has every face.
    """
    if isinstance(dice, Mapping):
        return [[face for face, p in zip(*frequencies(dice), strict=True) if p]] * tiles
    return dice_faces(dice)


def can_roll(board_or_word: Graph | str, dice: Dice = "new") -> bool:
    """Whether distinct dice can show all the tiles of a board, or spell a word.

    Letter case is ignored, and a hole needs no die. In a word, a face such as Qu spells its
    letters together, and a ``?`` face spells any one letter.

    Parameters
    ----------
    board_or_word : networkx graph or str
        A string is always a word; `board_graph` makes a board of one.
    dice : str, list or dict
        As for `roll_boards`. Each die is used once at most.

    Returns
    -------
    bool

    Raises
    ------
    ValueError
        For bad dice, or a string that has the rows of a board.

    See Also
    --------
    roll_boards, optimize_board

    Examples
    --------
    >>> can_roll("fork", "classic"), can_roll("fork", "new")
    (True, False)
    >>> can_roll("quit"), can_roll("qat")
    (True, False)
    """
    if isinstance(board_or_word, nx.Graph):
        tiles = list(map(fold_case, node_letters(board_or_word)))
        dice_with = dice_by_face(all_faces(dice, len(tiles)))
        return assign_dice([dice_with.get(tile, []) for tile in tiles]) is not None
    if not isinstance(board_or_word, str) or {"/", "\n"} & set(board_or_word.strip()):
        raise InputError(
            f"can_roll takes a word or a graph, not {excerpt(board_or_word)}",
            hint="board_graph makes a board's graph",
        )
    letters = split_letters(fold_case(board_or_word.strip()))
    # Users ask about every word of a list, so the faces of named dice are cached.
    split = _cached_split_faces if isinstance(dice, str) else _split_faces
    return _can_spell(letters, split(dice, len(letters)))


def _split_faces(dice: Dice, tiles: int) -> list[tuple[list[str], list[int]]]:
    """For each face, return its letters and the numbers of the dice that have that face."""
    dice_with = dice_by_face(all_faces(dice, tiles))
    return [
        (split_letters(face), holders) for face, holders in dice_with.items() if face not in HOLES
    ]


_cached_split_faces = lru_cache(_split_faces)


def _can_spell(letters: list[str], faces: list[tuple[list[str], list[int]]]) -> bool:
    """Whether the word can be cut into faces so that every piece gets a different die.

    For each piece, a cut stores the dice that can show it. These entries are sorted, so cuts that
    differ only in the order of their pieces are tried once.
    """
    stack: list[tuple[int, tuple[tuple[int, ...], ...]]] = [(0, ())]
    seen = set()
    while stack:
        at, cut = state = stack.pop()
        rest = letters[at:]
        dice_by_length: dict[int, list[int]] = {}
        for face, dice in faces if rest else ():
            if face[0] in (rest[0], WILDCARD) and starts_with_face(rest, face):
                dice_by_length.setdefault(len(face), []).extend(dice)
        # `assign_dice` is slow, so skip it while there is exactly one way to cut the next piece.
        if state in seen or (len(dice_by_length) != 1 and assign_dice(cut) is None):
            continue
        if not rest:
            return True
        seen.add(state)
        for length, dice in dice_by_length.items():
            stack.append((at + length, tuple(sorted([*cut, tuple(dice)]))))
    return False


def starts_with_face(letters: Sequence[str], face: Sequence[str]) -> bool:
    """Whether a face spells the first of these letters. A wildcard spells any one letter."""
    return len(face) <= len(letters) and all(
        on_face == letter or (on_face == WILDCARD and fits_wildcard(letter[0]))
        for on_face, letter in zip(face, letters, strict=False)
    )


def dice_by_face(cubes: Sequence[Sequence[str]]) -> dict[str, list[int]]:
    """For each face, in lower case, the numbers of the dice that have it."""
    dice_with: dict[str, list[int]] = {}
    for die, cube in enumerate(cubes):
        for face in dict.fromkeys(map(fold_case, cube)):
            dice_with.setdefault(face, []).append(die)
    return dice_with


def assign_dice(choices: Sequence[Sequence[int]]) -> set[int] | None:
    """Give each tile a die of its own from its choices. Returns the dice in use, or None.

    This is bipartite matching by augmenting paths. networkx has it too, but building a graph for
    each board would take the optimiser far longer than scoring it.

    >>> assign_dice([[0, 1], [0]]), assign_dice([[0], [0]])
    ({0, 1}, None)
    """
    # This maps each die in use to the tile that holds it.
    holder: dict[int, int] = {}
    is_held = holder.__contains__
    for tile, dice in enumerate(choices):
        # If all of this tile's dice are taken, try to give another die to a tile that holds one of
        # them. Repeat this until a free die is found.
        asked_by: dict[int, int | None] = {}
        to_ask: list[tuple[int, int | None]] = []
        die = None
        while (free := next(filterfalse(is_held, dice), None)) is None:
            to_ask += [(other, die) for other in reversed(dice) if other not in asked_by]
            while to_ask and to_ask[-1][0] in asked_by:
                to_ask.pop()
            if not to_ask:
                return None
            die, asked_by[die] = to_ask.pop()
            dice = choices[holder[die]]
        while die is not None:
            holder[free], free, die = holder[die], die, asked_by[die]
        holder[free] = tile
    return set(holder)
