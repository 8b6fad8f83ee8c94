"""The ways to search. Each is a generator of steps, written like the pseudocode of its lesson.

A step's prefix is a trie key here, with one character for each letter.

Every strategy takes the query and a function `spend`, which counts one unit of work and raises an
exception if there has been too much. A strategy that can work for a long time without yielding a
step must call `spend` regularly, so that its trace can still be cut short.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeAlias

import networkx as nx

from ..letters import WILDCARD
from ..search.depth_first import moves
from ..search.query import Query
from ..trie import KeyTrie, Node
from .step import Step

Path: TypeAlias = tuple[Hashable, ...]
Spend: TypeAlias = Callable[[], object]
Recursion: TypeAlias = Iterator["Step | Recursion"]
"""A recursive generator that yields the generator of each recursive call.

It does not use `yield from` for these calls. `unnested` runs them.
"""


def unnested(call: Recursion) -> Iterator[Step]:
    """Run a `Recursion` with an explicit stack.

    With ordinary recursion, a long path would exceed Python's recursion limit.
    """
    stack = [call]
    while stack:
        for item in stack[-1]:
            if not isinstance(item, Step):
                stack.append(item)
                break
            yield item
        else:
            stack.pop()


def brute_force(query: Query, spend: Spend) -> Iterator[Step]:
    """Search depth-first with no pruning. The trie is used only to recognise words."""
    longest = longest_word(query)

    def search(path: Path, prefix: str, nodes: Sequence[Node]) -> Recursion:
        for cell in free_cells(query, path):
            longer, tile = (*path, cell), query.tiles[cell]
            if len(text := prefix + tile) <= longest:
                reached = nodes and [child for node in nodes for child in node.follow(tile)]
                yield Step("enter", longer, text)
                yield from _matches(query, longer, reached)
                yield search(longer, text, reached)
                yield Step("backtrack", longer, text)

    return unnested(search((), "", [query.root]))


def all_pairs(query: Query, spend: Spend) -> Iterator[Step]:
    """Let networkx list the paths between every pair of cells, and look up each path."""
    longest, G = longest_word(query), _metered_graph(query, spend)
    words = set(query.trie.keys)
    for source in query.starts if longest else ():
        for target in filter(query.ends.__contains__, query.cells):
            yield Step("pair", (source, target), "")
            paths = nx.all_simple_paths(G, source, [target], cutoff=longest - 1)
            # Old versions of networkx give no path from a node to itself.
            for path in [(source,)] if source == target else map(tuple, paths):
                # The cutoff counts tiles, but a tile such as Qu has two letters.
                if len(text := "".join(map(query.tiles.__getitem__, path))) <= longest:
                    yield Step("enter", path, text)
                    may_be_word = text in words or WILDCARD in text
                    if may_be_word and (not query.rule or query.rule.allows(path)):
                        yield from _matches(query, path, query.root.follow(text))


def dfs(
    query: Query, spend: Spend, *, remove: bool = False, visit_once: bool = False
) -> Iterator[Step]:
    """Depth-first with pruning.

    With `remove`, a word leaves the trie once it is found. With `visit_once`, backtracking does
    not free a tile. That is right for an ordinary graph search, but here it loses words.
    """
    wanted, visited = WantedWords(query.trie), set[Hashable]()

    def search(path: Path, node: Node) -> Recursion:
        cells = free_cells(query, path)
        for cell, child in moves(query.tiles, (), node, cells, wanted.any_under, dead_ends=True):
            longer = (*path, cell)
            if not path:
                visited.clear()  # Each start has a visited set of its own.
            if child is None:
                yield Step("prune", longer, node.key + query.tiles[cell])
            elif visit_once and cell in visited:
                yield Step("refuse", longer, child.key)
            else:
                visited.add(cell)
                yield Step("enter", longer, child.key)
                if wanted.ends_at(child) and cell in query.ends:
                    yield Step("match", longer, child.key)
                    if remove:
                        wanted.remove(child.key)
                        yield Step("remove", longer, child.key)
                yield search(longer, child)
                yield Step("backtrack", longer, child.key)

    return unnested(search((), query.root))


def bfs(query: Query, spend: Spend) -> Iterator[Step]:
    """Breadth-first with pruning."""
    # The queue holds whole paths, not cells: which tiles are free depends on the path.
    queue: deque[tuple[Path, Node]] = deque([((), query.root)])
    while queue:
        path, node = queue.popleft()
        if path:
            yield Step("enter", path, node.key)
            yield from _matches(query, path, [node])
        for cell in free_cells(query, path):
            longer = (*path, cell)
            children = node.follow(query.tiles[cell])  # A wildcard leads to several.
            if not children:
                yield Step("prune", longer, node.key + query.tiles[cell])
            for child in children:
                queue.append((longer, child))
                yield Step("enqueue", longer, child.key)


def free_cells(query: Query, path: Path) -> list[Hashable]:
    """The cells that the mode allows as the path's next cell. Their letters are not checked."""
    cells = query.next_cells(path) if path else query.starts
    return [cell for cell in cells if query.mode == "walk" or cell not in path]


def longest_word(query: Query) -> int:
    return max(map(len, query.trie.keys), default=0)


def _matches(query: Query, path: Path, nodes: Sequence[Node]) -> list[Step]:
    """A "match" step for each word that the path spells. `nodes` are the path's trie nodes."""
    return [Step("match", path, n.key) for n in nodes if n.ends_word and path[-1] in query.ends]


class WantedWords:
    """The words that the search is still looking for.

    The trie is shared with other searches, so words cannot be removed from the trie itself.
    """

    def __init__(self, trie: KeyTrie) -> None:
        self._trie = trie
        # There is one flag for each word. The words under a node have the flags from `node.first`
        # up to `node.stop`.
        self._flags = bytearray(b"\1") * len(trie)

    def any_under(self, node: Node) -> bool:
        return self._flags.find(1, node.first, node.stop) >= 0

    def ends_at(self, node: Node) -> bool:
        return node.ends_word and bool(self._flags[node.first])

    def remove(self, key: str) -> None:
        self._flags[self._trie.place_of(key)] = False


def _metered_graph(query: Query, spend: Spend) -> Any:
    """A copy of the board that calls `spend` each time networkx extends a path on it.

    When a path blocks every route to its target, `nx.all_simple_paths` can keep searching for hours
    without yielding anything. The calls to `spend` make it possible to stop that search.
    """

    class Adjacency(dict[Hashable, Any]):
        def __getitem__(self, node: Hashable) -> Any:
            # The lookups that are made while the graph is being built are not counted.
            if is_built:
                spend()
            return super().__getitem__(node)

    is_built = False
    metered = type("MeteredGraph", (nx.DiGraph,), {"adjlist_outer_dict_factory": Adjacency})
    G = nx.from_dict_of_lists({cell: query.adj[cell] for cell in query.cells}, metered)
    is_built = True
    return G
