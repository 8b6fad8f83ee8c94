"""Running a whole proof: checking arguments, choosing a threshold and sending out the classes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from ...board.graph import Cell, Shape
from ...errors import SearchTimeout
from ...messages import counted
from ...runtime import jit
from ...runtime.clock import Clock, OutOfTime
from ...runtime.parallel import checked_workers, parallel_map
from ...saving import FilePath
from ...scoring import Rules
from ...validation import check_count
from ..climber import Climber
from ..encode import Reading
from ..faces import Dice
from ..space import SearchSpace
from .checkpoint import opened
from .classes import automorphisms, count_classes, distinct_classes, make_plan
from .finds import Finds
from .job import Class, ProofJob
from .search import add_blocked_boards, search
from .terms import Terms

_Task: TypeAlias = tuple[int, Class, int]
"""A class's number, the class, and the threshold."""

_MAX_SCORE = 2**63 - 1
_CLIMB_SECONDS, _PYTHON_CLIMB_SECONDS = 10, 0.5
# Without numba, a proof is refused if it exceeds both of these limits.
_PYTHON_BOARDS, _PYTHON_TERMS = 1_000_000, 20_000_000
_UNITS = [("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("min", 60), ("s", 1)]


@dataclass(frozen=True)
class Proof:
    """What `prove_best_boards` proved.

    Attributes
    ----------
    boards : list of (str, int)
        The text and score of every board that scores `at_least` or more, from the highest.
        Boards that are turns or mirror images of each other, or shifts on a torus, are listed once:
        as the text that comes first in the alphabet. With `fixed`, only the images that keep those
        tiles in place are considered, so the text may differ from `canonical_board`'s.
    at_least : int
        The threshold: the one given, or else the highest score there is.
    seconds : float
        The processor time of the search, summed over its workers and over a checkpoint's runs.
    """

    boards: list[tuple[str, int]]
    at_least: int
    seconds: float

    def __repr__(self) -> str:
        shown = ", ".join(f"{text} {score:,}" for text, score in self.boards[:3])
        boards = counted(len(self.boards), "board scores", "boards score")
        more = ", ..." * (len(self.boards) > 3)
        return f"<Proof: {boards} {self.at_least:,} or more{': ' * bool(shown)}{shown}{more}>"


def prove_best_boards(
    shape: Shape,
    words: Iterable[str],
    rules: Rules = "classic",
    *,
    at_least: int | None = None,
    fixed: Mapping[Cell, str] | None = None,
    dice: Dice | None = None,
    checkpoint: FilePath | None = None,
    timeout: float | None = None,
    executor: Executor | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    moves: str = "king",
    periodic: bool = False,
    qu: bool = False,
    workers: int | None = None,
    progress: bool | None = None,
) -> Proof:
    """Find the best boards of a shape, and prove that no other is as good.

    Parameters
    ----------
    shape : (rows, columns)
    words : Trie or iterable of str
        Without `dice`, the tiles are the letters of these words.
    rules : str, dict, list or callable
        As for `score_word`, with no negative points.
    at_least : int, optional
        List every board with this score or more. By default, those with the highest score.
    fixed : dict, optional
        Tiles to hold, by ``(row, col)``. ``"#"`` holds a hole.
    dice : str, list or dict, optional
        As for `roll_boards`. Only boards that distinct dice can show count. A blocked face leaves
        a hole, and uses up its die; a hole in `fixed` needs no die. A die whose faces are all
        blocked is refused.
    checkpoint : str or path, optional
        A file that records the progress. The same call resumes from it, even after a crash. Other
        programs may read it meanwhile. It is refused if it is for another proof, or is cut short.
    timeout : float, optional
        The most seconds to spend.
    executor : concurrent.futures.Executor, optional
        Where to run, as for `score_boards`.
    min_length, max_length, moves, periodic, qu
        As for `optimize_board`.
    workers : int, optional
        As for `score_boards`. Each takes up to about 1 GB of memory. If a Dask worker is lost,
        its share is done again.
    progress : bool, optional
        As for `score_boards`. The bar shows the time left.

    Returns
    -------
    Proof

    Raises
    ------
    SearchTimeout
        If the time runs out. Nothing is proved then.
    ValueError
        If a word has negative points, no board meets the constraints, the board has more than 62
        tiles or 254 kinds of tile, over a million boards qualify, or the checkpoint is refused.
    ImportError
        If the job is large and numba is missing.

    See Also
    --------
    optimize_board, canonical_board

    Notes
    -----
    The time grows exponentially with the cells. With a full English list, 3x3 takes seconds and
    4x4 needs a cluster. A lower threshold, wildcards and repeated letters all make it slower.

    Examples
    --------
    >>> words = ["cat", "cats", "act", "tact"]
    >>> prove_best_boards((2, 2), words, fixed={(0, 0): "s"}).boards
    [('sa/ct', 3), ('sa/tc', 3), ('sc/ta', 3)]
    """
    workers, executor = checked_workers(workers, executor)
    if at_least is not None:
        check_count("at_least", at_least)
        if (at_least := int(at_least)) > _MAX_SCORE:
            raise ValueError(f"at_least must be at most {_MAX_SCORE:,}")
    status = _Status()
    clock = Clock(timeout, progress, lambda: status.now(clock.elapsed), "proving")
    reading = Reading(moves, periodic, qu)
    space = SearchSpace(shape, words, rules, min_length, max_length, reading, dice, fixed)
    job = ProofJob(space)
    finds = Finds(job.size, at_least or 0, at_least is None)
    try:
        with closing(clock), opened(checkpoint, space, at_least) as record:
            job.spellings, symmetries = job.spell(clock), automorphisms(job, clock)
            _check_python_can(job, clock)
            plan = record.plan(
                lambda: make_plan(job, symmetries, lambda some: Terms(job, some).load(clock))
            )
            done = record.load(finds)
            if finds.rises and not done:
                finds.threshold = _climb(space, clock, None if executor else workers)
            status = _Status(count_classes(plan, symmetries), len(done), clock.elapsed)

            def tasks() -> Iterator[_Task]:
                """The classes that are left, each with the threshold at the time it is sent."""
                for number, boards in distinct_classes(plan, symmetries):
                    if number not in done:
                        status.sent += 1
                        yield number, boards, finds.threshold

            if not executor and not jit.has_numba():
                workers = 1  # Because of the GIL, more threads would not make Python code faster.
            work = partial(_search_one, job, finds.rises)
            results = parallel_map(
                work, tasks(), clock, workers=workers, executor=executor, ordered=False
            )
            with closing(results):
                for number, found in results:
                    record.save(number, found)
                    finds.add(found.boards, found.scores, found.threshold, found.seconds)
                    status.ended += 1
                    clock.check()
            add_blocked_boards(space, finds, clock)
            return Proof(finds.listed(space, symmetries, clock), finds.threshold, finds.seconds)
    except (OutOfTime, SearchTimeout):
        kept = "a checkpoint would keep the progress" if checkpoint is None else "run it again"
        raise SearchTimeout(
            message=f"the proof timed out unfinished, so nothing is proved "
            f"({status.now(clock.elapsed)[1]}); {kept}"
        ) from None


@dataclass
class _Status:
    """How many classes a proof has, and how many of them earlier runs and this run have done."""

    total: int = 0
    done_before: int = 0
    started: float = 0
    sent: int = 0
    ended: int = 0

    def now(self, elapsed: float) -> tuple[float, str]:
        """The share that is done, and a text with the time left at this run's rate."""
        if not self.total:
            return 0, "preparing"
        done, total = self.done_before + self.ended, max(self.total, self.done_before + self.sent)
        # Until the first class is finished, the elapsed time is only a lower bound on the time that
        # one class takes.
        left = (elapsed - self.started) * (total - done) / (self.ended or self.sent or 1)
        unit, seconds = next((pair for pair in _UNITS if left >= 2 * pair[1]), _UNITS[-1])
        remark = f"{'about' if self.ended else 'over'} {left / seconds:,.0f} {unit} left"
        return done / total, f"{done:,} of {total:,} classes, {remark}"


def _check_python_can(job: ProofJob, clock: Clock) -> None:
    if jit.has_numba() or math.prod(map(len, job.all_boards)) <= _PYTHON_BOARDS:
        return
    if Terms(job, job.all_boards).count(clock, _PYTHON_TERMS) > _PYTHON_TERMS:
        raise ImportError(
            "a proof of this size is too slow in Python; install boggle-graph with its fast extra "
            '(pip install ".[fast]"), which has numba'
        )


def _climb(space: SearchSpace, clock: Clock, workers: int | None) -> int:
    """Return the best score from one short run of annealing.

    A real board has this score, so using it as the threshold cannot exclude the best board.
    """
    seconds = min(clock.remaining, _CLIMB_SECONDS if jit.has_numba() else _PYTHON_CLIMB_SECONDS)
    climber = Climber(space, 0, seconds, False, workers)
    with closing(climber), suppress(OutOfTime, SearchTimeout):
        climber.climb()
    return climber.best_score


def _search_one(job: ProofJob, rises: bool, task: _Task, clock: Clock) -> tuple[int, Finds]:
    number, boards, threshold = task
    return number, search(job, boards, threshold, rises, clock)
