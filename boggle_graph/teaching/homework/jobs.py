"""The jobs that the homework page runs in Python. `static/worker.js` calls `serve`.

The jobs run under Pyodide, which has no threads, so a signal stops a call that runs too long. If
that fails, or if Python crashes, the page restarts Python and repeats the job. The repeated job has
a field `lost` with the outcome of each call that did not return, so that those calls are not made
again.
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
"""Tells the page the name and time limit of a call as it begins. The name "" means it ended."""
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
    return json.dumps(_serve(json.loads(request), announce))


def _serve(job: dict[str, Any], announce: Announce) -> Reply:
    rules = Rules(**job["rules"])
    if job["name"] == "watch":
        case = _case(job["rows"], job["words"], rules)
        return {"page": player_page(case, job["fault"], job["word"])}
    try:
        own = typed_case(job["board"], job["words"], rules) if job["name"] == "run" else None
    # Leave out the error's hint, which is written for users of files and programs.
    except InputError as error:
        return {"refusal": f"Nothing was run: {error.reason}."}
    student = _Student(job["lost"], announce)
    if student.load(job["code"]):
        return _run(student, own) if own else _check(student, rules)
    report = replace(unloaded_report(student.loading, rules), groups={}, _untried=())
    return _reply(report, None, student.loading)


class _TickingSandbox(sandbox.Sandbox):
    """A sandbox that checks the time whenever `static/worker.js` sends a signal.

    Checking it with a trace function would be five times slower.
    """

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
    """Runs the student's code, announces each call to the page, and keeps each outcome."""

    runner: FunctionRunner
    loading: Outcome

    def __init__(self, lost: dict[str, dict[str, Any]], announce: Announce) -> None:
        self.lost, self.announce = lost, announce
        self.outcomes: dict[str, Outcome] = {}

    def load(self, code: str) -> bool:
        """Run the code as the downloaded file would run. `loading` then holds the outcome."""
        arguments = code.encode(errors="replace"), _FILE, "", _LOAD_SECONDS, _TickingSandbox
        try:
            loaded = self._watched("load", _LOAD_SECONDS, lambda: load(*arguments))
        # Leave out the error's hint, which is written for the command line.
        except NoSolverError as error:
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


def _check(student: _Student, rules: Rules) -> Reply:
    report = judge(student, rules)
    if report.mat:
        case = _case(report.mat, report.dictionary, rules)
        return _reply(report, case, student.loading, student.outcomes[case.text])
    printing = (outcome.printed for outcome in student.outcomes.values() if outcome.printed)
    return _reply(report, None, student.loading, Outcome(printed=next(printing, "")))


def _run(student: _Student, case: Case) -> Reply:
    trial = Trial(case, student.run(case, _RUN_SECONDS))
    # One board is not enough to find a cause, so the report gives only the facts.
    mistake = Mistake("duplicates" if trial.symptom == "duplicates" else "unknown")
    report = replace(
        failure_report(trial, [mistake], {}, is_program=False),
        passed=not trial.symptom,
        diagnosis=None,
        remarks=[] if case.expected else [_NOTHING_TO_FIND],
        _headline="Not right on this board." if trial.symptom else "Right on this board.",
    )
    return _reply(report, case, student.loading, trial.outcome)


def _reply(report: SolverReport, case: Case | None, *outcomes: Outcome) -> Reply:
    """The report in the form that `static/report.js` shows.

    The error message and the line number come from the last of the `outcomes`.
    """
    end, line = ending(outcomes[-1]), re.match(r"line (\d+)", outcomes[-1].place)
    printed = [outcome.printed for outcome in outcomes]
    return {
        "passed": report.passed,
        "headline": report._headline,
        "diagnosis": (report.diagnosis or "").removesuffix(end),
        "ending": end.strip(),
        "remarks": report.remarks,
        "picture": case and picture(case, *report._wrong_word()),
        "facts": report._facts,
        "skills": report.groups | dict.fromkeys(report._untried),
        # If the solver was stopped because it does not prune, no single line is at fault.
        "line": int(line[1]) if line and report.mistake != "no pruning" else None,
        "printed": "".join(printed),
        "is_cut": any(len(text.encode()) >= sandbox.MAX_PRINTED for text in printed),
    }


def _case(mat: list[list[str]], words: Any, rules: Rules) -> Case:
    """The case for which a solver is given this board and this list of words."""
    return Case(tuple("".join(row).lower() for row in mat), tuple(map(str.lower, words)), rules)
