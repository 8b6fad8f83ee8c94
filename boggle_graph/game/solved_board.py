"""A board with all its answers, which judges the words that a player enters."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, Literal, TypeAlias

from ..board.graph import Graph
from ..board.grid import rows_of, rows_to_text
from ..letters import FOLDS, count_letters, fold_function
from ..reading.words import load_words
from ..scoring import score_word
from ..search import find_matches, find_words
from ..trie import Trie, key_trie

Verdict: TypeAlias = Literal["found", "too-short", "not-on-board", "not-a-word", "already-found"]


class SolvedBoard:
    """A board with its answers: the words on it that earn points."""

    def __init__(self, G: Graph, words: Trie, rules: str) -> None:
        self.G, self.words, self.rows = G, words, rows_of(G)
        self.text, self.min_length = rows_to_text(self.rows), min_length(rules)
        # One small board is solved in less time than the compiled engine takes to load.
        answers = find_words(G, words, min_length=self.min_length, engine="python")
        self.points = {word: score_word(word, rules) for word in answers}
        self.possible = sum(self.points.values())
        self._fold = fold_function(key_trie(words).fold)
        self._spelling = {self._fold(word): word for word in answers}

    def judge(self, word: str) -> tuple[Verdict, str]:
        """Return the verdict and the word. A valid word is spelled as it is in the word list."""
        if spelling := self._spelling.get(self._fold(word)):
            return "found", spelling
        if count_letters(word) < self.min_length:
            return "too-short", word
        traced = find_words(self.G, Trie([word], fold=self._fold), engine="python")
        return "not-a-word" if traced else "not-on-board", word

    def solution(self) -> list[dict[str, Any]]:
        """Every answer with its paths: common words come first, and longer before shorter."""
        paths = defaultdict(list)
        for word, path in find_matches(self.G, self.words, engine="python"):
            paths[word].append(path)
        common = load_words("common")
        order = sorted(
            self.points, key=lambda w: (w not in common, -count_letters(w), self._fold(w))
        )
        return [
            dict(word=word, points=self.points[word], common=word in common, paths=paths[word])
            for word in order
        ]


def min_length(rules: str) -> int:
    """The fewest letters that earn points.

    >>> min_length("classic"), min_length("big")
    (3, 4)
    """
    return next(length for length in count(1) if score_word("a" * length, rules))


def words_id(words: Iterable[str], fold: str = "case") -> str:
    """A hash of a word list's words and of its rule for folding letters.

    The hash is stored in databases, so the way it is computed must never change.

    >>> words_id(Trie(["cat", "dog"])) == words_id(Trie(["DOG", "Cat", "cat"]))
    True
    """
    text = "\n".join([fold, *sorted(FOLDS[fold]("\n".join(words)).split("\n"))])
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]
