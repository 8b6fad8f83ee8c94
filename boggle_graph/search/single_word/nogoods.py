"""Depth-first search for one word that records why each dead end failed.

A *state* is a vertex at a position of the word. When every continuation from a state fails, its
*blockers* are the earlier vertices of the path that those continuations ran into. The state and its
blockers together are a *nogood*. A later path that contains all the blockers may skip the state.
This loses no match, because every continuation would be blocked just as before.
"""

from collections.abc import Iterator

import numpy as np

from ...runtime.jit import Array, kernel
from .budget import Budget, OutOfBudget
from .index import BACKWARD, FORWARD, BoardIndex, Domain, Path

# This is the size of the hash table of nogoods. A prime size spreads the states evenly.
_SLOTS = 4093
_MAX_BLOCKERS = 6
_SLOT_SIZE = _MAX_BLOCKERS + 2  # The state, the number of blockers, and the blockers.
_STEPS_PER_UNIT = 400
_STEPS_PER_CALL = 30_000


def search_with_nogoods(index: BoardIndex, domains: list[Domain], budget: Budget) -> Path:
    """A path for the word, or None if there is none. It starts at the end with fewer vertices."""
    direction = FORWARD if domains[0].size <= domains[-1].size else BACKWARD
    domains = domains[::direction]
    distinct = list(dict.fromkeys(domains))
    masks = np.stack([domain.mask for domain in distinct])
    rows = np.array(list(map(distinct.index, domains)))
    # If a domain is small, or far smaller than the others, it is better to start the search there,
    # as other methods do. In that case, give this method fewer steps for each unit of its budget.
    sizes = [domain.size for domain in distinct]
    rate = (
        _STEPS_PER_UNIT * max(min(sizes) / max(sizes), 1 / 16) * min((min(sizes) + 100) / 16_000, 1)
    )
    cutoff = min(len(rows) + 3 * budget.limit, 100_000)
    for path in paths_from(index, direction, masks, rows, cutoff, rate, budget):
        if len(path) == len(rows):
            return path[::direction]
        # Charge extra for a start that reached the cutoff, so that a few such starts end the
        # attempt.
        budget.spend(cutoff / 24)
    if masks[0].any():  # Some start reached the cutoff, so the word is not proved absent.
        raise OutOfBudget
    return None


def paths_from(
    index: BoardIndex,
    direction: int,
    masks: Array,
    rows: Array,
    cutoff: int,
    steps_per_unit: float,
    budget: Budget,
    yields: bool = True,
) -> Iterator[list[int]]:
    """Search from each possible first vertex, and remove from its mask each vertex that fails.

    `masks[rows[i]]` is true at the vertices that may hold position i. The search from one start may
    take `cutoff` steps. If `yields` is true, a path is yielded for each start that does not fail.
    That path is shorter than the word if its search reached the cutoff.
    """
    word, starts = (masks.ravel(), rows * index.size), np.flatnonzero(masks[rows[0]])
    path, cursor, entered = np.zeros((3, len(rows)), np.int64)
    nogoods, last_met = np.zeros(_SLOTS * _SLOT_SIZE, np.int64), np.zeros(index.size, np.int32)
    edges, scratch = index.edges(direction), (path, cursor, entered, nogoods, last_met)
    limits = cutoff, int(min(budget.limit * steps_per_unit, _STEPS_PER_CALL)), yields
    while len(starts):
        done, steps, depth = index.run.call(
            search_starts, edges, word, starts, limits, scratch, clock=budget.clock
        )
        if depth >= 0:
            yield path[: depth + 1].tolist()
        starts = starts[done:]
        budget.spend(steps / steps_per_unit)


@kernel
def search_starts(
    edges: Array, word: Array, starts: Array, limits: Array, scratch: Array
) -> tuple[int, int, int]:
    """Try the starts in turn, until they have taken `max_steps` or there is a path to yield.

    Returns the number of starts tried, the steps taken, and the depth of that path (-1 if there is
    none).

    Time is counted in steps. `entered[depth]` is the time at which the path reached that depth.
    `last_met[vertex]` is the last time at which the search entered that vertex or ran into it, or
    0 if the vertex is not on the path. So the blockers of a state are the earlier vertices of the
    path that were met after the state was entered.
    """
    table, rows = word
    offsets, targets = edges
    cutoff, max_steps, yields = limits
    path, cursor, entered, nogoods, last_met = scratch
    last, time = len(rows) - 1, 0
    for done, start in enumerate(starts):
        if time > max_steps:
            return done, time, -1
        depth, time = 0, time + 1
        path[0], cursor[0], entered[0], last_met[start] = start, offsets[start], time, time
        while 0 <= depth < last and time <= entered[0] + cutoff:
            vertex, at = path[depth], cursor[depth]
            stop, row = offsets[vertex + 1], rows[depth + 1]
            while at < stop and not table[row + targets[at]]:
                at += 1
            cursor[depth] = at + 1

            if at == stop:
                # This is a dead end. Record a nogood, unless it has too many blockers.
                state = vertex * len(rows) + depth
                slot, count, since = state % _SLOTS * _SLOT_SIZE, 0, entered[depth]
                for earlier in path[:depth]:
                    if last_met[earlier] >= since:
                        if count == _MAX_BLOCKERS:
                            state = -1  # This leaves the slot empty.
                            break
                        nogoods[slot + 2 + count] = earlier
                        count += 1
                nogoods[slot], nogoods[slot + 1], last_met[vertex] = state, count, 0
                # On a long path, the loop above costs as much as some steps.
                depth, time = depth - 1, time + depth // 64
            elif last_met[targets[at]]:
                last_met[targets[at]] = time
            else:
                vertex = targets[at]
                state = vertex * len(rows) + depth + 1
                slot = state % _SLOTS * _SLOT_SIZE
                # Skip the state if it has a nogood whose blockers are all on the path. This counts
                # as running into those blockers.
                is_nogood = nogoods[slot] == state
                blockers = range(slot + 2, slot + 2 + nogoods[slot + 1] * is_nogood)
                for i in blockers:
                    is_nogood = is_nogood and last_met[nogoods[i]] > 0
                if is_nogood:
                    for i in blockers:
                        last_met[nogoods[i]] = time
                else:
                    depth, time = depth + 1, time + 1
                    path[depth], cursor[depth] = vertex, offsets[vertex]
                    entered[depth] = last_met[vertex] = time
        for level in range(depth + 1):
            last_met[path[level]] = 0
        if depth < 0:
            table[rows[0] + start] = False
        elif yields:
            return done + 1, time, depth
    return len(starts), time, -1
