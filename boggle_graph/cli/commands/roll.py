"""boggle-graph roll"""

import argparse

from .. import options
from ..output import opened_output


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser("roll", help="roll random boards, one a line")
    parser.add_argument(
        "count", type=int, nargs="?", default=1, metavar="N", help="how many (default: 1)"
    )
    options.add_dice_option(parser)
    parser.add_argument("--shape", type=options.shape, metavar="RxC", help="default: all the dice")
    parser.add_argument("--seed", type=int, help="to roll the same boards again")
    options.add_output_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...research.dice import roll_boards

    boards = roll_boards(args.count, args.dice, shape=args.shape, seed=args.seed)
    with opened_output(args.output) as out:
        out.writelines(f"{board}\n" for board in boards.strings())
