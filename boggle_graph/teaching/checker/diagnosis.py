"""Finding the known mistake, if there is one, that explains a solver's answers.

Many different mistakes can cause the same small failure, so one failure is not enough for a
diagnosis. The checker compares the student's solver with *models*, which are solvers with a known
mistake. It names a model's mistake only if the model gives the student's answer in every trial, and
then also predicts the student's wrong answers on new cases. If no model fits, the diagnosis only
describes what was seen, such as "crash".
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from .case import MIN_SIZE, Case, TooManyPathsError
from .mistakes import Mistake
from .models import Model, losing_paths, with_other_rules
from .stale_marks import leaving_marks
from .suite import Suite, suite_for
from .trial import Examiner, Trial

# With fewer trials or fewer failures than this, a model could fit by chance.
_MIN_TRIALS, _MIN_FAILURES = 60, 4
_NEW_CASES = 12
_INDEX_ERROR = re.compile("IndexError|IndexOutOfBounds|out_of_range")  # Python, Java, C++


def misuse(examiner: Examiner, suite: Suite, trials: list[Trial]) -> tuple[Trial, Mistake] | None:
    """Look for a fixed board size, swapped arguments, or state that is kept between calls.

    These mistakes make almost any trial fail, so shrinking a failed case would be misleading.
    Return the trial to show and the mistake, or None.
    """
    first = next(trial for trial in trials if trial.symptom)
    if size := _only_size(examiner, suite, trials):
        detail = (
            f"It is right on {size}x{size} boards. If the course uses no others, check it with "
            f"size={size}, or --size {size} on the command line."
        )
        return first, Mistake("board size fixed", detail)
    if examiner.runner.is_program:
        return None
    if _takes_mat_first(examiner, trials):
        return first, Mistake("arguments swapped")
    return _kept_state(examiner, trials)


def _only_size(examiner: Examiner, suite: Suite, trials: list[Trial]) -> int | None:
    """If the solver assumes a square board of one size, return the length of its side."""
    failures = [trial for trial in trials if trial.symptom]
    shapes = {t.case.shape for t in trials} - {t.case.shape for t in failures}
    *smaller, size = sorted(height for height, width in shapes if height == width) or [0]
    # A solver with arrays of a fixed size is also right on smaller boards. On larger boards it
    # raises an index error.
    overruns = all(_has_overrun(trial) and max(trial.case.shape) > size for trial in failures)
    if size < MIN_SIZE or (smaller and not overruns):
        return None
    # A separate examiner keeps these trials out of the evidence for other mistakes.
    cases = suite_for(replace(suite.rules, size=size), suite.seed).light
    again = Examiner(examiner.runner, examiner.timeout).ask_all(cases[::3])
    return None if any(trial.symptom for trial in again) else size


def _has_overrun(trial: Trial) -> bool:
    """Whether the solver crashed on an index that was out of range."""
    error = trial.outcome.error
    return bool(error and _INDEX_ERROR.search(error + trial.outcome.printed))


def _takes_mat_first(examiner: Examiner, trials: list[Trial]) -> bool:
    """Whether the solver has its two arguments in the wrong order.

    Such a solver is usually wrong, but is right on all the small boards if it is given `mat` first.
    """
    cases = [trial.case for trial in trials if trial.case.is_small]
    telling = [trial for trial in trials if trial.case.expected]
    if not telling or 2 * sum(not trial.symptom for trial in telling) > len(telling):
        return False
    runner, seconds = examiner.runner, examiner.timeout
    return not any(Trial(case, runner.run(case, seconds, swapped=True)).symptom for case in cases)


def _kept_state(examiner: Examiner, trials: list[Trial]) -> tuple[Trial, Mistake] | None:
    """A trial which shows that a function's answer depends on its earlier calls."""
    right = [trial.case for trial in trials if not trial.symptom and trial.case.is_small]
    again = examiner.ask_all(sorted(right, key=lambda case: not case.expected)[:_NEW_CASES])
    if changed := [trial for trial in again if trial.symptom and not trial.is_last]:
        # A solver that fails at random would not give the same answer each time.
        repeats = examiner.ask_all([changed[0].case] * _NEW_CASES)
        if all(trial.symptom and trial.found == repeats[0].found for trial in repeats):
            detail = "It got this case right at first, and wrong when asked again."
            return changed[0], Mistake("state kept", detail)

    # Look for words in an answer that come from the dictionary of an earlier call.
    given, leftovers = set[str](), list[tuple[Trial, str]]()
    for trial in trials:
        foreign = trial.found.difference(trial.case.words)
        if not foreign <= given:
            return None
        leftovers += [(trial, word) for word in sorted(foreign)]
        given.update(trial.case.words)
    # A short word could be in an earlier dictionary by chance.
    if len({word for _, word in leftovers if len(word) > 3}) >= _MIN_FAILURES:
        trial, word = leftovers[0]
        [shown] = trial.case.rules.as_given([word])
        return trial, Mistake("state kept", f"{shown!r} was in the dictionary of an earlier call.")
    return None


def diagnose(examiner: Examiner, suite: Suite, failure: Trial) -> list[Mistake]:
    """The mistakes of a solver that gave a wrong answer or crashed.

    The mistake that `failure` shows comes first.
    """
    symptom, error = failure.symptom, failure.outcome.error
    evidence = _evidence(examiner.trials)
    has_enough, finds_words = len(evidence) >= _MIN_TRIALS, any(t.found for t in evidence)
    may_have_model = has_enough and finds_words and symptom in ("extra", "missing", "crash")
    if may_have_model and (model := _confirmed_model(examiner, suite, failure)):
        return model.mistakes
    observations = {
        "nothing returned": failure.outcome.returned == "None",
        "not words": symptom == "not words",
        "not in the dictionary": symptom == "foreign",
        "duplicates": symptom == "duplicates",
        "exit": error.startswith("raised SystemExit"),
        "endless recursion": error.startswith("raised RecursionError") and failure.case.is_small,
        "crash": error,
        "nothing found": has_enough and not finds_words,
    }
    name = next(filter(observations.get, observations), None)
    return [Mistake(name) if name else Mistake("unknown", _clue(examiner))]


def _confirmed_model(examiner: Examiner, suite: Suite, failure: Trial) -> Model | None:
    """Find a model that fits both the trials so far and some new trials.

    Return None if no model fits, or if the models that fit name different mistakes.
    """
    evidence = _evidence(examiner.trials)
    singles, pairs = losing_paths(evidence, failure)
    # The simplest explanations come first.
    for group in ([*with_other_rules(evidence), *singles], leaving_marks(evidence), pairs):
        if models := [model for model in group if _fits(model, evidence)]:
            break
    else:
        return None
    # The model was chosen because it fits the trials so far, so they cannot confirm it. Test it on
    # new cases for which it predicts a wrong answer.
    largest, known = max(t.case.area for t in evidence), {t.case for t in evidence}
    cases = suite_for(suite.rules, suite.seed + 1).light
    tests = [c for c in cases if c.area <= largest and c not in known and _errs(models[0], c)]
    examiner.ask_all(tests[:: len(tests) // _NEW_CASES + 1])
    models = [model for model in models if _fits(model, _evidence(examiner.trials))]
    is_clear = len({frozenset(name for name, _ in model.mistakes) for model in models}) == 1
    return models[0] if is_clear else None


def _evidence(trials: Iterable[Trial]) -> list[Trial]:
    """The trials that were not stopped. The smallest come first, to rule models out quickly."""
    return sorted(
        (t for t in trials if not t.outcome.stopped), key=lambda t: t.case.area + len(t.case.words)
    )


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


def _clue(examiner: Examiner) -> str:
    """A fact that may help where the cause is unknown."""
    failed = [trial.case for trial in _evidence(examiner.trials) if trial.symptom]
    is_order_suspect = (
        len(failed) >= _NEW_CASES
        and all(list(case.words) != sorted(case.words) for case in failed)
        and not any(
            examiner.ask(c.with_words(sorted(c.words))).symptom for c in failed[:_NEW_CASES]
        )
    )
    clue = "One clue: it was right whenever the dictionary was in alphabetical order."
    return clue if is_order_suspect else ""
