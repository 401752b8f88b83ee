"""Play by rules of thumb, with no network: the field's baseline, and people who count a little more."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.table.bits import NO_CARD, card_points, count, lowest, nth_card, points, top_points
from gin_core.kernels.table.chance import below, uniform
from gin_core.kernels.table.melds import completing, least_discards, loose_cards
from gin_core.kernels.table.turn import (
    DISCARD,
    DRAW,
    FULL_STOCK,
    HAND,
    JUST_TOOK,
    KNOCK,
    LOGGED,
    PHASE,
    PILE,
    SEAT,
    STOCK,
    STOCK_ONLY,
    TAKE,
    TO_DISCARD,
    TOOK,
    logged,
    top_card,
)

from .learned import decline
from .style import GREED, HOPE, SLIPS, rounded, style_at

_MOST_GRABBED = 9  # points of a card taken only to lower the deadwood, at the greediest
_WORST_SLIP = 6  # points by which a discard is misjudged, at the sloppiest


@kernel
def plain_move(state: np.ndarray, limit: int) -> int:
    """Knock within `limit`. With no hope, greed or slips this is exactly the published baseline."""
    seat = state[SEAT]
    hand, style = state[HAND + seat], state[style_at(seat) :]
    if state[PHASE] == STOCK_ONLY:
        return DRAW
    if state[PHASE] != TO_DISCARD:
        melds = completing(hand) >> top_card(state) & 1
        return TAKE if melds or (style[GREED] and _grabs(state, style[GREED])) else decline(state)
    legal = allowed = hand & ~(1 << state[JUST_TOOK])
    if state[JUST_TOOK] != NO_CARD:
        for ago in range(state[LOGGED + seat]):
            took, threw = logged(state, seat, ago)
            if took == state[JUST_TOOK]:
                allowed &= ~(1 << threw)
    least, discards = least_discards(hand, allowed or legal)
    if least > limit and (style[HOPE] or style[SLIPS]):
        return DISCARD + _hopeful_discard(state, style, discards | (allowed & loose_cards(hand)))
    card = nth_card(discards, below(state, count(discards)))
    return (KNOCK if least <= limit else DISCARD) + card


@kernel
def _grabs(state: np.ndarray, greed: int) -> bool:
    seat, top = state[SEAT], top_card(state)
    lowers = card_points(top) < top_points(loose_cards(state[HAND + seat]))
    new = not state[TOOK + seat] >> top & 1
    return lowers and new and card_points(top) <= rounded(state, _MOST_GRABBED * greed)


@kernel
def _hopeful_discard(state: np.ndarray, style: np.ndarray, choices: int) -> int:
    """Return the card that leaves least deadwood, less credit for live outs, which fades with the stock."""
    hand, best, lowest_cost = state[HAND + state[SEAT]], NO_CARD, 1e9
    credit = style[HOPE] / 100 * (0.15 + 0.55 * state[STOCK] / FULL_STOCK)
    while choices:
        card = lowest(choices)
        choices &= choices - 1
        left = loose_cards(hand ^ 1 << card)
        outs = completing(left) & ~hand & ~state[PILE]
        slip = uniform(state) * (0.01 + _WORST_SLIP * style[SLIPS] / 100)
        cost = points(left) - credit * (3 * count(outs) + points(outs)) + slip
        if cost < lowest_cost:
            best, lowest_cost = card, cost
    return best
