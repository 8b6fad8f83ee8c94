"""boggle-graph check"""

import argparse
import json
import os
import re
import shlex
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from .options import OUTPUT, Commands, add_command
from .output import opened_output, printable, write_csv

if TYPE_CHECKING:
    from ..teaching.checker import SolverReport
    from ..teaching.checker.case import Rules
    from ..teaching.checker.processes import ProcessRunner

_FORMATS = ("text", "json", "csv", "gradescope")
_FAILED = 1
_FIELDS = ("passed", "mistake", "diagnosis", "mat", "dictionary", "missing", "extra", "remarks")
_POLL_SECONDS = 0.25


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


def rules_of(args: argparse.Namespace) -> "Rules":
    from ..teaching.checker.case import Rules

    return Rules(args.min_length, args.qu, args.square, args.upper, args.size)


def check(args: argparse.Namespace) -> int:
    rules, runners = rules_of(args), dict(_runners(args.files, args.programs))
    suffix = Path(args.output or "").suffix.lower().removeprefix(".")
    form = args.format or (suffix if suffix in _FORMATS else "text")
    if not runners and args.export is None:
        raise ValueError("give a FILE.py, --run COMMAND or --export FOLDER")
    if form == "gradescope" and len(runners) != 1:
        raise ValueError(f"Gradescope takes the results of one solver, not of {len(runners)}")
    if args.export is not None:
        _export(Path(args.export).expanduser(), rules, args.seed)
    if not runners:
        return 0
    with opened_output(args.output) as out:
        # In a table, or for Gradescope, even a file with no solver must get its result.
        reports = _reports(
            runners, rules, args, is_strict=len(runners) == 1 and form != "gradescope"
        )
        _WRITERS[form](reports, out)
    return 0 if all(reports.values()) else _FAILED


def _runners(files: list[str], programs: list[str]) -> Iterator[tuple[str, "ProcessRunner"]]:
    from ..runtime.parallel import core_count
    from ..teaching.checker.processes import FileRunner, ProgramRunner

    for text in files:
        file, colon, name = text.rpartition(":")
        if not colon or not name.isidentifier() or Path(text).exists():
            file, name = text, ""
        path = Path(file).expanduser()
        if path.is_dir():
            paths = sorted(p for p in path.glob("[!.]*.py") if p.is_file())
            if not paths:
                raise ValueError(f"{file} holds no .py file")
        elif not path.exists():
            raise ValueError(f"{file}: there is no such file")
        elif path.suffix.lower() != ".py":
            raise ValueError(f"{file} is no .py file; for a program, give its command to --run")
        else:
            paths = [path]
        yield from ((f"{p}{f':{name}' * bool(name)}", FileRunner(p, name)) for p in paths)
    for text in programs:
        try:  # On Windows a backslash is part of a path.
            command = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
        except ValueError as error:
            raise ValueError(f"--run {text}: {error}") from None
        if not command:
            raise ValueError("--run needs a command")
        workers = max(1, core_count() // (len(files) + len(programs)))
        yield text, ProgramRunner(command, workers)


def _reports(
    runners: dict[str, "ProcessRunner"], rules: "Rules", args: argparse.Namespace, is_strict: bool
) -> dict[str, "SolverReport"]:
    """Check the solvers side by side, one to a core."""
    from tqdm import tqdm

    from ..runtime.parallel import core_count
    from ..teaching.checker.cases import suite_for
    from ..teaching.checker.check import checked_timeout
    from ..teaching.checker.reporting import unloaded_report
    from ..teaching.checker.trial import NoSolverError, Outcome
    from ..teaching.checker.verdict import judge

    timeout = checked_timeout(args.timeout)
    suite_for(rules, args.seed)  # Made once, before the threads all want it.

    def report_on(name: str) -> "SolverReport":
        with closing(runners[name]) as runner:
            try:
                if not (failure := runner.start()):
                    return judge(runner, rules, args.seed, timeout)
            except NoSolverError as error:
                if is_strict:
                    raise ValueError(f"{name} {error}") from None
                failure = Outcome(error=str(error))
        return unloaded_report(failure, rules, args.seed)

    pool = ThreadPoolExecutor(core_count())
    try:
        futures = {name: pool.submit(report_on, name) for name in runners}
        with tqdm(total=len(futures), leave=False, disable=len(futures) == 1 or None) as bar:
            pending = set(futures.values())
            while pending:  # In short waits, which Windows too can interrupt.
                done, pending = wait(pending, _POLL_SECONDS)
                bar.update(len(done))
        return {name: future.result() for name, future in futures.items()}
    finally:
        for runner in runners.values():
            runner.is_cancelled = True
        pool.shutdown(cancel_futures=True)


def _export(folder: Path, rules: "Rules", seed: int) -> None:
    from ..teaching.checker.cases import suite_for

    texts = {}
    for number, case in enumerate(suite_for(rules, seed), 1):
        texts[f"{number}.in"] = case.text
        texts[f"{number}.ans"] = "".join(f"{w}\n" for w in rules.as_given(sorted(case.expected)))
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if re.fullmatch(r"\d+\.(in|ans)", path.name) and path.name not in texts:
            raise ValueError(f"{path} would be left among the new cases: export to a new folder")
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())


def _shown(report: "SolverReport") -> str:
    return "\n".join(map(printable, str(report).split("\n")))


def _verdict(report: "SolverReport") -> str:
    return "failed" if not report else "passed" if report.groups["speed"] else "slow"


def _write_text(reports: dict[str, "SolverReport"], out: TextIO) -> None:
    if len(reports) == 1:
        print(*map(_shown, reports.values()), file=out)
        return
    rows = [("solver", "verdict", "skills", "mistake")]
    for name, report in reports.items():
        skills = f"{sum(report.groups.values())}/{len(report.groups)}"
        rows.append((printable(name), _verdict(report), skills, report.mistake or ""))
    width = max(len(row[0]) for row in rows)
    for name, verdict, skills, mistake in rows:
        print(f"{name:{width}}  {verdict:7}  {skills:>6}  {mistake}".rstrip(), file=out)
    print(f"\n{sum(map(bool, reports.values()))} of {len(reports)} passed", file=out)


def _write_json(reports: dict[str, "SolverReport"], out: TextIO) -> None:
    entries = [
        {"solver": name, **{key: getattr(report, key) for key in (*_FIELDS, "groups")}}
        for name, report in reports.items()
    ]
    print(json.dumps(entries, indent=2), file=out)


def _write_csv(reports: dict[str, "SolverReport"], out: TextIO) -> None:
    skills = list(next(iter(reports.values())).groups)
    rows = (
        [name, _verdict(r), sum(r.groups.values()), r.mistake or "", *map(int, r.groups.values())]
        for name, r in reports.items()
    )
    write_csv(out, ["solver", "verdict", "skills", "mistake", *skills], rows)


def _write_gradescope(reports: dict[str, "SolverReport"], out: TextIO) -> None:
    """The format is at https://gradescope-autograders.readthedocs.io/en/latest/specs/."""
    from ..teaching.checker.skills import why_not_known

    [report] = reports.values()
    tests: list[dict[str, Any]] = [
        dict(name=skill, score=int(held), max_score=1, status="passed" if held else "failed")
        | ({"output": why_not_known(skill, report.mistake)} if skill in report._untried else {})
        for skill, held in report.groups.items()
    ]
    # A test's output keeps its layout, so the report is a test that carries no points.
    summary = dict(name="report", status="passed" if report else "failed", output=_shown(report))
    results = dict(
        score=sum(report.groups.values()), test_output_format="text", tests=[summary, *tests]
    )
    print(json.dumps(results, indent=2), file=out)


_WRITERS = dict(text=_write_text, json=_write_json, csv=_write_csv, gradescope=_write_gradescope)
