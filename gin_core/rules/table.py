"""What both players can see of a deal, and how each move changes it."""

from dataclasses import dataclass, replace
from functools import cached_property

from .cards import Card
from .moves import Action, Move, Phase, check_phase

FULL_STOCK = 31
LAST_STOCK = 2
MOST_DISCARDS = 100


@dataclass(frozen=True)
class Event:
    """A move as both players saw it. `card` is the one taken, passed or thrown; a draw has none."""

    seat: int
    action: Action
    card: Card | None

    @property
    def move(self) -> Move:
        return Move(self.action, self.card if self.action in (Action.DISCARD, Action.KNOCK) else None)

    @cached_property
    def mirrored(self) -> "Event":
        """The same move with the seats swapped. It is kept, as every later view from seat 1 holds it."""
        return Event(1 - self.seat, self.action, self.card)


@dataclass(frozen=True)
class Table:
    """The public side of a deal. Once it is over, `seat` is whoever moved last."""

    dealer: int
    upcard: Card
    seat: int
    pile: tuple[Card, ...]
    phase: Phase = Phase.OFFER
    stock: int = FULL_STOCK
    just_took: Card | None = None
    discards: int = 0
    history: tuple[Event, ...] = ()

    @classmethod
    def opening(cls, upcard: Card, dealer: int) -> "Table":
        return cls(dealer, upcard, 1 - dealer, (upcard,))

    def after(self, move: Move) -> "Table":
        """Return the table after `move`. Only its timing is checked, since no hand is known here."""
        check_phase(move, self.phase)
        card = self.pile[-1] if move.action in (Action.TAKE, Action.PASS) else move.card
        table = replace(self, history=(*self.history, Event(self.seat, move.action, card)), just_took=None)
        if card is None:
            return replace(table, phase=Phase.DISCARD, stock=self.stock - 1)
        if move.action == Action.TAKE:
            return replace(table, phase=Phase.DISCARD, pile=self.pile[:-1], just_took=card)
        if move.action == Action.PASS:
            phase = Phase.STOCK_ONLY if self.seat == self.dealer else Phase.OFFER
            return replace(table, phase=phase, seat=1 - self.seat)
        table = replace(table, pile=(*self.pile, card), discards=self.discards + 1)
        if move.action == Action.KNOCK or self.stock <= LAST_STOCK or table.discards >= MOST_DISCARDS:
            return replace(table, phase=Phase.OVER)
        return replace(table, phase=Phase.DRAW, seat=1 - self.seat)
