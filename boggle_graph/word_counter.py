"""Counts of words, in which a word is found under any spelling that its word list accepts."""

import operator
import pickle
from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property, partialmethod
from typing import Any

from .letters import Fold, fold_function


class WordCounter(Counter[Any]):
    """A `Counter` that looks words up under a fold.

    Its keys are words as the list spells them, or tuples that start with such a word.

    >>> counts = WordCounter({"tea": 2})
    >>> counts["TEA"] += 1
    >>> counts, counts["Tea"], "tEa" in counts
    (Counter({'tea': 3}), 3, True)
    """

    def __init__(self, counts: Any = None, fold: Fold = "case") -> None:
        self._fold = fold
        super().__init__(counts)

    def _folded(self, key: Any) -> Any:
        if isinstance(key, tuple) and key:
            return self._folded(key[0]), *key[1:]
        return fold_function(self._fold)(key.strip()) if isinstance(key, str) else key

    @cached_property
    def _spellings(self) -> dict[Hashable, Hashable]:
        """Each key, by its folded form. It is built on the first lookup that is not exact."""
        return {self._folded(key): key for key in self}

    def _stored(self, key: Any) -> Any:
        """The spelling under which `key` is stored, or `key` itself if it is not stored."""
        return key if super().__contains__(key) else self._spellings.get(self._folded(key), key)

    def __missing__(self, key: Any) -> Any:
        return self.get(key, 0)

    def __contains__(self, key: Any) -> bool:
        return super().__contains__(self._stored(key))

    def __setitem__(self, key: Any, count: int) -> None:
        self._spellings.setdefault(self._folded(key), key)
        super().__setitem__(self._stored(key), count)

    def __delitem__(self, key: Any) -> None:
        super().__delitem__(self._stored(key))

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(self._stored(key), default)

    def pop(self, key: Any, *default: Any) -> Any:
        return super().pop(self._stored(key), *default)

    def copy(self) -> "WordCounter":
        return WordCounter(self, self._fold)

    def _combine(self, operation: Callable[[Any, Any], Any], other: Any) -> Any:
        """Apply one of Counter's operators, after changing the keys of `other` to our spellings."""
        if not isinstance(other, Counter):
            return NotImplemented
        respelled: Counter[Any] = Counter()
        for key, count in other.items():
            respelled[self._stored(key)] += count
        return WordCounter(operation(Counter(self), respelled), self._fold)

    __add__ = __radd__ = partialmethod(_combine, operator.add)
    __or__ = __ror__ = partialmethod(_combine, operator.or_)
    __and__ = __rand__ = partialmethod(_combine, operator.and_)
    __sub__ = partialmethod(_combine, operator.sub)
    __rsub__ = partialmethod(_combine, lambda own, other: other - own)

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            pickle.dumps(self._fold)
        except (pickle.PicklingError, AttributeError):
            # A fold such as a lambda cannot be pickled. Save the counts in a plain Counter.
            return Counter, (dict(self),)
        return WordCounter, (dict(self), self._fold)

    def __repr__(self) -> str:
        return repr(Counter(self))
