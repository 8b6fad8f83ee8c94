"""A test case for a solver: a board, a dictionary and a course's rules.

The right answer to a case is found by a plain trie search.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from string import ascii_lowercase
from typing import Any

from ...validation import check_count

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Paths = dict[str, list[Path]]
"""The paths of each word that was found."""
Node = dict[str, Any]

KING: Path = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
WORD = ""  # The key under which a trie's node holds the word that ends there.
SMALL = 9  # With at most this many tiles, even a search that never prunes ends quickly.
MIN_SIZE = 3  # The side of a square board with `SMALL` tiles.
_MAX_SIZE = 21
_QU = {"q": "qu", "Q": "QU"}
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
        """These texts in the course's letter case."""
        return list(map(str.upper if self.upper else str.lower, texts))


def _check_range(name: str, value: int, least: int, most: int) -> None:
    check_count(name, value, least=least)
    if value > most:
        raise ValueError(f"{name} must be under {most + 1} for the checker's boards, not {value}")


@dataclass(frozen=True)
class Case:
    """A board and a dictionary."""

    rows: tuple[str, ...]
    words: tuple[str, ...]
    rules: Rules = Rules()
    skill: str = ""
    """The skill that the case was made to test."""
    is_swapped: bool = False
    """Whether a function is given the board first, and then the dictionary."""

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
        return list(map(list, self.rows))

    @property
    def dictionary(self) -> list[str]:
        """A new copy of the words, which a solver may change."""
        return list(self.words)

    @property
    def arguments(self) -> list[Any]:
        """The arguments for a solver that is a function."""
        return [self.mat, self.dictionary] if self.is_swapped else [self.dictionary, self.mat]

    @property
    def text(self) -> str:
        """The standard input for a solver that is a program."""
        header = "{} {} {}".format(*self.shape, len(self.words))
        return "\n".join([header, *self.rows, *self.words, ""])

    @cached_property
    def tiles(self) -> dict[Cell, str]:
        """The letters that each cell adds to a word."""
        return {
            (row, col): _QU.get(tile, tile) if self.rules.qu else tile
            for row, letters in enumerate(self.rows)
            for col, tile in enumerate(letters)
        }

    @cached_property
    def positions(self) -> dict[str, int]:
        """The position of each word in the dictionary, counting from 1."""
        return dict(zip(self.words, count(1)))

    @cached_property
    def trie(self) -> Node:
        return trie_of(self.words)

    @cached_property
    def paths(self) -> Paths:
        """The paths of each word that belongs in the answer."""
        return search(self, free_neighbours, max_paths=math.inf)

    @cached_property
    def expected(self) -> set[str]:
        return set(self.paths)

    @property
    def fitted(self) -> "Case":
        """A copy that obeys the rules: in capitals if need be, and padded to any fixed size.

        The new tiles have the letter that the words use least, so that they add few paths.
        """
        rows, as_given = self.rows, self.rules.as_given
        if size := self.rules.size:
            blank = min(ascii_lowercase, key="".join(self.words).count)
            rows = tuple(row.ljust(size, blank)[:size] for row in (rows + ("",) * size)[:size])
        return self.with_rows(as_given(rows)).with_words(as_given(self.words))

    def with_rows(self, rows: Iterable[str]) -> "Case":
        """The same dictionary with another board."""
        return replace(self, rows=tuple(rows))

    def with_words(self, words: Iterable[str]) -> "Case":
        """The same board with another dictionary, from which any repeats are dropped."""
        return replace(self, words=tuple(dict.fromkeys(words)))

    def spell(self, path: Path) -> str:
        return "".join(self.tiles[cell] for cell in path)

    def wrapped(self, cell: Cell) -> Cell:
        """Where a cell beyond an edge lands if the board wraps around."""
        height, width = self.shape
        return cell[0] % height, cell[1] % width


def given_case(mat: Any, dictionary: Any, rules: Rules) -> Case:
    """The case for which a solver is given this board and this list of words."""
    return Case(tuple(map("".join, mat)), tuple(dictionary), rules)


def around(cell: Cell, steps: Path = KING) -> list[Cell]:
    """The cells to which these steps lead, whether or not they are on the board."""
    row, col = cell
    return [(row + down, col + right) for down, right in steps]


def free_neighbours(path: Path) -> list[Cell]:
    """The legal next cells: the eight cells around the path's end, except those on the path."""
    return [cell for cell in around(path[-1]) if cell not in path]


def trie_of(words: Iterable[str]) -> Node:
    root: Node = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[WORD] = word
    return root


def follow(node: Node, tile: str) -> Node | None:
    """The node for a prefix that is one tile longer, or None if no word has that prefix."""
    child = node.get(tile[0])
    return follow(child, tile[1:]) if child and len(tile) > 1 else child


def search(
    case: Case,
    moves: Callable[[Path], Iterable[Cell]],
    tiles: dict[Cell, str] | None = None,
    max_paths: float = _MAX_PATHS,
) -> Paths:
    """Find the paths of each word. `moves` gives the cells to which a path may go next.

    Pass wrong `moves` or `tiles` to imitate a wrong solver. Such a solver may have far more paths
    than a right one, so the search gives up after `max_paths`.
    """
    tiles = tiles or case.tiles
    found: Paths = {}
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
