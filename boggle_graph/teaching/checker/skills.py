"""Partial credit: which skills a solver has shown, and which it lacks.

One mistake spoils the cases of many skills. So a failed case is not counted against its skill if
the failure can be traced to something else.
"""

from .mistakes import CAUSES, MIXED, NO_REUSE, ONCE, PRUNING, SPEED, Mistake
from .suite import Suite
from .trial import Examiner, Trial

Skills = dict[str, bool | None]
"""Whether each skill held, or None if the trials do not show."""

_FAIR_SHARE = 0.2
_JUDGED_APART = {MIXED, ONCE, PRUNING, SPEED}  # Each has its own test in `skills_shown`.
_NEED_ALL_WORDS = "backtracking", "many words"  # These are about how words affect each other.


def skills_shown(
    examiner: Examiner, suite: Suite, trials: list[Trial], mistakes: list[Mistake], is_slow: bool
) -> Skills:
    """The skills of a solver that has failed. Some of its cases are tried again, in parts."""
    lacking = {skill for skill in CAUSES for name, _ in mistakes if name in CAUSES[skill]}
    by_case = {trial.case: trial for trial in trials}
    skills: Skills = dict.fromkeys([*suite.skills, PRUNING], True)
    skills |= {case.skill: None for case in suite.light if case not in by_case}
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
        """True if the solver found a fair share of the right words and few wrong ones, or None.

        Without a real search, it is easy to be quick and to repeat no word.
        """
        if trial is None:
            return None
        case, found = trial.case, trial.found
        right, absent = len(found & case.expected), len(case.words) - len(case.expected)
        return (right > share * len(case.expected) and len(found) - right <= share * absent) or None

    repeats = any(len(trial.found) < len(trial.answer) for trial in trials)
    with_two_paths = next((trial for trial in trials if trial.case.skill == ONCE), None)
    skills[ONCE] = not repeats and has_searched(with_two_paths, share=0)
    skills[PRUNING] = skills[PRUNING] and has_searched(by_case.get(suite.ladder[-1]))
    skills[SPEED] = not is_slow and has_searched(by_case.get(suite.real))
    return {skill: skill not in lacking and skills[skill] for skill in suite.skills}


def _finds_them_alone(examiner: Examiner, trial: Trial) -> bool:
    """Whether the solver only missed words, and finds each once the unrelated words are removed."""
    case = trial.case
    if trial.symptom != "missing" or case.skill in _NEED_ALL_WORDS:
        return False
    for word in trial.missing:
        # Keep the words on the same path, since the cases for prefixes are about those.
        related = (w for w in case.words if w.startswith(word) or word.startswith(w))
        if examiner.ask(case.with_words(related)).symptom not in (None, "duplicates"):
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
        f"Not known, so no point yet: {reason}. This part of the code may be right. Fix what the "
        'test "report" shows first.'
    )
