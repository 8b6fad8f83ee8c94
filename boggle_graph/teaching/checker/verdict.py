"""The check itself: run the cases, and report which skills passed, which failed and why.

This module and all that it imports are plain Python, and start no thread or process. So the
verdict is the same in a notebook, on the command line and in a browser.
"""

from .case import SMALL, Rules
from .diagnosis import diagnose, misuse
from .mistakes import PRUNING, Mistake
from .report import SolverReport
from .reporting import failure_report, success_report
from .shrink import shrunk
from .skills import skills_shown
from .speed import climb_ladder, grows_with_paths, try_heavy_cases
from .suite import Suite, suite_for
from .trial import SYMPTOMS, Examiner, Runner, Trial


def judge(runner: Runner, rules: Rules, seed: int = 0, timeout: float = 3.0) -> SolverReport:
    """Check the solver that `runner` runs."""
    suite, examiner = suite_for(rules, seed), Examiner(runner, timeout)
    trials, slowness = _try_cases(examiner, suite)
    failures = [trial for trial in trials if trial.symptom]
    if not failures:
        return success_report(trials, suite.skills, slowness, runner.is_program)

    # The trials are in order of size, so this picks the smallest failure among those whose symptom
    # comes first in `SYMPTOMS`.
    failure = min(failures, key=lambda trial: SYMPTOMS.index(trial.symptom))
    if failure.symptom == "stopped":
        mistakes = [_why_stopped(examiner, trials, failure)]
    elif found := misuse(examiner, suite, trials):
        failure, mistakes = found[0], [found[1]]
    else:
        failure = shrunk(examiner, failure)
        mistakes = diagnose(examiner, suite, failure)
    skills = skills_shown(examiner, suite, trials, mistakes, is_slow=bool(slowness))
    return failure_report(failure, mistakes, skills, runner.is_program)


def _try_cases(examiner: Examiner, suite: Suite) -> tuple[list[Trial], str]:
    """The trials that count for the verdict, and a remark if the solver is slow."""
    trials = examiner.ask_all(suite.tiny)
    if trials[-1].is_last:
        return trials, ""
    trials += climb_ladder(examiner, suite.ladder)
    # The solver may not be pruning, so give it no board larger than 3x3.
    if trials[-1].is_last:
        return trials + examiner.ask_all(suite.small), ""
    trials += examiner.ask_all(suite.light[len(suite.tiny) :])
    if trials[-1].is_last or 2 * sum(bool(trial.symptom) for trial in trials) > len(trials):
        return trials, ""
    heavy, slowness = try_heavy_cases(examiner, suite)
    return trials + heavy, slowness


def _why_stopped(examiner: Examiner, trials: list[Trial], failure: Trial) -> Mistake:
    """The mistake of a solver that was right whenever it finished."""
    case, limit = failure.case, failure.outcome.stopped
    if case.skill == PRUNING and grows_with_paths(
        examiner, [trial for trial in trials if trial.case.skill == PRUNING]
    ):
        return Mistake("no pruning")
    if limit != "time":
        return Mistake("out of memory" if limit == "memory" else "too much output")
    if case.is_small and case.area <= SMALL and case.skill != PRUNING:
        return Mistake("endless loop")
    if not examiner.longest:
        return Mistake("out of time", "It finished no board at all.")
    return Mistake("out of time", f"No board that it finished took over {examiner.longest:.2f} s.")
