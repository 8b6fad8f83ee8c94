"""A test case for a solver: a board, a dictionary and a course's rules.

The right answer to a case is found by a plain trie search.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from string import ascii_lowercase
from typing import Any

from ...validation import check_count

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Node = dict[str, Any]
Moves = Callable[[Path], Iterable[Cell]]
"""Gives the cells to which a path may go next."""

KING: Path = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
WORD = ""  # The key under which a trie's node holds the word that ends there.
SMALL = 9  # With at most this many tiles, even a search that never prunes ends quickly.
# The side length of a square board with `SMALL` tiles.
MIN_SIZE = 3
_MAX_SIZE = 21
_FEW_WORDS = 40
_MAX_PATHS = 200_000


class TooManyPathsError(Exception):
    """A search gave up because it had followed too many paths."""


@dataclass(frozen=True)
class Rules:
    """What a course asks of a solver. `check_solver` describes each rule."""

    min_length: int = 1
    qu: bool = False
    square: bool = False
    upper: bool = False
    size: int | None = None

    def __post_init__(self) -> None:
        # A word of the minimum length must fit on a small board.
        _check_range("min_length", self.min_length, 1, SMALL - 1)
        if self.size is not None:
            _check_range("size", self.size, MIN_SIZE, _MAX_SIZE)
        for name in ("qu", "square", "upper"):
            if getattr(self, name) not in (True, False):
                raise ValueError(f"{name} must be True or False, not {getattr(self, name)!r}")

    def as_given(self, texts: Iterable[str]) -> list[str]:
        """These texts as the solver sees them. The checker itself works in lower case."""
        return [text.upper() if self.upper else text for text in texts]


def _check_range(name: str, value: int, least: int, most: int) -> None:
    check_count(name, value, least=least)
    if value > most:
        raise ValueError(f"{name} must be under {most + 1} for the checker's boards, not {value}")


@dataclass(frozen=True)
class Case:
    """A board and a dictionary, in lower case."""

    rows: tuple[str, ...]
    words: tuple[str, ...]
    rules: Rules = Rules()
    skill: str = ""
    """The skill that the case was made to test."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def area(self) -> int:
        return math.prod(self.shape)

    @property
    def is_small(self) -> bool:
        """Whether the case has few words and a small board.

        A small board has at most 9 tiles. If the rules fix the size, a board of that size also
        counts as small.
        """
        return self.area <= (self.rules.size or MIN_SIZE) ** 2 and len(self.words) <= _FEW_WORDS

    @property
    def mat(self) -> list[list[str]]:
        """A new copy of the board, which a solver may change."""
        return [list(row) for row in self.rules.as_given(self.rows)]

    @property
    def dictionary(self) -> list[str]:
        """A new copy of the words, which a solver may change."""
        return self.rules.as_given(self.words)

    @property
    def text(self) -> str:
        """The case as the text that a solver program reads from standard input."""
        header = "{} {} {}".format(*self.shape, len(self.words))
        return "\n".join([header, *self.rules.as_given(self.rows + self.words), ""])

    @cached_property
    def tiles(self) -> dict[Cell, str]:
        """The letters that each cell adds to a word."""
        return {
            (row, col): "qu" if self.rules.qu and tile == "q" else tile
            for row, letters in enumerate(self.rows)
            for col, tile in enumerate(letters)
        }

    @cached_property
    def trie(self) -> Node:
        root: Node = {}
        for word in self.words:
            node = root
            for letter in word:
                node = node.setdefault(letter, {})
            node[WORD] = word
        return root

    @cached_property
    def paths(self) -> dict[str, list[Path]]:
        """The paths of each word that belongs in the answer."""
        return search(self, free_neighbours, max_paths=math.inf)

    @cached_property
    def expected(self) -> frozenset[str]:
        return frozenset(self.paths)

    @cached_property
    def without_short_words(self) -> "Case":
        return self.with_words(w for w in self.words if len(w) >= self.rules.min_length)

    @property
    def padded(self) -> "Case":
        """The case with its board padded to the size that the rules fix, if they fix one.

        The new tiles have the letter that the words use least, so that they add few paths.
        """
        if not (size := self.rules.size):
            return self
        blank = min(ascii_lowercase, key="".join(self.words).count)
        rows = (self.rows + ("",) * size)[:size]
        return replace(self, rows=tuple(row.ljust(size, blank)[:size] for row in rows))

    def with_words(self, words: Iterable[str]) -> "Case":
        """The same board with another dictionary, from which any repeats are dropped."""
        return replace(self, words=tuple(dict.fromkeys(words)))

    def wrapped(self, cell: Cell) -> Cell:
        """Where a cell beyond an edge lands if the board wraps around."""
        height, width = self.shape
        return cell[0] % height, cell[1] % width


def around(cell: Cell, steps: Path = KING) -> list[Cell]:
    """The cells to which these steps lead, whether or not they are on the board."""
    row, col = cell
    return [(row + down, col + right) for down, right in steps]


def free_neighbours(path: Path) -> list[Cell]:
    """The legal next cells: the eight cells around the path's end, except those on the path."""
    return [cell for cell in around(path[-1]) if cell not in path]


def follow(node: Node, tile: str) -> Node | None:
    """The node for a prefix that is one tile longer, or None if no word has that prefix."""
    child = node.get(tile[0])
    return follow(child, tile[1:]) if child and len(tile) > 1 else child


def search(
    case: Case, moves: Moves, tiles: Mapping[Cell, str] | None = None, max_paths: float = _MAX_PATHS
) -> dict[str, list[Path]]:
    """The paths of each word. Pass wrong `moves` or `tiles` to imitate a wrong solver.

    A wrong solver may have far more paths than a right one, so this gives up after `max_paths`.
    """
    tiles = tiles or case.tiles
    found: dict[str, list[Path]] = {}
    followed = count()

    def extend(path: Path, node: Node, cells: Iterable[Cell]) -> None:
        if next(followed) > max_paths:
            raise TooManyPathsError
        for cell in cells:
            if cell in tiles and (child := follow(node, tiles[cell])):
                longer = (*path, cell)
                if len(child.get(WORD, "")) >= case.rules.min_length:
                    found.setdefault(child[WORD], []).append(longer)
                extend(longer, child, moves(longer))

    extend((), case.trie, case.tiles)
    return found
