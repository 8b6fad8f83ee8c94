"""The search: depth-first over paths, entering only the tiles that the trie allows."""

from collections.abc import Callable, Hashable, Iterable, Iterator

from ..trie import Node, Tiles
from .query import Query

Path = list[Hashable]
Cells = Iterable[Hashable]
Wanted = Callable[[Node], bool]


def depth_first(query: Query, starts: Cells, is_wanted: Wanted) -> Iterator[tuple[Path, Node]]:
    """Yield every path that spells a prefix of a word, with that prefix's trie node.

    No match is missed, because every initial part of a match is a path that spells a prefix.
    `is_wanted` says whether any word under a node is still being looked for. The path is changed
    in place as the search goes on: copy it to keep it. A pattern's states serve as trie nodes.
    """
    path: Path = []
    used: set[Hashable] = set()  # This holds only the cells of the current path.
    # The stack holds the moves not yet tried: first the starts, then those from each cell.
    stack = [moves(query.tiles, used, query.root, starts, is_wanted)]
    while stack:
        cell, node = next(stack[-1], (None, None))
        if node:
            path.append(cell)
            yield path, node
            if node.children:
                if not query.may_revisit:
                    used.add(cell)
                tiles = query.adj.tiles_after(cell)
                stack.append(moves(tiles, used, node, query.next_cells(path), is_wanted))
            else:
                path.pop()  # No word continues past this prefix.
        else:
            # Backtrack, which frees the last cell for other paths.
            stack.pop()
            if path:
                used.discard(path.pop())


def moves(
    tiles: Tiles, used: Cells, node: Node, cells: Cells, is_wanted: Wanted
) -> Iterator[tuple[Hashable, Node]]:
    """The ways to extend a path: each free cell whose tile continues the prefix at `node`."""
    for cell in cells:
        if cell not in used:
            for child in node.follow(tiles[cell], is_wanted):  # A wildcard gives several nodes.
                if is_wanted(child):
                    yield cell, child
