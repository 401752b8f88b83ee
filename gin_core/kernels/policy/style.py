"""A seat's style: the numbers in the state that say how it plays, and what the networks are told of them."""

import numpy as np

from gin_core.kernels.jit import kernel
from gin_core.kernels.scratch import put
from gin_core.kernels.table.bits import count
from gin_core.kernels.table.chance import below
from gin_core.kernels.table.melds import loose_cards
from gin_core.kernels.table.turn import DISCARDS, HAND, PHASE, SEAT, STOCK, STYLE, STYLE_SIZE, TO_DISCARD

# Percentages, which `analysis.opponents.Style` explains; then whether the seat knows the other's style.
HABIT, EARLY, LATE, SKILL, HOPE, GREED, SLIPS, HOLDS, WHIM, AWARE = range(STYLE_SIZE)
TRAITS = 7
LAST_EARLY_TURN, FIRST_LATE_TURN = 4, 9
_LAST_HOPE = 5  # With so little stock, nobody who would knock holds out for Gin.

# An aim is the deadwood at which the policy must knock, and may not before; or FREE, for its own judgement.
FREE, WAIT_FOR_GIN, WAIT_FOR_LOW = -1, 0, 3


@kernel
def style_at(seat: int) -> int:
    return STYLE + seat * STYLE_SIZE


@kernel
def set_aim(state: np.ndarray, seat: int, aim: int) -> None:
    """Have `seat` played by the policy with this aim."""
    style = state[style_at(seat) :]
    put(style, 0, (100 * (aim != FREE), 10 * aim, 10 * aim, 100, 0, 0, 0, 0, 0))


@kernel
def rounded(state: np.ndarray, hundredths: int) -> int:
    """Round up or down at random, in proportion. A whole number uses no luck."""
    whole, part = hundredths // 100, hundredths % 100
    return whole + 1 if part and below(state, 100) < part else whole


@kernel
def readiness(style: np.ndarray, discards: int) -> int:
    """Return the most deadwood that a habit knocks with after `discards` discards, in hundredths."""
    span = FIRST_LATE_TURN - LAST_EARLY_TURN
    late = max(0, min(discards // 2 + 1 - LAST_EARLY_TURN, span))
    return 10 * (style[EARLY] * (span - late) + style[LATE] * late) // span


@kernel
def holding_back(state: np.ndarray, style: np.ndarray, loose: int) -> int:
    """Return the chance, in percent, that a habit passes up its knock with so many loose cards."""
    for_gin = max(0, min(2 * style[HOLDS] - 100 * (loose - 1), 100)) if state[STOCK] > _LAST_HOPE else 0
    return 100 - (100 - for_gin) * (100 - style[WHIM]) // 100


@kernel
def draw_manner(state: np.ndarray) -> tuple[int, int]:
    """Return the aim of the seat on turn for this move, and whether the policy makes it."""
    style = state[style_at(state[SEAT]) :]
    if not rounded(state, style[HABIT]):
        return FREE, 1
    aim = rounded(state, readiness(style, state[DISCARDS]))
    if style[HOLDS] or style[WHIM]:
        loose = count(loose_cards(state[HAND + state[SEAT]])) - (state[PHASE] == TO_DISCARD)
        aim = WAIT_FOR_GIN if rounded(state, holding_back(state, style, loose)) else aim
    return aim, rounded(state, style[SKILL])


@kernel
def describe_style(style: np.ndarray, weight: int, out: np.ndarray, at: int) -> int:
    """Write TRAITS inputs, times `weight`. They are all 0 for sound play, and so for an unknown style."""
    habit = weight * style[HABIT] / 100
    plain = habit * (100 - style[SKILL]) / 100
    keen = habit * (1 - style[HOLDS] / 200) * (1 - style[WHIM] / 150)
    at = put(out, at, (habit, keen * style[EARLY] / 100, keen * style[LATE] / 100, plain))
    return put(out, at, (plain * style[HOPE] / 100, plain * style[GREED] / 100, weight * style[SLIPS] / 100))
