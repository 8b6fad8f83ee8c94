"""The modes: which paths count, whatever their letters."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import pairwise

from ..board.graph import Graph
from ..board.grid import grid_of
from ..errors import BoardError
from ..validation import check_choice

MODES = ("simple", "straight", "uncrossed", "walk")


class GridRule:
    """What the modes "straight" and "uncrossed" ask of a simple path.

    Each step has a *tag*. A straight path has one tag throughout: its direction. In an uncrossed
    path the tag is the square that a step cuts across, and only 0, for no square, may repeat.
    """

    def __init__(self, G: Graph, mode: str) -> None:
        grid = grid_of(G)
        if grid is None:
            raise BoardError(
                f"mode={mode!r} needs a grid, but this graph's nodes do not each have a 'row' and "
                "'col' of their own; board_graph gives them"
            )
        self.cells, self._is_straight = grid.cells, mode == "straight"
        self.tag_of_cells = tag = grid.direction if self._is_straight else grid.square_crossed
        self._tag = cache(lambda step: tag(grid.cells[step[0]], grid.cells[step[1]]))

    def allows(self, path: Sequence[Hashable]) -> bool:
        tags = list(filter(None, map(self._tag, pairwise(path))))
        return len(set(tags)) == (min(len(tags), 1) if self._is_straight else len(tags))

    def next_cells(self, path: Sequence[Hashable], cells: Iterable[Hashable]) -> list[Hashable]:
        """Those of `cells` with which an allowed path may go on."""
        if len(path) == 1:
            return list(cells)
        if self._is_straight:
            direction = self._tag((path[0], path[1]))
            return [cell for cell in cells if self._tag((path[-1], cell)) == direction]
        crossed = set(map(self._tag, pairwise(path))) - {0}
        return [cell for cell in cells if self._tag((path[-1], cell)) not in crossed]


def grid_rule(G: Graph, mode: str) -> GridRule | None:
    """Check the mode, and give its rule if it has one."""
    check_choice("mode", mode, MODES)
    return GridRule(G, mode) if mode in ("straight", "uncrossed") and len(G) else None
