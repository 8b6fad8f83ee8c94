"""Everything about a query that the kernels read, as arrays."""

from ..query import Query
from .arrays import object_array
from .automaton import FlatTrie, LazyTable, flat_trie
from .graph import flatten, flatten_for_trie


class FlatQuery:
    """A query's graph and automaton as arrays."""

    def __init__(self, query: Query) -> None:
        self.table: FlatTrie | LazyTable
        # Shortest paths are measured in nodes, so they also need one vertex for each tile, and not
        # a chain of vertices with one for each letter.
        if query.automaton or query.shortest:
            self.graph, tiles = flatten(query)
            self.table = LazyTable(query.root, tiles)
        else:
            self.graph, self.table = flatten_for_trie(query), flat_trie(query.trie)
        self.bits = self.table.bits(self.graph.letters)
        self.nodes = object_array(query.cells)
        self.tiles = object_array(query.keys if query.kind == "regex" else [])
