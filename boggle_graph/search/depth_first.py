"""The search: depth-first over simple paths, entering only the tiles that the trie allows."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator

from ..trie import Node
from .query import Query


def depth_first(
    query: Query, starts: Iterable[Hashable], is_wanted: Callable[[Node], bool]
) -> Iterator[tuple[Iterable[Hashable], Node]]:
    """Yield every simple path that spells a prefix of a word, with that prefix's trie node.

    A path is a match if its node ends a word. `is_wanted` says whether any word under a node is
    still being looked for. The path is changed in place as the search goes on: copy it to keep it.
    """
    # A dict keeps its order and answers `in` at once. "Visited" belongs to this one path.
    path: dict[Hashable, None] = {}
    # The stack holds the moves not yet tried: first the starts, then those from each cell.
    stack = [moves(query, path, query.trie.root, starts, is_wanted)]
    while stack:
        cell, node = next(stack[-1], (None, None))
        if node:
            path[cell] = None
            yield path, node
            if node.children:
                stack.append(moves(query, path, node, query.adj[cell], is_wanted))
            else:
                path.popitem()  # No word goes on from here.
        else:
            # Backtrack, which frees the last cell for other paths.
            stack.pop()
            if path:
                path.popitem()


def moves(
    query: Query,
    path: Container[Hashable],
    node: Node,
    cells: Iterable[Hashable],
    is_wanted: Callable[[Node], bool],
    dead_ends: bool = False,
) -> Iterator[tuple[Hashable, Node | None]]:
    """The ways to extend a path: each free cell whose tile continues the prefix at `node`.

    With `dead_ends`, which a trace shows, the other free cells come too, with None for a node.
    """
    tiles = query.tiles
    for cell in cells:
        if cell not in path:
            is_refused = dead_ends
            for child in node.follow(tiles[cell], is_wanted):  # Several, for a wildcard.
                if is_wanted(child):
                    is_refused = False
                    yield cell, child
            if is_refused:
                yield cell, None
