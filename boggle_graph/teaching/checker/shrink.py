"""Making a failure small enough to follow by hand."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from .case import Case
from .trial import Examiner, Trial

_MAX_TRIALS, _MAX_SECONDS = 400, 10
_MAX_WORDS = 100_000  # In all the trials. The diagnosis has to go through each of them again.


def shrunk(examiner: Examiner, failure: Trial) -> Trial:
    """Take parts of the case away for as long as it fails in the same way."""
    tried, seconds, words = {failure.case}, 0.0, 0
    while True:
        for case in _smaller_cases(failure):
            if case in tried:
                continue
            if len(tried) > _MAX_TRIALS or seconds > _MAX_SECONDS or words > _MAX_WORDS:
                return failure
            tried.add(case)
            trial = examiner.ask(case)
            seconds, words = seconds + trial.outcome.seconds, words + len(case.words)
            if _kind(trial) == _kind(failure):
                failure = trial
                break
            if trial.is_last:
                return failure
        else:
            return failure


def _kind(trial: Trial) -> tuple[str | None, str]:
    return trial.symptom, trial.outcome.error.partition(":")[0]


def _smaller_cases(failure: Trial) -> Iterator[Case]:
    """The case with words, rows, columns or letters less, the largest cuts first. None is empty."""
    case = failure.case
    words, (height, width) = case.words, case.shape
    if len(words) > 1:
        wrong = sorted(set(failure.missing + failure.extra) & set(words), key=lambda w: (len(w), w))
        yield from (replace(case, words=(word,)) for word in wrong[:2])
    for cut in _cuts(len(words)):
        yield replace(case, words=words[: cut.start] + words[cut.stop :])

    if case.rules.size:
        pass  # The board must keep its size.
    elif case.rules.square:  # A row and a column go together.
        sides = [range(1), range(height - 1, height)] if height > 1 else []
        yield from (_cropped(case, rows, cols) for rows, cols in product(sides, repeat=2))
    else:
        yield from (_cropped(case, rows, range(0)) for rows in _cuts(height))
        yield from (_cropped(case, range(0), cols) for cols in _cuts(width))

    for word in words:
        for cut in _cuts(len(word)):
            if (shorter := word[: cut.start] + word[cut.stop :]) not in words:
                yield replace(case, words=tuple(shorter if w == word else w for w in words))


def _cuts(length: int) -> Iterator[range]:
    """Halves of a sequence, then quarters, and so on down to single items."""
    size = length // 2
    while size:
        yield from (range(start, start + size) for start in reversed(range(0, length, size)))
        size //= 2


def _cropped(case: Case, rows: range, cols: range) -> Case:
    kept = case.rows[: rows.start] + case.rows[rows.stop :]
    return replace(case, rows=tuple(row[: cols.start] + row[cols.stop :] for row in kept))
