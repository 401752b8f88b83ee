"""What anyone at the table can see of a move: the hand that it leaves, and how plain a choice that is."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gin_core.rules.cards import Card, to_mask
from gin_core.rules.melds import Arrangement, arrange, best_discards, deadwood
from gin_core.rules.moves import TAKE, Action, Move
from gin_core.rules.view import View

from .terms import deadwood_on_drawing, feeds, fitting, live_outs, outs_to

# What each is worth in points, roughly as a regression on searched discards has it.
PER_DEADWOOD, PER_DEADWOOD_FOR_GIN, PER_OUT, PER_GIN_OUT, PER_LOOSE_CARD, PER_FEED = 0.3, 0.15, 1, 3, 1, 6
_PER_SHED = 0.01  # of the deadwood that each out would shed
_OBVIOUS = 100


@dataclass(frozen=True)
class Prospect:
    """The ten cards kept, and their live outs."""

    thrown: Card | None
    kept: Arrangement
    outs: tuple[Card, ...]
    new_meld_outs: tuple[Card, ...]  # those of `outs` that make a meld of loose cards alone
    gin_outs: tuple[Card, ...]

    @property
    def deadwood(self) -> int:
        return self.kept.deadwood

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*(card for meld in self.kept.melds for card in meld), *self.kept.loose)


@lru_cache(maxsize=256)  # Each round of a search, and each reason, looks at the same few moves.
def prospect(view: View, move: Move) -> Prospect:
    """Return the hand after `move`: for a take, after the likeliest discard; for a draw, as it is now."""
    if move.action != Action.TAKE:
        return _keeping(view, view.without(move.card), move.card)
    top = view.pile[-1]
    swaps = [_keeping(view, (*view.without(card), top), card) for card in view.hand]
    # Nobody takes a card in order to break a meld, however many outs the pieces would have.
    loose, least = arrange((*view.hand, top)).loose, min(swap.deadwood for swap in swaps)
    sensible = (swap for swap in swaps if swap.thrown in loose or swap.deadwood == least)
    return max(sensible, key=lambda swap: (swap.deadwood == 0, _promise(view, swap)))


def deadwood_after_taking(view: View) -> int:
    """Return the least deadwood that taking the top of the pile can leave."""
    top = view.pile[-1]
    return deadwood((*view.without(best_discards((*view.hand, top), keep=top)[0]), top))


def take_melds(view: View) -> bool:
    return view.pile[-1] not in prospect(view, TAKE).kept.loose


def is_plain_take(view: View) -> bool:
    """Whether the top of the pile melds and cuts deadwood."""
    return take_melds(view) and deadwood_after_taking(view) < deadwood(view.hand)


def is_gin(view: View, move: Move) -> bool:
    return move.action == Action.KNOCK and deadwood(view.without(move.card)) == 0


def has_big_gin(view: View) -> bool:
    """Whether all eleven cards meld, under rules with a bonus for that."""
    eleven = view.plain_discard is not None
    return view.variant.big_gin_bonus is not None and eleven and not arrange(view.hand).loose


def gin_bonus(view: View) -> int:
    """Return the bonus for going Gin this turn, with any doubling."""
    return view.variant.bonus_for_gin(big=has_big_gin(view)) * view.multiplier


def wins_match(view: View, move: Move) -> bool:
    """Whether `move` wins the match whatever the opponent holds: it is Gin, and the bonus is enough."""
    return view.scores[0] + gin_bonus(view) >= view.variant.target and is_gin(view, move)


def breaks_meld(view: View, move: Move) -> bool:
    """Whether a discard comes out of a meld, when another would leave less deadwood."""
    return (
        move.card is not None
        and move.card not in arrange(view.hand).loose
        and deadwood(view.without(move.card)) > view.least_deadwood
    )


def plainness(view: View, move: Move, hands: np.ndarray) -> float:
    """Return how good a move looks without playing it out, if the opponent holds one of `hands`.

    A knock comes before any discard, and a take before a draw if the card melds and cuts deadwood.
    """
    if move.action == Action.TAKE:
        return _OBVIOUS if is_plain_take(view) else -_OBVIOUS
    if move.card is None:
        return 0
    left = prospect(view, move)
    if move.action == Action.KNOCK:
        return _OBVIOUS - left.deadwood
    return _promise(view, left) - PER_FEED * float(feeds(move.card, hands).mean())


def per_deadwood(view: View) -> float:
    """Return roughly what a point of deadwood costs. It matters less under a very low limit."""
    return PER_DEADWOOD if view.knock_limit > 3 else PER_DEADWOOD_FOR_GIN


def _keeping(view: View, cards: tuple[Card, ...], thrown: Card | None) -> Prospect:
    kept, outs = arrange(cards), live_outs(view, cards)
    gin_outs = outs_to(0, cards, fitting(view, cards)) if kept.deadwood else ()
    return Prospect(thrown, kept, outs, live_outs(view, kept.loose), gin_outs)


def _promise(view: View, left: Prospect) -> float:
    # An out that only lengthens a meld counts half.
    hand, now = to_mask(left.cards), left.deadwood
    shed = sum(now - deadwood_on_drawing(hand, out) for out in left.outs)
    return (
        _PER_SHED * shed
        + PER_OUT * (len(left.outs) + len(left.new_meld_outs)) / 2
        + PER_GIN_OUT * len(left.gin_outs)
        - PER_LOOSE_CARD * len(left.kept.loose)
        - per_deadwood(view) * now
    )
