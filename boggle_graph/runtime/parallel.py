"""Running work in parallel, on threads or on a user's executor."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from ..validation import check_count
from .clock import POLL_SECONDS, Clock
from .remote import RemoteWork

T = TypeVar("T")
R = TypeVar("R")

_REMOTE_WORKERS = 16


def core_count() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_workers(workers: int | None, executor: Any) -> tuple[int | None, Executor | None]:
    """Check the options `workers` and `executor`. A Dask client is replaced by its executor."""
    if workers is not None:
        check_count("workers", workers, least=1)
    if hasattr(executor, "get_executor"):
        return workers, executor.get_executor()
    if executor is not None and not hasattr(executor, "submit"):
        raise ValueError("executor must be a concurrent.futures.Executor")
    return workers, executor


def parallel_map(
    work: Callable[[T, Clock], R],
    tasks: Iterable[T],
    clock: Clock,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    ordered: bool = True,
) -> Generator[R, None, None]:
    """Yield `work(task, worker_clock)` for each task.

    The results come in the order of the tasks or, if `ordered` is false, as the tasks finish.

    Tasks are read in the calling thread, and only a few ahead of the results. While it waits, this
    function checks `clock`, so the progress bar moves, and a timeout or Ctrl-C raises here.

    When the generator ends for any reason, it stops `worker_clock` and waits for its threads. So
    `work` must call `worker_clock.check()` often. A caller should wrap the generator in
    `contextlib.closing` if its loop can end early, for example because of Ctrl-C.

    `workers` is the number of threads, by default one for each core. With one worker, the tasks run
    in the calling thread. With an `executor`, `workers` is how many of the executor's workers to
    keep busy. `work` is then pickled about once for each worker, so bind large shared data to
    `work` with `functools.partial`.
    """
    workers, executor = checked_workers(workers, executor)
    threads = workers or (_REMOTE_WORKERS if executor else core_count())
    with ExitStack() as stack:
        if executor:
            work = stack.enter_context(closing(RemoteWork(work, executor)))
            # Each thread only sends a task and waits for the reply. With two threads for each
            # worker, one task can travel while another runs. If `ordered` is false, use one thread
            # for each worker, so that each task is made as late as possible.
            threads *= 2 if ordered else 1
        yield from stack.enter_context(closing(Threads(threads, clock))).map(work, tasks, ordered)


class Threads:
    """The threads that `parallel_map` uses. Reuse one instance to run many short maps cheaply.

    It uses plain threads and `SimpleQueue`, because Ctrl-C cannot interrupt their operations
    halfway. With a `ThreadPoolExecutor`, Ctrl-C during a wait can leave a lock held, and the
    threads then hang.
    """

    def __init__(self, count: int, clock: Clock) -> None:
        self.count, self._clock, self._worker_clock = count, clock, Clock(clock.remaining)
        self._started: list[Thread] = []
        self._jobs: SimpleQueue[Any] = SimpleQueue()

    def map(
        self, work: Callable[[T, Clock], R], tasks: Iterable[T], ordered: bool = True
    ) -> Iterator[R]:
        """Like `parallel_map`, but unfinished tasks keep running until `close` is called."""
        # Each task reports to a queue, and the queues are read in the order of the tasks. If the
        # order does not matter, all the tasks share one queue.
        pending, shared = deque[SimpleQueue[Any]](), SimpleQueue[Any]()
        # If the results must be in order, a slow task delays the later results. So queue more
        # tasks, to keep the threads busy.
        most_pending = 2 * self.count if ordered else self.count
        for task in tasks:
            if self.count > 1 and len(self._started) < self.count:
                # Some platforms, such as Pyodide, cannot start threads.
                with suppress(RuntimeError):
                    (thread := Thread(target=self._serve, daemon=True)).start()
                    self._started.append(thread)
            if not self._started:
                self._clock.check()
                yield work(task, self._clock)
                continue
            pending.append(SimpleQueue() if ordered else shared)
            self._jobs.put((work, task, pending[-1]))
            if len(pending) == most_pending:
                yield self._result_from(pending.popleft())
        for reports in pending:
            yield self._result_from(reports)

    def close(self) -> None:
        """Stop the tasks, and wait for the threads to end."""
        self._worker_clock.stop()
        for _ in range(self.count):
            self._jobs.put(None)
        # While Python is exiting, daemon threads no longer run, so `join` would wait forever.
        for thread in () if sys.is_finalizing() else self._started:
            thread.join()

    def _serve(self) -> None:
        while job := self._jobs.get():
            work, task, reports = job
            try:
                self._worker_clock.check()
                reports.put((work(task, self._worker_clock), None))
            except BaseException as error:
                reports.put((None, error))

    def _result_from(self, reports: SimpleQueue[Any]) -> Any:
        """Wait for the result of a task. If the task raised an error, raise that error."""
        report = None
        while not report:
            self._clock.check()
            with suppress(Empty):
                report = reports.get(timeout=POLL_SECONDS)
        result, error = report
        if error is not None:
            raise error
        return result
