"""A match between two people: who played better, and who had the luck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot, sqrt

from gin_core.analysis.opponents import NAMES
from gin_core.lab.intervals import Z95
from gin_core.message import Message
from gin_core.reasons.settlement import Names
from gin_core.rules.match import Match

from .review import DealReview, decisions_in

# Luck moves a deal by about 30 points either way. Less than a third of its usual swing is called even.
EVEN_LUCK = 10


@dataclass(frozen=True, kw_only=True)
class Duel:
    """Seat 0's `lead` in points over some deals is `lost[1] - lost[0]`, which is play, plus `luck`.

    A gap in play within `play_margin` is too close to call. One within `chance_margin` is true of these
    deals, but could well part two equal players. `luck_margin` is how far out the luck may be.
    """

    deals: int
    lead: int
    lost: tuple[float, float]  # to mistakes, by seat
    play_margin: float
    chance_margin: float
    luck_margin: float

    @property
    def luck(self) -> float:
        return self.lead - (self.lost[1] - self.lost[0])

    @property
    def better(self) -> int | None:
        """The seat that played better, or None if that is too close to call."""
        return _ahead(self.lost[1] - self.lost[0], self.play_margin)

    @property
    def clear(self) -> bool:
        """Whether equal players would seldom differ so much."""
        return self.better is not None and abs(self.lost[1] - self.lost[0]) > self.chance_margin

    @property
    def luckier(self) -> int | None:
        return _ahead(self.luck, max(self.luck_margin, EVEN_LUCK * sqrt(self.deals)))

    def verdict(self, names: Names) -> list[Message]:
        better, luckier = self.better, self.luckier
        play = "duel.play" if self.clear else "duel.play_slightly"
        return [
            Message("duel.play_close") if better is None else Message(play, name=names[better]),
            Message("duel.luck_even") if luckier is None else Message("duel.luck", name=names[luckier]),
        ]

    def basis(self, names: Names, match: Match) -> list[Message]:
        """Return the figures behind the verdict."""
        first, second = map(round, self.lost)
        losses = {"first": names[0], "second": names[1], "first_lost": first, "second_lost": second}
        said = [Message("duel.lost", deals=self.deals, **losses)]
        if not self.clear and first != second:
            said.append(Message("duel.within_noise", margin=round(self.chance_margin)))
        # From the rounded losses, so that the figures add up.
        if luck := self.lead - (second - first):
            margin = max(1, round(self.luck_margin))
            said.append(Message("duel.luck_gave", name=names[luck < 0], points=abs(luck), margin=margin))
        if self.deals < sum(bool(deal.result) for deal in match.deals):
            said.append(Message("duel.some_deals"))
        return said


def duel_deals(match: Match, players: tuple[str, str]) -> list[int]:
    """Return the finished deals in which both seats' cards are known; none, unless both are people."""
    if any(name in NAMES for name in players):
        return []
    return [number for number, deal in enumerate(match.deals) if deal.result and all(map(deal.knows, (0, 1)))]


def duel(match: Match, deals: Sequence[int], reviews: Sequence[Mapping[int, DealReview]]) -> Duel:
    """Sum up these deals, given each seat's finished reviews of them."""
    first, second = ([each.judgement for each in decisions_in(seat[n] for n in deals)] for seat in reviews)
    mistakes = [each for each in (*first, *second) if not each.good]
    measuring = hypot(*(each.error for each in mistakes))
    # Between equals, each mistake is as likely to have been either's.
    swing = hypot(*(each.loss for each in mistakes))
    # Gaps too small to be marked are not counted as play, so they blur the luck.
    unmarked = [sum(each.gap for each in seat if each.good) for seat in (first, second)]
    return Duel(
        deals=len(deals),
        lead=sum(result.points_for(0) for number in deals if (result := match.deals[number].result)),
        lost=(sum(each.loss for each in first), sum(each.loss for each in second)),
        play_margin=max(swing, Z95 * measuring),
        chance_margin=Z95 * swing,
        luck_margin=Z95 * measuring + abs(unmarked[0] - unmarked[1]),
    )


def _ahead(lead: float, margin: float) -> int | None:
    return None if abs(lead) <= margin else int(lead < 0)
