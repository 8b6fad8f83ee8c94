"""One climb toward the best board: simulated annealing of many boards at once."""

from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..search.clock import Clock, thread_pool
from .encode import Group
from .scorer import UNSCORED, Scorer, Scores

Codes = NDArray[np.uint32]

_CHAINS = 200
_HOT, _COLD = 1.0, 0.2  # In units of the mean score of a cell.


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
        timeout: float | None,
        progress: bool | None,
        threads: int,
    ) -> None:
        self.history: list[Improvement] = []
        self.best: Codes = np.empty(0, np.uint32)
        self.scored = 0
        self._scorer, self._grid, self._timeout = scorer, grid, timeout
        self._clock = Clock(timeout, progress, self._status)
        self._threads, self._pool = threads, thread_pool(threads)

    def climb(self, chances: NDArray[np.float64], rng: np.random.Generator) -> int:
        """Anneal random boards, whose letters have these chances, and return the best score."""
        cells, chains = len(self._grid.neighbours), np.arange(_CHAINS)
        boards = rng.choice(len(chances), (_CHAINS, cells), p=chances).astype(np.uint32)
        if not self.history:
            self._score(boards[:1])
        scores = self._score(boards)
        peak = scores.max()
        for step, heat in enumerate(np.geomspace(_HOT, _COLD, 2 * cells**2)):
            # Swap two tiles, or else change one.
            near, (one, other) = boards.copy(), rng.integers(cells, size=(2, _CHAINS))
            near[chains, one], near[chains, other] = boards[chains, other], boards[chains, one]
            changed = chains[rng.random(_CHAINS) < 0.5]
            near[changed] = boards[changed]
            near[changed, one[changed]] = rng.choice(len(chances), len(changed), p=chances)

            new = self._score(near)
            accepted = scores - new <= rng.exponential(heat * abs(scores.mean()) / cells, _CHAINS)
            boards[accepted], scores[accepted] = near[accepted], new[accepted]
            peak = max(peak, new.max())
            if step % cells == 0:  # The worst chains go on from the best boards.
                worst, *_, best = np.split(np.argsort(scores, kind="stable"), 10)
                boards[worst], scores[worst] = boards[best], scores[best]
        return int(peak)

    def close(self) -> None:
        self._clock.close()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _score(self, boards: Codes) -> Scores:
        # The first board is searched before any wait for the compiler, so that there is a result.
        engine = "auto" if self.history else "python"
        groups = [self._grid._replace(codes=c) for c in np.array_split(boards, self._threads)]
        self._scorer.by_kernel(self._grid, engine, self._clock)  # Compile, within the timeout.
        parts = self._pool.map(self._scorer.by_kernel, groups, repeat(engine))
        scores = np.concatenate(self._clock.wait_for(lambda: list(parts)))
        for i, score in enumerate(scores.tolist()):
            if score == UNSCORED:
                scores[i] = score = self._by_search(self._grid._replace(codes=boards), i)
            self.scored += 1
            if not self.history or score > self.history[-1].score:
                self.best = boards[i].copy()
                self.history.append(Improvement(self.scored, score))
        self._clock.check()
        return scores

    def _by_search(self, group: Group, i: int) -> int:
        if self.history:
            self._clock.check()
        left = None
        if self._timeout is not None:
            left = max(self._timeout - self._clock.elapsed, 0 if self.history else 1)
        return self._scorer.by_search(group, i, "auto", left)

    def _status(self) -> tuple[float | None, str]:
        share = self._clock.elapsed / self._timeout if self._timeout else None
        best = self.history[-1].score if self.history else 0
        return share, f"best {best:,} of {self.scored:,} boards"
