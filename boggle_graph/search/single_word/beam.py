"""Beam search for one word: many partial paths, which all grow by one letter at a time.

Before each run of the beam, a *sweep* goes along the word in the opposite direction, and removes
vertices that cannot hold their position. So the beam enters only vertices from which the next
letters can be spelled.

`masks` has a row for each position of the word, which is true at the vertices that may hold it.
"""

import numpy as np

from ...runtime.jit import Array, kernel
from .budget import Budget
from .consistency import most_constrained
from .index import FORWARD, BoardIndex, Domain, Path
from .nogoods import paths_from

_STEPS_PER_UNIT = 80
_LETTERS_PER_ROUND = 16
_MAX_VERTICES_IN_BEAM = 10_000_000
_PATHS_PER_CALL = 2000


def search_with_beam(index: BoardIndex, domains: list[Domain], budget: Budget) -> Path:
    """Alternate sweeps and beam searches. Each round reverses direction and doubles the effort.

    None proves that the word is absent, because it is returned only if a beam ran out of paths
    without having dropped any.
    """
    # On a large board, a word with a very rare letter is better solved by the methods that start at
    # that letter. So for such a word, the beam first spends a large part of its budget. It then
    # runs only after those methods have failed.
    anchor, length = most_constrained(domains), len(domains)
    budget.spend(length * (20 + index.size / 20 / min(domains[anchor].size, 100)))
    masks = np.stack([domain.mask for domain in domains])
    depth, effort = _LETTERS_PER_ROUND, budget.limit // length

    def sweep(direction: int, positions: range) -> None:
        """Remove each vertex at which no simple path spells the last `depth` letters swept.

        This loses no match, because any part of a match is a simple path. A vertex stays if the
        search from it reaches its step limit. If a position has many vertices, fewer letters are
        checked for each.
        """
        for at in positions:
            before = np.flatnonzero(masks[at - direction])
            budget.spend(len(before) / 150)
            masks[at] &= index.reached_from(before, direction)
            starts = np.flatnonzero(masks[at])
            # Search only if this position has no more vertices than the previous one. At other
            # positions, the search seldom removes any vertex.
            if 0 < len(starts) <= len(before):
                letters = min(depth, 50 * effort // len(starts)) + 1
                rows = np.arange(length)[at::-direction][:letters]
                cutoff = 200 * letters
                # This search is run only for its effect on `masks`.
                list(
                    paths_from(
                        index,
                        -direction,
                        masks,
                        rows,
                        cutoff,
                        _STEPS_PER_UNIT,
                        budget,
                        yields=False,
                    )
                )

    # Begin at the hardest part of the word, since that leaves few vertices for the rest.
    sweep(FORWARD, range(max(anchor - 3, 1), length))
    direction = FORWARD
    while True:
        sweep(-direction, range(length)[::-direction][1:])
        width = min(effort, _MAX_VERTICES_IN_BEAM // length)
        path, has_dropped = run_beam(index, masks[::direction], direction, width, budget)
        if path or not has_dropped:
            return path[::direction] or None
        direction, depth, effort = -direction, depth + _LETTERS_PER_ROUND, 2 * effort


def run_beam(
    index: BoardIndex, masks: Array, direction: int, width: int, budget: Budget
) -> tuple[list[int], bool]:
    """Run one beam search through the rows of `masks`.

    Returns a path (or an empty list if none was found), and whether any path was dropped. The
    beam's `width` is shared equally among the vertices at which paths end, and each such vertex
    keeps at least one path. The paths of lowest cost are kept, and ties are broken at random.
    """
    random, edges = np.random.RandomState(width), index.edges(direction)
    paths = np.flatnonzero(masks[0]).astype(np.uint32)[:, None]
    costs, has_dropped = np.zeros(len(paths)), False
    on_path, degrees = np.zeros(index.size, np.uint8), np.diff(edges[0])
    for mask in masks[1:]:
        moves, count = np.empty((degrees[paths[:, -1]].sum(), 3), np.int64), 0
        for first in range(0, len(paths), _PATHS_PER_CALL):
            batch = paths[first : first + _PATHS_PER_CALL]
            budget.spend(5 + (batch.size / 20 + 6 * len(batch)) / _STEPS_PER_UNIT)
            count = index.run.call(
                extend, edges, mask, batch, first, on_path, moves, count, clock=budget.clock
            )
        parents, ends, exits = moves[:count].T
        costs = costs[parents] + exits
        order = np.lexsort([costs + random.rand(count), ends])
        if count > width:
            # The paths are sorted by their last vertex. So this subtraction gives the rank of each
            # path among the paths with the same last vertex.
            places = np.arange(count) - np.searchsorted(ends[order], ends[order])
            order, has_dropped = order[places <= width // np.sum(places == 0)], True
        paths = np.column_stack([paths[parents[order]], ends[order].astype(np.uint32)])
        costs = costs[order]
    return paths[:1].ravel().tolist(), has_dropped


@kernel
def extend(
    edges: Array, mask: Array, paths: Array, first: int, on_path: Array, moves: Array, count: int
) -> int:
    """Append to `moves`, from row `count`, each step that a path can take. Returns the new count.

    A move has three numbers: the number of the path, counted from `first`, the vertex that it
    enters, and the number of unused neighbours of that vertex. The cost of a path is the sum of the
    third number over its moves. This is the number of edges that the path has taken away from the
    unused vertices. So a cheap path leaves the rest of the board well connected.
    """
    offsets, targets = edges
    for number, path in enumerate(paths):
        for vertex in path:
            on_path[vertex] = 1
        for vertex in targets[offsets[path[-1]] : offsets[path[-1] + 1]]:
            if mask[vertex] > on_path[vertex]:
                exits = 0
                for other in targets[offsets[vertex] : offsets[vertex + 1]]:
                    exits += 1 - on_path[other]
                moves[count] = first + number, np.int64(vertex), exits
                count += 1
        for vertex in path:
            on_path[vertex] = 0
    return count
