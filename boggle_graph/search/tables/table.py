"""Every match of a search, held in arrays."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from numbers import Integral
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ...board.grid import Grid
from ...errors import BoardError
from ...messages import counted, excerpt
from ..flat.arrays import MatchArrays, object_array
from ..flat.graph import Numbers, joined_ranges
from ..patterns.items import word_text
from ..query import Match, Word
from ..streams import collector_paused, joined
from . import shapes

_ROWS_AT_A_TIME = 1 << 14
_ROWS_SHOWN = 5


@dataclass(frozen=True, eq=False, repr=False)
class MatchTable(Sequence[Match]):
    """The matches that `match_table` finds, in arrays with a row for each.

    It is a sequence of `Match`, so every function that takes matches takes it. A `Match` is made
    only when it is asked for. `table[rows]` is a smaller table, for a slice, a mask or an array of
    row numbers. Rows are in the order of the boards, and in any order within a board.

    Attributes
    ----------
    board : array of int
        The number of each row's board, counted from 0.
    word : array of int
        Each row's word, as an index into `words`.
    length : array of int
        The number of nodes on each row's path.
    path : array of int
        All the paths end to end, as indices into `nodes`.
    offsets : array of int
        Row ``i`` is ``path[offsets[i]:offsets[i + 1]]``.
    words : list
        The words that were looked for. For a regular expression, the texts that it matched.
    nodes : list
        The graph's nodes in its own order. For several boards, the nodes of all of them.
    """

    board: Numbers
    word: Numbers
    path: Numbers
    offsets: NDArray[np.int64]
    words: list[Word]
    nodes: list[Hashable]
    _grids: Sequence[Grid | None] = (None,)
    _grid_numbers: Numbers | None = None
    """For each board, which of the `_grids` it has, if there are several."""

    @cached_property
    def length(self) -> Numbers:
        return np.diff(self.offsets).astype(np.int32)

    def __len__(self) -> int:
        return len(self.word)

    def __iter__(self) -> Iterator[Match]:
        nodes = object_array(self.nodes)
        return joined(rows.matches(self.words, nodes) for rows in batches(self))

    @overload
    def __getitem__(self, rows: int) -> Match: ...
    @overload
    def __getitem__(self, rows: slice | Sequence[int] | NDArray[Any]) -> "MatchTable": ...
    def __getitem__(self, rows: Any) -> "Match | MatchTable":
        if isinstance(rows, Integral) and not isinstance(rows, bool):
            word, row = self.words[self.word[rows]], int(rows) % len(self)
            path = self.path[self.offsets[row] : self.offsets[row + 1]].tolist()
            return Match(word, tuple(map(self.nodes.__getitem__, path)))
        if not isinstance(rows, slice):
            given, rows = rows, np.asarray(rows, None if np.size(rows) else np.intp)
            if rows.ndim != 1 or rows.dtype.kind not in "biu":
                raise TypeError(
                    "a table takes a row's number, a slice, a mask or an array of row numbers, "
                    f"not {excerpt(given)}; its columns are attributes, such as table.length"
                )
        firsts = self.offsets[:-1][rows]
        lengths = self.offsets[1:][rows] - firsts
        path, offsets = self.path[joined_ranges(firsts, lengths)], np.append(0, lengths.cumsum())
        return replace(
            self, board=self.board[rows], word=self.word[rows], path=path, offsets=offsets
        )

    def __repr__(self) -> str:
        words, boards = (
            int(np.count_nonzero(np.bincount(column))) for column in (self.word, self.board)
        )
        head = f"MatchTable: {counted(len(self), 'match', 'matches')} of {counted(words, 'word')}"
        lines = [head + f" on {counted(boards, 'board')}" * (boards > 1)]
        for row in range(min(len(self), _ROWS_SHOWN)):
            word, path = self[row]
            board = f"board {self.board[row]}  " * (boards > 1)
            lines.append(f"  {board}{excerpt(word)}  {excerpt(path, 70)}")
        return "\n".join(lines + ["  ..."] * (len(self) > _ROWS_SHOWN))

    def directions(self) -> NDArray[np.int16]:
        """The direction of each step, in degrees counterclockwise from east.

        The angles are multiples of 45 on a square grid, and of 60 on a hex grid. On a torus, a step
        that wraps around points toward the edge that it leaves by. A path of n nodes has n - 1
        steps, so the steps of row ``i`` are from ``offsets[i] - i`` up to
        ``offsets[i + 1] - i - 1``.

        Raises
        ------
        BoardError
            If a board is not a grid. `turns` and `crossings` raise it too.
        """
        return self._measure(shapes.directions, np.int16, per_step=True)

    def turns(self) -> Numbers:
        """For each row, the number of times that its path changes direction."""
        return self._measure(shapes.turns, np.int32)

    def crossings(self) -> Numbers:
        """For each row, the number of pairs of its steps that are the two diagonals of a square."""
        return self._measure(shapes.crossings, np.int32)

    def to_pandas(self) -> Any:
        """A DataFrame with the columns board, word, length, start, end and path.

        Words and nodes are the objects themselves. Each path is a tuple of nodes. Making the tuples
        takes most of the time and memory; `to_arrow` makes none.
        """
        import pandas as pd

        def named(numbers: Numbers, values: list[Any]) -> Any:
            codes, used = in_use(numbers, values)
            index = pd.Index(used, tupleize_cols=False)
            # Words are categories, so that rows can be grouped even by patterns, which have no
            # order. Nodes are not, because pandas could then not compare `start` with `end`.
            return pd.Categorical.from_codes(codes, index) if values is self.words else index[codes]

        nodes = object_array(self.nodes)
        with collector_paused():
            tuples = chain.from_iterable(rows.paths(nodes) for rows in batches(self))
            path = pd.Series(np.fromiter(tuples, object, len(self)), dtype=object, copy=False)
        return pd.DataFrame(self._columns(named) | {"path": path})

    def to_arrow(self) -> Any:
        """A pyarrow Table with the same columns, which shares the memory of the paths.

        Words and nodes are dictionary-encoded. A tuple of labels is written as a legend writes it.
        Nodes stay as they are if all are strings or all are integers. Otherwise each is its `repr`,
        such as "(0, 1)".
        """
        import pyarrow as pa

        names = pa.array(node_names(self.nodes), None if self.nodes else pa.string())

        is_text = all(isinstance(word, str) for word in self.words[:1])

        def encoded(numbers: Numbers, values: list[Any]) -> Any:
            if values is self.nodes:
                return pa.DictionaryArray.from_arrays(numbers, names, safe=False)
            codes, used = in_use(numbers, values if is_text else _distinct_texts(values))
            return pa.DictionaryArray.from_arrays(codes, pa.array(used, pa.string()))

        path = pa.LargeListArray.from_arrays(self.offsets, encoded(self.path, self.nodes))
        return pa.table(self._columns(encoded) | {"path": path})

    def _columns(self, named: Callable[[Numbers, list[Any]], Any]) -> dict[str, Any]:
        return {
            "board": self.board,
            "word": named(self.word, self.words),
            "length": self.length,
            "start": named(self.path.take(self.offsets[:-1]), self.nodes),
            "end": named(self.path.take(self.offsets[1:] - 1), self.nodes),
        }

    def _measure(self, measure: shapes.Measure, dtype: Any, per_step: bool = False) -> NDArray[Any]:
        """Apply a function from `shapes` to all the rows, one grid at a time.

        The result has an entry for each row, or with `per_step` an entry for each step.
        """
        if self._grid_numbers is None:
            steps = shapes.Steps(_checked(self._grids[0]), self.nodes)
            parts = (measure(steps, rows) for rows in batches(self))
            return np.concatenate([np.zeros(0, dtype), *parts], dtype=dtype)
        numbers = self._grid_numbers[self.board]
        entries = numbers.repeat(self.length - 1) if per_step else numbers
        result = np.zeros(len(entries), dtype)
        for number in np.unique(numbers).tolist():
            rows = replace(
                self[numbers == number], _grids=[self._grids[number]], _grid_numbers=None
            )
            result[entries == number] = rows._measure(measure, dtype)
        return result


def small_table(rows: MatchArrays, words: list[Word], nodes: list[Hashable]) -> MatchTable:
    """Some rows of one board, as a table that does not know the board's grid."""
    offsets, board = np.append(0, rows.length.cumsum()), np.zeros(len(rows), np.int32)
    return MatchTable(board, rows.word, rows.path, offsets, words, nodes)


def batches(table: MatchTable, size: int = _ROWS_AT_A_TIME) -> Iterator[MatchArrays]:
    """A table's rows, in batches of `size`."""
    for first in range(0, len(table), size):
        offsets = table.offsets[first : first + size + 1]
        path = table.path[offsets[0] : offsets[-1]]
        yield MatchArrays(table.word[first : first + size], np.diff(offsets).astype(np.int32), path)


def node_names(nodes: list[Hashable]) -> list[Any]:
    """The nodes as values of one type that a file or a database can hold."""
    kinds = set(map(type, nodes))
    is_small = kinds == {int} and max(map(abs, nodes)) < 2**63  # type: ignore[arg-type]
    return nodes if kinds == {str} or is_small else list(map(repr, nodes))


def _distinct_texts(words: list[Word]) -> list[str]:
    """Each tuple as text. If several tuples have the same text, each gets its number too."""
    texts = list(map(word_text, words))
    times = Counter(texts)
    return [f"{text} #{n}" if times[text] > 1 else text for n, text in enumerate(texts)]


def in_use(numbers: Numbers, values: list[Any]) -> tuple[Numbers, list[Any]]:
    """Drop the values that no number refers to. Return the new numbers and the other values."""
    is_used = np.zeros(len(values), np.bool_)
    is_used[numbers] = True
    used, new_numbers = np.flatnonzero(is_used), np.empty(len(values), np.int32)
    new_numbers[used] = np.arange(len(used))
    return new_numbers.take(numbers), list(map(values.__getitem__, used.tolist()))


def _checked(grid: Grid | None) -> Grid:
    if grid is None:
        raise BoardError(
            "directions, turns and crossings need a grid, but this graph's nodes do not each have "
            "a 'row' and 'col' of their own"
        )
    return grid
