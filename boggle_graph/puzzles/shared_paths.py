"""Boggle boards, on which words wind from tile to tile and share tiles."""

import math
from heapq import nsmallest
from itertools import takewhile

from ..board.graph import Shape
from ..board.grid import Neighbours, grid_neighbours
from .annealing import anneal
from .filling import fill
from .task import Path, PuzzleTask, near_squares

_BEAM_WIDTH = 30
# This limits the total work of annealing on all the smaller shapes, in the units of
# `task.work_left`. The limit is a count and not a time, so that a seed always gives the same
# board.
_SHRINKING_WORK = 270_000


def make_shared_paths(task: PuzzleTask, shape: Shape | None) -> None:
    """Make a board of this shape, or else of the smallest near-square shape that is found."""
    if shape:
        _fit(task, shape)
        return

    # Find any board quickly, by trying larger and larger shapes without annealing. Then shrink it.
    cells = fewest = task.needed.total()
    task.work_left = 0
    while task.best is None:
        shape = next(near_squares(cells))
        _fit(task, shape)
        cells = math.prod(shape) * 5 // 4 + 1
    task.work_left = _SHRINKING_WORK
    for smaller in reversed(list(takewhile(shape.__ne__, near_squares(fewest)))):
        if task.work_left > 0:
            _fit(task, smaller)


def _fit(task: PuzzleTask, shape: Shape) -> None:
    """Try to fit the words on this shape, and store the board in `task.best` if they all fit."""
    neighbours = grid_neighbours(shape, task.moves)
    tiles = [""] * len(neighbours)
    paths = _place_greedily(task, neighbours, tiles) or anneal(task, neighbours, tiles)
    if paths:
        task.note_missing([])
        used = set().union(*paths.values())
        tiles = [tile if cell in used else "" for cell, tile in enumerate(tiles)]
        fill(task, tiles, shape)
        task.best = shape, tiles, [paths[word] for word in task.keys.values()]


def _place_greedily(task: PuzzleTask, neighbours: Neighbours, tiles: list[str]) -> dict[str, Path]:
    """Write each word into `tiles`, longest first, on the path that takes the fewest free cells.

    Returns the words' paths, or {} if some of the words did not fit.
    """
    paths: dict[str, Path] = {}
    for word in sorted(task.words, key=len, reverse=True):
        # This is a beam search. Each entry holds the number of free cells that a path uses, a
        # random number to break ties, and the path.
        beam: list[tuple[int, float, Path]] = [(0, 0, ())]
        for letter in word:
            task.clock.check()
            longer = [
                (taken + (not tiles[cell]), task.rng.random(), (*path, cell))
                for taken, _, path in beam
                for cell in (neighbours[path[-1]] if path else range(len(tiles)))
                if tiles[cell] in ("", letter) and cell not in path
            ]
            beam = list(nsmallest(_BEAM_WIDTH, longer))
        if beam:
            paths[word] = beam[0][-1]
            for cell, letter in zip(paths[word], word, strict=True):
                tiles[cell] = letter
    missing = [word for word in task.words if word not in paths]
    task.note_missing(missing)
    return {} if missing else paths
