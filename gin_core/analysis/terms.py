"""The words "out", "lone" and "feeds", made exact once for lessons, drills, studies, panels and reasons."""

from collections.abc import Collection, Iterable
from itertools import combinations

import numpy as np

from gin_core.kernels.table import melds as kernels
from gin_core.kernels.table.outs import outs
from gin_core.rules.cards import DECK, HAND_SIZE, Card, from_mask, to_mask
from gin_core.rules.melds import arrange
from gin_core.rules.table import LAST_STOCK
from gin_core.rules.view import View

_HIGHEST = 10  # the most that one card counts


def outs_of(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the cards that would make or extend a meld with `cards`, at no cost in deadwood."""
    return from_mask(outs(to_mask(cards)))


def live_outs(view: View, cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the outs of `cards` that the viewer has not seen."""
    seen = {*view.hand, *view.pile, *view.opponent_has, view.upcard}
    return tuple(card for card in outs_of(cards) if card not in seen)


def fitting(view: View, cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the unseen cards that make a meld with any two of `cards`, whatever that would break."""
    return from_mask(
        kernels.completing(to_mask(cards)) & ~to_mask((*view.hand, *view.pile, *view.opponent_has))
    )


def deadwood_on_drawing(hand: int, card: Card) -> int:
    """Return the least deadwood once `card` is drawn and, from a whole hand, another is discarded."""
    drawn = hand | 1 << card.bit
    return (
        kernels.least_discards(drawn, hand)[0] if hand.bit_count() == HAND_SIZE else kernels.deadwood(drawn)
    )


def outs_to(most: int, cards: Collection[Card], among: Iterable[Card] = DECK) -> tuple[Card, ...]:
    """Return those of `among` that would bring `cards` to `most` deadwood or less."""
    hand = to_mask(cards)
    return tuple(card for card in among if card not in cards and deadwood_on_drawing(hand, card) <= most)


def partners(cards: Iterable[Card], card: Card) -> tuple[Card, ...]:
    """Return those of `cards` that could share a three-card meld with `card`."""
    return tuple(
        other
        for other in cards
        if other != card and (other.rank == card.rank or abs(other.bit - card.bit) <= 2)
    )


def openings(view: View, card: Card) -> tuple[Card, ...]:
    """Return the unseen cards that would join `card` in a two-card combination with a live out."""
    return tuple(other for other in partners(view.unseen, card) if live_outs(view, (card, other)))


def adjoins(card: Card, other: Card) -> bool:
    """Whether two cards are of one rank, or next to each other in a suit."""
    return card.rank == other.rank or abs(card.bit - other.bit) == 1


def is_lone(view: View, card: Card) -> bool:
    """Whether `card` is deadwood with no partner among the rest of the deadwood."""
    loose = arrange(view.hand).loose
    return card in loose and not partners(loose, card)


def is_last_draw(view: View) -> bool:
    """Whether a plain discard would now void the deal."""
    return view.stock <= LAST_STOCK


def deadwoods(hands: np.ndarray) -> np.ndarray:
    """Return the least deadwood of each hand, given as bits."""
    deadwood = np.empty(len(hands), np.int64)
    # Numba would compile the kernel a second time for a read-only array.
    kernels.deadwood_batch(np.require(hands, requirements="W"), deadwood)
    return deadwood


def median_deadwood(hands: np.ndarray) -> int:
    return int(np.median(deadwoods(hands)))


def feeds(card: Card, hands: np.ndarray) -> np.ndarray:
    """Return, for each hand that the opponent might hold, whether `card` is one of its outs."""
    return deadwoods(hands | 1 << card.bit) <= deadwoods(hands)


def gives_gin(card: Card, hands: np.ndarray) -> float:
    """Return the share of `hands` that `card` would turn into Gin."""
    near = hands[deadwoods(hands | 1 << card.bit) <= _HIGHEST]
    return sum(not deadwood_on_drawing(int(hand), card) for hand in near) / len(hands)


def relief(card: Card, hands: np.ndarray) -> float:
    """Return the deadwood that `card` melds away, on average, in those of `hands` that it feeds."""
    shed = deadwoods(hands) - deadwoods(hands | 1 << card.bit)
    return float(shed[shed >= 0].mean()) if (shed >= 0).any() else 0.0


def ways_to_feed(view: View, card: Card) -> list[tuple[Card, Card]]:
    """Return the pairs of cards that the opponent could hold and that make a meld with `card`."""
    possible = [other for other in partners(DECK, card) if other not in (*view.hand, *view.pile)]
    return [pair for pair in combinations(possible, 2) if kernels.completing(to_mask(pair)) >> card.bit & 1]


def feeding_clues(view: View, card: Card) -> tuple[Card, ...]:
    """Return the cards that the opponent took and holds with which `card` could still make a meld."""
    if not partners(view.opponent_has, card):
        return ()
    ways = ways_to_feed(view, card)
    return tuple(taken for taken in view.opponent_has if any(taken in pair for pair in ways))
