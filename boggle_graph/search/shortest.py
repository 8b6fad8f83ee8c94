"""The matches of the fewest nodes, for each start, word and end.

The shortest walk between two ends has a length that no path of any mode can beat. A first round
looks for paths of just that length, which settles everything for walks. Each further round allows
one node more, for the ends that have no match yet.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import MatchArrays
from .engine import Run
from .flat_graph import FlatGraph, edge_tails
from .kernel_engine import FlatQuery, KernelEngine
from .product import Product, pair_keys, products, pruned, with_edges
from .query import NO_LIMIT


@dataclass
class Shortest:
    """`batches_of` runs an engine to its end."""

    run: Run
    flat: FlatQuery
    batches_of: Callable[[KernelEngine], Iterator[MatchArrays]]

    def __iter__(self) -> Iterator[MatchArrays]:
        # Lengths are measured from one node at a time, so begin on the side that has fewer.
        query = self.run.query
        if query.target_set and len(query.target_set) * len(query.spellings) < len(query.starts):
            for product in products(self.run, self.flat):
                yield from self._to_each_end(product)
        else:
            for product in products(self.run, self.flat, one_each=range(len(query.starts))):
                yield from self._from_one_start(product)

    def _from_one_start(self, product: Product, only: int | None = None) -> Iterator[MatchArrays]:
        """The rounds for all the pairs of a word and an end, or for the one with the key `only`."""
        goals, keys, lengths = product.pairs()
        is_open = np.ones(len(keys), np.bool_) if only is None else keys == only
        while is_open.any():
            goals, keys, lengths = goals[is_open], keys[is_open], lengths[is_open]
            may_end = np.zeros_like(product.graph.may_end)
            may_end[goals] = lengths
            engine = self._engine(pruned(self.run, product, may_end), product)
            is_open = (lengths < product.graph.may_end[goals]) & (self.run.query.mode != "walk")
            for batch in self.batches_of(engine):
                if is_open.any():
                    is_open &= ~np.isin(keys, pair_keys(batch.word, batch.end))
                yield batch
            # If no limit held the search back, it has seen every path that there is.
            is_open &= (
                engine.was_cut & np.frombuffer(self.run.wanted, np.bool_)[product.words[goals]]
            )
            lengths += 1

    def _to_each_end(self, product: Product) -> Iterator[MatchArrays]:
        """The first round for all the starts at once, on the edges that lead nearer to one end."""
        goals, keys, _ = product.pairs()
        tails, heads = edge_tails(product.graph.offsets), product.graph.targets
        all_starts = self.flat.graph.targets[self.flat.graph.entrance[0] :]
        for key in np.unique(keys).tolist():
            may_end = np.zeros_like(product.graph.may_end)
            may_end[goals[keys == key]] = NO_LIMIT
            graph = pruned(self.run, product, may_end)
            steps_left = NO_LIMIT - graph.latest.astype(np.int64)
            is_nearer = steps_left[heads] == steps_left[tails] - 1
            is_near_enough = steps_left[heads] < self.run.query.most_nodes
            graph = with_edges(graph, np.where(tails == 0, is_near_enough, is_nearer))
            is_open = np.zeros(len(self.flat.graph.may_end), np.bool_)
            is_open[graph.origins[graph.targets[: graph.entrance[1]]]] = True
            for batch in self.batches_of(self._engine(graph, product)):
                is_open[batch.start] = False
                yield batch
            left = np.flatnonzero(is_open[all_starts]).tolist()
            for own in products(self.run, self.flat, one_each=left):
                if not self.run.wanted[key >> 32]:
                    break
                yield from self._from_one_start(own, key)

    def _engine(self, graph: FlatGraph, product: Product) -> KernelEngine:
        options = {"in_order": True, "keeps_paths": True}
        return KernelEngine(self.run, self.flat, graph, **options, shares=product.shares)
