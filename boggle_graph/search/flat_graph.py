"""Any board as arrays, with one letter on each vertex."""

from collections.abc import Collection, Hashable
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.uint32]


class FlatGraph(NamedTuple):
    """A directed graph whose simple paths are those of the board.

    Vertex i holds the first letter of the board's node i. A longer tile is a chain of further
    vertices, entered at its first and left from its last.
    """

    offsets: Indices
    """Vertex v leads to `targets[offsets[v]:offsets[v + 1]]`, in the graph's own order."""
    targets: Indices
    letters: Indices
    """Each vertex's code point in the trie's keys."""
    ends_cell: NDArray[np.int32]
    """The node whose tile a vertex ends, or -1. A word can end only on such a vertex."""
    starts: Indices


def flatten(
    cells: list[Hashable],
    keys: list[str],
    neighbours: list[Collection[Hashable]],
    sources: list[Hashable] | None,
) -> FlatGraph:
    """The arrays of a graph, given its nodes with their tiles' keys and their neighbours."""
    index = dict(zip(cells, range(len(cells)), strict=True))
    degrees = np.fromiter(map(len, neighbours), np.int64, len(cells))
    numbers = map(index.__getitem__, chain.from_iterable(neighbours))
    targets = np.fromiter(numbers, np.uint32, int(degrees.sum()))
    if sources is None:
        starts = np.arange(len(cells), dtype=np.uint32)
    else:
        starts = np.array([index[cell] for cell in sources], np.uint32)
    text = "".join(keys)
    if len(text) == len(keys):
        ends_cell = np.arange(len(cells), dtype=np.int32)
        return FlatGraph(_offsets(degrees), targets, code_points(text), ends_cell, starts)

    letters, last, links = [key[0] for key in keys], list(range(len(keys))), []
    for cell, key in enumerate(keys):
        for letter in key[1:]:
            links.append((last[cell], len(letters)))
            last[cell] = len(letters)
            letters.append(letter)
    tails, heads = np.array(links, np.uint32).T
    tails = np.concatenate([np.repeat(last, degrees), tails])
    targets = np.concatenate([targets, heads])[np.argsort(tails, kind="stable")]
    ends_cell = np.full(len(letters), -1, np.int32)
    ends_cell[last] = np.arange(len(cells))
    offsets = _offsets(np.bincount(tails, minlength=len(letters)))
    return FlatGraph(offsets, targets, code_points("".join(letters)), ends_cell, starts)


def with_entrances(graph: FlatGraph, size: int) -> FlatGraph:
    """Add vertices for a search to begin at: they have no letter, and lead to `size` starts."""
    ends = np.append(np.arange(size, len(graph.starts), size), len(graph.starts))
    offsets = np.concatenate([graph.offsets, (len(graph.targets) + ends).astype(np.uint32)])
    return graph._replace(offsets=offsets, targets=np.concatenate([graph.targets, graph.starts]))


def code_points(text: str) -> Indices:
    """The characters of `text` as numbers."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()


def edge_tails(graph: FlatGraph) -> Indices:
    """The vertex that each entry of `targets` is reached from."""
    degrees = np.diff(graph.offsets).astype(np.int64)
    return np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees)


def _offsets(degrees: NDArray[np.int64]) -> Indices:
    return np.concatenate([[0], np.cumsum(degrees)]).astype(np.uint32)
