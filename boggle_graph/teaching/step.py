"""The events of a search, and a running count of them."""

from dataclasses import dataclass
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


@dataclass
class RunningCount:
    """The work that a search has done so far."""

    entered: int = 0
    pruned: int = 0
    matches: int = 0
    largest: int = 0
    """The most paths that the stack or the queue has held."""
    queued: int = 0
    complete: bool = True

    def add(self, step: Step) -> None:
        if step.kind == "enter":
            self.entered += 1
            if self.queued:
                self.queued -= 1
            else:
                # A search with no queue uses a stack, which has one entry for each tile of the
                # path.
                self.largest = max(self.largest, len(step.path))
        elif step.kind in ("prune", "refuse"):
            self.pruned += 1
        elif step.kind == "match":
            self.matches += 1
        elif step.kind == "enqueue":
            self.queued += 1
            self.largest = max(self.largest, self.queued)
        elif step.kind == "stop":
            self.complete = False
