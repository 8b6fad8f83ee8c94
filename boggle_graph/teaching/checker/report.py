"""The result of a check, as text and as a notebook's output."""

import base64
import io
import textwrap
from dataclasses import dataclass, field
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any

from ...errors import excerpt
from ...search import find_matches
from ..lessons import LEGEND
from .cases import Case
from .trial import Trial

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_LISTED = 12
_RIGHT_COLOUR, _WRONG_COLOUR = LEGEND["match"].colour, LEGEND["prune"].colour


@dataclass(frozen=True, repr=False)
class SolverReport:
    """What `check_solver` found. It prints, and shows in a notebook with a picture.

    It is true if the solver passed. In an autograder, ``assert report, report`` shows a failure.

    Attributes
    ----------
    passed : bool
        Whether the solver is right and prunes.
    mat : list of list of str, or None
        The smallest board found on which the solver fails.
    dictionary : list of str, or None
        The words that go with it.
    missing : list of str
        The words that are on `mat` but not in the solver's answer.
    extra : list of str
        The words of the answer that should not be there. Each repeat of a word is one.
    mistake : str or None
        A short name for the likely mistake, such as ``"tile reused"``, or ``"unknown"``.
    diagnosis : str or None
        The same in sentences, with where to look.
    remarks : list of str
        What is not wrong but worth knowing, such as that the solver prints.
    """

    passed: bool
    mat: list[list[str]] | None = None
    dictionary: list[str] | None = None
    missing: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    mistake: str | None = None
    diagnosis: str | None = None
    remarks: list[str] = field(default_factory=list)
    _headline: str = ""
    _facts: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [self._headline]
        if self.mat:
            parts.append("\n".join(f"    {' '.join(row)}" for row in self.mat))
            parts.append("\n".join(f"{name:10} = {text}" for name, text in self._facts.items()))
        return "\n\n".join(parts + [textwrap.fill(text, 88) for text in self._paragraphs()])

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
            If the solver passed.
        """
        from ...drawing.board import draw_board
        from ...drawing.matches import draw_matches

        if self.mat is None or self.dictionary is None:
            raise ValueError("the solver passed, so there is no failure to draw")
        case = Case(tuple(map("".join, self.mat)), tuple(self.dictionary))
        G, options = case.graph(), dict[str, Any](coords=True, ax=ax)
        wrong = [word for word in self.extra if word in case.words] or self.missing
        # An extra word has no legal path, so relax the rules one by one until it has a path.
        ways = [(G, "simple"), (G, "walk"), (case.graph(stay=True), "walk")]
        ways += [(case.graph(wrap=True), "simple"), (case.graph(wrap=True, stay=True), "walk")]
        for board, mode in ways if self.mistake == "wrapping" else ways[:3]:
            found = find_matches(board, wrong[:1], mode=mode)
            if matches := list(islice(found, 2 if self.mistake == "duplicates" else 1)):
                is_missing = wrong[0] in self.missing
                colour = _RIGHT_COLOUR if is_missing else _WRONG_COLOUR
                ax = draw_matches(
                    board, matches, style="arrows", colors=colour, legend=False, **options
                )
                fault = "repeated" if self.mistake == "duplicates" else "extra"
                ax.set_title(f"{'missing' if is_missing else fault}: {wrong[0]}")
                return ax
        return draw_board(G, **options)

    def _repr_html_(self) -> str:
        colour = _RIGHT_COLOUR if self.passed else _WRONG_COLOUR
        rows = "".join(
            f'<tr><th style="text-align: left">{name}</th>'
            f'<td style="text-align: left"><code>{escape(text)}</code></td></tr>'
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
        return [self.diagnosis, *self.remarks] if self.diagnosis else self.remarks

    def _picture(self) -> str:
        from matplotlib.figure import Figure

        assert self.mat
        # Not a pyplot figure, which a notebook would show a second time.
        width, height = 0.9 + 0.6 * max(len(self.mat[0]), 2), 1 + 0.6 * len(self.mat)
        if self.mistake == "wrapping":  # Room for the copies of tiles beyond the edges.
            width, height = width + 1, height + 0.4
        figure, png = Figure(figsize=(width, height), layout="constrained"), io.BytesIO()
        self.draw(figure.add_subplot())
        figure.savefig(png, format="png", dpi=192, bbox_inches=None)
        data, board = base64.b64encode(png.getvalue()).decode(), "/".join(map("".join, self.mat))
        return (
            f'<img alt="The board {board}" width="{96 * width:.0f}" '
            f'src="data:image/png;base64,{data}">'
        )


def success_report(trials: list[Trial]) -> SolverReport:
    headline = f"Passed: right on all {len(trials)} boards, and it prunes."
    return SolverReport(True, remarks=_remarks(trials), _headline=headline)


def failure_report(trial: Trial, mistake: str, diagnosis: str) -> SolverReport:
    case, outcome = trial.case, trial.outcome
    facts = {"mat": repr(case.mat), "dictionary": repr(list(case.words))}
    if outcome.error or outcome.timed_out:
        event = "was stopped" if outcome.timed_out else f"raised {excerpt(outcome.error, 200)}"
        diagnosis += f" It {event}{outcome.place and ' at '}{outcome.place}"
    elif mistake != "no pruning":
        facts["expected"] = _listed(sorted(case.expected))
        facts["returned"] = (
            excerpt(outcome.value, 80) if trial.answer is None else _listed(trial.answer)
        )
        differences = {"missing": trial.missing, "extra": trial.extra}
        facts |= {name: _listed(words) for name, words in differences.items() if words}
    return SolverReport(
        passed=False,
        mat=case.mat,
        dictionary=list(case.words),
        missing=trial.missing,
        extra=trial.extra,
        mistake=mistake,
        diagnosis=diagnosis,
        remarks=_remarks([trial]),
        _headline="Failed on a {}x{} board.".format(*case.shape),
        _facts=facts,
    )


def _listed(words: list[str]) -> str:
    more = len(words) - _MAX_LISTED
    shown = ", ".join(map(excerpt, words[:_MAX_LISTED]))
    return f"[{shown}{f', and {more:,} more' * (more > 0)}]"


def _remarks(trials: list[Trial]) -> list[str]:
    remarks = []
    answered = [trial for trial in trials if trial.answer is not None]
    if any(trial.outcome.printed for trial in trials):
        remarks.append("The solver prints. That was hidden, and only what it returns counts.")
    if any(trial.changed_arguments for trial in answered):
        remarks.append(
            "The solver changes its arguments, and does not change them back. It was given "
            "copies, but another caller could lose their board or their words."
        )
    if others := [t.outcome.value for t in answered if not isinstance(t.outcome.value, list)]:
        remarks.append(
            f"The solver returns a {type(others[0]).__name__}. That is accepted, though "
            "boggle_solver returns a sorted list."
        )
    return remarks
