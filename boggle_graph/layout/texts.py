"""What a picture or a page writes on the nodes."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeAlias

from ..board.graph import Graph, check_graph, node_letters
from ..errors import BoardError
from ..messages import excerpt

Labels: TypeAlias = Mapping[Any, Any] | str | bool | None


def node_texts(
    G: Graph,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    nodes: Sequence[Hashable] | None = None,
) -> list[str]:
    """The text of every node in order, or of the given nodes: from `labels`, or else its letter.

    >>> import networkx as nx
    >>> node_texts(nx.path_graph(3), labels=True), node_texts(nx.path_graph(3), labels={1: "b"})
    (['0', '1', '2'], ['', 'b', ''])
    """
    check_graph(G)
    nodes = list(G) if nodes is None else nodes
    if labels is True:
        return list(map(str, nodes))
    if isinstance(labels, str):
        for node in nodes:
            if labels not in G.nodes[node]:
                raise BoardError(
                    f"node {excerpt(node)} has no {labels!r} attribute for labels",
                    hint=f"to label only some, pass labels=nx.get_node_attributes(G, {labels!r})",
                )
        return [_text(G.nodes[node][labels]) for node in nodes]
    if labels is not None and labels is not False:
        if not hasattr(labels, "keys"):  # A pandas Series is accepted as a mapping.
            raise ValueError(
                "labels must be a mapping from node to text, the name of a node attribute, "
                f"or True for the nodes' keys, not {excerpt(labels)}"
            )
        keys = list(labels.keys())
        if keys and not any(key in G for key in keys):
            raise ValueError(f"no key of labels is a node; the first is {excerpt(keys[0])}")
        return [_text(labels.get(node)) for node in nodes]
    if labels is False or letter_attr is None:
        return [""] * len(nodes)
    texts = [_text(G.nodes[node].get(letter_attr)) for node in nodes]
    if not all(texts):
        # Call this only to raise the usual error for a node that has no letter.
        node_letters(G, letter_attr, [nodes[texts.index("")]])
    return texts


def _text(label: object) -> str:
    return "" if label is None else str(label)
