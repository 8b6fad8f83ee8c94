"""Partial credit: which skills a solver has shown, and which it lacks.

One mistake can make the cases of many skills fail. So a failed case does not count against its
skill if the failure has some other known cause.
"""

from .mistakes import CAUSES, MIXED, NO_REUSE, ONCE, PRUNING, SPEED, Mistake
from .suite import Suite
from .trial import Examiner, Trial

Skills = dict[str, bool | None]
"""For each skill: True if the solver has it, False if not, and None if that is not known."""

_FAIR_SHARE = 0.2
# Each of these skills has a separate test in `skills_shown`.
_JUDGED_APART = {MIXED, ONCE, PRUNING, SPEED}
# These skills test how the words affect each other, so their words are never tried one at a time.
_NEED_ALL_WORDS = "backtracking", "many words"


def skills_shown(
    examiner: Examiner, suite: Suite, trials: list[Trial], mistakes: list[Mistake], is_slow: bool
) -> Skills:
    """Decide which skills a failed solver has.

    Some failed cases are run again with only a few of their words.
    """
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
            # The skill is not known if a diagnosed mistake could have caused this failure. Also,
            # only an extra word can show that a tile was used twice.
            is_hidden = lacking or (skill == NO_REUSE and trial.symptom != "extra")
            skills[skill] = None if is_hidden else False
    failed = [
        skill for skill, held in skills.items() if held is False and skill not in _JUDGED_APART
    ]
    if 2 * len(failed) > len(skills.keys() - _JUDGED_APART):
        # Most skills have failed, which suggests a single fault such as a crash. The fault could
        # belong to any of these skills, so mark them all as not known.
        skills |= dict.fromkeys(failed)

    def has_searched(trial: Trial | None, share: float = _FAIR_SHARE) -> bool | None:
        """Return True if the solver found enough right words and few wrong ones, or else None.

        A solver that does no real search is quick and repeats no word, but deserves no credit.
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
    """Whether the solver finds each missed word when the unrelated words are removed.

    The result is False if the trial has any fault other than missing words.
    """
    case = trial.case
    if trial.symptom != "missing" or case.skill in _NEED_ALL_WORDS:
        return False
    for word in trial.missing:
        # Keep the word's prefixes and the words that start with it, because the cases for the skill
        # "prefixes" test how those words affect each other.
        related = (w for w in case.words if w.startswith(word) or word.startswith(w))
        if examiner.ask(case.with_words(related)).symptom not in (None, "duplicates"):
            return False
    return True


def why_not_known(skill: str, mistake: str | None) -> str:
    """The message that tells a student why a skill could not be judged."""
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
