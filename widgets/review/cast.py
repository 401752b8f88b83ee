"""What the two players of a reviewed match are called."""

from dataclasses import dataclass, field
from html import escape

from gin_core.analysis.opponents import NAMES
from gin_core.formats.record_lines import NAMELESS, PERSON
from gin_core.reasons.settlement import Names
from gin_core.rules.message import Message
from gin_core.text import say, word


def player(name: str) -> Message | str:
    """Return a name from a record as it is shown."""
    if name in (*NAMES, PERSON, NAMELESS):
        return Message(f"table.{name}")
    return name or Message("table.opponent")


@dataclass(frozen=True)
class Cast:
    """The seat under review is always "you". The other is 阿林, or a person."""

    rival: Message | str = field(default_factory=lambda: Message("table.lin"))

    @classmethod
    def facing(cls, name: str) -> "Cast":
        return cls() if name in NAMES else cls(player(NAMELESS if name == PERSON else name))

    @property
    def names(self) -> Names:
        return Message("table.you"), self.rival

    def dubbed(self, html: str, lang: str) -> str:
        """Return advice, which is worded for a game against 阿林, with the real opponent's name in it."""
        name = word(Message("table.name", name=self.rival), lang)
        return html.replace(say("table.lin", lang), escape(name))
