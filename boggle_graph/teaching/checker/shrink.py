"""Making a failure small enough to follow by hand."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from .case import Case
from .trial import Examiner, Trial

_MAX_TRIALS = 400
_MAX_SECONDS = 10
# This limits the total number of words in all the trials, because the diagnosis must solve each
# trial's case again.
_MAX_WORDS = 100_000


def shrunk(examiner: Examiner, failure: Trial) -> Trial:
    """Take parts of the case away for as long as the solver fails in the same way."""
    tried, seconds, words = {failure.case}, 0.0, 0
    candidates = _smaller_cases(failure)
    while case := next((case for case in candidates if case not in tried), None):
        tried.add(case)
        trial = examiner.ask(case)
        seconds += trial.outcome.seconds
        words += len(case.words)
        if _kind(trial) == _kind(failure):
            failure, candidates = trial, _smaller_cases(trial)
        elif trial.is_last:
            break
        if len(tried) > _MAX_TRIALS or seconds > _MAX_SECONDS or words > _MAX_WORDS:
            break
    return failure


def _kind(trial: Trial) -> object:
    """The symptom, and the type of any error."""
    return trial.symptom, trial.outcome.error.partition(":")[0]


def _smaller_cases(failure: Trial) -> Iterator[Case]:
    """Yield versions of the case with fewer words, rows, columns or letters.

    The versions that remove the most come first.
    """
    case = failure.case
    words, (height, width) = case.words, case.shape
    wrong = sorted(set(failure.missing + failure.extra) & set(words))
    for word in sorted(wrong, key=len)[:2]:
        yield case.with_words([word])
    for start, stop in _cuts(len(words)):
        yield case.with_words(words[:start] + words[stop:])

    nothing = [(0, 0)]
    if case.rules.square:  # Cut the first or the last row, together with a column.
        crops = [*product([(0, 1), (height - 1, height)] * (height > 1), repeat=2)]
    else:
        crops = [*product(_cuts(height), nothing), *product(nothing, _cuts(width))]
    for (top, bottom), (left, right) in [] if case.rules.size else crops:
        rows = case.rows[:top] + case.rows[bottom:]
        yield replace(case, rows=tuple(row[:left] + row[right:] for row in rows))

    for word in words:
        for start, stop in _cuts(len(word)):
            if (shorter := word[:start] + word[stop:]) not in words:
                yield case.with_words(shorter if other == word else other for other in words)


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """The bounds of each half of a sequence, then of each quarter, and so on down to one item."""
    size = length
    while size := size // 2:
        for start in reversed(range(0, length, size)):
            yield start, start + size
