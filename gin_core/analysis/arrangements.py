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
    extra: int  # its deadwood above the best


@dataclass(frozen=True)
class MeldChoice(Drawn):
    """With eleven cards, these are the ten left by `discard`, which leaves least deadwood."""

    best: Arrangement
    rivals: tuple[Rival, ...]
    discard: Card | None


def compare_melds(hand: View | CardsLike) -> MeldChoice:
    """Return the best arrangement of a hand, and its nearest rivals."""
    cards, keep = (hand.hand, hand.just_took) if isinstance(hand, View) else (as_cards(hand), None)
    discard = best_discards(cards, keep=keep)[0] if len(cards) == HAND_SIZE + 1 else None
    kept = [card for card in cards if card != discard]
    best = arrange(kept)
    best_sets, best_runs = _sets_and_runs(best)
    rivals = []
    for other in arrangements(kept):
        sets, runs = _sets_and_runs(other)
        if contested := (sets & best_runs) | (runs & best_sets):
            rivals.append(Rival(other, tuple(sorted(contested)), other.deadwood - best.deadwood))
    return MeldChoice(best, tuple(rivals[:MOST_RIVALS]), discard)


def _sets_and_runs(arrangement: Arrangement) -> tuple[set[Card], set[Card]]:
    sets = {card for meld in arrangement.melds if meld[0].rank == meld[1].rank for card in meld}
    return sets, {card for meld in arrangement.melds for card in meld} - sets
