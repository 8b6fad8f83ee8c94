"""The check itself: run the cases, and decide whether the solver is right, prunes and is fast.

Times depend on the machine and the language, so no fixed number of seconds decides the last two
questions. Pruning is tested on the *ladder*, a series of boards with more and more paths. No
machine can finish the ladder without pruning. Speed is compared with a plain trie search on the
same machine.

This module and all that it imports are plain Python, and start no thread or process. So the
verdict is the same in a notebook, on the command line and in a browser.
"""

from dataclasses import replace

from ...messages import counted
from .case import SMALL, Rules
from .diagnosis import diagnose, misuse
from .mistakes import PRUNING, Mistake
from .report import SolverReport, failure_report, success_report
from .shrink import shrunk
from .skills import skills_shown
from .suite import suite_for
from .trial import SYMPTOMS, Examiner, Runner, Trial

_LADDER_SECONDS = 2
_START_UPS = 5  # Each limit also allows for this many times the solver's start-up time.
# A solver is slow if it takes this many times as long as the trie. Looking for one word at a time
# takes about 10 times as long, and scanning the dictionary at each step about 1,000 times.
_SLOW_FACTOR = 25
# A solver may run for this many times the time at which it counts as slow, so that a slow solver's
# answer can still be checked.
_PATIENCE = 1.5
_FAIR_SHARE = 1 / 12


def judge(runner: Runner, rules: Rules, seed: int = 0, timeout: float = 3.0) -> SolverReport:
    """Check the solver that `runner` runs."""
    examiner = Examiner(runner, suite_for(rules, seed), timeout)
    slowness = try_heavy_cases(examiner) if _try_light_cases(examiner) else ""
    # Only these trials count for the verdict. Later ones serve to explain it.
    trials = examiner.trials.copy()
    failures = [trial for trial in trials if trial.symptom]
    if not failures:
        return success_report(trials, examiner.suite.skills, slowness)

    # The trials are in order of size, so this picks the smallest failure among those whose symptom
    # comes first in `SYMPTOMS`.
    failure = min(failures, key=lambda trial: SYMPTOMS.index(trial.symptom))
    if failure.outcome.stopped:
        mistakes = [_why_stopped(examiner, failure)]
    elif found := misuse(examiner, failures):
        failure, *mistakes = found
    else:
        failure = shrunk(examiner, failure)
        mistakes = diagnose(examiner, failure)
    return failure_report(failure, mistakes, skills_shown(examiner, trials, mistakes, slowness))


def _try_light_cases(examiner: Examiner) -> bool:
    """Run all but the heavy cases. Return whether it is worth going on to the heavy ones."""
    suite, trials = examiner.suite, examiner.trials
    if examiner.ask_all(suite.tiny)[-1].is_last:
        return False
    seconds = min(examiner.timeout, _LADDER_SECONDS + _START_UPS * examiner.start_up)
    if examiner.ask_all(suite.ladder, seconds)[-1].is_last:
        # The solver may not be pruning, so give it no board larger than 3x3.
        examiner.ask_all(suite.small)
        return False
    examiner.ask_all(suite.light[len(suite.tiny) :])
    return not trials[-1].is_last and 2 * sum(not trial.symptom for trial in trials) >= len(trials)


def try_heavy_cases(examiner: Examiner) -> str:
    """Run the heavy cases. Return a remark if the solver is slow, and otherwise ""."""
    allowance = _SLOW_FACTOR * examiner.runner.plain_seconds(examiner.suite.real)
    limit = _PATIENCE * allowance + _START_UPS * examiner.start_up
    for case in examiner.suite.heavy:
        # A case with one word cannot be split into smaller cases. So it gets the examiner's limit
        # if that is longer.
        trial = examiner.ask(case, limit if case.words[1:] else max(limit, examiner.limit()))
        if trial.outcome.stopped:
            # Find out whether the solver is slow or hangs. Try one word, then two, then four, and
            # so on. The time of a slow solver grows, so one of these runs finishes after using a
            # good part of the limit. A solver that hangs is quick on every run until one is
            # stopped, and then it fails.
            for power in range((len(case.words) - 1).bit_length()):
                part = examiner.ask(case.with_words(case.words[: 2**power]), limit)
                if part.is_last:
                    break
                if part.outcome.seconds - examiner.start_up > _FAIR_SHARE * limit:
                    examiner.trials.remove(trial)
                    return (
                        f"{_slowness(examiner, part)} It also did not finish a case of "
                        f"{len(case.words):,} words in time, so that answer could not be checked."
                    )
        if trial.is_last:
            return ""
    slowest = max(examiner.trials, key=lambda trial: trial.outcome.seconds)
    return _slowness(examiner, slowest) if examiner.longest - examiner.start_up > allowance else ""


def _slowness(examiner: Examiner, trial: Trial) -> str:
    case = trial.case
    height, width = case.shape
    return (
        f"It is slow. On a {height}x{width} board with {counted(len(case.words), 'word')} it took "
        f"{trial.outcome.seconds:.2f} s, where a plain trie in Python takes "
        f"{examiner.runner.plain_seconds(case):.4f} s. Look for work that is repeated at every "
        "step or for every word; a profiler will show it."
    )


def _why_stopped(examiner: Examiner, failure: Trial) -> Mistake:
    """The mistake of a solver that was right whenever it finished."""
    case, limit = failure.case, failure.outcome.stopped
    if _lacks_pruning(examiner):
        return Mistake("no pruning")
    if limit != "out of time":
        return Mistake(limit)
    if case.is_small and case.area <= SMALL and case.skill != PRUNING:
        return Mistake("endless loop")
    if not examiner.longest:
        return Mistake(limit, "It finished no board at all.")
    return Mistake(limit, f"No board that it finished took over {examiner.longest:.2f} s.")


def _lacks_pruning(examiner: Examiner) -> bool:
    """Whether the solver was stopped on the ladder, and its time was already rising before that.

    The test uses the last board that the solver finished. The time has risen if it is more than
    four times the start-up time plus 5 ms, or more than the start-up time plus 0.2 s.
    """
    rules = examiner.suite.rules
    if rules.size and not examiner.longest:
        # Brute force finishes no board of the fixed size, so only smaller boards can show it.
        report = judge(examiner.runner, replace(rules, size=None), timeout=examiner.timeout)
        return report.mistake == "no pruning"
    ladder = [trial for trial in examiner.trials if trial.case.skill == PRUNING]
    if len(ladder) < 2 or not ladder[-1].is_last:
        return False
    highest = ladder[-2]
    enough = min(4 * examiner.start_up + 0.005, examiner.start_up + 0.2)
    # Measure it twice, since one run can be delayed by chance.
    return highest.outcome.seconds > enough and examiner.ask(highest.case).outcome.seconds > enough
