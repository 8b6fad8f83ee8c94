"""The matches with the fewest nodes, for each start, word and end.

In every mode, a path is at least as long as the shortest walk between its ends. The first round
looks for paths of exactly that length. In the mode "walk", this finds everything. Each later round
allows one more node, for the pairs of ends that have no match yet.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import networkx as nx
import numpy as np

from ..engine import Run
from ..query import NO_LIMIT
from .arrays import MatchArrays
from .graph import FlatGraph, edge_tails, with_edges
from .product import BY_START, Product, products, pruned

_ROUNDS_BEFORE_CUTTING = 3


@dataclass
class Shortest:
    """The shortest matches of a search, in batches. `batches_on` searches one graph."""

    run: Run
    batches_on: Callable[[FlatGraph], Iterator[MatchArrays]]

    def __iter__(self) -> Iterator[MatchArrays]:
        # Distances are measured from each start or to each end, so choose the side with fewer.
        query = self.run.query
        if query.target_set and len(query.target_set) * len(query.spellings) < len(query.starts):
            for product in products(self.run):
                yield from self._to_each_end(product)
        else:
            for product in products(self.run, BY_START):
                yield from self._rounds(product)

    def _rounds(self, product: Product) -> Iterator[MatchArrays]:
        goals, keys, lengths = product.goals()
        for number in count():
            if not len(goals):
                return
            if number == _ROUNDS_BEFORE_CUTTING:
                product.graph = self._without_ways_back(product, np.unique(product.groups[goals]))
            may_end = np.zeros_like(product.graph.may_end)
            may_end[goals] = lengths
            is_open = (lengths < product.graph.may_end[goals]) & (self.run.query.mode != "walk")
            found, self.run.was_cut = [keys[:0]], False
            for batch in self.batches_on(pruned(self.run, product, may_end)):
                if is_open.any():
                    found.append(np.unique(product.key(batch.word, batch.start, batch.end)))
                yield batch
            is_wanted = np.frombuffer(self.run.wanted, np.bool_)[product.words[goals]]
            # If the length limit never stopped the search, it has seen every path, and no further
            # round is needed.
            is_open &= ~np.isin(keys, np.concatenate(found)) & is_wanted & self.run.was_cut
            goals, keys, lengths = goals[is_open], keys[is_open], lengths[is_open] + 1

    def _to_each_end(self, product: Product) -> Iterator[MatchArrays]:
        """Find the shortest matches for one word and one end at a time.

        The first round runs for all the starts at once, and uses only the edges that lead nearer to
        the end. Each start that gets no match then has its own rounds.
        """
        goals, keys, _ = product.goals()
        tails, heads = edge_tails(product.graph.offsets), product.graph.targets
        board = self.run.flat.graph
        first = board.entrance[0]
        for key in np.unique(keys).tolist():
            ends, may_end = goals[keys == key], np.zeros_like(product.graph.may_end)
            word, end = product.words[ends[0]], product.graph.ends_cell[ends[0]]
            self.run.clock.check()
            if not self.run.wanted[word]:
                continue
            may_end[ends] = NO_LIMIT
            graph = pruned(self.run, product, may_end)
            steps_left = NO_LIMIT - graph.latest.astype(np.int64)
            is_nearer = steps_left[heads] == steps_left[tails] - 1
            is_near_enough = steps_left[heads] < self.run.query.most_nodes
            graph = with_edges(graph, np.where(tails == 0, is_near_enough, is_nearer))
            is_open = np.zeros(len(board.may_end), np.bool_)
            is_open[graph.origins[graph.targets[: graph.entrance[1]]]] = True
            for batch in self.batches_on(graph):
                is_open[batch.start] = False
                yield batch
            for at in first + np.flatnonzero(is_open[board.targets[first:]]):
                if self.run.wanted[word]:
                    [own] = products(self.run, BY_START, range(int(at), int(at) + 1))
                    own.graph.may_end[(own.words != word) | (own.graph.ends_cell != end)] = 0
                    yield from self._rounds(own)

    def _without_ways_back(self, product: Product, starts: Any) -> FlatGraph:
        """Drop the steps from these starts that only a walk could take.

        Without this, a search for an end that no path can reach would try every path in the graph.
        A simple path never steps to a node that it must have passed on its way. A trail never
        returns over a bridge, which is an edge that is the only way to a part of the graph.
        """
        graph, query = product.graph, self.run.query
        tails = edge_tails(graph.offsets)
        is_kept, owners = np.ones(len(tails), np.bool_), np.where(tails, product.groups[tails], -1)
        for start in starts.tolist():
            self.run.clock.check()
            own = np.flatnonzero(owners == start)
            ends = (graph.origins[vertices[own]].tolist() for vertices in (tails, graph.targets))
            steps = list(zip(*ends, strict=True))
            H: Any = nx.DiGraph(steps)
            H.add_node(start)
            # For each node, this has the last other node that every path to it passes.
            before = nx.immediate_dominators(H, start) | {start: -1}
            if not query.may_revisit:
                distance = nx.single_source_shortest_path_length(H, start)
                for at, (tail, head) in zip(own.tolist(), steps, strict=True):
                    self.run.clock.check()
                    # Go back through the nodes that every path to `tail` passes.
                    passed = tail
                    while distance[passed] > distance[head]:
                        passed = before[passed]
                    is_kept[at] = passed != head
            elif query.rule and not query.rule.is_directed:
                back = {(v, u) if before[v] == u else (u, v) for u, v in nx.bridges(nx.Graph(H))}
                is_kept[own] = [step not in back for step in steps]
        return with_edges(graph, is_kept)
