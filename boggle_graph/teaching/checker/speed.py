"""Whether a solver prunes, and whether it is fast.

Neither is decided by the seconds alone, which depend on the machine and the language. Without
pruning no machine finishes the ladder, and speed is measured against a plain trie, run here.
"""

from dataclasses import replace
from itertools import chain

from .case import Case
from .cases import Suite
from .trial import Examiner, Trial

_LADDER_SECONDS = 2
_START_UPS = 5  # A limit also allows so many times what the solver takes for a tiny case.
_GROWTH, _GROWTH_SECONDS, _CLEAR_SECONDS = 4, 0.005, 0.2
# Looking for one word at a time takes about 10 times a trie's time, and a scan of the dictionary
# at each step about 1,000 times.
_SLOW_FACTOR = 25
_LAG_FACTOR = 4  # In C++ that scan takes only about 8 times.
_PATIENCE = 1.5  # A slow solver gets so many times its allowance, to have its answer checked.
_RAMP_STEPS, _FAIR_PART = 48, 1 / 12


def climb_ladder(examiner: Examiner, ladder: list[Case]) -> list[Trial]:
    """Try boards with ever more paths, until the solver is stopped."""
    seconds = min(examiner.timeout, _LADDER_SECONDS + _START_UPS * _start_up(examiner))
    trials = []
    for case in ladder:
        trials.append(examiner.ask(case, seconds))
        if trials[-1].is_last:
            break
    return trials


def grows_with_paths(examiner: Examiner, ladder: list[Trial]) -> bool:
    """Whether the time rose on the way to the stop. With an endless loop it would only leap."""
    if len(ladder) < 2:
        return False
    highest, start_up = ladder[-2], _start_up(examiner)
    enough = min(_GROWTH * start_up + _GROWTH_SECONDS, start_up + _CLEAR_SECONDS)
    # Twice, since one run can be held up by chance.
    return highest.outcome.seconds > enough and examiner.ask(highest.case).outcome.seconds > enough


def try_heavy_cases(examiner: Examiner, suite: Suite) -> tuple[list[Trial], str]:
    """The trials that count for the verdict, and what to say if the solver is slow."""
    allowance = _SLOW_FACTOR * examiner.runner.plain_seconds(suite.real)
    start_up = _start_up(examiner)
    limit = _PATIENCE * allowance + _START_UPS * start_up
    trials: list[Trial] = []
    for case in suite.heavy:
        trial = examiner.ask(case, limit)
        if trial.outcome.stopped:
            *lighter, trial = _ramp(examiner, trial, limit)
            trials += lighter
            if trial.case is not case and not trial.is_last:
                slowness = f"It is slow. {_timing(examiner, trial)} With {len(case.words):,} words"
                slowness += " it was stopped, so that answer could not be checked."
                return [*trials, trial], slowness
        trials.append(trial)
        if trial.is_last:
            break
    slowest = max(trials, key=lambda trial: trial.outcome.seconds)
    is_slow = slowest.outcome.seconds - start_up > allowance
    return trials, f"It is slow. {_timing(examiner, slowest)}" if is_slow else ""


def lag(examiner: Examiner, real: Trial) -> str:
    """What to say of a program that is in time, but may be so only by being compiled."""
    plain = examiner.runner.plain_seconds(real.case)
    if real.outcome.seconds - _start_up(examiner) < _LAG_FACTOR * plain:
        return ""
    return f"It is in time, but slower than it could be. {_timing(examiner, real)}"


def _ramp(examiner: Examiner, stopped: Trial, limit: float) -> list[Trial]:
    """Give ever more of a case's words, until the solver takes a fair part of the limit.

    A slow solver does that before it is stopped. One that hangs at some size does not, and fails.
    """
    case, trials = stopped.case, list[Trial]()
    fair_part = _start_up(examiner) + stopped.outcome.seconds * _FAIR_PART
    step = max(1, len(case.words) // _RAMP_STEPS)
    parts = (replace(case, words=case.words[:end]) for end in range(step, len(case.words), step))
    for part in chain(parts, [case]):
        trials.append(examiner.ask(part, limit))
        if trials[-1].is_last or trials[-1].outcome.seconds > fair_part:
            break
    return trials


def _start_up(examiner: Examiner) -> float:
    """The usual time for one of the first, tiny cases. Most of it goes in starting a program."""
    times = sorted(trial.outcome.seconds for trial in examiner.trials[:9])
    return times[len(times) // 2]


def _timing(examiner: Examiner, trial: Trial) -> str:
    case, outcome = trial.case, trial.outcome
    return (
        f"On a {case.shape[0]}x{case.shape[1]} board with {len(case.words):,} words it "
        f"took {_seconds(outcome.seconds)}, where a plain trie in Python "
        f"takes {_seconds(examiner.runner.plain_seconds(case))}."
    )


def _seconds(seconds: float) -> str:
    return f"{float(f'{seconds:.2g}'):g} s"
