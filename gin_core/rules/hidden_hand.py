"""Whether the opponent can have had the result noted for him, when only some of his cards are known.

This is asked of a deal as it comes in. One that is already stored has been accepted, and stays readable.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from gin_core.message import GinError

from .cards import DECK, HAND_SIZE, RANKS, SUITS, Card
from .closing import may_have_thrown
from .deal import Deal
from .seen import SeenDeal
from .showdown import Ending, Scored
from .spreads import possible_scores
from .view import ME, OPPONENT

Cards = frozenset[Card]


def check_hidden_hand(deal: Deal) -> None:
    """Raise unless some of the unseen cards, added to those that he is known to hold, allow the result."""
    if not isinstance(deal, SeenDeal) or deal.result is None or deal.result.knocker is None:
        return
    scored, held = deal.result.counted, deal.hands[OPPONENT]
    if deal.result.knocker == ME:
        kind, possible = "score", len(held) == HAND_SIZE or _can_have_defended(deal, scored)
    elif _is_big_gin(deal, scored):
        eleven = frozenset(filter(None, (*held, deal.table.history[-1].card)))
        kind, possible = "big_gin", _completes(eleven, frozenset(deal.unplaced), HAND_SIZE + 1, 0)
    else:
        kind, most = ("gin", 0) if scored.ending == Ending.GIN else ("knock", deal.knock_limit)
        possible = any(_completes(kept, frozenset(deal.unplaced), HAND_SIZE, most) for kept in _kept(deal))
    if not possible:
        raise GinError(f"entry.no_such_{kind}", limit=deal.knock_limit)


def _kept(deal: SeenDeal) -> Iterator[Cards]:
    """Yield the known cards that he can have knocked with in hand: one of them may have gone face down."""
    held = frozenset(deal.hands[OPPONENT])
    yield held
    if len(held) < HAND_SIZE:
        yield from (held - {card} for card in may_have_thrown(deal))


def _is_big_gin(deal: SeenDeal, scored: Scored) -> bool:
    """Return whether nothing but the bonus for big gin explains the points of his Gin."""
    if scored.ending != Ending.GIN:
        return False
    plain = possible_scores(None, deal.hands[ME], deal.table.upcard, deal.variant, may_be_big=False)
    return scored not in plain


def _can_have_defended(deal: SeenDeal, scored: Scored) -> bool:
    rules, mine = deal.variant, frozenset(deal.hands[ME])
    held, unseen = frozenset(deal.hands[OPPONENT]), frozenset(deal.unplaced)
    points = scored.points // rules.multiplier(deal.table.upcard)
    if scored.ending == Ending.GIN:
        bonus = min(rules.gin_bonus, rules.bonus_for_gin(big=True))
        return _completes(held, unseen, HAND_SIZE, points - bonus)
    margin = points if scored.ending == Ending.KNOCK else points + rules.undercut_bonus
    # The spread is not noted, so it may have shown as much as the limit, and any of the hand's melds.
    return _completes(held, unseen, HAND_SIZE, deal.knock_limit + margin, _layoffs(mine, held | unseen))


def _layoffs(knocker: Cards, cards: Cards) -> Cards:
    """Return those of `cards` that can be laid off on some meld of the knocker's, chains included."""
    laid = {meld for meld in _melds() if meld <= knocker}
    while grown := {
        meld for meld in _melds() if meld not in laid and any(meld - {card} in laid for card in meld & cards)
    }:
        laid |= grown
    return cards.intersection(frozenset().union(*laid))


def _completes(held: Cards, unseen: Cards, size: int, most: int, free: Cards = frozenset()) -> bool:
    """Return whether a hand of `size` with all of `held` can have at most this deadwood, `free` aside."""
    cost = {card: card.points * (card not in free) for card in DECK}

    def fits(held: Cards, unseen: Cards, room: int, most: int, melds: list[Cards]) -> bool:
        if most < 0 or room < 0:
            return False
        if sum(map(cost.__getitem__, held)) + sum(sorted(map(cost.__getitem__, unseen))[:room]) <= most:
            return True
        card = max(held, default=None)
        melds = [meld for meld in melds if len(meld - held) <= room and meld <= held | unseen]
        return any(
            fits(held - meld, unseen - meld, room - len(meld - held), most, melds)
            for meld in melds
            if card is None or card in meld
        ) or (card is not None and fits(held - {card}, unseen, room, most - cost[card], melds))

    return fits(held, unseen, size - len(held), most, list(_melds()))


@cache
def _melds() -> tuple[Cards, ...]:
    ranks = range(1, len(RANKS) + 1)
    sets = (
        frozenset(Card(rank, suit) for suit in suits)
        for rank in ranks
        for size in (3, 4)
        for suits in combinations(SUITS, size)
    )
    runs = (
        frozenset(Card(rank, suit) for rank in range(low, high + 1))
        for suit in SUITS
        for low, high in combinations(ranks, 2)
        if high - low >= 2
    )
    return (*sets, *runs)
