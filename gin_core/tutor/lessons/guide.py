"""The simple way to play that the rules lessons teach. Both seats follow it in the guided deal."""

from gin_core.analysis.terms import is_lone
from gin_core.rules.melds import arrange, best_discards, deadwood
from gin_core.rules.message import Message
from gin_core.rules.moves import DRAW, PASS, TAKE, Action, Move, Phase
from gin_core.rules.view import View

from .plays import draw_well, go_out, meld_from_pile
from .steps import Feedback, right

# A lone card this dear goes before a dearer one that is waiting for a meld.
DEAR = 7


def suggest(view: View) -> tuple[Move, Message]:
    """Return a sound move and the reason for it."""
    if view.phase == Phase.STOCK_ONLY:
        return DRAW, Message("rules.wrong_in_stock_only")
    if view.phase == Phase.DISCARD:
        return _suggest_discard(view)
    if meld := meld_from_pile(view):
        return TAKE, Message("answers.suggest_take", card=view.pile[-1], meld=meld)
    move = PASS if view.phase == Phase.OFFER else DRAW
    return move, Message(f"answers.suggest_{move.action}", card=view.pile[-1])


def _suggest_discard(view: View) -> tuple[Move, Message]:
    card = best_discards(view.hand, keep=view.just_took)[0]
    left = deadwood(view.without(card))
    if left <= view.knock_limit:
        reason = "answers.suggest_knock" if left else "answers.suggest_gin"
        return Move(Action.KNOCK, card), Message(reason, card=card, deadwood=left)
    lone = [other for other in arrange(view.hand).loose if other != view.just_took and is_lone(view, other)]
    if lone and lone[-1].points >= min(DEAR, card.points):
        return Move(Action.DISCARD, lone[-1]), Message("answers.suggest_lone", card=lone[-1])
    return Move(Action.DISCARD, card), Message("answers.suggest_least", card=card, deadwood=left)


def sound_move(view: View, move: Move) -> Feedback:
    """Object only to what the lessons have warned of."""
    if move.card is None:
        return draw_well(view, move)
    feedback = go_out(view, move)
    if feedback.reason == "cannot_knock":
        return right("discarded", card=move.card, deadwood=deadwood(view.without(move.card)))
    return feedback
