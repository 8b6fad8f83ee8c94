"""The boards that `dice`, `fixed` and `start` allow. The optimiser and the proof share this."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import Shape
from ..board.grid import grid_of, rows_of
from ..errors import BoardError, InputError
from ..letters import HOLES, fits_wildcard
from ..messages import counted, excerpt, kept_warnings
from ..reading.boards import checked_shape, tile_rows
from ..scoring import Rules
from ..trie import key_trie
from .dice import Boards
from .encode import HOLE, Reading
from .faces import Dice, all_faces, assign_dice, dice_by_face, fold_case
from .scorer import scorer_for


class SearchSpace:
    """The boards that meet the constraints. The arguments are those of `optimize_board`.

    A board is an array with a *code* for each tile, in reading order. Holes are left out.

    Attributes
    ----------
    faces : list of str
        A code is an index in this list. The code `len(faces)` stands for a blocked face.
    keys : list of str
        Each face as the trie spells it.
    offered : range
        The codes that a free tile may get. The later faces come only from `fixed` or `start`.
    given : dict
        The faces of `fixed` and the holes of `start`, by the cell's number in the whole grid.
    held : dict
        The code of each tile that is fixed, by the tile's number.
    free : array
        The numbers of the other tiles.
    start : list of int
        The board `start`, or an empty list.
    G : networkx graph
        The numbers of the tiles, with an edge between each two that touch.
    """

    def __init__(
        self,
        shape: Shape,
        words: Iterable[str],
        rules: Rules,
        min_length: int,
        max_length: int | None,
        reading: Reading,
        dice: Dice | None,
        fixed: Any,
        start: Any = None,
    ) -> None:
        self.shape, self.reading, all_words = checked_shape(shape), reading, key_trie(words)
        self.scorer = scorer_for(all_words, rules, min_length, max_length)
        first = [] if start is None else self._start_faces(start)
        self.given = given = self._given_faces({} if fixed is None else fixed, first)
        self._cells = [cell for cell in range(math.prod(self.shape)) if given.get(cell) != HOLE]
        if not self._cells:
            raise ValueError("fixed leaves only holes; a board needs at least one tile")

        self.letter_counts = Counter("".join(self.scorer.trie.keys))
        if not any(map(fits_wildcard, self.letter_counts)):
            raise ValueError(
                "the word list has no letters to make a board from, or no words of these lengths"
            )
        # Tiles may be any letters of the list, even those of words that are too short or too long.
        keys = filter(fits_wildcard, sorted(set("".join(all_words.keys))))
        cubes = [list(map(all_words.text_of, keys))] if dice is None else self._dice_faces(dice)
        blocked = [die for die, cube in enumerate(cubes) if HOLES.intersection(cube)]
        typed = [*given.values(), *first]
        cubes = [[self._in_case_of(typed, f) for f in cube if f not in HOLES] for cube in cubes]
        offered = [face for cube in cubes for face in cube]
        self.faces: list[str] = list(dict.fromkeys(offered + typed))
        self.keys = list(map(self.scorer.key_of, self.faces))
        self.offered = range(len(set(offered)))

        code_of, tiles = self.faces.index, range(len(self._cells))
        self.held = {n: code_of(given[c]) for n, c in enumerate(self._cells) if c in given}
        self.free = np.setdiff1d(tiles, list(self.held))
        self.start = [code_of(given.get(cell, first[cell])) for cell in self._cells if first]
        self.G = nx.convert_node_labels_to_integers(self.on_grid(np.zeros((1, len(tiles)), int))[0])
        self.dice = None if dice is None else DiceSet(cubes, self.faces, blocked)
        if self.dice:
            self.dice.check("fixed", list(self.held.values()))
            self.dice.check("start", list(self.start))

    def on_grid(self, boards: NDArray[Any]) -> Boards:
        """Turn rows of codes into `Boards`, by adding the holes."""
        grids = np.full((len(boards), *self.shape), len(self.faces), boards.dtype)
        grids.reshape(len(boards), -1)[:, self._cells] = boards
        return Boards((*self.faces, "#"), grids, self.reading.moves, self.reading.periodic)

    def _start_faces(self, start: Any) -> list[str]:
        """The faces of `start` in reading order, with its holes."""
        if isinstance(start, nx.Graph):
            if not (grid := grid_of(start)):
                raise BoardError("start must be a grid, whose nodes each have a row and a col")
            if (
                grid.moves not in ("king", self.reading.moves)
                or grid.periodic > self.reading.periodic
            ):
                raise BoardError(
                    f"start has moves={grid.moves!r} and periodic={grid.periodic}",
                    hint="pass the same options here",
                )
            start = rows_of(start)
        try:
            return [self.reading.face(tile) for row in tile_rows(start, self.shape) for tile in row]
        except BoardError as error:
            raise error.at("start") from None

    def _given_faces(self, fixed: Any, first: list[str]) -> dict[int, str]:
        """Check `fixed`, and return its faces with the holes of the start, which is `first`."""
        if not isinstance(fixed, Mapping):
            raise ValueError(
                f"fixed must be a dict from (row, col) to a tile, not {excerpt(fixed)}"
            )
        numbers, given = {cell: n for n, cell in enumerate(np.ndindex(self.shape))}, {}
        for cell, tile in fixed.items():
            if cell not in numbers:
                raise ValueError(
                    f"fixed has {excerpt(cell)}, which is not a (row, col) of a "
                    f"{self.shape[0]}x{self.shape[1]} board; they count from 0"
                )
            if not isinstance(tile, str) or tile != tile.strip():
                raise ValueError(f"fixed[{cell}] must be a tile, not {excerpt(tile)}")
            given[numbers[cell]] = face = self.reading.face(tile)
            if first and fold_case(other := first[numbers[cell]]) != fold_case(face):
                raise ValueError(
                    f"start has {other or '#'!r} at {cell}, but fixed holds {face or '#'!r} there"
                )
        return given | {cell: HOLE for cell, face in enumerate(first) if face == HOLE}

    def _dice_faces(self, dice: Dice) -> list[list[str]]:
        # With `qu`, a lone Q on a die is read as Qu, so the warning about it does not apply.
        with kept_warnings() if self.reading.qu else nullcontext():
            cubes = all_faces(dice, len(self._cells))
        if (usable := sum(not HOLES.issuperset(cube) for cube in cubes)) < len(self._cells):
            raise InputError(
                f"{counted(usable, 'die', 'dice')} cannot fill {counted(len(self._cells), 'cell')}",
                hint="give a smaller shape or more dice",
            )
        return cubes

    def _in_case_of(self, typed: list[str], tile: str) -> str:
        """Return a tile's face in the case of the user's tiles, if it stays the same letter."""
        face, key_of = self.reading.face(tile), self.scorer.key_of
        initials = "".join(other[:1] for other in typed)
        recased = face.capitalize() if initials.isupper() else face.lower()
        return recased if initials and key_of(recased) == key_of(face) else face


class DiceSet:
    """A set of dice, each of which can show one tile.

    `cubes` lists the faces of each die, without the blocked faces. `blocked` lists the numbers of
    the dice that have a blocked face. `faces` is as in `SearchSpace`.
    """

    def __init__(self, cubes: list[list[str]], faces: list[str], blocked: list[int]) -> None:
        self.cubes = [list(map(faces.index, cube)) for cube in cubes]
        self._faces, dice_with = faces, dice_by_face(cubes)
        self.dice_with = [*(dice_with.get(fold_case(face), []) for face in faces), blocked]

    def assign(self, codes: Iterable[int]) -> set[int] | None:
        """Give each tile its own die. Return the dice used, or None if that is impossible."""
        return assign_dice([self.dice_with[code] for code in codes])

    def can_show(self, codes: Iterable[int]) -> bool:
        """Whether distinct dice can show these tiles. Recent answers are cached."""
        return _cached_assign(self, tuple(sorted(codes))) is not None

    def check(self, name: str, codes: list[int]) -> None:
        """Raise an error if the dice cannot show the tiles, naming the tiles that conflict."""
        if self.can_show(codes):
            return
        # Find a minimal set of conflicting tiles. Remove each tile in turn, and put it back only if
        # the conflict disappears without it.
        for code in codes.copy():
            codes.remove(code)
            if self.can_show(codes):
                codes.append(code)
        tiles = ", ".join(sorted(repr(self._faces[code]) for code in codes))
        cause = f"too few dice have the tiles {tiles}" if codes[1:] else f"no die has {tiles}"
        raise ValueError(f"the dice cannot roll {name}: {cause}")


_cached_assign = lru_cache(1 << 16)(DiceSet.assign)
