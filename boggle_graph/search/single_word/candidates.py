"""Narrowing the vertices that each position of a word can have."""

from collections import deque
from itertools import chain

from .pacing import Budget
from .terrain import Layer, Terrain

_VERTICES_PER_EFFORT = 25


def narrow(terrain: Terrain, layers: list[Layer], budget: Budget) -> list[Layer] | None:
    """Drop the vertices that no match can use at a position, or return None if there is no match.

    A vertex needs a neighbour in the layer before it and in the layer after it. A vertex that is
    a position's only choice is not free for another position.
    """
    layers = list(layers)
    last = len(layers) - 1

    def spread(source: int, stop: int) -> None:
        direction = 1 if stop > source else -1
        for at in range(source, stop, direction):
            following = layers[at + direction]
            layers[at + direction] = _reached(terrain, layers[at], following, direction, budget)

    while True:
        # Outward from the smallest layer first, which keeps the sets small.
        anchor = min(range(len(layers)), key=lambda at: len(layers[at]))
        passes = [(anchor, last), (anchor, 0), (last, anchor), (0, anchor)]
        for source, stop in passes + passes[:2] * (0 < anchor < last):
            spread(source, stop)
            if not all(layers):
                return None
        taken = {vertex for layer in layers if len(layer) == 1 for vertex in layer}
        clashing = {
            layer for layer in set(layers) if len(layer) > 1 and not layer.isdisjoint(taken)
        }
        if not clashing:
            return layers if _have_distinct_vertices(layers, budget) else None
        budget.spend(sum(map(len, clashing)) / (10 * _VERTICES_PER_EFFORT))
        freed = {layer: layer - taken for layer in clashing}
        layers = [freed.get(layer, layer) for layer in layers]


def _reached(terrain: Terrain, layer: Layer, among: Layer, direction: int, budget: Budget) -> Layer:
    """The vertices of `among` that are one step from `layer`."""

    def build() -> Layer:
        budget.spend(1 + min(len(layer), len(among)) / _VERTICES_PER_EFFORT)
        ahead, behind = (terrain.successors, terrain.predecessors)[::direction]
        if len(layer) < len(among):
            reached = among.intersection(chain.from_iterable(map(ahead.__getitem__, layer)))
        else:
            reached = frozenset(v for v in among if not layer.isdisjoint(behind[v]))
        return among if len(reached) == len(among) else terrain.shared(reached)

    return terrain.remember((layer, among, direction), build, lambda _: 0)


def _have_distinct_vertices(layers: list[Layer], budget: Budget) -> bool:
    """Whether each position can have a vertex of its own: a bipartite matching.

    This is not networkx's, which recurses and cannot be stopped on a budget.
    """
    holder: dict[int, int] = {}
    held: dict[int, int] = {}
    # A position with as many choices as there are positions can always choose last.
    for position in sorted(range(len(layers)), key=lambda at: len(layers[at])):
        if len(layers[position]) >= len(layers):
            break
        asked_by: dict[int, int] = {}
        queue, free = deque([position]), None
        while queue and free is None:
            asker = queue.popleft()
            budget.spend(len(layers[asker]) / (4 * _VERTICES_PER_EFFORT))
            for vertex in layers[asker].difference(asked_by):
                asked_by[vertex] = asker
                if vertex not in holder:
                    free = vertex
                    break
                queue.append(holder[vertex])
        if free is None:
            return False
        while free is not None:
            asker = asked_by[free]
            holder[free], held[asker], free = asker, free, held.get(asker)
    return True
