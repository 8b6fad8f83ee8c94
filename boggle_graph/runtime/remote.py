"""Running the tasks of `parallel_map` on an executor, such as a process pool or a Dask cluster."""

import os
import pickle
import sys
import uuid
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from itertools import count
from threading import Lock
from typing import Any, NamedTuple

from ..errors import InputError, WordListError
from .clock import Clock, OutOfTime

Work = Callable[[Any, Clock], Any]

_PICKLING_ERRORS = pickle.PicklingError, AttributeError, TypeError
# A worker's name is made of this id and its process id. Both are needed, because forked processes
# share this id, and processes on different machines may have the same process id.
_MODULE_ID = uuid.uuid4().hex
# A worker is never told that a run has ended. So it keeps the work functions of only this many
# recent runs.
_KEPT_RUNS = 4
_runs: dict[str, tuple[Work, Clock]] = {}


class _Refusal(NamedTuple):
    """The reply of a worker that has not been sent the run's work function yet."""

    worker: str


class RemoteWork:
    """Calls `work` on an executor, and sends the function to each worker about once.

    The function may hold a whole word list, so sending it with every task would be slow. But an
    executor cannot send data to a chosen worker. So a task is first sent without the function, and
    a worker that does not have the function refuses the task. The task is then sent again with the
    function. It most likely goes to the same worker, since that worker is idle. This also works for
    a worker that joins late, or that replaces a lost one.
    """

    def __init__(self, work: Work, executor: Executor) -> None:
        # Submit a trivial task, so that a process pool forks its workers now. Forking is safest
        # before any threads have started.
        executor.submit(int)
        self._work, self._executor, self._run = work, executor, uuid.uuid4().hex
        self._serials = count()
        self._serving: dict[str, Lock] = {}
        self._served_at: dict[str, int] = {}

    def __call__(self, task: Any, clock: Clock) -> Any:
        while True:
            asked_at = next(self._serials)
            reply = self._ask(None, task, clock)
            if isinstance(reply, _Refusal):
                worker = reply.worker
                with self._serving.setdefault(worker, Lock()):
                    # Another thread may have sent the function to that worker after this thread
                    # sent its task.
                    if self._served_at.get(worker, -1) < asked_at:
                        reply = self._ask(self._work, task, clock)
                        self._served_at[worker] = next(self._serials)
            if not isinstance(reply, _Refusal):
                return reply

    def close(self) -> None:
        """Stop the tasks of an executor whose workers are threads of this process."""
        if run := _runs.pop(self._run, None):
            run[1].stop()

    def _ask(self, work: Work | None, task: Any, clock: Clock) -> Any:
        clock.check()
        message = self._run, next(self._serials), work, task, clock.remaining
        try:
            future = self._executor.submit(_on_worker, *message)
            return clock.result_of(future)
        except (OutOfTime, KeyboardInterrupt):
            future.cancel()
            raise
        except _PICKLING_ERRORS:
            # An executor's own error does not say which part of the message is at fault.
            if error := pickling_error(self._work):
                raise WordListError(
                    f"the word list cannot be pickled for the executor ({error})",
                    hint="give it a named fold or a function from the top level of a module, or "
                    "use threads",
                ) from None
            if error := pickling_error(task):
                raise UnpicklableTask(task, error) from None
            raise


class UnpicklableTask(InputError):
    """A task cannot be pickled. The caller can examine `task` to find the part that failed."""

    def __init__(self, task: Any, cause: Exception) -> None:
        reason = f"it cannot be pickled for the executor ({cause})"
        super().__init__(reason, hint="remove that part, or use threads")
        self.task = task


def pickling_error(value: object) -> Exception | None:
    """The error that pickling a value raises, if any."""
    try:
        pickle.dumps(value)
    except _PICKLING_ERRORS as error:
        return error
    return None


class _WorkerClock(Clock):
    """A clock that also runs out for a task that Dask has cancelled.

    Dask cannot interrupt a task that is running. It only marks the task, and ignores its result.
    """

    def check(self) -> None:
        super().check()
        if dask := sys.modules.get("distributed"):
            # These errors mean that this thread is not running a Dask task.
            with suppress(ValueError, KeyError):
                worker = dask.get_worker()
                if worker.state.tasks[worker.get_current_task()].state == "cancelled":
                    raise OutOfTime


def _on_worker(run: str, serial: int, work: Work | None, task: Any, timeout: float) -> Any:
    """Run a task, or refuse it if this worker does not have the work function.

    `serial` makes every call different, so that Dask does not answer a repeated call from its
    cache.
    """
    if work:
        _runs.setdefault(run, (work, _WorkerClock(timeout)))
        for old in list(_runs)[:-_KEPT_RUNS]:
            _runs.pop(old, None)
    work, clock = _runs.get(run, (work, _WorkerClock(timeout)))
    if not work:
        return _Refusal(f"{_MODULE_ID}-{os.getpid()}")
    try:
        clock.check()
        return work(task, clock)
    except KeyboardInterrupt:
        # Ctrl-C reaches the workers of a process pool too. The pool cannot cancel the tasks that it
        # has already queued for them. So stop the clock, which makes those tasks end at once.
        clock.stop()
        raise
