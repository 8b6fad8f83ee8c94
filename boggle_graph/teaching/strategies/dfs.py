"""Go deep first, entering only the tiles that the trie allows."""

from collections.abc import Hashable, Iterable, Iterator

from ...search.query import Query
from ...trie import Node
from ..step import Step

Move = tuple[Hashable, Node | None]


def dfs(query: Query, remove: bool = False) -> Iterator[Step]:
    """Depth-first with pruning. With `remove`, a word leaves the trie once it is found."""
    # The trie is shared, so removals are noted beside it. A node's words are a slice of these.
    in_trie = bytearray(b"\1") * len(query.trie)

    def moves(cells: Iterable[Hashable], path: tuple[Hashable, ...], node: Node) -> Iterator[Move]:
        """Each free cell with the trie node that it leads to, or with None if it is a dead end."""
        for cell in cells:
            if cell not in path:
                is_dead_end = True
                for child in node.follow(query.tiles[cell]):  # Several, for a wildcard.
                    if in_trie.find(1, child.first, child.stop) >= 0:
                        is_dead_end = False
                        yield cell, child
                if is_dead_end:
                    yield cell, None

    # Each entry holds a path, what it spells, and the moves not yet tried after it.
    stack: list[tuple[tuple[Hashable, ...], str, Iterator[Move]]]
    stack = [((), "", moves(query.starts, (), query.trie.root))]
    while stack:
        path, prefix, untried = stack[-1]
        cell, node = next(untried, (None, None))
        if cell is None:
            stack.pop()
            if path:
                yield Step("backtrack", path, prefix)
        elif node is None:
            yield Step("prune", (*path, cell), prefix + query.tiles[cell])
        else:
            path, prefix = (*path, cell), node.key
            stack.append((path, prefix, moves(query.adj[cell], path, node)))
            yield Step("enter", path, prefix)
            if node.ends_word and in_trie[node.first]:
                yield Step("match", path, prefix)
                if remove:
                    in_trie[node.first] = False
                    yield Step("remove", path, prefix)
