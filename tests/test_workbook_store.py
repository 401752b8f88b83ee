"""Stored workbooks: every change can be taken back, and none reaches another profile."""

from dataclasses import replace

import pytest
from test_store import restore
from test_workbook_text import SAMPLE

from gin_core import GinError, Workbook, parse_workbook
from gin_core.app.made_workbooks import example_workbook
from gin_core.app.store import Store
from gin_core.app.store import workbooks as books
from gin_core.app.store.homework import set_homework
from gin_core.rules.workbook import MOST_ITEMS, Item

A, B, C = example_workbook("en").items[:3]


@pytest.fixture
def saved(store):
    return books.add_workbook(store, Workbook("Week 3'; --", (A, B, C)))


def items(store, workbook):
    return books.load_workbook(store, workbook).workbook.items


def test_a_workbook_comes_back_without_passing_through_the_typed_reader(store, monkeypatch):
    workbook = Workbook("一", (replace(A, question="?", note="a\n\n  b", answer="knock Qd"), B))
    monkeypatch.setattr("gin_core.typed.layout.tidy", None)
    monkeypatch.setattr("gin_core.typed.moves.tidy", None)

    assert books.load_workbook(store, books.add_workbook(store, workbook).id).workbook == workbook


def test_keeping_begins_a_workbook_and_adds_a_position_once(store, saved):
    first, again = books.keep(store, A, "Kept"), books.keep(store, Item(A.view), "Other")
    books.collect_in(store, saved.id)

    assert (first.title, first.is_new, again) == ("Kept", True, replace(first, is_new=False))
    assert books.keep(store, replace(A, note="new"), "Kept").workbook == saved.id
    assert [(each.count, each.collects) for each in books.list_workbooks(store)] == [(1, False), (4, True)]


@pytest.mark.parametrize(("title", "other"), [("Week 1", "Kept"), ("Kept", "Kept 2")])
def test_a_workbook_that_is_set_as_homework_does_not_collect(store, title, other):
    book = books.add_workbook(store, Workbook(title, (A,))).id
    books.collect_in(store, book)
    set_homework(store, book)

    assert [books.keep(store, each, "Kept").title for each in (B, C)] == [other, other]
    assert items(store, book) == (A,)


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda store, book, other: books.move_item(store, book.item_ids[2], book.id, 0), (C, A, B)),
        (lambda store, book, other: books.move_item(store, book.item_ids[0], book.id, 1), (B, A, C)),
        (lambda store, book, other: books.move_item(store, book.item_ids[1], other), (A, C)),
        (lambda store, book, other: books.delete_item(store, book.item_ids[1]), (A, C)),
        (lambda store, book, other: books.edit_item(store, book.item_ids[1], lambda _: C), (A, C, C)),
    ],
)
def test_a_change_is_undone_with_the_same_ids(store, saved, change, left):
    other = books.add_workbook(store, Workbook("Other")).id
    undo = change(store, saved, other)
    assert items(store, saved.id) == left

    undo()
    assert (books.load_workbook(store, saved.id), items(store, other)) == (saved, ())


def test_a_deleted_workbook_comes_back_and_its_id_goes_to_no_other(store, saved):
    undo = books.delete_workbook(store, saved.id)
    later = books.add_workbook(store, Workbook("Later", (A,)))
    with pytest.raises(books.MissingWorkbook):
        books.load_workbook(store, saved.id)

    undo()
    assert [books.load_workbook(store, each.id) for each in (saved, later)] == [saved, later]


def test_another_profile_reaches_nothing(store, saved):
    other, item = Store(store.path.parent, "other"), saved.item_ids[0]
    own = books.add_workbook(other, Workbook("", (A,)))
    for attempt in (
        lambda: books.load_workbook(other, saved.id),
        lambda: books.rename_workbook(other, saved.id, "x"),
        lambda: books.delete_workbook(other, saved.id),
        lambda: books.keep(other, B, "", saved.id),
        lambda: books.delete_item(other, item),
        lambda: books.edit_item(other, item, lambda _: B),
        lambda: books.move_item(other, item, own.id),
        lambda: books.move_item(other, own.item_ids[0], saved.id),
    ):
        with pytest.raises(books.MissingWorkbook):
            attempt()

    assert books.load_workbook(store, saved.id) == saved


def test_a_full_workbook_refuses_more_and_loses_nothing(store, saved):
    full = books.add_workbook(store, Workbook("", (A,) * MOST_ITEMS))
    with pytest.raises(GinError, match="at most 200"):
        books.move_item(store, saved.item_ids[1], full.id)

    assert [books.load_workbook(store, each.id) for each in (saved, full)] == [saved, full]


def test_a_store_of_version_5_opens_with_its_workbook(store):
    restore(store, 5)

    assert books.load_workbook(store, 1).workbook == parse_workbook(SAMPLE)
