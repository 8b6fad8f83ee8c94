"""boggle-graph roll, score and optimize"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, tee

from ..errors import BoardError
from ..reading.boards import board_graph
from ..reading.files import errors_in, read_lines
from .inputs import source_of, warn_if_hopeless, words_from
from .options import GRID, OUTPUT, WORDS, Commands, add_command, shape
from .output import opened_output, printable, progress_option, write_csv


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, roll, "roll random boards, one a line", "--dice", OUTPUT)
    parser.add_argument(
        "count", type=int, nargs="?", default=1, metavar="N", help="how many (default: 1)"
    )
    parser.add_argument("--shape", type=shape, metavar="RxC", help="default: all the dice")
    parser.add_argument("--seed", type=int, help="to roll the same boards again")

    scoring = (*GRID, *WORDS, "--rules", "--workers")
    summary = "score a file of boards, writing CSV"
    parser = add_command(commands, score, summary, *scoring, "--shape", OUTPUT)
    parser.add_argument("file", metavar="FILE", help="one board a line, or - for stdin")

    parser = add_command(commands, optimize, "search for the board with the most points", *scoring)
    parser.add_argument("--shape", type=shape, default="4x4", metavar="RxC", help="default: 4x4")
    parser.add_argument("--seed", type=int, help="to repeat a search")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="stop after this long")
    parser.add_argument("--restarts", type=int, metavar="N", help="the number of climbs")


def roll(args: argparse.Namespace) -> None:
    from ..research.dice import roll_boards

    boards = roll_boards(args.count, args.dice, shape=args.shape, seed=args.seed)
    with opened_output(args.output) as out:
        out.writelines(f"{board}\n" for board in boards.strings())


def score(args: argparse.Namespace) -> None:
    from ..research.batch import stream_scores
    from ..research.encode import Reading

    source, words = source_of(args.file), words_from(args)
    blank_lines: list[int] = []

    def boards() -> Iterator[str]:
        for number, line in enumerate(read_lines(source, args.encoding), 1):
            if line.strip():
                if number == len(blank_lines) + 1:
                    with suppress(BoardError):  # Scoring will report it, with its line.
                        warn_if_hopeless(board_graph(line, shape=args.shape), words)
                yield line.strip()
            else:
                blank_lines.append(number)

    to_print, to_score = tee(boards())
    with errors_in(source, BoardError), opened_output(args.output) as out:
        try:
            chunks = stream_scores(
                to_score,
                words,
                args.rules,
                Reading(args.moves, args.periodic, args.qu, args.shape),
                workers=args.workers,
                progress=progress_option(streaming=args.output is None),
            )
            scores = chain.from_iterable(chunk.tolist() for chunk in chunks)
            write_csv(out, ["board", "score"], zip(to_print, scores, strict=True))
        except BoardError as error:
            if error.index is None:
                raise
            raise BoardError(f"line {_line_of(error.index, blank_lines)}: {error.reason}") from None


def _line_of(index: int, blank_lines: list[int]) -> int:
    line = index + 1
    for blank in blank_lines:
        line += blank <= line
    return line


def optimize(args: argparse.Namespace) -> None:
    from ..research.optimize import optimize_board

    best = optimize_board(
        args.shape,
        words_from(args),
        args.rules,
        seed=args.seed,
        timeout=args.timeout,
        restarts=args.restarts,
        moves=args.moves,
        periodic=args.periodic,
        qu=args.qu,
        workers=args.workers,
    )
    print(printable(best.text))
    print(f"{best.score} points")
