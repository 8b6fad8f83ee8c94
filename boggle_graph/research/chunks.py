"""Cutting a stream of boards into chunks, and counting one chunk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..errors import BoardError
from ..runtime.clock import Clock
from ..runtime.jit import is_loaded
from .dice import Boards
from .encode import Reading, encode
from .scorer import MAX_BOARDS, UNSCORED, Detail, Scorer, Tally

_CHUNK_CELLS = 1 << 16
_MOST_BOARDS_IN_PYTHON = 128  # The bar moves after each chunk.
_TOO_FEW_TO_COMPILE = 200


class Chunk(NamedTuple):
    """Some boards, with all that a worker needs to count them except the words."""

    first_index: int
    boards: Sequence[Any]
    reading: Reading
    engine: str
    detail: Detail


def cut(boards: Iterable[Any], reading: Reading, engine: str, detail: Detail) -> Iterator[Chunk]:
    """The boards in chunks, which hold fewer if the boards are large."""
    most = _MOST_BOARDS_IN_PYTHON if engine == "python" else MAX_BOARDS

    def size_for(cells: int) -> int:
        return min(most, 1 + _CHUNK_CELLS // (1 + cells))

    if isinstance(boards, Boards):
        size = size_for(boards.codes[:1].size)
        for at in range(0, len(boards), size):
            yield Chunk(at, boards[at : at + size], reading, engine, detail)
        return
    at, stream = 0, iter(boards)
    for first in stream:
        cells = len(first) if isinstance(first, str | nx.Graph) else 16
        cells *= 8 if isinstance(first, nx.Graph) else 1  # A graph takes far more memory than text.
        taken = [first, *islice(stream, size_for(cells) - 1)]
        yield Chunk(at, taken, reading, engine, detail)
        at += len(taken)


def start_tally(scorer: Scorer, chunk: Chunk, clock: Clock) -> Callable[[Clock], Tally]:
    """Run the kernel on a chunk, and return a function that searches the boards that it left.

    The kernel gains from other threads. A search does not, and may be long, so the caller runs
    that part in its own thread, where Ctrl-C can stop it. Stopping the `clock` ends the rest.
    """
    first_index, boards, reading, engine, detail = chunk
    is_short = first_index + len(boards) < _TOO_FEW_TO_COMPILE
    if engine == "auto" and is_short and not is_loaded("score"):
        engine = "python"
    tally, groups = Tally(len(boards), detail), list(encode(boards, first_index, reading))
    for group in groups:
        scorer.by_kernel(group, tally, clock, engine)

    def finish(clock: Clock) -> Tally:
        for group in groups:
            for i in np.flatnonzero(tally.scores[group.places] == UNSCORED).tolist():
                clock.check()
                try:
                    scorer.by_search(group, i, tally, engine)
                except BoardError as error:
                    raise BoardError(
                        error.reason, first_index + int(group.places[i]), hint=error.hint
                    ) from None
        return tally

    return finish
