"""boggle-graph optimize"""

import argparse

from .. import options
from ..output import printable


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser("optimize", help="search for the board with the most points")
    parser.add_argument(
        "--shape", type=options.shape, default="4x4", metavar="RxC", help="default: 4x4"
    )
    options.add_board_options(parser)
    options.add_word_options(parser)
    options.add_rules_option(parser)
    parser.add_argument("--seed", type=int, help="to repeat a search")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="stop after this long")
    parser.add_argument("--restarts", type=int, metavar="N", help="the number of climbs")
    options.add_workers_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...research.optimize import optimize_board

    best = optimize_board(
        args.shape,
        options.words_from(args),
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
