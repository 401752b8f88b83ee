"""What the two players of a reviewed match are called."""

from dataclasses import dataclass, field

from gin_core.formats.record_lines import NAMELESS
from gin_core.message import Message
from gin_core.reasons.cast import as_rival, player
from gin_core.reasons.settlement import Names

__all__ = ["Cast", "player"]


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
        if (rival := as_rival(name)) is None:
            return cls()
        return cls(rival if isinstance(rival, str) else player(NAMELESS), rival)

    @property
    def names(self) -> Names:
        return Message("table.you"), self.name
