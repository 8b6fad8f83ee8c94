"""Counting a graph's simple paths without listing them, by frontier-based dynamic programming.

First, two nodes are added. START has an edge to every source, every target has an edge to END, and
END has an edge to START. Each path to be counted is now a cycle through that last edge.

The other edges are decided one at a time: each is on the cycle or not. The edges taken so far form
*pieces* of the cycle. The *frontier* is the set of nodes that have both decided and undecided
edges. The undecided edges touch no node behind the frontier. So if two sets of choices meet the
frontier in the same way, they can be completed in exactly the same ways. Such sets of choices are
merged into one *state*, which has one count.

Each node on the frontier has a numbered *slot*, and a state has an entry for each slot:

    the slot itself   the node has no edge of the cycle yet
    another slot      the node is one end of a piece, and the other end is in that slot
    FULL              the node has two edges of the cycle

The last entry of a state is used for directed graphs. It has a bit for each slot, which is set if a
piece ends by pointing into that slot.

A state has a separate count for each number of edges taken. These counts are stored as the digits
of one big integer. Taking an edge shifts that integer left by one digit.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import accumulate, islice
from operator import itemgetter, ne
from typing import Any

import networkx as nx

from ..board.graph import Graph, check_graph, checked_nodes
from ..board.grid import grid_of
from ..errors import SearchTimeout
from ..runtime.clock import Clock, OutOfTime
from ..validation import check_count
from .api import count_matches

Nodes = set[Hashable]
Edge = tuple[int, int]
State = tuple[int, ...]
States = dict[State, int]
"""Each state, with its counts."""

START, END = -1, -2  # The graph's own nodes are numbered from 0.
FULL = -1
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
        Each key is a length in tiles, and its value is the number of paths of that length. A path
        and its reverse both count, so these are the paths that a search with no pruning enters.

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
    further column takes about ten times as long. On a wide graph with a small `max_length`, the
    paths are visited one by one instead, so the cost is the number of paths.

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
    longest, clock = int(min(max_length or len(G), len(G))), Clock(timeout)
    try:
        if min(len(starts), len(ends)) < len(G):
            G = clock.wait_for(lambda: _between(G, starts, ends, longest))
            starts, ends = starts.intersection(G), ends.intersection(G)
        if not G:
            return {}
        order, width = clock.wait_for(lambda: _narrowest_order(G))
        if longest < len(G) and _is_search_faster(G, starts, width, longest, clock):
            # Search for one tuple of each length. `...` fits any node.
            words = [(...,) * length for length in range(1, longest + 1)]
            counts = count_matches(
                G, words, sources=starts, targets=ends, timeout=clock.remaining, progress=False
            )
            return {len(word): count for word, count in counts.items()}
        edges = clock.wait_for(lambda: _edges_in_order(G, starts, ends, order))
        return _count_cycles(G, edges, width + 2, longest, clock)  # START and END have slots too.
    except (OutOfTime, SearchTimeout):
        raise SearchTimeout(message=f"count_paths timed out; {_ADVICE}") from None


def _between(G: Any, starts: Nodes, ends: Nodes, longest: int) -> Any:
    """The part of the graph that lies on walks of up to `longest` nodes from a start to an end."""

    def distances(H: Any, nodes: Nodes) -> dict[Hashable, int]:
        layers = islice(nx.bfs_layers(H, list(nodes)), longest)
        return {node: steps for steps, layer in enumerate(layers) for node in layer}

    onward = distances(G, starts)
    back = distances(nx.reverse_view(G) if G.is_directed() else G, ends.intersection(onward))
    kept = {node for node in back if onward.get(node, longest) + back[node] < longest}
    # `G.subgraph` would lose the order of the nodes, which may be the best order for the frontier.
    return nx.subgraph_view(G, filter_node=kept.__contains__).copy()


def _narrowest_order(G: Graph) -> tuple[list[Hashable], int]:
    """Try a few orders of the nodes. Return the one with the narrowest frontier, and its width."""

    def width(order: list[Hashable]) -> int:
        """The most nodes that the frontier holds at once."""
        place = {node: at for at, node in enumerate(order)}
        change = [1] * len(order) + [0]
        for node in order:
            change[max(place[other] for other in (node, *nx.all_neighbors(G, node))) + 1] -= 1
        return max(accumulate(change))

    orders: list[Iterable[Hashable]]
    if grid := grid_of(G):
        cells = grid.cells
        orders = [sorted(G, key=cells.__getitem__), sorted(G, key=lambda node: cells[node][::-1])]
    else:
        undirected = G.to_undirected(as_view=True)
        orders = [nx.utils.cuthill_mckee_ordering(undirected), nx.dfs_preorder_nodes(undirected)]
    return min(((order, width(order)) for order in map(list, [G, *orders])), key=itemgetter(1))


def _is_search_faster(G: Graph, starts: Nodes, width: int, longest: int, clock: Clock) -> bool:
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


def _edges_in_order(G: Graph, starts: Nodes, ends: Nodes, order: list[Hashable]) -> list[Edge]:
    """The edges to decide: all those of the last node in `order`, then of the node before it."""
    number = {node: at for at, node in enumerate(order)}
    edges = {(number[u], number[v]) for u, v in G.edges() if u != v}
    edges |= {(START, number[node]) for node in starts} | {(number[node], END) for node in ends}
    return sorted(edges, key=lambda edge: (max(edge), min(edge)), reverse=True)


def _count_cycles(
    G: Graph, edges: list[Edge], width: int, longest: int, clock: Clock
) -> dict[int, int]:
    """The number of paths of each length, up to `longest`. `width` is the number of slots."""
    last_edge = {node: edge for edge in edges for node in edge}
    is_directed, is_limited = G.is_directed(), longest < len(G)

    # Choose enough bits for a digit to hold any count. A count is at most the number of first
    # steps, multiplied by the number of ways to continue from each later node.
    ways = sorted(max(degree - 1, 1) for _, degree in G.degree)[-longest:]
    digit = int(sum(map(math.log2, [2 * len(edges), *ways]))) + 2

    cycles = 0  # The counts of the complete cycles.

    def pieces(state: State) -> int:
        """The number of pieces. Each has two ends, whose entries name other slots."""
        return (sum(map(ne, state, range(width))) - state.count(FULL)) // 2

    def decide(states: States, tail: int, head: int) -> States:
        """Split each state in two: without the edge between these slots, and with it."""
        nonlocal cycles
        after = defaultdict(int, states)
        for state, counts in states.items():
            # Taking the edge would make one piece, with its ends in the slots `first` and `last`.
            first, last, heads = state[tail], state[head], state[-1]
            if first == FULL or last == FULL:
                continue
            clock.check()
            if is_directed:
                if (first != tail and not heads >> tail & 1) or heads >> head & 1:
                    continue  # The edge would point against the direction of a piece.
                heads = heads & ~(1 << tail) | (last == head) << head
            if first != head:
                joined = list(state)
                joined[tail], joined[head], joined[-1] = FULL, FULL, heads
                joined[first], joined[last] = last, first
                after[tuple(joined)] += counts << digit
            elif pieces(state) == 1:
                # The edge closes the only piece, so this cycle has the edge from END to START.
                cycles += counts
        return after

    def retire(states: States, slot: int) -> States:
        """Free the slot of a node whose edges are all decided. No piece may end at that node."""
        after: States = defaultdict(int)
        for state, counts in states.items():
            if state[slot] in (slot, FULL):
                clock.check()
                if is_limited:
                    # Drop the counts of the cycles that would be too long. Each piece needs at
                    # least one more edge.
                    counts &= (1 << digit * max(longest + 2 - pieces(state), 0)) - 1
                if counts:
                    after[(*state[:slot], slot, *state[slot + 1 :])] += counts
        return after

    # At first there is one piece: the edge from END, in slot 1, to START, in slot 0. A node
    # takes an unused slot when its first edge is decided.
    unused = list(range(2, width))
    slots = defaultdict(unused.pop, {START: 0, END: 1})
    states = {(1, 0, *unused, 1): 1}
    for edge in edges:
        # The next table may be twice as large as this one, and both are in memory at once. Python
        # adds about 150 bytes to each entry.
        size = sum(map(int.bit_length, states.values())) // 7 + len(states) * (150 + 8 * width)
        if 3 * size > MAX_BYTES:
            raise MemoryError(f"count_paths reached its limit of about 1 GB; {_ADVICE}")
        states = decide(states, slots[edge[0]], slots[edge[1]])
        for node in edge:
            if last_edge[node] == edge:
                unused.append(slots.pop(node))
                states = retire(states, unused[-1])

    # A cycle was counted without its closing edge, so its digit is the length of its path.
    counts = {}
    for length in range(1, longest + 1):
        cycles >>= digit
        if count := cycles & (1 << digit) - 1:
            counts[length] = count
    return counts
