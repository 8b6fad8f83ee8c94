"""The commonest wrong search, and the words that it loses."""

from collections.abc import Hashable, Iterator
from itertools import count

from ..search.depth_first import moves
from ..search.query import Query
from ..trie import Node
from .step import Step
from .strategies import Path, WalkedTooFar, free_cells


def visit_once(query: Query) -> Iterator[Step]:
    """Depth-first with pruning, and with the textbook's visited set. It is wrong."""

    def tries(path: Path, node: Node) -> Iterator[tuple[Hashable, Node | None]]:
        return moves(query, (), node, free_cells(query, path), lambda _: True, dead_ends=True)

    visited: set[Hashable] = set()
    # Each entry holds a path, what it spells, and the moves not yet tried after it.
    stack: list[tuple[Path, str, Iterator[tuple[Hashable, Node | None]]]]
    stack = [((), "", tries((), query.root))]
    while stack:
        path, prefix, untried = stack[-1]
        if not path:
            visited.clear()  # Only a new start frees the tiles.
        cell, node = next(untried, (None, None))
        if cell is None:
            stack.pop()
            if path:
                yield Step("backtrack", path, prefix)
        elif node is None:
            yield Step("prune", (*path, cell), prefix + query.tiles[cell])
        elif cell in visited:
            yield Step("refuse", (*path, cell), node.key)
        else:
            visited.add(cell)
            path, prefix = (*path, cell), node.key
            stack.append((path, prefix, tries(path, node)))
            yield Step("enter", path, prefix)
            if node.ends_word and cell in query.ends:
                yield Step("match", path, prefix)


def with_lost_words(query: Query, max_walked: int | None) -> Iterator[Step]:
    """The steps of `visit_once`, with each word that it never finds after the refusal to blame.

    That takes a right search, out of sight. Raises `WalkedTooFar` after `max_walked` of its steps.
    """
    walked = count(1)

    def count_step() -> None:
        if max_walked is not None and next(walked) > max_walked:
            raise WalkedTooFar

    def unfound_words() -> bytearray:
        """A flag for each word. A trie node's words are a slice of these."""
        flags = bytearray(b"\1") * len(query.trie)
        for kind, _, key in visit_once(query):
            count_step()
            if kind == "match":
                flags[query.trie.place_of(key)] = False
        return flags

    def is_wanted(node: Node) -> bool:
        return unfound.find(1, node.first, node.stop) >= 0

    def lost_beyond(refused: Step) -> Iterator[Step]:
        stack = [(refused.path, node) for node in query.root.follow(refused.prefix)]
        while stack:
            path, node = stack.pop()
            if node.ends_word and unfound[node.first] and path[-1] in query.ends:
                unfound[node.first] = False
                yield Step("lose", path, node.key)
            if is_wanted(node):
                count_step()
                onward = moves(query, (), node, free_cells(query, path), is_wanted)
                stack += [((*path, cell), child) for cell, child in onward if child][::-1]

    unfound = bytearray()
    for step in visit_once(query):
        yield step
        if step.kind == "refuse":
            unfound = unfound or unfound_words()
            yield from lost_beyond(step)
