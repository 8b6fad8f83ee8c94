"""One input for a solver, under a course's rules, and its right answer by a plain trie search."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from string import ascii_lowercase
from typing import Any, TypeAlias

from ...validation import check_count

Cell: TypeAlias = tuple[int, int]
Path: TypeAlias = tuple[Cell, ...]
Node: TypeAlias = dict[str, Any]
Moves: TypeAlias = Callable[[Path], Iterable[Cell]]
"""The cells to which a path may go next."""

KING: Path = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
WORD = ""  # The key under which a trie's node holds the word that ends there.
SMALL = 9  # With at most this many tiles, even a search that never prunes ends quickly.
MIN_SIZE, MAX_SIZE = 3, 21  # The range of the `size` rule.
_FEW_WORDS, _MOST_PATHS = 40, 200_000


class TooManyPathsError(Exception):
    """A search gave up."""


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
            _check_range("size", self.size, MIN_SIZE, MAX_SIZE)
        for name in ("qu", "square", "upper"):
            if getattr(self, name) not in (True, False):
                raise ValueError(f"{name} must be True or False, not {getattr(self, name)!r}")

    def as_given(self, texts: Iterable[str]) -> list[str]:
        """The checker works in lower case. These are its texts as the solver sees them."""
        return [text.upper() for text in texts] if self.upper else list(texts)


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
    """What the case was made to try."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.rows[0])

    @property
    def is_small(self) -> bool:
        """Whether it has few words, and as few tiles as a 3x3 board or as the rules allow."""
        return self.area <= (self.rules.size or MIN_SIZE) ** 2 and len(self.words) <= _FEW_WORDS

    @property
    def mat(self) -> list[list[str]]:
        """A new copy, which a solver may change."""
        return [list(row) for row in self.rules.as_given(self.rows)]

    @property
    def dictionary(self) -> list[str]:
        """A new copy, which a solver may change."""
        return self.rules.as_given(self.words)

    @property
    def text(self) -> str:
        """The case as a program reads it."""
        header = "{} {} {}".format(*self.shape, len(self.words))
        return "\n".join([header, *self.rules.as_given(self.rows + self.words), ""])

    @cached_property
    def tiles(self) -> dict[Cell, str]:
        """What each cell adds to a word."""
        letters = zip(
            product(range(self.shape[0]), range(self.shape[1])), "".join(self.rows), strict=True
        )
        return {cell: "qu" if self.rules.qu and tile == "q" else tile for cell, tile in letters}

    @cached_property
    def trie(self) -> Node:
        root: Node = {}
        for word in self.words:
            node = root
            for letter in word:
                node = node.setdefault(letter, {})
            node[WORD] = word
        return root

    @property
    def padded(self) -> "Case":
        """The case on a board of the size that the rules fix, if they fix one.

        The new tiles have the letter that the words use least, so that they add few paths.
        """
        if not (size := self.rules.size):
            return self
        blank = min(reversed(ascii_lowercase), key="".join(self.words).count)
        rows = (self.rows + ("",) * size)[:size]
        return replace(self, rows=tuple(row.ljust(size, blank)[:size] for row in rows))

    @cached_property
    def without_short_words(self) -> "Case":
        return replace(self, words=tuple(w for w in self.words if len(w) >= self.rules.min_length))

    @cached_property
    def paths(self) -> dict[str, list[Path]]:
        """The paths of each word that belongs in the answer."""
        return search(self, free_neighbours, most=math.inf)

    @cached_property
    def expected(self) -> frozenset[str]:
        return frozenset(self.paths)


def around(cell: Cell, steps: Iterable[Cell] = KING) -> list[Cell]:
    """Where these steps lead, on the board or off it."""
    row, col = cell
    return [(row + down, col + right) for down, right in steps]


def free_neighbours(path: Path) -> list[Cell]:
    """The right moves: a king's step, to a cell that the path has not used."""
    return [cell for cell in around(path[-1]) if cell not in path]


def follow(node: Node, tile: str) -> Node | None:
    """The node for a prefix that is one tile longer, or None if no word starts so."""
    child = node.get(tile[0])
    return follow(child, tile[1:]) if child and len(tile) > 1 else child


def search(
    case: Case, moves: Moves, tiles: Mapping[Cell, str] | None = None, most: float = _MOST_PATHS
) -> dict[str, list[Path]]:
    """The paths of each word. Other `moves` or `tiles` than the right ones make a wrong solver.

    Such a solver may have far more paths than a right one, so it gives up after the `most`.
    """
    tiles = tiles or case.tiles
    found: dict[str, list[Path]] = {}
    followed = count()

    def extend(path: Path, node: Node, cells: Iterable[Cell]) -> None:
        if next(followed) > most:
            raise TooManyPathsError
        for cell in cells:
            if cell in tiles and (child := follow(node, tiles[cell])):
                longer = (*path, cell)
                if len(child.get(WORD, "")) >= case.rules.min_length:
                    found.setdefault(child[WORD], []).append(longer)
                extend(longer, child, moves(longer))

    extend((), case.trie, case.tiles)
    return found
