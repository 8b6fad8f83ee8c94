"""One run of a solver on one case, and what is wrong with its answer."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

from .cases import Case
from .sandbox import Outcome, call

Solver: TypeAlias = Callable[[list[str], list[list[str]]], Any]

# What can be wrong with a trial. Of several, the first is reported.
SYMPTOMS = ("not words", "foreign", "jump", "reuse", "crash", "duplicates", "missing", "timeout")
_MAX_WORDS = 10_000  # A generator may never end.


@dataclass
class Trial:
    case: Case
    outcome: Outcome
    answer: list[str] | None
    """None if the solver gave no collection of strings."""
    changed_arguments: bool

    @property
    def missing(self) -> list[str]:
        return [] if self.answer is None else sorted(self.case.expected - set(self.answer))

    @property
    def extra(self) -> list[str]:
        """The words that should not be there, and each repeat of a word that should."""
        return sorted((Counter(self.answer) - Counter(self.case.expected)).elements())

    @cached_property
    def symptom(self) -> str | None:
        if self.outcome.timed_out:
            return "timeout"
        if self.outcome.error is not None:
            return "crash"
        if self.answer is None:
            return "not words"
        if wrong := set(self.answer) - self.case.expected:
            if not wrong <= set(self.case.words):
                return "foreign"
            return "reuse" if wrong <= self.case.walks() else "jump"
        return "duplicates" if self.extra else "missing" if self.missing else None


@dataclass
class Runner:
    """Tries one solver."""

    solver: Solver
    timeout: float

    def __call__(
        self, case: Case, *, mat: list[Any] | None = None, max_lines: int | None = None
    ) -> Trial:
        dictionary, board = list(case.words), mat or case.mat

        def solve() -> tuple[Any, list[Any] | None]:
            value = self.solver(dictionary, board)
            is_collection = isinstance(value, Iterable) and not isinstance(value, str)
            return value, list(islice(value, _MAX_WORDS)) if is_collection else None

        outcome = call(solve, self.solver, self.timeout, max_lines)
        outcome.value, items = outcome.value or (None, None)
        answer = items if all(isinstance(item, str) for item in items or ()) else None
        if answer is None and isinstance(outcome.value, Iterator):
            outcome.value = items
        return Trial(case, outcome, answer, (dictionary, board) != (list(case.words), case.mat))

    def each(self, cases: Iterable[Case]) -> list[Trial]:
        """Try the cases, up to the first on which the solver does not come to an end."""
        trials = []
        for case in cases:
            trials.append(trial := self(case))
            if trial.outcome.timed_out or isinstance(trial.outcome.error, RecursionError):
                break
        return trials
