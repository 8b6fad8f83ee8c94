"""Adding up counts whose keys are the numbers of words and nodes."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..flat.arrays import MatchArrays, object_array
from ..streams import collector_paused

_DENSE_KEYS = 1 << 22
_FEW_KEYS = 1 << 20


class Tally:
    """Counts by "word", "ends", "start", "end", "node" or "edge", on a graph with `nodes` nodes.

    The parts of a key are packed into one number. A small key is an index into an array of counts.
    Other keys are kept in lists, which are sorted and merged whenever they have grown to four times
    their size.
    """

    def __init__(self, by: str, nodes: int) -> None:
        self._by = by
        most_words = min(2**31, (2**63 - 1) // max(nodes, 1) ** 2)
        shapes = {"word": [2**31], "ends": [most_words, nodes, nodes], "edge": [nodes, nodes]}
        self._shape = shapes.get(by, [nodes])
        self._dense = np.zeros(0, np.int64)
        self._keys: list[NDArray[Any]] = [np.zeros(0, np.int64)]
        self._counts: list[NDArray[Any]] = [np.zeros(0, np.int64)]

    def add_batch(self, batch: MatchArrays, once_a_path: bool = False) -> None:
        """Count matches. With `once_a_path`, a node or step counts only once in each path."""
        keys: NDArray[Any]
        if self._by == "ends":
            keys = np.ravel_multi_index((batch.word, batch.start, batch.end), self._shape)
        elif self._by == "edge":
            keys = np.ravel_multi_index(batch.steps, self._shape)
        else:
            keys = batch.path if self._by == "node" else getattr(batch, self._by)
        if once_a_path and self._by in ("node", "edge"):
            keys_per_row, most = batch.length - (self._by == "edge"), math.prod(self._shape)
            rows = np.arange(len(batch), dtype=np.int64).repeat(keys_per_row)
            pairs = np.sort(rows * most + keys)
            keys = pairs[np.diff(pairs, prepend=-1) != 0] % most
        if (size := int(keys.max(initial=0)) + 1) > _DENSE_KEYS and self._by != "word":
            self._keep(*np.unique(keys, return_counts=True))
            return
        if size > len(self._dense):
            self._dense = np.pad(self._dense, (0, size))
        np.add.at(self._dense, keys, batch.times)

    def add(self, parts: Any, counts: Any) -> None:
        """Add counts, given an array for each part of their keys."""
        self._keep(np.ravel_multi_index(parts, self._shape), counts)

    def counter(self, words: Sequence[Any], nodes: Sequence[Any]) -> Counter[Any]:
        """The counts, sorted by key, with the words and the nodes themselves in the keys."""
        seen = np.flatnonzero(self._dense)
        self._keep(seen, self._dense[seen])
        self._merge()
        (first, *others), counts = np.unravel_index(self._keys[0], self._shape), self._counts[0]
        names = words if self._by in ("word", "ends") else nodes
        columns = [map(names.__getitem__, first.tolist())]
        columns += [object_array(nodes).take(part).tolist() for part in others]
        keys = zip(*columns, strict=True) if others else columns[0]
        with collector_paused():
            return Counter(dict(zip(keys, counts.tolist(), strict=True)))

    def _keep(self, keys: NDArray[Any], counts: NDArray[Any]) -> None:
        self._keys.append(keys)
        self._counts.append(counts)
        if sum(map(len, self._keys)) > 4 * max(len(self._keys[0]), _FEW_KEYS):
            self._merge()

    def _merge(self) -> None:
        keys, counts = np.concatenate(self._keys), np.concatenate(self._counts)
        if counts.dtype != object and counts.sum(dtype=float) > 2**62:
            counts = counts.astype(object)
        order = np.argsort(keys)
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        self._keys, self._counts = [keys[order[firsts]]], [np.add.reduceat(counts[order], firsts)]
