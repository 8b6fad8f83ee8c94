"""The modes: which paths count, whatever their letters."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Any

from ..board.graph import Graph
from ..board.grid import grid_of
from ..errors import BoardError
from ..messages import excerpt
from ..validation import check_choice
from .snapshot import AdjacencyDict

MODES = ("simple", "straight", "uncrossed", "trail", "walk")
REVISITING_MODES = ("trail", "walk")


class StepRule:
    """The conditions that the modes "straight", "uncrossed" and "trail" put on a path's steps.

    Each step has a *tag*. A straight path has one tag throughout: its direction. In the other two
    modes no tag may repeat. For a trail the tag is the step's edge. For an uncrossed path it is
    the square that the step cuts across; a step that cuts none has the tag 0, which may repeat.
    """

    def __init__(self, G: Graph, mode: str) -> None:
        self.is_straight, self.is_directed = mode == "straight", G.is_directed()
        self._grid = grid = None if mode == "trail" else grid_of(G)
        if grid:
            self._grid_tag = grid.direction if self.is_straight else grid.square_crossed
        elif mode != "trail":
            raise BoardError(
                f"mode={mode!r} needs a grid, but this graph's nodes do not each have a 'row' and "
                "'col' of their own",
                hint="board_graph gives them",
            )
        self._tag = cache(self._tag_of_step)

    def allows(self, path: Sequence[Hashable]) -> bool:
        tags = list(filter(None, map(self._tag, pairwise(path))))
        return len(set(tags)) == (min(len(tags), 1) if self.is_straight else len(tags))

    def next_cells(self, path: Sequence[Hashable], cells: Iterable[Hashable]) -> list[Hashable]:
        """The members of `cells` that can be added to `path` without breaking the rule."""
        if len(path) == 1:
            return list(cells)
        if self.is_straight:
            direction = self._tag((path[0], path[1]))
            return [cell for cell in cells if self._tag((path[-1], cell)) == direction]
        taken = set(map(self._tag, pairwise(path))) - {0}
        return [cell for cell in cells if self._tag((path[-1], cell)) not in taken]

    def tags(self, cells: list[Hashable], tails: Any, heads: Any) -> Any:
        """The tags of many steps as numbers, from two arrays of indices into `cells`."""
        import numpy as np

        if self._grid:
            places = chain.from_iterable(map(self._grid.cells.__getitem__, cells))
            rows, cols = np.fromiter(places, np.int64).reshape(-1, 2).T
            return self._grid_tag((rows[tails], cols[tails]), (rows[heads], cols[heads]))
        if not self.is_directed:
            tails, heads = np.minimum(tails, heads), np.maximum(tails, heads)
        return 1 + np.unique(tails.astype(np.int64) << 32 | heads, return_inverse=True)[1]

    def _tag_of_step(self, step: tuple[Hashable, Hashable]) -> Hashable:
        if self._grid:
            return int(self._grid_tag(*map(self._grid.cells.__getitem__, step)))
        return step if self.is_directed else frozenset(step)


def step_rule(G: Graph, mode: str) -> StepRule | None:
    """Check the mode, and give its rule if it has one."""
    check_choice("mode", mode, MODES)
    return StepRule(G, mode) if mode not in ("simple", "walk") and len(G) else None


def refuse_parallel_edges(G: Graph, rows: AdjacencyDict) -> None:
    """Refuse parallel edges for a trail, because a path of nodes cannot say which edge it took."""
    for tail, row in rows.items() if G.is_multigraph() else ():
        for head, edges in row.items():
            if len(edges) > 1:
                raise BoardError(
                    f"mode='trail' cannot take parallel edges, such as those from {excerpt(tail)} "
                    f"to {excerpt(head)}, because a path of nodes cannot say which it took",
                    hint="merge them first, or put a node of its own on each",
                )
