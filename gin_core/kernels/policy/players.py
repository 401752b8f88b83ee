"""The compiled players. Each reads only what its own seat can see."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.scratch import floats, integers
from gin_core.kernels.table.bits import NO_CARD, count, nth_card
from gin_core.kernels.table.chance import below, uniform
from gin_core.kernels.table.melds import completing, least_discards
from gin_core.kernels.table.turn import (
    DISCARD,
    DRAW,
    HAND,
    JUST_TOOK,
    KNOCK,
    KNOWN,
    LIMIT,
    LOGGED,
    PHASE,
    PILE,
    PILE_ORDER,
    PILE_SIZE,
    SEAT,
    STATE_SIZE,
    STOCK_ONLY,
    TAKE,
    THREW,
    TO_DISCARD,
    copy_state,
    logged,
    top_card,
)

from .learned import EAGER, LIKELY, MOST_OPTIONS, MOVE, decline, evident_move, rank_moves

# A player is one of the policy's four styles, or one of these.
NOVICE, CASUAL = 4, 5

_CASUAL_MEMORY = 4
_CASUAL_TEMPERATURE = 1.0


@kernel
def novice_move(state: np.ndarray) -> int:
    """The field's standard baseline. Published results rest on its exact behaviour."""
    seat = state[SEAT]
    hand = state[HAND + seat]
    if state[PHASE] == STOCK_ONLY:
        return DRAW
    if state[PHASE] != TO_DISCARD:
        return TAKE if completing(hand) >> top_card(state) & 1 else decline(state)
    legal = allowed = hand & ~(1 << state[JUST_TOOK])
    if state[JUST_TOOK] != NO_CARD:
        for ago in range(state[LOGGED + seat]):
            took, threw = logged(state, seat, ago)
            if took == state[JUST_TOOK]:
                allowed &= ~(1 << threw)
    least, discards = least_discards(hand, allowed or legal)
    card = nth_card(discards, below(state, count(discards)))
    return (KNOCK if least <= state[LIMIT] else DISCARD) + card


@kernel
def pick(state: np.ndarray, scores: np.ndarray, n: int, temperature: float) -> int:
    """Return the best of `n` options, or with a temperature a random one; `scores` then become chances."""
    best = 0
    for i in range(n):
        if scores[i] > scores[best]:
            best = i
    if temperature == 0:
        return best
    top, total = scores[best], 0.0
    for i in range(n):
        scores[i] = np.exp((scores[i] - top) / temperature)
        total += scores[i]
    spot = uniform(state)
    for i in range(n):
        scores[i] /= total
        if 0 <= spot < scores[i]:
            best = i
        spot -= scores[i]
    return best


@kernel
def _forget(state: np.ndarray) -> None:
    """Leave the seat on turn with only the latest discards, and no memory of what the opponent took."""
    state[PILE] = 0
    for i in range(max(0, state[PILE_SIZE] - _CASUAL_MEMORY), state[PILE_SIZE]):
        state[PILE] |= 1 << state[PILE_ORDER + i]
    state[THREW + 1 - state[SEAT]] &= state[PILE]
    state[KNOWN + 1 - state[SEAT]] = 0


@kernel
def policy_move(state: np.ndarray, player: int, net: np.ndarray, tables: np.ndarray) -> int:
    """CASUAL slips as people do: it forgets cards, wavers between close moves and knocks at once."""
    move = evident_move(state)
    if move >= 0:
        return move
    options = integers(MOST_OPTIONS, 3)
    scores = floats(MOST_OPTIONS)
    if player != CASUAL:
        return options[
            pick(state, scores, rank_moves(state, player, net, tables, LIKELY, options, scores), 0.0), MOVE
        ]
    hazy = integers(STATE_SIZE)
    copy_state(state, hazy)
    _forget(hazy)
    n = rank_moves(hazy, EAGER, net, tables, LIKELY, options, scores)
    return options[pick(state, scores, n, _CASUAL_TEMPERATURE), MOVE]


@kernel
def choose(state: np.ndarray, player: int, net: np.ndarray, tables: np.ndarray) -> int:
    return novice_move(state) if player == NOVICE else policy_move(state, player, net, tables)
