"""Which of a board's words are shown. A hidden word still scores if a player enters it."""

from functools import cache, lru_cache
from typing import Any

from ..letters import fold_function
from ..reading.words import load_words
from ..teaching.player import build_player
from ..teaching.trace import TraceQuery
from ..trie import Trie, key_trie
from ..wordlists import hidden_words
from .games import Game
from .solved_board import SolvedBoard

_MAX_STEPS = 50_000
_BOARDS_IN_MEMORY = 8
# Text that starts with a hidden word is not shown either, if that hidden word has at least this
# many letters. So HOME is shown, although HO is hidden.
_MIN_PREFIX = 3

_NOTE = "This search looks for {}, and for those that you found. It skips steps that spell others."

_plain = fold_function("accents")


class Censor:
    """Chooses which words to show, for all the games that use one word list.

    Only the common words have been checked for offensive words. The others are not listed by
    default, because no list of banned words covers a large dictionary.
    """

    def __init__(self, words: Trie, show_offensive: bool) -> None:
        self._words, self._shows_all = words, show_offensive
        self._page = lru_cache(_BOARDS_IN_MEMORY)(self._build_page)
        # The solution is cached, because a whole class asks for the same board's answers at once.
        self._solution = lru_cache(_BOARDS_IN_MEMORY)(SolvedBoard.solution)
        self._safe_words = cache(self._find_safe_words)

    def answers(self, game: Game) -> list[dict[str, Any]]:
        """A game's answers. A hidden word is included only if the player found it."""
        return [
            answer
            for answer in self._solution(game.board)
            if self._shows_all or answer["word"] in game.found or not _is_hidden(answer["word"])
        ]

    def offers_rare(self, game: Game) -> bool:
        """Whether the player may ask for the rarer words, which may include offensive ones."""
        return self._shows_all or not game.contest.class_code

    def player_page(self, game: Game, back_url: str, *, rare: bool) -> str:
        """The page that shows a search, step by step, for the words listed in the results."""
        rare = rare and self.offers_rare(game)
        listed = frozenset(
            answer["word"]
            for answer in self.answers(game)
            if rare or answer["common"] or answer["word"] in game.found
        )
        return self._page(game.board, listed, rare, back_url)

    def _build_page(
        self, board: SolvedBoard, listed: frozenset[str], rare: bool, back_url: str
    ) -> str:
        words, notes = self._words, []
        if not self._shows_all:
            words = Trie([*self._safe_words(rare), *listed], fold=key_trie(words).fold)
            notes = [_NOTE.format("common and rarer words" if rare else "common words")]
        query = TraceQuery(board.G, words, min_length=board.min_length)
        # A pruned step shows its letters, and they may spell a word that was left out.
        steps = (
            step
            for step in query.trace("dfs", _MAX_STEPS)
            if self._shows_all
            or step.kind != "prune"
            or self._is_safe(query.trie.text_of(step.prefix))
        )
        link = "Back to the game", back_url
        return build_player(query, {"dfs": steps}, link=link, notes=notes).html

    def _find_safe_words(self, rare: bool) -> list[str]:
        """The words that are safe to include in the search on every board.

        The step-by-step page shows the prefixes of the words in its trie. So a word such as TITLE,
        which starts with a hidden word, is left out here. It is added only for a board whose
        results list it.
        """
        common = load_words("common")
        return [w for w in self._words if (rare or w in common) and not _starts_hidden(w)]

    def _is_safe(self, text: str) -> bool:
        """Whether a pruned step may show these letters.

        They must not start with a hidden word, or spell a word that was left out of the search.
        """
        return not _starts_hidden(text) and (len(text) < _MIN_PREFIX or text not in self._words)


def _is_hidden(word: str) -> bool:
    return _plain(word) in hidden_words()


def _starts_hidden(text: str) -> bool:
    text, hidden = _plain(text), hidden_words()
    return text in hidden or any(text[:stop] in hidden for stop in range(_MIN_PREFIX, len(text)))
