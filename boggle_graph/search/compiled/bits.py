"""Single machine instructions that numba has no name for."""

from typing import Any

from numba import types
from numba.extending import intrinsic


def _popcount(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.cast(builder, builder.ctpop(args[0]), value, types.uint64)

    return types.uint64(value), emit


def _lowest_bit(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count = builder.cttz(args[0], context.get_constant(types.boolean, False))
        return context.cast(builder, count, value, types.uint64)

    return types.uint64(value), emit


popcount = intrinsic(_popcount)
"""The number of set bits."""
lowest_bit = intrinsic(_lowest_bit)
"""The position of the lowest set bit, or the width of the type if there is none."""
