"""A record's labelled lines, read in order."""

from collections.abc import Callable

from gin_core.message import GinError, excerpt
from gin_core.typed.record import Row

SEATS = "AB"
PERSON, NAMELESS = "you", "opponent"  # as players' names


def refusal(line: int, error: GinError) -> GinError:
    return GinError("record.at_line", line=line, cause=error)


def seat_named(name: str) -> int:
    if name not in tuple(SEATS):
        raise GinError("record.bad_seat", text=excerpt(name.upper()))
    return SEATS.index(name)


class Lines:
    """`number` is that of the line last taken. A value is made `exact` only then, so faults come in order."""

    def __init__(self, rows: list[Row], exact: Callable[[str, str], str] = lambda _, value: value) -> None:
        self.left, self._exact = rows[::-1], exact
        self.number = 1

    def next_is(self, label: str) -> bool:
        return bool(self.left) and self.left[-1][1] == label

    def take(self, label: str) -> str:
        """Return what follows `label` on the next line."""
        if not self.left:
            raise GinError("record.cut_short")
        self.number, found, value = self.left.pop()
        if found != label:
            raise GinError(
                "record.expected", label=label, text=excerpt(": ".join(filter(None, (found, value))))
            )
        return self._exact(label, value)

    def refuse_next(self, key: str, /, **facts: object) -> GinError:
        """Return a refusal of the line that has not been taken yet."""
        self.number = self.left[-1][0]
        return GinError(key, **facts)
