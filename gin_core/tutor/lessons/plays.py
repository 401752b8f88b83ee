"""Judges of a legal move, by what the rules say it does to the hand."""

from collections.abc import Callable, Mapping

from gin_core.analysis.terms import feeding_clues, is_last_draw, is_lone, live_outs, outs_of, partners
from gin_core.rules.melds import Meld, arrange, best_discards, deadwood
from gin_core.rules.moves import Action, Move, Phase, as_move
from gin_core.rules.view import View

from .steps import Feedback, right, wrong


def meld_from_pile(view: View) -> Meld | None:
    """Return the meld that the top of the pile would join, if taking it lowers the deadwood."""
    top = view.pile[-1]
    hand = (*view.hand, top)
    discard = best_discards(hand, keep=top)[0]
    kept = arrange([card for card in hand if card != discard])
    if kept.deadwood >= deadwood(view.hand):
        return None
    return next((meld for meld in kept.melds if top in meld), None)


def draw_well(view: View, move: Move) -> Feedback:
    if view.phase == Phase.STOCK_ONLY:
        return right("drew_after_passes")
    top, meld = view.pile[-1], meld_from_pile(view)
    if move.action == Action.TAKE:
        return (
            right("took_well", card=top, meld=meld)
            if meld
            else wrong("took_idle", card=top, points=top.points)
        )
    if meld:
        return wrong("left_a_meld", card=top, cards=[card for card in meld if card != top])
    return right("passed_well" if move.action == Action.PASS else "drew_well", card=top)


def least_deadwood(view: View, move: Move) -> Feedback:
    left = deadwood(view.without(move.card))
    if move.card in best_discards(view.hand, keep=view.just_took):
        return right("least_deadwood", card=move.card, deadwood=left)
    return breaks_meld(view, move) or wrong("dearer_left", card=move.card, deadwood=left)


def go_out(view: View, move: Move) -> Feedback:
    """Pass the lowest knock, or else the discard that leaves least deadwood."""
    left = deadwood(view.without(move.card))
    knocks = [
        deadwood(view.without(legal.card)) for legal in view.legal_moves() if legal.action == Action.KNOCK
    ]
    if move.action == Action.KNOCK:
        if left > 0 and min(knocks) == 0:
            return wrong("missed_gin", card=move.card, deadwood=left)
        if left > min(knocks):
            return wrong("knocked_high", deadwood=left, card=view.plain_discard, least=min(knocks))
        return right("knocked", deadwood=left, limit=view.knock_limit) if left else right("went_gin")
    if is_last_draw(view):
        return wrong("would_void") if knocks else right("voided", deadwood=left)
    if broken := breaks_meld(view, move):
        return broken
    if knocks and left > view.knock_limit:
        return wrong("wrong_card_to_knock", card=move.card, deadwood=left)
    if knocks:
        return (
            wrong("could_knock", card=move.card, deadwood=left)
            if left
            else wrong("could_gin", card=move.card)
        )
    if left > view.least_deadwood:
        return wrong("dearer_left", card=move.card, deadwood=left)
    return right("cannot_knock" if view.knock_limit else "gin_only", deadwood=left, limit=view.knock_limit)


def keep_outs(view: View, move: Move) -> Feedback:
    feedback, kept = lone_and_high(view, move), live_outs(view, view.without(move.card))
    return right("kept_outs", card=move.card, outs=kept, count=len(kept)) if feedback.right else feedback


def lone_and_high(view: View, move: Move, *, safe_only: bool = False) -> Feedback:
    assert move.card
    if objection := breaks_meld(view, move) or _loses_outs(view, move):
        return objection
    lone = [
        card for card in view.hand if is_lone(view, card) and not (safe_only and feeding_clues(view, card))
    ]
    if move.card.points < max(card.points for card in lone):
        return wrong("lone_but_cheap", card=move.card, points=move.card.points)
    return right("lone_and_high", card=move.card, points=move.card.points)


def safe_discard(view: View, move: Move) -> Feedback:
    assert move.card
    if taken := feeding_clues(view, move.card):
        return wrong("feeds", card=move.card, taken=taken)
    feedback = lone_and_high(view, move, safe_only=True)
    return right("safe_discard", card=move.card, taken=view.opponent_has) if feedback.right else feedback


def break_dead_pair(view: View, move: Move) -> Feedback:
    assert move.card
    if objection := breaks_meld(view, move) or _loses_outs(view, move):
        return objection
    if pair := [card for card in partners(view.hand, move.card) if card.rank == move.card.rank]:
        return right("broke_dead_pair", card=move.card, outs=outs_of([move.card, *pair]))
    return wrong("lone_but_cheap", card=move.card, points=move.card.points)


def only(best: str, praise: str, traps: Mapping[str, str]) -> Callable[[View, Move], Feedback]:
    """Return a judge for a position with one good move.

    A sentence written for a trap is said of that move alone. Any other is told what it does to the hand.
    """
    wanted = as_move(best)

    def judge(view: View, move: Move) -> Feedback:
        # On the last draw, any discard ends the deal alike.
        if move == wanted or (move.action == wanted.action == Action.DISCARD and is_last_draw(view)):
            return right(praise)
        if str(move) in traps:
            return wrong(traps[str(move)])
        if wanted.action == Action.KNOCK:
            return go_out(view, move)
        left = deadwood(view.without(move.card))
        if move.action == Action.KNOCK:
            return wrong("knocks_badly", deadwood=left)
        if view.can_knock:
            return breaks_meld(view, move) or wrong("waits_badly", card=move.card, deadwood=left)
        return lone_and_high(view, move)

    return judge


def breaks_meld(view: View, move: Move) -> Feedback | None:
    """Object to a discard out of a meld, unless no discard leaves less deadwood."""
    if move.card in best_discards(view.hand, keep=view.just_took):
        return None
    for meld in arrange(view.hand).melds:
        if move.card in meld:
            return wrong("breaks_meld", card=move.card, meld=meld, deadwood=deadwood(view.without(move.card)))
    return None


def _loses_outs(view: View, move: Move) -> Feedback | None:
    kept = live_outs(view, view.without(move.card))
    lost = [card for card in live_outs(view, view.hand) if card not in kept]
    return wrong("loses_outs", card=move.card, outs=lost) if lost else None
