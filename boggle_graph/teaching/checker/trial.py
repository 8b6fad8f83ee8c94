"""One run of a solver on one case, and what is wrong with its answer.

The rest of the checker runs a solver only through the `Runner` interface.
"""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median

from ...errors import InputError
from .case import Case
from .suite import Suite

# What can be wrong with a trial. "extra" means a word of the dictionary that should not be in the
# answer. If several trials fail, the symptom that is listed first is reported.
SYMPTOMS = (
    "not words",
    "not in the dictionary",
    "extra",
    "crash",
    "missing",
    "duplicates",
    "stopped",
)
_IDLE_SHARE = 0.01
_IDLE_SECONDS = 0.5
_TIMING_SECONDS = 0.1  # Long enough for a clock that ticks 64 times a second, as on Windows.
# A slow solver may take this many times as long as its longest earlier run.
_MAX_GROWTH = 30
# Even a slow solver gets at most this many times the timeout for one run.
_MAX_TIMEOUTS = 20


class NoSolverError(InputError):
    """There is nothing to run: a file has no such function, or a program cannot start."""


@dataclass
class Outcome:
    """What happened in one run. It is plain data, so that it can come from another process."""

    answer: list[str] | None = None
    """None if the solver did not give a collection of strings."""
    returned: str = ""
    """What a function returned in place of an answer."""
    error: str = ""
    """What the solver did instead of returning, such as "raised KeyError: 'a'"."""
    stopped: str = ""
    """The limit that the solver reached: "out of time", "out of memory" or "too much output"."""
    place: str = ""
    """The line at which the solver raised an error or was stopped."""
    is_fatal: bool = False
    """Whether the error costs so much time that the solver should get no more cases."""
    is_program: bool = False
    seconds: float = 0
    printed: str = ""
    """Some of what a function printed, or of a program's standard error."""
    remarks: list[str] = field(default_factory=list)
    """Sentences about what the solver did that is unusual, but not wrong."""

    @property
    def ending(self) -> str:
        """A sentence that says how and where the run failed, or "" if it ended normally."""
        if not self.error and not self.stopped:
            return ""
        event = self.error or f"was stopped after {self.seconds:.1f} s"
        if self.place:  # The place ends with a line of code, so no full stop follows it.
            return f"It {event}{',' * bool(self.error)} at {self.place}"
        return f"It {event.rstrip('.')}."


class Runner:
    """A way to run one solver."""

    def run(self, case: Case, seconds: float) -> Outcome:
        """Run the solver, and stop it after `seconds`."""
        raise NotImplementedError

    def each(self, cases: list[Case], limit: Callable[[], float]) -> Generator[Outcome, None, None]:
        """Yield the outcome of each case, with a time limit of `limit()` seconds for each.

        A subclass may start later cases early, until the generator is closed.
        """
        return (self.run(case, limit()) for case in cases)

    def plain_seconds(self, case: Case) -> float:
        """The time that the checker's own search takes to build its trie and find the words."""
        clock = getattr(time, "thread_time", time.process_time)  # Pyodide has no thread_time.
        began, runs = clock(), 0
        while (seconds := clock() - began) < _TIMING_SECONDS:
            replace(case).expected  # noqa: B018  # A copy has nothing cached.
            runs += 1
        return seconds / max(runs, 1)


def seconds_spent(cpu: float, wall: float) -> float:
    """The time that counts against a solver's limit.

    Normally this is CPU time, so that a busy machine does not make the solver look slow.

    A solver that only waits uses almost no CPU time, and would never be stopped. For such a solver,
    the wall-clock time is used.
    """
    return wall if wall > _IDLE_SECONDS and cpu < _IDLE_SHARE * wall else min(cpu, wall)


@dataclass
class Trial:
    """A case, and the outcome of running the solver on it."""

    case: Case
    outcome: Outcome

    @property
    def answer(self) -> list[str]:
        """The words given, if any. Either letter case is accepted, so it is corrected here."""
        return self.case.rules.as_given(self.outcome.answer or ())

    @cached_property
    def found(self) -> set[str]:
        return set(self.answer)

    @property
    def missing(self) -> list[str]:
        return [] if self.outcome.answer is None else sorted(self.case.expected - self.found)

    @property
    def extra(self) -> list[str]:
        """The words that should not be there, and each repeat of a word that should."""
        return sorted((Counter(self.answer) - Counter(self.case.expected)).elements())

    @property
    def is_last(self) -> bool:
        """Whether the run ended so badly that trying more cases would only waste time."""
        return bool(self.outcome.stopped) or self.outcome.is_fatal

    @cached_property
    def symptom(self) -> str | None:
        """One of `SYMPTOMS`, or None if the answer is right."""
        if self.outcome.stopped:
            return "stopped"
        if self.outcome.error:
            return "crash"
        if self.outcome.answer is None:
            return "not words"
        if wrong := self.found - self.case.expected:
            return "extra" if wrong <= set(self.case.words) else "not in the dictionary"
        return "missing" if self.missing else "duplicates" if self.extra else None


class Examiner:
    """Gives cases to one solver, and keeps every trial as evidence."""

    def __init__(self, runner: Runner, suite: Suite, timeout: float) -> None:
        self.runner, self.suite, self.timeout = runner, suite, timeout
        self.trials: list[Trial] = []

    @property
    def start_up(self) -> float:
        """The usual time for one of the first, tiny cases. It is mostly a program's start-up."""
        return median([trial.outcome.seconds for trial in self.trials[:9]] or [0])

    @property
    def longest(self) -> float:
        """The most seconds that the solver has needed for a case that it finished."""
        return max((t.outcome.seconds for t in self.trials if not t.is_last), default=0)

    def limit(self) -> float:
        """The seconds that the solver gets for its next case.

        The cases come in order of size, so a slow solver's time grows from one case to the next.
        The limit grows with that time, and can exceed the timeout. A solver with an endless loop is
        quick until it hangs, so its limit stays at the timeout.
        """
        earned = _MAX_GROWTH * (self.longest - self.start_up)
        return max(self.timeout, min(earned, _MAX_TIMEOUTS * self.timeout))

    def ask(self, case: Case, seconds: float = 0) -> Trial:
        """Try one case, for `seconds` or else up to the current limit."""
        self.trials.append(Trial(case, self.runner.run(case, seconds or self.limit())))
        return self.trials[-1]

    def ask_all(self, cases: list[Case], seconds: float = 0) -> list[Trial]:
        """Try the cases in order, and stop after the first trial for which `is_last` is true."""
        first = len(self.trials)
        with closing(self.runner.each(cases, lambda: seconds or self.limit())) as outcomes:
            for trial in map(Trial, cases, outcomes):
                self.trials.append(trial)
                if trial.is_last:
                    break
        return self.trials[first:]

    def is_right_on(self, cases: Iterable[Case]) -> bool:
        """Whether the solver is right on all these cases. The trials are not kept as evidence."""
        return not any(Trial(case, self.runner.run(case, self.timeout)).symptom for case in cases)
