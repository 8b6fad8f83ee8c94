"""Running a proof's kernels: compiled by numba or, without it, as the Python that they are."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...runtime import jit
from ...runtime.clock import Clock

Array = Any
F = TypeVar("F", bound=Callable[..., Any])


class Limits(NamedTuple):
    """They keep a worker's memory under 1 GB, and each call of a kernel under about a second."""

    terms: int
    paths: int
    steps: int
    """Of a search, between two looks at the clock."""


COMPILED, IN_PYTHON = Limits(10_000_000, 2_000_000, 1_000_000), Limits(200_000, 300_000, 5_000)
_helpers: list[Callable[..., Any]] = []


def limits() -> Limits:
    return COMPILED if jit.has_numba() else IN_PYTHON


def helper(function: F) -> F:
    """Mark a function that a kernel calls."""
    _helpers.append(function)
    return function


def run(kernel: Callable[..., int], clock: Clock, *arguments: Any) -> int:
    """Call a kernel, compiled if that is possible."""
    clock.check()
    if jit.is_loaded(kernel.__name__) and jit.has_numba():
        return int(jit.kernel(kernel)(*arguments))
    result = jit.try_compiled(lambda: _compiled(kernel)(*arguments), "auto", clock)
    return kernel(*_as_views(arguments)) if result is None else int(result)


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def popcount(bits: int) -> int:
    return bits.bit_count()


def prefetch(array: Array, index: int) -> None:
    """A hint for the processor, of no use to Python."""


def _compiled(kernel: Callable[..., int]) -> Any:
    from numba.extending import register_jitable

    _use_single_instructions()
    while _helpers:
        register_jitable(_helpers.pop())
    return jit.kernel(kernel)


@cache
def _use_single_instructions() -> None:
    from numba.extending import overload

    from ...runtime import bits as machine

    overload(lowest_bit)(lambda bits: lambda bits: machine.lowest_bit(bits))
    overload(popcount)(lambda bits: lambda bits: machine.popcount(bits))
    overload(prefetch)(lambda array, index: lambda array, index: machine.prefetch(array, index))


def _as_views(value: Any) -> Any:
    """A view of an array gives Python's integers, which are quicker than numpy's."""
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_as_views, value))
    return value.data if isinstance(value, np.ndarray) else value
