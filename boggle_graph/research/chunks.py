"""Cutting a stream of boards into chunks, and scoring them on threads or on an executor."""

import os
import uuid
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import count, islice
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..errors import BoardError
from ..search.clock import thread_pool
from .dice import Boards
from .encode import Group, Reading, encode
from .scorer import Scorer, Scores

_CHUNK_CELLS = 1 << 16
_KEPT_SCORERS = 4
_MODULE_ID = uuid.uuid4().hex
_scorers: dict[str, Scorer] = {}


class Chunk(NamedTuple):
    """Some boards, with all that a worker needs to score them except the words."""

    first_index: int
    boards: Sequence[Any]
    reading: Reading
    engine: str


def cut(boards: Iterable[Any], most: int) -> Iterator[tuple[int, Sequence[Any]]]:
    """Runs of at most `most` boards, fewer if they are large, each with its first index."""
    if isinstance(boards, Boards):
        size = _chunk_size(boards.codes[:1].size, most)
        yield from ((at, boards[at : at + size]) for at in range(0, len(boards), size))
        return
    stream, at = iter(boards), 0
    for first in stream:
        # A graph takes a thousand times the memory of its text.
        cells = 16 * len(first) if isinstance(first, nx.Graph) else 16
        cells = len(first) if isinstance(first, str) else cells
        run = [first, *islice(stream, _chunk_size(cells, most) - 1)]
        yield at, run
        at += len(run)


def _chunk_size(cells: int, most: int) -> int:
    return max(1, min(most, _CHUNK_CELLS // max(cells, 1)))


def _by_kernel(chunk: Chunk, scorer: Scorer) -> tuple[Chunk, Scores, list[tuple[Group, int]]]:
    """The quick part, which gains from threads. It also lists the boards that it left unscored."""
    scores, left = np.zeros(len(chunk.boards), np.int64), []
    for group in encode(chunk.boards, chunk.first_index, chunk.reading):
        scores[group.places], is_scored = scorer.by_kernel(group, chunk.engine)
        left += [(group, i) for i in np.flatnonzero(~is_scored).tolist()]
    return chunk, scores, left


def _by_search(
    scorer: Scorer, chunk: Chunk, scores: Scores, left: list[tuple[Group, int]]
) -> Scores:
    """Search the boards that are left. This can take long, so do it where Ctrl-C is heard."""
    engine = "python" if chunk.engine == "python" else "auto"
    for group, i in left:
        try:
            scores[group.places[i]] = scorer.by_search(group, i, engine)
        except BoardError as error:
            raise BoardError(str(error), chunk.first_index + int(group.places[i])) from None
    return scores


def score_on_threads(
    chunks: Iterator[Chunk], scorer: Scorer, threads: int
) -> Generator[Scores, None, None]:
    """Each chunk's scores, in order."""
    pool = thread_pool(threads)
    jobs = (pool.submit(_by_kernel, chunk, scorer) for chunk in chunks)
    try:
        waiting = deque(islice(jobs, 2 * threads))
        while waiting:
            part = waiting.popleft().result()
            waiting.extend(islice(jobs, 1))
            yield _by_search(scorer, *part)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Reply(NamedTuple):
    worker: str
    outcome: Scores | BoardError | None
    """None if the worker lacks the words."""


class _Sent(NamedTuple):
    chunk: Chunk
    serial: int
    words_for: str | None


def _work(run: str, serial: int, chunk: Chunk, scorer: Scorer | None) -> _Reply:
    """Runs on a worker. `serial` keeps Dask from answering a repeated call from its cache."""
    worker = f"{_MODULE_ID}-{os.getpid()}"
    if scorer is not None:
        _scorers.setdefault(run, scorer)
        for old in list(_scorers)[:-_KEPT_SCORERS]:
            _scorers.pop(old, None)
    scorer = _scorers.get(run, scorer)
    if scorer is None:
        return _Reply(worker, None)
    try:
        return _Reply(worker, _by_search(scorer, *_by_kernel(chunk, scorer)))
    except BoardError as error:
        return _Reply(worker, error)  # To be raised in order, so that the first bad board is named.


def score_on_executor(
    chunks: Iterator[Chunk], scorer: Scorer, executor: Executor, window: int
) -> Generator[Scores, None, None]:
    """Each chunk's scores in order, with at most `window` chunks out at a time.

    An executor cannot address one worker. So a chunk travels without the words, and a worker that
    lacks them says so. That chunk then goes out again with the words, most likely to the same
    worker, which is idle. A worker that joins late, or replaces a lost one, is served in this way.
    """
    run, serials = uuid.uuid4().hex, count()
    out: dict[Future[_Reply], _Sent] = {}
    order: deque[int] = deque()
    results: dict[int, Scores | BoardError] = {}
    held: list[Chunk] = []
    served_at: dict[str, int] = {}

    def send(chunk: Chunk, words_for: str | None = None) -> None:
        sent = _Sent(chunk, next(serials), words_for)
        out[executor.submit(_work, run, sent.serial, chunk, scorer if words_for else None)] = sent

    def receive(sent: _Sent, reply: _Reply) -> None:
        if reply.outcome is not None:
            results[sent.chunk.first_index] = reply.outcome
            if sent.words_for:
                served_at[reply.worker] = next(serials)
        elif any(other.words_for == reply.worker for other in out.values()):
            held.append(sent.chunk)  # Another chunk is already taking the words there.
        else:
            is_served = sent.serial < served_at.get(reply.worker, -1)
            send(sent.chunk, None if is_served else reply.worker)

    try:
        while True:
            if not any(sent.words_for for sent in out.values()):
                while held:
                    send(held.pop(0))
                for chunk in islice(chunks, max(window - len(out), 0)):
                    order.append(chunk.first_index)
                    send(chunk)
            if not out:
                return
            done = wait(out, return_when=FIRST_COMPLETED).done
            # Replies to chunks that carried the words go first, so that none is sent them again.
            for future in sorted(done, key=lambda future: out[future].words_for is None):
                receive(out.pop(future), future.result())
            while order and order[0] in results:
                outcome = results.pop(order.popleft())
                if isinstance(outcome, BoardError):
                    raise outcome
                yield outcome
    finally:
        for future in out:
            future.cancel()
