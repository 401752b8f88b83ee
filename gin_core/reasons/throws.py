"""One discard as a player sees it: what the card is good for, and what he might do with it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gin_core.analysis.prospects import Prospect, prospect
from gin_core.analysis.reading import Danger, danger_of
from gin_core.analysis.results import Estimate, Ranking
from gin_core.analysis.terms import is_lone, live_outs, outs_of, partners, ways_to_feed
from gin_core.rules.cards import Card, to_mask
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View

from .facts import Fact, Kind

LARGE_RISK = 0.3
_SMALL_RISK = 0.15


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
    def view(self) -> View:
        return self.ranking.view

    @property
    def move(self) -> Move:
        return Move(Action.DISCARD, self.card)

    @cached_property
    def left(self) -> Prospect:
        return prospect(self.view, self.move)

    @cached_property
    def danger(self) -> Danger:
        return danger_of(self.view, self.card, self.ranking.evidence.hands)

    @cached_property
    def waits(self) -> tuple[Card, ...]:
        """The hand's live outs that make a meld of three with this card and another."""
        return tuple(out for out in live_outs(self.view, self.view.hand) if self.partners_for((out,)))

    def partners_for(self, outs: tuple[Card, ...]) -> tuple[Card, ...]:
        """Return the cards that this one would meld with, given these outs: loose ones where they will do."""
        loose, found = arrange(self.view.hand).loose, set()
        for out in outs:
            fit = {each for each in partners(self.view.hand, self.card) if out in outs_of((self.card, each))}
            found |= fit.intersection(loose) or fit
        return tuple(sorted(found))

    @cached_property
    def idle(self) -> bool:
        """Whether the card is lone, and no out would take it into a meld."""
        hand = self.view.hand
        return is_lone(self.view, self.card) and all(
            self.card in arrange((*hand, out)).loose for out in live_outs(self.view, hand)
        )


def both(ranking: Ranking, one: Estimate, other: Estimate) -> tuple[Throw, Throw]:
    return Throw.of(ranking, one.move), Throw.of(ranking, other.move)


def only(cards: tuple[Card, ...], others: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card not in others)


def use_of(throw: Throw, *, kept: bool = False) -> Fact:
    """Return, as a clause, what a card is waiting for: as a merit if it is to be `kept`."""
    view, card, waits = throw.view, throw.card, throw.waits
    loose = arrange(view.hand).loose
    if throw.idle or card not in loose:
        return Fact(Kind.USE, throw.move, form="lone" if throw.idle else "melded")
    near = throw.partners_for(waits) or partners(loose, card)
    wanted = {out for each in near for out in outs_of((card, each))} - set(view.hand)
    dead, cards = tuple(sorted(wanted - set(view.unseen))), tuple(sorted((card, *near)))
    if not waits and not (dead and len(dead) == len(wanted)):
        return Fact(Kind.USE, throw.move, form="free")
    if kept and not set(near) & set(loose):
        return Fact(Kind.USE, throw.move, form="borrowed", cards=cards, near=near, count=len(waits))
    if kept or not dead:
        return Fact(Kind.USE, throw.move, form="" if kept else "few", cards=cards, count=len(waits))
    return Fact(
        Kind.USE, throw.move, form="thin" if waits else "dead", cards=cards, count=len(waits), dead=dead
    )


def is_highest(throw: Throw) -> bool:
    """Whether no loose card counts more, in a deal where points matter."""
    loose = arrange(throw.view.hand).loose
    return throw.view.knock_limit > 0 and throw.card in loose and throw.card.points == loose[-1].points


def spare(throw: Throw) -> Fact:
    """Return why this card can go, whatever else might."""
    return Fact(Kind.SPARE, throw.move, form="highest" * is_highest(throw), use=use_of(throw))


def why_risky(throw: Throw) -> Fact | None:
    """Return, as a clause, the cards that much of the risk comes from, if any stand out."""
    danger, hands = throw.danger, throw.ranking.evidence.hands
    ways = [to_mask(pair) for pair in ways_to_feed(throw.view, throw.card) if set(pair) & set(danger.took)]
    if ways and np.any([way & ~hands == 0 for way in ways], axis=0).mean() >= danger.risk / 3:
        return Fact(Kind.CLUE, throw.move, form="took", cards=danger.took)
    if min(danger.likelihood, danger.risk) >= 0.5:
        return Fact(Kind.CLUE, throw.move, form="likely", cards=danger.likeliest)
    return None


def why_safer(one: Throw, other: Throw) -> Fact:
    """Return, as a clause, why `one` is less likely to feed him than `other`."""
    safe, gone = one.danger, tuple(sorted(partners((*one.view.hand, *one.view.pile), one.card)))
    if clue := why_risky(other):
        return clue
    if not safe.ways:
        return Fact(Kind.CLUE, one.move, form="blocked", blockers=gone)
    if safe.threw and not (safe.took or other.danger.threw) and safe.risk < _SMALL_RISK:
        return Fact(Kind.CLUE, one.move, form="threw", cards=safe.threw)
    if safe.ways < other.danger.ways and safe.risk < _SMALL_RISK and (seen := only(gone, (other.card,))):
        return Fact(
            Kind.CLUE, one.move, form="mine" if set(seen) <= set(one.view.hand) else "seen", cards=seen
        )
    return Fact(Kind.CLUE, other.move, cards=_likeliest_way_apart(other, one))


def _likeliest_way_apart(throw: Throw, other: Throw) -> tuple[Card, ...]:
    """Return the pair that he most often holds to meld with one card, of those that do not suit the other."""
    hands, ways = throw.ranking.evidence.hands, ways_to_feed(throw.view, throw.card)
    apart = [way for way in ways if way not in ways_to_feed(other.view, other.card)]
    return max(apart or ways, key=lambda way: np.mean(to_mask(way) & ~hands == 0))


def large_risk(throw: Throw) -> list[Fact]:
    """Return the risk of feeding him, if it is large."""
    if throw.danger.risk < LARGE_RISK:
        return []
    clue = why_risky(throw)
    return [Fact(Kind.RISK, throw.move, form="clue" if clue else "", risk=throw.danger.risk, clue=clue)]


def safer_than_it_looks(throw: Throw) -> list[Fact]:
    """Return that a card next to one he took is safe all the same, if it is."""
    danger = throw.danger
    looks = bool(danger.took) and danger.risk < _SMALL_RISK
    return [Fact(Kind.LOOKS_RISKY, throw.move, took=danger.took, risk=danger.risk)] * looks
