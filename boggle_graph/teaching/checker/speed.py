"""Whether a solver prunes, and whether it is fast.

Neither question is decided by a fixed number of seconds, because times depend on the machine and
the language. Pruning is tested on the *ladder*, a series of boards with more and more paths. No
machine can finish the ladder without pruning. Speed is compared with a plain trie search on the
same machine.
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
# A solver may run for this many times the time at which it counts as slow, so that a slow solver's
# answer can still be checked.
_PATIENCE = 1.5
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

    The test uses the last board that the solver finished. The time has risen if it is more than
    four times the start-up time plus 5 ms, or more than the start-up time plus 0.2 s.
    """
    if len(ladder) < 2:
        return False
    highest = ladder[-2]
    enough = min(4 * examiner.start_up + 0.005, examiner.start_up + 0.2)
    # Measure it twice, since one run can be delayed by chance.
    return highest.outcome.seconds > enough and examiner.ask(highest.case).outcome.seconds > enough


def try_heavy_cases(examiner: Examiner, suite: Suite) -> tuple[list[Trial], str]:
    """Run the heavy cases, and return the trials that count and a remark on speed.

    The remark is "" unless the solver is slow.
    """
    allowance = _SLOW_FACTOR * examiner.runner.plain_seconds(suite.real)
    limit = _PATIENCE * allowance + _START_UPS * examiner.start_up
    trials: list[Trial] = []
    for case in suite.heavy:
        # A case with one word cannot be split into smaller cases. So it gets the examiner's limit
        # if that is longer.
        trial = examiner.ask(case, limit if case.words[1:] else max(limit, examiner.limit))
        if trial.outcome.stopped:
            # Find out whether the solver is slow or hangs. Try one word, then two, then four, and
            # so on. The time of a slow solver grows, so one of these runs finishes after using a
            # good part of the limit. A solver that hangs is quick on every run until one is
            # stopped, and then it fails.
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
