"""Word searches, in which every word runs in a straight line."""

import math
from collections.abc import Iterable, Sequence
from itertools import filterfalse

import numpy as np
from numpy.typing import NDArray

from ..board.graph import Shape
from ..board.grid import Grid, grid_neighbours
from ..messages import excerpt
from ..runtime.clock import OutOfTime
from ..validation import check_choice
from .filling import fill
from .job import Job, Layout, Path

# Each direction as its step on a square grid: down, and across.
DIRECTIONS = {
    "right": (0, 1),
    "down": (1, 0),
    "down-right": (1, 1),
    "up-right": (-1, 1),
    "left": (0, -1),
    "up": (-1, 0),
    "up-left": (-1, -1),
    "down-left": (1, -1),
}
# The tries on each shape. A limit in seconds would keep a seed from repeating.
_LAYOUTS_A_SHAPE = 6
_REPAIRS = 8
_TOO_MANY_FOR_LUCK = 8  # With so many unwanted lines, a fresh layout will have some too.
_LETTERS_A_CELL = 0.68  # Words cross, so this puts a little over half the tiles in words.
_FREE, _OUTSIDE = -1, -2  # On the board's array; a letter is its code point.

Following = NDArray[np.intp]
"""`following[direction, cell]` is the next cell, as a flat index into an array of this shape.

One cell past the last stands for the outside.
"""


def make_word_search(job: Job, shape: Shape | None, directions: Iterable[str] | None) -> Layout:
    """A word search of this shape, or else a square one with room between the words."""
    names = _checked_directions(directions, job.moves)
    job.needed_tiles(shape)  # Refuses a shape with too few cells.
    words = sorted(job.trie.keys, key=len, reverse=True)
    longest, slack, layout = words[0], len(words) // 20, None
    if shape:
        following = _following(shape, job.moves, names)
        if _crossings(longest, _empty_board(following), following).max() < 0:
            raise ValueError(
                f"{excerpt(job.trie.text_of(longest))} has {len(longest)} letters, more than "
                f"any allowed straight line on a board of {shape[0]}x{shape[1]}"
            )
        while layout is None:
            layout = _best_layout(job, shape, words, following, slack)
            slack = min(2 * slack + 1, len(words))  # Parallel words pack more tightly.
        return layout

    side = max(len(longest), round(math.sqrt(sum(map(len, words)) / _LETTERS_A_CELL)))
    while layout is None:
        job.clock.check()
        following = _following((side, side), job.moves, names)
        layout = _best_layout(job, (side, side), words, following, slack)
        side += 1
    return layout


def _checked_directions(chosen: Iterable[str] | None, moves: str) -> list[str]:
    possible = [
        name
        for name, (down, across) in DIRECTIONS.items()
        # A hexagon has no neighbour straight above or below it.
        if not (moves == "hex" and not across) and not (moves == "orthogonal" and down and across)
    ]
    if chosen is None:
        return possible
    names = [chosen] if isinstance(chosen, str) else list(chosen)
    if not names:
        raise ValueError("directions must name at least one direction")
    for name in names:
        check_choice(f"with {moves} moves, a direction", name, possible)
    return [name for name in possible if name in names]


def _following(shape: Shape, moves: str, directions: list[str]) -> Following:
    grid, neighbours = Grid({}, shape, moves, periodic=False), grid_neighbours(shape, moves)
    steps = [(cell, other) for cell, near in enumerate(neighbours) for other in near]
    starts, ends = np.array(steps, np.intp).reshape(-1, 2).T
    step_directions = grid.direction(np.divmod(starts, shape[1]), np.divmod(ends, shape[1]))
    outside = len(neighbours)
    following = np.full((len(directions), outside + 1), outside)
    for row, name in zip(following, directions, strict=True):
        down, across = DIRECTIONS[name]
        if moves == "hex" and down:
            # Odd rows sit half a tile to the right, so from (0, 0) down-right leads to (1, 0).
            across = min(across, 0)
        is_this_way = step_directions == grid.direction((0, 0), (down, across))
        row[starts[is_this_way]] = ends[is_this_way]
    following += (outside + 1) * np.arange(len(directions))[:, None]
    return following


def _best_layout(
    job: Job, shape: Shape, words: list[str], following: Following, slack: int
) -> Layout | None:
    """The layout with the fewest unwanted lines, or None if the words never fit.

    It takes the best of a few tries, and then moves the words whose letters spell such lines.
    """
    best: Layout | None = None
    unwanted: list[set[int]] = []

    def attempt(kept: dict[str, Path]) -> None:
        nonlocal best, unwanted
        tiles, paths = _place_in_lines(job, words, following, slack, kept)
        job.note_missing([word for word in words if word not in paths])
        if len(paths) < len(words):
            words.sort(key=paths.__contains__)  # Those without room choose first from now on.
            return
        tiles, lines = fill(job, tiles, shape, paths.values())
        if best is None or len(lines) < len(unwanted):
            best, unwanted = Layout(shape, tiles, [paths[word] for word in job.words]), lines

    try:
        for _ in range(_LAYOUTS_A_SHAPE):
            if best is None or 0 < len(unwanted) < _TOO_MANY_FOR_LUCK:
                attempt({})
        for _ in range(_REPAIRS):
            if best and unwanted:
                cleared = {job.rng.choice(sorted(line)) for line in unwanted}
                placed = zip(job.words, best.paths, strict=True)
                attempt({word: path for word, path in placed if cleared.isdisjoint(path)})
    except OutOfTime:
        if best is None:
            raise
    return best


def _place_in_lines(
    job: Job, words: Sequence[str], following: Following, slack: int, kept: dict[str, Path]
) -> tuple[list[str], dict[str, Path]]:
    """Place the words in order, crossing where they can, and in all directions about equally.

    No word takes a direction that is more than `slack` words ahead of the least used one.
    The `kept` words stay on their paths. Returns the tiles, and the paths of all that found room.
    """
    rng = np.random.default_rng(job.rng.getrandbits(64))
    board, times_used = _empty_board(following), np.zeros(len(following))
    paths = dict(kept)
    favoured = 0 if kept else 2  # A word that is to move would be drawn back to its old crossings.
    for word, cells in kept.items():
        board[cells] = list(map(ord, word))
        if len(cells) > 1:
            times_used += following[:, cells[0]] % len(board) == cells[1]
    for word in filterfalse(kept.__contains__, words):
        job.clock.check()
        crossings = _crossings(word, board, following)
        is_there = crossings == len(word)  # Then it stays there, or it would appear twice.
        is_due = times_used <= times_used.min() + slack
        places = np.flatnonzero(is_there if is_there.any() else (crossings >= 0) & is_due[:, None])
        if not len(places):
            continue
        # Favour a few crossings and the directions used least, with some chance mixed in.
        merit = (
            2 * np.minimum(crossings.take(places), favoured) - times_used[places // len(board)] / 2
        )
        merit += 2.5 * rng.random(crossings.shape).take(places)
        best = 0 if is_there.any() else merit.argmax()
        direction, start = divmod(int(places[best]), len(board))
        path = [start]
        for _ in word[1:]:
            path.append(int(following[direction, path[-1]]) % len(board))
        board[path], paths[word] = list(map(ord, word)), path
        times_used[direction] += 1
    return ["" if code == _FREE else chr(code) for code in board[:-1].tolist()], paths


def _empty_board(following: Following) -> NDArray[np.intp]:
    return np.append(np.full(following.shape[1] - 1, _FREE), _OUTSIDE)


def _crossings(word: str, board: NDArray[np.intp], following: Following) -> NDArray[np.int32]:
    """For each direction and start, how many of the word's letters lie there already.

    The number is negative where another letter, or the edge, is in the way.
    """
    unless_equal = np.where(board == _FREE, 0, -len(word)).astype(np.int32)
    # From the last letter back: a cell's own count, plus that of the rest at the following cell.
    crossings = np.zeros(following.shape, np.int32)
    for letter in map(ord, reversed(word)):
        crossings = crossings.take(following)
        crossings += np.where(board == letter, 1, unless_equal)
    return crossings
