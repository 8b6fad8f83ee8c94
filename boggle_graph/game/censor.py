"""Keeping offensive words off the screen. They stay in the word list, and score if entered."""

from collections.abc import Set
from functools import cached_property
from itertools import groupby

from ..board.geometry import geometry_of
from ..letters import fold_function
from ..search.query import Query
from ..teaching.player import build_player
from ..teaching.trace import run_strategy
from ..trie import Trie, key_trie
from .puzzle import Puzzle

_MAX_STEPS = 50_000
# A hidden word shorter than this, such as HO, is not hidden as the start of a longer one.
_MIN_PREFIX = 3

_plain = fold_function("accents")


class Censor:
    """Shows a word list's puzzles without the `hidden` words, which are in lower case."""

    def __init__(self, words: Trie, hidden: Set[str]) -> None:
        self._words, self._hidden = words, hidden
        # The hidden words by their first letters, so that a text is compared with only a few.
        groups = groupby(sorted(hidden), key=lambda word: word[:_MIN_PREFIX])
        self._by_start = {start: tuple(group) for start, group in groups}

    def hides(self, word: str) -> bool:
        return _plain(word) in self._hidden

    def player_page(self, puzzle: Puzzle) -> str:
        """The step-by-step player, in which no step spells a hidden word."""
        query = Query(puzzle.G, self._player_words, min_length=puzzle.min_length)
        # A pruned step shows its letters although no word starts with them.
        steps = (
            step
            for step in run_strategy(query, "dfs", _MAX_STEPS)
            if step.kind != "prune" or not self._starts_hidden(query.trie.text_of(step.prefix))
        )
        return build_player(query, geometry_of(puzzle.G, None, "letter"), {"dfs": steps}).html

    @cached_property
    def _player_words(self) -> Trie:
        """The player shows every prefix, so a word that starts with a hidden one must go too."""
        kept = [word for word in self._words if not self._starts_hidden(word)]
        return Trie(kept, fold=key_trie(self._words).fold)

    def _starts_hidden(self, text: str) -> bool:
        text = _plain(text)
        return text in self._hidden or text.startswith(self._by_start.get(text[:_MIN_PREFIX], ()))
