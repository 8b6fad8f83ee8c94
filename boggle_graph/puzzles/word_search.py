"""Word searches, in which every word runs in a straight line."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

from ..board.graph import Shape
from ..board.grid import Grid
from ..errors import check_choice, excerpt
from ..search.clock import Clock
from .filling import fill
from .job import Job, Made, Path, near_squares

# Each direction as the signs of its step on the page, to the right and upward.
DIRECTIONS = {
    "right": (1, 0),
    "down": (0, -1),
    "down-right": (1, -1),
    "up-right": (1, 1),
    "left": (-1, 0),
    "up": (0, 1),
    "up-left": (-1, 1),
    "down-left": (-1, -1),
}
# The effort on each shape. It is not in seconds, so that a seed repeats.
_LAYOUTS_A_SHAPE = 6


def checked_directions(chosen: Iterable[str] | None, moves: str) -> list[str]:
    # Hexagons have no neighbour straight above, and orthogonal moves no diagonal.
    possible = [
        name
        for name, (x, y) in DIRECTIONS.items()
        if not {"hex": x == 0, "orthogonal": x and y}.get(moves)
    ]
    names = possible if chosen is None else [chosen] if isinstance(chosen, str) else list(chosen)
    for name in names or [""]:
        check_choice(f"with {moves} moves, a direction", name, possible)
    return names


def make_word_search(job: Job, shape: Shape | None, directions: list[str]) -> Made:
    words = sorted(job.trie.keys, key=len, reverse=True)
    needed = job.needed_tiles(shape)
    if shape and _longest(_rays(job, shape, directions)) < len(words[0]):
        raise ValueError(
            f"{excerpt(job.trie.text_of(words[0]))} has {len(words[0])} letters, more than "
            f"any allowed straight line on a board of {shape[0]}x{shape[1]}"
        )
    roomy = max(needed.total(), sum(map(len, words)) * 3 // 4)
    for size in repeat(shape) if shape else near_squares(roomy):
        rays, boards = _rays(job, size, directions), []
        for _ in range(_LAYOUTS_A_SHAPE if _longest(rays) >= len(words[0]) else 0):
            tiles, paths = _place_in_lines(words, rays, job.rng, job.clock)
            left_out = [word for word in words if word not in paths]
            job.missing = min(job.missing, left_out, key=len)
            # The words that found no room choose first next time.
            words.sort(key=lambda word: word in paths)
            if not left_out:
                tiles, flaws = fill(job, tiles, size, paths)
                boards.append((flaws, tiles, paths))
                if not flaws:
                    break
        if boards:
            return size, *min(boards, key=lambda board: board[0])[1:]
    raise AssertionError("there is always a larger shape")


def _place_in_lines(
    words: Sequence[str], rays: dict[str, list[Path]], rng: random.Random, clock: Clock
) -> tuple[list[str], dict[str, Path]]:
    """Place the words in order, crossing where they can. `rays[direction][cell]` leads to the edge.

    Returns the tiles, and the path of each word that found room.
    """
    tiles = [""] * len(next(iter(rays.values())))
    paths: dict[str, Path] = {}
    used: Counter[str] = Counter()
    for word in words:
        clock.check()
        options = []
        for direction, from_cells in rays.items():
            for ray in from_cells:
                if len(ray) >= len(word) and (shared := _shared(word, ray, tiles)) >= 0:
                    # A word that is on the board already stays there, or it would appear twice.
                    merit = 100 * (shared == len(word)) + 2 * min(shared, 2) - used[direction] / 2
                    options.append((merit + 2.5 * rng.random(), direction, ray[: len(word)]))
        if options:
            _, direction, paths[word] = max(options)
            used[direction] += 1
            for cell, letter in zip(paths[word], word, strict=True):
                tiles[cell] = letter
    return tiles, paths


def _shared(word: str, ray: Path, tiles: list[str]) -> int:
    """How many of the word's letters lie along the ray already, or -1 if another is in the way."""
    shared = 0
    for letter, cell in zip(word, ray, strict=False):
        if tiles[cell]:
            if tiles[cell] != letter:
                return -1
            shared += 1
    return shared


def _rays(job: Job, shape: Shape, directions: list[str]) -> dict[str, list[Path]]:
    """For each direction and each cell, the cells from there to the edge of the board."""
    grid = Grid({}, shape, job.moves, False)
    places = [grid.position(divmod(cell, shape[1])) for cell in range(math.prod(shape))]
    following = {
        (
            cell,
            tuple((b > a) - (b < a) for a, b in zip(places[cell], places[other], strict=True)),
        ): other
        for cell, near in enumerate(job.neighbours(shape))
        for other in near
    }
    rays = {name: [[cell] for cell in range(len(places))] for name in directions}
    for name, from_cells in rays.items():
        for ray in from_cells:
            while (ray[-1], DIRECTIONS[name]) in following:
                ray.append(following[ray[-1], DIRECTIONS[name]])
    return rays


def _longest(rays: dict[str, list[Path]]) -> int:
    return max(len(ray) for from_cells in rays.values() for ray in from_cells)
