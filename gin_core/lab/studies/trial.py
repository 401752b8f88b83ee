"""One position on trial: rival moves played out against the real hidden hand, over the same stock orders."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from gin_core.analysis.ranking import waiting_discards
from gin_core.analysis.worlds import Arm, Worlds
from gin_core.kernels.policy.style import FREE, WAIT_FOR_GIN, WAIT_FOR_LOW
from gin_core.kernels.rollouts import POINTS
from gin_core.rules.cards import Card, to_mask
from gin_core.rules.deal import Deal
from gin_core.rules.melds import Arrangement, arrange, best_discards, deadwood
from gin_core.rules.moves import Action, Move
from gin_core.rules.showdown import Showdown, settle
from gin_core.rules.view import View

from .design import MAIN_OPPONENT, WAITS, Case
from .results import name_of
from .tally import Reading

# Past a few orders of the stock, most of the noise is the hidden hand's, and another deal is the better buy.
# Positions that seldom arise get more.
ORDERS, RARE_ORDERS = 5, 16
AIMS = dict(zip(WAITS, (FREE, WAIT_FOR_LOW, WAIT_FOR_GIN), strict=True))


class Trial:
    """The discard of the seat on turn. Points are that seat's, before any doubling."""

    def __init__(self, deal: Deal, opponent: str, seed: int) -> None:
        self.deal, self.opponent, self.seed = deal, opponent, seed
        hand, self.hidden_hand = deal.hands[deal.to_move], deal.hands[1 - deal.to_move]
        self.knocking_discard = best_discards(hand, keep=deal.table.just_took)[0]
        self.knocking_hand = tuple(card for card in hand if card != self.knocking_discard)
        self.least_deadwood = deadwood(self.knocking_hand)
        self.may_knock = self.least_deadwood <= deal.knock_limit

    @cached_property
    def view(self) -> View:
        return self.deal.view(self.deal.to_move)

    @cached_property
    def spread(self) -> Arrangement:
        return arrange(self.knocking_hand)

    @cached_property
    def showdown(self) -> Showdown:
        """What knocking now would bring."""
        upcard = self.view.upcard if self.view.variant.upcard_rules else None
        return settle(self.knocking_hand, self.hidden_hand, upcard)

    def knock_minus_wait(self, orders: int) -> dict[str, float]:
        """Return what knocking now gains over each way of waiting."""
        arms = [Arm(self.waiting_discard(aim), aim) for aim in AIMS.values()]
        knock = self.showdown.points / self.view.multiplier
        waiting = self._points(arms, orders)
        return {wait: knock - points for wait, points in zip(AIMS, waiting, strict=True)}

    def discard_gain(self, advised: Card, instead_of: Card, orders: int) -> float:
        """Return what one discard gains over another."""
        arms = [Arm(Move(Action.DISCARD, card)) for card in (advised, instead_of)]
        following, ignoring = self._points(arms, orders)
        return following - ignoring

    def waiting_discard(self, aim: int = FREE) -> Move:
        return waiting_discards(self.view, aim)[0]

    def _points(self, arms: list[Arm], orders: int) -> list[float]:
        hands, stocks = (np.full(orders, to_mask(cards)) for cards in (self.hidden_hand, self.deal.stock))
        notes = Worlds(self.view, self.seed, self.opponent).play(arms, 0, hands, stocks)
        return list((notes[:, :, POINTS].mean(axis=0) / self.view.multiplier).tolist())

    def readings(self, advice: str, gain: float, *cases: Case) -> Iterator[Reading]:
        """Count a gain overall and in its cases; against another level, only under that level's name."""
        for case in ("all", *cases) if self.opponent == MAIN_OPPONENT else (self.opponent,):
            yield name_of(advice, case), gain

    def asides(self, advice: str, **values: float) -> Iterator[Reading]:
        """Count values that are no part of the overall gain. Only the main opponent has them."""
        if self.opponent == MAIN_OPPONENT:
            yield from ((name_of(advice, name), value) for name, value in values.items())
