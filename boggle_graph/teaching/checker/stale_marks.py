"""Models of solvers that leave tiles marked as used when they backtrack.

Which words such a solver loses depends on the order in which it tries the eight steps. So that
order is worked out from the student's answers.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations, product

from .case import KING, WORD, Case, Cell, Node, Path, around, follow
from .mistakes import Mistake
from .models import Model
from .trial import Trial

Search = Callable[[Case, Path], set[str]]
"""Gives the words found when the steps are tried in the given order."""

# The order is first worked out from the quick trials, which have at most this many words and tiles.
_MAX_WORDS, _MAX_TILES = 40, 25
_MAX_WORDS_LATER = 200
_STARTS_TRIED = 4
# The common orders of the eight steps: row by row, the reverse of that, and the straight steps
# before the diagonal ones.
_BACKWARDS = KING[::-1]
_USUAL_ORDERS = KING, _BACKWARDS, tuple(sorted(_BACKWARDS, key=all))
# Looking for the best order is slow, so it is done only for a search that is already close. In one
# of the usual orders, the search must differ from the student on fewer words than this fraction of
# the number of words that the student missed.
_MAX_UNEXPLAINED = 0.75


def leaving_marks(trials: Sequence[Trial]) -> Iterator[Model]:
    """Yield one model that gives the student's answers in these trials, if one can be found."""
    if any(trial.found - trial.case.expected for trial in trials):
        return
    quick = [
        t
        for t in trials
        if len(t.case.words) <= _MAX_WORDS and (t.case.area <= _MAX_TILES or t.case.is_small)
    ]
    most = _MAX_UNEXPLAINED * sum(len(trial.missing) for trial in quick)
    searches = list(_searches())
    if trials[0].case.rules.min_length > 1:
        searches += [partial(_skipping_short_words, search) for search in searches]
    starts = product(searches, _USUAL_ORDERS)
    distances = {start: _distance(*start, quick, most) for start in starts}
    for start in sorted(distances, key=distances.__getitem__)[:_STARTS_TRIED]:
        if distances[start] < most and (order := _best_order(*start, quick)):
            # Several orders may fit the quick trials, so refine the order on larger trials too.
            wider = [trial for trial in trials if len(trial.case.words) <= _MAX_WORDS_LATER]
            order = _best_order(start[0], order, wider) or order
            yield Model([Mistake("tiles never freed")], partial(_answer, start[0], order))
            return


def _answer(search: Search, order: Path, case: Case) -> set[str]:
    return {word for word in search(case, order) if len(word) >= case.rules.min_length}


def _skipping_short_words(search: Search, case: Case, order: Path) -> set[str]:
    """Run `search` without the words that are too short.

    The search then marks fewer tiles, so the words that it loses are different.
    """
    return search(case.without_short_words, order)


def _distance(search: Search, order: Path, trials: Sequence[Trial], most: float) -> int:
    """The number of words on which the search and the student differ. The count stops at `most`."""
    total = 0
    for trial in trials:
        total += len(_answer(search, order, trial.case) ^ trial.found)
        if total >= most:
            break
    return total


def _best_order(search: Search, order: Path, trials: Sequence[Trial]) -> Path | None:
    """The order that gives the student's answers, or None.

    Move one step at a time to another place in the order. Keep each change that brings the search's
    answers closer to the student's answers.
    """
    distance = _distance(search, order, trials, math.inf)
    while distance:
        before = distance
        # Put the trials with different answers first, so that a worse order is rejected quickly.
        trials = sorted(trials, key=lambda t: _answer(search, order, t.case) == t.found)
        for step, place in permutations(KING, 2):
            others = [other for other in order if other != step]
            others.insert(order.index(place), step)
            if (nearer := _distance(search, tuple(others), trials, distance)) < distance:
                order, distance = tuple(others), nearer
        if distance == before:
            return None
    return order


def _searches() -> Iterator[Search]:
    stale = ["inner leaf", "inner", "inner leaf pruned", "pruned", "pruned leaf", "leaf", "word"]
    for kinds, is_cleared in product(stale, (True, False)):
        yield partial(_depth_first, stale=set(kinds.split()), is_cleared=is_cleared)
    yield partial(_depth_first, stale={"start"}, is_cleared=False)
    for cleared_for, marks_last in product(("start", "word", ""), (True, False)):
        yield partial(_word_by_word, cleared_for=cleared_for, frees=False, marks_last=marks_last)
        if not cleared_for:
            yield partial(_word_by_word, cleared_for="", frees=True, marks_last=marks_last)
    for is_queue, marks_early in product((True, False), repeat=2):
        yield partial(_with_a_frontier, is_queue=is_queue, marks_early=marks_early)


def _depth_first(case: Case, order: Path, stale: set[str], is_cleared: bool) -> set[str]:
    """Search depth-first with a trie, but never free the kinds of tile that are in `stale`.

    A tile is "pruned" if no word continues with it, "start" if it begins the path, and "word" if a
    word ends on it. A tile that is not pruned is also "inner" if a longer word may follow, and
    otherwise a "leaf". With `is_cleared`, all the marks are cleared after each starting tile.
    """
    found, marked = set[str](), set[Cell]()

    def visit(cell: Cell, parent: Node) -> None:
        if cell in marked or cell not in case.tiles:
            return
        marked.add(cell)
        kinds = {"pruned"}
        if node := follow(parent, case.tiles[cell]):
            kinds = {"start"} if parent is case.trie else set()
            if WORD in node:
                found.add(node[WORD])
                kinds.add("word")
            kinds.add("leaf" if node.keys() == {WORD} else "inner")
            if "inner" in kinds or "leaf" not in stale or "inner" in stale:
                for near in around(cell, order):
                    visit(near, node)
        if not kinds & stale:
            marked.remove(cell)

    for start in case.tiles:
        visit(start, case.trie)
        if is_cleared:
            marked.clear()
    return found


def _word_by_word(
    case: Case, order: Path, cleared_for: str, frees: bool, marks_last: bool
) -> set[str]:
    """Search for one word at a time, and leave some tiles marked.

    `cleared_for` says when all the marks are cleared: before each "start", before each "word", or
    never (""). With `frees`, a tile is freed when its path fails, but not when the path spells the
    word. `marks_last` says whether a word's last tile is marked.
    """
    found, marked = set[str](), set[Cell]()

    def spells(rest: str, cell: Cell) -> bool:
        if cell in marked or cell not in case.tiles or not rest.startswith(case.tiles[cell]):
            return False
        rest = rest.removeprefix(case.tiles[cell])
        if rest or marks_last:
            marked.add(cell)
        if not rest or any(spells(rest, near) for near in around(cell, order)):
            return True
        if frees:
            marked.remove(cell)
        return False

    for word in case.words:
        if cleared_for == "word":
            marked.clear()
        for start in case.tiles:
            if cleared_for == "start":
                marked.clear()
            if spells(word, start):
                found.add(word)
                break
    return found


def _with_a_frontier(case: Case, order: Path, is_queue: bool, marks_early: bool) -> set[str]:
    """Search with a queue or a stack, and use one set of marks for all the paths from a start.

    That is right for traversing a graph, but not for listing paths. With `marks_early`, a tile is
    marked when it is added to the queue or stack. Otherwise it is marked when it is taken out.
    """
    found = set[str]()
    for start, tile in case.tiles.items():
        frontier, marked = deque([(start, follow(case.trie, tile))]), {start}
        while frontier:
            cell, node = frontier.popleft() if is_queue else frontier.pop()
            if not node:
                continue
            marked.add(cell)
            found.add(node.get(WORD, ""))
            for near in around(cell, order):
                if near in case.tiles and near not in marked:
                    frontier.append((near, child := follow(node, case.tiles[near])))
                    if child and marks_early:
                        marked.add(near)
    return found
