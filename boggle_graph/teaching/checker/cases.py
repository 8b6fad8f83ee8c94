"""The cases on which every solver is tried.

Each tries one skill, and asks little else, so that one mistake costs few skills: unless the skill
needs more, the board is 3x3 with no letter twice, and words take no diagonal step. The *mixed*
cases ask for everything at once, and catch the mistakes that nobody foresaw.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import chain, cycle, islice, product
from random import Random
from string import ascii_lowercase
from typing import TypeAlias, TypeVar

from ...wordlists import bundled_words, offensive_words
from .case import KING, MIN_SIZE, SMALL, Case, Cell, Path, Rules, around

Shape: TypeAlias = tuple[int, int]
Rows: TypeAlias = tuple[str, ...]
T = TypeVar("T")

MIXED, ONCE, PRUNING, SPEED = "mixed boards", "each word once", "pruning", "speed"
NO_REUSE = "tiles used once"
REAL_BOARD = ("pers", "latg", "sine", "ters")  # No 4x4 board holds more English.

_ROOK = tuple(step for step in KING if 0 in step)
_JUMPS = tuple(product(range(-2, 3), range(-2, 3)))
_PLAIN_LETTERS = ascii_lowercase.replace("q", "")
_FILLER = "x"
_TINY = 6  # Tiles. To run out of time on so few, a solver must loop.
_FULL_BOARDS = 12  # How many more mixed boards are made when the rules fix the size.
_TRIES = 20  # For a random path that does not shut itself in.
# Each has more paths than the last: from 64 to over a hundred billion.
_LADDER = [(2, 2), (2, 3), (3, 3), (3, 4), (2, 7), (4, 4), (5, 5)]
_MIXED_SHAPES = [
    *[(1, 3), (3, 1), (1, 5), (5, 1), (2, 2), (2, 2), (2, 4), (4, 2)],
    *[(2, 3), (3, 2), (3, 3)] * 2,
    *[(3, 5), (5, 3), (4, 4), (4, 4), (5, 5), (3, 7), (7, 6), (9, 9)],
]
_SAME_HASH = "agcpirjx", "fbdehknx"  # By Java's hashCode, which some take for a word's identity.
# Where a solver fails on one of these, the report has a board that is easy to read.
_CLASSICS = [
    ("a", "a"),
    ("a", "b"),
    ("a", "aa"),
    ("a", ""),
    ("at", "at"),
    ("at", "ta"),
    ("a/t", "at ta"),
    ("aa", "a aa aaa"),
    ("no", "noon non on"),
    ("ant", "a an ant"),
    ("ant", "ant an"),
    ("ant", "at tan"),
    ("a/n/t", "at tan"),
    ("dad", "dad add"),
    ("stop", "so sp pst pots"),
    ("ca/st", "cat cast cats act acts sat scat tact"),
    ("ca/st", "cat cast cats act acts sat scat tact"),  # A second call must not differ.
    ("ca/rt", "cat cast cats act acts sat scat tact"),
    ("ca/rt", "cart art tar"),
    ("aa/aa", "aaa aaaa aaaaa"),
    ("aa/ab", "aaab abaa aaaa"),
    ("aab/cxx", "aac aab baac"),
    ("abc/fed/ghi", "abcdefghi ihgfedcba abcdefghia"),
    ("abc/hid/gfe", "abcdefghi abcdefgha"),  # The last tile has no free neighbour at all.
]


class Suite:
    """All the cases for one course's rules and one seed, in the order in which they are tried."""

    def __init__(self, rules: Rules, seed: int) -> None:
        light = sorted(_Maker(rules, Random(seed)).light(), key=lambda case: case.area)
        self._maker = maker = _Maker(rules, Random(seed))
        self.tiny = maker.allowed(case for case in light if case.area <= _TINY)
        self.ladder = maker.allowed(maker.ladder())
        """Boards with more and more paths, almost none of which starts a word."""
        self.small = maker.allowed(case for case in light if _TINY < case.area <= SMALL)
        """Up to 3x3, so that a solver which does not prune can still show its other skills."""
        self.large = maker.allowed(case for case in light if case.area > SMALL)
        """Too many paths for brute force, but little work for any search that prunes."""
        self.light = self.tiny + self.small + self.large
        skills = {SPEED, PRUNING, *(case.skill for case in self.light)}
        # Brute force finishes a 3x3 board, so that size cannot show whether a solver prunes.
        self.skills = sorted(skills - {PRUNING} if rules.size == MIN_SIZE else skills)

    @cached_property
    def heavy(self) -> list[Case]:
        """So much work that a right solver may be too slow to finish. They take time to make."""
        return self._maker.allowed(self._maker.heavy())

    @property
    def real(self) -> Case:
        """The case on which speed is compared: English words on a board that is full of them."""
        return next(case for case in self.heavy if case.skill == SPEED)

    def __iter__(self) -> Iterator[Case]:
        return iter(self.tiny + self.ladder + self.small + self.large + self.heavy)


suite_for = lru_cache(maxsize=4)(Suite)  # All the solvers of a class get the same cases.


@cache
def _english() -> list[str]:
    """Every word that has only the real board's letters, and a sample of the others."""
    is_near = re.compile(f"[{''.join(REAL_BOARD)}]+").fullmatch
    words = [w for at, w in enumerate(bundled_words("english")) if at % 20 == 0 or is_near(w)]
    return [word for word in words if word not in offensive_words()]


def _cells(shape: Shape) -> list[Cell]:
    return [(row, col) for row in range(shape[0]) for col in range(shape[1])]


def _snake(shape: Shape) -> Path:
    """A path through every cell, along one row and back along the next."""
    return tuple((row, shape[1] - 1 - col if row % 2 else col) for row, col in _cells(shape))


def _rows(shape: Shape, letters: Sequence[str]) -> Rows:
    return tuple("".join(letters[at : at + shape[1]]) for at in range(0, len(letters), shape[1]))


@dataclass
class _Maker:
    rules: Rules
    random: Random

    @property
    def length(self) -> int:
        """The tiles of an ordinary word, which no course would find too short."""
        return max(self.rules.min_length, 4)

    def light(self) -> Iterator[Case]:
        """The cases that any solver which prunes finishes at once."""
        for rows, words in _CLASSICS:
            yield self.case(MIXED, tuple(rows.split("/")), words.split())
        yield from chain(self.steps(), self.words(), self.letters(), self.sizes())
        for shape in _MIXED_SHAPES + self.full_size * _FULL_BOARDS:
            yield from self.mixed(shape)

    @property
    def full_size(self) -> list[Shape]:
        """The shape that the rules fix, if any. Padded boards alone would leave edges untried."""
        return [(self.rules.size,) * 2] if self.rules.size else []

    def steps(self) -> Iterator[Case]:
        """Where a path may go."""
        for _ in range(2):
            rows = self.board()
            starts = [((1, 1), cell) for cell in around((1, 1))]
            yield self.case("directions", rows, [self.word(rows, start=path) for path in starts])

            rows = self.board(*self.full_size)
            wrapped = [self.word(rows, steps=steps, wrap=True) for steps in (_ROOK, KING) * 10]
            yield self.case("board edges", rows, self.from_each_cell(rows), wrapped)

            rows = self.board()
            paths = [self.path((3, 3), self.length) for _ in range(3)]
            returns = [self.spell(rows, (*path, cell)) for path in paths for cell in path]
            yield self.case(NO_REUSE, rows, [self.word(rows)], returns)

        for kinds in (3, 3, 4, 4):
            rows = self.board(kinds=kinds)
            words = [self.word(rows, self.length + 2) for _ in range(12)]
            yield self.case("backtracking", rows, words)

    def words(self) -> Iterator[Case]:
        """Which words belong in the answer."""
        for _ in range(2):
            rows = self.board()
            longest = [self.word(rows, self.length + 3) for _ in range(3)]
            words = [word[:end] for word in longest for end in (self.length, -1, None)]
            yield self.case("prefixes", rows, self.shuffled(words), [w + "z" for w in longest])

            rows, starts = self.board(), self.shuffled(_cells((3, 3)))
            lengths = zip(starts, cycle(range(1, self.length + 1)))
            words = [self.word(rows, length, start=(cell,)) for cell, length in lengths]
            yield self.case("short words", rows, words)

        rows = ("ten", "era", "nab")  # It is its own mirror image, so each word has two paths.
        yield self.case(ONCE, rows, self.from_each_cell(rows))

        for count in (120, 1100):
            rows = self.board()
            others = [letter for letter in _PLAIN_LETTERS if letter not in "".join(rows)]
            absent = ["".join(self.random.sample(others, self.length)) for _ in range(count)]
            *words, last = self.from_each_cell(rows)
            yield self.case("many words", rows, [*self.shuffled(words + absent), last])

    def letters(self) -> Iterator[Case]:
        alphabet = cycle(self.shuffled(_PLAIN_LETTERS if self.rules.qu else ascii_lowercase))
        for _ in range(3):
            rows = _rows((3, 3), list(islice(alphabet, 9)))
            yield self.case("whole alphabet", rows, self.from_each_cell(rows))
        # Each word comes as both readings of a q would spell it, whichever the rule is.
        skill = "qu" if self.rules.qu else "whole alphabet"
        for rows in [("q",), ("qi", "ts"), ("qu", "ti"), ("sqa", "eid", "tur")]:
            words = [word.replace("qu", "q") for word in self.from_each_cell(rows)]
            if len(rows) == 2:  # With Qu, these have more letters than tiles.
                words += [rows[0], rows[0] + rows[1][::-1]]
            readings = [word.replace("q", q) for word in words for q in ("q", "qu")]
            yield self.case(skill if len(rows) == 3 else MIXED, rows, readings)
        # Several q's in one word, each read in both ways. Then the wrong readings alone, since a
        # right one beside them can hide a search that falls back on the other.
        for letters in ("qqquabcde", "qqaeinrst"):
            rows = _rows((3, 3), self.shuffled(letters))
            paths = [self.path((3, 3), self.length + n % 3, KING) for n in range(12)]
            tiles = [[rows[row][col] for row, col in path] for path in paths]
            ways = (product(*(("q", "qu") if t == "q" else t for t in word)) for word in tiles)
            readings = ["".join(way) for word in ways for way in word]
            yield self.case(MIXED, rows, readings)
            yield self.case(MIXED, rows, [], readings)

    def sizes(self) -> Iterator[Case]:
        for shape in [(1, SMALL), (SMALL, 1), (2, 4), (4, 2)]:
            rows = self.board(shape)
            yield self.case(
                MIXED if self.rules.size else "board shapes", rows, self.from_each_cell(rows)
            )
        for shape, length in [((4, 4), 16), ((6, 6), 27)]:
            yield self.along("long words", shape, _snake(shape)[:length])
        for shape in [(13, 13), (21, 21), (13, 16), (16, 13), (2, 40), (40, 2), *self.full_size]:
            rows, (bottom, right) = self.board(shape), (shape[0] - 1, shape[1] - 1)
            starts = [(min(at, bottom), min(at, right)) for at in range(max(shape))]
            starts += [(0, right), (bottom, 0)]
            length = max(self.rules.min_length, 3) if bottom + right > 30 else self.length
            words = [self.word(rows, length, start=(cell,)) for cell in starts]
            yield self.case("large boards" if bottom == right > SMALL else MIXED, rows, words)
            # What a solver refuses on a small board, it must refuse far from the first tile too.
            words = [
                word for cell in starts[::4] + starts[-3:] for word in self.near_misses(rows, cell)
            ]
            yield self.case(MIXED, rows, words)
        # Cells far apart get one key in a mask of 64 bits, as 10 * row + col, or as "1" + "11".
        down, across = [(row, 0) for row in range(15, 0, -1)], [(0, col) for col in range(11)]
        yield self.along(MIXED, (16, 16), (*down, *across))
        yield self.along(MIXED, (13, 13), tuple((at, 12 - at) for at in range(13)))
        # A path may not come back to a tile, however long ago it left it.
        rim = (*((0, n) for n in range(8)), *((1, n) for n in reversed(range(8))))
        rows = self.planted((8, 8), rim)
        yield self.case(MIXED, rows, [self.spell(rows, rim), self.spell(rows, (*rim, rim[0]))])
        # One letter on 256 tiles, of which only the last start a word.
        tail = _snake((17, 17))[-35:]
        rows = self.planted((17, 17), tail[2:])
        yield self.case(MIXED, rows, [self.spell(rows, tail[n : n + self.length]) for n in (0, 1)])
        yield self.case(MIXED, (*_SAME_HASH, *[_FILLER * 8] * 6), _SAME_HASH)
        for shape in [(1, 27), (27, 1)]:
            yield self.along(MIXED, shape, _snake(shape))

    def mixed(self, shape: Shape) -> Iterator[Case]:
        """Random words and near misses: first on varied letters, and then on a few."""
        if self.rules.square and shape[0] != shape[1]:
            shape = (math.isqrt(shape[0] * shape[1] - 1) + 1,) * 2
        area = shape[0] * shape[1]
        for kinds in (26, area // 3 + 1):
            rows = self.board(shape, kinds=kinds, letters=ascii_lowercase)
            words = self.shuffled(self.assorted(rows, 8, longest=min(area, self.length + 3)))
            yield self.case(MIXED, rows, sorted(words) if self.random.random() < 0.2 else words)
        if area <= SMALL:  # With one word, no other word's search can hide a mistake.
            yield self.case(MIXED, rows, [self.word(rows, min(area, self.length + 2), steps=KING)])

    def ladder(self) -> Iterator[Case]:
        """The long word has all the board's letters, so only a test of prefixes saves work."""
        for shape in _LADDER:
            if self.rules.square and shape[0] != shape[1]:
                continue
            rows = self.board(shape)
            scrambled = "".join(self.shuffled("".join(rows)))
            yield self.case(PRUNING, rows, [*(self.word(rows) for _ in range(4)), scrambled])

    def heavy(self) -> Iterator[Case]:
        """From the lightest, since a solver that is stopped is given no more."""
        for shape, kinds in [((3, 3), 3), ((3, 3), 3), ((3, 3), 4), ((4, 4), 5)]:
            rows = self.board(shape, kinds=kinds)
            yield self.case(MIXED, rows, self.shuffled(self.assorted(rows, 60, 5, SMALL)))
        # From above or below, thousands of paths lead nowhere before the one that is right.
        blob, gap = ["aaaaxxxxx"] * 3, ["x" * 9]
        yield self.case(MIXED, (*blob, *gap, "aaaaaabcd", *gap, *blob), ["aaaaaabcd"])
        english = self.shuffled(_english())
        yield self.case(MIXED, ("te", "sa"), english)
        rows = self.board((4, 4))
        lengths = [self.length + more for more in (0, 1, 2)] * 3000
        many = list(dict.fromkeys(self.word(rows, length, steps=KING) for length in lengths))
        yield self.case(MIXED, rows, many[:1050])
        yield self.along("long words", (9, 9), _snake((9, 9))[:70])
        real = tuple(row[: self.rules.size] for row in REAL_BOARD[: self.rules.size])
        yield Case(real, tuple(english), self.rules, SPEED)
        yield self.case(MIXED, rows, many)

    def allowed(self, cases: Iterable[Case]) -> list[Case]:
        """The cases whose boards obey the rules, once they are padded to a fixed size."""
        return [
            case.padded
            for case in cases
            if max(case.shape) <= (self.rules.size or math.inf)
            and (not self.rules.square or case.shape[0] == case.shape[1])
        ]

    def case(
        self, skill: str, rows: Rows, words: Iterable[str], decoys: Iterable[str] = ()
    ) -> Case:
        """A case with these words, and with those of the decoys that are not on the board."""
        if skill not in (MIXED, PRUNING):  # To return the whole dictionary must earn no skill.
            decoys = [*decoys, "q" * self.length]
        lures = Case(rows, tuple(decoys), self.rules, skill)
        absent = [word for word in lures.words if word not in lures.expected]
        return replace(lures, words=tuple(dict.fromkeys([*words, *absent])))

    def along(self, skill: str, shape: Shape, path: Path) -> Case:
        """A blank board with a long word. The words are its endings, each with a near miss."""
        rows = self.planted(shape, path)
        word = self.spell(rows, path)
        endings = [word[start:] for start in reversed(range(len(word) - SMALL))]
        last_letters = word[-1], word[len(word) // 4]
        return self.case(skill, rows, [end[:-1] + last for end in endings for last in last_letters])

    def planted(self, shape: Shape, path: Path) -> Rows:
        """A blank board with varied letters along a path."""
        letters = dict(zip(path, cycle(self.shuffled(_PLAIN_LETTERS.replace(_FILLER, "")))))
        return _rows(shape, [letters.get(cell, _FILLER) for cell in _cells(shape)])

    def board(self, shape: Shape = (3, 3), kinds: int = 26, letters: str = _PLAIN_LETTERS) -> Rows:
        """A board on which a letter comes again only when all the `kinds` have been used."""
        tiles = islice(cycle(self.shuffled(letters)[:kinds]), shape[0] * shape[1])
        return _rows(shape, self.shuffled(list(tiles)))

    def assorted(self, rows: Rows, count: int, shortest: int = 1, longest: int = 1) -> list[str]:
        """So many words that are on the board, and about as many that nearly are."""

        def word(steps: Path = KING, wrap: bool = False) -> str:
            # The longer of two draws, since long words try more of a search.
            length = max(self.random.choices(range(shortest, longest + 1), k=2))
            return self.word(rows, length, steps=steps, wrap=wrap)

        words, letters = [word() for _ in range(count)], "".join(rows)
        for _ in range(count // 4):
            near, other = self.random.sample(words[:count], 2)
            words += [near[:-1] or near, near + self.random.choice(letters), other + other[-2:][0]]
            words += [word(_JUMPS), word(wrap=True)]
        changed, at = words[0], self.random.randrange(len(words[0]))
        return [*words, changed[:at] + self.random.choice(ascii_lowercase) + changed[at + 1 :]]

    def near_misses(self, rows: Rows, cell: Cell) -> list[str]:
        """Words from a cell that go back to a tile, jump, or wrap around an edge.

        A few right words branch off beside them, since stepping back may free too many tiles.
        """
        length, (height, width) = self.length + 1, (len(rows), len(rows[0]))
        path = self.path((height, width), length, KING, (cell,))
        wrapped = [(row % height, col % width) for row, col in around(cell, _ROOK)]
        ends = [(r, c) for r, c in around(path[-1]) if 0 <= r < height and 0 <= c < width]
        return [
            *(self.spell(rows, (*path, end)) for end in [*path[-3:], *ends]),
            self.spell(rows, (path[1], *path)),
            self.word(rows, length, steps=_JUMPS, start=(cell,)),
            *(self.word(rows, length, start=(cell, beyond)) for beyond in wrapped),
        ]

    def from_each_cell(self, rows: Rows) -> list[str]:
        return [self.word(rows, start=(cell,)) for cell in _cells((len(rows), len(rows[0])))]

    def word(
        self,
        rows: Rows,
        length: int = 0,
        *,
        steps: Path = _ROOK,
        start: Path = (),
        wrap: bool = False,
    ) -> str:
        shape = len(rows), len(rows[0])
        return self.spell(rows, self.path(shape, length or self.length, steps, start, wrap))

    def path(
        self, shape: Shape, length: int, steps: Path = _ROOK, start: Path = (), wrap: bool = False
    ) -> Path:
        """A random path that uses no cell twice. It is shorter if none so long turns up."""
        (height, width), best = shape, start
        for _ in range(_TRIES):
            path = start or ((self.random.randrange(height), self.random.randrange(width)),)
            while len(path) < length:
                near = around(path[-1], steps)
                if wrap:
                    near = [(row % height, col % width) for row, col in near]
                inside = [(row, col) for row, col in near if 0 <= row < height and 0 <= col < width]
                if not (free := [cell for cell in inside if cell not in path]):
                    break
                path += (self.random.choice(free),)
            best = max(best, path, key=len)
            if len(best) >= min(length, height * width):
                break
        return best

    def spell(self, rows: Rows, path: Path) -> str:
        word = "".join(rows[row][col] for row, col in path)
        return word.replace("q", "qu") if self.rules.qu else word

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.random.sample(items, len(items))
