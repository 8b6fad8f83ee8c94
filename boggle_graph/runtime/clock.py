"""A run's time limit and its progress bar."""

import math
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

from ..validation import checked_timeout

T = TypeVar("T")

_LONG_RUN_SECONDS = 2.0
POLL_SECONDS = 0.05


class OutOfTime(Exception):
    """The deadline has passed. The code that made the clock must catch this and report it."""


class Clock:
    """A deadline and a progress bar, which long jobs keep up to date by calling `check`.

    The timeout starts when the clock is created. `status` returns what the bar shows: the fraction
    of the work that is done, or None if that is unknown, and a short text. With `progress=None` the
    bar appears only after two seconds, and only on a terminal or in a notebook.
    """

    def __init__(
        self,
        timeout: float | None = None,
        progress: bool | None = False,
        status: Callable[[], tuple[float | None, str]] = lambda: (0, ""),
        task: str = "searching",
    ) -> None:
        self._start = time.monotonic()
        self._deadline = self._start + checked_timeout(timeout)
        self._status, self._task = status, task
        self._next_redraw = self._start if progress else math.inf
        is_watched = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
        if progress is None and is_watched:
            self._next_redraw = self._start + _LONG_RUN_SECONDS
        self._bar: Any = None

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        return max(self._deadline - time.monotonic(), 0)

    def check(self) -> None:
        """Raise `OutOfTime` after the deadline, and keep the bar moving. Call this often."""
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfTime
        if now >= self._next_redraw:
            self._next_redraw = now + 0.2
            self._redraw()

    def stop(self) -> None:
        """Move the deadline to now, so that any thread that checks this clock gives up."""
        self._deadline = -math.inf

    @contextmanager
    def limited_to(self, share: float) -> Iterator[None]:
        """Limit a `with` block to this fraction of the remaining time."""
        deadline, self._deadline = self._deadline, time.monotonic() + share * self.remaining
        try:
            yield
        finally:
            self._deadline = deadline

    def wait_for(self, job: Callable[[], T]) -> T:
        """Run a job that cannot check the clock, on a thread that is abandoned if time runs out."""
        future: Future[T] = Future()
        try:
            Thread(target=_run_into, args=(future, job), daemon=True).start()
        # Some platforms, such as Pyodide, cannot start threads.
        except RuntimeError:
            return job()
        return self.result_of(future)

    def result_of(self, future: Future[T]) -> T:
        """Wait for a future in short steps.

        One long wait would miss the deadline and freeze the bar. On Windows it also ignores Ctrl-C.
        """
        while not wait([future], POLL_SECONDS).done:
            self.check()
        return future.result()

    def close(self, keep_bar: bool = False) -> None:
        """Remove the bar, or with `keep_bar` leave it on the screen, full."""
        if self._bar is not None:
            if keep_bar:
                self._redraw()
            # Fill the bar first. A notebook would show an unfinished bar in red, and keep it.
            self._bar.n, self._bar.leave = self._bar.total, keep_bar
            self._bar.close()
            self._bar = None

    def _redraw(self) -> None:
        share, remark = self._status()
        if self._bar is None:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "IProgress not found|tqdm:disabling monitor")
                from tqdm.auto import tqdm

                shape = "{desc}" if share is None else "{percentage:3.0f}%|{bar}| {desc}"
                # In a notebook, write to stdout. Output on stderr gets a red background, which
                # stays after the bar is erased.
                is_notebook = type(sys.stdout).__module__.startswith("ipykernel")
                self._bar = tqdm(
                    total=1.0,
                    bar_format=f"{self._task}: {shape}",
                    leave=False,
                    file=sys.stdout if is_notebook else sys.stderr,
                )
        self._bar.n = share or 0
        self._bar.set_description_str(f"{remark}, {self.elapsed:.0f} s")


def _run_into(future: Future[T], job: Callable[[], T]) -> None:
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
