"""The textbook's traversals, which look for no words and enter each node once.

A step's path leads from the root of the traversal's tree to the node that the step is about.
"""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..board.graph import check_graph, checked_nodes
from ..layout.texts import node_texts
from ..search.query import Query
from .step import Step
from .strategies import Path, Recursion, Spend, unnested


def depth_first(query: Query, spend: Spend) -> Iterator[Step]:
    visited = set[Hashable]()

    def visit(path: Path) -> Recursion:
        visited.add(path[-1])
        yield Step("enter", path, "")
        for node in query.adj[path[-1]]:
            yield Step("refuse", (*path, node), "") if node in visited else visit((*path, node))
        yield Step("backtrack", path, "")

    return unnested(visit((start,)) for start in query.starts if start not in visited)


def breadth_first(query: Query, spend: Spend) -> Iterator[Step]:
    visited, queue = set[Hashable](), deque[Path]()

    def enqueue(*path: Hashable) -> Step:
        visited.add(path[-1])  # A node is marked now, so that it never waits in the queue twice.
        queue.append(path)
        return Step("enqueue", path, "")

    for start in query.starts:
        if start not in visited:
            yield enqueue(start)
        while queue:
            path = queue.popleft()
            yield Step("enter", path, "")
            for node in query.adj[path[-1]]:
                yield Step("refuse", (*path, node), "") if node in visited else enqueue(*path, node)


@dataclass(eq=False)
class TraceQuery(Query):
    """A query whose `words` may be None, which asks for a traversal.

    In a traversal, every tile is the empty string.
    """

    words: Any

    def __post_init__(self, whole: bool) -> None:
        if self.words is None and self.sources is not None:
            check_graph(self.G)
            self.sources = checked_nodes(self.G, self.sources, "source")
        super().__post_init__(whole)

    def _read_words(self) -> None:
        if self.words is not None:
            return super()._read_words()
        given = self.min_length, self.max_length, self.target_set, self.mode
        if given != (1, None, None, "simple"):
            raise ValueError("a traversal with no words takes no lengths, targets or mode")
        # Keep the sources in the given order. The nodes that a traversal reaches from one source
        # depend on the sources before it.
        self.kind, self.starts = "strings", list(dict.fromkeys(self.sources or ()))
        return self._copy(self.trie.root, lambda rows: ([""] * len(rows), None))

    @cached_property
    def names(self) -> dict[Any, str]:
        """What to write on each node: its letter, or in a graph without letters, its key."""
        G, attr = self.G, self.letter_attr
        lacks_letters = attr == "letter" and not all(attr in G.nodes[node] for node in G)
        texts = node_texts(G, attr, labels=lacks_letters or attr is None or None)
        return dict(zip(G, texts, strict=True))
