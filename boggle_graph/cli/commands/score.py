"""boggle-graph score"""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, tee

from ...errors import BoardError
from ...reading.boards import board_graph
from ...reading.files import UnreadableError, read_lines
from .. import options
from ..output import opened_output, progress_option, write_csv


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser("score", help="score a file of boards, writing CSV")
    parser.add_argument("file", metavar="FILE", help="one board a line, or - for stdin")
    options.add_board_options(parser)
    options.add_shape_option(parser)
    options.add_word_options(parser)
    options.add_rules_option(parser)
    options.add_workers_option(parser)
    options.add_output_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...research.batch import stream_scores
    from ...research.encode import Reading

    name = "standard input" if args.file == "-" else args.file
    words = options.words_from(args)
    blank_lines: list[int] = []

    def boards() -> Iterator[str]:
        source = sys.stdin.buffer if args.file == "-" else args.file
        for number, line in enumerate(read_lines(source, name, args.encoding), 1):
            if line.strip():
                if number == len(blank_lines) + 1:
                    with suppress(BoardError):  # Scoring will report it, with its line.
                        options.warn_if_hopeless(board_graph(line, shape=args.shape), words)
                yield line.strip()
            else:
                blank_lines.append(number)

    to_print, to_score = tee(boards())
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
        with opened_output(args.output) as out:
            write_csv(out, ["board", "score"], zip(to_print, scores, strict=True))
    except (BoardError, UnreadableError) as error:
        message = re.sub(
            r"^boards\[(\d+)]", lambda m: f"line {_line_of(int(m[1]), blank_lines)}", str(error)
        )
        raise BoardError(f"{name}: {message}") from None


def _line_of(index: int, blank_lines: list[int]) -> int:
    line = index + 1
    for blank in blank_lines:
        line += blank <= line
    return line
