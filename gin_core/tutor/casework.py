"""A match's mistakes, or a habit's cases, as a workbook. Only the notes say what went wrong."""

from collections.abc import Iterable
from itertools import islice

from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.view import View
from gin_core.rules.workbook import MOST_ITEMS, Item, Workbook
from gin_core.text import paragraph, word

from .grading import Judgement

# A decision: where it was made, what the player saw, and its grade.
Graded = tuple[Message, View, Judgement]


def cases_workbook(title: Message, cases: Iterable[Graded], lang: str, *moral: Message) -> Workbook:
    """Return as many of the cases as a workbook holds. `moral` ends each note."""
    items = (
        Item(view, word(place, lang), note=paragraph([_played(view, judgement), *moral], lang))
        for place, view, judgement in islice(cases, MOST_ITEMS)
    )
    return Workbook(word(title, lang), tuple(items))


def _played(view: View, judgement: Judgement) -> Message:
    key = "workbook.played_close" if judgement.good else "workbook.played"
    return Message(key, move=full_name(view, judgement.move), loss=judgement.loss)
