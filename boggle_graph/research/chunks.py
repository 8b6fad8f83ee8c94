"""Cutting a stream of boards into chunks, and scoring them on threads or on an executor."""

import os
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import count, islice
from threading import Lock
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..errors import BoardError
from ..search.clock import thread_pool
from ..search.jit import is_loaded
from .dice import Boards
from .encode import Reading, encode
from .scorer import UNSCORED, Scorer, Scores

_CHUNK_CELLS = 1 << 16
_TOO_FEW_TO_COMPILE = 200
_KEPT_SCORERS = 4
_MODULE_ID = uuid.uuid4().hex
_scorers: dict[str, Scorer] = {}


class Chunk(NamedTuple):
    """Some boards, with all that a worker needs to score them except the words."""

    first_index: int
    boards: Sequence[Any]
    reading: Reading
    engine: str


def cut(boards: Iterable[Any], reading: Reading, engine: str) -> Iterator[Chunk]:
    """The boards in chunks, which hold fewer if the boards are large."""
    most, at = 128 if engine == "python" else 4096, 0
    if isinstance(boards, Boards):
        size = min(most, 1 + _CHUNK_CELLS // (1 + boards.codes[:1].size))
        for at in range(0, len(boards), size):
            yield Chunk(at, boards[at : at + size], reading, engine)
        return
    for first in (stream := iter(boards)):
        cells = len(first) if isinstance(first, str | nx.Graph) else 16
        cells *= 8 if isinstance(first, nx.Graph) else 1  # A graph takes far more memory than text.
        run = [first, *islice(stream, min(most - 1, _CHUNK_CELLS // (1 + cells)))]
        yield Chunk(at, run, reading, engine)
        at += len(run)


def _start(chunk: Chunk, scorer: Scorer) -> Callable[[], Scores]:
    """Run the compiled scorer, and return a function that searches the boards that it left."""
    first_index, boards, reading, engine = chunk
    if engine == "auto" and first_index + len(boards) < _TOO_FEW_TO_COMPILE:
        engine = "auto" if is_loaded("score") else "python"
    scores, left = np.zeros(len(boards), np.int64), []
    for group in encode(boards, first_index, reading):
        scores[group.places] = part = scorer.by_kernel(group, engine)
        left += [(group, i) for i in np.flatnonzero(part == UNSCORED).tolist()]

    def finish() -> Scores:
        for group, i in left:
            try:
                scores[group.places[i]] = scorer.by_search(group, i, engine)
            except BoardError as error:
                raise BoardError(str(error), first_index + int(group.places[i])) from None
        return scores

    return finish


def score_in_order(
    chunks: Iterator[Chunk], scorer: Scorer, threads: int, executor: Executor | None
) -> Generator[Scores, None, None]:
    """Each chunk's scores. With an executor, a thread only sends a chunk and waits for it."""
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
        for future in list(remote.sent.values()) if remote else ():
            future.cancel()


def _work(run: str, serial: int, chunk: Chunk, scorer: Scorer | None) -> Scores | str:
    """On a worker, score a chunk, or return the worker's name if it lacks this run's words.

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
        self.sent: dict[int, Future[Any]] = {}

    def start(self, chunk: Chunk, scorer: Scorer) -> Callable[[], Scores]:
        while isinstance(reply := self._ask(asked_at := next(self._serials), chunk, None), str):
            with self._serving.setdefault(worker := reply, Lock()):
                if self._served_at.get(worker, -1) < asked_at:
                    reply = self._ask(next(self._serials), chunk, scorer)
                    self._served_at[worker] = next(self._serials)
                    break
        del self.sent[chunk.first_index]
        return lambda: reply

    def _ask(self, serial: int, chunk: Chunk, scorer: Scorer | None) -> Any:
        future = self._executor.submit(_work, self._run, serial, chunk, scorer)
        self.sent[chunk.first_index] = future
        return future.result()
