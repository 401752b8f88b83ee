"""Which matches still have deals to grade, and which tab is grading a deal."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from gin_core.tutor.progress import RECENT_MATCHES

from .profile import NEWEST_FIRST, Store
from .progress import KINDS, charted, current_grades

RECENT_DEALS = 60  # Short matches are many, and habits are read from about this many deals.
TABLES = ("", "rival_")  # by seat: what goes before "reviews" and "decisions"

_LATEST = f"""
    SELECT id, deals_finished FROM matches INDEXED BY matches_by_profile
    WHERE profile = ? AND (own OR NOT imported) AND deals_finished {NEWEST_FIRST} LIMIT ?"""
_IMPORTED = f"""
    SELECT id FROM (
        SELECT id, imported FROM matches INDEXED BY matches_by_profile
        WHERE profile = ? {NEWEST_FIRST} LIMIT ?
    ) WHERE imported"""
_LACKING = """
    SELECT revision, updated, own,
        deals_finished - (SELECT count(*) FROM {table}reviews WHERE match_id = id AND fingerprint LIKE ?)
    FROM matches WHERE id = ? AND status != 'damaged'"""

_claimed: set[str] = set()  # by this process


@dataclass(frozen=True)
class Ungraded:
    """One seat of a match as it stands, and how many of its deals lack a review."""

    match_id: int
    revision: int
    seat: int
    deals: int = field(compare=False)


def ungraded(store: Store, *, rivals: bool = False, others: bool = False) -> list[Ungraded]:
    """Return what the person's latest matches and the charted ones lack, the one changed last first.

    `others` adds the records of other people's games lately imported. With `rivals`, the other seat of the
    person's games against people follows.
    """
    with store.transaction() as db:
        ids = _latest(db, store.profile)
        ids |= {row["id"] for kind in KINDS for row in charted(db, store.profile, kind)}
        if others:
            ids |= {row["id"] for row in db.execute(_IMPORTED, (store.profile, RECENT_MATCHES))}
        found = [
            ((seat, -updated, -match_id), Ungraded(match_id, revision, seat, deals))
            for seat in range(1 + rivals)
            for match_id in ids
            for revision, updated, own, deals in db.execute(
                _LACKING.format(table=TABLES[seat]), (current_grades(), match_id)
            )
            if deals > 0 and (own or not seat)
        ]
    return [each for _, each in sorted(found, key=lambda pair: pair[0])]


def _latest(db: sqlite3.Connection, profile: str) -> set[int]:
    ids: set[int] = set()
    deals = 0
    for row in db.execute(_LATEST, (profile, RECENT_DEALS)):
        if len(ids) < RECENT_MATCHES or deals < RECENT_DEALS:
            ids.add(row["id"])
            deals += row["deals_finished"]
    return ids


@contextmanager
def claim(store: Store, fingerprint: str) -> Iterator[bool]:
    """Yield whether no other process is grading this deal, and if so keep it from them until the block ends.

    The claim is a lock on a file, which the system frees when its holder is killed. The threads of one
    process all get it, since they share their searches.
    """
    path = store.path.with_suffix(f".grading-{hashlib.sha256(fingerprint.encode()).hexdigest()[:16]}")
    with ExitStack() as stack:
        mine = True
        if path.name not in _claimed:
            try:
                lock = FileLock(path, blocking=False, thread_local=False)
                lock.acquire()
            except Timeout:
                mine = False
            except OSError:
                pass  # A folder that cannot be written to is the store's to report, when the review is saved.
            else:
                _claimed.add(path.name)
                stack.callback(_release, lock, path)
        yield mine


def _release(lock: FileLock, path: Path) -> None:
    _claimed.discard(path.name)
    lock.release()
    with suppress(OSError):
        path.unlink()
