"""The words as a plain set, for the strategies that know nothing of prefixes."""

from functools import lru_cache

from ...letters import WILDCARD
from ...trie import KeyTrie


class WordSet:
    """Says whether a whole string is a word, and never whether it could become one."""

    def __init__(self, trie: KeyTrie) -> None:
        self._root = trie.root
        self._keys = frozenset(trie.keys)
        self._fitting = lru_cache(maxsize=4096)(self._fill_wildcards)
        self.longest = max(map(len, self._keys), default=0)

    def spelled_by(self, text: str) -> list[str]:
        """The words that `text` spells: one or none, or several if it has wildcards."""
        if WILDCARD in text:
            return self._fitting(text)
        return [text] if text in self._keys else []

    def _fill_wildcards(self, text: str) -> list[str]:
        # The same answer as looking up every way to fill them, without the 26 ** n lookups.
        return [node.key for node in self._root.follow(text) if node.ends_word]
