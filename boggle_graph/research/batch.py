"""Scoring millions of boards: cutting them into chunks, and counting the words on each chunk."""

import os
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, islice
from threading import get_ident
from typing import Any

import networkx as nx
import numpy as np

from ..board.graph import Graph, Shape
from ..errors import BoardError, InputError
from ..letters import count_letters
from ..runtime import jit
from ..runtime.clock import Clock
from ..runtime.parallel import parallel_map
from ..runtime.remote import UnpicklableTask, pickling_error
from ..scoring import Rules
from ..search.counts import count
from ..search.driver import Search
from ..search.query import Query
from .dice import Boards
from .encode import Group, Reading, naming_board, small_groups
from .kernel import MAX_BOARDS, MAX_VERTICES, score
from .scorer import Scorer, Scores, scorer_for

COLUMNS = ("score", "words", "matches", "longest")
UNSCORED = -(1 << 63)
QUEUE_LENGTH = 1 << 20
_CHUNK_CELLS = 1 << 16
_MOST_BOARDS_IN_PYTHON = 128  # Small, because the progress bar moves only after each chunk.
_TOO_FEW_TO_COMPILE = 200


def score_boards(
    boards: Iterable[Any],
    words: Iterable[str],
    rules: Rules = "classic",
    *,
    min_length: int = 1,
    max_length: int | None = None,
    qu: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    moves: str = "king",
    periodic: bool = False,
    shape: Shape | None = None,
    engine: str = "auto",
) -> Scores:
    """The score of each of many boards, equal to `score_board` on each.

    Parameters
    ----------
    boards : iterable
        Strings such as ``"pers/latg/sine/ters"``, graphs, or the result of `roll_boards`.
        A generator is read a chunk at a time.
    words : Trie or iterable of str
        Pass the same `Trie` to every call, since it keeps the scorer's tables.
    rules : str, dict, list or callable
        As for `score_word`.
    min_length : int
        Only words of so many letters or more count.
    max_length : int, optional
        Only words of so many letters or fewer count.
    qu : bool
        Whether a Q tile is read as Qu.
    workers : int, optional
        The number of threads; by default, one for each core. With an `executor`, the number
        of its workers to keep busy; by default 16.
    executor : concurrent.futures.Executor, optional
        Where to run, such as a process pool or a Dask ``client.get_executor()``. It is left open.
        Every worker needs this package, and numba for speed. After Ctrl-C, each worker stops at
        the end of its current board.
    progress : bool, optional
        Whether to show a bar. By default a long run shows one on a terminal or in a notebook.
    moves : {"king", "orthogonal", "hex"}
        Which tiles of a string touch. Graphs and rolled boards have their own.
    periodic : bool
        Whether the edges of a string's board wrap around.
    shape : (rows, columns), optional
        How to lay out a string that has its tiles on one line.
    engine : {"auto", "python", "compiled"}
        As for `find_matches`.

    Returns
    -------
    numpy.ndarray
        Integers, in the order of `boards`.

    Raises
    ------
    BoardError
        For the first bad board. Its `index` attribute is that board's position.
    WordListError
        If the words cannot be pickled for the executor.

    See Also
    --------
    survey_boards : Also counts words, matches and cells.

    Examples
    --------
    >>> score_boards(["ct/sa", "do/gx"], ["cat", "cats", "dog"]).tolist()
    [2, 1]
    """
    scorer = scorer_for(words, rules, min_length, max_length)
    batch = Batch(scorer, Reading(moves, periodic, qu, shape), engine)
    chunks = batch.run(boards, workers, executor, progress)
    return np.concatenate([np.zeros(0, np.int64), *(chunk.scores for chunk in chunks)])


class Chunk:
    """Some consecutive boards, and what has been counted on them."""

    def __init__(self, first_index: int, boards: Any, columns: int = 1) -> None:
        self.first_index, self.boards = first_index, boards
        self.table = np.full((len(boards), columns), UNSCORED)
        """A row for each board, with its score or with all the `COLUMNS`."""
        self.found: list[Any] = []
        """For a survey, pairs of arrays: word numbers, and how many boards hold each word.

        For `match_table`, the parts of the table.
        """
        self.cells: Counter[Hashable] = Counter()
        """The number of matches through each node."""
        self.is_many_left = False
        """Whether so many boards need the ordinary search that compiling it saves time."""

    @property
    def scores(self) -> Scores:
        return self.table[:, 0]


@dataclass
class Batch:
    """What to count on many boards, and how to read them. Each worker is sent one copy.

    The kernel counts the boards that it can. The others stay `UNSCORED` until the ordinary search
    has counted them.
    """

    scorer: Scorer
    reading: Reading
    engine: str = "auto"
    counts_words: bool = False
    counts_cells: bool = False

    # A subclass that keeps the matches sets this to the most rows for one call of the kernel.
    most_rows = 0

    def run(
        self,
        boards: Iterable[Any],
        workers: int | None = None,
        executor: Executor | None = None,
        progress: bool | None = None,
        timeout: float | None = None,
    ) -> Iterator[Chunk]:
        """Yield each chunk when it is counted, in order. `score_boards` describes the options."""
        jit.check_engine(self.engine)
        _check_boards(boards, self.reading)
        total = len(boards) if isinstance(boards, Sized) else None

        def status() -> tuple[float | None, str]:
            rate = done / (clock.elapsed or 1)
            return done / total if total else None, f"{done:,} boards at {rate:,.0f}/s"

        clock, done = Clock(timeout, progress, status, "scoring"), 0
        in_python = self.engine == "python" or not (executor or jit.has_numba())
        chunks = self._cut(boards, _MOST_BOARDS_IN_PYTHON if in_python else MAX_BOARDS)
        # Only the kernel runs on other threads. The ordinary search would be no faster there, and
        # Ctrl-C could not stop it. So this thread searches the boards that the kernel leaves.
        work = self.count if executor else self._count_small_boards
        results = parallel_map(work, chunks, clock, workers=workers, executor=executor)
        try:
            with closing(clock), closing(results):
                for chunk in results:
                    yield self._count_the_rest(chunk, clock)
                    done += len(chunk.table)
                clock.close(keep_bar=True)
        except UnpicklableTask as error:
            numbered = enumerate(error.task.boards, error.task.first_index)
            index = next(index for index, board in numbered if pickling_error(board))
            raise BoardError(error.reason, index, hint=error.hint) from None

    def count(self, chunk: Chunk, clock: Clock) -> Chunk:
        """Count all the boards of a chunk, in this thread."""
        return self._count_the_rest(self._count_small_boards(chunk, clock), clock)

    def by_kernel(self, chunk: Chunk, group: Group, clock: Clock) -> None:
        """Count a group of the chunk's boards, apart from any that the kernel cannot handle."""
        links, points, word = self.scorer.nodes
        # Only a survey reads the lengths of the words. Otherwise any array of that type will do.
        trie = links, points, self.scorer.lengths if self.counts_words else word, word
        codes = np.array(group.codes, np.uint32, order="C")
        faces = self.scorer.face_arrays(tuple(group.faces))
        bit = {node: 1 << number for number, node in enumerate(group.G)}
        grid = np.array([sum(map(bit.__getitem__, near)) for _, near in group.G.adjacency()], "u8")
        vertices = np.zeros(MAX_VERTICES, links.dtype), np.zeros(MAX_VERTICES, np.uint64)
        scratch = *vertices, *_queues(get_ident()), np.full(len(points), -1, np.int16)

        table = chunk.table[group.places]
        # The kernel fills in only those of its outputs that are not empty.
        boards_with = np.zeros(len(points) if self.counts_words else 0, np.int16)
        through = np.zeros(len(grid) if self.counts_cells else 0, np.int64)
        arrays = codes, faces, grid, trie, scratch, (table, boards_with, through)
        done = 0
        while done < len(codes):
            clock.check()
            # These hold the words, the lengths and the paths of the matches, and then the numbers
            # of rows and of nodes that the kernel wrote.
            columns = [np.empty(self.most_rows * width, np.int32) for width in (1, 1, 6)]
            out = *columns, np.zeros(2, np.uint64)
            if not (compiled := score.compile(done, *arrays, out, clock=clock, engine=self.engine)):
                return
            first, done = done, compiled(done, *arrays, out)
            places = group.places[first:done]
            chunk.table[places] = table[first:done]
            self.keep_matches(chunk, group.G, places, out)

        if self.counts_words:
            seen = np.flatnonzero(boards_with != 0)
            chunk.found.append((word[seen], boards_with[seen]))
        if self.counts_cells:
            # Leave out a cell that is a hole on all the boards. A hole's face is the empty string.
            has_tile: Any = np.array(list(map(bool, group.faces)))[codes].any(axis=0)
            chunk.cells.update(dict(compress(zip(bit, through.tolist(), strict=True), has_tile)))

    def keep_matches(self, chunk: Chunk, G: Graph, places: Any, out: Any) -> None:
        """For a subclass: receive what one call of the kernel wrote for the boards at `places`."""

    def query(self, chunk: Chunk, place: int, clock: Clock, **options: Any) -> Query:
        """The query for the ordinary search of one of the chunk's boards."""
        G = self.reading.graph(chunk.boards[place], options.get("letter_attr", "letter"))
        return Query(
            G,
            engine=self.engine,
            timeout=clock.remaining,
            is_one_of_many=chunk.is_many_left,
            **options,
        )

    def by_search(self, chunk: Chunk, place: int, clock: Clock) -> None:
        """Count one of the chunk's boards with the ordinary search, which takes any board."""
        words = self.scorer.earning_words
        query = self.query(chunk, place, clock, words=words, one_per_word=not self.counts_words)
        paths = count(Search(query), "word")
        numbers = np.array([self.scorer.number_of[word] for word in paths], np.intp)
        chunk.scores[place] = self.scorer.points[numbers].sum()
        if self.counts_words:
            longest = max(map(count_letters, paths), default=0)
            chunk.table[place, 1:] = len(paths), paths.total(), longest
            chunk.found.append((numbers, 1))
        if self.counts_cells:
            chunk.cells.update(dict.fromkeys(query.G, 0) | count(Search(query), "node"))

    def _count_small_boards(self, chunk: Chunk, clock: Clock) -> Chunk:
        is_long = chunk.first_index + len(chunk.boards) >= _TOO_FEW_TO_COMPILE
        is_worth_it = (
            self.engine == "auto" and (is_long or jit.is_loaded("score")) and jit.has_numba()
        )
        if self.scorer.trie and (is_worth_it or self.engine == "compiled"):
            by_grid = self.most_rows > 0
            for group in small_groups(chunk.boards, chunk.first_index, self.reading, by_grid):
                self.by_kernel(chunk, group, clock)
        return chunk

    def _count_the_rest(self, chunk: Chunk, clock: Clock) -> Chunk:
        left = np.flatnonzero(chunk.scores == UNSCORED).tolist()
        chunk.is_many_left = chunk.first_index + len(left) >= _TOO_FEW_TO_COMPILE
        for place in left:
            clock.check()
            with naming_board(chunk.first_index + place):
                self.by_search(chunk, place, clock)
        chunk.boards = []  # A worker need not send them back.
        return chunk

    def _cut(self, boards: Iterable[Any], most: int) -> Iterator[Chunk]:
        """Yield the boards in chunks of at most `most` boards. Large boards get smaller chunks."""

        def size_for(cells: int) -> int:
            return min(most, 1 + _CHUNK_CELLS // (1 + cells))

        columns = len(COLUMNS) if self.counts_words else 1
        if isinstance(boards, Boards):
            size = size_for(boards.codes[:1].size)
            for at in range(0, len(boards), size):
                yield Chunk(at, boards[at : at + size], columns)
            return
        at, stream = 0, iter(boards)
        for first in stream:
            cells = len(first) if isinstance(first, str | nx.Graph) else 16
            cells *= 8 if isinstance(first, nx.Graph) else 1  # A graph takes more memory than text.
            taken = [first, *islice(stream, size_for(cells) - 1)]
            yield Chunk(at, taken, columns)
            at += len(taken)


@lru_cache(maxsize=64)
def _queues(thread: int) -> tuple[Any, ...]:
    """Return the kernel's three large arrays. Each thread reuses its own, as new memory is slow.

    They hold the queue of paths, the trie node of each match, and the last step of each match.
    """
    return np.empty(4 * QUEUE_LENGTH, np.uint64), *np.empty((2, QUEUE_LENGTH), np.uint32)


def _check_boards(boards: Any, reading: Reading) -> None:
    if isinstance(boards, str | bytes | os.PathLike | nx.Graph):
        raise BoardError("boards must be many boards, not one or a file name", hint="write [board]")
    if not isinstance(boards, Iterable) or hasattr(boards, "columns"):
        raise BoardError(
            f"boards must be a list or a column of boards, not {type(boards).__name__}"
        )
    if isinstance(boards, Boards):
        has_other_shape = reading.shape not in (None, boards.codes.shape[1:])
        if has_other_shape or reading.contradicts(vars(boards)):
            raise InputError(
                "rolled boards have their own shape, moves and periodic",
                hint="pass them to roll_boards",
            )
    elif isinstance(boards, list | tuple | np.ndarray) and len(boards):
        if all(isinstance(G, nx.Graph) and reading.contradicts(G.graph) for G in boards):
            raise BoardError(
                "a graph has its own edges, so moves and periodic cannot apply",
                hint="give them to board_graph",
            )
        if not reading.shape and all(_may_be_a_row(item, len(boards)) for item in boards):
            raise BoardError(
                f"these may be {len(boards)} boards, or the rows of one",
                hint="give shape= for many boards, or [board_graph(rows)] for one",
            )


def _may_be_a_row(item: Any, count: int) -> bool:
    """Whether one of `count` supposed boards looks like a row of a single board.

    It does if it is a flat list of tiles, or a line of a square of letters. A line of 16 letters or
    more is taken as a whole board, because that is how 4x4 boards are usually written.
    """
    if isinstance(item, str):
        return item.isalpha() and 1 < len(item) == count < 16
    is_list = isinstance(item, list | tuple | np.ndarray)
    return count > 1 and is_list and any(isinstance(x, str) and len(x) == 1 for x in item)
