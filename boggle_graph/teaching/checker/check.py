"""The course of a check: try the cases, shrink a failure, and have it diagnosed."""

from numbers import Real
from random import Random

from ...errors import check_count, excerpt
from .cases import EMPTY_DICTIONARY, case, large_cases, small_cases, smaller_cases
from .diagnosis import diagnose
from .mistakes import MISTAKES
from .report import SolverReport
from .trial import SYMPTOMS, Runner, Solver, Trial

# Each word has its board's letters, in an order that a search can give up at the second.
_FOUR_TILES, _NINE_TILES = case("ab/cd", "abcc"), case("abc/def/ghi", "aibgchdfe")
_PATHS_ON_NINE_TILES = 10_305
# From four tiles to nine the paths grow 160 times, and the work of a pruned search under 10.
_MOST_GROWTH = 25


def check_solver(solver: Solver, *, seed: int = 0, timeout: float = 3.0) -> SolverReport:
    """Try a student's solver, and explain its smallest failure.

    Parameters
    ----------
    solver : callable
        ``solver(dictionary, mat)`` must give the words of `dictionary` that are on `mat`, each
        once and in any order. `dictionary` is a list of distinct words, and `mat` a list of
        rows, each a list of one or more lower-case letters. Moves are the king's.
    seed : int
        Chooses the random boards.
    timeout : float
        The seconds that one call may take.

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
    check_count("seed", seed)
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) > 0:
        raise ValueError(f"timeout must be a number of seconds, more than 0, not {timeout!r}")
    run, random = Runner(solver, float(timeout)), Random(int(seed))

    trials = run.each(small_cases(random))
    # A solver that is only too slow for nine tiles should hear of pruning, not of endless loops.
    if not any(t.symptom for t in trials if t.case.size[0] < 9 or not t.outcome.timed_out):
        if unpruned := _unpruned_trial(run):
            return SolverReport.of_failure(unpruned, "no pruning", MISTAKES["no pruning"])
        if not trials[-1].symptom:
            trials += run.each([*large_cases(random), EMPTY_DICTIONARY])
    failures = [trial for trial in trials if trial.symptom]
    if not failures:
        return SolverReport.of_success(trials)
    if forgotten := _no_longer_right(run, trials):
        return SolverReport.of_failure(forgotten, "state kept", MISTAKES["state kept"])
    first = min(failures, key=lambda t: (SYMPTOMS.index(t.symptom), t.case.size))
    smallest = _shrunk(run, first)
    return SolverReport.of_failure(smallest, *diagnose(run, smallest, trials))


def _unpruned_trial(run: Runner) -> Trial | None:
    """The trial that shows a lack of pruning, if any. Work is counted in lines, not seconds."""
    base = run(_FOUR_TILES, most_lines=10**9).outcome.lines
    most_lines = max(_PATHS_ON_NINE_TILES, _MOST_GROWTH * base)
    trial = run(_NINE_TILES, most_lines=most_lines)
    return trial if trial.outcome.lines > most_lines else None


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
