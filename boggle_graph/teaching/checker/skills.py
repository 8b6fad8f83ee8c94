"""Partial credit: which skills a solver has shown, and which it lacks.

One mistake spoils the cases of many skills. So a failed case is not counted against its skill if
the failure can be traced to something else.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from .cases import MIXED, NO_REUSE, ONCE, PRUNING, SPEED, Suite
from .models import Mistake
from .trial import Examiner, Trial

Skills: TypeAlias = dict[str, bool | None]
"""Whether each skill held, or None if the trials do not show."""

_FAIR_SHARE = 0.2
_JUDGED_APART = {MIXED, ONCE, PRUNING, SPEED}
_NEED_THEIR_OTHER_WORDS = "backtracking", "many words"
# Each of these mistakes accounts for all of a solver's wrong answers, and is a lack of this skill.
_LACKING = {
    "tile reused": NO_REUSE,
    "tiles never freed": "backtracking",
    "rows and columns swapped": "board shapes",
    "board cut short": "large boards",
    "dictionary cut short": "many words",
    "long words": "long words",
    "q read as qu": "whole alphabet",
    "qu ignored": "qu",
    **dict.fromkeys(["diagonals missed", "direction missed"], "directions"),
    **dict.fromkeys(["wrapping", "edge missed"], "board edges"),
    **dict.fromkeys(["stops at a prefix", "prefix word missed"], "prefixes"),
    **dict.fromkeys(["one-letter words", "short words", "minimum length ignored"], "short words"),
    **dict.fromkeys(["repeated letters", "dead end", "arguments swapped", "state kept"], MIXED),
}


def skills_shown(
    examiner: Examiner,
    suite: Suite,
    trials: list[Trial],
    mistakes: Sequence[Mistake],
    is_slow: bool,
) -> Skills:
    """The skills in the trials of the suite. Only a solver that has failed is run again."""
    lacking = {_LACKING[name] for name, _ in mistakes if name in _LACKING}
    skills: Skills = dict.fromkeys([*suite.skills, PRUNING], True)
    by_case = {trial.case: trial for trial in trials}
    for case in suite.tiny + suite.small + suite.large:
        if case not in by_case:
            skills[case.skill] = None
    for trial in trials:
        skill = trial.case.skill
        if trial.symptom in (None, "duplicates"):
            continue
        if skill == PRUNING and trial.outcome.stopped:
            skills[PRUNING] = False
            continue
        skills[MIXED] = False
        if skill in _JUDGED_APART | lacking or skills[skill] is False:
            continue
        if not _finds_them_alone(examiner, trial):
            # Only a word that is not on the board can show that a tile was used twice.
            is_hidden = lacking or (skill == NO_REUSE and trial.symptom != "extra")
            skills[skill] = None if is_hidden else False
    failed = [
        skill for skill, held in skills.items() if held is False and skill not in _JUDGED_APART
    ]
    if 2 * len(failed) > len(skills.keys() - _JUDGED_APART):
        # One fault, such as a crash, has spoiled most cases. It could lie in any of these skills.
        skills |= dict.fromkeys(failed)

    def has_searched(trial: Trial | None, share: float = _FAIR_SHARE) -> bool | None:
        """To take next to no word, or any word, makes it easy to be quick or to repeat none."""
        if trial is None:
            return None
        case, found = trial.case, trial.found
        right, absent = len(found & case.expected), len(case.words) - len(case.expected)
        return (right > share * len(case.expected) and len(found) - right <= share * absent) or None

    repeats = any(len(trial.found) < len(trial.answer or ()) for trial in trials)
    with_two_paths = next((trial for trial in trials if trial.case.skill == ONCE), None)
    skills[ONCE] = not repeats and has_searched(with_two_paths, share=0)
    skills[PRUNING] = skills[PRUNING] and has_searched(by_case.get(suite.ladder[-1]))
    skills[SPEED] = not is_slow and has_searched(by_case.get(suite.real))
    return {skill: skill not in lacking and skills[skill] for skill in suite.skills}


def _finds_them_alone(examiner: Examiner, trial: Trial) -> bool:
    """Whether it only missed words, and finds each when the search for others cannot interfere."""
    case = trial.case
    if trial.symptom != "missing" or case.skill in _NEED_THEIR_OTHER_WORDS:
        return False
    for word in trial.missing:
        # These lie along the same path, and are what the cases of prefixes are about.
        related = tuple(w for w in case.words if w.startswith(word) or word.startswith(w))
        if examiner.ask(replace(case, words=related)).symptom not in (None, "duplicates"):
            return False
    return True


def why_not_known(skill: str, mistake: str | None) -> str:
    """What to tell a student of a skill that neither held nor failed."""
    if mistake == "not loaded":
        reason = "the solver could not be loaded"
    elif skill in (PRUNING, SPEED):
        reason = f"{skill} can be judged only once the solver gets enough of its answers right"
    else:
        reason = "another mistake spoiled the cases that try this skill, or ended the check early"
    return (
        f"Not known, so no point yet: {reason}. This part of the code may be right. Mend what the "
        'test "report" shows first.'
    )
