"""Whether a solver prunes, and whether it is fast.

Neither is decided by the seconds alone, which depend on the machine and the language. Without
pruning, no machine finishes the ladder. Speed is compared with a plain trie search that runs here.
"""

from ...messages import counted
from .case import Case
from .suite import Suite
from .trial import Examiner, Trial

_LADDER_SECONDS = 2
_START_UPS = 5  # Each limit also allows for this many times the solver's start-up time.
# A solver is slow if it takes this many times as long as the trie. Looking for one word at a time
# takes about 10 times as long, and scanning the dictionary at each step about 1,000 times.
_SLOW_FACTOR = 25
_PATIENCE = 1.5  # A slow solver gets this multiple of that time, so that its answer is checked.
_FAIR_SHARE = 1 / 12


def climb_ladder(examiner: Examiner, ladder: list[Case]) -> list[Trial]:
    """Try boards with more and more paths, until the solver is stopped."""
    seconds = min(examiner.timeout, _LADDER_SECONDS + _START_UPS * examiner.start_up)
    trials = []
    for case in ladder:
        trials.append(trial := examiner.ask(case, seconds))
        if trial.is_last:
            break
    return trials


def grows_with_paths(examiner: Examiner, ladder: list[Trial]) -> bool:
    """Whether the solver's time was already rising before it was stopped on the ladder.

    It has risen if it is four times the start-up time plus 5 ms, or is 0.2 s above that time.
    """
    if len(ladder) < 2:
        return False
    highest = ladder[-2]
    enough = min(4 * examiner.start_up + 0.005, examiner.start_up + 0.2)
    # Measure it twice, since one run can be delayed by chance.
    return highest.outcome.seconds > enough and examiner.ask(highest.case).outcome.seconds > enough


def try_heavy_cases(examiner: Examiner, suite: Suite) -> tuple[list[Trial], str]:
    """The trials that count for the verdict, and a remark if the solver is slow."""
    allowance = _SLOW_FACTOR * examiner.runner.plain_seconds(suite.real)
    limit = _PATIENCE * allowance + _START_UPS * examiner.start_up
    trials: list[Trial] = []
    for case in suite.heavy:
        # A case of one word cannot be tried in parts, so it gets any time the solver has earned.
        trial = examiner.ask(case, limit if case.words[1:] else max(limit, examiner.limit))
        if trial.outcome.stopped:
            # Double the dictionary again and again. A slow solver finishes some part in a fair
            # share of the limit. One that hangs is quick until it is stopped, and so it fails.
            for power in range((len(case.words) - 1).bit_length()):
                trials.append(part := examiner.ask(case.with_words(case.words[: 2**power]), limit))
                if part.is_last:
                    return trials, ""
                if part.outcome.seconds - examiner.start_up > _FAIR_SHARE * limit:
                    return trials, (
                        f"{_slowness(examiner, part)} With {len(case.words):,} words it was "
                        "stopped, so that answer could not be checked."
                    )
        trials.append(trial)
        if trial.is_last:
            return trials, ""
    slowest = max(examiner.trials, key=lambda trial: trial.outcome.seconds)
    is_slow = examiner.longest - examiner.start_up > allowance
    return trials, _slowness(examiner, slowest) if is_slow else ""


def _slowness(examiner: Examiner, trial: Trial) -> str:
    case = trial.case
    height, width = case.shape
    return (
        f"It is slow. On a {height}x{width} board with {counted(len(case.words), 'word')} it took "
        f"{trial.outcome.seconds:.2f} s, where a plain trie in Python takes "
        f"{examiner.runner.plain_seconds(case):.4f} s. Look for work that is repeated at every "
        "step or for every word; a profiler will show it."
    )
