"""The compiled engine: the same search over arrays. Only the modules in here need numba."""

from ..query import Query


def can_take(query: Query) -> bool:
    """Whether the kernels can answer a query. `depth_first` answers all the others."""
    fits = len(query.adj.neighbours) + len(query.cells) < 2**31  # Edges have 32-bit numbers.
    return fits and query.kind != "pattern"
