"""Checking the constraints on a best board: the options `fixed`, `start` and `dice`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import networkx as nx
import numpy as np

from ..board.graph import Shape
from ..board.grid import grid_of, rows_of
from ..errors import BoardError
from ..letters import fold_function
from ..messages import excerpt
from ..reading.boards import tile_rows
from .encode import HOLE, Reading
from .faces import assign_dice, dice_by_face

_fold = fold_function("case")


def given_faces(
    fixed: Any, start: Any, shape: Shape, reading: Reading
) -> tuple[dict[int, str], list[str]]:
    """Return the fixed faces by cell number, and the faces of `start` in reading order.

    The fixed faces are the tiles of `fixed` and the holes of `start`.
    """
    held = {cell: reading.face(tile) for cell, tile in _fixed_tiles(fixed, shape).items()}
    first = [reading.face(tile) for tile in _start_tiles(start, shape, reading)]
    for cell, face in enumerate(first):
        if cell in held and _fold(held[cell]) != _fold(face):
            raise ValueError(
                f"start has {face or '#'!r} at {divmod(cell, shape[1])}, but fixed holds "
                f"{held[cell] or '#'!r} there"
            )
        if face == HOLE:
            held[cell] = HOLE
    if list(held.values()).count(HOLE) == shape[0] * shape[1]:
        raise ValueError("fixed leaves only holes; a board needs at least one tile")
    return held, first


class DiceSet:
    """A set of dice, each of which can show one tile. A tile's *code* is its index in `faces`.

    `cubes` lists the faces of each die, without the blocked faces. `blocked` lists the numbers of
    the dice that have a blocked face. The code of a blocked face is `len(faces)`.
    """

    def __init__(self, cubes: list[list[str]], faces: list[str], blocked: list[int]) -> None:
        self.cubes = [list(map(faces.index, cube)) for cube in cubes]
        self._faces, dice_with = [*faces, "#"], dice_by_face(cubes)
        self.dice_with = [*(dice_with.get(_fold(face), []) for face in faces), blocked]

    def assign(self, codes: Iterable[int]) -> set[int] | None:
        """Give each tile its own die. Return the dice used, or None if that is impossible.

        A hole needs no die.
        """
        return assign_dice([self.dice_with[code] for code in codes if self._faces[code] != HOLE])

    def can_show(self, codes: Iterable[int]) -> bool:
        """Whether distinct dice can show these tiles. Recent answers are cached."""
        return _cached_assign(self, tuple(sorted(codes))) is not None

    def check(self, name: str, codes: Iterable[int]) -> None:
        """Raise an error if the dice cannot show the tiles, naming the tiles that conflict."""
        rivals = list(codes)
        if self.can_show(rivals):
            return
        # Find a minimal set of conflicting tiles. Remove each tile in turn, and put it back only if
        # the conflict disappears without it.
        for code in rivals.copy():
            rivals.remove(code)
            if self.can_show(rivals):
                rivals.append(code)
        tiles = ", ".join(sorted(repr(self._faces[code]) for code in rivals))
        cause = f"too few dice have the tiles {tiles}" if rivals[1:] else f"no die has {tiles}"
        raise ValueError(f"the dice cannot roll {name}: {cause}")


_cached_assign = lru_cache(1 << 16)(DiceSet.assign)


def _fixed_tiles(fixed: Any, shape: Shape) -> dict[int, str]:
    """The tiles of `fixed`, by the number of their cell."""
    if fixed is None:
        return {}
    if not isinstance(fixed, Mapping):
        raise ValueError(f"fixed must be a dict from (row, col) to a tile, not {excerpt(fixed)}")
    numbers = {cell: number for number, cell in enumerate(np.ndindex(shape))}
    for cell, tile in fixed.items():
        if cell not in numbers:
            raise ValueError(
                f"fixed has {excerpt(cell)}, which is not a (row, col) of a "
                f"{shape[0]}x{shape[1]} board; they count from 0"
            )
        if not isinstance(tile, str) or tile != tile.strip():
            raise ValueError(f"fixed[{cell}] must be a tile, not {excerpt(tile)}")
    return {numbers[cell]: tile for cell, tile in fixed.items()}


def _start_tiles(start: Any, shape: Shape, reading: Reading) -> list[str]:
    """The tiles of `start`, in reading order."""
    if start is None:
        return []
    if isinstance(start, nx.Graph):
        grid = grid_of(start)
        if grid is None:
            raise BoardError("start must be a grid, whose nodes each have a row and a col")
        if grid.moves not in ("king", reading.moves) or grid.periodic > reading.periodic:
            raise BoardError(
                f"start has moves={grid.moves!r} and periodic={grid.periodic}",
                hint="pass the same options here",
            )
        start = rows_of(start)
    try:
        return [tile for row in tile_rows(start, shape) for tile in row]
    except BoardError as error:
        raise error.at("start") from None
