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
    # If some domain is small, or far smaller than the others, the methods that start from that
    # domain are better than this method. So this method then gets fewer steps for each unit of its
    # budget.
    sizes = [domain.size for domain in distinct]
    rate = (
        _STEPS_PER_UNIT * max(min(sizes) / max(sizes), 1 / 16) * min((min(sizes) + 100) / 16_000, 1)
    )
    cutoff = min(len(rows) + 3 * budget.limit, 100_000)
    for path in paths_from(index, direction, masks, rows, (cutoff, rate, True), budget):
        if len(path) == len(rows):
            return path[::direction]
        # Charge extra for a start that reached the cutoff, so that a few such starts end the
        # attempt.
        budget.spend(cutoff / 24)
    if masks[0].any():
        raise OutOfBudget
    return None


def paths_from(
    index: BoardIndex, direction: int, masks: Array, rows: Array, limits: Array, budget: Budget
) -> Iterator[list[int]]:
    """Search from each possible first vertex, and remove from its mask each vertex that fails.

    `masks[rows[i]]` is true at the vertices that may hold position i. `limits` has three values:
    the most steps for one start, the steps for each unit of the budget, and whether to yield paths.
    A path is yielded for each start that does not fail. It is shorter than the word if the search
    from that start reached its step limit.
    """
    cutoff, steps_per_unit, yields = limits
    word, starts = (masks.ravel(), rows * index.size), np.flatnonzero(masks[rows[0]])
    edges, length = index.edges(direction), len(rows)
    sizes = length, length, length, 64 * length, _SLOTS * _SLOT_SIZE
    scratch = *(np.zeros(size, np.int64) for size in sizes), np.zeros(index.size, bool)
    limits = cutoff, int(min(budget.limit * steps_per_unit, _STEPS_PER_CALL)), yields
    while len(starts):
        done, steps, depth = index.run.call(
            search_starts, edges, word, starts, limits, scratch, clock=budget.clock
        )
        if depth >= 0:
            yield scratch[0][: depth + 1].tolist()
        starts = starts[done:]
        budget.spend(steps / steps_per_unit)


@kernel
def search_starts(
    edges: Array, word: Array, starts: Array, limits: Array, scratch: Array
) -> tuple[int, int, int]:
    """Try the starts in turn, until they have taken `max_steps` or there is a path to yield.

    Returns the number of starts tried, the steps taken, and the depth of that path (-1 if there is
    none). The blockers of all levels share one stack, and the set for each level begins at its
    `first_blocker`.
    """
    table, rows = word
    offsets, targets = edges
    cutoff, max_steps, yields = limits
    path, cursor, first_blocker, blockers, nogoods, on_path = scratch
    last, total = len(rows) - 1, 0
    for done, start in enumerate(starts):
        if total > max_steps:
            return done, total, -1
        depth = top = steps = 0
        path[0], cursor[0], on_path[start] = start, offsets[start], True
        while 0 <= depth < last and steps <= cutoff:
            vertex, at = path[depth], cursor[depth]
            stop, row = offsets[vertex + 1], rows[depth + 1]
            while at < stop and not table[row + targets[at]]:
                at += 1
            cursor[depth], fresh = at + 1, top

            if at == stop:
                # This is a dead end. Record a nogood, and pass its blockers to the previous level.
                on_path[vertex], fresh = False, first_blocker[depth]
                if top - fresh <= _MAX_BLOCKERS:
                    state = vertex * len(rows) + depth
                    slot = state % _SLOTS * _SLOT_SIZE
                    nogoods[slot], nogoods[slot + 1] = state, top - fresh
                    for i in range(top - fresh):
                        nogoods[slot + 2 + i] = blockers[fresh + i]
                depth -= 1
            elif on_path[targets[at]]:
                blockers[top] = targets[at]
                top += 1
            else:
                vertex = targets[at]
                state = vertex * len(rows) + depth + 1
                slot = state % _SLOTS * _SLOT_SIZE
                # Skip the state if it has a nogood whose blockers are all on the path. Those then
                # become blockers of this level.
                is_nogood = nogoods[slot] == state
                for i in range(nogoods[slot + 1] if is_nogood else 0):
                    blockers[top] = nogoods[slot + 2 + i]
                    is_nogood = is_nogood and on_path[blockers[top]]
                    top += 1
                if not is_nogood:
                    depth, top, steps = depth + 1, fresh, steps + 1
                    path[depth], cursor[depth], first_blocker[depth] = vertex, offsets[vertex], top
                    on_path[vertex] = True

            # Merge the new blockers into this level's set. Leave out the level's own vertex,
            # because it is on every path that reaches this state.
            kept = fresh
            for i in range(fresh, top if depth >= 0 else 0):
                is_new = blockers[i] != path[depth]
                for j in range(first_blocker[depth], fresh):
                    is_new = is_new and blockers[j] != blockers[i]
                if is_new:
                    blockers[kept] = blockers[i]
                    kept += 1
                steps += (fresh - first_blocker[depth]) >> 3  # Count a long merge as extra steps.
            top = kept
            if top + _MAX_BLOCKERS >= len(blockers):
                break  # The stack is full, so this start counts as cut off.
        total += steps + 1
        for level in range(depth + 1):
            on_path[path[level]] = False
        if depth < 0:
            table[rows[0] + start] = False
        elif yields:
            return done + 1, total, depth
    return len(starts), total, -1
