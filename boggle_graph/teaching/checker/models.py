"""Solvers that each have one known mistake, for comparing with a student's.

Those whose answers depend on the order of the search are in `stale_marks`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple, TypeAlias

from .case import (
    KING,
    WORD,
    Case,
    Cell,
    Moves,
    Path,
    TooManyPathsError,
    around,
    follow,
    free_neighbours,
    search,
)
from .trial import Trial

Answer: TypeAlias = Mapping[str, Sequence[Path]] | frozenset[str] | set[str]
_COMPASS = ["up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"]


class Mistake(NamedTuple):
    name: str
    detail: str = ""
    """A sentence on the form that it takes here."""


class Model(NamedTuple):
    """A solver with just these mistakes."""

    mistakes: tuple[Mistake, ...]
    solve: Callable[[Case], Answer | None]
    """Its answer, or None where it reads outside the board."""
    may_overrun: bool = False
    """Whether it may read outside any board, according to how it is written."""


class _Loss(NamedTuple):
    """A mistake that loses the same paths, whatever the order of the search."""

    mistake: Mistake
    loses: Callable[[Case, str, Path], bool]


def with_other_rules(trials: Sequence[Trial]) -> Iterator[Model]:
    """Solvers that search rightly, but for another game."""
    rules = trials[0].case.rules

    def model(name: str, solve: Callable[[Case], Answer | None], detail: str = "") -> Model:
        return Model((Mistake(name, detail),), solve)

    def under(case: Case, **changes: Any) -> Answer:
        return replace(case, rules=replace(rules, **changes)).paths

    yield model("qu ignored" if rules.qu else "q read as qu", partial(under, qu=not rules.qu))
    for length in range(1, rules.min_length):
        yield model("minimum length ignored", partial(under, min_length=length))
    for moves in _REUSING_MOVES:
        yield model("tile reused", partial(search, moves=moves))
    for sides in [(0, 0), (1, 1), (1, 0)]:
        yield model("rows and columns swapped", partial(_with_sides, sides=sides))
    yield model("wrapping", _in_one_list, "A step off one end of a row lands at the other end.")
    for axes in [(0, 1), (0,), (1,)]:
        yield model("wrapping", partial(_on_a_torus, axes=axes), "A step must stay on the board.")
        for reach, is_same_tile in product((None, 1), (False, True)):
            solve = partial(_below_zero, axes=axes, reach=reach, is_same_tile=is_same_tile)
            yield model("wrapping", solve, _NEGATIVE_INDEX)._replace(may_overrun=True)


_NEGATIVE_INDEX = (
    "In Python a negative index is no error: mat[-1] is the last row. Check 0 <= row and "
    "0 <= col, as well as the upper bounds."
)
_REUSING_MOVES: list[Moves] = [
    lambda path: around(path[-1]),
    lambda path: [*around(path[-1]), path[-1]],
    lambda path: [cell for cell in around(path[-1]) if cell not in path[-2:]],
    lambda path: [cell for cell in around(path[-1]) if cell not in path[1:]],
    lambda path: [cell for cell in [*around(path[-1]), path[-1]] if cell not in path[1:]],
    lambda path: [cell for cell in [*around(path[-1]), path[-1]] if cell not in path[:-1]],
    lambda path: [cell for cell in around(path[-1]) if cell != path[0]],
]


def _with_sides(case: Case, sides: tuple[int, int]) -> Answer | None:
    """It takes these of the board's two sides for the height and the width."""
    height, width = (case.shape[side] for side in sides)
    if height > case.shape[0] or width > case.shape[1]:
        return None
    return replace(case, rows=tuple(row[:width] for row in case.rows[:height])).paths


def _in_one_list(case: Case) -> Answer:
    """It numbers the tiles row by row, and checks only that a step's number is in range."""
    width = case.shape[1]

    def moves(path: Path) -> set[Cell]:
        return {divmod(row * width + col, width) for row, col in around(path[-1])} - set(path)

    return search(case, moves)


def _wrapped(case: Case, cell: Cell, axes: tuple[int, ...] = (0, 1)) -> Cell:
    row, col = (at % case.shape[axis] if axis in axes else at for axis, at in enumerate(cell))
    return row, col


def _on_a_torus(case: Case, axes: tuple[int, ...]) -> dict[str, list[Path]]:
    return search(case, lambda p: {_wrapped(case, cell, axes) for cell in around(p[-1])} - set(p))


def _below_zero(case: Case, axes: tuple[int, ...], reach: int | None, is_same_tile: bool) -> Answer:
    """It lets an index go `reach` below 0, or as far as Python allows.

    A grid of marks takes row -1 and the last row for the same tile. A set of cells does not.
    """
    ranges = [range(-(reach or n) * (axis in axes), n) for axis, n in enumerate(case.shape)]
    real = {(r, c): _wrapped(case, (r, c)) for r, c in product(*ranges)}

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
            found = search(case, _REUSING_MOVES[0]) or search(case, _REUSING_MOVES[1])
        elif mistake == "wrapping":
            found = _on_a_torus(case, (0, 1))
    return found.get(case.words[0], [])


def losing_paths(trials: Sequence[Trial], shown: Trial) -> tuple[list[Model], list[Model]]:
    """Solvers with one mistake that loses paths, and with two. None loses a word that was found."""
    found = [(t.case, word) for t in trials for word in sorted(t.found & t.case.expected)]
    if not found:
        return [], []

    def is_possible(loss: _Loss) -> bool:
        return all(_survives(case, word, [loss]) for case, word in found)

    def model(*losses: _Loss) -> Model:
        return Model(
            tuple(loss.mistake for loss in losses),
            lambda case: {word for word in case.paths if _survives(case, word, losses)},
        )

    losses = list(filter(is_possible, [*_fixed_losses(), *_limits(found)]))
    if steps := [step for step in KING if is_possible(_without_steps([step]))]:
        losses.append(_without_steps(steps))
    # Of two mistakes, the one that the report's board shows comes first.
    losses.sort(key=lambda loss: all(_survives(shown.case, w, [loss]) for w in shown.missing))
    return [model(loss) for loss in losses], [model(*pair) for pair in combinations(losses, 2)]


def _survives(case: Case, word: str, losses: Sequence[_Loss]) -> bool:
    paths = case.paths[word]
    return any(not any(loss.loses(case, word, path) for loss in losses) for path in paths)


def _without_steps(steps: list[Cell]) -> _Loss:
    name = "diagonals missed" if all(map(all, steps)) else "direction missed"
    ways = " or ".join(_COMPASS[KING.index(step)] for step in steps)
    return _Loss(
        Mistake(name, f"It never finds a word that needs a step {ways}."),
        lambda _, __, path: any((b[0] - a[0], b[1] - a[1]) in steps for a, b in pairwise(path)),
    )


def _fixed_losses() -> Iterator[_Loss]:
    yield _Loss(Mistake("stops at a prefix"), partial(_extends_a_word, is_any_length=True))
    yield _Loss(Mistake("stops at a prefix"), partial(_extends_a_word, is_any_length=False))
    yield _Loss(Mistake("prefix word missed"), _starts_a_word)
    yield _Loss(
        Mistake("dead end"),
        lambda case, _, path: not any(cell in case.tiles for cell in free_neighbours(path)),
    )
    yield _Loss(
        Mistake("repeated letters"),
        lambda case, _, path: len({case.tiles[cell] for cell in path}) < len(path),
    )
    # The first tile is reached by the loop over the starts, and the others by steps.
    parts = {"uses": slice(None), "starts in": slice(1), "steps into": slice(1, None)}
    lines = {"row": (0,), "column": (1,), "row or column": (0, 1)}
    ends = {"first": (0,), "last": (-1,), "first or last": (0, -1)}
    for part, line, end in product(parts, lines, ends):
        mistake = Mistake("edge missed", f"It never finds a path that {part} the {end} {line}.")
        yield _Loss(mistake, partial(_touches, tiles=parts[part], axes=lines[line], ends=ends[end]))


def _limits(found: list[tuple[Case, str]]) -> Iterator[_Loss]:
    """Limits on sizes, each set just where the words that were found put it."""
    shortest, longest = (extreme(len(word) for _, word in found) for extreme in (min, max))
    if shortest == 2:
        yield _Loss(Mistake("one-letter words"), lambda _, word, __: len(word) == 1)
    elif shortest > found[0][0].rules.min_length:
        detail = f"It found no word of under {shortest} letters."
        yield _Loss(Mistake("short words", detail), lambda _, word, __: len(word) < shortest)
    detail = f"It found no word of over {longest} letters."
    yield _Loss(Mistake("long words", detail), lambda _, word, __: len(word) > longest)

    yield from _dictionary_cuts(found, lambda case: case.words, "")
    if found[0][0].rules.min_length > 1:
        which = ", of those that are long enough"
        yield from _dictionary_cuts(found, lambda case: case.without_short_words.words, which)

    def extent(path: Path, axes: tuple[int, ...]) -> int:
        return 1 + max(cell[axis] for cell in path for axis in axes)

    def cut_short(lines: str, axes: tuple[int, ...]) -> _Loss:
        most = max(min(extent(path, axes) for path in case.paths[word]) for case, word in found)
        mistake = Mistake("board cut short", f"It found no word beyond the first {most} {lines}.")
        return _Loss(mistake, lambda _, __, path: extent(path, axes) > most)

    yield from (cut_short("rows", (0,)), cut_short("columns", (1,)))
    yield cut_short("rows and columns", (0, 1))


def _dictionary_cuts(
    found: list[tuple[Case, str]], words: Callable[[Case], tuple[str, ...]], which: str
) -> Iterator[_Loss]:
    """Ways to leave out an end of the `words` that a solver goes through."""

    def without(part: slice, detail: str) -> _Loss:
        mistake = Mistake("dictionary cut short", f"{detail}{which}.")
        return _Loss(mistake, lambda case, word, _: word in words(case)[part])

    read = 0
    for case, word in found:
        if word in words(case)[read:]:
            read = words(case).index(word) + 1
    yield without(slice(1), "It never finds the first word")
    yield without(slice(-1, None), "It never finds the last word")
    yield without(slice(read, None), f"It found no word after the first {read:,}")


def _extends_a_word(case: Case, word: str, path: Path, is_any_length: bool) -> bool:
    node, least = case.trie, 1 if is_any_length else case.rules.min_length
    for cell in path[:-1]:
        node = follow(node, case.tiles[cell]) or {}
        if len(node.get(WORD, "")) >= least:
            return True
    return False


def _starts_a_word(case: Case, word: str, _: Path) -> bool:
    return len(follow(case.trie, word) or {}) > 1


def _touches(
    case: Case, _: str, path: Path, tiles: slice, axes: tuple[int, ...], ends: tuple[int, ...]
) -> bool:
    edges = [(axis, end % case.shape[axis]) for axis in axes for end in ends]
    return any(cell[axis] == edge for cell in path[tiles] for axis, edge in edges)
