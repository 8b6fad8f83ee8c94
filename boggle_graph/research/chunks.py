"""Cutting a stream of boards into chunks, and scoring one chunk."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ..errors import BoardError
from .dice import Boards
from .encode import Group, Reading, encode
from .scorer import Scorer, Scores

_CHUNK_CELLS = 1 << 16


class Chunk(NamedTuple):
    """Some boards, with all that a worker needs to score them except the words."""

    first_index: int
    boards: Sequence[Any]
    reading: Reading
    engine: str


class PartScored(NamedTuple):
    """A chunk after the compiled scorer, with the boards that are left for a search."""

    chunk: Chunk
    scores: Scores
    left: list[tuple[Group, int]]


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


def begin(chunk: Chunk, scorer: Scorer) -> PartScored:
    """The part of scoring that is quick and gains from threads."""
    scores, left = np.zeros(len(chunk.boards), np.int64), []
    for group in encode(chunk.boards, chunk.first_index, chunk.reading):
        if chunk.engine == "python":
            left += [(group, i) for i in range(len(group.places))]
        else:
            scores[group.places], is_scored = scorer.by_kernel(group)
            left += [(group, i) for i in np.flatnonzero(~is_scored).tolist()]
    return PartScored(chunk, scores, left)


def finish(part: PartScored, scorer: Scorer) -> Scores:
    """Search the boards that are left. This can take long, so do it where Ctrl-C is heard."""
    engine = "python" if part.chunk.engine == "python" else "auto"
    for group, i in part.left:
        try:
            part.scores[group.places[i]] = scorer.by_search(group, i, engine)
        except BoardError as error:
            index = part.chunk.first_index + group.places[i]
            raise BoardError(f"boards[{index}]: {error}") from None
    return part.scores


def _chunk_size(cells: int, most: int) -> int:
    return max(1, min(most, _CHUNK_CELLS // max(cells, 1)))
