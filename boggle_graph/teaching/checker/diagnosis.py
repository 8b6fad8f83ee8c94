"""Finding the known mistake, if there is one, that explains a solver's answers.

Many different mistakes can cause the same small failure, so one failure is not enough for a
diagnosis. The checker compares the student's solver with *models*, which are solvers with a known
mistake. It names a model's mistake only if the model gives the student's answer in every trial, and
then also predicts the student's wrong answers on new cases. If no model fits, the diagnosis only
describes what was seen, such as "crash".
"""

import re
from dataclasses import replace

from .case import MIN_SIZE, Case, TooManyPathsError
from .mistakes import MISTAKES, Mistake
from .models import Model, losing_paths, with_other_rules
from .stale_marks import leaving_marks
from .suite import suite_for
from .trial import Examiner, Trial

# With fewer trials or fewer failures than this, a model could fit by chance.
_MIN_TRIALS, _MIN_FAILURES = 60, 4
_NEW_CASES = 12
_INDEX_ERROR = re.compile("IndexError|IndexOutOfBounds|out_of_range")  # Python, Java, C++


def misuse(examiner: Examiner, failures: list[Trial]) -> tuple[Trial, Mistake] | None:
    """Look for a fixed board size, swapped arguments, or state that is kept between calls.

    These mistakes make almost any trial fail, so shrinking a failed case would be misleading.
    Return the trial to show and the mistake, or None.
    """
    first = failures[0]
    if size := _only_size(examiner, failures):
        detail = (
            f"It is right on {size}x{size} boards. If the course uses no others, check it with "
            f"size={size}, or --size {size} on the command line."
        )
        return first, Mistake("board size fixed", detail)
    if first.outcome.is_program:
        return None

    # A solver with swapped arguments is usually wrong, but is right if it is given the board first.
    small = [trial for trial in examiner.trials if trial.case.is_small and trial.case.expected]
    is_often_wrong = 2 * sum(not trial.symptom for trial in small) < len(small)
    if is_often_wrong and examiner.is_right_on(replace(t.case, is_swapped=True) for t in small):
        return first, Mistake("arguments swapped")

    # A solver that keeps state changes its answer when it is given the same case again. The
    # cases that it got right show this best, so they come first.
    small.sort(key=lambda trial: bool(trial.symptom))
    again = examiner.ask_all([trial.case for trial in small[:_NEW_CASES]])
    for old, new in zip(small, again, strict=False):
        if new.symptom and not new.is_last and new.found != old.found:
            # A solver that fails at random also changes its answer, but it keeps on changing it.
            repeats = examiner.ask_all([new.case] * _NEW_CASES)
            if all(trial.symptom and trial.found == repeats[0].found for trial in repeats):
                return new, Mistake("state kept")
            break
    return None


def _only_size(examiner: Examiner, failures: list[Trial]) -> int | None:
    """If the solver assumes a square board of one size, return the length of its side."""
    shapes = {t.case.shape for t in examiner.trials} - {t.case.shape for t in failures}
    *smaller, size = sorted(height for height, width in shapes if height == width) or [0]
    # A solver with arrays of a fixed size is also right on smaller boards. On larger boards it
    # raises an index error.
    overruns = all(_has_overrun(trial) and max(trial.case.shape) > size for trial in failures)
    if size < MIN_SIZE or (smaller and not overruns):
        return None
    suite = suite_for(replace(examiner.suite.rules, size=size), examiner.suite.seed)
    return size if examiner.is_right_on(suite.light[::3]) else None


def _has_overrun(trial: Trial) -> bool:
    """Whether the solver crashed on an index that was out of range."""
    error = trial.outcome.error
    return bool(error and _INDEX_ERROR.search(error + trial.outcome.printed))


def diagnose(examiner: Examiner, failure: Trial) -> list[Mistake]:
    """The mistakes of a solver that gave a wrong answer or crashed.

    The mistake that `failure` shows comes first.
    """
    symptom, error = failure.symptom, failure.outcome.error
    evidence = _evidence(examiner.trials)
    has_enough, finds_words = len(evidence) >= _MIN_TRIALS, any(t.found for t in evidence)
    if has_enough and finds_words and symptom in ("extra", "missing", "crash"):
        # A solver may drop the words that are too short before it searches, or afterwards. The same
        # mistake can lose different words in these two kinds of solver, so try both.
        for shortest in sorted({1, failure.case.rules.min_length}):
            if model := _confirmed_model(examiner, failure, shortest):
                return model.mistakes
    observations = {
        "nothing returned": failure.outcome.returned == "None",
        "exit": error.startswith("raised SystemExit"),
        "endless recursion": error.startswith("raised RecursionError") and failure.case.is_small,
        str(symptom): symptom in MISTAKES,
        "nothing found": has_enough and not finds_words,
    }
    return [Mistake(next(filter(observations.get, observations), "unknown"))]


def _confirmed_model(examiner: Examiner, failure: Trial, shortest: int) -> Model | None:
    """Find a model that fits both the trials so far and some new trials.

    The models are given only the words of at least `shortest` letters. Return None if no model
    fits, or if the models that fit name different mistakes.
    """
    evidence, rules = _evidence(examiner.trials, shortest), failure.case.rules
    singles, pairs = losing_paths(evidence, failure)
    # The simplest explanations come first.
    for group in ([*with_other_rules(rules), *singles], leaving_marks(evidence), pairs):
        if models := [model for model in group if _fits(model, evidence)]:
            break
    else:
        return None
    # The model was chosen because it fits the trials so far, so they cannot confirm it. Test it on
    # new cases for which it predicts a wrong answer.
    largest, known = max(t.case.area for t in evidence), {t.case for t in examiner.trials}
    cases = suite_for(rules, examiner.suite.seed + 1).light
    tests = [c for c in cases if c.area <= largest and c not in known and _errs(models[0], c)]
    evidence += _evidence(examiner.ask_all(tests[:: len(tests) // _NEW_CASES + 1]), shortest)
    models = [model for model in models if _fits(model, evidence)]
    is_clear = len({frozenset(name for name, _ in model.mistakes) for model in models}) == 1
    return models[0] if is_clear else None


def _evidence(trials: list[Trial], shortest: int = 1) -> list[Trial]:
    """The trials that were not stopped, without the words of under `shortest` letters.

    The smallest come first, to rule models out quickly.
    """
    finished = [trial for trial in trials if not trial.outcome.stopped]
    if shortest > 1:
        finished = [
            Trial(t.case.with_words(w for w in t.case.words if len(w) >= shortest), t.outcome)
            for t in finished
        ]
    return sorted(finished, key=lambda trial: trial.case.area + len(trial.case.words))


def _fits(model: Model, trials: list[Trial]) -> bool:
    """Whether the model gives the student's answer in every trial, with enough wrong answers.

    Where the model would read outside the board, the student's solver should raise an index error.
    """
    failures = overruns = spared = 0
    for trial in trials:
        has_overrun = _has_overrun(trial)
        if has_overrun and model.may_overrun:
            continue
        try:
            answer = model.solve(trial.case)
        except TooManyPathsError:
            continue  # The model gave up, so this trial is evidence neither for it nor against it.
        if answer is None and has_overrun:
            overruns += 1
        elif answer is None and not trial.symptom:
            # The student's solver may have found every word before it reached the bad index.
            spared += 1
        elif answer is not None and trial.outcome.answer is not None and set(answer) == trial.found:
            failures += trial.found != trial.case.expected
        else:
            return False
    return failures + overruns >= _MIN_FAILURES and spared <= overruns / 2


def _errs(model: Model, case: Case) -> bool:
    try:
        return set(model.solve(case) or ()) != case.expected
    except TooManyPathsError:
        return False
