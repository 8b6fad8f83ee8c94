"""Checking a search's arguments, and putting board and words in the same terms."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import networkx as nx

from ..board.graph import Graph, node_letters
from ..errors import BoardError, check_count, excerpt
from ..letters import WILDCARD, is_mark
from ..trie import KeyTrie, key_trie

if TYPE_CHECKING:
    from .flat_graph import FlatGraph


class Match(NamedTuple):
    """A word, spelled as in the word list, and a path of node keys that spells it."""

    word: str
    path: tuple[Any, ...]


@dataclass(frozen=True)
class Query:
    """What is to be searched: a graph, its tiles as trie keys, and the words of allowed length."""

    G: Graph
    keys: list[str]
    """Each node's tile as a trie key, in node order."""
    sources: set[Hashable] | None
    trie: KeyTrie

    @cached_property
    def cells(self) -> list[Hashable]:
        """The nodes, in order. The array-based modules number them so."""
        return list(self.G)

    @cached_property
    def tiles(self) -> dict[Hashable, str]:
        return dict(zip(self.cells, self.keys, strict=True))

    @cached_property
    def adj(self) -> Mapping[Hashable, Iterable[Hashable]]:
        """`G.adj` without the view objects, which would double the cost of a step."""
        return dict(self.G.adjacency())

    @cached_property
    def starts(self) -> list[Hashable]:
        if self.sources is None:
            return self.cells
        return [cell for cell in self.cells if cell in self.sources]

    @cached_property
    def flat(self) -> "FlatGraph":
        """The graph as arrays. Only large jobs ask, so only they import numpy."""
        from .flat_graph import flatten

        neighbours: list[Collection[Hashable]] = [near for _, near in self.G.adjacency()]
        if [cell for cell, _ in self.G.adjacency()] != self.cells:
            neighbours = [self.G.adj[cell] for cell in self.cells]
        sources = None if self.sources is None else self.starts
        return flatten(self.cells, self.keys, neighbours, sources)


def prepare(
    G: Graph,
    words: Iterable[str],
    *,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    letter_attr: str = "letter",
) -> Query:
    """Check the arguments that every kind of search shares."""
    letters = node_letters(G, letter_attr)
    check_count("min_length", min_length)
    if max_length is not None:
        check_count("max_length", max_length, least=min_length)
    trie, key_of = tile_keys(set(letters), key_trie(words).of_lengths(min_length, max_length))
    return Query(G, list(map(key_of.__getitem__, letters)), _checked_sources(G, sources), trie)


def tile_keys(tiles: set[str], trie: KeyTrie) -> tuple[KeyTrie, dict[str, str]]:
    """The trie to search with these tiles, and each tile's key in it."""
    if any(is_mark(tile[0]) for tile in tiles):
        trie = trie.with_loose_marks()
    # A user's fold must not get the chance to drop a wildcard.
    keys = {
        tile: WILDCARD.join(part and trie.key_of(part) for part in tile.split(WILDCARD))
        for tile in tiles
    }
    for tile, key in keys.items():
        if not key:
            raise BoardError(f"the fold leaves nothing of the tile {excerpt(tile)}")
    return trie, keys


def _checked_sources(G: Graph, sources: Iterable[Hashable] | None) -> set[Hashable] | None:
    if sources is None:
        return None
    nodes = list(sources) if isinstance(sources, Iterable) else [sources]
    missing = [node for node in nodes if node not in G]
    if missing and sources in G:
        return {sources}  # One node, such as (0, 0), as networkx's `nbunch` allows.
    if missing:
        raise nx.NodeNotFound(f"the source {excerpt(missing[0])} is not a node of the board")
    return set(nodes)
