"""The colours of tiles that show which category each node is in."""

from collections.abc import Container, Hashable, Mapping
from typing import Any, TypeAlias

from matplotlib.lines import Line2D

from ..board.graph import Graph
from ..errors import InputError
from ..messages import excerpt
from .fonts import wrapped
from .theme import Theme, small_font

NodeColor: TypeAlias = str | Mapping[Any, Any] | None
Category: TypeAlias = tuple[str, str]
"""The name and the colour of a category."""

# Paul Tol's light scheme, which is safe for colour-blind readers and is made to lie behind text.
_COLORS = "#77aadd #eedd88 #44bb99 #ffaabb #ee8866 #99ddff #bbcc33 #aaaa00 #bbbbbb".split()  # noqa: SIM905


def node_categories(
    G: Graph, node_color: NodeColor, shown: Container[Hashable]
) -> dict[Hashable, Category]:
    """The categories that the option `node_color` gives to the nodes that a figure shows."""
    given: Any = dict(G.nodes(node_color)) if isinstance(node_color, str) else node_color
    pairs = given.items() if hasattr(given, "items") else ()
    # A missing value in a pandas Series is NaN, which does not equal itself.
    names = {
        node: str(kind) for node, kind in pairs if node in G and kind is not None and kind == kind
    }
    if node_color is not None and not names:
        raise InputError(
            f"node_color={excerpt(node_color)} gives no node a category",
            hint="give the name of a node attribute, or a mapping from nodes to categories",
        )
    in_view = {node: name for node, name in names.items() if node in shown}
    # If there are enough colours for all the categories, each one has the same colour in every
    # picture. Otherwise only the categories that are drawn get colours.
    for each in (names, in_view):
        if len(distinct := dict.fromkeys(each.values())) <= len(_COLORS):
            colors = dict(zip(distinct, _COLORS, strict=False))
            return {node: (name, colors[name]) for node, name in in_view.items()}
    raise InputError(
        f"node_color gives these nodes more than {len(_COLORS)} categories",
        hint="join the rare ones into one, or leave their nodes out of the mapping",
    )


def swatches(categories: Mapping[Hashable, Category], theme: Theme) -> list[tuple[str, Line2D]]:
    """The legend's entries for these categories."""
    return [
        (
            wrapped(name),
            Line2D([], [], color=theme.pale(color), ls="", marker="o", ms=small_font() + 2),
        )
        for name, color in sorted(set(categories.values()))
    ]
