"""Tuples of labels as words. They become strings, and the search is the usual one.

A tuple has one *letter* for each node of its path: the pair of the label of the edge that leads
to the node, and the node's own label. Where the tuple gives no label, the pair holds `...`:

    ("C", "O")                        (..., "C")  (..., "O")
    ("C", "=", "O") with edge_attr    (..., "C")  ("=", "O")
    ("=",) with no letter_attr        (..., ...)  ("=", ...)

Each letter is written as one character. A step's tile lists all the letters that it fits.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise, product, repeat
from typing import Any

from ..board.graph import Graph
from ..errors import BoardError, WordListError
from ..messages import excerpt, warn
from ..trie import KeyTrie, Node, Tiles

Letter = tuple[Hashable, Hashable]
Label = tuple[str, Hashable]
"""A label, with what it is on: "edge" or "node"."""

MAX_LABELS = 1_000_000
_NO_LETTER = "-"
_FIRST_CODE = 0x100  # Beyond the wildcard, and the tile that fits no letter.
_NODES_PER_VIEW = 32  # To list the rows of this many nodes costs about as much as one row's view.


class ChoiceNode(Node):
    """A trie's node for tiles that fit any one of their letters, in place of all in a row."""

    __slots__ = ("_after",)

    def __init__(self, keys: Sequence[str], first: int, stop: int, depth: int) -> None:
        super().__init__(keys, first, stop, depth)
        self._after: dict[str, list[Node]] = {}

    def follow(self, tile: str, may_pass: Callable[[Node], bool] | None = None) -> Sequence[Node]:
        if tile not in self._after:
            # Parallel edges may fit the same letter, and still make one step.
            self._after[tile] = [self.children[c] for c in sorted(set(tile)) if c in self.children]
        return self._after[tile]


class Labels:
    """The trie of some tuples, and a graph's labels as its tiles."""

    def __init__(
        self, G: Graph, words: list[Any], letter_attr: str | None, edge_attr: str | None
    ) -> None:
        self._G, self._letter_attr, self._edge_attr = G, letter_attr, edge_attr
        for at, word in enumerate(words):
            check_word(word, f"words[{at}]", letter_attr, edge_attr)
        words = list(filter(None, words))
        letters = dict.fromkeys(chain.from_iterable(map(self._letters, words)))
        if len(letters) > MAX_LABELS:
            raise WordListError(f"the words may hold at most {MAX_LABELS:,} different labels")
        self._codes = {letter: chr(code) for code, letter in enumerate(letters, _FIRST_CODE)}
        self.has_choices = edge_attr is not None or (..., ...) in letters
        """Whether a tile can fit several letters, so that the search needs a `ChoiceNode`."""
        spelling = {self._key_of(word): word for word in reversed(words)}
        keys = sorted(spelling)
        self.trie = KeyTrie(keys, [spelling[key] for key in keys], self._key_of, {})
        self._node_labels: dict[Hashable, Hashable] = {}
        self._tiles: dict[Letter, str] = {}

    def tile(self, node: Hashable) -> str:
        """The tile of a node, whatever edge leads to it."""
        return self._fitting(..., node) or _NO_LETTER

    def all_tiles(self) -> list[str]:
        """The `tile` of each node in order, which is quicker than one by one."""
        tiles: list[str] = []
        attr: Any = self._letter_attr
        for node, data in self._G.nodes(data=True):
            try:
                tiles.append(self._tiles[..., data[attr]] or _NO_LETTER)
            except (KeyError, TypeError):
                tiles.append(self.tile(node))
        return tiles

    def steps_from(self, node: Hashable) -> Tiles:
        """The steps from a node that fit some letter."""
        G, attr, tiles, node_labels = self._G, self._edge_attr, self._tiles, self._node_labels
        row = (G.adj if _NODES_PER_VIEW * len(node_labels) < len(G) else self._all_rows)[node]
        if attr is None:
            return {end: tile for end in row if (tile := self._fitting(..., end))}
        steps: dict[Hashable, str] = {}
        is_multigraph = G.is_multigraph()
        for end, edges in row.items():
            tile = ""
            for data in edges.values() if is_multigraph else (edges,):
                try:
                    letters = tiles[data[attr], node_labels[end]]
                except (KeyError, TypeError):  # The first of its kind, or a bad label.
                    letters = self._fitting(_label(data, attr, "edge", (node, end)), end)
                if letters not in tile:
                    tile += letters
            if tile:
                steps[end] = tile
        return steps

    @cached_property
    def _all_rows(self) -> Any:
        """`G.adj` without its views, which are slow to read."""
        return dict(self._G.adjacency())

    def _letters(self, word: Any) -> Iterator[Letter]:
        return _letters(word, self._letter_attr, self._edge_attr)

    def _key_of(self, word: Any) -> str:
        return "".join(map(self._codes.__getitem__, self._letters(word)))

    def _fitting(self, edge_label: Hashable, node: Hashable) -> str:
        """The letters that a step fits."""
        if node not in self._node_labels:
            self._node_labels[node] = _node_label(self._G, node, self._letter_attr, self._edge_attr)
        labels = edge_label, self._node_labels[node]
        if labels not in self._tiles:
            letters = dict.fromkeys(product((labels[0], ...), (labels[1], ...)))
            self._tiles[labels] = "".join(self._codes.get(letter, "") for letter in letters)
        return self._tiles[labels]

    def warn_if_lacking(self, is_all_read: bool) -> None:
        """Warn if no tuple can match: a label is mistyped, or the tuples are rows of a table."""
        G, words = self._G, self.trie.spellings
        lacking = set(_named(self._codes)).difference(_named(self._tiles))
        # In a column of a whole dictionary, a few rows such as ("a",) do match a board's tile.
        is_column = "moves" in G.graph and all(len(key) == 1 for key in self.trie.keys)
        needed = (len(words) + 1) // 2 if is_column else 1

        def can_match(word: Any) -> bool:
            return lacking.isdisjoint(_named(self._letters(word)))

        # Look through the rest of the graph in growing batches, but only as far as is needed.
        rest = chain([n for label in lacking for n in _last_seen_at(label) if n in G], G)
        size = 1
        while (possible := len(list(islice(filter(can_match, words), needed)))) < needed:
            batch, size = [] if is_all_read else list(islice(rest, size)), 2 * size
            if not batch:
                break
            for node in batch:
                for label in self._labels_at(node, lacking):
                    lacking.remove(label)
                    _last_seen_at(label)[:] = [node]
        if len(G) and words and possible < needed:
            word = next(word for word in words if not can_match(word))
            place, culprit = next(filter(lacking.__contains__, _named(self._letters(word))))
            advice = "; to spell words across tiles, give strings, as in [row[0] for row in rows]"
            if len(word) % 2 and culprit in set(word[1::2]):
                advice = "; if it is an edge's, name the edges' attribute with edge_attr"
            elif self.has_choices:
                advice = ""
            warn(
                f"{'most of the tuples cannot' if possible else 'no tuple can'} match: each holds "
                f"a label that the graph lacks. In {excerpt(word)}, no {place} has the label "
                f"{excerpt(culprit)}{advice if self._edge_attr is None else ''}"
            )

    def _labels_at(self, node: Hashable, wanted: set[Label]) -> set[Label]:
        """Those of the wanted labels that a node or its edges have. Bad labels are passed over."""
        G: Any = self._G
        labels, found = [("node", G.nodes[node].get(self._letter_attr, ...))], set[Label]()
        if self._edge_attr is not None:
            labels += [("edge", edge[2]) for edge in G.edges([node], self._edge_attr, default=...)]
        with suppress(TypeError):
            found.update(filter(wanted.__contains__, labels))
        return found


@lru_cache(maxsize=256)
def _last_seen_at(label: Label) -> list[Hashable]:
    """The node to try first, so that a loop over sources does not scan the graph each time."""
    return []


def _named(letters: Iterable[Letter]) -> Iterator[Label]:
    """The labels in these letters."""
    pairs = chain.from_iterable(zip(("edge", "node"), letter, strict=True) for letter in letters)
    return ((place, label) for place, label in pairs if label is not ...)


def spells(
    G: Graph, word: Any, path: Sequence[Hashable], letter_attr: str | None, edge_attr: str | None
) -> bool:
    """Whether a tuple fits the labels along a path of the graph."""
    letters = list(_letters(word, letter_attr, edge_attr))
    nodes = [_node_label(G, node, letter_attr, edge_attr) for node in path]
    edges = [(), *(edge_labels(G, *step, edge_attr) for step in pairwise(path))]
    if not (word and _is_hashable(word)) or len(letters) != len(path):
        return False
    return all(
        edge in {..., *on_edges} and node in {..., on_node}
        for (edge, node), on_edges, on_node in zip(letters, edges, nodes, strict=True)
    )


def edge_labels(
    G: Graph, start: Hashable, end: Hashable, edge_attr: str | None
) -> tuple[Hashable, ...]:
    """The different labels of the edges from `start` to `end`."""
    if edge_attr is None:
        return ()
    data: Any = G.adj[start][end]
    edges = data.values() if G.is_multigraph() else [data]
    return tuple(dict.fromkeys(_label(edge, edge_attr, "edge", (start, end)) for edge in edges))


def _letters(word: Any, letter_attr: str | None, edge_attr: str | None) -> Iterator[Letter]:
    if edge_attr is None:
        return zip(repeat(...), word)
    if letter_attr is None:
        return zip((..., *word), repeat(...))
    return zip((..., *word[1::2]), word[::2], strict=False)


def check_word(word: Any, name: str, letter_attr: str | None, edge_attr: str | None) -> None:
    """Refuse what cannot be a tuple of labels under these options."""
    if edge_attr is not None and not isinstance(word, tuple):
        raise not_tuples(f"{name} is {excerpt(word)}")
    if not (isinstance(word, tuple) and _is_hashable(word)):
        raise WordListError(
            f"{name} is {excerpt(word)}; words must be all strings, or all tuples of "
            "hashable labels"
        )
    if edge_attr is not None and letter_attr is not None and len(word) % 2 == 0:
        raise WordListError(
            f"{name} is {excerpt(word)}, of even length, but with edge_attr a tuple goes node, "
            "edge, node, and ends with a node. Write ... for any label, or give letter_attr=None "
            "for tuples of edge labels only"
        )


def not_tuples(fault: str) -> WordListError:
    """The error for any other kind of word, when edges have labels."""
    return WordListError(
        f"{fault}, but with edge_attr each word is a tuple of labels, and even one goes in a "
        'list: [("drug", "binds", "gene")]'
    )


def _node_label(G: Graph, node: Hashable, letter_attr: str | None, edge_attr: str | None) -> Any:
    if letter_attr is None and edge_attr is not None:
        return ...
    return _label(G.nodes[node], letter_attr, "node", node)


def _label(data: Any, attr: str | None, place: str, key: Hashable) -> Any:
    """The label in the attributes of a node or an edge, which may be any hashable."""
    if attr not in data:
        option = "edge_attr" if place == "edge" else "letter_attr"
        raise BoardError(
            f"{place} {excerpt(key)} has no {attr!r} attribute; give every {place} a label, "
            f"or name the attribute with {option}"
        )
    if not _is_hashable(label := data[attr]):
        raise BoardError(f"{place} {excerpt(key)} has the label {excerpt(label)}, not a hashable")
    return label


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
