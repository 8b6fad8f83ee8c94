"""Converting users' matches to arrays, so that very many of them can be drawn or saved."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from itertools import count, islice
from typing import Any

import numpy as np

from ...board.graph import Graph
from ..flat.arrays import MatchArrays
from ..matches import MatchReader, match_items
from ..numbering import Numbering
from .table import MatchTable, batches, small_table
from .tally import Tally

_MATCHES_AT_A_TIME, _ROWS_AT_A_TIME = 2048, 1 << 17


def as_tables(G: Graph, matches: Any) -> Iterator[MatchTable]:
    """Check matches of any form, and yield them as tables that use the nodes of `G`."""
    items, reader, words = match_items(matches), MatchReader(G, matches), Numbering()
    nodes, number = list(G), dict(zip(G, count()))

    def is_on_board(batch: MatchArrays) -> bool:
        if not batch.length.all() or (batch.path < 0).any():
            return False
        tails, heads = batch.steps
        steps = divmod(np.unique(tails.astype(np.int64) * len(G) + heads), len(G))
        return all(map(G.number_of_edges, *(map(nodes.__getitem__, x.tolist()) for x in steps)))

    def as_arrays(pairs: Iterable[Any]) -> MatchArrays:
        return MatchArrays.of_matches([(words[word], path) for word, path in pairs], number)

    if hasattr(matches, "schema") and find_spec("pyarrow"):
        items = _from_arrow(matches) or items
    if isinstance(items, MatchTable):
        renumbered = np.array([number.get(reader.node(n), -1) for n in items.nodes], np.int32)
        for batch in batches(items, _ROWS_AT_A_TIME):
            if not is_on_board(on_G := replace(batch, path=renumbered.take(batch.path))):
                # Check the matches one by one, which raises an error that says what is wrong.
                list(map(reader.checked, small_table(batch, items.words, items.nodes)))
            yield small_table(on_G, items.words, nodes)
        return
    rest = iter(items)
    while some := list(islice(rest, _MATCHES_AT_A_TIME)):
        # Checking each match separately is slow. So first assume that the matches have the form
        # that `find_matches` gives, and check them all at once.
        try:
            is_plain = all(isinstance(w, str | tuple) and type(path) is tuple for w, path in some)
            is_plain = is_plain and is_on_board(batch := as_arrays(some))
        except (LookupError, TypeError, ValueError):
            is_plain = False
        if not is_plain:
            batch = as_arrays(map(reader.checked, some))
        yield small_table(batch, words.in_order, nodes)


def _from_arrow(frame: Any) -> MatchTable | None:
    """A frame of pyarrow or Polars as a table, if its paths are lists of strings or integers."""
    import pyarrow as pa

    frame = pa.table(frame).unify_dictionaries()
    try:
        paths, words = (frame[name].combine_chunks() for name in ("path", "word"))
        path, words = paths.flatten().dictionary_encode(), words.dictionary_encode()
        columns = words.indices, paths.value_lengths(), path.indices
        rows = MatchArrays(*(column.to_numpy().astype(np.int32) for column in columns))
    except (AttributeError, pa.ArrowException):
        return None
    return small_table(rows, words.dictionary.to_pylist(), path.dictionary.to_pylist())


def matches_by(G: Graph, matches: Any, *keys: str) -> list[Counter[Any]]:
    """A Counter for each of `keys`, with the number of matches at each node or edge.

    A key is "start", "end", "node" or "edge".
    """
    tallies = [Tally(by, len(G)) for by in keys]
    for table in as_tables(G, matches):
        for batch in batches(table):
            for tally in tallies:
                tally.add_batch(batch, once_a_path=True)
    return [tally.counter([], list(G)) for tally in tallies]
