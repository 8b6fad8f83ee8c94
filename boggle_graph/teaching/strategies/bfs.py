"""Go wide first: all the paths of one tile, then of two, and so on."""

from collections import deque
from collections.abc import Hashable, Iterator

from ...search.query import Query
from ...trie import Node
from ..step import Step


def bfs(query: Query) -> Iterator[Step]:
    """Breadth-first with pruning."""
    # The queue holds whole paths, not cells: which tiles are free depends on the path.
    queue: deque[tuple[tuple[Hashable, ...], Node]] = deque([((), query.trie.root)])
    while queue:
        path, node = queue.popleft()
        if path:
            yield Step("enter", path, node.key)
        if node.ends_word:
            yield Step("match", path, node.key)
        for cell in query.adj[path[-1]] if path else query.starts:
            if cell not in path:
                longer = (*path, cell)
                children = node.follow(query.tiles[cell])  # Several, for a wildcard.
                if not children:
                    yield Step("prune", longer, node.key + query.tiles[cell])
                for child in children:
                    queue.append((longer, child))
                    yield Step("enqueue", longer, child.key)
