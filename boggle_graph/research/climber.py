"""One hill climb: a pool of boards is replaced by the best of the boards near it."""

import math
from collections.abc import Iterator
from itertools import combinations, islice, repeat
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import Graph
from ..search import jit
from ..search.clock import Clock, thread_pool
from .encode import Group
from .scorer import MAX_VERTICES, Scorer, Scores

Codes = NDArray[np.uint32]

_POOL_PER_CELL = 12
_MAX_NEIGHBOURS = 1000
_BATCH = 2048


class Improvement(NamedTuple):
    """A new best score, and the number of boards that had been scored by then."""

    boards_scored: int
    score: int


class Climber:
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
        self._pool = thread_pool(self._threads)
        self.scored = 0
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
            fresh = dict(
                zip(self._canonical(boards[leaders]), scores[leaders].tolist(), strict=True)
            )
            # The sort is stable, so a newcomer must beat a member, and the climb ends.
            ranked = sorted((pool | fresh).items(), key=lambda entry: -entry[1])[:size]
            newcomers = b"".join(name for name, _ in ranked if name not in pool)
            pool = dict(ranked)
            boards = self._neighbours(np.frombuffer(newcomers, np.uint32).reshape(-1, self._cells))
        return max(pool.values())

    def close(self) -> None:
        self._clock.close()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _canonical(self, boards: Codes) -> Iterator[bytes]:
        """A canonical form of each board, so that its turns and reflections count as one."""
        return (min(map(np.ndarray.tobytes, board[self._symmetries])) for board in boards)

    def _neighbours(self, boards: Codes) -> Codes:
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
            # The first board is scored even if the time is up, so that there is a result.
            if self.history:
                self._clock.check()
            part = (
                self._by_kernel(boards[at:]) if self._has_kernel() else self._by_search(boards[at:])
            )
            scores[at : at + len(part)] = part
            best_before = self.history[-1].score if self.history else np.iinfo(np.int64).min
            record = np.maximum.accumulate(np.append(best_before, part))
            for i in np.flatnonzero(part > record[:-1]).tolist():
                rise = Improvement(self.scored + i + 1, int(part[i]))
                self.best, self.history = boards[at + i].copy(), [*self.history, rise]
            self.scored, at = self.scored + len(part), at + len(part)
        return scores

    def _has_kernel(self) -> bool:
        if not self.history or self._cells > MAX_VERTICES:
            return False
        is_due = jit.is_loaded("score") or jit.is_worth_it("score", self._clock.elapsed, math.inf)
        return is_due and self._scorer.load_kernel("auto", self._clock)

    def _by_kernel(self, boards: Codes) -> Scores:
        size = _BATCH * 16**2 // max(self._cells, 16) ** 2
        parts = np.array_split(boards[: size * self._threads], self._threads)
        groups = [self._grid._replace(codes=part) for part in parts]
        jobs = self._pool.map(self._scorer.by_kernel, groups, repeat("auto"))
        results = self._clock.wait_for(lambda: list(jobs))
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

    def _status(self) -> tuple[float | None, str]:
        share = self._clock.elapsed / self._timeout if self._timeout else None
        best = self.history[-1].score if self.history else 0
        return share, f"best {best:,} of {self.scored:,} boards"


def _symmetries(grid: Group) -> NDArray[np.intp]:
    """The ways to map a small grid onto itself, as rows of cell numbers."""
    cells = range(len(grid.neighbours))
    G: Graph = nx.from_dict_of_lists(dict(enumerate(grid.neighbours)))
    found = islice(nx.vf2pp_all_isomorphisms(G, G), 128) if 1 < len(G) <= MAX_VERTICES else ()
    return np.array([cells, *([mapping[cell] for cell in cells] for mapping in found)])
