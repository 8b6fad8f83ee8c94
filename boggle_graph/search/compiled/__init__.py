"""The compiled engine: the same search over arrays."""

from ..query import Query
from ..shortcuts import COMPILED_ENGINE


def can_take(query: Query) -> bool:
    """Whether the kernels can answer a query. `depth_first` answers all the others."""
    if not COMPILED_ENGINE.can_take(query):
        return False
    return len(query.adj.neighbours) + len(query.cells) < 2**31  # Edges have 32-bit numbers.
