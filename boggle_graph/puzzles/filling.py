"""Letters for the tiles that no word uses."""

import unicodedata
from collections import Counter
from functools import cache

from ..board.graph import Shape
from ..reading.words import load_words
from ..search import find_matches
from ..trie import KeyTrie, Trie
from ..wordlists import offensive_words
from .job import Job, Path

_ROUNDS = 60


def fill(job: Job, tiles: list[str], shape: Shape, once: dict[str, Path]) -> tuple[list[str], int]:
    """Draw the free tiles, and draw again those that spell something unwanted in a straight line.

    That is an offensive word, or a copy of a word that is to appear only `once`. Returns the
    tiles, and the number of such lines that are left because no free tile can mend them.
    """
    free = redraw = [cell for cell, tile in enumerate(tiles) if not tile]
    tiles, is_free, counts = list(tiles), set(free), _letter_counts(job.trie)
    for attempt in range(_ROUNDS):
        if attempt == _ROUNDS // 4:  # So few letters cannot help spelling the words again.
            counts.update(_letters_near(job.trie))
        drawn = job.rng.choices(list(counts), list(counts.values()), k=len(redraw))
        for cell, letter in zip(redraw, drawn, strict=True):
            tiles[cell] = letter
        G, unwanted = job.graph(tiles, shape), []
        for words in (_offensive(), job.trie if once else ()):
            for _, path in find_matches(G, words, mode="straight"):
                cells = {row * shape[1] + col for row, col in path}
                if not any(map(cells.issubset, once.values())):
                    unwanted.append(sorted(cells & is_free))
        redraw = [job.rng.choice(cells) for cells in unwanted if cells]
        if not redraw:
            break
    return tiles, len(unwanted)


def _letter_counts(trie: KeyTrie) -> Counter[str]:
    """How often each letter comes in English, if most of the words are English, or else in them."""
    english = load_words("common")
    if trie.fold != "none" and 2 * sum(word in english for word in trie) > len(trie):
        return _english_counts().copy()
    return Counter("".join(trie.keys))


@cache
def _english_counts() -> Counter[str]:
    return Counter("".join(load_words("common")))


@cache
def _offensive() -> Trie:
    return Trie(offensive_words())


def _letters_near(trie: KeyTrie) -> list[str]:
    """The letters that lie near the words' own in their alphabet."""

    def kind(char: str) -> tuple[str, str]:
        return unicodedata.category(char), unicodedata.name(char, "").partition(" ")[0]

    own = sorted(set("".join(trie.keys)) - set(trie.codes.values()))
    near = ((char, chr(max(ord(char) + step, 0))) for char in own for step in range(-6, 7))
    return [other for char, other in near if kind(other) == kind(char)]
