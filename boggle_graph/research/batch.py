"""Scoring one board, or millions."""

import os
from collections.abc import Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..board.graph import MOVES, Graph, Shape
from ..errors import BoardError, check_choice, check_count
from ..reading.boards import checked_shape
from ..scoring import Rules
from ..search import jit
from ..search.best import total_points
from ..search.clock import Clock
from ..trie import key_trie
from .chunks import cut, tally_in_order
from .dice import Boards
from .encode import Reading
from .scorer import Detail, Scorer, Scores, Tally, scorer_for

_REMOTE_WORKERS = 16


def score_board(G: Graph, words: Iterable[str], rules: Rules = "classic", **options: Any) -> int:
    """The points for all the words on a board, each counted once.

    Parameters
    ----------
    G : networkx graph
    words : Trie or iterable of str
    rules : str, TileRules, dict, list or callable
        As for `score_match`. Under tile rules each word scores by its best path.
    **options
        As for `find_words`.

    Returns
    -------
    int

    Raises
    ------
    BoardError
        If `G` is not a graph with a tile on every node.
    SearchTimeout
        If a `timeout` is given, and runs out.

    See Also
    --------
    best_matches, score_boards

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> score_board(board_graph("ct/sa"), ["at", "cat", "cats", "dog"])
    2
    """
    return total_points(G, words, rules, **options)


def score_boards(
    boards: Iterable[Any],
    words: Iterable[str],
    rules: Rules = "classic",
    *,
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
    reading = Reading(moves, bool(periodic), bool(qu), shape)
    scorer = scorer_for(key_trie(words), rules)
    run = Run(workers, executor, progress, engine)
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
    workers, executor, progress, engine = run
    if reading.shape is not None:
        reading = reading._replace(shape=checked_shape(reading.shape))
    _check_boards(boards, reading)
    jit.check_engine(engine)
    if workers is not None:
        check_count("workers", workers, least=1)
    if executor is not None and not hasattr(executor, "submit"):
        raise ValueError("executor must be a concurrent.futures.Executor")
    if executor is not None and hasattr(executor, "get_executor"):
        executor = executor.get_executor()  # A Dask client's own futures cannot be waited for.
    total = len(boards) if isinstance(boards, Sized) else None
    if engine == "auto" and executor is None and not jit.has_numba():
        engine = "python"
    if executor is None:
        threads = 1 if engine == "python" else workers or jit.core_count()
    else:
        threads = 2 * (workers or _REMOTE_WORKERS)
    results = tally_in_order(cut(boards, reading, engine, detail), scorer, threads, executor)

    def status() -> tuple[float | None, str]:
        rate = done / (clock.elapsed or 1)
        return done / total if total else None, f"{done:,} boards at {rate:,.0f}/s"

    clock, done = Clock(None, progress, status, "scoring"), 0
    with closing(clock), closing(results):
        for tally in results:
            done += len(tally.table)
            clock.check()
            yield tally
        clock.close(keep_bar=True)


def _check_boards(boards: Any, reading: Reading) -> None:
    check_choice("moves", reading.moves, MOVES)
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
