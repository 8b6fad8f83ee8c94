"""Making a failure small enough to follow by hand."""

from collections.abc import Iterator
from itertools import product
from typing import Any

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
    words, rows = case.words, case.rows
    wrong = sorted(set(failure.missing + failure.extra) & set(words))
    for word in sorted(wrong, key=len)[:2]:
        yield case.with_words([word])
    yield from map(case.with_words, _shortened(words))

    if not case.rules.size and not case.rules.square:
        yield from map(case.with_rows, _shortened(rows))
        # Every row loses the same part, so this removes columns.
        yield from map(case.with_rows, zip(*map(_shortened, rows), strict=True))
    elif not case.rules.size and case.area > 1:
        # Keep the board square: remove the first or the last row, together with a column.
        for kept_rows, kept_columns in product([slice(1, None), slice(-1)], repeat=2):
            yield case.with_rows(row[kept_columns] for row in rows[kept_rows])

    for word in words:
        for shorter in _shortened(word):
            yield case.with_words(shorter if other == word else other for other in words)


def _shortened(items: Any) -> Iterator[Any]:
    """A tuple or a string without each half, then without each quarter, and so on."""
    size = len(items)
    while size := size // 2:
        for start in reversed(range(0, len(items), size)):
            yield items[:start] + items[start + size :]
