"""Running tasks on the workers of an executor, such as a process pool or a Dask cluster."""

import os
import pickle
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from itertools import count
from threading import Lock
from typing import Any, TypeVar

from ..errors import BoardError, WordListError
from ..runtime.clock import Clock, thread_pool
from .chunks import Chunk

T = TypeVar("T")

_PICKLING_ERRORS = (pickle.PicklingError, AttributeError, TypeError)
# With the process id, this names a worker: forks share the first, and machines may share the other.
_MODULE_ID = uuid.uuid4().hex
# A worker keeps the words of its latest runs, since it is never told that a run has ended.
_KEPT_RUNS = 4
_words_of_run: dict[str, Any] = {}


class Remote:
    """Sends tasks to an executor, and the words to each of its workers about once.

    An executor cannot address one worker. So a task travels without the words, and a worker that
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

    def run(self, work: Callable[[Any, Any], T], task: Any, words: Any) -> T:
        """Wait for a worker to call `work(task, words)`, which must not return a string."""
        while True:
            asked_at = next(self._serials)
            reply = self._ask(work, task, None)
            if isinstance(worker := reply, str):
                with self._serving.setdefault(worker, Lock()):
                    # A refusal is stale if another task has since taken the words there.
                    if self._served_at.get(worker, -1) < asked_at:
                        reply = self._ask(work, task, words)
                        self._served_at[worker] = next(self._serials)
            if not isinstance(reply, str):
                return reply

    def close(self) -> None:
        """Cancel the tasks that are under way. The executor stays open."""
        self._is_closed = True
        for future in self._sent.copy():
            future.cancel()

    def _ask(self, work: Callable[[Any, Any], T], task: Any, words: Any) -> T | str:
        if self._is_closed:
            raise CancelledError
        try:
            future = self._executor.submit(_work, self._run, next(self._serials), work, task, words)
            self._sent.add(future)
            future.add_done_callback(self._sent.discard)
            return future.result()
        except _PICKLING_ERRORS:
            _check_pickles(task, words)
            raise


@contextmanager
def start_workers(
    threads: int, executor: Executor | None, timeout: float | None = None
) -> Iterator[tuple[Executor, Clock, Remote | None]]:
    """A pool of threads, the clock that they watch, and their way to the executor, if there is one.

    Leaving the block stops them all, without waiting.
    """
    remote = None if executor is None else Remote(executor)
    pool, clock = thread_pool(threads), Clock(timeout)
    try:
        yield pool, clock, remote
    finally:
        clock.stop()
        pool.shutdown(wait=False, cancel_futures=True)
        if remote:
            remote.close()


def _work(run: str, serial: int, work: Callable[[Any, Any], T], task: Any, words: Any) -> T | str:
    """On a worker, do a task, or return the worker's name if it lacks this run's words.

    `serial` keeps Dask from answering a repeated call from its cache.
    """
    if words is not None:
        _words_of_run.setdefault(run, words)
        for old in list(_words_of_run)[:-_KEPT_RUNS]:
            _words_of_run.pop(old, None)
    words = _words_of_run.get(run, words)
    return f"{_MODULE_ID}-{os.getpid()}" if words is None else work(task, words)


def _check_pickles(task: Any, words: Any) -> None:
    """Name what could not be sent to a worker, which an executor's own error does not."""
    try:
        pickle.dumps(words)
    except _PICKLING_ERRORS as error:
        raise WordListError(
            f"the word list cannot be pickled for the executor ({error}); give it a named fold "
            "or a function from the top level of a module, or use threads"
        ) from None
    for index, board in enumerate(task.boards, task.first_index) if isinstance(task, Chunk) else ():
        try:
            pickle.dumps(board)
        except _PICKLING_ERRORS as error:
            reason = f"it cannot be pickled for the executor ({error})"
            raise BoardError(f"{reason}; remove that part, or use threads", index) from None
