# mypy: allow-untyped-decorators
"""Single machine instructions, for the kernels."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros as lowest_bit
from numba.extending import intrinsic

__all__ = ["lowest_bit", "popcount", "prefetch", "sixteen_hits"]


@intrinsic
def popcount(_: Any, value: Any) -> Any:
    """The number of set bits of a uint64."""
    return types.uint64(types.uint64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic
def sixteen_hits(_: Any, array: Any, start: Any, mask: Any) -> Any:
    """A bit for each of the 16 entries from `array[start]`, set if it shares a bit with `mask`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # LLVM turns this into the vector instructions of whatever processor it runs on.
        vector = ir.VectorType(context.get_value_type(array.dtype), 16)
        first = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        entries = builder.load(builder.bitcast(first, vector.as_pointer()), align=4)
        one = builder.insert_element(vector(None), args[2], ir.IntType(32)(0))
        spread = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), 16)(None))
        hits = builder.icmp_unsigned("!=", builder.and_(entries, spread), vector(None))
        return builder.zext(builder.bitcast(hits, ir.IntType(16)), ir.IntType(64))

    return types.uint64(array, start, array.dtype), emit


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to fetch an entry of a flattened array into the cache. Any index is safe."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        entry = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.bitcast(entry, pointer), word(0), word(3), word(1)])

    return types.void(array, index), emit
