"""What the two players of a reviewed match are called."""

from dataclasses import dataclass, field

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
    """The seat under review is always "you". The other is 阿林, or a person.

    `name` goes on his name plate, and `rival` in the catalog's slot. They differ for a person with no name.
    """

    name: Message | str = field(default_factory=lambda: Message("table.lin"))
    rival: Message | str | None = None

    @classmethod
    def facing(cls, name: str) -> "Cast":
        """`name` is the other seat's, as a record gives it."""
        if name in NAMES:
            return cls()
        if name in (PERSON, NAMELESS, ""):
            return cls(player(NAMELESS), Message("table.the_opponent"))
        return cls(name, name)

    @property
    def names(self) -> Names:
        return Message("table.you"), self.name
