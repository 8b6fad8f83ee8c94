"""Try every simple path that is no longer than the longest word."""

from collections.abc import Hashable, Iterator

from ...search.query import Query
from ..step import Step
from .word_set import WordSet


def brute_force(query: Query) -> Iterator[Step]:
    """Depth-first with no pruning: each string is looked up in a set."""
    words = WordSet(query.trie)
    # Each entry holds a path, what it spells, and the cells not yet tried after it.
    stack: list[tuple[tuple[Hashable, ...], str, Iterator[Hashable]]]
    stack = [((), "", iter(query.starts))]
    while stack:
        path, prefix, untried = stack[-1]
        cell = next(untried, None)
        if cell is None:
            stack.pop()
            if path:
                yield Step("backtrack", path, prefix)
        elif cell not in path and len(prefix + query.tiles[cell]) <= words.longest:
            path, prefix = (*path, cell), prefix + query.tiles[cell]
            stack.append((path, prefix, iter(query.adj[cell])))
            yield Step("enter", path, prefix)
            for word in words.spelled_by(prefix):
                yield Step("match", path, word)
