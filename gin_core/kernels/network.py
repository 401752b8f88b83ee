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

from .jit import inlined, kernel
from .layers import MOST_INPUTS, layer, sparse_layer
from .scratch import floats

WIDE, NARROW, OUTPUTS = 96, 32, 4
TAIL = WIDE * NARROW + NARROW + NARROW * OUTPUTS + OUTPUTS

_NOTHING = np.zeros(MOST_INPUTS, np.float32)
_context_layer, _output_layer = layer(WIDE), layer(OUTPUTS, chains=8)
_sparse_first, _sparse_second = (
    sparse_layer(WIDE, rectify=False),
    sparse_layer(NARROW, rectify=True, chains=2),
)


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


@inlined
def _finish(
    net: np.ndarray, prepared: np.ndarray, item: np.ndarray, before: np.ndarray, out: np.ndarray
) -> None:
    """Evaluate `item`, given the first layer's sums for the item `before`."""
    wide, narrow = floats(WIDE), floats(NARROW)
    first, second, last = _places(net, len(item))
    _sparse_first(wide, prepared, item, before, net[first:])
    _sparse_second(narrow, net[last - NARROW :], wide, _NOTHING, net[second:])
    _output_layer(out, net[last + NARROW * OUTPUTS :], narrow, net[last:])


@kernel
def evaluate(net: np.ndarray, prepared: np.ndarray, item: np.ndarray, out: np.ndarray) -> None:
    """An item has eight inputs at least."""
    _finish(net, prepared, item, _NOTHING, out)


@kernel
def evaluate_all(net: np.ndarray, context: np.ndarray, items: np.ndarray, out: np.ndarray) -> None:
    """Evaluate each row of `items`. Most of an item's inputs are the first one's, and are not added again.

    The context, like an item, has eight inputs at least.
    """
    shared = floats(WIDE)
    _sparse_first(shared, _NOTHING, context, _NOTHING, net)
    _sparse_first(shared, shared, items[0], _NOTHING, net[_places(net, items.shape[1])[0] :])
    for i in range(len(items)):
        _finish(net, shared, items[i], items[0], out[i])
