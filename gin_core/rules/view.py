"""What one seat may know."""

from dataclasses import dataclass, replace
from operator import attrgetter

from .cards import DECK, HAND_SIZE, Card
from .drawn import Drawn
from .melds import best_discards, deadwood
from .moves import Action, IllegalMove, Move, Phase, as_move, check_move, legal_moves
from .table import FULL_STOCK, Event, Table
from .variants import STANDARD, Variant

ME, OPPONENT = 0, 1
_CARD_ORDER = attrgetter("rank", "suit")  # Card's own, several times faster


@dataclass(frozen=True, kw_only=True)
class View(Drawn):
    """One seat's knowledge, with no link to the deal or its seed.

    Seats are relative: the viewer is 0 and the opponent 1. A typed position may lack `history`
    and part of the pile; its `dealer` is then a guess.
    """

    hand: tuple[Card, ...]  # sorted
    phase: Phase
    stock: int
    pile: tuple[Card, ...] = ()  # oldest first
    variant: Variant = STANDARD
    upcard: Card | None = None  # the first one
    opponent_has: tuple[Card, ...] = ()  # taken from the pile and still held, sorted
    opponent_threw: tuple[Card, ...] = ()  # those of `pile` that the opponent discarded, oldest first
    just_took: Card | None = None
    scores: tuple[int, int] = (0, 0)
    dealer: int = OPPONENT
    my_turn: bool = True
    history: tuple[Event, ...] | None = None

    @classmethod
    def of(
        cls, table: Table, seat: int, hand: tuple[Card, ...], variant: Variant, scores: tuple[int, int]
    ) -> "View":
        """Return the view from `seat`, who holds `hand`. `scores` is by seat."""
        history = tuple([event.mirrored for event in table.history]) if seat else table.history
        # Only the first two moves can be passes, and they move no card.
        moved = (*(event for event in history[:2] if event.action != Action.PASS), *history[2:])
        last = {event.card: event for event in moved if event.card}
        theirs = {card: event.action for card, event in last.items() if event.seat == OPPONENT}
        my_turn = table.seat == seat and table.phase != Phase.OVER
        return cls(
            hand=tuple(sorted(hand, key=_CARD_ORDER)),
            phase=table.phase,
            stock=table.stock,
            pile=table.pile,
            variant=variant,
            upcard=table.upcard,
            opponent_has=tuple(sorted(card for card, action in theirs.items() if action == Action.TAKE)),
            opponent_threw=tuple(card for card in table.pile if card in theirs),
            just_took=table.just_took if my_turn else None,
            scores=(scores[seat], scores[1 - seat]),
            dealer=table.dealer ^ seat,
            my_turn=my_turn,
            history=history,
        )

    @property
    def knock_limit(self) -> int:
        """The most deadwood a knock may show; 0 means Gin only."""
        return self.variant.knock_limit(self.upcard)

    @property
    def multiplier(self) -> int:
        return self.variant.multiplier(self.upcard)

    @property
    def lost_upcard(self) -> Card | None:
        """The first upcard, if it is out of sight. Having been face up, it cannot be in the stock."""
        is_lost = self.upcard and self.upcard not in (*self.hand, *self.pile, *self.opponent_has)
        return self.upcard if is_lost else None

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the stock, hidden in the opponent's hand, or forgotten from the pile."""
        seen = {*self.hand, *self.pile, *self.opponent_has}
        return tuple(card for card in DECK if card not in seen)

    @property
    def opponent_cards(self) -> int:
        return HAND_SIZE + (self.phase == Phase.DISCARD and not self.my_turn)

    @property
    def forgotten(self) -> int:
        """How many cards of the pile a typed position leaves out."""
        return len(DECK) - len(self.hand) - self.opponent_cards - len(self.pile) - self.stock

    @property
    def discards(self) -> int:
        """Discards so far by both players; without a history, the fewest that fit."""
        if self.history is not None:
            return sum(event.action == Action.DISCARD for event in self.history)
        draws = FULL_STOCK - self.stock + len(self.opponent_has) + (self.just_took is not None)
        return max(0, draws - (self.phase == Phase.DISCARD))

    @property
    def turn(self) -> int:
        """The number of the viewer's present or next turn, from 1."""
        return (self.discards + (not self.my_turn)) // 2 + 1

    @property
    def plain_discard(self) -> Card | None:
        """The highest legal discard that leaves least deadwood, if a discard is due."""
        return best_discards(self.hand, keep=self.just_took)[0] if len(self.hand) > HAND_SIZE else None

    @property
    def least_deadwood(self) -> int:
        """The hand's deadwood, after the best legal discard if one is due."""
        return deadwood(self.without(self.plain_discard))

    @property
    def can_knock(self) -> bool:
        return self.my_turn and self.phase == Phase.DISCARD and self.least_deadwood <= self.knock_limit

    def without(self, card: Card | None) -> tuple[Card, ...]:
        """Return the hand that throwing `card` leaves."""
        return tuple(other for other in self.hand if other != card)

    def after_take(self) -> "View":
        """Return the view once the viewer has taken the top of the pile."""
        card = self.pile[-1]
        return replace(
            self,
            hand=tuple(sorted((*self.hand, card), key=_CARD_ORDER)),
            phase=Phase.DISCARD,
            pile=self.pile[:-1],
            opponent_threw=tuple(other for other in self.opponent_threw if other != card),
            just_took=card,
            history=None if self.history is None else (*self.history, Event(ME, Action.TAKE, card)),
        )

    def legal_moves(self) -> tuple[Move, ...]:
        return legal_moves(self.phase, self.hand, self.just_took, self.knock_limit) if self.my_turn else ()

    def check(self, move: Move | str) -> Move:
        """Return the move if it is legal; otherwise raise `IllegalMove` with the reason."""
        if not self.my_turn and self.phase != Phase.OVER:
            raise IllegalMove("rules.not_your_turn")
        move = as_move(move, self.hand, self.just_took)
        check_move(move, self.phase, self.hand, self.just_took, self.knock_limit)
        return move
