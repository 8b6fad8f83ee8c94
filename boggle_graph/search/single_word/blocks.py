"""Upper bounds on the length of a simple path, from the places that it can pass only once."""

from collections.abc import Container, Mapping
from heapq import nlargest
from typing import NamedTuple, TypeAlias

Region: TypeAlias = Mapping[int, list[int]]
"""An undirected graph that holds every match of a word."""


class Block(NamedTuple):
    """A part of a graph with no cut vertex. It hangs from `top`, which is not in `members`."""

    top: int
    members: list[int]
    capacity: int
    """The most vertices that a path can have in the block, less one."""


def blocks_from(
    region: Region, root: int, closed: Container[int], limit: int
) -> list[Block] | None:
    """The blocks that `root` reaches, children first; None if they hold over `limit` vertices.

    Tarjan's algorithm, without recursion, and able to stop early and to skip closed vertices.
    """
    depth, low, odd = {root: 0}, {root: 0}, set()
    blocks: list[Block] = []
    pending: list[int] = []
    stack = [(root, iter(region[root]), 0)]
    while stack:
        vertex, neighbours, mark = stack[-1]
        for other in neighbours:
            if other in depth:
                if depth[other] < depth[vertex]:
                    low[vertex] = min(low[vertex], depth[other])
                    if (depth[vertex] - depth[other]) % 2 == 0:
                        odd.add(vertex)
            elif other not in closed:
                if len(depth) > limit:
                    return None
                depth[other] = low[other] = len(stack)
                stack.append((other, iter(region[other]), len(pending)))
                pending.append(other)
                break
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
                if odd.isdisjoint(members):  # Bipartite, so a path alternates between its sides.
                    far = sum((depth[member] - depth[parent]) % 2 for member in members)
                    capacity = min(capacity, 2 * min(far, len(members) + 1 - far))
                blocks.append(Block(parent, members, capacity))
    return blocks


def longest_paths(
    blocks: list[Block], root: int, counted: Container[int] | None = None
) -> tuple[int, int]:
    """The most vertices on a path after `root`, and on any path; or the most that are `counted`.

    A path cannot come back through a cut vertex, so its blocks form one chain.
    """
    below: dict[int, int] = {}
    best = int(counted is None or root in counted)
    for top, members, capacity in blocks:
        inside = capacity if counted is None else sum(member in counted for member in members)
        at_top = counted is None or top in counted
        first, second = [*nlargest(2, (below[m] for m in members if m in below)), 0, 0][:2]
        best = max(best, at_top + inside + first + max(second, below.get(top, 0)))
        below[top] = max(below.get(top, 0), inside + first)
    return below.get(root, 0), best


def shorter_arm(blocks: list[Block], root: int) -> int:
    """The most vertices on the shorter of two paths that leave `root` and never meet.

    They cannot both go through one cut vertex, so one of them does without the best exit.
    """
    below: dict[int, int] = {}
    arms = [0, 0]
    for top, members, capacity in blocks:
        exits = [below[member] for member in members if member in below]
        below[top] = max(below.get(top, 0), capacity + max(exits, default=0))
        if top == root:
            arms += [len(members) + beyond for beyond in [*exits, 0, 0]]  # Both may stay in it.
    return nlargest(2, arms)[1]


def room_without(region: Region, part: list[int], cut: int) -> int:
    """A bound from `cut` and any second vertex: a path visits three of the pieces left, at most."""
    root = next((vertex for vertex in part if vertex != cut), cut)
    blocks = blocks_from(region, root, (cut,), len(region)) or []
    if sum(len(block.members) for block in blocks) < len(part) - 2:
        return len(part)  # `cut` is a cut vertex by itself, which the chain of blocks covers.
    hanging: dict[int, list[int]] = {}
    for top, members, _ in blocks:
        size = len(members) + sum(sum(hanging.get(member, ())) for member in members)
        hanging.setdefault(top, []).append(size)
    bounds = (
        2 + sum(nlargest(3, [*sizes, len(part) - 2 - sum(sizes)])) for sizes in hanging.values()
    )
    return min(bounds, default=len(part))
