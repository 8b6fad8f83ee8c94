"""The `boggle-graph` command. Each module that `build_parser` names adds subcommands."""

import argparse
import errno
import io
import os
import re
import stat
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from ..errors import SearchTimeout
from .output import message_with_flags, report
from .overwriting import refuse_overwriting

BAD_INPUT, TIMED_OUT, INTERRUPTED = 2, 3, 130
_IS_WINDOWS = sys.platform == "win32"
# The optional packages, each with the extra that installs it.
_EXTRAS = dict(flask="game", waitress="game", platformdirs="game", pymongo="mongo", pyarrow="table")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if re.match(r"unrecognized arguments: \w|.* required: BOARD", message):
            message += "; a board is one argument, such as ab/cd, and comes before --word"
            message += "; a file of words comes after --words"
        report(f"error: {message} (see {self.prog} --help)")
        raise SystemExit(BAD_INPUT)


def build_parser() -> argparse.ArgumentParser:
    """Build the parser. Each subcommand sets `args.run` to the function that carries it out."""
    # These modules are slow to load. Import them here, where `main` can already catch Ctrl-C.
    from . import check, explain, game, homework, make, research, solve

    parser = _Parser(
        prog="boggle-graph", description="Find, draw and study the words on a board of letters."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (solve, explain, check, homework, make, research, game):
        module.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Write UTF-8 to files and pipes, where Windows would use an old code page.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    args = argparse.Namespace()
    try:
        build_parser().parse_args(argv, args)
        refuse_overwriting(args)
        with warnings.catch_warnings():
            warnings.showwarning = lambda warning, *_, **__: report(
                f"warning: {message_with_flags(warning)}"
            )
            code = args.run(args)
            sys.stdout.flush()
    except KeyboardInterrupt:
        report("interrupted")
        if argv is None:
            # A normal exit would wait until any running compilation has finished.
            os._exit(INTERRUPTED)
        return INTERRUPTED
    except (ValueError, OSError, ImportError) as error:
        if _is_closed_pipe(error, args):
            # A program such as `head` has stopped reading. Python flushes the output once more as
            # it exits, so redirect the output to the null device to avoid a second error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        report(f"error: {_message(error)}")
        return TIMED_OUT if isinstance(error, SearchTimeout) else BAD_INPUT
    return code or 0


def _message(error: Exception) -> str:
    if isinstance(error, SearchTimeout):
        return f"{error}{_some('found', error.found)}{_some('undecided', error.undecided)}"
    if isinstance(error, ImportError) and error.name in _EXTRAS:
        return (
            f"this needs {error.name}; in the boggle-graph source folder, "
            f'run: pip install ".[{_EXTRAS[error.name]}]"'
        )
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return message_with_flags(error)


def _is_closed_pipe(error: Exception, args: argparse.Namespace) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument.
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    if is_invalid and _IS_WINDOWS and getattr(args, "output", None) in (None, "-"):
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _some(label: str, words: list[str]) -> str:
    return f"; {label}: {', '.join(words[:5])}{', ...' * (len(words) > 5)}" if words else ""
