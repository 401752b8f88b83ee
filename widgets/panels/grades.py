"""How a graded move looks in the replay, the puzzles and the lists."""

from collections.abc import Iterable
from html import escape

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.moves import Action, Move
from gin_core.rules.view import View
from gin_core.text import facing
from gin_core.tutor.grading import Grade, Judgement
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import rich
from gin_widgets.table.notes import seen_html

from .cast import Cast


def card_of(view: View, move: Move) -> Card | None:
    """Return the face-up card that a move moves, if there is one."""
    return view.pile[-1] if move.action == Action.TAKE else move.card


def judged_marks(view: View, judgement: Judgement) -> dict[Card, str]:
    """Mark the card played, and after a mistake the better one."""
    if judgement.good:
        marks = {card_of(view, judgement.move): "good"}
    else:
        marks = {card_of(view, judgement.move): "bad", card_of(view, judgement.best): "good"}
    return {card: mark for card, mark in marks.items() if card}


def grade_html(context: Context, grade: Grade) -> str:
    return f'<span class="gin-label is-{grade}">{escape(context.say(f"review.grade_{grade}"))}</span>'


def sentences_html(context: Context, messages: Iterable[Message], kind: str = "gin-body") -> str:
    return "".join(f'<p class="{kind}">{rich(context.word(message))}</p>' for message in messages)


def clues_html(context: Context, view: View, cast: Cast) -> str:
    with facing(cast.person):
        return seen_html(context, view)
