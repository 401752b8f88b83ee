"""The advice's words, made exact. The experiments and the lessons share them, so one tests the other."""

from collections.abc import Iterable

from gin_core.kernels.melds import completing
from gin_core.rules.cards import Card, from_mask, to_mask
from gin_core.rules.melds import arrange
from gin_core.rules.view import View


def outs_of(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the cards that would form or extend a meld with `cards`."""
    return from_mask(completing(to_mask(cards)))


def live_outs(view: View, cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return the outs of the deadwood among `cards` that the viewer has not seen."""
    seen = to_mask((*view.hand, *view.pile, *view.opponent_has))
    return from_mask(completing(to_mask(arrange(tuple(cards)).loose)) & ~seen)


def partners(cards: Iterable[Card], card: Card) -> tuple[Card, ...]:
    """Return those of `cards` that could share a three-card meld with `card`."""
    return tuple(
        other
        for other in cards
        if other != card and (other.rank == card.rank or abs(other.bit - card.bit) <= 2)
    )


def is_lone(view: View, card: Card) -> bool:
    """Whether `card` is deadwood with no partner among the rest of the deadwood."""
    loose = arrange(view.hand).loose
    return card in loose and not partners(loose, card)


def feeds_known(view: View, card: Card) -> Card | None:
    """Return a card the opponent took that `card` matches in rank, or adjoins in its suit."""
    return next(
        (taken for taken in view.opponent_has if taken.rank == card.rank or abs(taken.bit - card.bit) == 1),
        None,
    )
