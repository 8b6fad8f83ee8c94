"""Counting chunks on the workers of an executor, such as a process pool or a Dask cluster."""

import os
import pickle
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from itertools import count
from threading import Lock
from typing import Any

from ..errors import BoardError, WordListError
from ..search.clock import Clock
from .chunks import Chunk, start_tally
from .scorer import Scorer, Tally

_PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)
# With the process id, this names a worker: forks share the first, and machines may share the other.
_MODULE_ID = uuid.uuid4().hex
# A worker keeps the scorers of its latest runs, since it is never told that a run has ended.
_KEPT_SCORERS = 4
_scorers: dict[str, Scorer] = {}


class Remote:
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

    def start_tally(self, chunk: Chunk, scorer: Scorer) -> Callable[[], Tally]:
        """As `chunks.start_tally`, but a worker does all the counting while this thread waits."""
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
        """Cancel the chunks that are under way. The executor stays open."""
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


def _work(run: str, serial: int, chunk: Chunk, scorer: Scorer | None) -> Tally | str:
    """On a worker, count a chunk, or return the worker's name if it lacks this run's words.

    `serial` keeps Dask from answering a repeated call from its cache.
    """
    if scorer is not None:
        _scorers.setdefault(run, scorer)
        for old in list(_scorers)[:-_KEPT_SCORERS]:
            _scorers.pop(old, None)
    scorer = _scorers.get(run, scorer)
    if scorer is None:
        return f"{_MODULE_ID}-{os.getpid()}"
    return start_tally(chunk, scorer, Clock(None))()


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
