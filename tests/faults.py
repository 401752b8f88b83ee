"""Ways to break a store, each as SQLite itself meets it. A fault lasts as long as its `with` block."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

from gin_core.app.store import database


def execute(store, statement):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as db:
        db.execute(statement)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def as_if_killed(store, action, destination):
    """Do `action`, and return copies of the data folder as a kill before each statement would leave it."""
    connect, folders = sqlite3.connect, []

    def copy(statement):
        skipped = shutil.ignore_patterns("*.lock")
        folders.append(shutil.copytree(store.path.parent, destination / str(len(folders)), ignore=skipped))

    def connect_watched(*args, **options):
        db = connect(*args, **options)
        # With no cache to speak of, unfinished changes reach the file, as they do in a large store.
        db.execute("PRAGMA cache_size = 1")
        db.set_trace_callback(copy)
        return db

    with patch.object(sqlite3, "connect", connect_watched):
        action()
    return folders


@contextmanager
def full(store):
    connect = sqlite3.connect

    def connect_without_room(*args, **options):
        db = connect(*args, **options)
        # The file may not grow, and every save needs it to.
        db.execute("PRAGMA max_page_count = 1")
        grow = "INSERT INTO settings VALUES ('', '', zeroblob(1000000))"
        db.execute(f"CREATE TEMP TRIGGER grow AFTER UPDATE ON matches BEGIN {grow}; END")
        return db

    with patch.object(sqlite3, "connect", connect_without_room):
        yield


@contextmanager
def read_only(store):
    # Permissions do not bind root, but SQLite writes no file whose header has an unknown write version.
    overwrite(store.path, 18, b"\x03")
    try:
        yield
    finally:
        overwrite(store.path, 18, b"\x01")


@contextmanager
def locked(store):
    with patch.object(database, "LOCK_SECONDS", 0.01), closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def newer(store):
    execute(store, f"PRAGMA user_version = {database.VERSION + 1}")
    try:
        yield
    finally:
        execute(store, f"PRAGMA user_version = {database.VERSION}")


# Each raises the error "store.NAME".
FAULTS = {fault.__name__: fault for fault in (full, read_only, locked, newer)}
