"""The check itself: try the cases, and say what held, what failed and why.

Like all that it imports, this is plain Python that starts no thread or process, so it gives the
same verdict in a notebook, from the command line and in a browser.
"""

from .case import Case, Rules
from .cases import MIXED, ONCE, PRUNING, SPEED, Plan, plan_for
from .diagnosis import diagnose, misuse
from .models import Mistake
from .report import SolverReport
from .reporting import Skills, failure_report, success_report
from .shrink import shrunk
from .speed import climb_ladder, grows_with_paths, lag, try_heavy_cases
from .trial import SYMPTOMS, Examiner, Runner, Trial

_FAIR_SHARE = 0.2


def judge(runner: Runner, rules: Rules, seed: int = 0, timeout: float = 3.0) -> SolverReport:
    """Check the solver that `runner` runs."""
    plan, examiner = plan_for(rules, seed), Examiner(runner, timeout)
    trials, slowness = _try_cases(examiner, plan)
    skills = _skills(plan, trials, is_slow=bool(slowness))
    failures = [trial for trial in trials if trial.symptom]
    if not failures:
        if runner.is_program and not slowness:
            slowness = lag(examiner, next(trial for trial in trials if trial.case is plan.real))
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
    return failure_report(failure, mistakes, skills, runner.is_program)


def _try_cases(examiner: Examiner, plan: Plan) -> tuple[list[Trial], str]:
    """The trials that count, and what to say if the solver is slow."""
    trials = examiner.ask_all(plan.tiny)
    if trials[-1].is_last:
        return trials, ""
    trials += climb_ladder(examiner, plan.ladder)
    prunes = not trials[-1].is_last
    trials += examiner.ask_all(plan.small + plan.large if prunes else plan.small)
    is_mostly_wrong = 2 * sum(bool(trial.symptom) for trial in trials) > len(trials)
    if trials[-1].is_last or not prunes or is_mostly_wrong:
        return trials, ""
    heavy, slowness = try_heavy_cases(examiner, plan)
    return trials + heavy, slowness


def _skills(plan: Plan, trials: list[Trial], is_slow: bool) -> Skills:
    """Whether each skill held, or None if the trials do not show."""
    skills: Skills = dict.fromkeys(plan.skills, True)
    by_case = {trial.case: trial for trial in trials}
    for case in plan.tiny + plan.small + plan.large:
        if case not in by_case:
            skills[case.skill] = None
    for trial in trials:
        # A wrong answer on the ladder says nothing about pruning.
        is_mixed = trial.case.skill == PRUNING and not trial.outcome.stopped
        if trial.symptom not in (None, "duplicates"):
            skills[MIXED if is_mixed else trial.case.skill] = False
        if len(trial.found) < len(trial.answer or ()):
            skills[ONCE] = False

    def has_searched(case: Case) -> bool | None:
        """To be quick by taking next to no word, or any word, shows neither pruning nor speed."""
        found = by_case[case].found if case in by_case else frozenset()
        right, absent = len(found & case.expected), len(case.words) - len(case.expected)
        takes_some = right > _FAIR_SHARE * len(case.expected)
        return (takes_some and len(found) - right <= _FAIR_SHARE * absent) or None

    skills[PRUNING] = skills[PRUNING] and has_searched(plan.ladder[-1])
    skills[SPEED] = not is_slow and has_searched(plan.real)
    return skills


def _why_stopped(examiner: Examiner, trials: list[Trial], failure: Trial) -> str:
    """The name for a solver that was right whenever it ended."""
    ladder = [trial for trial in trials if trial.case.skill == PRUNING]
    if failure.case.skill == PRUNING and grows_with_paths(examiner, ladder):
        return "no pruning"
    if failure.outcome.stopped != "time":
        return "out of memory" if failure.outcome.stopped == "memory" else "too much output"
    is_endless = failure.case.is_small and failure.case.skill != PRUNING
    return "endless loop" if is_endless else "out of time"
