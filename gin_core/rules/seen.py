"""A deal played elsewhere, of which some cards were never seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gin_core.message import GinError

from .cards import DECK, HAND_SIZE, Card, require_distinct
from .deal import Deal, Result
from .moves import DRAW, Action, IllegalMove, Move, Phase, as_move, check_move, check_phase
from .table import FULL_STOCK, Event, Table
from .variants import Variant
from .view import View


@dataclass(frozen=True)
class SeenDeal(Deal):
    """`deck` has None for each card that was not seen, and `hands` holds only the cards known to be there.

    A knock leaves it without a result, until `closing.settled` is told how it was scored.
    """

    deck: tuple[Card | None, ...] = field(repr=False)  # type: ignore[assignment]

    @classmethod
    def dealt(
        cls,
        variant: Variant,
        hands: tuple[Sequence[Card], Sequence[Card]],
        upcard: Card,
        dealer: int,
        scores: tuple[int, int] = (0, 0),
        stock: Sequence[Card | None] = (),
    ) -> "SeenDeal":
        """Deal the hands, by seat. A hand or a stock that was not seen is empty."""
        unseen: Sequence[Card | None] = [None] * HAND_SIZE
        first, second = (hands[seat] or unseen for seat in (1 - dealer, dealer))
        deck = (*first, *second, upcard, *(stock or [None] * FULL_STOCK))
        require_distinct(filter(None, deck))
        held = tuple(hands[0]), tuple(hands[1])
        return cls(variant, deck, scores, held, Table.opening(upcard, dealer))

    @property
    def face_down(self) -> bool:
        """Whether it ended with a knock whose discard nobody noted."""
        return self.table.phase == Phase.OVER and self.table.history[-1].card is None

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that are wholly known, which is all but a face-down knock."""
        return tuple(event.move for event in self.table.history[: -1 if self.face_down else None])

    @property
    def unplaced(self) -> tuple[Card, ...]:
        """The cards that have not been seen anywhere."""
        placed = {*self.deck, *self.hands[0], *self.hands[1], *self.table.pile}
        return tuple(card for card in DECK if card not in placed)

    @property
    def draws(self) -> list[tuple[int, Card | None]]:
        """Who made each draw from the stock, and its card if that is known."""
        seats = [event.seat for event in self.table.history if event.action == Action.DRAW]
        return list(zip(seats, self.deck[-FULL_STOCK:], strict=False))

    def first_hand(self, seat: int) -> tuple[Card, ...]:
        """Return the cards dealt to `seat`, or none if they are not known."""
        first = HAND_SIZE * (seat == self.dealer)
        return tuple(filter(None, self.deck[first : first + HAND_SIZE]))

    def knows(self, seat: int) -> bool:
        return bool(self.first_hand(seat)) and (seat, None) not in self.draws

    def view(self, seat: int) -> View:
        if seat in (0, 1) and not self.knows(seat):
            raise GinError("record.seat_unknown")
        return super().view(seat)

    def may_throw(self) -> tuple[Card, ...]:
        """Return the cards that the seat on turn can be discarding."""
        known = self.hands[self.to_move]
        hidden = self.unplaced if len(known) <= HAND_SIZE else ()
        return tuple(card for card in (*known, *hidden) if card != self.table.just_took)

    def noted(self, action: Action, card: Card | None) -> "SeenDeal":
        """Return the deal after a move as it was written down, or raise why it cannot have happened."""
        if action in (Action.DISCARD, Action.KNOCK):
            return self.play(Move(action, card)) if card else self._knocked_face_down(action)
        check_phase(Move(action), self.table.phase)
        right = self.stock[0] if action == Action.DRAW else self.table.pile[-1]
        if card and right and card != right:
            key = "record.wrong_draw" if action == Action.DRAW else "record.wrong_take"
            raise GinError(key, card=card, right=right)
        if right or not card:
            return self.play(Move(action))
        if card not in self.unplaced:
            raise GinError("record.not_in_stock", card=card)
        at = len(DECK) - self.table.stock
        return replace(self, deck=(*self.deck[:at], card, *self.deck[at + 1 :])).play(DRAW)

    def play(self, move: Move | str) -> "SeenDeal":
        seat, hand = self.to_move, self.hands[self.to_move]
        move = as_move(move, hand, self.table.just_took)
        check_phase(move, self.table.phase)
        if len(hand) > HAND_SIZE:
            check_move(move, self.table.phase, hand, self.table.just_took, self.knock_limit)
        elif move.card and move.card not in self.may_throw():
            key = "rules.just_taken" if move.card == self.table.just_took else "record.not_his"
            raise IllegalMove(key, card=move.card)
        got = {Action.TAKE: self.table.pile[-1:], Action.DRAW: self.stock[:1]}.get(move.action, ())
        hand = tuple(card for card in (*hand, *got) if card and card != move.card)
        table = self.table.after(move)
        void = table.phase == Phase.OVER and move.action != Action.KNOCK
        return replace(self.holding(seat, hand), table=table, result=Result() if void else None)

    def holding(self, seat: int, hand: tuple[Card, ...]) -> "SeenDeal":
        return replace(self, hands=(self.hands[0], hand) if seat else (hand, self.hands[1]))

    def _knocked_face_down(self, action: Action) -> "SeenDeal":
        if action != Action.KNOCK:
            raise GinError("record.which_discard")
        check_phase(Move(action, DECK[0]), self.table.phase)
        history = (*self.table.history, Event(self.to_move, action, None))
        return replace(self, table=replace(self.table, phase=Phase.OVER, just_took=None, history=history))

    def _at_start(self) -> "SeenDeal":
        hands = self.first_hand(0), self.first_hand(1)
        return self.dealt(
            self.variant, hands, self.table.upcard, self.dealer, self.scores, self.deck[-FULL_STOCK:]
        )
