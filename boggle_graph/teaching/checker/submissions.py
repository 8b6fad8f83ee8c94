"""Checking a Python file or a program, in processes and a temporary folder of its own."""

import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from ...runtime.clock import Clock
from ...runtime.parallel import parallel_map
from .case import Case, Rules
from .imports import PACKAGE, REFUSAL
from .mistakes import NO_REUSE
from .processes import Account, Process
from .report import SolverReport
from .reporting import unloaded_report
from .suite import suite_for
from .trial import NoSolverError, Outcome, Runner
from .verdict import judge

# These limits are in bytes. A Python file's limit leaves room for the checker on Gradescope's 768
# MB machine. A program gets more, because Java delays garbage collection when the machine has spare
# memory.
MAX_FILE_MEMORY = 500 << 20
MAX_PROGRAM_MEMORY = 1 << 30
MAX_OUTPUT = 16 << 20
_MAX_COPIED = 1 << 20
_LOAD_SECONDS = 10
# A worker stops a call itself when the time is up, and can then report the line that was running.
# The worker is killed only if it has not replied after this many more seconds.
_GRACE_SECONDS = 2
# This many lines are shown from both the start and the end of standard error, because Java prints
# the error's name first and Python prints it last.
_STDERR_LINES = 4
_STDERR_WIDTH = 200
_START_WORKER = (
    f"import sys; sys.path.append(sys.argv[1]); from {__package__}.worker import serve; serve()"
)


class Submission(Runner):
    """A solver that runs outside the checker's process."""

    def check(self, rules: Rules, seed: int, timeout: float, clock: Clock) -> SolverReport:
        """Judge the solver, and leave no process or file behind. Stopping `clock` cancels it."""
        with ExitStack() as self.cleanup:
            folder = self.cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            self.folder, self.rules, self.clock = Path(folder), rules, clock
            if failure := self.start():
                return unloaded_report(failure, rules)
            return judge(self, rules, seed, timeout)

    def start(self) -> Outcome | None:
        """Get ready to run. If the solver cannot be loaded, return how it failed."""
        raise NotImplementedError


@dataclass
class Program(Submission):
    """A command that is started once for each case, on up to `workers` cases at a time."""

    command: Sequence[str]
    workers: int | None
    account: Account
    is_program = True

    def start(self) -> None:
        if not shutil.which(name := self.command[0]):
            is_here = Path(name).is_file() and Path(name).name == name
            hint = f"for a program in this folder, write ./{name}" if is_here else ""
            raise NoSolverError("is not a program that can be run", hint=hint)
        # If the program is written in Python, it imports this file instead of the real package, and
        # gets an ImportError.
        (self.folder / f"{PACKAGE}.py").write_text(f"raise ImportError('{REFUSAL} {PACKAGE}')")
        self.folder.chmod(0o711)  # Another user must be able to reach what is inside.

    def each(
        self, cases: Sequence[Case], limit: Callable[[], float]
    ) -> Generator[Outcome, None, None]:
        def work(case: Case, clock: Clock) -> Outcome:
            return self._run(case, limit(), clock)

        return parallel_map(work, cases, self.clock, workers=self.workers)

    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        return self._run(case, seconds, self.clock)

    def _run(self, case: Case, seconds: float, clock: Clock) -> Outcome:
        # The program runs in another folder, so paths such as ../solver are made absolute.
        command = [str(Path.cwd() / p) if p.startswith(("./", "../")) else p for p in self.command]
        path = os.pathsep.join(filter(None, [str(self.folder), os.getenv("PYTHONPATH")]))
        # With files in place of pipes, a program that reads nothing or prints a lot cannot block.
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(case.text.encode())
            stdin.seek(0)

            def is_flooded() -> bool:
                return any(os.fstat(f.fileno()).st_size > MAX_OUTPUT for f in (stdout, stderr))

            def is_done(wait: float) -> bool:
                with suppress(subprocess.TimeoutExpired):
                    process.popen.wait(wait)
                    return True
                return is_flooded()

            with Process(
                command,
                self._mirror(),
                self.account,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=os.environ | {"PYTHONPATH": path},
            ) as process:
                outcome = process.watch(is_done, seconds, MAX_PROGRAM_MEMORY, clock)
            if is_flooded():
                outcome.stopped = "output"
            if not outcome.stopped:
                outcome.error, outcome.printed = process.ending(), _both_ends(_text_of(stderr))
                outcome.answer = None if outcome.error else _text_of(stdout).split()
            return outcome

    def _mirror(self) -> Path:
        """Make a folder for this thread that has the same contents as the current folder.

        The program runs there, so that a command such as `java Solver` still finds its class. Small
        files are copied, and everything else is linked. So a program that writes a temporary file
        does not overwrite the teacher's file or the file of another run.
        """
        if os.name == "nt":  # On Windows, most users may not make links.
            return Path()
        mirror = self.folder / str(threading.get_ident())
        if not mirror.exists():
            mirror.mkdir(0o700)
            for entry in Path.cwd().iterdir():
                with suppress(OSError):  # The entry may be unreadable, or have just been deleted.
                    # Never copy a file if the program runs as another user. The copy could reveal a
                    # file that this user is not allowed to read.
                    if entry.is_file() and entry.stat().st_size < _MAX_COPIED and not self.account:
                        shutil.copy2(entry, mirror)
                    else:
                        (mirror / entry.name).symlink_to(entry)
        return mirror


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode("utf-8-sig", "replace")


def _both_ends(text: str) -> str:
    lines = text.strip().splitlines()
    if len(lines) > 2 * _STDERR_LINES:
        lines[_STDERR_LINES:-_STDERR_LINES] = ["..."]
    return "\n".join(line[:_STDERR_WIDTH].expandtabs(4) for line in lines)


@dataclass
class PythonFile(Submission):
    """A function in a file. One `worker` process makes all the calls, as a notebook would."""

    file: Path
    name: str
    classmates: list[Path]
    """The other files that are being graded, whose solvers this one may not import."""
    account: Account

    def start(self) -> Outcome | None:
        self.worker = Process(
            [sys.executable, "-P", "-c", _START_WORKER, str(Path(__file__).parents[3])],
            self.folder,
            self.account,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # Sets then have the same order each time.
        )
        self.cleanup.push(self.worker)
        self.requests: SimpleQueue[Any] = SimpleQueue()
        self.replies: SimpleQueue[bytes] = SimpleQueue()
        self.worker.callback(self.requests.put, None)
        arguments = self.worker.popen, self.requests, self.replies
        threading.Thread(target=_exchange, args=arguments, daemon=True).start()

        others = [os.path.realpath(file) for file in self.classmates]
        probe = next(case for case in suite_for(self.rules, 0).light if case.skill == NO_REUSE)
        request = [str(self.file.absolute()), self.name, others, _packed(probe)]
        outcome = self._ask(request, _LOAD_SECONDS)
        if outcome.returned:
            raise NoSolverError(outcome.returned)
        return outcome if outcome.error or outcome.stopped else None

    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        # The last case may have ended the worker.
        if self.worker.popen.returncode is not None and (failure := self.start()):
            self.worker.close()
            return failure
        return self._ask([_packed(case), swapped], seconds)

    def _ask(self, request: list[Any], seconds: float) -> Outcome:
        """Send the worker a request with its time limit, and wait for the reply."""
        self.requests.put([*request, seconds])
        reply = b""

        def is_done(wait: float) -> bool:
            nonlocal reply
            with suppress(Empty):
                reply = self.replies.get(timeout=wait)
                return True
            return False

        outcome = self.worker.watch(is_done, seconds + _GRACE_SECONDS, MAX_FILE_MEMORY, self.clock)
        if reply.endswith(b"\n"):
            return Outcome(**json.loads(reply))
        # The reply has no line break, so it was cut off at `MAX_OUTPUT` bytes.
        if reply:
            outcome.stopped = "output"
        if not outcome.stopped:
            outcome.error, outcome.is_fatal = self.worker.ending() or "ended the process", True
        self.worker.close()
        return outcome


def _packed(case: Case) -> object:
    """What a worker needs to know of a case, in a form that JSON can hold."""
    return case.rows, case.words, case.rules.upper


def _exchange(worker: Any, requests: SimpleQueue[Any], replies: SimpleQueue[bytes]) -> None:
    """Send each request to the worker, and put each reply in a queue.

    The checker can wait for a queue with a timeout, which it cannot do when it reads a pipe.
    """
    with suppress(OSError), worker.stdin, worker.stdout:
        while request := requests.get():
            worker.stdin.write(json.dumps(request).encode() + b"\n")
            worker.stdin.flush()
            replies.put(worker.stdout.readline(MAX_OUTPUT))
    replies.put(b"")
