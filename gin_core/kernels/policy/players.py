"""The compiled players. Each reads only what its own seat can see."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.scratch import floats, integers
from gin_core.kernels.table.chance import uniform
from gin_core.kernels.table.turn import (
    KNOWN,
    PILE,
    PILE_ORDER,
    PILE_SIZE,
    SEAT,
    STATE_SIZE,
    THREW,
    copy_state,
)

from .learned import LIKELY, MOST_OPTIONS, MOVE, evident_move, own_limit, rank_moves
from .plain import plain_move
from .style import SLIPS, draw_manner, rounded, style_at

_SHORT_MEMORY = 4
# Like cards of two suits score the same but for rounding, which differs with the order that kernels load in.
_TIE = 1e-4


@kernel
def pick(state: np.ndarray, scores: np.ndarray, n: int, temperature: float) -> int:
    """Return the best of `n` options, or with a temperature a random one; `scores` then become chances."""
    best = 0
    for i in range(n):
        if scores[i] > scores[best] + _TIE:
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
    for i in range(max(0, state[PILE_SIZE] - _SHORT_MEMORY), state[PILE_SIZE]):
        state[PILE] |= 1 << state[PILE_ORDER + i]
    state[THREW + 1 - state[SEAT]] &= state[PILE]
    state[KNOWN + 1 - state[SEAT]] = 0


@kernel
def policy_move(state: np.ndarray, aim: int, net: np.ndarray, tables: np.ndarray) -> int:
    """A style's slips are those that people make: forgetting cards, and wavering between close moves."""
    move = evident_move(state, tables)
    if move >= 0:
        return move
    options, scores = integers(MOST_OPTIONS, 3), floats(MOST_OPTIONS)
    seen, slips = state, state[style_at(state[SEAT]) + SLIPS]
    if rounded(state, slips):
        seen = integers(STATE_SIZE)
        copy_state(state, seen)
        _forget(seen)
    n = rank_moves(seen, aim, net, tables, LIKELY, options, scores)
    return options[pick(state, scores, n, slips / 100), MOVE]


def choose_lazily(state: np.ndarray, net: np.ndarray, tables: np.ndarray) -> int:
    """Return the move of the seat on turn, in its style. Plain play does not have the policy compiled."""
    aim, skilled = draw_manner(state)
    return policy_move(state, aim, net, tables) if skilled else plain_move(state, own_limit(state, aim))


choose = kernel(choose_lazily)
