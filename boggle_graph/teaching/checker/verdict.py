"""The check itself: try the cases, and say what held, what failed and why.

Like all that it imports, this is plain Python that starts no thread or process, so it gives the
same verdict in a notebook, from the command line and in a browser.
"""

from .case import Rules
from .cases import PRUNING, Suite, suite_for
from .diagnosis import diagnose, misuse
from .models import Mistake
from .report import SolverReport
from .reporting import failure_report, success_report
from .shrink import shrunk
from .skills import skills_shown
from .speed import climb_ladder, grows_with_paths, lag, try_heavy_cases
from .trial import SYMPTOMS, Examiner, Runner, Trial


def judge(runner: Runner, rules: Rules, seed: int = 0, timeout: float = 3.0) -> SolverReport:
    """Check the solver that `runner` runs."""
    suite, examiner = suite_for(rules, seed), Examiner(runner, timeout)
    trials, slowness = _try_cases(examiner, suite)
    failures = [trial for trial in trials if trial.symptom]
    if not failures:
        skills = skills_shown(examiner, suite, trials, (), is_slow=bool(slowness))
        if runner.is_program and not slowness:
            slowness = lag(examiner, next(trial for trial in trials if trial.case is suite.real))
        return success_report(trials, skills, slowness, runner.is_program)

    # The trials are in order of size, so this is the smallest with the plainest symptom.
    failure = min(failures, key=lambda trial: SYMPTOMS.index(trial.symptom))
    mistakes: tuple[Mistake, ...]
    if failure.symptom == "stopped":
        mistakes = (Mistake(_why_stopped(examiner, trials, failure)),)
    elif found := misuse(examiner, trials):
        failure, mistakes = found[0], (found[1],)
    else:
        failure = shrunk(examiner, failure)
        mistakes = diagnose(examiner, failure, seed)
    skills = skills_shown(examiner, suite, trials, mistakes, is_slow=bool(slowness))
    return failure_report(failure, mistakes, skills, runner.is_program)


def _try_cases(examiner: Examiner, suite: Suite) -> tuple[list[Trial], str]:
    """The trials that count, and what to say if the solver is slow."""
    trials = examiner.ask_all(suite.tiny)
    if trials[-1].is_last:
        return trials, ""
    trials += climb_ladder(examiner, suite.ladder)
    prunes = not trials[-1].is_last
    trials += examiner.ask_all(suite.small + suite.large if prunes else suite.small)
    is_mostly_wrong = 2 * sum(bool(trial.symptom) for trial in trials) > len(trials)
    if trials[-1].is_last or not prunes or is_mostly_wrong:
        return trials, ""
    heavy, slowness = try_heavy_cases(examiner, suite)
    return trials + heavy, slowness


def _why_stopped(examiner: Examiner, trials: list[Trial], failure: Trial) -> str:
    """The name for a solver that was right whenever it ended."""
    ladder = [trial for trial in trials if trial.case.skill == PRUNING]
    if failure.case.skill == PRUNING and grows_with_paths(examiner, ladder):
        return "no pruning"
    if failure.outcome.stopped != "time":
        return "out of memory" if failure.outcome.stopped == "memory" else "too much output"
    is_endless = failure.case.is_small and failure.case.skill != PRUNING
    return "endless loop" if is_endless else "out of time"
