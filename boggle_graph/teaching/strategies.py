"""The ways to search. Each is a generator of steps, written like the pseudocode of its lesson.

A step's prefix is a trie key here, with one character for each letter.

Every strategy takes the query and a function `spend`, which counts one unit of work and raises an
exception if there has been too much. A strategy that can work for a long time without yielding a
step must call `spend` regularly, so that its trace can still be cut short.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

import networkx as nx

from ..letters import WILDCARD
from ..search.query import Query
from ..trie import Node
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
    query: Query, spend: Spend, *, remove: bool = False, free_tiles: bool = True
) -> Iterator[Step]:
    """Search depth-first, and enter only the tiles that the trie allows.

    With `remove`, a word leaves the trie once it is found. Without `free_tiles`, backtracking does
    not free a tile. That is right for an ordinary graph search, but here it loses words.
    """
    removed, visited = RemovedWords(), set[Hashable]()

    def search(path: Path, node: Node) -> Recursion:
        for cell in free_cells(query, path):
            longer, tile = (*path, cell), query.tiles[cell]
            children = node.follow(tile)  # A wildcard leads to several nodes.
            if removed:
                children = list(filter(removed.has_words_left, children))
            if not children:
                yield Step("prune", longer, node.key + tile)
            for child in children:
                if not path:
                    visited.clear()  # Each start has a visited set of its own.
                if not free_tiles and cell in visited:
                    yield Step("refuse", longer, child.key)
                    continue
                visited.add(cell)
                yield Step("enter", longer, child.key)
                if child.ends_word and child.first not in removed and cell in query.ends:
                    yield Step("match", longer, child.key)
                    if remove:
                        removed.add(child.first)
                        yield Step("remove", longer, child.key)
                yield search(longer, child)
                yield Step("backtrack", longer, child.key)

    return unnested(search((), query.root))


def bfs(query: Query, spend: Spend) -> Iterator[Step]:
    """Search breadth-first, and queue only the paths that the trie allows."""
    # The queue holds whole paths, not cells: which tiles are free depends on the path.
    queue: deque[tuple[Path, Node]] = deque([((), query.root)])
    while queue:
        path, node = queue.popleft()
        if path:
            yield Step("enter", path, node.key)
            yield from _matches(query, path, [node])
        for cell in free_cells(query, path):
            longer = (*path, cell)
            children = node.follow(query.tiles[cell])  # A wildcard leads to several nodes.
            if not children:
                yield Step("prune", longer, node.key + query.tiles[cell])
            for child in children:
                queue.append((longer, child))
                yield Step("enqueue", longer, child.key)


def visit_once(query: Query, spend: Spend) -> Iterator[Step]:
    """The mistaken search that frees no tile, with a "lose" step for each word that it misses.

    A word's "lose" step comes after the first "refuse" step that blocks one of the word's paths.
    """
    # These are the words that the search finds, and the words that have had their "lose" step.
    settled, is_known = RemovedWords(), False

    def losses(path: Path, nodes: Sequence[Node]) -> Recursion:
        """Continue from a refused path with a correct search, and yield the words that are lost."""
        for node in filter(settled.has_words_left, nodes):
            spend()
            if node.ends_word and node.first not in settled and path[-1] in query.ends:
                settled.add(node.first)
                yield Step("lose", path, node.key)
            for cell in free_cells(query, path):
                if children := node.follow(query.tiles[cell]):
                    yield losses((*path, cell), children)

    for step in dfs(query, spend, free_tiles=False):
        yield step
        if step.kind == "refuse":
            if not is_known:
                # A word that is blocked on one path may be found later on another. So run the
                # whole search once, to learn which words it finds.
                for kind, _, key in dfs(query, spend, free_tiles=False):
                    spend()
                    if kind == "match":
                        settled.add(query.trie.place_of(key))
                is_known = True
            yield from unnested(losses(step.path, query.root.follow(step.prefix)))


def depth_first(query: Query, spend: Spend) -> Iterator[Step]:
    """The textbook's depth-first traversal, which looks for no words and enters each node once.

    A step's path leads from the root of the traversal's tree to the node that the step is about.
    """
    visited = set[Hashable]()

    def visit(path: Path) -> Recursion:
        visited.add(path[-1])
        yield Step("enter", path, "")
        for node in query.adj[path[-1]]:
            yield Step("refuse", (*path, node), "") if node in visited else visit((*path, node))
        yield Step("backtrack", path, "")

    return unnested(visit((start,)) for start in query.starts if start not in visited)


def breadth_first(query: Query, spend: Spend) -> Iterator[Step]:
    """The textbook's breadth-first traversal. Its paths are like those of `depth_first`."""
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


STRATEGIES: dict[str, Callable[[Query, Spend], Iterator[Step]]] = {
    "brute-force": brute_force,
    "all-pairs": all_pairs,
    "dfs": dfs,
    "dfs-remove": partial(dfs, remove=True),
    "bfs": bfs,
    "visit-once": visit_once,
}
TRAVERSALS = {"dfs": depth_first, "bfs": breadth_first}


def free_cells(query: Query, path: Path) -> list[Hashable]:
    """The cells that the mode allows as the path's next cell. Their letters are not checked."""
    cells = query.next_cells(path) if path else query.starts
    return [cell for cell in cells if query.mode == "walk" or cell not in path]


def longest_word(query: Query) -> int:
    return max(map(len, query.trie.keys), default=0)


def _matches(query: Query, path: Path, nodes: Sequence[Node]) -> list[Step]:
    """A "match" step for each word that the path spells. `nodes` are the path's trie nodes."""
    return [Step("match", path, n.key) for n in nodes if n.ends_word and path[-1] in query.ends]


class RemovedWords(set[int]):
    """The numbers of the words that a search no longer looks for.

    The trie is shared with other searches, so words cannot be removed from the trie itself.
    """

    def has_words_left(self, node: Node) -> bool:
        """Whether any word that starts with this node's prefix has not been removed."""
        return not self.issuperset(range(node.first, node.stop))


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
