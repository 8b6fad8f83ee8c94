"""`check_solver`, which checks its arguments and chooses how to run the solver."""

import os
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any

from ...messages import excerpt
from ...runtime.clock import Clock
from ...validation import checked_timeout
from .case import Rules
from .functions import FunctionRunner
from .report import SolverReport
from .trial import NoSolverError
from .verdict import judge


def check_solver(
    solver: Callable[[list[str], list[list[str]]], Any] | Sequence[str],
    *,
    min_length: int = 1,
    qu: bool = False,
    square: bool = False,
    upper: bool = False,
    size: int | None = None,
    seed: Any = 0,
    timeout: float | None = 3.0,
) -> SolverReport:
    """Try a student's solver, and show its smallest failure.

    Parameters
    ----------
    solver : callable or list of str
        ``solver(dictionary, mat)`` must give the words of `dictionary` that are on `mat`, each
        once and in any order. `dictionary` is an unsorted list of distinct words, and `mat` a list
        of rows, each a list of one or more lower-case letters. Moves are the king's.

        Or a command, such as ``["java", "Solver"]``, which is started once for each case. It
        reads the numbers of rows, columns and words on one line, then each row and each word on
        a line. It prints the words that it finds, with white space between, and exits with 0.
    min_length : int
        Shorter words may be in the dictionary, and must not be in the answer. At most 8.
    qu : bool
        Whether a ``q`` tile is read as ``qu``.
    square : bool
        Whether to try only square boards.
    upper : bool
        Whether tiles and words are given in capitals.
    size : int, optional
        Try only boards of `size` by `size` tiles, from 3 to 21.
    seed : int, random.Random, numpy Generator or RandomState, or None
        Chooses the random boards. None gives new ones each time.
    timeout : float or None
        The seconds of CPU time for each call of the solver, not for the whole check. A solver
        whose time grows steadily with the cases gets up to 20 times as long. None sets no limit.
        The trials of pruning and of speed have limits of their own.

    Returns
    -------
    SolverReport
        It prints, and shows in a notebook with a picture. ``.passed`` says whether the solver
        is right and prunes, and ``.groups`` which skills held.

    Raises
    ------
    ValueError
        If `solver` is not a function or a command, or an option is out of range. The solver's own
        errors go in the report.

    See Also
    --------
    boggle_solver : A right solver.

    Notes
    -----
    A function runs in this process, and any solver has the caller's rights: check only code that
    you would run. A function's recursion is held to 25,000 calls. One endless call into C, such
    as ``sum(itertools.count())``, cannot be stopped. Where no thread can start, as in
    JupyterLite, a call that blocks cannot be stopped either, and a loop that catches every
    exception sometimes cannot.

    A solver passes with a remark if it is slow, prints, changes its arguments, returns a set or a
    generator, or answers in the other letter case. A solver that mostly waits is timed by the wall
    clock. A slow solver may be stopped on the largest dictionaries, which then go unchecked. It
    still passes, but only if a part of that dictionary already took it a long time.

    Brute force can finish a 3x3 board, so ``size=3`` gives no point for pruning. In a compiled
    language it may finish 4x4 too.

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
    rules = Rules(min_length=min_length, qu=qu, square=square, upper=upper, size=size)
    seed, timeout = _seed_number(seed), positive_timeout(timeout)
    if callable(solver):
        return judge(FunctionRunner(solver), rules, seed, timeout)
    is_list = isinstance(solver, list | tuple) and len(solver) > 0
    if not is_list or not all(isinstance(part, str | os.PathLike) for part in solver):
        raise ValueError(f"{_WHAT_A_SOLVER_IS}, not {excerpt(solver)}")

    # This is imported here because it needs psutil, which Python in a browser does not have.
    from .submissions import Program

    command = list(map(os.fspath, solver))
    try:
        return Program(account={}, classmates=[], command=command).check(
            rules, seed, timeout, Clock()
        )
    except NoSolverError as error:
        raise ValueError(f"{excerpt(command[0], 80)} {error}; {_WHAT_A_SOLVER_IS}") from None


_WHAT_A_SOLVER_IS = (
    "solver must be a function (pass its name, without calling it) or a command such as "
    "['java', 'Solver']"
)


def positive_timeout(timeout: float | None) -> float:
    """Check a timeout. A search accepts a timeout of 0, but a check does not."""
    if seconds := checked_timeout(timeout):
        return seconds
    raise ValueError("timeout must be more than 0, or every solver would fail")


def _seed_number(seed: Any) -> int:
    """Turn any kind of seed into an integer.

    An integer is returned unchanged, so it gives the same cases even if numpy is not installed.
    """
    if isinstance(seed, Integral):
        return int(seed)
    from ...research.dice import numpy_generator

    return int(numpy_generator(seed).integers(1 << 62))
