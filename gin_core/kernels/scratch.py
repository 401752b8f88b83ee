"""Scratch arrays on the stack, and quick ways to fill them. For use inside kernels only."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .jit import kernel


def _scratch(dtype: Any) -> Callable[..., np.ndarray]:
    def typed(typing_context: Any, rows: Any, columns: Any = None) -> Any:
        sizes = [rows] if columns is None else [rows, columns]
        if not all(isinstance(size, types.IntegerLiteral) for size in sizes):
            return None
        shape, width = [size.literal_value for size in sizes], dtype.bitwidth // 8

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            array = context.make_array(signature.return_type)(context, builder)
            context.populate_array(
                array,
                data=cgutils.alloca_once(builder, context.get_data_type(dtype), size=prod(shape)),
                shape=[cgutils.intp_t(size) for size in shape],
                strides=[cgutils.intp_t(width * prod(shape[axis + 1 :])) for axis in range(len(shape))],
                itemsize=width,
                meminfo=None,
            )
            return array._getvalue()

        return types.Array(dtype, len(shape), "C")(rows, columns or types.Omitted(None)), build

    return intrinsic(prefer_literal=True)(typed)


# Uninitialised arrays of a constant shape, which last until the calling kernel returns.
floats, integers, octets = _scratch(types.float32), _scratch(types.int64), _scratch(types.uint8)


@intrinsic
def _put(typing_context: Any, target: Any, at: Any, values: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = builder.gep(context.make_array(target)(context, builder, args[0]).data, [args[1]])
        for i, (kind, value) in enumerate(zip(values, cgutils.unpack_tuple(builder, args[2]), strict=True)):
            builder.store(context.cast(builder, value, kind, target.dtype), cgutils.gep(builder, start, i))
        return builder.add(args[1], cgutils.intp_t(len(values)))

    return types.intp(target, types.intp, values), build


# put(target, at, values) writes a tuple of any numbers from index `at`, and returns the index after them.
put: Callable[[np.ndarray, int, tuple[float, ...]], int] = _put


@intrinsic
def _put_bits(typing_context: Any, target: Any, at: Any, planes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(8), 64)
        total = nothing = ir.Constant(vector, [0] * 64)
        for place, plane in enumerate(cgutils.unpack_tuple(builder, args[2])):
            bits = builder.bitcast(plane, ir.VectorType(ir.IntType(1), 64))
            total = builder.or_(total, builder.select(bits, ir.Constant(vector, [1 << place] * 64), nothing))
        start = builder.gep(context.make_array(target)(context, builder, args[0]).data, [args[1]])
        builder.store(total, builder.bitcast(start, vector.as_pointer()), align=1)
        return context.get_dummy_value()

    return types.void(target, types.intp, planes), build


# put_bits(target, at, planes) writes 64 octets from index `at`: bit i of the nth plane is bit n of octet i.
put_bits: Callable[[np.ndarray, int, tuple[int, ...]], None] = _put_bits


@intrinsic
def _total(typing_context: Any, values: Any, cards: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), 64)
        start = builder.bitcast(
            context.make_array(values)(context, builder, args[0]).data, vector.as_pointer()
        )
        chosen = builder.bitcast(args[1], ir.VectorType(ir.IntType(1), 64))
        terms = builder.select(chosen, builder.load(start, align=4), ir.Constant(vector, [0.0] * 64))
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), vector])
        add_up = cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.fadd.v64f32")
        return builder.call(add_up, [ir.FloatType()(-0.0), terms], fastmath=["reassoc"])

    return types.float32(values, types.int64), build


# total(values, cards) adds up those of 64 floats whose bits are set. A loop's end would be mispredicted.
total: Callable[[np.ndarray, int], float] = _total


@kernel
def flag(condition: bool) -> float:
    return 1.0 if condition else 0.0
