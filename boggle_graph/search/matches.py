"""Reading matches in the forms that users have them, and checking them against the board."""

import json
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sized
from itertools import islice, pairwise
from typing import Any, NamedTuple

import networkx as nx

from ..board.graph import Graph, adjacency, as_node
from ..messages import excerpt
from ..validation import check_count
from .query import Match

# A lazy search may never end, so the matches beyond the limit are counted only up to this.
_MOST_COUNTED = 10_000


class DefaultLimit(int):
    """Marks a `limit` as the default, so that the note under a picture says how to raise it."""


class Selection(NamedTuple):
    """The matches that a picture shows, out of `total`, or out of more if it is not exact."""

    matches: list[Match]
    total: int
    is_exact: bool
    advises: bool = False
    """Whether the note says how to see more."""
    noun: str = "matches"
    """What the note calls them."""

    def notes(self) -> list[str]:
        """What a reader must be told about them."""
        if not self.total:
            return [f"No {self.noun}."]
        if self.total == len(self.matches):
            return []
        total = f"{self.total:,}" if self.is_exact else f"more than {self.total:,}"
        advice = ["Raise limit, or see all with draw_flow or draw_heatmap."] if self.advises else []
        return [f"Showing the first {len(self.matches):,} of {total} {self.noun}.", *advice]


def first_matches(G: Graph, matches: Any, limit: int | None) -> Selection:
    """Check the first `limit` matches, and count the others as far as that is cheap."""
    if limit is None:
        shown = list(all_matches(G, matches))
        return Selection(shown, len(shown), True)
    check_count("limit", limit, least=1)
    advises = isinstance(limit, DefaultLimit)
    items = _items(matches)
    rest = iter(items)
    shown = [_checked(G, item) for item in islice(rest, limit)]
    if isinstance(items, Sized):
        return Selection(shown, len(items), True, advises)
    most = max(limit, _MOST_COUNTED)
    total = len(shown) + sum(1 for _ in islice(rest, most + 1 - len(shown)))
    return Selection(shown, min(total, most), total <= most, advises)


def all_matches(G: Graph, matches: Any) -> Iterator[Match]:
    """Check the matches one at a time, keeping none."""
    adj = adjacency(G)

    def is_plain(item: Any) -> bool:
        """Whether it is as `find_matches` gives it, which is five times quicker to check."""
        try:
            is_match = type(item) is Match and type(item.path) is tuple and item.path[0] in adj
            return is_match and all(b in adj[a] for a, b in pairwise(item.path))
        except (LookupError, TypeError):
            return False

    return (item if is_plain(item) else _checked(G, item) for item in _items(matches))


def word_text(word: str | tuple[Hashable, ...]) -> str:
    """A word as a picture names it. A tuple of labels is joined by dashes."""
    if isinstance(word, str):
        return word
    return "–".join("…" if label is ... else str(label) for label in word)


def is_record(value: Any) -> bool:
    """Whether this is a match as JSON or a DataFrame holds it."""
    return hasattr(value, "keys") and "word" in value and "path" in value


def _items(matches: Any) -> Iterable[Any]:
    if hasattr(matches, "columns"):
        if not {"word", "path"} <= set(matches.columns):
            raise ValueError("a table of matches needs the columns 'word' and 'path'")
        return list(zip(matches["word"], matches["path"], strict=True))
    is_pair = isinstance(matches, tuple | list) and len(matches) == 2
    if (
        isinstance(matches, Match)
        or is_record(matches)
        or (is_pair and isinstance(matches[0], str))
    ):
        return [matches]
    if isinstance(matches, str | Mapping | nx.Graph) or not isinstance(matches, Iterable):
        raise _not_a_match(matches)
    return matches


def _not_a_match(value: object) -> ValueError:
    return ValueError(
        f"a match is a (word, path) pair, not {excerpt(value)}; find_matches(G, words) makes "
        "them. Paths without words go to draw_paths, or to explore_matches as {name: path}"
    )


def _checked(G: Graph, item: Any) -> Match:
    try:
        word, path = (item["word"], item["path"]) if is_record(item) else item
    except (TypeError, ValueError):
        raise _not_a_match(item) from None
    if isinstance(path, str) and path.lstrip().startswith("["):
        path = _from_json(word, path)
    word = tuple(word) if isinstance(word, list) else word
    if not isinstance(word, str | tuple) or isinstance(path, str) or not isinstance(path, Iterable):
        raise _not_a_match(item)
    nodes = tuple(path)
    if not all(map(G.has_node, nodes)):
        nodes = tuple(map(as_node, nodes))
    for node in nodes:
        if node not in G:
            raise nx.NodeNotFound(
                f"{excerpt(node)} in the path of {excerpt(word)} is not a node of the board"
            )
    if not nodes:
        raise ValueError(f"the path of {excerpt(word)} is empty")
    for start, end in pairwise(nodes):
        if not G.number_of_edges(start, end):
            raise ValueError(
                f"the path of {excerpt(word)} steps from {excerpt(start)} to {excerpt(end)}, "
                "but the board has no such edge"
            )
    return Match._make((word, nodes))


def _from_json(word: Any, text: str) -> Any:
    """A path as a cell of a CSV file holds it."""
    if isinstance(word, float) and math.isnan(word):
        raise ValueError(
            f"the path {excerpt(text)} has no word; pandas reads words such as 'null' and 'nan' "
            "as missing, unless read_csv is given keep_default_na=False"
        )
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError(
            f"the path of {excerpt(word)} is {excerpt(text)}, not a list of nodes or one in JSON"
        ) from None
