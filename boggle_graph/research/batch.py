"""Scoring millions of boards: cutting them into chunks, and sharing those among workers."""

import os
from collections.abc import Iterable, Iterator, Sequence, Sized
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from ..board.graph import Shape
from ..errors import BoardError, InputError
from ..runtime import jit
from ..runtime.clock import Clock
from ..runtime.parallel import parallel_map
from ..runtime.remote import UnpicklableTask, pickling_error
from ..scoring import Rules
from .dice import Boards
from .encode import Reading, encode
from .scorer import MAX_BOARDS, UNSCORED, BoardCounts, Detail, Scorer, Scores, scorer_for

Chunk: TypeAlias = tuple[int, Sequence[Any]]
"""A pair: the index of the chunk's first board among all the boards, and the chunk's boards."""

_CHUNK_CELLS = 1 << 16
_MOST_BOARDS_IN_PYTHON = 128  # Small, because the progress bar moves only after each chunk.
TOO_FEW_TO_COMPILE = 200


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
    batch = Batch(scorer, Reading(moves, periodic, qu, shape), Detail.SCORES, engine)
    chunks = batch.run(boards, workers, executor, progress)
    return np.concatenate([np.zeros(0, np.int64), *(counts.scores for counts in chunks)])


@dataclass
class Batch:
    """What to count on many boards, and how to read them. Each worker is sent one copy."""

    scorer: Scorer
    reading: Reading
    detail: Detail
    engine: str = "auto"

    def __post_init__(self) -> None:
        jit.check_engine(self.engine)

    def run(
        self,
        boards: Iterable[Any],
        workers: int | None = None,
        executor: Executor | None = None,
        progress: bool | None = None,
        timeout: float | None = None,
    ) -> Iterator[BoardCounts]:
        """Yield the counts of each chunk, in order. The options are those of `score_boards`."""
        _check_boards(boards, self.reading)
        total = len(boards) if isinstance(boards, Sized) else None

        def status() -> tuple[float | None, str]:
            rate = done / (clock.elapsed or 1)
            return done / total if total else None, f"{done:,} boards at {rate:,.0f}/s"

        clock, done = Clock(timeout, progress, status, "scoring"), 0
        in_python = self.engine == "python" or not (executor or jit.has_numba())
        chunks = _cut(boards, _MOST_BOARDS_IN_PYTHON if in_python else MAX_BOARDS)
        # Only the kernel runs on other threads. The ordinary search would be no faster there, and
        # Ctrl-C could not stop it. So this thread searches the boards that the kernel does not
        # score.
        work = self.count if executor else self._count_by_kernel
        results = parallel_map(work, chunks, clock, workers=workers, executor=executor)
        try:
            with closing(clock), closing(results):
                for counts in results:
                    yield self._search_the_rest(counts, done, clock)
                    done += len(counts.table)
                clock.close(keep_bar=True)
        except UnpicklableTask as error:
            first_index, some = error.task
            index = next(n for n, board in enumerate(some, first_index) if pickling_error(board))
            raise BoardError(error.reason, index, hint=error.hint) from None

    def count(self, chunk: Chunk, clock: Clock) -> BoardCounts:
        """Count all the boards of a chunk, in this thread."""
        return self._search_the_rest(self._count_by_kernel(chunk, clock), chunk[0], clock)

    def _is_worth_compiling(self, chunk: Chunk) -> bool:
        is_long = chunk[0] + len(chunk[1]) >= TOO_FEW_TO_COMPILE
        return is_long or self.engine == "compiled" or jit.is_loaded("score")

    def _count_by_kernel(self, chunk: Chunk, clock: Clock) -> BoardCounts:
        first_index, boards = chunk
        counts = BoardCounts(len(boards), self.detail)
        counts.groups = list(encode(boards, first_index, self.reading))
        for group in counts.groups if self._is_worth_compiling(chunk) else ():
            self.scorer.by_kernel(group, counts, clock, self.engine)
        return counts

    def _search_the_rest(self, counts: BoardCounts, first_index: int, clock: Clock) -> BoardCounts:
        for group in counts.groups:
            for i in np.flatnonzero(counts.scores[group.places] == UNSCORED).tolist():
                clock.check()
                try:
                    self.scorer.by_search(group, i, counts, self.engine)
                except BoardError as error:
                    index = first_index + int(group.places[i])
                    raise BoardError(error.reason, index, hint=error.hint) from None
        counts.groups = []
        return counts


def _cut(boards: Iterable[Any], most: int) -> Iterator[Chunk]:
    """Yield the boards in chunks of at most `most` boards. Large boards get smaller chunks."""

    def size_for(cells: int) -> int:
        return min(most, 1 + _CHUNK_CELLS // (1 + cells))

    if isinstance(boards, Boards):
        size = size_for(boards.codes[:1].size)
        for at in range(0, len(boards), size):
            yield at, boards[at : at + size]
        return
    at, stream = 0, iter(boards)
    for first in stream:
        cells = len(first) if isinstance(first, str | nx.Graph) else 16
        cells *= 8 if isinstance(first, nx.Graph) else 1  # A graph takes far more memory than text.
        taken = [first, *islice(stream, size_for(cells) - 1)]
        yield at, taken
        at += len(taken)


def _check_boards(boards: Any, reading: Reading) -> None:
    if isinstance(boards, str | bytes | os.PathLike | nx.Graph):
        raise BoardError("boards must be many boards, not one or a file name", hint="write [board]")
    if not isinstance(boards, Iterable) or hasattr(boards, "columns"):
        raise BoardError(
            f"boards must be a list or a column of boards, not {type(boards).__name__}"
        )
    if isinstance(boards, Boards) and (
        reading.moves not in ("king", boards.moves)
        or reading.periodic > boards.periodic
        or reading.shape not in (None, boards.codes.shape[1:])
    ):
        raise InputError(
            "rolled boards have their own shape, moves and periodic",
            hint="pass them to roll_boards",
        )
