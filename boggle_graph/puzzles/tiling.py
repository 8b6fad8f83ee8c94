"""Boards in the manner of Strands, on which every tile is in exactly one word."""

import math
import random
from itertools import accumulate, pairwise

from ..board.graph import Shape
from .job import Job, Made, Neighbours, Path, near_squares

_BACKBITES_A_CELL = 30


def make_tiling(job: Job, key_of: dict[str, str], shape: Shape | None) -> Made:
    """Cut a random path through all the cells into the words. The paths are by spelling."""
    letters = sum(map(len, key_of.values()))
    if shape is None:
        exact = [(letters // n, n) for n in range(1, math.isqrt(letters) + 1) if letters % n == 0]
        shape = exact[-1] if exact[-1][0] <= 2 * exact[-1][1] else next(near_squares(letters))
    elif math.prod(shape) != letters:
        raise ValueError(
            f"the words have {letters:,} letters, but a cover of {shape[0]}x{shape[1]} needs "
            f"exactly {math.prod(shape):,}"
        )
    height, width = shape
    rows = (range(row * width, (row + 1) * width)[:: -1 if row % 2 else 1] for row in range(height))
    snake = [cell for row in rows for cell in row][:letters]
    path = _winding_path(snake, job.neighbours(shape), width, job.rng)
    order = job.rng.sample(list(key_of), len(key_of))
    tiles, paths = [""] * math.prod(shape), {}
    for word, end in zip(order, accumulate(len(key_of[word]) for word in order), strict=True):
        # Reversing some hides that each word begins where another ends.
        paths[word] = path[end - len(key_of[word]) : end][:: job.rng.choice((1, -1))]
        for cell, letter in zip(paths[word], key_of[word], strict=True):
            tiles[cell] = letter
    return shape, tiles, paths


def _winding_path(snake: Path, neighbours: Neighbours, width: int, rng: random.Random) -> Path:
    """Shuffle a path through all the cells into another that does not cross itself.

    A backbite move joins an end to one of its neighbours, and reverses the loop that this makes.
    """
    path = list(snake)
    for _ in range(min(_BACKBITES_A_CELL * len(path), 20_000) if len(path) > 2 else 0):
        if rng.random() < 0.5:
            path.reverse()
        end = path[0]
        other = rng.choice(neighbours[end])
        # The two other corners of the square, if the new step is one of its diagonals.
        corners = {end - end % width + other % width, other - other % width + end % width}
        if other in path and (end in corners or corners not in map(set, pairwise(path))):
            at = path.index(other)
            path[:at] = reversed(path[:at])
    return path
