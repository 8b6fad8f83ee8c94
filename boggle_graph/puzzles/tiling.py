"""Boards like those of Strands, on which every tile is in exactly one word."""

import math
from itertools import islice, pairwise

from ..board.graph import Shape
from ..board.grid import grid_neighbours
from ..messages import counted
from .task import Path, PuzzleTask, near_squares

_BACKBITES_PER_CELL, _MOST_BACKBITES = 30, 20_000


def make_tiling(task: PuzzleTask, shape: Shape | None) -> None:
    """Make a random path through all the cells, and cut it into the words."""
    letters = len("".join(task.keys.values()))
    if shape and math.prod(shape) != letters:
        raise ValueError(
            f"the words have {counted(letters, 'letter')}, but a cover of {shape[0]}x{shape[1]} "
            f"needs exactly {math.prod(shape):,}"
        )
    shape = shape or _shape_for(letters)
    # No word can be missing, because the path can be cut into pieces of any lengths.
    task.note_missing([])
    cells, tiles = iter(_winding_path(task, shape, letters)), [""] * math.prod(shape)
    paths = {}
    for entry, word in task.rng.sample(list(task.keys.items()), len(task.keys)):
        # Reverse some of the pieces, or each word would begin where another one ends.
        paths[entry] = list(islice(cells, len(word)))[:: task.rng.choice((1, -1))]
        for cell, letter in zip(paths[entry], word, strict=True):
            tiles[cell] = letter
    task.best = shape, tiles, [paths[entry] for entry in task.keys]


def _shape_for(letters: int) -> Shape:
    """Return the rectangle with exactly `letters` cells that is closest to a square.

    If it is more than twice as tall as it is wide, return a nearly square shape instead. That shape
    will have holes.
    """
    width = max(n for n in range(1, math.isqrt(letters) + 1) if letters % n == 0)
    height = letters // width
    return (height, width) if height <= 2 * width else next(near_squares(letters))


def _winding_path(task: PuzzleTask, shape: Shape, length: int) -> Path:
    """A random path of `length` cells that does not cross itself.

    The path starts by running right and left along the rows. Random *backbite* moves then change
    it. Such a move joins one end of the path to a neighbouring cell on the path, which makes a
    loop. It then removes the loop's other step at that cell, which leaves a single path again.
    """
    (height, width), neighbours = shape, grid_neighbours(shape, task.moves)
    rows = (range(row * width, (row + 1) * width)[:: -1 if row % 2 else 1] for row in range(height))
    path = [cell for row in rows for cell in row][:length]
    if any(b not in neighbours[a] for a, b in pairwise(path)):
        raise ValueError(f"a cover cannot be made with {task.moves} moves")

    # Two steps cross if they have the same midpoint. The sum of a step's ends identifies it.
    points = [complex(*divmod(cell, width)) for cell in range(height * width)]
    midpoints = {points[a] + points[b] for a, b in pairwise(path)}
    for _ in range(min(_BACKBITES_PER_CELL * (length - 1), _MOST_BACKBITES)):
        task.clock.check()
        if task.rng.random() < 0.5:
            path.reverse()
        other = task.rng.choice(neighbours[path[0]])
        added = points[path[0]] + points[other]
        if other in path and added not in midpoints:
            at = path.index(other)
            midpoints ^= {added, points[path[at - 1]] + points[other]}
            path[:at] = reversed(path[:at])
    return path
