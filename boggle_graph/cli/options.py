"""Options that several commands share, so that each means the same everywhere."""

from __future__ import annotations

import argparse
import re
from typing import TYPE_CHECKING, Any, TypeAlias

from ..board.graph import MOVES, Graph, node_letters
from ..errors import BoardError, WordListError, warn
from ..letters import FOLDS, WILDCARD
from ..reading.boards import FILE_NAME, board_graph
from ..reading.files import looks_like_json, parse_json, tidy_text
from ..reading.word_json import LIST_NAMES, words_in_json
from ..reading.words import BUNDLED, load_words
from ..scoring import RULES
from ..search.query import tile_keys
from ..trie import Trie, key_trie
from .board_argument import board_text, could_be_a_path

if TYPE_CHECKING:
    Subparsers: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Subparsers = Any


def shape(text: str) -> tuple[int, int]:
    """Parse ROWSxCOLUMNS."""
    if not (match := re.fullmatch(r"([0-9]+)[x×,]([0-9]+)", text.lower())):
        raise argparse.ArgumentTypeError(f"write the shape as ROWSxCOLUMNS, not {text!r}")
    return int(match[1]), int(match[2])


def add_board_argument(parser: argparse.ArgumentParser) -> None:
    """BOARD, and the options that say how to read it."""
    parser.add_argument(
        "board", metavar="BOARD", help="text such as pers/latg/sine/ters, a file, or - for stdin"
    )
    add_board_options(parser)
    add_shape_option(parser)


def add_shape_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shape", type=shape, metavar="RxC", help="for tiles given on one line")


def add_workers_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, metavar="N", help="threads; default: all cores")


def add_board_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--moves", choices=MOVES, default="king", help="which tiles touch")
    parser.add_argument("--periodic", action="store_true", help="wrap around the edges")
    parser.add_argument("--qu", action="store_true", help="read a Q tile as Qu")


def add_word_options(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--words", metavar="FILE", help="a file, english (the default) or common")
    source.add_argument(
        "--word", metavar="W", nargs="+", action="extend", help="look for these words only"
    )
    parser.add_argument("--fold", choices=FOLDS, default="case", help="which spellings are equal")
    parser.add_argument(
        "--no-proper-nouns", action="store_true", help="drop a file's capitalised entries"
    )
    parser.add_argument("--encoding", help="of the files that are not Unicode")


def add_length_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--min-length", type=int, default=1, metavar="N", help="in letters")
    parser.add_argument("--max-length", type=int, metavar="N", help="in letters")


def add_dice_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dice", default="new", help="new (the default), classic, big, super-big")


def add_rules_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", choices=RULES, default="classic", help="how words score")


def add_output_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not to stdout")


def words_from(args: argparse.Namespace) -> Trie:
    """The word list that the word options name."""
    if args.word is not None:
        if len(args.word) == 1 and (args.word[0] in BUNDLED or FILE_NAME.fullmatch(args.word[0])):
            warn(f"looking for the one word {args.word[0]!r}; a word list is named by --words")
        return Trie(re.split(r"[\s,]+", " ".join(args.word)), fold=args.fold)
    return load_words(
        "english" if args.words is None else args.words,
        fold=args.fold,
        proper_nouns=not args.no_proper_nouns,
        encoding=args.encoding,
    )


def board_and_words(args: argparse.Namespace) -> tuple[Graph, Trie]:
    """The board and the word list, warning if no word could ever be found."""
    name, text = board_text(args.board, args.encoding)
    try:
        G = board_graph(
            text, moves=args.moves, periodic=args.periodic, qu=args.qu, shape=args.shape
        )
    except BoardError as error:
        if name is None and could_be_a_path(text):
            raise BoardError(f"there is no file {text!r}, and as a board: {error}") from None
        raise BoardError(f"{name}: {error}" if name else str(error)) from None
    data = parse_json(tidy) if looks_like_json(tidy := tidy_text(text)) else None
    own = [key for key in data if key.lower() in LIST_NAMES] if isinstance(data, dict) else []
    if data and own and args.word is args.words is None:
        if not isinstance(data[own[0]], list | dict):
            raise WordListError(f'"{own[0]}" must be a JSON array of words')
        words = Trie(words_in_json(data[own[0]]), fold=args.fold)
    else:
        words = words_from(args)
    warn_if_hopeless(G, words)
    return G, words


def warn_if_hopeless(G: Graph, words: Trie) -> None:
    """Say so if no word could ever be on the board, since an empty answer looks right."""
    trie, keys = tile_keys(set(node_letters(G)), key_trie(words))
    letters = set("".join(keys.values()))
    if not trie:
        warn("the word list is empty, so nothing can be found")
    elif WILDCARD not in letters and all(map(letters.isdisjoint, trie.keys)):
        warn("the board and the word list share no letter; check their language and encoding")
    elif (odd := letters & set("*_")) and all(map(odd.isdisjoint, trie.keys)):
        warn(f"no word has the tile {min(odd)!r}; a wildcard is '?', and a hole is '#'")
