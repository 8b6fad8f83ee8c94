"""Grading a class: checking many submissions at once, and exporting the cases for other judges."""

import re
from contextlib import closing
from pathlib import Path

from ...runtime.clock import Clock
from ...runtime.parallel import core_count, parallel_map
from .case import Rules
from .check import positive_timeout
from .report import SolverReport
from .reporting import unloaded_report
from .submissions import Submission
from .suite import suite_for
from .trial import NoSolverError, Outcome


def grade(
    submissions: dict[str, Submission], rules: Rules, seed: int, timeout: float, is_strict: bool
) -> dict[str, SolverReport]:
    """Check the named submissions side by side, one on each core.

    A submission that has no solver is reported as "not loaded" or, if `is_strict`, is an error.
    """

    def check(name: str, clock: Clock) -> tuple[str, SolverReport]:
        try:
            return name, submissions[name].check(rules, seed, timeout, clock)
        except NoSolverError as error:
            if is_strict:
                raise ValueError(f"{name} {error}") from None
            return name, unloaded_report(Outcome(error=str(error)), rules)

    timeout = positive_timeout(timeout)
    # Make and cache the cases now, so that the threads do not each make them.
    list(suite_for(rules, seed))
    reports: dict[str, SolverReport] = {}
    total = len(submissions)
    clock = Clock(None, None, lambda: (len(reports) / total, f"{len(reports)} done"), "checking")
    workers = min(total, core_count())
    results = parallel_map(check, submissions, clock, workers=workers, ordered=False)
    with closing(clock), closing(results):
        reports.update(results)
    return {name: reports[name] for name in submissions}


def export_cases(folder: Path, rules: Rules, seed: int) -> None:
    """Write each case as N.in, and its right answer as N.ans."""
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
