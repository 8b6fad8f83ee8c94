"""Calling a student's function so that it cannot hang, flood or end the caller.

It runs in a thread: a function from a notebook cannot be sent to another process on every
platform. This guards against mistakes, not against malice.
"""

import ctypes
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

_FOLDER = Path(__file__).parent
_STOP_TRIES, _STOP_SECONDS = 10, 0.02
_FRAMES = 30  # The innermost frames, among which the student's line is looked for.


@dataclass
class Outcome:
    """What came of one call."""

    value: Any = None
    error: BaseException | None = None
    timed_out: bool = False
    place: str = ""
    """The line at which it raised or was stopped."""
    printed: bool = False
    lines: int = 0
    """The lines of Python that it ran, if they were counted."""


class _Stop(BaseException):
    """Ends a call. `except Exception` does not catch it."""


class _Sleep(BaseException):
    """Stops a call that catches every exception: creating this one blocks its thread for good."""

    def __init__(self) -> None:
        threading.Event().wait()


class _Discard(io.TextIOBase):
    is_used = False

    def write(self, text: str) -> int:
        self.is_used = True
        return len(text)


def call(
    function: Callable[[], Any], solver: object, timeout: float, max_lines: int | None = None
) -> Outcome:
    """Run `function`, which calls the student's `solver`, for at most `timeout` seconds.

    With `max_lines`, count the lines that it runs, and stop it after so many.
    """
    outcome, output = Outcome(), _Discard()

    def time_out(frame: FrameType) -> None:
        outcome.timed_out = True
        outcome.place = _place(traceback.extract_stack(frame, _FRAMES), solver)

    def run(deadline: float | None = None) -> None:
        def check_limits(frame: FrameType, event: str, _arg: object) -> Any:
            outcome.lines += event == "line"
            if deadline and time.monotonic() > deadline:
                time_out(frame)
            if outcome.timed_out or (max_lines and outcome.lines > max_lines):
                raise _Stop
            return check_limits

        with suppress(_Stop):  # It may also be stopped while an error is being noted.
            try:
                outcome.value = _traced(function, check_limits if deadline or max_lines else None)
            except _Stop:
                pass
            except BaseException as error:
                if deadline and isinstance(error, KeyboardInterrupt):
                    raise  # Without a thread, the user's interrupt arrives in the solver.
                stack = traceback.extract_tb(error.__traceback__, -_FRAMES)
                outcome.error, outcome.place = error.with_traceback(None), _place(stack, solver)

    thread = threading.Thread(target=run, name="check_solver", daemon=True)
    with redirect_stdout(output), redirect_stderr(output), _harmless_exit(solver):
        try:
            thread.start()
        except RuntimeError:  # No thread can start, as in Pyodide.
            run(deadline=time.monotonic() + timeout)
        else:
            try:
                thread.join(min(timeout, threading.TIMEOUT_MAX))
                frame = sys._current_frames().get(thread.ident or 0)
                if frame and thread.is_alive():
                    time_out(frame)
            finally:
                _stop(thread)  # Also when the user interrupts.
    outcome.printed = output.is_used
    return outcome


def _traced(function: Callable[[], Any], trace: Any) -> Any:
    """Call `function`, with `trace` called at each line."""
    debugger = sys.gettrace()
    sys.settrace(trace)
    try:
        return function()
    finally:
        sys.settrace(debugger)


def _stop(thread: threading.Thread) -> None:
    if not thread.is_alive():
        return
    for exception in [_Stop] * _STOP_TRIES + [_Sleep] * _STOP_TRIES:
        if thread.is_alive():
            _raise_in(thread, exception)
            thread.join(_STOP_SECONDS)
    # A blocked thread never receives its exception. In Python 3.11 that leaves a flag set, which
    # makes every traced call hang until some thread does receive one. So send one to this thread.
    with suppress(_Stop):
        _raise_in(threading.current_thread(), _Stop)
        while True:
            time.sleep(0)


def _raise_in(thread: threading.Thread, exception: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(exception)
    )


@contextmanager
def _harmless_exit(solver: object) -> Iterator[None]:
    """Python's `exit()` closes standard input, and IPython's shuts the notebook's kernel down."""
    namespaces = getattr(solver, "__globals__", {}), vars(sys.modules["__main__"])
    exits = [
        (names, name, names[name])
        for names in namespaces
        for name in ("exit", "quit")
        if type(names.get(name)).__module__.startswith("IPython.")
    ]
    stdin, sys.stdin = sys.stdin, io.StringIO()
    for names, name, _ in exits:
        names[name] = sys.exit
    try:
        yield
    finally:
        sys.stdin = stdin
        for names, name, original in exits:
            names[name] = original


def _place(stack: traceback.StackSummary, solver: object) -> str:
    """The innermost line in the student's own file, or else the innermost outside the checker."""
    file = getattr(getattr(solver, "__code__", None), "co_filename", None)
    folders = {name: Path(name).parent for name in {frame.filename for frame in stack}}
    outside = [frame for frame in stack if folders[frame.filename] != _FOLDER]
    # In a notebook each cell is a file, and all are in one folder.
    own_folder = file and Path(file).parent
    own = [frame for frame in outside if folders[frame.filename] == own_folder]
    if not outside:
        return ""
    frame = (own or outside)[-1]
    return f"line {frame.lineno}, in {frame.name}" + (f": {frame.line}" if frame.line else "")
