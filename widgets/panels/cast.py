"""What the two players of a match are called, and who can be assumed to sit opposite."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gin_core.app.store import SavedMatch, Store
from gin_core.app.store.rivals import Rival, rival_of
from gin_core.formats.record_lines import NAMELESS
from gin_core.message import Message
from gin_core.reasons.cast import as_rival, player
from gin_core.reasons.settlement import Names
from gin_core.rules.view import ME
from gin_core.text import Key

__all__ = ["Cast", "Seating", "player"]


@dataclass(frozen=True)
class Cast:
    """The seat under review is always "you". The other is 阿林, or a person.

    `name` goes on his name plate, and `rival` in the catalog's slot. They differ for a person with no name.
    """

    name: Message | str = field(default_factory=lambda: Message("table.lin"))
    rival: Message | str | None = None
    rival_id: int | None = None  # if he is one of the profile's rivals

    @classmethod
    def of(cls, rival: Rival) -> "Cast":
        return cls(rival.label, rival.label, rival.id)

    @classmethod
    def in_match(cls, store: Store, saved: SavedMatch, seat: int = ME) -> "Cast":
        rival = rival_of(store, saved.id) if saved.own and seat == ME else None
        return cls.of(rival) if rival else cls.facing(saved.players[1 - seat])

    @classmethod
    def facing(cls, name: str) -> "Cast":
        """`name` is the other seat's, as a record gives it."""
        if (rival := as_rival(name)) is None:
            return cls()
        return cls(rival if isinstance(rival, str) else player(NAMELESS), rival)

    @property
    def names(self) -> Names:
        return Message("table.you"), self.name

    def about(self, text: Key | Message) -> Message:
        """Return a sentence with him in its slot, whoever words it."""
        key, facts = (text, {}) if isinstance(text, str) else (text.key, text.facts)
        return Message(key, **{"rival": self.rival, **facts})


@dataclass(frozen=True)
class Seating:
    """The `people` whom a panel offers beside the levels, the option `chosen`, and whom it speaks of."""

    people: Mapping[str, Message | str] = field(default_factory=dict)
    chosen: str | None = None
    rival: Message | str | None = None
