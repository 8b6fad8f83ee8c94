"""Word searches, in which every word runs in a straight line.

All the allowed lines of the board are joined into one array of cells. A word's *start* is a
position in that array, and so gives both its first cell and its direction.
"""

import math
from collections.abc import Iterable
from itertools import filterfalse

import numpy as np
from numpy.typing import NDArray

from ..board.graph import Shape
from ..messages import excerpt
from ..validation import check_choice
from .filling import fill, straight_lines
from .task import Path, PuzzleTask

# The search is limited by a number of tries and not by time, so that a seed always gives the same
# board.
_TRIES_TO_FIT, _ALL_TRIES = 6, 14
# This is the words' total length divided by the number of cells. Crossing words share cells, so
# only a little over half the cells end up in words.
_LETTERS_PER_CELL = 0.68
# The board's array stores each letter as its code point. These two values mark a free cell and a
# position outside the board.
_FREE, _OUTSIDE = -1, -2


def make_word_search(
    task: PuzzleTask, shape: Shape | None, directions: Iterable[str] | None
) -> None:
    """Make a word search of this shape, or else a square one with room between the words."""
    possible = straight_lines((1, 1), task.moves)
    chosen = [directions] if isinstance(directions, str) else directions
    names = list(possible if chosen is None else chosen)
    if not names:
        raise ValueError("directions must name at least one direction")
    for name in names:
        check_choice(f"with {task.moves} moves, a direction", name, possible)
    task.needed_tiles(shape)  # This refuses a shape with too few cells.
    words = sorted(task.words, key=len, reverse=True)
    longest, slack = words[0], len(words) // 20
    side = max(len(longest), round(math.sqrt(sum(map(len, words)) / _LETTERS_PER_CELL)))
    while task.best is None:
        task.clock.check()
        placer = _Placer(task, shape or (side, side), sorted(set(names)), slack)
        if shape and placer.crossings(longest).max() < 0:
            raise ValueError(
                f"{excerpt(longest.translate(str.maketrans(task.texts)))} has {len(longest)} "
                f"letters, more than any allowed straight line on a board of {shape[0]}x{shape[1]}"
            )
        placer.find_board(words)
        side += 1
        # The board cannot grow, so let more words run in the same direction. Such words can be
        # packed more tightly.
        if shape:
            slack = min(2 * slack + 1, len(words))


class _Placer:
    """Places words on a board of one shape.

    It uses the directions about equally. A direction is chosen for another word only if it has at
    most `slack` more words than the least used direction.
    """

    def __init__(self, task: PuzzleTask, shape: Shape, directions: list[str], slack: int) -> None:
        self._task, self._shape, self._slack = task, shape, slack
        lines = [straight_lines(shape, task.moves)[name] for name in directions]
        self._cells = np.concatenate(lines)
        self._directions = np.repeat(range(len(lines)), list(map(len, lines)))
        # In `_cells`, -1 separates the lines. As an index, -1 selects the last entry of this array,
        # which is `_OUTSIDE`.
        self._board = np.array([_FREE] * math.prod(shape) + [_OUTSIDE])

    def find_board(self, words: list[str]) -> None:
        """Try several boards, and store the one with the fewest unwanted words in `task.best`.

        Nothing is stored if the words never fit. Once they fit, each further try repairs the best
        board so far. It clears one cell of each unwanted word, and moves the words that used those
        cells.
        """
        task, best = self._task, dict[str, int]()
        unwanted: list[set[int]] = []
        for attempt in range(_ALL_TRIES):
            cleared = {task.rng.choice(sorted(cells)) for cells in unwanted}
            # Later tries clear some other cells too, to give the moved words more room.
            cleared.update(task.rng.choices(range(len(self._board)), k=attempt))
            kept = {w: at for w, at in best.items() if cleared.isdisjoint(self._path(w, at))}
            starts = self._place(words, kept)
            task.note_missing([word for word in words if word not in starts])
            if len(starts) == len(words):
                tiles = ["" if code == _FREE else chr(code) for code in self._board[:-1].tolist()]
                paths = [self._path(word, starts[word]) for word in task.keys.values()]
                left = fill(task, tiles, self._shape, paths)
                if not best or len(left) < len(unwanted):
                    best, unwanted = starts, left
                    task.best = self._shape, tiles, paths
            if not unwanted and (best or attempt + 1 == _TRIES_TO_FIT):
                return
            # Move the words that did not fit to the front of the list, so that the next try places
            # them first.
            words.sort(key=starts.__contains__)

    def _place(self, words: list[str], kept: dict[str, int]) -> dict[str, int]:
        """Clear the board, and give the start of each word that fits. `kept` words do not move."""
        rng = np.random.default_rng(self._task.rng.getrandbits(64))
        directions, starts = self._directions, dict[str, int]()
        times_used = np.zeros(directions[-1] + 1)
        self._board[:-1] = _FREE

        def put(word: str, start: int) -> None:
            starts[word] = start
            self._board[self._cells[start : start + len(word)]] = list(map(ord, word))
            times_used[directions[start]] += 1

        for word, start in kept.items():
            put(word, start)
        for word in filterfalse(kept.__contains__, words):
            self._task.clock.check()
            crossings = self.crossings(word)
            is_due = times_used <= times_used.min() + self._slack
            places = np.flatnonzero((crossings >= 0) & is_due[directions])
            # If the board already spells the word, use that place, so that it does not appear
            # twice.
            if crossings.max() == len(word):
                put(word, int(crossings.argmax()))
            elif len(places):
                # Prefer places with crossings, counting two at most, and prefer the least used
                # directions. Add some randomness. During a repair, ignore crossings, because they
                # would pull a word back to its old place.
                merit = 2.5 * rng.random(len(places)) - times_used[directions[places]] / 2
                merit += 2 * np.minimum(crossings[places], 0 if kept else 2)
                put(word, places[merit.argmax()])
        return starts

    def crossings(self, word: str) -> NDArray[np.int32]:
        """For each start, how many of the word's letters are on the board already.

        The number is negative where another letter or the edge is in the way.
        """
        letters = self._board[self._cells]
        if_different = np.where(letters == _FREE, 0, -len(word)).astype(np.int32)
        crossings = np.zeros(len(letters) + len(word), np.int32)
        for at, letter in enumerate(map(ord, reversed(word))):
            crossings[at : at + len(letters)] += np.where(letters == letter, 1, if_different)
        return crossings[len(word) - 1 : -1]

    def _path(self, word: str, start: int) -> Path:
        return tuple(self._cells[start : start + len(word)].tolist())
