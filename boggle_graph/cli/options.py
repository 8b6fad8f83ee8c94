"""Options that several commands share, so that each means the same everywhere."""

import argparse
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from ..board.graph import MOVES, Cell
from ..letters import FOLDS
from ..reading.word_text import FORMS
from ..scoring import RULES
from ..search.modes import MODES

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
_CELL = r"\(?([0-9]+), ?([0-9]+)\)?"


def cell(text: str) -> Cell:
    """Parse ROW,COL."""
    if not (match := re.fullmatch(_CELL, text)):
        raise argparse.ArgumentTypeError(f"write a tile as ROW,COL, counted from 0, not {text!r}")
    return int(match[1]), int(match[2])


def cell_value(text: str) -> tuple[Cell, str]:
    """Parse ROW,COL=VALUE."""
    if not (match := re.fullmatch(_CELL + r"[=:,](\S+)", text)):
        raise argparse.ArgumentTypeError(f"write it as ROW,COL=VALUE, counted from 0, not {text!r}")
    return (int(match[1]), int(match[2])), match[3]


def by_cell(flag: str, pairs: Iterable[tuple[Cell, str]]) -> dict[Cell, str]:
    """The value that a flag gives to each tile. Two different values for one tile are an error."""
    values: dict[Cell, str] = {}
    for place, value in pairs:
        if values.setdefault(place, value) != value:
            raise ValueError(f"{flag} gives {place} both {values[place]!r} and {value!r}")
    return values


def shape(text: str) -> tuple[int, int]:
    """Parse ROWSxCOLUMNS."""
    if not (match := re.fullmatch(r"([0-9]+)[x×,]([0-9]+)", text.lower())):
        raise argparse.ArgumentTypeError(f"write the shape as ROWSxCOLUMNS, not {text!r}")
    return int(match[1]), int(match[2])


def column(text: str) -> str | int:
    """Parse a column's number or its header. A long number, such as a year, is a header."""
    return int(text) if re.fullmatch("[0-9]{1,2}", text) else text


GRID = ("--moves", "--periodic", "--qu")
BOARD = ("board", *GRID, "--shape")
WORDS = (
    *("--words", "--word", "--words-form", "--column"),
    *("--fold", "--no-proper-nouns", "--no-offensive", "--encoding"),
)
LENGTHS = ("--min-length", "--max-length")
PATHS = ("--mode", "--from", "--to")
OUTPUT = "-o --output"
CELL_VALUES: dict[str, Any] = dict(type=cell_value, nargs="+", action="extend", default=[])

_CELLS = dict(type=cell, metavar="R,C", nargs="+", action="extend")
_SHARED: dict[str, dict[str, Any]] = {
    "board": dict(metavar="BOARD", help="text such as pers/latg/sine/ters, a file, or - for stdin"),
    "--moves": dict(choices=MOVES, default="king", help="which tiles touch"),
    "--periodic": dict(action="store_true", help="wrap around the edges"),
    "--qu": dict(action="store_true", help="read a Q tile as Qu"),
    "--shape": dict(type=shape, metavar="RxC", help="for tiles given on one line"),
    "--words": dict(metavar="FILE", help="a file, english (the default) or common"),
    "--word": dict(metavar="W", nargs="+", action="extend", help="look for these words only"),
    "--words-form": dict(choices=FORMS, default="auto", help="how to read the file of words"),
    "--column": dict(type=column, metavar="NAME", help="a header, JSON key or number from 0"),
    "--fold": dict(choices=FOLDS, default="case", help="which spellings are equal"),
    "--no-proper-nouns": dict(action="store_true", help="drop a file's capitalised entries"),
    "--no-offensive": dict(action="store_true", help="drop English slurs and obscenities"),
    "--encoding": dict(help="the encoding of files that are not Unicode"),
    "--min-length": dict(type=int, default=1, metavar="N", help="the fewest letters in a word"),
    "--max-length": dict(type=int, metavar="N", help="the most letters in a word"),
    "--mode": dict(choices=MODES, default="simple", help="which paths count"),
    "--from": dict(_CELLS, dest="sources", help="where a path may start"),
    "--to": dict(_CELLS, dest="targets", help="where a path may end"),
    "--format": dict(help="default: by -o's extension, or else the first of these"),
    "--db": dict(metavar="PATH_OR_URL", help="the scores: an SQLite file or a mongodb:// URL"),
    "--dice": dict(default="new", help="new (the default), classic, big, super-big"),
    "--rules": dict(choices=RULES, default="classic", help="how words score"),
    "--workers": dict(type=int, metavar="N", help="threads; default: all cores"),
    "--timeout": dict(type=float, metavar="SECONDS", help="stop after this long"),
    OUTPUT: dict(metavar="FILE", help="write here, not to stdout"),
}


def path_options(args: argparse.Namespace) -> dict[str, Any]:
    """The search's options that the flags in `LENGTHS` and `PATHS` give."""
    names = "min_length", "max_length", "mode", "sources", "targets"
    return {name: getattr(args, name) for name in names}


def add_command(
    commands: Commands,
    run: Callable[[argparse.Namespace], int | None],
    summary: str,
    *shared: str,
    **changes: dict[str, Any],
) -> argparse.ArgumentParser:
    """Add a command that is named after `run` and takes these shared options.

    `run` may return an exit code. `changes` gives a shared option other settings in this command,
    as in ``timeout=dict(default=60)``.
    """
    parser = commands.add_parser(run.__name__, help=summary)
    parser.set_defaults(run=run)
    # Make the group only if it is needed, because argparse cannot print an empty group's usage.
    word_source = parser.add_mutually_exclusive_group() if "--word" in shared else parser
    for name in shared:
        group = word_source if name in ("--words", "--word") else parser
        group.add_argument(*name.split(), **_SHARED[name] | changes.get(name.lstrip("-"), {}))
    return parser
