"""The one shape of network used everywhere: context and item inputs, two hidden layers, four outputs.

The context is shared by the items of a decision, so its part of the first layer is computed once.
Weights are one flat array: context rows, item rows, second layer, its bias, output layer, its bias.
The first layer's bias is the row of a context input that is always 1.
"""

from collections.abc import Callable
from functools import reduce
from itertools import product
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


def _layer(width: int, *, rectify: bool, chains: int = 1, items: int = 1) -> Callable[..., None]:
    """Build `out = bias + inputs @ weights`, for `items` rows of a number of inputs that `chains` divides.

    Numba's own loops store the sums after every input, which is several times slower than holding them
    in vector registers. Separate chains of sums keep a narrow layer from waiting on each addition, and
    items taken together share each load of the weights.
    """
    lanes = min(width, 32)  # LLVM falls back to scalars for a vector whose size is no power of two
    vector, pieces = ir.VectorType(ir.FloatType(), lanes), range(width // lanes)
    zero = ir.Constant(vector, [0.0] * lanes)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), lanes), [0] * lanes)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        out, bias, inputs, weights = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, args, strict=True)
        )
        size = inputs.nitems.type
        rows = builder.udiv(inputs.nitems, size(items))

        def place(array: Any, row: Any, piece: int) -> Any:
            start = builder.add(builder.mul(row, size(width)), size(piece * lanes))
            return builder.bitcast(builder.gep(array.data, [start]), vector.as_pointer())

        def spread(item: int, row: Any) -> Any:
            value = builder.load(builder.gep(inputs.data, [builder.add(builder.mul(rows, size(item)), row)]))
            return builder.shuffle_vector(
                builder.insert_element(zero, value, ir.IntType(32)(0)), zero, first_lane
            )

        # There are registers enough for a whole layer of one item, but only for a piece of two.
        for group in [pieces] if items == 1 else [[piece] for piece in pieces]:
            sums = {
                (item, piece, chain): cgutils.alloca_once_value(
                    builder, zero if chain else builder.load(place(bias, size(0), piece), align=4)
                )
                for item, piece, chain in product(range(items), group, range(chains))
            }
            with cgutils.for_range(builder, builder.udiv(rows, size(chains))) as loop:
                for (item, piece, chain), total in sums.items():
                    row = builder.add(builder.mul(loop.index, size(chains)), size(chain))
                    factors = builder.load(place(weights, row, piece), align=4)
                    term = builder.fmul(spread(item, row), factors, flags=["contract"])
                    builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
            for item, piece in product(range(items), group):
                result = reduce(
                    builder.fadd, [builder.load(sums[item, piece, chain]) for chain in range(chains)]
                )
                if rectify:
                    result = builder.select(builder.fcmp_ordered(">", result, zero), result, zero)
                builder.store(result, place(out, size(item), piece), align=4)
        return context.get_dummy_value()

    def typed(typing_context: Any, out: Any, bias: Any, inputs: Any, weights: Any) -> Any:
        return types.void(out, bias, inputs, weights), build

    return intrinsic(typed)


_context_layer = _layer(WIDE, rectify=False)
_item_layer, _item_pair = _layer(WIDE, rectify=True), _layer(WIDE, rectify=True, items=2)
_second_layer, _second_pair = _layer(NARROW, rectify=True, chains=4), _layer(NARROW, rectify=True, items=2)
_output_layer = _layer(OUTPUTS, rectify=False, chains=8)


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
def _places(net: np.ndarray, item_size: int) -> tuple[int, int, int]:
    """Return where the item rows, the second layer and the output layer start."""
    second = len(net) - TAIL
    return second - WIDE * item_size, second, second + WIDE * NARROW + NARROW


@kernel
def evaluate(net: np.ndarray, prepared: np.ndarray, item: np.ndarray, out: np.ndarray) -> None:
    wide, narrow = floats(WIDE), floats(NARROW)
    first, second, last = _places(net, len(item))
    _item_layer(wide, prepared, item, net[first:])
    _second_layer(narrow, net[last - NARROW :], wide, net[second:])
    _output_layer(out, net[last + NARROW * OUTPUTS :], narrow, net[last:])


@kernel
def evaluate_all(net: np.ndarray, prepared: np.ndarray, items: np.ndarray, out: np.ndarray) -> None:
    """Evaluate each row of `items`, two at a time where it can."""
    wide, narrow = floats(2, WIDE), floats(2, NARROW)
    first, second, last = _places(net, items.shape[1])
    for i in range(0, len(items) - 1, 2):
        _item_pair(wide, prepared, items[i : i + 2], net[first:])
        _second_pair(narrow, net[last - NARROW :], wide, net[second:])
        for j in range(2):
            _output_layer(out[i + j], net[last + NARROW * OUTPUTS :], narrow[j], net[last:])
    if len(items) & 1:
        evaluate(net, prepared, items[-1], out[len(items) - 1])
