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
from functools import partial
from types import FrameType
from typing import Any, TypeAlias
from zlib import crc32

from ...errors import InputError
from ..checker import sandbox
from ..checker.case import Case, Rules, given_case
from ..checker.functions import LOAD_SECONDS, FunctionRunner
from ..checker.imports import ImportBan
from ..checker.mistakes import Mistake
from ..checker.report import failure_report, unloaded_report
from ..checker.suite import suite_for
from ..checker.trial import NoSolverError, Outcome, Trial
from ..checker.verdict import judge
from .boards import picture, player_page, typed_case

Announce: TypeAlias = Callable[[str, float], None]
"""Tells the page the name and time limit of a call as it begins. The name "" means it ended."""

_FILE = "/homework/solver.py"
_RUN_SECONDS = 3
_NOTHING_TO_FIND = "The right answer here is an empty list, so this board tests very little."


def prepare(rules: str) -> None:
    """Make the cases while the student reads the task."""
    list(suite_for(Rules(**json.loads(rules)), 0))


def serve(request: str, announce: Announce) -> str:
    """Carry out one job: "check", "run" or "watch". The request and the reply are JSON."""
    job = json.loads(request)
    rules = Rules(**job["rules"])
    if job["name"] == "watch":
        case = given_case(job["rows"], job["words"], rules)
        return json.dumps({"page": player_page(case, job["fault"], job["word"])})
    try:
        own = typed_case(job["board"], job["words"], rules) if job["name"] == "run" else None
    # Leave out the error's hint, which is written for users of files and programs.
    except InputError as error:
        return json.dumps({"refusal": f"Nothing was run: {error.reason}."})
    return json.dumps(_try_code(_Student(job["lost"], announce), job["code"], rules, own))


class _Student(FunctionRunner):
    """Runs the student's code, announces each call to the page, and keeps each outcome."""

    def __init__(self, lost: dict[str, Any], announce: Announce) -> None:
        super().__init__()
        self.lost, self.announce = lost, announce
        self.outcomes: dict[str, Outcome] = {}
        """The latest outcome for each pair of arguments, by their `repr`."""

    def run(self, case: Case, seconds: float) -> Outcome:
        key = repr(case.arguments)
        call = partial(super().run, case, seconds)
        self.outcomes[key] = self.announced(str(crc32(key.encode())), seconds, call)
        return self.outcomes[key]

    def announced(self, name: str, seconds: float, call: Callable[[], Outcome]) -> Outcome:
        """Make a call to the student's code, unless it was lost in an earlier try at this job."""
        if name in self.lost:
            return Outcome(**self.lost[name])
        self.announce(name, seconds)
        try:
            with ImportBan():
                return call()
        # Leave out the error's hint, which is written for the command line.
        except NoSolverError as error:
            return Outcome(error=error.reason)
        finally:
            self.announce("", 0)

    def run_here(self, run: Callable[[], None], is_late: sandbox.IsLate) -> None:
        """Check the time whenever `static/worker.js` sends a signal.

        Checking it with the usual trace function would be five times slower.
        """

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


def _try_code(student: _Student, code: str, rules: Rules, case: Case | None) -> dict[str, Any]:
    """Run the code on the student's own `case`, or check it in full if that is None.

    The reply is in the form that `static/report.js` shows.
    """
    load = partial(student.load, code.encode(errors="replace"), _FILE)
    outcome = student.announced("load", LOAD_SECONDS, load)
    printed = [outcome.printed]
    if outcome.ending:
        report = replace(unloaded_report(outcome.ending, rules), groups={}, _untried=())
    elif case:
        trial = Trial(case, student.run(case, _RUN_SECONDS))
        # One board is not enough to find a cause, so the report gives only the facts.
        report = replace(
            failure_report(trial, [Mistake("unknown")], {}),
            passed=not trial.symptom,
            diagnosis=None,
            remarks=[] if case.expected else [_NOTHING_TO_FIND],
            _headline="Not right on this board." if trial.symptom else "Right on this board.",
        )
    else:
        report = judge(student, rules)

    shown = None
    if report.mat:
        outcome = student.outcomes[repr([report.dictionary, report.mat])]
        printed.append(outcome.printed)
        shown = picture(given_case(report.mat, report.dictionary, rules), *report._wrong_word())
    else:
        printed += [run.printed for run in student.outcomes.values() if run.printed][:1]
    line = re.match(r"line (\d+)", outcome.place)
    return {
        "passed": report.passed,
        "headline": report._headline,
        "diagnosis": (report.diagnosis or "").removesuffix(outcome.ending).strip(),
        "ending": outcome.ending,
        "remarks": report.remarks,
        "picture": shown,
        "facts": report._facts,
        "skills": report.groups | dict.fromkeys(report._untried),
        # If the solver was stopped because it does not prune, no single line is at fault.
        "line": int(line[1]) if line and report.mistake != "no pruning" else None,
        "printed": "".join(printed),
        "is_cut": any(len(text.encode()) >= sandbox.MAX_PRINTED for text in printed),
    }
