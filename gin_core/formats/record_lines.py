"""A record's text as labelled lines, without whatever a chat or a forum has put around it."""

import re

from gin_core.message import GinError, excerpt
from gin_core.rules.card_words import tidy

HEADING = "gin-tutor record"
SEATS = "AB"
PERSON, NAMELESS = "you", "opponent"  # as players' names
_MOST_ABOVE = 12  # lines of a title, or of chat, above the heading

_HEADING = re.compile(r"gin-tutor ?record ?:? ?([0-9]+)[ *`]*(?:#|$)", re.IGNORECASE)
_FENCE = re.compile(r"(?:```|~~~)[`~]* ?\w*")


def plain(text: str) -> str:
    """Return `text` without its comment, and without differences of width, case and spacing."""
    return " ".join(tidy(text).partition("#")[0].lower().split())


def refusal(line: int, error: GinError) -> GinError:
    return GinError("record.at_line", line=line, cause=error)


def seat_named(text: str) -> int:
    name = plain(text).upper()
    if name not in tuple(SEATS):
        raise GinError("record.bad_seat", text=excerpt(name))
    return SEATS.index(name)


class Lines:
    """The lines that say something, read in order. `number` is that of the one last taken."""

    def __init__(self, text: str) -> None:
        numbered = enumerate(re.split(r"\r\n|\r|\n", text.replace("\ufeff", "")), 1)
        unquoted = ((number, line.strip().lstrip("> ")) for number, line in numbered)
        self.left = [(number, line) for number, line in unquoted if plain(line)][::-1]
        self.number = 1

    def skip_to_heading(self) -> None:
        """Drop a title, a sender or an opening fence. After a closing fence, the chat may go on."""
        for above, (number, line) in enumerate(self.left[: -_MOST_ABOVE - 2 : -1]):
            if found := _HEADING.search(plain(line)):
                self.left = [*self.left[: -above - 1], (number, f"{HEADING} {found[1]}")]
                break
        fences = [at for at, (_, line) in enumerate(self.left) if _FENCE.fullmatch(plain(line))]
        if fences and not any(_HEADING.search(plain(line)) for _, line in self.left[: fences[-1]]):
            self.left = self.left[fences[-1] + 1 :]

    def next_is(self, label: str) -> bool:
        return bool(self.left) and self._value(self.left[-1][1], label) is not None

    def take(self, label: str) -> str:
        """Return what follows `label` on the next line."""
        if not self.left:
            raise GinError("record.cut_short")
        self.number, line = self.left.pop()
        value = self._value(line, label)
        if value is None:
            raise GinError("record.expected", label=label, text=excerpt(line))
        return value

    def refuse_next(self, key: str, /, **facts: object) -> GinError:
        """Return a refusal of the line that has not been taken yet."""
        self.number = self.left[-1][0]
        return GinError(key, **facts)

    @staticmethod
    def _value(line: str, label: str) -> str | None:
        words = r"\s*".join(map(re.escape, label.split()))
        found = re.match(rf"{words}(?![a-z])\s*[:：]?\s*", line, re.IGNORECASE)
        return line[found.end() :] if found else None
