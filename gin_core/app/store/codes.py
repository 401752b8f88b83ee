"""The short code by which a person carries a profile to another browser, and the server's own secrets."""

import json
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

from .profile import TABLE_PROFILE, Store

CODE = "profile_code"  # a setting
DIGITS = 8


@dataclass(frozen=True)
class Holder:
    """A profile with matches, as a host sees it when someone has lost their code."""

    profile: str
    deals: int
    last_played: float


def kept_secret(store: Store, name: str, length: int = 32) -> str:
    """Return the random text kept under the setting `name`, which is made at the first call."""
    return _kept(store, name, lambda _db: secrets.token_hex(length // 2))


def code_of(store: Store) -> str:
    """Return the profile's code, such as "1234 5678". It never changes."""

    def unused(db: Connection) -> str:
        while _owner(db, code := f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"):
            pass
        return code

    code = _kept(store, CODE, unused)
    return f"{code[: DIGITS // 2]} {code[DIGITS // 2 :]}"


def digits_in(typed: str) -> str | None:
    """Return a code as it is kept, whatever its spacing and width, or None if `typed` is not one."""
    code = "".join(each for each in unicodedata.normalize("NFKC", typed) if each.isalnum())
    return code if len(code) == DIGITS and code.isascii() and code.isdigit() else None


def profile_with(store: Store, digits: str) -> str | None:
    with store.transaction() as db:
        return _owner(db, digits)


def holders(store: Store) -> list[Holder]:
    """Return every profile that has a match, the one played last first."""
    query = "SELECT profile, sum(deals_finished), max(updated) FROM matches GROUP BY profile ORDER BY 3 DESC"
    with store.transaction() as db:
        return [Holder(*row) for row in db.execute(query) if not row[0].startswith(TABLE_PROFILE)]


def _owner(db: Connection, digits: str) -> str | None:
    query = "SELECT profile FROM settings WHERE key = ? AND value = ?"
    row = db.execute(query, (CODE, json.dumps(digits))).fetchone()
    return row["profile"] if row else None


def _kept(store: Store, name: str, make: Callable[[Connection], str]) -> str:
    if store.setting(name) is None:
        # Of two requests that get here at once, the first one's stays.
        with store.transaction(write=True) as db:
            row = store.profile, name, json.dumps(make(db))
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?, ?)", row)
    return str(store.setting(name))
