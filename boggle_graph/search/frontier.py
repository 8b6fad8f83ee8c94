"""Counting a graph's simple paths without listing them, by frontier-based dynamic programming.

The edges are decided one at a time: each is on the path or not. The edges taken so far form
*pieces* of a path. The *frontier* is the set of nodes that have both decided and undecided edges.
The undecided edges touch no node behind the frontier. So if two sets of choices meet the frontier
in the same way, they can be completed in exactly the same ways. Such sets of choices are merged
into one *state*, which has one count.

Each node on the frontier has a numbered *slot*, and a state has an entry for each slot:

    FREE         the node has no edge of the path yet
    FULL         it has two edges of the path
    a slot       it ends a piece, whose other end is in that slot
    FULL - role  it ends a piece whose other end has left the frontier, and so is *final*: an end
                 of the whole path. The role says whether that may be its FIRST node, LAST, or both.

The last entry of a state is used for directed graphs. It has a bit for each slot, which is set if a
piece points into that slot.

A state has a separate count for each number of edges taken. These counts are stored as the digits
of one big integer. Taking an edge shifts that integer left by one digit.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import accumulate, chain, islice
from operator import or_
from typing import Any

import networkx as nx

from ..board.graph import Graph, check_graph, checked_nodes
from ..board.grid import grid_of
from ..errors import SearchTimeout
from ..runtime.clock import Clock, OutOfTime
from ..validation import check_count
from .api import count_matches
from .snapshot import in_graph_order

State = tuple[int, ...]
Neighbours = dict[Hashable, set[Hashable]]

FREE, FULL = -1, -2
FIRST, LAST = 1, 2  # The bits of a role.
MAX_BYTES = 2**30
_STATES_PER_SLOT = 3
_ADVICE = "use a narrower graph, or a small max_length"


def count_paths(
    G: Graph,
    *,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    timeout: float | None = None,
) -> dict[int, int]:
    """The exact number of simple paths of each length, whatever their letters.

    Parameters
    ----------
    G : networkx graph
        Its nodes need no tiles. Parallel edges count once, and self-loops not at all.
    max_length : int, optional
        Count only the paths of up to this many tiles.
    sources : iterable of nodes, optional
        Count only the paths that start at one of these.
    targets : iterable of nodes, optional
        Count only the paths that end at one of these. They may pass through others.
    timeout : float, optional
        Seconds after which to raise `SearchTimeout`.

    Returns
    -------
    dict
        From each number of tiles that a path has to the number of such paths. Each direction
        counts, so these are the paths that a search with no pruning would enter.

    Raises
    ------
    SearchTimeout
        If the time runs out.
    MemoryError
        If the graph is so wide that the count would take more than about 1 GB.
    networkx.NodeNotFound
        If a source or a target is not in `G`.

    See Also
    --------
    count_matches, compare_strategies

    Notes
    -----
    The cost is exponential in the graph's width, which for a board is its shorter side: each
    further column takes about ten times as long. On a wide graph with a small `max_length` the
    paths are visited instead, and the cost is their number.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> count_paths(board_graph("ab/cd"))
    {1: 4, 2: 12, 3: 24, 4: 24}
    >>> sum(count_paths(board_graph("a" * 25)).values())
    115066382913
    >>> G = board_graph("abc/def/ghi", moves="orthogonal")
    >>> count_paths(G, sources=[(0, 0)], targets=[(2, 2)])
    {5: 6, 7: 4, 9: 2}
    """
    check_graph(G)
    if max_length is not None:
        check_count("max_length", max_length, least=1)
    starts = set(G if sources is None else checked_nodes(G, sources, "source"))
    ends = set(G if targets is None else checked_nodes(G, targets, "target"))
    clock = Clock(timeout)
    try:
        if min(len(starts), len(ends)) < len(G):
            G = clock.wait_for(partial(_between, G, starts, ends, max_length))
            starts, ends = starts.intersection(G), ends.intersection(G)
        if not len(G):
            return {}
        longest = int(max_length) if max_length and max_length < len(G) else None
        near, order = clock.wait_for(lambda: _plan(G))
        width = _width(near, order)
        if longest and _is_search_faster(G, starts, width, longest, clock):
            return _count_by_search(G, starts, ends, longest, clock)
        frontier = _Frontier(near, width, longest, clock)
        frontier.sweep(G, order, starts, ends)
    except (OutOfTime, SearchTimeout):
        raise SearchTimeout(message=f"count_paths timed out; {_ADVICE}") from None
    counts = {1: len(starts & ends)} | frontier.counts()
    return {length: count for length, count in counts.items() if count}


def _between(G: Graph, starts: set[Hashable], ends: set[Hashable], longest: int | None) -> Graph:
    """The part of the graph that lies on short enough walks from the starts to the ends."""

    def distances(H: Graph, nodes: set[Hashable]) -> dict[Hashable, int]:
        layers = islice(nx.bfs_layers(H, [node for node in nodes if node in H]), longest)
        return {node: steps for steps, layer in enumerate(layers) for node in layer}

    onward = distances(G, starts)
    reached: Any = G.subgraph(onward)
    back = distances(reached.reverse(copy=False) if G.is_directed() else reached, ends)
    kept = {node for node in back if onward[node] + back[node] < (longest or math.inf)}
    # Do not use `G.subgraph`. Its order of nodes can change between runs, and that would change the
    # width of the frontier.
    H: Graph = nx.DiGraph() if G.is_directed() else nx.Graph()
    H.graph.update(G.graph)
    H.add_nodes_from((node, G.nodes[node]) for node in in_graph_order(G, kept))
    H.add_edges_from([(node, other) for node in H for other in G.adj[node] if other in kept])
    return H


def _plan(G: Graph) -> tuple[Neighbours, list[Hashable]]:
    """Each node's neighbours in either direction, and an order in which to process the nodes.

    A few orders are tried, and the one with the narrowest frontier is chosen.
    """
    near = {node: set(nx.all_neighbors(G, node)) - {node} for node in G}
    orders = [list(G)]
    if grid := grid_of(G):
        orders.append(sorted(G, key=lambda node: grid.cells[node]))
        orders.append(sorted(G, key=lambda node: grid.cells[node][::-1]))
    else:
        undirected = G.to_undirected(as_view=True)
        orders.append(list(nx.utils.cuthill_mckee_ordering(undirected)))
        orders.append(list(nx.dfs_preorder_nodes(undirected)))
    return near, min(orders, key=lambda order: _width(near, order))


def _width(near: Neighbours, order: list[Hashable]) -> int:
    """The most nodes that the frontier holds at once."""
    place = {node: at for at, node in enumerate(order)}
    change = [1] * len(order) + [0]
    for node in order:
        change[max(place[other] for other in (node, *near[node])) + 1] -= 1
    return max(accumulate(change))


def _is_search_faster(
    G: Graph, starts: set[Hashable], width: int, longest: int, clock: Clock
) -> bool:
    """Whether visiting each path is likely to be faster than the frontier method.

    The search costs at most the number of walks of up to `longest` nodes. The frontier method costs
    the number of edges times the number of states, and each node on the frontier multiplies the
    number of states.
    """
    states_in_all = G.number_of_edges() * _STATES_PER_SLOT**width
    walks_from, walks = dict.fromkeys(G, 1), 0
    for _ in range(longest - 1):
        clock.check()
        walks_from = {node: sum(map(walks_from.__getitem__, near)) for node, near in G.adjacency()}
        walks += sum(map(walks_from.__getitem__, starts))
        if walks >= states_in_all:
            return False
    return True


def _count_by_search(
    G: Graph, starts: set[Hashable], ends: set[Hashable], longest: int, clock: Clock
) -> dict[int, int]:
    """Count the paths by searching for one tuple of each length that matches any labels."""
    words = [(...,) * length for length in range(1, longest + 1)]
    counts = count_matches(
        G, words, sources=starts, targets=ends, timeout=clock.remaining, progress=False
    )
    return {len(word): count for word, count in counts.items()}


class _Frontier:
    """The states with their counts, and the counts of the paths that are complete."""

    def __init__(self, near: Neighbours, width: int, longest: int | None, clock: Clock) -> None:
        self._near, self._width, self._longest, self._clock = near, width, longest, clock
        # Choose enough bits for a digit to hold any count. A count is at most the number of first
        # steps, multiplied by the number of ways to continue from each later node.
        onward = sorted((max(len(near[node]) - 1, 1) for node in near), reverse=True)[:longest]
        self._digit = int(sum(map(math.log2, [sum(map(len, near.values())) + 1, *onward]))) + 2
        self._states: dict[State, int] = {(FREE,) * width + (0,): 1}
        self._complete = 0

    def sweep(
        self, G: Graph, order: list[Hashable], starts: set[Hashable], ends: set[Hashable]
    ) -> None:
        """Add the nodes in order, and decide the edges from each node to the earlier nodes."""
        unused, slots = list(range(self._width)), dict[Hashable, int]()
        undecided = {node: len(self._near[node]) for node in order}
        to_come = {FIRST: set(starts), LAST: set(ends)}

        def retire(node: Hashable) -> None:
            role = sum(bit for bit, nodes in to_come.items() if node in nodes)
            for nodes in to_come.values():
                nodes.discard(node)
            needed = sum(bit for bit, nodes in to_come.items() if not nodes)
            unused.append(slots.pop(node))
            self._retire(unused[-1], role, needed, G.is_directed())

        for node in order:
            slots[node] = unused.pop()
            for other in [other for other in slots if other in self._near[node]]:
                for tail, head in [(other, node), (node, other)][: 1 + G.is_directed()]:
                    if G.number_of_edges(tail, head):
                        self._decide_edge(slots[tail], slots[head], G.is_directed())
                undecided[node] -= 1
                undecided[other] -= 1
                if not undecided[other]:
                    retire(other)
            if not undecided[node]:
                retire(node)

    def counts(self) -> dict[int, int]:
        counts, rest = dict[int, int](), self._shortened(self._complete)
        while rest := rest >> self._digit:
            counts[len(counts) + 2] = rest & (1 << self._digit) - 1
        return counts

    def _decide_edge(self, tail: int, head: int, is_directed: bool) -> None:
        """Split each state in two: without the edge between these slots, and with it."""
        # The new table may be twice as large as the old one, and both are in memory at once. Python
        # adds about 150 bytes to each entry.
        size = sum(map(int.bit_length, self._states.values())) // 7
        if 3 * (size + len(self._states) * (150 + 8 * self._width)) > MAX_BYTES:
            raise MemoryError(f"count_paths reached its limit of about 1 GB; {_ADVICE}")
        after = defaultdict(int, self._states)  # Start with the states that do not take the edge.
        for state, counts in self._each_state():
            before, beyond, heads = state[tail], state[head], state[-1]
            if beyond == FULL or before in (FULL, head):
                continue  # Taking the edge would make a fork or a cycle.
            if is_directed:
                if (before != FREE and not heads >> tail & 1) or heads >> head & 1:
                    continue  # The edge would point against the direction of a piece.
                heads = heads & ~(1 << tail) | (beyond == FREE) << head
            counts <<= self._digit
            if self._longest and not (counts := self._shortened(counts)):
                continue
            joined = list(state)
            joined[tail], joined[head], joined[-1] = FULL, FULL, heads
            first, last = tail if before == FREE else before, head if beyond == FREE else beyond
            if first >= 0:
                joined[first] = last
            elif last < 0:
                self._finish(joined, counts, FULL - first, FULL - last)
                continue
            if last >= 0:
                joined[last] = first
            after[tuple(joined)] += counts
        self._states = after

    def _retire(self, slot: int, may_be: int, needed: int, is_directed: bool) -> None:
        """Remove a node from the frontier once all its edges are decided, which frees its slot.

        `may_be` is the node's role. `needed` has the bits of the roles that no later node can take.
        """
        after: dict[State, int] = defaultdict(int)
        for state, counts in self._each_state():
            other_end, left, role = state[slot], list(state), may_be
            left[slot], left[-1] = FREE, state[-1] & ~(1 << slot)
            if not FULL <= other_end <= FREE:  # The node has one edge, so it must end the path.
                if is_directed:
                    role &= LAST if state[-1] >> slot & 1 else FIRST
                if other_end < FULL:
                    self._finish(left, counts, role, FULL - other_end)
                    continue
                if not role or sorted(state)[1] < FULL:
                    # This node may not end the path, or the path already has both of its ends.
                    continue
                left[other_end] = FULL - role
            if needed and reduce(or_, _final_roles(left), 0) & needed != needed:
                continue
            if self._longest:
                pieces = (self._loose_ends(left) + len(_final_roles(left))) // 2
                counts = self._shortened(counts, edges_to_come=max(pieces - 1, 0))
            if counts:
                after[tuple(left)] += counts
        self._states = after

    def _each_state(self) -> Iterator[tuple[State, int]]:
        """The states with their counts. The timeout is checked after every thousand states."""
        items = iter(self._states.items())

        def batch() -> list[tuple[State, int]]:
            self._clock.check()
            return list(islice(items, 1000))

        return chain.from_iterable(iter(batch, []))

    def _shortened(self, counts: int, edges_to_come: int = 0) -> int:
        """Drop the counts of the paths that would be longer than `max_length`."""
        bits = self._digit * max(self._longest - edges_to_come, 0) if self._longest else math.inf
        return counts & (1 << int(bits)) - 1 if counts.bit_length() > bits else counts

    def _finish(self, state: list[int], counts: int, role: int, other_role: int) -> None:
        """Count a piece whose ends are both final. It is a whole path if no other piece exists."""
        if not self._loose_ends(state):
            for start, end in (role, other_role), (other_role, role):
                if start & FIRST and end & LAST:
                    self._complete += counts

    def _loose_ends(self, state: list[int]) -> int:
        return self._width - state.count(FREE) - state.count(FULL)


def _final_roles(state: Sequence[int]) -> list[int]:
    return [FULL - entry for entry in state if entry < FULL]
