"""A student's process and its children: starting them, limiting them and ending them."""

import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any

import psutil

from ...runtime.clock import Clock
from .trial import NoSolverError, Outcome, seconds_spent

MAX_OUTPUT = 16 << 20  # In bytes.
_POLL_SECONDS = 0.03
# Looking for a process's children is slow, so it is done only once in this many polls.
_FAMILY_POLLS = 8
# This shell waits for its input to close, and then kills its own process group.
_WATCHDOG = "/bin/sh", "-c", "read line; kill -s KILL 0"


Account = dict[str, Any]
"""The options that make `subprocess.Popen` run a command as another user. It may be empty."""


def account_of(user: str) -> Account:
    """The options that give a process this user's rights, and none of the checker's."""
    if os.name != "posix" or os.geteuid():
        raise ValueError("only root can run the solvers as another user")
    import pwd  # Windows has no such module.

    try:
        return dict(user=user, group=pwd.getpwnam(user).pw_gid, extra_groups=[])
    except KeyError:
        raise ValueError(f"there is no user {user!r}") from None


class Process(ExitStack):
    """A running command. Closing this, or leaving its `with` block, ends it and its children.

    It runs in `folder`, and under `account`. The `options` go to `subprocess.Popen`.
    """

    def __init__(
        self, command: Sequence[str], folder: Path, account: Account, **options: Any
    ) -> None:
        super().__init__()
        if os.name == "posix":
            # The command joins the watchdog's process group. Only the checker holds the watchdog's
            # input open. So when the checker ends, even by SIGKILL, that input closes and the
            # watchdog kills the group.
            watchdog = subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0)
            options["process_group"] = self.enter_context(watchdog).pid
        try:
            if account:
                shutil.chown(folder, account["user"])
            self.popen = subprocess.Popen(command, cwd=folder, **account, **options)
        except OSError as error:
            self.close()
            raise NoSolverError(f"cannot be started: {error.strerror}") from None
        self.family = {psutil.Process(self.popen.pid): 0.0}
        """The CPU time that each process had used when it was last seen."""
        self.callback(self._kill_family)

    def watch(
        self,
        wait: Callable[[], object],
        seconds: float,
        max_memory: int,
        clock: Clock,
        outputs: Sequence[IO[bytes]] = (),
    ) -> Outcome:
        """Enforce the limits until `wait`, which is called in another thread, has returned.

        `outputs` are the files to which the process writes. Stopping `clock` cancels the watch.
        """
        began = now = time.monotonic()
        cpu_began, _ = self._usage()
        waiter = threading.Thread(target=wait, daemon=True)
        waiter.start()
        for poll in count(1):
            waiter.join(_POLL_SECONDS)
            is_done = not waiter.is_alive()
            clock.check()
            if poll % _FAMILY_POLLS == 0:
                self._find_children()
            cpu, memory = self._usage()
            last_poll, now = now, time.monotonic()
            if is_done:
                # A process that has ended cannot be measured. Assume that it was busy to the end.
                cpu += now - last_poll
            outcome = Outcome(seconds=seconds_spent(cpu - cpu_began, now - began))
            if any(os.fstat(file.fileno()).st_size > MAX_OUTPUT for file in outputs):
                outcome.stopped = "too much output"
            elif memory > max_memory:
                outcome.stopped = "out of memory"
            elif outcome.seconds > seconds and not is_done:
                outcome.stopped = "out of time"
            if outcome.stopped or is_done:
                break
        return outcome

    def ending(self) -> str:
        """How the process ended, or "" if its exit code was 0."""
        if (code := self.popen.wait()) < 0:
            return f"was ended by signal {-code} ({signal.strsignal(-code)})"
        return f"ended with exit code {code}" if code else ""

    def _kill_family(self) -> None:
        """Kill the process and its children, one by one.

        The watchdog is not enough, because a child may leave the process group, and there is no
        watchdog on Windows.
        """
        if self.popen.poll() is None:
            self._find_children()
        for process in self.family:
            with suppress(psutil.Error):
                process.kill()
        self.popen.wait()

    def _find_children(self) -> None:
        with suppress(psutil.Error):
            for child in next(iter(self.family)).children(recursive=True):
                self.family.setdefault(child, 0.0)

    def _usage(self) -> tuple[float, int]:
        """The total CPU time and the current memory, in bytes, of the process and its children."""
        memory = 0
        for process in self.family:
            with suppress(psutil.Error):
                self.family[process] = sum(process.cpu_times()[:2])  # User and system time.
                memory += process.memory_info().rss
        return sum(self.family.values()), memory
