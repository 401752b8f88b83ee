"""What a knock can be scored as at a real table, where people miss a layoff or lay their cards out badly."""

from collections.abc import Iterator
from itertools import product

from gin_core.kernels.table import melds
from gin_core.kernels.table.bits import points
from gin_core.kernels.table.showdown import fourths, knock_score

from .cards import Card, to_mask
from .showdown import Ending, Scored
from .variants import Variant

MOST_DEADWOOD = 98  # eight cards of ten points and two nines, with no meld

Hand = tuple[Card, ...]


def possible_scores(
    knocker: Hand | None, defender: Hand | None, upcard: Card | None, variant: Variant, *, may_be_big: bool
) -> set[Scored]:
    """Return the result of every legal spread against every legal defence. None is a hand not seen."""
    bonuses = {variant.gin_bonus, variant.bonus_for_gin(big=may_be_big)}
    found = set()
    for shown, left in set(_deadwoods(knocker, defender, variant.knock_limit(upcard))):
        ending = Ending.GIN if not shown else Ending.KNOCK if left > shown else Ending.UNDERCUT
        for bonus in bonuses:
            score = knock_score(left - shown, not shown, bonus, variant.undercut_bonus)
            found.add(Scored(ending, score * variant.multiplier(upcard)))
    return found


def _deadwoods(knocker: Hand | None, defender: Hand | None, limit: int) -> Iterator[tuple[int, int]]:
    """Yield the deadwood that the knocker may show, with what the defender may be left with."""
    if knocker is None:
        yield from product([0], _defences(defender, 0, 0))
        yield from product(range(1, limit + 1), _any_cards_left(defender))
        return
    hand = to_mask(knocker)
    for sets, runs in _layouts(hand, 0, 0):
        if (shown := points(hand ^ sets ^ runs)) <= limit:
            yield from product(
                [shown], _defences(defender, sets, runs) if shown else _defences(defender, 0, 0)
            )


def _defences(defender: Hand | None, sets: int, runs: int) -> set[int]:
    if defender is None:
        return _any_cards_left(None)
    hand = to_mask(defender)
    return {points(hand ^ own ^ placed) for own, placed in _layouts(hand, runs, fourths(sets))}


def _any_cards_left(hand: Hand | None) -> set[int]:
    """Against melds that were not seen, any card may have been laid off."""
    totals = set(range(MOST_DEADWOOD + 1)) if hand is None else {0}
    for card in hand or ():
        totals |= {total + card.points for total in totals}
    return totals


def _layouts(hand: int, their_runs: int, their_fourths: int) -> Iterator[tuple[int, int]]:
    """Yield every choice of sets, with every choice of cards in runs or laid off."""
    ranks = melds.set_ranks(hand)
    for choice in range(melds.set_choices(hand, ranks)):
        sets = melds.chosen_sets(hand, ranks, choice)
        some = most = melds.placed(hand ^ sets, their_runs, their_fourths)
        while some:
            if melds.placed(some, their_runs, their_fourths) == some:
                yield sets, some
            some = (some - 1) & most
        yield sets, 0
