"""A profile's workbooks. A change that can be taken back returns the function that does so."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from gin_core.app.made_workbooks import example_workbook
from gin_core.formats.position import format_position, read_position
from gin_core.formats.workbook import format_workbook
from gin_core.message import GinError
from gin_core.rules.moves import read_move
from gin_core.rules.workbook import Item, Workbook, written
from gin_core.text import DEFAULT_LANGUAGE

from .faults import StoreError
from .profile import Store

EXAMPLES_ID = 0  # the built-in workbook, which is in no table
MOST_WORKBOOKS = 200

Undo = Callable[[], object]


class MissingWorkbook(StoreError):
    """A workbook or an item was deleted, is damaged, or is another profile's."""


@dataclass(frozen=True)
class SavedWorkbook:
    id: int
    workbook: Workbook
    item_ids: tuple[int, ...]  # An item keeps its id when it is edited or moved.


@dataclass(frozen=True)
class Listed:
    id: int
    title: str
    count: int
    collects: bool  # whether 收藏 adds to it
    is_homework: bool  # whether it is set now, in which case it does not collect


@dataclass(frozen=True)
class Kept:
    """Where a position is kept. `is_new` is false if it was there already."""

    workbook: int
    title: str
    item: int
    is_new: bool


def list_workbooks(store: Store) -> list[Listed]:
    """Return the profile's workbooks, the newest first."""
    query = """SELECT id, title, (SELECT count(*) FROM workbook_items WHERE workbook = workbooks.id),
            collects, id IN (SELECT workbook FROM homework WHERE is_open)
        FROM workbooks WHERE profile = ? ORDER BY id DESC"""
    with store.transaction() as db:
        rows = db.execute(query, (store.profile,)).fetchall()
    return [
        Listed(number, title, count, bool(collects and not is_set), bool(is_set))
        for number, title, count, collects, is_set in rows
    ]


def load_workbook(store: Store, workbook: int) -> SavedWorkbook:
    with store.transaction() as db:
        title, rows = _workbook_row(db, store, workbook)["title"], _item_rows(db, workbook)
    try:
        items = tuple(_item(*row[3:]) for row in rows)
    except (ValueError, LookupError) as error:
        raise MissingWorkbook("workbook.damaged") from error
    return SavedWorkbook(workbook, Workbook(title, items), tuple(row["id"] for row in rows))


def load_any(store: Store, workbook: int, lang: str = DEFAULT_LANGUAGE) -> SavedWorkbook:
    """Return one of the profile's workbooks, or the built-in one in a language."""
    if workbook != EXAMPLES_ID:
        return load_workbook(store, workbook)
    examples = example_workbook(lang)
    return SavedWorkbook(EXAMPLES_ID, examples, tuple(range(1, len(examples.items) + 1)))


def workbook_of(store: Store, item: int) -> int:
    """Return the workbook that an item is in now."""
    with store.transaction() as db:
        return int(_item_row(db, store, item)["workbook"])


def add_workbook(store: Store, workbook: Workbook) -> SavedWorkbook:
    with store.transaction(write=True) as db:
        if len(list_workbooks(store)) >= MOST_WORKBOOKS:
            raise GinError("workbook.too_many_workbooks", most=MOST_WORKBOOKS)
        number = _insert(db, "workbooks", (None, store.profile, workbook.title, False))
        for place, item in enumerate(workbook.items):
            _insert(db, "workbook_items", (None, number, place, *_columns(item)))
        return _within_limits(store, number)


def rename_workbook(store: Store, workbook: int, title: str) -> None:
    with store.transaction(write=True) as db:
        _workbook_row(db, store, workbook)
        db.execute("UPDATE workbooks SET title = ? WHERE id = ?", (written("title", title), workbook))
        _within_limits(store, workbook)


def collect_in(store: Store, workbook: int | None) -> None:
    """Make this the workbook that `keep` adds to, or none."""
    with store.transaction(write=True) as db:
        db.execute("UPDATE workbooks SET collects = (id IS ?) WHERE profile = ?", (workbook, store.profile))


def delete_workbook(store: Store, workbook: int) -> Undo:
    with store.transaction(write=True) as db:
        row, items = _workbook_row(db, store, workbook), _item_rows(db, workbook)
        db.execute("DELETE FROM workbooks WHERE id = ?", (workbook,))

    def undo() -> None:
        with store.transaction(write=True) as db:
            _insert(db, "workbooks", tuple(row))
            for item in items:
                _insert(db, "workbook_items", tuple(item))
            if row["collects"]:
                collect_in(store, workbook)

    return undo


def keep(store: Store, item: Item, first_title: str, workbook: int | None = None) -> Kept:
    """Add an item to `workbook`, or else to the one that collects, begun as `first_title` if need be.

    A position that is there already is not added again, unless something new is written about it.
    """
    with store.transaction(write=True) as db:
        if workbook is None:
            workbook = _collector(store, first_title)
        title, rows = _workbook_row(db, store, workbook)["title"], _item_rows(db, workbook)
        columns = _columns(item)
        for row in rows:
            if all(not new or new == old for new, old in zip(columns, row[3:], strict=True)):
                return Kept(workbook, title, row["id"], is_new=False)
        place = rows[-1]["place"] + 1 if rows else 0
        number = _insert(db, "workbook_items", (None, workbook, place, *columns))
        _within_limits(store, workbook)
        return Kept(workbook, title, number, is_new=True)


def edit_item(store: Store, item: int, change: Callable[[Item], Item]) -> Undo:
    """Apply `change` to the item as it is stored, so that what another tab wrote in it stays."""
    query = (
        "UPDATE workbook_items SET (position, title, question, note, answer) = (?, ?, ?, ?, ?) WHERE id = ?"
    )
    with store.transaction(write=True) as db:
        row = _item_row(db, store, item)
        before = _item(*row[3:])
        db.execute(query, (*_columns(change(before)), item))
        _within_limits(store, row["workbook"])
    return partial(edit_item, store, item, lambda _: before)


def move_item(store: Store, item: int, workbook: int, index: int | None = None) -> Undo:
    """Put an item at `index` of a workbook, its own or another; or at the end."""
    with store.transaction(write=True) as db:
        source, was_at = _place_of(db, store, item)
        _workbook_row(db, store, workbook)
        order = [row["id"] for row in _item_rows(db, workbook) if row["id"] != item]
        order.insert(len(order) if index is None else max(0, index), item)
        places = [(workbook, place, each) for place, each in enumerate(order)]
        db.executemany("UPDATE workbook_items SET workbook = ?, place = ? WHERE id = ?", places)
        _within_limits(store, workbook)
    return partial(move_item, store, item, source, was_at)


def delete_item(store: Store, item: int) -> Undo:
    with store.transaction(write=True) as db:
        row, (workbook, was_at) = _item_row(db, store, item), _place_of(db, store, item)
        db.execute("DELETE FROM workbook_items WHERE id = ?", (item,))

    def undo() -> None:
        with store.transaction(write=True) as db:
            _workbook_row(db, store, workbook)
            _insert(db, "workbook_items", tuple(row))
            move_item(store, item, workbook, was_at)

    return undo


def _collector(store: Store, first_title: str) -> int:
    """Return the workbook that collects, having chosen or begun one if none does. Homework never is."""
    listed = list_workbooks(store)
    if collecting := [each.id for each in listed if each.collects]:
        return collecting[0]
    taken = any(each.is_homework and each.title == first_title for each in listed)
    title = f"{first_title} 2" if taken else first_title
    named = [each.id for each in listed if each.title == title]
    workbook = named[0] if named else add_workbook(store, Workbook(title)).id
    collect_in(store, workbook)
    return workbook


def _within_limits(store: Store, workbook: int) -> SavedWorkbook:
    """Refuse a change after which the workbook could not be exported and imported again."""
    saved = load_workbook(store, workbook)
    format_workbook(saved.workbook)
    return saved


def _workbook_row(db: sqlite3.Connection, store: Store, workbook: int) -> sqlite3.Row:
    query = "SELECT * FROM workbooks WHERE id = ? AND profile = ?"
    if row := db.execute(query, (workbook, store.profile)).fetchone():
        return row
    raise MissingWorkbook("workbook.missing")


def _item_row(db: sqlite3.Connection, store: Store, item: int) -> sqlite3.Row:
    query = """SELECT item.* FROM workbook_items AS item JOIN workbooks ON workbooks.id = workbook
        WHERE item.id = ? AND profile = ?"""
    if row := db.execute(query, (item, store.profile)).fetchone():
        return row
    raise MissingWorkbook("workbook.missing_item")


def _item_rows(db: sqlite3.Connection, workbook: int) -> list[sqlite3.Row]:
    return db.execute(
        "SELECT * FROM workbook_items WHERE workbook = ? ORDER BY place", (workbook,)
    ).fetchall()


def _place_of(db: sqlite3.Connection, store: Store, item: int) -> tuple[int, int]:
    workbook = _item_row(db, store, item)["workbook"]
    return workbook, [row["id"] for row in _item_rows(db, workbook)].index(item)


def _insert(db: sqlite3.Connection, table: str, row: tuple[object, ...]) -> int:
    return db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row).lastrowid or 0


def _columns(item: Item) -> tuple[str, str, str, str, str | None]:
    answer = str(item.answer) if item.answer else None
    return format_position(item.view, "en"), item.title, item.question, item.note, answer


@lru_cache(maxsize=512)
def _item(position: str, title: str, question: str, note: str, answer: str | None) -> Item:
    return Item(read_position(position), title, question, note, read_move(answer) if answer else None)
