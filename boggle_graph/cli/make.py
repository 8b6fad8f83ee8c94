"""The `make` command, which hides given words in a new board."""

import argparse

from ..board.grid import rows_of, rows_to_text
from ..messages import counted
from ..saving import replacing
from ..validation import check_choice
from .inputs import words_from
from .options import OUTPUT, WORDS, Commands, add_command
from .output import PICTURE_FORMATS, extension, opened_output, printable, report


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands,
        make,
        "make a puzzle that holds given words",
        *WORDS,
        "--shape",
        "--mode",
        "--moves",
        "--timeout",
        OUTPUT,
        words=dict(help="the words to hide, one a line"),
        word=dict(help="or the words themselves"),
        shape=dict(help="default: to suit the words"),
        mode=dict(choices=["simple", "straight"], help="straight makes a word search"),
        timeout=dict(default=60, help="default: 60"),
    )
    parser.add_argument("--cover", action="store_true", help="use every tile in exactly one word")
    parser.add_argument(
        "--directions", nargs="+", metavar="WAY", help="for a word search: right, up-left, ..."
    )
    parser.add_argument("--seed", type=int, help="to make the same puzzle again")
    parser.add_argument("--draw", metavar="PDF", help="write the worksheet and its answer key")
    parser.add_argument("--title", metavar="TEXT", help="the worksheet's heading")


def make(args: argparse.Namespace) -> None:
    from ..puzzles.make import make_board

    if args.word is None and args.words is None:
        raise ValueError("name the words with --word, or their file with --words")
    if args.draw is not None:
        check_choice("the worksheet's extension", extension(args.draw), [".pdf"])
    elif args.title is not None:
        raise ValueError("--title is the heading of a worksheet; add --draw FILE.pdf")
    if extension(args.output) in PICTURE_FORMATS:
        raise ValueError("-o writes the board as text; use --draw FILE.pdf for a worksheet")
    puzzle = make_board(
        words_from(args, phrases=True),
        args.shape,
        mode=args.mode,
        cover=args.cover,
        seed=args.seed,
        timeout=args.timeout,
        moves=args.moves,
        directions=args.directions,
    )
    rows = rows_of(puzzle.board)
    # Write a single row or column with slashes, so that `solve` reads it with the same shape.
    is_thin = min(len(rows), len(rows[0])) == 1
    with opened_output(args.output) as out:
        if args.draw is not None:
            from ..drawing.puzzle import save_puzzle

            with replacing(args.draw) as draft:
                save_puzzle(puzzle, draft, args.title)
        for line in [rows_to_text(rows)] if is_thin else map(" ".join, rows):
            print(printable(line), file=out)
    report(f"placed {counted(len(puzzle.matches), 'word')}")
