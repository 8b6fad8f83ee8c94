"""Searching for the best board by repeating simulated annealing until several runs agree."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from ..board.graph import Cell, Graph, Shape
from ..errors import SearchTimeout
from ..messages import counted, warn
from ..runtime.clock import OutOfTime
from ..runtime.parallel import checked_workers
from ..scoring import Rules
from ..validation import check_count
from .climber import Climber, Improvement
from .encode import Reading
from .faces import Dice
from .space import SearchSpace
from .symmetry import board_string


@dataclass(frozen=True)
class BestBoard:
    """What `optimize_board` found.

    Attributes
    ----------
    board : networkx graph
        The best board seen.
    score : int
        Its points.
    text : str
        The board as a string, such as ``"pers/latg/sine/ters"``.
    history : list of named tuples
        ``(boards_scored, score)`` for each new best score on the way.
    climbs : tuple of (str, int)
        The text and score of each finished climb's best board. The more that agree, the likelier
        it is that no board is better.
    """

    board: Graph = field(repr=False)
    score: int
    text: str
    history: list[Improvement] = field(repr=False)
    climbs: tuple[tuple[str, int], ...] = field(default=(), repr=False, compare=False)


def optimize_board(
    shape: Shape,
    words: Iterable[str],
    rules: Rules = "classic",
    *,
    min_length: int = 1,
    max_length: int | None = None,
    dice: Dice | None = None,
    fixed: Mapping[Cell, str] | None = None,
    start: Any = None,
    seed: Any = None,
    timeout: float | None = None,
    restarts: int | None = None,
    moves: str = "king",
    periodic: bool = False,
    qu: bool = False,
    workers: int | None = None,
    progress: bool | None = None,
) -> BestBoard:
    """Search for the board of a given shape with the highest score.

    Each climb anneals many random boards, by changing a letter or swapping two. The result is
    the best board seen, which is not proved to be the best there is. On Ctrl-C, or when the
    time is up, the best board so far is returned.

    Parameters
    ----------
    shape : (rows, columns)
    words : Trie or iterable of str
        Without `dice`, the tiles are the letters of these words.
    rules : str, dict, list or callable
        As for `score_word`.
    min_length, max_length
        As for `score_boards`.
    dice : str, list or dict, optional
        As for `roll_boards`. Only boards that pass `can_roll` are tried, and none shows a blocked
        face. For more cells than dice, pass more dice, such as ``DICE["new"] * 2``.
    fixed : dict, optional
        Tiles to hold, by ``(row, col)``. A tile may be a wildcard, several letters, or ``"#"`` for
        a hole.
    start : str, rows or graph, optional
        A board from which every climb starts. The result scores no less, and keeps its holes.
    seed : int or generator, optional
        As for `roll_boards`. It fixes the result within a release, unless the time runs out.
    timeout : float, optional
        The most seconds to spend.
    restarts : int, optional
        The number of climbs. By default it goes on until several reach the best score.
    moves, periodic, qu
        As for `board_graph`.
    workers : int, optional
        The number of threads; by default, one for each core.
    progress : bool, optional
        As for `score_boards`. The bar shows the best score so far.

    Returns
    -------
    BestBoard
        The board, its score, and how the best score rose.

    Raises
    ------
    ValueError
        If no board meets the constraints. The message says why.
    SearchTimeout
        If the time runs out before one board is scored.

    Warns
    -----
    UserWarning
        If the best board found scores 0, or if the time runs out before numba is ready.

    See Also
    --------
    prove_best_boards, can_roll, score_boards

    Examples
    --------
    >>> optimize_board((2, 2), ["cat", "act", "cats", "dog"], seed=0).score
    3
    >>> optimize_board((1, 3), ["cat", "dog"], fixed={(0, 0): "g"}, seed=0).text
    'god/'
    """
    if restarts is not None:
        check_count("restarts", restarts, least=1)
    checked_workers(workers, None)
    reading = Reading(moves, periodic, qu)
    space = SearchSpace(shape, words, rules, min_length, max_length, reading, dice, fixed, start)
    climber = Climber(space, seed, timeout, progress, workers)
    climbs: list[tuple[str, int]] = []
    try:
        # numba captures all warnings while it compiles, and a compile may outlast the timeout.
        # `catch_warnings` restores their usual handling, so that the warnings below are shown.
        with warnings.catch_warnings(), closing(climber), suppress(OutOfTime, SearchTimeout):
            while not _has_climbed_enough([n for _, n in climbs], restarts, climber.scored):
                codes, score = climber.climb()
                climbs.append((board_string(space.on_grid(codes[None])[0]), score))
    except KeyboardInterrupt:
        if not climber.history:
            raise
        warn("interrupted; this is the best board so far")
    if not climber.history:
        raise SearchTimeout(undecided=space.scorer.trie)
    if climber.is_kernel_late:
        warn(
            f"numba was not ready within the timeout, so Python scored only "
            f"{counted(climber.scored, 'board')}",
            hint="allow some seconds more. Later runs load the compiled scorer from a cache",
        )
    if climber.best_score == 0:
        warn(
            "no board that was tried scores any points",
            hint="check that some word earns points and fits the shape and the constraints, or "
            "search for longer",
        )
    [board] = space.on_grid(climber.best[None])
    return BestBoard(board, climber.best_score, board_string(board), climber.history, tuple(climbs))


def _has_climbed_enough(peaks: list[int], restarts: int | None, boards_scored: int) -> bool:
    """Whether to stop. `peaks` holds the best score of each climb so far.

    Stop if the first four climbs all reach the same score. Otherwise, continue until there have
    been twenty climbs or a million boards have been scored. After that, stop when three climbs have
    reached the best score, or when ten climbs in a row have failed to beat it.
    """
    if restarts is not None:
        return len(peaks) >= restarts
    best = max(peaks, default=0)
    # If climbs are fast, make many, since a few may all end on a board that is not the best.
    if len(peaks) < 20 and boards_scored < 1_000_000:
        return peaks == [best] * 4
    return peaks.count(best) >= 3 or len(peaks) - peaks.index(best) > 10
