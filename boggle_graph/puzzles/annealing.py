"""Fitting words onto few tiles, which they must share, by simulated annealing.

A word that is not on the board can still be spelled there in several pieces. A *cut* is a break
between two pieces. The *cost* of a board is the number of cuts in all the words. The cost falls as
the pieces of a word join up, so it guides the search even while the number of whole words stays the
same.

The longer a word stays missing, the more weight its cuts get. This keeps the search from getting
stuck on a board that holds all but a few words.

A set of cells is an integer with a bit for each cell, so -1 is the set of all cells.
"""

import math
from collections import Counter
from functools import lru_cache, reduce
from itertools import compress
from operator import or_

from ..board.grid import Neighbours
from .task import Path, PuzzleTask

# A large board gets a lower temperature. Otherwise random moves would break its words faster than
# other moves repair them.
_HOTTEST, _COOLEST, _LARGEST_HOT_BOARD = 0.7, 0.12, 18
# This fraction of the moves try to join two letters of a missing word.
_AIMED_SHARE = 0.6
_MOVES_PER_ROUND = 150
_WEIGHT_GAIN, _WEIGHT_DECAY = 0.12, 0.97
_MOST_SPELLING_STEPS = 300


class Annealer:
    """Changes `tiles` in place, and always keeps the `needed` number of tiles of each letter."""

    def __init__(
        self,
        task: PuzzleTask,
        neighbours: Neighbours,
        tiles: list[str],
        needed: Counter[str],
        work: float,
    ) -> None:
        self._task, self._neighbours, self._tiles, self._needed = task, neighbours, tiles, needed
        self.work_left = work
        """How many more times a word may be spelled. Spelling takes nearly all the time."""
        self._temperature = max(_HOTTEST * min(_LARGEST_HOT_BOARD / len(tiles), 1), _COOLEST)
        self._masks = masks = [sum(1 << cell for cell in near) for near in neighbours]
        self._around = lru_cache(1 << 16)(
            lambda cells: reduce(or_, map(masks.__getitem__, _bits(cells)), 0)
        )

        # Add the needed letters that the board does not have. Put them on free cells first, and
        # then in place of tiles that are not needed.
        spare, lacking = Counter(tiles) - needed, list((needed - Counter(tiles)).elements())
        self._cells_with = dict.fromkeys(["", *needed], 0)
        for cell in sorted(range(len(tiles)), key=lambda c: (bool(tiles[c]), task.rng.random())):
            if lacking and spare[tiles[cell]]:
                spare[tiles[cell]] -= 1
                tiles[cell] = lacking.pop()
            self._cells_with[tiles[cell]] |= 1 << cell

        self._words_with = {
            letter: {n for n, word in enumerate(task.words) if letter in set(word)}
            for letter in self._cells_with
        }
        self._cuts, self._paths = map(list, zip(*map(self._spell, task.words), strict=True))

    def run(self) -> dict[str, Path]:
        """Anneal until all words fit, and return their paths. Return {} if `work_left` runs out."""
        words = self._task.words
        weights = [1.0] * len(words)
        while self.work_left > 0:
            for _ in range(_MOVES_PER_ROUND):
                if not any(self._cuts):
                    return dict(zip(words, self._paths, strict=True))
                self._task.clock.check()
                self._try(self._propose(), weights)
            self._task.note_missing(list(compress(words, self._cuts)))
            weights = [
                1 + _WEIGHT_DECAY * (weight - 1) + _WEIGHT_GAIN * (cuts > 0)
                for weight, cuts in zip(weights, self._cuts, strict=True)
            ]
        return {}

    def _propose(self) -> dict[int, str]:
        """Choose a random move, which gives new letters to one or two cells.

        Most moves put two consecutive letters of a missing word side by side.
        """
        rng, tiles, cells_with = self._task.rng, self._tiles, self._cells_with
        if rng.random() < _AIMED_SHARE:
            word = rng.choice(list(compress(self._task.words, self._cuts)))
            at = rng.randrange(len(word) - 1)
            anchor, letter = list(word[at : at + 2])[:: rng.choice((1, -1))]
            cell = rng.choice(self._neighbours[rng.choice(_bits(cells_with[anchor]))])
        else:
            cell, letter = rng.randrange(len(tiles)), rng.choice(tiles)
        # Either overwrite the cell, or swap it with another cell. Always swap if the board has no
        # spare copy of the cell's letter.
        old = tiles[cell]
        if cells_with[old].bit_count() > self._needed[old] and rng.random() < 0.5:
            return {cell: letter}
        return {rng.choice(_bits(cells_with[letter])): old, cell: letter}

    def _try(self, change: dict[int, str], weights: list[float]) -> None:
        """Make a move, and take it back if the cost rises by more than the temperature allows."""
        cuts, changed = self._cuts, change.keys()
        before = self._put(change)
        users = set().union(*(self._words_with[c] for c in (*change.values(), *before.values())))
        affected = [n for n in users if cuts[n] or not changed.isdisjoint(self._paths[n])]
        # Choose the allowed rise first, so that counting can stop as soon as the cost passes it.
        allowed = -self._temperature * math.log(1 - self._task.rng.random())
        allowed += sum(weights[n] * cuts[n] for n in affected)
        spellings = {}
        for n in sorted(affected, key=cuts.__getitem__, reverse=True):
            spellings[n] = self._spell(self._task.words[n])
            allowed -= weights[n] * spellings[n][0]
            if allowed < 0:
                self._put(before)
                return
        for n, spelling in spellings.items():
            cuts[n], self._paths[n] = spelling

    def _put(self, change: dict[int, str]) -> dict[int, str]:
        """Set the letters of some cells, and return their previous letters."""
        before = {cell: self._tiles[cell] for cell in change}
        for cell, letter in change.items():
            self._cells_with[before[cell]] ^= 1 << cell
            self._cells_with[letter] |= 1 << cell
            self._tiles[cell] = letter
        return before

    def _spell(self, word: str) -> tuple[int, Path]:
        """Return the number of cuts that a word needs, and its path if that number is 0.

        It follows all walks at once, and makes a cut wherever no walk can continue. A walk may use
        a tile twice, but a path may not. If a word has a whole walk but no path is found, that
        counts as one cut.
        """
        self.work_left -= 1
        cells_with, around = self._cells_with, self._around
        cuts, reached, ends = 0, -1, []
        for letter in word:
            here = reached & cells_with[letter]
            if not here:
                cuts, here = cuts + 1, cells_with[letter]
            ends.append(here)
            reached = around(here)
        path = () if cuts else self._simple_path(ends)
        return cuts or int(not path), path

    def _simple_path(self, ends: list[int]) -> Path:
        """Search backward for a path whose nth cell is in `ends[n]`. Give up if it takes long."""
        stack: list[tuple[Path, int, int]] = [((), -1, -1)]
        for _ in range(_MOST_SPELLING_STEPS + len(ends)):
            if not stack:
                break
            path, reached, free = stack.pop()
            if len(path) == len(ends):
                return path
            for cell in _bits(reached & free & ends[-1 - len(path)]):
                stack.append(((cell, *path), self._masks[cell], free ^ 1 << cell))
        return ()


@lru_cache(1 << 12)
def _bits(cells: int) -> list[int]:
    """The cells in a set."""
    found = []
    while cells:
        found.append(cells.bit_length() - 1)
        cells ^= 1 << found[-1]
    return found
