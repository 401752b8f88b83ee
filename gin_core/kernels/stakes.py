"""What a deal's result is worth in the match: the chance of winning it, or the final margin.

A result is seat 0's points, one further from 0 unless the deal was void, since a win can score nothing.
A table holds the worth of the rest of the match, by dealer and by the points that each seat needs.
"""

import numpy as np

from .jit import kernel
from .table.dealing import next_dealer
from .table.turn import BOX_BONUS, DEALER, GAME_BONUS, MULTIPLIER, NEED, NEXT_DEALER, points_for, sign_for

# Doubled, the largest bonus and ten picture cards come to less than this.
MOST_RESULT = 400
# Typical results, won and lost. A point's value is the slope of the worth across them.
_TYPICAL = (-45, -30, -15, -5, 5, 15, 30, 45)

_next_dealer = kernel(next_dealer)


@kernel
def result_of(state: np.ndarray) -> int:
    return points_for(state, 0) + sign_for(state, 0)


@kernel
def settle_up(state: np.ndarray) -> None:
    """Move the needs and the dealer on from a finished deal."""
    points = points_for(state, 0)
    state[NEED], state[NEED + 1] = state[NEED] - max(points, 0), state[NEED + 1] + min(points, 0)
    state[DEALER] = _next_dealer(state[DEALER], sign_for(state, 0), state[NEXT_DEALER])


@kernel
def worth(table: np.ndarray, state: np.ndarray, by_margin: bool, result: int) -> float:
    """Return seat 0's chance once the deal has ended in `result`, or the margin still to come with it."""
    sign = np.sign(result)
    points, dealer = result - sign, _next_dealer(state[DEALER], sign, state[NEXT_DEALER])
    rest = table[dealer, max(state[NEED] - max(points, 0), 0), max(state[NEED + 1] + min(points, 0), 0)]
    return rest + by_margin * (points + sign * state[BOX_BONUS])


@kernel
def fill_worths(table: np.ndarray, state: np.ndarray, by_margin: bool, out: np.ndarray) -> None:
    for result in range(-MOST_RESULT, MOST_RESULT + 1):
        out[MOST_RESULT + result] = worth(table, state, by_margin, result)


@kernel
def point_worth(table: np.ndarray, state: np.ndarray, by_margin: bool) -> float:
    """Return what one point of this deal adds to the worth."""
    rise, run = 0.0, 0
    for points in _TYPICAL:
        rise += points * worth(table, state, by_margin, points * state[MULTIPLIER] + np.sign(points))
        run += points * points * state[MULTIPLIER]
    return rise / run


@kernel
def _occurs(counts: np.ndarray, result: int) -> bool:
    return counts[0, MOST_RESULT + result] + counts[1, MOST_RESULT + result] > 0


@kernel
def fill_table(counts: np.ndarray, state: np.ndarray, by_margin: bool, table: np.ndarray) -> None:
    """Fill `table` from `counts[dealer, MOST_RESULT + result]`, using `state` for its rules and as scratch.

    Void deals change nothing, and so few score nothing that they are left out as well.
    """
    most = MOST_RESULT
    while most > 2 and not (_occurs(counts, most) or _occurs(counts, -most)):
        most -= 1
    won, lost = (state[GAME_BONUS], -state[GAME_BONUS]) if by_margin else (1, 0)
    for need0 in range(table.shape[1]):
        for need1 in range(table.shape[2]):
            for dealer in range(2):
                state[DEALER], state[NEED], state[NEED + 1] = dealer, need0, need1
                total, deals = 0.0, 0.0
                for result in range(2, most + 1 if need0 and need1 else 0):
                    wins, losses = counts[dealer, MOST_RESULT + result], counts[dealer, MOST_RESULT - result]
                    total += wins * worth(table, state, by_margin, result)
                    total += losses * worth(table, state, by_margin, -result)
                    deals += wins + losses
                table[dealer, need0, need1] = total / deals if deals else won if need0 == 0 else lost
