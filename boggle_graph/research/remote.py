"""Scoring chunks on any `concurrent.futures.Executor`, sending each worker the words once.

An executor cannot address one worker. So a chunk travels without the words, and a worker that
lacks them says so; that chunk then goes out again with the words, most likely to the same worker,
which is idle. A worker that joins late, or replaces a lost one, is served in the same way.
"""

import os
import uuid
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import count, islice
from typing import NamedTuple

from ..errors import BoardError
from ..search import jit
from .chunks import Chunk, begin, finish
from .scorer import Scorer, Scores

_KEPT_SCORERS = 4
_MODULE_ID = uuid.uuid4().hex
_scorers: dict[str, Scorer] = {}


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
    if chunk.engine == "auto" and not jit.has_numba():
        chunk = chunk._replace(engine="python")
    try:
        return _Reply(worker, finish(begin(chunk, scorer), scorer))
    except BoardError as error:
        return _Reply(worker, error)  # To be raised in order, so that the first bad board is named.


def score_remotely(
    chunks: Iterator[Chunk], scorer: Scorer, executor: Executor, window: int
) -> Generator[Scores, None, None]:
    """Each chunk's scores in order, with at most `window` chunks out at a time."""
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
            held.append(sent.chunk)  # Its words are on their way.
        else:
            is_old_news = sent.serial < served_at.get(reply.worker, -1)
            send(sent.chunk, None if is_old_news else reply.worker)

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
            # Deliveries of the words first, so that misses beside them are seen to be old.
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
