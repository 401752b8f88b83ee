"""A store's rows as they lie in its file, read without upgrading it."""

import sqlite3
from contextlib import closing

from gin_core.app.store import Store


def contents(folder, like=None):
    """Every table's rows, or with `like` only the tables and columns of those contents."""
    with closing(sqlite3.connect(Store(folder).path)) as db:
        db.row_factory = sqlite3.Row
        names = like or [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        rows = {name: db.execute(f"SELECT * FROM {name} ORDER BY rowid").fetchall() for name in names}
    return {
        name: [{key: row[key] for key in (like[name][0] if like else row.keys())} for row in found]
        for name, found in rows.items()
    }
