"""Boggle boards, on which words wind and share tiles."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ..board.graph import Shape
from ..search import find_matches
from ..search.clock import Clock, OutOfTime
from .annealing import Annealer
from .filling import fill
from .job import Job, Made, Neighbours, Path, near_squares

_BEAM_WIDTH = 30
# The effort on each shape that we choose. It is not in seconds, so that a seed repeats.
_MOVES_A_SHAPE = 60_000


def make_shared_paths(job: Job, shape: Shape | None) -> Made:
    needed = job.needed_tiles(shape)
    if shape:
        tiles = _anneal(job, shape, needed, math.inf)
    else:
        # Find a board quickly by trying ever larger shapes, then take pains over smaller ones.
        shapes = []
        for shape in near_squares(needed.total()):
            if tiles := _anneal(job, shape, needed, 0):
                break
            shapes.append(shape)
        with suppress(OutOfTime):
            while shapes and (smaller := _anneal(job, shapes[-1], needed, _MOVES_A_SHAPE)):
                shape, tiles = shapes.pop(), smaller
    assert shape is not None
    assert tiles is not None
    found = find_matches(job.graph(tiles, shape), job.trie, one_per_word=True)
    path_of = {word: [row * shape[1] + col for row, col in path] for word, path in found}
    paths = dict(zip(job.trie.keys, map(path_of.__getitem__, job.trie), strict=True))
    used = {cell for path in paths.values() for cell in path}
    tiles = [tile if cell in used else "" for cell, tile in enumerate(tiles)]
    return shape, fill(job, tiles, shape, {})[0], paths


def _anneal(job: Job, shape: Shape, needed: Counter[str], moves: float) -> list[str] | None:
    neighbours = job.neighbours(shape)
    tiles = _place_along_paths(job.trie.keys, neighbours, job.rng, job.clock)
    # Bring in the letters of the words that were left out, where a cell can be spared.
    spare = Counter(tiles) - needed
    lacking = list((needed - Counter(tiles)).elements())
    for cell in sorted(range(len(tiles)), key=lambda cell: (bool(tiles[cell]), job.rng.random())):
        if lacking and spare[tiles[cell]]:
            spare[tiles[cell]] -= 1
            tiles[cell] = lacking.pop()
    annealer = Annealer(job.trie.keys, neighbours, tiles, needed, job.rng)
    for _ in annealer.rounds(moves):
        job.missing = min(job.missing, annealer.missing, key=len)
        job.clock.check()
    return None if annealer.missing else tiles


def _place_along_paths(
    words: Sequence[str], neighbours: Neighbours, rng: random.Random, clock: Clock
) -> list[str]:
    """Give each word the path that takes the fewest free cells. One that finds none is left out."""
    tiles = [""] * len(neighbours)
    for word in sorted(words, key=len, reverse=True):
        # A beam search: each entry is the number of free cells that a path takes, and the path.
        beam: list[tuple[int, Path]] = [(0, [])]
        for letter in word:
            clock.check()
            beam = [
                (taken + (not tiles[cell]), [*path, cell])
                for taken, path in beam
                for cell in (neighbours[path[-1]] if path else range(len(tiles)))
                if tiles[cell] in ("", letter) and cell not in path
            ]
            rng.shuffle(beam)
            beam = sorted(beam, key=lambda entry: entry[0])[:_BEAM_WIDTH]
        for cell, letter in zip(beam[0][1] if beam else (), word, strict=False):
            tiles[cell] = letter
    return tiles
