"""Matches into the history as records, and out of it. An export of the person's own match is a backup."""

from contextlib import suppress
from dataclasses import replace

from gin_core.analysis.opponents import NAMES, NUMBERS, Imitation
from gin_core.formats.backup import Backup, read_backup, with_backup
from gin_core.formats.decoding import decode_text
from gin_core.formats.record import Record, format_record, read_record
from gin_core.formats.record_deal import is_whole
from gin_core.formats.record_lines import PERSON
from gin_core.message import GinError
from gin_core.rules.cards import HAND_SIZE, Card, spelled
from gin_core.rules.deal import Deal
from gin_core.rules.match import Match
from gin_core.rules.view import ME, OPPONENT
from gin_core.tutor.review import assumed_opponent

from .faults import MissingMatch
from .match_drills import amend, drop_drills, restore_drills, saved_drills
from .profile import Store
from .rivals import forget_strangers, is_person, name_key, profile_name
from .rows import SavedMatch, deal_columns

_OWN_NAMES = (PERSON, "me", "你", "我")
_UNDATED = "undated"  # in the state of a match restored from a bare record, until it is played on
_MOST_CORRECTED = 3  # of the first hand and upcard, for a match entered at the same moment to be the same one
_CANDIDATES = """
    SELECT id, abs(started - :started) < 0.001 FROM matches JOIN deals ON match_id = id AND number = 0
    WHERE profile = :profile AND status != 'damaged'
    AND (deck = nullif(:deck, '') OR instr(record, :hand) OR own AND abs(started - :started) < 0.001)
    ORDER BY imported, own DESC, id"""


class AlreadyImported(GinError):
    """The history holds this match as `saved`, so none was added. The message says how the two compare."""

    def __init__(self, key: str, saved: SavedMatch, **facts: object) -> None:
        super().__init__(key, **facts)
        self.saved = saved


def import_record(store: Store, data: bytes, *, mine: bool = True) -> SavedMatch:
    """Add the match in a record file, seen from player A's seat. A damaged one adds nothing.

    A match that is in the history already only gains the later deals that it lacks. Unless the record is
    `mine`, it counts for nothing, whatever it says.
    """
    text = decode_text(data)
    backup = read_backup(text)
    record = read_record(text, was_stored=backup is not None)
    if not mine or (backup and backup.here and not _played_here(record)):
        backup = None
    with store.transaction(write=True):
        listed = _listed(store, record, backup)
        if listed is None:
            return _add(store, record, backup, mine)
        outcome = _merge(store, listed, record, backup)
    raise outcome


def export_record(saved: SavedMatch, store: Store | None = None) -> tuple[str, str]:
    """Return a file name and the record of the match's finished deals. With `store`, its drills go too."""
    text, drills = format_record(saved.match, saved.players), saved_drills(store, saved) if store else ()
    # What came without a date leaves as it came, unless there are answered drills to keep.
    bare = _UNDATED in saved.state and not any(drill.streak or drill.misses for drill in drills)
    if (saved.own or not saved.imported) and not bare:
        helped = frozenset(at for at in saved.helped if at[0] < len(_finished(saved.match)))
        here, in_play = not saved.imported, saved.status == "playing"
        style = (saved.imitation.deals, *saved.imitation.shares) if saved.imitation else ()
        text = with_backup(text, Backup(saved.started, here, in_play, saved.marks, helped, drills, style))
    return f"gin-match-{saved.id}.txt", text


def delete_match(store: Store, match_id: int) -> None:
    """Delete a match with its reviews and drills. The table deals anew if it was the one in play."""
    with store.transaction(write=True) as db:
        with suppress(MissingMatch):  # A match that no longer replays can still be deleted.
            drop_drills(store, store.load(match_id))
        db.execute("DELETE FROM matches WHERE id = ? AND profile = ?", (match_id, store.profile))
        forget_strangers(store)


def _played_here(record: Record) -> bool:
    """Return whether this is a record such as the table writes."""
    (first, second), deals = record.players, record.match.deals
    return first == PERSON and second in NAMES and all(map(is_whole, deals)) and not any(deals[0].scores)


def _add(store: Store, record: Record, backup: Backup | None, mine: bool) -> SavedMatch:
    match, level = record.match, assumed_opponent(record.players, ME)
    if mine and (backup.here if backup else _played_here(record)):
        # The seed is never exported, so the deals to come are shuffled afresh.
        match = replace(match, seed=Match.start(match.variant).seed)
        saved = SavedMatch(0, 0, match, level, state={} if backup else {_UNDATED: True})
    else:
        own = mine and (backup is not None or _is_own(store, record))
        saved = SavedMatch(0, 0, match, level, state={"players": record.players}, imported=True, own=own)
    if backup is None:
        return store.restore(saved)
    saved = replace(saved, marks=backup.marks, helped=backup.helped, imitation=_imitation(backup))
    saved = store.restore(saved, backup.started)
    restore_drills(store, saved, backup.drills)
    if backup.in_play and match.winner is None and not _table_in_use(store):
        return store.resume(saved.id)
    return saved


def _imitation(backup: Backup) -> Imitation | None:
    """The style comes back without its owner, who may be no rival here."""
    if not (backup.imitation and backup.here):
        return None
    deals, *shares = backup.imitation
    try:
        return Imitation(**dict(zip(NUMBERS, shares, strict=True)), deals=int(deals), rival=None, name="")
    except (ValueError, OverflowError):
        raise GinError("store.bad_backup") from None


def _is_own(store: Store, record: Record) -> bool:
    named = name_key(record.players[ME]) in (*_OWN_NAMES, name_key(profile_name(store)) or PERSON)
    return named or not all(deal.knows(OPPONENT) for deal in record.match.deals)


def _table_in_use(store: Store) -> bool:
    with suppress(MissingMatch):
        current = store.current()
        return current is not None and current.under_way
    return False


def _listed(store: Store, record: Record, backup: Backup | None) -> SavedMatch | None:
    """Return the match that the record is of, though either may have gone on or been corrected since."""
    first = record.match.deals[0]
    values = {
        "profile": store.profile,
        "started": backup and backup.started,
        "deck": deal_columns(first)[0],
        "hand": spelled(first.rewound().hands[ME]),
    }
    with store.transaction() as db:
        rows = db.execute(_CANDIDATES, values).fetchall()
    for match_id, same_start in rows:
        with suppress(MissingMatch):
            saved = store.load(match_id)
            own_first = saved.match.deals[0]
            if _same_players(saved, record) and _same(own_first, first):
                return saved
            if same_start and len(_opening(own_first) & _opening(first)) > HAND_SIZE - _MOST_CORRECTED:
                return saved
    return None


def _same_players(saved: SavedMatch, record: Record) -> bool:
    """A rival's name may have been corrected since the record was written."""
    renamed = saved.own and is_person(saved.players[OPPONENT]) and is_person(record.players[OPPONENT])
    return saved.players == record.players or (renamed and saved.players[ME] == record.players[ME])


def _merge(store: Store, saved: SavedMatch, record: Record, backup: Backup | None) -> AlreadyImported:
    """Give the listed match the deals that only the record has, if they agree on the rest."""
    had, deals = _finished(saved.match), record.match.deals
    more = deals[len(had) :]
    if not all(map(_same, had, deals)) or not (saved.imported or all(map(is_whole, more))):
        return AlreadyImported("store.import_differs", saved)
    if not more:
        return AlreadyImported("store.import_known", saved)
    longer = replace(saved, match=replace(saved.match, deals=deals))
    if not saved.imported:
        # Its unfinished deal gives way to the one that was finished elsewhere.
        longer = replace(longer, state={}, helped=frozenset(at for at in saved.helped if at[0] < len(had)))
    if backup:
        longer = replace(longer, marks=longer.marks | backup.marks, helped=longer.helped | backup.helped)
    longer = amend(store, saved, longer)
    if backup and (saved.own or not saved.imported):
        restore_drills(store, longer, [drill for drill in backup.drills if drill.deal >= len(had)])
    return AlreadyImported("store.import_longer", longer, count=len(more))


def _finished(match: Match) -> list[Deal]:
    return [deal for deal in match.deals if deal.result]


def _same(one: Deal, other: Deal) -> bool:
    """Compare two deals but for the rule for the next dealer, which entering a later deal can change."""
    return replace(one, variant=replace(one.variant, next_dealer=other.variant.next_dealer)) == other


def _opening(deal: Deal) -> set[Card]:
    return {*deal.rewound().hands[ME], deal.table.upcard}
