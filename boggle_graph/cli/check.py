"""The options of the `check` command, which tests students' solvers. `grading` does the work."""

import argparse

from ..teaching.checker.case import Rules
from .options import OUTPUT, Commands, add_command
from .output import chosen_format

_FORMATS = "text", "json", "csv", "gradescope"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, check, "check students' solvers", OUTPUT)
    parser.add_argument(
        "files", nargs="*", metavar="FILE.py[:NAME]", help="a solver in Python, or a folder of them"
    )
    parser.add_argument(
        "--run",
        dest="programs",
        action="append",
        default=[],
        metavar="COMMAND",
        help='a program that reads a case on stdin, such as "java Solver"',
    )
    add_rules(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the boards")
    parser.add_argument("--seed-file", metavar="FILE", help="read the seed from a private file")
    parser.add_argument("--user", metavar="NAME", help="run the solvers as this user; needs root")
    parser.add_argument(
        "--timeout", type=float, default=3.0, metavar="SECONDS", help="for one board; default 3"
    )
    parser.add_argument("--format", choices=_FORMATS, help="by default as -o ends, or else text")
    parser.add_argument("--export", metavar="FOLDER", help="write the cases as N.in and N.ans")


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add the flags for a course's rules, which `rules_of` reads."""
    parser.add_argument(
        "--min-length", type=int, default=1, metavar="N", help="shorter words do not count"
    )
    parser.add_argument("--qu", action="store_true", help="a q tile is read as qu")
    parser.add_argument("--square", action="store_true", help="try only square boards")
    parser.add_argument("--size", type=int, metavar="N", help="try only boards of N by N")
    parser.add_argument("--upper", action="store_true", help="give tiles and words in capitals")


def rules_of(args: argparse.Namespace) -> Rules:
    return Rules(args.min_length, args.qu, args.square, args.upper, args.size)


def check(args: argparse.Namespace) -> int:
    # The checker is imported only when it is used, so that other commands start quickly.
    from .grading import run_check

    return run_check(args, rules_of(args), chosen_format(args, _FORMATS))
