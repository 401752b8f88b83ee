"""Arranging a hand into melds."""

from dataclasses import dataclass
from itertools import groupby

from gin_core.kernels.table import melds as kernels
from gin_core.message import GinError

from .cards import HAND_SIZE, Card, from_mask, to_mask
from .drawn import Drawn
from .notation import CardsLike, as_cards

Meld = tuple[Card, ...]

# Far above any hand; trying every way to lay sets grows sixfold with each four of a kind.
MOST_CARDS = 20


@dataclass(frozen=True)
class Arrangement(Drawn):
    """Melds, each from its lowest card, and the loose cards, lowest first."""

    melds: tuple[Meld, ...]
    loose: tuple[Card, ...]

    @property
    def deadwood(self) -> int:
        return sum(card.points for card in self.loose)

    @classmethod
    def from_masks(cls, sets: int, runs: int, loose: int) -> "Arrangement":
        melds = [tuple(cards) for _, cards in groupby(from_mask(sets), key=lambda card: card.rank)]
        in_order = enumerate(sorted(from_mask(runs), key=lambda card: card.bit))
        for _, run in groupby(in_order, key=lambda pair: pair[1].bit - pair[0]):
            melds.append(tuple(card for _, card in run))
        return cls(tuple(sorted(melds)), from_mask(loose))


def deadwood(cards: CardsLike) -> int:
    """Return the least deadwood of a hand. Eleven cards count as the ten left by the best discard."""
    hand = _mask(cards)
    if hand.bit_count() == HAND_SIZE + 1:
        return kernels.least_discards(hand, hand)[0]
    return kernels.deadwood(hand)


def best_discards(cards: CardsLike, *, keep: Card | None = None) -> tuple[Card, ...]:
    """Return the discards that leave least deadwood, `keep` aside, highest first."""
    hand = _mask(cards)
    return from_mask(kernels.least_discards(hand, hand & ~to_mask([keep] if keep else []))[1])[::-1]


def arrange(cards: CardsLike) -> Arrangement:
    """Return a least-deadwood arrangement of all the cards given."""
    hand = _mask(cards)
    return _with_sets(hand, kernels.best_sets(hand, 0, 0))


def arrangements(cards: CardsLike) -> tuple[Arrangement, ...]:
    """Return every arrangement whose loose cards neither form nor extend a meld, least deadwood first."""
    hand = _mask(cards)
    ranks = kernels.set_ranks(hand)
    found = []
    for choice in range(kernels.set_choices(hand, ranks)):
        sets = kernels.chosen_sets(hand, ranks, choice)
        arrangement = _with_sets(hand, sets)
        with_loose = sets | to_mask(arrangement.loose)
        if not any(kernels.set_ranks(with_loose) >> (card.rank - 1) & 1 for card in arrangement.loose):
            found.append(arrangement)
    return tuple(sorted(found, key=lambda arrangement: arrangement.deadwood))


def _with_sets(hand: int, sets: int) -> Arrangement:
    runs = kernels.cards_in_runs(hand ^ sets)
    return Arrangement.from_masks(sets, runs, hand ^ sets ^ runs)


def _mask(cards: CardsLike) -> int:
    hand = as_cards(cards)
    if len(hand) > MOST_CARDS:
        raise GinError("rules.too_many_cards", count=len(hand), most=MOST_CARDS)
    return to_mask(hand)
