"""Making a board that holds given words."""

import random
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..board.graph import MOVES, Graph, Shape
from ..errors import SearchTimeout, WordListError, check_choice, excerpt
from ..letters import fits_wildcard, split_letters
from ..reading.boards import checked_shape
from ..research.dice import numpy_generator
from ..search import Match
from ..search.clock import OutOfTime
from ..trie import KeyTrie, Trie, key_trie
from .job import Job
from .shared_paths import make_shared_paths
from .tiling import make_tiling
from .word_search import make_word_search

_MOST_NAMED = 20


class Puzzle(NamedTuple):
    """A board that was made to hold some words.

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
    shape : (rows, columns), optional
        By default, the smallest near-square board that is found.
    mode : {"simple", "straight"}
        ``"simple"`` lets words wind and share tiles, as in Boggle. ``"straight"`` makes a word
        search, in which words cross where they can.
    cover : bool
        Whether every tile is in exactly one word, with no two steps crossing, as in Strands.
    seed : int, random.Random, numpy Generator or RandomState, optional
        As for `roll_boards`. It fixes the result, unless the time runs out.
    timeout : float or None
        The most seconds to spend. If a board has been found by then, it is returned.
    moves : {"king", "orthogonal", "hex"}
        Which tiles touch.
    directions : list of str, optional
        For a word search, the ways in which words may run: ``"right"``, ``"down"``,
        ``"down-right"``, ``"up-right"``, ``"left"``, ``"up"``, ``"up-left"`` and
        ``"down-left"``. By default, all that the board has.
    progress : bool, optional
        Whether to show a bar. By default a long run shows one on a terminal or in a notebook.

    Returns
    -------
    Puzzle
        The board, and one match for each word.

    Raises
    ------
    ValueError
        If the words provably cannot fit.
    WordListError
        If there are no words, or one has no letters.
    SearchTimeout
        If the time runs out. Its `undecided` are the words that the best board lacked.

    See Also
    --------
    draw_puzzle : The puzzle as a page to print.
    find_covers : Solves a puzzle that was made with `cover`.

    Notes
    -----
    Free tiles get letters as frequent as in English if the words are English, or else as in the
    words. They spell no offensive English word in a straight line, and in a word search no second
    copy of a word, wherever that is possible.

    Examples
    --------
    >>> board, matches = make_board(["cat", "cats", "act", "cast"], seed=0)
    >>> len(board), [match.word for match in matches]
    (4, ['cat', 'cats', 'act', 'cast'])
    """
    check_choice("mode", mode, ["simple", "straight"])
    check_choice("moves", moves, MOVES)
    if cover and mode == "straight":
        raise ValueError("the words of a cover wind; leave out either cover or mode='straight'")
    if directions is not None and mode != "straight":
        raise ValueError("directions are for a word search; add mode='straight'")
    shape = None if shape is None else checked_shape(shape)
    trie, key_of = _keys(words)
    rng = random.Random(int(numpy_generator(seed).integers(1 << 62)))
    job = Job(trie, list(key_of.values()), moves, rng, timeout, progress)
    try:
        if cover:
            layout = make_tiling(job, shape)
        elif mode == "straight":
            layout = make_word_search(job, shape, directions)
        else:
            layout = make_shared_paths(job, shape)
    except OutOfTime:
        raise _timeout_error(key_of, set(job.missing)) from None
    finally:
        job.clock.close()
    G = job.graph(layout.tiles, layout.shape)
    G.graph["puzzle"] = "cover" if cover else mode
    paths = [tuple(divmod(cell, layout.shape[1]) for cell in path) for path in layout.paths]
    return Puzzle(G, list(map(Match, key_of, paths)))


def _timeout_error(key_of: dict[str, str], missing_keys: set[str]) -> SearchTimeout:
    missing = [word for word, key in key_of.items() if key in missing_keys]
    named = ", ".join(missing[:_MOST_NAMED])
    if len(missing) > _MOST_NAMED:
        named += f" and {len(missing) - _MOST_NAMED:,} more"
    message = (
        f"the time ran out with no room found for {named}; try a larger shape or a longer timeout"
        if missing
        else "the words fit, but the time ran out before the board was finished; "
        "try a longer timeout"
    )
    return SearchTimeout(set(key_of) - set(missing), missing, message)


def _keys(words: Iterable[str]) -> tuple[KeyTrie, dict[str, str]]:
    """The trie of the words' letters, and each word's key in it, in the order given."""
    fold = key_trie(words).fold if isinstance(words, Trie) else "case"
    listed = list(words) if isinstance(words, Iterator) else words
    distinct = Trie(listed, fold=fold)  # It checks the words and drops repeats, but it sorts them.
    place = {word: at for at, word in enumerate(dict.fromkeys(map(str.strip, listed)))}
    letters = {
        word: "".join(letter for letter in split_letters(word) if fits_wildcard(letter[0]))
        for word in sorted(distinct, key=lambda word: place.get(word, 0))
    }
    if not letters:
        raise WordListError("there are no words to make a board from")
    for word, kept in letters.items():
        if not kept:
            raise WordListError(f"{excerpt(word)} has no letters to put on a board")
    trie = key_trie(Trie(letters.values(), fold=fold))
    return trie, {word: trie.key_of(kept) for word, kept in letters.items()}
