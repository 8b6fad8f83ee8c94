"""boggle-graph solve"""

import argparse
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ..board.graph import Cell, Graph, add_bonuses
from ..board.grid import rows_of
from ..letters import count_letters, is_mark
from ..messages import excerpt, warn
from ..runtime.jit import ENGINES
from ..saving import replacing
from ..scoring import RULES, TILE_RULES
from ..search.best import best_paths, path_points
from ..search.driver import Search
from ..search.query import Match, Query, Words
from ..validation import check_choice
from .inputs import board_and_fields, board_and_words, check_ends
from .options import (
    BOARD,
    CELL_VALUES,
    LENGTHS,
    OUTPUT,
    PATHS,
    WORDS,
    Commands,
    add_command,
    by_cell,
)
from .output import PICTURE_FORMATS, opened_output, printable, progress_option, write_csv

_STYLES = ("auto", "arrows", "lines", "ribbon")
_WIDEST_PRINTED_BOARD = 40


def add_commands(commands: Commands) -> None:
    summary = "list the words on a board, with their paths"
    shared = (*BOARD, *WORDS, *LENGTHS, *PATHS, "--timeout", OUTPUT)
    parser = add_command(commands, solve, summary, *shared)
    parser.add_argument("--pattern", metavar="REGEX", help="look for this, not for listed words")
    parser.add_argument(
        "--rules", choices=[*RULES, *TILE_RULES], default="classic", help="how words score"
    )
    parser.add_argument(
        "--bonus", **CELL_VALUES, metavar="R,C=KIND", help="DL, TL, DW or TW, for ruzzle"
    )
    parser.add_argument("--one-per-word", action="store_true", help="give one path for each word")
    parser.add_argument("--format", choices=_WRITERS, help="default: by -o's extension, or table")
    parser.add_argument(
        "--draw", metavar="PICTURE", help="a .png, .svg, .pdf or .html of the paths"
    )
    parser.add_argument("--style", choices=_STYLES, default="auto", help="how --draw shows a path")
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="compiled needs numba")


def solve(args: argparse.Namespace) -> None:
    picture = Path(args.draw or "").suffix.lower()
    if args.draw is not None:
        check_choice("the picture's extension", picture, (*PICTURE_FORMATS, ".html"))
    if args.style != "auto" and picture not in PICTURE_FORMATS:
        raise ValueError("--style is for a picture: add --draw with a .png, .svg or .pdf")
    suffix = Path(args.output or "").suffix.lower()
    if suffix in PICTURE_FORMATS:
        raise ValueError("-o writes the list of matches; use --draw for a picture")
    form = args.format or (suffix[1:] if suffix[1:] in _WRITERS else "table")
    G, words = _question(args)
    progress = progress_option(streaming=form != "table" and args.output is None)
    query = Query(
        G,
        words,
        one_per_word=args.one_per_word,
        min_length=args.min_length,
        max_length=args.max_length,
        sources=args.sources,
        targets=args.targets,
        mode=args.mode,
        engine=args.engine,
        timeout=args.timeout,
        progress=progress,
    )
    matches: Iterable[Match]
    if args.one_per_word and args.rules in TILE_RULES:
        matches = [match for _, match in best_paths(query, args.rules)]
    else:
        matches = Search(query).matches()
    with opened_output(args.output) as out:
        if args.draw is not None:
            # The picture comes first, so that `| head` does not cost it.
            with replacing(args.draw) as draft:
                matches = list(matches)
                _draw(G, matches, draft, args.style, args.rules)
        _WRITERS[form](out, G, matches, _Scores(G, args.rules))


def _question(args: argparse.Namespace) -> tuple[Graph, Words]:
    """The board with its bonuses, and the word list or the pattern."""
    G, words = (
        board_and_words(args)
        if args.pattern is None
        else (board_and_fields(args)[0], _pattern(args))
    )
    check_ends(G, args)
    if args.bonus:
        add_bonuses(G, by_cell("--bonus", ((place, kind.upper()) for place, kind in args.bonus)))
        if args.rules not in TILE_RULES:
            warn(f"bonuses earn nothing under the {args.rules} rules; add --rules ruzzle")
    return G, words


def _pattern(args: argparse.Namespace) -> re.Pattern[str]:
    if args.word or args.words or args.no_proper_nouns or args.no_offensive:
        raise ValueError("--pattern takes the place of a word list, so it takes no list's options")
    check_choice("with --pattern, --fold", args.fold, ("case", "none"))
    try:
        return re.compile(args.pattern, re.IGNORECASE if args.fold == "case" else 0)
    except (re.error, OverflowError) as error:
        raise ValueError(f"cannot read the pattern {excerpt(args.pattern)}: {error}") from None


def _draw(G: Graph, matches: list[Match], path: Path, style: str, rules: str) -> None:
    if path.suffix.lower() == ".html":
        from ..web.explorer import explore_solution

        explore_solution(G, matches, rules).save(path)
    else:
        from ..drawing import save_matches

        save_matches(G, sorted(matches, key=lambda m: _longest_first(m.word)), path, style)


class _Scores:
    """Scores the matches as they are written, and keeps each word's best."""

    def __init__(self, G: Graph, rules: str) -> None:
        self.by_path, self._points = rules in TILE_RULES, path_points(G, rules)
        self.best: dict[str, int] = {}

    def add(self, word: str, path: tuple[Cell, ...]) -> int:
        """The points for one more match."""
        if word in self.best and not self.by_path:
            return self.best[word]
        points = self._points(word, path)
        self.best[word] = max(points, self.best.get(word, points))
        return points


def _longest_first(word: str) -> tuple[int, str]:
    return -count_letters(word), word


def _write_table(out: TextIO, G: Graph, matches: Iterable[Match], scores: _Scores) -> None:
    paths: dict[str, list[tuple[int, tuple[Cell, ...]]]] = {}
    for word, path in matches:
        paths.setdefault(word, []).append((scores.add(word, path), path))
    out.writelines(line.rstrip() + "\n" for line in _board_lines(G))
    if paths:
        width = max(4, *(_columns(printable(word)) for word in paths))
        print(f"\n{'word':{width}}  points  paths as (row,col)", file=out)
        for word in sorted(paths, key=_longest_first):
            for at, (points, path) in enumerate(sorted(paths[word], key=lambda row: -row[0])):
                name = _padded("" if at else printable(word), width)
                shown = "" if at and not scores.by_path else f"{points:,}"
                cells = " ".join(f"({row},{col})" for row, col in path)
                print(f"{name}  {shown:>6}  {cells}", file=out)
    totals = [
        (len(paths), "word", "words"),
        (sum(map(len, paths.values())), "match", "matches"),
        (sum(scores.best.values()), "point", "points"),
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


def _write_json(out: TextIO, G: Graph, matches: Iterable[Match], scores: _Scores) -> None:
    # If the search fails the object is left open, so no parser takes a part for the whole.
    out.write(f'{{"board": {json.dumps(rows_of(G))},\n "matches": [')
    count = 0
    for count, (word, path) in enumerate(matches, 1):
        record = {"word": word, "path": path, "points": scores.add(word, path)}
        if not scores.by_path:
            del record["points"]
        out.write(f"{',' * (count > 1)}\n  {json.dumps(record)}")
    totals = {"words": len(scores.best), "matches": count, "points": sum(scores.best.values())}
    out.write(f'\n ],\n "totals": {json.dumps(totals)}}}\n')


def _write_csv(out: TextIO, G: Graph, matches: Iterable[Match], scores: _Scores) -> None:
    rows = ((word, json.dumps(path), scores.add(word, path)) for word, path in matches)
    write_csv(out, ["word", "path", "points"], rows)


_WRITERS = {"table": _write_table, "json": _write_json, "csv": _write_csv}
