"""A search's time limit and progress bar."""

import math
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from numbers import Real
from typing import Any, TypeVar

T = TypeVar("T")

_LONG_RUN_SECONDS = 2.0
_POLL_SECONDS = 0.05


class OutOfTime(Exception):
    """The deadline has passed. Whoever started the clock reports what is known so far."""


class Clock:
    """Counts from its making. `status` tells the bar, if there is one, a share and a remark."""

    def __init__(
        self,
        timeout: float | None,
        progress: bool | None = False,
        status: Callable[[], tuple[float | None, str]] = lambda: (0, ""),
    ) -> None:
        if timeout is not None and not (isinstance(timeout, Real) and timeout >= 0):
            raise ValueError(f"timeout must be a number of seconds, 0 or more, not {timeout!r}")
        self._start = time.monotonic()
        self._deadline = math.inf if timeout is None else self._start + timeout
        self._status = status
        self._next_redraw = self._start + bar_delay(progress)
        self._bar: Any = None

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    def check(self) -> None:
        """Raise `OutOfTime` if it is, and keep the bar moving. Call this often."""
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfTime
        if now >= self._next_redraw:
            self._next_redraw = now + 0.2
            share, remark = self._status()
            if self._bar is None:
                shape = "{desc}" if share is None else "{percentage:3.0f}%|{bar}| {desc}"
                self._bar = progress_bar(total=1.0, bar_format=f"searching: {shape}", leave=False)
            self._bar.n = share or 0
            self._bar.set_description_str(f"{remark}, {self.elapsed:.0f} s")

    def wait_for(self, job: Callable[[], T]) -> T:
        """Run a job that cannot be interrupted, such as a compile, and still answer promptly."""
        pool = ThreadPoolExecutor(1)
        future = pool.submit(job)
        pool.shutdown(wait=False)
        while not wait([future], _POLL_SECONDS).done:
            self.check()
        return future.result()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def bar_delay(progress: bool | None) -> float:
    """The seconds before a bar shows. None asks for one on a long run that somebody can see."""
    if progress is None and ("ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())):
        return _LONG_RUN_SECONDS
    return 0 if progress else math.inf


def progress_bar(**options: Any) -> Any:
    """A tqdm bar: a widget in a notebook that has them, and text anywhere else."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "IProgress not found")
        from tqdm.auto import tqdm

    return tqdm(**options)
