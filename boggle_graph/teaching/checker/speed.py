"""Whether a solver prunes, and whether it is fast.

Neither is decided by the seconds alone, which depend on the machine and the language. Without
pruning no machine finishes the ladder, and speed is measured against a plain trie, run here.
"""

from dataclasses import replace

from .case import Case
from .cases import Plan
from .trial import Examiner, Trial

_LADDER_SECONDS = 2
_START_UPS = 5  # A limit also allows so many times what the solver takes for a tiny case.
_GROWTH, _GROWTH_SECONDS, _CLEAR_SECONDS = 4, 0.005, 0.2
# Looking for one word at a time takes about 10 times a trie's time, and a scan of the dictionary
# at each step about 1,000 times.
_SLOW_FACTOR = 40
_PATIENCE = 2  # A slow solver gets so many times its allowance, so that its answer may be checked.
_MANY_WORDS, _MAX_GROWTH = 1000, 32
_UNFINISHED = " With {:,} words it was stopped, so that answer could not be checked."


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


def try_heavy_cases(examiner: Examiner, plan: Plan) -> tuple[list[Trial], str]:
    """The trials that count for the verdict, and what to say if the solver is slow."""
    allowance = _SLOW_FACTOR * examiner.runner.plain_seconds(plan.real)
    start_up = _start_up(examiner)
    limit = _PATIENCE * allowance + _START_UPS * start_up
    trials: list[Trial] = []
    for case in plan.heavy:
        trial = examiner.ask(case, limit)
        if trial.outcome.stopped and len(case.words) > _MANY_WORDS:
            *_, trial = ramp = _ramp(examiner, trial, limit)
            trials += [lighter for lighter in ramp if lighter.case is not case]
            if trial.case is not case and not trial.outcome.stopped:
                return trials, _timing(examiner, trial) + _UNFINISHED.format(len(case.words))
            if trial.outcome.stopped:  # The time leapt, so this is no mere slowness.
                return [*trials, trial], ""
        if trial.outcome.stopped:
            return trials, _timing(examiner, trial) + " Its answer there could not be checked."
        trials.append(trial)
        if trial.is_last:
            break
    slowest = max(trials, key=lambda trial: trial.outcome.seconds)
    is_slow = slowest.outcome.seconds - start_up > allowance
    return trials, _timing(examiner, slowest) if is_slow else ""


def _ramp(examiner: Examiner, stopped: Trial, limit: float) -> list[Trial]:
    """Double the dictionary, from a few words, until the solver takes a fair part of the limit.

    A slow solver does that before it is stopped. One that hangs on many words does not.
    """
    case, trials = stopped.case, list[Trial]()
    fair_part = _start_up(examiner) + stopped.outcome.seconds / _MAX_GROWTH
    for halvings in reversed(range(len(case.words).bit_length() - 4)):
        words = case.words[: len(case.words) >> halvings]
        trials.append(examiner.ask(replace(case, words=words) if halvings else case, limit))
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
        f"It is slow. On a {case.shape[0]}x{case.shape[1]} board with {len(case.words):,} words it "
        f"{'was stopped after' if outcome.stopped else 'took'} {_seconds(outcome.seconds)}, where "
        f"a plain trie in Python takes {_seconds(examiner.runner.plain_seconds(case))}."
    )


def _seconds(seconds: float) -> str:
    return f"{float(f'{seconds:.2g}'):g} s"
