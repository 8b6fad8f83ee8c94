"""Boggle boards, on which words wind from tile to tile and share tiles."""

import math
from collections import Counter
from heapq import nsmallest
from itertools import takewhile

from ..board.graph import Shape
from ..board.grid import Neighbours, grid_neighbours
from .annealing import Annealer
from .filling import fill
from .task import Path, PuzzleTask, near_squares

_BEAM_WIDTH = 30
# This limits the total work of annealing on all the smaller shapes, in the units of
# `Annealer.work_left`. The limit is a count and not a time, so that a seed always gives the same
# board.
_SHRINKING_WORK = 300_000


def make_shared_paths(task: PuzzleTask, shape: Shape | None) -> None:
    """Make a board of this shape, or else of the smallest near-square shape that is found."""
    needed = task.needed_tiles(shape)
    if shape:
        _fit(task, shape, needed, math.inf)
        return

    # Find any board quickly, by trying larger and larger shapes without annealing. Then shrink it.
    cells, work = needed.total(), float(_SHRINKING_WORK)
    while task.best is None:
        shape = next(near_squares(cells))
        _fit(task, shape, needed, 0)
        cells = math.prod(shape) * 5 // 4 + 1
    for smaller in reversed(list(takewhile(shape.__ne__, near_squares(needed.total())))):
        if work > 0:
            work = _fit(task, smaller, needed, work)


def _fit(task: PuzzleTask, shape: Shape, needed: Counter[str], work: float) -> float:
    """Try to fit the words on this shape, and store the board in `task.best` if they all fit.

    `work` limits the annealing. Returns the work that is left.
    """
    neighbours = grid_neighbours(shape, task.moves)
    tiles, paths = _place_greedily(task, neighbours)
    if len(paths) < len(task.words) and work:
        annealer = Annealer(task, neighbours, tiles, needed, work)
        paths, work = annealer.run(), annealer.work_left
    if len(paths) == len(task.words):
        task.note_missing([])
        used = set().union(*paths.values())
        tiles = [tile if cell in used else "" for cell, tile in enumerate(tiles)]
        fill(task, tiles, shape)
        task.best = shape, tiles, [paths[word] for word in task.keys.values()]
    return work


def _place_greedily(task: PuzzleTask, neighbours: Neighbours) -> tuple[list[str], dict[str, Path]]:
    """Give each word, from the longest down, the path that takes the fewest free cells.

    Returns the tiles, and the path of each word that fits.
    """
    tiles = [""] * len(neighbours)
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
    task.note_missing([word for word in task.words if word not in paths])
    return tiles, paths
