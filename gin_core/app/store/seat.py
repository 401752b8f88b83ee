"""The match that two profiles share, as one of them sees it, and the copy of it that each one keeps."""

from dataclasses import replace

from gin_core.formats.record_lines import PERSON
from gin_core.rules.match import Match

from .faults import MissingMatch
from .profile import Store
from .rivals import Rival, link, rival_for_profile, rivals
from .rows import RESIGNED, SHARED, SavedMatch
from .tables import ASKER, READER, REFUSER, Table

LEVEL = "strong"  # whom a person is taken for, until his style has been read
_SEATS = (ASKER, REFUSER, READER, RESIGNED)
_COPY = """
    SELECT id FROM matches WHERE profile = ? AND own = 1 AND status != 'damaged'
    AND CASE WHEN json_valid(state) THEN json_extract(state, '$.table') END = ?"""


class Seat:
    """Stands for the store in a `Game`: it has the same four methods, and the person is always seat 0.

    `number` is the seat that they have in the file.
    """

    def __init__(self, store: Store, table: Table) -> None:
        self.table, self.number = table, table.seat_of(store)
        self._own = store
        self._shared = Store(store.path.parent, table.owner)

    def current(self) -> SavedMatch | None:
        saved = self._shared.current()
        return saved and _from_seat(saved, self.number)

    def is_current(self, saved: SavedMatch) -> bool:
        return self._shared.is_current(saved)

    def start(self, match: Match, *, level: str, replacing: SavedMatch | None = None) -> SavedMatch:
        """Begin the table's next match. The last one lives on only in the two copies."""
        with self._shared.transaction(write=True) as db:
            saved = self._shared.start(match.from_seat(self.number), level=LEVEL, replacing=replacing)
            db.execute("DELETE FROM matches WHERE profile = ? AND id != ?", (self._shared.profile, saved.id))
        return _from_seat(saved, self.number)

    def save(self, saved: SavedMatch) -> SavedMatch:
        """Write the match, and with it both copies if a deal or the match has just ended."""
        with self._shared.transaction(write=True) as db:
            query = "SELECT deals_finished, winner FROM matches WHERE id = ?"
            before = db.execute(query, (saved.id,)).fetchone()
            shared = self._shared.save(_from_seat(saved, self.number))
            if tuple(before) != tuple(db.execute(query, (saved.id,)).fetchone()):
                for number in (0, 1):
                    Seat(self._store_of(number), self.table).keep_copy(_from_seat(shared, number))
        return replace(saved, revision=shared.revision, status=shared.status)

    def friend(self) -> Rival:
        other = self.table.profiles[1 - self.number]
        known = (each for each in rivals(self._own) if other in each.profiles)
        return next(known, None) or rival_for_profile(self._own, other)

    def copy_id(self, saved: SavedMatch) -> int | None:
        """Return the id of the person's own copy, unless there is none yet or they have deleted it."""
        with self._own.transaction() as db:
            row = db.execute(_COPY, (self._own.profile, saved.id)).fetchone()
        return row and int(row["id"])

    def keep_copy(self, saved: SavedMatch) -> int:
        """Bring the person's copy up to date, and return its id.

        Histories, reviews and exports read only the copy, so it has neither the seed nor the deal in play.
        """
        store, friend = self._own, self.friend()
        deals = tuple(deal for deal in saved.match.deals if deal.result)
        if not deals and saved.winner is None:
            raise MissingMatch("review.nothing_finished")
        state = {"players": (PERSON, friend.player), SHARED: saved.id}
        state |= {key: value for key, value in saved.state.items() if key == RESIGNED}
        helped = frozenset(at for at in saved.helped if at[0] < len(deals))
        match = Match(0, deals or saved.match.deals)
        copy = replace(saved, match=match, state=state, helped=helped, imported=True, own=True)
        with store.transaction(write=True) as db:
            if copy_id := self.copy_id(saved):
                (revision,) = db.execute("SELECT revision FROM matches WHERE id = ?", (copy_id,)).fetchone()
                copy = store.amend(replace(copy, id=copy_id, revision=revision))
            else:
                copy = store.restore(copy)
            link(store, copy.id, friend)
        return copy.id

    def _store_of(self, number: int) -> Store:
        return Store(self._own.path.parent, self.table.profiles[number])


def _from_seat(saved: SavedMatch, seat: int) -> SavedMatch:
    """Return the match with `seat` as seat 0. Doing so twice gives it back."""
    state = {key: value ^ seat if key in _SEATS else value for key, value in saved.state.items()}
    return replace(saved, match=saved.match.from_seat(seat), state=state)
