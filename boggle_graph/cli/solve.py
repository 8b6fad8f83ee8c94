"""The `solve` command, which lists the words on a board."""

import argparse
import re
from collections import defaultdict
from functools import partial
from itertools import chain, cycle
from typing import Any, TextIO

from ..board.graph import Graph, add_bonuses
from ..board.grid import rows_of
from ..letters import count_letters
from ..messages import counted, excerpt, warn, warn_left_out
from ..runtime.jit import ENGINES
from ..saving import replacing
from ..scoring import RULES, TILE_RULES
from ..search import Match
from ..search.best import best_paths, path_points
from ..search.driver import Search
from ..search.query import Query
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
)

_FORMATS = ("table", "json", "csv", "parquet")  # All but the first are in `match_files.WRITERS`.
_WIDEST_PRINTED_BOARD = 40


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands,
        solve,
        "list the words on a board, with their paths",
        *BOARD,
        *WORDS,
        *LENGTHS,
        *PATHS,
        "--rules",
        "--timeout",
        "--format",
        OUTPUT,
        rules=dict(choices=[*RULES, *TILE_RULES]),
        format=dict(choices=_FORMATS),
    )
    parser.add_argument("--pattern", metavar="REGEX", help="look for this, not for listed words")
    parser.add_argument(
        "--bonus", **CELL_VALUES, metavar="R,C=KIND", help="DL, TL, DW or TW, for ruzzle"
    )
    parser.add_argument("--one-per-word", action="store_true", help="give one path for each word")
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
    if extension(args.output) in PICTURE_FORMATS:
        raise ValueError("-o writes the list of matches; use --draw for a picture")
    form = chosen_format(args, _FORMATS)
    G, words = board_and_words(args) if args.pattern is None else _board_and_pattern(args)
    if args.bonus:
        if args.rules not in TILE_RULES:
            warn(f"bonuses earn nothing under the {args.rules} rules; add --rules ruzzle")
        add_bonuses(G, by_cell("--bonus", args.bonus))
    query = Query(
        G,
        words,
        one_per_word=args.one_per_word,
        **path_options(args),
        engine=args.engine,
        timeout=args.timeout,
        progress=progress_option(streaming=form != "table" and args.output is None),
    )
    matches = None  # JSON, CSV and Parquet are streamed, unless all the matches are needed anyway.
    if args.one_per_word and args.rules in TILE_RULES:
        matches = [match for _, match in best_paths(query, args.rules)]
    elif args.draw or form == "table":
        matches = list(Search(query).matches())
    if matches is not None:
        if args.draw:  # Draw first, so that the picture is saved even if `| head` stops the output.
            _draw(G, matches, args)
        if form == "table":
            with opened_output(args.output) as out:
                return _write_table(out, G, matches, args.rules)

    # Import these only here, because they load numpy, which a small table of text does not need.
    from ..search.tables.collecting import tables_in_turn
    from ..search.tables.given import as_tables
    from .match_files import WRITERS

    in_order = form != "parquet"
    tables = tables_in_turn(query, in_order=in_order) if matches is None else as_tables(G, matches)
    WRITERS[form](args.output, G, tables, args.rules)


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


def _draw(G: Graph, matches: list[Match], args: argparse.Namespace) -> None:
    if extension(args.draw) == ".html":
        from ..web.explorer import explore_solution

        explore_solution(G, matches, args.rules).save(args.draw)
    else:
        from ..drawing.summary import save_matches

        with replacing(args.draw) as draft:
            save_matches(
                G, sorted(matches, key=lambda m: _longest_first(m.word)), draft, args.style
            )


def _longest_first(word: str) -> tuple[int, str]:
    return -count_letters(word), word


def _write_table(out: TextIO, G: Graph, matches: list[Match], rules: str) -> None:
    """Write the board, then each word with its paths, and then the totals."""
    from wcwidth import ljust, width  # Import wcwidth only here, because it is slow to load.

    paths, points_for, total = defaultdict(list), path_points(G, rules), 0
    for word, path in matches:
        paths[word].append(path)
    # `write_table` would measure every cell, which takes longer than the search. Here only the
    # words need to be measured.
    size = max(map(width, map(printable, ["word", *paths])))
    lines = _board_lines(G)
    if paths:
        lines += ["", f"{'word':{size}}  points  paths as (row,col)"]
    cell_text = {cell: "({},{})".format(*cell) for cell in G}.__getitem__
    for word in sorted(paths, key=_longest_first):
        points_of, name = partial(points_for, word), ljust(printable(word), size)
        if rules in TILE_RULES:
            paths[word].sort(key=points_of, reverse=True)
        total += points_of(paths[word][0])
        for at, path in enumerate(paths[word]):
            points = f"{points_of(path):,}" if at == 0 or rules in TILE_RULES else ""
            lines.append(
                f"{' ' * size if at else name}  {points:>6}  {' '.join(map(cell_text, path))}"
            )
    totals = counted(len(paths), "word"), counted(len(matches), "match", "matches")
    print(*lines, "", ", ".join([*totals, counted(total, "point")]), sep="\n", file=out)


def _board_lines(G: Graph) -> list[str]:
    from wcwidth import ljust, width

    rows = [list(map(printable, row)) for row in rows_of(G)]
    if max(len(rows), len(rows[0])) > _WIDEST_PRINTED_BOARD:
        return [f"a board of {counted(len(rows), 'row')} and {counted(len(rows[0]), 'column')}"]
    is_hex = G.graph["moves"] == "hex"
    step = 1 + max(map(width, chain(*rows)))
    step += is_hex and step % 2  # The odd rows of a hex board are shifted by half a step.
    indents = cycle(["", " " * (step // 2) * is_hex])
    return [(next(indents) + "".join(ljust(tile, step) for tile in row)).rstrip() for row in rows]
