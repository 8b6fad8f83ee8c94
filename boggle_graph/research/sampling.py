"""Rolling only the boards that have enough words."""

from collections.abc import Callable, Iterable

from ..errors import InputError
from ..messages import counted
from ..runtime.jit import has_numba
from ..trie import key_trie
from ..validation import check_count
from .batch import score_boards
from .dice import Boards
from .kernel import MAX_VERTICES

# The number of rolls in a row that may fail, with the kernel and without it. In both cases, that
# many rolls take a few seconds.
_MOST_MISSES_COMPILED, _MOST_MISSES = 1_000_000, 2_000
_LARGEST_BATCH = 1 << 15


def roll_with_words(
    n: int, roll: Callable[[int], Boards], words: Iterable[str], min_words: int, min_length: int
) -> Iterable[str]:
    """Roll until `n` boards each have `min_words` distinct words of `min_length` letters or more.

    `roll(count)` gives so many new boards. The result has the text of each board that was kept.
    If too many rolls in a row fail, `ValueError` is raised.
    """
    for name, value in dict(n=n, min_words=min_words, min_length=min_length).items():
        check_count(name, value)
    trie = key_trie(words).of_lengths(min_length, None)
    wanted = f"{counted(min_words, 'word')} of {counted(min_length, 'letter')} or more"
    if min_words > len(trie):
        raise ValueError(f"no board can have {wanted}: the word list has {len(trie):,}")
    kept: list[str] = []
    rolled = misses = richest = 0
    while len(kept) < n:
        # Start with small batches, so that little work is wasted if most boards qualify.
        boards = roll(min(1 + rolled // 2, _LARGEST_BATCH))
        counts = score_boards(boards, trie, "count", progress=False)
        kept += boards[counts >= min_words].strings()
        rolled, richest = rolled + len(boards), max(richest, counts.max())
        misses = 0 if counts.max() >= min_words else misses + len(boards)
        is_compiled = boards.codes[0].size < MAX_VERTICES and has_numba()
        if misses >= (_MOST_MISSES_COMPILED if is_compiled else _MOST_MISSES):
            raise InputError(
                f"boards with {wanted} are too rare: {len(kept):,} of {rolled:,} rolls had so "
                f"many, and the richest had {richest:,}",
                hint="ask for fewer words",
            )
    return kept[:n]
