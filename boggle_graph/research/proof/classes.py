"""Dividing all boards into classes, of which only one for each symmetry needs a search."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import TypeAlias

import numpy as np

from ...runtime.clock import Clock
from .job import Class, Part, ProofJob, Table, as_strings

ClassPlan: TypeAlias = list[list[Part]]
"""For each cell, its parts of the alphabet. A class takes one part for each cell."""

_SAMPLES = 8
# A class's *load* is its number of terms, as a share of what a worker can hold. A cell is split in
# two even at a low load, because that tightens the bound a lot. It is split further only at a high
# load, because it is cheaper to halve just those classes that turn out to be too large.
_LOAD_OF_ONE_PART, _LOAD_OF_MORE = 0.3, 2
_CHUNK = 1 << 14
_MAX_SYMMETRIES = 400_000  # The 3x3 torus, whose cells all touch, has 362,880.


def automorphisms(job: ProofJob, clock: Clock) -> Table:
    """The orders of the cells that keep the edges and the held tiles, and so keep every score.

    If there are too many, it gives only those that leave the first cells in place.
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
    """Split some faces so that those that stand side by side in words are mostly apart.

    For an alphabet this gives the vowels and the consonants. A bound is too high because it lets
    each word choose its own faces. That matters less if a part's faces seldom occur together.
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
    """The classes of a plan that come first among their images under the symmetries.

    A class's number has a digit for each cell, the last cell's lowest: the place of its part in the
    plan. The numbers come in a scattered order, so that the first few are a fair sample.
    """

    def __init__(self, plan: ClassPlan, symmetries: Table) -> None:
        self._plan, self._symmetries = plan, symmetries
        self._total = math.prod(map(len, plan))
        # A stride near the golden ratio scatters well. One with no common factor visits them all.
        start = self._total * 618 // 1000
        self._stride = next(n for n in count(start) if math.gcd(n, self._total) == 1)
        self._first = self._chunk(0)
        self.estimate = max(len(self._first), 1) * self._total // min(_CHUNK, self._total)
        """The number of classes, estimated from the first chunk. It is exact if that has all."""

    def __iter__(self) -> Iterator[tuple[int, Class]]:
        for start in range(0, self._total, _CHUNK):
            for number, digits in self._chunk(start) if start else self._first:
                yield number, tuple(parts[n] for parts, n in zip(self._plan, digits, strict=True))

    def _chunk(self, start: int) -> list[tuple[int, list[int]]]:
        """The number and the digits of each class to search, from step `start` of the order."""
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
    """How much the words use some faces, or 0 for a single face, which cannot be split."""
    return 1 + int(job.pair_counts[list(part)].sum()) if len(part) > 1 else 0
