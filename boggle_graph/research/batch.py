"""Scoring one board, or millions."""

import os
import pickle
from collections import deque
from collections.abc import Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..board.graph import MOVES, Graph, Shape
from ..errors import BoardError, WordListError
from ..reading.boards import checked_shape
from ..runtime import jit
from ..runtime.clock import Clock
from ..runtime.parallel import parallel_map
from ..scoring import Rules
from ..search.best import total_points
from ..validation import check_choice, check_count
from .chunks import Chunk, cut, start_tally
from .dice import Boards
from .encode import Reading
from .scorer import Detail, Scorer, Scores, Tally, scorer_for

_PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)


def score_board(
    G: Graph | str, words: Iterable[str], rules: Rules = "classic", **options: Any
) -> int:
    """The points for all the words on a board, each counted once.

    Parameters
    ----------
    G : networkx graph or str
        A board, or its text.
    words : Trie or iterable of str
    rules : str, TileRules, dict, list or callable
        As for `score_match`. Under tile rules each word scores by its best path.
    **options
        As for `find_words`. For text, also `moves`, `periodic`, `qu` and `shape`.

    Returns
    -------
    int

    Raises
    ------
    BoardError
        If `G` is no board, or a node has no tile.
    SearchTimeout
        If a `timeout` is given, and runs out.

    See Also
    --------
    best_matches, score_boards

    Examples
    --------
    >>> score_board("ct/sa", ["at", "cat", "cats", "dog"])
    2
    """
    return total_points(G, words, rules, **options)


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
    reading, run = Reading(moves, periodic, qu, shape), Run(workers, executor, progress, engine)
    scorer = scorer_for(words, rules, min_length, max_length)
    tallies = stream_tallies(boards, scorer, reading, run, Detail.SCORES)
    return np.concatenate([np.zeros(0, np.int64), *(tally.scores for tally in tallies)])


class Run(NamedTuple):
    """Where and how a batch runs: those options of `score_boards`."""

    workers: int | None = None
    executor: Executor | None = None
    progress: bool | None = None
    engine: str = "auto"


def stream_tallies(
    boards: Iterable[Any], scorer: Scorer, reading: Reading, run: Run, detail: Detail
) -> Iterator[Tally]:
    """Count boards a chunk at a time, for `score_boards` and `survey_boards`."""
    reading, run = _checked_reading(reading), checked_run(run)
    _check_boards(boards, reading)
    total = len(boards) if isinstance(boards, Sized) else None

    def status() -> tuple[float | None, str]:
        rate = done / (clock.elapsed or 1)
        return done / total if total else None, f"{done:,} boards at {rate:,.0f}/s"

    clock, done = Clock(None, run.progress, status, "scoring"), 0
    sent: deque[Chunk] = deque()

    def chunks() -> Iterator[Chunk]:
        for chunk in cut(boards, reading, run.engine, detail):
            sent.append(chunk)
            yield chunk

    work: Any = partial(_tally if run.executor else start_tally, scorer)
    workers = 1 if run.engine == "python" and not run.executor else run.workers
    results = parallel_map(work, chunks(), clock, workers=workers, executor=run.executor)
    with closing(clock), closing(results), naming_unpicklable(run, scorer, sent):
        for result in results:
            done += len(sent.popleft().boards)
            yield result if isinstance(result, Tally) else result(clock)
        clock.close(keep_bar=True)


def _tally(scorer: Scorer, chunk: Chunk, clock: Clock) -> Tally:
    return start_tally(scorer, chunk, clock)(clock)


@contextmanager
def naming_unpicklable(run: Run, scorer: Scorer, chunks: Iterable[Chunk] = ()) -> Iterator[None]:
    """Say what could not be sent to an executor, since its own error does not."""
    try:
        yield
    except _PICKLING_ERRORS:
        if run.executor and (error := _pickling_error(scorer)):
            raise WordListError(
                f"the word list cannot be pickled for the executor ({error}); give it a named fold "
                "or a function from the top level of a module, or use threads"
            ) from None
        for chunk in chunks if run.executor else ():
            for index, board in enumerate(chunk.boards, chunk.first_index):
                if error := _pickling_error(board):
                    reason = f"it cannot be pickled for the executor ({error})"
                    raise BoardError(f"{reason}; remove that part, or use threads", index) from None
        raise


def _pickling_error(value: object) -> Exception | None:
    try:
        pickle.dumps(value)
    except _PICKLING_ERRORS as error:
        return error
    return None


def checked_run(run: Run) -> Run:
    """The options checked, with a Dask client replaced by its executor."""
    workers, executor, progress, engine = run
    jit.check_engine(engine)
    if workers is not None:
        check_count("workers", workers, least=1)
    if executor is None:
        engine = "python" if engine == "auto" and not jit.has_numba() else engine
    elif hasattr(executor, "get_executor"):
        executor = executor.get_executor()  # A Dask client's own futures cannot be waited for.
    elif not hasattr(executor, "submit"):
        raise ValueError("executor must be a concurrent.futures.Executor")
    return Run(workers, executor, progress, engine)


def _checked_reading(reading: Reading) -> Reading:
    moves, periodic, qu, shape = reading
    check_choice("moves", moves, MOVES)
    return Reading(moves, bool(periodic), bool(qu), None if shape is None else checked_shape(shape))


def _check_boards(boards: Any, reading: Reading) -> None:
    if isinstance(boards, str | bytes | os.PathLike | nx.Graph):
        raise BoardError("boards must be many boards, not one or a file name; write [board]")
    if not isinstance(boards, Iterable) or hasattr(boards, "columns"):
        raise BoardError(
            f"boards must be a list or a column of boards, not {type(boards).__name__}"
        )
    if isinstance(boards, Boards) and (
        reading.moves not in ("king", boards.moves)
        or reading.periodic > boards.periodic
        or reading.shape not in (None, boards.codes.shape[1:])
    ):
        raise ValueError(
            "rolled boards have their own shape, moves and periodic; pass them to roll_boards"
        )
