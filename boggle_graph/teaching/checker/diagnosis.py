"""Which mistake explains a solver's answers.

One tiny failure fits many mistakes, so a mistake is named only if it also fits the other trials.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise, permutations, product
from typing import Any, TypeAlias

from ...search import Match, find_matches
from .cases import Case
from .mistakes import MISTAKES
from .trial import Runner, Trial

Loses: TypeAlias = Callable[[Case, Match], bool]
"""Whether a solver with some mistake would miss this match."""

_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_DIAGONALS = [step for step in _DIRECTIONS if all(step)]
# A mistake must cause at least this share of the losses that it could cause.
_LEAST_SHARE = 0.3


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
    return lambda case, match: any(
        cell[axis] == far * (case.shape[axis] - 1) for cell in match.path[tiles] for axis in axes
    )


def _extends_a_word(case: Case, match: Match) -> bool:
    return any(match.word[:end] in case.words for end in range(1, len(match.word)))


def _starts_a_word(case: Case, match: Match) -> bool:
    return any(word != match.word and word.startswith(match.word) for word in case.words)


def _is_walled_in(case: Case, match: Match) -> bool:
    (row, col), (height, width) = match.path[-1], case.shape
    near = [(row + down, col + across) for down, across in _DIRECTIONS]
    return all((r, c) in match.path for r, c in near if 0 <= r < height and 0 <= c < width)


def _rules() -> Iterator[tuple[str, Loses]]:
    """The mistakes that lose a match whatever the order of the search."""
    yield "one-letter words", lambda _, match: len(match.word) == 1
    yield "one-letter words", lambda case, _: case.shape == (1, 1)
    yield "short words", lambda _, match: len(match.word) <= 2
    yield "stops at a prefix", _extends_a_word
    yield "prefix word missed", _starts_a_word
    yield "dead end", _is_walled_in
    yield "diagonals missed", _steps_along(*_DIAGONALS)
    for step in _DIRECTIONS:
        yield "diagonals missed" if all(step) else "direction missed", _steps_along(step)
    yield "direction missed", _steps_along(*(step for step in _DIRECTIONS if 1 in step))
    # The first tile is reached by the loop over the starts, and the others by steps.
    parts = slice(None), slice(1), slice(1, None)
    for axes, far, tiles in product([(0,), (1,), (0, 1)], (False, True), parts):
        yield "edge missed", _touches_edge(axes, far, tiles)


def _rules_that_fit(trials: list[Trial], count: int, failure: Trial | None = None) -> list[str]:
    """The names of `count` rules that together explain every missing word, and little more."""
    missing = {(at, word) for at, trial in enumerate(trials) for word in trial.missing}
    matches = [(at, match) for at, trial in enumerate(trials) for match in trial.case.matches]
    words = {(at, match.word) for at, match in matches}
    rules = [
        (name, loses, {(at, match) for at, match in matches if not loses(trials[at].case, match)})
        for name, loses in _rules()
    ]
    fits = []
    for chosen in combinations(rules, count):
        kept = set.intersection(*(kept for _, _, kept in chosen))
        lost = words - {(at, match.word) for at, match in kept}
        # Among so many pairs one may fit loosely by chance, so a pair must fit exactly.
        if missing <= lost and len(missing) >= (_LEAST_SHARE if count == 1 else 1) * len(lost):
            fits.append((len(lost), chosen))
    if not fits:
        return []
    best = list(min(fits, key=lambda fit: fit[0])[1])
    if failure:  # The mistake that the picture shows comes first.
        shown = [match for match in failure.case.matches if match.word in failure.missing]
        best.sort(key=lambda rule: not any(rule[1](failure.case, match) for match in shown))
    return list(dict.fromkeys(name for name, _, _ in best))


def _keeps_tiles_marked(run: Runner, trials: list[Trial]) -> bool:
    """Which words this mistake loses depends on the order of the search, so look for its signs."""
    # Where every path is a word, a search that frees nothing reaches each tile once from a start.
    tiles = "abcd"
    every_path = ["".join(path) for n in range(1, 5) for path in permutations(tiles, n)]
    answer = run(Case(("ab", "cd"), tuple(every_path))).answer or ()
    reached = sorted(word[-1] for word in answer if word.startswith("a"))
    if reached == list(tiles):
        return True
    # If it frees no tile that it prunes, it is right only where there is nothing to prune.
    whole = [Case(("ab", "cd"), (word,)) for word in every_path if len(word) == 4]
    if len(answer) == len(every_path) and any(trial.missing for trial in run.each(whole)):
        return True
    # If it looks for one word at a time, it loses only words in whose way another path has been.
    return all(_is_crossed(trial.case, word) for trial in trials for word in trial.missing)


def _is_crossed(case: Case, word: str) -> bool:
    """Whether each path of a word shares a tile with some other path that a search would try."""
    prefixes = {other[:end] for other in case.words for end in range(1, len(other) + 1)}
    tried = list(find_matches(case.graph(), prefixes))

    def is_rival(match: Match, path: tuple[Any, ...]) -> bool:
        is_for_another = any(w != word and w.startswith(match.word) for w in case.words)
        return match.path[-1] in path and (is_for_another or match.path != path[: len(match.path)])

    paths = [match.path for match in case.matches if match.word == word]
    return all(any(is_rival(match, path) for match in tried) for path in paths)
