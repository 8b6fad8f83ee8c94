"""The colours of tiles that show which category each node is in."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from matplotlib.lines import Line2D

from ..board.graph import Graph
from ..errors import InputError
from ..layout.geometry import numbered
from ..messages import excerpt
from .theme import Theme, small_font

NodeColor: TypeAlias = str | Mapping[Any, Any] | None

# Paul Tol's light scheme, which is safe for colour-blind readers and is made to lie behind text.
_COLORS = "#77aadd #eedd88 #44bb99 #ffaabb #ee8866 #99ddff #bbcc33 #aaaa00 #bbbbbb".split()  # noqa: SIM905


class NodeColors:
    """The categories that the option `node_color` gives, for all the boards of one figure."""

    def __init__(self, G: Graph, node_color: NodeColor) -> None:
        given: Any = dict(G.nodes(node_color)) if isinstance(node_color, str) else node_color
        pairs = given.items() if hasattr(given, "items") else ()
        # A missing value in a pandas Series is NaN, which does not equal itself.
        self._categories = {
            node: str(kind)
            for node, kind in pairs
            if node in G and kind is not None and kind == kind
        }
        if node_color is not None and not self._categories:
            raise InputError(
                f"node_color={excerpt(node_color)} gives no node a category",
                hint="give the name of a node attribute, or a mapping from nodes to categories",
            )
        # If there are enough colours for all the categories, assign them now, so that each category
        # has the same colour in every picture. Otherwise `include` assigns colours only to the
        # categories that are drawn.
        names = dict.fromkeys(self._categories.values())
        self._numbers = numbered(names if len(names) <= len(_COLORS) else ())
        self.swatches: dict[str, Line2D] = {}
        """The legend's entries for the categories that have been drawn."""

    def include(self, nodes: Iterable[Hashable]) -> None:
        """Give a colour to the category of each of these nodes."""
        for node in filter(self._categories.__contains__, nodes):
            if self._numbers.setdefault(self._categories[node], len(self._numbers)) >= len(_COLORS):
                raise InputError(
                    f"node_color gives these nodes more than {len(_COLORS)} categories",
                    hint="join the rare ones into one, or leave their nodes out of the mapping",
                )

    def fills(self, nodes: Iterable[Hashable], theme: Theme) -> dict[Hashable, str]:
        """The colour of each of these nodes that has a category. Call `include` first."""
        shown = {node: self._categories[node] for node in nodes if node in self._categories}
        colors = {}
        for name in sorted(set(shown.values())):
            color = theme.faded(_COLORS[self._numbers[name]], 0.45 if theme.is_dark else 0.7)
            self.swatches[name] = Line2D(
                [], [], color=color, ls="", marker="o", ms=small_font() + 2
            )
            colors[name] = color
        return {node: colors[name] for node, name in shown.items()}
