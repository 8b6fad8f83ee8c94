"""The search: depth-first over simple paths, entering only the tiles that the trie allows."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping

from ..trie import Node


def depth_first(
    adj: Mapping[Hashable, Iterable[Hashable]],
    tiles: Mapping[Hashable, str],
    starts: Iterable[Hashable],
    root: Node,
    is_wanted: Callable[[Node], bool],
) -> Iterator[tuple[Iterable[Hashable], Node]]:
    """Yield every simple path that spells a prefix of a word, with that prefix's trie node.

    A path is a match if its node ends a word. `adj` is the graph's adjacency, as in `G.adj`,
    and `is_wanted` says whether any word under a node is still being looked for. The path is
    changed in place as the search goes on: copy it to keep it.
    """
    # A dict keeps its order and answers `in` at once. "Visited" belongs to this one path.
    path: dict[Hashable, None] = {}

    def moves(cells: Iterable[Hashable], node: Node) -> Iterator[tuple[Hashable, Node]]:
        """The ways to extend the path: a free cell whose tile continues the prefix."""
        for cell in cells:
            if cell not in path:
                for child in node.follow(tiles[cell]):
                    if is_wanted(child):
                        yield cell, child

    # The stack holds the moves not yet tried: first the starts, then those from each cell.
    stack = [moves(starts, root)]
    while stack:
        move = next(stack[-1], None)
        if move:
            cell, node = move
            path[cell] = None
            yield path, node
            stack.append(moves(adj[cell] if node.children else (), node))
        else:
            # Backtrack, which frees the last cell for other paths.
            stack.pop()
            if path:
                path.popitem()
