"""A deterministic automaton for patterns that a trie cannot hold, because they repeat.

A search follows the automaton as it follows a trie, because a `State` has the same interface as a
trie's `Node`. A state is built only when the search reaches it, since there may be exponentially
many.

A *rest* is the part of a pattern that remains to be matched. After "ca", the rest of `ca+t` is
`a*t`. A state is the set of all the rests that are possible after the path so far. A rest is stored
as a tuple of parts, and a part is one of:

    (SYMBOL, item)                 one symbol that fits the item
    (EITHER, *rests)               any one of these rests
    (REPEAT, least, most, rest)    this rest, repeated from `least` to `most` times
    (START,) or (END,)             the start or the end of the path

A tile is a sequence of symbols: the characters of a text, or a step's edge and then its node.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

Rest: TypeAlias = tuple[tuple[Any, ...], ...]

SYMBOL, EITHER, REPEAT, START, END = "symbol", "either", "repeat", "^", "$"
MAX_BYTES = 2**29
# These are rough estimates of the memory that each kind of object takes in Python.
_BYTES_A_STATE, _BYTES_A_MOVE, _BYTES_A_REST, _BYTES_A_PART = 600, 120, 150, 8


class State:
    """How far a path has matched the pattern with the number `first`.

    The root is an exception: it belongs to all the patterns.
    """

    __slots__ = (
        "_after",
        "_automaton",
        "children",
        "ends_word",
        "first",
        "length",
        "rests",
        "stop",
    )

    def __init__(
        self, automaton: "Automaton", words: range, rests: frozenset[Rest], length: int
    ) -> None:
        self._automaton, self.rests, self.length = automaton, rests, length
        self.first, self.stop = words.start, words.stop
        self.ends_word = False
        self.children = any(rest and rest[0][0] != END for rest in rests)
        """Whether a longer path could match."""
        self._after: dict[Any, list[State]] = {}

    def follow(self, tile: Any, _: object = None) -> Sequence["State"]:
        """The states that a tile leads to: one at most for each pattern."""
        if tile not in self._after:
            self._after[tile] = self._automaton.states_after(self, tile)
        return self._after[tile]


class Automaton:
    """The states of some patterns, for paths whose length is from `shortest` to `longest`.

    `fits(symbol, item)` tests a symbol. `lengthen(length, tile)` is a path's length after one
    more tile.
    """

    def __init__(
        self,
        patterns: list[Rest],
        fits: Callable[[Any, Any], object],
        lengthen: Callable[[int, Any], int],
        shortest: int,
        longest: int | None = None,
    ) -> None:
        self._patterns, self._fits, self._lengthen = patterns, fits, lengthen
        self._shortest, self._longest = shortest, longest
        self._states: dict[tuple[int, frozenset[Rest], int], State] = {}
        self._bytes = 0
        self.root = State(self, range(len(patterns)), frozenset(patterns), 0)
        self.is_endless = longest is None and math.inf in map(_most_symbols, patterns)
        """Whether paths of any length can match."""
        self.check_time: Callable[[], object] = lambda: None
        """A function that is called for each rest, since one state may have millions of rests."""

    def states_after(self, state: State, tile: Any) -> list[State]:
        """The states that a tile leads to. `State.follow` caches the result."""
        self._keep(_BYTES_A_MOVE)
        length = self._lengthen(state.length, tile)
        if self._longest is None:
            # With no upper limit, all the lengths from `shortest` up behave the same.
            length = min(length, self._shortest)
        elif length > self._longest:
            return []
        states = []
        for word in range(state.first, state.stop):
            rests = (
                self._opened([self._patterns[word]], START) if state is self.root else state.rests
            )
            for symbol in tile:
                waiting = (rest for rest in rests if rest and rest[0][0] == SYMBOL)
                rests = self._opened(rest[1:] for rest in waiting if self._fits(symbol, rest[0][1]))
            if rests:
                states.append(self._state(word, rests, length))
        return states

    def _state(self, word: int, rests: frozenset[Rest], length: int) -> State:
        key = word, rests, length
        if key not in self._states:
            self._keep(_BYTES_A_STATE + sum(map(_size, rests)))
            state = State(self, range(word, word + 1), rests, length)
            state.ends_word = length >= self._shortest and () in self._opened(rests, END)
            self._states[key] = state  # This comes last, because `check_time` may raise an error.
        return self._states[key]

    def _opened(self, rests: Iterable[Rest], place: str = "") -> frozenset[Rest]:
        """Expand choices and repeats until each rest is empty or starts with SYMBOL or END."""
        todo, seen, size = list(rests), set[Rest](), 0
        for rest in todo:  # The loop adds to the list while it reads it.
            self.check_time()
            if rest not in seen:
                seen.add(rest)
                self._check_room(size := size + _size(rest))
                todo.extend(_without_reading(rest, place) if rest else ())
        return frozenset(rest for rest in seen if not rest or rest[0][0] in (SYMBOL, END))

    def _keep(self, size: int) -> None:
        self._check_room(size)
        self._bytes += size

    def _check_room(self, size: int) -> None:
        if self._bytes + size > MAX_BYTES:
            raise MemoryError(
                f"the pattern's automaton has outgrown its limit of {MAX_BYTES >> 20} MB; use "
                "fewer or smaller repeats, or a smaller max_length"
            )


def _without_reading(rest: Rest, place: str) -> Iterator[Rest]:
    """The rests that a rest can become without reading a symbol.

    `place` is START or END if the path is at its start or its end, and otherwise "".
    """
    (kind, *details), after = rest[0], rest[1:]
    if kind == EITHER:
        yield from (way + after for way in details)
    elif kind == REPEAT:
        least, most, body = details
        if not least:
            yield after
        if most:
            yield (*body, (REPEAT, max(least - 1, 0), most - 1, body), *after)
    elif kind == place:
        yield after


def _most_symbols(rest: Rest) -> float:
    total = 0.0
    for kind, *details in rest:
        if kind == EITHER:
            total += max(map(_most_symbols, details))
        elif kind == REPEAT:
            most, each = details[1], _most_symbols(details[2])
            total += most * each if most and each else 0
        else:
            total += kind == SYMBOL
    return total


def _size(rest: Rest) -> int:
    return _BYTES_A_REST + _BYTES_A_PART * len(rest)
