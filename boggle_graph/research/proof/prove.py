"""A whole proof: its arguments, its threshold, and handing its classes to the workers."""

import math
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...board.graph import MOVES, Cell, Shape
from ...errors import SearchTimeout
from ...messages import warn
from ...reading.boards import checked_shape
from ...runtime import jit
from ...runtime.clock import Clock, OutOfTime
from ...runtime.parallel import core_count, parallel_map
from ...saving import FilePath
from ...scoring import Rules
from ...trie import key_trie
from ...validation import check_choice, check_count
from ..batch import Run, checked_run, naming_unpicklable
from ..climber import Climber
from ..encode import Reading
from ..faces import Dice
from ..scorer import scorer_for
from ..space import SearchSpace
from .checkpoint import Checkpoint, opened
from .classes import Classes, automorphisms, make_plan
from .finds import Finds
from .job import Class, Job
from .search import add_blocked_boards, search
from .terms import Terms

_MAX_SCORE = 2**63 - 1
_CLIMB_SECONDS, _PYTHON_CLIMB_SECONDS = 10, 0.5
_PYTHON_BOARDS, _PYTHON_TERMS, _PYTHON_SECONDS = 1_000_000, 20_000_000, 10
_FAST_EXTRA = 'install boggle-graph with its fast extra (pip install ".[fast]"), which has numba'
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
        boards = "1 board scores" if len(self.boards) == 1 else f"{len(self.boards):,} boards score"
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
        a hole, and uses up its die; a hole in `fixed` needs no die.
    checkpoint : str or path, optional
        A file that records the progress. The same call goes on from it, however the last one ended.
    timeout : float, optional
        The most seconds to spend.
    executor : concurrent.futures.Executor, optional
        Where to run, as for `score_boards`.
    min_length : int
        Only words of so many letters or more count.
    max_length : int, optional
        Only words of so many letters or fewer count.
    moves : {"king", "orthogonal", "hex"}
        Which tiles touch, as for `board_graph`.
    periodic : bool
        Whether the edges wrap around.
    qu : bool
        Whether a Q tile is read as Qu.
    workers : int, optional
        As for `score_boards`. Each takes up to about 1 GB of memory.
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
        If a word has negative points, no board meets the constraints, over a million boards
        qualify, or the checkpoint is for another proof.
    ImportError
        If the job is large and numba is missing.

    See Also
    --------
    optimize_board, canonical_board

    Notes
    -----
    The time grows exponentially with the cells. With a full English list, 3x3 takes seconds and
    4x4 needs a cluster.

    Examples
    --------
    >>> words = ["cat", "cats", "act", "tact"]
    >>> prove_best_boards((2, 2), words, fixed={(0, 0): "s"}).boards
    [('sa/ct', 3), ('sa/tc', 3), ('sc/ta', 3)]
    """
    shape, run = checked_shape(shape), checked_run(Run(workers, executor, progress))
    check_choice("moves", moves, MOVES)
    if at_least is not None:
        check_count("at_least", at_least)
        if (at_least := int(at_least)) > _MAX_SCORE:
            raise ValueError(f"at_least must be at most {_MAX_SCORE:,}")
    status = _Status()
    clock = Clock(timeout, progress, lambda: status.now(clock.elapsed), "proving")
    words, reading = key_trie(words), Reading(moves, bool(periodic), bool(qu))
    scorer = scorer_for(words, rules, min_length, max_length)
    job = Job(scorer, SearchSpace(scorer, words, shape, reading, dice, fixed, None), shape, reading)
    finds = Finds(len(job.cells), at_least or 0, at_least is None)
    try:
        with closing(clock), opened(checkpoint, job, at_least) as record:
            job.spellings, symmetries = job.spell(clock), automorphisms(job, clock)
            _check_python_can(job, clock)
            plan = partial(make_plan, job, symmetries, lambda some: Terms(job, some).load(clock))
            classes = Classes(record.plan(plan), symmetries)
            done = record.load(finds)
            if finds.rises and not done:
                finds.threshold = _climb(job, clock, run)
            status.start(classes.estimate, len(done), clock.elapsed)
            left = ((number, boards) for number, boards in classes if number not in done)
            _search_all(job, left, finds, record, run, clock, status)
            add_blocked_boards(job, finds, clock)
            return Proof(finds.listed(job, symmetries, clock), finds.threshold, finds.seconds)
    except OutOfTime:
        kept = "pass checkpoint= to keep the progress" if checkpoint is None else "run it again"
        raise SearchTimeout(
            message=f"the proof timed out unfinished, so nothing is proved "
            f"({status.now(clock.elapsed)[1]}); {kept}"
        ) from None


class _Status:
    """How far a proof has come, and the time that the rest will take at this run's rate."""

    def __init__(self) -> None:
        self.total = self.done = self.running = self._done_before = 0
        self._started = 0.0

    def start(self, total: int, done: int, elapsed: float) -> None:
        self.total, self.done, self._done_before, self._started = total, done, done, elapsed

    def now(self, elapsed: float) -> tuple[float, str]:
        if not self.total:
            return 0, "preparing"
        # Until a class ends, all that is known is that those under way take longer than this.
        ended, total = self.done - self._done_before, max(self.total, self.done + self.running)
        left = (elapsed - self._started) * (total - self.done) / (ended or self.running or 1)
        unit, seconds = next((pair for pair in _UNITS if left >= 2 * pair[1]), _UNITS[-1])
        remark = f"{'about' if ended else 'over'} {left / seconds:,.0f} {unit} left"
        return self.done / total, f"{self.done:,} of {total:,} classes, {remark}"


def _check_python_can(job: Job, clock: Clock) -> None:
    if jit.has_numba() or math.prod(map(len, job.all_boards)) <= _PYTHON_BOARDS:
        return
    if Terms(job, job.all_boards).count(clock, _PYTHON_TERMS) > _PYTHON_TERMS:
        raise ImportError(f"a proof of this size is too slow in Python; {_FAST_EXTRA}")


def _climb(job: Job, clock: Clock, run: Run) -> int:
    """A score that some board has, as the first threshold."""
    seconds = min(clock.remaining, _CLIMB_SECONDS if jit.has_numba() else _PYTHON_CLIMB_SECONDS)
    threads = run.workers if run.workers and not run.executor else core_count()
    with closing(Climber(job.scorer, job.space, seconds, False, threads)) as climber:
        with suppress(OutOfTime, SearchTimeout):
            climber.climb(np.random.default_rng(0))
        return climber.history[-1].score if climber.history else 0


def _search_all(
    job: Job,
    classes: Iterator[tuple[int, Class]],
    finds: Finds,
    record: Checkpoint,
    run: Run,
    clock: Clock,
    status: _Status,
) -> None:
    """Search the classes, each with the threshold of the moment, and record them as they end."""
    is_slow = not run.executor and not jit.has_numba()
    workers = 1 if is_slow else run.workers

    def tasks() -> Iterator[tuple[int, Class, int]]:
        for number, boards in classes:
            status.running += 1
            yield number, boards, finds.threshold

    work = partial(_search_one, job, finds.rises)
    results = parallel_map(
        work, tasks(), clock, workers=workers, executor=run.executor, ordered=False
    )
    with closing(results), naming_unpicklable(run, job.scorer):
        for number, found in results:
            record.save(number, found)
            finds.add(found.boards, found.scores, found.threshold)
            finds.seconds += found.seconds
            status.done, status.running = status.done + 1, status.running - 1
            clock.check()
            if is_slow and clock.elapsed > _PYTHON_SECONDS:
                is_slow = False
                warn(f"this proof runs in Python, which is slow; {_FAST_EXTRA}")


def _search_one(
    job: Job, rises: bool, task: tuple[int, Class, int], clock: Clock
) -> tuple[int, Finds]:
    number, boards, threshold = task
    return number, search(job, boards, threshold, rises, clock)
