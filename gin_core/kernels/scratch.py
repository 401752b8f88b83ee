"""Scratch arrays on the stack, and a quick way to fill them. For use inside kernels only."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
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
floats, integers = _scratch(types.float32), _scratch(types.int64)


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


@kernel
def flag(condition: bool) -> float:
    return 1.0 if condition else 0.0
