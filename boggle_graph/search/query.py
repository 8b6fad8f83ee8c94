"""A search's arguments, checked, with a snapshot of the board."""

import re
from array import array
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

import networkx as nx

from ..board.graph import Graph, check_graph, checked_nodes, node_letters
from ..errors import BoardError, check_count, excerpt, warn
from ..letters import WILDCARD, is_mark
from ..trie import KeyTrie, Node, Trie, key_trie
from .jit import check_engine
from .labels import label_trie
from .modes import grid_rule

if TYPE_CHECKING:
    from .flat_graph import FlatGraph

Word: TypeAlias = Any
"""A string, or a tuple of labels."""
Words: TypeAlias = Iterable[str] | Iterable[tuple[Hashable, ...]] | re.Pattern[str]


class Match(NamedTuple):
    """A word, spelled as in the word list, and a path of node keys that spells it."""

    word: Word
    path: tuple[Any, ...]


class Adjacency(dict[Hashable, list[Hashable]]):
    """A copy of `G.adj` in one list, which is quick to make. A row is cut out on first use."""

    def __init__(self, G: Graph) -> None:
        self.cells: list[Hashable] = list(G)
        rows: list[Any] = [near for _, near in G.adjacency()]
        if [cell for cell, _ in G.adjacency()] != self.cells:  # A view may have another order.
            rows = [G.adj[cell] for cell in self.cells]
        self.neighbours = list(chain.from_iterable(rows))
        self.offsets = array("q", accumulate(map(len, rows), initial=0))

    @cached_property
    def number(self) -> dict[Hashable, int]:
        """Each node's place in `cells`."""
        return dict(zip(self.cells, range(len(self.cells)), strict=True))

    def numbered_neighbours(self) -> Iterator[int]:
        return map(self.number.__getitem__, self.neighbours)

    def __missing__(self, cell: Hashable) -> list[Hashable]:
        at = self.number[cell]
        return self.setdefault(cell, self.neighbours[self.offsets[at] : self.offsets[at + 1]])


@dataclass(eq=False)
class Query:
    """One question about one board. The fields are the arguments of `find_matches`.

    The caller may edit `G`, `words`, `sources` and `targets` while a lazy search is under way, so
    a search reads only the copies made here: `adj`, `cells`, `keys`, `starts`, `ends` and `trie`.
    """

    G: Graph
    words: Words
    _: KW_ONLY
    one_per_word: bool = False
    min_length: int = 1
    max_length: int | None = None
    sources: Iterable[Hashable] | None = None
    targets: Iterable[Hashable] | None = None
    mode: str = "simple"
    letter_attr: str = "letter"
    engine: str = "auto"
    timeout: float | None = None
    progress: bool | None = False

    @classmethod
    def from_arguments(cls, arguments: Mapping[str, Any]) -> "Query":
        """The query of a public function, from its `locals()`. Other names are left out."""
        return cls(**{f.name: arguments[f.name] for f in fields(cls) if f.name in arguments})

    def __post_init__(self) -> None:
        check_graph(self.G)
        check_count("min_length", self.min_length)
        if self.max_length is not None:
            check_count("max_length", self.max_length, least=self.min_length)
        check_engine(self.engine)
        self.rule = grid_rule(self.G, self.mode)
        self._read_words()
        self.adj = Adjacency(self.G)
        self.cells = self.starts = self.adj.cells
        if self.sources is not None:
            sources = set(checked_nodes(self.G, self.sources, "source"))
            self.starts = [cell for cell in self.cells if cell in sources]
        self._targets = None
        if self.targets is not None:
            self._targets = set(checked_nodes(self.G, self.targets, "target"))
            self.starts = self.starts if self._targets else []

    def _read_words(self) -> None:
        """Set `kind`, the `trie`, the `root` at which the search begins, and the tiles' `keys`."""
        words: Any = self.words
        lengths = self.min_length, self.max_length
        if isinstance(words, re.Pattern):
            from .patterns import Automaton  # Only a pattern depends on the private parts of `re`.

            self.kind, self.keys = "pattern", node_letters(self.G, self.letter_attr)
            self.automaton = automaton = Automaton(words, set(self.keys), *lengths)
            if self.mode == "walk" and automaton.is_endless:
                raise ValueError(
                    f"walks could match the pattern {excerpt(words.pattern)} without end; "
                    "give max_length"
                )
            # The pattern counts as one word, which stays undecided until the search is over.
            self.trie = KeyTrie([words.pattern], [words.pattern], "none", {})
            self.root = cast(Node, automaton.root)
            return
        # Look at the first word only in a plain collection; `key_trie` takes or refuses the rest.
        is_plain = not isinstance(words, Trie | KeyTrie | str | bytes | nx.Graph)
        if is_plain and isinstance(words, Iterable) and getattr(words, "ndim", 1) == 1:
            words = list(words)
        if isinstance(words, list) and self._are_labels(words):
            trie, self.keys = label_trie(self.G, words, self.letter_attr)
            self.kind, self.trie = "labels", trie.of_lengths(*lengths)
        else:
            letters = node_letters(self.G, self.letter_attr)
            self.trie, key_of = tile_keys(set(letters), key_trie(words).of_lengths(*lengths))
            self.kind, self.keys = "strings", list(map(key_of.__getitem__, letters))
            _warn_of_a_lone_tuple(self.words, letters)
        self.root = self.trie.root

    def _are_labels(self, words: list[Any]) -> bool:
        """Whether the words are tuples. An empty list counts as such if a label is no string."""
        if words:
            return isinstance(words[0], tuple)
        labels = nx.get_node_attributes(self.G, self.letter_attr).values()
        return not all(isinstance(label, str) for label in labels)

    def next_cells(self, path: Sequence[Hashable], _: Node | None = None) -> Iterable[Hashable]:
        """The neighbours of a path's last cell, less those that the mode's rule forbids."""
        cells = self.adj[path[-1]]
        return self.rule.next_cells(path, cells) if self.rule else cells

    @cached_property
    def ends(self) -> Container[Hashable]:
        """The nodes at which a match may end."""
        return self.tiles if self._targets is None else self._targets

    @cached_property
    def tiles(self) -> dict[Hashable, str]:
        """Each node's tile, as a trie key."""
        return dict(zip(self.cells, self.keys, strict=True))

    @cached_property
    def flat(self) -> "FlatGraph":
        """The graph as arrays. Only large jobs ask, so only they import numpy."""
        from .flat_graph import flatten

        starts = None if self.sources is None else map(self.adj.number.__getitem__, self.starts)
        ends = None if self._targets is None else map(self.adj.number.__getitem__, self._targets)
        return flatten(self.keys, self.adj.offsets, self.adj.numbered_neighbours(), starts, ends)


def _warn_of_a_lone_tuple(words: Words, tiles: list[str]) -> None:
    """A tuple of strings is a valid word list, but one that repeats a tile was meant as a word."""
    if isinstance(words, tuple) and len(set(words)) < len(words) and set(words) <= set(tiles):
        warn(
            f"{excerpt(words)} is taken as {len(words)} separate words; to look for these labels "
            "in a row, put the tuple in a list"
        )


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
