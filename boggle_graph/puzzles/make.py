"""Making a board that holds given words."""

import random
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..board.graph import MOVES, Graph, Shape
from ..board.grid import rows_of
from ..errors import SearchTimeout, WordListError
from ..letters import split_letters
from ..messages import excerpt, warn
from ..reading.boards import checked_shape
from ..research.dice import numpy_generator
from ..runtime.clock import OutOfTime
from ..search import Match
from ..trie import KeyTrie, Trie, key_trie
from ..validation import check_choice
from .job import Job, TileTrie
from .shared_paths import make_shared_paths
from .tiling import make_tiling
from .word_search import make_word_search

_MOST_NAMED = 20
_MOST_ROWS_SHOWN = 30
# Letters and digits, as in `H2O`, `sea lion`, `rock 'n' roll`, `X-ray`, `St. Louis` and `Oh no!`
_PLAIN_ENTRY = re.compile(r"[¿¡'’]?[^\W_]+(?:(?:[-‐.·'’]|[.'’]? ['’]?)[^\W_]+)*[.!?'’]?")
_NUMBERING = re.compile(r"(?i)\b\d+\b|^(?:\w|[ivx]+)\. ")  # `2. friend`, `iv. friend`; not `H2O`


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

    Warns
    -----
    UserWarning
        If an entry looks like more than a word or a phrase, as "2. friend" and "mouse/mice" do,
        since all of it is hidden as one word.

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
        raise ValueError("the words of a cover wind; leave out either cover or mode='straight'")
    if directions is not None and mode != "straight":
        raise ValueError("directions are for a word search; add mode='straight'")
    shape = None if shape is None else checked_shape(shape)
    trie, key_of = _keys(words)
    rng = random.Random(int(numpy_generator(seed).integers(1 << 62)))
    job = Job(trie, key_of, moves, rng, timeout, progress)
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
    message = (
        f"the time ran out with no room found for {_some_of(missing)}; "
        "try a larger shape or a longer timeout"
        if missing
        else "the words fit, but the time ran out before the board was finished; "
        "try a longer timeout"
    )
    return SearchTimeout(set(key_of) - set(missing), missing, message)


def _some_of(words: list[str]) -> str:
    rest = len(words) - _MOST_NAMED
    return ", ".join(words[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")


def _keys(words: Iterable[str]) -> tuple[KeyTrie, dict[str, str]]:
    """The trie of the words' letters, and each word's key in it, in the order given."""
    fold = key_trie(words).fold if isinstance(words, Trie) else "case"
    listed = list(words) if isinstance(words, Iterator) else words
    distinct = Trie(listed, fold=fold)  # It checks the words and drops repeats, but it sorts them.
    place = {word: at for at, word in enumerate(dict.fromkeys(map(str.strip, listed)))}
    entries = sorted(distinct, key=lambda word: place.get(word, 0))
    if not entries:
        raise WordListError("there are no words to make a board from")
    trie = TileTrie(entries, fold)
    key_of = {entry: trie.key_of(entry) for entry in entries}
    for entry, key in key_of.items():
        if not key:
            raise WordListError(f"{excerpt(entry)} has no letters to put on a board")
    if odd := list(filter(_is_more_than_a_word, entries)):
        warn(
            f"all the letters and digits of {_some_of(list(map(excerpt, odd)))} are hidden as one "
            "word; give each word alone, with no number, note or other form"
        )
    return trie, key_of


def _is_more_than_a_word(entry: str) -> bool:
    """Whether a word comes with a number, a note, another form or a translation."""
    # Marks and joiners are no letters to `re`.
    bare = "".join(c[0] for c in split_letters(entry) if unicodedata.category(c[0]) != "Cf")
    if not any(map(str.isalpha, bare)):
        return False
    scripts = {_script(part[0]) for part in bare.split() if part[0].isalpha()}
    return len(scripts) > 1 or bool(_NUMBERING.search(bare)) or not _PLAIN_ENTRY.fullmatch(bare)


def _script(letter: str) -> str:
    """The first word of a letter's name, such as "TAMIL". Japanese mixes three, which are one."""
    script = unicodedata.name(letter, "").partition(" ")[0]
    return "CJK" if script in ("HIRAGANA", "KATAKANA") else script
