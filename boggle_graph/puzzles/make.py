"""Making a board that holds given words."""

import math
import random
import re
import unicodedata
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import cache
from typing import Any, NamedTuple

from ..board.graph import MOVES, Graph, Shape, graph_of_rows
from ..board.grid import rows_of
from ..errors import InputError, SearchTimeout, WordListError
from ..letters import Fold, script_of, split_letters
from ..messages import excerpt
from ..reading.boards import checked_shape
from ..research.dice import numpy_generator
from ..runtime.clock import OutOfTime
from ..search import Match
from ..trie import Trie, clean_words, key_trie
from ..validation import check_choice
from .shared_paths import make_shared_paths
from .task import PuzzleTask
from .tiling import make_tiling
from .word_search import make_word_search

_MOST_NAMED = 20
_MOST_ROWS_SHOWN = 30
# This matches one word or phrase, such as `H2O`, `sea lion`, `rock 'n' roll`, `X-ray`, `St. Louis`
# or `Oh no!`.
_PLAIN_ENTRY = re.compile(r"[¿¡'’]?[^\W_]+(?:(?:[-‐.·'’]|[.'’]? ['’]?)[^\W_]+)*[.!?'’]?")
# This matches the number of an item in a list, as in `2. friend` or `iv. friend`. It does not match
# `Apollo 11`.
_NUMBERING = re.compile(r"(?i)\d+[. ]|(?:\w|[ivx]+)\. ")


class Puzzle(NamedTuple):
    """A board that was made to hold some words. It prints as its grid and its words.

    Attributes
    ----------
    board : networkx.Graph
        As from `board_graph`. ``board.graph["puzzle"]`` is ``"simple"``, ``"straight"`` or
        ``"cover"``.
    matches : list of Match
        One for each word, in the order given and spelled as given.
    """

    board: Graph
    matches: list[Match]

    def __repr__(self) -> str:
        rows, words = rows_of(self.board), [word for word, _ in self.matches]
        heading = f"<Puzzle of {len(rows)}x{len(rows[0])}: {_some_of(words)}>"
        is_small = max(len(rows), len(rows[0])) <= _MOST_ROWS_SHOWN
        return "\n".join([heading, *map(" ".join, rows if is_small else [])])


def make_board(
    words: Iterable[str],
    shape: Shape | None = None,
    *,
    mode: str = "simple",
    cover: bool = False,
    seed: Any = None,
    timeout: float | None = 60,
    moves: str = "king",
    directions: Iterable[str] | None = None,
    progress: bool | None = None,
) -> Puzzle:
    """Make a board that holds all the words.

    Parameters
    ----------
    words : iterable of str
        In any script. Spaces and punctuation get no tile: "sea lion" is placed as SEALION.
        A tile is a Unicode grapheme cluster, so a conjunct such as त्ता stays on one tile, though
        Unicode does not join those of Kannada.
    shape : (rows, columns), optional
        By default, the smallest near-square board that is found. A word search instead gets a
        square on which a little over half the tiles are in words. A cover gets a rectangle at
        most twice as tall as wide, or if there is none, a board with holes.
    mode : {"simple", "straight"}
        ``"simple"`` lets words wind and share tiles, as in Boggle. ``"straight"`` makes a word
        search, in which words cross where they can, and take all directions about equally.
    cover : bool
        Whether every tile is in exactly one word, with no two steps crossing, as in Strands.
    seed : int, random.Random, numpy Generator or RandomState, optional
        As for `roll_boards`. It fixes the result within a release, unless the time runs out.
    timeout : float or None
        The most seconds to spend. If a board has been found by then, it is returned.
    moves : {"king", "orthogonal", "hex"}
        Which tiles touch.
    directions : list of str, optional
        For a word search, the ways in which words may run: ``"right"``, ``"down"``,
        ``"down-right"``, ``"up-right"``, ``"left"``, ``"up"``, ``"up-left"`` and
        ``"down-left"``. By default, all that the board has.
    progress : bool, optional
        As for `find_matches`.

    Returns
    -------
    Puzzle
        The board, and one match for each word.

    Raises
    ------
    ValueError
        If the words provably cannot fit.
    WordListError
        If there are no words, or one has no letters or may be more than a word or a phrase, as
        "2. friend", "mouse/mice" and "cat (n)" may.
    SearchTimeout
        If the time runs out. Its `undecided` lists the words that did not fit on the best board.

    See Also
    --------
    draw_puzzle : The puzzle as a page to print.
    find_covers : Solves a puzzle that was made with `cover`.

    Notes
    -----
    Free tiles get letters as frequent as in English if at least half the words are in the bundled
    English list, or else as in the words. They spell no offensive English word in a straight line,
    and in a word search no second copy of a word, wherever that is possible.

    Examples
    --------
    >>> board, matches = make_board(["cat", "cats", "act", "cast"], seed=0)
    >>> len(board), [match.word for match in matches]
    (4, ['cat', 'cats', 'act', 'cast'])
    """
    check_choice("mode", mode, ["simple", "straight"])
    check_choice("moves", moves, MOVES)
    if cover and mode == "straight":
        raise InputError(
            "the words of a cover do not run in straight lines",
            hint='leave out either cover=True or mode="straight"',
        )
    if directions is not None and mode != "straight":
        raise InputError("directions are for a word search", hint='add mode="straight"')
    shape = None if shape is None else checked_shape(shape)
    fold = key_trie(words).fold if isinstance(words, Trie) else "case"
    entries = _checked_entries(words, fold)
    rng = random.Random(int(numpy_generator(seed).integers(1 << 62)))
    task = PuzzleTask(entries, fold, moves, rng, timeout, progress)
    for entry, key in task.keys.items():
        if not key:
            raise WordListError(f"{excerpt(entry)} has no letters to put on a board")
    if shape and not cover and task.needed.total() > math.prod(shape):
        raise ValueError(
            f"the words need at least {task.needed.total():,} tiles, but a board of "
            f"{shape[0]}x{shape[1]} has {math.prod(shape):,}"
        )
    with closing(task.clock), suppress(OutOfTime):
        if cover:
            make_tiling(task, shape)
        elif mode == "straight":
            make_word_search(task, shape, directions)
        else:
            make_shared_paths(task, shape)
    if task.best is None:
        missing = [entry for entry in entries if task.keys[entry] in task.missing]
        message = (
            f"the time ran out with no room found for {_some_of(missing)}; "
            "try a larger shape or a longer timeout"
            if missing
            else "the words fit, but the time ran out before the board was finished; "
            "try a longer timeout"
        )
        raise SearchTimeout(set(entries).difference(missing), missing, message)
    (_, width), tiles, paths = task.best
    texts = list(map(cache(task.capital), tiles))  # A cell that is still free becomes a hole.
    G = graph_of_rows([texts[at : at + width] for at in range(0, len(texts), width)], moves)
    G.graph["puzzle"] = "cover" if cover else mode
    path_of = dict(zip(task.keys, paths, strict=True))
    return Puzzle(G, [Match(w, tuple(divmod(cell, width) for cell in path_of[w])) for w in entries])


def _some_of(words: list[str]) -> str:
    rest = len(words) - _MOST_NAMED
    return ", ".join(words[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")


def _checked_entries(words: Iterable[str], fold: Fold) -> list[str]:
    """The different words, in the order given."""
    listed = clean_words(words)
    distinct = set(Trie(listed, fold=fold))
    entries = [word for word in dict.fromkeys(listed) if word in distinct]
    if not entries:
        raise WordListError("there are no words to make a board from")
    if odd := list(filter(_is_more_than_a_word, entries)):
        raise WordListError(
            f"it is unclear which letters of {_some_of(list(map(excerpt, odd)))} to hide",
            hint="give each word or phrase alone, with no list number, note, symbol or other form",
        )
    return entries


def _is_more_than_a_word(entry: str) -> bool:
    """Whether an entry has extra text, such as a list number, a note or a translation."""
    # `re` does not count combining marks and joiners as letters, so leave them out.
    bare = "".join(c[0] for c in split_letters(entry) if unicodedata.category(c[0]) != "Cf")
    scripts = {script_of(part[0]) for part in bare.split() if part[0].isalpha()}
    is_plain = len(scripts) < 2 and _PLAIN_ENTRY.fullmatch(bare) and not _NUMBERING.match(bare)
    return any(map(str.isalpha, bare)) and not is_plain
