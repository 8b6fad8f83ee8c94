"""The `boggle-graph` command. `solve`, `explain`, `research` and `game` add its subcommands."""

import argparse
import io
import os
import re
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from ..errors import SearchTimeout
from . import explain, game, research, solve
from .output import report

BAD_INPUT, TIMED_OUT, INTERRUPTED = 2, 3, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if re.match(r"unrecognized arguments: \w|.* required: BOARD", message):
            message += "; a board is one argument, such as ab/cd, and comes before --word"
        report(f"error: {message} (see {self.prog} --help)")
        raise SystemExit(BAD_INPUT)


def build_parser() -> argparse.ArgumentParser:
    """The parser of every subcommand; each sets `run`, the function that carries it out."""
    parser = _Parser(
        prog="boggle-graph", description="Find, draw and study the words on a board of letters."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (solve, explain, research, game):
        module.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = build_parser().parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: report(f"warning: {message}")
            args.run(args)
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        report("interrupted")
        if argv is None:
            os._exit(INTERRUPTED)  # A normal exit would wait for a compile that is under way.
        return INTERRUPTED
    except SearchTimeout as error:
        report(f"error: {error}{_some('found', error.found)}{_some('undecided', error.undecided)}")
        return TIMED_OUT
    except (ValueError, OSError, ImportError) as error:
        if isinstance(error, OSError) and error.filename and error.strerror:
            report(f"error: {error.filename}: {error.strerror}")
        else:
            report(f"error: {error}")
        return BAD_INPUT
    return 0


def _some(label: str, words: list[str], most: int = 5) -> str:
    return f"; {label}: {', '.join(words[:most])}{', ...' * (len(words) > most)}" if words else ""
