"""Rolling boards with dice."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, overload

import numpy as np
from networkx.utils import create_py_random_state
from numpy.typing import NDArray

from ..board.graph import MOVES, Graph, Rows, Shape, graph_of_rows
from ..board.grid import rows_to_text
from ..errors import BoardError, InputError
from ..messages import excerpt
from ..reading.boards import checked_shape
from ..validation import check_choice, check_count
from .faces import Dice, dice_faces, frequencies

# Changing this size would change the boards that a given seed produces.
_DRAWS_A_BLOCK = 1 << 20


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

    def __post_init__(self) -> None:
        check_choice("moves", self.moves, MOVES)
        if np.ndim(self.codes) != 3 or 0 in getattr(self.codes, "shape", (0, 0))[1:]:
            raise BoardError("codes must be a numpy array of shape (boards, rows, columns)")
        if not all(isinstance(face, str) for face in self.faces):
            raise BoardError(f"faces must all be strings, not {excerpt(self.faces)}")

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
        place = range(len(self))[index[0] if isinstance(index, tuple) else index]
        [codes] = checked_codes(codes[None], self.faces, place)
        return graph_of_rows(self._rows(codes), self.moves, self.periodic)

    def __repr__(self) -> str:
        return "<{:,} boards of {}x{}>".format(*self.codes.shape)

    def strings(self) -> Iterator[str]:
        """Each board as text, such as ``"PERS/LATG/SINE/TERS"``."""
        return (rows_to_text(self._rows(codes)) for codes in checked_codes(self.codes, self.faces))

    def _rows(self, codes: NDArray[Any]) -> Rows:
        return [[self.faces[code] for code in row] for row in codes.tolist()]


def checked_codes(codes: NDArray[Any], faces: Sequence[str], first_index: int = 0) -> NDArray[Any]:
    """Check that every code is an index of `faces`, and return the codes as unsigned integers.

    Users may edit the codes, and the kernel does not check the bounds of its arrays.
    """
    codes = np.asarray(codes)  # A masked array would hide some of its entries from the check.
    if codes.dtype.kind == "u" and codes.max(initial=0) < len(faces):
        return codes
    if not (is_valid := np.isin(codes, range(len(faces)))).all():
        board, *cell = np.argwhere(~is_valid)[0].tolist()
        raise BoardError(
            f"the code at {tuple(cell)} is {codes.item(board, *cell)!r}, but a code is an index "
            f"of faces, from 0 to {len(faces) - 1}",
            first_index + board,
        )
    return codes.astype(np.min_scalar_type(len(faces)))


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
    dice, shape, seed, moves, periodic
        As for `roll_boards`.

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
        from which every cell is drawn on its own. In a die's string, spaces or commas separate
        the faces; without them, a capital starts a face. Dice with a lone Q get a warning, since
        they roll far fewer words with QU than real dice do.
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
    rng = numpy_generator(seed)
    if isinstance(dice, Mapping):
        shape = checked_shape((4, 4) if shape is None else shape)
        faces, chances = frequencies(dice)
        draws = cells = math.prod(shape)

        def roll(boards: int) -> NDArray[Any]:
            return rng.choice(len(faces), (boards, cells), p=chances)

    else:
        cubes = dice_faces(dice)
        side = math.isqrt(len(cubes))
        if shape is None and side * side != len(cubes):
            raise InputError(f"{len(cubes)} dice do not make a square", hint="give the shape")
        shape = checked_shape((side, side) if shape is None else shape)
        cells = math.prod(shape)
        cubes *= math.ceil(cells / len(cubes))
        faces = tuple(sorted({face for cube in cubes for face in cube}))
        code_of = {face: code for code, face in enumerate(faces)}
        # The codes of all the dice's faces in one row, and where each die starts in that row.
        face_codes = np.array([code_of[face] for cube in cubes for face in cube])
        sides, draws = np.array(list(map(len, cubes))), len(cubes)
        first_face = np.cumsum(sides) - sides

        def roll(boards: int) -> NDArray[Any]:
            drawn = rng.permuted(np.tile(np.arange(draws), (boards, 1)), axis=1)[:, :cells]
            return np.asarray(face_codes[first_face[drawn] + rng.integers(sides[drawn])])

    # Roll a block of boards at a time, to keep the temporary arrays small.
    codes, size = np.empty((n, cells), np.min_scalar_type(len(faces))), 1 + _DRAWS_A_BLOCK // draws
    for start in range(0, n, size):
        codes[start : start + size] = roll(min(size, n - start))
    return Boards(faces, codes.reshape(n, *shape), moves, bool(periodic))


def numpy_generator(seed: Any) -> np.random.Generator:
    """A numpy generator drawn from any seed that networkx accepts."""
    if isinstance(seed, np.random.Generator):
        return seed
    try:
        state = create_py_random_state(int(seed) if isinstance(seed, np.integer) else seed)
    except ValueError:
        raise ValueError(f"seed must be an integer or a generator, not {excerpt(seed)}") from None
    return np.random.default_rng([state.randrange(1 << 30) for _ in range(4)])
