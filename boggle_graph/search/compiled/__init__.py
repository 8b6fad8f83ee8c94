"""The compiled engine: the same search over arrays. Only these modules need numba."""
