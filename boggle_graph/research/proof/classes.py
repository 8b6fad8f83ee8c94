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
_SAMPLED_NUMBERS = 1 << 13
# This is enough for the 3x3 torus, whose cells all touch. It has 362,880 symmetries.
_MAX_SYMMETRIES = 400_000


def automorphisms(job: ProofJob, clock: Clock, pinned: int = 0) -> Table:
    """Return the permutations of the cells that preserve the edges and the fixed tiles.

    Such a permutation does not change the score of any board. They come in a random order.

    Only the permutations that do not move the first `pinned` cells are returned. If there are too
    many, more cells are pinned.
    """
    touches, held = job.touches, job.space.held
    kinds = [(degree, held.get(cell)) for cell, degree in job.space.G.degree]
    orders = np.arange(pinned, dtype=np.uint8)[None]
    # Extend all the permutations by one cell at a time.
    for cell in range(pinned, job.size):
        longer = []
        for image in (other for other, kind in enumerate(kinds) if kind == kinds[cell]):
            clock.check()
            fits = (touches[image][orders] == touches[cell, :cell]) & (orders != image)
            longer.append(np.insert(orders[fits.all(axis=1)], cell, image, axis=1))
            if sum(map(len, longer)) > _MAX_SYMMETRIES:
                return automorphisms(job, clock, pinned + 1)
        orders = np.concatenate(longer)
    return np.random.default_rng(0).permutation(orders)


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


def distinct_classes(
    plan: ClassPlan, symmetries: Table, most_numbers: int | None = None
) -> Iterator[tuple[int, Class]]:
    """Yield the first of each set of symmetric classes, with its number. Only these need a search.

    A class's number has one digit for each cell, and the last cell has the lowest digit. The digit
    is the index of the part that the class chooses for that cell. The numbers are tried in a
    scattered order, so that the first few are a representative sample. With `most_numbers`, only
    so many numbers are tried.
    """
    total = math.prod(map(len, plan))
    # A stride of about 0.618 times the total (the golden ratio) spreads the numbers evenly. The
    # stride must have no common factor with the total, so that every number is visited.
    stride = next(n for n in count(total * 618 // 1000) if math.gcd(n, total) == 1)
    # Try a few symmetries before the rest, since those are usually enough to rule a class out.
    blocks = list(filter(len, np.split(symmetries, [32, 1024, 32768])))
    digits = np.zeros(len(plan), np.uint8)
    for step in range(total)[:most_numbers]:
        number = rest = step * stride % total
        for cell in reversed(range(len(plan))):
            rest, digits[cell] = divmod(rest, len(plan[cell]))
        if all((as_strings(digits[block]) >= as_strings(digits)).all() for block in blocks):
            yield number, tuple(parts[n] for parts, n in zip(plan, digits, strict=True))


def count_classes(plan: ClassPlan, symmetries: Table) -> int:
    """The number of `distinct_classes`. If there are many, it is estimated from a sample."""
    total = math.prod(map(len, plan))
    found = len(list(distinct_classes(plan, symmetries, _SAMPLED_NUMBERS)))
    return found * total // min(total, _SAMPLED_NUMBERS)


def _weight(job: ProofJob, part: Part) -> int:
    """Measure how often the words use a part's faces. A single face cannot be split, and gets 0."""
    return 1 + int(job.pair_counts[list(part)].sum()) if len(part) > 1 else 0
