"""Solvers that each have one known mistake, for comparing with a student's.

Such a solver is called a *model*. The models whose answers depend on the order of the search are in
`stale_marks`.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, combinations, pairwise, product
from typing import NamedTuple

from .case import (
    KING,
    SMALL,
    Case,
    Cell,
    Path,
    Paths,
    Rules,
    TooManyPathsError,
    around,
    follow,
    free_neighbours,
    search,
)
from .mistakes import Mistake
from .trial import Trial

Axes = tuple[int, ...]
"""0 stands for the rows, and 1 for the columns."""

_AXES = {"row": (0,), "column": (1,), "row or column": (0, 1)}
_COMPASS = ["up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"]
_KING_OR_STAY = (*KING, (0, 0))
# Each slice is the part of its path that a model refuses to step onto. In order, they are: no tile,
# the last two tiles, all but the first tile, all but the last tile, and only the first tile.
_BLOCKED_PARTS = slice(0), slice(-2, None), slice(1, None), slice(-1), slice(1)


class Model(NamedTuple):
    """A solver that has exactly these mistakes."""

    mistakes: list[Mistake]
    solve: Callable[[Case], Collection[str] | None]
    """Gives the words found, or None if the solver would read outside the board."""
    may_overrun: bool = False
    """Whether a student's solver with this mistake may raise an index error on any board."""


def with_other_rules(rules: Rules) -> Iterator[Model]:
    """Models that search correctly, but follow the rules of a different game."""
    # The solver may have the wrong rule for q, the wrong minimum length, or both.
    for qu, length in product((False, True), range(1, SMALL)):
        mistakes = []
        if qu != rules.qu:
            mistakes.append(Mistake("q read as qu" if qu else "qu ignored"))
        if length != rules.min_length:
            is_low = length < rules.min_length
            mistakes.append(Mistake("minimum length ignored") if is_low else _too_short(length))
        if mistakes:
            yield Model(mistakes, partial(_under, replace(rules, qu=qu, min_length=length)))

    for blocked, steps in product(_BLOCKED_PARTS, (KING, _KING_OR_STAY)):
        yield Model([Mistake("tile reused")], partial(_stepping, blocked=blocked, steps=steps))
    detail = (
        "A step off the board comes back to the tile that it started from. Skip such a step; do "
        "not clamp it to the edge."
    )
    yield Model(
        [Mistake("tile reused", detail)], partial(_stepping, blocked=slice(-1), land=_clamped)
    )

    for sides in [(0, 0), (1, 1), (1, 0)]:
        yield Model([Mistake("rows and columns swapped")], partial(_with_sides, sides))

    mistake = Mistake("wrapping", "A step off one end of a row lands at the other end.")
    yield Model([mistake], partial(_stepping, land=_in_one_list))
    mistake = Mistake("wrapping", "A step must stay on the board.")
    for axes in _AXES.values():
        yield Model([mistake], partial(_stepping, land=partial(_wrapped, axes)))
    detail = (
        "In Python a negative index is not an error: mat[-1] is the last row. Check 0 <= row and "
        "0 <= col, as well as the upper bounds."
    )
    for options in product(_AXES.values(), (None, 1), (False, True)):
        yield Model([Mistake("wrapping", detail)], partial(_below_zero, *options), may_overrun=True)


def _too_short(shortest: int) -> Mistake:
    if shortest == 2:
        return Mistake("one-letter words")
    return Mistake("short words", f"It found no word of under {shortest} letters.")


def _under(rules: Rules, case: Case) -> Paths:
    return replace(case, rules=rules).paths


def _stepping(
    case: Case,
    blocked: slice = slice(None),
    steps: Path = KING,
    land: Callable[[Case, Cell], Cell] = lambda _, cell: cell,
) -> Paths:
    """Solve the case with other rules for a step. The defaults are the right rules.

    A path may step onto any tile that is not in `path[blocked]`. `land` gives the cell that a step
    really reaches, which matters for a step off the board.
    """

    def moves(path: Path) -> set[Cell]:
        return {land(case, cell) for cell in around(path[-1], steps)}.difference(path[blocked])

    return search(case, moves)


def _clamped(case: Case, cell: Cell) -> Cell:
    """The cell of the board that is nearest to `cell`."""
    (row, col), (height, width) = cell, case.shape
    return min(max(row, 0), height - 1), min(max(col, 0), width - 1)


def _wrapped(axes: Axes, case: Case, cell: Cell) -> Cell:
    """Where `cell` lies if the board wraps around along these axes."""
    row, col = case.wrapped(cell)
    return row if 0 in axes else cell[0], col if 1 in axes else cell[1]


def _in_one_list(case: Case, cell: Cell) -> Cell:
    """Where `cell` lies if the rows are joined, end to end, into one list."""
    width = case.shape[1]
    return divmod(cell[0] * width + cell[1], width)


def _with_sides(sides: Axes, case: Case) -> Paths | None:
    """Solve the case, but take the height and the width from the axes in `sides`.

    For example, (1, 0) swaps them. Return None if the search would read outside the board.
    """
    height, width = (case.shape[side] for side in sides)
    part = case.with_rows(row[:width] for row in case.rows[:height])
    return part.paths if part.shape == (height, width) else None


def _below_zero(axes: Axes, reach: int | None, is_same_tile: bool, case: Case) -> Paths:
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


def wrong_paths(case: Case, mistake: str | None) -> Paths:
    """The paths by which a solver with this mistake could find the words."""
    with suppress(TooManyPathsError):
        if mistake == "tile reused":
            return _stepping(case, slice(0)) or _stepping(case, slice(0), _KING_OR_STAY)
        if mistake == "wrapping":
            return _stepping(case, land=Case.wrapped)
    return {}


class _Match(NamedTuple):
    """A word of a case's right answer, with one of its paths."""

    case: Case
    word: str
    path: Path

    @property
    def tiles(self) -> list[str]:
        return [self.case.tiles[cell] for cell in self.path]


Loss = Callable[[_Match], bool]
"""Says whether a mistake makes a solver miss this match, whatever the order of its search."""
Words = list[tuple[Case, str]]


def losing_paths(trials: list[Trial], shown: Trial) -> tuple[list[Model], list[Model]]:
    """Return two lists of models that miss paths: those with one mistake, and those with two.

    A mistake is left out if it would lose a word that the student's solver found.
    """
    found = [(t.case, word) for t in trials for word in t.found & t.case.expected]
    if not found:
        return [], []
    losses = {mistake: loss for mistake, loss in _losses(found) if _keeps(found, loss)}

    def model(*mistakes: Mistake) -> Model:
        chosen = [losses[mistake] for mistake in mistakes]
        return Model(
            [*mistakes], lambda case: [w for w in case.paths if _keeps([(case, w)], *chosen)]
        )

    # Sort the mistakes so that those which explain the failure in the report come first.
    missed = [(shown.case, word) for word in shown.missing]
    mistakes = sorted(losses, key=lambda mistake: _keeps(missed, losses[mistake]))
    return [*map(model, mistakes)], [model(*pair) for pair in combinations(mistakes, 2)]


def _matches(case: Case, word: str) -> Iterator[_Match]:
    return (_Match(case, word, path) for path in case.paths[word])


def _keeps(words: Words, *losses: Loss) -> bool:
    """Whether each of the words has a match that none of the losses takes away."""
    return all(any(not any(loss(m) for loss in losses) for m in _matches(*word)) for word in words)


def _losses(found: Words) -> Iterator[tuple[Mistake, Loss]]:
    """Yield each mistake that loses paths, with its test for a lost match.

    Where a mistake has a limit, such as the length of the longest word, that limit is the tightest
    one that allows all the words that the student's solver `found`.
    """
    yield (
        Mistake("stops at a prefix"),
        lambda m: any(map(m.case.positions.get, accumulate(m.tiles[:-1]))),
    )
    yield Mistake("prefix word missed"), lambda m: len(follow(m.case.trie, m.word) or ()) > 1
    yield Mistake("dead end"), lambda m: m.case.tiles.keys().isdisjoint(free_neighbours(m.path))
    yield Mistake("repeated letters"), lambda m: len(set(m.tiles)) < len(m.path)
    yield Mistake("stops at qu"), lambda m: "qu" in map(str.lower, m.tiles[:-1])
    yield Mistake("qu tile missed"), lambda m: "qu" in map(str.lower, m.tiles)

    # A path's first tile comes from the loop over the starts, and the others from steps. Either
    # piece of code can have the wrong bounds.
    parts = {"uses": slice(None), "starts in": slice(1), "steps into": slice(1, None)}
    ends = {"first": (0,), "last": (-1,), "first or last": (0, -1)}
    for part, line, end in product(parts, _AXES, ends):
        detail = f"It never finds a path that {part} the {end} {line}."
        yield Mistake("edge missed", detail), partial(_touches, parts[part], _AXES[line], ends[end])

    rules, shortest = found[0][0].rules, min(len(word) for _, word in found)
    if shortest > rules.min_length:
        yield _too_short(shortest), lambda m: len(m.word) < shortest

    def limit(name: str, detail: str, measure: Callable[[_Match], int]) -> tuple[Mistake, Loss]:
        most = max(min(map(measure, _matches(*word))) for word in found)
        return Mistake(name, detail.format(most)), lambda match: measure(match) > most

    yield limit("long words", "It found no word of over {} letters.", lambda m: len(m.word))
    name, detail = "dictionary cut short", "It found no word after the first {:,} of its list."
    yield Mistake(name, "It skips the first word of its list."), lambda m: m.word == m.case.words[0]
    yield Mistake(name, "It skips the last word of its list."), lambda m: m.word == m.case.words[-1]
    yield limit(name, detail, lambda m: m.case.positions[m.word])
    # If all boards have the same size, a board that is cut short looks the same as a missed edge.
    if not rules.size:
        for line, axes in _AXES.items():
            detail = f"It found no word beyond {line} {{}}, counting from 1."
            yield limit("board cut short", detail, partial(_extent, axes))

    if steps := tuple(step for step in KING if _keeps(found, partial(_takes, (step,)))):
        name = "diagonals missed" if all(map(all, steps)) else "direction missed"
        ways = " or ".join(_COMPASS[KING.index(step)] for step in steps)
        detail = f"It never finds a word that needs a step {ways}."
        yield Mistake(name, detail), partial(_takes, steps)


def _touches(part: slice, axes: Axes, ends: Axes, match: _Match) -> bool:
    """Whether any tile in this part of the path lies on one of the given edges of the board.

    `axes` chooses rows, columns or both. `ends` chooses the first (0), the last (-1) or both.
    """
    edges = product(match.path[part], axes, ends)
    return any(cell[axis] == end % match.case.shape[axis] for cell, axis, end in edges)


def _extent(axes: Axes, match: _Match) -> int:
    """The last row or column that the path reaches, counting from 1."""
    return 1 + max(cell[axis] for cell in match.path for axis in axes)


def _takes(steps: Path, match: _Match) -> bool:
    """Whether the path takes any of these steps."""
    return any(b in around(a, steps) for a, b in pairwise(match.path))
