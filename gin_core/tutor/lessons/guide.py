"""The guided deal. The learner has the table's judge and reasons; 阿林 plays plainly, and always alike."""

from gin_core.analysis.budget import cache_by_budget
from gin_core.analysis.opponents import YARDSTICK
from gin_core.analysis.terms import is_lone
from gin_core.message import Message
from gin_core.rules.melds import arrange
from gin_core.rules.moves import DRAW, PASS, TAKE, Action, Move, Phase
from gin_core.rules.view import View
from gin_core.tutor import advice
from gin_core.tutor.grading import grade, is_decision

from .plays import meld_from_pile
from .steps import Feedback, right

# A lone card this dear goes before a dearer one that is waiting for a meld.
DEAR = 7


@cache_by_budget(maxsize=32)
def advised(view: View) -> advice.Advice:
    return advice.hint(view, YARDSTICK)


@cache_by_budget(maxsize=32)
def sound_move(view: View, move: Move) -> Feedback:
    """Object to a move that the table's coach would stop, with the better one and the coach's reason."""
    if is_decision(view) and (judgement := grade(view, move)).costly:
        said = advice.on_grade(view, judgement, YARDSTICK)
        return Feedback(False, in_turn(*said.reasons), said)
    return right("your_way")


def plain_move(view: View) -> Move:
    """Take what melds, throw lone high cards, and knock at once."""
    if view.phase == Phase.STOCK_ONLY:
        return DRAW
    if (card := view.plain_discard) is None:
        return TAKE if meld_from_pile(view) else PASS if view.phase == Phase.OFFER else DRAW
    if view.can_knock:
        return Move(Action.KNOCK, card)
    lone = [other for other in arrange(view.hand).loose if other != view.just_took and is_lone(view, other)]
    return Move(Action.DISCARD, lone[-1] if lone and lone[-1].points >= min(DEAR, card.points) else card)


def in_turn(first: Message, *rest: Message) -> Message:
    return Message("answers.in_turn", first=first, rest=in_turn(*rest)) if rest else first
