"""One deal, from the shuffle to its result."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice
from typing import Self

from gin_core.message import GinError

from .cards import DECK, HAND_SIZE, Card
from .drawn import Drawn
from .moves import Action, Move, Phase, as_move, check_move, legal_moves
from .notation import CardsLike, as_cards
from .showdown import Ending, Scored, Showdown, settle_knock
from .table import Table
from .variants import Variant, as_variant
from .view import View


@dataclass(frozen=True)
class Result:
    """How a deal ended. A void deal has no knocker, showdown or winner.

    A deal played elsewhere counts as `scored` there, if that differs from its showdown or a hand went unseen.
    """

    knocker: int | None = None
    showdown: Showdown | None = None
    scored: Scored | None = None

    @property
    def counted(self) -> Scored:
        return self.scored or (self.showdown.scored if self.showdown else Scored(Ending.VOID, 0))

    @property
    def ending(self) -> Ending:
        return self.counted.ending

    @property
    def winner(self) -> int | None:
        return None if self.knocker is None else self.knocker ^ (self.ending == Ending.UNDERCUT)

    def points_for(self, seat: int) -> int:
        """Return the points `seat` won, or minus those the other seat won."""
        return self.counted.points if seat == self.knocker else -self.counted.points


@dataclass(frozen=True)
class Deal(Drawn):
    """An immutable deal: `play` returns the next one. `scores` is the match score before it, by seat."""

    variant: Variant
    deck: tuple[Card, ...] = field(repr=False)
    scores: tuple[int, int]
    hands: tuple[tuple[Card, ...], tuple[Card, ...]] = field(repr=False)
    table: Table
    result: Result | None = None

    @classmethod
    def from_deck(
        cls, variant: Variant | str, deck: CardsLike, dealer: int = 0, scores: tuple[int, int] = (0, 0)
    ) -> "Deal":
        """Deal ten to the non-dealer, ten to the dealer and the upcard; the rest is drawn in order."""
        variant, cards = as_variant(variant), as_cards(deck)
        if len(cards) != len(DECK):
            raise GinError("rules.whole_deck", count=len(cards))
        _check_seat(dealer)
        if len(scores) != 2 or not all(0 <= score < variant.target for score in scores):
            raise GinError("rules.bad_scores", most=variant.target - 1)
        first, second = cards[:HAND_SIZE], cards[HAND_SIZE : 2 * HAND_SIZE]
        hands = (first, second) if dealer == 1 else (second, first)
        return cls(variant, cards, (scores[0], scores[1]), hands, Table.opening(cards[2 * HAND_SIZE], dealer))

    @property
    def dealer(self) -> int:
        return self.table.dealer

    @property
    def to_move(self) -> int:
        """The seat on turn; once the deal is over, the seat that moved last."""
        return self.table.seat

    @property
    def knock_limit(self) -> int:
        return self.variant.knock_limit(self.table.upcard)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(event.move for event in self.table.history)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The undrawn cards, next first."""
        return self.deck[-self.table.stock :]

    def knows(self, seat: int) -> bool:
        """Return whether every card that `seat` held is known, as it is in any deal played here."""
        return True

    def view(self, seat: int) -> View:
        _check_seat(seat)
        return View.of(self.table, seat, self.hands[seat], self.variant, self.scores)

    def legal_moves(self) -> tuple[Move, ...]:
        hand = tuple(sorted(self.hands[self.to_move]))
        return legal_moves(self.table.phase, hand, self.table.just_took, self.knock_limit)

    def play(self, move: Move | str) -> "Deal":
        """Return the deal after `move`, or raise `IllegalMove` with the reason."""
        seat = self.to_move
        hand, other = self.hands[seat], self.hands[1 - seat]
        move = as_move(move, hand, self.table.just_took)
        check_move(move, self.table.phase, hand, self.table.just_took, self.knock_limit)
        if move.action == Action.TAKE:
            hand = (*hand, self.table.pile[-1])
        elif move.action == Action.DRAW:
            hand = (*hand, self.stock[0])
        elif move.card:
            hand = tuple(card for card in hand if card != move.card)
        table = self.table.after(move)
        result = Result() if table.phase == Phase.OVER else None
        if move.action == Action.KNOCK:
            result = Result(
                seat, settle_knock(self.hands[seat], move.card, other, table.upcard, self.variant)
            )
        return replace(self, hands=(other, hand) if seat else (hand, other), table=table, result=result)

    def rewound(self, moves: int = 0) -> "Deal":
        """Return this deal as it stood after its first `moves` moves."""
        return replayed(self._at_start(), self.moves[:moves])

    def positions(self) -> tuple["Deal", ...]:
        """Return the deal as it stood before each move, and last as it stands now."""
        start = self._at_start()
        played = len(self.table.history) - len(start.table.history)
        before = accumulate(self.moves, lambda deal, move: deal.play(move), initial=start)
        return (*islice(before, played), self)

    def mirrored(self) -> Self:
        """Return the same deal with the seats' numbers swapped."""
        table, result = self.table, self.result
        history = tuple(event.mirrored for event in table.history)
        if result and result.knocker is not None:
            result = replace(result, knocker=1 - result.knocker)
        table = replace(table, dealer=1 - table.dealer, seat=1 - table.seat, history=history)
        return replace(self, scores=self.scores[::-1], hands=self.hands[::-1], table=table, result=result)

    def _at_start(self) -> "Deal":
        return Deal.from_deck(self.variant, self.deck, self.dealer, self.scores)


def replayed(start: Deal, moves: Iterable[Move | str]) -> Deal:
    """Return the deal after all of `moves`."""
    for move in moves:
        start = start.play(move)
    return start


def _check_seat(seat: int) -> None:
    if seat not in (0, 1):
        raise GinError("rules.bad_seat", text=repr(seat))
