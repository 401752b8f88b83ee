"""The one shape of network used everywhere: context and item inputs, two hidden layers, four outputs.

The context is shared by the items of a decision, so its part of the first layer is computed once.
Weights are one flat array: context rows, item rows, second layer, its bias, output layer, its bias.
The first layer's bias is the row of a context input that is always 1.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .jit import kernel
from .scratch import floats

WIDE, NARROW, OUTPUTS = 96, 32, 4
TAIL = WIDE * NARROW + NARROW + NARROW * OUTPUTS + OUTPUTS


def _layer(width: int, chains: int, rectify: bool) -> Callable[..., None]:
    """Build `out = bias + inputs @ weights`, for a number of inputs that `chains` divides.

    Numba's own loops store the sums after every input, which is several times slower than holding them
    in vector registers. Separate chains of sums keep a narrow layer from waiting on each addition.
    """
    lanes = min(width, 32)  # LLVM falls back to scalars for a vector whose size is no power of two
    vector, pieces = ir.VectorType(ir.FloatType(), lanes), width // lanes
    zero = ir.Constant(vector, [0.0] * lanes)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), lanes), [0] * lanes)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        out, bias, inputs, weights = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, args, strict=True)
        )
        size = inputs.nitems.type

        def place(array: Any, row: Any, piece: int) -> Any:
            start = builder.add(builder.mul(row, size(width)), size(piece * lanes))
            return builder.bitcast(builder.gep(array.data, [start]), vector.as_pointer())

        starts = [[builder.load(place(bias, size(0), piece), align=4) for piece in range(pieces)]]
        starts += [[zero] * pieces] * (chains - 1)
        sums = [[cgutils.alloca_once_value(builder, start) for start in chain] for chain in starts]
        with cgutils.for_range(builder, builder.udiv(inputs.nitems, size(chains))) as loop:
            for chain in range(chains):
                row = builder.add(builder.mul(loop.index, size(chains)), size(chain))
                value = builder.load(builder.gep(inputs.data, [row]))
                spread = builder.insert_element(zero, value, ir.IntType(32)(0))
                spread = builder.shuffle_vector(spread, zero, first_lane)
                for piece, total in enumerate(sums[chain]):
                    factors = builder.load(place(weights, row, piece), align=4)
                    term = builder.fmul(spread, factors, flags=["contract"])
                    builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        for piece in range(pieces):
            result = reduce(builder.fadd, [builder.load(chain[piece]) for chain in sums])
            if rectify:
                result = builder.select(builder.fcmp_ordered(">", result, zero), result, zero)
            builder.store(result, place(out, size(0), piece), align=4)
        return context.get_dummy_value()

    def typed(typing_context: Any, out: Any, bias: Any, inputs: Any, weights: Any) -> Any:
        return types.void(out, bias, inputs, weights), build

    return intrinsic(typed)


_context_layer = _layer(WIDE, 1, rectify=False)
_item_layer = _layer(WIDE, 1, rectify=True)
_second_layer = _layer(NARROW, 4, rectify=True)
_output_layer = _layer(OUTPUTS, 8, rectify=False)


@intrinsic
def _sum_rows(typing_context: Any, table: Any, rows: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), OUTPUTS)
        start = builder.bitcast(
            context.make_array(table)(context, builder, args[0]).data, vector.as_pointer()
        )
        places = (builder.gep(start, [row]) for row in cgutils.unpack_tuple(builder, args[1]))
        total = reduce(builder.fadd, [builder.load(place, align=4) for place in places])
        lanes = [builder.extract_element(total, ir.IntType(32)(lane)) for lane in range(OUTPUTS)]
        return context.make_tuple(builder, signature.return_type, lanes)

    return types.UniTuple(types.float32, OUTPUTS)(table, rows), build


# sum_rows(table, rows) adds up a tuple of rows of a flat table that is OUTPUTS wide, a whole row at a time.
sum_rows: Callable[[np.ndarray, tuple[int, ...]], tuple[float, float, float, float]] = _sum_rows


@kernel
def prepare(net: np.ndarray, context: np.ndarray, prepared: np.ndarray) -> None:
    """Write the context's share of the first layer into `prepared`."""
    for i in range(WIDE):
        prepared[i] = 0
    _context_layer(prepared, prepared, context, net)


@kernel
def evaluate(net: np.ndarray, prepared: np.ndarray, item: np.ndarray, out: np.ndarray) -> None:
    wide, narrow = floats(WIDE), floats(NARROW)
    second = len(net) - TAIL
    last = second + WIDE * NARROW + NARROW
    _item_layer(wide, prepared, item, net[second - WIDE * len(item) :])
    _second_layer(narrow, net[last - NARROW :], wide, net[second:])
    _output_layer(out, net[last + NARROW * OUTPUTS :], narrow, net[last:])
