"""Invitations, and the tables at which two profiles play. Any two have one table, which lasts."""

import secrets
from dataclasses import dataclass

from gin_core.message import GinError
from gin_core.rules.variants import Variant, format_rules, read_rules

from .profile import SEATED, TABLE_PROFILE, Store

CODE_BYTES = 6  # With the sharing token, any longer makes the QR code a size larger.
# In the state of a table's match, each of these names a seat: who has asked for something, who has just
# refused, and who is still at the last deal's settlement.
ASKER, REFUSER, READER = "asker", "refuser", "reader"


class TableFull(GinError):
    """Somebody else opened the invitation first."""


@dataclass(frozen=True)
class Table:
    """`profiles` is by seat. A profile's name is its browser's key, so it must never reach a page."""

    id: int
    profiles: tuple[str, str]

    @property
    def owner(self) -> str:
        """The profile under which their match is kept."""
        return f"{TABLE_PROFILE}{self.id}"

    def seat_of(self, store: Store) -> int:
        return self.profiles.index(store.profile)


@dataclass(frozen=True)
class Invitation:
    code: str
    host: str
    browser: str
    rules: Variant
    guest: str | None = None


def tables(store: Store) -> list[Table]:
    query = "SELECT id, host, guest FROM tables WHERE host = :me OR guest = :me ORDER BY id"
    with store.transaction() as db:
        return [Table(row[0], (row[1], row[2])) for row in db.execute(query, {"me": store.profile})]


def table_with(store: Store, other: str) -> Table | None:
    return next((each for each in tables(store) if {*each.profiles} == {store.profile, other}), None)


def seated(store: Store) -> Table | None:
    """Return the table that the profile's pages show, or None if they show the match against 阿林."""
    with store.transaction():
        chosen = store.setting(SEATED)
        return next((each for each in tables(store) if each.id == chosen), None) if chosen else None


def sit(store: Store, table: Table | None) -> None:
    store.set_setting(SEATED, table and table.id)


def invite(store: Store, rules: Variant, browser: str = "") -> Invitation:
    """Return the profile's open invitation, now under these rules. A link already sent stays good."""
    with store.transaction(write=True) as db:
        query = "SELECT code FROM invitations WHERE host = ? AND guest IS NULL"
        row = db.execute(query, (store.profile,)).fetchone()
        code = row["code"] if row else secrets.token_hex(CODE_BYTES)
        values = code, store.profile, browser, format_rules(rules)
        db.execute("REPLACE INTO invitations VALUES (?, ?, ?, ?, NULL, 0)", values)
    return Invitation(code, store.profile, browser, rules)


def withdraw(store: Store) -> None:
    with store.transaction(write=True) as db:
        db.execute("DELETE FROM invitations WHERE host = ? AND guest IS NULL", (store.profile,))


def invitation(store: Store, code: str) -> Invitation | None:
    with store.transaction() as db:
        row = db.execute("SELECT * FROM invitations WHERE code = ?", (code,)).fetchone()
    return row and Invitation(code, row["host"], row["browser"], read_rules(row["variant"]), row["guest"])


def accept(store: Store, code: str) -> Table:
    """Seat the profile as an invitation's guest, and its host too unless he is in another friend's match.

    For its guest, the link always leads back. The first page that shows the table deals: see `undealt`.
    """
    with store.transaction(write=True) as db:
        found = invitation(store, code)
        if found is None or found.host == store.profile:
            raise GinError("friend.no_invitation")
        if found.guest not in (None, store.profile):
            raise TableFull("friend.full")
        db.execute("UPDATE invitations SET guest = ? WHERE code = ?", (store.profile, code))
        if not (table := table_with(store, found.host)):
            pair = found.host, store.profile
            table = Table(db.execute("INSERT INTO tables VALUES (NULL, ?, ?)", pair).lastrowid or 0, pair)
        sit(store, table)
        host = Store(store.path.parent, found.host)
        if found.guest is None and not ((busy := seated(host)) and is_unfinished(host, busy)):
            sit(host, table)
    return table


def undealt(store: Store, table: Table) -> Invitation | None:
    """Return an invitation that has brought the two to this table, if its match has yet to be begun."""
    query = "SELECT code FROM invitations WHERE NOT dealt AND host IN (:a, :b) AND guest IN (:a, :b)"
    with store.transaction() as db:
        row = db.execute(query, dict(zip("ab", table.profiles, strict=True))).fetchone()
        return invitation(store, row["code"]) if row else None


def mark_dealt(store: Store, taken: Invitation) -> None:
    with store.transaction(write=True) as db:
        db.execute("UPDATE invitations SET dealt = 1 WHERE code = ?", (taken.code,))


def is_unfinished(store: Store, table: Table) -> bool:
    with store.transaction() as db:
        query = "SELECT 1 FROM matches WHERE profile = ? AND status = 'playing'"
        return bool(db.execute(query, (table.owner,)).fetchone())


def is_asked(store: Store, table: Table) -> bool:
    """Return whether the other has asked the profile for something, and has had no answer."""
    query = f"""
        SELECT 1 FROM matches WHERE profile = ? AND status != 'damaged'
        AND CASE WHEN json_valid(state) THEN json_extract(state, '$.{ASKER}') END = ?"""
    with store.transaction() as db:
        return bool(db.execute(query, (table.owner, 1 - table.seat_of(store))).fetchone())
