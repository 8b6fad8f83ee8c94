"""A graph that limits how far networkx may walk on it.

Once a path has walled its target in, `nx.all_simple_paths` can walk for hours and yield
nothing. A cap on the steps of a trace would never be reached, so the walk is capped as well.
"""

from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from typing import Any

import networkx as nx

from ...board.graph import Graph


class WalkedTooFar(Exception):
    """networkx has extended more paths than it was allowed."""


def metered_graph(adj: Mapping[Hashable, Iterable[Hashable]], max_walked: int | None) -> Graph:
    """A graph of these moves, without parallel edges, that answers `max_walked` times."""
    asked: Any = None

    class Adjacency(dict[Hashable, Any]):
        def __getitem__(self, node: Hashable) -> Any:
            # networkx asks for a node's neighbours once for each path that it extends.
            if asked and next(asked) > max_walked:
                raise WalkedTooFar
            return super().__getitem__(node)

    G = type("MeteredGraph", (nx.DiGraph,), {"adjlist_outer_dict_factory": Adjacency})()
    G.add_nodes_from((node, {}) for node in adj)
    G.add_edges_from((node, other) for node in adj for other in adj[node])
    if max_walked is not None:
        asked = count(1)
    return G  # type: ignore[no-any-return]
