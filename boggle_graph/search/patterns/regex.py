"""A regular expression as an automaton.

`re` cannot say whether a text could still become a match, so its parse tree is converted to the
parts of an `Automaton`. Each character is still tested by `re` itself, so character classes and
flags have their usual meaning.
"""

import math
import re
from collections.abc import Iterable

# Python has no public parser for patterns. These modules are private, and have had these names
# since Python 3.11. The tests compare the automaton with `re.fullmatch`, so they fail if a new
# Python changes these modules.
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from ...errors import WordListError
from ...letters import count_letters, is_mark
from ...messages import excerpt
from .automaton import EITHER, END, REPEAT, START, SYMBOL, Automaton, Rest

_ANCHORS = {
    "AT_BEGINNING": START,
    "AT_BEGINNING_STRING": START,
    "AT_END": END,
    "AT_END_STRING": END,
}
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


class Regex(Automaton):
    """The automaton of one pattern. Its tiles are text, and its lengths count letters."""

    def __init__(self, pattern: re.Pattern[str], shortest: int, longest: int | None) -> None:
        if not isinstance(pattern.pattern, str):
            raise WordListError("the pattern must be compiled from a str, not from bytes")
        self._text, self._has_anchor = pattern.pattern, False
        rest = self._rest(_parser.parse(pattern.pattern, pattern.flags), pattern.flags)
        super().__init__([rest], _fits, _lengthen, shortest, longest)

    def check_tiles(self, tiles: Iterable[str]) -> None:
        """Refuse a board on which `^` and `$` could also match inside a path."""
        if self._has_anchor and "\n" in "".join(tiles):
            raise self._refusal("an anchor on a board with line breaks")

    def _rest(self, tree: Any, flags: int) -> Rest:
        parts: list[tuple[Any, ...]] = []
        for op, value in tree:
            if op.name == "SUBPATTERN":
                _, added, removed, group = value
                parts += self._rest(group, _compiler._combine_flags(flags, added, removed))
            elif op.name == "BRANCH":
                parts.append((EITHER, *(self._rest(way, flags) for way in value[1])))
            elif op.name in ("MAX_REPEAT", "MIN_REPEAT"):
                least, most, body = value
                most = math.inf if most == _parser.MAXREPEAT else most
                parts.append((REPEAT, least, most, self._rest(body, flags)))
            elif op.name == "AT" and value.name in _ANCHORS:
                self._has_anchor = True
                parts.append((_ANCHORS[value.name],))
            elif op.name in _UNSUPPORTED:
                raise self._refusal(_UNSUPPORTED[op.name])
            else:
                one_character = _parser.SubPattern(_parser.State(), [(op, value)])
                parts.append((SYMBOL, _compiler.compile(one_character, flags).fullmatch))
        return tuple(parts)

    def _refusal(self, feature: str) -> WordListError:
        return WordListError(
            f"the pattern {excerpt(self._text)} has {feature}, which a search cannot follow tile "
            "by tile",
            hint="search with a wider pattern, and filter the matches",
        )


def _fits(character: str, test: Any) -> object:
    return test(character)


def _lengthen(letters: int, tile: str) -> int:
    # A combining mark at the start of a tile belongs to the letter before it, if there is one.
    return letters + count_letters(tile) - (letters > 0 and is_mark(tile[0]))
