"""The strategies side by side, by counted work."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ..board.graph import Graph
from ..search.query import Query
from .step import Tally
from .trace import STRATEGIES, chosen_strategies, run_strategy

_HEADINGS = ("strategy", "paths entered", "pruned", "matches", "largest stack or queue")


class Work(NamedTuple):
    """What one strategy did. Unless it is `complete`, the counts are lower bounds."""

    strategy: str
    entered: int
    pruned: int
    matches: int
    largest: int
    complete: bool


class Comparison(list[Work]):
    """What `compare_strategies` counted: a list with a named tuple for each strategy.

    It prints as a table, and shows as one in a notebook. `pandas.DataFrame` accepts it.

    A row's fields are `strategy`, `entered` (paths), `pruned`, `matches`, `largest` (the most paths
    held at once on the stack or in the queue) and `complete`. If a row is not complete, its counts
    are lower bounds.
    """

    def __init__(self, rows: Iterable[Work] = (), max_steps: int | None = None) -> None:
        super().__init__(rows)
        self._max_steps = max_steps

    def __repr__(self) -> str:
        rows = [_HEADINGS, *map(_cells, self)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, numbers, widths)])
            for name, *numbers in rows
        ]
        return "\n".join([*lines, *self._notes()])

    def _repr_html_(self) -> str:
        def row(tag: str, cells: tuple[str, ...]) -> str:
            name, *numbers = cells
            rest = "".join(f'<{tag} style="text-align: right">{n}</{tag}>' for n in numbers)
            return f'<tr><th style="text-align: left">{name}</th>{rest}</tr>'

        body = "".join(row("td", _cells(work)) for work in self)
        notes = "".join(f"<p>{note}</p>" for note in self._notes())
        return f"<table><thead>{row('th', _HEADINGS)}</thead><tbody>{body}</tbody></table>{notes}"

    def _notes(self) -> list[str]:
        if all(work.complete for work in self):
            return []
        return [f"+ unfinished: stopped by the cap, max_steps={self._max_steps:_}"]


def compare_strategies(
    G: Graph,
    words: Iterable[str],
    *,
    strategies: Iterable[str] = STRATEGIES,
    max_steps: int | None = 1_000_000,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    letter_attr: str = "letter",
) -> Comparison:
    """Run each strategy and count its work.

    Parameters
    ----------
    G : networkx graph
        The board.
    words : Trie or iterable of str
        The words to look for.
    strategies : iterable of str
        Which to run, named as for `trace_search`. By default, all that can take the mode,
        except ``"visit-once"``. The tiles that it refuses count as pruned.
    max_steps : int or None
        The cap on each strategy, as for `trace_search`. The table marks those that reach it.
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
    Comparison
        A list with a row of counts for each strategy. It prints as a table.

    Raises
    ------
    WordListError
        If the words are not strings.
    ValueError
        If a strategy is unknown, or cannot take the mode.

    See Also
    --------
    trace_search : The steps that are counted.

    Notes
    -----
    For ``"all-pairs"`` the counts cover the paths that networkx yields. It walks many more to
    find them, since it starts afresh for each target.

    With the trie, a wildcard is entered once for each letter that continues a word. Without it, a
    wildcard is entered once, and the lookup gives every word that fits.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> compare_strategies(board_graph("MBC/ARA/NMO"), ["MAN", "ARM", "CAR"])
    strategy     paths entered  pruned  matches  largest stack or queue
    brute-force            209       0        7                       3
    all-pairs              209       0        7                       3
    dfs                     18      60        7                       3
    dfs-remove               9      35        3                       3
    bfs                     18      60        7                       8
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
    if strategies is STRATEGIES and mode == "walk":
        strategies = [name for name in STRATEGIES if name != "all-pairs"]
    chosen = chosen_strategies("each of strategies", strategies)
    return Comparison([_count_work(query, name, max_steps) for name in chosen], max_steps)


def _count_work(query: Query, strategy: str, max_steps: int | None) -> Work:
    tally = Tally()
    for step in run_strategy(query, strategy, max_steps):
        tally.add(step)
    return Work(strategy, tally.entered, tally.pruned, tally.matches, tally.largest, tally.complete)


def _cells(work: Work) -> tuple[str, ...]:
    counts = work.entered, work.pruned, work.matches, work.largest
    return work.strategy, *(f"{count:,}{'' if work.complete else '+'}" for count in counts)
