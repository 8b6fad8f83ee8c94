"""The cases on which every solver is tried.

Most cases test one skill and need few others, so that one mistake fails only a few skills. Unless
the skill needs more, the board is 3x3 with no repeated letter, and the words take no diagonal step.
The *mixed* cases test everything at once, to catch mistakes that no other case was designed for.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain, cycle, islice, permutations, product
from string import ascii_lowercase

from ...wordlists import bundled_words, offensive_words
from .case import KING, MIN_SIZE, SMALL, Case, Rules, around
from .maker import BLANK, PLAIN_LETTERS, ROOK, Maker, snake
from .mistakes import MIXED, NO_REUSE, ONCE, PRUNING, SPEED

_REAL_BOARD = "pers", "latg", "sine", "ters"  # No 4x4 board holds more English words.
# A solver that runs out of time on a board with this many tiles must have an endless loop.
_TINY = 6
# These board shapes test pruning. Each has more paths than the one before it, from 64 paths to over
# a hundred billion.
_LADDER = [(2, 2), (2, 3), (3, 3), (3, 4), (2, 7), (4, 4), (5, 5)]
_MIXED_SHAPES = [
    *[(2, 2), (2, 3), (3, 2), (3, 3), (4, 4)] * 2,
    *permutations((1, 3, 5), 2),
    *[(2, 4), (4, 2), (5, 5), (3, 7), (7, 6), (9, 9)],
]
_FULL_SIZE_BOARDS = 12  # This many more mixed boards are made when the rules fix the size.
# Java's hashCode is equal for these two words. Some solvers store only a word's hash.
_SAME_HASH = "agcpirjx", "fbdehknx"
# Each entry is a board, a colon and the words. These cases are simple, so the report of a failure
# on one of them is easy to read.
_CLASSICS = [
    "a: a",
    "a: b",
    "a: aa",
    "a:",
    "at: at",
    "at: ta",
    "a/t: at ta",
    "aa: a aa aaa",
    "no: noon non on",
    "ant: a an ant",
    "ant: ant an",
    "ant: at tan",
    "a/n/t: at tan",
    "dad: dad add",
    "stop: so sp pst pots",
    "ca/st: cat cast cats act acts sat scat tact",
    "ca/st: cat cast cats act acts sat scat tact",  # A second call must give the same answer.
    "ca/rt: cat cast cats act acts sat scat tact",
    "ca/rt: cart art tar",
    "aa/aa: aaa aaaa aaaaa",
    "aa/ab: aaab abaa aaaa",
    "aab/cxx: aac aab baac",
    # The rules decide which spelling is right. With a qu tile, a word has more letters than tiles.
    "q: q qu",
    "qi/ts: qi qui qist quist qtsi qutsi iqts iquts tqis tquis sitq sitqu",
    "qu/ti: qu quu quit quuit qit qtiu qutiu tiuq tiuqu itqu itquu",
    "abc/fed/ghi: abcdefghi ihgfedcba abcdefghia",
    # The path of "abcdefghi" ends on the centre tile, after it has used all the neighbours of that
    # tile.
    "abc/hid/gfe: abcdefghi abcdefgha",
]


class Suite:
    """All the cases for one course's rules and one seed, in the order in which they are tried."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed = rules, seed
        make = Maker(rules, seed)
        groups = _classics, _steps, _words, _letters, _sizes, _far_cells, _mixed
        light = sorted(chain(*(group(make) for group in groups)), key=lambda case: case.area)

        self.tiny = self._allowed(case for case in light if case.area <= _TINY)
        self.ladder = self._allowed(_ladder(make))
        """Boards with more and more paths, almost none of which starts a word."""
        self.small = self._allowed(case for case in light if _TINY < case.area <= SMALL)
        """Cases of up to 9 tiles, on which a solver that does not prune can show other skills."""
        self.light = self._allowed(light)
        """The tiny and small cases, and then larger ones. Any search that prunes is quick here."""

        skills = {SPEED, *(case.skill for case in self.light)}
        # Brute force finishes a 3x3 board, so that size cannot show whether a solver prunes.
        self.skills = sorted(skills if rules.size == MIN_SIZE else skills | {PRUNING})

    @cached_property
    def heavy(self) -> list[Case]:
        """The cases with so much work that even a correct solver may be too slow to finish.

        Making them takes time, so they are made only when they are needed.
        """
        return self._allowed(_heavy(Maker(self.rules, self.seed)))

    @property
    def real(self) -> Case:
        """The case on which speed is measured: English words on a board that is full of them."""
        return self.heavy[-2]

    def case_for(self, skill: str) -> Case:
        """The first case that tests this skill."""
        return next(case for case in self.light if case.skill == skill)

    def __iter__(self) -> Iterator[Case]:
        return chain(self.tiny, self.ladder, self.light[len(self.tiny) :], self.heavy)

    def _allowed(self, cases: Iterable[Case]) -> list[Case]:
        """The cases whose boards obey the rules, once they are padded to any fixed size."""
        size, square = self.rules.size or math.inf, self.rules.square
        fitting = (case for case in cases if max(case.shape) <= size)
        return [case.fitted for case in fitting if not square or len(set(case.shape)) == 1]


# The suite is cached, so that its cases are made only once for all the students of a class.
suite_for = lru_cache(maxsize=4)(Suite)


def _classics(make: Maker) -> Iterator[Case]:
    for line in _CLASSICS:
        board, words = line.split(":")
        make.use(board.split("/"))
        yield make.case(MIXED, words.split())


def _steps(make: Maker) -> Iterator[Case]:
    """Cases that test which moves a path may make."""
    for _ in range(2):
        make.deal()
        yield make.case("directions", [make.word(start=((1, 1), c)) for c in around((1, 1))])

        make.deal((make.rules.size or MIN_SIZE,) * 2)
        wrapped = [make.word(steps=steps, wrap=True) for steps in (ROOK, KING) * 10]
        yield make.case("board edges", make.from_each_cell(), wrapped)

        make.deal()
        paths = [make.path(make.length) for _ in range(3)]
        returning = [make.spell((*path, cell)) for path in paths for cell in path]
        yield make.case(NO_REUSE, [make.word()], returning)

    for kinds in (3, 3, 4, 4):
        make.deal(kinds=kinds)
        yield make.case("backtracking", [make.word(make.length + 2) for _ in range(12)])


def _words(make: Maker) -> Iterator[Case]:
    """Cases that test which words belong in the answer."""
    for _ in range(2):
        make.deal()
        longest = [make.word(make.length + 3) for _ in range(3)]
        words = [word[:end] for word in longest for end in (make.length, -1, None)]
        yield make.case("prefixes", make.shuffled(words), [word + "z" for word in longest])

        make.deal()
        lengths = zip(make.shuffled(make.cells), cycle(range(1, make.length + 1)))
        yield make.case("short words", [make.word(n, start=(cell,)) for cell, n in lengths])

    make.fill("teneranab")  # The board is its own mirror image, so each word has two paths.
    yield make.case(ONCE, make.from_each_cell())

    for count in (120, 1100):
        make.deal()
        others = sorted(set(PLAIN_LETTERS) - set(make.letters))
        absent = ["".join(make.sample(others, make.length)) for _ in range(count)]
        *words, last = make.from_each_cell()
        yield make.case("many words", [*make.shuffled(words + absent), last])


def _letters(make: Maker) -> Iterator[Case]:
    """Cases that test every letter of the alphabet, and especially q."""
    alphabet = cycle(make.shuffled(PLAIN_LETTERS if make.rules.qu else ascii_lowercase))
    for _ in range(3):
        make.fill(islice(alphabet, 9))
        yield make.case("whole alphabet", make.from_each_cell())

    make.fill("sqaeidtur")
    yield make.case("qu" if make.rules.qu else "whole alphabet", _spellings(make.from_each_cell()))

    # These words use several q tiles. The second case has only the wrong spellings. It catches a
    # search that tries the wrong reading of q when the right reading fails.
    for letters in ("qqquabcde", "qqaeinrst"):
        make.fill(make.shuffled(letters))
        words = _spellings(make.word(make.length + more, KING) for more in (0, 1, 2) * 4)
        yield make.case(MIXED, words)
        yield make.case(MIXED, [], words)


def _spellings(words: Iterable[str]) -> list[str]:
    """Each word in every spelling with q or qu. The rules decide which spelling is right."""
    options = ([{"q": ("q", "qu")}.get(c, c) for c in word.replace("qu", "q")] for word in words)
    return ["".join(spelling) for letters in options for spelling in product(*letters)]


def _sizes(make: Maker) -> Iterator[Case]:
    """Boards that are not square, long words, and large boards."""
    for shape in [(1, SMALL), (SMALL, 1), (2, 4), (4, 2)]:
        make.deal(shape)
        yield make.case(MIXED if make.rules.size else "board shapes", make.from_each_cell())
    for shape, length in [((4, 4), 16), ((6, 6), 27)]:
        yield make.long_word_case("long words", shape, snake(shape)[:length])
    for shape in [(13, 13), (21, 21), (13, 16), (16, 13), (2, 40), (40, 2), *make.full_size]:
        make.deal(shape)
        bottom, right = make.cells[-1]
        starts = [(min(at, bottom), min(at, right)) for at in range(max(shape))]
        starts += [(0, right), (bottom, 0)]
        length = max(make.rules.min_length, 3) if bottom + right > 30 else make.length
        words = [make.word(length, start=(cell,)) for cell in starts]
        yield make.case("large boards" if bottom == right > SMALL else MIXED, words)
        # Check that the solver also refuses illegal moves far from the top left corner.
        yield make.case(MIXED, chain(*map(make.near_misses, starts[::4] + starts[-3:])))


def _far_cells(make: Maker) -> Iterator[Case]:
    """Cases for mistakes that appear only when cells are far apart."""
    # Some solvers give two different cells the same key. This happens with a 64-bit mask, with 10 *
    # row + col, and with joined digits, where (1, 11) and (11, 1) both give "111".
    down, across = [(row, 0) for row in range(15, 0, -1)], [(0, col) for col in range(11)]
    yield make.long_word_case(MIXED, (16, 16), (*down, *across))
    yield make.long_word_case(MIXED, (13, 13), tuple((at, 12 - at) for at in range(13)))
    # This path ends beside its start. It may not step there, however long ago it left that tile.
    yield make.long_word_case(MIXED, (8, 8), snake((2, 8)))
    # The blank letter is on the first 256 tiles, and only the last of them start a word.
    make.fill((BLANK * 256 + "abcdefgh").ljust(17 * 17, "y"), 17)
    yield make.case(MIXED, ["xabcdefgh", "xxabcdefgh"])
    make.fill("".join(_SAME_HASH).ljust(64, BLANK), 8)
    yield make.case(MIXED, _SAME_HASH)
    for shape in [(1, 27), (27, 1)]:
        yield make.long_word_case(MIXED, shape, snake(shape))


def _mixed(make: Maker) -> Iterator[Case]:
    """Cases with random words and near misses.

    Each shape gets one board with many different letters and one with only a few.
    """
    for shape in _MIXED_SHAPES + make.full_size * _FULL_SIZE_BOARDS:
        if make.rules.square:
            shape = (math.ceil(math.prod(shape) ** 0.5),) * 2
        area = math.prod(shape)
        for kinds in (26, area // 3 + 1):
            make.deal(shape, kinds, ascii_lowercase)
            words = make.assorted(8, 1, min(area, make.length + 3))
            yield make.case(MIXED, sorted(words) if make.random() < 0.2 else words)
        # Add a case with only one word, because the search for other words can hide a mistake.
        if area <= SMALL:
            yield make.case(MIXED, [make.word(min(area, make.length + 2), KING)])


def _ladder(make: Maker) -> Iterator[Case]:
    """Cases that test pruning.

    Each has a word as long as the board has tiles, so a limit on the length of a path saves no
    work. Only a test of prefixes does.
    """
    for shape in _LADDER:
        make.deal(shape)
        scrambled = "".join(make.shuffled(make.letters))
        yield make.case(PRUNING, [*(make.word() for _ in range(4)), scrambled])


def _heavy(make: Maker) -> Iterator[Case]:
    """Cases that need a lot of work.

    The easiest come first, because a solver gets no more cases after it has been stopped.
    """
    for shape, kinds in [((3, 3), 3), ((3, 3), 3), ((3, 3), 4), ((4, 4), 5)]:
        make.deal(shape, kinds)
        yield make.case(MIXED, make.assorted(60, 5, SMALL))
    # Whether a search starts at the top or at the bottom of this board, it follows thousands of
    # useless paths before it finds the word.
    trap = ["aaaaxxxxx"] * 3 + ["x" * 9]
    make.use([*trap, "aaaaaabcd", *reversed(trap)])
    yield make.case(MIXED, ["aaaaaabcd"])
    english = make.shuffled(_english())
    make.fill("tesa", 2)
    yield make.case(MIXED, english)
    side = min(make.rules.size or 4, 4)
    make.deal((side, side))
    many = make.case(MIXED, [make.word(make.length + more, KING) for more in (0, 1, 2) * 3000])
    yield many.with_words(many.words[:1050])
    yield make.long_word_case("long words", (9, 9), snake((9, 9))[:70])
    make.use(row[:side] for row in _REAL_BOARD[:side])
    yield make.case(MIXED, english)
    yield many


@cache
def _english() -> list[str]:
    """The English words that use only letters of `_REAL_BOARD`, and one in twenty of the rest."""
    is_near = set("".join(_REAL_BOARD)).issuperset
    words = [w for at, w in enumerate(bundled_words("english")) if at % 20 == 0 or is_near(w)]
    return [word for word in words if word not in offensive_words()]
