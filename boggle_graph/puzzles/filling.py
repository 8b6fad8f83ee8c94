"""Letters for the tiles that no word uses."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache

from ..board.graph import Shape
from ..reading.words import load_words
from ..search import find_matches
from ..trie import KeyTrie, key_trie
from ..wordlists import offensive_words
from .job import Job, Path

_ROUNDS = 60


def fill(
    job: Job, tiles: list[str], shape: Shape, only_at: Collection[Path] = ()
) -> tuple[list[str], int]:
    """Give the free cells random letters that spell nothing unwanted in a straight line.

    Offensive words are unwanted. In a word search, whose answers are given as `only_at`, so are
    further copies of its words. Returns the tiles, and the number of unwanted lines that remain.
    """
    free = redraw = [cell for cell, tile in enumerate(tiles) if not tile]
    tiles, is_free, counts = list(tiles), set(free), _letter_counts(job.trie)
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
    return tiles, len(unwanted)


def _unwanted_lines(
    job: Job, tiles: list[str], shape: Shape, only_at: Collection[Path]
) -> list[set[int]]:
    job.clock.check()
    G, lines = job.graph(tiles, shape), []
    for words in (_offensive(), job.trie) if only_at else (_offensive(),):
        job.clock.check()
        for _, path in find_matches(G, words, mode="straight"):
            job.clock.check()
            line = {row * shape[1] + col for row, col in path}
            if not any(map(line.issubset, only_at)):  # What lies inside an answer has to stay.
                lines.append(line)
    return lines


def _letter_counts(trie: KeyTrie) -> Counter[str]:
    """How often each letter comes in English, if most of the words are English, or else in them."""
    english = load_words("common")
    # Under another fold, its small letters might stand out from the words' own.
    if trie.fold in ("case", "accents") and 2 * sum(word in english for word in trie) > len(trie):
        return _english_counts().copy()
    return Counter("".join(trie.keys))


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
    return [other for char, other in near if kind(other) == kind(char)]
