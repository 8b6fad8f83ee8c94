"""Fitting words onto few tiles, which they must share, by simulated annealing.

A board's cost is the number of cuts that its words need before each piece can be spelled. That
falls as a word comes together, so it shows the way where whole words would not. Words that stay
missing weigh more and more, which pushes the search off a board that holds nearly all of them.

A set of cells is an integer with a bit for each.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

# A large board must be cooler, or random moves would break its words faster than they are mended.
_HOTTEST, _COOLEST, _LARGEST_HOT_BOARD = 0.7, 0.12, 18
_AIMED_SHARE = 0.6
_ROUND_MOVES = 150
_WEIGHT_GAIN, _WEIGHT_DECAY = 0.12, 0.97
_MOST_SPELLING_STEPS = 300


class Annealer:
    """A board under repair. `tiles` has a letter for each cell, or "" for a free one."""

    def __init__(
        self,
        words: Sequence[str],
        neighbours: Sequence[Sequence[int]],
        tiles: list[str],
        needed: Counter[str],
        rng: random.Random,
    ) -> None:
        self.tiles, self._words, self._neighbours, self._rng = tiles, words, neighbours, rng
        self._needed = needed
        self._temperature = max(_HOTTEST * min(_LARGEST_HOT_BOARD / len(tiles), 1), _COOLEST)
        masks = [sum(1 << cell for cell in near) for near in neighbours]

        @lru_cache(maxsize=1 << 16)
        def around(cells: int) -> int:
            reached = 0
            for cell in _bits(cells):
                reached |= masks[cell]
            return reached

        self._around = around
        self._holders = dict.fromkeys(["", *needed], 0)
        for cell, letter in enumerate(tiles):
            self._holders[letter] |= 1 << cell
        self._users = {c: {n for n, w in enumerate(words) if c and c in w} for c in self._holders}
        self._repeats = [len(set(word)) < len(word) for word in words]
        self._cuts = list(map(self._count_cuts, range(len(words))))
        self._weights = [1.0] * len(words)
        self.missing = list(compress(words, self._cuts))
        """The words that the best board so far lacks."""

    def rounds(self, moves: float) -> Iterator[None]:
        """Try up to so many moves, until the board holds every word, with a pause now and then."""
        yield
        while self.missing and moves > 0:
            moves -= _ROUND_MOVES
            for _ in range(_ROUND_MOVES):
                self._try(self._propose())
                if len(self._words) - self._cuts.count(0) < len(self.missing):
                    self.missing = list(compress(self._words, self._cuts))
                    if not self.missing:
                        return
            self._weights = [
                1 + _WEIGHT_DECAY * (weight - 1) + _WEIGHT_GAIN * (cuts > 0)
                for weight, cuts in zip(self._weights, self._cuts, strict=True)
            ]
            yield

    def _propose(self) -> dict[int, str]:
        """New letters for a cell or two. Most moves join two letters of a broken word."""
        rng, tiles, holders = self._rng, self.tiles, self._holders
        if rng.random() < _AIMED_SHARE:
            word = self._words[rng.choice([n for n, cuts in enumerate(self._cuts) if cuts])]
            at = rng.randrange(len(word) - 1)
            anchor, letter = rng.sample(word[at : at + 2], 2)
            cell = rng.choice(self._neighbours[rng.choice(list(_bits(holders[anchor])))])
        else:
            cell, letter = rng.randrange(len(tiles)), rng.choice(tiles)
        # A letter that the board cannot spare changes places instead of being overwritten.
        old = tiles[cell]
        if holders[old].bit_count() > self._needed[old] and rng.random() < 0.5:
            return {cell: letter}
        return {rng.choice(list(_bits(holders[letter]))): old, cell: letter}

    def _try(self, change: dict[int, str]) -> None:
        before = self._put(change)
        affected = set().union(*(self._users[c] for c in (*change.values(), *before.values())))
        # Draw the rise that is allowed first, so that a hopeless move is dropped half counted.
        slack = -self._temperature * math.log(1 - self._rng.random())
        slack += sum(self._weights[n] * self._cuts[n] for n in affected)
        counted = {}
        for n in sorted(affected, key=self._cuts.__getitem__, reverse=True):
            counted[n] = self._count_cuts(n)
            slack -= self._weights[n] * counted[n]
            if slack < 0:
                self._put(before)
                return
        for n, cuts in counted.items():
            self._cuts[n] = cuts

    def _put(self, change: dict[int, str]) -> dict[int, str]:
        before = {cell: self.tiles[cell] for cell in change}
        for cell, letter in change.items():
            self._holders[before[cell]] ^= 1 << cell
            self._holders[letter] |= 1 << cell
            self.tiles[cell] = letter
        return before

    def _count_cuts(self, number: int) -> int:
        """Follow all walks at once, and cut where none goes on. A walk may use a tile twice."""
        holders, around = self._holders, self._around
        cuts, reached = 0, -1
        for letter in self._words[number]:
            here = reached & holders[letter]
            if not here:
                cuts, here = cuts + 1, holders[letter]
            reached = around(here)
        return cuts or int(self._repeats[number] and not self._has_simple_path(self._words[number]))

    def _has_simple_path(self, word: str) -> bool:
        """A short search, which only ever errs by missing a path."""
        stack = [(0, -1, -1)]
        for _ in range(_MOST_SPELLING_STEPS + len(word)):
            if not stack:
                break
            at, reached, free = stack.pop()
            options = reached & free & self._holders[word[at]]
            if options and at == len(word) - 1:
                return True
            while options:
                cell = options & -options
                options ^= cell
                stack.append((at + 1, self._around(cell), free ^ cell))
        return False


def _bits(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest
