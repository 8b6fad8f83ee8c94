"""Matches as arrays, which is how the kernels give them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..query import Match
from .graph import Numbers


@dataclass(frozen=True)
class MatchArrays:
    """A batch of matches: each one's word number and length, and all their paths concatenated."""

    word: Numbers
    length: Numbers
    path: Numbers
    times: Any = 1
    """Where only the words are counted, the number of matches that each row stands for."""

    @classmethod
    def of_matches(cls, matches: Sequence[Any], node_number: Any) -> "MatchArrays":
        """The arrays for pairs of a word's number and a path."""
        words, paths = zip(*matches, strict=True) if matches else ((), ())
        return cls(
            np.array(words, np.int32),
            np.fromiter(map(len, paths), np.int32, len(paths)),
            np.fromiter(map(node_number.__getitem__, chain.from_iterable(paths)), np.int32),
        )

    def __len__(self) -> int:
        return len(self.word)

    def __getitem__(self, rows: slice) -> "MatchArrays":
        return self.split(np.array(rows.indices(len(self))[:2]))[0]

    def split(self, cuts: NDArray[Any]) -> list["MatchArrays"]:
        """Split the rows into batches. Each runs from one row number in `cuts` to the next."""
        if cuts.tolist() == [0, len(self)]:
            return [self]
        places = np.append(0, self.length.cumsum())[cuts]
        return [
            MatchArrays(self.word[a:b], self.length[a:b], self.path[c:d])
            for (a, b), (c, d) in zip(pairwise(cuts), pairwise(places), strict=True)
        ]

    def where(self, is_kept: NDArray[np.bool_]) -> "MatchArrays":
        """The rows for which `is_kept` is true."""
        path = self.path[is_kept.repeat(self.length)]
        return MatchArrays(self.word[is_kept], self.length[is_kept], path)

    @property
    def start(self) -> Any:
        return np.take(self.path, self.length.cumsum() - self.length)

    @property
    def end(self) -> Any:
        return np.take(self.path, self.length.cumsum() - 1)

    @cached_property
    def steps(self) -> tuple[Numbers, Numbers]:
        """The node at which each step starts, and the node at which it ends, for all the paths."""
        is_step = np.ones(len(self.path), np.bool_)
        is_step[self.length.cumsum() - 1] = False
        return self.path[is_step], self.path[1:][is_step[:-1]]

    def paths(self, nodes: NDArray[np.object_]) -> Iterator[tuple[Any, ...]]:
        """Each path as a tuple of `nodes`."""
        # `zip` is the fastest way to make tuples. It makes tuples of one length only, so use a
        # separate `zip` for each length.
        firsts, by_length = self.length.cumsum() - self.length, {}
        for length in np.flatnonzero(np.bincount(self.length)).tolist():
            places = firsts[self.length == length] + np.arange(length)[:, None]
            by_length[length] = zip(*nodes.take(self.path.take(places)).tolist(), strict=True)
        return map(next, map(by_length.__getitem__, self.length.tolist()))

    def matches(self, words: Sequence[Any], nodes: NDArray[np.object_]) -> Iterator[Match]:
        """The matches as objects."""
        pairs = zip(map(words.__getitem__, self.word.tolist()), self.paths(nodes), strict=True)
        return map(tuple.__new__, repeat(Match), pairs)

    def numbered_by_text(self, tiles: NDArray[np.object_], numbers: Any) -> "MatchArrays":
        """The same paths. Each row's word is the number of the text that its tiles spell."""
        texts = map("".join, self.paths(tiles))
        return replace(self, word=np.fromiter(map(numbers.__getitem__, texts), np.int32))


def object_array(values: Sequence[Any]) -> NDArray[np.object_]:
    """An array with one entry for each value, even if the values are tuples."""
    return np.fromiter(values, object, len(values))
