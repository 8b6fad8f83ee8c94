"""The words that the strategy "visit-once" loses, and the step at which it loses each."""

from collections.abc import Iterable, Iterator
from functools import cache

from ..search.query import Query
from ..trie import Node
from .step import Step
from .strategies import Path, Recursion, Spend, WantedWords, dfs, free_cells, unnested


def visit_once(query: Query, spend: Spend) -> Iterator[Step]:
    """The steps of the mistaken search, with a "lose" step for each word that it never finds.

    A word's "lose" step comes after the first "refuse" step that blocks one of the word's paths.
    """

    @cache
    def unfound() -> WantedWords:
        """The words that the search never finds.

        This runs the whole search, because a word that is blocked on one path may be found later on
        another.
        """
        words = WantedWords(query.trie)
        for kind, _, key in dfs(query, spend, visit_once=True):
            spend()
            if kind == "match":
                words.remove(key)
        return words

    def losses(path: Path, nodes: Iterable[Node]) -> Recursion:
        """Continue from a refused path with a correct search, and yield the words it loses."""
        for node in filter(unfound().any_under, nodes):
            spend()
            if unfound().ends_at(node) and path[-1] in query.ends:
                unfound().remove(node.key)
                yield Step("lose", path, node.key)
            for cell in free_cells(query, path):
                yield losses((*path, cell), node.follow(query.tiles[cell], unfound().any_under))

    for step in dfs(query, spend, visit_once=True):
        yield step
        if step.kind == "refuse":
            yield from unnested(losses(step.path, query.root.follow(step.prefix)))
