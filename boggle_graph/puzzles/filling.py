"""Letters for the tiles that no word uses, and the straight lines that they must not spoil."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import chain, product

from ..board.graph import MOVES, Shape
from ..board.grid import Grid
from ..letters import script_of
from ..reading.words import load_words
from ..wordlists import offensive_words
from .task import Path, PuzzleTask

_ROUNDS = 60
_LINE_END = -1


@lru_cache(maxsize=1)
def straight_lines(shape: Shape, moves: str) -> dict[str, list[int]]:
    """For each direction, the cells of all its lines from edge to edge, with -1 around each line.

    >>> straight_lines((2, 2), "king")["down"]
    [-1, 0, 2, -1, 1, 3, -1]
    """
    numbers = {cell: number for number, cell in enumerate(product(*map(range, shape)))}
    lines: dict[str, list[int]] = defaultdict(list)
    for steps in zip(*MOVES[moves], strict=True):  # One direction, from an even and an odd row.
        after = {}
        for (row, col), number in numbers.items():
            down, across = steps[row % 2]
            after[number] = numbers.get((row + down, col + across), _LINE_END)
        cells = [_LINE_END]
        for first in sorted(after.keys() - after.values()):
            cells.append(first)
            while cells[-1] != _LINE_END:
                cells.append(after[cells[-1]])
        x, y = Grid({}, shape, moves, periodic=False).position(steps[0])
        lines[_direction(x, y)] += cells
        lines[_direction(-x, -y)] += cells[::-1]
    return lines


def _direction(x: float, y: float) -> str:
    """The name of the direction in which a vector points on the page, such as "down-left"."""
    return "-".join(
        ["up"] * (y > 0) + ["down"] * (y < 0) + ["left"] * (x < 0) + ["right"] * (x > 0)
    )


def fill(
    task: PuzzleTask, tiles: list[str], shape: Shape, answers: Collection[Path] = ()
) -> list[set[int]]:
    """Give the free cells random letters that spell nothing unwanted in a straight line.

    Offensive words are unwanted. A word search passes its `answers`, and then a second copy of one
    of its words is unwanted too. A word that lies inside an answer has to stay, and does not count.
    Returns the cells of each unwanted word that could not be avoided.
    """
    lines = list(chain(*straight_lines(shape, task.moves).values()))
    redraw = [cell for cell, tile in enumerate(tiles) if not tile]
    free, counts = set(redraw), _letter_counts(task)
    for attempt in range(_ROUNDS):
        task.clock.check()
        if attempt == _ROUNDS // 4:  # There may be too few different letters to avoid the words.
            counts.update(_more_letters(task))
        drawn = task.rng.choices(list(counts), list(counts.values()), k=len(redraw))
        for cell, letter in zip(redraw, drawn, strict=True):
            tiles[cell] = letter
        paths = _paths_of(offensive_words(), [tile.lower()[0] for tile in tiles], lines)
        if answers:
            paths |= _paths_of(task.words, tiles, lines).difference(answers)
        unwanted = [
            cells for cells in map(set, sorted(paths)) if not any(map(cells.issubset, answers))
        ]
        redraw = [task.rng.choice(sorted(cells & free)) for cells in unwanted if cells & free]
        if not redraw:
            break
    return unwanted


def _paths_of(words: Iterable[str], tiles: list[str], lines: list[int]) -> set[tuple[int, ...]]:
    """The paths of the words along some `straight_lines`.

    This reads the lines as one string. `find_matches` gives the same paths, but it needs a new
    graph after each change of the tiles, which would take most of the time for a large puzzle.
    """
    text = "".join(map([*tiles, "\n"].__getitem__, lines))
    paths = set()
    for word in words:
        at = -1
        while (at := text.find(word, at + 1)) >= 0:
            paths.add(tuple(lines[at : at + len(word)]))
    return paths


def _letter_counts(task: PuzzleTask) -> Counter[str]:
    """How often each letter occurs: in English if half the words are English, or else in them."""
    # "ice cream" is two words here. The list has none of under three letters, so skip those.
    words = re.findall(r"[^\W_]+", " ".join(task.keys))
    words = [word for word in words if not re.fullmatch("[A-Za-z]{1,2}", word)]
    is_english = 2 * sum(word in load_words() for word in words) >= len(words)
    # Under some folds the words keep their capitals, among which a small letter would stand out.
    if is_english and task.fold in ("case", "accents", "spanish"):
        return _english_counts().copy()
    return Counter("".join(task.words))


@cache
def _english_counts() -> Counter[str]:
    return Counter("".join(load_words("common")))


def _more_letters(task: PuzzleTask) -> list[str]:
    """Letters that are near the words' own in Unicode, and have the same script and case."""
    return [
        other
        for letter in sorted(set("".join(task.words)).difference(task.texts))
        for other in map(chr, range(max(ord(letter) - 6, 0), ord(letter) + 7))
        if unicodedata.category(other) == unicodedata.category(letter)
        and script_of(other) == script_of(letter)
        and task.key_of(other) == other
    ]
