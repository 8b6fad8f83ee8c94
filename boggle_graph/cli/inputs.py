"""The board, the words and the dice that a command's arguments name."""

import argparse
import difflib
import os
import re
import sys
from pathlib import Path
from typing import Any

from ..board.graph import Graph, Shape
from ..errors import BoardError, InputError
from ..messages import warn, warn_left_out
from ..reading.board_text import FoundGrid
from ..reading.boards import FILE_NAME, MAX_BOARD_BYTES, board_graph, parse_board
from ..reading.files import Source, errors_in, read_text, tidy_text
from ..reading.literals import value_of
from ..reading.word_json import LIST_NAMES, words_in_json
from ..reading.word_text import entries_beside_grid
from ..reading.words import BUNDLED, load_words, without_offensive
from ..research.dice_text import dice_in_text
from ..research.faces import DICE, Dice
from ..search import find_words
from ..trie import Trie
from .advice import advise_on_qu, warn_if_hopeless

# Text that is more likely to be the name of a file than a board.
_PATH = re.compile(
    r"""(?x)
      ([/~]|\./..|\S*\\) \S*               # `/tmp/b`, `~/b`, `./board` or `games\b`
    | [^/.\s]+ \. [A-Za-z][A-Za-z0-9]{1,4}  # `board.in`
    | [^/\s]* \w[_-]\w [^/\s]*             # `my_board`
    | [A-Za-z]{4,} \d+                     # `board01`"""
)


def source_of(argument: str) -> Source:
    """Standard input for "-", or else the file of this name."""
    return sys.stdin.buffer if argument == "-" else argument


def words_from(
    args: argparse.Namespace, listed: list[str] | None = None, *, phrases: bool = False
) -> Trie:
    """The words that --word or --words gives, or else the `listed` words, or else English.

    See `load_words` for `phrases`.
    """
    if args.words is None and (args.words_form != "auto" or args.column is not None):
        raise ValueError("--words-form and --column say how to read a file; name it with --words")
    if args.word:
        if FILE_NAME.fullmatch(args.word[0]):
            raise ValueError(f"{args.word[0]!r} is a file name; give it to --words")
        listed = re.split("," if phrases else r"[\s,]+", ",".join(args.word))
        if len(listed) == 1 and listed[0] in BUNDLED:
            warn(f"looking for the one word {listed[0]!r}; name a word list with --words")
    if listed is not None and args.words is None:
        return Trie(without_offensive(listed) if args.no_offensive else listed, fold=args.fold)
    return load_words(
        "english" if args.words is None else args.words,
        fold=args.fold,
        proper_nouns=not args.no_proper_nouns,
        offensive=not args.no_offensive,
        phrases=phrases,
        encoding=args.encoding,
        form=args.words_form,
        column=args.column,
    )


def dice_from(args: argparse.Namespace) -> Dice:
    """The dice that --dice names: a known set, or a file with one die on each line."""
    if args.dice in DICE:
        return str(args.dice)
    if not Path(args.dice).expanduser().exists():
        raise ValueError(f"--dice must be a file or one of {', '.join(DICE)}, not {args.dice!r}")
    with errors_in(args.dice, InputError):
        text = read_text(args.dice, limit=MAX_BOARD_BYTES, encoding=args.encoding)
        return dice_in_text(tidy_text(text))


def board_and_words(args: argparse.Namespace) -> tuple[Graph, Trie]:
    """The board and the word list. The board's file may hold the words too."""
    G, grid, fields = read_board_argument(args)
    left_out: list[str] = []
    listed = value_of(fields, LIST_NAMES)
    if listed is None:
        listed = _words_beside(G, grid, args, left_out) or None
    elif not (args.word or args.words):
        listed = words_in_json(listed, left_out)
    warn_left_out(left_out, "the board")
    words = words_from(args, listed)
    warn_if_hopeless(G, words)
    advise_on_qu(G, words, args)
    return G, words


def read_board_argument(args: argparse.Namespace) -> tuple[Graph, FoundGrid, dict[str, Any]]:
    """The graph of the BOARD argument, followed by the two results of `parse_board`."""
    if args.board == "-" or os.path.exists(args.board):  # noqa: PTH110 (Path raises on long text)
        source = source_of(args.board)
        with errors_in(source, BoardError):
            text = read_text(source, limit=MAX_BOARD_BYTES, encoding=args.encoding)
            grid, fields = parse_board(text, args.shape)
    else:
        grid, fields = _typed_board(args.board, args.shape)
    G = board_graph(grid.rows, moves=args.moves, periodic=args.periodic, qu=args.qu)
    for flag, cells in ("--from", args.sources), ("--to", args.targets):
        if missing := [cell for cell in cells or () if cell not in G]:
            raise ValueError(f"{flag}: there is no tile at {missing[0]}; ROW,COL counts from 0")
    return G, grid, fields


def _typed_board(text: str, shape: Shape | None) -> tuple[FoundGrid, dict[str, Any]]:
    """Parse a board that is typed as the argument, unless it is a mistyped file name."""
    if not re.fullmatch(r"[^\n\[{]{1,200}", text):
        return parse_board(text, shape)
    no_file, folder = f"there is no file {text!r}", text.rpartition("/")[0].strip(".")
    has_extension = FILE_NAME.fullmatch(text.replace(" ", ""))
    if has_extension or _PATH.fullmatch(text) or (folder and Path(folder).is_dir()):
        raise BoardError(no_file, hint="if it is a board, write holes as '#'")
    names = {path.name.removesuffix(".txt"): path.name for path in Path().glob("*")}
    if "/" not in text and (similar := difflib.get_close_matches(text, names, cutoff=0.85)):
        hint = f"did you mean {names[similar[0]]!r}? If it is a board, put '/' between its rows"
        raise BoardError(no_file, hint=hint)
    try:
        return parse_board(text, shape)
    except BoardError as error:
        raise error.at(f"{no_file}, and as a board") from None


def _words_beside(
    G: Graph, grid: FoundGrid, args: argparse.Namespace, left_out: list[str]
) -> list[str]:
    """The words of a word search, from above or below its grid. A title goes to `left_out`."""
    words = []
    for lines in filter(None, (grid.above, grid.below)):
        entries = entries_beside_grid(lines, left_out)
        # `ICE CREAM` is one entry if the grid has ICECREAM. If not, it is two words.
        joined = {entry: entry.replace(" ", "") for entry in entries}
        wanted = Trie([*joined.values(), *" ".join(entries).split()], fold=args.fold)
        found = set(find_words(G, wanted, mode=args.mode, timeout=getattr(args, "timeout", None)))
        listed = " ".join(joined[e] if joined[e] in found else e for e in entries).split()
        # Several single words count as a word list even if most of them are not on the grid. This
        # does not apply to the text above the grid when there is also text below it.
        is_last = lines is (grid.below or grid.above)
        is_list = is_last and sum(" " not in entry for entry in entries) > 1
        if is_list or 2 * sum(word in found and len(word) > 2 for word in listed) >= len(listed):
            words += listed
        else:
            left_out += entries
    return words
