"""A deal taken up from a position whose moves are not known."""

from dataclasses import dataclass, field, replace

from .cards import Card
from .deal import Deal
from .moves import Action, Move
from .table import Event, Table
from .view import ME, OPPONENT, View


@dataclass(frozen=True)
class ResumedDeal(Deal):
    """Its moves count from the position, and like the position its views have no history."""

    start: tuple[tuple[tuple[Card, ...], tuple[Card, ...]], Table] = field(kw_only=True, repr=False)

    @classmethod
    def at(cls, view: View, theirs: tuple[Card, ...], stock: tuple[Card, ...]) -> "ResumedDeal":
        """Return the deal in which seat 0 sees `view`. Any card not placed is a forgotten discard."""
        # Not the real moves: only enough for a view to tell whose each card is.
        mine = (card for card in view.pile if card not in view.opponent_threw and card != view.upcard)
        events = (
            *(Event(ME, Action.DISCARD, card) for card in mine),
            *(Event(OPPONENT, Action.DISCARD, card) for card in view.opponent_threw),
            *(Event(OPPONENT, Action.TAKE, card) for card in view.opponent_has),
            *(Event(ME, Action.TAKE, card) for card in filter(None, [view.just_took])),
        )
        table = Table(
            dealer=view.dealer,
            upcard=view.upcard,  # type: ignore[arg-type]  # A position may leave it out, and the rules take None.
            seat=ME if view.my_turn else OPPONENT,
            pile=view.pile,
            phase=view.phase,
            stock=view.stock,
            just_took=view.just_took,
            discards=view.discards,
            history=events,
        )
        hands = view.hand, theirs
        rest = (card for card in view.unseen if card not in theirs and card not in stock)
        deck = (*view.hand, *theirs, *view.pile, *rest, *stock)
        return cls(view.variant, deck, view.scores, hands, table, start=(hands, table))

    @property
    def moves(self) -> tuple[Move, ...]:
        return super().moves[len(self.start[1].history) :]

    def view(self, seat: int) -> View:
        return replace(super().view(seat), history=None)

    def _at_start(self) -> "ResumedDeal":
        return replace(self, hands=self.start[0], table=self.start[1], result=None)
