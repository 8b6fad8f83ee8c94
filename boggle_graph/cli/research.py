"""The `roll`, `score` and `optimize` commands, which work with many boards."""

import argparse
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import islice, tee

from ..errors import BoardError
from ..messages import counted
from ..reading.board_lists import boards_in
from ..reading.boards import board_graph, read_board
from ..reading.files import errors_in, read_lines
from .advice import warn_if_hopeless
from .inputs import dice_from, source_of, words_from
from .options import (
    CELL_VALUES,
    GRID,
    LENGTHS,
    OUTPUT,
    WORDS,
    Commands,
    add_command,
    by_cell,
    shape,
)
from .output import opened_output, printable, progress_option, report, write_csv

_DICE_HELP = "new, classic, big, super-big, or a file with one die on a line"


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands,
        roll,
        "roll random boards, one a line",
        *WORDS,
        OUTPUT,
        "--dice",
        "--shape",
        dice=dict(help=f"{_DICE_HELP} (default: new)"),
        shape=dict(help="default: all the dice"),
    )
    parser.add_argument(
        "count", type=int, nargs="?", default=1, metavar="N", help="how many (default: 1)"
    )
    parser.add_argument("--seed", type=int, help="to roll the same boards again")
    parser.add_argument("--min-words", type=int, metavar="N", help="keep boards with so many words")
    parser.add_argument(
        "--min-length", type=int, default=3, metavar="N", help="of those words (default: 3)"
    )

    scoring = (*GRID, *WORDS, *LENGTHS, "--rules", "--workers")
    summary = "score a file of boards, writing CSV"
    parser = add_command(commands, score, summary, *scoring, "--shape", OUTPUT)
    parser.add_argument("file", metavar="FILE", help="boards as lines, grids or CSV; - for stdin")
    parser.add_argument("--details", action="store_true", help="add words, matches and longest")

    summary = "search for the board with the most points"
    parser = add_command(commands, optimize, summary, *scoring, "--timeout")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--shape", type=shape, default="4x4", metavar="RxC", help="default: 4x4")
    size.add_argument("--start", metavar="BOARD", help="a board to climb from, or its file")
    parser.add_argument("--dice", help=f"only boards these can roll: {_DICE_HELP}")
    parser.add_argument("--fixed", **CELL_VALUES, metavar="R,C=TILE", help="tiles to hold")
    parser.add_argument("--seed", type=int, help="to repeat a search")
    parser.add_argument("--restarts", type=int, metavar="N", help="the number of climbs")
    parser.add_argument("--prove", action="store_true", help="prove which boards are the best")
    parser.add_argument("--at-least", type=int, metavar="N", help="prove all with so many points")
    parser.add_argument("--checkpoint", metavar="FILE", help="where a proof keeps its progress")


def roll(args: argparse.Namespace) -> None:
    from ..research.dice import numpy_generator, roll_boards
    from ..research.sampling import roll_with_words

    shake = partial(
        roll_boards, dice=dice_from(args), shape=args.shape, seed=numpy_generator(args.seed)
    )
    if args.min_words is None:
        boards: Iterable[str] = shake(args.count).strings()
    else:
        boards = roll_with_words(
            args.count, shake, words_from(args), args.min_words, args.min_length
        )
    with opened_output(args.output) as out:
        out.writelines(f"{board}\n" for board in boards)


def score(args: argparse.Namespace) -> None:
    from ..research.batch import COLUMNS, Batch
    from ..research.encode import Reading
    from ..research.scorer import scorer_for

    source, words = source_of(args.file), words_from(args)
    scorer = scorer_for(words, args.rules, args.min_length, args.max_length)
    reading = Reading(args.moves, args.periodic, args.qu, args.shape)
    batch = Batch(scorer, reading, counts_words=args.details)

    def rows() -> Iterator[list[object]]:
        # The scorer reads boards ahead of the output, so each needs its own copy of the stream.
        to_print, to_score = tee(boards_in(read_lines(source, args.encoding), args.shape))
        for _, first in islice(copy(to_score), 1):
            with suppress(BoardError):  # Scoring will report the error, with its line.
                warn_if_hopeless(board_graph(first, shape=args.shape), words)
        boards, printed = (board for _, board in to_score), 0
        progress = progress_option(streaming=args.output is None)
        try:
            for chunk in batch.run(boards, args.workers, progress=progress):
                yield from ([next(to_print)[1], *row] for row in chunk.table.tolist())
                printed += len(chunk.table)
        except BoardError as error:
            if error.index is None:
                raise
            line, _ = next(islice(to_print, error.index - printed, None))
            raise BoardError(f"line {line}: {error.reason}", hint=error.hint) from None

    with errors_in(source, BoardError), opened_output(args.output) as out:
        write_csv(out, ["board", *(COLUMNS if args.details else COLUMNS[:1])], rows())


def optimize(args: argparse.Namespace) -> None:
    from ..research.optimize import optimize_board
    from ..research.proof.prove import prove_best_boards

    for name in ("start", "seed", "restarts") if args.prove else ("at_least", "checkpoint"):
        if getattr(args, name) is not None:
            fault = "is for climbs, not for" if args.prove else "needs"
            raise ValueError(f"--{name.replace('_', '-')} {fault} --prove")
    names = "min_length", "max_length", "moves", "periodic", "qu", "timeout", "workers"
    options = {name: getattr(args, name) for name in names}
    options["dice"] = None if args.dice is None else dice_from(args)
    options["fixed"] = by_cell("--fixed", args.fixed)
    if args.prove:
        options.update(at_least=args.at_least, checkpoint=args.checkpoint)
        proof = prove_best_boards(args.shape, words_from(args), args.rules, **options)
        for text, points in proof.boards:
            print(printable(text), points)
        others = "other board" if proof.boards else "board"
        report(
            f"proved: no {others} scores {proof.at_least:,} or more, "
            "apart from turns and mirror images"
        )
        return
    start, size = None, args.shape
    if args.start is not None:
        is_file = os.path.exists(args.start)  # noqa: PTH110 (Path raises on long text)
        start = (
            read_board(args.start, encoding=args.encoding) if is_file else board_graph(args.start)
        )
        size = start.graph["rows"], start.graph["cols"]
    options.update(start=start, seed=args.seed, restarts=args.restarts)
    best = optimize_board(size, words_from(args), args.rules, **options)
    print(printable(best.text))
    print(counted(best.score, "point"))
    if len(best.climbs) > 1:
        peaks = sorted((score for _, score in best.climbs), reverse=True)
        report(f"the climbs reached {', '.join(map(str, peaks))}")
