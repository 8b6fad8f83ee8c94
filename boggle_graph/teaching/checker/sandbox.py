"""Calling a student's function so that it cannot hang, flood or end the caller.

It runs in a thread: a function from a notebook cannot be sent to another process on every
platform. This guards against mistakes, not against malice.
"""

import ctypes
import io
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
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
    """For a call that catches every exception: the thread that makes this one never wakes."""

    def __init__(self) -> None:
        threading.Event().wait()


class _Discard(io.TextIOBase):
    is_used = False

    def write(self, text: str) -> int:
        self.is_used = True
        return len(text)


def call(
    function: Callable[[], Any], owner: object, timeout: float, most_lines: int | None = None
) -> Outcome:
    """Run `function`, which calls the student's function `owner`.

    With `most_lines`, count the lines that it runs, and stop it after so many.
    """
    outcome, output = Outcome(), _Discard()

    def count(_frame: FrameType, event: str, _arg: object) -> Any:
        outcome.lines += event == "line"
        if outcome.lines > (most_lines or 0):
            raise _Stop
        return count

    def run() -> None:
        try:
            try:
                if most_lines:
                    sys.settrace(count)
                outcome.value = function()
            except _Stop:
                pass
            except BaseException as error:
                stack = traceback.extract_tb(error.__traceback__, -_FRAMES)
                outcome.error, outcome.place = error.with_traceback(None), _place(stack, owner)
        except _Stop:
            pass  # It was stopped just as it ended.

    thread = threading.Thread(target=run, name="check_solver", daemon=True)
    with redirect_stdout(output), redirect_stderr(output), _harmless_exit(owner):
        thread.start()
        try:
            thread.join(min(timeout, threading.TIMEOUT_MAX))
            frame = sys._current_frames().get(thread.ident or 0)
            if frame and thread.is_alive():
                outcome.timed_out = True
                outcome.place = _place(traceback.extract_stack(frame, _FRAMES), owner)
        finally:
            _stop(thread)  # Also when the user interrupts.
    outcome.printed = output.is_used
    return outcome


def _stop(thread: threading.Thread) -> None:
    for exception in [_Stop] * _STOP_TRIES + [_Sleep] * _STOP_TRIES:
        if thread.is_alive():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(exception)
            )
            thread.join(_STOP_SECONDS)


@contextmanager
def _harmless_exit(owner: object) -> Iterator[None]:
    """Python's `exit()` closes standard input, and IPython's shuts the notebook's kernel down."""
    namespaces = getattr(owner, "__globals__", {}), vars(sys.modules["__main__"])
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


def _place(stack: traceback.StackSummary, owner: object) -> str:
    """The innermost line in the student's own file, or else the innermost outside the checker."""
    file = getattr(getattr(owner, "__code__", None), "co_filename", None)
    folders = {name: Path(name).parent for name in {frame.filename for frame in stack}}
    outside = [frame for frame in stack if folders[frame.filename] != _FOLDER]
    # In a notebook each cell is a file, and all are in one folder.
    own_folder = file and Path(file).parent
    own = [frame for frame in outside if folders[frame.filename] == own_folder]
    if not outside:
        return ""
    frame = (own or outside)[-1]
    return f"line {frame.lineno}, in {frame.name}" + (f": {frame.line}" if frame.line else "")
