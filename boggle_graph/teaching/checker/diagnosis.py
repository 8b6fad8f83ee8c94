"""Which mistake, if any that the checker knows, explains a solver's answers.

One tiny failure fits many mistakes, so it names none. A mistake is named only if a model, a solver
with just that mistake, gives the student's answer in every trial, and then foretells the
student's wrong answers on new cases. Other names say only what was seen, such as a crash.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .case import Case, TooManyPathsError
from .cases import suite_for
from .models import Mistake, Model, losing_paths, with_other_rules
from .stale_marks import leaving_marks
from .trial import Examiner, Trial

_MIN_TRIALS, _MIN_FAILURES = 60, 4  # On less evidence a model could fit by chance.
_NEW_CASES = 12
_INDEX_ERROR = re.compile("IndexError|IndexOutOfBounds|out_of_range")  # Python, Java, C++


def misuse(examiner: Examiner, trials: Sequence[Trial]) -> tuple[Trial, Mistake] | None:
    """A function's mistake that spoils any trial, so that shrinking one would mislead."""
    if examiner.runner.is_program:
        return None
    if _takes_mat_first(examiner, trials):
        return next(trial for trial in trials if trial.symptom), Mistake("arguments swapped")
    return _kept_state(examiner, trials)


def _takes_mat_first(examiner: Examiner, trials: Sequence[Trial]) -> bool:
    """Whether it is wrong as a rule, but right on all the small boards with `mat` first."""
    cases = [trial.case for trial in trials if trial.case.is_small]
    telling = [trial for trial in trials if trial.case.expected]
    if not telling or 2 * sum(not trial.symptom for trial in telling) > len(telling):
        return False
    runner, seconds = examiner.runner, examiner.timeout
    return not any(Trial(case, runner.run(case, seconds, swapped=True)).symptom for case in cases)


def _kept_state(examiner: Examiner, trials: Sequence[Trial]) -> tuple[Trial, Mistake] | None:
    """A trial that shows a function to depend on its earlier calls."""
    right = [trial.case for trial in trials if not trial.symptom and trial.case.is_small]
    again = examiner.ask_all(sorted(right, key=lambda case: not case.expected)[:_NEW_CASES])
    if changed := [trial for trial in again if trial.symptom and not trial.is_last]:
        # A solver that fails at random would not fail alike each time.
        repeats = examiner.ask_all([changed[0].case] * _NEW_CASES)
        if all(trial.symptom and trial.found == repeats[0].found for trial in repeats):
            detail = "It got this case right at first, and wrong when asked again."
            return changed[0], Mistake("state kept", detail)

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


def diagnose(examiner: Examiner, failure: Trial, seed: int) -> tuple[Mistake, ...]:
    """The mistakes of a solver that gave a wrong answer or crashed, the one in `failure` first."""
    may_have_model = failure.symptom in ("extra", "missing", "crash")
    if may_have_model and (model := _confirmed_model(examiner, failure, seed)):
        return model.mistakes
    outcome = failure.outcome
    match failure.symptom:
        case "not words":
            name = "nothing returned" if outcome.returned == "None" else "not words"
        case "foreign":
            name = "not in the dictionary"
        case "duplicates":
            name = "duplicates"
        case "crash" if outcome.raised("SystemExit"):
            name = "exit"
        case "crash" if outcome.raised("RecursionError") and failure.case.is_small:
            name = "endless recursion"
        case "crash":
            name = "crash"
        case _ if len(examiner.trials) >= _MIN_TRIALS and not any(t.found for t in examiner.trials):
            name = "nothing found"
        case _:
            return (Mistake("unknown", _clue(examiner)),)
    return (Mistake(name),)


def _confirmed_model(examiner: Examiner, failure: Trial, seed: int) -> Model | None:
    evidence = _evidence(examiner.trials)
    if len(evidence) < _MIN_TRIALS or not any(trial.found for trial in evidence):
        return None
    models = _fitting_models(evidence, failure)
    if not models:
        return None
    # A model was picked for fitting these trials. A fair test needs new ones, on which it errs.
    largest = max(trial.case.area for trial in evidence)
    light = suite_for(evidence[0].case.rules, seed + 1).light
    cases = [case for case in light if case.area <= largest]
    known = {trial.case for trial in evidence}
    tests = [case for case in cases if case not in known and _errs(models[0], case)]
    examiner.ask_all(tests[:: len(tests) // _NEW_CASES + 1])
    models = [model for model in models if _fits(model, _evidence(examiner.trials))]
    is_clear = len({frozenset(name for name, _ in model.mistakes) for model in models}) == 1
    return models[0] if is_clear else None


def _evidence(trials: Iterable[Trial]) -> list[Trial]:
    """The trials that ran to an end, from the smallest, on which most models soon fail."""
    return sorted(
        (t for t in trials if not t.outcome.stopped), key=lambda t: t.case.area + len(t.case.words)
    )


def _fitting_models(evidence: list[Trial], failure: Trial) -> list[Model]:
    singles, pairs = losing_paths(evidence, failure)
    for models in ([*with_other_rules(evidence), *singles], leaving_marks(evidence), pairs):
        if fitting := [model for model in models if _fits(model, evidence)]:
            return fitting
    return []


def _fits(model: Model, trials: list[Trial]) -> bool:
    """Whether the model gives the student's answer in every trial, and enough of them are wrong."""
    failures = overruns = spared = 0
    for trial in trials:
        error = trial.outcome.error
        has_overrun = bool(error and _INDEX_ERROR.search(error + trial.outcome.printed))
        if has_overrun and model.may_overrun:
            continue
        try:
            answer = model.solve(trial.case)
        except TooManyPathsError:
            return False
        if answer is None and has_overrun:
            overruns += 1
        elif answer is None and not trial.symptom:
            spared += 1  # It may have found every word before it came to the bad index.
        elif answer is not None and trial.answer is not None and set(answer) == trial.found:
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
    if len(failed) >= _NEW_CASES and not any(map(_is_sorted, failed)):
        ordered = (replace(case, words=tuple(sorted(case.words))) for case in failed[:_NEW_CASES])
        if not any(examiner.ask(case).symptom for case in ordered):
            return "One clue: it was right whenever the dictionary was in alphabetical order."
    return ""


def _is_sorted(case: Case) -> bool:
    return list(case.words) == sorted(case.words)
