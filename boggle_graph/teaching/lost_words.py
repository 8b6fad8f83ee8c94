"""The words that the strategy "visit-once" loses, and the step at which it loses each."""

from collections.abc import Iterator

from ..search.depth_first import moves
from ..search.query import Query
from .step import Step
from .strategies import WalkLimit, WantedWords, dfs, free_cells


def visit_once_with_losses(query: Query, max_walked: int | None) -> Iterator[Step]:
    """The steps of "visit-once", with a "lose" step for each word that it misses.

    A loss follows the first refusal that cuts a path of the word. Finding those paths takes
    further searches, which raise `WalkedTooFar` after `max_walked` steps in all.
    """
    limit, unfound = WalkLimit(max_walked), None
    for step in dfs(query, visit_once=True):
        yield step
        if step.kind == "refuse":
            unfound = unfound or _unfound_words(query, limit)
            yield from _losses_beyond(query, step, unfound, limit)


def _unfound_words(query: Query, limit: WalkLimit) -> WantedWords:
    """Run the search to its end, since a word that is cut off here may still be found later."""
    unfound = WantedWords(query.trie)
    for kind, _, key in dfs(query, visit_once=True):
        limit.count()
        if kind == "match":
            unfound.remove(key)
    return unfound


def _losses_beyond(
    query: Query, refusal: Step, unfound: WantedWords, limit: WalkLimit
) -> Iterator[Step]:
    """Search on correctly from a refused path, and take the words on the way out of `unfound`."""
    stack = [(refusal.path, node) for node in query.root.follow(refusal.prefix)]
    while stack:
        path, node = stack.pop()
        if unfound.ends_at(node) and path[-1] in query.ends:
            unfound.remove(node.key)
            yield Step("lose", path, node.key)
        if unfound.any_under(node):
            limit.count()
            onward = moves(query.tiles, (), node, free_cells(query, path), unfound.any_under)
            stack += [((*path, cell), child) for cell, child in onward if child][::-1]
