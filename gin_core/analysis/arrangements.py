"""Why a hand is arranged as it is: the best arrangement, and those that compete for its cards."""

from dataclasses import dataclass

from gin_core.rules.cards import HAND_SIZE, Card
from gin_core.rules.drawn import Drawn
from gin_core.rules.melds import Arrangement, arrange, arrangements, best_discards
from gin_core.rules.notation import CardsLike, as_cards
from gin_core.rules.view import View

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


def compare_melds(hand: View | CardsLike, *, discard: Card | None = None) -> MeldChoice:
    """Return the best arrangement of a hand, and its nearest rivals.

    Of eleven cards, `discard` goes; by default, one that leaves least deadwood.
    """
    cards, keep = (hand.hand, hand.just_took) if isinstance(hand, View) else (as_cards(hand), None)
    if discard is None and len(cards) == HAND_SIZE + 1:
        discard = best_discards(cards, keep=keep)[0]
    kept = [card for card in cards if card != discard]
    best = arrange(kept)
    best_sets, best_runs = _sets_and_runs(best)
    others = [(other, None) for other in arrangements(kept)]
    rivals: list[Rival] = []
    for other, thrown in (*others, *_melding(discard, cards, keep)):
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
