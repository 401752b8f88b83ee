"""What the two players of a reviewed match are called."""

from dataclasses import dataclass

from gin_core.analysis.opponents import NAMES
from gin_core.formats.record_lines import NAMELESS, PERSON
from gin_core.message import Message
from gin_core.reasons.settlement import Names


def player(name: str) -> Message | str:
    """Return a name from a record as it is shown."""
    if name in (*NAMES, PERSON, NAMELESS):
        return Message(f"table.{name}")
    return name or Message("table.opponent")


@dataclass(frozen=True)
class Cast:
    """The seat under review is always "you". The other is 阿林, or a person."""

    person: Message | str | None = None

    @classmethod
    def facing(cls, name: str) -> "Cast":
        return cls() if name in NAMES else cls(player(NAMELESS if name == PERSON else name))

    @property
    def rival(self) -> Message | str:
        return self.person or Message("table.lin")

    @property
    def names(self) -> Names:
        return Message("table.you"), self.rival
