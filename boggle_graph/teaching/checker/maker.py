"""Random boards, and random words on them. `suite` builds the checker's cases from these."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import cycle, islice, product
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from .case import KING, SMALL, Case, Cell, Path, Rules, around
from .mistakes import MIXED, PRUNING

Shape = tuple[int, int]
T = TypeVar("T")

ROOK = tuple(step for step in KING if 0 in step)
PLAIN_LETTERS = ascii_lowercase.replace("q", "")
_JUMPS = tuple(product(range(-2, 3), range(-2, 3)))
BLANK = "x"
_PATH_TRIES = 20  # A random path may run into a dead end before it is long enough.


def snake(shape: Shape) -> Path:
    """A path through every cell, along one row and back along the next."""
    height, width = shape
    return tuple((r, width - 1 - c if r % 2 else c) for r in range(height) for c in range(width))


class Maker(Random):
    """A seeded source of cases. It holds one board at a time, and makes words for that board.

    First choose a board with `use`, `fill` or `deal`. Then make words, and pass them to `case`.
    """

    def __init__(self, rules: Rules, seed: int) -> None:
        super().__init__(seed)
        self.rules = rules
        self.length = max(rules.min_length, 4)
        """The number of tiles in an ordinary word. It is never below the minimum length."""
        self.full_size = [(rules.size, rules.size)] if rules.size else []
        """The shape that the rules fix, if any. Some boards must be made in this shape, because
        padded boards do not test the bottom and right edges."""

    def use(self, rows: Iterable[str]) -> None:
        """Use the board with these rows."""
        self.board = Case(tuple(rows), (), self.rules)
        self.letters, self.cells = "".join(self.board.rows), list(self.board.tiles)
        self.spell = self.board.spell

    def fill(self, letters: Iterable[str], width: int = 3) -> None:
        """Use the board that has these letters, row by row."""
        self.use(textwrap.wrap("".join(letters), width))

    def deal(self, shape: Shape = (3, 3), kinds: int = 26, letters: str = PLAIN_LETTERS) -> None:
        """Use a random board with `kinds` different letters, each about equally often."""
        tiles = islice(cycle(self.shuffled(letters)[:kinds]), shape[0] * shape[1])
        self.fill(self.shuffled(list(tiles)), shape[1])

    def case(self, skill: str, words: Iterable[str], decoys: Iterable[str] = ()) -> Case:
        """Make a case from these words, and from the decoy words that are not on the board."""
        # Add a word that is not on the board, so that a solver cannot pass a skill by returning the
        # whole dictionary.
        if skill not in (MIXED, PRUNING):
            decoys = [*decoys, "q" * self.length]
        case = Case(self.board.rows, tuple(decoys), self.rules, skill)
        return case.with_words([*words, *(w for w in case.words if w not in case.expected)])

    def long_word_case(self, skill: str, shape: Shape, path: Path) -> Case:
        """Make a case whose board is blank except for one long word along `path`.

        The dictionary has the long suffixes of that word. It also has near misses for each suffix,
        which end with a letter from earlier in the word.
        """
        letters = dict(zip(path, cycle(self.shuffled(PLAIN_LETTERS.replace(BLANK, "")))))
        self.fill((letters.get(cell, BLANK) for cell in sorted(snake(shape))), shape[1])
        word = self.spell(path)
        stems = [word[start:-1] for start in reversed(range(len(word) - SMALL))]
        last_letters = word[-1], word[len(word) // 4], word[0]
        return self.case(skill, map("".join, product(stems, last_letters)))

    def assorted(self, count: int, shortest: int, longest: int) -> list[str]:
        """`count` words that are on the board and about as many near misses, in random order."""

        def word(steps: Path = KING, wrap: bool = False) -> str:
            # Take the longer of two random lengths, since long words test more of a search.
            length = max(self.choices(range(shortest, longest + 1), k=2))
            return self.word(length, steps, wrap=wrap)

        words = [word() for _ in range(count)]
        for _ in range(count // 4):
            near, other = self.sample(words[:count], 2)
            words += [near[:-1] or near, near + self.choice(self.letters), other + other[-2:][0]]
            words += [word(_JUMPS), word(wrap=True)]
        first, at = words[0], self.randrange(len(words[0]))
        return self.shuffled([*words, first[:at] + self.choice(ascii_lowercase) + first[at + 1 :]])

    def near_misses(self, cell: Cell) -> list[str]:
        """Words from a cell that go back to a used tile, jump, or wrap around an edge.

        Some valid words with the same prefixes are included too. They catch a search that frees too
        many tiles when it backtracks.
        """
        length = self.length + 1
        path = self.path(length, KING, (cell,))
        ends = [end for end in [*path[-3:], *around(path[-1])] if end in self.board.tiles]
        return [
            *(self.spell((*path, end)) for end in ends),
            self.spell((path[1], *path)),
            self.word(length, _JUMPS, (cell,)),
            *(self.word(length, start=(cell, self.board.wrapped(c))) for c in around(cell, ROOK)),
        ]

    def from_each_cell(self) -> list[str]:
        return [self.word(start=(cell,)) for cell in self.cells]

    def word(
        self, length: int = 0, steps: Path = ROOK, start: Path = (), wrap: bool = False
    ) -> str:
        """The word along a random `path`, by default of the ordinary length."""
        return self.spell(self.path(length or self.length, steps, start, wrap))

    def path(self, length: int, steps: Path = ROOK, start: Path = (), wrap: bool = False) -> Path:
        """A random path that uses no cell twice. If none of this length is found, it is shorter."""
        best = start
        for _ in range(_PATH_TRIES):
            path = start or (self.choice(self.cells),)
            while len(path) < length:
                near = [self.board.wrapped(c) if wrap else c for c in around(path[-1], steps)]
                if not (free := [c for c in near if c in self.board.tiles and c not in path]):
                    break
                path += (self.choice(free),)
            best = max(best, path, key=len)
            if len(best) >= min(length, len(self.cells)):
                break
        return best

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))
