"""Rolling only the boards that have enough words."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ..board.graph import Shape
from ..errors import InputError
from ..messages import counted
from ..runtime.jit import has_numba
from ..trie import key_trie
from ..validation import check_count
from .batch import score_boards
from .dice import Boards, numpy_generator, roll_boards
from .faces import Dice
from .scorer import MAX_VERTICES

# The number of rolls in a row that may fail, with the kernel and without it. In both cases, that
# many rolls take a few seconds.
_MOST_MISSES_COMPILED, _MOST_MISSES = 1_000_000, 2_000
_LARGEST_BATCH = 1 << 15


def roll_with_words(
    n: int,
    dice: Dice,
    words: Iterable[str],
    min_words: int,
    *,
    min_length: int = 3,
    shape: Shape | None = None,
    seed: Any = None,
    engine: str = "auto",
    max_misses: int | None = None,
) -> Boards:
    """Roll until `n` boards each have `min_words` distinct words of `min_length` letters or more.

    It raises `ValueError` once `max_misses` rolls in a row have failed. A seed gives the same
    boards on any engine.
    """
    check_count("n", n)
    check_count("min_words", min_words)
    check_count("min_length", min_length)
    trie, rng = key_trie(words).of_lengths(min_length, None), numpy_generator(seed)
    wanted = f"{counted(min_words, 'word')} of {counted(min_length, 'letter')} or more"
    if min_words > len(trie):
        raise ValueError(f"no board can have {wanted}: the word list has {len(trie):,}")
    boards = roll_boards(0, dice, shape=shape, seed=rng)
    if max_misses is None:
        is_small = math.prod(boards.codes.shape[1:]) < MAX_VERTICES
        is_compiled = is_small and engine != "python" and has_numba()
        max_misses = _MOST_MISSES_COMPILED if is_compiled else _MOST_MISSES
    kept, found, rolled, misses, richest = [boards.codes], 0, 0, 0, 0
    while found < n:
        # Start with small batches, so that little work is wasted if most boards qualify.
        boards = roll_boards(min(1 + rolled // 2, _LARGEST_BATCH), dice, shape=shape, seed=rng)
        counts = score_boards(boards, trie, "count", progress=False, engine=engine)
        hits = np.flatnonzero(counts >= min_words)
        kept.append(boards.codes[hits])
        found, rolled = found + len(hits), rolled + len(boards)
        misses = 0 if len(hits) else misses + len(boards)
        richest = max(richest, int(counts.max()))
        if misses >= max_misses:
            raise InputError(
                f"boards with {wanted} are too rare: {found:,} of {rolled:,} rolls had so many, "
                f"and the richest had {richest:,}",
                hint="ask for fewer words",
            )
    return replace(boards, codes=np.concatenate(kept)[:n])
