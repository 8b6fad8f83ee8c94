"""A regular expression in the place of a trie.

`re` cannot say whether a text may still become a match, so its parse tree is run as an automaton.
A *rest* is a tuple of the items that are still to match, and a *state* is the set of rests that
the text so far can leave. `re` itself tests each character, so classes and flags mean the same.

An item is one of:

    ("one of", characters)          any one of these characters
    ("either", *rests)              any one of these rests; with none, it never matches
    ("repeat", least, most, *body)  the rest `body`, so many times; it is missing if it cannot match
    ("^",) or ("$",)                the start or the end of the text
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

# Python has no public parser for patterns. These modules are private, and so named since 3.11.
# The tests compare the automaton with `re.fullmatch`, which shows if a new Python changes them.
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

from ..errors import WordListError
from ..letters import count_letters, is_mark
from ..messages import excerpt

Rest = tuple[tuple[Any, ...], ...]
State = frozenset[Rest]

_ANCHORS = {"AT_BEGINNING": "^", "AT_BEGINNING_STRING": "^", "AT_END": "$", "AT_END_STRING": "$"}
_UNSUPPORTED = {
    "GROUPREF": "a backreference",
    "GROUPREF_EXISTS": "a conditional group",
    "ASSERT": "a lookahead or lookbehind",
    "ASSERT_NOT": "a lookahead or lookbehind",
    "FAILURE": "a lookahead or lookbehind",
    "ATOMIC_GROUP": "an atomic group",
    "POSSESSIVE_REPEAT": "a possessive quantifier",
    "AT": "a word boundary",
}


class Automaton:
    """A pattern, for texts of the given lengths that are made of the given tiles."""

    def __init__(
        self, pattern: re.Pattern[str], tiles: Iterable[str], shortest: int, longest: int | None
    ) -> None:
        self._pattern, self._characters = pattern, set("".join(tiles))
        self._shortest, self._longest = shortest, math.inf if longest is None else longest
        tree = _parser.parse(pattern.pattern, pattern.flags)
        self._read = lru_cache(maxsize=4096)(self._state_after)
        self.follow = lru_cache(maxsize=4096)(self._follow)
        self.root = Prefix("", 0, False, frozenset(self._rests(tree, pattern.flags)), self)
        self.check_time: Callable[[], None] = lambda: None
        """Called for each rest, since nested repeats can put millions in one state."""

    @cached_property
    def _start(self) -> State:
        """The root's state, unfolded. That waits for the search, whose timeout then covers it."""
        return self._unfolded(self.root.state, anchor="^")

    def _follow(self, text: str, state: State, tile: str) -> Sequence["Prefix"]:
        state, is_match, fewest = self._read(state if text else self._start, tile)
        depth = count_letters(text + tile)
        if not state or depth + fewest > self._longest:
            return ()
        return (Prefix(text + tile, depth, is_match and depth >= self._shortest, state, self),)

    def _state_after(self, state: State, tile: str) -> tuple[State, bool, int]:
        """The state after a tile, whether that is a match, and the fewest letters to a match."""
        for char in tile:
            fitting = (r[1:] for r in state if r and r[0][0] == "one of" and char in r[0][1])
            state = self._unfolded(fitting)
        is_match = () in self._unfolded(state, anchor="$")
        return state, is_match, min(map(_fewest_letters, self._timed(state)), default=0)

    def _unfolded(self, rests: Iterable[Rest], anchor: str = "") -> State:
        """Open choices and repeats, until each rest is empty, or awaits a character or the end."""
        todo, seen = list(rests), set[Rest]()
        for rest in self._timed(todo):  # The list grows on the way.
            if rest not in seen:
                seen.add(rest)
                todo.extend(_without_reading(rest, anchor) if rest else ())
        return frozenset(rest for rest in seen if not rest or rest[0][0] in ("one of", "$"))

    def _timed(self, rests: Iterable[Rest]) -> Iterator[Rest]:
        for rest in rests:
            self.check_time()
            yield rest

    def _rests(self, tree: Any, flags: int) -> list[Rest]:
        """A parse tree as one rest, or as none if the board lacks a character that it needs."""
        rest: list[tuple[Any, ...]] = []
        for op, value in tree:
            if op.name == "SUBPATTERN":
                _, added, removed, group = value
                inner = self._rests(group, _compiler._combine_flags(flags, added, removed))
                rest.append(("either", *inner))
            elif op.name == "BRANCH":
                rest.append(("either", *(r for way in value[1] for r in self._rests(way, flags))))
            elif op.name in ("MAX_REPEAT", "MIN_REPEAT"):
                least, most, body = value
                most = math.inf if most == _parser.MAXREPEAT else most
                inner = self._rests(body, flags)
                rest.append(("repeat", least, most, *inner) if inner or not least else ("either",))
            elif op.name == "AT" and value.name in _ANCHORS:
                if "\n" in self._characters:
                    raise self._refusal("an anchor on a board with line breaks")
                rest.append((_ANCHORS[value.name],))
            elif op.name in _UNSUPPORTED:
                raise self._refusal(_UNSUPPORTED[op.name])
            else:
                test = _compiler.compile(_parser.SubPattern(_parser.State(), [(op, value)]), flags)
                fitting = frozenset(filter(test.fullmatch, self._characters))
                rest.append(("one of", fitting) if fitting else ("either",))
        return [] if ("either",) in rest else [tuple(rest)]

    def _refusal(self, feature: str) -> WordListError:
        return WordListError(
            f"the pattern {excerpt(self._pattern.pattern)} has {feature}, which a search cannot "
            "follow tile by tile; search with a wider pattern, and filter the matches"
        )


@dataclass(frozen=True, slots=True, eq=False)
class Prefix:
    """A text of `depth` letters that may still become a match. It stands in for a trie's `Node`."""

    key: str
    depth: int
    ends_word: bool
    state: State
    automaton: Automaton
    first, stop = 0, 1  # The whole pattern counts as word 0.

    @property
    def children(self) -> bool:
        """Whether any longer text could match."""
        return any(self.state)

    def follow(self, tile: str, _: Callable[[Any], bool] | None = None) -> Sequence["Prefix"]:
        return self.automaton.follow(self.key, self.state, tile)


class AnyText(NamedTuple):
    """Stands in for a pattern before the tiles are known: any text that is not too long for it."""

    characters: float
    letters: float

    @classmethod
    def as_long_as(cls, pattern: re.Pattern[str], longest: int | None) -> "AnyText":
        if not isinstance(pattern.pattern, str):
            raise WordListError("the pattern must be compiled from a str, not from bytes")
        width = _parser.parse(pattern.pattern, pattern.flags).getwidth()[1]
        is_bounded = width < _parser.MAXREPEAT - 1
        return cls(width if is_bounded else math.inf, math.inf if longest is None else longest)

    @property
    def is_endless(self) -> bool:
        return min(self) == math.inf

    @property
    def children(self) -> bool:
        return self.characters > 0

    def follow(self, tile: str, _: Callable[[Any], bool] | None = None) -> Sequence["AnyText"]:
        letters = sum(not is_mark(char) for char in tile)
        rest = AnyText(self.characters - len(tile), self.letters - letters)
        return (rest,) if min(rest) >= 0 else ()


def _fewest_letters(rest: Rest) -> int:
    """A lower bound on the letters that a text needs to match `rest`."""
    total = 0
    for kind, *details in rest:
        if kind == "one of":
            total += not any(map(is_mark, details[0]))  # A mark adds to the letter before it.
        elif kind == "either":
            total += min(map(_fewest_letters, details))
        elif kind == "repeat":
            total += details[0] * min(map(_fewest_letters, details[2:]), default=0)
    return total


def _without_reading(rest: Rest, anchor: str) -> Iterator[Rest]:
    """What a rest can become before the next character, at a place where `anchor` holds."""
    (kind, *details), after = rest[0], rest[1:]
    if kind == "either":
        yield from (way + after for way in details)
    elif kind == "repeat":
        least, most, *bodies = details
        if not least:
            yield after
        if most:
            again = "repeat", max(least - 1, 0), most - 1, *bodies
            yield from ((*body, again, *after) for body in bodies)
    elif kind == anchor:
        yield after
