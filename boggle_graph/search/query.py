"""The checked arguments of a search, with the words as an automaton and a copy of the board."""

import re
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, InitVar, dataclass
from functools import cached_property
from itertools import count
from types import EllipsisType
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from ..board.graph import Graph, adjacency, check_graph, checked_nodes, node_letters
from ..errors import BoardError, WordListError
from ..letters import WILDCARD, is_mark
from ..messages import excerpt
from ..runtime.jit import check_engine
from ..trie import KeyTrie, Node, Trie, key_trie
from ..validation import check_count
from .modes import REVISITING_MODES, refuse_parallel_edges, step_rule
from .patterns.automaton import Automaton
from .patterns.items import OneOf, Repeat, Where
from .patterns.labels import Labels, no_letter_attr, not_tuples
from .patterns.missing_labels import check_labels
from .snapshot import AdjacencyDict, ReadTiles, Snapshot, in_graph_order, within_reach

Word: TypeAlias = Any
"""A string, or a tuple of labels."""
Words: TypeAlias = Iterable[str] | Iterable[tuple[Hashable, ...]] | re.Pattern[str]

NO_LIMIT = 2**30
"""A number that is larger than the length of any path."""
# A query tries to copy only the nodes that its sources can reach. Finding them costs more per node
# than copying does, so that search has a budget: `_FEW_NODES` steps, plus `_STATES_PER_NODE` for
# each node of the graph. If the budget runs out, or the graph is small, the whole graph is copied.
_FEW_NODES, _STATES_PER_NODE = 200, 1 / 8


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


class _TooFar(Exception):
    """The sources reach so much of the graph that it is quicker to copy all of it."""


@dataclass(eq=False)
class Query:
    """One question about one board. The fields are the arguments of `find_matches`.

    The caller may edit `G`, `words`, `sources` and `targets` while a lazy search is running, so a
    search reads only the attributes below. Unless `whole` is set, these attributes may leave out
    the nodes that no search from `sources` can enter.

    Attributes
    ----------
    kind : {"strings", "tuples", "regex"}
    spellings : list
        The words, by number. A regular expression counts as one word.
    root : Node
        The state before a path's first tile. It belongs to `automaton` if there is one, and
        otherwise to `trie`. A search follows both in the same way.
    adj : Snapshot
    cells, keys, starts : list
        The nodes, their tiles, and the nodes at which a path may start.
    most_nodes : int
        The most nodes that a path may have. It is used where the states do not enforce a limit.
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
    shortest: bool = False
    letter_attr: Any = "letter"
    edge_attr: str | None = None
    engine: str = "auto"
    timeout: float | None = None
    progress: bool | None = False
    workers: int | None = None
    is_one_of_many: bool = False
    """Whether so many queries like this one will run that compiling pays from the start."""
    whole: InitVar[bool] = True

    def __post_init__(self, whole: bool) -> None:
        check_graph(self.G)
        check_count("min_length", self.min_length)
        if self.max_length is not None:
            check_count("max_length", self.max_length, least=self.min_length)
        check_engine(self.engine)
        if self.shortest not in (True, False):
            raise ValueError(
                f"shortest must be True or False, not {excerpt(self.shortest)}; it counts nodes"
            )
        if self.workers is not None:
            check_count("workers", self.workers, least=1)
        self.rule = step_rule(self.G, self.mode)
        self.may_revisit = self.mode in REVISITING_MODES
        self.starts: list[Hashable] = []
        if self.sources is not None:
            self.starts = in_graph_order(self.G, set(checked_nodes(self.G, self.sources, "source")))
        self.target_set = None
        if self.targets is not None:
            self.target_set = set(checked_nodes(self.G, self.targets, "target"))
        self._is_whole = whole or self.sources is None or len(self.G) < _FEW_NODES
        self.root: Node
        self.automaton: Automaton | None = None
        self.trie, self.most_nodes = KeyTrie([], [], "none", {}), NO_LIMIT
        self._read_words()
        if self.sources is None:
            self.starts = self.cells
        if self.target_set is not None and self.target_set.isdisjoint(self.tiles):
            self.starts = []

    def _read_words(self) -> None:
        words: Any = self.words
        _refuse_named_patterns(words)
        # Turn an ordinary collection into a list, so that its first item can be checked. Leave
        # other inputs, such as a trie, a string or a 2-D array, as they are. They are accepted or
        # refused later.
        is_plain = not isinstance(words, Trie | KeyTrie | str | bytes | nx.Graph)
        if is_plain and isinstance(words, Iterable) and getattr(words, "ndim", 1) == 1:
            words = list(words)
        items = words if isinstance(words, list) else [words]
        if isinstance(items[0] if items else None, OneOf | Where | Repeat):
            raise WordListError(
                f"{excerpt(items[0])} is an item of a tuple, not a word",
                hint="put it in a tuple, and the tuple in a list, as in [(Repeat(...),)]",
            )
        if isinstance(words, list) and (self.edge_attr is not None or self._are_tuples(words)):
            self._read_tuples(words)
        elif self.edge_attr is not None:
            raise not_tuples(f"words is {excerpt(words)}")
        elif self.letter_attr is None:
            raise no_letter_attr()
        elif isinstance(words, re.Pattern):
            self._read_regex(words)
        else:
            self._read_strings(words)

    def _are_tuples(self, words: list[Any]) -> bool:
        """Whether the words are tuples.

        An empty list counts as a list of tuples if any label in the graph is not a string.
        """
        if words:
            return isinstance(words[0], tuple)
        labels = nx.get_node_attributes(self.G, self.letter_attr).values()
        return not all(isinstance(label, str) for label in labels)

    def _read_strings(self, words: Any) -> None:
        self.kind, self.trie = (
            "strings",
            key_trie(words).of_lengths(self.min_length, self.max_length),
        )
        # If any tile starts with a combining mark, the keys of all the letters with marks change.
        # So if the words have such letters, read the whole graph, even the nodes that are out of
        # reach.
        self._is_whole |= bool(self.trie.codes)
        typed: set[str] = set()

        def read_tiles(rows: AdjacencyDict) -> tuple[list[str], None]:
            letters = self._letters(rows)
            typed.update(distinct := set(letters))
            self.trie, key_of = tile_keys(distinct, self.trie)
            return list(map(key_of.__getitem__, letters)), None

        self._copy(self.trie.root, read_tiles)
        self.root, self.spellings = self.trie.root, self.trie.spellings
        # If every tile has one letter, all the paths of a word have the same length. Then
        # `shortest` changes nothing, so turn it off.
        self.shortest = self.shortest and any(len(key) > 1 for key in set(self.keys))
        _refuse_a_lone_tuple(self.words, typed)

    def _read_regex(self, pattern: re.Pattern[str]) -> None:
        from .patterns.regex import Regex

        self.kind, self.spellings = "regex", [pattern.pattern]
        self.automaton = regex = Regex(pattern, self.min_length, self.max_length)
        self._copy(regex.root, lambda rows: (self._letters(rows), None))
        regex.check_tiles(set(self.keys))

    def _read_tuples(self, words: list[Any]) -> None:
        lengths = self.min_length, self.max_length
        labels = Labels(self.G, words, self.letter_attr, self.edge_attr, *lengths)
        self.kind, self.automaton, self.trie = "tuples", labels.automaton, labels.trie
        self.spellings = labels.words if labels.automaton else labels.trie.spellings
        if labels.automaton and self.max_length is not None:
            self.most_nodes = min(int(self.max_length), NO_LIMIT)
        self.shortest = self.shortest and bool(labels.automaton)
        self._copy(labels.root, labels.tiles)
        check_labels(labels, self._is_whole)
        if not self.most_nodes:
            self.sources = self.starts = []

    def _letters(self, rows: AdjacencyDict) -> list[str]:
        return node_letters(self.G, self.letter_attr, None if self._is_whole else list(rows))

    def _copy(self, root: Any, read_tiles: ReadTiles) -> None:
        """Take the snapshot of the graph, for the words that start at `root`."""
        self.root = root
        is_endless = self.automaton and self.automaton.is_endless and self.max_length is None
        if is_endless and self.mode == "walk" and not self.shortest:
            raise ValueError(
                "the pattern repeats without end, and so could the walks that match it; give "
                "max_length, or shortest=True"
            )
        rows = None if self._is_whole else self._within_reach(read_tiles)
        if rows is None:
            self._is_whole, rows = True, adjacency(self.G)
        if self.mode == "trail":
            refuse_parallel_edges(self.G, rows)
        self.adj = Snapshot(rows, read_tiles)
        self.cells, self.keys = self.adj.cells, self.adj.cell_tiles

    def _within_reach(self, read_tiles: ReadTiles) -> AdjacencyDict | None:
        spent, budget = count(len(self.starts)), _STATES_PER_NODE * len(self.G) + _FEW_NODES

        def spend(*_: object) -> bool:
            if next(spent) > budget:
                raise _TooFar
            return True

        if self.automaton:
            self.automaton.check_time = spend
        with suppress(_TooFar):
            spend()
            return within_reach(self.G, self.starts, self.root, read_tiles, self.most_nodes, spend)
        return None

    def next_cells(self, path: Sequence[Hashable]) -> Iterable[Hashable]:
        """The neighbours of a path's last cell that the length limit and the mode allow next."""
        cells = self.adj[path[-1]] if len(path) < self.most_nodes else ()
        return self.rule.next_cells(path, cells) if self.rule else cells

    @cached_property
    def tiles(self) -> Mapping[Hashable, str]:
        """Each node's tile, as the automaton reads it."""
        return self.adj.tiles

    @cached_property
    def ends(self) -> Container[Hashable]:
        """The nodes at which a match may end."""
        return self.tiles if self.target_set is None else self.target_set


def _refuse_named_patterns(words: Words) -> None:
    """Refuse a dict whose values look like patterns, since its keys may be only their names."""
    value = next(iter(words.values()), ()) if isinstance(words, Mapping) else ()
    items = value if isinstance(value, tuple) else [None]
    kinds = str | EllipsisType | OneOf | Where | Repeat
    is_pattern = items and all(isinstance(item, kinds) for item in items)
    if is_pattern or isinstance(value, re.Pattern):
        raise WordListError(
            f"words is a dict, and its values, such as {excerpt(value)}, could be what to look for",
            hint="give either its keys or its values",
        )


def _refuse_a_lone_tuple(words: Words, tiles: set[str]) -> None:
    """Refuse a tuple of strings that was probably meant as one word.

    A tuple of strings is a valid word list. But if all its items are tiles and one of them is
    repeated, the user probably meant a single sequence of labels.
    """
    if isinstance(words, tuple) and len(set(words)) < len(words) and set(words) <= tiles:
        raise WordListError(
            f"{excerpt(words)} could be {len(words)} separate words, or labels in a row",
            hint="for labels in a row, put the tuple in a list; for words, make it a list",
        )


def tile_keys(tiles: set[str], trie: KeyTrie) -> tuple[KeyTrie, dict[str, str]]:
    """The trie to search with these tiles, and each tile's key in it."""
    if any(is_mark(tile[0]) for tile in tiles):
        trie = trie.with_loose_marks()
    # Fold only the text between the wildcards, because a user's fold might remove a wildcard.
    keys = {
        tile: WILDCARD.join(part and trie.key_of(part) for part in tile.split(WILDCARD))
        for tile in tiles
    }
    for tile, key in keys.items():
        if not key:
            raise BoardError(f"the fold leaves nothing of the tile {excerpt(tile)}")
    return trie, keys
