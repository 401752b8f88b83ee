"""A network's layers as vector code. It names no processor's instructions, so LLVM compiles it for any."""

from collections.abc import Callable
from functools import reduce
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .scratch import spread

MOST_INPUTS = 128
# For each octet, the places of its set bits, an octet each.
_SET_BITS = [
    int.from_bytes(bytes(place for place in range(8) if octet >> place & 1), "little") for octet in range(256)
]


def _vector_at(builder: Any, data: Any, start: Any, lanes: int) -> Any:
    return builder.bitcast(builder.gep(data, [start]), ir.VectorType(ir.FloatType(), lanes).as_pointer())


def _rectified(builder: Any, vector: Any) -> Any:
    zero = ir.Constant(vector.type, None)
    return builder.select(builder.fcmp_ordered(">", vector, zero), vector, zero)


def _add_rows(
    builder: Any, arrays: list[Any], width: int, chains: int, rectify: bool, steps: Any, term: Any
) -> None:
    """Build `out = bias + factor * weights[row]`, summed over `steps * chains` of `term(n) -> row, factor`.

    Numba's own loops store the sums after every input, which is several times slower than holding them
    in vector registers. Separate chains of sums keep a narrow layer from waiting on each addition.
    """
    out, bias, weights = (array.data for array in arrays)
    lanes = min(width, 32)  # LLVM falls back to scalars for a vector whose size is no power of two
    size, starts, sums = cgutils.intp_t, range(0, width, lanes), {}
    for start, chain in product(starts, range(chains)):
        first = builder.load(_vector_at(builder, bias, size(start), lanes), align=4)
        sums[start, chain] = cgutils.alloca_once_value(builder, first.type(None) if chain else first)
    with cgutils.for_range(builder, steps) as loop:
        for chain in range(chains):
            row, factor = term(builder.add(builder.mul(loop.index, size(chains)), size(chain)))
            for start in starts:
                place = builder.add(builder.mul(row, size(width)), size(start))
                values = builder.load(_vector_at(builder, weights, place, lanes), align=4)
                share = builder.fmul(spread(builder, factor, lanes), values, flags=["contract"])
                total = builder.fadd(builder.load(sums[start, chain]), share, flags=["contract"])
                builder.store(total, sums[start, chain])
    for start in starts:
        result = reduce(builder.fadd, [builder.load(sums[start, chain]) for chain in range(chains)])
        result = _rectified(builder, result) if rectify else result
        builder.store(result, _vector_at(builder, out, size(start), lanes), align=4)


def _arrays(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    kinds = zip(signature.args, args, strict=True)
    return [context.make_array(kind)(context, builder, value) for kind, value in kinds]


def layer(width: int, *, chains: int = 1) -> Callable[..., None]:
    """Build `out = bias + inputs @ weights`, for a number of inputs that `chains` divides."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        out, bias, inputs, weights = _arrays(context, builder, signature, args)

        def term(row: Any) -> tuple[Any, Any]:
            return row, builder.load(builder.gep(inputs.data, [row]))

        steps = builder.udiv(inputs.nitems, cgutils.intp_t(chains))
        _add_rows(builder, [out, bias, weights], width, chains, False, steps, term)
        return context.get_dummy_value()

    def typed(typing_context: Any, out: Any, bias: Any, inputs: Any, weights: Any) -> Any:
        return types.void(out, bias, inputs, weights), build

    return intrinsic(typed)


def _list_changes(
    context: Any, builder: Any, inputs: Any, before: Any, rectify: bool
) -> tuple[Any, Any, Any]:
    """Build `inputs - before`, a list of the places where that is not 0, and its length, with no branch.

    There must be eight inputs at least. One more place follows the list, and its change is 0.
    """
    size, word, octet = cgutils.intp_t, ir.IntType(64), ir.IntType(8)
    changes = cgutils.alloca_once(builder, ir.FloatType(), size=MOST_INPUTS + 1)
    places = cgutils.alloca_once(builder, octet, size=MOST_INPUTS + 8)
    table = context.insert_unique_const(builder.module, "set_bits", ir.ArrayType(word, 256)(_SET_BITS))
    length, last = cgutils.alloca_once_value(builder, size(0)), builder.sub(inputs.nitems, size(8))
    with cgutils.for_range_slice(builder, size(0), inputs.nitems, size(8)) as (at, _):
        start = builder.select(builder.icmp_signed("<", at, last), at, last)  # The last eight overlap.
        new, old = (
            builder.load(_vector_at(builder, each.data, start, 8), align=4) for each in (inputs, before)
        )
        change = _rectified(builder, builder.fsub(new, old)) if rectify else builder.fsub(new, old)
        builder.store(change, _vector_at(builder, changes, start, 8), align=4)
        bits = builder.bitcast(builder.fcmp_unordered("!=", change, change.type(None)), octet)
        bits = builder.lshr(builder.zext(bits, word), builder.sub(at, start))
        listed = builder.add(
            builder.load(builder.gep(table, [size(0), bits])), builder.mul(at, word(0x0101_0101_0101_0101))
        )
        end = builder.gep(places, [builder.load(length)])
        builder.store(listed, builder.bitcast(end, word.as_pointer()), align=1)
        builder.store(builder.add(builder.load(length), builder.ctpop(bits)), length)
    builder.store(ir.FloatType()(0), builder.gep(changes, [inputs.nitems]))
    builder.store(builder.trunc(inputs.nitems, octet), builder.gep(places, [builder.load(length)]))
    return changes, places, builder.load(length)


def sparse_layer(width: int, *, rectify: bool, chains: int = 1) -> Callable[..., None]:
    """Build `out = bias + (inputs - before) @ weights`, reading only the rows that count.

    There are one or two `chains`. With `rectify`, both the difference and the result are rectified.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        out, bias, inputs, before, weights = _arrays(context, builder, signature, args)
        changes, places, length = _list_changes(context, builder, inputs, before, rectify)

        def term(number: Any) -> tuple[Any, Any]:
            row = builder.zext(builder.load(builder.gep(places, [number])), cgutils.intp_t)
            return row, builder.load(builder.gep(changes, [row]))

        steps = builder.udiv(builder.add(length, cgutils.intp_t(chains - 1)), cgutils.intp_t(chains))
        _add_rows(builder, [out, bias, weights], width, chains, rectify, steps, term)
        return context.get_dummy_value()

    def typed(typing_context: Any, out: Any, bias: Any, inputs: Any, before: Any, weights: Any) -> Any:
        return types.void(out, bias, inputs, before, weights), build

    return intrinsic(typed)
