"""What the page asks of Python. `static/worker.js` calls `serve`, under Pyodide.

Python there has no threads, so a late call is stopped from a signal. If that fails, or Python
dies, the page starts it again and repeats the job, saying which calls were *lost* and how.
"""

import json
import re
import signal
from collections.abc import Callable
from dataclasses import replace
from types import FrameType
from typing import Any, TypeAlias, TypeVar
from zlib import crc32

from ...errors import InputError
from ..checker import sandbox
from ..checker.case import Case, Rules
from ..checker.functions import FunctionRunner, load
from ..checker.mistakes import Mistake
from ..checker.report import SolverReport
from ..checker.reporting import ending, failure_report, unloaded_report
from ..checker.suite import suite_for
from ..checker.trial import NoSolverError, Outcome, Runner, Trial
from ..checker.verdict import judge
from .boards import picture, player_page, typed_case

Announce: TypeAlias = Callable[[str, float], None]
"""Tells the page the name of the call that begins and its limit, or with "" that it has ended."""
Reply: TypeAlias = dict[str, Any]
T = TypeVar("T")

_FILE = "/homework/solver.py"
_LOAD_SECONDS, _RUN_SECONDS = 10, 3
_NOTHING_TO_FIND = "The right answer here is an empty list, so this board tests very little."


def prepare(rules: str) -> None:
    """Make the cases while the student reads the task."""
    list(suite_for(Rules(**json.loads(rules)), 0))


def serve(request: str, announce: Announce) -> str:
    """Carry out one job. The request and the reply are JSON."""
    job = json.loads(request)
    rules = Rules(**job["rules"])
    if job["name"] == "watch":
        case = _case(job["rows"], job["words"], rules)
        return json.dumps({"page": player_page(case, job["fault"], job["word"])})
    student = _Student(job["lost"], announce)
    if job["name"] == "check":
        return json.dumps(_check(student, job["code"], rules))
    try:
        case = typed_case(job["board"], job["words"], rules)
    except InputError as error:  # Its hint is meant for files and programs.
        return json.dumps({"refusal": f"Nothing was run: {error.reason}."})
    return json.dumps(_run(student, job["code"], case))


class _TickingSandbox(sandbox.Sandbox):
    """Reads the clock at the worker's signal. Tracing would make a check five times slower."""

    last = Outcome()

    def call(self, job: Callable[[Outcome], None], seconds: float) -> Outcome:
        self.last = super().call(job, seconds)
        return self.last

    def run_here(
        self, run: Callable[[], None], is_late: Callable[[FrameType | None], bool]
    ) -> None:
        def on_tick(_: int, frame: FrameType | None) -> None:
            may_stop = frame and frame.f_code.co_filename not in (__file__, sandbox.__file__)
            if is_running and may_stop and is_late(frame):
                raise sandbox.Stop

        is_running = True
        try:
            signal.signal(signal.SIGALRM, on_tick)
            run()
        finally:
            is_running = False


class _Student(Runner):
    """Runs the student's code in sight of the page, and keeps what came of each case."""

    runner: FunctionRunner

    def __init__(self, lost: dict[str, dict[str, Any]], announce: Announce) -> None:
        self.lost, self.announce = lost, announce
        self.loading = Outcome()
        self.outcomes: dict[str, Outcome] = {}

    def load(self, code: str) -> bool:
        """Run the file, as the bytes that a download has. `loading` then says how that went."""
        arguments = code.encode(errors="replace"), _FILE, "", _LOAD_SECONDS, _TickingSandbox
        try:
            loaded = self._watched("load", _LOAD_SECONDS, lambda: load(*arguments))
        except NoSolverError as error:  # Its hint is for the command line.
            loaded = Outcome(error=error.reason)
        if isinstance(loaded, Outcome):
            self.loading = loaded
            return False
        assert isinstance(loaded.sandbox, _TickingSandbox)
        self.runner, self.loading = loaded, loaded.sandbox.last
        return True

    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        name = f"{crc32(case.text.encode())} {swapped}"
        outcome = self._watched(
            name, seconds, lambda: self.runner.run(case, seconds, swapped=swapped)
        )
        if not swapped:
            self.outcomes[case.text] = outcome
        return outcome

    def plain_seconds(self, case: Case) -> float:
        return self.runner.plain_seconds(case)

    def _watched(self, name: str, seconds: float, call: Callable[[], T]) -> T | Outcome:
        if name in self.lost:
            return Outcome(**self.lost[name])
        self.announce(name, seconds)
        try:
            return call()
        finally:
            self.announce("", 0)


def _check(student: _Student, code: str, rules: Rules) -> Reply:
    if not student.load(code):
        return _unloaded(student, rules)
    report = judge(student, rules)
    if report.mat is None or report.dictionary is None:
        printing = (outcome.printed for outcome in student.outcomes.values() if outcome.printed)
        return _reply(report, student.loading, Outcome(printed=next(printing, "")))
    case = _case(list(map("".join, report.mat)), report.dictionary, rules)
    return _reply(report, student.loading, student.outcomes[case.text]) | _shown(report, case)


def _run(student: _Student, code: str, case: Case) -> Reply:
    if not student.load(code):
        return _unloaded(student, case.rules)
    trial = Trial(case, student.run(case, _RUN_SECONDS))
    # One board can show no cause, so the report keeps only its facts.
    mistake = Mistake("duplicates" if trial.symptom == "duplicates" else "unknown")
    report = replace(
        failure_report(trial, [mistake], {}, is_program=False),
        passed=not trial.symptom,
        diagnosis=None,
        remarks=[] if case.expected else [_NOTHING_TO_FIND],
        _headline="Not right on this board." if trial.symptom else "Right on this board.",
    )
    return _reply(report, student.loading, trial.outcome) | _shown(report, case)


def _unloaded(student: _Student, rules: Rules) -> Reply:
    report = replace(unloaded_report(student.loading, rules), groups={}, _untried=())
    return _reply(report, student.loading)


def _reply(report: SolverReport, *outcomes: Outcome) -> Reply:
    """The report as `static/report.js` shows it. The last of the outcomes decided it."""
    end, line = ending(outcomes[-1]), re.match(r"line (\d+)", outcomes[-1].place)
    printed = [outcome.printed for outcome in outcomes]
    return {
        "passed": report.passed,
        "headline": report._headline,
        "diagnosis": (report.diagnosis or "").removesuffix(end),
        "ending": end.strip(),
        "remarks": report.remarks,
        "facts": report._facts,
        "skills": report.groups | dict.fromkeys(report._untried),
        # Without pruning, no one line is at fault.
        "line": int(line[1]) if line and report.mistake != "no pruning" else None,
        "printed": "".join(printed),
        "is_cut": any(len(text.encode()) >= sandbox.MAX_PRINTED for text in printed),
    }


def _shown(report: SolverReport, case: Case) -> Reply:
    return {
        "picture": picture(case, *report._wrong_word()),
        "rows": case.rules.as_given(case.rows),
        "words": case.dictionary,
    }


def _case(rows: list[str], words: list[str], rules: Rules) -> Case:
    return Case(tuple(map(str.lower, rows)), tuple(map(str.lower, words)), rules)
