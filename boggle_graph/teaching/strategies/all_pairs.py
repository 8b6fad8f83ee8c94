"""Ask networkx for the simple paths between every pair of nodes, and keep the words."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

import networkx as nx

from ...search.query import Query
from ..step import Step
from .metered import metered_graph
from .word_set import WordSet


def all_pairs(query: Query, max_walked: int | None = None) -> Iterator[Step]:
    """Generate and filter. Raises `WalkedTooFar` once networkx has walked `max_walked` paths."""
    words = WordSet(query.trie)
    if not words.longest:
        return
    G = metered_graph(query.adj, max_walked)
    for source in query.starts:
        for target in query.cells:
            yield Step("pair", (source, target), "")
            paths: Iterable[Sequence[Hashable]]
            if source == target:
                paths = [[source]]  # One-tile words need their own case.
            else:
                paths = nx.all_simple_paths(G, source, [target], cutoff=words.longest - 1)
            for path in map(tuple, paths):
                text = "".join(query.tiles[cell] for cell in path)
                yield Step("enter", path, text)
                for word in words.spelled_by(text):
                    yield Step("match", path, word)
