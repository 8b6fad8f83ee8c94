"""Filling the unused cells with letters that spell no unwanted word in a straight line."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import chain, product

from ..board.graph import MOVES, Cell, Shape
from ..board.grid import Grid
from ..letters import script_of
from ..reading.words import load_words
from ..wordlists import offensive_words
from .task import Path, PuzzleTask

_ROUNDS = 60
_LINE_END = -1
# The directions are in counterclockwise order, 45 degrees apart.
_DIRECTIONS = "right", "up-right", "up", "up-left", "left", "down-left", "down", "down-right"


@lru_cache(maxsize=1)
def straight_lines(shape: Shape, moves: str) -> dict[str, list[int]]:
    """For each direction, the cells of all its lines from edge to edge, with -1 around each line.

    >>> straight_lines((2, 2), "king")["down"]
    [-1, 0, 2, -1, 1, 3, -1]
    """
    lines: dict[str, list[int]] = defaultdict(list)
    # `steps` holds two steps in the same direction. The first is from an even row, and the second
    # is from an odd row. Each leads to a later cell in reading order.
    for steps in zip(*MOVES[moves], strict=True):
        # Each line so far is stored under the cell that it would reach next.
        line_to: dict[Cell, list[int]] = {}
        for number, (row, col) in enumerate(product(*map(range, shape))):
            down, across = steps[row % 2]
            line = line_to[row + down, col + across] = line_to.pop((row, col), [_LINE_END])
            line.append(number)
        cells = [*chain(*line_to.values()), _LINE_END]
        x, y = Grid({}, shape, moves, periodic=False).position(steps[0])
        turn = round(math.degrees(math.atan2(y, x)) / 45)
        lines[_DIRECTIONS[turn]] += cells
        lines[_DIRECTIONS[turn + 4]] += cells[::-1]
    return lines


def fill(
    task: PuzzleTask, tiles: list[str], shape: Shape, answers: Collection[Path] = ()
) -> tuple[int, list[set[int]]]:
    """Give the free cells random letters that spell nothing unwanted in a straight line.

    Offensive words are unwanted. A word search also passes `answers`, the paths of its words. A
    second copy of one of those words is then unwanted too. A word that lies completely inside an
    answer cannot be removed, so it is ignored.

    Returns the number of offensive words that could not be avoided, and the cells of every unwanted
    word that could not be avoided.
    """
    lines = list(chain(*straight_lines(shape, task.moves).values()))
    redraw = [cell for cell, tile in enumerate(tiles) if not tile]
    free, counts, answer_cells = set(redraw), _letter_counts(task), list(map(set, answers))

    def find(words: Iterable[str], letters: list[str]) -> list[set[int]]:
        """The cells of each place where one of the words lies, unless it is inside an answer.

        This reads the lines as one string. `find_matches` gives the same paths, but it needs a new
        graph after each change of the tiles, which would take most of the time for a large puzzle.
        """
        text, paths = "".join(map([*letters, "\n"].__getitem__, lines)), set()
        absent = "\n"
        for word in sorted(words):
            # If a word is not on the board, neither are the longer words that start with it.
            if not word.startswith(absent):
                if (at := text.find(word)) < 0:
                    absent = word
                while at >= 0:
                    paths.add(tuple(lines[at : at + len(word)]))
                    at = text.find(word, at + 1)
        places = map(set, sorted(paths.difference(answers)))
        return [cells for cells in places if not any(map(cells.issubset, answer_cells))]

    for attempt in range(_ROUNDS):
        task.clock.check()
        if attempt == _ROUNDS // 4:  # There may be too few different letters to avoid the words.
            counts.update(_more_letters(task))
        drawn = task.rng.choices(list(counts), list(counts.values()), k=len(redraw))
        for cell, letter in zip(redraw, drawn, strict=True):
            tiles[cell] = letter
        offensive = find(offensive_words(), [tile.lower()[0] for tile in tiles])
        unwanted = offensive + find(task.words if answers else (), tiles)
        redraw = [task.rng.choice(sorted(cells & free)) for cells in unwanted if cells & free]
        if not redraw:
            break
    return len(offensive), unwanted


def _letter_counts(task: PuzzleTask) -> Counter[str]:
    """Return the letter frequencies with which to fill the free cells.

    The frequencies are those of English if at least half the words are English and the fold is
    suitable. Otherwise they are counted in the puzzle's own words.
    """
    # Split phrases such as "ice cream" into words. Skip words of one or two letters, because the
    # English list has no words that short.
    words = re.findall(r"[^\W_]+", " ".join(task.keys))
    words = [word for word in words if not re.fullmatch("[A-Za-z]{1,2}", word)]
    is_english = 2 * sum(word in load_words() for word in words) >= len(words)
    # The English letters are lower case. Some other folds keep the words' capitals, and lower-case
    # letters would be easy to notice among them.
    if is_english and task.fold in ("case", "accents", "spanish"):
        return _english_counts().copy()
    return Counter("".join(task.words))


@cache
def _english_counts() -> Counter[str]:
    return Counter("".join(load_words("common")))


def _more_letters(task: PuzzleTask) -> list[str]:
    """Return letters of the same script and case that are near the words' letters in Unicode."""
    return [
        other
        # The code of a tile with several characters is not printable.
        for letter in sorted(filter(str.isprintable, task.needed))
        for other in map(chr, range(max(ord(letter) - 6, 0), ord(letter) + 7))
        if unicodedata.category(other) == unicodedata.category(letter)
        and script_of(other) == script_of(letter)
        and task.key_of(other) == other
    ]
