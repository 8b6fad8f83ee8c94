"""The boards that the optimiser may try: which tiles there are, and where they may go."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import Shape
from ..board.grid import grid_of, rows_of
from ..errors import BoardError, excerpt
from ..letters import HOLES, fits_wildcard, fold_function, with_qu
from ..reading.boards import tile_rows
from ..search.query import tile_keys
from .encode import HOLE, Reading, grid_wiring
from .faces import Dice, assign_dice, cubes_for
from .scorer import Scorer

Codes = NDArray[np.uint32]

_SWAP_SHARE = 0.5
_fold = fold_function("case")


class Space:
    """A board is an array with a code for each cell, in reading order, which indexes `faces`."""

    def __init__(
        self,
        scorer: Scorer,
        shape: Shape,
        reading: Reading,
        dice: Dice | None,
        fixed: Any,
        start: Any,
    ) -> None:
        self.wiring = grid_wiring(shape, reading.moves, reading.periodic)
        self._scorer, self._qu = scorer, reading.qu
        held = {cell: self._face(tile) for cell, tile in _held_tiles(fixed, shape).items()}
        first = [] if start is None else list(map(self._face, _start_tiles(start, shape, reading)))
        for cell, tile in enumerate(first):
            if cell in held and _fold(held[cell]) != _fold(tile):
                raise ValueError(
                    f"start has {tile or '#'!r} at {self.wiring.nodes[cell]}, but fixed holds "
                    f"{held[cell] or '#'!r} there"
                )
        held |= {cell: HOLE for cell, tile in enumerate(first) if tile == HOLE}
        self.free = np.setdiff1d(np.arange(len(self.wiring.nodes)), list(held))
        tiles = len(self.wiring.nodes) - list(held.values()).count(HOLE)
        if not tiles:
            raise ValueError("fixed leaves only holes; a board needs at least one tile")

        counts = Counter("".join(scorer.trie.keys))
        letters = [scorer.trie.text_of(key) for key in sorted(counts) if fits_wildcard(key)]
        if not letters:
            raise ValueError("the word list has no letters to make a board from")
        given = [*held.values(), *first]
        cubes = [letters] if dice is None else cubes_for(dice, tiles)
        cubes = [[self._in_case_of(given, self._face(face)) for face in cube] for cube in cubes]
        offered = [face for cube in cubes for face in cube]
        self.faces: list[str] = list(dict.fromkeys([*offered, *given]))
        self._held = {cell: self.faces.index(tile) for cell, tile in held.items()}
        self._offered = range(len(set(offered)))
        self._keys = list(map(self._key, self.faces))
        # A tile is proposed about as often as the words use its rarest letter.
        weights = [1 + min(counts[key] for key in self._keys[code]) for code in self._offered]
        self._weight_up_to = np.cumsum(weights)

        self._cubes = [] if dice is None else [list(map(self.faces.index, cube)) for cube in cubes]
        shown = [{_fold(self.faces[code]) for code in cube} for cube in self._cubes]
        self._dice_with = [
            [die for die, faces in enumerate(shown) if _fold(face) in faces] for face in self.faces
        ]
        self._dice_for = lru_cache(1 << 16)(self._assign)
        self.start = None
        if start is not None:
            codes = [self._held.get(cell, self.faces.index(t)) for cell, t in enumerate(first)]
            self.start = np.array(codes, np.uint32)
        if dice is not None:
            self._check_dice(sum(map(bool, cubes)), tiles)

    def first_boards(self, count: int, rng: np.random.Generator) -> Codes:
        """Boards to climb from: the given start, or else random ones with a word laid on each.

        The word gives a slope to climb even if the list has only a few long words.
        """
        if self.start is not None:
            return np.tile(self.start, (count, 1))
        keys, scoring = self._scorer.trie.keys, np.flatnonzero(self._scorer.points > 0)
        words = [keys[n] for n in rng.choice(scoring, count)] if len(scoring) else [""] * count
        return np.array([self._filled(self._with_word(word, rng), rng) for word in words])

    def neighbours(self, boards: Codes, rng: np.random.Generator) -> Codes:
        """Each board with two tiles swapped or one changed, or as it is if the dice forbid that."""
        near, every = boards.copy(), np.arange(len(boards))
        one, other = self.free[rng.integers(len(self.free), size=(2, len(boards)))]
        is_swap = rng.random(len(boards)) < _SWAP_SHARE
        new = self._random_codes(len(boards), rng)
        near[every, one] = np.where(is_swap, boards[every, other], new)
        near[is_swap, other[is_swap]] = boards[is_swap, one[is_swap]]
        if self._cubes:
            for i in np.flatnonzero(~is_swap).tolist():
                if self._dice_for(tuple(sorted(near[i].tolist()))) is None:
                    near[i] = boards[i]
        return near

    def _random_codes(self, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
        draws = rng.random(count) * self._weight_up_to[-1]
        return np.asarray(self._weight_up_to.searchsorted(draws))

    def _face(self, tile: str) -> str:
        return HOLE if tile in HOLES else with_qu(tile) if self._qu else tile

    def _key(self, face: str) -> str:
        return face and tile_keys({face}, self._scorer.trie)[1][face]

    def _in_case_of(self, given: list[str], face: str) -> str:
        """A face in the letter case of the caller's tiles, unless that makes it another letter."""
        initials = "".join(tile[:1] for tile in given)
        recased = face.capitalize() if initials.isupper() else face.lower()
        return recased if initials and self._key(recased) == self._key(face) else face

    def _assign(self, codes: tuple[int, ...]) -> set[int] | None:
        """Dice that can show these tiles, or None."""
        return assign_dice([self._dice_with[code] for code in codes if self.faces[code] != HOLE])

    def _check_dice(self, dice: int, tiles: int) -> None:
        if dice < tiles:
            raise ValueError(
                f"{dice} dice cannot fill {tiles} cells; give a smaller shape or more dice"
            )
        start = [] if self.start is None else self.start.tolist()
        for name, codes in ("fixed", list(self._held.values())), ("start", start):
            if self._assign(tuple(codes)) is None:
                # Drop every tile that plays no part in the shortage.
                for code in codes.copy():
                    codes.remove(code)
                    if self._assign(tuple(codes)) is not None:
                        codes.append(code)
                needy = ", ".join(sorted(repr(self.faces[code]) for code in codes))
                cause = (
                    f"too few dice have the tiles {needy}" if codes[1:] else f"no die has {needy}"
                )
                raise ValueError(f"the dice cannot roll {name}: {cause}")

    def _with_word(self, word: str, rng: np.random.Generator) -> dict[int, int]:
        """The held tiles, and as much of a word as fits along a random path."""
        codes, used = dict(self._held), set()
        onward: Sequence[int] = range(len(self.wiring.nodes))
        while word:
            fitting = [code for code, key in enumerate(self._keys) if key and word.startswith(key)]
            steps = [
                (cell, code)
                for code in fitting
                for cell in onward
                if cell not in used
                and (codes[cell] == code if cell in codes else code in self._offered)
            ]
            if not steps:
                break
            cell, code = steps[rng.integers(len(steps))]
            if self._cubes and self._assign(tuple((codes | {cell: code}).values())) is None:
                break
            codes[cell], word = code, word.removeprefix(self._keys[code])
            used.add(cell)
            onward = self.wiring.neighbours[cell]
        return codes

    def _filled(self, codes: dict[int, int], rng: np.random.Generator) -> Codes:
        """A board with these codes, and random tiles in the other cells."""
        board = self._random_codes(len(self.wiring.nodes), rng)
        if self._cubes:
            taken = self._assign(tuple(codes.values())) or ()
            spare = [cube for die, cube in enumerate(self._cubes) if cube and die not in taken]
            empty = [cell for cell in range(len(board)) if cell not in codes]
            for cell, die in zip(empty, rng.permutation(len(spare)), strict=False):
                board[cell] = spare[die][rng.integers(len(spare[die]))]
        board[list(codes)] = list(codes.values())
        return board.astype(np.uint32)


def _held_tiles(fixed: Any, shape: Shape) -> dict[int, str]:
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
    if isinstance(start, nx.Graph):
        grid = grid_of(start)
        if grid is None:
            raise BoardError("start must be a grid, whose nodes each have a row and a col")
        if grid.moves not in ("king", reading.moves) or grid.periodic > reading.periodic:
            raise BoardError(
                f"start has moves={grid.moves!r} and periodic={grid.periodic}; pass the same here"
            )
        start = rows_of(start)
    try:
        return [tile for row in tile_rows(start, shape) for tile in row]
    except BoardError as error:
        raise BoardError(f"start: {error}") from None
