"""Reading matches in the forms that users have them, and checking them against the board."""

import ast
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sized
from functools import cached_property
from itertools import filterfalse, islice, pairwise
from typing import Any, NamedTuple

import networkx as nx

from ..board.graph import Graph, as_node
from ..errors import InputError
from ..messages import excerpt
from ..validation import check_count
from .query import Match

# A lazy search may never end, so stop counting the matches beyond the limit at this total.
_MOST_COUNTED = 10_000
_ROWS_AT_A_TIME = 1024


class Selection(NamedTuple):
    """The matches that a picture shows, and the total number of matches.

    If `is_exact` is false, there are more than `total` matches.
    """

    matches: list[Match]
    total: int
    is_exact: bool
    noun: str = "matches"
    """The name for the matches in the note."""

    def notes(self) -> list[str]:
        """The notes that tell a reader that there are no matches, or that some are not shown."""
        if not self.total:
            return [f"No {self.noun}."]
        if self.total == len(self.matches):
            return []
        total = f"{self.total:,}" if self.is_exact else f"more than {self.total:,}"
        return [f"Showing the first {len(self.matches):,} of {total} {self.noun}."]


def first_matches(G: Graph, matches: Any, limit: int | None) -> Selection:
    """Check the first `limit` matches. Count the others too, unless that would take long."""
    if limit is not None:
        check_count("limit", limit, least=1)
    items = match_items(matches)
    rest = iter(items)
    shown = list(map(MatchReader(G, matches).checked, islice(rest, limit)))
    if isinstance(items, Sized):
        return Selection(shown, len(items), True)
    most = max(len(shown), _MOST_COUNTED)
    total = len(shown) + sum(1 for _ in islice(rest, most + 1 - len(shown)))
    return Selection(shown, min(total, most), total <= most)


def all_matches(G: Graph, matches: Any) -> Iterator[Match]:
    """Check the matches one at a time, keeping none."""
    return map(MatchReader(G, matches).checked, match_items(matches))


def is_record(value: Any) -> bool:
    """Whether this is a match as JSON or a DataFrame holds it."""
    return hasattr(value, "keys") and "word" in value and "path" in value


class _FrameRows:
    """The words and paths of a frame of pandas, Polars or pyarrow, read a little at a time."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def __len__(self) -> int:
        return len(self._frame)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        for first in range(0, len(self), _ROWS_AT_A_TIME):
            columns = (
                self._frame[name][first : first + _ROWS_AT_A_TIME] for name in ("word", "path")
            )
            lists = (c.to_pylist() if hasattr(c, "to_pylist") else c.to_list() for c in columns)
            yield from zip(*lists, strict=True)


def _refuse_several_boards(numbers: Any) -> None:
    if len(numbers) and (numbers != numbers[0]).any():
        raise InputError(
            "these rows are from several boards, and a picture shows one",
            hint=f"pick a board's rows, as in table[table.board == {numbers[0]}]",
        )


def match_items(matches: Any) -> Iterable[Any]:
    """The matches one by one, from any form that holds one or many. They are not yet checked."""
    if hasattr(matches, "fetchall"):
        raise InputError("a query is not a table of matches yet", hint="fetch its rows as a frame")
    if hasattr(matches, "columns"):
        names = set(getattr(matches, "column_names", None) or matches.columns)
        if not {"word", "path"} <= names:
            raise ValueError("a table of matches needs the columns 'word' and 'path'")
        if "board" in names:
            _refuse_several_boards(matches["board"].to_numpy())
        return _FrameRows(matches)
    # This detects a MatchTable without importing its module, which only large searches need.
    if hasattr(matches, "offsets"):
        _refuse_several_boards(matches.board)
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


class MatchReader:
    """Converts a user's match to a `Match` on one board, or raises an error that says why not."""

    def __init__(self, G: Graph, matches: Any) -> None:
        self._G = G
        # An Arrow column holds values of one type. So unless all the nodes are strings, a string in
        # it is the `repr` of a node, even if that string is also a node itself.
        self._has_names = hasattr(matches, "schema") and not all(isinstance(n, str) for n in G)

    def checked(self, item: Any) -> Match:
        try:
            word, path = (item["word"], item["path"]) if is_record(item) else item
        except (TypeError, ValueError):
            raise _not_a_match(item) from None
        if isinstance(path, str) and path.lstrip().startswith(("[", "(")):
            path = _from_text(word, path)
        word = tuple(word) if isinstance(word, list) else word
        is_path = isinstance(path, Iterable) and not isinstance(path, str)
        if not (is_path and isinstance(word, str | tuple)):
            raise _not_a_match(item)
        nodes = tuple(path)
        if self._has_names or not all(map(self._G.has_node, nodes)):
            nodes = tuple(map(self.node, nodes))
            for node in filterfalse(self._G.has_node, nodes):
                raise nx.NodeNotFound(
                    f"{excerpt(node)} in {_path_of(word)} is not a node of the board"
                )
        if not nodes:
            raise ValueError(f"{_path_of(word)} is empty")
        for start, end in pairwise(nodes):
            if not self._G.number_of_edges(start, end):
                raise ValueError(
                    f"{_path_of(word)} steps from {excerpt(start)} to {excerpt(end)}, "
                    "but the board has no such edge"
                )
        return Match._make((word, nodes))

    def node(self, value: Any) -> Any:
        """The node that a value from a file or a frame stands for. It may not be in the graph."""
        node = as_node(value)
        is_name = isinstance(node, str) and (self._has_names or node not in self._G)
        return self._by_repr.get(node, node) if is_name else node

    @cached_property
    def _by_repr(self) -> dict[Any, Any]:
        """The nodes by their `repr`, which `MatchTable.to_arrow` may use as their names."""
        return {repr(node): node for node in self._G}


def _path_of(word: Any) -> str:
    return f"the path of {excerpt(word)}" if word else "a path"


def _from_text(word: Any, text: str) -> Any:
    """Parse a path from a CSV cell, which holds JSON from `solve` or a tuple from pandas."""
    if isinstance(word, float) and math.isnan(word):
        raise ValueError(
            f"the path {excerpt(text)} has no word; pandas reads words such as 'null' and 'nan' "
            "as missing, unless read_csv is given keep_default_na=False"
        )
    try:
        return json.loads(text) if text.lstrip().startswith("[") else ast.literal_eval(text.strip())
    except (ValueError, SyntaxError, RecursionError):
        raise ValueError(
            f"the path of {excerpt(word)} has become the text {excerpt(text)}, which is not a "
            "list of nodes in JSON or a tuple of plain values; Parquet keeps paths as they are"
        ) from None
