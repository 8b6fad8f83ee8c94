"""Writing users' text safely: to a terminal, to a spreadsheet, or over an existing file."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from ..errors import Problem
from ..reading.files import UNPRINTABLE
from ..saving import replacing

PICTURE_FORMATS = (".png", ".svg", ".pdf")
# An option in a hint, as Python writes it: `qu=True`, `form="lines"`, `column=1` or just `shape=`.
_OPTION = re.compile(r"""\b([a-z_]+)=(?:True|["']([^"']*)["']|(\w+))?""")
_RENAMED_OPTIONS = {"form": "words-form", "sources": "from", "targets": "to"}


def printable(text: str) -> str:
    r"""Show control characters as escapes, so that a terminal does not obey them.

    >>> print(printable("a\x1b[2J"))
    a\x1b[2J
    """
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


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
    """The `progress` to ask for: no bar if results are streaming to the same terminal."""
    return False if streaming and sys.stdout.isatty() else None


def spreadsheet_text(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula.

    >>> spreadsheet_text("=1+1")
    "'=1+1"
    """
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_csv(out: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Stream rows as CSV in UTF-8, with every string kept as text."""
    if isinstance(out, io.TextIOWrapper) and not out.isatty():
        out.reconfigure(encoding="utf-8", errors="backslashreplace")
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
