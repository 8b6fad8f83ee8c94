"""Which mistake explains a solver's answers.

One tiny failure fits many mistakes, so a mistake is named only if it also fits the other trials.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise, permutations, product
from typing import Any, NamedTuple, TypeAlias

from ...search import Match, find_matches
from .cases import Case
from .mistakes import MISTAKES
from .trial import Runner, Trial

Loses: TypeAlias = Callable[[Case, Match], bool]
"""Whether a solver with some mistake would miss this match."""

_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_DIAGONALS = [step for step in _DIRECTIONS if all(step)]
# A mistake is named only if the solver misses at least this share of the words that it predicts.
_MIN_SHARE = 0.3


class _Rule(NamedTuple):
    """A mistake that loses the same matches whatever the order of the search."""

    name: str
    loses: Loses


def diagnose(run: Runner, failure: Trial, trials: list[Trial]) -> tuple[str, str]:
    """The name of the likely mistake, and what to say of it."""
    names = _mistakes(run, failure, trials)
    return names[0], " Also: ".join(MISTAKES[name] for name in names)


def _mistakes(run: Runner, failure: Trial, trials: list[Trial]) -> list[str]:
    symptom, error = failure.symptom, failure.outcome.error
    if symptom == "timeout":
        return ["endless loop"]
    if _takes_mat_first(run, trials):
        return ["arguments swapped"]
    if symptom == "not words":
        return ["nothing returned" if failure.outcome.value is None else "not words"]
    if symptom == "foreign":
        return ["not in the dictionary"]
    if symptom == "duplicates":
        return ["duplicates"]
    if (symptom != "crash" or isinstance(error, LookupError)) and _needs_a_square(trials):
        return ["rows and columns swapped"]
    if symptom == "crash":
        return [_cause_of_crash(run, failure)]
    if symptom == "reuse":
        return ["tile reused"]
    if symptom == "jump":
        wraps = all(set(t.answer or ()) <= t.case.walks(wrap=True) for t in trials)
        return ["wrapping" if wraps else "unknown"]
    answered = [trial for trial in trials if trial.answer is not None]
    if not any(trial.answer for trial in answered):
        return ["nothing found"]
    if names := _rules_that_fit(answered, 1):
        return names
    if _keeps_tiles_marked(run, answered):
        return ["tiles never freed"]
    return _rules_that_fit(answered, 2, failure) or ["unknown"]


def _takes_mat_first(run: Runner, trials: list[Trial]) -> bool:
    if any(trial.answer and not trial.symptom for trial in trials):
        return False
    solver: Any = run.solver
    swapped = Runner(lambda dictionary, mat: solver(mat, dictionary), run.timeout)
    return not any(swapped(trial.case).symptom for trial in trials[:5])


def _needs_a_square(trials: list[Trial]) -> bool:
    """Whether it is right on every square board, and wrong on many of the others."""
    squares = [trial for trial in trials if len(set(trial.case.shape)) == 1]
    wrong = sum(bool(trial.symptom) for trial in trials)
    return not any(trial.symptom for trial in squares) and wrong > len(trials) / 4


def _cause_of_crash(run: Runner, failure: Trial) -> str:
    """After an IndexError, run the case again on a board that records the indices used."""
    error, indices = failure.outcome.error, list[Any]()

    class Watched(list[Any]):
        def __getitem__(self, index: Any) -> Any:
            indices.append(index)
            return super().__getitem__(index)

    if isinstance(error, IndexError):
        run(failure.case, mat=Watched(map(Watched, failure.case.rows)))
        if any(isinstance(index, int) and index < -1 for index in indices):
            return "wrapping"
    if isinstance(error, RecursionError):
        return "endless recursion"
    return "exit" if isinstance(error, SystemExit) else "crash"


def _steps_along(*directions: tuple[int, ...]) -> Loses:
    return lambda _, match: any(
        (b[0] - a[0], b[1] - a[1]) in directions for a, b in pairwise(match.path)
    )


def _touches_edge(axes: tuple[int, ...], far: bool, tiles: slice) -> Loses:
    """Whether one of these `tiles` of a path is in the first, or the `far`, row or column."""
    return lambda case, match: any(
        cell[axis] == far * (case.shape[axis] - 1) for cell in match.path[tiles] for axis in axes
    )


def _extends_a_word(case: Case, match: Match) -> bool:
    return any(match.word[:end] in case.words for end in range(1, len(match.word)))


def _starts_a_word(case: Case, match: Match) -> bool:
    return any(word != match.word and word.startswith(match.word) for word in case.words)


def _ends_in_a_dead_end(case: Case, match: Match) -> bool:
    (row, col), (height, width) = match.path[-1], case.shape
    near = [(row + down, col + across) for down, across in _DIRECTIONS]
    return all((r, c) in match.path for r, c in near if 0 <= r < height and 0 <= c < width)


def _rules() -> Iterator[_Rule]:
    yield _Rule("one-letter words", lambda _, match: len(match.word) == 1)
    yield _Rule("one-letter words", lambda case, _: case.shape == (1, 1))
    yield _Rule("short words", lambda _, match: len(match.word) <= 2)
    yield _Rule("stops at a prefix", _extends_a_word)
    yield _Rule("prefix word missed", _starts_a_word)
    yield _Rule("dead end", _ends_in_a_dead_end)
    yield _Rule("diagonals missed", _steps_along(*_DIAGONALS))
    for step in _DIRECTIONS:
        yield _Rule("diagonals missed" if all(step) else "direction missed", _steps_along(step))
    yield _Rule("direction missed", _steps_along(*(step for step in _DIRECTIONS if 1 in step)))
    # The first tile is reached by the loop over the starts, and the others by steps.
    parts = slice(None), slice(1), slice(1, None)
    for axes, far, tiles in product([(0,), (1,), (0, 1)], (False, True), parts):
        yield _Rule("edge missed", _touches_edge(axes, far, tiles))


def _rules_that_fit(trials: list[Trial], count: int, failure: Trial | None = None) -> list[str]:
    """The names of `count` rules that together explain every missing word, and little more."""
    missing = [(trial.case, word) for trial in trials for word in trial.missing]
    expected = [(trial.case, word) for trial in trials for word in trial.case.expected]
    # Among so many pairs one may fit loosely by chance, so a pair must fit exactly.
    min_share = _MIN_SHARE if count == 1 else 1
    fits = []
    for rules in combinations(_rules(), count):
        if all(_is_lost(case, word, rules) for case, word in missing):
            predicted = sum(_is_lost(case, word, rules) for case, word in expected)
            if len(missing) >= min_share * predicted:
                fits.append((predicted, rules))
    if not fits:
        return []
    best = list(min(fits, key=lambda fit: fit[0])[1])
    if failure:  # The mistake that the picture shows comes first.
        shown = [match for word in failure.missing for match in failure.case.matches[word]]
        best.sort(key=lambda rule: not any(rule.loses(failure.case, match) for match in shown))
    return list(dict.fromkeys(rule.name for rule in best))


def _is_lost(case: Case, word: str, rules: Sequence[_Rule]) -> bool:
    return all(any(rule.loses(case, match) for rule in rules) for match in case.matches[word])


def _keeps_tiles_marked(run: Runner, trials: list[Trial]) -> bool:
    """Whether the solver fails to free tiles when it backtracks.

    The words that this loses depend on the order of the search, so no rule predicts them. Each of
    three forms of the mistake has a test of its own.
    """
    # It frees no tile. Then, if every path is a word, it reaches each tile once from a start.
    tiles = "abcd"
    every_path = ["".join(path) for n in range(1, 5) for path in permutations(tiles, n)]
    answer = run(Case(("ab", "cd"), tuple(every_path))).answer or ()
    reached = sorted(word[-1] for word in answer if word.startswith("a"))
    if reached == list(tiles):
        return True
    # It leaves pruned tiles marked. Then it finds every path above, but not one word alone.
    whole = [Case(("ab", "cd"), (word,)) for word in every_path if len(word) == 4]
    if len(answer) == len(every_path) and any(trial.missing for trial in run.each(whole)):
        return True
    # It looks for one word at a time. Then it loses only words whose tiles an earlier try took.
    return all(_is_crossed(trial.case, word) for trial in trials for word in trial.missing)


def _is_crossed(case: Case, word: str) -> bool:
    """Whether each path of a word shares a tile with some other path that a search would try."""
    prefixes = {other[:end] for other in case.words for end in range(1, len(other) + 1)}
    tried = list(find_matches(case.graph(), prefixes))

    def is_rival(match: Match, path: tuple[Any, ...]) -> bool:
        is_for_another = any(w != word and w.startswith(match.word) for w in case.words)
        return match.path[-1] in path and (is_for_another or match.path != path[: len(match.path)])

    return all(any(is_rival(match, path) for match in tried) for _, path in case.matches[word])
