"""The events of a search."""

from typing import Any, NamedTuple

WORD_KINDS = ("match", "remove", "lose")  # The kinds of step whose path spells a whole word.


class Step(NamedTuple):
    """One event of a search, as `trace_search` reports it.

    Attributes
    ----------
    kind : str
        What happens:

        - ``"enter"``: the search moves to `path`.
        - ``"prune"``: it skips `path`, because no word starts with `prefix`.
        - ``"match"``: `path` spells a word.
        - ``"backtrack"``: it leaves `path`, which frees the last tile.
        - ``"remove"``: it drops the word just found from the trie (dfs-remove).
        - ``"enqueue"``: it puts `path` at the back of the queue (bfs).
        - ``"pair"``: it turns to the paths between the two nodes in `path` (all-pairs).
        - ``"refuse"``: it refuses `path`, whose last tile was visited earlier (visit-once,
          and the traversals, which have no words).
        - ``"lose"``: `path`, which goes through that tile, spells a word that it never finds.
        - ``"stop"``: the trace is cut short here, and the search is unfinished.
    path : tuple of nodes
    prefix : str
        What `path` spells, folded. For a match, removal or loss, the word as spelled in the list.

    Examples
    --------
    >>> kind, path, prefix = Step("enter", ((0, 0), (1, 0)), "ma")
    >>> path[-1]
    (1, 0)
    """

    kind: str
    path: tuple[Any, ...]
    prefix: str


STOP = Step("stop", (), "")
