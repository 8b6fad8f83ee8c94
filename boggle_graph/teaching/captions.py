"""What each frame of an animation says about its step."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..messages import counted
from ..search.query import Query
from .lessons import Lesson, letter_labeller
from .step import WORD_KINDS, RunningCount, Step
from .trace import word_of


class Caption(NamedTuple):
    """A step, and the state of the search just after it."""

    step: Step
    sentence: str
    readings: list[str]
    """The letters of each tile on the path. A wildcard shows the letter that it stands for."""
    held: list[str]
    """The stack from its top, or the queue from its front."""
    found: list[str]
    """The words, newest first."""
    tally: RunningCount


def captions(
    query: Query,
    tiles: list[str],
    lesson: Lesson,
    steps: Iterable[Step],
    shorten: Callable[[str], str],
) -> Iterator[Caption]:
    """Caption each step. `shorten` is applied to every piece of the user's text."""
    label, tile_of = letter_labeller(query, tiles), dict(zip(query.cells, tiles, strict=True))
    tally, held, found = RunningCount(), deque[str](), dict[str, str]()
    removed: list[str] = []

    def spell(key: str) -> str:
        return shorten("".join(map(label, key)))

    for step in steps:
        kind, path, key = step
        ends = list(accumulate((len(query.tiles[cell]) for cell in path), initial=0))
        word = word_of(key, query.trie) if kind in WORD_KINDS else ""
        names = [f"“{shorten(tile_of[cell])}”" for cell in path[:1] + path[-1:]] or [""]
        tally.add(step)
        if kind == "match":
            found[word] = shorten(word)
        elif kind == "remove":
            removed.append(key)
        elif kind == "enqueue":
            held.append(spell(key))
        elif kind == "backtrack" or (kind == "enter" and lesson.holder == "queue"):
            held.popleft()
        elif kind == "enter":
            held = deque(spell(key[:end]) for end in ends[:0:-1])
        elif kind == "pair":
            held.clear()

        words = len(query.trie.starting_with(key)) - sum(k.startswith(key) for k in removed)
        sentence = lesson.why[kind].format(
            prefix=f"“{spell(key)}”",
            word=f"“{shorten(word)}”",
            first=names[0],
            tile=names[-1],
            words_start=counted(words, "word starts", "words start"),
        )
        readings = [spell(key[start:end]) for start, end in pairwise(ends)]
        yield Caption(step, sentence, readings, list(held), [*found.values()][::-1], replace(tally))
