"""The ways to search, each a generator of steps that fits on a screen.

A step's prefix is a trie key here, with one character for each letter.
"""

import math
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import networkx as nx

from ..board.graph import Graph
from ..letters import WILDCARD
from ..search.depth_first import moves
from ..search.query import Query
from ..trie import KeyTrie, Node
from .step import Step

Path = tuple[Hashable, ...]


def brute_force(query: Query) -> Iterator[Step]:
    """Depth-first with no pruning: each string is looked up in a set."""
    words = WordSet(query.trie)
    # Each entry holds a path, what it spells, and the cells not yet tried after it.
    stack: list[tuple[Path, str, Iterator[Hashable]]] = [((), "", iter(free_cells(query, ())))]
    while stack:
        path, prefix, untried = stack[-1]
        cell = next(untried, None)
        if cell is None:
            stack.pop()
            if path:
                yield Step("backtrack", path, prefix)
        elif len(prefix + query.tiles[cell]) <= words.longest:
            path, prefix = (*path, cell), prefix + query.tiles[cell]
            stack.append((path, prefix, iter(free_cells(query, path))))
            yield Step("enter", path, prefix)
            for word in words.spelled_by(prefix) if cell in query.ends else ():
                yield Step("match", path, word)


def all_pairs(query: Query, max_walked: int | None = None) -> Iterator[Step]:
    """networkx lists the paths between each two cells, and each is looked up in a set.

    Raises `WalkedTooFar` once networkx has extended `max_walked` paths.
    """
    words = WordSet(query.trie)
    if not words.longest:
        return
    G = _metered_graph(query, max_walked)
    for source in query.starts:
        for target in filter(query.ends.__contains__, query.cells):
            yield Step("pair", (source, target), "")
            paths: Iterable[Sequence[Hashable]]
            if source == target:
                paths = [[source]]  # One-tile words need their own case.
            else:
                paths = nx.all_simple_paths(G, source, [target], cutoff=words.longest - 1)
            for path in map(tuple, paths):
                text = "".join(query.tiles[cell] for cell in path)
                if len(text) > words.longest:
                    continue  # The cutoff counts tiles, and a tile such as Qu has two letters.
                yield Step("enter", path, text)
                is_allowed = not query.rule or query.rule.allows(path)
                for word in words.spelled_by(text) if is_allowed else ():
                    yield Step("match", path, word)


def dfs(query: Query, *, remove: bool = False, visit_once: bool = False) -> Iterator[Step]:
    """Depth-first with pruning.

    With `remove`, a word leaves the trie once it is found. With `visit_once`, backtracking does
    not free a tile, which is right for ordinary graph search and loses words here.
    """
    wanted = WantedWords(query.trie)
    visited: set[Hashable] = set()
    tries = partial(moves, query.tiles, (), is_wanted=wanted.any_under, dead_ends=True)
    # Each entry holds a path, what it spells, and the moves not yet tried after it.
    stack: list[tuple[Path, str, Iterator[tuple[Hashable, Node | None]]]]
    stack = [((), "", tries(query.root, query.starts))]
    while stack:
        path, prefix, untried = stack[-1]
        if not path:
            visited.clear()  # Each start begins afresh.
        cell, node = next(untried, (None, None))
        if cell is None:
            stack.pop()
            if path:
                yield Step("backtrack", path, prefix)
        elif node is None:
            yield Step("prune", (*path, cell), prefix + query.tiles[cell])
        elif visit_once and cell in visited:
            yield Step("refuse", (*path, cell), node.key)
        else:
            visited.add(cell)
            path, prefix = (*path, cell), node.key
            stack.append((path, prefix, tries(node, free_cells(query, path))))
            yield Step("enter", path, prefix)
            if wanted.ends_at(node) and cell in query.ends:
                yield Step("match", path, prefix)
                if remove:
                    wanted.remove(prefix)
                    yield Step("remove", path, prefix)


def bfs(query: Query) -> Iterator[Step]:
    """Breadth-first with pruning."""
    # The queue holds whole paths, not cells: which tiles are free depends on the path.
    queue: deque[tuple[Path, Node]] = deque([((), query.root)])
    while queue:
        path, node = queue.popleft()
        if path:
            yield Step("enter", path, node.key)
        if node.ends_word and path[-1] in query.ends:
            yield Step("match", path, node.key)
        for cell in free_cells(query, path):
            longer = (*path, cell)
            children = node.follow(query.tiles[cell])  # Several, for a wildcard.
            if not children:
                yield Step("prune", longer, node.key + query.tiles[cell])
            for child in children:
                queue.append((longer, child))
                yield Step("enqueue", longer, child.key)


def free_cells(query: Query, path: Path) -> list[Hashable]:
    """The cells with which the mode lets a path go on, whatever their tiles."""
    cells = query.next_cells(path) if path else query.starts
    return [cell for cell in cells if query.mode == "walk" or cell not in path]


class WantedWords:
    """The words still looked for. The trie is shared, so removals are noted beside it."""

    def __init__(self, trie: KeyTrie) -> None:
        self._trie = trie
        self._flags = bytearray(b"\1") * len(trie)  # A node's words are a slice of these.

    def any_under(self, node: Node) -> bool:
        return self._flags.find(1, node.first, node.stop) >= 0

    def ends_at(self, node: Node) -> bool:
        return node.ends_word and bool(self._flags[node.first])

    def remove(self, key: str) -> None:
        self._flags[self._trie.place_of(key)] = False


class WordSet:
    """Says whether a whole string is a word, and never whether it could become one."""

    def __init__(self, trie: KeyTrie) -> None:
        self._root = trie.root
        self._keys = frozenset(trie.keys)
        self._fitting = lru_cache(maxsize=4096)(self._fill_wildcards)
        self.longest = max(map(len, self._keys), default=0)

    def spelled_by(self, text: str) -> list[str]:
        """The words that `text` spells: one or none, or several if it has wildcards."""
        if WILDCARD in text:
            return self._fitting(text)
        return [text] if text in self._keys else []

    def _fill_wildcards(self, text: str) -> list[str]:
        # The same answer as looking up every way to fill them, without the 26 ** n lookups.
        return [node.key for node in self._root.follow(text) if node.ends_word]


class WalkedTooFar(Exception):
    """A strategy has done more work between its steps than it was allowed."""


class WalkLimit:
    """Counts the paths that a strategy walks without reporting a step."""

    def __init__(self, max_walked: int | None) -> None:
        self._left = math.inf if max_walked is None else max_walked

    def count(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise WalkedTooFar


def _metered_graph(query: Query, max_walked: int | None) -> Graph:
    """The board without parallel edges, on which networkx may extend `max_walked` paths.

    Once a path has cut its target off, `nx.all_simple_paths` can walk for hours and yield
    nothing. A cap on the steps of a trace would never be reached, so the walk is capped as well.
    """
    limit = WalkLimit(None)  # Building the graph looks neighbours up too.

    class Adjacency(dict[Hashable, Any]):
        def __getitem__(self, node: Hashable) -> Any:
            limit.count()  # networkx looks neighbours up once for each path that it extends.
            return super().__getitem__(node)

    G: Graph = type("MeteredGraph", (nx.DiGraph,), {"adjlist_outer_dict_factory": Adjacency})()
    G.add_nodes_from((node, {}) for node in query.cells)
    G.add_edges_from((node, other) for node in query.cells for other in query.adj[node])
    limit = WalkLimit(max_walked)
    return G
