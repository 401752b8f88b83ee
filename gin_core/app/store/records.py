"""Records into the history, and out of it."""

from gin_core.formats.decoding import decode_text
from gin_core.formats.record import PERSON, format_record, parse_record
from gin_core.tutor.review import assumed_opponent

from .profile import Store
from .rows import SavedMatch


def import_record(store: Store, data: bytes) -> SavedMatch:
    """Add the match in a record file, seen from player A's seat. A damaged record adds nothing."""
    record = parse_record(decode_text(data))
    level = assumed_opponent(record.players, 0)
    return store.add_imported(record.match, level=level, state={"players": record.players})


def export_record(saved: SavedMatch) -> tuple[str, str]:
    """Return a file name and the record of the match's finished deals."""
    return f"gin-match-{saved.id}.txt", format_record(saved.match, players(saved))


def players(saved: SavedMatch) -> tuple[str, str]:
    """Return the names that the match's record gives its seats."""
    first, second = saved.state.get("players", (PERSON, saved.level))
    return first, second
