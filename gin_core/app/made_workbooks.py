"""The workbooks that the program makes: the examples, and a match's mistakes or a habit's cases."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

from gin_core.message import Message
from gin_core.reasons.names import full_name
from gin_core.rules.view import View
from gin_core.rules.workbook import MOST_ITEMS, Item, Workbook
from gin_core.text import DEFAULT_LANGUAGE, paragraph, say, word
from gin_core.tutor.examples import EXAMPLES
from gin_core.tutor.grading import Judgement

# A decision: where it was made, what the player saw, and its grade.
Graded = tuple[Message, View, Judgement]


@cache
def example_workbook(lang: str = DEFAULT_LANGUAGE) -> Workbook:
    """Return the built-in workbook, whose items are `EXAMPLES` in their order."""
    items = (Item(example.view, say(f"analyzer.example_{name}", lang)) for name, example in EXAMPLES.items())
    return Workbook(say("workbook.examples", lang), tuple(items))


def cases_workbook(title: Message, cases: Iterable[Graded], lang: str, *moral: Message) -> Workbook:
    """Return as many of the cases as a workbook holds. The move played, and `moral`, go in the notes."""
    items = (
        Item(view, word(place, lang), note=paragraph([_played(view, judgement), *moral], lang))
        for place, view, judgement in islice(cases, MOST_ITEMS)
    )
    return Workbook(word(title, lang), tuple(items))


def _played(view: View, judgement: Judgement) -> Message:
    key = "workbook.played_close" if judgement.good else "workbook.played"
    return Message(key, move=full_name(view, judgement.move), loss=judgement.loss)
