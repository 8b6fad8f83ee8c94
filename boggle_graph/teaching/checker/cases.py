"""The boards and dictionaries on which a solver is tried, and smaller versions of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from string import ascii_lowercase

from ...board.graph import Graph
from ...reading.boards import board_graph
from ...search import Match, find_matches

_SMALL_SHAPES = [(1, 3), (3, 1), (2, 2), (1, 5), (5, 1), (2, 3), (3, 2)] * 3 + [(3, 3)] * 2
_LARGE_SHAPES = [(2, 4), (4, 2), (3, 3), (3, 4), (4, 3), (4, 4), (5, 5), (3, 7)] * 2


@dataclass(frozen=True)
class Case:
    """One input for a solver."""

    rows: tuple[str, ...]
    words: tuple[str, ...]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def size(self) -> tuple[int, int]:
        """The tiles, and then the letters in the dictionary."""
        return sum(map(len, self.rows)), sum(map(len, self.words))

    @property
    def mat(self) -> list[list[str]]:
        """A new copy, which a solver may change."""
        return [list(row) for row in self.rows]

    @cached_property
    def matches(self) -> dict[str, list[Match]]:
        """The matches of each word that is on the board."""
        by_word: dict[str, list[Match]] = {}
        for match in find_matches(self.graph(), self.words):
            by_word.setdefault(match.word, []).append(match)
        return by_word

    @property
    def expected(self) -> set[str]:
        return set(self.matches)

    def graph(self, *, stay: bool = False, wrap: bool = False) -> Graph:
        """The board. With `stay` a step may stay on its tile, and with `wrap` cross the edge."""
        G = board_graph(self.mat, periodic=wrap)
        G.add_edges_from((cell, cell) for cell in G if stay)
        return G

    def walks(self, *, wrap: bool = False) -> set[str]:
        """The words that a solver finds if it may use tiles again."""
        G = self.graph(stay=True, wrap=wrap)
        return {word for word, _ in find_matches(G, self.words, mode="walk", one_per_word=True)}


def case(board: str, words: str) -> Case:
    return Case(tuple(board.split("/")), tuple(words.split()))


_EDGE_CASES = [
    case("a", "a"),
    case("a", "b"),
    case("a", "aa"),
    case("at", "at"),
    case("at", "ta"),
    case("a/t", "at ta"),
    case("aa", "a aa aaa"),
    case("no", "noon non on"),
    case("ant", "a an ant"),
    case("ant", "ant an"),
    case("ant", "at tan"),
    case("a/n/t", "at tan"),
    case("dad", "dad add"),
    case("stop", "so sp pst pots"),
    case("s/t/o/p", "so sp pst pots"),
    case("atxon", "at no"),
    case("ca/st", "cat cast cats act acts sat scat tact"),
    case("aa/ab", "aaab abaa aaaa"),
    case("aab/cxx", "aac aab baac"),
    case("abc/fed/ghi", "abcdefghi ihgfedcba abcdefghia"),
]
_EMPTY_DICTIONARY = case("a", "")


@lru_cache(maxsize=8)  # A class's solvers are all checked on the same cases.
def cases_for(seed: int) -> tuple[list[Case], list[Case]]:
    """The small cases, which even brute force can solve, from the smallest; and the others."""
    random = Random(seed)
    small, large = (
        [found for shape in shapes for found in _seeded_cases(random, *shape)]
        for shapes in (_SMALL_SHAPES, _LARGE_SHAPES)
    )
    return sorted(_EDGE_CASES + small, key=lambda case: case.size), [*large, _EMPTY_DICTIONARY]


def _seeded_cases(random: Random, height: int, width: int) -> Iterator[Case]:
    """Three cases of one shape: distinct letters with one word, then with many, then repeats."""
    tiles = height * width
    longest = min(tiles, 7)

    def rows_of(letters: list[str]) -> tuple[str, ...]:
        return tuple("".join(letters[at : at + width]) for at in range(0, tiles, width))

    def words_on(rows: tuple[str, ...], count: int) -> list[str]:
        return [_wander(random, rows, random.randint(1, longest)) for _ in range(count)]

    distinct = rows_of(random.sample(ascii_lowercase, tiles))
    yield Case(distinct, (_wander(random, distinct, longest),))
    repeated = rows_of(random.choices(random.sample(ascii_lowercase, tiles // 3 + 1), k=tiles))
    for rows in (distinct, repeated):
        words, letters = words_on(rows, 8), "".join(rows)
        words += [word[:-1] for word in words[:2] if word[:-1]]
        words += [word + random.choice(letters) for word in words_on(rows, 4)]
        words += ["".join(random.sample(letters, random.randint(2, 3))) for _ in range(4)]
        random.shuffle(words)
        yield Case(rows, tuple(dict.fromkeys(words)))


def _wander(random: Random, rows: tuple[str, ...], length: int) -> str:
    """What a random simple path of up to this length spells."""
    free = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
    word, choices = "", free
    while choices and len(word) < length:
        row, col = random.choice(choices)
        free.remove((row, col))
        word += rows[row][col]
        choices = [(r, c) for r, c in free if abs(r - row) <= 1 and abs(c - col) <= 1]
    return word


def smaller_cases(case: Case) -> Iterator[Case]:
    """The case with a row, a column, a word or a letter less. None is empty."""
    rows, words, (height, width) = case.rows, case.words, case.shape
    for at in range(height) if height > 1 else ():
        yield Case(rows[:at] + rows[at + 1 :], words)
    for at in range(width) if width > 1 else ():
        yield Case(tuple(row[:at] + row[at + 1 :] for row in rows), words)
    for at in range(len(words)) if len(words) > 1 else ():
        yield Case(rows, words[:at] + words[at + 1 :])
    for word in words:
        for at in range(len(word)):
            if (shorter := word[:at] + word[at + 1 :]) and shorter not in words:
                yield Case(rows, tuple(shorter if other == word else other for other in words))
