"""The sentence, the lists and the counts that are shown in the figure of each step."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..drawing.fonts import shortened
from ..messages import counted
from .lessons import Lesson, letter_labeller
from .step import WORD_KINDS, RunningCount, Step
from .trace import STOP, word_of
from .traversals import TraceQuery


class Caption(NamedTuple):
    """A step, and the state of the search just after it."""

    step: Step
    sentence: str
    readings: list[str]
    """The letters of each tile on the path. A wildcard shows the letter that it stands for."""
    held: list[str]
    """The paths on the stack, from the top down, or the paths in the queue, front first."""
    found: list[str]
    """The words found so far, newest first. In a traversal, the nodes visited so far."""
    visited: set[Hashable]
    """The visited nodes. The set is empty unless the strategy keeps a visited set."""
    tally: RunningCount


def captions(query: TraceQuery, lesson: Lesson, steps: Iterable[Step]) -> Iterator[Caption]:
    """Yield an opening caption with the lesson's idea, and then a caption for each step."""
    label = letter_labeller(query, list(query.names.values()))
    tally, held, found = RunningCount(), deque[str](), dict[Hashable, str]()
    removed, visited = list[str](), set[Hashable]()

    def spell(key: str, last: Hashable = None) -> str:
        """The letters that a path spells or, in a traversal, the name of its last node."""
        return shortened("".join(map(label, key)) or query.names.get(last, ""))

    yield Caption(STOP, lesson.idea, [], [], [], set(), RunningCount())
    for step in steps:
        kind, path, key = step
        ends = list(accumulate((len(query.tiles[cell]) for cell in path), initial=0))
        word = word_of(key, query.trie) if kind in WORD_KINDS else ""
        names = [f"“{shortened(query.names[cell])}”" for cell in path[:1] + path[-1:]] or [""]
        tally.add(step)
        if kind == "match":
            found[word] = shortened(word)
        elif kind == "remove":
            removed.append(key)
        elif kind == "enqueue":
            held.append(spell(key, path[-1]))
        elif kind == "backtrack" or (kind == "enter" and lesson.holder == "queue"):
            held.popleft()
        elif kind == "enter":
            held = deque(map(spell, (key[:end] for end in ends[:0:-1]), path[::-1]))
        elif kind == "pair":
            held.clear()
        if len(path) == 1 and kind != "backtrack" and query.words is not None:
            visited.clear()  # "visit-once" has a visited set for each start.
        if kind in ("enter", "enqueue") and "refuse" in lesson.why:
            visited.add(path[-1])
            if query.words is None:
                found[path[-1]] = spell(key, path[-1])

        words = len(query.trie.starting_with(key)) - sum(k.startswith(key) for k in removed)
        sentence = lesson.why[kind].format(
            prefix=f"“{spell(key)}”",
            word=f"“{shortened(word)}”",
            first=names[0],
            tile=names[-1],
            words_start=counted(words, "word starts", "words start"),
        )
        readings = [spell(key[start:end]) for start, end in pairwise(ends)]
        yield Caption(
            step,
            sentence,
            readings,
            list(held),
            [*found.values()][::-1],
            set(visited),
            replace(tally),
        )
