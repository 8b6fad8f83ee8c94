"""Which queries each fast route can take. `depth_first` alone answers all the others.

A route must name each option that it heeds. So an option that is added to `Query` turns every
route off for the queries that use it, and cannot be ignored by mistake.
"""

from collections.abc import Collection
from dataclasses import fields
from typing import NamedTuple

from .modes import MODES
from .query import Query

_BASIC_OPTIONS = {"G", "words", "one_per_word", "min_length", "max_length", "sources", "targets"}
_BASIC_OPTIONS |= {"mode", "letter_attr", "engine", "timeout", "progress"}


class Shortcut(NamedTuple):
    """The kinds of words, the modes and the fields of `Query` for which a route is right.

    Tuples are of the kind "labels", or with `...` or labels of edges, of the kind "choices".
    """

    kinds: Collection[str]
    modes: Collection[str]
    options: Collection[str]

    def can_take(self, query: Query) -> bool:
        if query.kind not in self.kinds or query.mode not in self.modes:
            return False
        unknown = [option for option in fields(query) if option.name not in self.options]
        values = ((getattr(query, option.name), option.default) for option in unknown)
        return all(type(value) is type(default) and value == default for value, default in values)


COMPILED_ENGINE = Shortcut({"strings", "labels"}, MODES, _BASIC_OPTIONS)

SINGLE_WORD_SOLVER = Shortcut({"strings", "labels"}, {"simple", "uncrossed"}, _BASIC_OPTIONS)
"""Its proofs of absence hold for simple paths, as uncrossed ones are. Straight ones never stall."""

WALK_STATES = Shortcut(
    {"strings", "labels", "choices", "pattern"}, {"walk"}, _BASIC_OPTIONS | {"edge_attr"}
)
"""The sums and dead ends of `walks`, which assume that a walk's past does not matter."""
