"""Backtracking outward from a word's most constrained position, with randomised restarts."""

import math
import random
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain

from .budget import Budget
from .consistency import most_constrained
from .index import BACKWARD, FORWARD, BoardIndex, Domain

_LOOKAHEAD = 12


def search_with_restarts(
    index: BoardIndex, domains: list[Domain], budget: Budget
) -> list[int] | None:
    """A simple path with a vertex from each domain, or None if there is none.

    An early wrong turn can take very long to undo, so a run is cut off after some steps and
    repeated later, in another order and with a higher cutoff. None is sound because it is
    returned only when a run from every start has ended without being cut off.
    """
    rng = random.Random(int(budget.limit))
    anchor = most_constrained(domains)
    path = [0] * len(domains)
    used: set[int] = set()
    restarts = 0

    @cache
    def looseness(at: int, direction: int) -> float:
        """How much choice lies ahead. The tighter side goes first, so that a run fails early."""
        totals = accumulate(math.log2(d.size + 1) for d in domains[at::direction][:_LOOKAHEAD])
        return round(min(total / n for n, total in enumerate(totals, 1)), 6)

    def free_neighbours(vertex: int, at: int, direction: int) -> list[int]:
        if not 0 <= at + direction < len(path):
            return []
        domain = domains[at + direction].members
        return [v for v in index.neighbours(direction, vertex) if v in domain and v not in used]

    def extend(low: int, high: int, at: int, vertex: int) -> Iterator[tuple[int, int, int, int]]:
        """Put `vertex` at `at`, so that the path covers `low` to `high`. Yield the next moves."""
        budget.spend(1)
        path[at] = vertex
        used.add(vertex)
        ends = [(high, FORWARD), (low, BACKWARD)][:: -1 if restarts % 2 else 1]
        sides = [
            (end + direction, direction, free_neighbours(path[end], end, direction))
            for end, direction in ends
            if 0 <= end + direction < len(path)
        ]
        if all(options for _, _, options in sides):
            to, direction, options = min(sides, key=lambda side: looseness(*side[:2]))
            rng.shuffle(options)
            if len(options) > 1 and restarts % 3 != 1:
                # Warnsdorff's rule: enter the vertex with the fewest exits, before it has none.
                options.sort(key=lambda option: len(free_neighbours(option, to, direction)))
            for option in options:
                yield min(low, to), max(high, to), to, option
        used.remove(vertex)

    starts = domains[anchor].shuffled
    offset = rng.randrange(len(starts) or 1)
    retries: list[tuple[int, float]] = []
    first_runs = ((starts[at - offset], 2.0 * len(path)) for at in range(len(starts)))
    for start, cutoff in chain(first_runs, retries):  # `retries` grows during the loop.
        used.clear()
        stack, steps = [iter([(anchor, anchor, anchor, start)])], 0
        while stack and steps <= cutoff:
            if move := next(stack[-1], None):
                low, high, at, vertex = move
                if high - low + 1 == len(path):
                    path[at] = vertex
                    return path
                stack.append(extend(*move))
                steps += 1
            else:
                stack.pop()
        if stack:
            retries.append((start, 1.25 * cutoff))
            restarts += 1
    return None
