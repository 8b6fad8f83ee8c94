"""A query's graph as arrays, with a letter on each edge. This is what the kernels search."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..numbering import Numbering
from ..query import NO_LIMIT, Query

Indices = NDArray[np.uint32]
Numbers = NDArray[np.int32]

NO_INDICES, NO_NUMBERS = np.zeros(0, np.uint32), np.zeros(0, np.int32)


class FlatGraph(NamedTuple):
    """A directed graph whose paths are those of the board.

    Vertex i stands for the board's node i. A tile of several letters, such as Qu, becomes a chain
    with an extra vertex for each letter after the first. A path enters the chain at its first
    vertex and leaves from its last. When the words are tuples, a step may fit several letters, and
    then has one edge for each of them.

    The *entrance* is a range of edges that come from no vertex, and lead to the starts.
    """

    offsets: Indices
    """The edges from vertex v are those from `offsets[v]` up to `offsets[v + 1]`."""
    targets: Indices
    letters: Indices
    """The letter that each edge reads."""
    tags: Numbers
    """Each edge's tag, if the mode has a `StepRule`."""
    ends_cell: Numbers
    """For each vertex, the board's node if the vertex is the last letter of its tile, or else -1.
    """
    may_end: Numbers
    """For each vertex, the most nodes in a match that ends there. It is 0 if none may end there."""
    entrance: tuple[int, int]
    # Only a product graph (see product.py) has the three fields below. It does not use `letters`.
    origins: Indices = NO_INDICES
    """The board's vertex that each vertex stands for."""
    states: Indices = NO_INDICES
    latest: Numbers = NO_NUMBERS
    """For each vertex, the most nodes that a path may have there and still become a match."""


def flatten(query: Query) -> tuple[FlatGraph, list[Any]]:
    """The arrays of a query's graph, and its distinct tiles. A letter is the number of a tile."""
    adj, cells = query.adj, np.arange(len(query.cells), dtype=np.int32)
    starts = cells.view(np.uint32) if query.sources is None else _numbered(query.starts, adj.number)
    offsets = np.array(adj.offsets, np.uint32)
    targets = np.concatenate([np.asarray(adj.neighbours, np.uint32), starts])
    may_end = np.full(len(cells), NO_LIMIT if query.target_set is None else 0, np.int32)
    may_end[_numbered([n for n in query.target_set or () if n in adj.number], adj.number)] = (
        NO_LIMIT
    )
    tags = NO_NUMBERS
    if query.rule:
        tags = query.rule.tags(query.cells, edge_tails(offsets), targets[: offsets[-1]])
        tags = np.pad(tags, (0, len(starts))).astype(np.int32)

    tiles = Numbering()
    read = _numbered(query.keys, tiles)[targets]
    if adj.steps:
        edges, nodes = Numbering(), Numbering()
        heads = _numbered(adj.steps.nodes, nodes).take(targets[: offsets[-1]]).astype(np.int64)
        pairs = heads * len(adj.neighbours) + _numbered(adj.edge_labels, edges)
        distinct = np.unique(pairs)
        kinds = (divmod(pair, len(adj.neighbours)) for pair in distinct.tolist())
        made = [adj.steps.tile(edges.in_order[e], nodes.in_order[n]) for n, e in kinds]
        read[: offsets[-1]] = _numbered(made, tiles).take(np.searchsorted(distinct, pairs))
    entrance = int(offsets[-1]), len(targets)
    return FlatGraph(offsets, targets, read, tags, cells, may_end, entrance), tiles.in_order


def flatten_for_trie(query: Query) -> FlatGraph:
    """The arrays of a query's graph, in which a letter is a character of the trie's keys."""
    graph, tiles = flatten(query)
    # Replace an empty tile with a letter that is in no tuple's key.
    tiles = [tile or "\0" for tile in tiles]
    if max(map(len, tiles)) > 1 and query.kind == "tuples":
        return _with_an_edge_for_each_letter(graph, tiles)
    first_letters = code_points("".join(tile[0] for tile in tiles))
    graph = graph._replace(letters=first_letters[graph.letters])
    return _with_chains(graph, query.keys) if max(map(len, tiles)) > 1 else graph


def code_points(text: str) -> Indices:
    """The characters of `text` as numbers."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()


def edge_tails(offsets: Indices) -> Indices:
    """The vertex that each edge comes from. The entrance's edges are left out."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.uint32), np.diff(offsets).astype(np.intp))


def with_edges(graph: FlatGraph, copies: NDArray[Any]) -> FlatGraph:
    """A graph with so many copies of each edge. A mask keeps only some of the edges.

    The `letters` are not changed, because a product has none.
    """
    before = np.append(np.uint32(0), copies.cumsum(dtype=np.uint32))
    first, stop = graph.entrance
    return graph._replace(
        offsets=before[graph.offsets],
        targets=graph.targets.repeat(copies),
        tags=graph.tags.repeat(copies[: len(graph.tags)]),
        entrance=(int(before[first]), int(before[stop])),
    )


def joined_ranges(firsts: NDArray[Any], sizes: NDArray[Any]) -> Any:
    """The numbers in each `range(first, first + size)`, one range after another.

    >>> joined_ranges(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    sizes = sizes.astype(np.intp)
    shifts = firsts.astype(np.intp) + sizes - sizes.cumsum()
    return np.repeat(shifts, sizes) + np.arange(sizes.sum())


def _numbered(values: Sequence[Any], numbers: dict[Any, int]) -> Indices:
    return np.fromiter(map(numbers.__getitem__, values), np.uint32, len(values))


def _with_an_edge_for_each_letter(graph: FlatGraph, tiles: list[str]) -> FlatGraph:
    """Replace each edge with one edge for each letter that its tile fits.

    In the given graph, the letter of an edge is the number of a tile.
    """
    sizes = np.array(list(map(len, tiles)), np.intp)
    copies = sizes[graph.letters]
    places = joined_ranges((sizes.cumsum() - sizes)[graph.letters], copies)
    return with_edges(graph, copies)._replace(letters=code_points("".join(tiles))[places])


def _with_chains(graph: FlatGraph, keys: list[str]) -> FlatGraph:
    """Add a vertex for each letter of a tile after its first."""
    last, links, letters = list(range(len(keys))), [], ""
    for cell, key in enumerate(keys):
        for letter in key[1:]:
            links.append(last[cell])
            last[cell] = len(keys) + len(letters)
            letters += letter
    size = len(keys) + len(letters)
    # Sort the edges by the vertex that they come from. The edges of the entrance come last.
    entrance = np.full(len(graph.targets) - int(graph.offsets[-1]), size)
    tails = np.concatenate([np.take(last, edge_tails(graph.offsets)), entrance, links])
    order = np.argsort(tails, kind="stable")
    offsets = np.searchsorted(tails[order], np.arange(size + 1)).astype(np.uint32)
    targets = np.append(graph.targets, np.arange(len(keys), size, dtype=np.uint32))
    tags = np.pad(graph.tags, (0, len(links)))[order] if len(graph.tags) else graph.tags
    ends_cell, may_end = np.full(size, -1, np.int32), np.zeros(size, np.int32)
    ends_cell[last], may_end[last] = graph.ends_cell, graph.may_end
    all_letters = np.append(graph.letters, code_points(letters))[order]
    entrance_edges = int(offsets[-1]), len(targets)
    return FlatGraph(offsets, targets[order], all_letters, tags, ends_cell, may_end, entrance_edges)
