"""Telling the user when tuples cannot match because the graph lacks their labels."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from ...messages import excerpt, warn
from .items import OneOf, has_repeat
from .labels import Labels, bad_item, is_hashable

Placed = tuple[str, Hashable]
"""A pair of a place, which is "node" or "edge", and a label."""


def check_labels(labels: Labels, is_all_read: bool) -> None:
    """Warn if no tuple can match, as when a label is mistyped or the tuples are a table's rows."""
    G, words, places = labels.G, labels.words, {"node": labels.nodes, "edge": labels.edges}
    unread = iter(() if is_all_read else G)

    def is_missing(placed: Placed) -> bool:
        """Whether the graph lacks a label. The graph is read only until the label is found."""
        place, label = places[placed[0]], placed[1]
        if isinstance(label, OneOf):
            return all(is_missing((place.name, each)) for each in label.labels)
        if label in place.seen or label not in place.items_with:
            return False
        last_seen = _last_seen_at(placed)
        for node in chain(filter(G.has_node, last_seen), unread):
            _note_labels_at(labels, node)
            if label in place.seen:
                last_seen[:] = [node]
                return False
        return True

    def first_missing(word: Any) -> Placed | None:
        return next(filter(is_missing, labels.placed(word, least=1)), None)

    for name, place in places.items():
        for function in filter(callable, place.items_with):
            # A function can be a label. But if no label in the graph is a function, the user
            # probably meant to write Where(function).
            if is_missing((name, function)) and not any(map(callable, place.seen)):
                raise bad_item(function)

    # The user may have passed the rows of a one-column table of words. A few of them, such as
    # ("a",), do match a board's tile. So in that case, warn unless half of the tuples can match.
    is_column = "moves" in G.graph and set(map(len, words)) == {1}
    enough = (len(words) + 1) // 2 if is_column else 1
    possible = len(list(islice((word for word in words if not first_missing(word)), enough)))
    if len(G) and words and possible < enough:
        word, (name, label) = next(
            (word, found) for word in words if (found := first_missing(word))
        )
        warn(
            f"{'most of the tuples cannot' if possible else 'no tuple can'} match: each holds a "
            f"label that the graph lacks. In {excerpt(word)}, no {name} has the label "
            f"{excerpt(label)}",
            hint=_hint(word, label, labels.reads_edges),
        )


@lru_cache(maxsize=256)
def _last_seen_at(label: Placed) -> list[Hashable]:
    """A list that holds the node where this label was last seen, or is empty.

    That node is tried first, so that a loop over many sources does not scan the graph each time.
    """
    return []


def _note_labels_at(labels: Labels, node: Hashable) -> None:
    """Record the labels of a node and of its edges. Labels that are not hashable are skipped."""
    labels.nodes.seen.update(filter(is_hashable, [labels.G.nodes[node].get(labels.nodes.attr)]))
    if labels.reads_edges:
        edges = labels.G.edges([node], labels.edges.attr)
        labels.edges.seen.update(filter(is_hashable, (edge[2] for edge in edges)))


def _hint(word: Any, label: Hashable, reads_edges: bool) -> str:
    if isinstance(label, frozenset) or (isinstance(label, OneOf) and len(label.labels) == 1):
        return "for a choice among a collection of labels, write OneOf(*labels)"
    if has_repeat(word) and isinstance(label, int):
        return "give a Repeat its numbers by name, as least= and most="
    if not reads_edges and len(word) % 2 and label in word[1::2]:
        return "if it is an edge's, name the edges' attribute with edge_attr"
    if not reads_edges and len(word) < 3 and isinstance(word[0], str):
        return "to spell words across tiles, give strings, as in [row[0] for row in rows]"
    return ""
