"""Searching for the best board by simulated annealing.

A *chain* is one board that changes step by step. A *climb* is one run of annealing, which moves
many chains at the same time.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..runtime.clock import Clock, OutOfTime
from ..runtime.jit import has_numba, is_loaded
from ..runtime.parallel import Threads, core_count
from .batch import UNSCORED, Batch, Chunk
from .dice import numpy_generator
from .encode import Group
from .kernel import MAX_VERTICES
from .scorer import Scores
from .space import SearchSpace

Codes = NDArray[np.uint32]

# The number of chains in a climb. The kernel scores one board from each chain in a single batch.
_CHAINS = 200
# The temperatures at the start and at the end of a climb. They are multiplied by the mean score of
# the boards, and divided by the number of cells.
_HOT, _COLD = 1.0, 0.2
_STEPS_PER_CULL = 16
_SWAP_SHARE = 0.5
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
        self,
        space: SearchSpace,
        seed: Any,
        timeout: float | None,
        progress: bool | None,
        workers: int | None,
    ) -> None:
        self.history: list[Improvement] = []
        self.best: Codes
        self.best_score = self.scored = 0
        self.is_kernel_late = False
        """Whether the search stopped waiting for numba to compile, and continued in Python."""
        self._space, self._rng, self._timeout = space, numpy_generator(seed), timeout
        self._batch, self._known = Batch(space.scorer, space.reading), dict[bytes, int]()
        self._clock = Clock(timeout, progress, self._status)
        self._threads = Threads(workers or core_count(), self._clock)
        # The chance of choosing a face is roughly proportional to how often its rarest letter
        # occurs in the words.
        counts, keys = space.letter_counts, space.keys
        self._weight_up_to = np.cumsum([1 + min(counts[c] for c in keys[n]) for n in space.offered])

    def climb(self) -> tuple[Codes, int]:
        """Anneal new chains of boards, and return the best board that they reach, and its score."""
        if not self.history:
            # Score one board without the kernel, so that there is a result even if the compile is
            # slow. This board gets at least a second, even if the time has run out.
            boards = self._first_boards(1)
            chunk = Chunk(0, self._space.on_grid(boards))
            self._batch.by_search(chunk, 0, Clock(max(self._clock.remaining, 1)))
            self._record(boards[0], chunk.scores[0], 1)
        boards = self._first_boards(_CHAINS)
        scores = self._score(boards)
        best_board, peak = boards[scores.argmax()].copy(), scores.max()
        for step, heat in enumerate(np.geomspace(_HOT, _COLD, 2 * len(self._space.free) ** 2)):
            near = self._mutated(boards)
            new = self._score(near)
            temperature = heat * abs(scores.mean()) / len(best_board)
            accepted = scores - new <= self._rng.exponential(temperature, _CHAINS)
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

    def _first_boards(self, count: int) -> Codes:
        """Return copies of `start` if it was given, or else random boards that each hold a word.

        Without the word, a list of a few long words would leave every board at 0 points.
        """
        start, scorer = self._space.start, self._space.scorer
        if start:
            return np.array([start] * count, np.uint32)
        earning = np.flatnonzero(scorer.points > 0)
        numbers = self._rng.choice(earning if len(earning) else len(scorer.trie), count)
        return np.array([self._filled(self._with_word(scorer.trie.keys[n])) for n in numbers], "u4")

    def _with_word(self, word: str) -> dict[int, int]:
        """Place as much of a word as fits on a random path.

        Returns the code for each tile of that path, and for each fixed tile.
        """
        space = self._space
        codes, used = dict(space.held), set[int]()
        onward: Iterable[int] = space.G
        while steps := [
            (cell, code)
            for code, key in enumerate(space.keys)
            if key and word.startswith(key)
            for cell in onward
            if cell not in used
            and (codes[cell] == code if cell in codes else code in space.offered)
        ]:
            cell, code = steps[self._rng.integers(len(steps))]
            if space.dice and not space.dice.can_show((codes | {cell: code}).values()):
                break
            codes[cell], word, onward = code, word.removeprefix(space.keys[code]), space.G[cell]
            used.add(cell)
        return codes

    def _filled(self, codes: dict[int, int]) -> Any:
        """A board with these codes, and random tiles in the other cells."""
        board = self._random_codes(len(self._space.G))
        if dice := self._space.dice:
            taken = dice.assign(codes.values()) or ()
            spare = [cube for die, cube in enumerate(dice.cubes) if cube and die not in taken]
            empty = [cell for cell in self._space.G if cell not in codes]
            for cell, die in zip(empty, self._rng.permutation(len(spare)), strict=False):
                board[cell] = spare[die][self._rng.integers(len(spare[die]))]
        board[list(codes)] = list(codes.values())
        return board

    def _mutated(self, boards: Codes) -> Codes:
        """Swap two tiles of each board, or change one. A change that the dice forbid is undone."""
        near, every, free = boards.copy(), np.arange(_CHAINS), self._space.free
        one, other = free[self._rng.integers(len(free), size=(2, _CHAINS))]
        is_swap = self._rng.random(_CHAINS) < _SWAP_SHARE
        near[every, one] = np.where(is_swap, boards[every, other], self._random_codes(_CHAINS))
        near[is_swap, other[is_swap]] = boards[is_swap, one[is_swap]]
        if dice := self._space.dice:
            for i in every[~is_swap].tolist():
                if not dice.can_show(near[i].tolist()):
                    near[i] = boards[i]
        return near

    def _random_codes(self, count: int) -> Any:
        return self._weight_up_to.searchsorted(self._rng.random(count) * self._weight_up_to[-1])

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
        """Score boards with the kernel where possible, and record any new best."""
        chunk, before = Chunk(0, self._space.on_grid(boards)), self.scored
        if boards.shape[1] <= MAX_VERTICES and has_numba():
            self._run_kernel(chunk, boards)
        scores = chunk.scores
        for i in np.flatnonzero((scores == UNSCORED) | (scores > self.best_score)).tolist():
            if scores[i] == UNSCORED:
                self._clock.check()
                self._batch.by_search(chunk, i, self._clock)
            self._record(boards[i], scores[i], before + i + 1)
        self.scored = before + len(boards)
        return scores

    def _record(self, board: Codes, score: int, scored: int) -> None:
        """Note the score of a board, and the number of boards that have been scored so far."""
        self.scored = scored
        if not self.history or score > self.best_score:
            self.best, self.best_score = board.copy(), int(score)
            self.history.append(Improvement(scored, self.best_score))

    def _run_kernel(self, chunk: Chunk, boards: Codes) -> None:
        """Share the boards among the threads. Do nothing if the kernel is not compiled in time."""

        def score_share(places: Any, clock: Clock) -> None:
            group = Group(places, boards[places], self._space.faces, self._space.G)
            self._batch.by_kernel(chunk, group, clock)

        places = np.arange(len(boards))
        if is_loaded("score"):
            self.is_kernel_late = False
            shares = np.array_split(places, min(self._threads.count, len(places)))
            list(self._threads.map(score_share, shares))
        elif not self.is_kernel_late:
            try:
                with self._clock.limited_to(_WAITING_SHARE):
                    score_share(places, self._clock)
            except OutOfTime:
                self.is_kernel_late = not is_loaded("score")

    def _status(self) -> tuple[float | None, str]:
        share = self._clock.elapsed / self._timeout if self._timeout else None
        return share, f"best {self.best_score:,} of {self.scored:,} boards"
