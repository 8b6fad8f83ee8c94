"""Letters for the tiles that no word uses."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from ..board.graph import Shape
from ..board.grid import Grid, grid_neighbours
from ..reading.words import load_words
from ..trie import KeyTrie, key_trie
from ..wordlists import offensive_words
from .job import Job, Path

_ROUNDS = 60
_LINE_END = -1


def fill(
    job: Job, tiles: list[str], shape: Shape, only_at: Collection[Path] = ()
) -> tuple[list[str], list[set[int]]]:
    """Give the free cells random letters that spell nothing unwanted in a straight line.

    Offensive words are unwanted. In a word search, whose answers are given as `only_at`, so are
    further copies of its words. Returns the tiles, and the unwanted lines that remain.
    """
    free = redraw = [cell for cell, tile in enumerate(tiles) if not tile]
    tiles, is_free, counts = list(tiles), set(free), _letter_counts(job)
    for attempt in range(_ROUNDS):
        if attempt == _ROUNDS // 4:  # Perhaps the letters are too few to avoid the words.
            counts.update(_letters_near(job.trie))
        drawn = job.rng.choices(list(counts), list(counts.values()), k=len(redraw))
        for cell, letter in zip(redraw, drawn, strict=True):
            tiles[cell] = letter
        unwanted = _unwanted_lines(job, tiles, shape, only_at)
        redraw = [job.rng.choice(sorted(line & is_free)) for line in unwanted if line & is_free]
        if not redraw:
            break
    return tiles, unwanted


def _unwanted_lines(
    job: Job, tiles: list[str], shape: Shape, only_at: Collection[Path]
) -> list[set[int]]:
    """The cells of each unwanted word, but for those inside an answer, which have to stay."""
    job.clock.check()
    cells = _straight_lines(shape, job.moves)
    folded = {tile: _offensive().key_of(job.trie.text_of(tile)) for tile in set(tiles)}
    letters = [folded[tile] if len(folded[tile]) == 1 else " " for tile in tiles]
    paths = _paths_of(_offensive().keys, letters, cells)
    if only_at:
        paths += _paths_of(job.trie.keys, tiles, cells)
    answers_through = defaultdict(list)
    for answer in only_at:
        for cell in answer:
            answers_through[cell].append(answer)
    return [set(p) for p in paths if not any(map(set(p).issubset, answers_through[p[0]]))]


def _paths_of(words: Iterable[str], tiles: list[str], cells: list[int]) -> list[tuple[int, ...]]:
    """Where words lie along the `_straight_lines`.

    A board is read many times as its tiles change. Searching its graph each time would take
    nearly all the time of making a large puzzle.
    """
    text = "".join(map([*tiles, "\n"].__getitem__, cells))
    paths = set()
    for word in words:
        at = -1
        while (at := text.find(word, at + 1)) >= 0:
            paths.add(tuple(cells[at : at + len(word)]))
    return sorted(paths)


@lru_cache(maxsize=1)
def _straight_lines(shape: Shape, moves: str) -> list[int]:
    """The cells of every line from edge to edge, both ways, with `_LINE_END` after each."""
    grid, width = Grid({}, shape, moves, periodic=False), shape[1]
    by_direction: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for cell, near in enumerate(grid_neighbours(shape, moves)):
        for other in near:
            by_direction[grid.direction(divmod(cell, width), divmod(other, width))][cell] = other
    cells = []
    for after in by_direction.values():
        for first in after.keys() - after.values():
            cells.append(first)
            while cells[-1] != _LINE_END:
                cells.append(after.get(cells[-1], _LINE_END))
    return cells


def _letter_counts(job: Job) -> Counter[str]:
    """How often each letter comes in English, if the words are English, or else in them."""
    # Under another fold, its small letters might stand out from the words' own.
    if job.trie.fold in ("case", "accents", "spanish") and _are_english(job.entries):
        return _english_counts().copy()
    return Counter("".join(job.trie.keys))


def _are_english(entries: list[str]) -> bool:
    """Whether at least half the words are. "ice cream" and "jack-o'-lantern" count as two each."""
    words = re.findall(r"[^\W_]+", " ".join(entries))
    # The list has no words of under three letters, so it cannot judge those.
    judged = [word for word in words if not re.fullmatch("[A-Za-z]{1,2}", word)]
    return 2 * sum(word in load_words() for word in judged) >= len(judged)


@cache
def _english_counts() -> Counter[str]:
    return Counter("".join(load_words("common")))


@cache
def _offensive() -> KeyTrie:
    return key_trie(offensive_words())


def _letters_near(trie: KeyTrie) -> list[str]:
    """More letters of the words' script: those near their own in Unicode, and of the same kind."""

    def kind(char: str) -> tuple[str, str]:
        """Such as ("Ll", "GREEK"): a small letter, of that script."""
        return unicodedata.category(char), unicodedata.name(char, "").partition(" ")[0]

    own = sorted(set("".join(trie.keys)) - set(trie.codes.values()))
    near = ((char, chr(max(ord(char) + step, 0))) for char in own for step in range(-6, 7))
    return [
        other for char, other in near if kind(other) == kind(char) and trie.key_of(other) == other
    ]
