"""Depth-first search for one word that remembers why each dead end failed.

When every way on from (position, vertex) fails, the cause is a set of *blockers*: the vertices of
the path that those ways ran into. The same state fails again under any path that holds them all.

`sweep` is written in the subset of Python that numba compiles, and runs with or without it.
"""

from typing import Any

Array = Any

MEMO_SLOTS = 1 << 12
MAX_BLOCKERS = 6
SLOT = MAX_BLOCKERS + 2  # The state, the number of blockers, and the blockers.


def sweep(
    board: tuple[Array, Array, Array],
    word: tuple[Array, Array],
    may_end: Array,
    starts: Array,
    patience: int,
    budget: int,
    scratch: tuple[Array, Array, Array, Array, Array, Array],
) -> tuple[int, int, int]:
    """Try the starts in turn, until the budget is spent or one takes more than `patience` steps.

    Returns the number of starts that were ruled out, the steps taken, and the outcome: 1 if
    `path` holds a match, -1 if the next start was given up, and 0 otherwise. The word has two
    letters or more, and `on_path` is left clear.
    """
    offsets, targets, letters = board
    wanted, stand_in = word
    path, cursor, first_blocker, blockers, on_path, memo = scratch
    last, size, total = len(wanted) - 1, len(letters), 0
    for done in range(len(starts)):
        if total > budget:
            return done, total, 0
        depth = top = steps = 0
        path[0], cursor[0], on_path[starts[done]] = starts[done], offsets[starts[done]], True
        while depth >= 0 and depth < last and steps <= patience:
            vertex, at = path[depth], cursor[depth]
            stop, letter, wildcard = offsets[vertex + 1], wanted[depth + 1], stand_in[depth + 1]
            while at < stop and letters[targets[at]] != letter and letters[targets[at]] != wildcard:
                at += 1
            cursor[depth], fresh = at + 1, top

            if at == stop:
                # A dead end. Remember its blockers, and pass them down to the level below.
                on_path[vertex], fresh = False, first_blocker[depth]
                if top - fresh <= MAX_BLOCKERS:
                    slot = (vertex + 1237 * depth) % MEMO_SLOTS * SLOT
                    memo[slot], memo[slot + 1] = depth * size + vertex, top - fresh
                    for i in range(top - fresh):
                        memo[slot + 2 + i] = blockers[fresh + i]
                depth -= 1
            elif on_path[targets[at]]:
                blockers[top] = targets[at]
                top += 1
            elif depth + 1 < last or may_end[targets[at]]:
                vertex = targets[at]
                slot = (vertex + 1237 * (depth + 1)) % MEMO_SLOTS * SLOT
                is_doomed = memo[slot] == (depth + 1) * size + vertex
                for i in range(memo[slot + 1] if is_doomed else 0):
                    blockers[top] = memo[slot + 2 + i]
                    is_doomed = is_doomed and on_path[blockers[top]]
                    top += 1
                if not is_doomed:
                    depth, top, steps = depth + 1, fresh, steps + 1
                    path[depth], cursor[depth], first_blocker[depth] = vertex, offsets[vertex], top
                    on_path[vertex] = True

            # Add the fresh blockers to this level's set, which never needs its own vertex.
            kept = fresh
            for i in range(fresh, top if depth >= 0 else 0):
                is_new = blockers[i] != path[depth]
                for j in range(first_blocker[depth], fresh):
                    is_new = is_new and blockers[j] != blockers[i]
                if is_new:
                    blockers[kept] = blockers[i]
                    kept += 1
                steps += (fresh - first_blocker[depth]) >> 3
            top = kept
            if top + MAX_BLOCKERS >= len(blockers):
                break
        total += steps + 1
        if depth >= 0:
            for level in range(depth + 1):
                on_path[path[level]] = False
            return done, total, 1 if depth == last else -1
    return len(starts), total, 0
