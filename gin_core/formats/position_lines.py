"""What follows one label of a position, and the line numbers that a refusal of it gives."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from gin_core.message import GinError
from gin_core.rules.cards import Card
from gin_core.rules.notation import as_card, parse_cards

from .position_words import NOTHING, UNKNOWN

MOST_CHARACTERS = 20_000


@dataclass(frozen=True)
class Line:
    """What follows one label, as (line number, text) for each line that it runs over."""

    parts: tuple[tuple[int, str], ...]
    label: str = ""  # as spelled, in lower case and without spaces

    @property
    def number(self) -> int:
        return self.parts[0][0]

    @property
    def text(self) -> str:
        return "\n".join(text for _, text in self.parts).strip(" \n,;。").removesuffix(".")

    @property
    def empty(self) -> bool:
        return self.text.lower() in (*NOTHING, *UNKNOWN)

    def refuse(self, key: str, /, **facts: object) -> GinError:
        return GinError("position.at_line", line=self.number, cause=GinError(f"position.{key}", **facts))

    def without(self, pattern: re.Pattern[str]) -> "Line":
        return replace(self, parts=tuple((number, pattern.sub(" ", text)) for number, text in self.parts))

    def cards(self) -> tuple[Card, ...]:
        """Read the lines as one text, since a list's numbers and a count run over all of them."""
        if self.empty:
            return ()
        texts = [text for _, text in self.parts]
        try:
            return parse_cards("\n".join(texts))
        except GinError as cause:
            fault = cause.key, cause.facts
            place = bisect_left(range(len(texts)), True, key=lambda last: _fault(texts[: last + 1]) == fault)
            raise GinError("position.at_line", line=self.parts[place][0], cause=cause) from None

    def card(self) -> Card | None:
        with at_line(self.number):
            return None if self.empty else as_card(self.text)


Lines = dict[str, Line]


def _fault(texts: list[str]) -> tuple[str, dict[str, object]] | None:
    try:
        parse_cards("\n".join(texts))
    except GinError as cause:
        return cause.key, cause.facts
    return None


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Add a line number to any refusal raised inside."""
    try:
        yield
    except GinError as cause:
        raise GinError("position.at_line", line=number, cause=cause) from None
