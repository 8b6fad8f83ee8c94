"""The `check` command, which tests students' solvers."""

import argparse
import json
import os
import shlex
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from .options import OUTPUT, Commands, add_command
from .output import chosen_format, opened_output, printable, write_csv, write_table

if TYPE_CHECKING:  # The checker is imported only when it is used, so other commands start quickly.
    from ..teaching.checker import SolverReport
    from ..teaching.checker.case import Rules
    from ..teaching.checker.submissions import Submission

Reports = dict[str, "SolverReport"]

_FAILED = 1
_TERMINATED = 128 + signal.SIGTERM
_FIELDS = (
    "passed",
    "mistake",
    "diagnosis",
    "mat",
    "dictionary",
    "missing",
    "extra",
    "remarks",
    "groups",
)
_COLUMNS = "solver", "verdict", "skills", "mistake"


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
    parser.add_argument("--format", choices=_WRITERS, help="by default as -o ends, or else text")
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


def rules_of(args: argparse.Namespace) -> "Rules":
    from ..teaching.checker.case import Rules

    return Rules(args.min_length, args.qu, args.square, args.upper, args.size)


def check(args: argparse.Namespace) -> int:
    from ..teaching.checker.grading import export_cases, grade

    rules, submissions = rules_of(args), dict(_submissions(args))
    seed = _read_seed(args.seed_file) if args.seed_file else args.seed
    form = chosen_format(args, list(_WRITERS))
    if not submissions and args.export is None:
        raise ValueError("give a FILE.py, --run COMMAND or --export FOLDER")
    if form == "gradescope" and len(submissions) != 1:
        raise ValueError(f"Gradescope takes the results of one solver, not of {len(submissions)}")
    if args.export is not None:
        export_cases(Path(args.export).expanduser(), rules, seed)
    if not submissions:
        return 0
    # With several solvers, or for Gradescope, a file that has no solver must get a result too. Only
    # otherwise does such a file stop the command with an error.
    is_strict = len(submissions) == 1 and form != "gradescope"
    # Turn SIGTERM into an exception, so that the solvers' processes and folders are cleaned up.
    usual_handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    try:
        with opened_output(args.output) as out:
            reports = grade(submissions, rules, seed, args.timeout, is_strict)
            _WRITERS[form](reports, out)
    finally:
        signal.signal(signal.SIGTERM, usual_handler)
    return 0 if all(reports.values()) else _FAILED


def _read_seed(file: str) -> int:
    text = Path(file).expanduser().read_text("utf-8-sig")
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{file} must hold one whole number, the seed") from None


def _submissions(args: argparse.Namespace) -> Iterator[tuple[str, "Submission"]]:
    """Each file and program on the command line, with its name in the results."""
    from ..runtime.parallel import core_count
    from ..teaching.checker.processes import account_of
    from ..teaching.checker.submissions import Program, PythonFile

    account = account_of(args.user) if args.user else {}
    files = [file for text in args.files for file in _python_files(text)]
    for path, name in files:
        classmates = [other for other, _ in files if other != path]
        yield f"{path}:{name}" if name else str(path), PythonFile(path, name, classmates, account)
    for text in args.programs:
        try:  # On Windows a backslash is part of a path.
            command = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
        except ValueError as error:
            raise ValueError(f"--run {text}: {error}") from None
        if not command:
            raise ValueError("--run needs a command")
        workers = max(1, core_count() // len(files + args.programs))
        yield text, Program(command, workers, account)


def _python_files(text: str) -> list[tuple[Path, str]]:
    """The files that an argument names, each with its function's name ("" if none is given)."""
    file, colon, name = text.rpartition(":")
    if not colon or not name.isidentifier() or Path(text).exists():
        file, name = text, ""
    path = Path(file).expanduser()
    if path.is_dir():
        if paths := sorted(filter(Path.is_file, path.glob("[!.]*.py"))):
            return [(path, name) for path in paths]
        raise ValueError(f"{file} holds no .py file")
    if not path.exists():
        raise ValueError(f"{file}: there is no such file")
    if path.suffix.lower() != ".py":
        raise ValueError(f"{file} is not a .py file; for a program, give its command to --run")
    return [(path, name)]


def _shown(report: "SolverReport") -> str:
    return "\n".join(map(printable, str(report).split("\n")))


def _row(name: str, report: "SolverReport") -> tuple[str, str, int, str]:
    """A value for each of `_COLUMNS`."""
    verdict = "failed" if not report else "passed" if report.groups["speed"] else "slow"
    return name, verdict, sum(report.groups.values()), report.mistake or ""


def _write_text(reports: Reports, out: TextIO) -> None:
    first, *others = reports.values()
    if not others:
        return print(_shown(first), file=out)
    rows: list[tuple[str, ...]] = [_COLUMNS]
    for name, verdict, points, mistake in map(_row, reports, reports.values()):
        rows.append((name, verdict, f"{points}/{len(first.groups)}", mistake))
    write_table(out, rows, right=[2])
    print(f"\n{sum(map(bool, reports.values()))} of {len(reports)} passed", file=out)


def _write_json(reports: Reports, out: TextIO) -> None:
    entries = [
        {"solver": name} | {key: getattr(report, key) for key in _FIELDS}
        for name, report in reports.items()
    ]
    print(json.dumps(entries, indent=2), file=out)


def _write_csv(reports: Reports, out: TextIO) -> None:
    first, *_ = reports.values()
    rows = ([*_row(name, r), *map(int, r.groups.values())] for name, r in reports.items())
    write_csv(out, [*_COLUMNS, *first.groups], rows)


def _write_gradescope(reports: Reports, out: TextIO) -> None:
    """The format is at https://gradescope-autograders.readthedocs.io/en/latest/specs/."""
    from ..teaching.checker.skills import why_not_known

    [report] = reports.values()
    status = {True: "passed", False: "failed"}
    # Gradescope keeps the layout of a test's output, so send the full report as the output of an
    # extra test that has no points.
    tests: list[dict[str, Any]] = [
        dict(name="report", status=status[report.passed], output=_shown(report))
    ]
    for skill, held in report.groups.items():
        tests.append(dict(name=skill, score=int(held), max_score=1, status=status[held]))
        if skill in report._untried:
            tests[-1]["output"] = why_not_known(skill, report.mistake)
    results = dict(score=sum(report.groups.values()), test_output_format="text", tests=tests)
    print(json.dumps(results, indent=2), file=out)


_WRITERS = dict(text=_write_text, json=_write_json, csv=_write_csv, gradescope=_write_gradescope)
