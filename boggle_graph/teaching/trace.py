"""A search as a stream of steps.

To add a strategy, write its generator in `strategies`, add it to `STRATEGIES` there, and give it a
`Lesson` in `lessons`. The player, the slides and the tree then work from its steps alone.
"""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any

from ..board.graph import Graph, check_graph, checked_nodes
from ..errors import WordListError
from ..layout.texts import node_texts
from ..search.query import Query
from ..validation import check_choice, check_count
from .step import STOP, WORD_KINDS, Step
from .strategies import STRATEGIES, TRAVERSALS

# Even with a small `max_steps`, a strategy may follow this many paths without yielding a step.
_LEAST_WALKED = 200_000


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
    Every strategy finds the matches of `find_matches`, with two exceptions. ``"dfs-remove"`` finds
    only one for each word. ``"visit-once"`` misses some words, and has a ``"lose"`` step for each.
    ``"all-pairs"`` cannot take ``mode="walk"``.

    A traversal is ``"dfs"`` or ``"bfs"``, and enters nodes in the order of `networkx.dfs_edges` or
    `networkx.bfs_edges`. It starts from each of `sources` in turn, or else from each node, unless
    that has been reached already. It takes no lengths, targets or mode. A step's path leads down
    the traversal's tree, and its prefix is empty. Pictures name the nodes by their keys if some
    have no letter, or if `letter_attr` is None.

    networkx can search for hours between two paths that it yields. So with `max_steps`,
    ``"all-pairs"`` also stops once networkx has tried `max_steps` paths, or 200,000 paths if that
    is more. ``"visit-once"`` has the same limit on the work of finding out which words are lost.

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
    return (
        Step(kind, path, query.word_of(key) if kind in WORD_KINDS else query.trie.text_of(key))
        for kind, path, key in query.trace(strategy, max_steps)
    )


@dataclass(eq=False)
class TraceQuery(Query):
    """A query that can be traced, and that knows how to write its tiles and words.

    Its `words` may be None, which asks for a traversal. Every tile is then the empty string.
    """

    words: Any

    def __post_init__(self, whole: bool) -> None:
        if self.words is None and self.sources is not None:
            check_graph(self.G)
            self.sources = checked_nodes(self.G, self.sources, "source")
        super().__post_init__(whole)
        if self.kind != "strings":
            raise WordListError("a trace needs words that are strings, not tuples or a pattern")
        if self.mode == "trail":
            raise ValueError("a trace cannot show trails; use another mode")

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

    def trace(
        self, strategy: str, max_steps: int | None, max_walked: int | None = None
    ) -> Iterator[Step]:
        """Check the arguments now, and give the steps lazily. Their prefixes are trie keys.

        `max_walked` limits the number of paths that a strategy may follow without yielding a step
        for them. It applies only if `max_steps` is given.
        """
        check_choice("strategy", strategy, STRATEGIES)
        search = STRATEGIES[strategy]
        if self.words is None:
            check_choice("with no words, strategy", strategy, TRAVERSALS)
            search = TRAVERSALS[strategy]
        if strategy == "all-pairs" and self.mode == "walk":
            raise ValueError("the strategy 'all-pairs' lists simple paths, so it cannot take walks")
        if max_steps is None:
            return search(self, lambda: None)
        check_count("max_steps", max_steps, least=1)
        allowance = _allowance(max_walked or max(max_steps, _LEAST_WALKED))
        return _capped(search(self, allowance.__next__), max_steps)

    def word_of(self, key: str) -> str:
        """A word's spelling in the list, given its key."""
        return self.trie.spellings[self.trie.place_of(key)]

    @cached_property
    def names(self) -> dict[Any, str]:
        """What to write on each node: its letter, or in a graph without letters, its key."""
        G, attr = self.G, self.letter_attr
        uses_keys = attr is None or (attr == "letter" and not all(attr in G.nodes[n] for n in G))
        return dict(zip(G, node_texts(G, attr, labels=uses_keys or None), strict=True))

    @cached_property
    def label(self) -> Callable[[str], str]:
        """A function that writes one letter of a trie key, in capitals if the board uses them."""
        in_capitals = "".join(name[:1] for name in self.names.values()).isupper()
        as_typed = {self.tiles[cell]: name for cell, name in self.names.items()}

        @cache
        def label(letter: str) -> str:
            text = self.trie.text_of(letter)
            # Use a capital only if it folds back to the same letter. For example, upper() turns ß
            # into SS, which would be shown as two letters.
            for capital in (text.upper(), as_typed.get(letter, text)) if in_capitals else ():
                if self.trie.key_of(capital) == letter:
                    return capital
            return text

        return label

    def with_texts(self, step: Step) -> Step:
        """The same step, with a (cell, text) pair in place of each cell of its path.

        A wildcard's text is the letter that it stands for. In a traversal, the text is the name.
        """
        kind, path, key = step
        letters = map(self.label, key)
        texts = ("".join(islice(letters, len(self.tiles[c]))) or self.names[c] for c in path)
        return Step(kind, tuple(zip(path, texts, strict=True)), key)


class _WalkedTooFar(Exception):
    """A strategy has done more work between its steps than it was allowed."""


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
