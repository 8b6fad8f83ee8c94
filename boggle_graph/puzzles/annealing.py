"""Fitting words onto few tiles, which they must share, by simulated annealing.

A word that is not on the board can still be spelled there in several pieces. A *cut* is a break
between two pieces. The *cost* of a board is the number of cuts in all the words. The cost falls as
the pieces of a word join up, so it guides the search even while the number of whole words stays the
same.

The longer a word stays missing, the more weight its cuts get. This keeps the search from getting
stuck on a board that holds all but a few words.

A set of cells is an integer with a bit for each cell, so -1 is the set of all cells.
"""

from collections import defaultdict
from functools import lru_cache, reduce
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


def anneal(task: PuzzleTask, neighbours: Neighbours, tiles: list[str]) -> dict[str, Path]:
    """Change `tiles` in place until all the words fit, and return their paths.

    Returns {} if `task.work_left` runs out first.
    """
    rng, board = task.rng, _Board(neighbours, tiles)
    temperature = max(_HOTTEST * min(_LARGEST_HOT_BOARD / len(tiles), 1), _COOLEST)
    words_with = {letter: {word for word in task.words if letter in word} for letter in task.needed}
    cuts, paths, weights = {}, {}, dict.fromkeys(task.words, 1.0)
    for word in task.words:
        cuts[word], paths[word] = board.spell(word)

    def try_move(move: dict[int, str]) -> None:
        """Make a move, and take it back if the cost rises by more than the temperature allows."""
        before = board.put(move)
        letters = filter(None, [*move.values(), *before.values()])
        users = set().union(*map(words_with.__getitem__, letters))
        affected = sorted(w for w in users if cuts[w] or not move.keys().isdisjoint(paths[w]))
        # Choose the allowed rise first, so that counting can stop as soon as the cost passes it.
        allowed = rng.expovariate(1 / temperature) + sum(weights[w] * cuts[w] for w in affected)
        new_cuts, new_paths = {}, {}
        for word in sorted(affected, key=cuts.__getitem__, reverse=True):
            task.work_left -= 1
            new_cuts[word], new_paths[word] = board.spell(word)
            allowed -= weights[word] * new_cuts[word]
            if allowed < 0:
                board.put(before)
                return
        cuts.update(new_cuts)
        paths.update(new_paths)

    while task.work_left > 0:
        for _ in range(_MOVES_PER_ROUND):
            missing = list(filter(cuts.get, cuts))
            if not missing:
                return paths
            task.clock.check()
            try_move(_random_move(task, board, missing))
        task.note_missing(missing)
        for word, weight in weights.items():
            weights[word] = 1 + _WEIGHT_DECAY * (weight - 1) + _WEIGHT_GAIN * (cuts[word] > 0)
    return {}


class _Board:
    """The tiles, together with the set of cells that has each letter."""

    def __init__(self, neighbours: Neighbours, tiles: list[str]) -> None:
        self.neighbours, self.tiles = neighbours, tiles
        masks = [sum(1 << cell for cell in near) for near in neighbours]
        self._around = lru_cache(1 << 16)(
            lambda cells: reduce(or_, map(masks.__getitem__, _members(cells)), 0)
        )
        self.cells_with = defaultdict[str, int](int)
        for cell, letter in enumerate(tiles):
            self.cells_with[letter] |= 1 << cell

    def put(self, letters: dict[int, str]) -> dict[int, str]:
        """Set the letters of some cells, and return their previous letters."""
        before = {cell: self.tiles[cell] for cell in letters}
        for cell, letter in letters.items():
            self.cells_with[before[cell]] ^= 1 << cell
            self.cells_with[letter] |= 1 << cell
            self.tiles[cell] = letter
        return before

    def spell(self, word: str) -> tuple[int, Path]:
        """Return the number of cuts that a word needs, and its path if that number is 0.

        It follows all walks at once, and makes a cut wherever no walk can continue. A walk may use
        a tile twice, but a path may not. If a word has a whole walk but no path is found, that
        counts as one cut.
        """
        cells_with, around = self.cells_with, self._around
        cuts, reached, ends = 0, -1, []
        for letter in word:
            here = reached & cells_with[letter]
            if not here:
                cuts, here = cuts + 1, cells_with[letter]
            ends.append(here)
            reached = around(here)
        if cuts:
            return cuts, ()

        # Search backward for a path whose nth cell is in `ends[n]`. Give up if it takes long.
        stack: list[tuple[Path, int, int]] = [((), -1, -1)]
        for _ in range(_MOST_SPELLING_STEPS + len(word)):
            if not stack:
                break
            path, reached, free = stack.pop()
            if len(path) == len(word):
                return 0, path
            for cell in _members(reached & free & ends[-1 - len(path)]):
                stack.append(((cell, *path), around(1 << cell), free ^ 1 << cell))
        return 1, ()


def _random_move(task: PuzzleTask, board: _Board, missing: list[str]) -> dict[int, str]:
    """New letters for one or two cells.

    Most moves put a letter of a missing word beside the letter that comes before or after it.
    """
    rng, cells_with = task.rng, board.cells_with
    if rng.random() < _AIMED_SHARE:
        word = rng.choice(missing)[:: rng.choice((1, -1))]
        at = rng.randrange(len(word) - 1 or 1)
        # Choose a cell beside the next letter, or beside any cell if the board lacks that letter.
        letter, anchors = word[at], _members(cells_with[word[at + 1 : at + 2]])
        cell = rng.choice(board.neighbours[rng.choice(anchors or range(len(board.tiles)))])
    else:
        cell, letter = rng.randrange(len(board.tiles)), rng.choice(board.tiles)
    # Either overwrite the cell, or swap it with another cell that has the new letter. Always swap,
    # if that is possible, when the board has no spare copy of the cell's old letter.
    old, others = board.tiles[cell], _members(cells_with[letter])
    is_spare = cells_with[old].bit_count() > task.needed[old]
    if len(others) < task.needed[letter] or (is_spare and rng.random() < 0.5):
        return {cell: letter}
    return {rng.choice(others): old, cell: letter}


@lru_cache(1 << 12)
def _members(cells: int) -> list[int]:
    """The cells in a set."""
    found = []
    while cells:
        found.append(cells.bit_length() - 1)
        cells ^= 1 << found[-1]
    return found
