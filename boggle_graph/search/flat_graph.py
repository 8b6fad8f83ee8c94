"""Any board as arrays, with one letter on each vertex."""

from collections.abc import Iterable, Sequence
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
    """The node whose tile a vertex ends, or -1."""
    starts: Indices
    may_end: NDArray[np.bool_]
    """Whether a match may end on a vertex: it ends the tile of a target."""


def flatten(
    keys: list[str],
    bounds: Sequence[int],
    neighbours: Iterable[int],
    sources: Iterable[int] | None,
    ends: Iterable[int] | None,
) -> FlatGraph:
    """The arrays of a graph whose node i has the neighbours from `bounds[i]` to `bounds[i + 1]`."""
    offsets, targets = np.array(bounds, np.uint32), np.fromiter(neighbours, np.uint32, bounds[-1])
    cells = np.arange(len(keys), dtype=np.int32)
    starts = cells.astype(np.uint32) if sources is None else np.fromiter(sources, np.uint32)
    is_end = np.full(len(keys), ends is None)
    is_end[list(ends or ())] = True
    text = "".join(keys)
    if len(text) == len(keys):
        return FlatGraph(offsets, targets, code_points(text), cells, starts, is_end)

    letters, last, links = [key[0] for key in keys], list(range(len(keys))), []
    for cell, key in enumerate(keys):
        for letter in key[1:]:
            links.append((last[cell], len(letters)))
            last[cell] = len(letters)
            letters.append(letter)
    tails, heads = np.array(links, np.intp).T
    degrees = np.diff(offsets).astype(np.intp)
    tails = np.concatenate([np.repeat(np.array(last, np.intp), degrees), tails])
    targets = np.concatenate([targets, heads.astype(np.uint32)])[np.argsort(tails, kind="stable")]
    offsets = np.bincount(tails + 1, minlength=len(letters) + 1).cumsum().astype(np.uint32)
    ends_cell = np.full(len(letters), -1, np.int32)
    ends_cell[last] = cells
    may_end = is_end[ends_cell] & (ends_cell >= 0)
    return FlatGraph(offsets, targets, code_points("".join(letters)), ends_cell, starts, may_end)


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
    degrees = np.diff(graph.offsets).astype(np.intp)
    return np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees)
