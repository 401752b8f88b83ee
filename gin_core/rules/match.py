"""A match: deals until someone reaches the target."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from gin_core.message import GinError

from .cards import DECK, Card
from .deal import Deal
from .moves import Move
from .notation import CardsLike
from .variants import Variant


def shuffled_deck(seed: int, number: int = 0) -> tuple[Card, ...]:
    """Return the deck for deal `number` (from 0) of the match with this seed."""
    # Python promises the same `random()` sequence in every version, but not the same `shuffle`.
    generator = random.Random(f"{seed}/{number}")
    return tuple(sorted(DECK, key=lambda _: generator.random()))


@dataclass(frozen=True)
class Tally:
    """One seat's final account. The bonuses are never doubled, and never count towards the target."""

    points: int
    deals_won: int
    box_bonus: int  # for all the deals won
    game_bonus: int

    @property
    def total(self) -> int:
        return self.points + self.box_bonus + self.game_bonus


@dataclass(frozen=True)
class Match:
    """An immutable match. The seed gives the decks still to come, so it is as secret as they are."""

    seed: int = field(repr=False)
    deals: tuple[Deal, ...]

    @classmethod
    def start(
        cls,
        variant: Variant | str,
        *,
        seed: int | None = None,
        dealer: int = 0,
        deck: CardsLike | None = None,
    ) -> "Match":
        seed = secrets.randbits(63) if seed is None else seed
        return cls(seed, (Deal.from_deck(variant, shuffled_deck(seed) if deck is None else deck, dealer),))

    @property
    def deal(self) -> Deal:
        """The deal in play, or the one just finished."""
        return self.deals[-1]

    @property
    def variant(self) -> Variant:
        return self.deal.variant

    @property
    def scores(self) -> tuple[int, int]:
        """The score by seat, counting the last deal if it is over."""
        (first, second), result = self.deal.scores, self.deal.result
        points = result.points_for(0) if result else 0
        return first + max(points, 0), second + max(-points, 0)

    @property
    def winner(self) -> int | None:
        return next((seat for seat in (0, 1) if self.scores[seat] >= self.variant.target), None)

    @property
    def tally(self) -> tuple[Tally, Tally] | None:
        """The final account by seat, once the match is over."""
        if self.winner is None:
            return None
        winners = [deal.result.winner for deal in self.deals if deal.result]
        return final_tally(self.variant, self.scores, (winners.count(0), winners.count(1)))

    def play(self, move: Move | str) -> "Match":
        return self.with_deal(self.deal.play(move))

    def with_deal(self, deal: Deal) -> "Match":
        """Return the match with its last deal replaced, as after a move or an undo."""
        return replace(self, deals=(*self.deals[:-1], deal))

    def from_seat(self, seat: int) -> "Match":
        """Return the match with `seat` as seat 0."""
        return replace(self, deals=tuple(deal.mirrored() for deal in self.deals)) if seat else self

    def next_deal(self, deck: CardsLike | None = None) -> "Match":
        """Deal again, from the next deck of the seed unless one is given."""
        result = self.deal.result
        if result is None:
            raise GinError("rules.deal_not_over")
        if self.winner is not None:
            raise GinError("rules.match_over")
        dealer = self.variant.dealer_after(self.deal.dealer, result.winner)
        deck = shuffled_deck(self.seed, len(self.deals)) if deck is None else deck
        return replace(self, deals=(*self.deals, Deal.from_deck(self.variant, deck, dealer, self.scores)))


def dealing_rule(variant: Variant, dealers: Sequence[int], winners: Sequence[int | None]) -> str | None:
    """Return a `next_dealer` by which these seats deal in turn, the variant's own if it will do."""
    deals = list(zip(dealers, winners, dealers[1:], strict=False))
    for rule in (variant.next_dealer, "alternate", "loser", "winner"):
        after = replace(variant, next_dealer=rule).dealer_after
        if all(after(dealer, winner) == following for dealer, winner, following in deals):
            return rule
    return None


def final_tally(variant: Variant, scores: tuple[int, int], deals_won: tuple[int, int]) -> tuple[Tally, Tally]:
    """Return both seats' accounts of a match that ended at `scores`."""
    first, second = (
        Tally(points, won, won * variant.box_bonus, variant.game_bonus * (points >= variant.target))
        for points, won in zip(scores, deals_won, strict=True)
    )
    return first, second
