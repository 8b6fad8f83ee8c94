"""Dividing all boards into classes. Of several symmetric classes, only one needs a search."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import TypeAlias

import numpy as np

from ...runtime.clock import Clock
from .job import Class, Part, ProofJob, Table, as_strings

ClassPlan: TypeAlias = list[list[Part]]
"""For each cell, its faces divided into parts. A class chooses one part for each cell."""

_SAMPLES = 8
# A class's *load* is its number of terms, divided by the number that a worker can hold. A cell with
# one part is split in two even at a low load, because that lowers the bound a lot. It is split
# further only at a high load. At a lower load, it is cheaper to wait and split only the classes
# that turn out to be too large.
_LOAD_OF_ONE_PART, _LOAD_OF_MORE = 0.3, 2
_CHUNK = 1 << 14
# This is enough for the 3x3 torus, whose cells all touch. It has 362,880 symmetries.
_MAX_SYMMETRIES = 400_000


def automorphisms(job: ProofJob, clock: Clock) -> Table:
    """Return the permutations of the cells that preserve the edges and the fixed tiles.

    Such a permutation does not change the score of any board.

    If there are too many permutations, return only those that do not move the first few cells.
    """
    size = len(job.cells)
    kinds = np.column_stack([job.touches.sum(axis=1), [job.held.get(c, -1) for c in job.cells]])
    for pinned in count():
        orders = np.arange(pinned, dtype=np.uint8)[None]
        for cell in range(pinned, size):
            longer: list[Table] = []
            for image in np.flatnonzero((kinds == kinds[cell]).all(axis=1)):
                clock.check()
                if sum(map(len, longer)) <= _MAX_SYMMETRIES:
                    keeps_edges = job.touches[image][orders] == job.touches[cell, :cell]
                    fitting = orders[(keeps_edges & (orders != image)).all(axis=1)]
                    longer.append(np.insert(fitting, cell, image, axis=1))
            if len(orders := np.concatenate(longer)) > _MAX_SYMMETRIES:
                break
        else:
            return np.random.default_rng(0).permutation(orders)
    raise AssertionError("with every cell pinned there is one order")


def halves(job: ProofJob, part: Part) -> tuple[Part, Part]:
    """Split a part in two, so that faces that are often adjacent in words are mostly separated.

    For an alphabet, this separates the vowels from the consonants. A bound is higher than the true
    score because it lets each word choose its own faces. The difference is smaller if the faces of
    one part seldom occur together.
    """
    pairs = job.pair_counts[np.ix_(part, part)] + 1
    np.fill_diagonal(pairs, 0)
    sides = np.ones(len(part), np.int64)
    while (gains := sides * (pairs @ sides)).max() > 0:
        sides[gains.argmax()] *= -1
    first, second = (tuple(np.array(part)[sides == side].tolist()) for side in (-1, 1))
    return first, second


def split(job: ProofJob, boards: Class) -> list[Class]:
    """Halve a class that is too large, at the cell that most of its terms are likely to use."""
    weights = (1 + job.busyness) * [_weight(job, part) for part in boards]
    cell = int(weights.argmax())
    return [(*boards[:cell], half, *boards[cell + 1 :]) for half in halves(job, boards[cell])]


def make_plan(job: ProofJob, symmetries: Table, load_of: Callable[[Class], float]) -> ClassPlan:
    """Give the cells more and more parts, until some random classes have a small mean load.

    Cells that a symmetry exchanges get the same parts, so that the image of a class is a class.
    """
    plan, rng = [[part] for part in job.all_boards], Random(0)
    orbits = {tuple(np.unique(symmetries[:, cell]).tolist()) for cell in range(len(plan))}
    in_turn = sorted(orbits, key=lambda orbit: (-job.busyness[orbit[0]], orbit))
    while unfinished := [o for o in in_turn if max(map(len, plan[o[0]])) > 1]:
        for orbit in unfinished:
            loads, enough = 0.0, _LOAD_OF_ONE_PART if len(plan[orbit[0]]) == 1 else _LOAD_OF_MORE
            for _ in range(_SAMPLES):
                if (loads := loads + load_of(tuple(map(rng.choice, plan)))) > _SAMPLES * enough:
                    break
            else:
                return plan
            *rest, heaviest = sorted(plan[orbit[0]], key=lambda part: _weight(job, part))
            for cell in orbit:
                plan[cell] = [*rest, *halves(job, heaviest)]
    return plan


class Classes:
    """The classes of a plan that need a search: the first from each set of symmetric classes.

    A class's number has one digit for each cell, and the last cell has the lowest digit. The digit
    is the index of the part that the class chooses for that cell. The classes are yielded in a
    scattered order, so that the first few are a representative sample.
    """

    def __init__(self, plan: ClassPlan, symmetries: Table) -> None:
        self._plan, self._symmetries = plan, symmetries
        self._total = math.prod(map(len, plan))
        # A stride of about 0.618 times the total (the golden ratio) spreads the numbers evenly. The
        # stride must have no common factor with the total, so that every number is visited.
        start = self._total * 618 // 1000
        self._stride = next(n for n in count(start) if math.gcd(n, self._total) == 1)
        self._first = self._chunk(0)
        self.estimate = max(len(self._first), 1) * self._total // min(_CHUNK, self._total)
        """The number of classes, estimated from the first chunk. With only one chunk, it is exact.
        """

    def __iter__(self) -> Iterator[tuple[int, Class]]:
        for start in range(0, self._total, _CHUNK):
            for number, digits in self._chunk(start) if start else self._first:
                yield number, tuple(parts[n] for parts, n in zip(self._plan, digits, strict=True))

    def _chunk(self, start: int) -> list[tuple[int, list[int]]]:
        """Return the number and the digits of each class that needs a search, for one chunk.

        The chunk begins at position `start` in the scattered order.
        """
        steps = range(start, min(start + _CHUNK, self._total))
        numbers = rest = np.array([step * self._stride % self._total for step in steps], object)
        digits = np.zeros((len(numbers), len(self._plan)), np.uint8)
        for cell, parts in reversed(list(enumerate(self._plan))):
            rest, digits[:, cell] = rest // len(parts), rest % len(parts)
        done = 0
        while len(numbers) and done < len(self._symmetries):
            some = self._symmetries[done : (done := done + 1 + 16 * _CHUNK // len(numbers))]
            is_first = (as_strings(digits[:, some]) >= as_strings(digits)[:, None]).all(axis=1)
            numbers, digits = numbers[is_first], digits[is_first]
        return list(zip(numbers.tolist(), digits.tolist(), strict=True))


def _weight(job: ProofJob, part: Part) -> int:
    """Measure how often the words use a part's faces. A single face cannot be split, and gets 0."""
    return 1 + int(job.pair_counts[list(part)].sum()) if len(part) > 1 else 0
