"""The SQLite file: transactions, the schema's version, and a clear error for every way it can fail."""

import errno
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from importlib.resources import files
from itertools import count
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from .faults import DamagedStore, StoreError, UnusableStore

FILE_NAME = "gin-tutor.sqlite3"
# `schema/N/*.sql` takes a store from version N - 1 to N. A released folder never changes.
VERSION = 5
LOCK_SECONDS = 3.0

_PASSING = {
    sqlite3.SQLITE_BUSY: "store.locked",
    sqlite3.SQLITE_LOCKED: "store.locked",
    sqlite3.SQLITE_FULL: "store.full",
    sqlite3.SQLITE_IOERR: "store.io",
}
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


# The transaction that this thread has open, and its file.
_OPEN: ContextVar[tuple[Path, sqlite3.Connection] | None] = ContextVar("transaction", default=None)


class _Damaged(Exception):
    """Damage that SQLite reports in a result, or does not count as damage at all."""


class Database:
    """One connection an operation, so that any thread and any number of processes may use the file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Give a connection whose changes are all on disk when the block ends, or not made at all.

        Operations inside the block join its transaction, so that several writes stand or fall together.
        """
        if (outer := _OPEN.get()) and outer[0] == self.path:
            yield outer[1]
            return
        with self._faults_explained(), closing(self._connect()) as db:
            if _version(db) != VERSION:
                self._upgrade(db)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            token = _OPEN.set((self.path, db))
            try:
                yield db
            finally:
                _OPEN.reset(token)
            db.execute("COMMIT")

    def check(self) -> None:
        """Read the whole file and try a write, so that a fault shows now rather than in mid-match."""
        with self.transaction(write=True) as db:
            _verify(db)
            db.execute(f"PRAGMA user_version = {VERSION}")

    def _connect(self) -> sqlite3.Connection:
        try:
            return _open(self.path)
        except sqlite3.OperationalError:
            self._create()
            return _open(self.path)

    def _create(self) -> None:
        """Make a missing store under another name and move it in whole, so that an empty one is damage."""
        draft, fault = self.path.with_suffix(".new"), ("store.no_folder", self.path.parent)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            fault = "store.read_only", self.path
            with self._lock():
                if self.path.exists():
                    return
                draft.write_bytes(b"")
                with closing(_open(draft)) as db:
                    db.execute("BEGIN")
                    _migrate(db, 0)
                # SQLite would roll the journal of a deleted store back into this one.
                _journal(self.path).unlink(missing_ok=True)
                draft.rename(self.path)
        except Timeout as error:
            raise StoreError("store.locked", path=str(self.path)) from error
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise StoreError("store.full", path=str(fault[1])) from error
            raise UnusableStore(fault[0], path=str(fault[1])) from error

    def _lock(self) -> FileLock:
        """Return the lock of whoever gives the file its name or takes it away."""
        return FileLock(self.path.with_suffix(".lock"), timeout=LOCK_SECONDS)

    def _upgrade(self, db: sqlite3.Connection) -> None:
        if _version(db) < VERSION:
            db.execute("BEGIN IMMEDIATE")
        # Read again, since another process may have upgraded it while this one waited for the lock.
        found = _version(db)
        if found > VERSION:
            raise UnusableStore("store.newer", path=str(self.path), found=found, supported=VERSION)
        if found < 1:
            raise _Damaged
        _migrate(db, found)

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            yield
        except _Damaged:
            raise self._set_aside() from None
        except sqlite3.DatabaseError as error:
            if _code(error) in _PASSING:
                raise StoreError(_PASSING[_code(error)], path=str(self.path)) from error
            if _code(error) in _UNWRITABLE:
                raise UnusableStore("store.read_only", path=str(self.path)) from error
            if _code(error) in _DAMAGE or self._is_damaged():
                raise self._set_aside() from error
            raise

    def _is_damaged(self) -> bool:
        try:
            with closing(_open(self.path)) as db:
                _verify(db)
        except sqlite3.DatabaseError as error:
            return _code(error) not in (*_PASSING, *_UNWRITABLE)
        except _Damaged:
            return True
        return False

    def _set_aside(self) -> StoreError:
        """Rename a damaged file, so that the next operation starts a new one."""
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = (self.path.with_suffix(f".damaged-{stamp}-{number}.sqlite3") for number in count(1))
        try:
            with self._lock():
                # Another tab may have got here first, and this may be its healthy new file.
                if not self._is_damaged():
                    return StoreError("store.retry")
                aside = next(name for name in names if not name.exists())
                if _journal(self.path).exists():
                    _journal(self.path).rename(_journal(aside))
                self.path.rename(aside)
        except OSError:
            return UnusableStore("store.damaged_in_place", path=str(self.path))
        return DamagedStore("store.damaged", path=str(aside))


def _open(path: Path) -> sqlite3.Connection:
    """Connect to a file that exists. Left to itself, SQLite would make an empty one."""
    # The default rollback journal, unlike WAL, works on network drives and leaves one file to back up.
    address = f"file:{quote(bytes(path), safe='')}?mode=rw"
    db = sqlite3.connect(address, uri=True, timeout=LOCK_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _journal(path: Path) -> Path:
    return Path(f"{path}-journal")


def _code(error: sqlite3.DatabaseError) -> int:
    """Return SQLite's primary result code, which is the low byte of its extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _verify(db: sqlite3.Connection) -> None:
    """Raise `_Damaged` unless the file is sound and one of ours."""
    tables = {row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    ours = _version(db) >= 1 and {"matches", "deals", "settings"} <= tables
    if not ours or db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise _Damaged


def _migrate(db: sqlite3.Connection, found: int) -> None:
    """Take the file from version `found` to today's, and commit the transaction that is open."""
    for version in range(found + 1, VERSION + 1):
        for statement in _statements(version):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {version}")
    db.commit()


def _statements(version: int) -> Iterator[str]:
    """Split a version's scripts, since `executescript` would commit and let a half-made schema be seen."""
    for script in sorted((files(__package__) / "schema" / str(version)).iterdir(), key=lambda x: x.name):
        statement = ""
        for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                yield statement
                statement = ""
