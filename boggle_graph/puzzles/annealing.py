"""Fitting words onto few tiles, which they must share, by simulated annealing.

A word that is not on the board can still be spelled in pieces. A board's cost is the number of cuts
that this takes, over all words. It falls as a word comes together, so it guides the search where a
count of whole words would stay flat. Words that stay missing weigh more and more, which pushes the
search off a board that holds nearly all of them.

A set of cells is an integer with a bit for each, so -1 is the set of all.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

from ..board.grid import Neighbours
from ..runtime.clock import Clock
from .job import Path

# A large board must be cooler, or random moves would break its words faster than they are mended.
_HOTTEST, _COOLEST, _LARGEST_HOT_BOARD = 0.7, 0.12, 18
_AIMED_SHARE = 0.6
_ROUND_MOVES = 150
_WEIGHT_GAIN, _WEIGHT_DECAY = 0.12, 0.97
_MOST_SPELLING_STEPS = 300


class Annealer:
    """Changes `tiles`, in place, until they hold all the words.

    The board always has the `needed` tiles of each letter.
    """

    def __init__(
        self,
        words: Sequence[str],
        neighbours: Neighbours,
        tiles: list[str],
        needed: Counter[str],
        rng: random.Random,
    ) -> None:
        self._tiles, self._words, self._neighbours, self._rng = tiles, words, neighbours, rng
        self._needed = needed
        self._temperature = max(_HOTTEST * min(_LARGEST_HOT_BOARD / len(tiles), 1), _COOLEST)
        self._masks = [sum(1 << cell for cell in near) for near in neighbours]
        self._around = lru_cache(1 << 16)(self._neighbours_of)
        self._add_needed_letters()
        self._cells_with = dict.fromkeys(["", *needed], 0)
        for cell, letter in enumerate(tiles):
            self._cells_with[letter] |= 1 << cell
        self._words_with = {c: {n for n, word in enumerate(words) if c in word} for c in needed}
        self._words_with[""] = set()
        self._weights = [1.0] * len(words)

        self.work = 0
        """The number of times that a word has been spelled, which is where the time goes."""
        spellings = list(map(self._spell, words))
        self._cuts = [cuts for cuts, _ in spellings]
        self.paths = [path for _, path in spellings]
        """Each word's path, which is empty if the word has cuts."""
        self.missing = list(compress(words, self._cuts))
        """The words that the best board so far lacks."""

    def run_round(self, clock: Clock) -> None:
        """Try some moves, and then add weight to the words that are missing."""
        for _ in range(_ROUND_MOVES):
            clock.check()
            self._try(self._propose())
            if len(self._words) - self._cuts.count(0) < len(self.missing):
                self.missing = list(compress(self._words, self._cuts))
                if not self.missing:
                    return
        self._weights = [
            1 + _WEIGHT_DECAY * (weight - 1) + _WEIGHT_GAIN * (cuts > 0)
            for weight, cuts in zip(self._weights, self._cuts, strict=True)
        ]

    def _add_needed_letters(self) -> None:
        """Put the letters that the board lacks on free cells, and then on those it can spare."""
        tiles = self._tiles
        spare = Counter(tiles) - self._needed
        lacking = list((self._needed - Counter(tiles)).elements())
        cells = self._rng.sample(range(len(tiles)), len(tiles))
        for cell in sorted(cells, key=lambda cell: bool(tiles[cell])):
            if lacking and spare[tiles[cell]]:
                spare[tiles[cell]] -= 1
                tiles[cell] = lacking.pop()

    def _propose(self) -> dict[int, str]:
        """New letters for a cell or two. Most moves join two letters of a missing word."""
        rng, tiles, cells_with = self._rng, self._tiles, self._cells_with
        if rng.random() < _AIMED_SHARE:
            word = rng.choice(list(compress(self._words, self._cuts)))
            at = rng.randrange(len(word) - 1)
            anchor, letter = rng.sample(word[at : at + 2], 2)
            cell = rng.choice(self._neighbours[rng.choice(list(_bits(cells_with[anchor])))])
        else:
            cell, letter = rng.randrange(len(tiles)), rng.choice(tiles)
        # A letter that the board cannot spare changes places instead of being overwritten.
        old = tiles[cell]
        if cells_with[old].bit_count() > self._needed[old] and rng.random() < 0.5:
            return {cell: letter}
        return {rng.choice(list(_bits(cells_with[letter]))): old, cell: letter}

    def _try(self, change: dict[int, str]) -> None:
        """Make a move, and take it back if the cost rises by more than the temperature allows."""
        cuts, weights, changed = self._cuts, self._weights, change.keys()
        before = self._put(change)
        users = set().union(*(self._words_with[c] for c in (*change.values(), *before.values())))
        affected = [n for n in users if cuts[n] or not changed.isdisjoint(self.paths[n])]
        # Draw the allowed rise first, so that counting can stop as soon as the move exceeds it.
        allowed = -self._temperature * math.log(1 - self._rng.random())
        allowed += sum(weights[n] * cuts[n] for n in affected)
        spellings = {}
        for n in sorted(affected, key=cuts.__getitem__, reverse=True):
            spellings[n] = self._spell(self._words[n])
            allowed -= weights[n] * spellings[n][0]
            if allowed < 0:
                self._put(before)
                return
        for n, spelling in spellings.items():
            cuts[n], self.paths[n] = spelling

    def _put(self, change: dict[int, str]) -> dict[int, str]:
        """Set the letters of some cells, and return those that they had."""
        before = {cell: self._tiles[cell] for cell in change}
        for cell, letter in change.items():
            self._cells_with[before[cell]] ^= 1 << cell
            self._cells_with[letter] |= 1 << cell
            self._tiles[cell] = letter
        return before

    def _spell(self, word: str) -> tuple[int, Path]:
        """The cuts that a word needs, and its path if it needs none.

        It follows all walks at once, and cuts where none goes on. A word whose every walk uses
        some tile twice counts as one cut.
        """
        self.work += 1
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
        """Search backward for a path whose nth cell is in `ends[n]`. A long search gives up."""
        stack: list[tuple[Path, int, int]] = [((), -1, -1)]
        for _ in range(_MOST_SPELLING_STEPS + len(ends)):
            if not stack:
                break
            path, reached, free = stack.pop()
            if len(path) == len(ends):
                return path
            options = reached & free & ends[-1 - len(path)]
            while options:
                cell = options.bit_length() - 1
                options ^= 1 << cell
                stack.append(((cell, *path), self._masks[cell], free ^ 1 << cell))
        return ()

    def _neighbours_of(self, cells: int) -> int:
        reached = 0
        for cell in _bits(cells):
            reached |= self._masks[cell]
        return reached


def _bits(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest
