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
            data = cgutils.alloca_once(builder, context.get_data_type(dtype), size=prod(shape))
            data.align = 32  # A vector that lies across two cache lines costs double.
            context.populate_array(
                array,
                data=data,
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
put: Callable[[np.ndarray, int, tuple[float | np.float32, ...]], int] = _put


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


@intrinsic
def _tally(typing_context: Any, sums: Any, weight: Any, facts: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, packed = ir.VectorType(ir.FloatType(), 8), ir.Constant(ir.VectorType(ir.IntType(8), 8), None)
        for lane, (kind, fact) in enumerate(zip(facts, cgutils.unpack_tuple(builder, args[2]), strict=True)):
            small = context.cast(builder, fact, kind, types.int8)
            packed = builder.insert_element(packed, small, ir.IntType(32)(lane))
        terms = builder.fmul(builder.sitofp(packed, vector), spread(builder, args[1], 8))
        start = builder.bitcast(context.make_array(sums)(context, builder, args[0]).data, vector.as_pointer())
        builder.store(builder.fadd(builder.load(start, align=4), terms), start, align=4)
        return context.get_dummy_value()

    return types.void(sums, types.float32, facts), build


# tally(sums, weight, facts) adds `weight` times each of up to eight facts, from -128 to 127, to eight sums.
tally: Callable[[np.ndarray, float, tuple[int, ...]], None] = _tally


def packer(widths: tuple[int, ...]) -> Callable[[tuple[int, ...]], int]:
    """Build a function that packs a tuple of numbers, of so many bits each, into one."""
    assert sum(widths) < 64

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        packed = ir.IntType(64)(0)
        for width, value in zip(widths, cgutils.unpack_tuple(builder, args[0]), strict=True):
            packed = builder.or_(builder.shl(packed, packed.type(width)), value)
        return packed

    def typed(typing_context: Any, values: Any) -> Any:
        return types.int64(values), build

    return intrinsic(typed)


def spread(builder: Any, value: Any, lanes: int) -> Any:
    """Build a vector with the float `value` in every lane."""
    zero = ir.Constant(ir.VectorType(ir.FloatType(), lanes), None)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), lanes), [0] * lanes)
    return builder.shuffle_vector(builder.insert_element(zero, value, ir.IntType(32)(0)), zero, first_lane)


_FLAGS = np.array([0, 1], np.float32)


@kernel
def flag(condition: bool) -> float:
    """Looked up, because a choice between two floats compiles to a branch, which is often mispredicted."""
    return _FLAGS[int(condition)]
