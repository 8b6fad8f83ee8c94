"""Single machine instructions that numba has no name for."""

from typing import Any

from llvmlite import ir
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


def _sixteen_hits(_: Any, array: Any, start: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(context.get_value_type(array.dtype), 16)
        first = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        entries = builder.load(builder.bitcast(first, vector.as_pointer()), align=4)
        value = context.cast(builder, args[2], mask, array.dtype)
        one = builder.insert_element(vector(None), value, ir.IntType(32)(0))
        spread = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), 16)(None))
        hits = builder.icmp_unsigned("!=", builder.and_(entries, spread), vector(None))
        return builder.zext(builder.bitcast(hits, ir.IntType(16)), ir.IntType(64))

    return types.uint64(array, start, mask), emit


sixteen_hits = intrinsic(_sixteen_hits)
"""A bit for each of the 16 entries from `array[start]`, set if it shares a bit with `mask`.

LLVM turns this into the vector instructions of whatever processor it runs on.
"""


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        entry = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.bitcast(entry, pointer), word(0), word(3), word(1)])
        return context.get_dummy_value()

    return types.void(array, index), emit


prefetch = intrinsic(_prefetch)
"""Start to fetch an entry of a flattened array into the cache. Any index is safe."""
