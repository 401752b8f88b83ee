"""How a graded move looks in the replay, the puzzles and the lists."""

from markupsafe import Markup

from gin_core.rules.cards import Card
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View
from gin_core.text import Key
from gin_core.tutor.grading import Grade, Judgement
from gin_widgets.kit.markup import tag
from gin_widgets.kit.pen import Pen


def card_of(view: View, move: Move) -> Card | None:
    """Return the face-up card that a move moves, if there is one."""
    return view.pile[-1] if move.action == Action.TAKE else move.card


def judged_marks(view: View, judgement: Judgement) -> dict[Card, str]:
    """Mark the card played, and after a mistake the better one, unless only the knock differs."""
    if judgement.good:
        marks = {card_of(view, judgement.move): "good"}
    else:
        marks = {card_of(view, judgement.best): "good", card_of(view, judgement.move): "bad"}
    return {card: mark for card, mark in marks.items() if card}


def grade_html(pen: Pen, grade: Grade) -> Markup:
    return tag("span", pen(Key(f"review.grade_{grade}")), class_=f"gin-label is-{grade}")
