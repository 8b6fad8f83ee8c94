"""Running a solver in a process of its own, with limits on its time, memory and output."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from typing import IO, Any, cast

import psutil

from .case import Case
from .trial import NoSolverError, Outcome, Runner, seconds_spent

MAX_MEMORY, MAX_OUTPUT = 1 << 30, 16 << 20  # In bytes.
_POLL_SECONDS = 0.03
_FAMILY_SECONDS = 0.25  # Looking for a process's children costs too much for every poll.
# A worker stops a late call itself, and can name its line. It is killed only if that fails.
_GRACE_SECONDS, _LOAD_SECONDS = 2, 10
_STDERR_LINES, _STDERR_WIDTH = 4, 200  # Shown from each end: Java's news is first, Python's last.
_SERVE = (
    "import sys; sys.path.append(sys.argv[1]); "
    f"from {__package__}.worker import serve; serve(*sys.argv[2:])"
)


class _Process:
    """A running process, with any that it starts."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self.popen = subprocess.Popen(command, **options)
        self.family = {psutil.Process(self.popen.pid): 0.0}
        """The processor's seconds that each has used, when last seen."""

    def watch(
        self, is_done: Callable[[float], bool], seconds: float, is_wanted: Callable[[], bool]
    ) -> Outcome:
        """Wait, in polls of `is_done`, until the work is done or a limit is reached."""
        began = seen = counted = time.monotonic()
        cpu_began, _ = self._usage()
        cpu, stopped = cpu_began, ""
        while not stopped and not is_done(_POLL_SECONDS):
            if (seen := time.monotonic()) > counted + _FAMILY_SECONDS:
                counted = seen
                self._find_children()
            cpu, memory = self._usage()
            if seconds_spent(cpu - cpu_began, seen - began) > seconds or not is_wanted():
                stopped = "time"
            elif memory > MAX_MEMORY:
                stopped = "memory"
        now = time.monotonic()
        spent = seconds_spent(cpu - cpu_began + now - seen, now - began)
        return Outcome(stopped=stopped, seconds=spent)

    def end(self) -> None:
        if self.popen.poll() is None:
            self._find_children()
        for process in self.family:
            with suppress(psutil.Error):
                process.kill()
        self.popen.wait()

    def ending(self) -> str:
        """How it ended, if not well."""
        if (code := self.popen.wait()) < 0:
            return f"was ended by signal {-code} ({signal.strsignal(-code)})"
        return f"ended with exit code {code}" if code else ""

    def _find_children(self) -> None:
        with suppress(psutil.Error):
            for child in next(iter(self.family)).children(recursive=True):
                self.family.setdefault(child, 0.0)

    def _usage(self) -> tuple[float, int]:
        """The processor's seconds so far, and the bytes of memory now."""
        memory = 0
        for process in self.family:
            with suppress(psutil.Error), process.oneshot():
                times = process.cpu_times()
                self.family[process] = times.user + times.system
                memory += process.memory_info().rss
        return sum(self.family.values()), memory


class ProcessRunner(Runner):
    is_cancelled = False
    """Another thread may set this. Every run then ends at once, as if out of time."""

    def start(self) -> Outcome | None:
        """Get ready to run. If the solver cannot be loaded, give the reason."""
        return None

    def close(self) -> None:
        """End any process that is left."""


class ProgramRunner(ProcessRunner):
    """Starts a program for each case, so many at a time."""

    is_program = True

    def __init__(self, command: Sequence[str], workers: int) -> None:
        self.command, self.workers = command, workers

    def start(self) -> None:
        if not shutil.which(program := self.command[0]):
            hint = f": for a program in this folder, write ./{program}"
            is_here = Path(program).is_file() and Path(program).name == program
            raise NoSolverError(f"is not a program that can be run{hint * is_here}")

    def each(self, cases: Sequence[Case], seconds: float) -> Generator[Outcome, None, None]:
        pool, closed = ThreadPoolExecutor(self.workers), threading.Event()
        try:
            for future in [pool.submit(self._run, case, seconds, closed) for case in cases]:
                while not future.done():  # In short waits, which Windows too can interrupt.
                    with suppress(TimeoutError):
                        future.exception(_FAMILY_SECONDS)
                yield future.result()
        finally:
            closed.set()
            pool.shutdown(cancel_futures=True)

    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        return self._run(case, seconds, threading.Event())

    def _run(self, case: Case, seconds: float, closed: threading.Event) -> Outcome:
        with ExitStack() as stack:
            # Files, not pipes: a program that reads nothing or writes much then blocks nobody.
            stdin, stdout, stderr = (stack.enter_context(TemporaryFile()) for _ in range(3))
            stdin.write(case.text.encode())
            stdin.seek(0)
            try:
                process = _Process(self.command, stdin=stdin, stdout=stdout, stderr=stderr)
            except OSError as error:
                raise NoSolverError(f"cannot be started: {error.strerror}") from None
            stack.callback(process.end)

            def is_flooded() -> bool:
                return any(os.fstat(f.fileno()).st_size > MAX_OUTPUT for f in (stdout, stderr))

            def is_done(wait: float) -> bool:
                with suppress(subprocess.TimeoutExpired):
                    process.popen.wait(wait)
                return process.popen.returncode is not None or is_flooded()

            outcome = process.watch(
                is_done, seconds, lambda: not (closed.is_set() or self.is_cancelled)
            )
            if is_flooded():
                outcome.stopped = "output"
            if not outcome.stopped:
                outcome.error, outcome.printed = process.ending(), _both_ends(_text_of(stderr))
                outcome.answer = None if outcome.error else _text_of(stdout).split()
            return outcome


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT).decode("utf-8-sig", "replace")


def _both_ends(text: str) -> str:
    lines = text.strip().splitlines()
    if len(lines) > 2 * _STDERR_LINES:
        lines[_STDERR_LINES:-_STDERR_LINES] = ["..."]
    return "\n".join(line[:_STDERR_WIDTH].expandtabs(4) for line in lines)


class FileRunner(ProcessRunner):
    """Runs a function from a Python file. One worker makes all the calls, as a notebook would."""

    def __init__(self, file: Path, name: str = "") -> None:
        self.file, self.name = file.absolute(), name
        self.worker: _Process | None = None

    def start(self) -> Outcome | None:
        root, limit = Path(__file__).parents[3], str(_LOAD_SECONDS)
        self.worker = _Process(
            [sys.executable, "-P", "-c", _SERVE, str(root), str(self.file), self.name, limit],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # Sets then have the same order each time.
        )
        self.replies: SimpleQueue[bytes] = SimpleQueue()
        arguments = self.worker.popen.stdout, self.replies
        threading.Thread(target=_pass_on, args=arguments, daemon=True).start()
        outcome = self._reply(self.worker, 2 * _LOAD_SECONDS)
        if outcome.returned:
            raise NoSolverError(outcome.returned)
        return outcome if outcome.error or outcome.stopped else None

    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        if not self.worker and (failure := self.start()):
            self.close()
            return failure
        assert self.worker
        requests = cast(IO[bytes], self.worker.popen.stdin)
        request = json.dumps([case.rows, case.words, case.rules.upper, seconds, swapped])
        with suppress(OSError):  # If the worker has died, its reply says so.
            requests.write(request.encode() + b"\n")
            requests.flush()
        return self._reply(self.worker, seconds + _GRACE_SECONDS)

    def close(self) -> None:
        if worker := self.worker:
            self.worker = None
            worker.end()
            with suppress(OSError):
                cast(IO[bytes], worker.popen.stdin).close()

    def _reply(self, worker: _Process, seconds: float) -> Outcome:
        lines: list[bytes] = []

        def is_done(wait: float) -> bool:
            with suppress(Empty):
                lines.append(self.replies.get(timeout=wait))
            return bool(lines)

        outcome = worker.watch(is_done, seconds, lambda: not self.is_cancelled)
        if lines and lines[0].endswith(b"\n"):
            return Outcome(**json.loads(lines[0]))
        if not outcome.stopped:
            outcome.error, outcome.is_fatal = worker.ending() or "ended the process", True
        self.close()
        return outcome


def _pass_on(pipe: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    """Queue each line, and then an empty one. A queue can be waited for with a time limit."""
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(b"")
