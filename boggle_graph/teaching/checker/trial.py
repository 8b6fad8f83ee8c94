"""One run of a solver on one case, and what is wrong with its answer.

The rest of the checker runs a solver only through the `Runner` interface.
"""

import time
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from statistics import median

from ...errors import InputError
from .case import Case

# What can be wrong with a trial. "extra" means a word of the dictionary that should not be in the
# answer, and "foreign" means a word that is not in the dictionary. If several trials fail, the
# symptom that is listed first is reported.
SYMPTOMS = "not words", "foreign", "extra", "crash", "missing", "duplicates", "stopped"
_IDLE_SHARE = 0.01
_IDLE_SECONDS = 0.5
_TIMING_SECONDS = 0.1  # Long enough for a clock that ticks 64 times a second, as on Windows.
# A slow solver may take this many times as long as its longest earlier run.
_MAX_GROWTH = 30
# That extra time is limited to this many times the timeout.
_MAX_TIMEOUTS = 20


class NoSolverError(InputError):
    """There is nothing to run: a file has no such function, or a program cannot start."""


@dataclass
class Outcome:
    """What happened in one run. It is plain data, so that it can come from another process."""

    answer: list[str] | None = None
    """None if the solver did not give a collection of strings."""
    returned: str = ""
    """The type of the answer or, if there is no answer, what was returned instead."""
    error: str = ""
    """What the solver did instead of returning, such as "raised KeyError: 'a'"."""
    stopped: str = ""
    """The limit that the solver reached: "time", "memory" or "output"."""
    place: str = ""
    """The line at which the solver raised an error or was stopped."""
    is_fatal: bool = False
    """Whether the error costs so much time that the solver should get no more cases."""
    seconds: float = 0
    printed: str = ""
    """Some of what a function printed, or of a program's standard error."""
    changed_arguments: bool = False


class Runner:
    """A way to run one solver."""

    is_program = False

    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        """Run the solver, and stop it after `seconds`. With `swapped`, give it `mat` first."""
        raise NotImplementedError

    def each(
        self, cases: Sequence[Case], limit: Callable[[], float]
    ) -> Generator[Outcome, None, None]:
        """Yield the outcome of each case, with a time limit of `limit()` seconds for each.

        A subclass may start later cases early, until the generator is closed.
        """
        return (self.run(case, limit()) for case in cases)

    def plain_seconds(self, case: Case) -> float:
        """The time that a plain trie search takes on this case, for comparison with the solver."""
        return _cached_trie_seconds(case)


def trie_seconds(case: Case) -> float:
    """The time that the checker's own search takes to build its trie and find the words."""
    clock = getattr(time, "thread_time", time.process_time)  # Pyodide has no thread_time.
    began, runs = clock(), 0
    while (seconds := clock() - began) < _TIMING_SECONDS:
        replace(case).expected  # noqa: B018  # A copy has nothing cached.
        runs += 1
    return seconds / max(runs, 1)


_cached_trie_seconds = lru_cache(maxsize=16)(trie_seconds)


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

    @cached_property
    def answer(self) -> list[str]:
        """The words given, if any. They are put in lower case, since capitals are accepted."""
        return [word.lower() for word in self.outcome.answer or ()]

    @cached_property
    def found(self) -> frozenset[str]:
        return frozenset(self.answer)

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
            return "extra" if wrong <= set(self.case.words) else "foreign"
        return "missing" if self.missing else "duplicates" if self.extra else None


class Examiner:
    """Gives cases to one solver, and keeps every trial as evidence."""

    def __init__(self, runner: Runner, timeout: float) -> None:
        self.runner, self.timeout = runner, timeout
        self.trials: list[Trial] = []
        self.longest = 0.0
        """The most seconds that the solver has needed for a case that it finished."""

    @property
    def start_up(self) -> float:
        """The usual time for one of the first, tiny cases. It is mostly a program's start-up."""
        return median([trial.outcome.seconds for trial in self.trials[:9]] or [0])

    @property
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
        return self._keep(case, self.runner.run(case, seconds or self.limit))

    def ask_all(self, cases: Sequence[Case]) -> list[Trial]:
        """Try the cases in order, and stop after the first trial for which `is_last` is true."""
        first = len(self.trials)
        with closing(self.runner.each(cases, lambda: self.limit)) as outcomes:
            for case, outcome in zip(cases, outcomes, strict=True):
                if self._keep(case, outcome).is_last:
                    break
        return self.trials[first:]

    def _keep(self, case: Case, outcome: Outcome) -> Trial:
        self.trials.append(trial := Trial(case, outcome))
        if not trial.is_last:
            self.longest = max(self.longest, outcome.seconds)
        return trial
