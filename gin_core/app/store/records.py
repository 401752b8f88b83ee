"""Matches into the history as records, and out of it."""

from contextlib import suppress

from gin_core.analysis.opponents import NAMES
from gin_core.formats.decoding import decode_text
from gin_core.formats.position import parse_position
from gin_core.formats.record import Record, format_record, parse_record
from gin_core.formats.record_lines import PERSON
from gin_core.message import GinError
from gin_core.rules.view import ME, OPPONENT
from gin_core.tutor.review import assumed_opponent

from .faults import MissingMatch
from .profile import Store
from .rows import SavedMatch, deal_columns

_OWN_NAMES = (PERSON, "me", "你", "我")
_SAME_FIRST_DEAL = """
    SELECT id FROM matches JOIN deals ON match_id = id AND number = 0
    WHERE profile = ? AND imported AND deck = ? AND moves = ? AND record IS ?"""


class AlreadyImported(GinError):
    """The history holds this very record, as `saved`."""

    def __init__(self, saved: SavedMatch) -> None:
        super().__init__("review.already_imported")
        self.saved = saved


def import_record(store: Store, data: bytes) -> SavedMatch:
    """Add the match in a record file, seen from player A's seat. A damaged or repeated one adds nothing."""
    record = parse_record(decode_text(data))
    if earlier := _earlier_import(store, record):
        raise AlreadyImported(earlier)
    first, second = record.players
    # A record of a match at this table has been counted there already.
    own = first.lower() in _OWN_NAMES and second not in NAMES
    own = own or not all(deal.knows(OPPONENT) for deal in record.match.deals)
    level = assumed_opponent(record.players, ME)
    return store.add_imported(record.match, level=level, state={"players": record.players}, own=own)


def export_record(saved: SavedMatch) -> tuple[str, str]:
    """Return a file name and the record of the match's finished deals."""
    return f"gin-match-{saved.id}.txt", format_record(saved.match, saved.players)


def delete_match(store: Store, match_id: int) -> None:
    """Delete a match with its reviews and drills. The table deals anew if it was the one in play."""
    views = set()
    with suppress(MissingMatch):  # A match that no longer replays can still be deleted.
        views = {each.view(ME) for deal in store.load(match_id).match.deals for each in deal.positions()}
    with store.transaction(write=True) as db:
        db.execute("DELETE FROM matches WHERE id = ? AND profile = ?", (match_id, store.profile))
        # Drills from a store of version 1 or 2 do not say where they came from.
        query = "SELECT id, position FROM mistakes WHERE profile = ? AND match_id IS NULL AND loss > 0"
        gone = [row[:1] for row in db.execute(query, (store.profile,)) if parse_position(row[1]) in views]
        db.executemany("DELETE FROM mistakes WHERE id = ?", gone)


def _earlier_import(store: Store, record: Record) -> SavedMatch | None:
    with store.transaction() as db:
        found = db.execute(_SAME_FIRST_DEAL, (store.profile, *deal_columns(record.match.deals[0]))).fetchall()
    for row in found:
        with suppress(MissingMatch):
            saved = store.load(row["id"])
            if Record(saved.match, saved.players) == record:
                return saved
    return None
