"""Labelled lines, and the line numbers that refusals give."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gin_core.message import GinError


@dataclass(frozen=True)
class Line:
    """What follows one label. Where that runs over several lines, `text` has a row for each of them."""

    number: int
    text: str

    def rows(self) -> list[tuple[int, str]]:
        return [(number, row) for number, row in enumerate(self.text.split("\n"), self.number) if row]

    def refuse(self, key: str, /, **facts: object) -> GinError:
        return GinError("position.at_line", line=self.number, cause=GinError(f"position.{key}", **facts))


Lines = dict[str, Line]  # by label


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Add a line number to any refusal raised inside."""
    try:
        yield
    except GinError as cause:
        raise GinError("position.at_line", line=number, cause=cause) from None
