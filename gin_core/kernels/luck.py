"""The luck of a draw: what the card is worth to its drawer, less what the stock's average card is.

It averages exactly 0 whatever the weights, so taking it from a result removes noise and adds no bias.
"""

import numpy as np

from .jit import kernel
from .table.bits import ALL_CARDS, RANK, count, lowest, points, top_points
from .table.melds import completing, loose_cards
from .table.turn import GIN_BONUS, HAND, LIMIT, MULTIPLIER, PILE, SEAT

# In points, fitted by least squares to self-play, where they explain two fifths of a deal's variance.
_GIN_BY_DEADWOOD, _SUDDEN_GIN, _GIN_IN_A_RACE = 0.4, 7.0, 5.0
_MELDED_CARD, _KNOCK_BY_DEADWOOD, _HIS_OUT = 3.5, 0.28, -3.2


@kernel
def draw_luck(state: np.ndarray, card: int) -> float:
    """Return seat 0's luck, in points, if the seat on turn draws `card`. It looks at both hands."""
    seat, limit = state[SEAT], state[LIMIT]
    hand, theirs = state[HAND + seat], state[HAND + 1 - seat]
    stock = ALL_CARDS & ~(hand | theirs | state[PILE])
    loose, their_loose, share = loose_cards(hand), loose_cards(theirs), 1 / count(stock)
    knock = _KNOCK_BY_DEADWOOD * points(their_loose)
    gin = state[GIN_BONUS] + _GIN_BY_DEADWOOD * points(their_loose)
    gin += _SUDDEN_GIN * (count(loose) > 1) + _GIN_IN_A_RACE * (count(their_loose) <= 2)
    melding, his = completing(hand) & stock, completing(theirs) & stock
    # Of the cards that do not meld, these are low enough for a knock.
    room = 13 if points(loose) <= limit else max(0, limit - points(loose) + top_points(loose))
    low = RANK * ((1 << room) - 1) & stock & ~melding
    luck = _HIS_OUT * ((his >> card & 1) - share * count(his)) + knock * (
        (low >> card & 1) - share * count(low)
    )
    while melding:
        out = lowest(melding)
        melding &= melding - 1
        left = loose_cards(hand | 1 << out)
        kept = points(left) - top_points(left)
        gain = _MELDED_CARD * (count(loose) + 1 - count(left)) + knock * (kept <= limit) if kept else gin
        luck += gain * ((out == card) - share)
    return luck * (1 - 2 * seat) * state[MULTIPLIER]
