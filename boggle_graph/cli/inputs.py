"""The board and the words that a command's arguments name."""

import argparse
import difflib
import os
import re
import sys
from pathlib import Path

from ..board.graph import Graph, node_letters
from ..errors import BoardError, WordListError, warn
from ..letters import WILDCARD
from ..reading.boards import FILE_NAME, MAX_BOARD_BYTES, board_graph, parse_board
from ..reading.files import Source, errors_in, read_text
from ..reading.word_text import LIST_NAMES, words_in_json
from ..reading.words import BUNDLED, load_words, without_offensive
from ..search.query import tile_keys
from ..trie import Trie, key_trie

_ROOTED = re.compile(r"[/~]|\./..|.*\\")
_EXTENSION_OR_JOINT = re.compile(r"[^.]\.[A-Za-z][A-Za-z0-9]{1,4}$|\w[_-]\w|^[A-Za-z]{4,}\d+$")


def source_of(argument: str) -> Source:
    """Standard input for "-", or else the file of this name."""
    return sys.stdin.buffer if argument == "-" else argument


def words_from(args: argparse.Namespace) -> Trie:
    """The word list that the word options name."""
    if args.word is not None:
        if len(args.word) == 1 and (args.word[0] in BUNDLED or FILE_NAME.fullmatch(args.word[0])):
            warn(f"looking for the one word {args.word[0]!r}; a word list is named by --words")
        return Trie(_allowed(re.split(r"[\s,]+", " ".join(args.word)), args), fold=args.fold)
    return load_words(
        "english" if args.words is None else args.words,
        fold=args.fold,
        proper_nouns=not args.no_proper_nouns,
        offensive=not args.no_offensive,
        encoding=args.encoding,
    )


def board_and_words(args: argparse.Namespace) -> tuple[Graph, Trie]:
    """The board and the word list, which a JSON board may bring with it."""
    if args.board == "-" or os.path.exists(args.board):  # noqa: PTH110 (Path raises on long text)
        source = source_of(args.board)
        with errors_in(source, BoardError):
            text = read_text(source, limit=MAX_BOARD_BYTES, encoding=args.encoding)
            G, fields = _graph_and_fields(text, args)
    else:
        _refuse_missing_file(args.board)
        try:
            G, fields = _graph_and_fields(args.board, args)
        except BoardError as error:
            if not _could_be_a_path(args.board):
                raise
            raise BoardError(f"there is no file {args.board!r}, and as a board: {error}") from None
    key = next((key for key in fields if key.lower() in LIST_NAMES), None)
    if key and args.word is None and args.words is None:
        if not isinstance(fields[key], list | dict):
            raise WordListError(f'"{key}" must be a JSON array of words')
        words = Trie(_allowed(words_in_json(fields[key]), args), fold=args.fold)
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


def _allowed(words: list[str], args: argparse.Namespace) -> list[str]:
    return without_offensive(words) if args.no_offensive else words


def _graph_and_fields(text: str, args: argparse.Namespace) -> tuple[Graph, dict[str, object]]:
    board, fields = parse_board(text)
    G = board_graph(board, moves=args.moves, periodic=args.periodic, qu=args.qu, shape=args.shape)
    return G, fields


def _refuse_missing_file(argument: str) -> None:
    """Keep a mistyped file name from being solved as a board."""
    if FILE_NAME.fullmatch(argument.rpartition(" ")[2]) or _is_shaped_like_a_path(argument):
        raise BoardError(f"there is no file {argument!r}; if it is a board, write holes as '#'")
    if similar := _similar_file(argument):
        raise BoardError(
            f"there is no file {argument!r}; did you mean {similar!r}? If it is a board, "
            "put '/' between its rows"
        )
    if _could_be_a_path(argument) and re.search(r"^[^.]+\.[a-z]{2,4}$", argument):
        warn(f"there is no file {argument!r}, so it was read as a board with a hole")


def _could_be_a_path(text: str) -> bool:
    """Whether text that failed as a board may have been meant as a file's name."""
    return 0 < len(text) < 200 and not re.search(r"[\s\[{]", text)


def _is_shaped_like_a_path(text: str) -> bool:
    if not _could_be_a_path(text):
        return False
    folder, _, last = text.rpartition("/")
    if _ROOTED.match(text) or (folder.strip("./") and Path(folder).is_dir()):
        return True
    # A dot is also a hole, so even rows such as `abcd/e.fg` are a board.
    has_even_rows = folder and len(set(map(len, text.split("/")))) == 1
    return not has_even_rows and _EXTENSION_OR_JOINT.search(last) is not None


def _similar_file(text: str) -> str | None:
    if "/" in text or not _could_be_a_path(text):
        return None
    if Path(f"{text}.txt").exists():
        return f"{text}.txt"
    names = [path.name for path in Path().glob("*") if not path.suffix and path.is_file()]
    return next(iter(difflib.get_close_matches(text, names, cutoff=0.85)), None)
