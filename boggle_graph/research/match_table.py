"""Every match on one board or on many, as a table."""

from collections.abc import Hashable, Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..board.graph import Graph, Shape
from ..board.grid import grid_of
from ..errors import BoardError, SearchTimeout
from ..runtime.clock import Clock, OutOfTime
from ..search.flat.arrays import MatchArrays
from ..search.numbering import Numbering
from ..search.query import Query, Words
from ..search.tables import shapes
from ..search.tables.collecting import MemoryLimit, TableColumns, whole_table
from ..search.tables.table import MatchTable, in_use
from .batch import QUEUE_LENGTH, UNSCORED, Batch, Chunk
from .encode import Reading, grid_key
from .scorer import scorer_for

# The small-board kernel finds all simple paths. For each of these modes, a function counts the
# turns or crossings of each path, and only the paths with a count of 0 are kept.
_MEASURE_OF_MODE = {"straight": shapes.turns, "uncrossed": shapes.crossings}


def match_table(
    boards: Graph | Iterable[Any],
    words: Words,
    *,
    one_per_word: bool = False,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    shortest: bool = False,
    letter_attr: str | None = "letter",
    edge_attr: str | None = None,
    qu: bool = False,
    moves: str = "king",
    periodic: bool = False,
    shape: Shape | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = None,
) -> MatchTable:
    """Every match on one board or on many, in arrays.

    The rows are those of `find_matches` on each board, but no Python object is made for any of
    them, and the search runs on all cores.

    Parameters
    ----------
    boards : networkx graph, or iterable of boards
        One board, or whatever `score_boards` takes.
    words : iterable of str, Trie, iterable of tuples, or re.Pattern
        What to look for, as for `find_matches`.
    one_per_word, min_length, max_length, sources, targets, mode, shortest, letter_attr, edge_attr
        Which paths count on each board, as for `find_matches`.
    qu, moves, periodic, shape, workers, executor
        As for `score_boards`. An executor divides the boards among its workers, so a single board
        does not use it.
    engine, timeout, progress
        As for `find_matches`. The timeout is for all the boards together.

    Returns
    -------
    MatchTable

    Raises
    ------
    SearchTimeout
        If the time runs out. No part of the table is returned.
    MemoryError
        If the table would outgrow the memory that is free. A row takes 16 bytes, and 4 more for
        each node of its path. For many boards, the size is estimated from the first of them.
    BoardError, WordListError, ValueError, networkx.NodeNotFound
        As for `find_matches`. For many boards, a BoardError has the bad board's `index`.

    See Also
    --------
    count_matches : Counts by word, ends, node or edge, and holds no paths.

    Examples
    --------
    >>> table = match_table(["MBC/ARA/NMO", "CAR/XXX/MAN"], ["MAN", "ARM", "CAR"])
    >>> len(table), table.board.tolist()
    (9, [0, 0, 0, 0, 0, 0, 0, 1, 1])
    >>> sorted(table[table.turns() == 0])[0]
    Match(word='CAR', path=((0, 0), (0, 1), (0, 2)))
    """
    options: dict[str, Any] = dict(
        words=words,
        sources=sources,
        targets=targets,
        one_per_word=one_per_word,
        min_length=min_length,
        max_length=max_length,
        mode=mode,
        shortest=shortest,
        letter_attr=letter_attr,
        edge_attr=edge_attr,
    )
    # Each board gets its own query. An iterator can be read only once, so turn it into a list.
    options |= {name: list(it) for name, it in options.items() if isinstance(it, Iterator)}
    reading = Reading(moves, periodic, qu, shape)
    if isinstance(boards, nx.Graph) and (moves, periodic, shape) != ("king", False, None):
        raise BoardError(
            "a graph has its own edges, so moves, periodic and shape cannot apply",
            hint="give them to board_graph",
        )
    if isinstance(boards, nx.Graph | str):
        G = reading.graph(boards, letter_attr)
        options.update(engine=engine, timeout=timeout, progress=progress, workers=workers)
        table = whole_table(Query(G, whole=False, **options))
        return replace(table, words=list(table.words))

    # A query on an empty graph checks the words and the options, and gives each word a number.
    without_ends: dict[str, Any] = dict(options, sources=None, targets=None)
    asked = Query(nx.Graph(), **without_ends)
    if asked.kind == "strings" and asked.spellings:
        options.update(words=asked.trie, min_length=1, max_length=None)
    is_plain = not (one_per_word or shortest or asked.may_revisit) and letter_attr == "letter"
    by_kernel = asked.kind == "strings" and is_plain and sources is None and targets is None
    scorer = scorer_for(asked.trie if by_kernel else [], "count")
    total = len(boards) if isinstance(boards, Sized) else 0
    batch = _MatchBatch(scorer, reading, engine, options=options, total=total)
    chunks: Any = batch.run(boards, workers, executor, progress, timeout)
    try:
        with closing(chunks):
            return _joined((part for chunk in chunks for part in sorted(chunk.found)), total, asked)
    except (OutOfTime, SearchTimeout):
        raise SearchTimeout(message="match_table timed out before the last board") from None


class _Part(NamedTuple):
    """The matches on consecutive boards that all have the nodes and the grid of the graph `G`."""

    place: int
    """The position of the first board in its chunk. Parts are sorted by it."""
    sizes: Any
    """The number of matches on each board."""
    rows: MatchArrays
    G: Graph
    words: list[str] | None = None
    """The words to which the rows' numbers refer, unless they are the words of the whole table."""


@dataclass(kw_only=True)
class _MatchBatch(Batch):
    """A batch that stores the matches in `Chunk.found`, as parts.

    A board's score is its number of matches. If the kernel cannot be used, the scorer has no words.
    """

    options: dict[str, Any]
    """The arguments of each board's `Query`."""
    total: int
    """The number of boards, or 0 if that is unknown."""
    done: int = 0
    limit: MemoryLimit = field(default_factory=MemoryLimit)

    most_rows = QUEUE_LENGTH

    def keep_matches(self, chunk: Chunk, G: Graph, places: Any, out: Any) -> None:
        word, length, path, (row_count, node_count) = out
        rows = MatchArrays(word[:row_count], length[:row_count], path[:node_count])
        places = places[chunk.scores[places] != UNSCORED]
        # The rows of board `places[i]` run from `ends[i]` to `ends[i + 1]`.
        ends = np.append(0, chunk.scores[places].cumsum())
        if measure := _MEASURE_OF_MODE.get(self.options["mode"]):
            # This mode needs a grid. Without one, the search will raise an error that says so.
            if not (grid := grid_of(G)):
                chunk.scores[places] = UNSCORED
                return
            is_kept = measure(shapes.Steps(grid, list(G)), rows) == 0
            rows, ends = rows.where(is_kept), np.append(0, is_kept.cumsum())[ends]
        # Start a new part wherever a board does not directly follow the previous one.
        cuts = [*np.flatnonzero(np.diff(places, prepend=-2) != 1), len(places)]
        for (first, stop), piece in zip(pairwise(cuts), rows.split(ends[cuts]), strict=False):
            self._add(chunk, _Part(places[first], np.diff(ends[first : stop + 1]), piece, G))

    def by_search(self, chunk: Chunk, place: int, clock: Clock) -> None:
        query = self.query(chunk, place, clock, **self.options)
        table = whole_table(query)
        numbers, words = table.word, None
        # The texts of a regular expression differ from board to board. So does the order of a list,
        # if a board has a combining mark as a tile of its own.
        if query.kind == "regex" or (query.kind == "strings" and query.trie is not query.words):
            numbers, words = in_use(table.word, table.words)
        rows = MatchArrays(numbers, table.length, table.path)
        self._add(chunk, _Part(place, [len(table)], rows, query.G, words))
        chunk.scores[place] = len(table)

    def _add(self, chunk: Chunk, part: _Part) -> None:
        """Store a part and check the memory, since even one chunk may have too many matches."""
        self.done += len(part.sizes)
        self.limit.add(part.rows, self.done / (self.total or chunk.first_index + len(chunk.boards)))
        chunk.found.append(part)


def _joined(parts: Iterable[_Part], total: int, asked: Query) -> MatchTable:
    """Join the parts into one table. They must come in the order of their boards."""
    columns = TableColumns(MemoryLimit())
    nodes, texts, kinds = Numbering(), Numbering(), Numbering()  # Equal grids are of one kind.
    trie, is_regex = asked.trie, asked.kind == "regex"
    grids, kind_of_board, sizes = {}, list[int](), [np.zeros(0, np.intp)]
    for _, part_sizes, rows, G, words in parts:
        numbers = [nodes[node] for node in G]
        if numbers != list(range(len(G))):
            rows = replace(rows, path=np.take(numbers, rows.path))
        if words:
            numbers = [texts[w] if is_regex else trie.place_of(trie.key_of(w)) for w in words]
            rows = replace(rows, word=np.take(numbers, rows.word))
        kind = kinds[grid_key(grid := grid_of(G))]
        grids[kind] = grid
        kind_of_board += [kind] * len(part_sizes)
        sizes.append(part_sizes)
        columns.add(rows, len(kind_of_board) / total if total else 1)
    board = np.arange(len(kind_of_board), dtype=np.int32).repeat(np.concatenate(sizes))
    words = texts.in_order if is_regex else list(asked.spellings)
    several = np.array(kind_of_board, np.int32) if len(grids) != 1 else None
    return MatchTable(board, *columns.finished(), words, nodes.in_order, [*grids.values()], several)
