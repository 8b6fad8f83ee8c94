"""Copying a graph for a search: all of it, or only the part that the search can reach."""

from array import array
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cached_property
from itertools import accumulate, chain, islice

from ..board.graph import Graph, adjacency
from ..trie import Node, Tiles


class Adjacency(dict[Hashable, Collection[Hashable]]):
    """A copy of `G.adj` in one list, which is quick to make. A row is cut out on first use."""

    def __init__(self, cells: list[Hashable], rows: Collection[Collection[Hashable]]) -> None:
        self.cells = cells
        self.neighbours = list(chain.from_iterable(rows))
        self.offsets = array("q", accumulate(map(len, rows), initial=0))

    @classmethod
    def of_graph(cls, G: Graph) -> "Adjacency":
        rows = adjacency(G)
        return cls(list(rows), rows.values())

    @classmethod
    def of_steps(cls, rows: dict[Hashable, Tiles]) -> "Adjacency":
        """From rows that are copies already."""
        copy = cls(list(rows), rows.values())
        copy.update(rows)
        return copy

    @cached_property
    def number(self) -> dict[Hashable, int]:
        """Each node's place in `cells`."""
        return dict(zip(self.cells, range(len(self.cells)), strict=True))

    def numbered_neighbours(self) -> Iterator[int]:
        return map(self.number.__getitem__, self.neighbours)

    def __missing__(self, cell: Hashable) -> Collection[Hashable]:
        at = self.number[cell]
        return self.setdefault(cell, self.neighbours[self.offsets[at] : self.offsets[at + 1]])


def in_graph_order(G: Graph, nodes: set[Hashable]) -> list[Hashable]:
    """The graph's own keys for these nodes, in its order. It reads no further than the last."""
    return list(islice(filter(nodes.__contains__, G), len(nodes)))


def within_reach(
    root: Node, starts: Tiles, steps_from: Callable[[Hashable], Tiles], most_states: int
) -> dict[Hashable, Tiles] | None:
    """The cells that a search can enter, with its steps between them. None if that is too far.

    It follows each *state*, a cell with a prefix, once. That gives the cells of all walks that
    spell a prefix, and so those of the paths of every mode.
    """
    rows: dict[Hashable, Tiles] = {cell: {} for cell in starts}
    todo: list[tuple[Tiles, Node]] = [(starts, root)]
    seen: set[tuple[Hashable, Node]] = set()

    def spend(_: Node) -> bool:
        nonlocal most_states
        most_states -= 1
        return most_states >= 0

    for steps, node in todo:  # The list grows on the way.
        for cell, tile in steps.items():
            for child in node.follow(tile, spend):
                if (cell, child) not in seen and spend(child):
                    seen.add((cell, child))
                    rows.setdefault(cell, {})
                    if child.children:
                        rows[cell] = rows[cell] or steps_from(cell)
                        todo.append((rows[cell], child))
            if most_states < 0:
                return None
    return {cell: {to: row[to] for to in row if to in rows} for cell, row in rows.items()}
