"""Any moves played out against the real hidden hand, for the comparisons that a `Trial` does not make."""

import numpy as np

from gin_core.analysis.worlds import Arm, Worlds
from gin_core.lab.studies.trial import ORDERS
from gin_core.rules.cards import to_mask
from gin_core.rules.deal import Deal


def played_out(deal: Deal, opponent: str, seed: int, arms: list[Arm]) -> np.ndarray:
    """Return `rollouts`' notes by order of the stock and by arm. Every arm meets the same orders."""
    seat = deal.to_move
    hands, stocks = (np.full(ORDERS, to_mask(cards)) for cards in (deal.hands[1 - seat], deal.stock))
    return Worlds(deal.view(seat), seed, opponent).play(arms, 0, hands, stocks)
