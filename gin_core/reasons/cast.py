"""What a record's players are called in sentences."""

from gin_core.analysis.opponents import NAMES
from gin_core.formats.record_lines import NAMELESS, PERSON
from gin_core.message import Message


def player(name: str) -> Message | str:
    """Return a name from a record as it is shown."""
    if name in (*NAMES, PERSON, NAMELESS):
        return Message(f"table.{name}")
    return name or Message("table.opponent")


def as_rival(name: str) -> Message | str | None:
    """Return what fills the catalog's `{rival}` when this player sits opposite. None stands for 阿林."""
    if name in NAMES:
        return None
    return Message("table.the_opponent") if name in (PERSON, NAMELESS, "") else name
