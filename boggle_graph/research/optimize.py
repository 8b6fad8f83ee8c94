"""Searching for the best board: a pool of boards climbs, and starts again when it stalls."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board import MOVES, Graph, graph_of_rows
from ..board_rows import checked_shape
from ..board_text import Shape
from ..errors import SearchTimeout, check_choice, check_count, warn
from ..letters import fits_wildcard, with_qu
from ..scoring import Rules
from ..search import jit
from ..search.clock import Clock, OutOfTime
from ..trie import Trie, as_trie
from .dice import numpy_generator
from .encode import Group, grid_neighbours
from .scorer import MAX_VERTICES, Scorer, Scores, scorer_for

Codes = NDArray[np.uint32]

_POOL_PER_CELL = 12
_MAX_NEIGHBOURS = 1000
_BATCH = 2048


class Improvement(NamedTuple):
    """A new best score, and the number of boards that had been scored by then."""

    boards_scored: int
    score: int


@dataclass(frozen=True)
class BestBoard:
    """The best board found, its score, and each rise of the best score on the way."""

    board: Graph = field(repr=False)
    score: int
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

    A pool of random boards is replaced by the best of all the boards that are one changed
    letter or one swap away, until it stops improving. Then the climb starts again. The result
    is the best board seen, which is not proved to be the best there is. On Ctrl-C, or when the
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
        The number of climbs. By default it climbs until three in all have reached the best
        score, or ten in a row have not beaten it.
    moves, periodic, qu
        As for `board_graph`.
    workers : int, optional
        The number of threads; by default, one for each core.
    progress : bool, optional
        As for `score_boards`. The bar shows the best score so far.

    Returns
    -------
    BestBoard
        With `board` (a graph), `score`, and `history`: a list of named tuples
        ``(boards_scored, score)``, one for each new best score.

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
    scorer = scorer_for(as_trie(words), rules)
    faces, chances = _letters(scorer.trie, qu)
    grid = Group(np.arange(0), np.empty(0), faces, grid_neighbours(shape, moves, bool(periodic)))
    climber = _Climber(scorer, grid, numpy_generator(seed), timeout, progress, workers)
    try:
        with suppress(OutOfTime, SearchTimeout):
            peaks: list[int] = []
            while len(peaks) < restarts if restarts else not _is_settled(peaks):
                peaks.append(climber.climb(chances))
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
    return BestBoard(board, climber.history[-1].score, climber.history)


def _is_settled(peaks: list[int]) -> bool:
    best = max(peaks, default=0)
    return bool(peaks) and (peaks.count(best) >= 3 or len(peaks) - peaks.index(best) > 10)


def _letters(trie: Trie, qu: bool) -> tuple[list[str], NDArray[np.float64]]:
    """The tiles to choose from, and their frequencies in the words."""
    counts = {c: n for c, n in sorted(Counter("".join(trie._keys)).items()) if fits_wildcard(c)}
    if not counts:
        raise ValueError("the word list has no letters to make a board from")
    tiles = [with_qu(tile) if qu else tile for tile in map(trie._text, counts)]
    return tiles, np.array(list(counts.values())) / sum(counts.values())


class _Climber:
    """Scores boards, and remembers the best that it has seen."""

    def __init__(
        self,
        scorer: Scorer,
        grid: Group,
        rng: np.random.Generator,
        timeout: float | None,
        progress: bool | None,
        workers: int | None,
    ) -> None:
        self.history: list[Improvement] = []
        self.best: Codes = np.empty(0, np.uint32)
        self._scorer, self._grid, self._rng, self._timeout = scorer, grid, rng, timeout
        self._clock = Clock(timeout, progress, self._status)
        self._threads = workers or jit.core_count()
        self._pool = ThreadPoolExecutor(self._threads)
        self._scored = 0
        self._cells = len(grid.neighbours)
        self._symmetries = _symmetries(grid)

    def climb(self, chances: NDArray[np.float64]) -> int:
        """Climb from random boards until the pool holds still; return its best score."""
        size = min(_POOL_PER_CELL * self._cells, 500)
        boards = self._rng.choice(len(chances), (size, self._cells), p=chances).astype(np.uint32)
        pool: dict[bytes, int] = {}
        while len(boards):
            scores = self._score(boards)
            leaders = np.argsort(-scores, kind="stable")[: 4 * size]
            fresh = dict(zip(self._names(boards[leaders]), scores[leaders].tolist(), strict=True))
            # The sort is stable, so a newcomer must beat a member, and the climb ends.
            ranked = sorted((pool | fresh).items(), key=lambda entry: -entry[1])[:size]
            newcomers = b"".join(name for name, _ in ranked if name not in pool)
            pool = dict(ranked)
            boards = self._near(np.frombuffer(newcomers, np.uint32).reshape(-1, self._cells))
        return max(pool.values())

    def close(self) -> None:
        self._clock.close()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _names(self, boards: Codes) -> Iterator[bytes]:
        """One name for all the turns and reflections of a board, which would crowd the pool."""
        return (min(map(np.ndarray.tobytes, board[self._symmetries])) for board in boards)

    def _near(self, boards: Codes) -> Codes:
        """The boards one changed letter or one swap away; a sample, if there are too many."""
        cells, faces = self._cells, len(self._grid.faces)
        if cells * faces + math.comb(cells, 2) <= _MAX_NEIGHBOURS:
            cell, face = np.divmod(np.arange(cells * faces), faces)
            one, other = np.array(list(combinations(range(cells), 2)), int).reshape(-1, 2).T
        else:
            sample = max(min(_MAX_NEIGHBOURS // 2, 25_000 // cells), 1)
            cell, one, other = self._rng.integers(cells, size=(3, sample))
            face = self._rng.integers(faces, size=sample)
        near = np.repeat(boards[:, None], len(cell) + len(one), axis=1)
        near[:, np.arange(len(cell)), cell] = face
        swaps = len(cell) + np.arange(len(one))
        near[:, swaps, one], near[:, swaps, other] = boards[:, other], boards[:, one]
        names = np.unique(near.reshape(-1, cells).view(f"V{4 * cells}"))
        return names.view(np.uint32).reshape(-1, cells)

    def _score(self, boards: Codes) -> Scores:
        scores = np.zeros(len(boards), np.int64)
        at = 0
        while at < len(boards):
            # The first board goes by a search, so that there is a result however short the time.
            if self.history:
                self._clock.check()
            part = (
                self._by_kernel(boards[at:]) if self._has_kernel() else self._by_search(boards[at:])
            )
            scores[at : at + len(part)] = part
            best_before = self.history[-1].score if self.history else np.iinfo(np.int64).min
            record = np.maximum.accumulate(np.append(best_before, part))
            for i in np.flatnonzero(part > record[:-1]).tolist():
                rise = Improvement(self._scored + i + 1, int(part[i]))
                self.best, self.history = boards[at + i].copy(), [*self.history, rise]
            self._scored, at = self._scored + len(part), at + len(part)
        return scores

    def _has_kernel(self) -> bool:
        if not self.history or self._cells > MAX_VERTICES:
            return False
        return jit.is_loaded("score") or jit.is_worth_it("score", self._clock.elapsed, math.inf)

    def _by_kernel(self, boards: Codes) -> Scores:
        size = _BATCH * 16**2 // max(self._cells, 16) ** 2
        parts = np.array_split(boards[: size * self._threads], self._threads)
        groups = [self._grid._replace(codes=part) for part in parts]
        results = self._clock.wait_for(lambda: list(self._pool.map(self._scorer.by_kernel, groups)))
        for part, (scores, is_scored) in zip(parts, results, strict=True):
            for i in np.flatnonzero(~is_scored).tolist():
                scores[i] = self._by_search(part[i:])[0]
        return np.concatenate([scores for scores, _ in results])

    def _by_search(self, boards: Codes) -> Scores:
        left = None
        if self._timeout is not None:
            left = max(self._timeout - self._clock.elapsed, 0 if self.history else 1)
        group = self._grid._replace(codes=boards)
        return np.array([self._scorer.by_search(group, 0, "auto", left)])

    def _status(self) -> tuple[float, str]:
        share = self._clock.elapsed / self._timeout if self._timeout else 0
        best = self.history[-1].score if self.history else 0
        return share, f"best {best:,} of {self._scored:,} boards"


def _symmetries(grid: Group) -> NDArray[np.intp]:
    """The ways to map a small grid onto itself, as rows of cell numbers."""
    cells = range(len(grid.neighbours))
    G: Graph = nx.from_dict_of_lists(dict(enumerate(grid.neighbours)))
    found = islice(nx.vf2pp_all_isomorphisms(G, G), 128) if 1 < len(G) <= MAX_VERTICES else ()
    return np.array([cells, *([mapping[cell] for cell in cells] for mapping in found)])
