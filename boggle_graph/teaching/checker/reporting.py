"""Building a `SolverReport` from the results of a check."""

from ...messages import excerpt
from .case import Rules
from .mistakes import MISTAKES, PRUNING, SPEED, Mistake
from .report import SolverReport
from .skills import Skills
from .suite import suite_for
from .trial import Outcome, Trial

_MAX_LISTED = 30


def success_report(
    trials: list[Trial], skills: list[str], slowness: str, is_program: bool
) -> SolverReport:
    """The report on a solver that was right on every case. `slowness` is a remark, or ""."""
    verdict = "Passed, but slow" if slowness else "Passed"
    prunes = ", and it prunes" if PRUNING in skills else ""
    return SolverReport(
        passed=True,
        remarks=[slowness] * bool(slowness) + _remarks(trials, is_program),
        groups=dict.fromkeys(skills, True) | {SPEED: not slowness},
        _headline=f"{verdict}: right on all {len(trials)} boards{prunes}.",
    )


def failure_report(
    trial: Trial, mistakes: list[Mistake], skills: Skills, is_program: bool
) -> SolverReport:
    """The report that shows this failed trial."""
    case, outcome, as_given = trial.case, trial.outcome, trial.case.rules.as_given
    facts = {} if is_program else {"mat": repr(case.mat)}
    facts["dictionary"] = _listed(case.dictionary)
    if not outcome.error and not outcome.stopped:
        facts["expected"] = _listed(as_given(sorted(case.expected)))
        answer = outcome.returned if outcome.answer is None else _listed(outcome.answer)
        facts["printed" if is_program else "returned"] = answer
        differences = {"missing": trial.missing, "extra": trial.extra}
        facts |= {name: _listed(as_given(words)) for name, words in differences.items() if words}
    if is_program and len(case.words) <= _MAX_LISTED:
        facts["input"] = case.text.rstrip()
    if is_program and outcome.error and outcome.printed:
        facts["stderr"] = outcome.printed
    sentences = [f"{MISTAKES[name]} {detail}".strip() for name, detail in mistakes]
    return SolverReport(
        passed=False,
        mat=case.mat,
        dictionary=case.dictionary,
        missing=as_given(trial.missing),
        extra=as_given(trial.extra),
        mistake=mistakes[0].name,
        diagnosis=" Also: ".join(sentences) + ending(outcome),
        remarks=_remarks([trial], is_program),
        groups={skill: bool(held) for skill, held in skills.items()},
        _untried=tuple(skill for skill, held in skills.items() if held is None),
        _rules=case.rules,
        _headline="Failed on a {}x{} board.".format(*case.shape),
        _facts=facts,
    )


def unloaded_report(outcome: Outcome, rules: Rules) -> SolverReport:
    """The report on a solver that could not be run at all, for the reason in `outcome`."""
    skills = suite_for(rules, 0).skills
    return SolverReport(
        passed=False,
        mistake="not loaded",
        diagnosis=MISTAKES["not loaded"] + ending(outcome),
        groups=dict.fromkeys(skills, False),
        _untried=tuple(skills),
        _headline="Failed before the first board.",
    )


def ending(outcome: Outcome) -> str:
    """A sentence that says how and where a run ended, or "" if the solver returned normally."""
    if not outcome.error and not outcome.stopped:
        return ""
    event = outcome.error or f"was stopped after {outcome.seconds:.1f} s"
    if outcome.place:  # The place ends with a line of code, so no full stop follows it.
        return f" It {event}{',' * bool(outcome.error)} at {outcome.place}"
    return f" It {event.rstrip('.')}."


def _listed(words: list[str]) -> str:
    more = len(words) - _MAX_LISTED
    shown = ", ".join(excerpt(word, 80) for word in words[:_MAX_LISTED])
    return f"[{shown}{f', and {more:,} more' * (more > 0)}]"


def _remarks(trials: list[Trial], is_program: bool) -> list[str]:
    remarks, rules = [], trials[0].case.rules
    answered = [trial for trial in trials if trial.outcome.answer is not None]
    if any(trial.outcome.printed for trial in trials) and not is_program:
        remarks.append("The solver prints, but only what it returns counts.")
    if any(trial.outcome.changed_arguments for trial in answered):
        remarks.append(
            "The solver changes its arguments, and does not change them back. It was given "
            "copies, but another caller could lose their board or their words."
        )
    if kinds := [t.outcome.returned for t in answered if t.outcome.returned not in ("", "list")]:
        remarks.append(
            f"The solver returns a {kinds[0]}. That is accepted, though boggle_solver returns a "
            "sorted list."
        )
    if any(not t.symptom and t.outcome.answer != rules.as_given(t.answer) for t in answered):
        given = "capitals" if rules.upper else "lower case"
        remarks.append(f"The words were given in {given}, and the answer is not. That is accepted.")
    return remarks
