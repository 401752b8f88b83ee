"""One discard as a player sees it, and the remarks on it that weigh nothing by themselves."""

from dataclasses import dataclass
from functools import cached_property

from gin_core.analysis.prospects import Prospect, prospect
from gin_core.analysis.reading import Danger, danger_of
from gin_core.analysis.results import Ranking
from gin_core.analysis.terms import (
    is_lone,
    live_outs,
    outs_of,
    partners,
    relief,
)
from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .reading import danger_clue

LARGE_RISK = 0.3
_LITTLE_RELIEF = 3.0  # in the deadwood that he sheds, on average


@dataclass(frozen=True)
class Throw:
    """One discard of a position, and what can be seen of it."""

    ranking: Ranking
    card: Card

    @classmethod
    def of(cls, ranking: Ranking, move: Move) -> "Throw":
        assert move.card
        return cls(ranking, move.card)

    @property
    def move(self) -> Move:
        return Move(Action.DISCARD, self.card)

    @cached_property
    def left(self) -> Prospect:
        return prospect(self.ranking.view, self.move)

    @cached_property
    def danger(self) -> Danger:
        return danger_of(self.ranking.view, self.card, self.ranking.evidence.hands)


def is_idle(view: View, card: Card) -> bool:
    """Whether a card is lone, and could not even meld by borrowing from a meld."""
    return is_lone(view, card) and _waits_for_nothing(view, card)


def _waits_for_nothing(view: View, card: Card) -> bool:
    return all(card in arrange((*view.hand, out)).loose for out in live_outs(view, view.hand))


def only(cards: tuple[Card, ...], others: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card not in others)


def common_ground(one: Throw, other: Throw) -> Message | None:
    """Return that outs do not separate two discards, if they do not, so that the reasons need not."""
    view, (mine, theirs) = one.ranking.view, (each.left.outs for each in (one, other))
    if len(mine) != len(theirs) or len(one.left.gin_outs) != len(other.left.gin_outs):
        return None
    facts = {"good": one.card, "bad": other.card, "count": len(mine)}
    if mine != theirs:
        return Message("discard.as_many_outs", lost=only(theirs, mine), kept=only(mine, theirs), **facts)
    both_lone = is_idle(view, one.card) and is_idle(view, other.card)
    return Message("discard.both_lone" if both_lone else "discard.same_outs", **facts)


def why_spare(throw: Throw) -> Message | None:
    """Return why a card can go without the loss of a live out: it is lone, or its combination is dead."""
    view, card = throw.ranking.view, throw.card
    loose = arrange(view.hand).loose
    if is_idle(view, card):
        highest = all(other.points <= card.points for other in loose)
        return Message("discard.lone_and_high" if highest else "discard.lone", card=card)
    near = partners(loose, card) if card in loose else ()
    needs = tuple(sorted({out for other in near for out in outs_of((card, other))} - set(view.hand)))
    if needs and not set(needs) & set(view.unseen) and _waits_for_nothing(view, card):
        return Message("discard.dead", card=card, cards=tuple(sorted((card, *near))), outs=needs)
    return None


def safer_than_it_looks(one: Throw, other: Throw) -> Message | None:
    """Return that a card next to one he took is the safer of the two all the same, if it is."""
    if not one.danger.took or other.danger.took or one.danger.risk >= other.danger.risk:
        return None
    return Message("discard.looks_risky", card=one.card, took=one.danger.took, risk=one.danger.risk)


def large_risk(throw: Throw, rival: Throw | None = None) -> list[Message]:
    """Return the risk in a discard if it is large, and then that in `rival`."""
    danger = throw.danger
    if danger.risk < LARGE_RISK:
        return []
    harmless = relief(throw.card, throw.ranking.evidence.hands) < _LITTLE_RELIEF
    key = "discard.large_risk_harmless" if harmless else "discard.large_risk"
    said = [Message(key, card=throw.card, risk=danger.risk, clue=danger_clue(throw.ranking.view, danger))]
    return [*said, Message("discard.rival_risk", card=rival.card, risk=rival.danger.risk)] if rival else said


def kept_as_exit(one: Throw, other: Throw) -> Message | None:
    """Return that the card kept is a safe one to throw later, if it is."""
    now, later = one.danger.risk, other.danger.risk
    if later > min(now / 2, 0.15) or not is_idle(one.ranking.view, other.card):
        return None
    return Message("discard.exit", good=one.card, bad=other.card, risk=later)


def broken_meld(view: View, card: Card, instead: Prospect) -> Message | None:
    """Return the plain error of throwing a card out of a meld that `instead` keeps, for more deadwood."""
    left = arrange(view.without(card))
    meld = next((meld for meld in instead.kept.melds if card in meld), None)
    if meld is None or left.deadwood <= instead.deadwood or card in arrange(view.hand).loose:
        return None
    stands = not set(meld) & set(left.loose)
    facts = {
        "bad": card,
        "meld": meld,
        "high": left.deadwood,
        "good": instead.thrown,
        "low": instead.deadwood,
    }
    return Message("discard.shortens_meld" if stands else "discard.breaks_meld", **facts)
