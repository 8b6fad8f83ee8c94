"""A search as a stream of steps."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any

from ..board.graph import Graph
from ..errors import WordListError
from ..search.query import Query
from ..trie import KeyTrie
from ..validation import check_choice, check_count
from .lost_words import visit_once_with_losses
from .step import WORD_KINDS, Step
from .strategies import WalkedTooFar, all_pairs, bfs, brute_force, dfs

__all__ = ["ALL_STRATEGIES", "STRATEGIES", "Step", "trace_search"]

STRATEGIES = ("brute-force", "all-pairs", "dfs", "dfs-remove", "bfs")
ALL_STRATEGIES = (*STRATEGIES, "visit-once")  # The last is wrong, so it is never a default.
STOP = Step("stop", (), "")
_MIN_WALK_LIMIT = 200_000


def trace_search(
    G: Graph,
    words: Iterable[str],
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
    words : Trie or iterable of str
        The words to look for.
    strategy : {"dfs", "dfs-remove", "bfs", "brute-force", "all-pairs", "visit-once"}
        ``"dfs"`` goes depth-first into the tiles that the trie allows, and ``"dfs-remove"``
        also drops each word once found. ``"bfs"`` goes breadth-first, with a queue of paths.
        ``"brute-force"`` tries every simple path up to the longest word's length, and
        ``"all-pairs"`` gets those paths from `networkx.all_simple_paths`. ``"visit-once"`` is
        ``"dfs"`` with a common mistake: it frees no tile during the search from one start.
    max_steps : int, optional
        Give at most this many steps. If the search has more, the last is of kind ``"stop"``.
    min_length : int
        The fewest letters that a word may have.
    max_length : int, optional
        The most letters.
    sources : iterable of nodes, optional
        The nodes at which a match may start.
    targets : iterable of nodes, optional
        The nodes at which a match may end.
    mode : {"simple", "straight", "uncrossed", "walk"}
        Which paths count, as for `find_matches`.
    letter_attr : str
        The node attribute that holds the tile.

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
    """
    query = Query(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
    )
    return (_spelled_out(step, query.trie) for step in run_strategy(query, strategy, max_steps))


def run_strategy(
    query: Query, strategy: str, max_steps: int | None, max_walked: int | None = None
) -> Iterator[Step]:
    """Check the arguments now, and give the steps lazily, with trie keys for prefixes.

    `max_walked` caps the work that makes no steps. By default it follows from `max_steps`.
    """
    check_choice("strategy", strategy, ALL_STRATEGIES)
    if query.kind != "strings":
        raise WordListError("a trace shows words that are strings, not tuples or a pattern")
    if strategy == "all-pairs" and query.mode == "walk":
        raise ValueError("the strategy 'all-pairs' lists simple paths, so it cannot take walks")
    if max_steps is not None:
        check_count("max_steps", max_steps, least=1)
        max_walked = max_walked or max(max_steps, _MIN_WALK_LIMIT)
    if strategy == "brute-force":
        steps = brute_force(query)
    elif strategy == "all-pairs":
        steps = all_pairs(query, max_walked)
    elif strategy == "visit-once":
        steps = visit_once_with_losses(query, max_walked)
    elif strategy == "bfs":
        steps = bfs(query)
    else:
        steps = dfs(query, remove=strategy == "dfs-remove")
    return steps if max_steps is None else _capped(steps, int(max_steps))


def chosen_strategies(name: str, chosen: str | Iterable[str]) -> list[str]:
    """One strategy or several, as a checked list without repeats."""
    several = isinstance(chosen, Iterable) and not isinstance(chosen, str)
    strategies: list[Any] = list(chosen) if several else [chosen]
    for strategy in strategies or [chosen]:  # An empty list is refused like an unknown name.
        check_choice(name, strategy, ALL_STRATEGIES)
    return list(dict.fromkeys(strategies))


def word_of(key: str, trie: KeyTrie) -> str:
    """A word's spelling in the list, given its key."""
    return trie.spellings[trie.place_of(key)]


def _capped(steps: Iterator[Step], max_steps: int) -> Iterator[Step]:
    try:
        for _, step in zip(range(max_steps - 1), steps, strict=False):
            yield step
        # Look one step past the cap: a search that fits it exactly is whole.
        rest = list(islice(steps, 2))
        yield from rest if len(rest) < 2 else [STOP]
    except WalkedTooFar:
        yield STOP


def _spelled_out(step: Step, trie: KeyTrie) -> Step:
    kind, path, key = step
    return Step(kind, path, word_of(key, trie) if kind in WORD_KINDS else trie.text_of(key))
