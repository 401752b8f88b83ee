"""Reading the opponent: what sampled hands say of his cards, his deadwood, and what would help him."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gin_core.formats.position import as_view
from gin_core.kernels.table import melds as kernels
from gin_core.kernels.table.showdown import defence
from gin_core.message import GinError
from gin_core.rules.cards import HAND_SIZE, Card, from_mask, to_mask
from gin_core.rules.drawn import Drawn
from gin_core.rules.melds import Meld, arrange
from gin_core.rules.moves import Phase
from gin_core.rules.notation import as_card
from gin_core.rules.view import View

from .budget import cache_by_budget, usual_worlds
from .frames import frame
from .frozen import frozen_array, frozen_dict
from .opponents import YARDSTICK, Opponent, style_of
from .results import KnockOrWait
from .terms import adjoins, deadwoods, feeding_clues, feeds, ways_to_feed
from .worlds import sample_hands

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Danger:
    """One of the viewer's cards. `risk` is the chance that it would join one of the opponent's melds."""

    card: Card
    risk: float
    ways: int  # pairs of cards he might hold that make a meld with it
    likeliest: tuple[Card, ...]  # the one of those pairs that he most often holds
    likelihood: float  # that he holds that pair
    took: tuple[Card, ...]  # cards of those pairs that he is known to hold
    threw: tuple[Card, ...]  # his discards of the same rank, or next to it in its suit


@dataclass(frozen=True)
class OpponentRead(Drawn):
    view: View
    opponent: Opponent
    holds: Mapping[Card, float]  # for every card that he has or may have
    deadwood: tuple[float, ...]  # the share of hands with each deadwood, from 0
    dangers: tuple[Danger, ...]  # riskiest first
    hands: int

    def deadwood_at(self, share: float) -> int:
        """Return the least deadwood that this share of the sampled hands is within."""
        return int(np.searchsorted(np.cumsum(self.deadwood), share))

    def danger(self, card: Card | str) -> Danger:
        card = as_card(card)
        if card not in self.view.hand:
            raise GinError("rules.not_in_hand", card=card)
        return next(danger for danger in self.dangers if danger.card == card)

    def to_frame(self) -> "DataFrame":
        """Return a row a card: the chance that he `holds` it or, for the viewer's, that it `feeds` him."""
        held = sorted(self.holds.items(), key=lambda each: -each[1])
        rows = [(str(each.card), "hand", 0.0, each.risk) for each in self.dangers]
        rows += [
            (str(card), "opponent" if card in self.view.opponent_has else "unseen", chance, np.nan)
            for card, chance in held
        ]
        return frame(rows, ("card", "place", "holds", "feeds"))


@dataclass(frozen=True)
class LayoffRisk:
    """One of the viewer's melds, taken alone: what fits on it, and what that is worth to the opponent."""

    meld: Meld
    cards: dict[Card, float]  # each card that he might lay directly on it, and the chance that he holds it
    chance: float  # that it lowers his deadwood, chains included
    points: float  # by how much on average when it does
    likeliest: Card | None  # the one of `cards` that he most often holds loose


# Several panels and explanations read the same position.
@cache_by_budget(maxsize=8)
def likely_hands(view: View, opponent: Opponent) -> np.ndarray:
    return frozen_array(sample_hands(view, usual_worlds(), opponent=opponent))


def is_readable(view: View) -> bool:
    """Whether the opponent holds ten hidden cards, against a whole hand."""
    return view.opponent_cards == HAND_SIZE <= len(view.hand) and view.phase != Phase.OVER


def read_opponent(position: View | str, *, opponent: Opponent = YARDSTICK) -> OpponentRead:
    """Return what can be inferred of the opponent's ten cards, if he plays like `opponent`."""
    view = as_view(position)
    style_of(opponent)
    if not is_readable(view):
        raise GinError("lab.unreadable_now")
    return _read(view, opponent)


@cache_by_budget(maxsize=8)
def _read(view: View, opponent: Opponent) -> OpponentRead:
    hands = likely_hands(view, opponent)
    deadwood = deadwoods(hands)
    dangers = [danger_of(view, card, hands) for card in view.hand]
    return OpponentRead(
        view,
        opponent,
        holds=frozen_dict(holding(hands, (*view.unseen, *view.opponent_has))),
        deadwood=tuple((np.bincount(deadwood) / len(hands)).tolist()),
        dangers=tuple(sorted(dangers, key=lambda danger: -danger.risk)),
        hands=len(hands),
    )


def invited_layoffs(result: KnockOrWait) -> tuple[LayoffRisk, ...]:
    """Return the risk on each meld of the knock's least-deadwood spread; none for Gin or without a knock."""
    knock = result.plans.get("knock_now")
    if knock is None or result.ranking is None:
        return ()
    return layoff_risks(result.view, knock.move.card, result.ranking.evidence.hands)


def layoff_risks(view: View, discard: Card | None, hands: np.ndarray) -> tuple[LayoffRisk, ...]:
    """Return the risk on each meld shown by a knock with `discard`, if he holds one of `hands`."""
    spread = arrange(view.without(discard))
    if not spread.deadwood:
        return ()
    unaided, risks = deadwoods(hands), []
    loose = np.array([kernels.loose_cards(hand) for hand in hands.tolist()])
    for meld in spread.melds:
        mask = to_mask(meld)
        sets, runs = (mask, 0) if meld[0].rank == meld[1].rank else (0, mask)
        saved = unaided - np.array([defence(hand, sets, runs) for hand in hands.tolist()])
        fits = from_mask(kernels.completing(mask) & ~to_mask((*view.hand, *view.pile)))
        points = float(saved.sum() / max(1, np.count_nonzero(saved)))
        likeliest = max(fits, key=holding(loose, fits).__getitem__, default=None)
        risks.append(LayoffRisk(meld, holding(hands, fits), float(np.mean(saved > 0)), points, likeliest))
    return tuple(risks)


def holding(hands: np.ndarray, cards: Iterable[Card]) -> dict[Card, float]:
    return {card: float(np.mean(hands >> card.bit & 1)) for card in cards}


def danger_of(view: View, card: Card, hands: np.ndarray) -> Danger:
    """Return the risk in throwing `card`, if the opponent holds one of `hands`."""
    ways = ways_to_feed(view, card)
    threw = tuple(other for other in view.opponent_threw if adjoins(card, other))
    held = {pair: float(np.mean(to_mask(pair) & ~hands == 0)) for pair in ways}
    likeliest = max(ways, key=held.__getitem__) if ways else ()
    risk, likelihood = float(feeds(card, hands).mean()), max(held.values(), default=0.0)
    return Danger(card, risk, len(ways), likeliest, likelihood, feeding_clues(view, card), threw)
