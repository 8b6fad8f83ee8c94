"""The items that a tuple may hold besides plain labels, and how tuples are shown as text."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from ...errors import WordListError
from ...messages import excerpt
from ...validation import check_count


@dataclass(frozen=True, init=False)
class OneOf:
    """In a tuple of labels, a node or an edge that has any one of these labels.

    Parameters
    ----------
    *labels : hashable
        One or more.

    Examples
    --------
    >>> from boggle_graph import board_graph, count_matches
    >>> count_matches(board_graph("cat/xox"), [("c", OneOf("a", "o"), "t")]).total()
    2
    """

    labels: tuple[Hashable, ...]

    def __init__(self, *labels: Hashable) -> None:
        is_hashable = all(isinstance(x, Hashable) and not isinstance(x, Iterator) for x in labels)
        if not labels or not is_hashable or any(isinstance(x, _ITEMS) for x in labels):
            raise WordListError(
                f"OneOf takes one or more labels, not {excerpt(labels)}",
                hint='write OneOf("a", "b"), or OneOf(*labels) for a list or a set',
            )
        object.__setattr__(self, "labels", labels)

    def __repr__(self) -> str:
        return f"OneOf({', '.join(map(repr, self.labels))})"


@dataclass(frozen=True)
class Where:
    """In a tuple of labels, a node or an edge whose attributes pass a test.

    Parameters
    ----------
    test : callable
        It is given the attribute dict of every node, or of every edge, that the search reads. Use
        ``data.get`` for an attribute that only some of them have.

    Examples
    --------
    >>> from boggle_graph import board_graph, count_matches
    >>> in_top_row = Where(lambda data: data["row"] == 0)
    >>> count_matches(board_graph("cat/xox"), [("o", in_top_row)]).total()
    3
    """

    test: Callable[[Mapping[str, Any]], object]

    def __post_init__(self) -> None:
        if not callable(self.test):
            raise WordListError(f"Where takes a function, not {excerpt(self.test)}")

    def __repr__(self) -> str:
        return f"Where({getattr(self.test, '__name__', self.test)})"


@dataclass(frozen=True, init=False)
class Repeat:
    """In a tuple of labels, some items in a row, several times over.

    Parameters
    ----------
    *items
        Labels, ``...``, `OneOf`, `Where` or further `Repeat`. Where a tuple goes node, edge, node,
        there must be an even number of them, not counting those that are a `Repeat`.
    least : int
        The fewest times. It may be 0.
    most : int, optional
        The most times. Without it, a search of walks needs `max_length` or `shortest`.

    Examples
    --------
    >>> from boggle_graph import board_graph, count_matches
    >>> count_matches(board_graph("cat/xax"), [("c", Repeat("a"), "t")]).total()
    4
    """

    items: tuple[Any, ...]
    least: int
    most: int | None

    def __init__(self, *items: Any, least: int = 1, most: int | None = None) -> None:
        if not items:
            raise WordListError("Repeat needs an item to repeat", hint="Repeat(...) is any label")
        check_count("least", least)
        if most is not None:
            check_count("most", most, least=least)
        vars(self).update(items=items, least=int(least), most=most and int(most))

    def __repr__(self) -> str:
        items = ", ".join("..." if item is ... else repr(item) for item in self.items)
        least = f", least={self.least}" if self.least != 1 else ""
        most = f", most={self.most}" if self.most is not None else ""
        return f"Repeat({items}{least}{most})"


_ITEMS = (OneOf, Where, Repeat, type(...))


def word_text(word: str | tuple[Any, ...], has_edges: bool = False) -> str:
    """The text for a word in a picture or a table. The items of a tuple are joined by dashes.

    With `has_edges`, a tuple whose items can alternate between nodes and edges shows each edge as
    an arrow.

    >>> word = ("drug", Repeat(OneOf("binds", "blocks"), ..., most=4))
    >>> word_text(word)
    'drug–(binds|blocks–…)×1..4'
    >>> word_text(word, has_edges=True)
    'drug (–binds|blocks→ …)×1..4'
    """
    if isinstance(word, str):
        return word
    if word == (Repeat(...),):
        return "any path"
    return _items_text(word, cycle(["{}", "–{}→"]) if has_edges and _alternates(word) else None)


def _alternates(items: tuple[Any, ...], parity: int = 1) -> bool:
    """Whether there is an odd number of plain items, and an even number in each repeat."""
    repeats = [item.items for item in items if isinstance(item, Repeat)]
    return (len(items) - len(repeats)) % 2 == parity and all(_alternates(r, 0) for r in repeats)


def _items_text(items: tuple[Any, ...], forms: Iterator[str] | None) -> str:
    """The items as text. If nodes and edges alternate, `forms` yields each item's format."""
    texts = []
    for item in items:
        if isinstance(item, Repeat):
            up_to = "+" if item.most is None else f"..{item.most}" * (item.most != item.least)
            texts.append(f"({_items_text(item.items, forms)})×{item.least}{up_to}")
        else:
            texts.append((next(forms) if forms else "{}").format(_item_text(item)))
    return (" " if forms else "–").join(texts)


def _item_text(item: Any) -> str:
    if isinstance(item, OneOf):
        return "|".join(map(str, item.labels))
    if isinstance(item, Where):
        name = getattr(item.test, "__name__", "")
        return f"[{name if name.isidentifier() else 'test'}]"
    return "…" if item is ... else str(item)


def has_repeat(word: str | tuple[Any, ...]) -> bool:
    """Whether a word has a `Repeat`. If so, its items do not match the path one to one."""
    return any(isinstance(item, Repeat) for item in word)


def named_labels(items: Iterable[Any]) -> Iterator[Hashable]:
    """All the labels in some items, from inside each `OneOf` and `Repeat` too."""
    for item in items:
        if isinstance(item, OneOf | Repeat):
            yield from item.labels if isinstance(item, OneOf) else named_labels(item.items)
        elif not isinstance(item, _ITEMS):
            yield item
