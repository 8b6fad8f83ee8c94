"""A table that compares the strategies by the work that they do."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ..board.graph import Graph
from ..text_tables import html_table, text_table
from .lessons import LEGEND
from .step import Step
from .trace import TraceQuery, chosen_strategies

_CORRECT = ("brute-force", "all-pairs", "dfs", "dfs-remove", "bfs")
_HEADINGS = ["strategy", "paths entered", "pruned", "matches", "largest stack or queue"]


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
        return f"{text_table(self._rows(), right=range(1, 5))}\n{self._note()}".rstrip()

    def _repr_html_(self) -> str:
        return html_table(self._rows(), self._note())

    def _rows(self) -> list[list[str]]:
        return [_HEADINGS] + [
            [name, *(f"{count:,}{'' if complete else '+'}" for count in counts)]
            for name, *counts, complete in self
        ]

    def _note(self) -> str:
        if all(work.complete for work in self):
            return ""
        return f"+ unfinished: stopped by the cap, max_steps={self._max_steps:_}"


def compare_strategies(
    G: Graph,
    words: Iterable[str],
    *,
    strategies: Iterable[str] = _CORRECT,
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
        except ``"visit-once"``. For that strategy, the tiles that it refuses count as pruned.
    max_steps : int or None
        The cap on each strategy, as for `trace_search`. The table marks those that reach it.
    min_length, max_length, sources, targets, mode, letter_attr
        As for `trace_search`.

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
    if strategies is _CORRECT and mode == "walk":
        strategies = [name for name in _CORRECT if name != "all-pairs"]
    names = chosen_strategies("each of strategies", strategies)
    return Comparison((count_work(name, query.trace(name, max_steps)) for name in names), max_steps)


def count_work(strategy: str, steps: Iterable[Step]) -> Work:
    """Count the work in a trace, or in its first steps."""
    counts, largest = dict.fromkeys(LEGEND, 0), 0
    for kind, path, _ in steps:
        counts[kind] += 1
        if kind in ("enter", "enqueue"):
            # A search with no queue uses a stack, which has one entry for each tile of the path.
            held = counts["enqueue"] - counts["enter"] if counts["enqueue"] else len(path)
            largest = max(largest, held)
    pruned = counts["prune"] + counts["refuse"]
    return Work(strategy, counts["enter"], pruned, counts["match"], largest, not counts["stop"])
