"""Why a hand is arranged as it is: the best arrangement, and those that compete for its cards."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gin_core.rules.cards import Card, spelled
from gin_core.rules.drawn import Drawn
from gin_core.rules.melds import Arrangement, arrange, arrangements
from gin_core.rules.notation import CardsLike
from gin_core.rules.view import View

from .frames import frame
from .hands import discard_from, view_of_hand

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_RIVALS = 3


@dataclass(frozen=True)
class Rival:
    """Another arrangement. Each `contested` card is in a run in one of the two, and in a set in the other."""

    arrangement: Arrangement
    contested: tuple[Card, ...]
    extra: int  # its deadwood above the best; with another discard it may be below
    discard: Card | None = None  # set where it melds the card that the best arrangement throws


@dataclass(frozen=True)
class MeldChoice(Drawn):
    """With eleven cards, `best` is of the ten left by `discard`."""

    best: Arrangement
    rivals: tuple[Rival, ...]
    discard: Card | None

    def to_frame(self) -> "DataFrame":
        """Return a row an arrangement, the best first."""
        ways = [
            (self.best, self.discard),
            *((each.arrangement, each.discard or self.discard) for each in self.rivals),
        ]
        rows = [
            (", ".join(map(spelled, way.melds)), spelled(way.loose), way.deadwood, str(discard or ""))
            for way, discard in ways
        ]
        return frame(rows, ("melds", "loose_cards", "deadwood", "discard"))


def compare_melds(hand: View | CardsLike, *, discard: Card | str | None = None) -> MeldChoice:
    """Return the best arrangement of a position's hand or of some cards, and its nearest rivals.

    Of eleven cards, `discard` goes; by default, one that leaves least deadwood.
    """
    view = view_of_hand(hand)
    discard = discard_from(view, discard)
    kept = view.without(discard)
    best = arrange(kept)
    best_sets, best_runs = _sets_and_runs(best)
    others = [(other, None) for other in arrangements(kept)]
    rivals: list[Rival] = []
    for other, thrown in (*others, *_melding(discard, view.hand, view.just_took)):
        sets, runs = _sets_and_runs(other)
        contested = tuple(sorted((sets & best_runs) | (runs & best_sets)))
        if contested and not (thrown and any(rival.contested == contested for rival in rivals)):
            rivals.append(Rival(other, contested, other.deadwood - best.deadwood, thrown))
    return MeldChoice(best, tuple(rivals[:MOST_RIVALS]), discard)


def _melding(
    discard: Card | None, cards: tuple[Card, ...], keep: Card | None
) -> list[tuple[Arrangement, Card]]:
    """Return the arrangements that have a use for `discard`, each less the card that it would throw."""
    found = []
    for other in arrangements(cards) if discard else ():
        spare = [card for card in other.loose if card != keep]
        if spare and discard not in other.loose:
            loose = tuple(card for card in other.loose if card != spare[-1])
            found.append((Arrangement(other.melds, loose), spare[-1]))
    return sorted(found, key=lambda each: each[0].deadwood)


def _sets_and_runs(arrangement: Arrangement) -> tuple[set[Card], set[Card]]:
    sets = {card for meld in arrangement.melds if meld[0].rank == meld[1].rank for card in meld}
    return sets, {card for meld in arrangement.melds for card in meld} - sets
