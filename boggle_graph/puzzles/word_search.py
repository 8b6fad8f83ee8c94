"""Word searches, in which every word runs in a straight line.

All the allowed lines of the board are joined into one array of cells. A word's *start* is a
position in that array, and so gives both its first cell and its direction.
"""

import math
from collections.abc import Iterable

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
# If a finished board still spells an offensive word, start again with more room. Stop after this
# many boards, because some lists and shapes make such a word impossible to avoid.
_MOST_BOARDS = 8
# This is the words' total length divided by the number of cells. Crossing words share cells, so
# only a little over half the cells end up in words.
_LETTERS_PER_CELL = 0.68


def make_word_search(
    task: PuzzleTask, shape: Shape | None, directions: Iterable[str] | None
) -> None:
    """Make a word search of this shape, or else a square one with room between the words."""
    possible = straight_lines((1, 1), task.moves)
    if isinstance(directions, str):
        directions = [directions]
    names = sorted(set(possible if directions is None else directions))
    if not names:
        raise ValueError("directions must name at least one direction")
    for name in names:
        check_choice(f"with {task.moves} moves, a direction", name, possible)
    entry, longest = max(task.keys.items(), key=lambda item: len(item[1]))
    side = max(len(longest), round(math.sqrt(len("".join(task.words)) / _LETTERS_PER_CELL)))
    slack, boards = len(task.words) // 20, 0
    while task.offensive and boards < _MOST_BOARDS:
        task.clock.check()
        size = shape or (side, side)
        lines = [straight_lines(size, task.moves)[name] for name in names]
        cells = np.concatenate(lines)
        # Try the longest word on an empty board, where only the edges are in the way.
        if shape and _crossings(longest, cells < 0).max() < 0:
            raise ValueError(
                f"{excerpt(entry)} has {len(longest)} letters, more than any allowed straight line "
                f"on a board of {shape[0]}x{shape[1]}"
            )
        _find_board(task, size, cells, np.repeat(range(len(lines)), list(map(len, lines))), slack)
        boards += task.best is not None
        side += 1
        # The board cannot grow, so let more words run in the same direction. Such words can be
        # packed more tightly.
        if shape:
            slack = min(2 * slack + 1, len(task.words))


def _find_board(
    task: PuzzleTask, shape: Shape, cells: NDArray[np.intp], ways: NDArray[np.intp], slack: int
) -> None:
    """Try several boards, and store the best one in `task.best`.

    The best board has the fewest offensive words, and then the fewest second copies of words.

    `cells` holds the allowed lines, and `ways` has the number of the direction at each position in
    `cells`. A direction gets another word only if it has at most `slack` more words than the least
    used direction.

    Nothing is stored if the words never fit. Once they fit, each further try repairs the best board
    so far. It clears one cell of each unwanted word, and moves the words that used those cells.
    """
    rng = np.random.default_rng(task.rng.getrandbits(64))
    words = sorted(task.words, key=len, reverse=True)
    best: dict[str, int] = {}
    unwanted: list[set[int]] = []
    fewest = math.inf, 0

    def path(word: str, start: int) -> Path:
        return tuple(cells[start : start + len(word)].tolist())

    def choose_start(word: str, board: NDArray[np.str_], times_used: NDArray[np.float64]) -> int:
        """A good start for a word, or 0 if it does not fit. No word can start at position 0."""
        task.clock.check()
        crossings = _crossings(word, board.view(np.int32).take(cells))
        # If the board already spells the word, use that place, so that it does not appear twice.
        if crossings.max() == len(word):
            return int(crossings.argmax())
        is_due = times_used <= times_used.min() + slack
        starts = np.flatnonzero((crossings >= 0) & is_due.take(ways))
        # Prefer places with crossings, counting two at most, and prefer the least used directions.
        # Add some randomness. During a repair, ignore crossings, because they would pull a word
        # back to its old place.
        merit = 2.5 * rng.random(len(starts)) - times_used[ways[starts]] / 2
        merit += 2 * np.minimum(crossings[starts], 0 if best else 2)
        return int(starts[merit.argmax()]) if len(starts) else 0

    for attempt in range(_ALL_TRIES):
        # The board has an extra cell at its end. The index -1, which separates the lines, selects
        # that cell, and no word can pass through its line break.
        board, times_used = np.array([""] * math.prod(shape) + ["\n"]), np.zeros(ways[-1] + 1)
        cleared = {task.rng.choice(sorted(each)) for each in unwanted}
        # Later tries clear some other cells too, to give the moved words more room.
        cleared.update(rng.choice(len(board), attempt))
        starts = {word: at for word, at in best.items() if cleared.isdisjoint(path(word, at))}
        for word in dict.fromkeys([*starts, *words]):
            if start := starts.get(word) or choose_start(word, board, times_used):
                starts[word] = start
                board.put(path(word, start), list(word))
                times_used[ways[start]] += 1
        task.note_missing([word for word in words if word not in starts])
        if len(starts) == len(words):
            tiles, paths = board[:-1].tolist(), [path(w, starts[w]) for w in task.keys.values()]
            offensive, left = fill(task, tiles, shape, paths)
            if (flaws := (offensive, len(left))) < fewest:
                best, unwanted, fewest = starts, left, flaws
                if offensive <= task.offensive:
                    task.offensive, task.best = offensive, (shape, tiles, paths)
        if not unwanted and (best or attempt + 1 == _TRIES_TO_FIT):
            return
        # Move the words that did not fit to the front, so that the next try places them first.
        words.sort(key=starts.__contains__)


def _crossings(word: str, letters: NDArray[np.generic]) -> NDArray[np.int32]:
    """For each start, how many of the word's letters are in their places already.

    `letters` has the code point at each position, or 0 for a free cell. The result is negative
    where another letter or the edge is in the way.
    """
    # A filled cell counts as minus the word's length, or as 1 if it has the right letter.
    filled, bonus = (letters != 0) * np.int32(-len(word)), np.int32(len(word) + 1)
    crossings = np.zeros(len(letters) + len(word), np.int32)
    for at, letter in enumerate(map(ord, reversed(word))):
        crossings[at : at + len(letters)] += filled + (letters == letter) * bonus
    return crossings[len(word) - 1 : -1]
