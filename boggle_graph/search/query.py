"""A search's arguments, checked, with a snapshot of the board."""

import re
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

import networkx as nx

from ..board.graph import Graph, check_graph, checked_nodes, node_letters
from ..errors import BoardError
from ..letters import WILDCARD, is_mark
from ..messages import excerpt, warn
from ..runtime.jit import check_engine
from ..trie import KeyTrie, Node, Tiles, Trie, key_trie
from ..validation import check_count
from .labels import ChoiceNode, Labels, not_tuples
from .modes import grid_rule
from .snapshot import Adjacency, in_graph_order, within_reach

if TYPE_CHECKING:
    from .flat_graph import FlatGraph

Word: TypeAlias = Any
"""A string, or a tuple of labels."""
Words: TypeAlias = Iterable[str] | Iterable[tuple[Hashable, ...]] | re.Pattern[str]

# To follow one state takes about as long as to copy this many nodes with their edges, unread.
_NODES_PER_STATE = 32
_FEW_NODES = 1000  # So few are copied whole in under a millisecond, if no edge has to be read.


class Match(NamedTuple):
    """A word and a path that spells it, as a named tuple.

    Attributes
    ----------
    word : str or tuple
        The word, spelled as in the word list. For a pattern, the text that the path spells.
    path : tuple of nodes
        The nodes in order. On a grid each is ``(row, col)``.
    """

    word: Word
    path: tuple[Any, ...]


new_match = partial(tuple.__new__, Match)  # From a pair. It is twice as fast as calling Match.


@dataclass(eq=False)
class Query:
    """One question about one board. The fields are the arguments of `find_matches`.

    The caller may edit `G`, `words`, `sources` and `targets` while a lazy search is under way, so
    a search reads only the copies made here: `adj`, `cells`, `keys`, `starts`, `ends` and `trie`.
    Unless `whole` is set, they may leave out the nodes that no search from `sources` can enter.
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
    letter_attr: Any = "letter"
    edge_attr: str | None = None
    engine: str = "auto"
    timeout: float | None = None
    progress: bool | None = False
    whole: InitVar[bool] = True

    def __post_init__(self, whole: bool) -> None:
        check_graph(self.G)
        check_count("min_length", self.min_length)
        if self.max_length is not None:
            check_count("max_length", self.max_length, least=self.min_length)
        check_engine(self.engine)
        if self.letter_attr is None and self.edge_attr is None:
            raise BoardError(
                "letter_attr=None needs an edge_attr, or there is nothing to read; to match nodes "
                'by name, first call nx.set_node_attributes(G, {n: n for n in G}, "letter")'
            )
        self.rule = grid_rule(self.G, self.mode)
        self._targets = None
        self.starts: list[Hashable] = []
        if self.sources is not None:
            self.starts = in_graph_order(self.G, set(checked_nodes(self.G, self.sources, "source")))
        if self.targets is not None:
            self._targets = set(checked_nodes(self.G, self.targets, "target"))
        is_small = len(self.G) < _FEW_NODES and self.edge_attr is None
        self._is_whole = whole or is_small or self.sources is None or self.rule is not None
        self._steps: dict[Hashable, Tiles] | None = None
        self._read_words()
        if self.sources is None:
            self.starts = self.cells
        if self._targets is not None and not self._targets:
            self.starts = []

    def _read_words(self) -> None:
        """Set `kind`, `trie` and its `root`, copy the board, and set its tiles' `keys`."""
        words: Any = self.words
        # Look at the first word only in a plain collection; `key_trie` takes or refuses the rest.
        is_plain = not isinstance(words, Trie | KeyTrie | str | bytes | nx.Graph)
        if is_plain and isinstance(words, Iterable) and getattr(words, "ndim", 1) == 1:
            words = list(words)
        if isinstance(words, list) and (self.edge_attr is not None or self._are_labels(words)):
            self._read_tuples(words)
        elif self.edge_attr is not None:
            raise not_tuples(f"words is {excerpt(words)}")
        elif isinstance(words, re.Pattern):
            self._read_pattern(words)
        else:
            self._read_strings(key_trie(words).of_lengths(self.min_length, self.max_length))

    def _read_strings(self, trie: KeyTrie) -> None:
        # A mark on a tile of its own, however far off, changes the keys of marked letters.
        self._is_whole |= bool(trie.codes)
        letters = self._copy_letters(trie.root, lambda tile: tile_keys({tile}, trie)[1][tile])
        self.trie, key_of = tile_keys(set(letters), trie)
        self.kind, self.keys = "strings", list(map(key_of.__getitem__, letters))
        self.root = self.trie.root
        _warn_of_a_lone_tuple(self.words, letters)

    def _read_pattern(self, pattern: re.Pattern[str]) -> None:
        # Only a pattern depends on the private parts of `re`.
        from .patterns import AnyText, Automaton

        any_text = AnyText.as_long_as(pattern, self.max_length)
        if self.mode == "walk" and any_text.is_endless:
            raise ValueError(
                f"walks could match the pattern {excerpt(pattern.pattern)} without end; "
                "give max_length"
            )
        self.kind, self.keys = "pattern", self._copy_letters(cast(Node, any_text), str)
        self.automaton = Automaton(pattern, set(self.keys), self.min_length, self.max_length)
        # The pattern counts as one word, which stays undecided until the search is over.
        self.trie = KeyTrie([pattern.pattern], [pattern.pattern], "none", {})
        self.root = cast(Node, self.automaton.root)

    def _read_tuples(self, words: list[Any]) -> None:
        labels = Labels(self.G, words, self.letter_attr, self.edge_attr)
        self.trie = trie = labels.trie.of_lengths(self.min_length, self.max_length)
        self.kind = "choices" if labels.has_choices else "labels"
        self.root = ChoiceNode(trie.keys, 0, len(trie), 0) if labels.has_choices else trie.root
        self._copy(self.root, labels.tile, cache(labels.steps_from))
        self.keys = labels.all_tiles() if self._is_whole else list(map(labels.tile, self.cells))
        labels.warn_if_lacking(self._is_whole)

    def _copy_letters(self, root: Node, key_of: Callable[[str], str]) -> list[str]:
        """Copy a board whose tiles are text, and give those."""

        def tile(cell: Hashable) -> str:
            return key_of(node_letters(self.G, self.letter_attr, [cell])[0])

        if not self._is_whole:
            tile, key_of = cache(tile), cache(key_of)
        self._copy(root, tile, lambda cell: {near: tile(near) for near in self.G.adj[cell]})
        return node_letters(self.G, self.letter_attr, None if self._is_whole else self.cells)

    def _copy(
        self, root: Node, tile: Callable[[Hashable], str], steps_from: Callable[[Hashable], Tiles]
    ) -> None:
        """Set `adj` and `cells`: to what is within reach, if finding that beats copying all."""
        has_edge_labels, rows = self.edge_attr is not None, None
        most_states = len(self.G) // (1 if has_edge_labels else _NODES_PER_STATE)
        if not self._is_whole and len(self.starts) <= most_states:
            starts = {cell: tile(cell) for cell in self.starts}
            rows = within_reach(root, starts, steps_from, most_states)
        self._is_whole = rows is None
        if has_edge_labels:
            self._steps = rows = {n: steps_from(n) for n in self.G} if rows is None else rows
        self.adj = Adjacency.of_graph(self.G) if rows is None else Adjacency.of_steps(rows)
        self.cells = self.adj.cells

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

    def tiles_after(self, path: Sequence[Hashable]) -> Tiles:
        """The tile that a path reads on each next cell. Edge labels make it depend on the step."""
        return self._steps[path[-1]] if self._steps and path else self.tiles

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

        number = self.adj.number
        starts = None if self.sources is None else map(number.__getitem__, self.starts)
        ends = None if self._targets is None else [number[n] for n in self._targets if n in number]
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
