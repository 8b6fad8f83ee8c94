"""The `solve` command, which lists the words on a board. `_WRITERS` holds its output formats."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from ..board.graph import Cell, Graph, add_bonuses
from ..board.grid import rows_of
from ..letters import count_letters
from ..messages import counted, excerpt, warn, warn_left_out
from ..runtime.jit import ENGINES
from ..saving import replacing
from ..scoring import RULES, TILE_RULES
from ..search import Match, find_matches
from ..search.best import best_matches, path_points
from ..validation import check_choice
from .inputs import board_and_words, read_board_argument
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
    path_options,
)
from .output import (
    PICTURE_FORMATS,
    chosen_format,
    extension,
    opened_output,
    printable,
    progress_option,
    write_csv,
    write_table,
)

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
    parser.add_argument(
        "--style", default="auto", help="how --draw shows a path, such as arrows or ribbon"
    )
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="compiled needs numba")


def solve(args: argparse.Namespace) -> None:
    if args.draw is not None:
        check_choice("the picture's extension", extension(args.draw), (*PICTURE_FORMATS, ".html"))
    if args.style != "auto" and extension(args.draw) not in PICTURE_FORMATS:
        raise ValueError("--style is for a picture: add --draw with a .png, .svg or .pdf")
    if args.style != "auto":
        from ..drawing.styles import check_style  # It loads matplotlib, which is slow.

        check_style(args.style)
    if extension(args.output) in PICTURE_FORMATS:
        raise ValueError("-o writes the list of matches; use --draw for a picture")
    form = chosen_format(args, list(_WRITERS))
    G, words = board_and_words(args) if args.pattern is None else _board_and_pattern(args)
    if args.bonus:
        if args.rules not in TILE_RULES:
            warn(f"bonuses earn nothing under the {args.rules} rules", hint="add --rules ruzzle")
        add_bonuses(G, by_cell("--bonus", ((place, kind.upper()) for place, kind in args.bonus)))
    options: dict[str, Any] = dict(
        path_options(args),
        engine=args.engine,
        timeout=args.timeout,
        progress=progress_option(streaming=form != "table" and args.output is None),
    )
    matches: Iterable[Match] = find_matches(G, words, one_per_word=args.one_per_word, **options)
    if args.one_per_word and args.rules in TILE_RULES:
        # Show each word's best path. A word that scores nothing has none, and keeps its first.
        best = {match.word: match for match in best_matches(G, words, args.rules, **options)}
        matches = (best.get(match.word, match) for match in matches)
    with opened_output(args.output) as out:
        if args.draw is not None:
            # Draw first, so that the picture is saved even if `| head` stops the output early.
            with replacing(args.draw) as draft:
                matches = list(matches)
                _draw(G, matches, draft, args.style, args.rules)
        _WRITERS[form](out, G, matches, _Scores(G, args.rules))


def _board_and_pattern(args: argparse.Namespace) -> tuple[Graph, Any]:
    if args.word or args.words or args.no_proper_nouns or args.no_offensive:
        raise ValueError("--pattern takes the place of a word list, so it takes no list's options")
    check_choice("with --pattern, --fold", args.fold, ("case", "none"))
    G, grid, _ = read_board_argument(args)
    warn_left_out(grid.above + grid.below, "the board")
    try:
        return G, re.compile(args.pattern, re.IGNORECASE if args.fold == "case" else 0)
    except (re.error, OverflowError) as error:
        raise ValueError(f"cannot read the pattern {excerpt(args.pattern)}: {error}") from None


def _draw(G: Graph, matches: list[Match], path: Path, style: str, rules: str) -> None:
    if path.suffix.lower() == ".html":
        from ..web.explorer import explore_solution

        explore_solution(G, matches, rules).save(path)
    else:
        from ..drawing.summary import save_matches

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
    paths = defaultdict(list)
    for word, path in matches:
        paths[word].append((scores.add(word, path), path))
    table = [("word", "points", "paths as (row,col)")]
    for word in sorted(paths, key=_longest_first):
        for at, (points, path) in enumerate(sorted(paths[word], key=lambda row: -row[0])):
            shown = "" if at and not scores.by_path else f"{points:,}"
            table.append(("" if at else word, shown, " ".join(f"({r},{c})" for r, c in path)))
    print(*_board_lines(G), "", sep="\n", file=out)
    if paths:
        write_table(out, table, right=[1])
        print(file=out)
    totals = (
        counted(len(paths), "word"),
        counted(len(table) - 1, "match", "matches"),
        counted(sum(scores.best.values()), "point"),
    )
    print(*totals, sep=", ", file=out)


def _board_lines(G: Graph) -> Iterator[str]:
    from wcwidth import ljust, width  # Its tables take a while to load.

    rows = rows_of(G)
    if max(len(rows), len(rows[0])) > _WIDEST_PRINTED_BOARD:
        yield f"a board of {counted(len(rows), 'row')} and {counted(len(rows[0]), 'column')}"
        return
    is_hex = G.graph["moves"] == "hex"
    step = 1 + max(width(printable(tile)) for row in rows for tile in row)
    step += is_hex and step % 2  # The odd rows of a hex board are shifted by half a step.
    for number, row in enumerate(rows):
        indent = " " * (step // 2 if is_hex and number % 2 else 0)
        yield (indent + "".join(ljust(printable(tile), step) for tile in row)).rstrip()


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


# To add an output format, add its writer here. The first is the default.
_WRITERS = {"table": _write_table, "json": _write_json, "csv": _write_csv}
