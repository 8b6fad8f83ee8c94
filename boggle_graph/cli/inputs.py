"""The board, the words and the dice that a command's arguments name."""

import argparse
import difflib
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import networkx as nx

from ..board.graph import Graph, node_letters
from ..errors import BoardError, InputError, SearchTimeout, WordListError
from ..letters import WILDCARD, fits_wildcard, with_qu
from ..messages import excerpt, reporting, warn
from ..reading.boards import FILE_NAME, MAX_BOARD_BYTES, board_graph, parse_board
from ..reading.files import Source, errors_in, read_text, tidy_text
from ..reading.literals import LIST_NAMES, words_in_json
from ..reading.words import BUNDLED, load_words, without_offensive
from ..research.dice_text import dice_in_text
from ..research.faces import DICE, Dice
from ..search import find_words
from ..search.query import tile_keys
from ..trie import Trie, key_trie

_LONG_LIST = 10_000
_LARGEST_DICE_BOARD = 100
_ROOTED = re.compile(r"[/~]|\./..|.*\\")
_EXTENSION_OR_JOINT = re.compile(r"[^.]\.[A-Za-z][A-Za-z0-9]{1,4}$|\w[_-]\w|^[A-Za-z]{4,}\d+$")


def source_of(argument: str) -> Source:
    """Standard input for "-", or else the file of this name."""
    return sys.stdin.buffer if argument == "-" else argument


def words_from(args: argparse.Namespace, *, phrases: bool = False) -> Trie:
    """The word list that the word options name."""
    _check_file_flags(args)
    if args.word is not None:
        if len(args.word) == 1 and (args.word[0] in BUNDLED or FILE_NAME.fullmatch(args.word[0])):
            warn(f"looking for the one word {args.word[0]!r}; a word list is named by --words")
        return Trie(_allowed(re.split(r"[\s,]+", " ".join(args.word)), args), fold=args.fold)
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


def entries_from(args: argparse.Namespace) -> Trie:
    """The entries that the word options name, with phrases kept whole. There is no default."""
    _check_file_flags(args)
    if args.word is not None:
        return Trie(_allowed(",".join(args.word).split(","), args), fold=args.fold)
    if args.words is None:
        raise WordListError("name the words with --word, or their file with --words")
    return words_from(args, phrases=True)


def dice_from(args: argparse.Namespace) -> Dice:
    """The dice that --dice names: a known set, or a file with one die on a line."""
    if args.dice in DICE:
        return str(args.dice)
    if not Path(args.dice).expanduser().exists():
        raise ValueError(f"--dice must be a file or one of {', '.join(DICE)}, not {args.dice!r}")
    with errors_in(args.dice, InputError):
        text = read_text(args.dice, limit=MAX_BOARD_BYTES, encoding=args.encoding)
        return dice_in_text(tidy_text(text))


def board_and_fields(args: argparse.Namespace) -> tuple[Graph, dict[str, object]]:
    """The board, and the JSON object that held it, if any."""
    if args.board == "-" or os.path.exists(args.board):  # noqa: PTH110 (Path raises on long text)
        source = source_of(args.board)
        with errors_in(source, BoardError):
            text = read_text(source, limit=MAX_BOARD_BYTES, encoding=args.encoding)
            return _graph_and_fields(text, args)
    _refuse_missing_file(args.board)
    try:
        return _graph_and_fields(args.board, args)
    except BoardError as error:
        if not _could_be_a_path(args.board):
            raise
        raise error.at(f"there is no file {args.board!r}, and as a board") from None


def board_and_words(args: argparse.Namespace) -> tuple[Graph, Trie]:
    """The board and the word list, which a JSON board may bring with it."""
    G, fields = board_and_fields(args)
    key = next((key for key in fields if key.lower() in LIST_NAMES), None)
    if key and args.word is None and args.words is None:
        if not isinstance(fields[key], list | dict):
            raise WordListError(f'"{key}" must be a JSON array of words')
        _check_file_flags(args)
        with reporting(f'"{key}"', "only its keys are words; make it an array") as left_out:
            words = Trie(_allowed(words_in_json(fields[key], left_out), args), fold=args.fold)
    else:
        words = words_from(args)
    warn_if_hopeless(G, words)
    _hint_at_qu(G, words, args)
    return G, words


def check_ends(G: Graph, args: argparse.Namespace) -> None:
    """Refuse a --from or a --to that is not on the board."""
    for flag, cells in ("--from", args.sources), ("--to", args.targets):
        if missing := [place for place in cells or () if place not in G]:
            raise ValueError(f"{flag}: there is no tile at {missing[0]}; ROW,COL counts from 0")


def warn_if_hopeless(G: Graph, words: Trie) -> None:
    """Say so if no word could ever use the board or a tile, since the answer looks right."""
    trie, keys = tile_keys(set(node_letters(G)), key_trie(words))
    letters, text = set("".join(keys.values())), "\n".join(trie.keys)
    # A short list leaves most letters unused, and that is no news.
    suspects = [tile for tile in keys if len(trie) >= _LONG_LIST or not tile.isalpha()]
    unusable = [tile for tile in suspects if WILDCARD not in tile and keys[tile] not in text]
    if not trie:
        warn("the word list is empty, so nothing can be found")
    elif WILDCARD not in letters and not any(letter in text for letter in letters):
        warn("the board and the word list share no letter; check their language and encoding")
    elif unusable:
        tiles = ", ".join(map(excerpt, sorted(unusable)[:5]))
        warn(f"no word can use the tile {tiles}; a wildcard is '?', and a hole is '#'")
    elif len(trie) < _LONG_LIST:
        absent = {char for char in set(text) - letters if not fits_wildcard(char)}
        if lost := [word for word, key in zip(trie, trie.keys, strict=True) if absent & set(key)]:
            warn(f"{excerpt(lost[0])} cannot be found, as no tile has its punctuation or space")


def _hint_at_qu(G: Graph, words: Trie, args: argparse.Namespace) -> None:
    """Say so if the board has more words with Qu for its Q, since dice show Qu."""
    if len(G) > _LARGEST_DICE_BOARD or getattr(args, "mode", "simple") != "simple":
        return
    tiles = dict(G.nodes(data="letter"))
    if not (changed := {node: with_qu(t) for node, t in tiles.items() if with_qu(t) != t}):
        return
    other = G.copy()
    nx.set_node_attributes(other, changed, "letter")
    with_q = Trie((word for word in words if "q" in word.lower()), fold=args.fold)
    limits = {name: getattr(args, name) for name in ("min_length", "max_length") if name in args}
    with suppress(SearchTimeout):
        now, then = (len(find_words(H, with_q, timeout=0.5, **limits)) for H in (G, other))
        if then > now:
            warn(f"with --qu, which reads Q as Qu, the count of words would rise by {then - now}")


def _check_file_flags(args: argparse.Namespace) -> None:
    if args.words is None and (args.words_form != "auto" or args.column is not None):
        raise ValueError("--words-form and --column say how to read a file; name it with --words")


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
