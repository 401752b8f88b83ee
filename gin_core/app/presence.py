"""Who is at a table just now.

A page says so every few seconds by touching an empty file. In the store, that would hold up everyone's moves.
"""

import time
from contextlib import suppress
from pathlib import Path

from gin_core.app.store import Store
from gin_core.app.store.tables import Table

FOLDER = "present"
GONE_AFTER_SECONDS = 5.5  # A page may miss one beat.


def show_up(store: Store, table: Table) -> None:
    mark = _mark(store, table, table.seat_of(store))
    with suppress(OSError):  # A folder that cannot be written is reported by the next move.
        mark.parent.mkdir(exist_ok=True)
        mark.touch()


def step_away(store: Store, table: Table) -> None:
    with suppress(OSError):
        _mark(store, table, table.seat_of(store)).unlink()


def other_is_there(store: Store, table: Table) -> bool:
    with suppress(OSError):
        seen = _mark(store, table, 1 - table.seat_of(store)).stat().st_mtime
        return abs(time.time() - seen) < GONE_AFTER_SECONDS
    return False


def _mark(store: Store, table: Table, seat: int) -> Path:
    return store.path.parent / FOLDER / f"{table.id}-{seat}"
