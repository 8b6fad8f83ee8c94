"""Upper bounds on a simple path's length, from the biconnected components of the board.

The bounds ignore the direction of edges. That only adds paths, so they hold for directed boards.
"""

from collections import defaultdict
from heapq import nlargest

import numpy as np

from ...runtime.jit import Array
from .budget import Budget
from .consistency import most_constrained
from .index import BACKWARD, FORWARD, BoardIndex, Domain

Subgraph = dict[int, list[int]]
Blocks = list[tuple[int, list[int], int]]
"""Biconnected components, which are also called blocks.

Each has a *parent*, its *members* and a *capacity*. The parent is its vertex nearest to the root,
and the members are its other vertices. The capacity is the most edges that a path can have inside
the block.
"""

_VERTICES_PER_UNIT = 4
_MAX_VERTICES_FOR_PAIRS = 400
_MAX_ANCHORS = 4


def within_length_bounds(index: BoardIndex, domains: list[Domain], budget: Budget) -> list[Domain]:
    """The domains, without the vertices that cannot lie on a path as long as the word.

    The bounds are computed on the subgraph of the vertices that are in some domain, since a match
    uses no other vertices. An *arm* is the part of a path on one side of a vertex.
    """
    distinct = frozenset(domains)

    def union() -> Domain:
        """The vertices that are in any domain."""
        vertices = np.concatenate([domain.vertices for domain in distinct])
        budget.spend(len(vertices) / 300)
        return index.domain_of(np.unique(vertices))

    def subgraph_and_bounds() -> tuple[Subgraph, Array]:
        """The subgraph, and for each vertex the most vertices on a path in its component."""
        budget.spend(usable.size / _VERTICES_PER_UNIT)
        near, members = index.neighbours, usable.members
        graph = {v: list(members & {*near(FORWARD, v), *near(BACKWARD, v)}) for v in members}
        bounds = np.zeros(index.size)
        for root in graph:
            if not bounds[root]:
                budget.clock.check()
                blocks = find_blocks(graph, root)
                component = [root, *(member for _, others, _ in blocks for member in others)]
                cuts = component if len(graph) <= _MAX_VERTICES_FOR_PAIRS else []
                by_pairs = (separation_pair_bound(graph, component, cut) for cut in cuts)
                bounds[component] = min([chain_bound(blocks), *by_pairs])
        return graph, bounds

    def shorter_arms() -> Array:
        """For each vertex that can hold the anchor, a bound on the length of its shorter arm."""
        budget.spend(len(vertices) * len(graph) / _VERTICES_PER_UNIT)
        return np.array([shorter_arm_bound(find_blocks(graph, v), v) for v in vertices.tolist()])

    usable = index.cached(distinct, union, len(distinct))
    graph, bounds = index.cached(usable, subgraph_and_bounds, 4 * usable.size + index.size // 8)
    kept = {d: index.domain_of(d.vertices[bounds[d.vertices] >= len(domains)]) for d in distinct}
    domains = [kept[domain] for domain in domains]

    # A vertex at the most constrained position needs room for both arms of the word. Checking this
    # takes one search for each vertex, so do it only if there are few vertices.
    anchor = most_constrained(domains)
    needed, vertices = min(anchor, len(domains) - 1 - anchor), domains[anchor].vertices
    if needed and len(vertices) <= _MAX_ANCHORS:
        arms = index.cached((usable, domains[anchor]), shorter_arms)
        domains[anchor] = index.domain_of(vertices[arms >= needed])
    return domains


def find_blocks(graph: Subgraph, root: int, without: int = -1) -> Blocks:
    """The blocks that `root` reaches, by Tarjan's algorithm. Those furthest from it come first.

    `without` is a vertex to treat as removed. networkx's function is not used, because it does not
    give each block's parent and capacity. In a bipartite block, a path alternates between the two
    sides. So the number of its edges there is at most twice the size of the smaller side.
    """
    # The removed vertex counts as visited already, and as too deep for any edge to lead back to it.
    depth, low, on_odd_cycle = {without: len(graph), root: 0}, {root: 0}, set()
    blocks: Blocks = []
    # `pending` lists the visited vertices that are in no block yet. Each entry of the stack has a
    # `mark`, which is the place of its vertex in that list.
    pending: list[int] = []
    stack = [(root, iter(graph[root]), 0)]
    while stack:
        vertex, neighbours, mark = stack[-1]
        for other in neighbours:
            if other not in depth:
                depth[other] = low[other] = len(stack)
                stack.append((other, iter(graph[other]), len(pending)))
                pending.append(other)
                break
            if depth[other] < depth[vertex]:
                low[vertex] = min(low[vertex], depth[other])
                if (depth[vertex] - depth[other]) % 2 == 0:
                    on_odd_cycle.add(vertex)
        else:
            stack.pop()
            if not stack:
                break
            parent = stack[-1][0]
            low[parent] = min(low[parent], low[vertex])
            if low[vertex] >= depth[parent]:
                members = pending[mark:]
                del pending[mark:]
                capacity = len(members)
                if on_odd_cycle.isdisjoint(members):
                    # The block is bipartite, and its sides are the odd and the even depths.
                    side = sum((depth[member] - depth[parent]) % 2 for member in members)
                    capacity = min(capacity, 2 * min(side, len(members) + 1 - side))
                blocks.append((parent, members, capacity))
    return blocks


def chain_bound(blocks: Blocks) -> int:
    """An upper bound on the number of vertices in any path.

    A path cannot pass a cut vertex twice, so the blocks that it visits form one chain.
    """
    below: dict[int, int] = {}  # For each vertex, the longest chain of blocks below it.
    best = 1
    for parent, members, capacity in blocks:
        first, second = nlargest(2, [0, 0, *(below[m] for m in members if m in below)])
        best = max(best, 1 + capacity + first + max(second, below.get(parent, 0)))
        below[parent] = max(below.get(parent, 0), capacity + first)
    return best


def shorter_arm_bound(blocks: Blocks, root: int) -> int:
    """An upper bound on the vertices in the shorter arm of a path through `root`.

    The two arms cannot both leave the root's blocks through the same cut vertex. So one of them can
    use at best the second-best exit. Both arms may also stay inside a block.
    """
    below: dict[int, int] = {}
    arms = [0, 0]
    for parent, members, capacity in blocks:
        exits = [below[member] for member in members if member in below]
        below[parent] = max(below.get(parent, 0), capacity + max(exits, default=0))
        if parent == root:
            arms += [len(members) + beyond for beyond in [*exits, 0, 0]]
    return nlargest(2, arms)[1]


def separation_pair_bound(graph: Subgraph, component: list[int], cut: int) -> int:
    """An upper bound on a path's vertices, found by removing `cut` and the best second vertex.

    Removing two vertices breaks a path into at most three pieces. Each piece lies within one
    connected component of the remaining graph.
    """
    root = next((vertex for vertex in component if vertex != cut), cut)
    blocks, others = find_blocks(graph, root, without=cut), len(component) - 2
    if sum(len(members) for _, members, _ in blocks) < others:
        return len(component)  # `cut` splits the graph by itself, which `chain_bound` covers.
    # For each vertex, list the sizes of the parts that its removal would cut off from the root.
    parts_below: dict[int, list[int]] = defaultdict(list)
    for parent, members, _ in blocks:
        size = len(members) + sum(sum(parts_below.get(member, ())) for member in members)
        parts_below[parent].append(size)
    bounds = (2 + sum(nlargest(3, [*sizes, others - sum(sizes)])) for sizes in parts_below.values())
    return min(bounds, default=len(component))
