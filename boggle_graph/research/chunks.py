"""Cutting a stream of boards into chunks, and counting them on threads or on an executor."""

import os
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future
from itertools import count, islice
from threading import Lock
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..errors import BoardError, WordListError
from ..search.clock import Clock, thread_pool
from ..search.jit import is_loaded
from .dice import Boards
from .encode import Reading, encode
from .scorer import UNSCORED, Detail, Scorer, Tally

_CHUNK_CELLS = 1 << 16
_TOO_FEW_TO_COMPILE = 200
_KEPT_SCORERS = 4
_PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)
_MODULE_ID = uuid.uuid4().hex
_scorers: dict[str, Scorer] = {}


class Chunk(NamedTuple):
    """Some boards, with all that a worker needs to count them except the words."""

    first_index: int
    boards: Sequence[Any]
    reading: Reading
    engine: str
    detail: Detail


def cut(boards: Iterable[Any], reading: Reading, engine: str, detail: Detail) -> Iterator[Chunk]:
    """The boards in chunks, which hold fewer if the boards are large."""
    most, at = 128 if engine == "python" else 4096, 0
    if isinstance(boards, Boards):
        size = min(most, 1 + _CHUNK_CELLS // (1 + boards.codes[:1].size))
        for at in range(0, len(boards), size):
            yield Chunk(at, boards[at : at + size], reading, engine, detail)
        return
    for first in (stream := iter(boards)):
        cells = len(first) if isinstance(first, str | nx.Graph) else 16
        cells *= 8 if isinstance(first, nx.Graph) else 1  # A graph takes far more memory than text.
        run = [first, *islice(stream, min(most - 1, _CHUNK_CELLS // (1 + cells)))]
        yield Chunk(at, run, reading, engine, detail)
        at += len(run)


def tally_in_order(
    chunks: Iterator[Chunk], scorer: Scorer, threads: int, executor: Executor | None
) -> Generator[Tally, None, None]:
    """Each chunk's tally. With an executor, a thread only sends a chunk and waits for it."""
    remote = None if executor is None else _Remote(executor)
    pool = thread_pool(threads)
    jobs = (pool.submit(remote.start if remote else _start, chunk, scorer) for chunk in chunks)
    try:
        waiting = deque(islice(jobs, 2 * threads))
        while waiting:
            finish = waiting.popleft().result()
            waiting.extend(islice(jobs, 1))
            yield finish()  # Searches run in this thread, where Ctrl-C can stop them.
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        if remote:
            remote.close()


def _start(chunk: Chunk, scorer: Scorer) -> Callable[[], Tally]:
    """Run the compiled scorer, and return a function that searches the boards that it left."""
    first_index, boards, reading, engine, detail = chunk
    if engine == "auto" and first_index + len(boards) < _TOO_FEW_TO_COMPILE:
        engine = "auto" if is_loaded("score") else "python"
    tally, groups = Tally(len(boards), detail), list(encode(boards, first_index, reading))
    for group in groups:
        if scorer.can_compile(group, engine, Clock(None)):
            scorer.by_kernel(group, tally)

    def finish() -> Tally:
        for group in groups:
            for i in np.flatnonzero(tally.scores[group.places] == UNSCORED).tolist():
                try:
                    scorer.by_search(group, i, tally, engine)
                except BoardError as error:
                    raise BoardError(str(error), first_index + int(group.places[i])) from None
        return tally

    return finish


def _work(run: str, serial: int, chunk: Chunk, scorer: Scorer | None) -> Tally | str:
    """On a worker, count a chunk, or return the worker's name if it lacks this run's words.

    `serial` keeps Dask from answering a repeated call from its cache.
    """
    if scorer is not None:
        _scorers.setdefault(run, scorer)
        for old in list(_scorers)[:-_KEPT_SCORERS]:
            _scorers.pop(old, None)
    scorer = _scorers.get(run, scorer)
    return f"{_MODULE_ID}-{os.getpid()}" if scorer is None else _start(chunk, scorer)()


class _Remote:
    """Sends chunks to an executor, and the words to each of its workers about once.

    An executor cannot address one worker. So a chunk travels without the words, and a worker that
    lacks them refuses it. It then goes out again with the words, most likely to the same worker,
    which is idle. A worker that joins late, or replaces a lost one, is served in this way too.
    """

    def __init__(self, executor: Executor) -> None:
        executor.submit(int)  # A process pool may fork now, which is safest before threads start.
        self._executor, self._run = executor, uuid.uuid4().hex
        self._serials = count()
        self._serving: dict[str, Lock] = {}
        self._served_at: dict[str, int] = {}
        self._sent: set[Future[Any]] = set()
        self._is_closed = False

    def start(self, chunk: Chunk, scorer: Scorer) -> Callable[[], Tally]:
        reply = None
        while not isinstance(reply, Tally):
            asked_at = next(self._serials)
            reply = worker = self._ask(chunk, None)
            if isinstance(worker, str):
                with self._serving.setdefault(worker, Lock()):
                    # A refusal is stale if another chunk has since taken the words there.
                    if self._served_at.get(worker, -1) < asked_at:
                        reply = self._ask(chunk, scorer)
                        self._served_at[worker] = next(self._serials)
        return lambda: reply

    def close(self) -> None:
        self._is_closed = True
        for future in self._sent.copy():
            future.cancel()

    def _ask(self, chunk: Chunk, scorer: Scorer | None) -> Any:
        if self._is_closed:
            raise CancelledError
        try:
            future = self._executor.submit(_work, self._run, next(self._serials), chunk, scorer)
            self._sent.add(future)
            future.add_done_callback(self._sent.discard)
            return future.result()
        except _PICKLING_ERRORS:
            _check_pickles(chunk, scorer)
            raise


def _check_pickles(chunk: Chunk, scorer: Scorer | None) -> None:
    """Name what could not be sent to a worker, which an executor's own error does not."""
    try:
        pickle.dumps(scorer)
    except _PICKLING_ERRORS as error:
        raise WordListError(
            f"the word list cannot be pickled for the executor ({error}); give it a named fold "
            "or a function from the top level of a module, or use threads"
        ) from None
    for index, board in enumerate(chunk.boards, chunk.first_index):
        try:
            pickle.dumps(board)
        except _PICKLING_ERRORS as error:
            reason = f"it cannot be pickled for the executor ({error})"
            raise BoardError(f"{reason}; remove that part, or use threads", index) from None
