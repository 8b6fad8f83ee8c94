"""Searching for tuples of labels: building their automaton, and making tiles from labels.

A node or an edge *fits* a set of items: `...`, its own label, each `OneOf` with that label, and
each `Where` whose test it passes. A step's tile is made from the items that its edge fits and
those that its node fits.

Tuples with a `Repeat` need an `Automaton`, which reads those two sets in turn. Other tuples go in a
trie, with one *letter* for each node of the path. A letter is a pair: the item for an edge, and the
item for the node after that edge. It has `...` where the tuple gives no item:

    ("C", "O")                        (..., "C")  (..., "O")
    ("C", "=", "O") with edge_attr    (..., "C")  ("=", "O")
    ("=",) with letter_attr=None      (..., ...)  ("=", ...)

Each letter is written as one character, and a tile is the string of all the letters that it fits.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, compress, islice, pairwise, product, repeat
from typing import Any

from ...board.graph import Graph, adjacency_row
from ...errors import BoardError, WordListError
from ...messages import excerpt
from ...trie import KeyTrie, Node
from ..snapshot import AdjacencyDict, Snapshot, StepLabels
from .automaton import REPEAT, SYMBOL, Automaton, Rest
from .items import OneOf, Repeat, Where

Items = frozenset[Hashable]

MAX_LABELS = 1_000_000
_FIRST_CODE = 0x100  # Start above the wildcard's character, so that no letter is equal to it.
_ANYTHING: Items = frozenset([...])


class ChoiceNode(Node):
    """A trie node for which a tile's letters are alternatives, and not a sequence."""

    __slots__ = ()

    def follow(self, tile: str, may_pass: Callable[[Node], bool] | None = None) -> Sequence[Node]:
        children = self.children
        return [children[letter] for letter in tile if letter in children]


class Place:
    """All the items of the tuples that apply to nodes, or all those that apply to edges."""

    def __init__(self, name: str, attr: str | None, items: Iterable[Hashable]) -> None:
        self.name, self.attr = name, attr
        self.tests: list[Where] = []
        self.items_with: dict[Hashable, list[Hashable]] = defaultdict(list)
        """For each label that the tuples mention, the items that mention it."""
        for item in dict.fromkeys(items):
            if isinstance(item, Where):
                self.tests.append(item)
            elif item is not ...:
                for label in item.labels if isinstance(item, OneOf) else [item]:
                    self.items_with[label].append(item)
        self.seen: set[Hashable] = set()
        """The labels that the graph is known to have."""
        self._fitting_label = {
            label: _ANYTHING.union(items) for label, items in self.items_with.items()
        }
        self._with_tests = cache(lambda items, *passed: items.union(compress(self.tests, passed)))

    def fitting(self, attributes: Sequence[Any], owners: Iterable[Any]) -> list[Items]:
        """The items that each attribute dict fits.

        `owners` has the node or the edge of each dict, and is used only in an error message.
        """
        fits = [_ANYTHING] * len(attributes)
        if self.items_with:
            try:
                labels = list(map(operator.itemgetter(self.attr), attributes))
                self.seen.update(labels)
                fits = list(map(self._fitting_label.get, labels, fits))
            except (KeyError, TypeError):
                for data, owner in zip(attributes, owners, strict=True):
                    read_label(data, self.attr, self.name, owner)
                raise
        if not self.tests:
            return fits
        try:
            passed = (map(bool, map(where.test, attributes)) for where in self.tests)
            return list(map(self._with_tests, fits, *passed))
        except KeyError as error:
            error.add_note(
                f"This Where tests every {self.name}. Use data.get if some of them lack the key. "
                "A tuple has places for edges only if edge_attr is given."
            )
            raise


class Labels:
    """The tuples that match `shortest` to `longest` nodes, and the graph's tiles for them."""

    def __init__(
        self,
        G: Graph,
        words: list[Any],
        letter_attr: str | None,
        edge_attr: str | None,
        shortest: int = 1,
        longest: int | None = None,
    ) -> None:
        self.G: Any = G
        self.reads_edges = edge_attr is not None
        # `_turns` lists what the items of a tuple apply to, in turn: nodes, edges, or both.
        self._turns = ["node", "edge"][self.reads_edges and letter_attr is None :]
        del self._turns[1 + self.reads_edges :]
        for at, word in enumerate(words):
            self._check(word, f"words[{at}]")
        self.words = list(dict.fromkeys(filter(None, words)))
        self._tile = cache(self._make_tile)
        self.automaton: Automaton | None = None
        self.root: Any
        if Repeat in set(map(type, chain.from_iterable(self.words))):
            rests = [_rest(word, longest) for word in self.words]
            self.automaton = Automaton(rests, operator.contains, lambda n, _: n + 1, shortest)
            self.trie, self.root = KeyTrie([], [], "none", {}), self.automaton.root
            placed = list(chain.from_iterable(map(self.placed, self.words)))
        else:
            self.trie = self._make_trie().of_lengths(shortest, longest)
            self.root = ChoiceNode(self.trie.keys, 0, len(self.trie), 0)
            placed = [x for edge, node in self._codes for x in (("edge", edge), ("node", node))]
        self.nodes, self.edges = (
            Place(name, attr, (item for place, item in placed if place == name))
            for name, attr in [("node", letter_attr), ("edge", edge_attr)]
        )
        if letter_attr is None and self.nodes.items_with:
            raise no_letter_attr()

    def tiles(self, rows: AdjacencyDict) -> tuple[list[Any], StepLabels | None]:
        """The tile of each node when it starts a path, and the steps' labels if edges are read."""
        cells = list(rows)
        fits = self.nodes.fitting(list(map(self.G._node.__getitem__, cells)), cells)
        firsts = list(map(self._tile, repeat(None), fits))
        if not self.reads_edges:
            return firsts, None
        return firsts, StepLabels(self._fitting_steps, fits, self._tile)

    def spells(self, path: Sequence[Hashable]) -> bool:
        """Whether some tuple fits the labels along a path of the graph."""
        rows: AdjacencyDict = {cell: {} for cell in path}
        for tail, head in pairwise(path):
            rows[tail][head] = adjacency_row(self.G, tail)[head]
        read = Snapshot(rows, self.tiles)
        states: Sequence[Any] = self.root.follow(read.tiles[path[0]])
        for tail, head in pairwise(path):
            states = [new for state in states for new in state.follow(read.tiles_after(tail)[head])]
        return any(state.ends_word for state in states)

    def _fitting_steps(self, rows: AdjacencyDict) -> list[Items]:
        """The items that each step's edge fits, or that any of its parallel edges fits."""
        edges = list(chain.from_iterable(map(dict.values, rows.values())))
        steps = ((tail, head) for tail, row in rows.items() for head in row)
        if not self.G.is_multigraph():
            return self.edges.fitting(edges, steps)
        owners = chain.from_iterable(map(repeat, steps, map(len, edges)))
        parallel = list(chain.from_iterable(map(dict.values, edges)))
        fits = iter(self.edges.fitting(parallel, owners))
        return [
            next(fits) if n == 1 else _ANYTHING.union(*islice(fits, n)) for n in map(len, edges)
        ]

    def _make_tile(self, edge: Items | None, node: Items) -> Any:
        """The tile of a step. A path's first node has None for its edge."""
        if self.automaton:
            symbols = [edge] if edge else []
            return (*symbols, node) if "node" in self._turns else tuple(symbols)
        letters = filter(None, map(self._codes.get, product(edge or _ANYTHING, node)))
        return "".join(sorted(letters))

    def _make_trie(self) -> KeyTrie:
        letters = dict.fromkeys(chain.from_iterable(map(self._letters, self.words)))
        if len(letters) > MAX_LABELS:
            raise WordListError(f"the words may hold at most {MAX_LABELS:,} different labels")
        self._codes = {letter: chr(code) for code, letter in enumerate(letters, _FIRST_CODE)}
        code_of = self._codes.__getitem__
        word_of = {"".join(map(code_of, self._letters(word))): word for word in self.words}
        keys = sorted(word_of)
        return KeyTrie(keys, list(map(word_of.__getitem__, keys)), "none", {})

    def _letters(self, word: Any) -> Iterator[tuple[Hashable, Hashable]]:
        if not self.reads_edges:
            return zip(repeat(...), word)
        if "node" not in self._turns:
            return zip((..., *word), repeat(...))
        return zip((..., *word[1::2]), word[::2], strict=True)

    def placed(
        self, items: Iterable[Any], turn: int = 0, *, least: int = 0
    ) -> Iterator[tuple[str, Hashable]]:
        """Each item with its place, "node" or "edge". `least=1` leaves out optional repeats."""
        for item in items:
            if isinstance(item, Repeat):
                yield from self.placed(item.items, turn, least=least) if item.least >= least else ()
            else:
                yield self._turns[turn % len(self._turns)], item
                turn += 1

    def _check(self, word: Any, name: str) -> None:
        """Refuse a word that is not a valid tuple of labels under these options."""
        if not isinstance(word, tuple):
            fault = f"{name} is {excerpt(word)}"
            if self.reads_edges:
                raise not_tuples(fault)
            raise WordListError(f"{fault}, but words must be all strings or all tuples")
        if not is_hashable(word):
            raise bad_item(next(x for _, x in self.placed(word) if not is_hashable(x)))
        if len(self._turns) == 2 and _count_outside_repeats(word) % 2 == 0:
            raise WordListError(
                f"{name} is {excerpt(word)}, of even length, but with edge_attr a tuple goes node, "
                "edge, node, and ends with a node",
                hint="write ... for any label, or give letter_attr=None for tuples of edge labels",
            )


def _rest(items: Iterable[Any], longest: int | None) -> Rest:
    """A tuple's items as the parts of an automaton."""

    def part(item: Any) -> tuple[Any, ...]:
        if not isinstance(item, Repeat):
            return SYMBOL, item
        # A limit that no path can reach would only multiply the states.
        is_open = item.most is None or (longest is not None and item.most >= longest)
        return REPEAT, item.least, math.inf if is_open else item.most, _rest(item.items, longest)

    return tuple(map(part, items))


def _count_outside_repeats(items: Sequence[Any]) -> int:
    """The number of items that are not repeats.

    It also checks that each repeat has an even number of items, so that nodes and edges alternate.
    """
    repeats = [item for item in items if isinstance(item, Repeat)]
    for item in repeats:
        if _count_outside_repeats(item.items) % 2:
            raise WordListError(
                f"{excerpt(item, 80)} holds an odd number of items, but with edge_attr a tuple "
                "goes node, edge, node",
                hint='repeat an edge with a node, as in Repeat("cites", ...), or give '
                "letter_attr=None for tuples of edge labels",
            )
    return len(items) - len(repeats)


def edge_labels(
    G: Graph, start: Hashable, end: Hashable, edge_attr: str | None
) -> tuple[Hashable, ...]:
    """The different labels of the edges from `start` to `end`."""
    if edge_attr is None:
        return ()
    data: Any = G.adj[start][end]
    edges = data.values() if G.is_multigraph() else [data]
    return tuple(dict.fromkeys(read_label(edge, edge_attr, "edge", (start, end)) for edge in edges))


def read_label(data: Any, attr: str | None, place: str, owner: Hashable) -> Any:
    """The label in the attributes of a node or an edge, which may be any hashable."""
    if attr not in data:
        option = "edge_attr" if place == "edge" else "letter_attr"
        raise BoardError(
            f"{place} {excerpt(owner)} has no {attr!r} attribute",
            hint=f"give every {place} a label, or name the attribute with {option}"
            + "; to begin at a named node, use sources" * (place == "node"),
        )
    if not is_hashable(label := data[attr]):
        raise BoardError(f"{place} {excerpt(owner)} has the label {excerpt(label)}, not a hashable")
    return label


def not_tuples(fault: str) -> WordListError:
    """The error for a word that is not a tuple, when edges have labels."""
    return WordListError(
        f"{fault}, but with edge_attr each word is a tuple of labels, and even one goes in a "
        'list: [("drug", "binds", "gene")]'
    )


def no_letter_attr() -> BoardError:
    """The error for words that need the labels of nodes, when `letter_attr` is None."""
    return BoardError(
        "letter_attr=None needs an edge_attr, or there is nothing to read",
        hint="to match nodes by name, first call "
        'nx.set_node_attributes(G, {n: n for n in G}, "letter")',
    )


def bad_item(item: object) -> WordListError:
    return WordListError(
        f"{excerpt(item)} in a tuple is not a hashable label of the graph",
        hint='write OneOf("a", "b") for a choice of labels, or Where(test) for a function',
    )


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
