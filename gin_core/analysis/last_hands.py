"""A stand-in for a hand that nobody noted at the end of a deal, so that the deal still tells of a style.

The points scored nearly fix his deadwood, which is most of what a shown hand says.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from gin_core.kernels.table import melds
from gin_core.kernels.table.showdown import best_spread, knock_score
from gin_core.rules.cards import HAND_SIZE, Card, from_mask, to_mask
from gin_core.rules.deal import Deal
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action
from gin_core.rules.seen import SeenDeal
from gin_core.rules.view import ME, OPPONENT

from .worlds import sample_worlds

_WORLDS = 128


def was_all_shown(deal: Deal) -> bool:
    """Return whether both last hands and the last discard are known."""
    return not isinstance(deal, SeenDeal) or (len(deal.hands[OPPONENT]) == HAND_SIZE and not deal.face_down)


@lru_cache(maxsize=256)
def with_likely_ending(deal: Deal) -> Deal:
    """Return a finished deal with a likely hand and last discard in place of any that are unknown."""
    if was_all_shown(deal):
        return deal
    assert isinstance(deal, SeenDeal)
    if len(deal.hands[OPPONENT]) != HAND_SIZE:
        likeliest = min(_last_hands(deal), key=partial(_misfit, deal))
        deal = deal.holding(OPPONENT, from_mask(likeliest))
    if not deal.face_down:
        return deal
    *history, knock = deal.table.history
    history.append(replace(knock, card=_likely_discard(deal)))
    return replace(deal, table=replace(deal.table, history=tuple(history)))


def _last_hands(deal: SeenDeal) -> Iterator[int]:
    """Yield what he may have ended with. If the last turn was his, it is played out with every draw."""
    *_, got, last = deal.table.history
    view = deal.rewound(len(deal.table.history) - (1 if last.seat == ME else 2)).view(ME)
    for hand, stock in zip(*(cards.tolist() for cards in sample_worlds(view, _WORLDS)), strict=True):
        if last.seat == ME or (last.card and not hand >> last.card.bit & 1):
            yield hand
        else:
            for card in [got.card] if got.card else from_mask(stock):
                eleven = hand | 1 << card.bit
                throws = 1 << last.card.bit if last.card else melds.least_discards(eleven, hand)[1]
                yield eleven ^ (throws & -throws)


def _misfit(deal: SeenDeal, theirs: int) -> int:
    """Return by how many points the result would differ, had he ended with these cards."""
    assert deal.result
    if deal.table.history[-1].action != Action.KNOCK:
        return 0
    mine, rules, limit = to_mask(deal.hands[ME]), deal.variant, deal.knock_limit
    knocker, defender = (mine, theirs) if deal.to_move == ME else (theirs, mine)
    if (left := melds.deadwood(knocker)) > limit:
        return 1000 + left
    points = knock_score(
        best_spread(knocker, defender, limit)[0], not left, rules.gin_bonus, rules.undercut_bonus
    )
    other_ending = (not left) != (deal.result.ending == "gin")
    return abs(points * rules.multiplier(deal.table.upcard) - deal.result.counted.points) + 200 * other_ending


def _likely_discard(deal: SeenDeal) -> Card:
    """Nobody knocks with a card lower than the deadwood that he keeps."""
    least = max((card.points for card in arrange(deal.hands[OPPONENT]).loose), default=0)
    cards = [card for card in deal.unplaced if card.points >= least] or deal.unplaced
    return cards[len(cards) // 2]
