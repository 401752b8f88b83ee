"""Positions that someone has kept, with what they wrote about each."""

import re
from dataclasses import dataclass

from gin_core.message import GinError, Message

from .drawn import Drawn
from .moves import Move
from .view import View

MOST_ITEMS = 200
LONGEST = {"title": 100, "question": 500, "note": 2000}

# Control characters, half a surrogate pair and a byte-order mark: no text file can be trusted to keep them.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


@dataclass(frozen=True)
class Item(Drawn):
    """A position in which the person is to move. With no `answer`, the judge decides.

    Texts are kept without white space around them or at the ends of lines, and a title is one line.
    """

    view: View
    title: str = ""
    question: str = ""
    note: str = ""
    answer: Move | None = None

    def __post_init__(self) -> None:
        if not self.view.my_turn:
            raise GinError("workbook.not_my_turn")
        for field in LONGEST:
            object.__setattr__(self, field, written(field, getattr(self, field)))
        if self.answer is not None:
            object.__setattr__(self, "answer", self.view.check(self.answer))


@dataclass(frozen=True)
class Workbook(Drawn):
    title: str = ""
    items: tuple[Item, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", written("title", self.title))
        object.__setattr__(self, "items", tuple(self.items))
        if len(self.items) > MOST_ITEMS:
            raise GinError("workbook.too_many", most=MOST_ITEMS)


def written(field: str, text: str) -> str:
    """Return `text` as a title, a question or a note holds it, or refuse it as too long."""
    # Text copied from a web page may have only no-break spaces, and would not wrap.
    lines = [_NOT_TEXT.sub("", line).rstrip() for line in text.replace("\xa0", " ").splitlines()]
    text = (" ".join(filter(None, map(str.strip, lines))) if field == "title" else "\n".join(lines)).strip()
    if len(text) > LONGEST[field]:
        raise GinError("workbook.field_too_long", field=Message(f"workbook.{field}"), most=LONGEST[field])
    return text
