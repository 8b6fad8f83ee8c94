"""boggle-graph solve"""

import argparse
import json
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ..board.graph import Graph
from ..board.grid import rows_of
from ..errors import check_choice
from ..letters import count_letters, is_mark
from ..saving import replacing
from ..scoring import points_function
from ..search import Match, find_matches
from ..search.jit import ENGINES
from .inputs import board_and_words
from .options import BOARD, LENGTHS, OUTPUT, WORDS, Commands, add_command
from .output import opened_output, printable, progress_option, write_csv

Points = Callable[[str], int]

_PICTURE_FORMATS = (".png", ".svg", ".pdf")
_WIDEST_PRINTED_BOARD = 40


def add_commands(commands: Commands) -> None:
    summary = "list the words on a board, with their paths"
    parser = add_command(commands, solve, summary, *BOARD, *WORDS, "--rules", *LENGTHS, OUTPUT)
    parser.add_argument("--one-per-word", action="store_true", help="give one path for each word")
    parser.add_argument("--format", choices=_WRITERS, help="default: by -o's extension, or table")
    parser.add_argument("--draw", metavar="PICTURE", help="draw the paths to a .png, .svg or .pdf")
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="compiled needs numba")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="give up after this long")


def solve(args: argparse.Namespace) -> None:
    if args.draw is not None:
        check_choice("the picture's extension", Path(args.draw).suffix.lower(), _PICTURE_FORMATS)
    suffix = Path(args.output or "").suffix.lower()
    if suffix in _PICTURE_FORMATS:
        raise ValueError("-o writes the list of matches; use --draw for a picture")
    form = args.format or (suffix[1:] if suffix[1:] in _WRITERS else "table")
    G, words = board_and_words(args)
    matches: Iterable[Match] = find_matches(
        G,
        words,
        one_per_word=args.one_per_word,
        min_length=args.min_length,
        max_length=args.max_length,
        engine=args.engine,
        timeout=args.timeout,
        progress=progress_option(streaming=form != "table" and args.output is None),
    )
    with opened_output(args.output) as out:
        if args.draw is not None:
            from ..drawing import save_matches

            # The picture comes first, so that `| head` does not cost it.
            with replacing(args.draw) as draft:
                matches = list(matches)
                save_matches(G, sorted(matches, key=lambda m: _longest_first(m.word)), draft)
        _WRITERS[form](out, G, matches, points_function(args.rules))


def _longest_first(word: str) -> tuple[int, str]:
    return -count_letters(word), word


def _write_table(out: TextIO, G: Graph, matches: Iterable[Match], points: Points) -> None:
    paths: dict[str, list[tuple[tuple[int, int], ...]]] = {}
    for word, path in matches:
        paths.setdefault(word, []).append(path)
    out.writelines(line.rstrip() + "\n" for line in _board_lines(G))
    if paths:
        width = max(4, *(_columns(printable(word)) for word in paths))
        print(f"\n{'word':{width}}  points  paths as (row,col)", file=out)
        for word in sorted(paths, key=_longest_first):
            label = f"{_padded(printable(word), width)}  {points(word):6,}"
            for path in paths[word]:
                print(label, " ".join(f"({row},{col})" for row, col in path), sep="  ", file=out)
                label = " " * (width + 8)
    totals = [
        (len(paths), "word", "words"),
        (sum(map(len, paths.values())), "match", "matches"),
        (sum(map(points, paths)), "point", "points"),
    ]
    print("\n" + ", ".join(f"{n:,} {one if n == 1 else more}" for n, one, more in totals), file=out)


def _board_lines(G: Graph) -> Iterator[str]:
    rows = rows_of(G)
    if max(len(rows), len(rows[0])) > _WIDEST_PRINTED_BOARD:
        yield f"a board of {len(rows):,} rows and {len(rows[0]):,} columns"
        return
    rows = [[printable(tile) for tile in row] for row in rows]
    is_hex = G.graph["moves"] == "hex"
    width = 1 + max(_columns(tile) for row in rows for tile in row)
    width += is_hex and width % 2
    for number, row in enumerate(rows):
        indent = " " * (width // 2 if is_hex and number % 2 else 0)
        yield indent + "".join(_padded(tile, width) for tile in row)


def _columns(text: str) -> int:
    """The width of text on a terminal."""
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not is_mark(c))


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _columns(text))


def _write_json(out: TextIO, G: Graph, matches: Iterable[Match], points: Points) -> None:
    # If the search fails the object is left open, so no parser takes a part for the whole.
    out.write(f'{{"board": {json.dumps(rows_of(G))},\n "matches": [')
    words, count = set(), 0
    for count, (word, path) in enumerate(matches, 1):
        out.write(f"{',' * (count > 1)}\n  {json.dumps({'word': word, 'path': path})}")
        words.add(word)
    totals = {"words": len(words), "matches": count, "points": sum(map(points, words))}
    out.write(f'\n ],\n "totals": {json.dumps(totals)}}}\n')


def _write_csv(out: TextIO, G: Graph, matches: Iterable[Match], points: Points) -> None:
    rows = ((word, json.dumps(path), points(word)) for word, path in matches)
    write_csv(out, ["word", "path", "points"], rows)


_WRITERS = {"table": _write_table, "json": _write_json, "csv": _write_csv}
