"""A search as a stream of steps.

To add a strategy, write its generator in `strategies`, give it a `Lesson` in `lessons`, and name it
in `STRATEGIES` here. The player, the animation and the tree then work from its steps alone.
"""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

from ..board.graph import Graph
from ..errors import WordListError
from ..search.query import Query
from ..trie import KeyTrie
from ..validation import check_choice, check_count
from .lost_words import visit_once
from .step import WORD_KINDS, Step
from .strategies import Spend, all_pairs, bfs, brute_force, dfs
from .traversals import TraceQuery, breadth_first, depth_first

_Strategies: TypeAlias = dict[str, Callable[[Query, Spend], Iterator[Step]]]
STRATEGIES: _Strategies = {
    "brute-force": brute_force,
    "all-pairs": all_pairs,
    "dfs": dfs,
    "dfs-remove": partial(dfs, remove=True),
    "bfs": bfs,
    "visit-once": visit_once,
}
_TRAVERSALS: _Strategies = {"dfs": depth_first, "bfs": breadth_first}
STOP = Step("stop", (), "")
_LEAST_WALKED = 200_000


class _WalkedTooFar(Exception):
    """A strategy has done more work between its steps than it was allowed."""


def trace_search(
    G: Graph,
    words: Iterable[str] | None = None,
    *,
    strategy: str = "dfs",
    max_steps: int | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    letter_attr: str = "letter",
) -> Iterator[Step]:
    """Generate the steps of a search, lazily.

    Parameters
    ----------
    G : networkx graph
        The board.
    words : Trie or iterable of str, optional
        The words to look for. Without them, the search is the textbook's traversal of any graph,
        which keeps one visited set and enters each node once. See the notes.
    strategy : {"dfs", "dfs-remove", "bfs", "brute-force", "all-pairs", "visit-once"}
        ``"dfs"`` goes depth-first into the tiles that the trie allows, and ``"dfs-remove"``
        also drops each word once found. ``"bfs"`` goes breadth-first, with a queue of paths.
        ``"brute-force"`` tries every simple path up to the longest word's length, and
        ``"all-pairs"`` gets those paths from `networkx.all_simple_paths`. ``"visit-once"`` is
        ``"dfs"`` with a common mistake: it frees no tile during the search from one start.
    max_steps : int, optional
        Give at most this many steps. If the search has more, the last is of kind ``"stop"``.
    min_length, max_length, sources, targets, mode, letter_attr
        As for `find_matches`, except that a trace does not take ``mode="trail"``.

    Returns
    -------
    iterator of Step

    Raises
    ------
    WordListError
        If the words are not strings.
    ValueError
        If a strategy is unknown, or cannot take the mode.

    See Also
    --------
    explore_search : The steps in a player.
    draw_search_tree : The steps as one picture.
    compare_strategies : The steps, counted.

    Notes
    -----
    Every strategy finds the matches of `find_matches`, except that ``"dfs-remove"`` finds one for
    each word, and ``"visit-once"`` loses some: it has a ``"lose"`` step for each word it misses.
    ``"all-pairs"`` cannot take ``mode="walk"``.

    A traversal is ``"dfs"`` or ``"bfs"``, and enters nodes in the order of `networkx.dfs_edges` or
    `networkx.bfs_edges`. It starts from each of `sources` in turn, or else from each node, unless
    that has been reached already. It takes no lengths, targets or mode. A step's path leads down
    the traversal's tree, and its prefix is empty. Pictures name the nodes by their keys if some
    have no letter, or if `letter_attr` is None.

    networkx can walk for hours between two paths that it yields. So with `max_steps`,
    ``"all-pairs"`` also stops once networkx has walked that many paths, or 200,000 if more.
    So does ``"visit-once"``, when it takes that many steps to work out which words are lost.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> for step in trace_search(board_graph(["ant"]), ["an"]):
    ...     print(step.kind, step.prefix, *step.path)
    enter a (0, 0)
    enter an (0, 0) (0, 1)
    match an (0, 0) (0, 1)
    prune ant (0, 0) (0, 1) (0, 2)
    backtrack an (0, 0) (0, 1)
    backtrack a (0, 0)
    prune n (0, 1)
    prune t (0, 2)

    >>> import networkx as nx
    >>> steps = trace_search(nx.cycle_graph(5), strategy="bfs")
    >>> [step.path[-1] for step in steps if step.kind == "enter"]
    [0, 1, 4, 2, 3]
    """
    query = TraceQuery(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
    )
    trie = query.trie
    return (
        Step(kind, path, word_of(key, trie) if kind in WORD_KINDS else trie.text_of(key))
        for kind, path, key in run_strategy(query, strategy, max_steps)
    )


def run_strategy(
    query: Query, strategy: str, max_steps: int | None, max_walked: int | None = None
) -> Iterator[Step]:
    """Check the arguments now, and give the steps lazily. Their prefixes are trie keys.

    `max_walked` limits the number of paths that a strategy may follow without yielding a step for
    them. It applies only if `max_steps` is given.
    """
    check_choice("strategy", strategy, STRATEGIES)
    strategies = STRATEGIES
    if query.words is None:
        check_choice("with no words, strategy", strategy, strategies := _TRAVERSALS)
    if query.kind != "strings":
        raise WordListError("a trace needs words that are strings, not tuples or a pattern")
    if query.mode == "trail":
        raise ValueError("a trace cannot show trails; use another mode")
    if strategy == "all-pairs" and query.mode == "walk":
        raise ValueError("the strategy 'all-pairs' lists simple paths, so it cannot take walks")
    if max_steps is None:
        return strategies[strategy](query, lambda: None)
    check_count("max_steps", max_steps, least=1)
    allowance = _allowance(max_walked or max(max_steps, _LEAST_WALKED))
    return _capped(strategies[strategy](query, allowance.__next__), max_steps)


def _allowance(most: int) -> Iterator[int]:
    yield from range(most)
    raise _WalkedTooFar


def _capped(steps: Iterator[Step], max_steps: int) -> Iterator[Step]:
    try:
        yield from islice(steps, min(max_steps - 1, sys.maxsize))
        # Look one step past the limit. A search with exactly `max_steps` steps is complete, so it
        # must not end with `STOP`.
        rest = list(islice(steps, 2))
        yield from rest if len(rest) < 2 else [STOP]
    except _WalkedTooFar:
        yield STOP


def chosen_strategies(name: str, chosen: str | Iterable[str]) -> list[str]:
    """Check one strategy's name or several names, and return them as a list without repeats."""
    several = isinstance(chosen, Iterable) and not isinstance(chosen, str)
    strategies: list[Any] = list(chosen) if several else [chosen]
    for strategy in strategies or [chosen]:  # An empty list is refused like an unknown name.
        check_choice(name, strategy, STRATEGIES)
    return list(dict.fromkeys(strategies))


def word_of(key: str, trie: KeyTrie) -> str:
    """A word's spelling in the list, given its key."""
    return trie.spellings[trie.place_of(key)]
