"""Partial credit: which skills a solver has shown, and which it lacks.

One mistake can make the cases of many skills fail. So a failed case does not count against its
skill if the failure has some other known cause.
"""

from .case import Case
from .mistakes import CAUSES, MIXED, NO_REUSE, ONCE, PRUNING, SPEED, Mistake
from .trial import Examiner, Trial

Skills = dict[str, bool | None]
"""For each skill: True if the solver has it, False if not, and None if that is not known."""

_FAIR_SHARE = 0.2
# These skills test how the words affect each other, so their words are never tried one at a time.
_NEED_ALL_WORDS = "backtracking", "many words"


def skills_shown(
    examiner: Examiner, trials: list[Trial], mistakes: list[Mistake], slowness: str
) -> Skills:
    """Decide which skills a failed solver has. `slowness` is "" unless the solver is slow."""
    suite = examiner.suite
    lacking = {skill for skill in CAUSES for name, _ in mistakes if name in CAUSES[skill]}
    answers = {trial.case: trial.found for trial in trials}
    failures = [trial for trial in trials if trial.symptom not in (None, "duplicates")]

    def passes_its_cases(skill: str) -> bool | None:
        symptoms = {
            trial.symptom
            for trial in failures
            if trial.case.skill == skill and not _finds_them_alone(examiner, trial)
        }
        # The skill is not known if a diagnosed mistake could have caused its failures. Also, only
        # an extra word can show that a tile was used twice.
        if symptoms:
            return None if lacking or (skill == NO_REUSE and "extra" not in symptoms) else False
        return all(case in answers for case in suite.light if case.skill == skill) or None

    def has_searched(case: Case, share: float = _FAIR_SHARE) -> bool | None:
        """Return True if the solver found enough right words and few wrong ones, or else None.

        A solver that does no real search is quick and repeats no word, but deserves no credit.
        """
        found = answers.get(case, set())
        right, absent = len(found & case.expected), len(case.words) - len(case.expected)
        return (right > share * len(case.expected) and len(found) - right <= share * absent) or None

    ordinary = set(suite.skills) - {MIXED, ONCE, PRUNING, SPEED} - lacking
    skills = {skill: passes_its_cases(skill) for skill in sorted(ordinary)}
    failed = [skill for skill in skills if skills[skill] is False]
    if 2 * len(failed) > len(skills):
        # Most skills have failed, which suggests a single fault such as a crash. The fault could
        # belong to any of these skills, so mark them all as not known.
        skills |= dict.fromkeys(failed)

    stopped_on_ladder = [t for t in failures if t.case.skill == PRUNING and t.outcome.stopped]
    has_repeats = any(len(trial.found) < len(trial.answer) for trial in trials)
    skills[MIXED] = failures == stopped_on_ladder and passes_its_cases(MIXED)
    skills[ONCE] = not has_repeats and has_searched(suite.case_for(ONCE), share=0)
    skills[PRUNING] = not stopped_on_ladder and has_searched(suite.ladder[-1])
    skills[SPEED] = not slowness and has_searched(suite.real)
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
