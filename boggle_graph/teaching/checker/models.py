"""Solvers that each have one known mistake, for comparing with a student's.

Such a solver is called a *model*. The models whose answers depend on the order of the search are in
`stale_marks`.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, product
from typing import NamedTuple

from .case import (
    KING,
    SMALL,
    WORD,
    Case,
    Cell,
    Path,
    TooManyPathsError,
    around,
    follow,
    free_neighbours,
    search,
)
from .mistakes import Mistake
from .trial import Trial

Answer = Collection[str]
Solve = Callable[[Case], Answer | None]
"""Gives the words found, or None if the solver would read outside the board."""

Axes = tuple[int, ...]
"""0 stands for the rows, and 1 for the columns."""

_AXES = {"row": (0,), "column": (1,), "row or column": (0, 1)}
_COMPASS = ["up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"]


class Model(NamedTuple):
    """A solver that has exactly these mistakes."""

    mistakes: list[Mistake]
    solve: Solve
    may_overrun: bool = False
    """Whether a student's solver with this mistake may raise an index error on any board."""


class _Loss(NamedTuple):
    """A mistake that makes a solver miss certain paths, whatever the order of its search."""

    name: str
    loses: Callable[[Case, str, Path], bool]
    detail: str = ""


def with_other_rules(trials: Sequence[Trial]) -> Iterator[Model]:
    """Models that search correctly, but follow the rules of a different game."""
    rules = trials[0].case.rules

    def model(name: str, solve: Solve, detail: str = "") -> Model:
        return Model([Mistake(name, detail)], solve, may_overrun=detail == _NEGATIVE_INDEX)

    # The solver may have the wrong rule for q, the wrong minimum length, or both.
    for qu, length in product((False, True), range(1, SMALL)):
        mistakes = []
        if qu != rules.qu:
            mistakes.append(Mistake("q read as qu" if qu else "qu ignored"))
        if length < rules.min_length:
            mistakes.append(Mistake("minimum length ignored"))
        if length > rules.min_length:
            mistakes.append(_too_short(length))
        if mistakes:
            yield Model(mistakes, partial(_with_rules, qu=qu, min_length=length))
    for blocked, may_stay in product(_BLOCKED_PARTS, (False, True)):
        yield model("tile reused", partial(_reusing, blocked=blocked, may_stay=may_stay))
    yield model("tile reused", _clamping, _CLAMPED_STEP)
    for sides in [(0, 0), (1, 1), (1, 0)]:
        yield model("rows and columns swapped", partial(_with_sides, sides=sides))
    yield model("wrapping", _in_one_list, "A step off one end of a row lands at the other end.")
    for axes in _AXES.values():
        yield model("wrapping", partial(_on_a_torus, axes=axes), "A step must stay on the board.")
        for reach, is_same_tile in product((None, 1), (False, True)):
            solve = partial(_below_zero, axes=axes, reach=reach, is_same_tile=is_same_tile)
            yield model("wrapping", solve, _NEGATIVE_INDEX)


_NEGATIVE_INDEX = (
    "In Python a negative index is not an error: mat[-1] is the last row. Check 0 <= row and "
    "0 <= col, as well as the upper bounds."
)
_CLAMPED_STEP = (
    "A step off the board comes back to the tile that it started from. Skip such a step; do not "
    "clamp it to the edge."
)
# Each slice is the part of its path that a model refuses to step onto. In order, they are: no tile,
# the last two tiles, all but the first tile, all but the last tile, and only the first tile.
_BLOCKED_PARTS = slice(0), slice(-2, None), slice(1, None), slice(-1), slice(1)


def _reusing(
    case: Case, blocked: slice = slice(0), may_stay: bool = False
) -> dict[str, list[Path]]:
    """Solve the case, but allow steps onto used tiles that are not in `path[blocked]`.

    With `may_stay`, a step may also stay on the same tile.
    """
    steps = (*KING, (0, 0)) if may_stay else KING
    return search(case, lambda path: [c for c in around(path[-1], steps) if c not in path[blocked]])


def _clamping(case: Case) -> Answer:
    """Solve the case, but let a step that would leave the board stay on the same tile."""

    def moves(path: Path) -> set[Cell]:
        return {cell if cell in case.tiles else path[-1] for cell in free_neighbours(path)}

    return search(case, lambda path: moves(path) - set(path[:-1]))


def _too_short(shortest: int) -> Mistake:
    if shortest == 2:
        return Mistake("one-letter words")
    return Mistake("short words", f"It found no word of under {shortest} letters.")


def _with_rules(case: Case, qu: bool, min_length: int) -> Answer:
    return replace(case, rules=replace(case.rules, qu=qu, min_length=min_length)).paths


def _with_sides(case: Case, sides: Axes) -> Answer | None:
    """Solve the case, but take the height and the width from the axes in `sides`.

    For example, (1, 0) swaps them. Return None if the search would read outside the board.
    """
    height, width = (case.shape[side] for side in sides)
    if height > case.shape[0] or width > case.shape[1]:
        return None
    return replace(case, rows=tuple(row[:width] for row in case.rows[:height])).paths


def _in_one_list(case: Case) -> Answer:
    """Solve the case as if the rows were joined into one list.

    A step is checked only against the ends of that list, so it can cross from the end of one row to
    the start of another.
    """
    width = case.shape[1]

    def moves(path: Path) -> set[Cell]:
        return {divmod(row * width + col, width) for row, col in around(path[-1])} - set(path)

    return search(case, moves)


def _on_a_torus(case: Case, axes: Axes) -> dict[str, list[Path]]:
    """Solve the case as if the board wrapped around along these axes."""

    def wrapped(cell: Cell) -> Cell:
        row, col = (case.wrapped(cell)[axis] if axis in axes else cell[axis] for axis in (0, 1))
        return row, col

    return search(case, lambda path: set(map(wrapped, around(path[-1]))) - set(path))


def _below_zero(case: Case, axes: Axes, reach: int | None, is_same_tile: bool) -> Answer:
    """Solve the case, but allow negative indexes along these axes.

    An index may go down to `-reach`. If `reach` is None, it may go as far as Python allows.

    `is_same_tile` says whether row -1 and the last row count as the same tiles. They do for a
    solver that marks used tiles in a grid. They do not for a solver that keeps a set of cells.
    """
    ranges = [range(-(reach or n) * (axis in axes), n) for axis, n in enumerate(case.shape)]
    real = {(r, c): case.wrapped((r, c)) for r, c in product(*ranges)}

    def unmarked(path: Path) -> list[Cell]:
        used = {real[cell] for cell in path}
        return [cell for cell in around(path[-1]) if real.get(cell) not in used]

    tiles = {cell: case.tiles[real[cell]] for cell in real}
    return search(case, unmarked if is_same_tile else free_neighbours, tiles)


def wrong_paths(case: Case, mistake: str | None) -> list[Path]:
    """The paths by which a solver with this mistake could find the case's only word."""
    found: dict[str, list[Path]] = {}
    with suppress(TooManyPathsError):
        if mistake == "tile reused":
            found = _reusing(case) or _reusing(case, may_stay=True)
        elif mistake == "wrapping":
            found = _on_a_torus(case, (0, 1))
    return found.get(case.words[0], [])


def losing_paths(trials: Sequence[Trial], shown: Trial) -> tuple[list[Model], list[Model]]:
    """Return two lists of models that miss paths: those with one mistake, and those with two.

    A mistake is left out if it would lose a word that the student's solver found.
    """
    found = [(t.case, word) for t in trials for word in sorted(t.found & t.case.expected)]
    if not found:
        return [], []

    def is_possible(loss: _Loss) -> bool:
        return all(_survives(case, word, [loss]) for case, word in found)

    def model(*losses: _Loss) -> Model:
        return Model(
            [Mistake(loss.name, loss.detail) for loss in losses],
            lambda case: {word for word in case.paths if _survives(case, word, losses)},
        )

    losses = list(filter(is_possible, [*_fixed_losses(), *_limits(found)]))
    if steps := tuple(step for step in KING if is_possible(_without_steps((step,)))):
        losses.append(_without_steps(steps))
    # Sort the mistakes so that those which explain the failure in the report come first.
    losses.sort(key=lambda loss: all(_survives(shown.case, w, [loss]) for w in shown.missing))
    return [model(loss) for loss in losses], [model(*pair) for pair in combinations(losses, 2)]


def _survives(case: Case, word: str, losses: Sequence[_Loss]) -> bool:
    paths = case.paths[word]
    return any(not any(loss.loses(case, word, path) for loss in losses) for path in paths)


def _without_steps(steps: Path) -> _Loss:
    name = "diagonals missed" if all(map(all, steps)) else "direction missed"
    ways = " or ".join(_COMPASS[KING.index(step)] for step in steps)
    return _Loss(
        name,
        lambda _, __, path: any(b in around(a, steps) for a, b in pairwise(path)),
        f"It never finds a word that needs a step {ways}.",
    )


def _fixed_losses() -> Iterator[_Loss]:
    """The mistakes that have no parameter to be estimated from the student's answers."""
    for is_any_length in (True, False):
        yield _Loss("stops at a prefix", partial(_extends_a_word, is_any_length=is_any_length))
    yield _Loss("prefix word missed", lambda case, word, _: len(follow(case.trie, word) or ()) > 1)
    yield _Loss("dead end", lambda case, _, p: case.tiles.keys().isdisjoint(free_neighbours(p)))
    yield _Loss("repeated letters", lambda case, _, p: len(set(map(case.tiles.get, p))) < len(p))
    yield _Loss("stops at qu", lambda case, _, path: "qu" in map(case.tiles.get, path[:-1]))
    yield _Loss("qu tile missed", lambda case, _, path: "qu" in map(case.tiles.get, path))
    # A path's first tile comes from the loop over the starts, and the others from steps. Either
    # piece of code can have the wrong bounds.
    parts = {"uses": slice(None), "starts in": slice(1), "steps into": slice(1, None)}
    ends = {"first": (0,), "last": (-1,), "first or last": (0, -1)}
    for part, line, end in product(parts, _AXES, ends):
        touches = partial(_touches, tiles=parts[part], axes=_AXES[line], ends=ends[end])
        yield _Loss("edge missed", touches, f"It never finds a path that {part} the {end} {line}.")


def _limits(found: list[tuple[Case, str]]) -> Iterator[_Loss]:
    """The mistakes that put a limit on the length of a word, the dictionary or the board.

    Each limit is the tightest one that allows all the words that the student's solver found.
    """
    rules = found[0][0].rules
    lengths = [len(word) for _, word in found]
    shortest, longest = min(lengths), max(lengths)
    if shortest > rules.min_length:
        name, detail = _too_short(shortest)
        yield _Loss(name, lambda _, word, __: len(word) < shortest, detail)
    detail = f"It found no word of over {longest} letters."
    yield _Loss("long words", lambda _, word, __: len(word) > longest, detail)

    yield from _dictionary_cuts(found, lambda case: case.words, "")
    if rules.min_length > 1:
        which = ", of those that are long enough"
        yield from _dictionary_cuts(found, lambda case: case.without_short_words.words, which)

    def cut_short(line: str, axes: Axes) -> _Loss:
        def extent(path: Path) -> int:
            return 1 + max(cell[axis] for cell in path for axis in axes)

        most = max(min(map(extent, case.paths[word])) for case, word in found)
        detail = f"It found no word beyond {line} {most}, counting from 1."
        return _Loss("board cut short", lambda _, __, path: extent(path) > most, detail)

    # If all boards have the same size, a board that is cut short looks the same as a missed edge.
    if not rules.size:
        yield from map(cut_short, _AXES, _AXES.values())


def _dictionary_cuts(
    found: list[tuple[Case, str]], words: Callable[[Case], tuple[str, ...]], which: str
) -> Iterator[_Loss]:
    """The mistakes that skip the start or the end of the list that `words` returns."""

    def without(part: slice, detail: str) -> _Loss:
        return _Loss(
            "dictionary cut short", lambda case, w, _: w in words(case)[part], f"{detail}{which}."
        )

    read = 0
    for case, word in found:
        if word in words(case)[read:]:
            read = words(case).index(word) + 1
    yield without(slice(1), "It never finds the first word")
    yield without(slice(-1, None), "It never finds the last word")
    yield without(slice(read, None), f"It found no word after the first {read:,}")


def _extends_a_word(case: Case, word: str, path: Path, is_any_length: bool) -> bool:
    """Whether the path spells a shorter word before it reaches its end.

    Unless `is_any_length` is true, words below the minimum length are ignored.
    """
    node, least = case.trie, 1 if is_any_length else case.rules.min_length
    for cell in path[:-1]:
        node = follow(node, case.tiles[cell]) or {}
        if len(node.get(WORD, "")) >= least:
            return True
    return False


def _touches(case: Case, _: str, path: Path, tiles: slice, axes: Axes, ends: Axes) -> bool:
    """Whether any tile of `path[tiles]` lies on one of the given edges of the board.

    `axes` chooses rows, columns or both. `ends` chooses the first (0), the last (-1) or both.
    """
    return any(
        cell[axis] == end % case.shape[axis] for cell, axis, end in product(path[tiles], axes, ends)
    )
