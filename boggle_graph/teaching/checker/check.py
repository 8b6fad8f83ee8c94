"""Checking a solver: try the cases, shrink a failure, and have it diagnosed."""

import math
from numbers import Real
from typing import Any

from ...errors import excerpt
from ...research.dice import numpy_generator
from .cases import case, cases_for, smaller_cases
from .diagnosis import diagnose
from .mistakes import MISTAKES
from .report import SolverReport, failure_report, success_report
from .trial import SYMPTOMS, Runner, Solver, Trial

# The two cases that test pruning. Their words are long, so a cap on length saves nothing, but
# few paths spell a prefix of them.
_FOUR_TILES, _NINE_TILES = case("ab/cd", "abcc"), case("abc/def/ghi", "aibgchdfe")
_PATHS_ON_NINE_TILES = 10_305
# The larger board has 160 times the paths, but a search that prunes does under 10 times the work.
_MAX_GROWTH = 25


def check_solver(solver: Solver, *, seed: Any = 0, timeout: float | None = 3.0) -> SolverReport:
    """Try a student's solver, and explain its smallest failure.

    Parameters
    ----------
    solver : callable
        ``solver(dictionary, mat)`` must give the words of `dictionary` that are on `mat`, each
        once and in any order. `dictionary` is a list of distinct words, and `mat` a list of
        rows, each a list of one or more lower-case letters. Moves are the king's.
    seed : int, random.Random, numpy Generator or RandomState, or None
        Chooses the random boards. None gives new ones each time.
    timeout : float or None
        For each call of the solver, not for the whole check: the most seconds that it may
        take. None sets no limit.

    Returns
    -------
    SolverReport
        It prints, and shows in a notebook with a picture. ``.passed`` says whether the solver
        is right and prunes.

    Raises
    ------
    ValueError
        If `solver` is not callable, or `seed` or `timeout` is out of range. The solver's own
        errors go in the report.

    See Also
    --------
    boggle_solver : A right solver.

    Notes
    -----
    The solver runs in this process, with the caller's rights: check only code that you would run.

    Examples
    --------
    >>> from boggle_graph import boggle_solver
    >>> check_solver(boggle_solver).passed
    True
    >>> def long_words(dictionary, mat):
    ...     return [word for word in boggle_solver(dictionary, mat) if len(word) > 1]
    >>> report = check_solver(long_words)
    >>> report.mat, report.dictionary, report.missing
    ([['a']], ['a'], ['a'])
    """
    if not callable(solver):
        raise ValueError(
            f"solver must be a function, not {excerpt(solver)}: pass its name, without calling it"
        )
    timeout = math.inf if timeout is None else timeout
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) > 0:
        raise ValueError(f"timeout must be a number of seconds, more than 0, not {timeout!r}")
    run = Runner(solver, float(timeout))
    small_cases, large_cases = cases_for(int(numpy_generator(seed).integers(1 << 62)))

    trials = run.each(small_cases)
    if all(not trial.symptom or _is_only_slow(trial) for trial in trials):
        if unpruned := _unpruned_trial(run):
            return failure_report(unpruned, "no pruning", MISTAKES["no pruning"])
        if not trials[-1].symptom:
            trials += run.each(large_cases)
    failures = [trial for trial in trials if trial.symptom]
    if not failures:
        return success_report(trials)
    if changed := _no_longer_right(run, trials):
        return failure_report(changed, "state kept", MISTAKES["state kept"])
    first = min(failures, key=lambda t: (SYMPTOMS.index(t.symptom), t.case.size))
    smallest = _shrunk(run, first)
    return failure_report(smallest, *diagnose(run, smallest, trials))


def _is_only_slow(trial: Trial) -> bool:
    """Running out of time on nine tiles, and on no fewer, suggests no pruning, not a loop."""
    tiles, _ = trial.case.size
    return trial.outcome.timed_out and tiles >= 9


def _unpruned_trial(run: Runner) -> Trial | None:
    """The trial that shows a lack of pruning, if any. Work is counted in lines, not seconds."""
    base = run(_FOUR_TILES, max_lines=10**9).outcome.lines
    max_lines = max(_PATHS_ON_NINE_TILES, _MAX_GROWTH * base)
    trial = run(_NINE_TILES, max_lines=max_lines)
    return trial if trial.outcome.lines > max_lines else None


def _no_longer_right(run: Runner, trials: list[Trial]) -> Trial | None:
    """A failure on a case that the solver got right before."""
    again = run.each([trial.case for trial in trials if not trial.symptom][:10])
    return next((trial for trial in again if trial.symptom), None)


def _shrunk(run: Runner, trial: Trial) -> Trial:
    """Take parts of the case away for as long as it fails in the same way."""
    while not trial.outcome.timed_out:
        for smaller in map(run, smaller_cases(trial.case)):
            if smaller.outcome.timed_out:
                return trial
            is_same_error = type(smaller.outcome.error) is type(trial.outcome.error)
            if smaller.symptom == trial.symptom and is_same_error:
                trial = smaller
                break
        else:
            break
    return trial
