"""What all the commands share for writing: messages, tables, CSV, and the choice of a format."""

import argparse
import csv
import re
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..errors import Problem
from ..reading.files import UNPRINTABLE
from ..saving import replacing
from ..text_tables import text_table

PICTURE_FORMATS = (".png", ".svg", ".pdf")
# A user who gives one of these extensions to -o does not expect a table of plain text.
_OTHER_FORMATS = re.compile(
    "csv|tsv|json|jsonl|ndjson|parquet|parq|arrow|feather|xlsx?|ods|docx?|xml|ya?ml|html?|pkl"
    "|pickle|db|sqlite3?|gz|zip|png|svg|pdf|jpe?g|gif"
)
# This matches an option in a hint, written as in Python: `qu=True`, `form="lines"`, `column=1` or
# just `shape=`.
_OPTION = re.compile(r"""\b([a-z_]+)=(?:True|["']([^"']*)["']|(\w+))?""")
_RENAMED_OPTIONS = {"form": "words-form", "sources": "from", "targets": "to"}


def printable(text: str) -> str:
    r"""Show control characters as escapes, so that a terminal does not obey them.

    >>> print(printable("a\x1b[2J"))
    a\x1b[2J
    """
    return (
        text if text.isprintable() else UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    )


def report(message: str) -> None:
    """Print one line on standard error, without the password of any URL in it."""
    message = re.sub(r"://\S*@", "://***@", message)
    print(f"boggle-graph: {printable(message)}", file=sys.stderr)


def message_with_flags(problem: object) -> str:
    """The text of an error or a warning, with the options in its hint written as flags.

    >>> message_with_flags(Problem("it is unclear", hint="use qu=True, form='lines' or shape="))
    'it is unclear; use --qu, --words-form lines or --shape'
    """
    if not isinstance(problem, Problem) or not problem.hint:
        return str(problem)

    def flag(option: re.Match[str]) -> str:
        name = _RENAMED_OPTIONS.get(option[1], option[1].replace("_", "-"))
        return f"--{name} {option[2] or option[3] or ''}".rstrip()

    return f"{problem.reason}; {_OPTION.sub(flag, problem.hint)}"


def progress_option(*, streaming: bool) -> bool | None:
    """The value for `progress`, which hides the bar while results stream to the terminal."""
    return False if streaming and sys.stdout.isatty() else None


def spreadsheet_text(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula.

    >>> spreadsheet_text("=1+1")
    "'=1+1"
    """
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def extension(path: str | None) -> str:
    """A file's extension in lower case, with its dot. It is "" if there is no file."""
    return Path(path or "").suffix.lower()


def chosen_format(args: argparse.Namespace, formats: Sequence[str]) -> str:
    """The format that --format names, or else the extension of -o, or else the first format."""
    named = extension(args.output).removeprefix(".")
    form: str = args.format or {"pq": "parquet"}.get(named, named)
    if form in formats:
        return form
    if _OTHER_FORMATS.fullmatch(form):
        raise ValueError(
            f"-o cannot write a .{named} file; the formats are {', '.join(formats)}, "
            "and --format chooses one for a file of any name"
        )
    return formats[0]


def write_table(out: TextIO, rows: Iterable[Sequence[object]], right: Container[int] = ()) -> None:
    """Write a `text_table`, with any control characters in it escaped."""
    print(text_table([[printable(str(cell)) for cell in row] for row in rows], right), file=out)


def write_csv(out: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write rows as CSV. Escape strings that a spreadsheet would run as formulas."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        writer.writerow([spreadsheet_text(v) if isinstance(v, str) else v for v in row])


@contextmanager
def opened_output(path: str | None) -> Iterator[TextIO]:
    """Standard output, or a file that replaces `path` only if the block succeeds."""
    if path is None or path == "-":
        yield sys.stdout
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file
