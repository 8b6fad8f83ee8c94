"""Boards in the manner of Strands, on which every tile is in exactly one word."""

import math
from itertools import islice

from ..board.graph import Shape
from ..board.grid import Grid, grid_neighbours
from .job import Job, Layout, Path, near_squares

_BACKBITES_A_CELL, _MOST_BACKBITES = 30, 20_000


def make_tiling(job: Job, shape: Shape | None) -> Layout:
    """Cut a random path through all the cells into the words."""
    letters = sum(map(len, job.words))
    if shape and math.prod(shape) != letters:
        raise ValueError(
            f"the words have {letters:,} letters, but a cover of {shape[0]}x{shape[1]} needs "
            f"exactly {math.prod(shape):,}"
        )
    shape = shape or _shape_for(letters)
    job.note_missing([])  # Any words fit.
    cells = iter(_winding_path(job, shape, letters))
    # Sort before shuffling, so that a seed also repeats for a set of words.
    order = sorted(range(len(job.words)), key=job.words.__getitem__)
    job.rng.shuffle(order)
    tiles = [""] * math.prod(shape)
    paths: list[Path] = [()] * len(order)
    for number in order:
        word = job.words[number]
        # Reversing some hides that each word begins where another ends.
        paths[number] = list(islice(cells, len(word)))[:: job.rng.choice((1, -1))]
        for cell, letter in zip(paths[number], word, strict=True):
            tiles[cell] = letter
    return Layout(shape, tiles, paths)


def _shape_for(letters: int) -> Shape:
    """The squarest rectangle of so many cells, unless it is thin; then a near-square with holes."""
    width = max(n for n in range(1, math.isqrt(letters) + 1) if letters % n == 0)
    height = letters // width
    return (height, width) if height <= 2 * width else next(near_squares(letters))


def _winding_path(job: Job, shape: Shape, length: int) -> Path:
    """A random path that does not cross itself, through the first `length` cells of a snake.

    The snake runs to and fro along the rows, and backbite moves shuffle it. Such a move joins an
    end to one of its neighbours, and opens the loop that this makes at its other side.
    """
    (height, width), neighbours = shape, grid_neighbours(shape, job.moves)
    grid = Grid({}, shape, job.moves, periodic=False)
    rows = (range(row * width, (row + 1) * width)[:: -1 if row % 2 else 1] for row in range(height))
    path = [cell for row in rows for cell in row][:length]

    def square(a: int, b: int) -> int:
        return int(grid.square_crossed(divmod(a, width), divmod(b, width)))

    crossed: set[int] = set()
    for _ in range(min(_BACKBITES_A_CELL * length, _MOST_BACKBITES) if length > 2 else 0):
        job.clock.check()
        if job.rng.random() < 0.5:
            path.reverse()
        other = job.rng.choice(neighbours[path[0]])
        new_square = square(path[0], other)
        if other in path and not (new_square and new_square in crossed):
            at = path.index(other)
            crossed.discard(square(path[at - 1], other))
            crossed.add(new_square)
            path[:at] = reversed(path[:at])
    return path
