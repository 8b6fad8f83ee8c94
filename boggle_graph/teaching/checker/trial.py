"""One run of a solver on one case, and what is wrong with its answer.

`Runner` is all that the rest of the checker knows of how a solver is run.
"""

import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ...errors import InputError
from .case import Case

# What can be wrong with a trial. Of several, the first is reported.
SYMPTOMS = ("not words", "foreign", "extra", "crash", "missing", "duplicates", "stopped")
_IDLE_SHARE, _IDLE_SECONDS = 0.01, 0.5
_TIMING_SECONDS = 0.1  # Long enough for a clock that ticks 64 times a second, as on Windows.


class NoSolverError(InputError):
    """There is nothing to run: a file has no such function, or a program cannot start."""


@dataclass
class Outcome:
    """What came of one run. It is plain data, so that it can come from another process."""

    answer: list[str] | None = None
    """None if the solver gave no collection of strings."""
    returned: str = ""
    """The type of the answer or, if there is no answer, what came in its place."""
    error: str = ""
    """What it did instead of returning, such as "raised KeyError: 'a'"."""
    stopped: str = ""
    """The limit that it reached: "time", "memory" or "output"."""
    place: str = ""
    """The line at which it raised or was stopped."""
    is_fatal: bool = False
    """Whether its error is too costly to provoke again and again."""
    seconds: float = 0
    printed: str = ""
    """Some of what a function printed, or of a program's standard error."""
    changed_arguments: bool = False

    def raised(self, name: str) -> bool:
        return self.error.startswith(f"raised {name}")


class Runner(ABC):
    """A way to run one solver."""

    is_program = False

    @abstractmethod
    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        """Run it for at most so many `seconds_spent`. With `swapped`, give it `mat` first."""

    def each(self, cases: Sequence[Case], seconds: float) -> Generator[Outcome, None, None]:
        """The outcomes in order. A runner may work ahead, until the generator is closed."""
        return (self.run(case, seconds) for case in cases)

    def plain_seconds(self, case: Case) -> float:
        """The time that a plain trie would take in the solver's place."""
        return _known_trie_seconds(case)


def trie_seconds(case: Case) -> float:
    """The time that the checker's own search takes to build its trie and find the words."""
    clock = getattr(time, "thread_time", time.process_time)  # Pyodide has only the second.
    began, runs = clock(), 0
    while (seconds := clock() - began) < _TIMING_SECONDS:
        replace(case).expected  # noqa: B018  # A copy has nothing cached.
        runs += 1
    return seconds / max(runs, 1)


_known_trie_seconds = lru_cache(maxsize=16)(trie_seconds)


def seconds_spent(cpu: float, wall: float) -> float:
    """The time charged to a solver: the processor's, which a busy machine does not stretch.

    One that all but sleeps is charged by the wall clock, or it would never be stopped.
    """
    return wall if wall > _IDLE_SECONDS and cpu < _IDLE_SHARE * wall else min(cpu, wall)


@dataclass
class Trial:
    case: Case
    outcome: Outcome

    @cached_property
    def answer(self) -> list[str] | None:
        """In lower case, since either case is accepted."""
        return None if self.outcome.answer is None else [w.lower() for w in self.outcome.answer]

    @cached_property
    def found(self) -> frozenset[str]:
        return frozenset(self.answer or ())

    @property
    def missing(self) -> list[str]:
        return [] if self.answer is None else sorted(self.case.expected - self.found)

    @property
    def extra(self) -> list[str]:
        """The words that should not be there, and each repeat of a word that should."""
        return sorted((Counter(self.answer) - Counter(self.case.expected)).elements())

    @property
    def is_last(self) -> bool:
        """Whether more cases would only cost time."""
        return bool(self.outcome.stopped) or self.outcome.is_fatal

    @cached_property
    def symptom(self) -> str | None:
        if self.outcome.stopped:
            return "stopped"
        if self.outcome.error:
            return "crash"
        if self.answer is None:
            return "not words"
        if wrong := self.found - self.case.expected:
            return "extra" if wrong <= set(self.case.words) else "foreign"
        return "missing" if self.missing else "duplicates" if self.extra else None


@dataclass
class Examiner:
    """Puts cases to one solver, and keeps every trial as evidence."""

    runner: Runner
    timeout: float
    trials: list[Trial] = field(default_factory=list)

    def ask(self, case: Case, seconds: float | None = None) -> Trial:
        self.trials.append(Trial(case, self.runner.run(case, seconds or self.timeout)))
        return self.trials[-1]

    def ask_all(self, cases: Sequence[Case]) -> list[Trial]:
        """Try the cases, up to the first on which the solver does not come to a proper end."""
        first = len(self.trials)
        with closing(self.runner.each(cases, self.timeout)) as outcomes:
            for case, outcome in zip(cases, outcomes, strict=True):
                self.trials.append(Trial(case, outcome))
                if self.trials[-1].is_last:
                    break
        return self.trials[first:]
