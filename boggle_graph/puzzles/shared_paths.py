"""Boggle boards, on which words wind and share tiles."""

import math
from collections import Counter
from contextlib import suppress
from heapq import nsmallest
from itertools import takewhile

from ..board.graph import Shape
from ..board.grid import Neighbours, grid_neighbours
from ..runtime.clock import OutOfTime
from .annealing import Annealer
from .filling import fill
from .job import Job, Layout, Path, near_squares

_BEAM_WIDTH = 30
# The `Annealer.work` for all smaller shapes together. It is not in seconds, so that a seed repeats.
_SHRINKING_WORK = 300_000


def make_shared_paths(job: Job, shape: Shape | None) -> Layout:
    """A board of this shape, or else of the smallest near-square shape that is found."""
    needed = job.needed_tiles(shape)
    if shape:
        best, _ = _fit(job, shape, needed, math.inf)
        assert best is not None
        return best

    # Find any board quickly, on ever larger shapes without annealing. Then shrink it.
    cells, best = needed.total(), None
    while best is None:
        shape = next(near_squares(cells))
        best, _ = _fit(job, shape, needed, 0)
        cells = math.prod(shape) * 5 // 4 + 1
    smaller = list(takewhile(lambda other: other != shape, near_squares(needed.total())))
    work = _SHRINKING_WORK
    with suppress(OutOfTime):
        for other in reversed(smaller):
            layout, spent = _fit(job, other, needed, work)
            if layout is None:
                break
            best, work = layout, work - spent
    return best


def _fit(job: Job, shape: Shape, needed: Counter[str], work: float) -> tuple[Layout | None, int]:
    """Place the words, and anneal if some are left out. Returns any board, and the work spent."""
    neighbours, spent = grid_neighbours(shape, job.moves), 0
    tiles, paths = _place_along_paths(job, neighbours)
    if len(paths) < len(job.trie):
        if work <= 0:
            return None, spent
        annealer = Annealer(job.trie.keys, neighbours, tiles, needed, job.rng)
        while annealer.missing and annealer.work < work:
            annealer.run_round(job.clock)
            job.note_missing(annealer.missing)
        if annealer.missing:
            return None, annealer.work
        paths, spent = dict(zip(job.trie.keys, annealer.paths, strict=True)), annealer.work
    job.note_missing([])
    used = {cell for path in paths.values() for cell in path}
    tiles, _ = fill(job, [tile if cell in used else "" for cell, tile in enumerate(tiles)], shape)
    return Layout(shape, tiles, [paths[word] for word in job.words]), spent


def _place_along_paths(job: Job, neighbours: Neighbours) -> tuple[list[str], dict[str, Path]]:
    """Give each word the path that takes the fewest free cells, the longest word first.

    Returns the tiles, and the path of each word that found room.
    """
    tiles = [""] * len(neighbours)
    paths: dict[str, Path] = {}
    for word in sorted(job.trie.keys, key=len, reverse=True):
        # A beam search: each entry is the number of free cells that a path takes, and the path.
        beam: list[tuple[int, Path]] = [(0, [])]
        for letter in word:
            job.clock.check()
            steps = [
                (taken + (not tiles[cell]), job.rng.random(), path, cell)
                for taken, path in beam
                for cell in (neighbours[path[-1]] if path else range(len(tiles)))
                if tiles[cell] in ("", letter) and cell not in path
            ]
            beam = [
                (taken, [*path, cell]) for taken, _, path, cell in nsmallest(_BEAM_WIDTH, steps)
            ]
        if beam:
            _, paths[word] = beam[0]
            for cell, letter in zip(paths[word], word, strict=True):
                tiles[cell] = letter
    job.note_missing([word for word in job.trie.keys if word not in paths])
    return tiles, paths
