"""Calling a student's code safely in this process.

The code cannot hang the caller, flood it with output or make it exit.

The code runs in a thread, because on some platforms a notebook's function cannot be sent to another
process. This protects against mistakes, but not against a deliberate attack.
"""

import io
import linecache
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from .trial import Outcome, seconds_spent

_FOLDER = Path(__file__).parent
_POLL_SECONDS, _STOP_TRIES = 0.05, 10
MAX_PRINTED, _MAX_MESSAGE = 4000, 200
# In Python 3.11 a high recursion limit can overflow the C stack. So the limit is capped, and the
# solver's thread gets a stack that is large enough for the cap.
_MAX_DEPTH, _STACK_BYTES = 25_000, 192 << 20
_USUAL_DEPTH = 1000
_set_recursion_limit = sys.setrecursionlimit

IsLate = Callable[[FrameType | None], bool]
"""Given the frame that is running, says whether the solver's time is up."""


class Stop(BaseException):
    """Ends a call. `except Exception` does not catch it."""


class _Sleep(BaseException):
    """The last way to stop a call that catches every exception.

    Python creates this exception in the solver's thread, and creating it blocks that thread for
    ever.
    """

    def __init__(self) -> None:
        threading.Event().wait()


class _Sink(io.RawIOBase):
    """A stream that keeps the first `MAX_PRINTED` bytes written to it, and drops the rest."""

    name, kept = "<stdout>", b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: MAX_PRINTED - len(self.kept)])
        return len(data)

    def fileno(self) -> int:
        return _null_device()

    def close(self) -> None:
        """Stay open. A solver may wrap this stream, and a wrapper closes it when it is freed."""


@cache
def _null_device() -> int:
    return os.open(os.devnull, os.O_WRONLY)


class Sandbox:
    """Makes the calls for one solver, whose code is in `file` and whose globals are `names`."""

    def __init__(self, file: str, names: dict[str, Any]) -> None:
        self.file, self.names = file, names
        self.depth = min(sys.getrecursionlimit(), _MAX_DEPTH)
        """The solver's recursion limit, which is in force only during its calls."""
        self.max_depth = _MAX_DEPTH

    def call(self, job: Callable[[Outcome], None], seconds: float) -> Outcome:
        """Run `job` for at most `seconds`. It calls the student's code and fills in the outcome."""
        outcome, sink, clock = Outcome(), _Sink(), _stopwatch()
        # The solver's thread keeps a reference to this stream, because Python crashes if the stream
        # is freed during a print.
        output = io.TextIOWrapper(sink, "utf-8", "backslashreplace", write_through=True)

        def run(is_threaded: bool) -> None:
            try:
                if is_threaded:
                    job(outcome)
                else:
                    self.run_here(lambda: job(outcome), is_late)
            except BaseException as error:
                if isinstance(error, KeyboardInterrupt) and not is_threaded:
                    # If the solver has no thread of its own, the user's Ctrl-C is raised inside the
                    # solver. Pass it on to the caller.
                    raise
                if not isinstance(error, Stop) and not outcome.stopped:
                    self._note(error, outcome)
            with suppress(ValueError):  # The solver may have detached the stream.
                output.flush()

        def is_late(frame: FrameType | None) -> bool:
            if frame and not outcome.stopped and clock() > seconds:
                outcome.stopped, outcome.seconds = "out of time", clock()
                outcome.place = self._place(traceback.walk_stack(frame))
            return bool(outcome.stopped)

        with ExitStack() as undo:
            self._set_apart(output, undo)
            if not _in_a_thread(lambda: run(is_threaded=True), is_late):
                # The solver will now run on the caller's stack, which may be small.
                self.max_depth = _USUAL_DEPTH
                self._set_depth(self.depth)
                run(is_threaded=False)
        outcome.seconds = outcome.seconds or clock()
        outcome.printed = sink.kept.decode(errors="replace")
        if outcome.stopped:
            # The solver may have caught `Stop` and returned an incomplete answer.
            outcome.answer = None
        return outcome

    def run_here(self, run: Callable[[], None], is_late: IsLate) -> None:
        """Call `run` in this thread, with a trace function that stops it when its time is up.

        This is used on platforms that cannot start a thread.
        """
        next_look, is_running = 0.0, True

        class StubbornStop(Stop):
            def __del__(self) -> None:
                """Install the trace function again if the solver has caught this exception.

                Python removes a trace function as soon as it raises an exception.
                """
                if is_running:
                    sys.settrace(watch)
                    sys._getframe(1).f_trace = watch

        def watch(frame: FrameType, event: str, _: object) -> Any:
            nonlocal next_look
            if (
                event == "line"
                and time.monotonic() > next_look
                and frame.f_code.co_filename != __file__
            ):
                if is_late(frame):
                    raise StubbornStop
                next_look = time.monotonic() + _POLL_SECONDS
            return watch

        debugger = sys.gettrace()
        sys.settrace(watch)
        try:
            run()
        finally:
            is_running = False
            sys.settrace(debugger)

    def _set_apart(self, output: io.TextIOWrapper, undo: ExitStack) -> None:
        """Give the solver its own standard streams, recursion limit and `exit` function.

        Closing `undo` brings the caller's own back.
        """

        def swap(names: dict[str, Any], **values: Any) -> None:
            undo.callback(names.update, {name: names[name] for name in values})
            names.update(values)

        swap(vars(sys), stdout=output, stderr=output, stdin=io.TextIOWrapper(io.BytesIO(), "utf-8"))
        for names in (vars(sys), self.names, vars(sys.modules["__main__"])):
            if names.get("setrecursionlimit") is _set_recursion_limit:
                swap(names, setrecursionlimit=self._set_depth)
            for name in ("exit", "quit"):  # IPython's `exit` would shut the notebook's kernel down.
                if type(names.get(name)).__module__.startswith("IPython."):
                    swap(names, **{name: sys.exit})
        undo.callback(_set_recursion_limit, sys.getrecursionlimit())
        _set_recursion_limit(self.depth)

    def _set_depth(self, depth: int) -> None:
        # All threads share the limit, so a very low one would break the checker itself.
        self.depth = min(max(depth, _USUAL_DEPTH), self.max_depth)
        _set_recursion_limit(self.depth)

    def _note(self, error: BaseException, outcome: Outcome) -> None:
        outcome.error = f"raised {type(error).__name__}"
        outcome.is_fatal = isinstance(error, RecursionError | MemoryError)
        outcome.place = self._place(reversed([*traceback.walk_tb(error.__traceback__)]))
        with suppress(Exception):  # The error's __str__ may be the student's, and may fail.
            message = str(error)
            if isinstance(error, SyntaxError) and error.lineno:
                message = error.msg
                outcome.place = f"line {error.lineno}: {(error.text or '').strip()}".rstrip(": ")
            outcome.error += f": {message[:_MAX_MESSAGE]}" * bool(message)

    def _place(self, stack: Iterable[tuple[FrameType, int | None]]) -> str:
        """The innermost line of the student's own code, given the frames from the inside out."""
        for frame, line in stack:
            code = frame.f_code
            # Skip frames that are not the student's code. Compare folders and not files, because in
            # a notebook each cell is a separate file in the same folder. If the solver has no file,
            # accept any frame outside the checker.
            folder = Path(code.co_filename).parent
            if folder != _FOLDER and (not self.file or folder == Path(self.file).parent):
                # The jump at the end of a loop may have no line number. In that case use the last
                # line before the jump.
                earlier = [n for start, _, n in code.co_lines() if n and start <= frame.f_lasti]
                line = line or (earlier or [code.co_firstlineno])[-1]
                where = "" if code.co_name == "<module>" else f", in {code.co_name}"
                text = linecache.getline(code.co_filename, line).strip()
                return f"line {line}{where}: {text}" if text else f"line {line}{where}"
        return ""


def _stopwatch() -> Callable[[], float]:
    """A function that gives the `seconds_spent` from now on."""

    def cpu() -> float:
        return time.process_time() + sum(os.times()[2:4])  # The sum is the time of child processes.

    cpu_began, began = cpu(), time.monotonic()
    return lambda: seconds_spent(cpu() - cpu_began, time.monotonic() - began)


def _in_a_thread(run: Callable[[], None], is_late: IsLate) -> bool:
    """Call `run` in a new thread. Return False if no thread can be started.

    Wait until the call ends, its time is up, or the user interrupts it.
    """
    # An event is used because, after Ctrl-C, Thread.join and is_alive wrongly say that the thread
    # has ended.
    is_wanted, ended = True, threading.Event()

    def target() -> None:
        with suppress(Stop):
            try:
                if is_wanted:
                    run()
            finally:
                ended.set()

    thread = threading.Thread(target=target, name="check_solver", daemon=True)
    try:
        usual_size = threading.stack_size(_STACK_BYTES)
        try:
            thread.start()
        except RuntimeError:  # No thread can start, as in Pyodide.
            return False
        finally:
            threading.stack_size(usual_size)
        # Wait in short steps, since on Windows Ctrl-C does not interrupt a long wait.
        while not ended.wait(_POLL_SECONDS):
            if is_late(sys._current_frames().get(thread.ident or 0)):
                break
    finally:
        is_wanted = False
        if thread.ident and not ended.is_set():
            _stop(thread.ident, ended)
    return True


def _stop(thread: int, ended: threading.Event) -> None:
    """Raise `Stop` in a thread several times. If the thread does not end, block it for ever."""
    import ctypes

    def raise_in(thread: int, exception: type[BaseException]) -> None:
        set_exception = ctypes.pythonapi.PyThreadState_SetAsyncExc
        set_exception(ctypes.c_ulong(thread), ctypes.py_object(exception))

    for exception in [Stop] * _STOP_TRIES + [_Sleep] * _STOP_TRIES:
        if not ended.is_set():
            raise_in(thread, exception)
            ended.wait(_POLL_SECONDS)
    # A blocked thread never receives its exception. In Python 3.11 the interpreter's flag for a
    # pending exception then stays set, and every traced call hangs until some thread receives an
    # exception. So clear the flag by sending an exception to this thread.
    with suppress(Stop):
        raise_in(threading.get_ident(), Stop)
        while True:
            time.sleep(0)
