"""Searching for the best board: climbing from random starts until the climbs agree."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..board.graph import MOVES, Graph, Shape, graph_of_rows
from ..board.grid import rows_to_text
from ..errors import SearchTimeout, check_choice, check_count, warn
from ..letters import fits_wildcard, with_qu
from ..reading.boards import checked_shape
from ..scoring import Rules
from ..search.clock import OutOfTime
from ..search.jit import core_count
from ..trie import KeyTrie, key_trie
from .climber import Climber, Improvement
from .dice import numpy_generator
from .encode import Group, grid_neighbours
from .scorer import scorer_for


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
    """

    board: Graph = field(repr=False)
    score: int
    text: str
    history: list[Improvement] = field(repr=False)


def optimize_board(
    shape: Shape,
    words: Iterable[str],
    rules: Rules = "classic",
    *,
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
        The tiles are the letters of these words.
    rules : str, dict, list or callable
        As for `score_word`.
    seed : optional
        As for `roll_boards`. It fixes the result, unless the time runs out.
    timeout : float, optional
        The most seconds to spend.
    restarts : int, optional
        The number of climbs. By default it goes on until three have reached the best score, or
        ten in a row have not beaten it.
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

    Examples
    --------
    >>> optimize_board((2, 2), ["cat", "act", "cats", "dog"], seed=0).score
    3
    """
    shape = checked_shape(shape)
    check_choice("moves", moves, MOVES)
    for name, value in [("restarts", restarts), ("workers", workers)]:
        if value is not None:
            check_count(name, value, least=1)
    scorer = scorer_for(key_trie(words), rules)
    faces, chances = _letters(scorer.trie, qu)
    grid = Group(
        np.arange(0), np.empty((0, 0)), faces, grid_neighbours(shape, moves, bool(periodic))
    )
    rng = numpy_generator(seed)
    climber = Climber(scorer, grid, timeout, progress, workers or core_count())
    try:
        with suppress(OutOfTime, SearchTimeout):
            peaks = [climber.climb(chances, rng)]
            while len(peaks) < restarts if restarts else not _is_settled(peaks):
                peaks.append(climber.climb(chances, rng))
    except KeyboardInterrupt:
        if not climber.history:
            raise
        warn("interrupted; this is the best board so far")
    finally:
        climber.close()
    if not climber.history:
        raise SearchTimeout(undecided=scorer.trie)
    rows = [[faces[code] for code in row] for row in climber.best.reshape(shape).tolist()]
    board = graph_of_rows(rows, moves, periodic)
    return BestBoard(board, climber.history[-1].score, rows_to_text(rows), climber.history)


def _is_settled(peaks: list[int]) -> bool:
    best = max(peaks)
    return peaks.count(best) >= 3 or len(peaks) - peaks.index(best) > 10


def _letters(trie: KeyTrie, qu: bool) -> tuple[list[str], NDArray[np.float64]]:
    """The tiles to choose from, and their frequencies in the words."""
    counts = {c: n for c, n in sorted(Counter("".join(trie.keys)).items()) if fits_wildcard(c)}
    if not counts:
        raise ValueError("the word list has no letters to make a board from")
    tiles = [with_qu(tile) if qu else tile for tile in map(trie.text_of, counts)]
    return tiles, np.array(list(counts.values())) / sum(counts.values())
