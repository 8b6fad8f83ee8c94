"""Making millions of small objects without waiting for Python's garbage collector."""

import gc
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

T = TypeVar("T")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector while many tuples are made, none of which is garbage.

    The collector would scan the tuples again and again, which takes twice as long as making them.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def joined(batches: Iterable[Iterable[T]]) -> Iterator[T]:
    """Chain the batches into one iterator. Each batch makes its objects only on demand.

    If the caller discards each object, it is fastest to make the objects one by one. If the caller
    keeps them, it is faster to make a whole batch while the garbage collector is paused. The
    reference count of a batch's first object shows whether the caller has kept it.
    """

    def pieces() -> Generator[Iterable[T], None, None]:
        is_kept = False
        for batch in map(iter, batches):
            for first in list(islice(batch, 1)):
                references = sys.getrefcount(first)
                yield [first]
                if is_kept:
                    with collector_paused():
                        batch = iter(list(batch))
                yield batch
                is_kept = sys.getrefcount(first) > references

    stream: Any = _Stream.from_iterable(source := pieces())
    stream.close = source.close
    return stream  # type: ignore[no-any-return]


class _Stream(chain):  # type: ignore[type-arg]
    """A chain, which is faster than a generator, that can be closed as a generator can."""

    close: Callable[[], None]
