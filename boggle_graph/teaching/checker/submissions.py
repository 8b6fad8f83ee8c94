"""Checking a Python file or a program, in processes and a temporary folder of its own."""

import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from ...runtime.clock import Clock
from ...runtime.parallel import parallel_map
from . import imports
from .case import Case, Rules
from .functions import LOAD_SECONDS
from .mistakes import NO_REUSE
from .processes import MAX_OUTPUT, Account, Process
from .report import SolverReport, unloaded_report
from .suite import suite_for
from .trial import NoSolverError, Outcome, Runner
from .verdict import judge

# These limits are in bytes. A Python file's limit leaves room for the checker on Gradescope's 768
# MB machine. A program gets more, because Java delays garbage collection when the machine has spare
# memory.
MAX_FILE_MEMORY = 500 << 20
MAX_PROGRAM_MEMORY = 1 << 30
_MAX_COPIED = 1 << 20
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


@dataclass
class Submission(Runner):
    """A solver that runs outside the checker's process."""

    account: Account
    classmates: list[str]
    """The other Python files that are being graded, whose solvers this one may not import."""

    def check(self, rules: Rules, seed: int, timeout: float, clock: Clock) -> SolverReport:
        """Judge the solver, and leave no process or file behind. Stopping `clock` cancels it."""
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as self.cleanup:
            self.folder, self.rules, self.clock = Path(folder), rules, clock
            if ending := self.start().ending:
                return unloaded_report(ending, rules)
            return judge(self, rules, seed, timeout)

    def start(self) -> Outcome:
        """Get ready to run. The outcome has an `ending` if the solver could not be loaded."""
        raise NotImplementedError


@dataclass
class Program(Submission):
    """A command that is started once for each case, on up to `workers` cases at a time."""

    command: list[str]
    workers: int | None = None

    def start(self) -> Outcome:
        if not shutil.which(name := self.command[0]):
            is_here = Path(name).is_file() and Path(name).name == name
            hint = f"for a program in this folder, write ./{name}" if is_here else ""
            raise NoSolverError("is not a program that can be run", hint=hint)
        # The folder goes first on PYTHONPATH, so a program that is written in Python runs this
        # sitecustomize.py when it starts.
        ban = f"{Path(imports.__file__).read_text()}\nImportBan({self.classmates!a}).__enter__()"
        (self.folder / "sitecustomize.py").write_text(ban)
        self.folder.chmod(0o711)  # Another user must be able to reach what is inside.
        return Outcome()

    def each(self, cases: list[Case], limit: Callable[[], float]) -> Generator[Outcome, None, None]:
        return parallel_map(
            lambda case, clock: self.run(case, limit(), clock),
            cases,
            self.clock,
            workers=self.workers,
        )

    def run(self, case: Case, seconds: float, clock: Clock | None = None) -> Outcome:
        # The program runs in another folder, so paths such as ../solver are made absolute.
        command = [str(Path.cwd() / p) if p.startswith(("./", "../")) else p for p in self.command]
        path = os.pathsep.join(filter(None, [str(self.folder), os.getenv("PYTHONPATH")]))
        # With files in place of pipes, a program that reads nothing or prints a lot cannot block.
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(case.text.encode())
            stdin.seek(0)
            with Process(
                command,
                self._mirror(),
                self.account,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=os.environ | {"PYTHONPATH": path},
            ) as process:
                outcome = process.watch(
                    process.popen.wait,
                    seconds,
                    MAX_PROGRAM_MEMORY,
                    clock or self.clock,
                    [stdout, stderr],
                )
            outcome.is_program = True
            if not outcome.stopped:
                outcome.error, outcome.printed = process.ending(), _both_ends(_text_of(stderr))
                outcome.answer = None if outcome.error else _text_of(stdout).split()
            return outcome

    def _mirror(self) -> Path:
        """Make a folder for this thread that has the same contents as the current folder.

        The program runs there, so that a command such as `java Solver` still finds its class. Small
        files are copied, and everything else is linked. So a program that writes a temporary file
        does not overwrite the teacher's file or the file of another run. It can still change large
        files and the contents of subfolders.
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

    file: str
    name: str

    def start(self) -> Outcome:
        self.worker = Process(
            [sys.executable, "-P", "-c", _START_WORKER, str(Path(__file__).parents[3])],
            self.folder,
            self.account,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # Sets then have the same order each time.
        )
        # Once the worker has ended, `communicate` closes its pipes. It gets a thread of its own,
        # because it blocks if a child process has escaped and still holds a pipe open.
        closer = threading.Thread(target=self.worker.popen.communicate, daemon=True)
        self.cleanup.callback(closer.start)
        self.cleanup.push(self.worker)

        easy = suite_for(self.rules, 0).case_for(NO_REUSE)
        answer = sorted(map(str.lower, easy.expected))
        request = self.file, self.name, self.classmates, json.dumps(easy.arguments), answer
        outcome = self._ask(request, LOAD_SECONDS)
        if outcome.returned:
            raise NoSolverError(outcome.returned)
        return outcome

    def run(self, case: Case, seconds: float) -> Outcome:
        # The last case may have ended the worker.
        if self.worker.popen.returncode is not None and (loading := self.start()).ending:
            self.worker.close()
            return loading
        return self._ask(case.arguments, seconds)

    def _ask(self, request: object, seconds: float) -> Outcome:
        """Send the worker a request with its time limit, and wait for the reply."""
        pipes: Any = self.worker.popen
        reply = bytearray()

        def exchange() -> None:
            with suppress(OSError, ValueError):  # The worker has ended, or its pipes are closed.
                pipes.stdin.write(json.dumps([request, seconds]).encode() + b"\n")
                pipes.stdin.flush()
                reply.extend(pipes.stdout.readline(MAX_OUTPUT))

        outcome = self.worker.watch(exchange, seconds + _GRACE_SECONDS, MAX_FILE_MEMORY, self.clock)
        if reply.endswith(b"\n"):
            return Outcome(**json.loads(reply))
        # The reply has no line break, so it was cut off at `MAX_OUTPUT` bytes.
        if reply:
            outcome.stopped = "too much output"
        if not outcome.stopped:
            outcome.error, outcome.is_fatal = self.worker.ending() or "ended the process", True
        self.worker.close()
        return outcome
