"""The result of a check, as text and as a notebook's output."""

import base64
import io
import textwrap
from dataclasses import dataclass, field, replace
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...messages import excerpt
from ..lessons import LEGEND
from .case import Path, Rules, given_case
from .mistakes import MISTAKES, PRUNING, SPEED, Mistake
from .models import wrong_paths
from .skills import Skills
from .suite import suite_for
from .trial import Trial

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDTH, _NAME_WIDTH, _TITLE_LETTERS, _MAX_LISTED = 88, 10, 20, 30
_RIGHT_COLOUR, _WRONG_COLOUR = LEGEND["match"].colour, LEGEND["prune"].colour


@dataclass(frozen=True, repr=False)
class SolverReport:
    """What `check_solver` found. It prints, and shows in a notebook with a picture.

    It is true if the solver passed. In an autograder, ``assert report, report`` shows a failure.

    Attributes
    ----------
    passed : bool
        Whether the solver is right and prunes. A slow one passes, with a remark.
    mat : list of list of str, or None
        The smallest board found on which the solver fails.
    dictionary : list of str, or None
        The words that go with it.
    missing : list of str
        The words that are on `mat` but not in the solver's answer.
    extra : list of str
        The words of the answer that should not be there. Each repeat of a word is one.
    mistake : str or None
        A short name for the mistake, such as ``"tile reused"``, or ``"unknown"``.
    diagnosis : str or None
        The same in sentences, with where to look.
    remarks : list of str
        What is not wrong but worth knowing, such as that the solver prints.
    groups : dict of str to bool
        For partial credit: whether each skill held, such as ``"board edges"`` or ``"speed"``. A
        skill that the check could not try, as after an endless loop, did not hold.
    """

    passed: bool
    mat: list[list[str]] | None = None
    dictionary: list[str] | None = None
    missing: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    mistake: str | None = None
    diagnosis: str | None = None
    remarks: list[str] = field(default_factory=list)
    groups: dict[str, bool] = field(default_factory=dict)
    _untried: tuple[str, ...] = ()
    _rules: Rules = field(default_factory=Rules)
    _headline: str = ""
    _facts: dict[str, str] = field(default_factory=dict)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Use the default for any field that is missing, as in a pickle from release 1.1."""
        vars(self).update(vars(SolverReport(False)) | state)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [self._headline]
        if self.mat:
            parts.append("\n".join(f"    {' '.join(row)}" for row in self.mat))
            facts = (f"{name:{_NAME_WIDTH}} = {text}" for name, text in self._facts.items())
            indent = "\n" + " " * (_NAME_WIDTH + len(" = "))
            parts.append("\n".join(fact.replace("\n", indent) for fact in facts))
        return "\n\n".join(parts + [textwrap.fill(text, _WIDTH) for text in self._paragraphs()])

    def draw(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the board of the failure, with the path of a missing or an extra word.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default, in a new figure.

        Returns
        -------
        matplotlib.axes.Axes

        Raises
        ------
        ValueError
            If the solver passed, or could not be loaded.
        """
        from ...drawing.matches import draw_matches
        from ...reading.boards import board_graph

        if self.mat is None:
            raise ValueError("the solver failed on no board, so there is nothing to draw")
        fault, word, paths = self._wrong_word()
        wraps = self.mistake == "wrapping" and bool(paths)
        G = board_graph(self.mat, qu=self._rules.qu, periodic=wraps)
        G.add_edges_from((a, b) for path in paths for a, b in pairwise(path) if a == b)
        colour = _RIGHT_COLOUR if fault == "missing" else _WRONG_COLOUR
        matches = [(word, path) for path in paths]
        # With no path to draw, the note would say "No matches", which may be untrue.
        ax = draw_matches(
            G,
            matches,
            style="arrows",
            colors=colour,
            legend=False,
            note=bool(paths),
            coords=True,
            ax=ax,
        )
        if word:
            ax.set_title(f"{fault}: {word[:_TITLE_LETTERS]}{'...' * (len(word) > _TITLE_LETTERS)}")
        return ax

    def _wrong_word(self) -> tuple[str, str, list[Path]]:
        """Return the fault ("missing", "extra" or "repeated"), the word, and the word's paths.

        An extra word usually has no legal path. In that case an illegal path is returned, but only
        if the diagnosed mistake would allow that path.
        """
        words = [word for word in self.extra if word in (self.dictionary or ())] or self.missing
        if not words:
            return "", "", []
        word = words[0]
        case = given_case(self.mat, [word], replace(self._rules, min_length=1))
        paths = (case.paths or wrong_paths(case, self.mistake)).get(word, [])
        if word in self.missing:
            return "missing", word, paths[:1]
        if case.paths and len(word) >= self._rules.min_length:
            return "repeated", word, paths[:2]
        return "extra", word, paths[:1]

    def _repr_html_(self) -> str:
        colour = _RIGHT_COLOUR if self.passed else _WRONG_COLOUR
        rows = "".join(
            f'<tr><th style="text-align: left">{name}</th>'
            f'<td style="text-align: left"><code style="white-space: pre-wrap">{escape(text)}'
            "</code></td></tr>"
            for name, text in self._facts.items()
        )
        failure = (
            '<div style="display: flex; flex-wrap: wrap; gap: 1em; align-items: center">'
            f'{self._picture()}<table style="margin: 0">{rows}</table></div>'
            if self.mat
            else ""
        )
        text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in self._paragraphs())
        return (
            f'<div style="border-left: 4px solid {colour}; padding-left: 1em; max-width: 44em">'
            f"<p><b>{self._headline}</b></p>{failure}{text}</div>"
        )

    def _paragraphs(self) -> list[str]:
        if not self.diagnosis:
            return self.remarks
        held = [skill for skill, has_held in self.groups.items() if has_held]
        failed = [skill for skill in self.groups if skill not in (*held, *self._untried)]
        lists = {"Skills that hold": held, "Not yet": failed, "Not known": self._untried}
        skills = [f"{name}: {', '.join(items)}." for name, items in lists.items() if items]
        return [self.diagnosis, *self.remarks, *([" ".join(skills)] if held else [])]

    def _picture(self) -> str:
        """The drawing of the failure, as an HTML image."""
        from matplotlib import pyplot

        with pyplot.ioff():
            figure: Any = self.draw().figure
        pyplot.close(figure)  # Otherwise a notebook would show the figure a second time.
        figure.savefig(png := io.BytesIO(), format="png", dpi=192, bbox_inches="tight")
        return (
            f'<img alt="The board on which it fails" width="{96 * figure.get_figwidth():.0f}" '
            f'src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
        )


def success_report(trials: list[Trial], skills: list[str], slowness: str) -> SolverReport:
    """The report on a solver that was right on every case. `slowness` is a remark, or ""."""
    verdict = "Passed, but slow" if slowness else "Passed"
    prunes = ", and it prunes" if PRUNING in skills else ""
    remarks = [slowness, *(remark for trial in trials for remark in _remarks(trial))]
    return SolverReport(
        passed=True,
        remarks=list(dict.fromkeys(filter(None, remarks))),
        groups=dict.fromkeys(skills, True) | {SPEED: not slowness},
        _headline=f"{verdict}: right on all {len(trials)} boards{prunes}.",
    )


def failure_report(trial: Trial, mistakes: list[Mistake], skills: Skills) -> SolverReport:
    """The report that shows this failed trial."""
    case, outcome, is_program = trial.case, trial.outcome, trial.outcome.is_program
    answer = outcome.returned if outcome.answer is None else _listed(outcome.answer)
    # A fact is left out if it is empty or false.
    facts = {
        "mat": not is_program and repr(case.mat),
        "dictionary": _listed(case.dictionary),
        "expected": answer and _listed(sorted(case.expected)),
        "printed" if is_program else "returned": answer,
        "missing": trial.missing and _listed(trial.missing),
        "extra": trial.extra and _listed(trial.extra),
        "input": is_program and len(case.words) <= _MAX_LISTED and case.text.rstrip(),
        "stderr": is_program and outcome.error and outcome.printed,
    }
    sentences = [f"{MISTAKES[name]} {detail}".strip() for name, detail in mistakes]
    return SolverReport(
        passed=False,
        mat=case.mat,
        dictionary=case.dictionary,
        missing=trial.missing,
        extra=trial.extra,
        mistake=mistakes[0].name,
        diagnosis=f"{' Also: '.join(sentences)} {outcome.ending}".strip(),
        remarks=_remarks(trial),
        groups={skill: bool(held) for skill, held in skills.items()},
        _untried=tuple(skill for skill, held in skills.items() if held is None),
        _rules=case.rules,
        _headline="Failed on a {}x{} board.".format(*case.shape),
        _facts={name: str(text) for name, text in facts.items() if text},
    )


def unloaded_report(ending: str, rules: Rules) -> SolverReport:
    """The report on a solver that could not be run at all. `ending` is a sentence that says why."""
    skills = suite_for(rules, 0).skills
    return SolverReport(
        passed=False,
        mistake="not loaded",
        diagnosis=f"{MISTAKES['not loaded']} {ending}",
        groups=dict.fromkeys(skills, False),
        _untried=tuple(skills),
        _headline="Failed before the first board.",
    )


def _listed(words: list[str]) -> str:
    more = len(words) - _MAX_LISTED
    shown = ", ".join(excerpt(word, 80) for word in words[:_MAX_LISTED])
    return f"[{shown}{f', and {more:,} more' * (more > 0)}]"


def _remarks(trial: Trial) -> list[str]:
    if trial.symptom or trial.outcome.answer == trial.answer:
        return trial.outcome.remarks
    given = "capitals" if trial.case.rules.upper else "lower case"
    remark = f"The words were given in {given}, and the answer is not. That is accepted."
    return [*trial.outcome.remarks, remark]
