"""Sets of cards as bits: 16 to a suit (clubs lowest), the ace lowest within it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from gin_core.kernels.jit import kernel

SUIT = 0x1FFF
RANK = 0x0001_0001_0001_0001
ALL_CARDS = SUIT * RANK
NO_CARD = 63

_SUIT_POINTS = sum(((np.arange(SUIT + 1) >> rank) & 1) * min(rank + 1, 10) for rank in range(13))
SUIT_POINTS = np.asarray(_SUIT_POINTS, dtype=np.uint8)


def _instruction(name: str, *flags: ir.Constant) -> Callable[[int], int]:
    def typed(typing_context: Any, value: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, name)(args[0], *flags)

        return types.int64(types.int64), build

    return intrinsic(typed)


count = _instruction("ctpop")
lowest = _instruction("cttz", ir.IntType(1)(0))
_zeros_above = _instruction("ctlz", ir.IntType(1)(0))


@kernel
def highest(cards: int) -> int:
    """Return the highest bit's place, or 0 if there is none."""
    return 63 - _zeros_above(cards | 1)


@kernel
def turned(cards: int, suits: int) -> int:
    """Return `cards` moved up by one to three suits, spades coming round to clubs. It is one instruction."""
    bits, places = np.uint64(cards), np.uint64(16 * suits)
    return int(np.int64(bits << places | bits >> np.uint64(64) - places))


@kernel
def card_points(card: int) -> int:
    return min((card & 15) + 1, 10)


@kernel
def points(cards: int) -> int:
    low = np.int64(SUIT_POINTS[cards & SUIT]) + np.int64(SUIT_POINTS[(cards >> 16) & SUIT])
    return int(
        low + np.int64(SUIT_POINTS[(cards >> 32) & SUIT]) + np.int64(SUIT_POINTS[(cards >> 48) & SUIT])
    )


@kernel
def ranks_of(cards: int) -> int:
    """Return the ranks that occur in `cards`, as 13 bits."""
    cards |= cards >> 32
    return (cards | (cards >> 16)) & SUIT


@kernel
def same_rank(cards: int) -> int:
    """Return all four cards of each rank that occurs in `cards`."""
    cards |= turned(cards, 2)
    return cards | turned(cards, 1)


@kernel
def beside(cards: int) -> int:
    return ((cards << 1) | (cards >> 1)) & ALL_CARDS


@kernel
def top_points(cards: int) -> int:
    """Return the points of the highest card, or 0 if there is none."""
    return min(64 - _zeros_above(ranks_of(cards)), 10)


@kernel
def nth_card(cards: int, n: int) -> int:
    for _ in range(n):
        cards &= cards - 1
    return lowest(cards)
