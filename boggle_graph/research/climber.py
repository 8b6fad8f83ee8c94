"""One climb toward the best board: simulated annealing of many boards at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..runtime.clock import Clock, OutOfTime
from ..runtime.jit import is_loaded
from ..runtime.parallel import parallel_map
from .encode import Group
from .scorer import UNSCORED, Detail, Scorer, Scores, Tally
from .space import Codes, SearchSpace

_CHAINS = 200
# The temperature at the start and at the end, in units of the mean score for each cell.
_HOT, _COLD = 1.0, 0.2
_STEPS_PER_CULL = 16
# The share of a timeout that may go to waiting for numba. To search meanwhile would starve its
# thread of the GIL, so Python gets only the rest.
_WAITING_SHARE = 0.7
_REMEMBERED_BYTES = 1 << 25


class Improvement(NamedTuple):
    """A new best score, and the number of boards that had been scored by then."""

    boards_scored: int
    score: int


class Climber:
    """Scores boards, and remembers the best that it has seen."""

    def __init__(
        self,
        scorer: Scorer,
        space: SearchSpace,
        timeout: float | None,
        progress: bool | None,
        threads: int,
    ) -> None:
        self.history: list[Improvement] = []
        self.best: Codes = np.empty(0, np.uint32)
        self.scored = 0
        self.is_kernel_late = False
        """Whether the search has had to go on without waiting for numba."""
        self._known: dict[bytes, int] = {}
        self._scorer, self._space, self._timeout = scorer, space, timeout
        self._clock = Clock(timeout, progress, self._status)
        self._threads = threads

    def climb(self, rng: np.random.Generator) -> tuple[Codes, int]:
        """Anneal new chains of boards, and return the best board that they reach, and its score."""
        if not self.history:  # There must be a result, even if the time runs out in the compiler.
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

    def _score(self, boards: Codes) -> Scores:
        """The scores. Chains often meet a board again, so recent ones are remembered."""
        self._clock.check()
        if len(self._known) * boards[0].nbytes > _REMEMBERED_BYTES:
            self._known.clear()
        # Each board as one bytes object.
        names = boards.view(f"V{boards[0].nbytes}").ravel().tolist()
        if new := {name: i for i, name in enumerate(names) if name not in self._known}:
            scores = self._score_new(boards[list(new.values())])
            self._known.update(zip(new, scores.tolist(), strict=True))
        return np.array([self._known[name] for name in names])

    def _score_new(self, boards: Codes) -> Scores:
        """Score boards, on the threads if the kernel takes them, and note any new best."""
        group = Group(np.arange(len(boards)), boards, self._space.faces, self._space.topology)
        tally = Tally(len(boards), Detail.SCORES)
        if self.history:
            self._run_kernel(group, tally)
        for i, score in enumerate(tally.scores.tolist()):
            if score == UNSCORED:
                self._scorer.by_search(group, i, tally, "auto", self._time_left())
                score = int(tally.scores[i])
            self.scored += 1
            if not self.history or score > self.history[-1].score:
                self.best = boards[i].copy()
                self.history.append(Improvement(self.scored, score))
        return tally.scores

    def _run_kernel(self, group: Group, tally: Tally) -> None:
        """Score the boards with the kernel, if it takes them and is ready in good time."""

        def score_share(places: NDArray[np.intp], clock: Clock) -> None:
            share = group._replace(places=places, codes=group.codes[places])
            self._scorer.by_kernel(share, tally, clock)

        if is_loaded("score"):
            self.is_kernel_late = False
            shares = np.array_split(group.places, min(self._threads, 1 + len(group.places) // 32))
            list(parallel_map(score_share, shares, self._clock, workers=len(shares)))
        elif not self.is_kernel_late:
            try:
                with self._clock.limited_to(_WAITING_SHARE):
                    score_share(group.places, self._clock)
            except OutOfTime:
                self.is_kernel_late = not is_loaded("score")

    def _time_left(self) -> float | None:
        """The timeout for one board's search. The first board gets a second in any case."""
        if self.history:
            self._clock.check()
        if self._timeout is None:
            return None
        return max(self._timeout - self._clock.elapsed, 0 if self.history else 1)

    def _status(self) -> tuple[float | None, str]:
        share = self._clock.elapsed / self._timeout if self._timeout else None
        best = self.history[-1].score if self.history else 0
        return share, f"best {best:,} of {self.scored:,} boards"
