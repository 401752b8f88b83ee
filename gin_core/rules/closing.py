"""Closing a deal played elsewhere: the hand shown at the end, and the result as it was scored."""

from contextlib import suppress
from dataclasses import replace

from gin_core.message import GinError

from .cards import HAND_SIZE, Card, require_distinct
from .deal import Deal, Result, replayed
from .melds import arrange
from .moves import Action, Move, check_knock
from .seen import SeenDeal
from .showdown import Ending, Scored, Showdown, settle_hands
from .spreads import Hand, possible_scores
from .view import ME, OPPONENT


class ImpossibleScore(GinError):
    """No way of laying the cards out gives the score claimed. `best` is what they do give, if known."""

    def __init__(self, best: Result | None) -> None:
        super().__init__("record.impossible_score")
        self.best = best


def with_shown(deal: SeenDeal, shown: Hand) -> SeenDeal:
    """Return an ended deal with the opponent's last hand filled in, or raise why he cannot have held it.

    After a knock whose discard nobody noted, he may show eleven cards that all meld.
    """
    known = deal.hands[OPPONENT]
    eleven = deal.face_down and len(shown) == HAND_SIZE + 1 and not arrange(shown).loose
    if len(shown) != HAND_SIZE + eleven:
        raise GinError("record.card_count", size=HAND_SIZE, count=len(shown))
    require_distinct(shown)
    if elsewhere := [card for card in shown if card not in (*known, *deal.unplaced)]:
        raise GinError("record.not_his", card=elsewhere[0])
    missing = [card for card in known if card not in shown]
    thrown = next((card for card in missing if card in may_have_thrown(deal) and not eleven), None)
    if kept := [card for card in missing if card != thrown]:
        raise GinError("record.not_shown", card=kept[0])
    if deal.result is None and deal.to_move == OPPONENT:
        check_knock(arrange(shown).deadwood, deal.knock_limit)
    return _knocked_with(deal, thrown, shown) if thrown else deal.holding(OPPONENT, shown)


def may_have_thrown(deal: SeenDeal) -> tuple[Card, ...]:
    """Return the cards known to be his, one of which may be the discard of his face-down knock."""
    took = deal.table.history[-2].card
    return tuple(card for card in deal.hands[OPPONENT] if card != took) if deal.face_down else ()


def possible_endings(deal: SeenDeal) -> tuple[Ending, ...]:
    """Return the ways in which a knock can have counted, slips in laying the cards out included."""
    found = {each.ending for each in _possible_scores(deal)}
    return tuple(each for each in (Ending.GIN, Ending.KNOCK, Ending.UNDERCUT) if each in found)


def best_showdown(deal: SeenDeal, *, big: bool = False) -> Showdown | None:
    """Return the knock settled with no mistake on either side, if both hands are known."""
    knocker, defender = _last_hands(deal)
    if knocker is None or defender is None:
        return None
    all_meld = big or bool(_all_meld(deal))
    return settle_hands(knocker, defender, deal.table.upcard, deal.variant, all_meld=all_meld)


def settled(deal: SeenDeal, scored: Scored) -> Deal:
    """Return an ended deal with its result, or raise why the cards cannot have been scored so.

    Whatever the known cards imply is filled in, and with the whole deck known it is an ordinary `Deal`.
    """
    if deal.face_down and len(deal.hands[OPPONENT]) > HAND_SIZE:
        return _settled_with_any_discard(deal, scored)
    result = deal.result or _result(deal, scored)
    deal = replace(_with_first_hand(deal), result=result)
    if None in deal.deck or deal.face_down:
        return deal.holding(OPPONENT, tuple(sorted(deal.hands[OPPONENT])))
    whole = Deal.from_deck(deal.variant, tuple(filter(None, deal.deck)), deal.dealer, deal.scores)
    return replace(replayed(whole, deal.moves), result=result)


def _result(deal: SeenDeal, scored: Scored) -> Result:
    best, may_be_big = best_showdown(deal), _all_meld(deal) is not False
    for showdown in (best, best_showdown(deal, big=may_be_big)):
        if showdown and showdown.scored == scored:
            return Result(deal.to_move, showdown)
    if scored not in _possible_scores(deal):
        raise ImpossibleScore(Result(deal.to_move, best) if best else None)
    return Result(deal.to_move, best, scored)


def _possible_scores(deal: SeenDeal) -> set[Scored]:
    may_be_big = _all_meld(deal) is not False
    return possible_scores(*_last_hands(deal), deal.table.upcard, deal.variant, may_be_big=may_be_big)


def _last_hands(deal: SeenDeal) -> tuple[Hand | None, Hand | None]:
    """Return the knocker's ten cards and the defender's, each None unless all are known."""
    knocker, defender = (deal.hands[seat] for seat in (deal.to_move, 1 - deal.to_move))
    return knocker if len(knocker) == HAND_SIZE else None, defender if len(defender) == HAND_SIZE else None


def _all_meld(deal: SeenDeal) -> bool | None:
    """Return whether the knocker's eleven cards all melded, or None if some of them are unknown."""
    eleven = (*deal.hands[deal.to_move], *filter(None, [deal.table.history[-1].card]))
    return not arrange(eleven).loose if len(eleven) > HAND_SIZE else None


def _knocked_with(deal: SeenDeal, thrown: Card, kept: Hand) -> SeenDeal:
    """Return the deal with its face-down discard turned up."""
    before = deal.rewound(len(deal.moves))
    assert isinstance(before, SeenDeal)
    return before.holding(OPPONENT, (*kept, thrown)).play(Move(Action.KNOCK, thrown))


def _settled_with_any_discard(deal: SeenDeal, scored: Scored) -> Deal:
    """Settle a face-down knock from eleven known cards, by a discard that gives the score without a slip."""
    eleven, fitting = deal.hands[OPPONENT], []
    for thrown in sorted(eleven, reverse=True):
        with suppress(GinError):
            kept = tuple(card for card in eleven if card != thrown)
            fitting.append(settled(_knocked_with(deal, thrown, kept), scored))
    if not fitting:
        raise ImpossibleScore(None)
    return min(fitting, key=lambda each: bool(each.result and each.result.scored))


def _with_first_hand(deal: SeenDeal) -> SeenDeal:
    """Fill in what the opponent was dealt, if all that he drew and all that he ended with are known."""
    dealt = sorted({*deal.hands[ME], *deal.hands[OPPONENT], *deal.table.pile}.difference(deal.deck))
    if deal.first_hand(OPPONENT) or (OPPONENT, None) in deal.draws or len(dealt) != HAND_SIZE:
        return deal
    first = HAND_SIZE * (deal.dealer == OPPONENT)
    return replace(deal, deck=(*deal.deck[:first], *dealt, *deal.deck[first + HAND_SIZE :]))
