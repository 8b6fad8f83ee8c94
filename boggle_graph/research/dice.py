"""Rolling boards with dice, and what dice can roll."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, overload

import networkx as nx
import numpy as np
from networkx.utils import create_py_random_state
from numpy.typing import NDArray

from ..board.graph import MOVES, Graph, Rows, Shape, graph_of_rows, node_letters
from ..board.grid import rows_to_text
from ..errors import check_choice, check_count, excerpt
from ..letters import WILDCARD, fits_wildcard, fold_function, split_letters
from ..reading.boards import checked_shape
from .faces import DICE, Dice, assign_dice, cubes_for, dice_faces, frequencies

__all__ = ["DICE", "Boards", "can_roll", "numpy_generator", "random_board", "roll_boards"]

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
    """Roll one board, as a graph.

    Parameters
    ----------
    dice : str, list or dict
        A name in `DICE`, a list of dice, or tiles with their frequencies, as for `roll_boards`.
    shape : (rows, columns), optional
        By default the square that the dice fill, or 4x4 for frequencies.
    seed : int or generator, optional
        As for `roll_boards`.
    moves : {"king", "orthogonal", "hex"}
        Which tiles touch, as for `board_graph`.
    periodic : bool
        Whether the edges wrap around.

    Returns
    -------
    networkx.Graph
        As from `board_graph`. A blocked face leaves a hole.

    Raises
    ------
    ValueError
        For bad dice, or dice that make no square when no shape is given.

    See Also
    --------
    roll_boards : Many boards at once.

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
        The number of boards. A seed gives other boards for another number.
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
    moves : {"king", "orthogonal", "hex"}
        Which tiles touch, as for `board_graph`.
    periodic : bool
        Whether the edges wrap around.

    Returns
    -------
    Boards
        A sequence of graphs, stored as a byte a tile.

    Raises
    ------
    ValueError
        For bad dice, or dice that make no square when no shape is given.

    See Also
    --------
    random_board, can_roll, score_boards

    Examples
    --------
    >>> roll_boards(1000, "classic", seed=0)
    <1,000 boards of 4x4>
    """
    check_count("n", n)
    check_choice("moves", moves, MOVES)
    rng = numpy_generator(seed)
    if isinstance(dice, Mapping):
        faces, chances = frequencies(dice)
        height, width = checked_shape((4, 4) if shape is None else shape)

        def roll(count: int) -> NDArray[Any]:
            return rng.choice(len(faces), (count, height * width), p=chances)

        block = _ROLL_CELLS // (height * width)
    else:
        cubes = dice_faces(dice)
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
    >>> can_roll("fork", "classic"), can_roll("fork", "new"), can_roll("quit"), can_roll("qat")
    (True, False, True, False)
    """
    fold = fold_function("case")
    if isinstance(board_or_word, nx.Graph):
        tiles = list(map(fold, node_letters(board_or_word)))
        cubes = [set(map(fold, cube)) for cube in cubes_for(dice, len(tiles))]
        choices = {t: [die for die, cube in enumerate(cubes) if t in cube] for t in set(tiles)}
        return assign_dice([choices[tile] for tile in tiles]) is not None
    if not isinstance(board_or_word, str) or {"/", "\n"} & set(board_or_word.strip()):
        raise ValueError(
            f"can_roll takes a word or a graph, not {excerpt(board_or_word)}; "
            "board_graph makes a board's graph"
        )
    letters = split_letters(fold(board_or_word.strip()))
    dice_with: dict[str, list[int]] = {}
    for die, cube in enumerate(cubes_for(dice, len(letters))):
        for face in set(cube):
            dice_with.setdefault(face, []).append(die)
    faces = [(split_letters(fold(face)), holders) for face, holders in dice_with.items()]

    def can_spell(at: int, choices: list[list[int]]) -> bool:
        """Whether the letters from `at` can follow tiles that have these choices of dice."""
        if assign_dice(choices) is None:
            return False
        by_length: dict[int, list[int]] = {}
        for face, holders in faces:
            if at + len(face) <= len(letters) and all(map(_spells, face, letters[at:])):
                by_length.setdefault(len(face), []).extend(holders)
        onward = (can_spell(at + n, [*choices, holders]) for n, holders in by_length.items())
        return at == len(letters) or any(onward)

    return can_spell(0, [])


def _spells(on_face: str, letter: str) -> bool:
    return on_face == letter or (on_face == WILDCARD and fits_wildcard(letter[0]))


def numpy_generator(seed: Any) -> np.random.Generator:
    """A numpy generator drawn from any seed that networkx accepts."""
    if isinstance(seed, np.random.Generator):
        return seed
    try:
        state = create_py_random_state(int(seed) if isinstance(seed, np.integer) else seed)
    except ValueError:
        raise ValueError(f"seed must be an integer or a generator, not {excerpt(seed)}") from None
    return np.random.default_rng([state.randrange(1 << 30) for _ in range(4)])
