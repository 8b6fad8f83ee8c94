"""The work of the `check` command: finding the submissions, checking them, and writing results."""

import argparse
import json
import os
import re
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, starmap
from pathlib import Path
from typing import Any, TextIO

from ..messages import warn
from ..runtime.clock import Clock
from ..runtime.parallel import core_count, parallel_map
from ..teaching.checker.case import Case, Rules
from ..teaching.checker.check import positive_timeout
from ..teaching.checker.processes import account_of
from ..teaching.checker.report import SolverReport, unloaded_report
from ..teaching.checker.submissions import Program, PythonFile, Submission
from ..teaching.checker.suite import suite_for
from ..teaching.checker.trial import NoSolverError
from .output import opened_output, printable, write_csv, write_table

Reports = dict[str, SolverReport]

_FAILED = 1
_TERMINATED = 128 + signal.SIGTERM
_COLUMNS = "solver", "verdict", "skills", "mistake"
# This matches the module after `from`, or the list of modules after `import`.
_IMPORT = re.compile(r"(?m)^\s*(?:from +(\w+)|import +([\w ,]+))")
_NOT_KNOWN = (
    "Not known, so no point yet. This part of the code may be right, but the solver could not be "
    "loaded, or another mistake kept the checker from judging this skill. First fix what the test "
    '"report" shows.'
)


def run_check(args: argparse.Namespace, rules: Rules, form: str) -> int:
    """Check the submissions side by side, one on each core. Return the command's exit code."""
    files = [file for text in args.files for file in _python_files(text)]
    imported = _imported([path for path, _ in files])
    if form == "gradescope":
        # All the files are from one student, so those that another imports are helper modules.
        files = [(path, name) for path, name in files if path not in imported]
    submissions, timeout = dict(_submissions(args, files)), positive_timeout(args.timeout)
    seed = _read_seed(args.seed_file) if args.seed_file else args.seed
    total = len(submissions)
    if not total and args.export is None:
        raise ValueError("give a FILE.py, --run COMMAND or --export FOLDER")
    if form == "gradescope" and total != 1:
        raise ValueError(f"Gradescope takes the results of one solver, not of {total}")
    # The cases are cached. Make them now, so that the threads do not each make them.
    cases = list(suite_for(rules, seed))
    if args.export is not None:
        _export(cases, Path(args.export).expanduser())
    if not total:
        return 0

    def check(name: str, clock: Clock) -> tuple[str, SolverReport]:
        try:
            return name, submissions[name].check(rules, seed, timeout, clock)
        except NoSolverError as error:
            # With several solvers, or for Gradescope, a file that has no solver gets a result too.
            if total == 1 and form != "gradescope":
                raise ValueError(f"{name} {error}") from None
            return name, unloaded_report(f"It {error}.", rules)

    reports: Reports = {}
    clock = Clock(None, None, lambda: (len(reports) / total, f"{len(reports)} done"), "checking")
    results = parallel_map(
        check, submissions, clock, workers=min(total, core_count()), ordered=False
    )
    # Turn SIGTERM into an exception, so that the solvers' processes and folders are cleaned up.
    usual_handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    try:
        with opened_output(args.output) as out:
            with closing(clock), closing(results):
                reports.update(results)
            for path in imported:
                _drop_if_helper(path, reports)
            _WRITERS[form]({name: reports[name] for name in submissions if name in reports}, out)
    finally:
        signal.signal(signal.SIGTERM, usual_handler)
    return 0 if all(reports.values()) else _FAILED


def _read_seed(file: str) -> int:
    text = Path(file).expanduser().read_text("utf-8-sig")
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{file} must hold one whole number, the seed") from None


def _export(cases: list[Case], folder: Path) -> None:
    """Write each case as N.in, and its right answer as N.ans."""
    texts = {}
    for number, case in enumerate(cases, 1):
        texts[f"{number}.in"] = case.text
        texts[f"{number}.ans"] = "\n".join([*sorted(case.expected), ""])
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if re.fullmatch(r"\d+\.(in|ans)", path.name) and path.name not in texts:
            raise ValueError(f"{path} would be left among the new cases: export to a new folder")
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())


def _imported(paths: list[Path]) -> list[Path]:
    """The files that another of these files, in the same folder, imports."""
    wanted = {
        path.with_stem(name)
        for path in paths
        for line in _IMPORT.findall(path.read_text("latin-1"))
        for name in re.findall(r"\w+", "".join(line))
        if name != path.stem and name not in sys.stdlib_module_names
    }
    # Files that import each other, with no other file above them, are all submissions.
    return [path for path in paths if path in wanted] if set(paths) - wanted else []


def _drop_if_helper(path: Path, reports: Reports) -> None:
    """Remove the report on an imported file, if that file does not try to solve the task."""
    report = reports.get(str(path))
    if report is None or "def solver" in path.read_text("latin-1"):
        return
    if any(report.groups.values()):
        warn(
            f"{path} solves the task, so it counts as a submission, which no other may import",
            hint="if it is a student's own helper, check that student's main file alone",
        )
    else:
        warn(f"{path} has no row, because it is a helper module that another file imports")
        del reports[str(path)]


def _submissions(
    args: argparse.Namespace, files: list[tuple[Path, str]]
) -> Iterator[tuple[str, Submission]]:
    """Each file and program on the command line, with its name in the results."""
    account = account_of(args.user) if args.user else {}
    commands = {text: _split(text) for text in args.programs}
    named = [*(path for path, _ in files), *map(Path, chain(*commands.values()))]
    graded = {str(path.absolute()) for path in named if path.suffix == ".py" and path.is_file()}

    def classmates(*own: str | Path) -> list[str]:
        return list(graded - {str(Path(path).absolute()) for path in own})

    for path, name in files:
        label = f"{path}:{name}" if name else str(path)
        yield label, PythonFile(account, classmates(path), str(path.absolute()), name)
    for text, command in commands.items():
        workers = max(1, core_count() // (len(files) + len(commands)))
        yield text, Program(account, classmates(*command), command, workers)


def _split(text: str) -> list[str]:
    """The words of a command, as a shell would split them."""
    try:  # On Windows a backslash is part of a path.
        command = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise ValueError(f"--run {text}: {error}") from None
    if not command:
        raise ValueError("--run needs a command")
    return command


def _python_files(text: str) -> list[tuple[Path, str]]:
    """The files that an argument names, each with its function's name ("" if none is given)."""
    file, colon, name = text.rpartition(":")
    if not colon or not name.isidentifier() or Path(text).exists():
        file, name = text, ""
    path = Path(file).expanduser()
    if path.is_dir():
        if paths := sorted(filter(Path.is_file, path.glob("[!.]*.py"))):
            if others := sorted(filter(_may_be_work, path.glob("[!._]*"))):
                warn(
                    f"these are not checked: {', '.join(map(str, others))}",
                    hint="name a subfolder's main file, or give a program's command to --run",
                )
            return [(path, name) for path in paths]
        raise ValueError(f"{file} holds no .py file")
    if not path.exists():
        raise ValueError(f"{file}: there is no such file")
    if path.suffix.lower() != ".py":
        raise ValueError(f"{file} is not a .py file; for a program, give its command to --run")
    return [(path, name)]


def _may_be_work(path: Path) -> bool:
    return path.is_dir() or path.suffix in (".java", ".c", ".cpp", ".js", ".ipynb", ".zip")


def _shown(report: SolverReport) -> str:
    return "\n".join(map(printable, str(report).split("\n")))


def _row(name: str, report: SolverReport) -> tuple[str, str, int, str]:
    """A value for each of `_COLUMNS`."""
    verdict = "failed" if not report else "passed" if report.groups["speed"] else "slow"
    return name, verdict, sum(report.groups.values()), report.mistake or ""


def _write_text(reports: Reports, out: TextIO) -> None:
    first, *others = reports.values()
    if not others:
        return print(_shown(first), file=out)
    rows = [
        (name, verdict, f"{points}/{len(first.groups)}", mistake)
        for name, verdict, points, mistake in starmap(_row, reports.items())
    ]
    write_table(out, [_COLUMNS, *rows], right=[2])
    print(f"\n{sum(map(bool, reports.values()))} of {len(reports)} passed", file=out)


def _write_json(reports: Reports, out: TextIO) -> None:
    entries = [
        {"solver": name} | {key: value for key, value in vars(report).items() if key[0] != "_"}
        for name, report in reports.items()
    ]
    print(json.dumps(entries, indent=2), file=out)


def _write_csv(reports: Reports, out: TextIO) -> None:
    first, *_ = reports.values()
    rows = ([*_row(name, r), *map(int, r.groups.values())] for name, r in reports.items())
    write_csv(out, [*_COLUMNS, *first.groups], rows)


def _write_gradescope(reports: Reports, out: TextIO) -> None:
    """The format is at https://gradescope-autograders.readthedocs.io/en/latest/specs/."""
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
            tests[-1]["output"] = _NOT_KNOWN
    results = dict(score=sum(report.groups.values()), test_output_format="text", tests=tests)
    print(json.dumps(results, indent=2), file=out)


_WRITERS = dict(text=_write_text, json=_write_json, csv=_write_csv, gradescope=_write_gradescope)
