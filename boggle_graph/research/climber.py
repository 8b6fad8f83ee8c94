"""Searching for the best board by simulated annealing.

A *chain* is one board that changes step by step. A *climb* is one run of annealing, which moves
many chains at the same time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..runtime.clock import Clock, OutOfTime
from ..runtime.jit import is_loaded
from ..runtime.parallel import Threads, core_count
from .encode import Group
from .scorer import UNSCORED, BoardCounts, Detail, Scores
from .space import Codes, SearchSpace

# The number of chains in a climb. The kernel scores one board from each chain in a single batch.
_CHAINS = 200
# The temperatures at the start and at the end of a climb. They are multiplied by the mean score of
# the boards, and divided by the number of cells.
_HOT, _COLD = 1.0, 0.2
_STEPS_PER_CULL = 16
# The share of a timeout that may be spent waiting for numba to compile the kernel. A search in
# Python during that time would hold the GIL and slow the compile, so it starts only afterwards.
_WAITING_SHARE = 0.7
_REMEMBERED_BYTES = 1 << 25


class Improvement(NamedTuple):
    """A new best score, and the number of boards that had been scored by then."""

    boards_scored: int
    score: int


class Climber:
    """Makes climbs, and remembers the best board that any of them has scored."""

    def __init__(
        self, space: SearchSpace, timeout: float | None, progress: bool | None, workers: int | None
    ) -> None:
        self.history: list[Improvement] = []
        self.best: Codes = np.empty(0, np.uint32)
        self.scored = 0
        self.is_kernel_late = False
        """Whether the search stopped waiting for numba to compile, and continued in Python."""
        self._known: dict[bytes, int] = {}
        self._scorer, self._space = space.scorer, space
        self._clock = Clock(timeout, progress, self._status)
        self._threads, self._timeout = Threads(workers or core_count(), self._clock), timeout

    def climb(self, rng: np.random.Generator) -> tuple[Codes, int]:
        """Anneal new chains of boards, and return the best board that they reach, and its score."""
        # Score one board in Python first, so that there is a result even if the compile is slow.
        if not self.history:
            self._score_new(self._space.first_boards(1, rng))
        boards = self._space.first_boards(_CHAINS, rng)
        scores = self._score(boards)
        best_board, peak = boards[scores.argmax()].copy(), scores.max()
        cells = len(self._space.topology.nodes)
        steps = 2 * len(self._space.free) ** 2
        for step, heat in enumerate(np.geomspace(_HOT, _COLD, steps)):
            near = self._space.mutated(boards, rng)
            new = self._score(near)
            temperature = heat * abs(scores.mean()) / cells
            accepted = scores - new <= rng.exponential(temperature, _CHAINS)
            boards[accepted], scores[accepted] = near[accepted], new[accepted]
            if new.max() > peak:
                best_board, peak = near[new.argmax()], new.max()
            if step % _STEPS_PER_CULL == 0:
                # Replace the worst tenth of the boards by copies of the best tenth.
                worst, *_, best = np.split(np.argsort(scores, kind="stable"), 10)
                boards[worst], scores[worst] = boards[best], scores[best]
        return best_board, int(peak)

    def close(self) -> None:
        self._clock.close()
        self._threads.close()

    def _score(self, boards: Codes) -> Scores:
        """Return the scores. Recent scores are cached, since chains often return to a board."""
        self._clock.check()
        if len(self._known) * boards[0].nbytes > _REMEMBERED_BYTES:
            self._known.clear()
        # View each board as one bytes object, which can be a key of a dict.
        names = boards.view(f"V{boards[0].nbytes}").ravel().tolist()
        if new := {name: i for i, name in enumerate(names) if name not in self._known}:
            scores = self._score_new(boards[list(new.values())])
            self._known.update(zip(new, scores.tolist(), strict=True))
        return np.array([self._known[name] for name in names])

    def _score_new(self, boards: Codes) -> Scores:
        """Score boards and record any new best. The kernel runs on the threads where possible."""
        group = Group(np.arange(len(boards)), boards, self._space.faces, self._space.topology)
        counts = BoardCounts(len(boards), Detail.SCORES)
        if self.history:
            self._run_kernel(group, counts)
            if counts.scores.min() > UNSCORED and counts.scores.max() <= self.history[-1].score:
                # Usually the kernel scores every board and finds no new best, so the loop below is
                # not needed.
                self.scored += len(boards)
                return counts.scores
        for i, score in enumerate(counts.scores.tolist()):
            if score == UNSCORED:
                if self.history:
                    self._clock.check()
                # The very first board gets at least a second, even if the time has run out.
                seconds = max(self._clock.remaining, 0 if self.history else 1)
                self._scorer.by_search(group, i, counts, "auto", seconds)
                score = int(counts.scores[i])
            self.scored += 1
            if not self.history or score > self.history[-1].score:
                self.best = boards[i].copy()
                self.history.append(Improvement(self.scored, score))
        return counts.scores

    def _run_kernel(self, group: Group, counts: BoardCounts) -> None:
        """Score the boards with the kernel, if it supports them and is compiled soon enough."""

        def score_share(places: NDArray[np.intp], clock: Clock) -> None:
            share = group._replace(places=places, codes=group.codes[places])
            self._scorer.by_kernel(share, counts, clock)

        if is_loaded("score"):
            self.is_kernel_late = False
            shares = np.array_split(group.places, min(self._threads.count, len(group.places)))
            list(self._threads.map(score_share, shares))
        elif not self.is_kernel_late:
            try:
                with self._clock.limited_to(_WAITING_SHARE):
                    score_share(group.places, self._clock)
            except OutOfTime:
                self.is_kernel_late = not is_loaded("score")

    def _status(self) -> tuple[float | None, str]:
        share = self._clock.elapsed / self._timeout if self._timeout else None
        best = self.history[-1].score if self.history else 0
        return share, f"best {best:,} of {self.scored:,} boards"
