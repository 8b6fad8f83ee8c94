"""Running a search to its end."""

from collections import Counter
from collections.abc import Iterator

from ..errors import check_choice
from .depth_first import depth_first
from .query import Match, Query

ENGINES = ("auto", "python", "compiled")


class Search:
    """One search of one board."""

    def __init__(self, query: Query, engine: str, timeout: float | None, progress: bool) -> None:
        check_choice("engine", engine, ENGINES)
        self.query = query

    def matches(self, one_per_word: bool) -> Iterator[Match]:
        query, trie = self.query, self.query.trie
        wanted = bytearray(b"\1") * len(trie)
        for path, node in depth_first(
            query.adj,
            query.tiles,
            query.starts,
            trie._root,
            lambda node: wanted.find(1, node.first, node.stop) >= 0,
        ):
            if node.ends_word and wanted[node.first]:
                wanted[node.first] = not one_per_word
                yield Match(trie._words[node.first], tuple(path))

    def counts(self) -> Counter[str]:
        return Counter(match.word for match in self.matches(False))
