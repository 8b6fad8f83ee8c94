"""Models of solvers that leave tiles marked as used when they backtrack.

Which words such a solver loses depends on the order in which it tries the eight steps. So that
order is worked out from the student's answers.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations, product

from .case import KING, WORD, Case, Cell, Node, Path, around, follow, trie_of
from .mistakes import Mistake
from .models import Model
from .trial import Trial

Search = Callable[[Path, Case], set[str]]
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
_MAX_UNEXPLAINED = 0.9


def leaving_marks(trials: list[Trial]) -> Iterator[Model]:
    """Yield one model that gives the student's answers in these trials, if one can be found."""
    if any(trial.found - trial.case.expected for trial in trials):
        return
    wider = [trial for trial in trials if len(trial.case.words) <= _MAX_WORDS_LATER]
    quick = [
        t
        for t in wider
        if len(t.case.words) <= _MAX_WORDS and (t.case.area <= _MAX_TILES or t.case.is_small)
    ]
    most = _MAX_UNEXPLAINED * sum(len(trial.missing) for trial in quick)
    starts = product(_searches(), _USUAL_ORDERS)
    distances = {start: _distance(*start, quick, most) for start in starts}
    for search, usual in sorted(distances, key=distances.__getitem__)[:_STARTS_TRIED]:
        if distances[search, usual] < most and (order := _best_order(search, usual, quick)):
            # Several orders may fit the quick trials, so refine the order on larger trials too.
            order = _best_order(search, order, wider) or order
            yield Model([Mistake("tiles never freed")], partial(search, order))
            return


def _distance(search: Search, order: Path, trials: list[Trial], most: float) -> int:
    """The number of words on which the search and the student differ. The count stops at `most`."""
    total = 0
    for trial in trials:
        total += len(search(order, trial.case) ^ trial.found)
        if total >= most:
            break
    return total


def _best_order(search: Search, order: Path, trials: list[Trial]) -> Path | None:
    """The order that gives the student's answers, or None.

    Move one step at a time to another place in the order. Keep each change that brings the search's
    answers closer to the student's answers.
    """
    distance = _distance(search, order, trials, math.inf)
    while distance:
        before = distance
        # Put the trials with different answers first, so that a worse order is rejected quickly.
        trials = sorted(trials, key=lambda t: search(order, t.case) == t.found)
        for step, place in permutations(KING, 2):
            others = [other for other in order if other != step]
            others.insert(order.index(place), step)
            if (nearer := _distance(search, tuple(others), trials, distance)) < distance:
                order, distance = tuple(others), nearer
        if distance == before:
            return None
    return order


def _searches() -> Iterator[Search]:
    """The searches that students write, each with one way of leaving tiles marked."""
    with_a_trie = (
        "inner leaf",
        "inner",
        "inner leaf pruned",
        "pruned",
        "pruned leaf",
        "leaf",
        "word",
    )
    for kinds, cleared_after in [*product(with_a_trie, ("start", "")), ("start", "")]:
        yield partial(_depth_first, set(kinds.split()), cleared_after, False)
    by_word = product(("inner leaf", "inner"), ("start", "word", ""))
    for kinds, cleared_after in [*by_word, ("solved leaf", ""), ("solved", "")]:
        yield partial(_depth_first, set(kinds.split()), cleared_after, True)
    for is_queue, marks_early in product((True, False), repeat=2):
        yield partial(_with_a_frontier, is_queue, marks_early)


def _depth_first(
    stale: set[str], cleared_after: str, is_by_word: bool, order: Path, case: Case
) -> set[str]:
    """Search depth-first, but never free the kinds of tile that are in `stale`.

    A tile is "pruned" if no word continues with it, "start" if it begins the path, and "word" if a
    word ends on it. A tile that is not pruned is also "inner" if a longer word may follow, and
    otherwise a "leaf".

    With `is_by_word`, the search looks for one word at a time, and stops as soon as it has found
    that word. The inner tiles of the word's path are then also "solved".

    `cleared_after` says when all the marks are cleared: after each "start", after each "word", or
    never ("").
    """
    found, marked = set[str](), set[Cell]()

    def visit(cell: Cell, parent: Node) -> None:
        if cell in marked or cell not in case.tiles or goal in found:
            return
        if not (node := follow(parent, case.tiles[cell])):
            if "pruned" in stale:
                marked.add(cell)
            return
        marked.add(cell)
        kinds = {"leaf" if node.keys() == {WORD} else "inner"}
        if parent is root:
            kinds.add("start")
        if WORD in node:
            found.add(node[WORD])
            kinds.add("word")
        # If leaves stay marked but inner tiles do not, the search has returned early at the leaf.
        if "inner" in kinds | stale or "leaf" not in stale:
            for near in around(cell, order):
                visit(near, node)
        if goal in found and "inner" in kinds:
            kinds.add("solved")
        if not kinds & stale:
            marked.remove(cell)

    for goal in case.words if is_by_word else [""]:
        root = trie_of([goal]) if goal else case.trie
        for start in case.tiles:
            visit(start, root)
            if cleared_after == "start":
                marked.clear()
        if cleared_after:
            marked.clear()
    return found & case.expected  # This leaves out the words that are too short.


def _with_a_frontier(is_queue: bool, marks_early: bool, order: Path, case: Case) -> set[str]:
    """Search with a queue or a stack, and use one set of marks for all the paths from a start.

    That is right for traversing a graph, but not for listing paths. With `marks_early`, a tile is
    marked when it is added to the queue or stack. Otherwise it is marked when it is taken out.
    """
    found = set()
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
    return found & case.expected
