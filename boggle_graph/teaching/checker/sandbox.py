"""Calling a student's code in this process, so that it cannot hang, flood or end the caller.

It runs in a thread: a function from a notebook cannot be sent to another process on every
platform. This guards against mistakes, not against malice.
"""

import io
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from .trial import Outcome, seconds_spent

_FOLDER = Path(__file__).parent
_POLL_SECONDS, _STOP_TRIES = 0.05, 10
_FRAMES = 30  # The innermost frames, among which the student's line is looked for.
MAX_PRINTED, _MAX_MESSAGE = 4000, 200
# Python 3.11 lets a high recursion limit overflow the C stack. These two rule that out.
_MAX_DEPTH, _STACK_BYTES = 25_000, 192 << 20
_USUAL_DEPTH = 1000
_set_recursion_limit = sys.setrecursionlimit


class Stop(BaseException):
    """Ends a call. `except Exception` does not catch it."""


class _Sleep(BaseException):
    """Stops a call that catches every exception: creating this one blocks its thread for good."""

    def __init__(self) -> None:
        threading.Event().wait()


class _Sink(io.RawIOBase):
    """Keeps the start of what is written to it."""

    name, kept = "<stdout>", b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: MAX_PRINTED - len(self.kept)])
        return len(data)

    def fileno(self) -> int:
        return _null_device()

    def close(self) -> None:
        """A solver's own wrapper around this would close it, on being collected."""


@cache
def _null_device() -> int:
    return os.open(os.devnull, os.O_WRONLY)


class Sandbox:
    """Makes the calls for one solver, whose code is in `file` and whose globals are `names`."""

    def __init__(self, file: str = "", names: dict[str, Any] | None = None) -> None:
        self.file, self.names = file, {} if names is None else names
        self.imports: Callable[[], AbstractContextManager[None]] = nullcontext
        """The context of each call. For a submission, it bans some imports."""
        self.depth = min(sys.getrecursionlimit(), _MAX_DEPTH)
        """The solver's recursion limit, which is in force only during its calls."""
        self.max_depth = _MAX_DEPTH

    def call(self, job: Callable[[Outcome], None], seconds: float) -> Outcome:
        """Run `job`, which calls the student's code and fills in the outcome, for so long."""
        outcome, sink, clock = Outcome(), _Sink(), _stopwatch()
        # The thread must hold on to this: print() crashes Python if its stream is freed meanwhile.
        output = io.TextIOWrapper(sink, "utf-8", "backslashreplace", write_through=True)

        def run(is_threaded: bool) -> None:
            try:
                if is_threaded:
                    job(outcome)
                else:
                    self.run_here(lambda: job(outcome), is_late)
            except BaseException as error:
                if isinstance(error, KeyboardInterrupt) and not is_threaded:
                    raise  # Without a thread, the user's interrupt arrives in the solver.
                if not isinstance(error, Stop) and not outcome.stopped:
                    self._note(error, outcome)
            with suppress(ValueError):  # The solver may have detached it.
                output.flush()

        def is_late(frame: FrameType | None) -> bool:
            if frame and not outcome.stopped and clock() > seconds:
                outcome.stopped, outcome.seconds = "time", clock()
                outcome.place = self._place(traceback.extract_stack(frame, _FRAMES))
            return bool(outcome.stopped)

        with self._set_apart(output), self.imports():
            if not _in_a_thread(lambda: run(is_threaded=True), is_late):
                self.max_depth = _USUAL_DEPTH  # The stack is the caller's, and may be small.
                self._set_depth(self.depth)
                run(is_threaded=False)
        outcome.seconds = outcome.seconds or clock()
        outcome.printed = sink.kept.decode(errors="replace")
        if outcome.stopped:
            outcome.answer = None  # It may have caught the stop, and returned half an answer.
        return outcome

    def run_here(
        self, run: Callable[[], None], is_late: Callable[[FrameType | None], bool]
    ) -> None:
        """Where no thread can start: call `run`, and raise `Stop` in it once it `is_late`."""
        _traced(run, is_late)

    @contextmanager
    def _set_apart(self, output: io.TextIOWrapper) -> Iterator[None]:
        """Give the solver streams, a recursion limit and an `exit` of its own."""
        stand_ins = dict(
            stdout=output, stderr=output, stdin=io.TextIOWrapper(io.BytesIO(), "utf-8")
        )
        changes: list[tuple[dict[str, Any], str, Any]] = [
            (vars(sys), name, stream) for name, stream in stand_ins.items()
        ]
        for names in (vars(sys), self.names, vars(sys.modules["__main__"])):
            if names.get("setrecursionlimit") is _set_recursion_limit:
                changes.append((names, "setrecursionlimit", self._set_depth))
            for name in ("exit", "quit"):  # IPython's would shut the notebook's kernel down.
                if type(names.get(name)).__module__.startswith("IPython."):
                    changes.append((names, name, sys.exit))
        originals = [(names, name, names[name]) for names, name, _ in changes]
        depth = sys.getrecursionlimit()
        try:
            for names, name, value in changes:
                names[name] = value
            _set_recursion_limit(self.depth)
            yield
        finally:
            _set_recursion_limit(depth)
            for names, name, value in originals:
                names[name] = value

    def _set_depth(self, depth: int) -> None:
        # All threads share the limit, so a very low one would break the checker itself.
        self.depth = min(max(depth, _USUAL_DEPTH), self.max_depth)
        _set_recursion_limit(self.depth)

    def _note(self, error: BaseException, outcome: Outcome) -> None:
        outcome.error = f"raised {type(error).__name__}"
        outcome.is_fatal = isinstance(error, RecursionError | MemoryError)
        outcome.place = self._place(traceback.extract_tb(error.__traceback__, -_FRAMES))
        with suppress(Exception):  # The student may have written its __str__.
            message = str(error)
            if isinstance(error, SyntaxError) and error.lineno:
                message = error.msg
                outcome.place = f"line {error.lineno}: {(error.text or '').strip()}".rstrip(": ")
            outcome.error += f": {message[:_MAX_MESSAGE]}" * bool(message)

    def _place(self, stack: traceback.StackSummary) -> str:
        """The innermost line of the student's own, or else the innermost outside the checker."""
        outside = [frame for frame in stack if Path(frame.filename).parent != _FOLDER]
        # In a notebook each cell is a file, and all are in one folder.
        own = [frame for frame in outside if Path(frame.filename).parent == Path(self.file).parent]
        if not own and (self.file or not outside):
            return ""
        frame = (own or outside)[-1]
        where = "" if frame.name == "<module>" else f", in {frame.name}"
        return f"line {frame.lineno}{where}" + (f": {frame.line}" if frame.line else "")


def _stopwatch() -> Callable[[], float]:
    """A function that gives the `seconds_spent` from now on."""

    def cpu() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    cpu_began, began = cpu(), time.monotonic()
    return lambda: seconds_spent(cpu() - cpu_began, time.monotonic() - began)


def _in_a_thread(run: Callable[[], None], is_late: Callable[[FrameType | None], bool]) -> bool:
    """Call `run` until it ends, is late, or the user interrupts. False if no thread can start."""
    # Not Thread.join or is_alive, which take a thread for ended once Ctrl-C has broken into them.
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
        if not _start(thread):
            return False
        # In short waits, since Windows does not interrupt a long one.
        while not ended.wait(_POLL_SECONDS):
            if is_late(sys._current_frames().get(thread.ident or 0)):
                break
    finally:
        is_wanted = False
        if thread.ident and not ended.is_set():
            _stop(thread.ident, ended)
    return True


def _start(thread: threading.Thread) -> bool:
    try:
        usual = threading.stack_size(_STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    except RuntimeError:  # As in Pyodide.
        return False
    return True


def _stop(thread: int, ended: threading.Event) -> None:
    import ctypes

    def raise_in(thread: int, exception: type[BaseException]) -> None:
        set_exception = ctypes.pythonapi.PyThreadState_SetAsyncExc
        set_exception(ctypes.c_ulong(thread), ctypes.py_object(exception))

    for exception in [Stop] * _STOP_TRIES + [_Sleep] * _STOP_TRIES:
        if not ended.is_set():
            raise_in(thread, exception)
            ended.wait(_POLL_SECONDS)
    # A blocked thread never receives its exception. In Python 3.11 that leaves a flag set, which
    # makes every traced call hang until some thread does receive one. So send one to this thread.
    with suppress(Stop):
        raise_in(threading.get_ident(), Stop)
        while True:
            time.sleep(0)


def _traced(run: Callable[[], None], is_late: Callable[[FrameType | None], bool]) -> None:
    """Call `run` in this thread, and look at the clock as it goes from line to line."""
    next_look, is_running = 0.0, True

    class StubbornStop(Stop):
        def __del__(self) -> None:
            """Python drops a trace function that raises. If the solver catches this, trace on."""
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
