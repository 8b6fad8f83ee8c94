# mypy: allow-untyped-decorators
"""Compiled versions of the functions in `bits`. Importing this module registers them with numba."""

from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload

from . import bits


@intrinsic
def popcount(_: Any, value: Any) -> Any:
    return types.uint64(types.uint64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic
def sixteen_hits(_: Any, array: Any, start: Any, mask: Any) -> Any:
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
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        entry = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.bitcast(entry, pointer), word(0), word(3), word(1)])

    return types.void(array, index), emit


# An overload is a function that takes the arguments' types and returns the function to compile.
_inlined = partial(overload, jit_options={"forceinline": True}, strict=False)
_inlined(bits.popcount)(lambda *_: lambda value: popcount(value))
_inlined(bits.lowest_bit)(lambda *_: lambda value: trailing_zeros(value))
_inlined(bits.prefetch)(lambda *_: lambda array, at: prefetch(array, at))
_inlined(bits.sixteen_hits)(lambda *_: lambda array, at, mask: sixteen_hits(array, at, mask))
