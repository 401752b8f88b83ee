"""What the policy network is told about the cards that would meld with a hand."""

import numpy as np

from gin_core.kernels.jit import inlined, kernel
from gin_core.kernels.scratch import flag, floats, put, tally
from gin_core.kernels.table.bits import (
    beside,
    count,
    lowest,
    points,
    same_rank,
    top_points,
)
from gin_core.kernels.table.melds import completing, loose_cards
from gin_core.kernels.table.turn import (
    KNOWN,
    LIMIT,
    THREW,
)

from .card_odds import HELD, IN_STOCK, WANTED, unseen_cards


@kernel
def add_outs(hand: int, unseen: int, after: np.ndarray) -> None:
    """Note, for each card that melds, the loose cards that `hand` would have with it, and its melds' outs."""
    rest = completing(hand) & unseen
    while rest:
        card = lowest(rest) & 63
        rest &= rest - 1
        after[0, card] = left = loose_cards(hand | 1 << card)
        after[1, card] = count(completing((hand | 1 << card) ^ left) & unseen)


@inlined
def describe_outs(
    state: np.ndarray,
    seat: int,
    hand: int,
    thrown: int,
    loose: int,
    belief: np.ndarray,
    after: np.ndarray,
    out: np.ndarray,
) -> int:
    """Write what the cards that meld with `hand` would do for it.

    `after` is what `add_outs` notes of `hand | thrown`.
    """
    unseen, limit, before = unseen_cards(state, seat), state[LIMIT], points(loose)
    # The opponent lets go of cards like those we threw, and keeps those near the ones we took.
    threw, shown = state[THREW + seat] | thrown, state[KNOWN + seat] & hand
    baited, feared = same_rank(threw) | beside(threw), same_rank(shown) | beside(shown)
    drawn, fed, growth = floats(8), floats(8), floats(8)
    for i in range(8):
        drawn[i] = fed[i] = growth[i] = 0
    rest = completing(hand) & unseen
    while rest:
        card = lowest(rest) & 63
        rest &= rest - 1
        left, onward = after[0, card] ^ thrown, after[1, card]
        if left & thrown or not thrown:
            left = loose_cards(hand | 1 << card)
            onward = count(completing((hand | 1 << card) ^ left) & unseen)
        kept, new = points(left) - top_points(left), count(loose) - count(left) >= 2
        melds = flag(left >> card & 1 == 0)
        chance = melds * belief[IN_STOCK, card]
        given = (belief[HELD, card] + chance) * (melds - melds * belief[WANTED, card])
        bait, fear = baited >> card & 1, feared >> card & 1
        facts = new, before - kept, kept == 0, kept <= limit, kept <= 3, count(left) == 2, bait, fear
        tally(drawn, chance, facts)
        tally(fed, given, facts)
        tally(growth, chance, (not new, new * onward, new * count(completing(left) & unseen)))
    at = put(out, 0, (drawn[0] / 2, growth[0] / 2, drawn[1] / 40, drawn[2] / 2, drawn[3] / 2, drawn[4] / 2))
    at = put(out, at, (drawn[5] / 2, growth[1] / 8, growth[2] / 6, fed[0] / 2, fed[1] / 40, fed[2] / 2))
    return put(out, at, (fed[3] / 2, fed[6] / 2, fed[7] / 2, min(drawn[2], 1.0), min(drawn[0], 1.0)))
