"""One profile's matches and settings."""

from __future__ import annotations

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gin_core.analysis.opponents import Imitation
from gin_core.rules.variants import format_rules

from . import rows
from .database import Database
from .faults import DamagedMatch, MissingMatch, StaleMatch
from .rows import MatchSummary, SavedMatch

if TYPE_CHECKING:
    from gin_core.rules.match import Match

LOCAL_PROFILE = "local"
TABLE_PROFILE = "table "  # and its id: whose the match is that two profiles share
SEATED = "table"  # a setting: the id of the friend's table that the profile is at, if any
NEWEST_FIRST = "ORDER BY place DESC, started DESC, id DESC"


class Store(Database):
    """What one profile has saved; other profiles' matches cannot be reached through it."""

    def __init__(self, folder: str | Path, profile: str = LOCAL_PROFILE) -> None:
        super().__init__(Path(folder))
        self.profile = profile

    def current(self) -> SavedMatch | None:
        """Return the match last started at the table, over or not.

        One that no longer replays is reported once; after that there is no current match.
        """
        with self.transaction() as db:
            row = self._current_row(db)
        if row is None:
            return None
        try:
            return self.load(row["id"])
        except DamagedMatch:
            with self.transaction(write=True) as db:
                db.execute("UPDATE matches SET status = 'damaged' WHERE id = ?", (row["id"],))
            raise

    def is_current(self, saved: SavedMatch) -> bool:
        """Return whether `saved` is still the latest state of the current match, without replaying it."""
        with self.transaction() as db:
            return self._is_current(db, saved)

    def is_unchanged(self, saved: SavedMatch) -> bool:
        """Return whether any match is still in the store as `saved` has it."""
        with self.transaction() as db:
            query = f"SELECT 1 {_LISTED} AND id = ? AND revision = ?"
            return bool(db.execute(query, (self.profile, saved.id, saved.revision)).fetchone())

    def load(self, match_id: int) -> SavedMatch:
        with self.transaction() as db:
            where = (match_id, self.profile)
            row = db.execute("SELECT * FROM matches WHERE id = ? AND profile = ?", where).fetchone()
            deals = db.execute("SELECT * FROM deals WHERE match_id = ? ORDER BY number", where[:1]).fetchall()
        if row is None:
            raise MissingMatch("store.no_match")
        try:
            return rows.saved_match(row, deals)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise DamagedMatch("store.damaged_match") from error

    def start(
        self,
        match: Match,
        *,
        level: str,
        replacing: SavedMatch | None = None,
        marks: Iterable[str] = (),
        state: Mapping[str, Any] | None = None,
        imitation: Imitation | None = None,
    ) -> SavedMatch:
        """Make `match` the current one in place of `replacing`, which if unfinished is kept as abandoned."""
        with self.transaction(write=True) as db:
            if not self._is_current(db, replacing):
                raise StaleMatch
            if replacing is not None and replacing.match.winner is None:
                db.execute("UPDATE matches SET status = 'abandoned' WHERE id = ?", (replacing.id,))
            saved = SavedMatch(
                0, _revision(), match, level, frozenset(marks), state or {}, imitation=imitation
            )
            return self._insert(db, saved, _next_place(db), None, "playing")

    def add_imported(
        self, match: Match, *, level: str, state: Mapping[str, Any] | None = None, own: bool = False
    ) -> SavedMatch:
        """Add a match to the history, leaving the current one as it is."""
        return self.restore(SavedMatch(0, 0, match, level, state=state or {}, imported=True, own=own))

    def restore(self, saved: SavedMatch, started: float | None = None) -> SavedMatch:
        """Add a match of any kind where its date puts it. A match in play stays the current one."""
        with self.transaction(write=True) as db:
            place = _next_place(db) if started is None else self._place_at(db, started)
            current = None if saved.imported else self._current_row(db)
            if current and (current["status"] == "playing" or started is None):
                place = min(place, current["place"] - 1)
            return self._insert(db, replace(saved, revision=_revision()), place, started, "abandoned")

    def resume(self, match_id: int) -> SavedMatch:
        """Put an unfinished match back on the table. The one that it replaces is kept, if it was begun."""
        with self.transaction(write=True) as db:
            saved = self.load(match_id)
            if saved.imported or saved.match.winner is not None:
                raise StaleMatch
            with suppress(DamagedMatch):
                if (current := self.current()) and current.id != match_id and current.untouched:
                    db.execute("DELETE FROM matches WHERE id = ?", (current.id,))
            query = "UPDATE matches SET status = 'abandoned' WHERE profile = ? AND status = 'playing'"
            db.execute(query, (self.profile,))
            db.execute("UPDATE matches SET place = ? WHERE id = ?", (_next_place(db), match_id))
            db.execute("DELETE FROM settings WHERE profile = ? AND key = ?", (self.profile, SEATED))
            return _update(db, saved, "playing")

    def amend(self, saved: SavedMatch) -> SavedMatch:
        """Write any match again, in its place. Deals that have changed lose their reviews."""
        with self.transaction(write=True) as db:
            query = "SELECT variant, status FROM matches WHERE id = ? AND profile = ? AND revision = ?"
            if not (row := db.execute(query, (saved.id, self.profile, saved.revision)).fetchone()):
                raise StaleMatch
            old = set(map(tuple, db.execute("SELECT * FROM deals WHERE match_id = ?", (saved.id,))))
            if row["variant"] == format_rules(saved.match.variant):
                old -= set(rows.deal_rows(saved.id, saved.match))
            for table in ("reviews", "rival_reviews"):
                db.executemany(f"DELETE FROM {table} WHERE match_id = ? AND deal = ?", (x[:2] for x in old))
            return _update(db, saved, "playing" if row["status"] == "playing" else "abandoned")

    def save(self, saved: SavedMatch) -> SavedMatch:
        """Write the current match and return it with its new revision, unless another tab got there first."""
        with self.transaction(write=True) as db:
            if not self._is_current(db, saved):
                raise StaleMatch
            return _update(db, saved, "playing")

    def history(self, *, limit: int = 20, offset: int = 0) -> list[MatchSummary]:
        """Return a page of matches, newest first."""
        query = f"SELECT * {_LISTED} {NEWEST_FIRST} LIMIT ? OFFSET ?"
        with self.transaction() as db:
            return [rows.summary(row) for row in db.execute(query, (self.profile, limit, offset))]

    def summary(self, match_id: int) -> MatchSummary:
        with self.transaction() as db:
            row = db.execute(f"SELECT * {_LISTED} AND id = ?", (self.profile, match_id)).fetchone()
        if row is None:
            raise MissingMatch("store.no_match")
        return rows.summary(row)

    def count(self) -> int:
        """Return how many matches the history holds."""
        with self.transaction() as db:
            return int(db.execute(f"SELECT count(*) {_LISTED}", (self.profile,)).fetchone()[0])

    def any_deal_finished(self) -> bool:
        with self.transaction() as db:
            return bool(
                db.execute(f"SELECT 1 {_LISTED} AND deals_finished LIMIT 1", (self.profile,)).fetchone()
            )

    def setting(self, key: str, default: Any = None) -> Any:
        with self.transaction() as db:
            query = "SELECT value FROM settings WHERE profile = ? AND key = ?"
            row = db.execute(query, (self.profile, key)).fetchone()
        with suppress(ValueError):
            return json.loads(row["value"]) if row else default
        return default

    def set_setting(self, key: str, value: Any) -> None:
        """Keep any JSON value under `key`."""
        with self.transaction(write=True) as db:
            db.execute("REPLACE INTO settings VALUES (?, ?, ?)", (self.profile, key, json.dumps(value)))

    def _current_row(self, db: sqlite3.Connection) -> sqlite3.Row | None:
        query = "SELECT id, revision, status, place FROM matches WHERE profile = ? AND NOT imported"
        row: sqlite3.Row | None = db.execute(f"{query} {NEWEST_FIRST} LIMIT 1", (self.profile,)).fetchone()
        # The latest is an abandoned one only when the match that replaced it has been deleted.
        return row if row and row["status"] in ("playing", "finished") else None

    def _is_current(self, db: sqlite3.Connection, saved: SavedMatch | None) -> bool:
        row = self._current_row(db)
        return (row and (row["id"], row["revision"])) == (saved and (saved.id, saved.revision))

    def _place_at(self, db: sqlite3.Connection, started: float) -> int:
        """Return the place that comes just before the first match started after this time."""
        place = None
        for row in db.execute(f"SELECT place, started {_LISTED} ORDER BY place, started", (self.profile,)):
            if row["started"] > started:
                return int(row["place"] - 1 if place is None else place)
            place = row["place"]
        return _next_place(db)

    def _insert(
        self, db: sqlite3.Connection, saved: SavedMatch, place: int, started: float | None, unfinished: str
    ) -> SavedMatch:
        now = time.time()
        times = {"started": now if started is None else started, "updated": now}
        columns = {**rows.match_columns(saved, unfinished), "profile": self.profile, "place": place, **times}
        names, values = ", ".join(columns), ", ".join(f":{name}" for name in columns)
        cursor = db.execute(f"INSERT INTO matches ({names}) VALUES ({values})", columns)
        saved = replace(saved, id=cursor.lastrowid or 0, started=columns["started"], status=columns["status"])
        _write_deals(db, saved)
        return saved


_LISTED = "FROM matches WHERE profile = ? AND status != 'damaged'"


def _revision() -> int:
    # Random rather than counted: after a damaged file is replaced, ids start again, and a tab that still
    # holds an old match must not be able to overwrite the new one with its id.
    return secrets.randbits(63)


def _next_place(db: sqlite3.Connection) -> int:
    """Return a place after every match's. Ids count too, so that a deleted match's is not used again."""
    query = "SELECT max(place) FROM matches UNION SELECT seq FROM sqlite_sequence WHERE name = 'matches'"
    return max(int(row[0] or 0) for row in db.execute(query)) + 1


def _update(db: sqlite3.Connection, saved: SavedMatch, unfinished: str) -> SavedMatch:
    saved = replace(saved, revision=_revision())
    columns = {**rows.match_columns(saved, unfinished), "updated": time.time()}
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    db.execute(f"UPDATE matches SET {changes} WHERE id = :id", {**columns, "id": saved.id})
    _write_deals(db, saved)
    return replace(saved, status=columns["status"])


def _write_deals(db: sqlite3.Connection, saved: SavedMatch) -> None:
    db.execute("DELETE FROM deals WHERE match_id = ?", (saved.id,))
    db.executemany("INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows.deal_rows(saved.id, saved.match))
