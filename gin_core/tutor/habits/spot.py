"""What a player can see of a position at a glance. The tests of a temptation are written in these terms."""

from functools import cached_property

from gin_core.analysis.terms import adjoins, feeding_clues, live_outs, outs_of, partners, ways_to_feed
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange, deadwood
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.view import View


class Spot:
    """A view on its player's turn. Nothing here searches, and each answer is worked out once."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._left: dict[Card, int] = {}
        self._hopes: dict[Card, int] = {}
        self._ways: dict[Card, int] = {}

    @cached_property
    def loose(self) -> tuple[Card, ...]:
        return arrange(self.view.hand).loose

    @cached_property
    def options(self) -> tuple[Move, ...]:
        """The moves that anyone would weigh: all but discards from a meld that add to the deadwood."""
        view = self.view
        if view.phase != Phase.DISCARD:
            return tuple(view.legal_moves())
        cards = [card for card in view.hand if card != view.just_took and not self.breaks_meld(card)]
        return (
            *(Move(Action.DISCARD, card) for card in cards),
            *(Move(Action.KNOCK, card) for card in cards if self.left(card) <= view.knock_limit),
        )

    @property
    def top(self) -> Card:
        return self.view.pile[-1]

    @cached_property
    def top_melds(self) -> bool:
        return self.top not in arrange((*self.view.hand, self.top)).loose

    @cached_property
    def top_saves(self) -> int:
        """How much less deadwood the hand has after taking the face-up card and discarding."""
        return deadwood(self.view.hand) - self.view.after_take().least_deadwood

    @cached_property
    def _least(self) -> int:
        return self.view.least_deadwood

    def left(self, card: Card) -> int:
        """Return the deadwood that throwing `card` leaves."""
        if card not in self._left:
            self._left[card] = deadwood(self.view.without(card))
        return self._left[card]

    def breaks_meld(self, card: Card) -> bool:
        """Whether throwing `card` turns other cards into deadwood."""
        return card not in self.loose and self.left(card) > max(self._least, self._whole)

    @cached_property
    def _whole(self) -> int:
        return sum(card.points for card in self.loose)

    def partners(self, card: Card) -> tuple[Card, ...]:
        """Return the loose cards that are waiting with `card` for a third."""
        return partners(self.loose, card) if card in self.loose else ()

    def hopes(self, card: Card) -> int:
        """Return how many unseen cards would meld `card` with its partners."""
        if card not in self._hopes:
            outs = {out for other in self.partners(card) for out in live_outs(self.view, (card, other))}
            self._hopes[card] = len(outs)
        return self._hopes[card]

    def is_fading(self, card: Card) -> bool:
        """Whether `card` has a partner, but has seen outs go, so that one at most is left."""
        outs = {out for other in self.partners(card) for out in outs_of((card, other))} - set(self.view.hand)
        return self.hopes(card) <= 1 and self.hopes(card) < len(outs)

    @cached_property
    def loose_at_knock(self) -> int:
        return len(arrange(self.view.without(self.view.plain_discard)).loose)

    def wanted(self, card: Card) -> int:
        """Return 0 unless `card` could meld with one that the opponent took; 2 if they adjoin, else 1."""
        return max((1 + adjoins(card, his) for his in feeding_clues(self.view, card)), default=0)

    def ways(self, card: Card) -> int:
        """Return in how many ways the opponent could hold two cards that meld with `card`."""
        if card not in self._ways:
            self._ways[card] = len(ways_to_feed(self.view, card))
        return self._ways[card]
