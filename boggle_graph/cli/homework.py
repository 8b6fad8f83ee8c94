"""The `homework` command, which writes a page where a student writes and checks a solver."""

import argparse
from importlib.util import decode_source
from pathlib import Path

from .check import add_rules, rules_of
from .options import Commands, add_command

_MAX_STARTER_BYTES = 200_000


def add_commands(commands: Commands) -> None:
    summary = "write a page on which a student writes a solver and has it checked"
    parser = add_command(commands, homework, summary)
    parser.add_argument("-o", "--output", metavar="FILE.html", required=True, help="the page")
    parser.add_argument("--title", metavar="TEXT", help="its heading")
    parser.add_argument("--starter", metavar="FILE.py", help="the code that a student starts from")
    parser.add_argument(
        "--pyodide",
        metavar="URL",
        help="your own copy of npm's pyodide folder, with ace-builds beside it",
    )
    add_rules(parser)


def homework(args: argparse.Namespace) -> None:
    from ..teaching.homework.page import STARTER, homework_page

    starter = STARTER if args.starter is None else _read_starter(Path(args.starter).expanduser())
    name = Path(args.output).stem
    homework_page(rules_of(args), name, args.title, starter, args.pyodide).save(args.output)


def _read_starter(path: Path) -> str:
    if path.suffix.lower() != ".py":
        raise ValueError(f"the starter must be a .py file, not {path}")
    if path.stat().st_size > _MAX_STARTER_BYTES:
        raise ValueError(
            f"{path} has over {_MAX_STARTER_BYTES:,} bytes, which is too many for a starter"
        )
    try:
        return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        raise ValueError(f"{path} is not text that Python can read; save it as UTF-8") from None
