"""Dice, and rolling boards with them."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, overload

import numpy as np
from networkx.utils import create_py_random_state
from numpy.typing import NDArray

from ..board.graph import MOVES, Graph, Rows, Shape, graph_of_rows
from ..board.grid import rows_to_text
from ..errors import check_choice, check_count, excerpt
from ..letters import HOLES, split_letters
from ..reading.boards import checked_shape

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
DICE = tuple(_LISTINGS)
_ROLL_CELLS = 1 << 20  # Rolling in blocks keeps the scratch arrays small.


@dataclass(frozen=True, eq=False, repr=False)
class Boards(Sequence[Graph]):
    """The boards that `roll_boards` gives: a sequence of graphs, stored as a byte a tile.

    ``boards[i]`` is a graph, a slice or a mask is again `Boards`, and `strings` gives the text.

    Attributes
    ----------
    faces : tuple of str
        The distinct tiles.
    codes : numpy.ndarray
        Of shape (boards, rows, columns): each tile's index in `faces`.
    moves : str
        Which cells touch, as for `board_graph`.
    periodic : bool
        Whether the edges wrap around.
    """

    faces: tuple[str, ...]
    codes: NDArray[np.unsignedinteger[Any]]
    moves: str = "king"
    periodic: bool = False

    def __len__(self) -> int:
        return len(self.codes)

    @overload
    def __getitem__(self, index: int) -> Graph: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any]) -> "Boards": ...
    def __getitem__(self, index: Any) -> "Graph | Boards":
        codes = self.codes[index]
        if codes.ndim == 3:
            return replace(self, codes=codes)
        return graph_of_rows(self._rows(codes), self.moves, self.periodic)

    def __repr__(self) -> str:
        return "<{:,} boards of {}x{}>".format(*self.codes.shape)

    def strings(self) -> Iterator[str]:
        """Each board as text, such as ``"PERS/LATG/SINE/TERS"``."""
        return (rows_to_text(self._rows(codes)) for codes in self.codes)

    def _rows(self, codes: NDArray[Any]) -> Rows:
        return [[self.faces[code] for code in row] for row in codes.tolist()]


def random_board(
    dice: Dice = "new",
    *,
    shape: Shape | None = None,
    seed: Any = None,
    moves: str = "king",
    periodic: bool = False,
) -> Graph:
    """Roll one board, as a graph. The arguments are those of `roll_boards`.

    Examples
    --------
    >>> len(random_board("big", seed=1))
    25
    """
    return roll_boards(1, dice, shape=shape, seed=seed, moves=moves, periodic=periodic)[0]


def roll_boards(
    n: int,
    dice: Dice = "new",
    *,
    shape: Shape | None = None,
    seed: Any = None,
    moves: str = "king",
    periodic: bool = False,
) -> Boards:
    """Roll many boards: shake the dice into the cells, and turn up a face of each.

    Parameters
    ----------
    n : int
    dice : str, list or dict
        ``"classic"``, ``"new"``, ``"big"`` or ``"super-big"``; a list of dice, each a string
        such as ``"HIMNQuU"`` or a list of faces; or a dict from tiles to their frequencies,
        from which every cell is drawn on its own.
    shape : (rows, columns), optional
        By default the square that the dice fill, or 4x4 for frequencies. A smaller board
        draws some of the dice, and a larger one draws from as many whole sets as it needs.
    seed : int, random.Random, numpy Generator or RandomState, optional
        As in networkx: an integer repeats, a generator is advanced, and None uses the global
        state of the `random` module.
    moves, periodic
        As for `board_graph`.

    Returns
    -------
    Boards
        A sequence of graphs, stored as a byte a tile.

    Examples
    --------
    >>> roll_boards(1000, "classic", seed=0)
    <1,000 boards of 4x4>
    """
    check_count("n", n)
    check_choice("moves", moves, MOVES)
    rng = numpy_generator(seed)
    if isinstance(dice, Mapping):
        faces, chances = _frequencies(dice)
        height, width = checked_shape((4, 4) if shape is None else shape)

        def roll(count: int) -> NDArray[Any]:
            return rng.choice(len(faces), (count, height * width), p=chances)

        block = _ROLL_CELLS // (height * width)
    else:
        cubes = _dice_faces(dice)
        side = math.isqrt(len(cubes))
        if shape is None and side * side != len(cubes):
            raise ValueError(f"{len(cubes)} dice do not make a square; give the shape")
        height, width = checked_shape((side, side) if shape is None else shape)
        faces = tuple(sorted({face for cube in cubes for face in cube}))
        code_of = {face: code for code, face in enumerate(faces)}
        cubes *= math.ceil(height * width / len(cubes))
        sides = np.array([len(cube) for cube in cubes])
        first_face = np.cumsum(sides) - sides
        face_codes = np.array([code_of[face] for cube in cubes for face in cube])

        def roll(count: int) -> NDArray[Any]:
            tray = np.tile(np.arange(len(cubes)), (count, 1))
            drawn = rng.permuted(tray, axis=1)[:, : height * width]
            return np.asarray(face_codes[first_face[drawn] + rng.integers(sides[drawn])])

        block = _ROLL_CELLS // len(cubes)

    codes = np.empty((n, height * width), np.min_scalar_type(len(faces)))
    for start in range(0, n, block + 1):
        part = codes[start : start + block + 1]
        part[:] = roll(len(part))
    return Boards(faces, codes.reshape(n, height, width), moves, bool(periodic))


def numpy_generator(seed: Any) -> np.random.Generator:
    """A numpy generator drawn from any seed that networkx accepts."""
    if isinstance(seed, np.random.Generator):
        return seed
    try:
        state = create_py_random_state(int(seed) if isinstance(seed, np.integer) else seed)
    except ValueError:
        raise ValueError(f"seed must be an integer or a generator, not {excerpt(seed)}") from None
    return np.random.default_rng([state.randrange(1 << 30) for _ in range(4)])


def _dice_faces(dice: Any) -> list[list[str]]:
    if isinstance(dice, str):
        check_choice("dice", dice, DICE)
        dice = _LISTINGS[dice].split()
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


def _frequencies(weights: Mapping[str, float]) -> tuple[tuple[str, ...], NDArray[np.float64]]:
    values = np.array(list(weights.values()), dtype=float)
    if not all(isinstance(tile, str) and tile.strip() for tile in weights):
        raise ValueError("the tiles in a dict of frequencies must be non-empty strings")
    if not (np.isfinite(values).all() and (values >= 0).all() and values.sum() > 0):
        raise ValueError("frequencies must be finite, not negative, and not all zero")
    return tuple(weights), values / values.sum()
