"""The boards that the optimiser may try, and how it creates and changes them at random."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..board.graph import Shape
from ..errors import InputError
from ..letters import HOLES, fits_wildcard
from ..messages import counted, kept_warnings
from ..reading.boards import checked_shape
from ..scoring import Rules
from ..trie import key_trie
from .constraints import DiceSet, given_faces
from .dice import Boards
from .encode import HOLE, Reading
from .faces import Dice, all_faces
from .scorer import scorer_for

Codes = NDArray[np.uint32]

_SWAP_SHARE = 0.5


class SearchSpace:
    """The boards that meet the constraints. Both the optimiser and the proof use this class.

    A board is an array with a code for each cell, in reading order. A code is an index in `faces`.
    The first faces are `offered`, which means that a free cell may get them. After them come any
    other faces that the caller gave in `fixed` or `start`. The arguments are those of
    `optimize_board`.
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
        self.shape = shape = checked_shape(shape)
        self.reading, self.topology, all_words = reading, reading.topology(shape), key_trie(words)
        self.scorer = scorer_for(all_words, rules, min_length, max_length)
        trie = self.scorer.trie
        held, first = given_faces(fixed, start, shape, reading)
        self.free = np.setdiff1d(np.arange(len(self.topology.nodes)), list(held))
        given = [*held.values(), *first]

        counts = Counter("".join(trie.keys))
        if not any(map(fits_wildcard, counts)):
            raise ValueError(
                "the word list has no letters to make a board from, or no words of these lengths"
            )
        # Tiles may be any letters of the list, even those of words that are too short or too long.
        keys = counts if all_words is trie else set("".join(all_words.keys))
        letters = [trie.text_of(key) for key in sorted(keys) if fits_wildcard(key)]
        tiles = len(self.topology.nodes) - list(held.values()).count(HOLE)
        # With `qu`, a lone Q on a die is read as Qu, so the warning about it does not apply.
        with kept_warnings() if reading.qu else nullcontext():
            cubes = [letters] if dice is None else all_faces(dice, tiles)
        blocked = [die for die, cube in enumerate(cubes) if not HOLES.isdisjoint(cube)]
        cubes = [[face for face in cube if face not in HOLES] for cube in cubes]
        if dice is not None and (usable := sum(map(bool, cubes))) < tiles:
            raise InputError(
                f"{counted(usable, 'die', 'dice')} cannot fill {counted(tiles, 'cell')}",
                hint="give a smaller shape or more dice",
            )
        cubes = [[self._in_case_of(given, reading.face(f)) for f in cube] for cube in cubes]
        offered = [face for cube in cubes for face in cube]
        self.faces: list[str] = list(dict.fromkeys([*offered, *given]))
        self.keys = list(map(self.scorer.key_of, self.faces))
        self.offered = range(len(set(offered)))
        # The chance of choosing a face is roughly proportional to how often its rarest letter
        # occurs in the words.
        weights = [1 + min(counts[key] for key in self.keys[code]) for code in self.offered]
        self._weight_up_to = np.cumsum(weights)

        # The code of each tile that is held in place, by its cell. The other cells are `free`.
        self.held = {cell: self.faces.index(face) for cell, face in held.items()}
        self._start = [self.faces.index(held.get(cell, face)) for cell, face in enumerate(first)]
        self.dice = None if dice is None else DiceSet(cubes, self.faces, blocked)
        if self.dice:
            self.dice.check("fixed", self.held.values())
            self.dice.check("start", self._start)

    def on_grid(self, codes: NDArray[Any]) -> Boards:
        """Turn rows of codes into `Boards`. The code `len(faces)` stands for a blocked face."""
        grids = codes.reshape(-1, *self.shape)
        return Boards((*self.faces, "#"), grids, self.reading.moves, self.reading.periodic)

    def first_boards(self, count: int, rng: np.random.Generator) -> Codes:
        """Return the boards on which a climb starts.

        They are copies of `start` if it was given. Otherwise they are random boards, each with one
        word placed on it.

        Without the word, a list of a few long words would leave every board at 0 points.
        """
        if self._start:
            return np.tile(np.array(self._start, np.uint32), (count, 1))
        keys, scoring = self.scorer.trie.keys, np.flatnonzero(self.scorer.points > 0)
        words = [keys[n] for n in rng.choice(scoring, count)] if len(scoring) else [""] * count
        return np.array([self._filled(self._with_word(word, rng), rng) for word in words])

    def mutated(self, boards: Codes, rng: np.random.Generator) -> Codes:
        """Swap two tiles of each board, or change one. A change that the dice forbid is undone."""
        near, every = boards.copy(), np.arange(len(boards))
        one, other = self.free[rng.integers(len(self.free), size=(2, len(boards)))]
        is_swap = rng.random(len(boards)) < _SWAP_SHARE
        new = self._random_codes(len(boards), rng)
        near[every, one] = np.where(is_swap, boards[every, other], new)
        near[is_swap, other[is_swap]] = boards[is_swap, one[is_swap]]
        if self.dice:
            for i in np.flatnonzero(~is_swap).tolist():
                if not self.dice.can_show(near[i].tolist()):
                    near[i] = boards[i]
        return near

    def _random_codes(self, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
        draws = rng.random(count) * self._weight_up_to[-1]
        return np.asarray(self._weight_up_to.searchsorted(draws))

    def _in_case_of(self, given: list[str], face: str) -> str:
        """Change a face to the letter case of the given tiles, if it stays the same letter."""
        initials = "".join(tile[:1] for tile in given)
        recased = face.capitalize() if initials.isupper() else face.lower()
        key_of = self.scorer.key_of
        return recased if initials and key_of(recased) == key_of(face) else face

    def _with_word(self, word: str, rng: np.random.Generator) -> dict[int, int]:
        """Place as much of a word as fits on a random path.

        Returns the code for each cell of that path, and for each fixed cell.
        """
        codes, used = dict(self.held), set()
        onward: Sequence[int] = range(len(self.topology.nodes))
        while word:
            fitting = [code for code, key in enumerate(self.keys) if key and word.startswith(key)]
            steps = [
                (cell, code)
                for code in fitting
                for cell in onward
                if cell not in used
                and (codes[cell] == code if cell in codes else code in self.offered)
            ]
            if not steps:
                break
            cell, code = steps[rng.integers(len(steps))]
            if self.dice and not self.dice.can_show((codes | {cell: code}).values()):
                break
            codes[cell], word = code, word.removeprefix(self.keys[code])
            used.add(cell)
            onward = self.topology.neighbours[cell]
        return codes

    def _filled(self, codes: dict[int, int], rng: np.random.Generator) -> Codes:
        """A board with these codes, and random tiles in the other cells."""
        board = self._random_codes(len(self.topology.nodes), rng)
        if self.dice:
            taken = self.dice.assign(codes.values()) or ()
            spare = [cube for die, cube in enumerate(self.dice.cubes) if cube and die not in taken]
            empty = [cell for cell in range(len(board)) if cell not in codes]
            for cell, die in zip(empty, rng.permutation(len(spare)), strict=False):
                board[cell] = spare[die][rng.integers(len(spare[die]))]
        board[list(codes)] = list(codes.values())
        return board.astype(np.uint32)
