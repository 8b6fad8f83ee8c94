"""Backtracking outward from a word's most constrained position, with randomised restarts."""

import random
from itertools import chain, repeat

import numpy as np

from .budget import Budget
from .consistency import most_constrained
from .index import BACKWARD, FORWARD, BoardIndex, Domain, Path


def search_with_restarts(index: BoardIndex, domains: list[Domain], budget: Budget) -> Path:
    """A simple path with a vertex from each domain, or None if there is none.

    An early wrong choice can take very long to undo. So a run is cut off after some steps, and is
    repeated later in another order and with a higher cutoff. None proves that the word is absent,
    because it is returned only when a run from every start has ended without being cut off.
    """
    rng, length = random.Random(budget.limit), len(domains)
    anchor = most_constrained(domains)  # The position at which every run begins.
    path = [0] * length

    def free_neighbours(vertex: int, at: int, direction: int) -> list[int]:
        """The unused neighbours of `vertex` that may hold position `at`."""
        domain = domains[at].members if 0 <= at < length else ()
        return [v for v in index.neighbours(direction, vertex) if v in domain and v not in used]

    def choices(at: int) -> list[int]:
        """The vertices to try at a position. The last is tried first."""
        direction = FORWARD if at > anchor else BACKWARD
        options = free_neighbours(path[at - direction], at, direction)
        rng.shuffle(options)
        # Warnsdorff's rule: try the vertex with the fewest exits first, before it loses them all.
        # Every fourth run skips this rule, because it is misleading on some boards.
        if len(retries) % 4 != 1:
            options.sort(key=lambda v: -len(free_neighbours(v, at + direction, direction)))
        return options

    starts = np.roll(domains[anchor].vertices, rng.getrandbits(30))
    retries: list[tuple[int, float]] = []  # The loop adds to these while it reads them.
    for start, cutoff in chain(zip(starts.data, repeat(2.0 * length)), retries):
        # Fill the positions outward from the anchor. The runs rotate among three orders: both sides
        # in turn, the right side first, and the left side first.
        lean = [1, length, 1 / length][len(retries) % 3]
        order = sorted(range(length), key=lambda at: max(at - anchor, (anchor - at) * lean))
        used: set[int] = set()
        stack, stop = [[start]], budget.spent + cutoff
        while stack and budget.spent < stop:
            if stack[-1]:
                budget.spend(1)
                path[order[len(used)]] = vertex = stack[-1].pop()
                used.add(vertex)
                if len(used) == length:
                    return path
                stack.append(choices(order[len(used)]))
            else:
                stack.pop()
                used.discard(path[order[len(stack) - 1]])
        if stack:
            retries.append((start, 1.25 * cutoff))
    return None
