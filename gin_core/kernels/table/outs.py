"""Outs, as `analysis.terms` defines them."""

from gin_core.kernels.jit import kernel

from .melds import completing, deadwood


@kernel
def outs(hand: int) -> int:
    """Return the cards that would make or extend a meld with `hand`, at no cost in deadwood."""
    now, rest, found = deadwood(hand), completing(hand), 0
    while rest:
        bit = rest & -rest
        rest ^= bit
        if deadwood(hand | bit) <= now:
            found |= bit
    return found
