"""Collecting a search's batches into a `MatchTable`, without running out of memory."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...board.grid import grid_of
from ..driver import Search
from ..flat.arrays import MatchArrays
from ..query import Query
from .table import MatchTable, small_table

_STARTS_UNDER_WAY = 1000  # The kernels work on about this many starts at once.


def whole_table(query: Query) -> MatchTable:
    """All the matches on one board. The table shares its list of words with the query."""
    search = Search(query)

    def measure(most_bytes: float) -> float:
        """Measure the table by searching again without storing rows. Stop above `most_bytes`."""
        query.timeout, query.progress = search.run.clock.remaining, False
        size, again = 0, Search(query)
        for batch in map(again.as_arrays, again.batches(in_order=False)):
            if (size := size + bytes_for(batch)) > most_bytes:
                break
        return size

    columns = TableColumns(MemoryLimit(measure))
    for batch in search.batches(in_order=False):
        share_done = max(search.run.share - _STARTS_UNDER_WAY / len(query.starts), 0)
        columns.add(search.as_arrays(batch), share_done)
    word, path, offsets = columns.finished()
    nodes = list(query.G)
    # The search may have read only the nodes that the sources can reach. Convert its node numbers
    # to those of the whole graph.
    if query.cells != nodes:
        number = dict(zip(nodes, range(len(nodes)), strict=True))
        path = np.fromiter(map(number.__getitem__, query.cells), np.int32).take(path)
    board = np.zeros(len(word), np.int32)
    return MatchTable(board, word, path, offsets, search.words, nodes, [grid_of(query.G)])


def tables_in_turn(query: Query, *, in_order: bool) -> Iterator[MatchTable]:
    """The matches on one board, as small tables. Each is valid only until the next is made."""
    search = Search(query)
    for batch in map(search.as_arrays, search.batches(in_order=in_order)):
        yield small_table(batch, search.words, query.cells)


class MemoryLimit:
    """Raises MemoryError early if a table is going to need more memory than is free.

    The final size is estimated from the rows so far. If the estimate is too large,
    `measure(most_bytes)` is called. It returns the true size, or any number above `most_bytes` if
    the table does not fit. Without `measure`, the estimate is trusted.
    """

    def __init__(self, measure: Callable[[float], float] | None = None) -> None:
        self._measure, self._is_known_to_fit = measure, False
        self.size, self.most_bytes = 0, math.inf

    def add(self, batch: MatchArrays, share: float) -> None:
        """Count the size of more rows. `share` is about the fraction of the search that is done."""
        self.size += bytes_for(batch)
        if self.size > 2**25 and self.most_bytes == math.inf:
            self.most_bytes = 0.8 * free_memory()
        if self.size <= max(share, 1 / 16) * self.most_bytes:
            return
        if self._measure and not self._is_known_to_fit:
            self._is_known_to_fit = self._measure(self.most_bytes) <= self.most_bytes
        if not self._is_known_to_fit:
            raise MemoryError(
                f"the table would need more than the {self.most_bytes / 1e9:.1f} GB of memory that "
                "is available; use count_matches, which stores no paths, or `boggle-graph solve -o "
                "FILE.parquet`, which writes them to a file as they are found"
            )


class TableColumns:
    """The arrays of a table while it grows."""

    def __init__(self, limit: MemoryLimit) -> None:
        self._limit = limit
        self._word, self._path = _Column(np.empty(0, np.int32)), _Column(np.empty(0, np.int32))
        self._offsets = _Column(np.zeros(1, np.int64))

    def add(self, batch: MatchArrays, share: float) -> None:
        """Append some rows. `share` is about the fraction of the search that is done."""
        self._limit.add(batch, share)
        # Memory that is never written costs nothing, so allocate enough for the expected final
        # size.
        most_growth = max(self._limit.most_bytes / (self._limit.size + 1), 1)
        growth = min(max(1.25 / max(share, 0.05), 2), most_growth)
        self._offsets.extend(self._path.size + batch.length.cumsum(dtype=np.int64), growth)
        self._word.extend(batch.word, growth)
        self._path.extend(batch.path, growth)

    def finished(self) -> tuple[Any, Any, Any]:
        """The arrays `word`, `path` and `offsets`."""
        return self._word.finished(), self._path.finished(), self._offsets.finished()


class _Column:
    """An array with room to grow. Only its first `size` entries are in use."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._array, self.size = array, len(array)

    def extend(self, values: NDArray[Any], growth: float) -> None:
        old, first = self._array, self.size
        self.size += len(values)
        if self.size > len(old):
            self._array = np.empty(int(growth * self.size), old.dtype)
            self._array[:first] = old[:first]
        self._array[first : self.size] = values

    def finished(self) -> NDArray[Any]:
        self._array.resize(self.size, refcheck=False)
        return self._array


def bytes_for(batch: MatchArrays) -> int:
    """What some rows add to the size of a table."""
    return 16 * len(batch) + 4 * len(batch.path)


def free_memory() -> float:
    import psutil

    return float(psutil.virtual_memory().available)
