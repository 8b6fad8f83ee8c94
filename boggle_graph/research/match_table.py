"""Every match on one board or on many, as a table."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..board.graph import Graph, Shape, node_letters
from ..board.grid import Grid, grid_of
from ..errors import BoardError, SearchTimeout
from ..letters import with_qu
from ..reading.boards import board_graph
from ..runtime.clock import Clock, OutOfTime
from ..search.flat.arrays import MatchArrays
from ..search.numbering import Numbering
from ..search.query import Query, Words
from ..search.tables import shapes
from ..search.tables.collecting import MemoryLimit, TableColumns, whole_table
from ..search.tables.table import MatchTable, in_use
from ..trie import KeyTrie
from .batch import TOO_FEW_TO_COMPILE, Batch, Chunk
from .dice import Boards
from .encode import Group, Reading, encode
from .scorer import UNSCORED, BoardCounts, Detail, scorer_for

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
        each node of its path.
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
        one_per_word=one_per_word,
        min_length=min_length,
        max_length=max_length,
        mode=mode,
        shortest=shortest,
        letter_attr=letter_attr,
        edge_attr=edge_attr,
    )
    # Each board gets its own query. An iterator can be read only once, so turn iterators into
    # lists.
    words, ends = _reusable(words), {"sources": _reusable(sources), "targets": _reusable(targets)}
    reading = Reading(moves, periodic, qu, shape)
    if isinstance(boards, nx.Graph) and (moves, periodic, shape) != ("king", False, None):
        raise BoardError(
            "a graph has its own edges, so moves, periodic and shape cannot apply",
            hint="give them to board_graph",
        )
    if isinstance(boards, nx.Graph | str):
        run: dict[str, Any] = dict(engine=engine, timeout=timeout, progress=progress)
        G = _graph_of(boards, reading, letter_attr)
        return whole_table(Query(G, words, **options, **ends, **run, workers=workers, whole=False))

    # A query on an empty graph checks the words and the options, and gives each word a number.
    asked = Query(nx.Graph(), words, **options)
    if asked.kind == "strings" and asked.spellings:
        words = asked.trie
        options |= {"min_length": 1, "max_length": None}
    is_plain = not (one_per_word or shortest or asked.may_revisit) and letter_attr == "letter"
    by_kernel = asked.kind == "strings" and is_plain and sources is None and targets is None
    scorer = scorer_for(asked.trie if by_kernel else [], "count")
    total = len(boards) if isinstance(boards, Sized) else None
    search = _BoardSearch(scorer, reading, Detail.SCORES, engine, words, options | ends, total)
    chunks: Any = search.run(boards, workers, executor, progress, timeout)
    try:
        with closing(chunks):
            parts = (
                part for counts in chunks for part in sorted(counts.parts, key=lambda p: p.first)
            )
            return _joined(parts, total, asked)
    except (OutOfTime, SearchTimeout):
        raise SearchTimeout(message="match_table timed out before the last board") from None


class _Part(NamedTuple):
    """The matches on consecutive boards that have the same nodes and the same grid."""

    first: int
    sizes: Any
    """The number of matches on each board."""
    rows: MatchArrays
    nodes: Sequence[Hashable]
    grid: Grid | None
    texts: list[str] | None = None
    """For a regular expression, the matched texts. A row's word number is an index in this list."""


class _BoardMatches(BoardCounts):
    """The matches on a chunk of boards. A board is `UNSCORED` until its matches are found."""

    def __init__(self, boards: Sequence[Any], total: int | None) -> None:
        super().__init__(len(boards), Detail.SCORES)
        self.boards, self.parts = boards, list[_Part]()
        self._limit, self._done, self._total = MemoryLimit(), 0, total or len(boards)

    def add(self, part: _Part) -> None:
        """Store a part and check the memory, since even one chunk may have too many matches."""
        self._done += len(part.sizes)
        self._limit.add(part.rows, self._done / self._total)
        self.parts.append(part)


@dataclass
class _BoardSearch(Batch):
    """A batch that keeps the matches. If the kernel cannot be used, its scorer has no words."""

    words: Any = None
    options: Any = None
    total: int | None = None

    def _count_by_kernel(self, chunk: Chunk, clock: Clock) -> BoardCounts:
        first_index, boards = chunk
        found = _BoardMatches(boards, self.total)
        if self.scorer.trie and self._is_worth_compiling(chunk):
            for group in encode(boards, first_index, self.reading):
                order = np.argsort(group.places)
                group = group._replace(places=group.places[order], codes=group.codes[order])
                self.scorer.by_kernel(
                    group, found, clock, self.engine, partial(self._keep, found, group)
                )
        return found

    def _keep(self, found: _BoardMatches, group: Group, boards: slice, rows: MatchArrays) -> None:
        """Split the kernel's rows into parts, and add them to `found`.

        A new part starts wherever a board is skipped or the grid changes.
        """
        places = group.places[boards]
        places = places[found.scores[places] != UNSCORED]
        sizes, grids = found.scores[places], self._grids(found.boards, group, places)
        is_cut = np.diff(places) != 1
        if len(grids) > 1:
            is_cut |= [a is not b and a != b for a, b in pairwise(grids)]
        cuts = [0, *(np.flatnonzero(is_cut) + 1).tolist(), len(places)]
        pieces = rows.split(np.append(0, sizes.cumsum())[cuts])
        for (first, stop), piece in zip(pairwise(cuts), pieces, strict=True) if len(places) else ():
            grid = grids[first % len(grids)]
            part = _Part(int(places[first]), sizes[first:stop], piece, group.topology.nodes, grid)
            if measure := _MEASURE_OF_MODE.get(self.options["mode"]):
                # This mode needs a grid. Leave these boards to the ordinary search, which raises an
                # error that explains the problem.
                if grid is None:
                    found.scores[places[first:stop]] = UNSCORED
                    continue
                is_kept = measure(shapes.Steps(grid, part.nodes), piece) == 0
                kept_before = np.append(0, is_kept.cumsum())[np.append(0, part.sizes.cumsum())]
                part = part._replace(sizes=np.diff(kept_before), rows=piece.where(is_kept))
            found.add(part)

    def _grids(self, boards: Sequence[Any], group: Group, places: Any) -> list[Grid | None]:
        """Return the grid of each board at `places`. For `Boards`, return one shared grid."""
        if isinstance(boards, Boards):
            return [_full_grid(group, boards.moves, boards.periodic)]
        of_text = None
        grids = []
        for board in map(boards.__getitem__, places.tolist()):
            if not isinstance(board, nx.Graph):
                of_text = of_text or _full_grid(group, self.reading.moves, self.reading.periodic)
            grids.append(grid_of(board) if isinstance(board, nx.Graph) else of_text)
        return grids

    def _search_the_rest(self, counts: Any, first_index: int, clock: Clock) -> BoardCounts:
        left = np.flatnonzero(counts.scores == UNSCORED).tolist()
        # Compiling takes too long to be useful for one small board, but it saves time for many.
        run = {"engine": self.engine, "is_one_of_many": len(left) >= TOO_FEW_TO_COMPILE}
        for place in left:
            clock.check()
            try:
                G = _graph_of(counts.boards[place], self.reading, self.options["letter_attr"])
                query = Query(G, self.words, **self.options | run, timeout=clock.remaining)
                table = whole_table(query)
            except BoardError as error:
                raise BoardError(error.reason, first_index + place, hint=error.hint) from None
            except nx.NodeNotFound as error:
                raise nx.NodeNotFound(f"boards[{first_index + place}]: {error}") from None
            rows = MatchArrays(table.word, table.length, table.path)
            if isinstance(self.words, KeyTrie) and query.trie is not self.words:
                # A mark on a tile of its own gave this board the words in another order.
                codes, used = in_use(table.word, table.words)
                numbers = [self.words.place_of(self.words.key_of(word)) for word in used]
                rows = replace(rows, word=np.array(numbers, np.int32)[codes])
            texts = table.words if isinstance(self.words, re.Pattern) else None
            counts.add(_Part(place, [len(table)], rows, table.nodes, grid_of(G), texts))
            counts.scores[place] = len(table)
        counts.boards = []
        return counts  # type: ignore[no-any-return]


def _reusable(given: Any) -> Any:
    return list(given) if isinstance(given, Iterator) else given


def _graph_of(board: Any, reading: Reading, letter_attr: Any) -> Graph:
    if not isinstance(board, nx.Graph):
        return board_graph(board, **vars(reading))
    G: Graph = board
    if reading.qu:
        G = G.copy()
        tiles = dict(zip(G, map(with_qu, node_letters(G, letter_attr)), strict=True))
        nx.set_node_attributes(G, tiles, letter_attr)
    return G


def _full_grid(group: Group, moves: str, periodic: bool) -> Grid:
    cells: Any = group.topology.nodes
    shape = cells[-1][0] + 1, cells[-1][1] + 1
    return Grid(dict(zip(cells, cells, strict=True)), shape, moves, periodic)


def _joined(parts: Iterable[_Part], total: int | None, asked: Query) -> MatchTable:
    """Join the parts into one table. They must come in the order of their boards."""
    columns, nodes, texts = TableColumns(MemoryLimit()), Numbering(), Numbering()
    grids, kinds, grid_numbers = list[Grid | None](), Numbering(), list[int]()
    sizes = [np.zeros(0, np.intp)]
    for part in parts:
        rows = part.rows
        numbers = np.fromiter(map(nodes.__getitem__, part.nodes), np.int32)
        if (numbers != np.arange(len(numbers))).any():
            rows = replace(rows, path=numbers.take(rows.path))
        if part.texts:
            numbers = np.fromiter(map(texts.__getitem__, part.texts), np.int32)
            rows = replace(rows, word=numbers.take(rows.word))
        kind = kinds[part.grid and (tuple(part.grid.cells.items()), *part.grid[1:])]
        grids += [part.grid] * (kind == len(grids))
        grid_numbers += [kind] * len(part.sizes)
        sizes.append(part.sizes)
        columns.add(rows, len(grid_numbers) / total if total else 1)
    board = np.arange(len(grid_numbers), dtype=np.int32).repeat(
        np.concatenate(sizes).astype(np.intp)
    )
    words = texts.in_order if asked.kind == "regex" else list(asked.spellings)
    several = np.array(grid_numbers, np.int32) if len(grids) != 1 else None
    return MatchTable(board, *columns.finished(), words, nodes.in_order, grids, several)
