"""Growing a path outward from a word's most constrained position."""

import random
from collections import deque
from collections.abc import Hashable, Iterator

from .blocks import Region, blocks_from, longest_paths
from .pacing import Budget
from .terrain import Layer, Terrain


class _Stuck(Exception):
    """One try has taken too long; another start or another order may do better."""


def grow(
    terrain: Terrain, layers: list[Layer], budget: Budget, region: Region | None = None
) -> list[int] | None:
    """A simple path with a vertex from each of two or more layers, or None if there is none.

    Tries are cut short and made again, longer and in another order, since an early wrong turn
    can take for ever to undo. With a `region`, each step checks that there is room to finish.
    """
    rng = random.Random(int(budget.effort))
    anchor = min(range(len(layers)), key=lambda at: len(layers[at]))
    pool = layers[anchor]
    seeds = terrain.remember(("seeds", pool), lambda: _scattered(pool), len)
    offset = rng.randrange(len(seeds)) if seeds else 0
    fresh = ((seeds[at - offset], 2.0 * len(layers)) for at in range(len(seeds)))
    again: deque[tuple[int, float]] = deque()
    dead_ends: set[Hashable] = set()
    tries = 0
    while attempt := next(fresh, None) or (again.popleft() if again else None):
        seed, patience = attempt
        growth = _Growth(terrain, layers, budget, region, dead_ends, rng, style=tries)
        try:
            if path := growth.run(anchor, seed, patience):
                return path
        except _Stuck:
            again.append((seed, 1.25 * patience))
            tries += 1
    return None


def _scattered(vertices: Layer) -> list[int]:
    order = sorted(vertices)
    random.Random(0).shuffle(order)
    return order


class _Growth:
    """One depth-first try. The path covers the positions `low` to `high`."""

    def __init__(
        self,
        terrain: Terrain,
        layers: list[Layer],
        budget: Budget,
        region: Region | None,
        dead_ends: set[Hashable],
        rng: random.Random,
        style: int,
    ) -> None:
        self.layers, self.budget, self.region = layers, budget, region
        self.edges = {1: terrain.successors, -1: terrain.predecessors}
        self.dead_ends, self.rng = dead_ends, rng
        self.tightest_first = style % 3 != 1
        self.favoured = 1 if style % 2 == 0 else -1
        self.path = [0] * len(layers)
        self.used: set[int] = set()

    def run(self, anchor: int, seed: int, patience: float) -> list[int] | None:
        stack = [self._place(anchor, anchor, anchor, seed)]
        while stack:
            move = next(stack[-1], None)
            if move is None:
                stack.pop()
                continue
            low, high, at, vertex = move
            if high - low + 1 == len(self.path):
                self.path[at] = vertex
                return self.path
            patience -= 1
            if patience < 0:
                raise _Stuck
            stack.append(self._place(*move))
        return None

    def _place(
        self, low: int, high: int, at: int, vertex: int
    ) -> Iterator[tuple[int, int, int, int]]:
        """Put `vertex` at position `at`, yield the ways to go on, and take it away again."""
        self.budget.spend(1)
        self.path[at] = vertex
        self.used.add(vertex)
        ends = [
            (end, way) for end, way in [(high, 1), (low, -1)] if 0 <= end + way < len(self.path)
        ]
        options = {way: self._options(self.path[end], end, way) for end, way in ends}
        if all(options.values()):
            fits, state = self._has_room(ends)
            if fits and state not in self.dead_ends:
                end, way = min(ends, key=self._urgency)
                for other in self._in_order(options[way], end + way, way):
                    yield min(low, end + way), max(high, end + way), end + way, other
                if state is not None:
                    self.dead_ends.add(state)
        self.used.remove(vertex)

    def _urgency(self, side: tuple[int, int]) -> tuple[int, bool]:
        end, way = side
        return len(self.layers[end + way]), way != self.favoured

    def _options(self, vertex: int, at: int, way: int) -> list[int]:
        layer, used = self.layers[at + way], self.used
        return [v for v in self.edges[way][vertex] if v in layer and v not in used]

    def _in_order(self, options: list[int], at: int, way: int) -> list[int]:
        """Warnsdorff's rule: enter the vertex with the fewest exits, before it is cut off."""
        if len(options) > 1:
            self.rng.shuffle(options)
            if self.tightest_first and 0 <= at + way < len(self.path):
                options.sort(key=lambda vertex: len(self._options(vertex, at, way)))
        return options

    def _has_room(self, ends: list[tuple[int, int]]) -> tuple[bool, Hashable]:
        """Whether each end can go far enough, and if the room is small, a name for the state."""
        if self.region is None:
            return True, None
        reached: set[int] = set()
        needs = [len(self.path) - 1 - end if way > 0 else end for end, way in ends]
        limit, is_small = 2 * sum(needs) + 10, True
        for (end, _), need in zip(ends, needs, strict=True):
            blocks = blocks_from(self.region, self.path[end], self.used, limit)
            members = [member for block in blocks or () for member in block.members]
            self.budget.spend((limit if blocks is None else len(members)) / 8)
            if blocks is None:
                is_small = False
            elif longest_paths(blocks, self.path[end])[0] < need:
                return False, None
            reached.update(members)
        if not is_small:
            return True, None
        heads = tuple((end, self.path[end]) for end, _ in ends)
        return len(reached) >= sum(needs), (heads, tuple(ends), frozenset(reached))
